"""Sentences as the flat columns that can be searched."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, chain
from operator import is_
from typing import NamedTuple

import numpy as np

from corpusgui.model import text, trees, units
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import ROOT, ChunkLayer
from corpusgui.model.picked import Array, Picked, combined
from corpusgui.model.sentence import Sentence
from corpusgui.model.units import HIDDEN, OUTSIDE, Arcs, Units

Columns = dict[str, Sequence[str]]
Placed = Sequence[tuple[int, Sentence]]
"""Sentences, each after the number of its first token."""
NO_HEAD, DANGLING = -2, -3

_Layer = tuple[int, Sentence, ChunkLayer]
_LETTERS_APART = re.compile(r"\0(?<=[A-Za-z]\0)[A-Za-z]")


class Table(NamedTuple):
    sizes: Sequence[int]
    """Tokens in each sentence."""
    names: Sequence[str]
    """The id of each sentence."""
    notes: Sequence[str]
    """The metadata of each sentence as CoNLL-U comments. Its text is always among them."""
    columns: Mapping[str, Sequence[str]]
    """Two names for the same values, as `pos` and `upos` mostly are, share one list."""


class Chunks(NamedTuple):
    """One layer of a run of sentences, through which tokens and chunks are numbered."""

    starts: Array
    ends: Array
    labels: Sequence[str]
    heads: Array
    """The number of a chunk, or ROOT, NO_HEAD or DANGLING."""
    relations: Sequence[str]

    @staticmethod
    def of(
        starts: Array, ends: Array, labels: Sequence[str], heads: Array, relations: Sequence[str], counts: Array
    ) -> "Chunks":
        """From heads that are numbered within each sentence, and the number of chunks that each sentence has."""
        firsts, limits = np.repeat(np.cumsum(counts) - counts, counts), np.repeat(counts, counts)
        return Chunks(
            starts,
            ends,
            labels,
            np.where(heads < 0, heads, np.where(heads < limits, heads + firsts, DANGLING)),
            relations,
        )

    def columns(self, name: str, size: int, own_relations: Sequence[str] | None) -> Columns:
        """The layer as IOB tags, and as units. `own_relations` are given if it has arcs of its own."""
        real = self.starts < self.ends
        starts, sizes = self.starts[real], (self.ends - self.starts)[real]
        labels, attached = Picked.of(self.labels), self.heads != NO_HEAD
        inside = np.arange(sizes.sum()) + np.repeat(starts - np.cumsum(sizes) + sizes, sizes)
        blank = Picked.full(size, ABSENT)
        tags = blank.placed(inside, labels.map(_inside)[np.repeat(np.flatnonzero(real), sizes)])
        relations = Picked.of(self.relations)[attached]
        arcs = Arcs(np.maximum(self.heads[attached], OUTSIDE), np.flatnonzero(attached), relations)
        found: Columns = {
            name: tags.placed(starts, labels.map(_beginning)[real]),
            HIDDEN + name: units.column(size, Units(self.starts, self.ends, labels), arcs),
        }
        if own_relations is not None:
            found[relation_attribute(name)] = blank.placed(starts, _stated(own_relations)[real])
            if len(dangling := self.starts[real & (self.heads == DANGLING)]):
                found[units.DANGLERS + name] = units.marks(size, dangling)
        return found

    def token_arcs(self, sizes: Sequence[int], mains: Array, columns: Columns) -> Columns:
        """`head` and `deprel` where only chunks have arcs: their main tokens stand for them."""
        real = self.starts < self.ends
        edges = np.cumsum([0, *sizes])
        sentences = np.searchsorted(edges, self.starts, "right").clip(max=len(sizes)) - 1
        relations = _stated(self.relations)
        is_found = (self.heads >= 0) & real[self.heads.clip(0)]
        heads = np.where(is_found, mains[self.heads.clip(0)], edges[sentences + 1]) - edges[sentences] + 1
        is_absent = (self.heads == NO_HEAD) | relations.equals(ABSENT)
        numbers = combined(_number, np.select([is_absent, self.heads == ROOT], [-1, 0], heads))
        blank = Picked.full(int(edges[-1]), ABSENT)
        return {
            name: Picked.of(columns.get(name) or blank).placed(mains[real], values[real])
            for name, values in (("deprel", relations), ("head", numbers))
        }


def table_of(sentences: Sequence[Sentence]) -> Table:
    """The sentences' own columns, `pos`, their chunk layers as IOB tags, and their units."""
    own: list[Columns] = [
        {**sentence.columns, "pos": sentence.stored(sentence.resolve("pos"))} for sentence in sentences
    ]
    table = tabulate([sentence.id for sentence in sentences], list(map(notes_of, sentences)), own)
    columns = dict(table.columns)
    columns.pop("id", None)  # Every value would be new, and nobody searches for one.
    *firsts, size = accumulate(table.sizes, initial=0)
    placed = list(zip(firsts, sentences, strict=True))
    if multiwords := [(first, sentence.multiwords) for first, sentence in placed if sentence.multiwords]:
        columns[units.WRITTEN] = units.written(size, multiwords)
    if elliptical := [first for first, sentence in placed if sentence.empty_nodes and len(sentence)]:
        columns[units.EMPTY] = units.marks(size, elliptical)
    if chunked := [pair for pair in placed if pair[1].chunks]:
        columns = _with_chunks(columns, table.sizes, chunked)
    if spanned := [pair for pair in placed if pair[1].spans]:
        columns[HIDDEN + units.SPAN] = _spans(size, spanned)
    if parsed := [pair for pair in placed if pair[1].phrases]:
        columns |= _phrases(size, parsed)
    return table._replace(columns=columns)


