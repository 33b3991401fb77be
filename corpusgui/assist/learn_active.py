"""Active learning: a model that follows the checked sentences, and the others in the order of its doubt."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corpusgui.assist.learn_doubts import Doubts, doubts
from corpusgui.assist.learn_fitting import Lesson, fitted
from corpusgui.assist.learn_model import Model
from corpusgui.assist.learning import choose, unchecked
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.corpus.readable import Readable, Scope
from corpusgui.stats.stream import Part

POOL = 500_000
"""Of more unchecked tokens than this, each round looks at a new sample, so that it takes seconds."""


class Round(NamedTuple):
    lesson: Lesson
    model: Model
    part: Part
    doubts: Doubts
    is_sample: bool

    def left(self, now: Part) -> Doubts:
        """Those that are still there and unchecked, with the numbers that they have now."""
        numbers = now.stream.index.numbers_of(self.part.stream.index.ids_of(self.doubts.numbers))
        is_left = np.isin(numbers, unchecked(now)) & (now.origin is self.part.origin)
        return self.doubts._replace(numbers=numbers).take(is_left)


def next_round(
    corpus: Readable,
    last: Round | None,
    target: str,
    learner: str = "crf",
    *,
    within: Scope = (),
    using: Sequence[str] | None = None,
    labels: Sequence[str] = (),
    progress: Progress | None = None,
) -> Round:
    """Learn from all checked sentences, and order the unchecked ones `within`. Only what has changed is done again."""
    progress, chosen = progress or Progress(), choose(corpus, target, (), True, using, labels)
    lesson, part = chosen.lesson(learner, chosen.numbers), Part.of(corpus, within)
    if last and _contents(last.lesson) == _contents(lesson):
        if last.part.origin is part.origin and np.array_equal(last.part.sentences, part.sentences):
            return last
        model = last.model
    else:
        model = fitted(lesson, progress, tr("Learning from the checked sentences"))
    numbers = np.random.RandomState(len(chosen.numbers)).permutation(unchecked(part))
    pool = np.sort(numbers[np.cumsum(part.stream.lengths[numbers]) <= POOL])
    return Round(lesson, model, part, doubts(part, model, pool, progress), len(pool) < len(numbers))


def _contents(lesson: Lesson) -> object:
    return lesson._replace(text=lesson.text._replace(lengths=lesson.text.lengths.tolist()))
