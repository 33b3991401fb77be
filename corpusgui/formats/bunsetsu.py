"""The chunk layers that the Japanese UD treebanks keep in MISC: bunsetsu and long-unit words."""

from collections.abc import Mapping, Sequence

from corpusgui.model import features
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import Chunk, ChunkLayer

BUNSETSU = "bunsetsu"
LONG_UNITS = "luw"
MARKS = {BUNSETSU: "BunsetuBILabel", LONG_UNITS: "LUWBILabel"}
_ROLE = "BunsetuPositionType"
_LABEL = "LUWPOS"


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
    """Make MISC show these chunks and no others. Those that it already shows keep their marks."""
    result = list(misc)
    wanted = dict(layers)
    shown = dict(from_misc(misc)) if is_marked(misc) else {}
    for name, mark in MARKS.items():
        chunks, there = wanted.get(name, ()), set(shown.get(name, ()))
        inside = {token for chunk in chunks for token in range(chunk.start, chunk.end)}
        for token in {token for chunk in there for token in range(chunk.start, chunk.end)} - inside:
            result[token] = _put(result[token], {mark: ABSENT, _LABEL if name == LONG_UNITS else _ROLE: ABSENT})
        for chunk in chunks:
            for i in () if chunk in there else range(chunk.start, chunk.end):
                own = {_LABEL: chunk.label or ABSENT} if name == LONG_UNITS else _role(chunk, i, misc)
                result[i] = _put(result[i], {mark: "B" if i == chunk.start else "I", **own})
    return result


def _put(bundle: str, values: Mapping[str, str]) -> str:
    for name, value in values.items():
        bundle = features.put(bundle, name, value)
    return bundle


def _role(chunk: Chunk, token: int, misc: Sequence[str]) -> dict[str, str]:
    old = features.get(misc[token], _ROLE)
    if token - chunk.start == chunk.content:
        return {_ROLE: old if old == "ROOT" else "SEM_HEAD"}
    if token - chunk.start == chunk.function:
        return {_ROLE: "SYN_HEAD"}
    return {_ROLE: {"SEM_HEAD": "CONT", "ROOT": "CONT", "SYN_HEAD": "FUNC"}.get(old, old)}


def _bunsetsu(start: int, rows: Sequence[dict[str, str]]) -> Chunk:
    roles = {row.get(_ROLE): i for i, row in enumerate(rows)}
    return Chunk(start, start + len(rows), "", roles.get("SEM_HEAD", roles.get("ROOT")), roles.get("SYN_HEAD"))


def _long_unit(start: int, rows: Sequence[dict[str, str]]) -> Chunk:
    return Chunk(start, start + len(rows), rows[0].get(_LABEL, ""))
