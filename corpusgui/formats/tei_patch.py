"""Putting an edit into the markup of one TEI sentence."""

import re
import secrets
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from corpusgui.base.errors import NotStorable
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.formats import tei_export
from corpusgui.formats.alignment import Cells, Origins, changed_values, removed, token_origins
from corpusgui.formats.tei_export import RELATION_PREFIX, SPAN_ELEMENTS, VALID_ID, link_tag, morphology, pointer
from corpusgui.formats.tei_parts import ID, MODEL_NAMES, POINTER_PREFIX, Parts, own_text, relation_of, split_msd
from corpusgui.formats.tei_tree import Tree
from corpusgui.formats.xmlpatch import Handle, Patcher, is_literal, prefix_of, with_attribute_at
from corpusgui.formats.xmlscan import Element, local_name
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import Meta, Span
from corpusgui.model.sentence import Sentence

_FILE_NAMES = {own: name for name, own in MODEL_NAMES.items()}
_DEFINED = frozenset(
    (
        *("id", "n", "lang", "ana", "corresp", "type", "subtype", "function", "rend", "style", "resp", "cert"),
        *("source", "sameAs", "copyOf", "synch", "next", "prev", "facs", "part"),
    )
)
"""Attributes that TEI allows on sentences, words and names alike. Any other is set only where it is already used."""
_ON_WORDS = _DEFINED.union(tei_export.TOKEN_ATTRIBUTES, ("msd", "lemmaRef", "orig"))
_ON_SPANS = _DEFINED.union(tei_export.SPAN_ATTRIBUTES, ("role", "nymRef"))
_PLAIN_WORD = re.compile(rb"<(?:w|pc)(?: [^>]*)?")
_PLAIN_LINK = re.compile(rb'<link ana="%b[^>#]*" target="#[^ ">]*' % RELATION_PREFIX.encode())
_NOT_ATTRIBUTES = ("word", "upos", "feats", "head", "deprel", "link_head", "link_deprel", "element", "sent_id")


def settled(before: Sentence, after: Sentence) -> Sentence:
    """With an id for each word that needs one, and with the labels and ids that TEI cannot leave out."""
    if before.id and before.id == before.metadata("n"):  # Then `n` is the id.
        name = (after.metadata("n") if after.id == before.id else after.id) or before.id
        others = tuple(entry for entry in after.meta if entry[0] not in ("sent_id", "n"))
        after = replace(after, meta=(("sent_id", name), ("n", name), *others)) if after.meta != before.meta else after
    if after.spans != before.spans:  # An element has whole words, even if one was joined across its edge.
        spans = (span._replace(label=span.label or _element_name(span), trim=(0, 0)) for span in after.spans)
        after = replace(after, spans=tuple(spans))
    if len(after) != len(before) and after.has("deprel"):  # A relation goes with its link.
        arcs = zip(after.stored("head"), after.stored("deprel"), strict=True)
        relations = tuple(ABSENT if head == ABSENT else relation for head, relation in arcs)
        after = replace(after, columns={**after.columns, "deprel": relations})
    ids = after.stored("id")
    has_new_words = before.has("id") and (len(after) != len(before) or after.id != before.id)
    has_new_links = after.has("head") and after.stored("head") != before.stored("head")
    if ABSENT not in ids or not (has_new_words or has_new_links):
        return after
    # Words keep their ids when they move to other sentences, so no count within this one is safe. Chance is.
    stem = after.id if VALID_ID.fullmatch(after.id) else "w"
    ids = tuple(f"{stem}.{secrets.token_hex(4)}" if name == ABSENT else name for name in ids)
    return replace(after, columns={**after.columns, "id": ids})


def patch(block: bytes, frame: str, before: Sentence, after: Sentence) -> bytes:
    patcher = Patcher(block, frame)
    parts, found = Parts.of(patcher.root), _origins(before, after)
    identifier = _patch_root(patcher, before, after)
    tree = Tree(patcher, parts, before, after, found)
    _patch_tokens(patcher, parts, tree, before, after, found)
    for (node, old), word in zip(tree.multiwords, after.multiwords, strict=True):
        _patch_attributes(patcher, node, old.attributes if old else (), word.attributes, _ON_WORDS)
        if word.word != (old and old.word) or len(before) != len(after):
            patcher.set_text(node, word.word)
    for (node, was), span in zip(tree.spans, after.spans, strict=True):
        name = _element_name(span)
        if name != (_element_name(was) if was else "name") and name in ("name", *SPAN_ELEMENTS):
            patcher.rename(node, prefix_of(parts.root) + name)
        if not was or (was.label, _element_name(was)) != (span.label, name):
            patcher.set(node, "type", None if span.label == name else span.label)
        _patch_attributes(patcher, node, was.attributes if was else (), span.attributes, _ON_SPANS)
    if before.differences(after) & {"id", "head", "deprel", "multiwords", "meta"}:
        _patch_links(patcher, parts, identifier, before, after, found)
        _repoint(patcher, parts, _renamed_ids(parts.root.get(ID, ""), identifier, before, after, found))
    return patcher.result()


