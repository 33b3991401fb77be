"""Writing the tokens and empty nodes of a mapped sentence: which there are, their values and their arcs."""

from collections.abc import Sequence
from itertools import accumulate

from lxml import etree

from corpusgui.formats import alignment, mecab, xmlpaths
from corpusgui.formats.mapped_editor import Editor, references
from corpusgui.formats.mapped_reading import EDGE, Arc
from corpusgui.formats.mapping import column_name
from corpusgui.formats.xmlpatch import Handle
from corpusgui.formats.xmlpaths import Path, Place, Step
from corpusgui.formats.xmlscan import Element, local_name
from corpusgui.model.features import ABSENT
from corpusgui.model.sentence import Sentence

ARCS = frozenset({"head", "deprel", "deps"})
Rows = dict[str, dict[str, str]]
"""The values of each token and empty node, by its name in CoNLL-U, in order."""


def rows_of(sentence: Sentence) -> Rows:
    names = list(sentence.columns)
    rows = {
        str(n): dict(zip(names, row, strict=True))
        for n, row in enumerate(zip(*sentence.columns.values(), strict=True), 1)
    }
    rows |= {f"{node.after}.{node.number}": dict(node.attributes) for node in sentence.empty_nodes}
    return (
        dict(sorted(rows.items(), key=lambda item: list(map(int, item[0].split(".")))))
        if sentence.empty_nodes
        else rows
    )


def deps_of(row: dict[str, str]) -> list[Arc]:
    return [Arc(*entry.split(":", 1)) for entry in row.get("deps", ABSENT).split("|") if ":" in entry]  # type: ignore[arg-type]


def write_nodes(editor: Editor, now: Sentence, after: Sentence) -> None:
    """Add and remove elements until there is one for each node."""
    old, new = list(editor.parts.keys), rows_of(after)
    places = {key: number for number, key in enumerate(old)}
    found = {
        str(n): None if o is None else places[str(o + 1)] for n, o in enumerate(alignment.token_origins(now, after), 1)
    }
    empty = [
        [tuple(sorted(p for p in node.attributes if p[0] not in ARCS)) for node in s.empty_nodes] for s in (now, after)
    ]
    old_empty = [number for number, key in enumerate(old) if "." in key]
    for key, origin in zip((key for key in new if "." in key), alignment.origins(*empty), strict=True):
        found[key] = None if origin is None else old_empty[origin]
    arrange(editor, [found[key] for key in new], [row.get("word", "") for row in new.values()])


def arrange(editor: Editor, origins: Sequence[int | None], words: Sequence[str] = ()) -> None:
    """Keep the nodes that are origins, make one for each None, and let ids, places and references follow."""
    parts, mapping, patcher = editor.parts, editor.mapping, editor.patcher
    handles: list[Handle] = []
    last = -1
    for number, origin in enumerate(origins):
        if origin is None:
            handles.append(_new_node(editor, handles[-1] if handles else None, words[number]))
            continue
        handles.append(parts.nodes[origin])
        if origin < last and not mapping.order:
            patcher.move(handles[-1], handles[-2])
        last = max(last, origin)
    names: dict[str, str | None] = {}
    heirs: dict[str, str] = {}
    is_numbered, first = mapping.is_numbered, mapping.first
    for number, (handle, origin) in enumerate(zip(handles, origins, strict=True)):
        name = parts.ids[max(number - 1, 0) if origin is None and number <= len(parts.ids) else origin or 0]
        if is_numbered or origin is None:
            own = str(first + number) if is_numbered else editor.fresh_id(name)
            editor.put(handle, mapping.id, own)
            if origin is not None and name:
                names.setdefault(name, own)
    kept = {origin: number for number, origin in enumerate(origins)}
    old_words, heir = parts.batch.columns["word"], None
    for number, node in enumerate(parts.nodes):
        name = parts.ids[number] or ""
        if number in kept:
            heir = names.get(name, name) if words and words[kept[number]] != old_words[number] else None
            continue
        inside = [node] if mapping.nested or is_numbered else node.iter(etree.Element)
        names |= dict.fromkeys(filter(None, [name, *(xmlpaths.get(mapping.id, element) for element in inside)]))
        if heir:
            heirs[name] = heir
        for child in node if mapping.nested else ():
            if any(inner in parts.places for inner in child.iter()):
                patcher.move(child, node, before=True)
        patcher.remove(node)
    editor.redirect(parts, names, heirs)
    surviving = {parts.nodes[origin] for origin in origins if origin is not None}
    for spec in filter(None, (*mapping.chunks, mapping.spans)):
        for element, tokens in () if spec.starts else parts.units(spec):
            if surviving.isdisjoint(parts.tokens[token] for token in tokens):
                (patcher.remove if spec.members else patcher.unwrap)(element)
    if mapping.order:
        _renumber_places(editor, handles, origins)


