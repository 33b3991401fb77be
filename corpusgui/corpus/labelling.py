"""Labelling hits as spans, as one change."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from corpusgui.base.errors import NotStorable, Refused
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count, quoted
from corpusgui.corpus.corpus import Corpus
from corpusgui.model import edits
from corpusgui.model.edits.guards import as_label
from corpusgui.model.sentence import Sentence
from corpusgui.query.hits import Hits


class Labelled(NamedTuple):
    added: int
    existing: int
    """Hits that were already in a span with this label."""
    refused: int
    """Hits in sentences that could not take the spans."""
    reason: str
    """That of the first such sentence."""

    def describe(self, dry_run: bool = False) -> str:
        spans = count(self.added, "span")
        return (
            (tr("Would add {}.", spans) if dry_run else tr("Added {}.", spans))
            + tr(" {:,} had the label already.", self.existing) * bool(self.existing)
            + tr(" {:,} skipped. {}", self.refused, self.reason) * bool(self.refused)
        )


def label_spans(
    corpus: Corpus,
    hits: Hits,
    label: str,
    *,
    dry_run: bool = False,
    skip_refused: bool = False,
    progress: Progress | None = None,
) -> Labelled:
    """Unless `skip_refused`, one sentence that cannot take its spans refuses them for all."""
    hits.check_origin(corpus.numbering)
    if not as_label(label := label.strip()):
        raise Refused(tr("Give the label that the spans are to have."))
    extents: dict[int, list[tuple[int, int]]] = {}
    columns = hits.targets()[0], *hits.extents("key"), hits.gone()
    for number, start, end, is_gone in zip(*(column.tolist() for column in columns), strict=True):
        if not is_gone:
            extents.setdefault(number, []).append((start, end))
    jobs = {number: partial(_with_spans, own, label) for number, own in sorted(extents.items())}
    name = tr("Label {} as {}", quoted(hits.query), label)
    try:
        revised = corpus.revise(name, jobs, dry_run=dry_run, skip_refused=skip_refused, progress=progress)
    except NotStorable as error:
        raise NotStorable(tr("Nothing was labelled. {}", error)) from None
    added = sum(revised.notes[number] for number in jobs if number not in revised.refused)
    refused = sum(len(extents[number]) for number in revised.refused)
    return Labelled(
        added, sum(map(len, extents.values())) - added - refused, refused, next(iter(revised.refused.values()), "")
    )


def _with_spans(extents: Sequence[tuple[int, int]], label: str, sentence: Sentence) -> tuple[Sentence, int]:
    before = len(sentence.spans)
    for start, end in extents:
        if not any(span.label == label and span.start <= start and end <= span.end for span in sentence.spans):
            sentence = edits.add_span(sentence, start, end, label)
    return sentence, len(sentence.spans) - before
