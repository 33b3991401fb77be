"""The jobs of indexing. Each is a plain function of files, so that any executor can run it."""

import hashlib
import json
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from corpusgui.base import files
from corpusgui.base.errors import Malformed, reason
from corpusgui.base.language import tr
from corpusgui.corpus.catalog import PLACE, File, FileMap, Problem
from corpusgui.corpus.discovery import Listed
from corpusgui.formats import registry, source
from corpusgui.formats.base import Context, Data, line_at, release
from corpusgui.formats.lines import check_line_ends
from corpusgui.formats.registry import FORMATS
from corpusgui.formats.settings import Reading
from corpusgui.index.arrays import Array
from corpusgui.index.part import Part, PartBuilder
from corpusgui.index.segment import merge
from corpusgui.model.layers import Document
from corpusgui.model.table import Table

_UNNAMED = json.dumps(Document())


class Portion(NamedTuple):
    """Consecutive sentences of one file."""

    places: Array
    contexts: dict[int, Context]


class Outcome(NamedTuple):
    """What a job made: the rows and tokens of its part, and for each file its map and first row."""

    rows: int
    tokens: int
    maps: list[tuple[FileMap, int]]


class _Small(NamedTuple):
    """A file that has been outlined, and is parsed in one job."""

    map: FileMap
    portion: Portion
    data: Data


class Outliner:
    """Finds the sentences of one file, and hands them out in portions to be parsed."""

    def __init__(self, listed: Listed) -> None:
        self.map = FileMap(File(*listed[:3]))
        self.data: Data = b""
        self._reading = listed.reading
        if listed.error:
            self.map = failed(self.map.file, 0, listed.error)

    def portions(self, size: int) -> Iterator[Portion]:
        """Portions of about `size` bytes. Afterwards `map` is complete but for the places, or tells the fault."""
        try:
            if not self.map.file.problems:
                yield from self._portions(size)
        except Malformed as error:
            self.map = failed(self.map.file, error.line, error.cause)
        except OSError as error:
            self.map = failed(self.map.file, 0, reason(error))

    def _portions(self, size: int) -> Iterator[Portion]:
        file = self.map.file
        head, wide, encoding = source.head(file.path, self._reading.encoding)
        reading = self._reading._replace(encoding=encoding)
        format = registry.by_content(head, reading, file.name)
        if format is None:
            _explain_if_expected(file, head, wide, reading)
            return
        self.map.file = file = file._replace(format=format.name, encoding=wide)
        self.data = data = source.contents(file.path, wide)
        warnings: list[Problem] = []
        entries = format.outline(
            data, lambda at, cause: warnings.append(Problem(file.name, line_at(data, at), cause, False))
        )
        contexts: dict[Context, int] = {}
        starts: list[int] = []
        documents: list[str] = []
        rows: list[tuple[int, int, int, int, int]] = []
        used: dict[int, Context] = {}
        previous, context_number = None, 0
        for number, (start, end, context, document) in enumerate(entries):
            if document or not number:
                starts.append(number)
                documents.append(json.dumps(document) if document else _UNNAMED)
            if context is not previous:
                previous, context_number = context, contexts.setdefault(context, len(contexts))
                used[context_number] = context
            rows.append((start, min(end - start, 2**31 - 1), 0, 0, context_number))
            if end - rows[0][0] >= size:
                yield Portion(np.array(rows, PLACE), used)
                rows, used, previous = [], {}, None
                release(data)
        if rows:
            yield Portion(np.array(rows, PLACE), used)
        digest = hashlib.sha256(data).hexdigest() if isinstance(data, bytes) and not wide else files.digest(file.path)
        file = file._replace(format=format.name * bool(starts), digest=digest, problems=tuple(warnings))
        self.map = FileMap(file, self.map.places, starts, documents, [context.dump() for context in contexts])


def read_files(listed: Sequence[Listed], output: Path) -> Outcome:
    """Read whole files into one part. Small ones of one format are parsed together."""
    builder = PartBuilder()
    maps: list[tuple[FileMap, int]] = []
    waiting: list[_Small] = []
    size = 0
    for one in listed:
        outliner = Outliner(one)
        portions, own = list(outliner.portions(1 << 62)), outliner.map
        if not (portions and own.file.format):
            maps.append((own, len(builder)))
            continue
        is_full = size + len(portions[0].places) > FORMATS[own.file.format].batch
        if waiting and (is_full or own.file.format != waiting[0].map.file.format):
            maps += _parse_together(builder, waiting)
            waiting, size = [], 0
        waiting.append(_Small(own, portions[0], outliner.data))
        size += len(portions[0].places)
    return _finish(builder, output, [*maps, *_parse_together(builder, waiting)])