def patch_cells(block: bytes, frame: str, after: Sentence, cells: Cells) -> bytes | None:
    """Lemmas, tags and relations in ParlaMint's style, where a word and its link are found by the word's id."""
    if not is_literal(block, frame) or b' msd="' not in block:
        return None
    for token, name, value in cells:
        identifier, tags = after.stored("id")[token], (after.stored("upos")[token], after.stored("feats")[token])
        mark, attribute, written = f' xml:id="{identifier}"', name, value
        if name in ("upos", "feats") and tags[0] != ABSENT and split_msd(written := morphology(*tags)) == tags:
            attribute = "msd"
        elif (
            name == "deprel"
            and after.stored("head")[token] != ABSENT
            and relation_of(written := pointer(value)) == value
        ):
            mark, attribute = f' #{identifier}"', "ana"
        elif name != "lemma":
            return None
        at = block.find(mark.encode())
        if block.count(mark.encode()) != 1 or value == ABSENT or not value.isprintable():
            return None
        start = block[block.rfind(b"<", 0, at) : at]
        if not (_PLAIN_LINK if name == "deprel" else _PLAIN_WORD).fullmatch(start):
            return None
        block = with_attribute_at(block, frame, at, attribute, written)
    return block


def _element_name(span: Span) -> str:
    return dict(span.attributes).get("element", "name")


def _origins(before: Sentence, after: Sentence) -> Origins:
    """Ids tell best, since the word that an edit keeps of several need not be the first."""
    numbers = {name: number for number, name in enumerate(before.stored("id"))}
    if len(before) == len(after) or len(numbers) < len(before) or ABSENT in numbers:
        return token_origins(before, after)
    found = list(map(numbers.get, after.stored("id")))
    kept = [origin for origin in found if origin is not None]
    return found if kept == sorted(set(kept)) else token_origins(before, after)


def _patch_root(patcher: Patcher, before: Sentence, after: Sentence) -> str:
    """Returns the sentence's new xml:id."""
    root = patcher.root
    _patch_attributes(patcher, root, before.meta, after.meta, _DEFINED - {"id"})
    if before.id == after.id and root.get(ID):
        return after.id
    identifier = "" if after.id == after.metadata("n") else after.id
    patcher.set(root, ID, _checked(identifier) if identifier else None)
    return identifier


def _checked(identifier: str) -> str:
    if not re.fullmatch(r"[^\W\d][\w.-]*", identifier):
        raise NotStorable(
            tr("An xml:id is a letter and then letters, digits, dots or hyphens, unlike {}.", quoted(identifier))
        )
    return identifier


def _patch_attributes(patcher: Patcher, element: Handle, before: Meta, after: Meta, defined: Collection[str]) -> None:
    old, new = dict(before), dict(after)
    for name in old | new:
        if old.get(name) != new.get(name) and name not in _NOT_ATTRIBUTES:
            if name not in old and name not in defined and name[0] != "{":
                raise NotStorable(tr("TEI has no place for the attribute {} here.", quoted(name)))
            value = new.get(name)
            patcher.set(element, _FILE_NAMES.get(name, name), _checked(value) if value and name == "id" else value)


def _patch_tokens(
    patcher: Patcher, parts: Parts, tree: Tree, before: Sentence, after: Sentence, found: Origins
) -> None:
    was_inside, is_inside = ({t for own in one.multiwords for t in range(*own[:2])} for one in (before, after))
    changes = dict(changed_values(before, after, found))
    typed = _FILE_NAMES | ({"xpos": "type"} if before.has("xpos") and parts.has_tags_in_type() else {})
    order = {MODEL_NAMES.get(str(name), str(name)): rank for rank, name in enumerate(parts.tokens[0].attrib)}
    if len(set(ids := after.stored("id")) - {ABSENT}) < len(ids) - ids.count(ABSENT) and ids != before.stored("id"):
        raise NotStorable(tr("Two words cannot have the same xml:id."))
    for token, (node, origin) in enumerate(zip(tree.tokens, found, strict=True)):
        values, word = changes.get(token, {}), after.words[token]
        names = _FILE_NAMES if origin is not None and parts.tokens[origin].get("pos") else typed
        if values.keys() & {"upos", "feats"}:
            values["msd"] = morphology(after.stored("upos")[token], after.stored("feats")[token])
        for name in sorted(values, key=lambda name: (name != "id", order.get(name, len(order)))):
            if name not in _NOT_ATTRIBUTES and (name in _ON_WORDS or name in before.columns):
                value = None if values[name] == ABSENT else values[name]
                patcher.set(node, names.get(name, name), _checked(value) if value and name == "id" else value)
        has_moved = origin is None or (origin in was_inside) != (token in is_inside)
        if not has_moved and "word" not in values:
            continue
        had_text = origin is not None and bool(own_text(parts.tokens[origin]))
        # The words of a contraction are empty elements, unless `norm` is taken or they hold markup.
        is_plain = after.stored("norm")[token] == ABSENT and (origin is None or not len(parts.tokens[origin]))
        if (token in is_inside and is_plain) if has_moved else not had_text:
            patcher.set(node, "norm", word)
            if had_text:
                node.opening, node.children, node.last_lead, node.closing = node.opening[:-1] + b"/>", [], b"", b""
        elif "word" in values or not had_text:
            patcher.set_text(node, word)
            if not had_text and after.stored("norm")[token] == ABSENT:
                patcher.set(node, "norm", None)


