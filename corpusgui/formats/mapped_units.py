"""Writing the chunks, spans and phrases of a mapped sentence: first which there are, then their values."""

from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from lxml import etree

from corpusgui.formats import xmlpaths
from corpusgui.formats.mapped_editor import Editor
from corpusgui.formats.mapped_nodes import attribute_for, put_label
from corpusgui.formats.mapped_reading import EDGE, Unit, members_of
from corpusgui.formats.mapping import Units
from corpusgui.formats.phrase_order import yields
from corpusgui.formats.xmlpatch import Handle, Node
from corpusgui.formats.xmlscan import Element
from corpusgui.model.edits.phrases import token_parents
from corpusgui.model.layers import ROOT, Chunk, Pairs, Span
from corpusgui.model.sentence import Sentence

T = TypeVar("T")


def items_of(spec: Units, editor: Editor, sentence: Sentence) -> Sequence[Chunk | Span]:
    if spec is editor.mapping.spans:
        return sentence.spans
    layer = sentence.layer(spec.layer)
    return layer.chunks if layer else ()


def write_extents(spec: Units, editor: Editor, now: Sentence, after: Sentence) -> None:
    new, patcher = items_of(spec, editor, after), editor.patcher
    if spec.starts:
        _write_starts(spec, editor, {item.start for item in new})
        return
    units, old, origins = _paired(spec, editor, now, after)
    moved = {
        o
        for item, o in zip(new, origins, strict=True)
        if o is not None and (item.start, item.end) != (old[o].start, old[o].end)
    }
    for number, unit in enumerate(units):
        if not spec.members and (number in moved or number not in origins):
            patcher.unwrap(unit.element)
        elif number not in origins:
            patcher.remove(unit.element)
    previous: Handle | None = None
    for item, origin in zip(new, origins, strict=True):
        element: Handle | None = None if origin is None else units[origin].element
        if item.start < item.end and (origin is None or origin in moved):
            tokens = range(item.start, item.end)
            if spec.members:
                element = _new_unit(editor, spec, previous) if element is None else element
                _write_members(editor, spec, element, tokens)
            else:
                _wrap(editor, spec, units, element, tokens)
        previous = element


def write_unit_values(spec: Units, editor: Editor, now: Sentence, after: Sentence) -> None:
    new, parts = items_of(spec, editor, after), editor.parts
    units, old, origins = _paired(spec, editor, now, after)
    ids = parts.unit_ids(spec, units)
    if spec.first_id is not None and len(units) != len(
        set(ids).intersection(map(str, range(spec.first_id, spec.first_id + len(units))))
    ):
        ids = [str(number) for number, _ in enumerate(units, spec.first_id)]
    for item, origin in zip(new, origins, strict=True):
        if origin is None:
            continue
        element, was = units[origin].element, old[origin]
        editor.put(element, spec.id, ids[origin])
        if item.label != was.label:
            editor.put(element, spec.label, item.label or None)
        if isinstance(item, Chunk):
            assert isinstance(was, Chunk)
            names: dict[int | None, str | None] = {None: None, ROOT: spec.root_head}
            names.update(enumerate(ids))
            if item.head != was.head or (item.head is not None and item.head in names):
                editor.put(element, spec.head, names.get(item.head, str(len(ids) + 1)))
            if item.relation != was.relation:
                editor.put(element, spec.relation, item.relation or None)
            for where, before, main in (
                (spec.content, was.content, item.content),
                (spec.function, was.function, item.function),
            ):
                if where and main != before:
                    if main is None or not 0 <= item.start + main < len(after):
                        editor.put(element, where, None)
                    else:
                        editor.point(element, where, parts.places[parts.tokens[item.start + main]])
        _write_attributes(editor, spec, element, was.attributes, item.attributes)


