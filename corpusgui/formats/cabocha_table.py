"""The searchable columns of many plain CaboCha sentences at once."""

import re
from collections.abc import Sequence
from itertools import chain

import numpy as np

from corpusgui.formats import chaki, line_table, mecab
from corpusgui.formats.cabocha_lattice import CHUNK, LAST_CELLS, TOKEN
from corpusgui.formats.line_table import Words
from corpusgui.model.chunk_marks import BUNSETSU, LONG_UNITS
from corpusgui.model.features import ABSENT
from corpusgui.model.picked import Array, Picked, interned
from corpusgui.model.table import NO_HEAD, Columns, Table, first_layer, main_tokens

_TOKEN, _CHUNK, _NAME, _NOTHING, _OTHER = range(5)
_CHUNKS = re.compile(rf"\n{CHUNK.pattern}[^\S\n]*(?=\n)")


def table(blocks: Sequence[bytes]) -> Table | None:
    """None unless the sentences have chunks, and no comments or marks."""
    lines = line_table.decoded(chain.from_iterable(block.split(b"\n") for block in blocks))
    if not lines:
        return None
    kinds, edges = lines.numbers(_kind), np.cumsum([0, *(block.count(b"\n") + 1 for block in blocks)])
    tokens, openings, named = (np.flatnonzero(kinds == kind) for kind in (_TOKEN, _CHUNK, _NAME))
    words = Words.of(kinds == _TOKEN, edges)
    if _OTHER in kinds or not words or not (counts := words.counts(openings)).all():
        return None
    cells = _CHUNKS.split("\n".join(["", *lines[openings], ""]))
    places, heads, relations, contents = (Picked.of(cells[n :: _CHUNKS.groups + 1]) for n in range(1, 5))
    if not np.array_equal(places.numbers(), np.arange(len(openings)) - np.repeat(counts.cumsum() - counts, counts)):
        return None
    distinct, sizes = lines[tokens].compact(), words.sizes()
    rows = [line.split("\t") for line in distinct.choices.tolist()]
    columns = _columns(rows, distinct.codes)
    chunks = words.chunks(openings, Picked.full(len(openings), ""), heads.numbers(), relations)
    found = chunks.columns(BUNSETSU, len(tokens), relations)
    found |= first_layer(found, BUNSETSU) | _long_units(rows, distinct.codes, tokens, words)
    found |= chunks.token_arcs(sizes, main_tokens(chunks, contents.numbers(lambda own: int(own or -1))), {})
    names, notes = [""] * len(blocks), words.text_notes(list(columns["word"]))
    for sentence, line in zip((np.searchsorted(edges, named, "right") - 1).tolist(), lines[named], strict=True):
        if name := chaki.sentence_id(line):
            names[sentence] = names[sentence] or name
            notes[sentence] += f"# sent_id = {name}".replace("\n", " ") + "\n"
    return Table(sizes, names, notes, {**columns, "pos": columns["xpos"], **found})


def _kind(line: str) -> int:
    if "\t" in line and TOKEN.match(line):
        return _OTHER if line[:2] == "#!" and chaki.MISSPACED.match(line) else _TOKEN
    if line[:2] == "* ":
        return _CHUNK
    return _NAME if chaki.is_document_line(line) else _NOTHING if line.strip(" \t") in ("", "EOS") else _OTHER


def _columns(rows: Sequence[Sequence[str]], codes: Array) -> Columns:
    """`codes` has the row of each token. Rows that differ only in their last cells share the rest."""
    pairs, shared = interned([(row[0], row[1]) for row in rows])
    (words, fields), picks = zip(*pairs, strict=True), shared[codes]
    columns: Columns = {n: Picked(own, picks) for n, own in {"word": words, **mecab.read_all(fields, words)}.items()}
    for width in sorted(LAST_CELLS.keys() & map(len, rows)):
        columns[LAST_CELLS[width]] = Picked(
            [row[-1] if len(row) == width and row[-1] else ABSENT for row in rows], codes
        )
    return columns


def _long_units(rows: Sequence[Sequence[str]], codes: Array, lines: Array, words: Words) -> Columns:
    """`codes` has the row of each token, and `lines` its line."""
    if not (starting := [number for number, row in enumerate(rows) if len(row) >= 4 and row[2]]):
        return {}
    tags = [mecab.long_unit_tag(rows[number][3], rows[number][2]) for number in starting]
    starts = np.flatnonzero(np.isin(codes, starting, kind="table"))
    labels = Picked.of(tags).map(lambda tag: "" if tag == ABSENT else tag)[np.searchsorted(starting, codes[starts])]
    units = words.chunks(lines[starts], labels, np.full(len(starts), NO_HEAD), Picked.full(len(starts), ""))
    return units.columns(LONG_UNITS, len(codes), None)
