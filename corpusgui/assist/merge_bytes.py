"""Merging what the model does not hold: comments, headers and other markup."""

import re
from collections.abc import Callable, Sequence

from corpusgui.assist.merge_editions import PARTS
from corpusgui.formats.mapped_editor import DRAWN_ID
from corpusgui.model.sequences import collide, interleaved, newer, three_way

_ATTRIBUTE = re.compile(rb"""\s+([^\s<>="']+)\s*=\s*(?:"[^"]*"|'[^']*')""")
_TAG = re.compile(rb"(\s*<[^\s<>!?/]+)((?>%b)*+)(\s*/?>)" % _ATTRIBUTE.pattern.replace(b"([^", b"(?:[^"))


def merged_bytes(base: bytes, ours: bytes, theirs: bytes, settle: Callable[[bytes, bytes], bytes]) -> bytes:
    """By lines and tags, and within a tag by attribute. `settle` chooses between two versions that are in conflict."""
    result = []
    for stretch in three_way(*map(PARTS.findall, (base, ours, theirs))):
        is_even = len(set(map(len, stretch))) == 1
        for parts in zip(*stretch, strict=True) if is_even else [tuple(map(b"".join, stretch))]:
            result.append((_tag(*parts) or settle(*parts[1:])) if collide(*parts) else newer(*parts))
    return b"".join(result)


def with_same_ids(blocks: Sequence[bytes], given: bytes) -> list[bytes]:
    """Writing one new element into several versions draws an id each time. All get the one that was `given`."""
    known, found = set(DRAWN_ID.findall(given)), [list(dict.fromkeys(DRAWN_ID.findall(own))) for own in blocks]
    if len(set(map(len, found))) > 1:
        return list(blocks)
    wanted = [max(ids, key=known.__contains__) for ids in zip(*found, strict=True)]

    def renamed(block: bytes, ids: list[bytes]) -> bytes:
        names = {old: new for old, new in zip(ids, wanted, strict=True) if old not in known and new not in ids}
        return DRAWN_ID.sub(lambda id: names.get(id[0], id[0]), block)

    return list(map(renamed, blocks, found) if len(set(wanted)) == len(wanted) else blocks)


def _tag(*versions: bytes) -> bytes | None:
    tags = [tag for tag in map(_TAG.fullmatch, versions) if tag]
    if len(tags) < len(versions):
        return None
    sides = [{found[1]: found[0] for found in _ATTRIBUTE.finditer(tag[2])} for tag in tags]
    attributes = [[side.get(name, b"") for side in sides] for name in interleaved(*sides[1:])]
    parts = [[tag[1] for tag in tags], *attributes, [tag[3] for tag in tags]]
    return None if any(collide(*own) for own in parts) else b"".join(newer(*own) for own in parts)