def write_values(editor: Editor, now: Sentence, after: Sentence) -> None:
    mapping, parts = editor.mapping, editor.parts
    skipped = ARCS | ({EDGE} if mapping.phrases and mapping.phrases.members else set())
    for node, old, new in zip(parts.nodes, rows_of(now).values(), rows_of(after).values(), strict=True):
        if old == new:
            continue
        values = {
            n: new.get(n, ABSENT)
            for n in {**new, **old}
            if n not in skipped and old.get(n, ABSENT) != new.get(n, ABSENT)
        }
        if mapping.features:
            _write_features(editor, node, old.get("word", ""), values)
        for name, value in values.items():
            if name == "join" and mapping.inner_spaces:
                editor.patcher.node(node).last_lead = b" " if value == ABSENT else b""
            elif name == "join" and mapping.no_space:
                editor.put(node, mapping.no_space, None if value == ABSENT else "no")
            elif name == "word" and "word" in new:
                editor.put(node, mapping.word, value)
            elif where := mapping.columns.get(name) or attribute_for(name, parts.nodes):
                put_label(editor, node, where, value, name in mapping.columns and name != "word")


def write_echoes(editor: Editor, now: Sentence, after: Sentence) -> None:
    parts, echo = editor.parts, editor.mapping.echo
    for holder, path, _, _ in references(parts):
        token = parts.token_of(path.get(holder))
        if token is not None and holder not in parts.places and xmlpaths.get(echo, holder):
            editor.put(holder, echo, after.words[token])


def write_arcs(editor: Editor, now: Sentence, after: Sentence) -> None:
    parts, mapping = editor.parts, editor.mapping
    numbers = {key: number for number, key in enumerate(parts.keys)}
    secondary, moves = parts.secondary(), {}
    previous: Handle | None = None
    for (key, row), head, relation, link in zip(rows_of(after).items(), *parts.arcs(), strict=True):
        old, node = Arc(head, relation, link), parts.nodes[numbers[key]]
        further = deps_of(row)
        new = Arc(row.get("head", ABSENT), row.get("deprel", ABSENT))
        if new.head == ABSENT and (offered := [arc for arc in further if "." in key + arc.head]):
            new = max(
                offered,
                key=lambda arc: (arc.relation == row.get("deprel"), arc.head == old.head, arc.relation == old.relation),
            )
            further.remove(new)
        if mapping.relation and new.relation != old.relation:
            put_label(editor, node, mapping.relation, new.relation)
        if mapping.dependencies:
            previous = _write_link(editor, numbers, key, old, new, previous)
        elif new.head != old.head and mapping.nested:
            moves[node] = numbers.get(new.head)
        elif new.head != old.head:
            _write_head(editor, node, mapping.head, new.head, numbers)
        if mapping.secondary:
            _write_secondary(editor, node, secondary.get(node, []), further, numbers)
    if moves:
        _nest(editor, moves)


def put_label(editor: Editor, element: Element, where: Place, value: str, needed: bool = True) -> None:
    """An absent value is spelled as the mapping says, where the file seems to need one."""
    absent = editor.mapping.absent
    if value in (ABSENT, "") and absent is not None and not needed:
        needed = all(xmlpaths.get(where, token) is not None for token in editor.parts.tokens)
    editor.put(element, where, (absent if needed else None) if value in (ABSENT, "") else value)


def attribute_for(name: str, elements: Sequence[Element]) -> Place:
    """The attribute that reads under this name: as the file spells it, or a new one."""
    known = (key for element in elements for key in element.keys() if name in (column_name(key), local_name(key)))  # noqa: SIM118
    key = next(known, name)
    return (Path((), key),) if key != name or xmlpaths.is_name(name) else ()


def _new_node(editor: Editor, previous: Handle | None, word: str) -> Handle:
    """Its attributes are a neighbour's, for their order. The later stages put their values right."""
    parts, mapping = editor.parts, editor.mapping
    like = previous if previous in parts.tokens else (parts.tokens or parts.nodes)[0]
    assert isinstance(like, Element)
    made = editor.patcher.copy(like, children=False)
    if mapping.inner_spaces:
        made.last_lead = b""
    if previous is not like:
        editor.patcher.move(made, parts.nodes[0] if previous is None else previous, before=previous is None)
    for path in mapping.references:
        if path.steps[0].fits(like) and len(path.steps) == 1:
            editor.set(made, path, None)
    if word.isalnum() and local_name(like.tag) != mapping.token_names[0]:
        editor.patcher.rename(made, editor.markup(Step(mapping.token_names[0]), ending="")[1:])
    return made


