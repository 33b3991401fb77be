"""What a command makes of the selection: something to do at once, or a question to ask first."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby
from typing import Literal, NamedTuple, TypeAlias

from corpusgui.base.errors import Refused
from corpusgui.base.language import tr
from corpusgui.gui.cells import Cell, Edit
from corpusgui.gui.desk import Desk
from corpusgui.gui.items import KINDS, at_token
from corpusgui.index.lexicon import fold
from corpusgui.model.sentence import Sentence


class Choice(NamedTuple):
    value: str
    text: str
    note: str = ""
    values: Mapping[str, str] | None = None
    """For a whole entry of the lexicon."""
    pieces: Sequence[str] = ()
    """For a word that is to be split."""
    leads: bool = False
    """Whether it stays above the slow choices."""
    greyed: bool = False
    is_layer: bool = False
    """The layer is not always asked for, and must never be taken for the answer to the next question."""


class Act(NamedTuple):
    run: Callable[[], object]
    why_not: Callable[[], str] = str
    """Why the file's format could not store it."""
    tries_first: bool = False
    """For one that writes nothing yet, and so would not find that out by itself."""


class Question(NamedTuple):
    prompt: str
    then: "Callable[[Choice], Plan]"
    choices: Callable[[str], list[Choice]] = lambda typed: []
    """For what has been typed so far."""
    new: Literal["first", "last", "never"] = "first"
    """Where the typed text itself is offered."""
    current: str = ""
    removal: str = ""
    """What the empty answer is called, if it is one."""
    samples: Sequence[Choice] = (Choice("X", ""), Choice("Y", ""))
    """Answers with which to ask the format whether it has a place for such things."""
    repeats: bool = True
    """Whether the answer still makes sense for another selection."""
    slow_choices: Callable[[str], list[Choice]] | None = None
    """More of them, found in the background."""
    novelty: str = tr("new")
    """The note on a typed answer that is not among the choices."""
    keeps_spaces: bool = False
    is_wide: bool = False

    def takes(self, earlier: Choice) -> bool:
        """Whether an answer that was given for another selection fits here."""
        if self.new != "never" or earlier.values:
            return self.repeats and not earlier.is_layer
        return self.repeats and earlier.value in [own.value for own in self.choices("")]


Plan: TypeAlias = Act | Question
Planner: TypeAlias = Callable[["Target"], Plan]  # untranslated
"""Raises Refused, with the reason, if it does not apply."""


def matching(choices: Iterable[Choice], typed: str) -> list[Choice]:
    """Those that are `typed`, then those that start with it, then those that hold it."""
    typed = fold(typed.strip())
    found = [own for own in choices if typed in fold(own.text) or typed == own.value]
    return (
        sorted(found, key=lambda own: (typed not in (own.value, fold(own.text)), not fold(own.text).startswith(typed)))
        if typed
        else found
    )


def among(prompt: str, choices: Sequence[Choice], then: Callable[[Choice], Plan], repeats: bool = False) -> Question:
    return Question(prompt, then, partial(matching, choices), "never", samples=choices[:4], repeats=repeats)


def one_of(
    prompt: str, options: Iterable[tuple[Choice, Callable[[], Plan]]], otherwise: str, repeats: bool = False
) -> Plan:
    """Asks only if more than one of the options applies."""
    choices, plans = [], {}
    for choice, plan in options:
        try:
            plans[choice.value] = plan()
            choices.append(choice)
        except Refused as error:
            otherwise = str(error)
    if not choices:
        raise Refused(otherwise)
    return (
        plans[choices[0].value] if len(choices) == 1 else among(prompt, choices, lambda own: plans[own.value], repeats)
    )


def why_not(plan: Plan) -> str:
    """Why the format could store no outcome of a plan; empty if it could store one, or if there is no telling."""
    if isinstance(plan, Act):
        return plan.why_not()
    reason = ""
    for sample in plan.samples:
        with suppress(Refused):
            if sample.value != plan.current and not (reason := why_not(plan.then(sample))):
                break
    return reason