def searchable(sentence: Sentence) -> Mapping[str, Sequence[str]]:
    return table_of([sentence]).columns


def first_layer(columns: Columns, name: str) -> Columns:
    """A sentence's first layer also goes by the name `chunk`."""
    return {units.CHUNK: columns[name], HIDDEN + units.CHUNK: columns[HIDDEN + name]}


def notes_of(sentence: Sentence) -> str:
    meta = sentence.meta
    if not sentence.metadata("text"):
        is_plain = not sentence.multiwords and "misc" not in sentence.columns and "join" not in sentence.columns
        meta = (("text", plain_text(sentence.words) if is_plain else text.text_of(sentence)), *meta)
    return notes(meta)


def notes(meta: Iterable[tuple[str, str | None]]) -> str:
    return "".join([f"# {name} = {value}".replace("\n", " ") + "\n" for name, value in meta if value is not None])


def plain_text(words: Sequence[str]) -> str:
    """The text of words about whose spacing the file says nothing."""
    joined = "".join(words)
    if joined.isascii():
        return " ".join(words)
    others = text.UNSPACED_RUN.sub("", joined)
    # Each word that is not in such a script has one of the other characters, so their number mostly settles it.
    is_unspaced = (3 * len(others) <= 2 * len(words) and all(words)) or text.is_unspaced(words)
    is_whole = is_unspaced and not (len(others) > 1 and _LETTERS_APART.search("\0".join(words)))
    return joined if is_whole else text.join_words(words, is_unspaced)


def relation_attribute(layer: str) -> str:
    return f"{layer}_rel"


def tabulate(names: Sequence[str], notes: Sequence[str], sentences: Sequence[Columns]) -> Table:
    sizes = [len(columns["word"]) for columns in sentences]
    pieces: dict[str, list[Sequence[str]]] = {}
    flat: Columns = {}
    for name in dict.fromkeys(chain.from_iterable(sentences)):
        own = [columns.get(name) or (ABSENT,) * size for columns, size in zip(sentences, sizes, strict=True)]
        twin = next((other for other in pieces if all(map(is_, own, pieces[other]))), None)
        pieces[name], flat[name] = own, flat[twin] if twin else list(chain.from_iterable(own))
    return Table(sizes, names, notes, flat)


