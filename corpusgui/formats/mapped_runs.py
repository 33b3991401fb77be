"""Dividing and joining the bytes of mapped sentences, so that what the model lacks is neither lost nor doubled."""

from collections.abc import Iterable

from lxml import etree

from corpusgui.formats import xmlpaths
from corpusgui.formats.mapped_editor import Editor, references
from corpusgui.formats.mapped_nodes import arrange
from corpusgui.formats.mapped_reading import Parts
from corpusgui.formats.mapping import XmlMapping
from corpusgui.formats.phrase_order import yields
from corpusgui.formats.xmlpaths import Path, Place
from corpusgui.formats.xmlscan import XML, Element

_XML_ID = (Path((), XML + "id"),)


def half(mapping: XmlMapping, block: bytes, frame: str, token: int, side: int) -> bytes:
    """Side 0 is what comes before the token, and side 1 the rest."""
    editor = Editor(mapping, block, frame)
    parts, patcher = editor.parts, editor.patcher
    at = parts.places[parts.tokens[token]]
    sides, shared = _sides(parts, at), _frame_of(parts)
    order = {element: number for number, element in enumerate(parts.root.iter())}
    start, last = parts.nodes[at], parts.nodes[-1]
    names: dict[str, str | None] = {}
    waiting = list(parts.root.iterchildren(etree.Element))
    for element in waiting:  # It grows while it is walked.
        is_later = order[start] < order[element] and (
            order[element] < order[last] or element.getparent() is last.getparent()
        )
        own = sides.get(element, {int(is_later)})
        if element in parts.places:
            continue
        if len(own) == 2 or element in shared:
            waiting += element.iterchildren(etree.Element)
            if side:
                _rename(editor, element, names)
        elif side not in own:
            patcher.remove(element)
            if not mapping.is_numbered:
                inside = (_id_place(mapping, e)[0].get(e) for e in element.iter(etree.Element))
                names |= dict.fromkeys(filter(None, inside))
    child = patcher.node(start)
    while parent := child.parent:
        cut = parent.children.index(child)
        for other in parent.children[:cut] if side else parent.children[cut:]:
            if not other.is_element:
                patcher.remove(other)
        child = parent
    editor.redirect(parts, names)
    arrange(editor, range(at, len(parts.nodes)) if side else range(at))
    return patcher.result()


def merged(mapping: XmlMapping, first: bytes, second: bytes, frame: str) -> bytes:
    editor = Editor(mapping, first, frame)
    parts, other = editor.parts, editor.read(editor.patcher.add(second))
    names: dict[str, str | None] = {}
    if mapping.is_numbered:
        start = max((int(name) for name in parts.ids if name and name.isdecimal()), default=0) + 1
        names = {name or "": str(number) for number, name in enumerate(other.ids, start)}
        for node, name in zip(other.nodes, other.ids, strict=True):
            editor.put(node, mapping.id, names[name or ""])
    elif mapping.local_ids:
        for element in other.root.iterdescendants(etree.Element):
            _rename(editor, element, names)
    editor.redirect(other, names)
    if mapping.order:
        shift = int(max(float(v or 0) for v in parts.batch.values(mapping.order)) + 1)
        shift -= int(min(float(v or 0) for v in other.batch.values(mapping.order)))
        for element in other.root.iterdescendants(etree.Element):
            for where in mapping.order, mapping.end:
                if (value := xmlpaths.get(where, element) or "").isdecimal():
                    editor.put(element, where, str(int(value) + shift))
    _pour(editor, other, other.root, parts.root)
    return editor.patcher.result()


def blank(mapping: XmlMapping, like: bytes, frame: str) -> bytes:
    """One bare token, in the elements that every sentence has."""
    editor = Editor(mapping, like, frame)
    parts, patcher = editor.parts, editor.patcher
    token = (parts.tokens or parts.nodes)[0]
    chunks = {e for spec in mapping.chunks for e in parts.batch.find(spec.element, parts.root)}
    kept = {token, *_frame_of(parts), *token.iterancestors()}
    for element in parts.root.iter(etree.Element):
        node = patcher.node(element)
        node.children = [child for child in node.children if child.is_element]
        if element not in kept:
            patcher.remove(element)
        elif element is token or element in chunks or element in _frame_of(parts):
            _rename(editor, element, {})
        elif element is not parts.root:
            patcher.unwrap(element)
    for path in mapping.references:
        if path.steps[0].fits(token) and len(path.steps) == 1:
            editor.set(token, path, None)
    editor.put(token, mapping.empty, None)
    if mapping.inner_spaces:
        patcher.node(token).last_lead = b""
    if mapping.is_numbered:
        editor.put(token, mapping.id, str(mapping.first))
    return patcher.result()


