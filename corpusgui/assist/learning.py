"""Learning an attribute, a chunk layer or the spans from a corpus, and measuring how well that went."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from corpusgui.assist.learn_fitting import Lesson, fitted
from corpusgui.assist.learn_model import LEARNERS, MOST_INPUTS, RARE, Model, Prediction
from corpusgui.assist.learn_targets import OUTSIDE, Target, Unit, inputs_for, runs, text_of
from corpusgui.base.errors import CorpusError
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count, quoted
from corpusgui.corpus.readable import Readable, Scope
from corpusgui.corpus.records import CHECKED
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.model.features import ABSENT
from corpusgui.stats.confusion import Confusion
from corpusgui.stats.stream import Part
from corpusgui.stats.table import Table

MOST_TOKENS = 1_000_000
"""In training, which holds them all in memory."""
NONE = "(none)"
LIKELY = 0.5
"""A chunk or span that is more likely wrong than right is not predicted."""
_BATCH, _BLOCK = 20_000, 10


class Evaluation(NamedTuple):
    """Shares are in per cent. A chunk or span is right only if both its ends and its label are, as in conlleval."""

    precision: float
    recall: float
    f1: float
    sentences: int
    tokens: int
    scores: Table
    confusions: Table
    matrix: Table

    def __str__(self) -> str:
        shares = tr("Precision {:.2f}, recall {:.2f}, F1 {:.2f}", self.precision, self.recall, self.f1)
        return tr("{0} on {1}", shares, count(self.sentences, "sentence"))


class Trained(NamedTuple):
    model: Model
    held_out: Evaluation | None


class Chosen(NamedTuple):
    """The sentences to learn from, and the attributes that a learner sees beside the words."""

    part: Part
    target: Target
    inputs: list[str]
    numbers: Array

    def lesson(self, learner: str, numbers: Array) -> Lesson:
        index = self.part.stream.index
        text = text_of(index, numbers, ["word", *self.inputs])
        return Lesson(self.target, learner, text, self.target.tags(index, numbers))


def choose(
    corpus: Readable,
    target: str,
    within: Scope = (),
    checked: bool = False,
    using: Sequence[str] | None = None,
    labels: Sequence[str] = (),
) -> Chosen:
    part = Part.of(corpus, within)
    own = Target.named(part.stream.view, target, _listed(labels))
    inputs = inputs_for(part.stream, own, None if using is None else _listed(using))
    if len(inputs) > MOST_INPUTS:
        raise CorpusError(tr("A model sees at most {} attributes beside the words.", MOST_INPUTS))
    numbers = _annotated(part, own, checked)
    if (tokens := int(part.stream.lengths[numbers].sum())) > MOST_TOKENS:
        raise CorpusError(
            tr(
                "These sentences have {:,} tokens, and a model learns from at most {:,}. Choose a subcorpus, "
                "or the checked sentences.",
                tokens,
                MOST_TOKENS,
            )
        )
    return Chosen(part, own, inputs, numbers)


def train(
    corpus: Readable,
    target: str,
    learner: str = "crf",
    *,
    within: Scope = (),
    checked: bool = False,
    using: Sequence[str] | None = None,
    labels: Sequence[str] = (),
    held_out: float = 0,
    progress: Progress | None = None,
) -> Trained:
    """The model learns from all the chosen sentences. With `held_out`, a per cent, one more is trained without that
    many of them, and measured on those."""
    if learner not in LEARNERS:
        raise CorpusError(tr("There is no learner {}. Choose one of {}.", quoted(learner), ", ".join(LEARNERS)))
    if not 0 <= held_out <= 50:
        raise CorpusError(tr("From 0 to 50 per cent of the sentences can be held out."))
    progress, chosen = progress or Progress(), choose(corpus, target, within, checked, using, labels)
    numbers, evaluation = chosen.numbers, None
    if held_out and len(numbers) > 1:
        # Neighbours share names and topics, so runs of sentences are held out together.
        blocks = np.arange(len(numbers)) // min(_BLOCK, len(numbers) // 100 + 1)
        order = np.random.RandomState(1).permutation(blocks[-1] + 1)
        is_held = np.isin(blocks, order[: max(round(len(order) * held_out / 100), 1)])
        trial = fitted(
            chosen.lesson(learner, numbers[~is_held]), progress, tr("Training without the held-out sentences")
        )
        evaluation = _measured(chosen.part, trial, numbers[is_held], progress)
    return Trained(fitted(chosen.lesson(learner, numbers), progress), evaluation)


def evaluate(
    corpus: Readable, model: Model, *, within: Scope = (), checked: bool = False, progress: Progress | None = None
) -> Evaluation:
    """Against the annotation of these sentences, which should be others than the model learned from."""
    part = Part.of(corpus, within)
    return _measured(part, model, _annotated(part, model.target, checked), progress or Progress())


def predictions(part: Part, model: Model, numbers: Array, progress: Progress) -> Iterator[tuple[Array, Prediction]]:
    """A batch of sentences at a time."""
    index, lengths = part.stream.index, part.stream.lengths
    if missing := [name for name in model.inputs if name not in index.attributes]:
        raise CorpusError(tr("This model needs the attribute {}, which the corpus does not have.", quoted(missing[0])))
    numbers = numbers[lengths[numbers] > 0]
    # Each sentence of a batch takes a square of tags at every step.
    for run in runs(np.maximum(lengths[numbers], len(model.tags) ** 2 // 200), _BATCH):
        progress.report(tr("Applying the model"), run.start, len(numbers))
        yield numbers[run], model.predict(text_of(index, numbers[run], model.inputs))


def likely_units(prediction: Prediction) -> list[Unit]:
    units = prediction.units
    starts, ends = (np.array([unit[side] for unit in units], int) for side in (0, 1))
    return [unit for unit, p in zip(units, prediction.decoded.probability(starts, ends), strict=True) if p >= LIKELY]


def located(part: Part, numbers: Array, tokens: Array) -> tuple[Array, Array]:
    """From tokens that are numbered through these sentences to each one's sentence and its place there."""
    firsts = arrays.offsets(part.stream.lengths[numbers])
    owners = np.searchsorted(firsts, tokens, "right") - 1
    return numbers[owners], tokens - firsts[owners]


