"""Spans, the links between them, and groups of them."""

import zlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count

from corpusgui.base.errors import Refused
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.model.edits.guards import as_label, check_name, check_range, check_value, item, swapped
from corpusgui.model.layers import Group, Link, Span, with_pair
from corpusgui.model.sentence import Sentence

Range = tuple[int, int]


def add_span(sentence: Sentence, start: int, end: int, label: str) -> Sentence:
    """The new span is the last."""
    check_range(sentence, start, end)
    return replace(sentence, spans=(*sentence.spans, Span(free_id(ids_in(sentence)), as_label(label), start, end)))


def set_span(
    sentence: Sentence, index: int, *, label: str | None = None, start: int | None = None, end: int | None = None
) -> Sentence:
    """An edge that moves goes to the edge of a token."""
    span = item(sentence.spans, index, "span")
    start, end = span.start if start is None else start, span.end if end is None else end
    if (start, end) != (span.start, span.end):
        check_range(sentence, start, end)
    trim = span.trim[0] * (start == span.start), span.trim[1] * (end == span.end)
    new = span._replace(label=_relabelled(span.label, label), start=start, end=end, trim=trim)
    return replace(sentence, spans=swapped(sentence.spans, index, new))


def remove_span(sentence: Sentence, index: int) -> Sentence:
    """Its links go with it, and it leaves its groups."""
    span = item(sentence.spans, index, "span")
    return repointed(replace(sentence, spans=swapped(sentence.spans, index)), {span.id: None})


def add_link(sentence: Sentence, source_id: str, target_id: str, label: str) -> Sentence:
    """The target is a span of this sentence, a shared one of another, or "" for something omitted."""
    _check_own(sentence, [source_id])
    check_value(target_id)
    link = Link(as_label(label), source_id, target_id)
    if source_id == target_id:
        raise Refused(tr("A link needs two different spans."))
    if target_id and any(link[:3] == other[:3] for other in sentence.links):
        raise Refused(tr("These spans already have this link."))
    return replace(sentence, links=(*sentence.links, link))


def link_tokens(sentence: Sentence, source: Range, target: Range | None, label: str) -> Sentence:
    """Link two ranges of tokens, or one to something omitted. Their spans are made where there are none."""
    sentence, ids = with_spans(sentence, [source, target] if target else [source])
    return add_link(sentence, ids[0], ids[1] if target else "", label)


def set_link(sentence: Sentence, index: int, *, label: str | None = None, target: str | None = None) -> Sentence:
    link = item(sentence.links, index, "link")
    check_value(target or "")
    if target == link.source:
        raise Refused(tr("A link needs two different spans."))
    new = link._replace(label=_relabelled(link.label, label), target=link.target if target is None else target)
    return replace(sentence, links=swapped(sentence.links, index, new))


def remove_link(sentence: Sentence, index: int) -> Sentence:
    item(sentence.links, index, "link")
    return replace(sentence, links=swapped(sentence.links, index))


def add_group(sentence: Sentence, ids: Sequence[str], label: str) -> Sentence:
    return replace(sentence, groups=(*sentence.groups, Group(as_label(label), _members(sentence, ids))))


def group_tokens(sentence: Sentence, ranges: Sequence[Range], label: str) -> Sentence:
    """Group ranges of tokens. Their spans are made where there are none."""
    return add_group(*with_spans(sentence, ranges), label)


def set_group(
    sentence: Sentence, index: int, *, label: str | None = None, members: Sequence[str] | None = None
) -> Sentence:
    group = item(sentence.groups, index, "group")
    ids = group.members if members is None else _members(sentence, members)
    new = group._replace(label=_relabelled(group.label, label), members=ids)
    return replace(sentence, groups=swapped(sentence.groups, index, new))


def remove_group(sentence: Sentence, index: int) -> Sentence:
    item(sentence.groups, index, "group")
    return replace(sentence, groups=swapped(sentence.groups, index))