def write_phrases(editor: Editor, now: Sentence, after: Sentence) -> None:
    spec, parts, patcher = editor.mapping.phrases, editor.parts, editor.patcher
    assert spec
    elements, parents = parts.phrase_tree(spec)
    below = yields(after.phrases)
    old, new = (
        [(own, p.label, p.tokens) for own, p in zip(yields(s.phrases), s.phrases, strict=True)] for s in (now, after)
    )
    origins = _matched(
        old,
        new,
        lambda p: p,
        lambda p: p[:2],
        lambda p: (p[1], p[0][:1]),
        lambda p: (p[1], p[0][-1:]),
        lambda p: p[0],
        lambda p: p[1],
    )
    is_nested = spec.nested or not spec.members
    tops = [e for e in (*elements, *(() if spec.members else parts.tokens)) if e not in parents]
    top = tops[0].getparent() if tops else editor.container(spec.element) if after.phrases else None
    handles: list[Handle] = []
    ids: list[str] = []
    for origin in origins:
        ids.append((origin is not None and xmlpaths.get(spec.id, elements[origin])) or editor.fresh_id())
        assert top is not None
        handles.append(
            patcher.append(top, editor.markup(spec.element[0].steps[-1])) if origin is None else elements[origin]
        )
        editor.put(handles[-1], spec.id, ids[-1])
    children: dict[int | None, list[tuple[int, int | None]]] = {None: [], **{n: [] for n in range(len(handles))}}
    owners = token_parents(after.phrases)
    for token in range(len(after)):
        children[owners.get(token)].append((token, None))
    for at, phrase in enumerate(after.phrases):
        children[phrase.parent].append(((*below[at], len(after))[0], at))
    for parent, own in children.items():  # Parents come before their children, so none is moved into itself.
        holder = top if parent is None else handles[parent]
        wanted: list[tuple[Handle, bool]] = []
        for token, number in sorted(own, key=lambda child: child[0]):
            child = parts.tokens[token] if number is None else handles[number]
            was, member = parents.get(child, (None, None))  # type: ignore[arg-type]
            stays = was is (None if parent is None else holder) and not isinstance(child, Node)
            if not spec.members or (is_nested and number is not None):
                wanted.append((child, stays))
            elif parent is None and member is not None:
                patcher.remove(member)
            elif parent is not None:
                name = ids[number] if number is not None else parts.places[parts.tokens[token]]
                wanted.append((_new_member(editor, spec, handles[parent], name) if member is None else member, stays))
        if holder is not None:
            _gather(editor, holder, wanted)
    gone = [element for number, element in enumerate(elements) if number not in origins]
    for element in gone:
        (patcher.unwrap if is_nested else patcher.remove)(element)
    if spec.members:
        editor.redirect(parts, dict.fromkeys(filter(None, (xmlpaths.get(spec.id, element) for element in gone))))


def write_phrase_values(editor: Editor, now: Sentence, after: Sentence) -> None:
    spec, parts = editor.mapping.phrases, editor.parts
    assert spec
    elements, parents = parts.phrase_tree(spec)
    for element, old, new in zip(elements, now.phrases, after.phrases, strict=False):
        if old.label != new.label or (spec.label and xmlpaths.get(spec.label, element) is None):
            editor.put(element, spec.label, new.label)
        holder = parents[element][1] if element in parents else None if spec.members else element
        edge = dict(new.attributes).get(EDGE, "")
        if (
            spec.edge
            and holder is not None
            and (edge != dict(old.attributes).get(EDGE, "") or xmlpaths.get(spec.edge, holder) is None)
        ):
            put_label(editor, holder, spec.edge, edge)
        others = (tuple(pair for pair in own.attributes if pair[0] != EDGE or not spec.edge) for own in (old, new))
        _write_attributes(editor, spec, element, *others)
    for token, old_edge, edge in zip(parts.tokens, now.stored(EDGE), after.stored(EDGE), strict=True):
        if spec.members and token in parents and edge != old_edge:
            put_label(editor, parents[token][1], spec.edge, edge)


def write_phrase_bounds(editor: Editor, now: Sentence, after: Sentence) -> None:
    """What restates the tree: the id of its top, and where each phrase begins and ends."""
    spec, parts, mapping = editor.mapping.phrases, editor.parts, editor.mapping
    assert spec
    elements, parents = parts.phrase_tree(spec)
    sizes = dict(zip(elements, map(len, yields(now.phrases)), strict=True))
    tops = [xmlpaths.get(spec.id, e) for e in sorted(elements, key=lambda e: -sizes[e]) if e not in parents]
    if spec.top and xmlpaths.get(spec.top, parts.root) not in (tops or parts.ids):
        editor.put(parts.root, spec.top, (tops or parts.ids)[0])
    for element in elements if mapping.end else ():
        leaves = [leaf for leaf in element.iterdescendants(etree.Element) if leaf not in sizes]
        for where, outermost in (mapping.order, min), (mapping.end, max):
            if values := [int(v) for leaf in leaves if (v := xmlpaths.get(where, leaf) or "").isdecimal()]:
                editor.put(element, where, str(outermost(values)))


def _write_starts(spec: Units, editor: Editor, starts: set[int]) -> None:
    parts = editor.parts
    for element in parts.batch.find(spec.element, parts.root):
        tokens = parts.members(spec, element)
        if tokens and (tokens[0] in starts) != bool(xmlpaths.get(spec.starts, element)):
            editor.put(element, spec.starts, "B" if tokens[0] in starts else None)


def _paired(
    spec: Units, editor: Editor, now: Sentence, after: Sentence
) -> tuple[list[Unit], Sequence[Chunk | Span], list[int | None]]:
    """The units in the file, how they read, and the one that each of the new ones comes from."""
    units = editor.parts.units(spec) if spec is editor.mapping.spans else editor.parts.chunk_units(spec)
    old, new = ([(item.start, item.end, item.label) for item in items_of(spec, editor, s)] for s in (now, after))
    origins = _matched(old, new, lambda u: u, lambda u: u[:2], lambda u: u[0], lambda u: u[1])
    return units, items_of(spec, editor, now), origins


