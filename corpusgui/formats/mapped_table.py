"""The index's columns straight from a batch of mapped sentences, with no object for each chunk or phrase.

The result is that of `table_of`. Whatever is irregular takes the plain way, through sentences.
"""

from collections.abc import Mapping, Sequence
from itertools import chain, compress, repeat
from operator import add, not_

import numpy as np

from corpusgui.base.errors import Malformed
from corpusgui.base.language import tr
from corpusgui.formats import xmlpaths, xmlscan
from corpusgui.formats.mapped_reading import EDGE, Batch, Parts
from corpusgui.formats.mapping import Units, XmlMapping
from corpusgui.formats.xmlscan import Element, local_name
from corpusgui.model import units
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import ROOT, Meta
from corpusgui.model.picked import Array
from corpusgui.model.sentence import Sentence
from corpusgui.model.table import (
    DANGLING,
    NO_HEAD,
    Chunks,
    Columns,
    Table,
    first_layer,
    main_tokens,
    notes_of,
    plain_text,
    table_of,
    tabulate,
)
from corpusgui.model.units import OUTSIDE

_GAPS = {ABSENT: " ", "right": ""}
_TREE_BYTES = 1 << 18
"""So much XML makes a tree that stays in the processor's cache while it is walked again and again."""
_ARCS = ("head", "deprel", "deps")


