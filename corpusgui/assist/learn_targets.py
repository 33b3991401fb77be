"""What is learned, read from the index and written as one tag for each token."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np

from corpusgui.assist.learn_features import Text
from corpusgui.base.errors import CorpusError
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted, unknown_attribute
from corpusgui.corpus.view import View
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.index import Index
from corpusgui.model.features import ABSENT
from corpusgui.model.units import CHUNK, HIDDEN, LEAVES, PHRASE, SPAN, records
from corpusgui.stats.stream import Stream

OUTSIDE = "O"
_TAGS = ("pos", "upos", "xpos")
_UNLEARNABLE = {
    "word": tr("The words are what a model learns from."),
    "head": tr("Heads need a parser, and this is a tagger."),
}


class Unit(NamedTuple):
    start: int
    end: int
    label: str


class Target(NamedTuple):
    kind: Literal["attribute", "chunk", "span"]
    name: str
    labels: tuple[str, ...] = ()
    """If there are any, chunks or spans with other labels are none of the model's business."""

    @staticmethod
    def named(view: View, name: str, labels: Sequence[str] = ()) -> "Target":
        index = view.index
        layer = next((own for own in layers(index) if own.casefold() == name.casefold()), None)
        if layer == CHUNK:  # Every sentence's first layer goes by this name too.
            first = next((own for own in view.sentences(range(index.sentences)) if own.chunks), None)
            layer = first.chunks[0].name if first and not first.layer(CHUNK) else CHUNK
        if layer:
            return Target("span" if layer == SPAN else "chunk", layer, tuple(labels))
        attribute = index.attribute(name)
        if attribute is None:
            raise CorpusError(unknown_attribute(name, choices(index)))
        if attribute in _UNLEARNABLE:
            raise CorpusError(tr("{} Choose another attribute.", _UNLEARNABLE[attribute]))
        if labels:
            raise CorpusError(
                tr("Labels choose among chunks or spans, and {} is a token attribute.", quoted(attribute))
            )
        return Target("attribute", attribute)

    def values(self, index: Index, numbers: Array) -> Sequence[str]:
        name = self.name if self.kind == "attribute" else HIDDEN + self.name
        return text_of(index, numbers, [name]).columns[name]

    def units(self, index: Index, numbers: Array) -> list[Unit]:
        """Spans without a label only anchor links, and are left out."""
        return [
            Unit(token, token + size, label)
            for token, value in enumerate(self.values(index, numbers))
            if value != ABSENT
            for size, label, *_ in records(value)
            if (label in self.labels if self.labels else label or self.kind == "chunk")
        ]

    def tags(self, index: Index, numbers: Array) -> Sequence[str]:
        if self.kind == "attribute":
            return self.values(index, numbers)
        return tags_of(self.units(index, numbers), int(index.places(numbers)[2].sum()))


def layers(index: Index) -> list[str]:
    return [kind for kind in index.unit_kinds if kind not in (PHRASE, LEAVES)]


def choices(index: Index) -> list[str]:
    """Everything that can be learned from this corpus."""
    names = [*layers(index), *sorted(index.attributes, key=lambda name: name != "pos")]
    return [name for name in dict.fromkeys(names) if name not in _UNLEARNABLE]


def inputs_for(stream: Stream, target: Target, given: Sequence[str] | None) -> list[str]:
    """By default, the tags that nearly all tokens have, unless a tag is what is learned."""
    if given is not None:
        names = [own for own in dict.fromkeys(attribute_named(stream.index, name) for name in given) if own != "word"]
        if target.name in names:
            raise CorpusError(tr("A model cannot learn {} from {} itself.", target.name, target.name))
        return names
    names = [] if target.name in _TAGS else ["pos", "xpos"] if "upos" in stream.index.attributes else ["pos"]
    columns = {name: stream.column(name) for name in names if stream.index.attribute(name)}
    lacking = {name: np.count_nonzero(ids == (lexicon.find(ABSENT) or -1)) for name, (lexicon, ids) in columns.items()}
    return [name for name, absent in lacking.items() if 10 * absent <= stream.index.tokens]


def attribute_named(index: Index, name: str) -> str:
    if (attribute := index.attribute(name)) is None:
        raise CorpusError(unknown_attribute(name, index.attributes))
    return attribute


def text_of(index: Index, numbers: Array, names: Sequence[str]) -> Text:
    segments, starts, sizes = index.places(numbers)
    where = np.repeat(segments, sizes), arrays.ranges(starts, sizes)
    return Text(sizes, {name: index.values(name, *where) if len(numbers) else [] for name in names})


def runs(lengths: Array, size: int) -> Iterator[slice]:
    """Sentences of about `size` tokens in all, at a time."""
    firsts = np.flatnonzero(np.diff(arrays.offsets(lengths)[:-1] // size, prepend=-1)).tolist()
    return map(slice, firsts, [*firsts[1:], len(lengths)])


def tags_of(units: Sequence[Unit], size: int) -> list[str]:
    """BIOES tags. Of units that overlap, the longest is kept."""
    tags = [OUTSIDE] * size
    for start, end, label in sorted(units, key=lambda unit: unit.start - unit.end):
        if tags[start:end].count(OUTSIDE) == end - start:
            letters = "S" if end - start == 1 else f"B{'I' * (end - start - 2)}E"
            tags[start:end] = [f"{letter}-{label}" if label else letter for letter in letters]
    return tags


def units_of(tags: Sequence[str]) -> list[Unit]:
    units, start = [], 0
    for token, tag in enumerate(tags):
        if tag[0] in "BS":
            start = token
        if tag[0] in "ES":
            units.append(Unit(start, token + 1, tag[2:]))
        if tag[0] not in "BI":
            start = token + 1
    return units


def script(word: str, value: str) -> str:
    """How a word turns into a value such as its lemma: whether it is lowered, how much is cut, and what is added."""
    is_lowered = value == value.lower()
    word = word.lower() if is_lowered else word
    kept = next((n for n, (a, b) in enumerate(zip(word, value, strict=False)) if a != b), min(len(word), len(value)))
    return f"{'l' if is_lowered else 'k'}{len(word) - kept}+{value[kept:]}"


def rewritten(word: str, script: str) -> str:
    cut, _, added = script[1:].partition("+")
    word = word.lower() if script[0] == "l" else word
    return word[: max(len(word) - int(cut), 0)] + added or word