def read_portion(file: File, portion: Portion, output: Path) -> Outcome:
    builder = PartBuilder()
    return _finish(builder, output, [(_parse(builder, file, portion), 0)])


def build_segment(parts: Sequence[Path], output: Path) -> Outcome:
    with files.durable(output, like=output) as file:
        (segment := merge([Part.read(path) for path in parts])).write(file)
    return Outcome(segment.sentences, segment.tokens, [])


def failed(file: File, line: int, cause: str) -> FileMap:
    return FileMap(File(*file[:3], problems=(Problem(file.name, line, cause, True),)))


def _parse_together(builder: PartBuilder, files: Sequence[_Small]) -> Iterator[tuple[FileMap, int]]:
    table = None
    if len(files) > 1:
        pieces = [
            (data[row[0] : row[0] + row[1]], own.contexts[row[-1]])
            for _, own, data in files
            for row in own.places.tolist()
        ]
        blocks, contexts = zip(*pieces, strict=True)
        with suppress(Malformed):  # One by one, only the file at fault is left out.
            table = FORMATS[files[0].map.file.format].table(blocks, contexts)
    first = start = len(builder)
    if table:
        builder.add(table)
        checksums, names = _checksums(blocks, table)
    for own, portion, data in files:
        if table:
            own.places, rows = portion.places, slice(first - start, first - start + len(portion.places))
            own.places["checksum"], own.places["name"] = checksums[rows], names[rows]
        else:
            first, parsed = len(builder), _parse(builder, own.file, portion, data)
            own = replace(own, places=parsed.places) if parsed.file.format else parsed
        yield own, first
        first += len(portion.places)


def _checksums(blocks: Sequence[bytes], table: Table) -> tuple[list[int], list[int]]:
    return list(map(zlib.crc32, blocks)), list(map(zlib.crc32, map(str.encode, table.names)))


def _parse(builder: PartBuilder, file: File, portion: Portion, data: Data = b"") -> FileMap:
    format, places = FORMATS[file.format], portion.places
    checksums: list[int] = []
    names: list[int] = []
    rows = iter(places.tolist())
    try:
        data = data or source.contents(file.path, file.encoding)
        while batch := list(islice(rows, format.batch)):
            blocks = [data[start : start + size] for start, size, *_ in batch]
            try:
                table = format.table(blocks, [portion.contexts[row[-1]] for row in batch])
            except Malformed as error:
                return failed(file, line_at(data, batch[error.block][0]) + error.line - 1, error.cause)
            for found, more in zip((checksums, names), _checksums(blocks, table), strict=True):
                found += more
            builder.add(table)
    except OSError as error:
        return failed(file, 0, reason(error))
    places["checksum"], places["name"] = checksums, names
    return FileMap(file, places)


def _finish(builder: PartBuilder, output: Path, maps: list[tuple[FileMap, int]]) -> Outcome:
    part = builder.finish()
    part.write(output)
    return Outcome(len(part.sizes), int(part.sizes.sum()), maps)


def _explain_if_expected(file: File, head: bytes, wide: str | None, reading: Reading) -> None:
    """A README is no fault, but a file that is named as a corpus and is not one must not vanish quietly."""
    from corpusgui.formats import xmlscan

    if b"\r" in head and b"\n" not in head.rstrip() and registry.by_content(head.replace(b"\r", b"\n"), reading):
        check_line_ends(head)
    named = registry.by_extension(file.name)
    if named and head.strip() and not xmlscan.root_name(head):
        named = registry.configured(named, reading)
        data = source.contents(file.path, wide)
        for start, end, context, _ in islice(named.outline(data, lambda at, cause: None), 1):
            try:
                named.read([data[start:end]], [context])
            except Malformed as error:
                cause = tr("not {}: {}", named.title, error.cause)
                raise Malformed(cause, line_at(data, start) + error.line - 1) from None
        raise Malformed(tr("this does not start as {} does", named.title))