def unchecked(part: Part) -> Array:
    return part.sentences[~is_checked(part, part.sentences)]


def is_checked(part: Part, numbers: Array) -> Array:
    return np.isin(numbers, part.stream.index.marked(CHECKED)[0])


def _listed(names: Sequence[str]) -> list[str]:
    return [name.strip() for name in names.split(",") if name.strip()] if isinstance(names, str) else list(names)


def _annotated(part: Part, target: Target, checked: bool) -> Array:
    """If the target covers most tokens wherever it occurs, a sentence without any has not been annotated yet."""
    index, lengths, numbers = part.stream.index, part.stream.lengths, part.sentences
    numbers = numbers[(lengths[numbers] > 0) & (is_checked(part, numbers) | (not checked))]
    if not len(numbers):
        if part.mask is None:
            raise CorpusError(
                tr("There are no checked sentences yet.") if checked else tr("There are no sentences yet.")
            )
        raise CorpusError(
            tr("There are no checked sentences there.") if checked else tr("There are no sentences there.")
        )
    covered, blank = np.zeros(len(numbers), int), ABSENT if target.kind == "attribute" else OUTSIDE
    for run in runs(lengths[numbers], 10 * _BATCH):
        has = np.array(target.tags(index, numbers[run]), object) != blank
        covered[run] = np.add.reduceat(has, arrays.offsets(lengths[numbers[run]])[:-1], dtype=int)
    if not covered.any():
        what = tr("{} with a label", target.name) if target.kind == "span" else target.name
        lack = tr("None of the checked sentences has {}.") if checked else tr("None of the chosen sentences has {}.")
        raise CorpusError(lack.format(tr("{} with these labels", target.name) if target.labels else what))
    is_dense = 2 * covered.sum() > lengths[numbers[covered > 0]].sum() and not target.labels
    return numbers[(covered > 0) | is_checked(part, numbers)] if is_dense else numbers


def _measured(part: Part, model: Model, numbers: Array, progress: Progress) -> Evaluation:
    index, target = part.stream.index, model.target
    places, annotated, predicted = [], list[str](), list[str]()
    for batch, prediction in predictions(part, model, numbers, progress):
        if target.kind == "attribute":
            tokens, sizes = np.arange(len(prediction.tags)), np.ones(len(prediction.tags), int)
            annotated += target.values(index, batch)
            predicted += [ABSENT if tag == RARE else tag for tag in prediction.tags]
        else:
            rows = list(_paired(target.units(index, batch), likely_units(prediction), target.name))
            tokens, sizes = (np.array([row[side] for row in rows], int) for side in (0, 1))
            annotated += [row[2] for row in rows]
            predicted += [row[3] for row in rows]
        places.append((*located(part, batch, tokens), sizes))
    sentences, tokens, sizes = map(np.concatenate, zip(*places, strict=True))
    table = Confusion(part, (sentences, tokens, sizes), annotated, predicted)
    nothing, size = ABSENT if target.kind == "attribute" else NONE, int(part.stream.lengths[numbers].sum())
    return Evaluation(*table.overall(nothing), len(numbers), size, table.scores(nothing), table.pairs(), table.matrix())


def _paired(annotated: list[Unit], predicted: list[Unit], unlabelled: str) -> Iterator[tuple[int, int, str, str]]:
    """For each extent that either side has: its start, its size and the two labels."""
    extents: dict[tuple[int, int], tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for side, units in enumerate((annotated, predicted)):
        for start, end, label in units:
            extents[start, end - start][side].append(label or unlabelled)
    for (start, size), (first, second) in extents.items():
        for pair in zip_longest(sorted(first, key=second.__contains__, reverse=True), second, fillvalue=NONE):
            yield start, size, *pair
