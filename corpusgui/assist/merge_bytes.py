"""Merging what the model does not hold: comments, headers and other markup."""

import re
from collections.abc import Callable

from corpusgui.assist.merge_editions import PARTS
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


def _tag(*versions: bytes) -> bytes | None:
    tags = [tag for tag in map(_TAG.fullmatch, versions) if tag]
    if len(tags) < len(versions):
        return None
    sides = [{found[1]: found[0] for found in _ATTRIBUTE.finditer(tag[2])} for tag in tags]
    attributes = [[side.get(name, b"") for side in sides] for name in interleaved(*sides[1:])]
    parts = [[tag[1] for tag in tags], *attributes, [tag[3] for tag in tags]]
    return None if any(collide(*own) for own in parts) else b"".join(newer(*own) for own in parts)
