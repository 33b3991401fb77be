"""Bringing a catalog and its index up to date with the files, reading only those that changed."""

import os
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import Executor, Future, wait
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np

from corpusgui.base import files
from corpusgui.base.errors import Malformed
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count, quoted
from corpusgui.corpus import checkpoints, reading, workers
from corpusgui.corpus.catalog import Catalog, File, FileMap, Problem
from corpusgui.corpus.discovery import Listed
from corpusgui.formats import source
from corpusgui.formats.base import line_at
from corpusgui.formats.registry import FORMATS
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.index import SEGMENT_TOKENS, Index
from corpusgui.index.layout import Layout
from corpusgui.index.segment import Segment

PARALLEL_FROM = _ONE_JOB = 4 << 20
_JOB_BYTES = (1 << 20, 16 << 20)
_JOBS = 24

Run = tuple[int, int, int]
"""A number of sentences, their segment, and their first row in it."""
T = TypeVar("T")
_Job = Callable[..., reading.Outcome]


class Stored(NamedTuple):
    """The corpus as it is on the disk, without unsaved edits."""

    catalog: Catalog
    index: Index  # type: ignore[assignment]
    repeated: Problem | None

    def matches(self, listed: Sequence[Listed]) -> bool:
        own = self.catalog.files
        return len(own) == len(listed) and all(file[:3] == one[:3] for file, one in zip(own, listed, strict=True))

    def doubting(self, paths: Collection[str], outdated: Collection[str]) -> "Stored":
        """With signatures that match nothing, so that `paths` are compared by content, and `outdated` read again."""
        doubted = {
            number: file._replace(signature=(-1 if file.path in outdated else file.signature[0], 0, 0, 0))
            for number, file in enumerate(self.catalog.files if paths or outdated else ())
            if file.path in paths or file.path in outdated
        }
        return self._replace(catalog=self.catalog.with_files(doubted)) if doubted else self

    def to_reword(self) -> "Stored":
        """Such that the next update finds its problems again, and so words them in the present language."""
        repeating = {file.path for file in self.catalog.files if self.repeated and file.name == self.repeated.file}
        return self.doubting(repeating, {file.path for file in self.catalog.files if file.problems})


def nothing() -> Stored:
    return Stored(Catalog.of([]), Index([], Layout.of(*np.empty((3, 0), np.int64))), None)


def new_segment_path(folder: Path) -> Path:
    return folder / f"{os.urandom(8).hex()}.segment"


def update(old: Stored, listed: Sequence[Listed], folder: Path, progress: Progress) -> Stored:
    """New segments are written into `folder`, and the work towards them into a folder within it."""
    known = _known(old)
    kept = {one.path: known[one.path] for one in listed if one.path in known and _is_current(known[one.path][0], one)}
    changed = [one for one in listed if one.path not in kept]
    size = sum(one.signature[0] for one in changed)
    scratch = folder / checkpoints.FOLDER
    scratch.mkdir(exist_ok=True)
    with workers.executor(size >= PARALLEL_FROM) as pool:
        indexer = _Indexer(pool, scratch, size, progress)
        indexer.read(changed)
        segments = [*old.index.segments, *indexer.build(folder, len(old.index.segments))]
    maps, runs = [], []
    for one in listed:
        own, own_runs = kept.get(one.path) or indexer.results[one.path]
        own.file = own.file._replace(signature=one.signature)
        maps.append(own)
        runs += own_runs
    catalog = Catalog.of(maps)
    index = Index(segments, Layout.of(*np.array(runs, np.int64).reshape(-1, 3).T)).folded(lambda segment: True)
    return Stored(catalog, index, _repeated_ids(catalog, index))


def _known(old: Stored) -> dict[str, tuple[FileMap, list[Run]]]:
    firsts, segments, rows = old.index.layout.cut(old.catalog.firsts)
    runs = list(zip(np.diff(firsts).tolist(), segments.tolist(), rows.tolist(), strict=True))
    edges = np.searchsorted(firsts, old.catalog.firsts).tolist()
    return {own.file.path: (own, runs[edges[i] : edges[i + 1]]) for i, own in enumerate(old.catalog.maps())}


def _is_current(own: FileMap, listed: Listed) -> bool:
    """A file that was only touched, as by a git checkout, need not be parsed again."""
    file = own.file
    if file[:3] == listed[:3]:
        return True
    if not file.format or file.name != listed.name or file.signature[0] != listed.signature[0]:
        return False
    try:
        return files.digest(file.path) == file.digest
    except OSError:
        return False


