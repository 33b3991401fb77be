"""Finding the journal's sentences again in a file that another program has changed."""

import zlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from functools import cached_property

from corpusgui.base.errors import ChangedOutside, CorpusError
from corpusgui.corpus.alignment import Alignment, Places
from corpusgui.corpus.arrangement import Arrangement
from corpusgui.corpus.catalog import Catalog, gap_before
from corpusgui.corpus.journal import Journal
from corpusgui.corpus.records import ADJACENT, GONE, HEADER, NEXT, PREVIOUS, SENTENCE, Bookmark, Row, Spot, Tracked
from corpusgui.corpus.view import View
from corpusgui.formats import source
from corpusgui.formats.base import Context, Data, Piece
from corpusgui.formats.registry import FORMATS
from corpusgui.model.sentence import Sentence

_LEAST_LIKENESS = 0.5


def behind(
    journal: Journal, scope: Mapping[int, Tracked], arrangement: Arrangement, unsaved: Sequence[Row]
) -> list[int]:
    """Inside a transaction, the files that have changed since the journal saw them, or are read with other settings."""
    catalog = arrangement.disk
    samples = {row.file: row for row in unsaved if row.number is not None and not row.in_gap}

    def is_behind(id: int, number: int) -> bool:
        file, own = catalog.files[number], catalog.sentences_of(number)
        if file.digest != scope[id].digest or not journal.outlines.confirm(id, catalog.places["checksum"][own]):
            return True
        if not (row := samples.get(id)):
            return False
        origin = arrangement.origin(row)
        is_read_alike = (row.format, row.base.context) == (file.format, *catalog.contexts([origin]))
        if row.conflict:  # It may have come from other settings, which have been taken back.
            return is_read_alike and zlib.crc32(row.base.block) == catalog.places["checksum"][origin]
        return not is_read_alike

    return [id for id, number in arrangement.files.items() if is_behind(id, number)]


def realign(journal: Journal, tracked: Tracked, disk: View) -> None:
    """Inside a transaction, bring a file's rows in line with it."""
    number = disk.catalog.by_path[tracked.path]
    file, own = disk.catalog.files[number], disk.catalog.sentences_of(number)
    if not file.is_unchanged():
        raise ChangedOutside(file.name)
    checksums = disk.catalog.places["checksum"][own]
    rows, bookmarks, ties = (
        journal.rows(tracked.id),
        journal.bookmarks(tracked.id, file.digest),
        journal.ties(tracked.id),
    )
    alignment = Alignment(journal.outlines.read(tracked.id), checksums)
    names = Places(disk.catalog.places["name"][own])
    places = _places([row for row in rows if not row.in_gap], bookmarks, alignment, names)
    found = dict(zip(places, disk.pieces(file, [own.start + place for place in places.values()]), strict=True))
    edited = {places[row.key] for row in rows if row.is_unsaved and row.key in places}
    gaps = _Gaps(disk.catalog, number, alignment, {r.number: places[r.key] for r in rows if r.key in places})
    tied, currents = {key for keys in ties for key in keys}, {}
    for row in rows:
        if row.in_gap and (place := gaps.find(row, bookmarks)) is not None:
            places[row.key], found[row.key] = place, row.base
            # They may have added the same sentence.
            twins = names.of(zlib.crc32(row.name.encode())).tolist() if row.name and row.kind == SENTENCE else []
            doubled = not edited.issuperset(twins) or alignment.returned(row.current.block) is not None
            if not row.is_unsaved or (row.format == file.format and not doubled):
                currents[row.key] = row.current
        elif row.key in found and row.is_unsaved:
            if current := _carried_over(row, file.format, found[row.key], row.key in tied):
                currents[row.key] = current
        elif row.key in found:  # The state in between may have had the same edit, which made it look saved.
            was_mine = row.key in bookmarks and bookmarks[row.key].edited == row.current
            currents[row.key] = row.current if was_mine else found[row.key]
    failed = tied_to({row.key for row in rows if row.is_unsaved and row.key not in currents}, ties)
    journal.leave_bookmarks(tracked)
    for row in rows:
        if row.key in currents and not (row.key in failed and row.is_unsaved):
            journal.rebase(
                row, places[row.key], row.format if row.in_gap else file.format, found[row.key], currents[row.key]
            )
        elif row.key in places and (row.in_gap or _resembles(row, file.format, found[row.key])):
            journal.set_aside(row, places[row.key])
        else:
            journal.set_aside(row, None)
    journal.track(file.path, file.digest)
    journal.outlines.keep(tracked.id, checksums)


def tied_to(keys: set[int], ties: Sequence[Sequence[int]]) -> set[int]:
    """These keys, and all that are tied to them however indirectly."""
    groups: dict[int, list[int]] = defaultdict(list)
    for number, own in enumerate(ties):
        for key in own:
            groups[key].append(number)
    found, taken = list(keys), set()
    for key in found:  # It grows while it is walked.
        for number in groups.pop(key, ()):
            found += ties[number] if number not in taken else ()
            taken.add(number)
    return set(found)