def _frame_of(parts: Parts) -> set[Element]:
    """The elements that are there for the sentence as a whole: those that hold its text, or a layer."""
    mapping, root = parts.mapping, parts.root
    held = [path.holder(root) for path in (*mapping.text, *mapping.brackets, *mapping.sentence_id)]
    layers = [spec.element for spec in (*mapping.units, mapping.dependencies) if spec]
    found = {
        element
        for where in layers
        for path in where
        if path.steps[1:]
        for element in Path(path.steps[:-1]).select(root)
    }
    found.update(element for element in held if element is not None)
    units = _units(parts)
    found.update(
        e
        for e in parts.nodes[0].iterancestors()
        if e not in units and e not in parts.places and e in parts.nodes[-1].iterancestors()
    )
    return {above for element in found for above in (element, *element.iterancestors())} - {root, root.getparent()}


def _units(parts: Parts) -> set[Element]:
    specs = filter(None, (*parts.mapping.units, parts.mapping.dependencies))
    return {element for spec in specs for element in parts.batch.find(spec.element, parts.root)}


def _sides(parts: Parts, at: int) -> dict[Element, set[int]]:
    """For each element, the halves whose tokens it holds or points at."""
    sides: dict[Element, set[int]] = {}

    def mark(element: Element, own: Iterable[int]) -> None:
        for above in element, *element.iterancestors():
            sides.setdefault(above, set()).update(own)

    named: dict[str | None, set[int]] = {}
    for number, (node, name) in enumerate(zip(parts.nodes, parts.ids, strict=True)):
        mark(node, named.setdefault(name, {int(number >= at)}))
        mark(node, {int(number >= at)})
    if spec := parts.mapping.phrases:
        for element, tokens in zip(parts.phrase_tree(spec)[0], yields(parts.sentence().phrases), strict=True):
            own = named[xmlpaths.get(spec.id, element)] = {
                int(parts.places[parts.tokens[t]] >= at) for t in tokens
            } or {0}
            mark(element, own)
    whole = []
    for holder, path, owner, role in references(parts):
        if role != "head":
            for name in (path.get(holder) or "").split():
                if own := named.get(name.removeprefix(parts.mapping.pointer), set()):
                    mark(holder, own)
            whole += [] if owner is None else [owner]
    for owner in whole:  # Its parts are not for dividing.
        sides |= dict.fromkeys(owner.iterdescendants(), sides.get(owner, {0}))
    return sides


def _id_place(mapping: XmlMapping, element: Element) -> Place:
    places = (mapping.id, *(spec.id for spec in mapping.units if spec.first_id is None))
    known = () if mapping.is_numbered else places
    return next((where for where in known if xmlpaths.get(where, element)), _XML_ID)


def _rename(editor: Editor, element: Element, names: dict[str, str | None]) -> None:
    where = _id_place(editor.mapping, element)
    if name := xmlpaths.get(where, element):
        names[name] = editor.fresh_id(name)
        editor.put(element, where, names[name])


def _pour(editor: Editor, other: Parts, source: Element, target: Element) -> None:
    """Move the children of one element into another. Those that hold a layer are poured into their twins."""
    patcher, mapping = editor.patcher, editor.mapping
    apart = {*_units(other), *other.nodes, *(reference.owner for reference in references(other))}
    restated = {path.holder(other.root) for path in (*mapping.text, *mapping.brackets, *mapping.sentence_id)}
    frame, own = _frame_of(other), {e for node in editor.parts.nodes for e in (node, *node.iterancestors())}
    bearing = {e for node in other.nodes for e in (node, *node.iterancestors())}
    last = max((number for number, child in enumerate(target) if child in own), default=len(target))
    layer = next((child for child in target[last + 1 :] if len(child)), None)
    elements = {patcher.node(child): child for child in source.iterchildren(etree.Element)}
    for node in list(patcher.node(source).children):
        child = elements.get(node)
        if child is not None and child in restated:
            continue
        if child is not None and child not in apart and (child in frame or (len(child) and child not in bearing)):
            twins = [
                twin for twin in target.iterchildren(str(child.tag)) if child in bearing or _kind(twin) == _kind(child)
            ]
            if twins:
                _pour(editor, other, child, twins[-1])
                continue
        if layer is not None and (child is None or child in bearing or not len(child)):
            patcher.move(node, layer, before=True)
        else:
            patcher.move_into(node, target)


def _kind(element: Element) -> dict[str, str]:
    return {name: value for name, value in element.items() if name != XML + "id"}