class Target:
    """The selection at one moment. Each way of looking at it is refused if it holds no such thing."""

    def __init__(self, desk: Desk, arc_layer: str) -> None:
        if desk.place is None:
            raise Refused(tr("No sentence is on show."))
        self.desk, self.place, self.sentence = desk, desk.place, desk.place.sentence
        self.arc_layer = arc_layer
        self.cells = desk.selected
        self._parts = [*desk.pinned, [cell for cell in self.cells if not any(cell in part for part in desk.pinned)]]

    @property
    def cell(self) -> Cell:
        if not self.cells:
            raise Refused(tr("Select a word first."))
        return self.cells[-1]

    @property
    def token(self) -> int:
        return self._covering([self.cell]).start

    @property
    def run(self) -> range:
        """From the first selected token to the last."""
        return self._covering(self.cells)

    @property
    def runs(self) -> list[range]:
        """Each selected chunk or item, and each stretch of selected words, in the order of selecting."""
        found: list[range] = []
        for part in self._parts:
            for are_tokens, cells in groupby(part, lambda cell: cell.is_token):
                ranges = [self._covering([cell]) for cell in cells]
                found += _stretches([own.start for own in ranges]) if are_tokens else ranges
        return list(dict.fromkeys(found)) or [self.run]

    @property
    def node(self) -> Cell:
        """The head cell of the selected word or chunk, in the tree on show."""
        layer = self.sentence.layer(self.cell.layer)
        if layer and layer.has_arcs:
            return self.cell._replace(name="head")
        if not self.arc_layer:
            return Cell(self.token, "head")
        chunk = self.chunk_in(self.arc_layer)
        if chunk is None:
            raise Refused(tr("The arcs on show are between chunks, and this word is in none."))
        return chunk._replace(name="head")

    def like(self, cell: Cell) -> Cell:
        """The cell here that is of the same sort as one elsewhere."""
        if cell.kind:
            here = [own for own in self.cells if own.kind == cell.kind][-1:] or self.items([cell.kind])
            if len(here) != 1:
                raise Refused(tr("Select a {} first.", KINDS[cell.kind].title))
            return cell._replace(node=here[0].node)
        if not cell.layer and cell.name != "label":
            return cell._replace(node=self.token)
        chunk = self.chunk_in(cell.layer)
        if chunk is None:
            raise Refused(tr("This word is in no such chunk."))
        return cell._replace(node=chunk.node)

    def chunk_in(self, name: str) -> Cell | None:
        layer = self.sentence.layer(name)
        if self.cell.layer == name:
            return self.cell._replace(name="label")
        numbered = enumerate(layer.chunks if layer else ())
        return next((Cell(n, "label", name) for n, chunk in numbered if chunk.start <= self.token < chunk.end), None)

    def with_chunk(self, then: Callable[[Cell], Plan]) -> Plan:
        """The selected chunk, or one that the selected word is in."""
        names = sorted((layer.name for layer in self.sentence.chunks), key=lambda name: name != self.arc_layer)
        chunks = filter(None, map(self.chunk_in, [self.cell.layer] if self.cell.layer else names))
        options = (
            (Choice(own.layer, own.layer, own.subject(self.sentence), is_layer=True), partial(then, own))
            for own in chunks
        )
        return one_of(tr("In which layer?"), options, tr("This word is in no chunk."), repeats=True)

    def items(self, kinds: Iterable[str]) -> list[Cell]:
        """Those at the selected token."""
        return [Cell.of_item(kind, number) for kind in kinds for number in at_token(self.sentence, kind, self.token)]

    def with_item(self, kind: str, then: Callable[[Cell], Plan]) -> Plan:
        """The selected item of a kind, or one at the selected word."""
        selected = [Cell.of_item(kind, cell.node) for cell in self.cells if cell.kind == kind]
        options = (
            (Choice(str(own.node + 1), own.value(self.sentence), own.subject(self.sentence)), partial(then, own))
            for own in selected[-1:] or self.items([kind])
        )
        return one_of(tr("Which {}?", KINDS[kind].title), options, tr("There is no {} here.", KINDS[kind].title))

    def edit(self, edit: Edit, name: str = "", select: Callable[[Sentence], Cell | None] | None = None) -> Act:
        """`select` gives what is selected afterwards."""
        after, desk = edit(self.sentence), self.desk
        then = None if select is None else lambda result: desk.select(select(result))
        return Act(lambda: desk.edit(edit, name, then, self.place), lambda: desk.why_not_as(self.place, after))

    def _covering(self, cells: Sequence[Cell]) -> range:
        ranges = [tokens for cell in cells or [self.cell] if (tokens := cell.tokens(self.sentence))]
        if not ranges or not self.sentence:
            raise Refused(tr("The selection has no word in this sentence."))
        return range(min(own.start for own in ranges), max(own.stop for own in ranges))


def _stretches(tokens: Sequence[int]) -> list[range]:
    runs = [[token for _, token in run] for _, run in groupby(enumerate(sorted(set(tokens))), lambda p: p[1] - p[0])]
    return sorted((range(run[0], run[-1] + 1) for run in runs), key=lambda own: tokens.index(own.start))
