"""The question that changes one value, with the answers that the corpus, its tag sets and its lexicon suggest."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial, reduce

import numpy as np

from corpusgui.base.errors import CorpusError, Refused
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.corpus import lexicon
from corpusgui.corpus.check_settings import Demands
from corpusgui.gui.cells import NEW_FEATURE, Cell, Edit
from corpusgui.gui.items import KINDS
from corpusgui.gui.plans import Act, Choice, Plan, Question, Target, matching
from corpusgui.index.lexicon import fold
from corpusgui.model import edits, units
from corpusgui.model.features import ABSENT
from corpusgui.model.sentence import Sentence
from corpusgui.model.table import relation_attribute
from corpusgui.query import vocabulary
from corpusgui.query.vocabulary import Use

_IN_ENTRIES = {"word", "lemma", "upos", "xpos", "reading", "pron", "ctype", "cform"}
_SHOWN = {*_IN_ENTRIES, "feats"}
_ENTRIES_BESIDE_VALUES, _NEIGHBOURS, _COMMONEST_UNITS = 4, 25, 1500


def question(at: Target, cell: Cell) -> Question:
    sentence = at.sentence
    subject, current = quoted(cell.subject(sentence), 24), cell.value(sentence)
    prompt = tr("New {} of {}", tr("feature") if cell.name == NEW_FEATURE else cell.title, subject)

    def then(choice: Choice) -> Plan:
        if choice.pieces:
            return split(at, cell.node, choice.pieces)
        if choice.values:
            return take_entry(at, cell.node, choice)
        if cell.name == NEW_FEATURE and "=" not in choice.value.strip("="):
            raise Refused(tr("A feature is written Name=Value."))
        return at.edit(in_turn(setting(sentence, own, choice.value) for own in _alike(at, cell)))

    if cell.name == "head" and not cell.kind:
        samples = [Choice(str(number), "") for number in range(4)]
        return Question(prompt, then, partial(matching, heads(at, cell)), "never", current, "", samples, False)
    if cell.layer and cell.name in ("content", "function"):
        words = [Choice(str(n), sentence.words[token]) for n, token in enumerate(cell.tokens(sentence), 1)]
        return Question(prompt, then, partial(matching, words), "never", current, "", words, False)
    if cell.is_token and cell.is_item:
        return Question(
            tr("Retype {}, or type a space to split it", quoted(current, 20)),
            then,
            partial(_words, at, current),
            current=current,
            samples=(),
            slow_choices=lambda typed: entries(at, typed or current),
            keeps_spaces=True,
            is_wide=True,
        )
    removal = tr("(remove the {})", cell.title) if cell.is_item else tr("(no value)") * bool(current)
    if cell.kind in ("span", "link", "group", "phrase") and cell.is_item:
        prompt = tr("Label of the {} {}", cell.title, subject)
        return label(at, cell.kind, prompt, then)._replace(current=current, removal=removal)
    has_entries = cell.is_token and cell.name in _IN_ENTRIES and len(_alike(at, cell)) == 1
    plain = attribute(at, prompt, then, _vocabulary(sentence, cell), cell.subject(sentence) * cell.is_token)
    return plain._replace(
        new="first" if cell.takes_new_values else "last",
        current=current,
        removal=removal,
        samples=[Choice("X=X", "")] if cell.name == NEW_FEATURE else plain.samples,
        slow_choices=partial(_other_entries, at, cell) if has_entries else None,
        is_wide=has_entries,
    )


def attribute(at: Target, prompt: str, then: Callable[[Choice], Plan], name: str, word: str = "") -> Question:
    """For a value of the attribute or the chunk layer `name`. What the corpus uses with `word` comes first."""

    def uses(typed: str) -> list[Use]:
        index = at.desk.numbering.index
        if name == NEW_FEATURE:
            return _pairs(vocabulary.ranked(index, "feats", "", word, limit=300), typed)
        return vocabulary.ranked(index, name, typed, word, prefix="B-" * (at.sentence.layer(name) is not None))

    return _with_tag_set(at, name, Question(prompt, then, lambda typed: list(map(_choice, uses(typed))), "last"))


def label(at: Target, kind: str, prompt: str, then: Callable[[Choice], Plan]) -> Question:
    """For the label of a span, link, group or phrase."""
    known = cache(lambda: [Choice(own, own) for own, _ in _labels(at, kind).most_common() if own])
    return _with_tag_set(at, kind, Question(prompt, then, lambda typed: matching(known(), typed)[:60], "last"))


def heads(at: Target, cell: Cell) -> list[Choice]:
    """By their numbers from 1, the root being 0."""
    layer = at.sentence.layer(cell.layer)
    others = (node for node in range(len(layer.chunks) if layer else len(at.sentence)) if node != cell.node)
    nearest = sorted(others, key=lambda node: abs(node - cell.node))
    return [
        *(Choice(str(n + 1), cell._replace(node=n).subject(at.sentence), str(n + 1)) for n in nearest),
        Choice("0", tr("root"), "0"),
    ]


def entries(at: Target, word: str) -> list[Choice]:
    return [
        Choice(word, _entry_text(own.values), tr("entry · {:,}", own.count) if own.count else own.source, own.values)
        for own in lexicon.candidates(at.desk.corpus, word)
    ]


def take_entry(at: Target, token: int, choice: Choice) -> Act:
    values = {"word": choice.value, **(choice.values or {})}
    name = tr("Make {} {}", quoted(at.sentence.words[token]), _entry_text(choice.values or {}))
    return at.edit(lambda sentence: edits.set_attributes(sentence, token, values), name)


def split(at: Target, token: int, pieces: Sequence[str]) -> Act:
    word = at.sentence.words[token]
    if "".join(word.split()) != "".join("".join(pieces).split()):
        raise Refused(tr("{} is not made of {}.", quoted(word), " + ".join(pieces)))
    cuts = (partial(edits.split_token, token=token + n, at=len(piece)) for n, piece in enumerate(pieces[:-1]))
    return at.edit(
        in_turn(cuts), tr("Split {} into {}", quoted(word), " + ".join(pieces)), lambda _: Cell(token, "word")
    )


def setting(seen: Sentence, cell: Cell, value: str) -> Edit:
    """Enhanced arcs are kept sorted, so an earlier edit may give one another number."""
    if cell.kind != "deps":
        return cell.edit(value)
    arc = edits.enhanced_arcs(seen)[cell.node]

    def edit(sentence: Sentence) -> Sentence:
        arcs = edits.enhanced_arcs(sentence)
        if arc not in arcs:
            raise Refused(tr("An earlier edit has changed this enhanced arc."))
        return cell._replace(node=arcs.index(arc)).edit(value)(sentence)

    return edit


def in_turn(steps: Iterable[Edit]) -> Edit:
    """Several edits as one."""
    return partial(reduce, lambda sentence, step: step(sentence), list(steps))


def _alike(at: Target, cell: Cell) -> list[Cell]:
    """A value that is given to one of the selected cells goes to them all."""
    if cell.is_item or cell.name in ("content", "function") or cell[::2] not in [own[::2] for own in at.cells]:
        return [cell]
    nodes = dict.fromkeys(own.node for own in at.cells if own[2:] == cell[2:])
    return [cell._replace(node=node) for node in nodes] if cell.node in nodes else [cell]


def _vocabulary(sentence: Sentence, cell: Cell) -> str:
    layer = sentence.layer(cell.layer)
    if layer and cell.name == "label":
        return layer.name
    if layer and layer.has_arcs and cell.name == "deprel":
        return relation_attribute(layer.name)
    return "deprel" if cell.kind == "deps" else cell.feature or cell.name


def _choice(use: Use) -> Choice:
    note = tr("{:,} here · {:,}", use.with_word, use.total) if use.with_word else f"{use.total:,}"
    return Choice(use.value, use.value, note, leads=bool(use.with_word))


def _pairs(bundles: Iterable[Use], typed: str) -> list[Use]:
    with_word: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for use in bundles:
        with_word.update(dict.fromkeys(use.value.split("|"), use.with_word))
        total.update(dict.fromkeys(use.value.split("|"), use.total))
    uses = [Use(pair, with_word[pair], count) for pair, count in total.items() if fold(typed) in fold(pair)]
    return sorted(uses, key=lambda use: (-use.with_word, -use.total))


def _with_tag_set(at: Target, name: str, plain: Question) -> Question:
    """Declared values are offered even if the corpus has none yet, and before those that are not declared."""
    declared = _declared(at, name)

    def choices(typed: str) -> list[Choice]:
        used = plain.choices(typed)
        inside = [own for own in used if own.value in declared]
        seen = {own.value for own in used}
        unused = [Choice(value, value, tr("tag set")) for value in declared if value not in seen]
        outside = [
            own._replace(note=tr("not in the tag set"), greyed=True) for own in used if own.value not in declared
        ]
        return matching([*inside, *unused], typed) + outside

    return plain._replace(choices=choices, novelty=tr("not in the tag set")) if declared else plain


def _declared(at: Target, name: str) -> list[str]:
    try:
        sets = Demands.of(at.desk.project).tagsets
    except CorpusError:  # The checks report it.
        return []
    return sorted(value for key, values in sets if at.sentence.resolve(key) == name for value in values)


def _labels(at: Target, kind: str) -> Counter[str]:
    """From the index, and from the sentences nearby, since the index has no groups."""
    desk, found = at.desk, Counter[str]()
    view = desk.numbering.view
    for number, segment in enumerate(view.index.segments if kind != "group" else ()):
        name = units.HIDDEN + (units.PHRASE if kind == "phrase" else units.SPAN)
        counts = view.index.counts(number, name)
        commonest = np.argsort(counts)[-_COMMONEST_UNITS:]
        commonest = commonest[counts[commonest] > 0]
        for value, count in zip(segment.column(name).lexicon.values.take(commonest), counts[commonest], strict=True):
            for _, own, arriving, leaving in units.records(value):
                found.update(dict.fromkeys([*(a[0] for a in arriving), *leaving] if kind == "link" else [own], count))
    near = range(max(desk.number - _NEIGHBOURS, 0), min(desk.number + _NEIGHBOURS, view.index.sentences))
    for sentence in view.sentences(near) if kind == "group" else ():
        found.update(item.label for item in KINDS[kind].items(sentence))
    return found


def _words(at: Target, word: str, typed: str) -> list[Choice]:
    pieces = typed.split()
    if len(pieces) > 1 and "".join(pieces) == word:
        return [Choice(typed, " + ".join(pieces), tr("split"), pieces=pieces, leads=True)]
    return list(map(_choice, vocabulary.ranked(at.desk.numbering.index, "word", typed, limit=20))) if typed else []


def _other_entries(at: Target, cell: Cell, typed: str) -> list[Choice]:
    """Those that change this value and something else with it."""
    sentence, token = at.sentence, cell.node

    def fits(values: Mapping[str, str]) -> bool:
        changed = {name for name, value in values.items() if sentence.stored(name)[token] != value}
        return cell.name in changed and len(changed) > 1 and fold(typed) in fold(values[cell.name])

    return [own for own in entries(at, sentence.words[token]) if fits(own.values or {})][:_ENTRIES_BESIDE_VALUES]


def _entry_text(values: Mapping[str, str]) -> str:
    return " · ".join(dict.fromkeys(value for name, value in values.items() if value != ABSENT and name in _SHOWN))
