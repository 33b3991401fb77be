"""Two versions of a text side by side: their scores, their confusions, and the sentences in which they differ."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, groupby, islice
from os import PathLike
from typing import Any, NamedTuple

import numpy as np

from corpusgui.assist import differences, reanalysis
from corpusgui.assist.differences import Detail
from corpusgui.assist.merge_marks import unmarked
from corpusgui.assist.scoring import FIELDS, Score, Scorer
from corpusgui.base.errors import CorpusError, NotStorable, Refused
from corpusgui.base.language import marked, tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count, quoted, some, unknown_attribute
from corpusgui.corpus import restructuring
from corpusgui.corpus.corpus import Corpus
from corpusgui.corpus.view import Numbering, View, batches
from corpusgui.formats.base import Format, Piece
from corpusgui.formats.registry import FORMATS
from corpusgui.model import sequences, text
from corpusgui.model.change import Change, Step
from corpusgui.model.pairing import Wording, paired
from corpusgui.model.sentence import Sentence
from corpusgui.query.hits import Hits
from corpusgui.stats.confusion import Confusion
from corpusgui.stats.stream import Part

FIRST, SECOND = 0, 1
DIFFERENCES = ("file", "sentence", "token", "words", "attribute", "first", "second", "note")
_OFTEN = 10
_TOKENISATION = {"word", "multiwords"}


class Version:
    """Sentences kept as their bytes, so that they stay as they are whatever happens to their files."""

    def __init__(self, name: str, pieces: Iterable[tuple[Format, Piece]], starts: Iterable[int] = ()) -> None:
        """`starts` has the first sentence of each document."""
        self.name, self._pieces, self.starts = name, list(pieces), set(starts)

    @staticmethod
    def of(name: str, view: View, numbers: Iterable[int] | None = None) -> "Version":
        runs = view.by_file(range(view.index.sentences) if numbers is None else numbers)
        pieces = ((FORMATS[file.format], own) for file, run in runs for own in view.pieces(file, run))
        return Version(name, pieces, view.catalog.document_starts.tolist() if numbers is None else ())

    def __len__(self) -> int:
        return len(self._pieces)

    def sentences(self, numbers: Iterable[int]) -> Iterator[Sentence]:
        for format, run in groupby(map(self._pieces.__getitem__, numbers), lambda own: own[0]):
            for batch in batches(piece for _, piece in run):
                yield from format.read(*zip(*batch, strict=True))


class Row(NamedTuple):
    """Sentences that differ, by their numbers in each version. One side has none if only the other has them."""

    first: range
    second: tuple[int, ...]
    note: str = ""


class Comparison:
    """The first version is the corpus as it was when this was made. Only the corpus is ever changed."""

    def __init__(
        self,
        corpus: Corpus,
        other: Version,
        progress: Progress | None = None,
        *,
        name: str = "",
        is_exact: bool = False,
        numbers: Sequence[int] | None = None,
    ) -> None:
        """Unless `is_exact`, metadata and what the other version never annotates neither count nor are taken."""
        progress = progress or Progress()
        self.corpus, self._numbering = corpus, corpus.numbering
        self._view, self._part = self._numbering.view, Part.of(corpus)
        self._numbers = range(len(corpus)) if numbers is None else numbers
        self.versions = Version.of(name or corpus.path.name, self._view, self._numbers), other
        self.rows: list[Row] = []
        self.notes: list[str] = []
        """What the reader must know beyond the rows."""
        self._scorer, self._taken = Scorer(), dict[Row, tuple[list[Sentence], set[int]]]()
        self._removed: dict[Row, int] = {}
        """The change that removed each row's sentences."""
        self._swaps: list[tuple[int, int, int]] = []
        """A sentence put before another gets that one's id in the index. These are such changes, with both ids."""
        (own, own_parts), (theirs, their_parts) = (_survey(version, progress) for version in self.versions)
        self.ignored = set() if is_exact else {"meta", *_one_sided(own_parts, their_parts)}
        if names := sorted(name.removeprefix(differences.MISC) for name in self.ignored - {"meta"}):
            self.notes.append(tr("Only one version has {}, which is not listed as a difference.", some(names, 8)))
        order = _order(own, theirs)
        pairs = paired(own, [theirs[number] for number in order])
        self.alone = [sum(len(pair[side]) for pair in pairs if not pair[1 - side]) for side in (FIRST, SECOND)]
        """How many sentences of each version have no counterpart."""
        streams = self.versions[FIRST].sentences(range(len(own))), other.sentences(order)
        for left, right in pairs:
            progress.report(tr("Comparing"), left.start, len(own))
            first, second = ([next(stream) for _ in run] for stream, run in zip(streams, (left, right), strict=True))
            self._scorer.add(sequences.part(self._numbers, left), first, second)
            row = Row(left, tuple(sequences.part(order, right)))
            if self._is_removal(row) or differences.differ(first, second, self.ignored):
                self._add_row(row)
        self.scores: dict[str, Score] = self._scorer.scores()

    @property
    def attributes(self) -> list[str]:
        """Those that have a confusion table."""
        return [name for name, labels in self._scorer.labels.items() if len(labels.codes) > 1]

    def summary(self) -> str:
        differing = sum(len(row.first) for row in self.rows if row.second)
        message = tr("{:,} of {} differs") if differing == 1 else tr("{:,} of {} differ")
        said = [message.format(differing, count(len(self.versions[FIRST]), "sentence"))]
        said += (
            tr("{:,} only in {}", size, own.name) for own, size in zip(self.versions, self.alone, strict=True) if size
        )
        return tr("{}.", tr(", ").join(said))

    def source(self, row: Row) -> tuple[str, str]:
        """The file of a row, and the id or else the number of its first sentence."""
        near = self._numbers[min(row.first.start, len(self._numbers) - 1)]
        [file], _, [name] = Numbering(self._view).sources(np.array([near]))
        return file, name if row.first else "".join(own.id for own in self.sentences(row, SECOND)[:1])

    def score_rows(self) -> list[tuple[Any, ...]]:
        """Under `scoring.FIELDS`, rounded as the official scorer rounds."""
        rows = ((name, *(getattr(own, field) for field in FIELDS[1:])) for name, own in self.scores.items())
        return [
            tuple(
                round(v, 4 if f == "kappa" else 2) if isinstance(v, float) else v
                for f, v in zip(FIELDS, row, strict=True)
            )
            for row in rows
        ]

    def difference_rows(self) -> Iterator[tuple[Any, ...]]:
        """Under DIFFERENCES."""
        for row in self.rows:
            file, sentence = self.source(row)
            for own in self.details(row) or [Detail("", "", "", "")]:
                token = own.tokens[FIRST].start + 1 if own.tokens[FIRST] else ""
                yield file, sentence, token, own.subject, own.name, own.first, own.second, row.note

    def confusion(self, attribute: str = "pos") -> Confusion:
        """Over the words that both versions have. Its hits are in the corpus."""
        if attribute == "pos":
            attribute = "upos" if "upos" in self.attributes else "xpos"
        if attribute not in self.attributes:
            raise CorpusError(unknown_attribute(attribute, self.attributes))
        labels, (numbers, tokens) = self._scorer.labels[attribute], self._scorer.places
        places = np.array(numbers, np.int64), np.array(tokens, np.int64), 1
        return Confusion(self._part, places, labels.values(FIRST), labels.values(SECOND), ("first", "second"))

    def sentences(self, row: Row, side: int) -> list[Sentence]:
        numbers = row.second if side == SECOND else () if self._is_removal(row) else row.first
        return list(map(unmarked, self.versions[side].sentences(numbers)))

    def details(self, row: Row) -> list[Detail]:
        return differences.details(self.sentences(row, FIRST), self.sentences(row, SECOND), self.ignored)

    def place(self, row: Row) -> range:
        """The row's sentences in the corpus as it is now. If it has none, the empty range where they belong."""
        if self.corpus.numbering is not self._numbering:
            raise Refused(tr("The files have changed outside since they were compared. Compare them again."))
        now, swapped = self._numbering.view.index, self._swapped()

        def there(ids: Iterable[int]) -> Iterator[int]:
            return (number for id in ids if (number := now.number_of(swapped.get(id, id))) is not None)

        if found := list(there({*map(self._id, row.first), *self._taken.get(row, ((), ()))[1]})):
            return range(min(found), max(found) + 1)
        earlier = list(islice(there(map(self._id, reversed(range(row.first.start)))), 1))
        later = list(islice(there(map(self._id, range(row.first.stop, len(self._numbers)))), 1))
        for other, (_, ids) in list(self._taken.items()):
            (earlier if _rank(other) < _rank(row) else later).extend(there(ids))
        at = (
            max(earlier) + 1
            if earlier and (not later or self._ends_document(row))
            else min(later, default=now.sentences)
        )
        return range(at, at)

    def side(self, row: Row) -> int | None:
        """Which version the corpus has now. None if it has been edited into a third."""
        now = list(map(unmarked, self.corpus.sentences(self.place(row))))
        if now == self.sentences(row, FIRST):
            return FIRST
        is_taken = row in self._taken and now == self._taken[row][0]
        return SECOND if is_taken or not differences.differ(now, self.sentences(row, SECOND), self.ignored) else None

    def take(self, row: Row, side: int = SECOND) -> None:
        """Make the corpus say what one version says, as one change that can be undone."""
        wanted = self.sentences(row, side)
        if wanted and row in self._removed and not self.place(row):
            with suppress(Refused):  # Only this brings back their own bytes, and the header of their document.
                self.corpus.revert(self._removed.pop(row))
        place = self.place(row)
        before = list(self.corpus.sentences(place))
        if side == SECOND and self.ignored:
            wanted = differences.adopted(before, wanted, self.ignored)
        if before == wanted:
            return
        name = tr("Take {}: {}", self.versions[side].name, quoted(text.text_of((wanted or before)[0]), 30))
        start, size = place.start, len(self.corpus)
        leads = not before and self._leads(row, start)
        steps = chain(self._steps(place, before, wanted, side, leads), self._translated(row, place, before, side))
        changes = (Change(name, [step]) for step in steps)
        try:
            self.corpus.apply(next(changes))
        except NotStorable as refusal:
            if not any(map(self._is_applied, changes)):
                raise refusal from None
        if not wanted:
            self._removed[row] = self.corpus.history(1)[0].id
        numbers = range(start, place.stop + len(self.corpus) - size)
        said, ids = self._taken.get(row, ([], set()))
        said = list(self.corpus.sentences(numbers)) if side == SECOND else said
        id_of = self._numbering.view.index.id_of
        if leads:
            self._swaps.append((self.corpus.history(1)[0].id, id_of(start), id_of(numbers.stop)))
        known = {now: then for then, now in self._swapped().items()}
        self._taken[row] = said, ids.union(known.get(id, id) for id in map(id_of, numbers))

    def keep(self, row: Row) -> None:
        """Leave the sentences as they have been edited, but for the marks of a merge conflict."""
        place = self.place(row)
        steps = [Step(n, own, unmarked(own)) for n, own in zip(place, self.corpus.sentences(place), strict=True)]
        self.corpus.apply(Change(tr("Settle a conflict"), steps))

    def take_one(self, row: Row, detail: Detail) -> None:
        """Take a single value or arc from the second version."""
        place, first = self.place(row), self.sentences(row, FIRST)
        if not detail.edit or list(map(_shape, self.corpus.sentences(place))) != list(map(_shape, first)):
            raise Refused(tr("This difference cannot be taken by itself. Take the whole sentence, or edit it."))
        edit = detail.edit
        self.corpus.edit(place.start, lambda own: edit(unmarked(own)), name=tr("Take {}", detail))

    def rows_of(self, hits: Hits) -> list[Row] | None:
        """The rows that hold these hits, or None if some are in sentences that do not differ."""
        now, then = self._numbering.view.index, self._view.index
        wanted = {then.number_of(now.id_of(number)) for number in np.flatnonzero(hits.sentence_mask()).tolist()}
        rows = {self._numbers[number]: row for row in self.rows for number in row.first}
        return list(dict.fromkeys(row for n, row in rows.items() if n in wanted)) if wanted <= rows.keys() else None

    def _swapped(self) -> dict[int, int]:
        """The ids that sentences have now, where those are not the ones that they came with."""
        done = {entry.id for entry in self.corpus.history() if entry.state == "done"} if self._swaps else ()
        holders: dict[int, int] = {}
        for entry, a, b in self._swaps:
            if entry in done:
                holders[a], holders[b] = holders.get(b, b), holders.get(a, a)
        return {then: now for now, then in holders.items()}

    def _ends_document(self, row: Row) -> bool:
        if row.first:
            return self._numbers[row.first[-1]] + 1 in self._view.catalog.document_starts
        return bool(row.second) and row.second[-1] + 1 in self.versions[SECOND].starts

    def _leads(self, row: Row, at: int) -> bool:
        """Whether new sentences go before the one at this place, and not after the one before, in another document."""
        is_start = at < len(self.corpus) and at in self.corpus.view.catalog.document_starts
        return not at or (is_start and not self._ends_document(row))

    def _steps(
        self, place: range, before: list[Sentence], wanted: list[Sentence], side: int, leads: bool
    ) -> Iterator[Step]:
        """New sentences get free ids if they need them, and none if the format has no place for one."""
        view, at = self._numbering.view, place.start
        near = at if before or leads else at - 1
        neighbour = before[0] if before else self.corpus.sentence(near)
        used = set(view.index.names(np.setdiff1d(np.arange(len(self.corpus)), place))) if wanted[len(before) :] else ()
        named = wanted[: len(before)]
        for sentence in wanted[len(before) :]:
            if side == SECOND and self.ignored and (not sentence.id or sentence.id in used):
                sentence = next(restructuring.named(view, near, sentence, named[-1] if named else neighbour))
            named.append(sentence)
        bare = [*wanted[: len(before)], *(replace(own, meta=()) for own in wanted[len(before) :])]
        for after in named, bare:
            yield (
                Step(at, before, after)
                if before
                else Step(near, [neighbour], [*after, neighbour] if leads else [neighbour, *after])
            )

    def _translated(self, row: Row, place: range, before: list[Sentence], side: int) -> Iterator[Step]:
        """From a format that holds other layers: the tokens, tags and arcs that this file has a place for."""
        if side == SECOND and self.ignored and len(before) == len(row.second) == 1:
            [own], [other] = before, self.sentences(row, SECOND)
            after = reanalysis.accepted(own, other, lambda new: not self.corpus.why_not(place.start, own, new))
            yield Step(place.start, own, after)

    def _is_removal(self, row: Row) -> bool:
        """Whether the first version is without these sentences, although the corpus has them."""
        return False

    def _is_applied(self, change: Change) -> bool:
        with suppress(NotStorable):
            return bool(self.corpus.apply(change))
        return False

    def _id(self, number: int) -> int:
        return self._view.index.id_of(self._numbers[number])

    def _add_row(self, row: Row) -> None:
        """Sentences that only the second version has, and that stand together in a document, are one row."""
        last = self.rows[-1] if self.rows and not row.first else None
        if last and not last.first and last.first.start == row.first.start and not self._ends_document(last):
            row = row._replace(second=(*self.rows.pop().second, *row.second))
        self.rows.append(row)


