"""Putting edits into the native XML."""

import re
from collections.abc import Sequence
from dataclasses import replace

from corpusgui.formats import native_export
from corpusgui.formats.alignment import Cells, Origins, origins, removed, token_origins
from corpusgui.formats.native_names import OWN_NAMES, attribute_name, model_name, plain, safe
from corpusgui.formats.xmlpatch import Node, Patcher, is_literal, tag, with_attribute_at
from corpusgui.formats.xmlscan import Element
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import Document, Meta, Pairs
from corpusgui.model.sentence import Sentence

_TOKEN = re.compile(rb"<token\s")
_RENUMBERED = frozenset(("n", "from", "to", "head", "parent", "tokens", "content", "function"))


def patch(block: bytes, frame: str, before: Sentence, after: Sentence) -> bytes:
    patcher = Patcher(block, frame)
    root = patcher.root
    if before.id != after.id:
        patcher.set(root, "id", safe(after.id) or None)
    old_meta, new_meta = _patch_extras(patcher, before.meta, after.meta, ("id",))
    old_rows = native_export.rows_of(replace(before, meta=old_meta))
    new_rows = native_export.rows_of(replace(after, meta=new_meta))
    last: Node | None = None
    for kind, rows in old_rows.items():
        elements = list(root.iterchildren(kind))
        if kind == "chunk":
            order = [layer.name for layer in before.chunks]
            elements.sort(key=lambda element: order.index(plain(element.get("layer", "chunks"))))
        if kind == "meta" and len(elements) != len(rows):  # The place kept for an id that comes first says nothing.
            rows = [tuple((str(name), str(value)) for name, value in element.items()) for element in elements]
        if rows == new_rows[kind]:
            last = patcher.node(elements[-1]) if elements else last
            continue
        found = token_origins(before, after) if kind == "token" else origins(_keys(rows), _keys(new_rows[kind]))
        last = _patch_elements(patcher, kind, elements, rows, new_rows[kind], found, last)
    return patcher.result()


def patch_cells(block: bytes, frame: str, size: int, cells: Cells) -> bytes | None:
    starts = [found.start() for found in _TOKEN.finditer(block)]
    if len(starts) != size or b"_x" in block or not is_literal(block, frame):
        return None
    for token, name, value in sorted(cells, reverse=True):
        if not name.isascii() or attribute_name("token", name) != name or safe(value) != value:
            return None
        block = with_attribute_at(
            block, frame, starts[token], name, None if value == ABSENT and name != "word" else value
        )
    return block


def patch_document(patcher: Patcher, before: Document, after: Document) -> None:
    """The patcher's root is a document's element, as far as its first sentence."""
    root = patcher.root
    if before.id != after.id:
        patcher.set(root, "id", safe(after.id) or None)
    if after.name != (plain(root.get("name", "")) or after.id):
        patcher.set(root, "name", safe(after.name) or None)
    old, new = map(native_export.meta_rows, _patch_extras(patcher, before.meta, after.meta, ("id", "name", "version")))
    elements = list(root.iterchildren("meta"))
    if len(elements) == len(old):
        _patch_elements(patcher, "meta", elements, old, new, origins(old, new), None)


def cut(block: bytes, frame: str, token: int) -> tuple[bytes, bytes]:
    """Both halves still have every token, but only their own comments and unknown elements."""
    halves = []
    for is_first in True, False:
        patcher = Patcher(block, frame)
        known = {patcher.node(element) for element in patcher.root.iterchildren(*OWN_NAMES)}
        children = patcher.node(patcher.root).children
        at = children.index(patcher.node(patcher.root.findall("token")[token]))
        for child in children[at:] if is_first else children[:at]:
            if child not in known:
                patcher.remove(child)
        halves.append(patcher.result())
    return halves[0], halves[1]


def merge(first: bytes, second: bytes, frame: str) -> bytes:
    """The tokens, comments and unknown elements of the second go into the first."""
    patcher = Patcher(first, frame)
    other, tokens = patcher.add(second), patcher.root.findall("token")
    for number, token in enumerate(other.iterchildren("token"), len(tokens) + 1):
        patcher.set(token, "n", str(number))
    for element in other.iterchildren(*OWN_NAMES.keys() - {"token"}):
        patcher.remove(element)
    for child in patcher.node(other).children[::-1]:
        patcher.move(child, tokens[-1])
    return patcher.result()


def blank(like: bytes, frame: str) -> bytes:
    patcher = Patcher(like, frame)
    token = patcher.insert(patcher.root.findall("token")[0], '<token n="1" word=""/>')
    patcher.node(patcher.root).children = [token]
    return patcher.result()


def _keys(rows: Sequence[Pairs]) -> list[Pairs]:
    return [tuple(pair for pair in row if pair[0] not in _RENUMBERED) for row in rows]


def _patch_extras(patcher: Patcher, before: Meta, after: Meta, own: Sequence[str]) -> tuple[Meta, Meta]:
    """Metadata that is an attribute of the root stays one. Returns the rest, which is in elements."""
    extras = [(str(name), str(value)) for name, value in patcher.root.items() if name not in own]
    rest = list(after)
    for attribute, old in extras:
        name = model_name(attribute)
        at = max((i for i, (key, value) in enumerate(rest) if key == name and value is not None), default=None)
        if (new := None if at is None else rest.pop(at)[1]) != plain(old):
            patcher.set(patcher.root, attribute, new and safe(new))
    return before[: len(before) - len(extras)], tuple(rest)


def _patch_elements(
    patcher: Patcher,
    kind: str,
    elements: Sequence[Element],
    before: Sequence[Pairs],
    after: Sequence[Pairs],
    found: Origins,
    earlier: Node | None,
) -> Node | None:
    """The first of a kind goes after `earlier`. Returns the last element of this kind, or else that one."""
    # A file may spell a name without the escapes that we would write.
    used = {str(name) for element in elements for name in element.attrib if "_x" not in name}
    spelled = {attribute_name(kind, model_name(name)): name for name in used if name not in OWN_NAMES[kind]}
    gone = removed(found, len(elements))
    last: Node | None = None
    for origin, row in zip(found, after, strict=True):
        if origin is None:
            last = _insert(patcher, tag(kind, row), last or (None if elements else earlier), elements)
        elif row == before[origin]:
            last = patcher.node(elements[origin])
        elif kind != "token" and _reorders(kind, before[origin], row):
            last = patcher.insert(elements[origin], tag(kind, row))
            gone.append(origin)
        else:
            last, was, now = patcher.node(elements[origin]), dict(before[origin]), dict(row)
            for name in was | now:
                if was.get(name) != now.get(name):
                    patcher.set(elements[origin], spelled.get(name, name), now.get(name))
    for place in gone:
        patcher.remove(elements[place])
    return last or earlier


def _insert(patcher: Patcher, markup: str, previous: Node | None, elements: Sequence[Element]) -> Node:
    if previous is not None:
        return patcher.insert(previous, markup)
    following = next(iter(elements or patcher.root.iterchildren("*")), None)
    return patcher.append(patcher.root, markup) if following is None else patcher.insert(following, markup, True)


def _reorders(kind: str, old: Pairs, new: Pairs) -> bool:
    """Whether setting the user's attributes one by one would leave them in the wrong order."""
    wanted = [name for name, _ in new if name not in OWN_NAMES[kind]]
    return wanted != [name for name in dict(old + new) if name in wanted]
