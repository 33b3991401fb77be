"""From the steps of a change to the bytes that it writes, with all that has to follow in other sentences."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import count, pairwise
from typing import Any, NamedTuple

import numpy as np

from corpusgui.base.errors import Refused
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.corpus import rewriting
from corpusgui.corpus.catalog import load_document
from corpusgui.corpus.draft import Draft
from corpusgui.corpus.records import GONE, HEADER, LINKS, MARKS, NOTE, SENTENCE, header_piece, mark_piece
from corpusgui.corpus.rewriting import Job
from corpusgui.corpus.view import Numbering
from corpusgui.formats.base import Format, Piece
from corpusgui.formats.registry import FORMATS
from corpusgui.model import edits
from corpusgui.model.change import AnyStep, HeaderStep, MarkStep, run_of
from corpusgui.model.sentence import Sentence


class Target(NamedTuple):
    number: int
    """A sentence. For a header it is the first of its document."""
    kind: str = SENTENCE
    added: int = 0
    """If not 0, the target is a new sentence, or a mark on one: this many places after `number`."""


class Put(NamedTuple):
    before: Piece
    after: Piece
    name: str = ""
    tie: int | None = None


class _Run(NamedTuple):
    number: int
    before: Sequence[Sentence]
    after: Sequence[Sentence]

    @property
    def end(self) -> int:
        return self.number + len(self.before)


class Plan:
    def __init__(self, draft: Draft, progress: Progress) -> None:
        self.draft = draft
        self.puts: dict[Target, Put] = {}
        self.notes: dict[int, Any] = {}
        self.refusals: dict[int, Refused] = {}
        self._view, self._progress, self._ties = draft.view, progress, count(1)

    def add_steps(self, steps: Iterable[AnyStep]) -> None:
        runs, others = [], []
        for step in steps:
            if isinstance(step, HeaderStep | MarkStep):
                others.append(step)
            elif (run := _Run(step.number, run_of(step.before), run_of(step.after))).before != run.after:
                runs.append(run)
        runs.sort(key=lambda run: run.number)
        if any(not run.before for run in runs) or any(first.end > second.number for first, second in pairwise(runs)):
            raise ValueError("a step starts from at least one sentence, and a sentence can be in only one step")
        single = {r.number: partial(_expected, *r.before, *r.after) for r in runs if len(r.before) == len(r.after) == 1}
        with rewriting.workshop(0) as here:
            self.add_jobs(single, here, [run for run in runs if run.number not in single])
        for step in others:
            self._add_header(step) if isinstance(step, HeaderStep) else self._add_mark(step)

    def add_jobs(self, jobs: Mapping[int, Job], workshop: rewriting.Workshop, runs: Sequence[_Run] = ()) -> None:
        """A job that is refused is noted among `refusals`, and does not stop the others."""
        jobs = dict(sorted(jobs.items()))
        pieces, outcomes = workshop.revised(self._view, jobs, self._progress)
        documents_of = self._view.catalog.documents_of
        whole: dict[int, list[_Run]] = defaultdict(list)
        for run in runs:
            whole[int(documents_of([run.number])[0])].append(run)
        for document in documents_of(
            [n for n, outcome in zip(jobs, outcomes, strict=True) if outcome.reaches_out]
        ).tolist():
            whole.setdefault(document, [])
        for number, piece, outcome, document in zip(
            jobs, pieces, outcomes, documents_of(list(jobs)).tolist(), strict=True
        ):
            if outcome.refusal:
                self._refuse(number, outcome.refusal)
            elif document in whole:
                before = next(self._view.sentences([number]))
                after, self.notes[number] = jobs[number](before)
                whole[document] += [_Run(number, [before], [after])] * (after != before)
            else:
                self.notes[number] = outcome.note
                if outcome.block:
                    self.puts[Target(number)] = Put(piece, Piece(outcome.block, piece.context), outcome.name)
        for document in sorted(whole, reverse=True):  # What is removed passes things on to what follows it.
            self._progress.check()
            own, earlier = sorted(whole[document], key=lambda run: run.number), dict(self.puts) if not runs else None
            try:
                self._add_document(document, own)
            except Refused as refusal:
                self.puts = self.puts if earlier is None else earlier
                for run in own:
                    self._refuse(run.number, refusal)

    def indexing(self, workshop: rewriting.Workshop) -> rewriting.Indexing | None:
        """Have the workers index a large batch while it is being journalled, if it only exchanges sentences."""
        if not workshop.scratch or not self.puts or any(put.tie or t.kind != SENTENCE for t, put in self.puts.items()):
            return None
        catalog = self._view.catalog
        formats = (catalog.files[file].format for file in catalog.files_of([t.number for t in self.puts]).tolist())
        return workshop.indexing(zip(formats, (put.after for put in self.puts.values()), strict=True), self._progress)

    def named(self, number: int, refusal: Refused) -> Refused:
        files, _, names = Numbering(self._view).sources(np.array([number]))
        return type(refusal)(tr("{}, sentence {}: {}", files[0], names[0], refusal))

    def _refuse(self, number: int, refusal: Refused) -> None:
        self.refusals[number] = refusal
        self.notes.pop(number, None)

    def _add_document(self, document: int, runs: Sequence[_Run]) -> None:
        """Edits that change the number of sentences, or that other sentences of their document must follow."""
        first, end = self._view.catalog.document_starts[document : document + 2].tolist()
        if runs[-1].end > end:
            raise Refused(tr("These sentences are in different documents."))
        format, tie = FORMATS[self._view.catalog.file_of(first).format], next(self._ties)
        for run in runs:
            if tuple(self._view.sentences(range(run.number, run.end))) != tuple(run.before):
                raise Refused(_STALE)
        if any(format.entangles(self._pieces(run.number, run.end), *run[1:]) for run in runs):
            gone = rewriting.renames(
                [s for run in runs for s in run.before], *[[s for run in runs for s in run.after]] * 2
            )
            runs = [_renamed(run, gone) for run in self._filled(runs, first, end)]
            before, after = [s for run in runs for s in run.before], [s for run in runs for s in run.after]
            written = iter(format.rewrite_run(self._pieces(first, end), before, after) if after else ())
            for run in runs:
                self._add_run(run, [next(written) for _ in run.after], tie)
            removals = [] if after else [_Run(first, before, ())]
        else:
            results = {run.number: self._rewritten(format, run) for run in runs}
            renames = {run.number: rewriting.renames(*run[1:], [s for _, s in results[run.number]]) for run in runs}
            every = {old: new for own in renames.values() for old, new in own.items()}
            for run in self._filled(runs, first, end) if every else runs:
                own = renames.get(run.number, {})
                followed = _renamed(run, {old: new for old, new in every.items() if old not in own})
                if followed.after != tuple(run.after):
                    results[run.number] = self._rewritten(format, followed)
                if run.number in results:
                    self._add_run(run, results[run.number], tie)
            removals = [run for run in runs if not run.after]
        for run in reversed(removals):
            self._bequeath(format, run, end, tie)

    def _filled(self, runs: Sequence[_Run], first: int, end: int) -> list[_Run]:
        """With a run that changes nothing for every other sentence."""
        taken = {number for run in runs for number in range(run.number, run.end)}
        numbers = [number for number in range(first, end) if number not in taken]
        others = [_Run(n, (s,), (s,)) for n, s in zip(numbers, self._view.sentences(numbers), strict=True)]
        return sorted([*runs, *others], key=lambda run: run.number)

    def _pieces(self, first: int, end: int) -> list[Piece]:
        return self._view.pieces(self._view.catalog.file_of(first), range(first, end))

    def _rewritten(self, format: Format, run: _Run) -> list[tuple[Piece, Sentence]]:
        return format.rewrite_run(self._pieces(run.number, run.end), run.before, run.after)

    def _add_run(self, run: _Run, results: Sequence[tuple[Piece, Sentence]], tie: int) -> None:
        last = len(run.before) - 1
        targets = [Target(run.number + min(n, last), SENTENCE, max(n - last, 0)) for n in range(len(results))]
        for n, (piece, sentence) in enumerate(zip(self._pieces(run.number, run.end), run.before, strict=True)):
            if (new := results[n][0] if n < len(results) else GONE) != piece:
                self.puts[Target(run.number + n)] = Put(piece, new, sentence.id, tie)
        for target, (piece, sentence) in list(zip(targets, results, strict=True))[last + 1 :]:
            self.puts[target] = Put(GONE, piece, sentence.id, tie)
        if len(run.before) != len(run.after):
            self._move_marks(run, targets)

    def _move_marks(self, run: _Run, targets: Sequence[Target]) -> None:
        """Notes go with their words, and links to every heir. A sentence that is joined or split is not checked."""
        heirs = [run.after.index(s) if s in run.after else min(n, len(targets) - 1) for n, s in enumerate(run.before)]
        for kind in MARKS:
            old = {Target(n, kind): self._view.mark(kind, n) for n in range(run.number, run.end)}
            new: dict[Target, list[str]] = defaultdict(list)
            for value, sentence, heir in zip(old.values(), run.before, heirs, strict=True):
                if value and targets and (kind == NOTE or sentence == run.after[heir]):
                    new[targets[heir]._replace(kind=kind)].append(value)
                elif value and kind == LINKS:
                    for target in targets:
                        new[target._replace(kind=kind)].append(value)
            for target in old | new:
                if (before := old.get(target, "")) != (after := "\n".join(new[target])):
                    self.puts[target] = Put(mark_piece(before), mark_piece(after))

    def _bequeath(self, format: Format, run: _Run, document_end: int, tie: int) -> None:
        catalog = self._view.catalog
        end = catalog.sentences_of(int(catalog.files_of([run.number])[0])).stop
        puts = ((n, self.puts.get(Target(n))) for n in range(run.end, end))
        heir, put = next(((n, put) for n, put in puts if not put or put.after != GONE), (None, None))
        if heir is None:
            return
        [piece] = self._pieces(heir, heir + 1)
        put = put or Put(piece, piece, self._view.index.names(np.array([heir]))[0], tie)
        block = put.after.block
        for removed in reversed(self._pieces(run.number, run.end)):
            block = format.bequeath(removed.block, block, heir < document_end)
        if block != put.after.block:
            self.puts[Target(heir)] = put._replace(after=put.after._replace(block=block), tie=put.tie or tie)

    def _add_header(self, step: HeaderStep) -> None:
        catalog, arrangement = self._view.catalog, self.draft.arrangement
        number, home = int(catalog.document_starts[step.document]), int(arrangement.homes[step.document])
        stored = load_document(catalog.documents[step.document])
        if catalog.document(step.document) != step.before:
            raise Refused(tr("The document has changed since it was read."))
        if step.before == step.after:
            return
        if home < 0:
            raise Refused(tr("This document has just come back. Save before you change its metadata."))
        format, tie = FORMATS[catalog.file_of(number).format], next(self._ties)
        markup = (
            arrangement.headers[home].current.block
            if home in arrangement.headers
            else self.draft.header_on_disk(home)[0]
        )
        # A document without a name is shown under its file's, which is not to be written.
        after = step.after._replace(name=stored.name) if step.after.name == step.before.name else step.after
        [piece] = self._pieces(number, number + 1)
        put = self.puts.get(Target(number)) or Put(piece, piece, self._view.index.names(np.array([number]))[0])
        new, block = format.patch_header(markup, put.after, stored, after)
        self.puts[Target(number, HEADER)] = Put(
            header_piece(markup, stored), header_piece(new, after), step.before.name, tie
        )
        if block != put.after.block:
            self.puts[Target(number)] = put._replace(after=put.after._replace(block=block), tie=tie)

    def _add_mark(self, step: MarkStep) -> None:
        if (before := self._view.mark(step.kind, step.number)) != step.value:
            self.puts[Target(step.number, step.kind)] = Put(mark_piece(before), mark_piece(step.value))


_STALE = tr("It has changed since it was read.")


def _expected(before: Sentence, after: Sentence, now: Sentence) -> tuple[Sentence, None]:
    if now != before:
        raise Refused(_STALE)
    return after, None


def _renamed(run: _Run, renames: Mapping[str, str | None]) -> _Run:
    return run._replace(after=tuple(edits.rename_spans(s, renames) if renames else s for s in run.after))