def compare(
    corpus: Corpus, other: Corpus | str | PathLike[str] | None = None, progress: Progress | None = None
) -> Comparison:
    """Compare a corpus with another version of its text, or without `other` with its own files as they were saved."""
    if other is None:
        return Comparison(
            corpus, Version.of(marked("saved"), corpus.saved_view), progress, name=marked("unsaved"), is_exact=True
        )
    if not isinstance(other, Corpus):
        with Corpus(other, progress, corpus.settings) as opened:
            return compare(corpus, opened, progress)
    names = [own.path.name for own in (corpus, other)]
    if names[0] == names[1]:
        names = [f"{own.path.parent.name}/{own.path.name}" for own in (corpus, other)]
    result = Comparison(corpus, Version.of(names[1], other.view), progress, name=names[0])
    result.notes += map(str, other.problems)
    result.notes += [tr("This includes unsaved edits to {}.", names[1])] * bool(other.unsaved)
    return result


def _rank(row: Row) -> tuple[int, int, tuple[int, ...]]:
    return row.first.start, row.first.stop, row.second


def _shape(sentence: Sentence) -> object:
    return len(sentence), [chunk[:2] for layer in sentence.chunks for chunk in layer.chunks]


def _survey(version: Version, progress: Progress) -> tuple[list[Wording], Counter[str]]:
    wordings, parts = [], Counter[str]()
    for number, sentence in enumerate(version.sentences(range(len(version)))):
        progress.report(tr("Reading {}", version.name), number, len(version))
        wordings.append(Wording.of(sentence))
        parts.update(differences.parts_of(sentence))
    return wordings, parts


