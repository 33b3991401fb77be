"""Changing the bytes of one sentence in the terms of its mapping: places, ids and references."""

import re
import secrets
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from lxml import etree

from corpusgui.base.errors import NotStorable
from corpusgui.base.language import tr
from corpusgui.formats import xmlpaths
from corpusgui.formats.mapped_reading import Batch, Parts
from corpusgui.formats.mapping import XmlMapping
from corpusgui.formats.xmlpatch import Handle, Node, Patcher, tag
from corpusgui.formats.xmlpaths import Path, Place, Step
from corpusgui.formats.xmlscan import XML, Element

_DRAWN = re.compile(r"_x[0-9a-f]{5}\Z")
DRAWN_ID = re.compile(rb"(?<![\w.-])(?:[\w.-]+_x[0-9a-f]{5}|[0-9]{12})(?![\w.-])")
"""What `fresh_id` draws."""


class Reference(NamedTuple):
    holder: Element
    path: Path
    """With no steps: the place in the holder."""
    owner: Element | None
    """What goes when the target does. With none, the value does."""
    role: str
    """"head" if the model sets it anew, "member" if the model holds it otherwise, and "" if the model lacks it."""


class Writer:
    """Sets values by their places, and makes the elements that are missing on the way."""

    def __init__(self, block: bytes, frame: str) -> None:
        self.patcher = Patcher(block, frame)
        self.root = self.patcher.root
        self._made: dict[tuple[Handle, Step], Node] = {}
        self._values: dict[tuple[Handle, str], str | None] = {}

    def put(self, element: Handle, where: Place, value: str | None) -> None:
        """None removes the value, and with it a child element that held it."""
        there = [] if isinstance(element, Node) else [path for path in where if path.get(element) is not None]
        for path in (there or where)[:1]:
            if value is None and not there:
                return
            holder = self.reach(element, path.steps)
            if value is None and path.steps:
                self.patcher.remove(holder)
            else:
                self.set(holder, path, value)

    def set(self, holder: Handle, path: Path, value: str | None) -> None:
        """The path's steps have been taken."""
        key = holder, path.attribute
        old = self._values.get(key, None if isinstance(holder, Node) else Path((), path.attribute).get(holder))
        if path.part and value is not None:
            words = (old or "").split()
            words += [value] * (path.part - len(words))
            words[path.part - 1] = value
            value = " ".join(words)
        if value == old and not isinstance(holder, Node):
            return
        self._values[key] = value
        if path.attribute:
            self.patcher.set(holder, self._spelled(holder, path.attribute), value)
        else:
            self.patcher.set_text(holder if isinstance(holder, Node) else _text_holder(holder), value or "")

    def reach(self, element: Handle, steps: Iterable[Step]) -> Handle:
        for step in steps:
            found: Handle | None = None if isinstance(element, Node) else Path((step,)).holder(element)
            if found is None and (element, step) not in self._made:
                self._made[element, step] = self.patcher.append(element, self.markup(step))
            element = self._made[element, step] if found is None else found
        return element

    def markup(self, step: Step, attributes: Iterable[tuple[str, str]] = (), ending: str = "/>") -> str:
        asked = [(self._spelled(self.root, step.attribute), step.value or "")] if step.attribute else []
        name = f"{self.root.prefix}:{step.name}" if self.root.prefix else step.name
        return tag(name, [*([] if step.lacking else asked), *attributes], ending)

    def _spelled(self, holder: Handle, attribute: str) -> str:
        if not attribute.startswith("{"):
            return attribute
        space, _, name = attribute[1:].partition("}")
        spaces = {"xml": XML[1:-1], **(self.root if isinstance(holder, Node) else holder).nsmap}
        for prefix, uri in spaces.items():
            if prefix and uri == space:
                return f"{prefix}:{name}"
        raise NotStorable(tr("This file has no prefix for the namespace {}.", space))