def read(row: Row, piece: Piece, context: Context | None = None) -> Sentence:
    """One of a row's own versions, with the metadata that it inherits in `context`."""
    return FORMATS[row.format].read(
        [piece.block], [piece.context._replace(meta=context.meta) if context else piece.context]
    )[0]


def respelled(format: str, piece: Piece, before: Sentence, after: Sentence) -> Piece | None:
    """The same edit in other bytes for the same sentence, as after git has converted line ends.

    None if `piece` does not read as `before`.
    """
    [found] = FORMATS[format].read([piece.block], [piece.context])
    return piece._replace(block=FORMATS[format].rewrite(*piece, found, after)[0]) if found == before else None


class _Gaps:
    """Finds the rows that lie between sentences, by the sentences beside them."""

    def __init__(self, catalog: Catalog, file: int, alignment: Alignment, known: Mapping[int | None, int]) -> None:
        self._catalog, self._file, self._alignment, self._known = catalog, file, alignment, known

    def find(self, row: Row, bookmarks: Mapping[int, Bookmark]) -> int | None:
        assert row.spot
        if row.key in bookmarks or row.number is None:
            return bookmarks[row.key].number if row.key in bookmarks else None
        size = self._catalog.files[self._file].sentences
        before = self._sentence(row.number - 1) if row.number else -1
        sides = {PREVIOUS: None if before is None else before + 1}
        sides[NEXT] = self._sentence(row.number) if row.number < self._alignment.old_size else size
        wanted = [sides[row.spot.home]] if row.spot.home in sides else sides.values()
        return next((number for number in wanted if number is not None and self._fits(row, row.spot, number)), None)

    def _sentence(self, number: int) -> int | None:
        found = self._known.get(number, self._alignment.by_content(number))
        return self._alignment.by_order(number) if found is None else found

    def _fits(self, row: Row, spot: Spot, number: int) -> bool:
        catalog, own = self._catalog, self._catalog.sentences_of(self._file)
        if row.kind == HEADER and spot.home == NEXT:
            document = int(catalog.documents_of([own.start + number])[0])
            starts = catalog.document_starts[document] == own.start + number < own.stop
            if not starts or catalog.documents[document] != row.base.context.frame:
                return False
        if spot.offset == ADJACENT:
            return True
        return zlib.crc32(self._data[slice(*gap_before(catalog.places[own], number, len(self._data)))]) == spot.gap

    @cached_property
    def _data(self) -> Data:
        file = self._catalog.files[self._file]
        return source.contents(file.path, file.encoding)


def _places(
    rows: Sequence[Row], bookmarks: Mapping[int, Bookmark], alignment: Alignment, names: Places
) -> dict[int, int]:
    """For each key that can be placed, its number in the file. No two get the same."""

    def by_bookmark(row: Row) -> int | None:
        return bookmarks[row.key].number if row.key in bookmarks else None

    def by_content(row: Row) -> int | None:
        back = alignment.returned(row.base.block) if alignment.knows_old else None
        return alignment.by_content(row.number) if back is None and row.number is not None else back

    def by_id(row: Row) -> int | None:
        found = names.of(zlib.crc32(row.name.encode()))
        # A twin has the same id, so the id cannot tell which of them is left.
        has_twin = alignment.old_count(row.base.block) > (row.number is not None and not row.conflict)
        return int(found[0]) if row.name and len(found) == 1 and not has_twin else None

    def by_order(row: Row) -> int | None:
        return None if row.number is None else alignment.by_order(row.number)

    places: dict[int, int] = {}
    taken: set[int] = set()
    unsaved_first = sorted(rows, key=lambda row: not row.is_unsaved)
    for method in by_bookmark, by_content, by_id, by_order:
        for row in unsaved_first:
            if row.key not in places and (place := method(row)) is not None and place not in taken:
                places[row.key] = place
                taken.add(place)
    return places


def _carried_over(row: Row, format: str, theirs: Piece, tied: bool) -> Piece | None:
    """An unsaved sentence now that its file holds `theirs`, or None if the two conflict."""
    if (theirs.block, format, theirs.context.frame) == (row.base.block, row.format, row.base.context.frame):
        return (
            row.current._replace(context=row.current.context._replace(meta=theirs.context.meta))
            if row.current.block
            else GONE
        )
    if tied:
        return None
    try:
        if (theirs.block, format, row.current.context) == (row.base.block, row.format, row.base.context):
            FORMATS[format].read([row.current.block], [theirs.context])  # Only the settings differ.
            return theirs._replace(block=row.current.block)
        base, mine = (read(row, piece, theirs.context) for piece in (row.base, row.current))
        return (
            theirs
            if FORMATS[format].read([theirs.block], [theirs.context]) == [mine]
            else respelled(format, theirs, base, mine)
        )
    except CorpusError:
        return None


def _resembles(row: Row, format: str, piece: Piece) -> bool:
    """An id or a place may have passed to another sentence, which "keep mine" must not write over."""
    base, [theirs] = read(row, row.base), FORMATS[format].read([piece.block], [piece.context])
    return SequenceMatcher(None, base.words, theirs.words, autojunk=False).quick_ratio() >= _LEAST_LIKENESS
