"""The two halves of a treebank, kept apart: the text that a parser may see, and the brackets that it is to find."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from corpusgui.assist.rules.grammar import CHUNKS, DEPENDENCIES, EDGE, KINDS, PHRASES, Bracket, Layer
from corpusgui.base.errors import CorpusError
from corpusgui.base.language import tr
from corpusgui.base.wording import kind_name, listed
from corpusgui.index.arrays import Array
from corpusgui.model import trees
from corpusgui.model.layers import ROOT, WRAPPERS
from corpusgui.model.sentence import Sentence

MARGIN = 3
"""Edge marks between sentences, so that no context reaches into another."""
_CATEGORY = re.compile(r".[^-=;]*")


class Text(NamedTuple):
    """Words and tags in one stream. Each attribute is a list of values, and each position's number in that list."""

    columns: dict[str, tuple[list[str], Array]]
    starts: Array
    size: int

    def sentence_of(self, positions: Array) -> Array:
        return np.searchsorted(self.starts, positions, "right") - 1


def text_of(sentences: Sequence[Sentence], layer: Layer) -> Text:
    def column(name: str) -> tuple[list[str], Array]:
        values, margin = [EDGE] * MARGIN, (EDGE,) * MARGIN
        for sentence in sentences:
            values += sentence.stored(sentence.resolve(name))
            values += margin
        ids: dict[str, int] = defaultdict(count().__next__)
        numbers = np.fromiter(map(ids.__getitem__, values), np.int32, len(values))
        return list(ids), numbers

    tags, words = column(layer.tags), column("lemma" if layer.morphemes else "word")
    columns = {"tag": tags, "detail": column(layer.detail)}
    lowered = [word.lower() for word in words[0]]
    for name, (values, numbers), part in (
        ("firsttag", tags, 0),
        ("lasttag", tags, -1),
        ("firstword", (lowered, words[1]), 0),
        ("word", (lowered, words[1]), -1),
    ):
        columns[name] = [value.split("+")[part] or value for value in values] if layer.morphemes else values, numbers
    columns["ending"] = [word if word == EDGE else word[-2:] for word in columns["word"][0]], words[1]
    edges = np.cumsum([MARGIN, *(len(sentence) + MARGIN for sentence in sentences)])
    return Text(columns, edges[:-1], int(edges[-1]))


def kinds_of(sentence: Sentence) -> list[str]:
    return [
        kind
        for kind in KINDS
        if (sentence.chunks or sentence.has("chunk") if kind == CHUNKS else has(sentence, Layer(kind)))
    ]


def layer_of(sentences: Sequence[Sentence], kind: str | None, seen: Collection[str]) -> Layer:
    """What to learn from these sentences. Without `kind`, the first of phrases, chunks and dependencies in `seen`."""
    name = next((sentence.chunks[0].name for sentence in sentences if sentence.chunks), "")
    found = [
        own
        for own in (PHRASES, CHUNKS, DEPENDENCIES)
        if own in seen and (name or own != CHUNKS or kind not in (None, own))
    ]
    if kind not in (None, *KINDS):
        raise CorpusError(tr("The layer must be chunks, phrases or dependencies, not {}.", kind))
    if not found or (kind and kind not in found):
        hint = tr(" It has {}.", listed(map(kind_name, found))) if found else ""
        raise CorpusError(
            tr(
                "This corpus has no {} to learn from.{}",
                kind_name(kind) if kind else tr("chunks, phrases or dependencies"),
                hint,
            )
        )
    kind = kind or found[0]
    present = [own for own in ("xpos", "cform", "upos") if 2 * sum(s.has(own) for s in sentences) > len(sentences)]
    tags = "xpos" if "xpos" in present else "pos"
    detail = next((own for own in present if own != "xpos"), "") if tags == "xpos" else ""
    joined = sum(any("+" in tag[1:-1] for tag in s.stored("xpos")) and s.has("lemma") for s in sentences)
    layer = Layer(kind, name if kind == CHUNKS else "", tags, detail, 2 * joined > len(sentences))
    if not is_tagged(sentences, layer):
        raise CorpusError(tr("Rules are learned from part-of-speech tags, and this corpus has none."))
    return layer


def is_tagged(sentences: Iterable[Sentence], layer: Layer) -> bool:
    return any(sentence.has(sentence.resolve(layer.tags)) for sentence in sentences)


def has(sentence: Sentence, layer: Layer) -> bool:
    if layer.kind == CHUNKS:
        return sentence.layer(layer.name) is not None or sentence.has(layer.name)
    if layer.kind == PHRASES:
        return any(phrase.label not in WRAPPERS for phrase in sentence.phrases)
    return sentence.has("head") or sentence.arc_layer() is not None


def category(label: str) -> str:
    """A phrase's label without its function tags and indices: NP for NP-SBJ-1."""
    match = _CATEGORY.match(label)
    return match[0] if match else label


def brackets(sentence: Sentence, layer: Layer) -> list[Bracket]:
    """The constituents, outermost first. Those that are empty or discontinuous are left out."""
    if layer.kind == CHUNKS:
        own = sentence.layer(layer.name)
        return [(c.start, c.end, c.label or layer.name) for c in (own.chunks if own else ()) if c.start < c.end]
    if layer.kind == PHRASES:
        phrases = sentence.phrases
        return [
            (start, end, category(phrases[node].label))
            for start, end, node in phrase_extents(sentence)
            if phrases[node].parent is not None or phrases[node].label not in WRAPPERS
        ]
    tags = sentence.column("pos")
    extents = _extents(heads_of(sentence), [(token,) for token in range(len(sentence))])
    return [(start, end, head_label(tags[node])) for start, end, node in extents if end - start > 1]


def head_label(tag: str) -> str:
    return category(tag) + "P"


def heads_of(sentence: Sentence) -> list[int | None]:
    arcs = sentence.arc_layer()
    return [arc.head for arc in trees.token_arcs_from_chunks(sentence, arcs)] if arcs else sentence.heads


def phrase_extents(sentence: Sentence) -> list[tuple[int, int, int]]:
    return _extents([phrase.parent for phrase in sentence.phrases], [phrase.tokens for phrase in sentence.phrases])


def _extents(parents: Sequence[int | None], tokens: Sequence[Sequence[int]]) -> list[tuple[int, int, int]]:
    """Start, end and number of each node whose tokens are neighbours. Nodes in a cycle are never reached."""
    children: dict[int, list[int]] = defaultdict(list)
    for node, parent in enumerate(parents):
        children[parent if parent is not None and 0 <= parent < len(parents) else ROOT].append(node)
    order = children[ROOT]
    for node in order:
        order += children[node]
    seen: dict[int, tuple[int, int, int]] = {}
    for node in reversed(order):
        parts = [(t, t + 1, 1) for t in tokens[node]] + [seen[child] for child in children[node] if child in seen]
        if parts:
            starts, ends, sizes = zip(*parts, strict=True)
            seen[node] = min(starts), max(ends), sum(sizes)
    whole = [(start, end, node) for node, (start, end, size) in reversed(seen.items()) if end - start == size]
    return sorted(whole, key=lambda extent: (extent[0], -extent[1]))


def gold_of(sentences: Sequence[Sentence], layer: Layer, text: Text) -> list[Bracket]:
    """The brackets of all sentences, at their positions in the text."""
    return [
        (first + start, first + end, label)
        for first, sentence in zip(text.starts.tolist(), sentences, strict=True)
        for start, end, label in brackets(sentence, layer)
    ]
