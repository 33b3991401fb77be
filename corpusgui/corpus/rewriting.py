"""Editing and indexing many sentences, each by itself. The jobs are plain functions, so any executor can run them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import wait
from itertools import groupby, islice
from typing import Any, NamedTuple, TypeVar

from corpusgui.base.errors import Refused
from corpusgui.base.progress import Progress
from corpusgui.corpus import workers
from corpusgui.corpus.view import View, batches
from corpusgui.formats.base import Format, Piece
from corpusgui.formats.readback import span_renames
from corpusgui.formats.registry import FORMATS
from corpusgui.index.part import Part, PartBuilder
from corpusgui.model.sentence import Sentence

Job = Callable[[Sentence], tuple[Sentence, Any]]
"""An edit, which also gives a note for its caller."""
T = TypeVar("T")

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


def revised(
    view: View, jobs: Mapping[int, Job], progress: Progress, parallel: bool
) -> tuple[list[Piece], list[Outcome], list[Part]]:
    """Each sentence as it was, what became of it, and the index of those that have changed."""
    pieces: list[Piece] = []
    remaining = iter(jobs.values())

    def arguments() -> Iterator[tuple[Any, ...]]:
        for portion in _portions(view, list(jobs)):
            pieces.extend(piece for _, piece in portion)
            yield portion, list(islice(remaining, len(portion)))

    results = _each(_revise, arguments(), len(jobs) * parallel, "Replacing", progress)
    return pieces, [outcome for own, _ in results for outcome in own], [part for _, part in results if len(part.sizes)]


def indexed(view: View, numbers: Sequence[int], progress: Progress) -> list[Part]:
    arguments = ((portion,) for portion in _portions(view, numbers))
    return _each(_index, arguments, len(numbers) // 2, "Updating the index", progress)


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


def _portions(view: View, numbers: Sequence[int]) -> Iterator[list[tuple[str, Piece]]]:
    pieces = ((file.format, piece) for file, run in view.by_file(numbers) for piece in view.pieces(file, run))
    return batches(pieces, _PORTION)


def _each(
    job: Callable[..., T], arguments: Iterator[tuple[Any, ...]], size: int, step: str, progress: Progress
) -> list[T]:
    with workers.executor(size >= PARALLEL_FROM) as pool:
        futures = []
        for own in arguments:
            futures.append(pool.submit(job, *own))
            progress.report(step, sum(future.done() for future in futures) * _PORTION, size)
        while waiting := wait(futures, timeout=0.05).not_done:
            progress.report(step, len(futures) - len(waiting), len(futures))
        return [future.result() for future in futures]


def _runs(portion: Sequence[tuple[str, Piece]]) -> Iterator[tuple[Format, list[Piece]]]:
    for name, own in groupby(portion, lambda pair: pair[0]):
        for run in batches((piece for _, piece in own), 100):
            yield FORMATS[name], run


def _index(portion: Sequence[tuple[str, Piece]]) -> Part:
    builder = PartBuilder()
    for format, pieces in _runs(portion):
        builder.add(format.table(*zip(*pieces, strict=True)))
    return builder.finish()


def _revise(portion: Sequence[tuple[str, Piece]], jobs: Sequence[Job]) -> tuple[list[Outcome], Part]:
    builder, outcomes, remaining = PartBuilder(), [], iter(jobs)
    for format, pieces in _runs(portion):
        results: list[Sentence] = []
        for piece, before in zip(pieces, format.read(*zip(*pieces, strict=True)), strict=True):
            try:
                outcomes.append(_outcome(format, piece, before, next(remaining), results))
            except Refused as refusal:
                outcomes.append(Outcome(refusal=refusal))
        if results:
            builder.add(format.tabulate(results))
    return outcomes, builder.finish()


def _outcome(format: Format, piece: Piece, before: Sentence, job: Job, results: list[Sentence]) -> Outcome:
    after, note = job(before)
    if after is before or after == before:
        return Outcome(note)
    if format.entangles([piece], [before], [after]):
        return Outcome(reaches_out=True)
    block, result = format.rewrite(*piece, before, after)
    if before.spans and renames([before], [after], [result]):
        return Outcome(reaches_out=True)
    if block == piece.block:
        return Outcome(note)
    results.append(result)
    return Outcome(note, before.id, block)
