"""What a model would change in the unchecked sentences, as suggestions."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from corpusgui.assist.learn_model import LEARNERS, RARE, Model, Prediction
from corpusgui.assist.learn_targets import Target, Unit, units_of
from corpusgui.assist.learning import LIKELY, located, predictions, unchecked
from corpusgui.assist.suggestions import Suggestion
from corpusgui.base.errors import CorpusError, Refused
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import kind_name
from corpusgui.corpus.readable import Readable, Scope
from corpusgui.index.arrays import Array
from corpusgui.model import edits
from corpusgui.model.features import ABSENT
from corpusgui.model.sentence import Sentence
from corpusgui.model.text import is_unspaced, join_words
from corpusgui.stats.stream import Part

_HAS_NONE = tr("The {} model is {:.0%} sure that this word has no {}.")
_HAS_VALUE = tr("The {} model is {:.0%} sure that {} is {} here.")
_IS_UNIT = tr("The {} model is {:.0%} sure of {}.")
_IS_NONE = tr("The {} model is {:.0%} sure that there is no {} {}.")


class _Difference(NamedTuple):
    start: int
    end: int
    old: list[Unit]
    new: list[Unit]


def suggest(
    corpus: Readable,
    model: Model,
    *,
    within: Scope = (),
    confidence: float | None = None,
    progress: Progress | None = None,
) -> list[Suggestion]:
    """Where the model differs from an unchecked sentence, the surest first. This changes nothing.

    `confidence` is the least score: by default 0.5 for chunks and spans, and 0 for an attribute.
    """
    part = Part.of(corpus, within)
    return suggestions(part, model, unchecked(part), confidence, progress)


def suggestions(
    part: Part, model: Model, numbers: Array, confidence: float | None = None, progress: Progress | None = None
) -> list[Suggestion]:
    is_attribute = model.target.kind == "attribute"
    least = LIKELY * (not is_attribute) if confidence is None else confidence
    if not 0 <= least <= 1:
        raise CorpusError(tr("A confidence is a number from 0 to 1."))
    found = [
        own
        for batch, prediction in predictions(part, model, numbers, progress or Progress())
        for own in (_of_values if is_attribute else _of_units)(part, model, batch, prediction)
        if own.score >= least
    ]
    return sorted(found, key=lambda own: -own.score)


def _reason(message: str, model: Model, score: float, *values: str) -> str:
    return message.format(LEARNERS[model.learner], min(score, 0.99), *values)


def _of_values(part: Part, model: Model, numbers: Array, prediction: Prediction) -> Iterator[Suggestion]:
    name, current, proposed = model.target.name, model.target.values(part.stream.index, numbers), prediction.tags
    tokens = np.array([n for n, value in enumerate(proposed) if value not in (current[n], RARE)], int)
    columns = (tokens, *located(part, numbers, tokens), prediction.decoded.probability(tokens, tokens + 1))
    for at, number, token, score in zip(*(own.tolist() for own in columns), strict=True):
        reason = _reason(_HAS_NONE if proposed[at] == ABSENT else _HAS_VALUE, model, score, name, proposed[at])
        yield Suggestion(number, token, name, current[at], proposed[at], score, reason)


def _of_units(part: Part, model: Model, numbers: Array, prediction: Prediction) -> Iterator[Suggestion]:
    target, index = model.target, part.stream.index
    differences = [
        own
        for own in _differences(target.units(index, numbers), units_of(prediction.tags))
        if all(unit.label != RARE for unit in own.new)
    ]
    starts, ends = (np.array([own[side] for own in differences], int) for side in (0, 1))
    columns = (*located(part, numbers, starts), prediction.decoded.probability(starts, ends))
    words = Target("attribute", "word").values(index, numbers)
    for own, number, token, score in zip(differences, *(column.tolist() for column in columns), strict=True):
        shift = token - own.start
        old, new = ([Unit(start + shift, end + shift, label) for start, end, label in side] for side in own[2:])
        current, proposed = (_described(words, side) for side in own[2:])
        reason = (
            _reason(_IS_UNIT, model, score, proposed) if new else _reason(_IS_NONE, model, score, target.name, current)
        )
        yield Suggestion(
            number, token, target.name, current, proposed, score, reason, (), partial(_put, target, old, new)
        )


def _differences(current: list[Unit], predicted: list[Unit]) -> list[_Difference]:
    """Units that overlap change together. Those inside or around one that the model agrees with are left alone,
    since it predicts no nesting."""
    groups: list[_Difference] = []
    for unit, side in sorted([*((unit, 2) for unit in current), *((unit, 3) for unit in predicted)]):
        if not groups or unit.start >= groups[-1].end:
            groups.append(_Difference(unit.start, unit.end, [], []))
        groups[-1] = groups[-1]._replace(end=max(groups[-1].end, unit.end))
        (groups[-1].old if side == 2 else groups[-1].new).append(unit)
    outermost = (own._replace(old=_outermost(own.old)) for own in groups if set(own.old).isdisjoint(own.new))
    return list(outermost)


def _outermost(units: list[Unit]) -> list[Unit]:
    kept: list[Unit] = []
    for unit in sorted(units, key=lambda unit: (unit.start, -unit.end)):
        if not kept or unit.end > kept[-1].end:
            kept.append(unit)
    return kept


def _described(words: Sequence[str], units: Sequence[Unit]) -> str:
    texts = (join_words(words[start:end], is_unspaced(words[start:end])) for start, end, _ in units)
    return " ".join(f"[{f'{unit.label} {text}'.lstrip()}]" for unit, text in zip(units, texts, strict=True)) or ABSENT


def _units_in(sentence: Sentence, target: Target) -> list[Unit]:
    layer = sentence.layer(target.name)
    found = sentence.spans if target.kind == "span" else layer.chunks if layer else ()
    return [Unit(own.start, own.end, own.label) for own in found]


def _put(target: Target, old: list[Unit], new: list[Unit], sentence: Sentence) -> Sentence:
    """What is there is moved rather than replaced, so that its arcs and links stay."""
    name, there = target.name, _units_in(sentence, target)
    start, end = min(unit.start for unit in old + new), max(unit.end for unit in old + new)
    others = [unit for unit in there if unit not in old and unit.start < end and start < unit.end]
    if not set(old) <= set(there) or set(new) & set(there) or (others and target.kind == "chunk"):
        raise Refused(tr("The {}s here are not those that the model saw.", kind_name(target.kind)))
    if target.kind == "chunk":
        for unit in new:
            sentence = edits.add_chunk(sentence, name, *unit)
        for number, unit in reversed(list(enumerate(_units_in(sentence, target)))):
            if start <= unit.start < unit.end <= end and not any(unit[:2] == own[:2] for own in new):
                sentence = edits.remove_chunk(sentence, name, number)
        return sentence
    for before, after in zip(old, new, strict=False):
        sentence = edits.set_span(sentence, there.index(before), **after._asdict())
    for unit in new[len(old) :]:
        sentence = edits.add_span(sentence, *unit)
    for number in sorted(map(there.index, old[len(new) :]), reverse=True):
        sentence = edits.remove_span(sentence, number)
    return sentence