def set_item_attribute(sentence: Sentence, kind: str, index: int, name: str, value: str) -> Sentence:
    """Set an attribute of a "span", "link", "group" or "phrase", or remove it with "" or "_"."""
    check_name(name)
    check_value(value)
    if kind not in ("span", "link", "group", "phrase"):
        raise Refused(tr("{} is not one of span, link, group and phrase.", quoted(kind)))
    items = getattr(sentence, kind + "s")
    old = item(items, index, kind)
    new = swapped(items, index, old._replace(attributes=with_pair(old.attributes, name, value)))
    return replace(sentence, **{kind + "s": new})  # type: ignore[arg-type]


def rename_spans(sentence: Sentence, names: Mapping[str, str | None]) -> Sentence:
    """Follow spans of other sentences that got a new id, or None if they were removed."""
    own = {span.id for span in sentence.spans}
    return repointed(sentence, {old: new for old, new in names.items() if old not in own})


def share_spans(sentence: Sentence, ids: Collection[str]) -> Sentence:
    """Let other sentences point at these spans. Each gets an id that is this sentence's alone, and keeps its place."""
    mark = zlib.crc32(repr((sentence.id, sentence.words)).encode())
    taken, names = ids_in(sentence), {}
    for span in sentence.spans:
        if span.id in ids and not span.shared:
            names[span.id] = name = free_id(taken, f"s{mark:08x}-")
            taken.add(name)
    spans = tuple(span._replace(shared=True) if span.id in names else span for span in sentence.spans)
    return renamed(replace(sentence, spans=spans), names)


def with_spans(sentence: Sentence, ranges: Iterable[Range]) -> tuple[Sentence, list[str]]:
    """The id of a span for each range, and the sentence with those that it lacked."""
    ids = []
    for start, end in ranges:
        span = next((span for span in sentence.spans if (span.start, span.end) == (start, end)), None)
        if span is None:
            sentence = add_span(sentence, start, end, "")
        ids.append((span or sentence.spans[-1]).id)
    return sentence, ids


def renamed(sentence: Sentence, names: Mapping[str, str]) -> Sentence:
    """Give the sentence's own spans other ids."""
    spans = tuple(span._replace(id=names.get(span.id, span.id)) for span in sentence.spans)
    return repointed(replace(sentence, spans=spans), names)


def repointed(sentence: Sentence, names: Mapping[str, str | None]) -> Sentence:
    """A link that loses an end goes, and so does a group that loses all its members."""
    links, groups = [], []
    for link in sentence.links:
        source, target = names.get(link.source, link.source), names.get(link.target, link.target)
        if source is not None and target is not None:
            links.append(link._replace(source=source, target=target))
    for group in sentence.groups:
        members = tuple(new for member in group.members if (new := names.get(member, member)) is not None)
        if members or not group.members:
            groups.append(group._replace(members=members))
    return replace(sentence, links=tuple(links), groups=tuple(groups))


def ids_in(sentence: Sentence) -> set[str]:
    """The ids of its own spans, and of those that it points at."""
    ids = {span.id for span in sentence.spans}
    return ids.union(*(link[1:3] for link in sentence.links), *(group.members for group in sentence.groups))


def free_id(taken: Collection[str], prefix: str = "s") -> str:
    return next(name for number in count() if (name := f"{prefix}{number}") not in taken)


def _relabelled(old: str, new: str | None) -> str:
    return old if new is None else as_label(new)


def _members(sentence: Sentence, ids: Sequence[str]) -> tuple[str, ...]:
    members = tuple(dict.fromkeys(ids))
    if len(members) < 2 or "" in members:
        raise Refused(tr("A group needs at least two different spans."))
    check_value("".join(members))
    _check_own(sentence, members)
    return members


def _check_own(sentence: Sentence, ids: Sequence[str]) -> None:
    if not any(span.id in ids for span in sentence.spans):
        raise Refused(tr("This sentence has no span {}.", quoted(ids[0])))
