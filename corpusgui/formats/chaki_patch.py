"""Putting edits into ChaKi's extended lines: segments, links and groups of either scope, and document attributes."""

import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from corpusgui.base.errors import NotStorable
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.formats import chaki
from corpusgui.formats.alignment import changed_entries
from corpusgui.formats.cabocha_lattice import Lattice
from corpusgui.formats.lines import Lines
from corpusgui.model.layers import Document, Group, Link, Meta, Pairs, Span
from corpusgui.model.sentence import Sentence

Layers = tuple[tuple[Span, ...], tuple[Link, ...], tuple[Group, ...]]


class _Item(NamedTuple):
    """A mark that names segments by their ids, since it has no place yet."""

    kind: str
    label: str
    ids: tuple[str, ...]
    extent: Sequence[int]
    attributes: Pairs


def scopes(sentence: Sentence) -> tuple[Layers, Layers]:
    """What counts within the sentence, and what must count through the document.

    A line counts segments of one scope, so whatever is joined to a shared span is shared too.
    """
    own = {span.id for span in sentence.spans if not span.shared}
    pointers: list[Link | Group] = [*sentence.links, *sentence.groups]
    while leaving := own.intersection(i for ids in map(chaki.ends, pointers) if not own.issuperset(ids) for i in ids):
        own -= leaving

    def layers(is_local: bool) -> Layers:
        return (
            tuple(span for span in sentence.spans if (span.id in own) == is_local),
            tuple(link for link in sentence.links if own.issuperset(chaki.ends(link)) == is_local),
            tuple(group for group in sentence.groups if own.issuperset(group.members) == is_local),
        )

    return layers(True), layers(False)


def local(sentence: Sentence) -> Sentence:
    spans, links, groups = scopes(sentence)[0]
    return replace(sentence, spans=spans, links=links, groups=groups)


def footprint(sentence: Sentence) -> Hashable:
    """All that the marks through the document depend on."""
    edges = chaki.offsets(sentence.words)
    return edges[-1], tuple(_items(scopes(sentence)[1], edges))


def rehomed(sentences: Sequence[Sentence]) -> Sequence[Sentence]:
    """A group is read with the sentence of its first member."""
    homes = {span.id: number for number, one in enumerate(sentences) for span in one.spans if span.shared}
    if not homes:
        return sentences
    groups: list[list[Group]] = [[] for _ in sentences]
    for number, sentence in enumerate(sentences):
        own = {span.id for span in sentence.spans}
        for group in sentence.groups:
            is_foreign = group.members and own.isdisjoint(group.members[:1])
            groups[homes.get(group.members[0], number) if is_foreign else number].append(group)
    return [replace(sentence, groups=tuple(own)) for sentence, own in zip(sentences, groups, strict=True)]


def spellings(lines: Lines, lattice: Lattice) -> dict[str, str]:
    """How the file spells each mark and ATTR line, by how we would."""
    spelled = {}
    for mark in lattice.marks:
        ours = chaki.mark_lines(mark.kind + "_S" * mark.local, mark.label, mark.numbers, mark.attributes)
        if chaki.read_mark(ours[0], 0)[:5] == chaki.read_mark(lines[mark.line - 1], 0)[:5]:
            spelled[ours[0]] = lines[mark.line - 1]
    for line in (lines[number - 1] for own in lattice.attribute_lines.values() for number in own):
        spelled[chaki.attribute_lines(chaki.read_attribute(line))[0]] = line
    return spelled


def patch_local_marks(lines: Lines, lattice: Lattice, after: Sentence, spelled: Mapping[str, str]) -> None:
    marks = [mark for mark in lattice.marks if mark.local]
    items = _items(scopes(after)[0], chaki.offsets(after.words))
    _put(lines, lattice, marks, _written(items, marks, True, spelled))


def with_shared_marks(old: bytes, new: bytes, sentences: Sequence[Sentence]) -> bytes:
    """The `new` bytes of a document, with the marks that count through it in the order and spelling of the `old`."""
    items: list[_Item] = []
    offset = 0
    for number, sentence in enumerate(sentences):
        edges = [offset + edge for edge in chaki.offsets(sentence.words)]
        names = {span.id: f"{number} {span.id}" for span in sentence.spans if not span.shared}
        own = _items(scopes(sentence)[1], edges)
        items += (item._replace(ids=tuple(names.get(name, name) for name in item.ids)) for item in own)
        offset = edges[-1]
    earlier, lattice, lines = Lattice.of(old, numbered=False), Lattice.of(new, numbered=False), Lines(new)
    _put(lines, lattice, _shared(lattice), _written(items, _shared(earlier), False, spellings(Lines(old), earlier)))
    return lines.result()