def _with_chunks(columns: Columns, sizes: Sequence[int], placed: Placed) -> Columns:
    by_name: dict[str, list[_Layer]] = {}
    for first, sentence in placed:
        for layer in sentence.chunks:
            by_name.setdefault(layer.name, []).append((first, sentence, layer))
    leading = [(first, sentence, sentence.chunks[0]) for first, sentence in placed]
    flat = {name: _chunks(layers) for name, layers in by_name.items()}
    found: Columns = {}
    for name, (chunks, relations) in flat.items():
        found |= chunks.columns(name, sum(sizes), relations)
    if len({layer.name for _, _, layer in leading}) == 1 and len(by_name[name := leading[0][2].name]) == len(leading):
        found |= first_layer(found, name)
    else:
        found |= _chunks(leading)[0].columns(units.CHUNK, sum(sizes), None)
    columns = {**columns, **found, **columns}
    if holding := [(first, sentence, own) for first, sentence in placed if (own := sentence.arc_layer())]:
        name = holding[0][2].name
        is_whole = len(holding) == len(by_name[name]) and all(layer.name == name for _, _, layer in holding)
        chunks = flat[name][0] if is_whole else _chunks(holding)[0]
        inner = np.array([-1 if c.content is None else c.content for _, _, layer in holding for c in layer.chunks])
        columns |= chunks.token_arcs(sizes, main_tokens(chunks, inner), columns)
    return columns


def main_tokens(chunks: Chunks, contents: Array) -> Array:
    """Each chunk's content head, counted within it, or else its last token."""
    return np.where(
        (contents >= 0) & (contents < chunks.ends - chunks.starts), chunks.starts + contents, chunks.ends - 1
    )


def _chunks(layers: Sequence[_Layer]) -> tuple[Chunks, Sequence[str] | None]:
    """The chunks with their own arcs or those that the tokens imply, and the relations of their own arcs."""
    counts = np.array([len(layer.chunks) for _, _, layer in layers], int)
    rows = list(chain.from_iterable(layer.chunks for _, _, layer in layers))
    starts, ends, labels, _, _, heads, own, _ = zip(*rows, strict=True) if rows else [()] * 8
    relations: Sequence[str] = own
    has_arcs = heads.count(None) < len(heads)
    if any(sentence.has("head") for _, sentence, _ in layers) and rows:
        arcs = chain.from_iterable(trees.chunk_arcs(sentence, layer) for _, sentence, layer in layers)
        heads, relations = zip(*arcs, strict=True)
    offsets = np.repeat([first for first, _, _ in layers], counts)
    numbers = np.array([NO_HEAD if head is None else head for head in heads], int)
    flat = Chunks.of(np.array(starts, int) + offsets, np.array(ends, int) + offsets, labels, numbers, relations, counts)
    return flat, own if has_arcs else None


def _spans(size: int, placed: Placed) -> Picked:
    rows: list[tuple[int, int, str]] = []
    arcs: list[tuple[int, int, str]] = []
    for first, sentence in placed:
        numbers = {span.id: number for number, span in enumerate(sentence.spans, len(rows))} if sentence.links else {}
        rows += [(first + span.start, first + span.end, span.label) for span in sentence.spans]
        arcs += [(numbers.get(k.source, OUTSIDE), numbers.get(k.target, OUTSIDE), k.label) for k in sentence.links]
    return units.column(size, Units(*transposed(rows)), Arcs(*transposed(arcs)))


def transposed(rows: Sequence[tuple[int, int, str]]) -> tuple[Array, Array, Sequence[str]]:
    one, other, names = zip(*rows, strict=True) if rows else ((), (), ())
    return np.array(one, int), np.array(other, int), names


def _phrases(size: int, placed: Placed) -> Mapping[str, Picked]:
    labels: list[str] = []
    parents, leaves = [], [OUTSIDE] * size
    for first, sentence in placed:
        offset, limit = len(labels), len(sentence.phrases)
        for label, parent, tokens, _ in sentence.phrases:
            for token in tokens:
                leaves[first + token] = len(labels)
            parents.append(offset + parent if parent is not None and 0 <= parent < limit else OUTSIDE)
            labels.append(label)
    return units.phrase_columns(size, labels, np.array(parents), np.array(leaves, int))


def _stated(values: Sequence[str]) -> Picked:
    return Picked.of(values).map(lambda value: value or ABSENT)


def _number(head: int) -> str:
    return ABSENT if head < 0 else str(head)


_beginning = lru_cache(maxsize=1 << 12)(lambda label: f"B-{label}" if label else "B")
_inside = lru_cache(maxsize=1 << 12)(lambda label: f"I-{label}" if label else "I")