def table(mapping: XmlMapping, blocks: Sequence[bytes], frame: str, inherited: Sequence[Meta]) -> Table:
    step = max(len(blocks) * _TREE_BYTES // sum(map(len, blocks)), 1)
    pieces = (slice(at, at + step) for at in range(0, len(blocks), step))
    tables = [_table(Batch(mapping, xmlscan.parse(blocks[own], frame)), inherited[own]) for own in pieces]
    if len(tables) == 1:
        return tables[0]
    names, notes = [name for own in tables for name in own.names], [note for own in tables for note in own.notes]
    joined = tabulate(names, notes, [dict(own.columns) for own in tables])
    return joined._replace(sizes=[size for own in tables for size in own.sizes])


def _table(batch: Batch, inherited: Sequence[Meta]) -> Table:
    mapping, parts = batch.mapping, list(batch)
    if not all(own.nodes for own in parts):
        raise Malformed(tr("this sentence has no tokens"))
    columns = dict(batch.columns)
    if mapping.has_heads:
        arcs = [own.arc_columns() for own in parts]
        columns |= {
            name: list(chain.from_iterable(own)) for name, own in zip(_ARCS, zip(*arcs, strict=True), strict=True)
        }
    if has_empty := True in batch.is_empty:
        is_token = list(map(not_, batch.is_empty))
        columns = {name: list(compress(column, is_token)) for name, column in columns.items()}
    columns = {n: own for n, own in columns.items() if n == "word" or own.count(ABSENT) < len(own)}
    sizes = [len(own.tokens) for own in parts]
    edges = np.cumsum([0, *sizes]).tolist()
    ranges = list(map(slice, edges, edges[1:]))
    if mapping.units or mapping.brackets:
        flat = None if has_empty else _Flat(batch, sizes).layers(columns)
        columns |= _plain_layers(parts, ranges, columns) if flat is None else flat
    if elliptical := [
        own.start for own, part in zip(ranges, parts, strict=True) if 0 < len(part.tokens) < len(part.nodes)
    ]:
        columns[units.EMPTY] = units.marks(edges[-1], elliptical)
    words = columns["word"]
    if "upos" in columns:
        tagged = [Sentence({n: tuple(columns[n][r]) for n in ("word", "upos", "xpos") if n in columns}) for r in ranges]
        columns["pos"] = [tag for sentence in tagged for tag in sentence.stored(sentence.resolve("pos"))]
    else:
        columns["pos"] = columns.get("xpos") or [ABSENT] * len(words)
    notes = [_notes(own.meta() + meta, columns, at) for own, meta, at in zip(parts, inherited, ranges, strict=True)]
    return Table(sizes, [own.id for own in parts], notes, columns)


def _notes(meta: Meta, columns: Columns, at: slice) -> str:
    words = columns["word"][at]
    if "text" not in dict(meta) and "misc" not in columns and words:
        joins = columns["join"][at] if "join" in columns else ()
        if _GAPS.keys() >= set(joins):
            spaced = "right" in joins and "".join(map(add, words[:-1], map(_GAPS.__getitem__, joins))) + words[-1]
            lines = [f"# text = {spaced or plain_text(words)}", *[f"# {name} = {value}" for name, value in meta]]
            if (notes := "\n".join(lines)).count("\n") == len(meta):
                return notes + "\n"
    return notes_of(Sentence({n: tuple(columns[n][at]) for n in ("word", "join", "misc") if n in columns}, meta))


def _plain_layers(parts: Sequence[Parts], ranges: Sequence[slice], columns: Columns) -> Mapping[str, Sequence[str]]:
    names = [name for name in ("word", "head", "deprel") if name in columns]
    sentences = [
        own.with_units({name: columns[name][at] for name in names}, (("text", " "),))
        for own, at in zip(parts, ranges, strict=True)
    ]
    return {name: column for name, column in table_of(sentences).columns.items() if name != "pos"}


class _Flat:
    """Each method gives None where the file is not regular enough for it."""

    def __init__(self, batch: Batch, sizes: Sequence[int]) -> None:
        self._batch, self._sizes, self._size = batch, sizes, len(batch.nodes)
        self._sentences = np.repeat(np.arange(len(sizes)), sizes)
        """That of each token."""

    def layers(self, columns: Columns) -> Columns | None:
        mapping = self._batch.mapping
        if mapping.brackets or mapping.pointer or (mapping.chunks and mapping.has_heads):
            return None
        found: Columns = {}
        for spec in mapping.units:
            elements = self._batch.find(spec.element, self._batch.scope)
            if spec is mapping.phrases:
                own = self._phrases(spec, elements) if elements else {}
            elif spec is mapping.spans:
                own = self._spans(spec, elements) if elements else {}
            else:
                own = self._chunks(spec, elements, columns) if elements else None
            if own is None:
                return None
            found |= own
        return found

    def _values(self, where: xmlpaths.Place, elements: Sequence[Element]) -> list[str]:
        values = xmlpaths.column(where, elements, self._batch.scope)
        return [value or "" for value in values]

    def _owners(self, children: Sequence[Element], elements: Sequence[Element]) -> Array:
        """For each child, the nearest of these elements above it."""
        numbers: dict[Element | None, int] = dict.fromkeys(self._batch.roots, OUTSIDE)
        numbers.update(zip(elements, range(len(elements)), strict=True))
        parents = list(map(Element.getparent, children))
        for parent in set(parents).difference(numbers):
            assert parent is not None
            numbers[parent] = next(numbers[above] for above in parent.iterancestors() if above in numbers)
        return np.fromiter(map(numbers.__getitem__, parents), int, len(parents))

    def _extents(self, spec: Units, elements: Sequence[Element]) -> tuple[Array, Array] | None:
        if spec.members or (self._owners(elements, elements) >= 0).any():
            return None
        owners = self._owners(self._batch.nodes, elements)
        tokens = np.flatnonzero(owners >= 0)
        counts = np.bincount(owners[tokens], minlength=len(elements))
        if not counts.all() or self._batch.mapping.order:
            return None
        starts = tokens[np.cumsum(counts) - counts]
        return starts, starts + counts

    def _spans(self, spec: Units, elements: Sequence[Element]) -> Columns | None:
        if not (extents := self._extents(spec, elements)):
            return None
        labels = [Parts.span_label(spec, element) for element in elements]
        no_arcs = units.Arcs(np.empty(0, int), np.empty(0, int), ())
        return {units.HIDDEN + units.SPAN: units.column(self._size, units.Units(*extents, labels), no_arcs)}

    def _chunks(self, spec: Units, elements: Sequence[Element], columns: Columns) -> Columns | None:
        if not (extents := self._extents(spec, elements)):
            return None
        starts, ends = extents
        leading = np.flatnonzero(np.diff(self._sentences[starts], prepend=-1))
        is_first = spec is self._batch.mapping.chunks[0]
        if len(leading) < len(self._sizes) or (spec.head and not is_first):
            return None
        if spec.starts:
            chosen = np.flatnonzero(list(map(bool, self._values(spec.starts, elements))))
            if spec.head or spec.label or not np.isin(leading, chosen).all():
                return None
            elements, starts, ends = (
                [elements[n] for n in chosen.tolist()],
                starts[chosen],
                ends[np.append(chosen[1:], [0]) - 1],
            )
        heads = np.full(len(elements), NO_HEAD)
        if spec.head:
            owners = self._sentences[starts]
            firsts, counts = leading[owners], np.bincount(owners)[owners]
            places = np.arange(len(elements)) - firsts + (spec.first_id or 0)
            if spec.id and self._values(spec.id, elements) != list(map(str, places.tolist())):
                return None
            own = self._numbers(spec.head, elements, spec.first_id or 0, {spec.root_head: ROOT})
            if own is None:
                return None
            heads = np.where(own < 0, own, np.where(own < counts, own + firsts, DANGLING))
        relations = self._values(spec.relation, elements)
        chunks = Chunks(starts, ends, self._values(spec.label, elements), heads, relations)
        found = chunks.columns(spec.layer, self._size, relations if spec.head else None)
        if spec.head:
            if (contents := self._contents(spec, elements, starts)) is None or "deprel" in columns:
                return None
            found |= chunks.token_arcs(self._sizes, main_tokens(chunks, contents), columns)
        return found | (first_layer(found, spec.layer) if is_first else {})

    def _numbers(
        self, where: xmlpaths.Place, elements: Sequence[Element], first: int, known: dict[str, int]
    ) -> Array | None:
        """Values that count from `first`, as numbers from 0."""
        values = self._values(where, elements)
        numbers = {v: int(v) - first for v in set(values) if v.isascii() and v.isdecimal() and len(v) < 9}
        numbers = {v: n for v, n in numbers.items() if n >= 0 and v == str(n + first)} | known
        return np.array(list(map(numbers.__getitem__, values))) if numbers.keys() >= set(values) else None

    def _contents(self, spec: Units, elements: Sequence[Element], starts: Array) -> Array | None:
        batch = self._batch
        if not spec.content:
            return np.full(len(elements), -1)
        firsts = np.repeat(np.cumsum(self._sizes) - self._sizes, self._sizes)
        if batch.ids and list(batch.ids) != list(
            map(str, (np.arange(self._size) - firsts + batch.mapping.first).tolist())
        ):
            return None
        own = self._numbers(spec.content, elements, batch.mapping.first, {})
        return None if own is None else own + firsts[starts] - starts

    def _phrases(self, spec: Units, elements: Sequence[Element]) -> Columns | None:
        batch, size = self._batch, self._size
        parents, found = self._owners([*batch.nodes, *elements], elements), {}
        if spec.members:
            path = spec.members[0]
            if not path.steps or (parents >= 0).any() or not batch.ids:
                return None
            members = path.steps[0].within(batch.scope)
            holders: dict[Element | None, int] = {element: number for number, element in enumerate(elements)}
            sources: Array = np.array([holders.get(member.getparent(), OUTSIDE) for member in members], int)
            numbers = {name: n for n, name in enumerate([*batch.ids, *self._values(spec.id, elements)])}
            targets = np.fromiter(map(numbers.get, self._values((path.rest,), members), repeat(OUTSIDE)), int)
            sentences = np.append(self._sentences, self._owners(elements, batch.roots))
            is_regular = len(numbers) == len(parents) and len(np.unique(targets)) == len(targets) and "" not in numbers
            if (
                not is_regular
                or (sources < 0).any()
                or (targets < 0).any()
                or (sentences[sources + size] != sentences[targets]).any()
            ):
                return None
            parents[targets] = sources
            if spec.edge:
                labels, edges = self._values(spec.edge, members), np.full(len(parents), ABSENT, object)
                edges[targets] = list(map({"": ABSENT, batch.mapping.absent: ABSENT}.get, labels, labels))
                found[EDGE] = edges[:size].tolist()
        leaves, above = parents[:size], parents[size:]
        depths, at = np.zeros(len(elements), int), above
        while (at >= 0).any():
            depths, at = depths + (at >= 0), np.where(at >= 0, above[at], OUTSIDE)
            if depths.max() > 100:
                return None
        order = np.argsort(depths, kind="stable")  # Of those that start at one token, the outer comes first.
        places = np.append(np.argsort(order), [OUTSIDE])
        names = self._values(spec.label, elements) if spec.label else [local_name(e.tag) for e in elements]
        return found | units.phrase_columns(
            size, [names[n] for n in order.tolist()], places[above[order]], places[leaves]
        )