def without_shared_marks(block: bytes) -> bytes:
    lattice, lines = Lattice.of(block), Lines(block)
    lines.remove(*lattice.places(mark.line for mark in _shared(lattice)))
    return lines.result()


def with_header(block: bytes, after: Meta) -> bytes:
    """The first block of a document, with other attributes on its DOCATTR and ATTR lines."""
    lattice, lines = Lattice.of(block), Lines(block)
    places = lattice.places(lattice.document_lines)
    opening = max((place for place in places if lines[place].split()[1] == "DOC"), default=-1)
    places = [place for place in places if place >= opening]
    before = (chaki.read_document(lines, {}) or Document()).meta
    changed, more = changed_entries(before, after)
    numbers = iter(range(len(before)))

    def leaf(found: re.Match[str]) -> str:
        if (number := next(numbers, None)) not in changed:
            return found[0]
        return chaki.leaf(new) if (new := changed[number]) else ""

    last = None
    for place in places:
        if lines[place].startswith("#! DOCATTR"):
            lines[place], last = chaki.LEAF.sub(leaf, lines[place]), place
            if lines[place].split() == ["#!", "DOCATTR"]:
                lines.remove(place)
                last = None
        elif chaki.read_attribute(lines[place]) and (number := next(numbers, None)) in changed:
            if new := changed[number]:
                [lines[place]] = chaki.attribute_lines(((new[0], new[1] or ""),))
            else:
                lines.remove(place)
    if added := "".join(map(chaki.leaf, more)):
        if last is None:
            lines.insert(places[-1] + 1 if places else 0, [f"#! DOCATTR\t{added}"])
        else:
            lines[last] += added
    return lines.result()


def _shared(lattice: Lattice) -> list[chaki.Mark]:
    """Any before the document's first line are those of the document before."""
    start = min(lattice.document_lines, default=0)
    return [mark for mark in lattice.marks if not mark.local and mark.line > start]


def _items(layers: Layers, edges: Sequence[int]) -> list[_Item]:
    spans, links, groups = layers
    items = [_Item("SEGMENT", span.label, (span.id,), chaki.extent(span, edges), span.attributes) for span in spans]
    items += (_Item("LINK", link.label, tuple(chaki.ends(link)), (), chaki.attributes_of(link)) for link in links)
    return items + [_Item("GROUP", group.label, group.members, (), group.attributes) for group in groups]


def _written(
    items: Iterable[_Item], old: Sequence[chaki.Mark], is_local: bool, spelled: Mapping[str, str]
) -> list[str]:
    """The lines for marks of one scope."""
    ordered = _in_old_order(list(items), chaki.resolve(old, is_local))
    numbers = {item.ids[0]: n for n, item in enumerate(item for item in ordered if item.kind == "SEGMENT")}
    lines = []
    for kind, label, ids, extent, attributes in ordered:
        if re.search(r'[\s"]', label):
            raise NotStorable(tr("ChaKi's labels cannot hold a space or a quotation mark, as {} does.", quoted(label)))
        if not numbers.keys() >= set(ids):
            raise NotStorable(tr("ChaKi's links and groups can only point at segments of their own document."))
        lines += chaki.mark_lines(kind + "_S" * is_local, label, extent or map(numbers.get, ids), attributes)
    return [spelled.get(line, line) for line in lines]


def _in_old_order(items: Sequence[_Item], old: Sequence[tuple[chaki.Mark, list[str]]]) -> list[_Item]:
    """Marks that were there keep their order, and new ones follow. So does one that now points at a new segment."""
    segments = {ids[0] for mark, ids in old if mark.kind == "SEGMENT"}
    ranks: dict[int, int] = {}
    for by_ids in True, False:
        free: dict[Hashable, list[int]] = {}
        taken = set(ranks.values())
        for mark, ids in reversed(old):
            if mark.line not in taken:
                free.setdefault((mark.kind, tuple(ids) if by_ids else mark.label), []).append(mark.line)
        for number, item in enumerate(items):
            lines = free.get((item.kind, item.ids if by_ids else item.label))
            if lines and number not in ranks and segments.issuperset(item.ids):
                ranks[number] = lines.pop()
    order = sorted(range(len(items)), key=lambda n: (n not in ranks, ranks.get(n, items[n].kind != "SEGMENT")))
    return [items[number] for number in order]


def _put(lines: Lines, lattice: Lattice, marks: Iterable[chaki.Mark], new: Sequence[str]) -> None:
    places = lattice.places(mark.line for mark in marks)
    lines.update(places, [lines[place] for place in places], new, lattice.end_lines[-1] - 1)
