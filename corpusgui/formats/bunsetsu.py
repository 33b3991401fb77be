"""The chunk layers that the Japanese UD treebanks keep in MISC: bunsetsu and long-unit words."""

from collections.abc import Sequence

from corpusgui.model import features
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import Chunk, ChunkLayer

BUNSETSU = "bunsetsu"
LONG_UNITS = "luw"
MARKS = {BUNSETSU: "BunsetuBILabel", LONG_UNITS: "LUWBILabel"}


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
    """Write the chunks that MISC does not already show."""
    result = list(misc)
    shown = {layer.name: set(layer.chunks) for layer in from_misc(misc)}
    for name, chunks in layers:
        for chunk in chunks:
            if name not in MARKS or chunk in shown.get(name, ()):
                continue
            for i in range(chunk.start, chunk.end):
                result[i] = features.put(result[i], MARKS[name], "B" if i == chunk.start else "I")
                if name == LONG_UNITS:
                    result[i] = features.put(result[i], "LUWPOS", chunk.label or ABSENT)
                elif role := {chunk.function: "SYN_HEAD", chunk.content: "SEM_HEAD"}.get(i - chunk.start):
                    result[i] = features.put(result[i], "BunsetuPositionType", role)
    return result


def _bunsetsu(start: int, rows: Sequence[dict[str, str]]) -> Chunk:
    roles = {row.get("BunsetuPositionType"): i for i, row in enumerate(rows)}
    return Chunk(start, start + len(rows), "", roles.get("SEM_HEAD", roles.get("ROOT")), roles.get("SYN_HEAD"))


def _long_unit(start: int, rows: Sequence[dict[str, str]]) -> Chunk:
    return Chunk(start, start + len(rows), rows[0].get("LUWPOS", ""))
