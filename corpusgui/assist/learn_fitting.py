"""Training. The libraries cannot be interrupted, so it runs in a process that can be stopped."""

import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import wait
from contextlib import chdir
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np

from corpusgui.assist import learn_features as features
from corpusgui.assist.learn_features import Text
from corpusgui.assist.learn_model import MOST_TAGS, RARE, STRONGEST, Model, Weights
from corpusgui.assist.learn_targets import OUTSIDE, Target, script
from corpusgui.base.language import marked, tr
from corpusgui.base.progress import Progress
from corpusgui.corpus import workers
from corpusgui.index import arrays
from corpusgui.index.arrays import Array

_STOCHASTIC = "l2sgd", {"delta": 0, "calibration.samples": 200, "calibration.candidates": 4}
_FEW_TOKENS = 4000
"""Stochastic descent is as good as L-BFGS in a quarter of the time, but takes too few steps on less than this."""
_DENSE_WEIGHTS = 12_000_000
"""scikit-learn keeps a weight for every feature and tag, so it gets only as many frequent features as make this."""


class Lesson(NamedTuple):
    target: Target
    learner: str
    text: Text
    tags: Sequence[str]


def fitted(lesson: Lesson, progress: Progress, step: str = tr("Training")) -> Model:
    progress.report(step)
    is_counted = lesson.learner == "crf" and len(lesson.tags) > _FEW_TOKENS
    with TemporaryDirectory(prefix="corpusgui-") as folder, workers.executor(True, 1, marked("training")) as pool:
        (ticks := Path(folder, "epochs")).touch()
        future = pool.submit(fit, lesson, Path(folder))
        while not wait([future], 0.05).done:
            progress.report(step, ticks.stat().st_size, (_epochs(len(lesson.tags)) + 2) * is_counted)
        return future.result()


def fit(lesson: Lesson, folder: Path) -> Model:
    target, learner, text, values = lesson
    words, tags, rewrites = text.columns["word"], values, False
    if target.kind == "attribute":
        scripts = list(map(script, words, values))
        rewrites = len(set(scripts)) < len(set(values))
        tags = scripts if rewrites else values
    tags = _limited(tags, target)
    lost = Counter((word, value) for tag, word, value in zip(tags, words, values, strict=True) if tag == RARE)
    rare = dict(pair for pair, _ in reversed(lost.most_common())) if target.kind == "attribute" else {}
    templates = features.templates([name for name in text.columns if name != "word"])
    known, numbers = features.numbered(text, templates)
    names, codes = features.coded(tags)
    if len(names) == 1:
        weights = Weights(none := np.zeros(0, np.int32), none, none, np.zeros(1))
    else:
        weights = _LEARNERS[learner](numbers, codes, text.lengths, folder)
    used, rows = np.unique(weights.rows, return_inverse=True)
    parts = np.searchsorted(used, arrays.offsets(np.array([len(own) for own in known]))[1:-1])
    known = np.split(np.concatenate(known)[used], parts)
    weights = weights._replace(rows=rows.astype(np.int32), values=weights.values.astype(np.float32))
    return Model(target, learner, len(text.lengths), len(words), templates, names, rewrites, rare, known, weights)


def _epochs(tokens: int) -> int:
    """Less data takes more passes to settle."""
    return min(max(1_600_000 // tokens, 12), 40)


def _limited(tags: Sequence[str], target: Target) -> Sequence[str]:
    """Time grows with the square of the number of tags, so the rarest labels become one."""
    if len(counts := Counter(tags)) <= MOST_TAGS:
        return tags
    if target.kind == "attribute":
        kept = dict(counts.most_common(MOST_TAGS - 1))
        return [tag if tag in kept else RARE for tag in tags]
    kept = dict(Counter(tag[1:] for tag in tags if tag[0] in "BS").most_common(MOST_TAGS // 4 - 2))
    return [tag if tag == OUTSIDE or tag[1:] in kept else f"{tag[0]}-{RARE}" for tag in tags]


def _crf(numbers: Array, codes: Array, lengths: Array, folder: Path) -> Weights:
    import pycrfsuite

    class Trainer(pycrfsuite.Trainer):  # type: ignore[misc]
        def message(self, message: str) -> None:
            if "Epoch #" in message:
                with (folder / "epochs").open("ab") as file:
                    file.write(b".")

    trainer = Trainer(*(("lbfgs", {}) if len(codes) <= _FEW_TOKENS else _STOCHASTIC))
    trainer.set_params({"c2": 0.5, "max_iterations": _epochs(len(codes)), "feature.possible_transitions": True})
    # Only numbers go to crfsuite, whose listing of a model would garble some values.
    names = np.array([b"%d" % number for number in range(max(numbers.max(), codes.max()) + 1)], object)
    for start, end in pairwise(arrays.offsets(lengths).tolist()):
        trainer.append(names[numbers[start:end]].tolist(), names[codes[start:end]].tolist())
    with chdir(folder):  # On Windows crfsuite opens only ASCII paths, and this one holds the user's name.
        trainer.train("crf")
        del trainer, names
        with pycrfsuite.Tagger().open("crf") as tagger:
            found = tagger.info()
    transitions = np.zeros((codes.max() + 1,) * 2, np.float32)
    transitions[*_places(found.transitions)] = list(found.transitions.values())
    rows, columns = _places(found.state_features)
    values = np.array(list(found.state_features.values()))
    return Weights(rows, columns, values, transitions.clip(-STRONGEST, STRONGEST).ravel())


def _places(weights: dict[tuple[str, str], float]) -> Array:
    return np.array([int(name) for pair in weights for name in pair], np.int32).reshape(-1, 2).T


def _maxent(numbers: Array, codes: Array, lengths: Array, folder: Path) -> Weights:
    from sklearn.linear_model import LogisticRegression

    learner = LogisticRegression(C=1.0, solver="sag", max_iter=12, fit_intercept=False, random_state=0)
    return _linear(learner, numbers, codes, 0.5 if codes.max() == 1 else 1.0)


def _svm(numbers: Array, codes: Array, lengths: Array, folder: Path) -> Weights:
    from sklearn.svm import LinearSVC

    learner = LinearSVC(C=0.1, dual=True, tol=0.1, max_iter=100, fit_intercept=False, random_state=0)
    # The more rivals a tag has, the wider its margin must count for its probability to be about right.
    return _linear(learner, numbers, codes, max(np.log(codes.max() + 1), 2))


def _linear(learner: Any, numbers: Array, codes: Array, scale: float) -> Weights:
    counts, size = np.bincount(numbers.ravel()), int(codes.max()) + 1
    kept = np.sort(np.argsort(-counts, kind="stable")[: _DENSE_WEIGHTS // size])
    with warnings.catch_warnings(action="ignore"):  # It stops after a fixed number of passes on purpose.
        learner.fit(features.matrix(numbers, len(counts))[:, kept], codes)
    dense = scale * (np.vstack([-learner.coef_, learner.coef_]) if size == 2 else learner.coef_).T
    rows, columns = np.nonzero(np.abs(dense) > 0.01)
    return Weights(kept[rows], columns.astype(np.int32), dense[rows, columns], np.zeros(size**2, np.float32))


_LEARNERS: dict[str, Callable[[Array, Array, Array, Path], Weights]] = {"crf": _crf, "maxent": _maxent, "svm": _svm}
