"""The searchable columns of many plain CaboCha sentences at once. Each distinct line is read only once."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import count, pairwise

import numpy as np

from corpusgui.formats import chaki, mecab
from corpusgui.formats.base import MAX_SENTENCE_BYTES
from corpusgui.formats.cabocha_lattice import CHUNK, LAST_CELLS, is_token
from corpusgui.formats.lines import text_of_block
from corpusgui.model.chunk_marks import BUNSETSU, LONG_UNITS
from corpusgui.model.features import ABSENT
from corpusgui.model.sentence import MAX_TOKENS
from corpusgui.model.table import NO_HEAD, Chunks, Columns, Table, first_layer, main_tokens, plain_text
from corpusgui.model.units import Array

_TOKEN, _CHUNK, _NAME, _NOTHING, _OTHER = range(5)
_UNIT = "\t"
"""The column, under a name that no attribute has, of the label of the long-unit word that starts at a token."""

_Row = tuple[tuple[str, ...], tuple[str, ...]]
"""Names and their values."""


def table(blocks: Sequence[bytes]) -> Table | None:
    """None unless the sentences have chunks, and no comments or marks."""
    text = text_of_block(b"\n".join(blocks))
    if "\ufeff" in text or max(map(len, blocks)) > MAX_SENTENCE_BYTES:
        return None
    numbers: dict[str, int] = defaultdict(count().__next__)
    codes = np.fromiter(map(numbers.__getitem__, text.split("\n")), np.intp)
    lines = list(numbers)
    own_kinds = np.array([_TOKEN if "\t" in line and is_token(line) else _kind(line) for line in lines])
    kinds = own_kinds[codes]
    sentences = np.repeat(np.arange(len(blocks)), [block.count(b"\n") + 1 for block in blocks])
    sizes, counts = (np.bincount(sentences[kinds == kind], minlength=len(blocks)) for kind in (_TOKEN, _CHUNK))
    if _OTHER in own_kinds or not (sizes.all() and counts.all()) or sizes.max() > MAX_TOKENS:
        return None
    is_chunk, edges = kinds == _CHUNK, np.cumsum([0, *sizes])
    fields = [CHUNK.fullmatch(lines[code].rstrip()) for code in codes[is_chunk].tolist()]
    if None in fields:
        return None
    places, heads, relations, contents = zip(*[found.group(1, 2, 3, 4) for found in fields if found], strict=True)
    if (_numbers(places) != np.arange(len(places)) - np.repeat(np.cumsum(counts) - counts, counts)).any():
        return None
    columns = _columns(lines, own_kinds == _TOKEN, codes[kinds == _TOKEN])
    starts = np.cumsum(kinds == _TOKEN)[is_chunk]
    ends = _ends(starts, edges[sentences[is_chunk] + 1])
    chunks = Chunks.of(starts, ends, [""] * len(starts), _numbers(heads), relations, counts)
    found = chunks.columns(BUNSETSU, int(edges[-1]), relations)
    found |= first_layer(found, BUNSETSU) | _long_units(columns.pop(_UNIT, ()), edges)
    found |= chunks.token_arcs(sizes.tolist(), main_tokens(chunks, _numbers([own or "-1" for own in contents])), {})
    names, words = [""] * len(blocks), columns["word"]
    notes = [f"# text = {plain_text(words[start:end])}\n" for start, end in pairwise(edges.tolist())]
    for sentence, code in zip(sentences[kinds == _NAME].tolist(), codes[kinds == _NAME].tolist(), strict=True):
        if name := chaki.sentence_id(lines[code]):
            names[sentence] = names[sentence] or name
            notes[sentence] += f"# sent_id = {name}".replace("\n", " ") + "\n"
    return Table(sizes.tolist(), names, notes, {**columns, "pos": columns["xpos"], **found})


def _kind(line: str) -> int:
    if line.startswith("* "):
        return _CHUNK
    return _NAME if chaki.is_document_line(line) else _NOTHING if line.strip(" \t") in ("", "EOS") else _OTHER


def _numbers(digits: Sequence[str]) -> Array:
    return np.fromiter(map(int, digits), int, len(digits))


def _ends(starts: Array, limits: Array) -> Array:
    """Each unit reaches to the next, or to the end of its sentence."""
    return np.minimum(np.append(starts[1:], limits[-1]), limits)


@lru_cache(maxsize=1 << 16)
def _row(line: str) -> _Row:
    word, field, *rest = cells = line.split("\t")
    values = {"word": word, **mecab.read(field, word)}
    if len(cells) in LAST_CELLS:
        values[LAST_CELLS[len(cells)]] = rest[-1] or ABSENT
    if len(rest) >= 2:
        label = mecab.read(rest[1], rest[0], mecab.LONG_UNIT)["xpos"] if rest[0] else None
        values[_UNIT] = ABSENT if label is None else "" if label == ABSENT else label
    return _shared(tuple(values)), tuple(values.values())


@lru_cache(maxsize=256)
def _shared(names: tuple[str, ...]) -> tuple[str, ...]:
    """One object for equal names, so that they can be told apart without hashing them again."""
    return names


def _columns(lines: Sequence[str], is_token: Array, codes: Array) -> Columns:
    layouts: dict[int, tuple[tuple[str, ...], list[int], list[tuple[str, ...]]]] = {}
    for code in np.flatnonzero(is_token).tolist():
        names, values = _row(lines[code])
        own = layouts.get(id(names)) or layouts.setdefault(id(names), (names, [], []))
        own[1].append(code)
        own[2].append(values)
    distinct: dict[str, Array] = defaultdict(lambda: np.full(len(lines), ABSENT, object))
    for names, places, rows in layouts.values():
        where = np.array(places)
        for name, column in zip(names, np.array(rows, object).T, strict=True):
            distinct[name][where] = column
    return {name: column[codes].tolist() for name, column in distinct.items()}


def _long_units(labels: Sequence[str], edges: Array) -> Columns:
    column = np.fromiter(labels, object)
    starts = np.flatnonzero(column != ABSENT)
    if not len(starts):
        return {}
    ends = _ends(starts, edges[np.searchsorted(edges, starts, "right")])
    units = Chunks(starts, ends, column[starts].tolist(), np.full(len(starts), NO_HEAD), [""] * len(starts))
    return units.columns(LONG_UNITS, len(column), None)