def _one_sided(first: Counter[str], second: Counter[str]) -> Iterator[str]:
    """What the first often has and the second never, and either's own features of MISC, such as a tool's offsets."""
    for own, other in (first, second), (second, first):
        often = max(min(_OFTEN, own["word"] // 2), 2)
        for name in own.keys() - other.keys() - _TOKENISATION:
            if own[name] >= often and (own is first or name.startswith(differences.MISC)):
                yield name


def _order(first: Sequence[Wording], second: Sequence[Wording]) -> list[int]:
    """The second version's sentences in the order of the first. One that the first lacks follows its neighbour."""
    if "".join(own.letters for own in first) == "".join(own.letters for own in second):
        return list(range(len(second)))
    keys: list[Callable[[Wording], object]] = [lambda own: own.letters, lambda own: (own.id, own.letters)]
    known = {b: a for key in keys for a, b in sequences.unique_matches([*map(key, first)], [*map(key, second)])}
    ranks, last = [], -1
    for number in range(len(second)):
        last = known.get(number, last)
        # The first sentence of a file that has moved goes with those after it, if it has the id that belongs there.
        following = known.get(number + 1, 0) - 1
        is_ahead = number not in known and following >= 0 and second[number].id == first[following].id != ""
        ranks.append(following if is_ahead else last)
    return sorted(range(len(second)), key=ranks.__getitem__)
