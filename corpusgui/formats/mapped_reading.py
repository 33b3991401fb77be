"""From the elements of sentences to the model, as a mapping says."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, chain, pairwise, repeat
from typing import NamedTuple, cast

from corpusgui.base.errors import Malformed
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.formats import mecab, phrase_order, xmlpaths, xmlscan
from corpusgui.formats.mapping import SENTENCE, Units, XmlMapping, column_name
from corpusgui.formats.xmlpaths import BLANK, Place, Values
from corpusgui.formats.xmlscan import Element, local_name
from corpusgui.formats.xmltokens import attribute_columns
from corpusgui.model import trees
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import ROOT, Chunk, ChunkLayer, EmptyNode, Meta, Pairs, Phrase, Span
from corpusgui.model.sentence import MAX_TOKENS, Sentence
from corpusgui.model.table import Columns

EDGE = "edge"
"""The column, and the attribute of a phrase, that holds its function in the phrase above it."""
_NUMBERS = tuple(map(str, range(MAX_TOKENS + 2)))


class Arc(NamedTuple):
    """`head` is a node as CoNLL-U names it: 3, 3.1, 0 for the root, or _."""

    head: str
    relation: str
    element: Element | None = None


class Unit(NamedTuple):
    element: Element
    tokens: list[int]


@lru_cache(maxsize=256)
def _tags(where: Place) -> tuple[str, ...]:
    return tuple({path.steps[-1].tag for path in where})


def selected(where: Place, scope: Element) -> list[Element]:
    """In the order of the file."""
    if len(where) == 1:
        return where[0].select(scope)
    found = list(scope.iterdescendants(*_tags(where)))
    for path in where:
        if len(path.steps) > 1 or path.steps[0].attribute:
            return list(filter({element for path in where for element in path.select(scope)}.__contains__, found))
    return found


class Batch:
    """Sentences with one parent. Their values are read for all of them at once, which is what makes it quick."""

    def __init__(self, mapping: XmlMapping, roots: Sequence[Element]) -> None:
        self.mapping, self.roots = mapping, roots
        scope = roots[0].getparent()
        assert scope is not None
        self.scope = scope
        ignored = scope.iter(*(f"{{*}}{name}" for name in mapping.ignore)) if mapping.ignore else ()
        self.hidden = {element for top in ignored for element in top.iter()}
        groups = [self.find(mapping.token, root) for root in roots]
        if mapping.order:
            groups = list(map(self._in_order, groups, roots))
        self.nodes = list(chain.from_iterable(groups))
        """The elements of the tokens and the empty nodes."""
        self.bounds = list(pairwise(accumulate(map(len, groups), initial=0)))
        self._attributes: Mapping[str, Values] = attribute_columns(self.nodes, None)
        self.is_empty = [value is not None for value in self.values(mapping.empty)] if mapping.empty else []
        self.ids = self.values(mapping.id) if mapping.id else []
        self.heads = self.values(mapping.head) if mapping.head else []
        self.columns = self._columns()

    def __iter__(self) -> Iterator["Parts"]:
        return (Parts(self, root, *bounds) for root, bounds in zip(self.roots, self.bounds, strict=True))

    def find(self, where: Place, root: Element) -> list[Element]:
        found = selected(where, root)
        return [element for element in found if element not in self.hidden] if self.hidden else found

    def values(self, where: Place) -> Values:
        return xmlpaths.column(where, self.nodes, self.scope, self._attributes)

    @cached_property
    def links(self) -> dict[Element, tuple[str | None, str | None, str | None]]:
        """The dependent, the head and the relation of each stand-off arc."""
        spec = self.mapping.dependencies
        assert spec
        found = self.find(spec.element, self.scope)
        ends = (xmlpaths.column(where, found, self.scope) for where in (spec.dependent, spec.head, spec.relation))
        return dict(zip(found, zip(*ends, strict=True), strict=True))

    def _in_order(self, nodes: list[Element], root: Element) -> list[Element]:
        places = xmlpaths.column(self.mapping.order, nodes, root)
        for node, value in zip(nodes, places, strict=True):
            if not (value and value.replace(".", "", 1).isdecimal()):
                raise Malformed(
                    tr("the place of this token is {}, not a number", quoted(value or "")), xmlscan.line_of(node)
                )
        numbers = list(map(float, places))  # type: ignore[arg-type]
        return [nodes[at] for at in sorted(range(len(nodes)), key=numbers.__getitem__)]

    def _columns(self) -> Columns:
        mapping, nodes = self.mapping, self.nodes
        blank: dict[str | None, str] = dict.fromkeys((None, "", mapping.absent), ABSENT)
        texts = [node.text or "" for node in nodes] if mapping.inner_spaces else []
        found = {name: self.values(where) for name, where in mapping.columns.items() if name != "word"}
        is_bare = texts and mapping.word == xmlpaths.place(".") and not any(map(len, nodes))
        written: Values = list(map(str.strip, texts, repeat(BLANK))) if is_bare else self.values(mapping.word)
        words = cast(Sequence[str], written) if all(written) else [word or "" for word in written]
        for name, values in self._attributes.items():
            if name not in mapping.mapped:
                found.setdefault(column_name(name), values)
        columns: Columns = {"word": words}
        for name, own in found.items():
            if own and (own[0] is not None or own.count(None) < len(own)):
                is_full = all(own) and (not mapping.absent or mapping.absent not in own)
                columns[name] = own if is_full else list(map(blank.get, own, own))  # type: ignore[assignment,arg-type]
        if mapping.features:
            columns |= _features(self.values(mapping.features), words, columns)
        if mapping.inner_spaces:
            ends = texts if is_bare else [(node[-1].tail if len(node) else node.text) or "" for node in nodes]
            columns["join"] = [ABSENT if text and text[-1] in BLANK else "right" for text in ends]
        elif mapping.no_space and "no" in (marks := self.values(mapping.no_space)):
            columns["join"] = ["right" if mark == "no" else ABSENT for mark in marks]
        return columns


class Parts:
    """One sentence of a batch: its elements by what they are, and what they say."""

    def __init__(self, batch: Batch, root: Element, start: int, end: int) -> None:
        self.batch, self.mapping, self.root = batch, batch.mapping, root
        self.range = own = slice(start, end)
        self.nodes = self.tokens = batch.nodes[own]
        self.keys: Sequence[str] = _NUMBERS[1 : end - start + 1]
        """Each node as CoNLL-U names it."""
        self.has_empty = True in batch.is_empty[own]
        if end - start > MAX_TOKENS:
            raise Malformed(tr("this sentence is longer than the limit of {:,} tokens", MAX_TOKENS))
        if self.has_empty:
            self.keys = node_keys(batch.is_empty[own])
            self.tokens = [node for node, key in zip(self.nodes, self.keys, strict=True) if "." not in key]
        self.id = xmlpaths.get(self.mapping.sentence_id, root) or ""

    @cached_property
    def ids(self) -> Values:
        first = self.mapping.first
        return self.batch.ids[self.range] or list(map(str, range(first, first + len(self.nodes))))

    @property
    def root_head(self) -> str:
        return self.mapping.pointer + self.id if self.mapping.root_head == SENTENCE else self.mapping.root_head

    @cached_property
    def key_of(self) -> dict[str | None, str]:
        """The node that a reference means. Of two with one id, the first."""
        keys: dict[str | None, str] = dict(zip(reversed(self.ids), reversed(self.keys), strict=True))
        if pointer := self.mapping.pointer:
            keys |= {pointer + name: key for name, key in keys.items() if name}
        keys.setdefault(self.root_head, "0")
        keys[None] = keys[""] = ABSENT
        return keys

    @cached_property
    def places(self) -> dict[Element | None, int]:
        return {node: number for number, node in enumerate(self.nodes)}

    def token_of(self, reference: str | None) -> int | None:
        key = self.key_of.get(reference, ABSENT)
        return int(key) - 1 if key.isdecimal() and key != "0" else None

    def arcs(self) -> tuple[list[str], Sequence[str], Sequence[Element | None]]:
        """For each node its head, its relation, and the stand-off element that says so."""
        mapping, size = self.mapping, len(self.nodes)
        relations = self.batch.columns["deprel"][self.range] if "deprel" in self.batch.columns else [ABSENT] * size
        links: Sequence[Element | None] = [None] * size
        dangling = _NUMBERS[len(self.tokens) + 1]
        if mapping.dependencies:
            key_of, ends = self.key_of, self.batch.links
            by_key = {
                key_of.get(ends[e][0]): e for e in reversed(self.batch.find(mapping.dependencies.element, self.root))
            }
            links = list(map(by_key.get, self.keys))
            heads = [ABSENT if link is None else key_of.get(ends[link][1], dangling) for link in links]
            relations = [own if e is None else ends[e][2] or own for e, own in zip(links, relations, strict=True)]
        elif mapping.nested:
            keys = dict(zip(self.nodes, self.keys, strict=True))
            heads = [next((keys[e] for e in node.iterancestors() if e in keys), "0") for node in self.nodes]
        elif mapping.head:
            heads = list(map(self.key_of.get, self.batch.heads[self.range], [dangling] * size))
        else:
            heads = [ABSENT] * size
        if not mapping.root_head and ABSENT in heads:
            heads, relations = with_roots(mapping, self.keys, heads, relations)
        return heads, relations, links

    def secondary(self) -> dict[Element | None, list[Arc]]:
        found: dict[Element | None, list[Arc]] = {}
        if spec := self.mapping.secondary:
            for element in self.batch.find(spec.element, self.root):
                if (head := self.key_of.get(xmlpaths.get(spec.head, element), ABSENT)) != ABSENT:
                    arc = Arc(head, xmlpaths.get(spec.relation, element) or ABSENT, element)
                    found.setdefault(element.getparent(), []).append(arc)
        return found

    def arc_columns(self) -> tuple[Sequence[str], Sequence[str], Sequence[str]]:
        """HEAD, DEPREL and DEPS of the nodes. DEPS has further heads, and the arcs to and from empty nodes."""
        heads, relations, _ = self.arcs()
        deps, secondary = [ABSENT] * len(heads), self.secondary()
        further = [self.places[node] for node in secondary if node in self.places]
        for number in range(len(heads)) if self.has_empty else further:
            arcs = secondary.get(self.nodes[number], [])
            if heads[number] != ABSENT and "." in self.keys[number] + heads[number]:
                arcs, heads[number] = [Arc(heads[number], relations[number]), *arcs], ABSENT
            if arcs:
                deps[number] = joined_deps(arcs)
        return heads, relations, deps

    def with_units(self, columns: Columns, meta: Meta, empty_nodes: tuple[EmptyNode, ...] = ()) -> Sentence:
        mapping = self.mapping
        layers = tuple([ChunkLayer(spec.layer, chunks) for spec in mapping.chunks if (chunks := self.chunks(spec))])
        spans = self.spans(mapping.spans) if mapping.spans else ()
        phrases = self._phrases(mapping.phrases, columns) if mapping.phrases else ()
        if mapping.brackets:
            phrases, tags = phrase_order.from_brackets(xmlpaths.get(mapping.brackets, self.root) or "")
            phrases = phrases if len(tags) == len(self.tokens) else ()
        kept = {n: tuple(own) for n, own in columns.items() if n == "word" or own.count(ABSENT) < len(own)}
        return Sentence(kept, meta, layers, (), empty_nodes, phrases, spans)

    def sentence(self) -> Sentence:
        columns = {name: column[self.range] for name, column in self.batch.columns.items()}
        if self.mapping.has_heads or self.has_empty:
            columns["head"], columns["deprel"], columns["deps"] = self.arc_columns()
        return self.with_units(columns, self.meta(), self._take_empty_nodes(columns) if self.has_empty else ())

    def meta(self) -> Meta:
        mapping = self.mapping
        meta = [("sent_id", self.id)] if self.id else []
        if text := mapping.text and xmlpaths.get(mapping.text, self.root):
            meta.append(("text", " ".join(text.split()) if "\n" in text else text))
        mapped = mapping.mapped_on_sentence
        return (*meta, *[(local_name(name), value) for name, value in self.root.items() if name not in mapped])

    def units(self, spec: Units) -> list[Unit]:
        """The chunks or spans that have tokens, in the order of the file."""
        units = [Unit(element, self.members(spec, element)) for element in self.batch.find(spec.element, self.root)]
        units = [unit for unit in units if unit.tokens]
        if not spec.starts:
            return units
        merged: list[Unit] = []
        for unit in units:
            if xmlpaths.get(spec.starts, unit.element):
                merged.append(unit)
            elif merged:
                merged[-1].tokens.extend(unit.tokens)
        return merged

    def chunk_units(self, spec: Units) -> list[Unit]:
        """One that overlaps the chunk before it stays in the file, and is not shown."""
        units: list[Unit] = []
        for unit in sorted(self.units(spec), key=lambda unit: unit.tokens[0]):
            if not units or units[-1].tokens[-1] < unit.tokens[0]:
                units.append(unit)
        return units

    def chunks(self, spec: Units) -> tuple[Chunk, ...]:
        units = self.chunk_units(spec)
        if spec.starts:
            return tuple([Chunk(tokens[0], tokens[-1] + 1) for _, tokens in units])
        numbers: dict[str | None, int | None] = {}
        if spec.head:
            numbers = {spec.root_head: ROOT, **{name: n for n, name in enumerate(self.unit_ids(spec, units))}}
            numbers[None] = numbers[""] = None
        get, chunks = xmlpaths.get, []
        for element, tokens in units:
            start = tokens[0]
            content = self._main(spec.content, element, start) if spec.content else None
            function = self._main(spec.function, element, start) if spec.function else None
            head = numbers.get(get(spec.head, element), len(units)) if numbers else None
            label, relation = get(spec.label, element) or "", get(spec.relation, element) or ""
            chunks.append(
                Chunk(start, tokens[-1] + 1, label, content, function, head, relation, self._others(spec, element))
            )
        return tuple(chunks)

    def unit_ids(self, spec: Units, units: Sequence[Unit]) -> list[str | None]:
        if spec.id:
            return [xmlpaths.get(spec.id, unit.element) for unit in units]
        return [str(number) for number, _ in enumerate(units, spec.first_id or 0)]

    def spans(self, spec: Units) -> tuple[Span, ...]:
        return tuple(
            Span(f"s{n}", self.span_label(spec, element), own[0], own[-1] + 1, attributes=self._others(spec, element))
            for n, (element, own) in enumerate(self.units(spec))
        )

    @staticmethod
    def span_label(spec: Units, element: Element) -> str:
        return xmlpaths.get(spec.label, element) or local_name(element.tag)

    def phrase_tree(self, spec: Units) -> tuple[list[Element], dict[Element, tuple[Element, Element]]]:
        """The phrases in preorder, and for each phrase or token its parent and the element that makes it a child."""
        phrases = self.batch.find(spec.element, self.root)
        parents: dict[Element, tuple[Element, Element]] = {}
        known = set(phrases)
        if spec.members:
            named = dict(zip(self.ids, self.nodes, strict=True)) | {xmlpaths.get(spec.id, p): p for p in phrases}
            named.pop(None, None)
            for phrase in reversed(phrases):
                for member, name in members_of(spec, phrase):
                    if (child := named.get(name.removeprefix(self.mapping.pointer))) is not None:
                        parents[child] = phrase, member
        for child in phrases if spec.members else (*phrases, *self.tokens):
            above = child.getparent()
            while above is not None and above is not self.root and above not in known:
                above = above.getparent()
            if above is not None and above is not self.root:
                parents[child] = above, child
        numbers = {phrase: number for number, phrase in enumerate(phrases)}
        tokens: list[list[int]] = [[] for _ in phrases]
        for number, token in enumerate(self.tokens):
            if token in parents:
                tokens[numbers[parents[token][0]]].append(number)
        above_each = [numbers[parents[phrase][0]] if phrase in parents else None for phrase in phrases]
        for number in trees.faults(above_each):  # The edges of a cycle stay in the file, and are not shown.
            above_each[number] = None
            del parents[phrases[number]]
        return [phrases[number] for number in phrase_order.preorder(above_each, tokens)], parents

    def _phrases(self, spec: Units, columns: Columns) -> tuple[Phrase, ...]:
        elements, parents = self.phrase_tree(spec)
        numbers = {element: number for number, element in enumerate(elements)}
        tokens: list[list[int]] = [[] for _ in elements]
        for number, token in enumerate(self.tokens):
            if token in parents:
                tokens[numbers[parents[token][0]]].append(number)
        edges: dict[Element, str] = {}
        if spec.edge:
            for child in (*self.tokens, *elements):
                edge = xmlpaths.get(spec.edge, parents[child][1] if child in parents else child)
                if edge and edge != self.mapping.absent:
                    edges[child] = edge
            if spec.members:
                columns[EDGE] = [edges.get(token, ABSENT) for token in self.tokens]
        return tuple(
            Phrase(
                xmlpaths.get(spec.label, element) or ("" if spec.label else local_name(element.tag)),
                numbers[parents[element][0]] if element in parents else None,
                tuple(own),
                (((EDGE, edges[element]),) if element in edges else ()) + self._others(spec, element),
            )
            for element, own in zip(elements, tokens, strict=True)
        )

    @cached_property
    def _numbers(self) -> dict[Element, int]:
        return {token: number for number, token in enumerate(self.tokens)}

    def members(self, spec: Units, element: Element) -> list[int]:
        if spec.members:
            found = [self.token_of(name) for _, name in members_of(spec, element)]
        else:
            found = list(map(self._numbers.get, element.iterdescendants()))
        return sorted([number for number in found if number is not None])

    def _main(self, where: Place, chunk: Element, start: int) -> int | None:
        token = self.token_of(xmlpaths.get(where, chunk))
        return None if token is None else token - start

    def _others(self, spec: Units, element: Element) -> Pairs:
        mapped = self.mapping.mapped_on_units[spec]
        return tuple([(local_name(n), v) for n, v in element.items() if n not in mapped and v != self.mapping.absent])

    def _take_empty_nodes(self, columns: Columns) -> tuple[EmptyNode, ...]:
        nodes = []
        places = [number for number, key in enumerate(self.keys) if "." in key]
        for number in places:
            after, _, count = self.keys[number].partition(".")
            values = {name: column[number] for name, column in columns.items() if column[number] not in ("", ABSENT)}
            if "deps" in values:
                values.pop("deprel", None)
            nodes.append(EmptyNode(int(after), int(count), tuple(values.items())))
        for name, column in columns.items():
            columns[name] = kept = list(column)
            for number in reversed(places):
                del kept[number]
        return tuple(nodes)


def _features(fields: Values, words: Sequence[str], columns: Columns) -> Columns:
    cells = [mecab.read(field, word) if field else {} for field, word in zip(fields, words, strict=True)]
    names = dict.fromkeys(chain.from_iterable(dict(zip(map(id, cells), cells, strict=True)).values()))
    olds = ((name, columns.get(name) or repeat(ABSENT)) for name in names)
    return {name: list(map(dict.get, cells, repeat(name), old)) for name, old in olds}  # type: ignore[arg-type]


def node_keys(is_empty: Sequence[bool]) -> list[str]:
    keys, tokens, empty = [], 0, 0
    for own in is_empty:
        tokens, empty = (tokens, empty + 1) if own else (tokens + 1, 0)
        keys.append(f"{tokens}.{empty}" if own else str(tokens))
    return keys


def with_roots(
    mapping: XmlMapping, keys: Sequence[str], heads: Sequence[str], relations: Sequence[str]
) -> tuple[list[str], Sequence[str]]:
    """Where a file does not mark the root, it is a node with no head that has a relation or dependents."""
    if not mapping.dependencies:
        return ["0" if h == ABSENT and r != ABSENT else h for h, r in zip(heads, relations, strict=True)], relations
    above = set(heads)
    rooted = ["0" if head == ABSENT and key in above else head for key, head in zip(keys, heads, strict=True)]
    return rooted, ["root" if head == "0" else own for head, own in zip(rooted, relations, strict=True)]


def joined_deps(arcs: Sequence[Arc]) -> str:
    ordered = sorted({arc[:2] for arc in arcs}, key=lambda arc: (list(map(int, arc[0].split("."))), arc[1]))
    return "|".join(map(":".join, ordered)) or ABSENT


def members_of(spec: Units, element: Element) -> list[tuple[Element, str]]:
    """The ids that a unit names, each with the element that names it."""
    path = spec.members[0]
    if not path.steps:
        return [(element, name) for name in (path.get(element) or "").split()]
    step, rest = path.steps[0], path.rest
    return [(child, rest.get(child) or "") for child in element.iterchildren(step.tag) if step.admits(child)]