def _patch_links(patcher: Patcher, parts: Parts, root: str, before: Sentence, after: Sentence, found: Origins) -> None:
    links, ids, old_ids = parts.links(), after.stored("id"), before.stored("id")
    old_words, words = ([dict(word.attributes) for word in one.multiwords] for one in (before, after))
    # A link may name a contraction for its first word.
    heads = {own.get("id", ""): str(word.start + 1) for own, word in zip(words, after.multiwords, strict=True)}
    heads |= {name: str(number) for number, name in enumerate((root, *ids))}
    arcs = list(
        zip(
            ["" if at is None else old_ids[at] for at in found],
            ids,
            after.stored("head"),
            after.stored("deprel"),
            strict=True,
        )
    )
    arcs += [
        (own["id"], own["id"], own.get("link_head", ABSENT), own.get("link_deprel", ABSENT))
        for own in words
        if "id" in own
    ]
    unused = {*old_ids, *(own.get("id") for own in old_words)} & links.keys()
    previous: Handle | None = None
    first: list[str] = []
    for old_id, dependent, head, relation in arcs:
        if head == ABSENT:
            if relation != ABSENT and old_id not in links:
                raise NotStorable(tr("TEI keeps a relation on the link to a head, so give this word a head first."))
            continue
        old_head, link = links.get(old_id, ("", None))
        head_id = (root, *ids)[int(head)] if int(head) <= len(ids) else f"{root}.missing"
        head_id = old_head if old_head and heads.get(old_head, str(len(ids) + 1)) == head else head_id
        if {head_id, dependent} & {"", ABSENT}:
            raise NotStorable(tr("TEI links words and sentences by their xml:id, and one of these has none."))
        if link is None:
            markup = link_tag(relation, head_id, dependent, prefix_of(parts.root))
            if previous is None:
                first.append(markup)
            else:
                previous = patcher.insert(previous, markup)
            continue
        unused.discard(old_id)
        previous = link
        if (old_head, old_id) != (head_id, dependent):
            patcher.set(link, "target", f"#{head_id} #{dependent}")
        if relation != relation_of(old := link.get("ana", "")):
            patcher.set(link, "ana", pointer(relation, POINTER_PREFIX.findall(old or RELATION_PREFIX)[0]))
    _add_links(patcher, parts, first)
    for name in unused:
        _remove_link(patcher, links[str(name)][1])


def _add_links(patcher: Patcher, parts: Parts, markup: Sequence[str]) -> None:
    """Before all the others."""
    if markup and not parts.link_groups:
        patcher.append(parts.root, "\n".join(tei_export.link_group(markup, prefix_of(parts.root))))
    elif markup and (link := parts.link_groups[0].find("{*}link")) is not None:
        patcher.insert(link, "\n".join(markup), before=True)
    elif markup:
        patcher.append(parts.link_groups[0], "\n".join(markup))


def _remove_link(patcher: Patcher, link: Element) -> None:
    group = patcher.node(link).parent
    patcher.remove(link)
    if group and group.parent and not group.children:
        patcher.remove(group)


def _renamed_ids(old_root: str, root: str, before: Sentence, after: Sentence, found: Origins) -> dict[str, str | None]:
    """What pointed at a word that was joined with others points at the result. None is for a deleted word."""
    old, new = before.stored("id"), after.stored("id")
    names: dict[str, str | None] = {old_root: root or None}
    names |= {old[origin]: new[token] for token, origin in enumerate(found) if origin is not None}
    grown = [token for token, at in enumerate(found) if at is not None and after.words[token] != before.words[at]]
    for gone in removed(found, len(before)):
        heir = min(grown, key=lambda token: abs(token - gone), default=None)
        names[old[gone]] = None if heir is None else new[heir]
    return {
        name: None if now == ABSENT else now for name, now in names.items() if name != now and name not in ("", ABSENT)
    }


def _repoint(patcher: Patcher, parts: Parts, names: Mapping[str, str | None]) -> None:
    """Follow ids in the markup that the model does not hold, such as notes and other groups of links."""
    if not names:
        return
    known = {parts.root, *parts.tokens, *(own[0] for own in parts.contractions + parts.spans)}
    known.update(link for _, link in parts.links().values())
    for element in (own for own in parts.root.iter("*") if own not in known):
        for attribute, value in element.items():
            old = value.split()
            new = [names.get(word[1:], word[1:]) if word[0] == "#" else word for word in old]
            if None in new and local_name(element.tag) in ("link", "span"):
                _remove_link(patcher, element)
            elif (
                kept := [f"#{now}" if was[0] == "#" else was for was, now in zip(old, new, strict=True) if now]
            ) != old:
                patcher.set(element, attribute, " ".join(kept) or None)