class _Indexer:
    """Small files go to the workers in groups. A large one is outlined here and parsed in portions."""

    def __init__(self, pool: Executor, scratch: Path, size: int, progress: Progress) -> None:
        self.results: dict[str, tuple[FileMap, list[Run]]] = {}
        self._pool = pool
        self._scratch = scratch
        self._size = size
        self._progress = progress
        self._job_bytes = int(np.clip(size if size < _ONE_JOB else size // _JOBS, *_JOB_BYTES))
        self._jobs: list[tuple[Future[reading.Outcome], int, Path]] = []
        self._built = 0.0
        self._outlined: dict[str, FileMap] = {}

    def read(self, listed: Sequence[Listed]) -> None:
        group: list[Listed] = []
        size = 0
        for one in listed:
            large = one.signature[0] > self._job_bytes and not _is_wide(one)
            if not large:
                group.append(one)
                size += one.signature[0]
            if group and (large or size >= self._job_bytes or one is listed[-1]):
                self._add(size, group, reading.read_files, group)
                group, size = [], 0
            if large:
                outliner = reading.Outliner(one)
                for portion in outliner.portions(self._job_bytes):
                    places = portion.places
                    identity = one, int(places["start"][0]), len(places)
                    self._add(int(places["size"].sum()), identity, reading.read_portion, outliner.map.file, portion)
                self._outlined[one.path] = outliner.map

    def build(self, folder: Path, first_segment: int) -> list[Segment]:
        groups: list[list[Path]] = []
        pieces: dict[str, list[tuple[FileMap, Run]]] = defaultdict(list)
        rows = tokens = 0
        for future, _, part in self._jobs:
            outcome = self._result(future)
            if outcome.rows and (not groups or tokens + outcome.tokens > SEGMENT_TOKENS):
                groups.append([])
                rows = tokens = 0
            for own, row in outcome.maps:
                pieces[own.file.path].append((own, (len(own.places), first_segment + len(groups) - 1, rows + row)))
            if outcome.rows:
                groups[-1].append(part)
                rows, tokens = rows + outcome.rows, tokens + outcome.tokens
        for path in {*pieces, *self._outlined}:
            self.results[path] = _joined(self._outlined.get(path), pieces[path])
        built = []
        for parts in groups:  # One at a time, to bound the memory. Each uses threads of its own.
            future, output = self._submit([part.name for part in parts], reading.build_segment, parts)
            self._result(future)
            built.append(output)
            self._built = len(built) / len(groups)
        return [Segment.read(output.rename(new_segment_path(folder))) for output in built]

    def _submit(self, identity: object, job: _Job, *arguments: Any) -> tuple[Future[reading.Outcome], Path]:
        output = checkpoints.path_for(self._scratch, identity)
        if self._size >= PARALLEL_FROM:
            return self._pool.submit(checkpoints.once, job, *arguments, output=output), output
        output.unlink(missing_ok=True)
        return self._pool.submit(job, *arguments, output=output), output

    def _add(self, size: int, identity: object, job: _Job, *arguments: Any) -> None:
        future, output = self._submit(identity, job, *arguments)
        self._jobs.append((future, size, output))
        self._report()

    def _report(self) -> None:
        read = sum(size for job, size, _ in self._jobs if job.done())
        self._progress.report(tr("Indexing"), 0.8 * read + 0.2 * self._built * self._size, self._size)

    def _result(self, future: Future[T]) -> T:
        while not wait([future], timeout=0.05).done:
            self._report()
        return future.result()


def _is_wide(listed: Listed) -> bool:
    """UTF-16 is transcoded whole, so it is one job."""
    try:
        return bool(source.head(listed.path, listed.reading.encoding)[1])
    except OSError:
        return True  # The job reports the error.


def _joined(outlined: FileMap | None, pieces: Sequence[tuple[FileMap, Run]]) -> tuple[FileMap, list[Run]]:
    """One file's portions as a whole. A fault anywhere leaves all of it out."""
    whole = outlined or pieces[0][0]
    for own in (*(own for own, _ in pieces), whole):
        if not own.file.format:
            return own, []
    if not whole.file.is_unchanged():
        return reading.failed(whole.file, 0, tr("it changed while it was being read")), []
    if outlined:
        whole.places = np.concatenate([own.places for own, _ in pieces])
    return whole, [run for _, run in pieces]


def _id_scope(file: File, name: str) -> str:
    """Some formats, and analysers, number the sentences of each file from 1."""
    format = FORMATS[file.format]
    return file.path * (format.local_ids or (format.counts_sentences and name.isdecimal()))


def namesakes(checksums: Array) -> Array:
    """The sentences whose id has the same checksum as another's."""
    order = arrays.stable_order(checksums)
    ordered = checksums[order]
    same = (ordered[1:] == ordered[:-1]) & (ordered[1:] != 0)
    return arrays.distinct(np.concatenate([order[1:][same], order[:-1][same]]))


def repeats(catalog: Catalog, index: Index, among: Array) -> list[tuple[int, int, str]]:
    """Each sentence whose id was used before, with the sentence that had it first, and the id."""
    first_uses: dict[tuple[str, str], int] = {}
    return [
        (number, first, name)
        for number, name, file in zip(among.tolist(), index.names(among), catalog.files_of(among).tolist(), strict=True)
        if (first := first_uses.setdefault((name, _id_scope(catalog.files[file], name)), number)) != number
    ]


def _repeated_ids(catalog: Catalog, index: Index) -> Problem | None:
    if not (found := repeats(catalog, index, namesakes(catalog.places["name"]))):
        return None
    number, first, name = found[0]
    file = catalog.file_of(number)
    line = 0
    with suppress(OSError, Malformed):  # The file may have changed again already.
        line = line_at(source.contents(file.path, file.encoding), int(catalog.places["start"][number]))
    cause = tr("the sentence id {} was already used in {}", quoted(name, 80), catalog.file_of(first).name)
    if found[1:]:
        cause = tr("{}; {} in all repeat an id", cause, count(len(found), "sentence"))
    return Problem(file.name, line, cause, False)
