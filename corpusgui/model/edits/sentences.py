"""Whole sentences: their metadata, and splitting, joining and making them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from corpusgui.base.errors import Refused
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.model import enhanced, text
from corpusgui.model.chunk_marks import BUNSETSU
from corpusgui.model.edits import arcs, chunk_layers, new_tokens, phrases, spacing, spans
from corpusgui.model.edits.guards import check_name, check_node, check_size, check_value, check_word, swapped, with_meta
from corpusgui.model.edits.renumbering import Splice, spliced
from corpusgui.model.edits.tokens import check_mentions
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import ROOT, WRAPPERS, ChunkLayer, Meta, Phrase
from corpusgui.model.sentence import Sentence
from corpusgui.model.trees import Arc

_PLACE = ("sent_id", "parallel_id", "newpar", "newdoc", "global.")  # untranslated
"""How the names begin of metadata that says where a sentence stands."""
_WORDING = ("text", "translit")
"""How those begin that restate its words."""


def set_metadata(sentence: Sentence, name: str, value: str | None) -> Sentence:
    """Set an entry, or remove it with None. A new text may change the spacing, but not the words."""
    check_name(name, tr("A metadata entry"))
    if value is None:
        return replace(sentence, meta=tuple(entry for entry in sentence.meta if entry[0] != name))
    check_value(value)
    if "=" in name or name != name.strip():
        raise Refused(tr("The name of a metadata entry cannot hold “=”, nor begin or end with a space."))
    if name == "sent_id" and value != sentence.id:
        if value.split() != [value]:
            raise Refused(tr("A sentence id cannot be empty or hold a space."))
        return with_id(sentence, value)
    after = with_meta(sentence, name, value.strip(" "))
    if name != "text":
        return after
    if text.disagreement(after) is None:
        return spacing.marked(after, text.gaps(after), range(len(after) - 1), spacing.column_for_spacing(sentence))
    if text.disagreement(sentence) is None:
        raise Refused(tr("This text would disagree with the words. Edit the words, and the text follows."))
    return after


def with_id(sentence: Sentence, id: str) -> Sentence:
    if any(name == "sent_id" for name, _ in sentence.meta):
        return with_meta(sentence, "sent_id", id)
    return replace(sentence, meta=(("sent_id", id), *sentence.meta))


def split_sentence(sentence: Sentence, token: int) -> tuple[Sentence, Sentence]:
    """Start a second sentence, which has no id yet, at this token. Each gets a tree of its own."""
    check_node(token, len(sentence), "token")
    if not token:
        raise Refused(tr("The sentence already starts here."))
    for own in sentence.multiwords:
        if own.start < token < own.end:
            raise Refused(tr("A sentence cannot start inside the multiword token {}.", quoted(own.word)))
    check_mentions(sentence, 0, token)
    whole, (size, texts) = _with_shared_ends(sentence, token), (len(sentence), text.cut(sentence, token))
    parts = []
    for second, gone in enumerate((Splice(token, size), Splice(0, token))):
        nodes = [node for node in whole.empty_nodes if (node.after > token) == second]
        placed = [(node.id, node._replace(after=node.after - token * second)) for node in nodes]
        own_spans = tuple(span for span in whole.spans if (span.start >= token) == second)
        part = arcs.released(replace(whole, spans=own_spans), range(gone.start, gone.end))
        part = chunk_layers.restated(sentence, spliced(part, gone, placed))
        here = {span.id for span in own_spans}
        elsewhere = {span.id for span in whole.spans} - here
        part = replace(
            part,
            meta=_carried(sentence.meta) if second else sentence.meta,
            links=tuple(k for k in whole.links if (k.source in here if second else k.source not in elsewhere)),
            groups=tuple(g for g in whole.groups if _starts_in(g.members, here if second else elsewhere) == second),
        )
        if sentence.metadata("text"):
            part = with_meta(part, "text", texts[second] if texts and all(texts) else _spelled(part))
        parts.append(enhanced.connected(part) if enhanced.is_whole(sentence) else part)
    return parts[0], parts[1]


def join_sentences(first: Sentence, second: Sentence) -> Sentence:
    """One sentence with the id of the first, and one tree."""
    size, blank = len(first), {"word": ABSENT}
    gaps = text.gaps(first) + text.gaps(second)
    first, second = _with_distinct_spans(first, second)
    left = spliced(first, Splice(size, size, [blank] * len(second)))
    nodes = [("", node) for node in left.empty_nodes]
    nodes += [(node.id, node._replace(after=node.after + size)) for node in second.empty_nodes]
    right = spliced(second, Splice(0, 0, [blank] * size), nodes)
    layers = {layer.name: layer for layer in left.chunks}
    for layer in right.chunks:
        layers[layer.name] = chunk_layers.chained(layers.get(layer.name, ChunkLayer(layer.name, ())), layer)
    joined = Sentence(
        {name: left.stored(name)[:size] + right.stored(name)[size:] for name in (*left.columns, *right.columns)},
        _joined_meta(first, second, gaps[size - 1]),
        tuple(sorted(layers.values(), key=lambda layer: layer.name != BUNSETSU)),
        left.multiwords + right.multiwords,
        left.empty_nodes + right.empty_nodes[len(left.empty_nodes) :],
        left.phrases,
        left.spans + right.spans,
        left.links + right.links,
        left.groups + right.groups,
    )
    joined = _with_one_root(_with_phrases(joined, right.phrases), size)
    if text.marks_spacing(joined) and not all(map(spacing.column_for_spacing, (first, second))):
        joined = spacing.marked(joined, gaps, range(len(joined) - 1), spacing.column_for_spacing(joined))
    return enhanced.connected(joined) if enhanced.is_whole(first) or enhanced.is_whole(second) else joined


def new_sentence(words: Sequence[str], like: Sentence) -> Sentence:
    """A sentence with no id, and placeholders on the layers that `like` has: a flat tree, one chunk, one phrase."""
    if not words:
        raise Refused(tr("A sentence needs at least one token."))
    check_size(size := len(words))
    for word in words:
        check_word(word)
    root = next((token for token, word in enumerate(words) if not text.is_punctuation(word)), 0)
    rows = [new_tokens.fresh(like, word, root) for word in words]
    new = Sentence({name: tuple(row.get(name, ABSENT) for row in rows) for name in like.columns}, _carried(like.meta))
    if like.has("head"):
        new = arcs.with_arcs(new, {root: Arc(ROOT, arcs.root_relation(like))})
    layers = []
    for layer in like.chunks:
        head, relation = (ROOT, chunk_layers.plain_relation(layer)) if layer.has_arcs else (None, "")
        chunk = layer.chunks[0]._replace(label="", head=head, relation=relation, attributes=())
        layers.append(layer._replace(chunks=(chunk_layers.placed(new, chunk, 0, size, (None, None)),)))
    top = tuple(Phrase(own.label, None, tuple(range(size))) for own in like.phrases if own.parent is None)[:1]
    new = chunk_layers.restated(like, replace(new, chunks=tuple(layers), phrases=top))
    unspaced = text.is_unspaced(words)
    gaps = ["" if right in ".,;:!?)" else spacing.separator(left, right, unspaced) for left, right in pairwise(words)]
    gaps.append(" ")
    new = enhanced.connected(new) if enhanced.is_whole(like) else new
    new = spacing.marked(new, gaps, range(size), spacing.column_for_spacing(like))
    return spacing.with_text(new, gaps) if like.metadata("text") else new


def _spelled(sentence: Sentence) -> str:
    return text.spelled(replace(sentence, meta=()))


def _carried(meta: Meta) -> Meta:
    """What also holds for a new neighbour, such as the speaker. The text keeps its place, for the caller to set."""
    return tuple((n, v) for n, v in meta if v is not None and (n == "text" or not n.startswith(_PLACE + _WORDING)))


def _joined_meta(first: Sentence, second: Sentence, gap: str) -> Meta:
    own = dict(first.meta)
    meta = [
        (name, f"{value} {more}" if name.startswith(_WORDING) and value and (more := second.metadata(name)) else value)
        for name, value in first.meta
    ]
    meta += [entry for entry in second.meta if entry[0] not in own and not entry[0].startswith(_PLACE)]
    whole = text.text_of(first) + gap + text.text_of(second)
    return tuple((name, whole if name == "text" else value) for name, value in meta)


def _starts_in(members: Sequence[str], ids: set[str]) -> bool:
    return bool(members) and members[0] in ids


def _with_shared_ends(sentence: Sentence, token: int) -> Sentence:
    """Cut the spans that run across a boundary, and share those that a link or a group joins across it."""
    for index, span in enumerate(sentence.spans):
        if span.start < token < span.end:
            head = span._replace(end=token, trim=(span.trim[0], 0))
            tail = span._replace(id=spans.free_id(spans.ids_in(sentence)), start=token, trim=(0, span.trim[1]))
            # An xml:id stays with the first part.
            tail = tail._replace(shared=False, attributes=tuple(pair for pair in span.attributes if pair[0] != "id"))
            sentence = replace(sentence, spans=(*swapped(sentence.spans, index, head), tail))
    sides = {span.id: span.start >= token for span in sentence.spans}
    joined = [*((link.source, link.target) for link in sentence.links), *(group.members for group in sentence.groups)]
    across = {own for ids in joined if len({sides[own] for own in ids if own in sides}) > 1 for own in ids}
    return spans.share_spans(sentence, across)


def _with_distinct_spans(*pair: Sentence) -> tuple[Sentence, Sentence]:
    """Shared spans keep their ids, since other sentences may point at them."""
    first, second = pair
    taken = spans.ids_in(first) | spans.ids_in(second)

    def apart(sentence: Sentence, other: Sentence) -> Sentence:
        names, used = {}, spans.ids_in(other)
        for span in sentence.spans:
            if not span.shared and span.id in used:
                names[span.id] = name = spans.free_id(taken)
                taken.add(name)
        return spans.renamed(sentence, names)

    second = apart(second, first)
    return apart(first, second), second


def _with_phrases(sentence: Sentence, more: Sequence[Phrase]) -> Sentence:
    """A second tree goes under the top of the first."""
    size = len(sentence.phrases)
    tops = [number for number, phrase in enumerate(sentence.phrases) if phrase.parent is None]
    top = tops[0] if len(tops) == 1 else None
    moved = (phrase._replace(parent=top if phrase.parent is None else phrase.parent + size) for phrase in more)
    sentence = replace(sentence, phrases=(*sentence.phrases, *moved))
    for number, phrase in reversed(list(enumerate(more, size))):
        if top is not None and phrase.parent is None and phrase.label in WRAPPERS:
            sentence = phrases.ungroup_phrase(sentence, number)
    return sentence


def _with_one_root(sentence: Sentence, size: int) -> Sentence:
    roots = [token for token, head in enumerate(sentence.heads) if head == ROOT]
    if not roots or roots[0] >= size:
        return sentence
    relations = sentence.stored("deprel")
    below = {t: "parataxis" if relations[t].lower() == "root" else relations[t] for t in roots if t >= size}
    return arcs.with_arcs(sentence, {token: Arc(roots[0], relation) for token, relation in below.items()})