class Editor(Writer):
    """The parsed tree, and so `parts`, stay as they were read. To see its own edits, a stage starts a new editor."""

    def __init__(self, mapping: XmlMapping, block: bytes, frame: str) -> None:
        super().__init__(block, frame)
        self.mapping = mapping
        self.parts = self.read(self.root)
        self._highest = -1

    def read(self, root: Element) -> Parts:
        return next(iter(Batch(self.mapping, [root])))

    def container(self, where: Place) -> Handle:
        """The element in which new ones of this kind go."""
        for path in where:
            if path.steps[1:] and (found := Path(path.steps[:-1]).select(self.root)):
                return found[0]
        if len(where[0].steps) == 1 and (found := where[0].select(self.root)):
            parent = found[0].getparent()
            assert parent is not None
            return parent
        return self.reach(self.root, where[0].steps[:-1])

    def point(self, element: Handle, where: Place, node: int) -> None:
        """Make a place name a token or an empty node."""
        if not (name := self.parts.ids[node]):
            raise NotStorable(tr("{} points at words by their ids, and this one has none.", self.mapping.title))
        self.put(element, where, self.mapping.pointer + name)
        self.echo(element, where, self.parts.batch.columns["word"][node])

    def echo(self, element: Handle, where: Place, word: str) -> None:
        if self.mapping.echo and where[0].steps:
            self.put(self.reach(element, where[0].steps), self.mapping.echo, word)

    def fresh_id(self, like: str | None = None) -> str:
        """The rest of the file is not at hand, so an id that must be unique in it is drawn at random."""
        like = like or self.parts.id or self.parts.ids[0] or "id"
        if self.mapping.local_ids:
            used = (xmlpaths.get(self.mapping.id, element) or "" for element in self.root.iter(etree.Element))
            self._highest = max(self._highest, *(int(name) for name in used if name.isdecimal()), 0) + 1
            return str(self._highest)
        if like.isdecimal():
            return str(10**11 + secrets.randbelow(9 * 10**11))
        return f"{_DRAWN.sub('', like)}_x{secrets.randbits(20):05x}"

    def redirect(self, parts: Parts, names: Mapping[str, str | None], heirs: Mapping[str, str] | None = None) -> None:
        """Follow ids that change or, with None, go. References that the model lacks pass to the `heirs` of those."""
        pointer = self.mapping.pointer
        targets: dict[Element, list[str]] = {}
        inheriting = set()
        for holder, path, owner, role in references(parts):
            old = [word.removeprefix(pointer) for word in (path.get(holder) or "").split()]
            new = [names.get(name, name) or (heirs.get(name) if heirs and not role else None) for name in old]
            kept = [pointer + name for name in new if name]
            if owner is not None:
                targets.setdefault(owner, []).extend(kept)
                if heirs and not heirs.keys().isdisjoint(old):
                    inheriting.add(owner)
            if new == old or (role == "head" and not kept):
                continue
            if kept or owner is None:
                self.set(holder, path, " ".join(kept) or None)
            else:
                self.patcher.remove(owner)
        for owner in inheriting:
            if len(set(targets[owner])) < len(targets[owner]):  # Both its ends are now one word.
                self.patcher.remove(owner)


def references(parts: Parts) -> list[Reference]:
    """All that points at tokens or phrases."""
    found: dict[tuple[Element, str], list[Reference]] = {}
    for reference in _references(parts):
        same = found.setdefault((reference.holder, reference.path.attribute), [])
        if all(other.path.part and other.path.part != reference.path.part for other in same):
            same.append(reference)
    return [reference for same in found.values() for reference in same]


def _references(parts: Parts) -> Iterator[Reference]:
    mapping = parts.mapping

    def at(elements: Collection[Element], where: Iterable[Path], role: str, owned: bool) -> Iterator[Reference]:
        for path in where:
            for element in elements:
                if (holder := path.holder(element)) is not None and path.value_in(holder):
                    owner = element if owned and element not in nodes else None
                    yield Reference(holder, path._replace(steps=()), owner, role)

    def find(where: Place) -> list[Element]:
        return parts.batch.find(where, parts.root)

    nodes = set(parts.nodes)
    yield from at(nodes, mapping.head, "head", False)
    if links := mapping.dependencies:
        yield from at(find(links.element), links.dependent, "member", True)
        yield from at(find(links.element), links.head, "head", False)
    if mapping.secondary:
        yield from at(find(mapping.secondary.element), mapping.secondary.head, "member", True)
    for spec in mapping.units:
        yield from at([parts.root], spec.top, "head", False)
        for path in spec.members[:1]:
            members = find(spec.element)
            if path.steps:
                members = [child for unit in members for child in unit if path.steps[0].fits(child)]
            yield from at(members, [path.rest], "member", bool(path.steps))
    for path in mapping.references:
        yield from at(path.steps[0].within(parts.root), [path.rest], "", True)


def _text_holder(element: Element) -> Element:
    """The one element under this that has text, as a ruby base has."""
    holders = [e for e in element.iter("*") if any((t or "").strip() for t in (e.text, *(child.tail for child in e)))]
    if len(holders) > 1:
        raise NotStorable(tr("This text is spread over several XML elements, so it can be changed only in the file."))
    return holders[0] if holders else element
