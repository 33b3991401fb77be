"""A queue of suggestions that follows the corpus as it changes, so that a stale one is never applied."""

import threading
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from corpusgui.assist import dismissals
from corpusgui.assist.suggestions import Suggestion, column_of, differing, node_names
from corpusgui.base.errors import Refused
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count
from corpusgui.corpus.alignment import renumbered
from corpusgui.corpus.corpus import Corpus
from corpusgui.corpus.records import CHECKED
from corpusgui.corpus.view import View
from corpusgui.index.arrays import Array
from corpusgui.model.features import ABSENT, BUNDLES
from corpusgui.model.sentence import Sentence
from corpusgui.model.units import HIDDEN

State = Literal["open", "accepted", "dismissed", "checked", "stale"]
_WHY = {
    "accepted": tr("It has been accepted already."),
    "dismissed": tr("It has been dismissed."),
    "checked": tr("Its sentence is marked as checked."),
    "stale": tr("Its sentence has changed since the suggestion was made."),
}
_HISTORY = 500


class Accepted(NamedTuple):
    rows: list[int]
    refused: dict[int, str]
    """The reason for each row that was left as it was."""


class _Seen(NamedTuple):
    words: tuple[str, ...]
    value: str


class ReviewQueue:
    """Suggestions keep their rows. Those that are dismissed, or are in checked sentences, are left out at the start.

    Their numbers count in `view`, by default the corpus as it is now.
    """

    def __init__(
        self, corpus: Corpus, suggestions: Iterable[Suggestion], view: View | None = None, dismissed: bool = False
    ) -> None:
        self.corpus = corpus
        self._lock = threading.RLock()
        self._numbering = corpus.numbering
        self._view = view or self._numbering.view
        self._with_dismissed = dismissed
        self.suggestions: list[Suggestion] = []
        self._given: list[int] = []
        self._ids: Array = np.zeros(0, np.int64)
        self._numbers: dict[int, int] = {}
        self._then: list[_Seen] = []
        self._nodes: dict[int, Sequence[str]] = {}
        self._alike: dict[tuple[str, ...], list[int]] = defaultdict(list)
        self._entries: dict[int, int] = {}
        """The change that accepted each row."""
        self.states: list[State] = []
        self.extend(suggestions, self._view)

    def __len__(self) -> int:
        return len(self.suggestions)

    def __getitem__(self, row: int) -> Suggestion:
        """With the numbers that its sentences have now. That of one that has gone is -1."""
        own, numbers = self.suggestions[row], self._numbers
        examples = [(numbers[number], token) for number, token in own.examples if numbers[number] >= 0]
        return own._replace(number=numbers[own.number], examples=examples)

    def words(self, row: int) -> tuple[str, ...]:
        """Those of its sentence, when the suggestion was made."""
        return self._then[row].words

    def like(self, row: int) -> list[int]:
        """The rows that propose the same change to the same word, this one among them."""
        return self._alike[self._likeness(row)]

    def values(self, row: int) -> tuple[str, str]:
        """The current and the proposed value, with a head given as its word and features as far as they differ."""
        own = self.suggestions[row]
        words = self._nodes.get(own.number, ())
        if own.attribute in BUNDLES:
            return differing(own.current, own.proposed)
        return readable(own.attribute, own.current, words), readable(own.attribute, own.proposed, words)

    def extend(self, suggestions: Iterable[Suggestion], view: View) -> list[int]:
        """Add those that are new, and give the rows of all. `view` is the one that the queue began with."""
        checked = set(view.index.marked(CHECKED)[0].tolist())
        given = [own for own in suggestions if own.number not in checked]
        pairs = zip(given, dismissals.dismissed(view, given), strict=True)
        given = [own for own, is_dismissed in pairs if self._with_dismissed or not is_dismissed]
        with self._lock:
            known = {own[:5]: row for row, own in enumerate(self.suggestions)}
            new = [own for own in given if own[:5] not in known]
            numbers = sorted({n for own in new for n, _ in ((own.number, 0), *own.examples)} - self._numbers.keys())
            self._given += numbers
            self._ids = np.concatenate([self._ids, view.index.ids_of(np.array(numbers, np.int64))])
            self._then += _seen(view, new, [own.number for own in new])
            arcs = np.array([own.number for own in new if own.attribute == "head"], np.int64)
            self._nodes |= zip(arcs.tolist(), node_names(view.index, arcs), strict=True)
            added = range(len(self), len(self) + len(new))
            self.suggestions += new
            for row in added:
                self._alike[self._likeness(row)].append(row)
            self.refresh()
        rows = iter(added)
        return [known[own[:5]] if own[:5] in known else next(rows) for own in given]

    def refresh(self) -> None:
        """Work out each row's state from the corpus as it is now. So an undo opens a row again."""
        with self._lock:
            numbering = self.corpus.numbering
            view = numbering.view
            numbers = np.where(self._ids < 0, -1, self._numbering.index.numbers_of(self._ids))
            if numbering is not self._numbering:
                numbers[numbers >= 0] = renumbered(self._numbering.view.catalog, view.catalog, numbers[numbers >= 0])
                self._numbering, self._ids = numbering, np.where(numbers < 0, -1, view.index.ids_of(numbers))
            self._view, self._numbers = view, dict(zip(self._given, numbers.tolist(), strict=True))
            self.states = self._states(view)

    def accept(self, rows: Iterable[int], progress: Progress | None = None) -> Accepted:
        """Apply these rows as one change. Those that are not open, or cannot be applied, change nothing."""
        with self._lock:
            self.refresh()
            wanted = list(dict.fromkeys(rows))
            refused = {row: _WHY[self.states[row]] for row in wanted if self.states[row] != "open"}
            by_sentence: dict[int, list[tuple[int, Suggestion, tuple[str, ...]]]] = defaultdict(list)
            for row in (row for row in wanted if row not in refused):
                by_sentence[self[row].number].append((row, self[row], self.words(row)))
            if not by_sentence:
                return Accepted([], refused)
            jobs = {number: partial(_apply, own) for number, own in by_sentence.items()}
            name = self._name([row for row in wanted if row not in refused])
            revised = self.corpus.revise(name, jobs, skip_refused=True, progress=progress)
            for number, own in by_sentence.items():
                if number in revised.refused:
                    refused |= {row: revised.refused[number] for row, _, _ in own}
                else:
                    refused |= revised.notes.get(number) or {}
            accepted = [row for row in wanted if row not in refused]
            if revised.changed:
                self._entries |= dict.fromkeys(accepted, self.corpus.history(1)[0].id)
            self.refresh()
            return Accepted(accepted, refused)

    def dismiss(self, rows: Iterable[int], dismiss: bool = True) -> list[int]:
        """Turn these down for good, or take that back. It is written beside the files at once. Returns the rows."""
        with self._lock:
            self.refresh()
            own = [row for row in rows if self.states[row] == ("open" if dismiss else "dismissed")]
            try:
                dismissals.record(self._view, [self[row] for row in own], dismiss)
            finally:
                self.refresh()
            return own

    def _states(self, view: View) -> list[State]:
        states: list[State] = ["stale"] * len(self)
        there = [row for row, own in enumerate(self.suggestions) if self._numbers[own.number] >= 0]
        checked = set(view.index.marked(CHECKED)[0].tolist())
        undone = {entry.id for entry in self.corpus.history(_HISTORY) if entry.state != "done"} if self._entries else ()
        self._entries = {row: entry for row, entry in self._entries.items() if entry not in undone}
        present = [self.suggestions[row] for row in there]
        for row, now in zip(there, _seen(view, present, [self._numbers[own.number] for own in present]), strict=True):
            own, then = self.suggestions[row], self._then[row]
            if now.words != then.words or not 0 <= own.token < len(now.words):
                continue
            if own.edit and row in self._entries:
                states[row] = "accepted"
            elif now.value == (then.value if own.edit else own.current or ABSENT):
                states[row] = "checked" if self._numbers[own.number] in checked else "open"
            elif now.value == (own.proposed or ABSENT):
                states[row] = "accepted"
        waiting = [row for row in there if states[row] == "open"]
        for row, is_dismissed in zip(waiting, dismissals.dismissed(view, [self[r] for r in waiting]), strict=True):
            states[row] = "dismissed" if is_dismissed else "open"
        return states

    def _likeness(self, row: int) -> tuple[str, ...]:
        own = self.suggestions[row]
        return own.attribute, "".join(self.words(row)[own.token :][:1]).casefold(), *self.values(row)

    def _name(self, rows: Sequence[int]) -> str:
        own, (current, proposed) = self.suggestions[rows[0]], self.values(rows[0])
        if len({self._likeness(row) for row in rows}) > 1:
            return tr("Accept {}", count(len(rows), "suggestion"))
        name = f"{self.words(rows[0])[own.token]}: {own.attribute} {current} → {proposed}"
        return tr("{}, {:,} times", name, len(rows)) if len(rows) > 1 else name


