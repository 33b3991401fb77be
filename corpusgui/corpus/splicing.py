"""Where a file's unsaved rows go among its bytes, and where all its rows lie afterwards."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from corpusgui.base.errors import CorpusError
from corpusgui.base.language import tr
from corpusgui.corpus.arrangement import Arrangement
from corpusgui.corpus.catalog import gap_before
from corpusgui.corpus.records import ADJACENT, HEADER, NEXT, PREVIOUS, Place, Row, Spot
from corpusgui.formats.base import Data, Format, Padding
from corpusgui.formats.lines import line_end
from corpusgui.index import arrays
from corpusgui.index.arrays import Array

_PADDING_BYTES = 256


class Splice(NamedTuple):
    start: int
    end: int
    content: bytes
    row: Row
    padding: Padding


def splices(rows: Iterable[Row], places: Array, data: Data, format: Format) -> Iterator[Splice]:
    """In order. Besides the unsaved rows, `rows` has those with a spot, which write what is there already."""
    ordered = sorted(rows, key=lambda row: (row.order, row.key))
    known = {row.number: row.spot.padding for row in ordered if row.spot and row.spot.padding and not row.in_gap}

    def padding(number: int) -> Padding:
        """A sentence that was once added has the padding that it came with, and no other may claim that."""
        (first, start), (end, last) = (gap_before(places, n, len(data)) for n in (number, number + 1))
        if own := known.get(number):
            before, after = data[max(start - len(own.lead), first) : start], data[end : min(end + len(own.trail), last)]
            if (before, after) == own:
                return own
        first += len(known.get(number - 1, Padding()).trail)
        last -= len(known.get(number + 1, Padding()).lead)
        return format.padding(
            data[max(first, start - _PADDING_BYTES) : start], data[end : min(last, end + _PADDING_BYTES)]
        )

    written = {row.number: row.current.block for row in ordered if not row.in_gap}
    done, previous = 0, (-1, b"", Padding())
    for row in ordered:
        number, spot, own, content = row.number or 0, row.spot or Spot(), Padding(), row.current.block
        if not row.in_gap:
            start, size = places[number].tolist()[:2]
            end = start + size
            if not content:
                lead, trail = padding(number)
                own = Padding(data[max(start - len(lead), done) : start], trail)
                start, end = start - len(own.lead), end + len(trail)
        else:
            first = gap_before(places, number, len(data))[0]
            if previous[0] != number and number:
                block = written.get(number - 1) or data[int(places["start"][number - 1]) : first]
                previous = number, block, padding(number - 1)
            adjacent = len(padding(number - 1).trail) if number else 0
            start = max(first + (adjacent if spot.offset == ADJACENT else spot.offset), done)
            end = start + len(row.base.block)
            if row.kind != HEADER:
                own = spot.padding or _padding_after(format, data, *previous[1:])
                previous = number, content or previous[1], own
                content = content and own.lead + content + own.trail
        there = row.base.block if row.in_gap else own.lead + row.base.block + own.trail
        if start < done or data[start:end] != there:
            raise CorpusError(
                tr("The edit to {} does not fit its file, so nothing was saved.", row.name or tr("a sentence"))
            )
        done = end
        yield Splice(start, end, content, row, own)


def _padding_after(format: Format, data: Data, block: bytes, own: Padding) -> Padding:
    """A last line that is a whole sentence and has no end does not show how the file's lines end."""
    new = format.padding_after(block, own)
    if b"\n" in block + own.lead + own.trail:
        return new
    return new._replace(lead=new.lead.replace(b"\n", line_end(data[: 1 << 16])))


def placed(done: Sequence[Splice], arrangement: Arrangement, file: int, places: Array) -> Array:
    """Bring the `places` of a file's sentences in line with the splices. Returns where those start now."""
    ends = np.array([splice.end for splice in done], np.int64)
    shifts = arrays.offsets(np.array([len(splice.content) - splice.end + splice.start for splice in done], np.int64))
    starts = np.array([splice.start for splice in done], np.int64) + shifts[:-1]
    places["start"] += shifts[np.searchsorted(ends, places["start"], "right")]
    written = [n for n, splice in enumerate(done) if splice.row.kind != HEADER and splice.content]
    rows = [done[n].row for n in written]
    numbers = arrangement.numbers_of(rows) - arrangement.catalog.firsts[file]
    places["start"][numbers] = starts[written] + np.array([len(done[n].padding.lead) for n in written], np.int64)
    places["size"][numbers] = [len(row.current.block) for row in rows]
    places["checksum"][numbers] = [zlib.crc32(row.current.block) for row in rows]
    return starts


def moved(
    done: Sequence[Splice],
    starts: Array,
    numbers: Sequence[tuple[int, int]],
    arrangement: Arrangement,
    file: int,
    places: Array,
    data: Data,
) -> list[Place]:
    """The new place of every row of a file, given the keys and old `numbers` of all, and its new places and data."""
    catalog, first = arrangement.catalog, int(arrangement.catalog.firsts[file])
    origins = np.array([number for _, number in numbers], np.int64) + arrangement.disk.firsts[file]
    now = (arrangement.from_disk(origins) - first).tolist()
    result: dict[int, Place] = {
        key: (key, new, None) for (key, old), new in zip(numbers, now, strict=True) if new != old
    }
    names: dict[int, int] = {}
    shift = 0
    for rank, (splice, start) in enumerate(zip(done, starts.tolist(), strict=True)):
        row = splice.row
        number, is_there = (row.number or 0) + shift, row.kind != HEADER and bool(splice.content)
        shift += 0 if row.kind == HEADER else is_there - (not row.in_gap)
        if is_there:
            result[row.key] = row.key, number, Spot(padding=splice.padding).dump() if row.in_gap else None
            continue
        gap, home = gap_before(places, number, len(data)), arrangement.home_of(row)
        spot = Spot(start - gap[0], zlib.crc32(data[slice(*gap)]), rank, padding=splice.padding)
        sides = {NEXT: number, PREVIOUS: number - 1}
        homes = {
            int(arrangement.homes[catalog.documents_of([first + n])[0]]): side
            for side, n in sides.items()
            if 0 <= n < len(places)
        }
        if home[0] in homes:
            spot = spot._replace(home=homes[home[0]])
        else:
            own = -home[0] if home[0] < 0 else names.setdefault(home[0], row.key)
            spot = spot._replace(home=own, document=arrangement.header_of(home))
        result[row.key] = row.key, number, spot.dump()
    return list(result.values())
