"""Bunsetsu and long-unit words restated in MISC, as the Japanese UD treebanks have them."""

from collections.abc import Sequence

from corpusgui.model import features
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import Chunk, ChunkLayer

BUNSETSU = "bunsetsu"
LONG_UNITS = "luw"
MARKS = {BUNSETSU: "BunsetuBILabel", LONG_UNITS: "LUWBILabel"}
_ROLE, _TAG = "BunsetuPositionType", "LUWPOS"


def is_marked(misc: Sequence[str]) -> bool:
    return "BILabel=" in "|".join(misc)


def from_misc(misc: Sequence[str]) -> tuple[ChunkLayer, ...]:
    rows = [features.pairs(value) for value in misc]
    layers = []
    for name, mark in MARKS.items():
        ranges: list[list[int]] = []
        for i, row in enumerate(rows):
            if row.get(mark) == "I" and ranges and ranges[-1][1] == i:
                ranges[-1][1] += 1
            elif mark in row:
                ranges.append([i, i + 1])
        if ranges:
            make = _bunsetsu if name == BUNSETSU else _long_unit
            layers.append(ChunkLayer(name, tuple(make(start, rows[start:end]) for start, end in ranges)))
    return tuple(layers)


def into_misc(misc: Sequence[str], layers: Sequence[ChunkLayer]) -> list[str]:
    """Write the chunks that MISC does not already show, and clear the marks of tokens that are in none."""
    result = list(misc)
    shown = {layer.name: set(layer.chunks) for layer in from_misc(misc)}
    wanted = dict(layers)
    for name, mark in MARKS.items():
        detail = _ROLE if name == BUNSETSU else _TAG
        outside = {i for chunk in shown.get(name, ()) for i in range(chunk.start, chunk.end)}
        for chunk in wanted.get(name, ()):
            tokens = range(chunk.start, chunk.end)
            outside.difference_update(tokens)
            if chunk in shown.get(name, ()) and features.get(misc[chunk.start], mark) == "B":
                continue
            for i in tokens:
                value = _role(chunk, i, features.get(misc[i], _ROLE)) if name == BUNSETSU else chunk.label or ABSENT
                result[i] = features.put(features.put(result[i], mark, "I" if i > chunk.start else "B"), detail, value)
        for i in outside:
            result[i] = features.put(features.put(result[i], mark, ABSENT), detail, ABSENT)
    return result


def _role(chunk: Chunk, token: int, old: str) -> str:
    if token - chunk.start == chunk.content:
        return "ROOT" if old == "ROOT" else "SEM_HEAD"
    if token - chunk.start == chunk.function:
        return "SYN_HEAD"
    if old == ABSENT and chunk.content is None:
        return ABSENT
    return {"SYN_HEAD": "FUNC", "SEM_HEAD": "CONT", "ROOT": "CONT", ABSENT: "CONT"}.get(old, old)


def _bunsetsu(start: int, rows: Sequence[dict[str, str]]) -> Chunk:
    roles = {row.get(_ROLE): i for i, row in enumerate(rows)}
    return Chunk(start, start + len(rows), "", roles.get("SEM_HEAD", roles.get("ROOT")), roles.get("SYN_HEAD"))


def _long_unit(start: int, rows: Sequence[dict[str, str]]) -> Chunk:
    return Chunk(start, start + len(rows), rows[0].get(_TAG, ""))
