"""Editing and indexing many sentences, each by itself. The jobs are plain functions, so any executor can run them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, Future, wait
from contextlib import contextmanager
from itertools import chain, groupby, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, TypeVar

from corpusgui.base import workspace
from corpusgui.base.errors import Refused
from corpusgui.base.language import marked, tr
from corpusgui.base.progress import Progress
from corpusgui.corpus import workers
from corpusgui.corpus.view import View, batches
from corpusgui.formats.base import Context, Format, Piece
from corpusgui.formats.readback import span_renames
from corpusgui.formats.registry import FORMATS
from corpusgui.index.part import Part, PartBuilder
from corpusgui.model.sentence import Sentence

Job = Callable[[Sentence], tuple[Sentence, Any]]
"""An edit, which also gives a note for its caller."""
Indexing = Callable[[Progress], list[Part]]
"""Waits for the index of some sentences."""
T = TypeVar("T")
_Run = tuple[str, tuple[bytes, ...], tuple[Context, ...]]
"""A format, and the blocks and contexts of some sentences. Plain tuples are far cheaper to send than pieces."""

PARALLEL_FROM = 6000
_PORTION = 2500


class Outcome(NamedTuple):
    note: Any = None
    name: str = ""
    """The sentence's id."""
    block: bytes = b""
    """Empty unless the sentence has changed."""
    refusal: Refused | None = None
    reaches_out: bool = False
    """Whether other sentences must follow, so that it has to be done again with its document."""


class Workshop:
    """Runs jobs in worker processes if it has a `scratch` folder for their results, and else in this one."""

    def __init__(self, pool: Executor, scratch: Path | None) -> None:
        self._pool, self.scratch = pool, scratch

    def revised(self, view: View, jobs: Mapping[int, Job], progress: Progress) -> tuple[list[Piece], list[Outcome]]:
        """Each sentence as it was, and what became of it."""
        pieces: list[Piece] = []
        futures, remaining = [], iter(jobs.values())
        for portion in batches(_pieces(view, jobs), _PORTION):
            pieces += [piece for _, piece in portion]
            futures.append(self._pool.submit(_revise, _runs(portion), list(islice(remaining, len(portion)))))
            progress.report(tr("Replacing"), sum(future.done() for future in futures) * _PORTION, len(jobs))
        return pieces, list(map(Outcome._make, chain.from_iterable(_results(futures, tr("Replacing"), progress))))

    def indexing(self, pieces: Iterable[tuple[str, Piece]], progress: Progress) -> Indexing:
        """Start indexing sentences, each given with its format."""
        futures = []
        for number, portion in enumerate(batches(pieces, _PORTION)):
            progress.check()
            futures.append(self._pool.submit(_index, _runs(portion), self.scratch and self.scratch / str(number)))
        return lambda waiting: [
            Part.read(own) if isinstance(own, Path) else own
            for own in _results(futures, tr("Updating the index"), waiting)
        ]


@contextmanager
def workshop(size: int) -> Iterator[Workshop]:
    """For this many sentences."""
    with workers.executor(size >= PARALLEL_FROM, job=marked("editing")) as pool:
        if size < PARALLEL_FROM:
            yield Workshop(pool, None)
            return
        with TemporaryDirectory(dir=workspace.cache_folder(), ignore_cleanup_errors=True) as scratch:
            yield Workshop(pool, Path(scratch))


def indexed(view: View, numbers: Sequence[int], progress: Progress) -> list[Part]:
    with workshop(len(numbers) // 2) as own:
        return own.indexing(_pieces(view, numbers), progress)(progress)


def renames(
    before: Sequence[Sentence], intended: Sequence[Sentence], results: Sequence[Sentence]
) -> dict[str, str | None]:
    """What has become of the spans that other sentences may point at."""
    shared = {span.id for sentence in before for span in sentence.spans if span.shared}
    if not shared:
        return {}
    now: dict[str, str] = {}
    for sentence, result in zip(intended, results, strict=True):
        now |= {span.id: span.id for span in sentence.spans if span.shared} | span_renames(sentence, result)
    return {name: now.get(name) for name in shared if now.get(name) != name}


def _pieces(view: View, numbers: Iterable[int]) -> Iterator[tuple[str, Piece]]:
    return ((file.format, piece) for file, run in view.by_file(numbers) for piece in view.pieces(file, run))


def _runs(portion: Sequence[tuple[str, Piece]]) -> list[_Run]:
    formats = ((name, [piece for _, piece in own]) for name, own in groupby(portion, lambda pair: pair[0]))
    runs = ((name, run) for name, pieces in formats for run in batches(pieces, 100))
    return [(name, tuple([p.block for p in run]), tuple([p.context for p in run])) for name, run in runs]


def _results(futures: Sequence[Future[T]], step: str, progress: Progress) -> list[T]:
    while waiting := wait(futures, timeout=0.05).not_done:
        progress.report(step, len(futures) - len(waiting), len(futures))
    return [future.result() for future in futures]


def _index(runs: Sequence[_Run], output: Path | None) -> Part | Path:
    builder = PartBuilder()
    for name, blocks, contexts in runs:
        builder.add(FORMATS[name].table(blocks, contexts))
    if output is None:
        return builder.finish()
    builder.finish().write(output)
    return output


def _revise(runs: Sequence[_Run], jobs: Sequence[Job]) -> list[tuple[Any, ...]]:
    outcomes, remaining = [], iter(jobs)
    for name, blocks, contexts in runs:
        format = FORMATS[name]
        for piece, before in zip(map(Piece, blocks, contexts), format.read(blocks, contexts), strict=True):
            try:
                outcomes.append(_outcome(format, piece, before, next(remaining)))
            except Refused as refusal:
                outcomes.append(Outcome(refusal=refusal))
    return list(map(tuple, outcomes))


def _outcome(format: Format, piece: Piece, before: Sentence, job: Job) -> Outcome:
    after, note = job(before)
    if after is before or after == before:
        return Outcome(note)
    if format.entangles([piece], [before], [after]):
        return Outcome(reaches_out=True)
    block, result = format.rewrite(*piece, before, after)
    if before.spans and renames([before], [after], [result]):
        return Outcome(reaches_out=True)
    return Outcome(note) if block == piece.block else Outcome(note, before.id, block)
