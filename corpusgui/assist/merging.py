"""The three-way merge of a file. What only one side has changed is copied as bytes, and the rest merged by token."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from corpusgui.assist import merge_marks
from corpusgui.assist.merge_bytes import merged_bytes, with_same_ids
from corpusgui.assist.merge_editions import Cell, Edition, Stored, contents
from corpusgui.base import files, project
from corpusgui.base.errors import CorpusError, Malformed, Refused, unwritable
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import bare, quoted
from corpusgui.corpus import notes
from corpusgui.corpus.records import MARKS
from corpusgui.corpus.settings import DEFAULTS, Rules, Settings
from corpusgui.formats import source
from corpusgui.formats.base import Format, Padding, Piece
from corpusgui.model import merging, sequences
from corpusgui.model.merging import OURS
from corpusgui.model.pairing import Wording, paired
from corpusgui.model.sentence import Sentence
from corpusgui.model.sequences import collide, newer, part

Versions = Sequence[Sequence[Cell]]
"""The same stretch of the base, of ours and of theirs."""
_OUTSIDE = tr("outside the annotation")
_SIDES = ("base", "ours", "theirs")


class MergeConflict(NamedTuple):
    line: int
    sentence: str
    """Its id, if it has one."""
    cause: str
    numbers: range
    """The sentences of the merged file that it bears on, from 0. None, if it is between them or they were removed."""
    is_removal: bool = False
    """Whether ours has removed those sentences. They are kept as theirs has them, so that its changes are not lost."""

    @property
    def is_outside(self) -> bool:
        return self.cause.startswith(_OUTSIDE)

    def __str__(self) -> str:
        if self.sentence:
            return tr("line {}, sentence {}: {}", self.line, self.sentence, self.cause)
        return tr("line {}: {}", self.line, self.cause)


class MergedFile(NamedTuple):
    data: bytes
    """As the formats see it."""
    wide: str | None
    format: Format | None
    conflicts: list[MergeConflict]


def merge(
    base: str | PathLike[str],
    ours: str | PathLike[str],
    theirs: str | PathLike[str],
    path: str | PathLike[str] | None = None,
    settings: Settings = DEFAULTS,
    progress: Progress | None = None,
) -> list[MergeConflict]:
    """Merge into the file `ours`, which keeps its own value where there is a conflict.

    `path` is where the file belongs, if `ours` is a temporary copy. The corpusgui.toml of that place applies.
    """
    result = merged([Path(base), Path(ours), Path(theirs)], Path(path or ours), settings, OURS, progress)
    try:
        with files.replacing(Path(ours)) as file:
            file.write(source.as_stored(result.data, result.wide))
    except OSError as error:
        raise unwritable(ours, error) from None
    return result.conflicts


def merged(
    paths: Sequence[Path], home: Path, settings: Settings, prefer: int, progress: Progress | None = None
) -> MergedFile:
    home = files.resolved(home)
    reading = Rules(project.of(home), settings).reading(str(home), True)
    stored = [Stored.read(path, reading, side, home.name) for path, side in zip(paths, _SIDES, strict=True)]
    edges = Stored(tr("the merged file"), None, *(newer(*own) for own in list(zip(*stored, strict=True))[2:]))
    if not collide(*(own.body for own in stored)):
        return MergedFile(edges.data, edges.wide, stored[1].format, [])
    if home.parent.name == notes.FOLDER or all(map(_is_notes, stored)):
        return MergedFile(edges._replace(body=_merged_lines(stored)).data, edges.wide, None, [])
    formats = {own.format and own.format.title: own.format for own in stored if own.body.strip()}
    if len(formats) > 1:
        said = ", ".join(
            tr("{} is {}", s.name, s.format.title) if s.format else tr("{} is in no known format", s.name)
            for s in stored
            if s.body
        )
        raise CorpusError(tr("These are not versions of one file: {}.", said))
    if len({own.format.name for own in stored if own.format}) > 1:
        raise CorpusError(tr("One side has changed the encoding of the file. Make that change on the other side too."))
    if format := next(iter(formats.values()), None):
        return _Merger(stored, format, prefer, progress or Progress()).merged(edges)
    causes: list[str] = []

    def settle(*sides: bytes) -> bytes:
        causes.append(tr("the file is in no known format, and {}", _both(sides, None)))
        return sides[prefer]

    body = merged_bytes(stored[0].body, stored[1].body, stored[2].body, settle)
    conflicts = [MergeConflict(1, "", cause, range(0)) for cause in causes]
    return MergedFile(edges._replace(body=body).data, edges.wide, None, conflicts)


def _is_notes(stored: Stored) -> bool:
    rows = (line.split(b"\t") for line in stored.body.splitlines() if line.strip())
    return all(len(row) > 2 and row[1].decode(errors="replace").lower() in MARKS for row in rows)


def _merged_lines(stored: Sequence[Stored]) -> bytes:
    """Each line of a sheet stands by itself, so one that either side has added stays and one that it removed goes."""
    base, ours, theirs = (
        {line.rstrip(b"\r"): line for line in own.body.split(b"\n") if line.strip()} for own in stored
    )
    kept = (
        line for line in sequences.interleaved(ours, theirs) if line not in base or (line in ours and line in theirs)
    )
    return b"\n".join((ours.get(line) or theirs[line]) for line in kept)


def _both(sides: Sequence[bytes], format: Format | None) -> str:
    texts = (own.decode(getattr(format, "encoding", "utf-8"), "replace") for own in sides)
    ours, theirs = (quoted(" ".join(own.split()), 300) if own.strip() else tr("nothing") for own in texts)
    return tr("ours has {} where theirs has {}", ours, theirs)


class _Unmergeable(Exception):
    pass


class _Merger:
    def __init__(self, stored: Sequence[Stored], format: Format, prefer: int, progress: Progress) -> None:
        self._format, self._prefer, self._progress = format, prefer, progress
        self._editions = [Edition(own, format) for own in stored]
        self._cells: list[Cell] = []
        self._conflicts: list[tuple[int, range, str]] = []
        """The cell to point at, the cells that it bears on, and the cause."""
        self._removals: set[range] = set()

    def merged(self, edges: Stored) -> MergedFile:
        for document in self._documents():
            for versions in self._joined(document) if self._is_entangled(document) else document:
                self._progress.report(tr("Merging"), len(self._cells), len(self._editions[1].cells))
                self._add(versions)
        try:
            result = self._checked(edges)
        except CorpusError as error:
            self._cells, self._removals = list(self._editions[1 + self._prefer].cells), set()
            self._conflicts = [(0, range(len(self._cells)), tr("the changes do not fit together: {}", bare(error)))]
            result = self._checked(edges)
        self._find_repeated_ids(result)
        if self._prefer == OURS:
            self._mark()
        lines = [*accumulate((cell.content.count(b"\n") for cell in self._cells), initial=1)]
        numbers = [*accumulate((bool(cell.context) for cell in self._cells), initial=0)]
        conflicts = []
        for at, cells, cause in sorted(self._conflicts, key=lambda own: own[0]):
            here = self._cells[at : at + 1] if cells or cause.startswith(_OUTSIDE) else []
            line = lines[at] + sum(c.content[: -len(c.content.lstrip()) or None].count(b"\n") for c in here)
            name = "".join(own.id for own in result.sentences(here))
            own = range(numbers[cells.start], numbers[cells.stop])
            conflicts.append(MergeConflict(line, name, cause, own, cells in self._removals))
        return MergedFile(edges._replace(body=contents(self._cells)).data, edges.wide, self._format, conflicts)

    def _documents(self) -> Iterator[list[Versions]]:
        base, *sides = self._editions
        if not base.cells:  # Both sides have added the file, so what they agree on is all that there is to go by.
            same = sequences.matches(*([cell.content for cell in own.cells] for own in sides))
            base.cells = [sides[0].cells[place] for place, _ in same]
        document: list[Versions] = []
        for *ranges, changes in sequences.stretches(len(base.cells), *map(base.changes, sides)):
            whole = [part(own.cells, where) for own, where in zip(self._editions, ranges, strict=True)]
            for versions in [whole] if any(changes) else ([[a], [b], [c]] for a, b, c in zip(*whole, strict=True)):
                firsts = [cell for cells in versions for cell in _sentence_cells(cells)[:1]]
                if firsts and all(cell.starts_document for cell in firsts):
                    yield document
                    document = []
                document.append(versions)
        yield document

    def _is_entangled(self, document: Sequence[Versions]) -> bool:
        """Whether both sides have changed it, and one in a way that its other sentences had to follow."""
        changed = [[own for own in document if contents(own[side]) != contents(own[0])] for side in (1, 2)]
        for side in (1, 2) if all(changed) else ():
            for versions in changed[side - 1]:
                before, after = (self._editions[n].sentences(versions[n]) for n in (0, side))
                if _targets(before) != _targets(after):
                    return True
                with suppress(Refused):
                    if before and after and self._format.entangles(_pieces(versions[0]), before, after):
                        return True
        return False

    def _joined(self, document: Sequence[Versions]) -> Sequence[Versions]:
        inner = [n for n, versions in enumerate(document) if any(map(_sentence_cells, versions))]
        whole = [[cell for own in document[inner[0] : inner[-1] + 1] for cell in own[side]] for side in range(3)]
        return [*document[: inner[0]], whole, *document[inner[-1] + 1 :]]

    def _add(self, versions: Versions) -> None:
        base, ours, theirs = map(contents, versions)
        if not collide(base, ours, theirs):
            self._cells += versions[2 if ours == base else 1]
        elif not any(map(_sentence_cells, versions)):
            self._cells.append(Cell(merged_bytes(base, ours, theirs, self._settle_markup)))
        elif not versions[0]:
            self._add_new(versions)
        else:
            self._add_sentences(versions)

    def _settle_markup(self, *sides: bytes) -> bytes:
        at = len(self._cells)
        self._conflicts.append((at, range(at, at), f"{_OUTSIDE}, {_both(sides, self._format)}"))
        return sides[self._prefer]

    def _add_new(self, versions: Versions) -> None:
        """Both sides have added sentences at one place. Those with the same id or text are one sentence."""
        cells = list(map(_sentence_cells, versions[1:]))
        left, right = ([*map(Wording.of, self._editions[n].sentences(versions[n]))] for n in (1, 2))
        pairs = paired(left, right)
        twins = [(a, b) for a, b in pairs if a and b and _is_twin(part(left, a), part(right, b))]
        if not twins:
            self._cells += (*versions[1], *versions[2])
        elif len(cells[0]) + len(cells[1]) < len(versions[1]) + len(versions[2]):
            self._add_sentences(versions)
        else:
            for a, b in pairs:
                if (a, b) in twins and contents(part(cells[0], a)) != contents(part(cells[1], b)):
                    self._add_sentences([[], part(cells[0], a), part(cells[1], b)])
                else:
                    self._cells += (*part(cells[0], a), *(() if (a, b) in twins else part(cells[1], b)))

    def _add_sentences(self, versions: Versions) -> None:
        runs = [edition.sentences(cells) for edition, cells in zip(self._editions, versions, strict=True)]
        sentences, conflicts = merging.merge(runs[0], runs[1], runs[2], self._prefer, self._format.assigned)
        is_removal = bool(conflicts and runs[2] and not runs[1])
        cells = versions[2 if is_removal else 1 + self._prefer]
        try:
            cells = cells if is_removal else self._laid_out(versions, self._blocks(versions, runs, sentences))
        except _Unmergeable as error:
            conflicts = [(0, cause) for _, cause in conflicts] or [(0, str(error))]
        whole = range(len(self._cells), len(self._cells) + len(cells))
        places = [at for at, cell in zip(whole, cells, strict=True) if cell.context] or [whole.start]
        self._conflicts += ((places[min(number, len(places) - 1)], whole, cause) for number, cause in conflicts)
        self._removals.update([whole] * is_removal)
        self._cells += cells

    def _blocks(self, versions: Versions, runs: Sequence[list[Sentence]], wanted: Sequence[Sentence]) -> list[Piece]:
        """The bytes of the merged sentences, with what each side has changed in them beyond the model."""
        pieces, refusals = list(map(_pieces, versions)), []

        def patched(side: int, target: Sequence[Sentence]) -> list[Piece] | None:
            if runs[side] == list(target):
                return pieces[side]
            try:
                done = self._format.rewrite_run(pieces[side], runs[side], target) if runs[side] else None
            except Refused as refusal:
                refusals.append(str(refusal).removesuffix("."))
                return None
            return None if done is None else [piece for piece, _ in done]

        results = [patched(side, wanted) for side in range(3)]
        written, given = [own for own in results if own], b"".join(map(contents, versions))
        for number, twins in enumerate(zip(*written, strict=True)):
            for own, block in zip(written, with_same_ids([piece.block for piece in twins], given), strict=True):
                own[number] = own[number]._replace(block=block)
        for side, other in (1, 2), (2, 1):
            is_plain = _bytes(results[other]) == _bytes(results[side]) or _bytes(patched(0, runs[other])) == _bytes(
                pieces[other]
            )
            if (result := results[side]) is not None and is_plain and (wanted or runs[1] != runs[0] != runs[2]):
                return result

        base, ours, theirs = results
        if not wanted or base is None or ours is None or theirs is None:
            raise _Unmergeable(refusals[0] if refusals else _both(list(map(contents, versions[1:])), self._format))
        merged = [
            own._replace(block=merged_bytes(old.block, own.block, other.block, self._settle_markup))
            for old, own, other in zip(base, ours, theirs, strict=True)
        ]
        with suppress(Malformed):
            if self._format.read(*zip(*merged, strict=True)) == self._format.read(*zip(*ours, strict=True)):
                return merged
        raise _Unmergeable(tr("the markup of the two sides does not fit together"))

    def _laid_out(self, versions: Versions, pieces: Sequence[Piece]) -> list[Cell]:
        """In the white space and among the markup of the side that has changed those."""
        gaps = [[cell.block for cell in cells if not cell.context] for cells in versions]
        frames = [[(cell.lead, cell.trail) if cell.context else cell for cell in own] for own in versions]
        sides = [2, 1] if frames[1] == frames[0] else [1, 2]
        for side in sides if not collide(*gaps) else ():
            if len(_sentence_cells(versions[side])) == len(pieces) and gaps[side] == newer(*gaps):
                given = iter(pieces)
                return [_holding(cell, next(given)) if cell.context else cell for cell in versions[side]]
        if any(gaps):
            raise _Unmergeable(tr("both sides have changed which sentences lie between the same lines of markup"))
        like = _sentence_cells([*versions[1], *versions[2]])[-1]
        lead, trail = self._format.padding_after(like.block, Padding(like.lead, like.trail))
        return [_holding(like._replace(lead=lead, trail=trail), piece) for piece in pieces]

    def _checked(self, edges: Stored) -> Edition:
        """The file must have just the sentences that were put into it."""
        result = Edition(edges._replace(body=contents(self._cells)), self._format)
        found, meant = ([cell.block.strip() for cell in _sentence_cells(own)] for own in (result.cells, self._cells))
        if len(found) != len(meant) or not all(a in b or b in a for a, b in zip(found, meant, strict=True)):
            raise CorpusError(tr("the sentences would not read back."))
        known = {cell.piece for own in self._editions for cell in own.cells}
        result.sentences([cell for cell in result.cells if cell.piece not in known])
        return result

    def _find_repeated_ids(self, result: Edition) -> None:
        """Each side has chosen ids that were free when it chose them."""
        base, ours, theirs = ({cell.block for cell in own.cells} for own in self._editions)
        new = [(at, cell) for at, cell in enumerate(self._cells) if cell.context and cell.block not in base]
        named = [
            (at, cell.block, own.id) for (at, cell), own in zip(new, result.sentences([c for _, c in new]), strict=True)
        ]
        uses = Counter(id for _, _, id in named)
        for side in ours, theirs:
            for id, times in Counter(id for _, block, id in named if block in side).items():
                uses[id] *= times == 1
        for at, _, id in named:
            if id and uses[id] > 1:
                self._conflicts.append(
                    (at, range(at, at + 1), tr("both sides have given a sentence the id {}", quoted(id)))
                )

    def _mark(self) -> None:
        causes: dict[int, list[str]] = {}
        for at, cells, cause in self._conflicts:
            if cells and self._cells[at].context:
                causes.setdefault(at, []).append(cause)
        for at, own in causes.items():
            block = merge_marks.marked(self._format, self._cells[at].piece, "; ".join(own))
            self._cells[at] = self._cells[at]._replace(block=block)


def _sentence_cells(cells: Sequence[Cell]) -> list[Cell]:
    return [cell for cell in cells if cell.context]


def _pieces(cells: Sequence[Cell]) -> list[Piece]:
    return [cell.piece for cell in _sentence_cells(cells)]


def _bytes(pieces: Sequence[Piece] | None) -> object:
    return object() if pieces is None else [piece.block for piece in pieces]


def _holding(cell: Cell, piece: Piece) -> Cell:
    return cell._replace(block=piece.block, context=piece.context)


def _targets(run: Sequence[Sentence]) -> list[tuple[str, Sequence[str]]]:
    """The spans that other sentences may point at."""
    return [(span.id, own.words[span.start : span.end]) for own in run for span in own.spans if span.shared]


def _is_twin(left: Sequence[Wording], right: Sequence[Wording]) -> bool:
    is_same_text = "".join(own.letters for own in left) == "".join(own.letters for own in right)
    return left[0].id == right[0].id and bool(left[0].id or is_same_text)