def _matched(old: Sequence[T], new: Sequence[T], *likenesses: Callable[[T], Hashable]) -> list[int | None]:
    origins: list[int | None] = [None] * len(new)
    for likeness in likenesses:
        free: dict[Hashable, list[int]] = {}
        for number in sorted(set(range(len(old))).difference(origins), reverse=True):
            free.setdefault(likeness(old[number]), []).append(number)
        for number, item in enumerate(new):
            if origins[number] is None and (twins := free.get(likeness(item))):
                origins[number] = twins.pop()
    return origins


def _new_unit(editor: Editor, spec: Units, previous: Handle | None) -> Node:
    markup, patcher = editor.markup(spec.element[0].steps[-1], spec.new.items()), editor.patcher
    made = (
        patcher.append(editor.container(spec.element), markup) if previous is None else patcher.insert(previous, markup)
    )
    editor.put(made, spec.id, editor.fresh_id())
    return made


def _new_member(editor: Editor, spec: Units, unit: Handle, name: int | str) -> Node:
    """`name` is the number of a node, or the id of a phrase."""
    path, mapping = spec.members[0], editor.mapping
    made = editor.patcher.append(unit, editor.markup(path.steps[0]))
    if spec.edge and mapping.absent is not None:
        editor.put(made, spec.edge, mapping.absent)
    if isinstance(name, str):
        editor.put(made, (path.rest,), mapping.pointer + name)
    else:
        editor.point(made, (path.rest,), name)
        editor.put(made, mapping.echo, editor.parts.batch.columns["word"][name])
    return made


def _write_members(editor: Editor, spec: Units, unit: Handle, tokens: range) -> None:
    parts = editor.parts
    nodes = [parts.places[parts.tokens[token]] for token in tokens]
    if not spec.members[0].steps:
        editor.put(unit, spec.members, " ".join(editor.mapping.pointer + (parts.ids[node] or "") for node in nodes))
        return
    members = {
        parts.token_of(name): member for member, name in ([] if isinstance(unit, Node) else members_of(spec, unit))
    }
    for token, member in members.items():
        if token is not None and token not in tokens:
            editor.patcher.remove(member)
    wanted = [
        (members[t], True) if t in members else (_new_member(editor, spec, unit, n), False)
        for t, n in zip(tokens, nodes, strict=True)
    ]
    _gather(editor, unit, wanted)


def _gather(editor: Editor, holder: Handle, wanted: Sequence[tuple[Handle, bool]]) -> None:
    """Bring children into an element in this order. Those marked are there already."""
    first = next((child for child, stays in wanted if stays), None)
    for number, (child, stays) in enumerate(wanted):
        if stays:
            continue
        if number:
            editor.patcher.move(child, wanted[number - 1][0])
        elif first is not None:
            editor.patcher.move(child, first, before=True)
        else:
            editor.patcher.move_into(child, holder)


def _wrap(editor: Editor, spec: Units, units: Sequence[Unit], old: Handle | None, tokens: range) -> None:
    """Put an element around tokens, and around whatever holds only some of them."""
    parts, patcher = editor.parts, editor.patcher
    inner = {e for unit in units for e in unit.element.iterdescendants()}
    lines = []
    for token in parts.tokens[tokens[0]], parts.tokens[tokens[-1]]:
        while (
            (above := token.getparent()) in inner
            and above is not None
            and set(parts.members(spec, above)) <= set(tokens)
        ):
            token = above
        line = [patcher.node(token)]
        while line[0].parent:
            line.insert(0, line[0].parent)
        lines.append(line)
    first, last = next((pair for pair in zip(*lines, strict=False) if pair[0] is not pair[1]), (lines[0][-1],) * 2)
    made = patcher.wrap(first, last, editor.markup(spec.element[0].steps[-1], spec.new.items(), ">"))
    if old is not None:
        made.opening = patcher.node(old).opening
    elif spec.first_id is not None and units:  # For the order of its attributes. Their values are set later.
        made.opening = patcher.node(units[0].element).opening
    elif spec.id and spec.first_id is None:
        editor.put(made, spec.id, editor.fresh_id(xmlpaths.get(spec.id, units[0].element) if units else None))
    if units and b"\n" in (like := patcher.node(units[0].element if old is None else old)).lead:
        made.lead, made.last_lead = like.lead, like.last_lead


def _write_attributes(editor: Editor, spec: Units, element: Element, old: Pairs, new: Pairs) -> None:
    was, now = dict(old), dict(new)
    for name in was | now:
        if was.get(name) != now.get(name) and (name in now or name not in spec.new):
            editor.put(element, attribute_for(name, [element]), now.get(name))
