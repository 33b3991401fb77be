"""Bringing the bytes of a mapped sentence into line with an edit, one layer after another."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from corpusgui.formats import mapped_nodes, mapped_units, phrase_order, xmlpaths, xmlscan
from corpusgui.formats.alignment import Cells
from corpusgui.formats.mapped_editor import Editor
from corpusgui.formats.mapped_nodes import ARCS, deps_of, rows_of
from corpusgui.formats.mapped_reading import EDGE, Arc, joined_deps, with_roots
from corpusgui.formats.mapping import XmlMapping, column_name
from corpusgui.formats.xmlpatch import FORBIDDEN, is_literal, with_attribute_at
from corpusgui.formats.xmlpaths import Path, Step
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import EmptyNode
from corpusgui.model.sentence import LAYERS, Sentence

Stage = Callable[[Editor, Sentence, Sentence], None]


class _Draft:
    """Bytes on their way to an edit. They are read again only after a stage has changed them."""

    def __init__(self, mapping: XmlMapping, block: bytes, frame: str, now: Sentence, after: Sentence) -> None:
        self.block = block
        self._mapping, self._frame, self._after = mapping, frame, after
        self._now: Sentence | None = now
        self._editor: Editor | None = None

    @property
    def now(self) -> Sentence:
        if self._now is None:
            self._editor = Editor(self._mapping, self.block, self._frame)
            self._now = self._editor.parts.sentence()
        return self._now

    def run(self, stage: Stage) -> None:
        now = self.now
        editor = self._editor = self._editor or Editor(self._mapping, self.block, self._frame)
        stage(editor, now, self._after)
        if (block := editor.patcher.result()) != self.block:
            self.block, self._now, self._editor = block, None, None


def patch(mapping: XmlMapping, block: bytes, frame: str, before: Sentence, after: Sentence) -> bytes:
    draft, edited = _Draft(mapping, block, frame, before, after), before.differences(after)
    if len(before) != len(after) or [n[:2] for n in before.empty_nodes] != [n[:2] for n in after.empty_nodes]:
        draft.run(mapped_nodes.write_nodes)
        edited |= {*LAYERS, *ARCS, "word"}
    if edited - ARCS - set(LAYERS) or "empty_nodes" in edited:
        draft.run(mapped_nodes.write_values)
        if "word" in edited and len(draft.now) != len(after):
            return draft.block
    if "meta" in edited:
        draft.run(_write_meta)
    if edited & {*ARCS, "empty_nodes", "meta"}:
        draft.run(mapped_nodes.write_arcs)
    if "word" in edited and mapping.echo:
        draft.run(mapped_nodes.write_echoes)
    if edited & {"chunks", "spans", "meta"}:
        for spec in sorted(filter(None, (*mapping.chunks, mapping.spans)), key=lambda spec: bool(spec.starts)):
            draft.run(partial(mapped_units.write_extents, spec))
            if not spec.starts:
                draft.run(partial(mapped_units.write_unit_values, spec))
    if mapping.phrases and (edited & {"phrases", EDGE} or before.id != after.id):
        is_reshaped = len(before) != len(after) or before.id != after.id
        if [phrase[1:3] for phrase in draft.now.phrases] != [phrase[1:3] for phrase in after.phrases]:
            draft.run(mapped_units.write_phrases)
            is_reshaped = True
        draft.run(mapped_units.write_phrase_values)
        if is_reshaped:
            draft.run(mapped_units.write_phrase_bounds)
    if mapping.brackets and edited & {"phrases", "word"}:
        draft.run(_write_brackets)
    return draft.block


def patch_cells(mapping: XmlMapping, block: bytes, frame: str, after: Sentence, cells: Cells) -> bytes | None:
    """Labels that are plain attributes of their tokens, set without parsing."""
    is_plain = all(path.steps == (Step(path.steps[0].name),) for path in mapping.token)
    if not is_plain or mapping.order or mapping.features or (mapping.ignore and xmlscan.has_tag(block, mapping.ignore)):
        return None
    if after.empty_nodes or not is_literal(block, frame):
        return None
    starts = xmlscan.tag_starts(block, mapping.token_names)
    for token, name, value in sorted(cells, reverse=True):
        where = mapping.columns.get(name, ())
        if len(where) != 1 or where[0] != Path((), where[0].attribute) or not xmlpaths.is_name(where[0].attribute):
            return None
        if (
            name in {"word", *ARCS, *mapping.assigned}
            or value in ("", ABSENT, mapping.absent)
            or FORBIDDEN.search(value)
        ):
            return None
        block = with_attribute_at(block, frame, starts[token], where[0].attribute, value)
    return block


def settle(mapping: XmlMapping, before: Sentence, after: Sentence) -> Sentence:
    """An edit as the file will have it."""
    columns = dict(after.columns)
    for alias, name in mapping.aliases.items():
        if alias in columns and alias not in before.columns:
            columns[name] = tuple(
                o if n == ABSENT else n for o, n in zip(after.stored(name), columns.pop(alias), strict=True)
            )
    phrases = phrase_order.in_preorder(after.phrases)
    if mapping.phrases and mapping.phrases.members:  # The label is on the edge, so a child with no parent has none.
        attached = {token for phrase in phrases for token in phrase.tokens}
        if before.phrases != after.phrases:
            columns[EDGE] = tuple(
                edge if token in attached else ABSENT for token, edge in enumerate(after.stored(EDGE))
            )
            phrases = tuple(
                p._replace(attributes=tuple(a for a in p.attributes if a[0] != EDGE)) if p.parent is None else p
                for p in phrases
            )
    unplaced = {"sent_id": not mapping.sentence_id, "text": not mapping.text and not before.metadata("text")}
    meta = tuple(entry for entry in after.meta if not unplaced.get(entry[0]))
    after = replace(after, columns=columns, phrases=phrases, meta=meta)
    if mapping.empty and after.empty_nodes:
        mark = column_name(mapping.empty[0].attribute)
        marked = (
            n._replace(
                attributes=tuple(
                    (dict(n.attributes) | {mark: dict(n.attributes).get(mark, mapping.empty_mark)}).items()
                )
            )
            for n in after.empty_nodes
        )
        after = replace(after, empty_nodes=tuple(marked))
    is_relabelled = len(before) == len(after) and before.differences(after).isdisjoint({*ARCS, "empty_nodes"})
    return after if is_relabelled or not mapping.has_heads else _settle_arcs(mapping, before, after)


def _settle_arcs(mapping: XmlMapping, before: Sentence, after: Sentence) -> Sentence:
    """DEPS holds only what the head cannot: further heads, and the arc to an empty node."""
    rows, size = rows_of(after), len(after)
    olds = rows_of(before) if len(before) == size else {}
    for key, row in rows.items():
        old, arcs = olds.get(key, row), deps_of(row)
        head, relation = row.get("head", ABSENT), row.get("deprel", ABSENT)
        if "." not in key:
            offered = [arc for arc in arcs if "." in arc.head]
            hung = next((arc for arc in offered if arc.relation == old.get("deprel")), None)
            if old.get("head", ABSENT) != ABSENT and not (head == ABSENT and hung):
                hung = None
            if hung:
                arcs.remove(hung)
                arcs += [hung._replace(relation=relation)] * (head == ABSENT)
            elif offered and (not mapping.secondary or (head == ABSENT and offered[0] not in deps_of(old))):
                head, relation = ABSENT, offered[0].relation
            arcs = [arc for arc in arcs if arc != Arc(row.get("head", ABSENT), row.get("deprel", ABSENT))]
            row["head"] = str(size + 1) if head != ABSENT and int(head) > size else head
            row["deprel"] = relation
        row["deps"] = joined_deps(arcs)
    tokens = [row for key, row in rows.items() if "." not in key]
    heads = [
        next((a.head for a in deps_of(r) if "." in a.head), ABSENT) if r["head"] == ABSENT else r["head"]
        for r in tokens
    ]
    relations = [row["deprel"] for row in tokens]
    if not mapping.root_head:
        unmarked = [ABSENT if head == "0" else head for head in heads]
        relations = [ABSENT if mapping.dependencies and h == "0" else r for h, r in zip(heads, relations, strict=True)]
        heads, relations = map(list, with_roots(mapping, [key for key in rows if "." not in key], unmarked, relations))
    if mapping.nested:
        heads = ["0" if head == ABSENT else head for head in heads]
    arcs_columns = {
        "head": tuple(ABSENT if "." in head else head for head in heads),
        "deprel": tuple(relations),
        "deps": tuple(row["deps"] for row in tokens),
    }
    empty = (
        EmptyNode(*node[:2], tuple(pair for pair in rows[f"{node.after}.{node.number}"].items() if pair[1] != ABSENT))
        for node in after.empty_nodes
    )
    return replace(after, columns={**after.columns, **arcs_columns}, empty_nodes=tuple(empty))


def _write_meta(editor: Editor, now: Sentence, after: Sentence) -> None:
    old, new = dict(now.meta), dict(after.meta)
    places = {"sent_id": editor.mapping.sentence_id, "text": editor.mapping.text}
    for name in old | new:
        if old.get(name) != new.get(name):
            where = places.get(name) or mapped_nodes.attribute_for(name, [editor.root])
            editor.put(editor.root, where, new.get(name))


def _write_brackets(editor: Editor, now: Sentence, after: Sentence) -> None:
    """The tags in the tree are the parser's own, and stay while they can be told apart."""
    where = editor.mapping.brackets
    old = xmlpaths.get(where, editor.root)
    if not after.phrases:
        if now.phrases:
            editor.put(editor.root, where, None)
        return
    tags = phrase_order.from_brackets(old or "")[1]
    tree = phrase_order.as_brackets(
        after.phrases, tags if len(tags) == len(after) else after.stored("xpos"), after.words
    )
    editor.put(editor.root, where, tree)