def _renumber_places(editor: Editor, handles: Sequence[Handle], origins: Sequence[int | None]) -> None:
    parts, mapping = editor.parts, editor.mapping
    first = int(min(float(value or 0) for value in parts.batch.values(mapping.order)))
    new = {origin: number for number, origin in enumerate(origins)}
    starts = [new.get(number, len(handles)) for number in range(len(parts.nodes) + 1)]
    moved = {str(first + n): str(first + to) for n, to in enumerate(list(accumulate(starts[::-1], min))[::-1])}
    for element in set(editor.root.iterdescendants(etree.Element)).difference(parts.nodes) if mapping.end else ():
        for where in mapping.order, mapping.end:
            if (value := xmlpaths.get(where, element)) in moved:
                editor.put(element, where, moved[value])
    for number, handle in enumerate(handles, first):
        editor.put(handle, mapping.order, str(number))
        editor.put(handle, mapping.end, str(number + 1))


def _write_features(editor: Editor, node: Element, word: str, values: dict[str, str]) -> None:
    """Takes from `values` those that MeCab's field holds."""
    if field := xmlpaths.get(editor.mapping.features, node):
        field = mecab.update(field, word, values)
        editor.put(node, editor.mapping.features, field)
        for name in mecab.read(field, values.get("word", word)):
            values.pop(name, None)


def _write_head(editor: Editor, element: Handle, where: Place, head: str, numbers: dict[str, int]) -> None:
    mapping = editor.mapping
    if head in numbers:
        editor.point(element, where, numbers[head])
    elif head == "0" and mapping.root_head:
        editor.put(element, where, editor.parts.root_head)
        editor.echo(element, where, "ROOT")
    elif head in ("0", ABSENT):
        editor.put(element, where, "" if mapping.absent == "" else None)
    else:
        editor.put(element, where, str(len(numbers) + 1))


def _write_link(
    editor: Editor, numbers: dict[str, int], key: str, old: Arc, new: Arc, previous: Handle | None
) -> Handle | None:
    """Returns the last link so far."""
    spec = editor.mapping.dependencies
    assert spec
    link: Handle | None = old.element
    if new.head == ABSENT or (new.head == "0" and not editor.mapping.root_head):
        if link is not None:
            editor.patcher.remove(link)
        return previous
    if link is None:
        markup, patcher = editor.markup(spec.element[0].steps[-1]), editor.patcher
        link = (
            patcher.append(editor.container(spec.element), markup)
            if previous is None
            else patcher.insert(previous, markup)
        )
        if spec.id:
            editor.put(link, spec.id, editor.fresh_id())
    if old.element is None or new.relation != old.relation:
        editor.put(link, spec.relation, None if new.relation == ABSENT else new.relation)
    if old.element is None or new.head != old.head:
        _write_head(editor, link, spec.head, new.head, numbers)
    if old.element is None:
        editor.point(link, spec.dependent, numbers[key])
    return link


def _write_secondary(
    editor: Editor, node: Element, old: Sequence[Arc], new: Sequence[Arc], numbers: dict[str, int]
) -> None:
    spec = editor.mapping.secondary
    assert spec
    spare = [arc.element for arc in old if Arc(*arc[:2]) not in new and arc.element is not None]
    for arc in new:
        if arc[:2] not in [own[:2] for own in old] and arc.head in numbers:
            element = spare.pop() if spare else editor.patcher.append(node, editor.markup(spec.element[0].steps[-1]))
            editor.point(element, spec.head, numbers[arc.head])
            editor.put(element, spec.relation, arc.relation)
    for element in spare:
        editor.patcher.remove(element)


def _nest(editor: Editor, heads: dict[Element, int | None]) -> None:
    """All go to the top first, so that none is ever moved into itself."""
    nodes = editor.parts.nodes
    outermost = next(element for element in editor.root.iter() if element in nodes)
    top = outermost.getparent()
    assert top is not None
    for node in heads:
        editor.patcher.move_into(node, top)
    for node, head in heads.items():
        if head is not None:
            wrappers = [e.getparent() for e in nodes[head].iterdescendants() if e in nodes and e not in heads]
            editor.patcher.move_into(node, wrappers[0] if wrappers and wrappers[0] is not None else nodes[head])