def readable(attribute: str, value: str, words: Sequence[str]) -> str:
    if attribute == "head" and value.isdecimal() and int(value) <= len(words):
        return words[int(value) - 1] if int(value) else tr("the root")
    return value or ABSENT


def _seen(view: View, suggestions: Sequence[Suggestion], numbers: Sequence[int]) -> list[_Seen]:
    distinct, places = np.unique(np.array(numbers, np.int64), return_inverse=True)
    columns = {
        name: column_of(view.index, view.index.attribute(name.rpartition(".")[2]) or HIDDEN + name, distinct)
        for name in {"word", *(own.attribute for own in suggestions)}
    }
    return [
        _Seen(columns["word"][place], "".join(columns[own.attribute][place][own.token :][:1]))
        for own, place in zip(suggestions, places.tolist(), strict=True)
    ]


def _apply(
    items: Sequence[tuple[int, Suggestion, tuple[str, ...]]], sentence: Sentence
) -> tuple[Sentence, dict[int, str]]:
    """From the last token back, so that an edit which splits a word moves none of those still to come."""
    refused, taken, words = {}, set(), sentence.words
    for row, own, seen in sorted(items, key=lambda item: -item[1].token):
        try:
            if seen != words or (not own.edit and (own.token, own.attribute) in taken):
                raise Refused(_WHY["stale"])
            sentence = own.applied(sentence)
            taken.add((own.token, own.attribute))
        except Refused as error:
            refused[row] = str(error)
    return sentence, refused
