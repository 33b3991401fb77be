"""The one unit of editing, of undo and of history."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from corpusgui.base.language import marked
from corpusgui.base.wording import kind_name
from corpusgui.model import features
from corpusgui.model.features import ABSENT, BUNDLES
from corpusgui.model.layers import Document
from corpusgui.model.sentence import LAYERS, Sentence


class Step(NamedTuple):
    """A sentence, or a run of them in one document, and what takes its place. That may be none."""

    number: int
    """The first sentence's place in the corpus, counted from 0."""
    before: Sentence | Sequence[Sentence]
    after: Sentence | Sequence[Sentence]


class HeaderStep(NamedTuple):
    document: int
    before: Document
    after: Document


class MarkStep(NamedTuple):
    """Sets a sentence's "note" or its "checked" mark. An empty value removes it."""

    number: int
    kind: str
    value: str


AnyStep = Step | HeaderStep | MarkStep


def run_of(sentences: Sentence | Sequence[Sentence]) -> tuple[Sentence, ...]:
    return (sentences,) if isinstance(sentences, Sentence) else tuple(sentences)


class Change(NamedTuple):
    """Steps that are applied, undone and redone together. They are read once, so they may be generated."""

    name: str
    steps: Iterable[AnyStep]


class Difference(NamedTuple):
    token: int
    name: str
    old: str
    new: str

    def __str__(self) -> str:
        return f"{kind_name(self.name)} {self.old} → {self.new}"


def compare(before: Sentence, after: Sentence) -> list[Difference]:
    """The values that differ, token by token and then chunk by chunk."""
    if len(before) != len(after):
        return [Difference(0, "tokens", str(len(before)), str(len(after)))]
    found = []
    for name in sorted(before.differences(after).difference(LAYERS), key=_interest):
        for token, (old, new) in enumerate(zip(before.stored(name), after.stored(name), strict=True)):
            if old != new:
                found += compare_values(token, name, old, new)
    for layer, other in zip(before.chunks, after.chunks, strict=False):
        for was, now in zip(layer.chunks, other.chunks, strict=False):
            for name, *values in (
                ("chunk", was.label, now.label),
                ("relation", was.relation, now.relation),
                (marked("chunk head"), *("" if c.head is None else str(c.head + 1) for c in (was, now))),
            ):
                if values[0] != values[1]:
                    found.append(Difference(now.start, name, values[0] or ABSENT, values[1] or ABSENT))
    return found


def compare_values(token: int, name: str, old: str, new: str) -> list[Difference]:
    """One difference, or one for each feature that differs within a bundle."""
    was, now = (features.pairs(old), features.pairs(new)) if name in BUNDLES else ({}, {})
    names = [feature for feature in was | now if was.get(feature) != now.get(feature)]
    return [Difference(token, n, was.get(n, ABSENT), now.get(n, ABSENT)) for n in names] or [
        Difference(token, name, old, new)
    ]


def _interest(name: str) -> tuple[int, str]:
    """What the user set comes before what followed from it."""
    return {"head": -1, "deps": 1}.get(name, 0), name
