"""Putting an edit into the lines of one sentence in a CaboCha file."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from corpusgui.base.errors import NotStorable
from corpusgui.base.language import tr
from corpusgui.formats import chaki, chaki_patch, mecab
from corpusgui.formats.alignment import Cells, Origins, changed_values, token_origins
from corpusgui.formats.bunsetsu import check_layers
from corpusgui.formats.cabocha_export import unit_cells
from corpusgui.formats.cabocha_lattice import Lattice, is_token
from corpusgui.formats.lines import Lines
from corpusgui.model.chunk_marks import BUNSETSU, LONG_UNITS
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import ROOT, Chunk, ChunkLayer
from corpusgui.model.sentence import Sentence

_NO_SCORE = ("score", "0.000000")


def settled(before: Sentence, after: Sentence) -> Sentence:
    """A chunk line always has a head, and has its other fields wherever those of its neighbours do."""
    if after.chunks == before.chunks and len(before) == len(after):
        return after
    check_layers("CaboCha", after)
    if after.layer(LONG_UNITS) and not before.layer(LONG_UNITS) and after.has("ne"):
        raise NotStorable(tr("Named entities have the third column here, which long-unit words would need."))
    if _outside(after, BUNSETSU) > _outside(before, BUNSETSU):
        raise NotStorable(tr("CaboCha has every word in a bunsetsu. Join this one with a neighbour instead."))
    if (units := after.layer(LONG_UNITS)) and _outside(after, LONG_UNITS) > units.chunks[0].start:
        if len(before) == len(after):
            raise NotStorable(tr("CaboCha has no gaps between long-unit words. Split or join this one instead."))
        after = _with_layer(after, _without_gaps(units, len(after)))
    if not (layer := after.layer(BUNSETSU)):
        return after
    like = (before.layer(BUNSETSU) or layer).chunks
    is_scored = all("score" in dict(chunk.attributes) for chunk in like)
    has_heads = all(chunk.content is not None for chunk in like)

    def filled(chunk: Chunk) -> Chunk:
        if is_scored and "score" not in dict(chunk.attributes):
            chunk = chunk._replace(attributes=(_NO_SCORE, *chunk.attributes))
        if has_heads or (chunk.content, chunk.function) != (None, None):
            last = max(chunk.end - chunk.start - 1, 0)
            content, function = (last if own is None else own for own in (chunk.content, chunk.function))
            chunk = chunk._replace(content=content, function=function)
        return chunk._replace(head=ROOT) if chunk.head is None else chunk

    return _with_layer(after, layer._replace(chunks=tuple(map(filled, layer.chunks))))


def patch(block: bytes, before: Sentence, after: Sentence) -> bytes:
    lattice, lines = Lattice.of(block), Lines(block)
    found = token_origins(before, after)
    rows = _rows(lattice.rows, before, after, found)
    if before.layer(LONG_UNITS) or after.layer(LONG_UNITS):
        _patch_long_units(rows, before, after, found)
    body = list(map("\t".join, rows))
    places = lattice.places(lattice.token_lines + lattice.chunk_lines)
    spelled = chaki_patch.spellings(lines, lattice)
    for number, (chunk, line) in enumerate(zip(lattice.chunks, lattice.chunk_lines, strict=True)):
        spelled[_chunk_lines(number, chunk)[0]] = lines[line - 1]
    for number, chunk in reversed(list(enumerate(_chunks(after, BUNSETSU)))):
        body[chunk.start : chunk.start] = [spelled.get(line, line) for line in _chunk_lines(number, chunk)]
    if before.meta != after.meta:
        comments = _comments(before), _comments(after)
        lines.update(lattice.places(lattice.comment_lines), *comments, places[0])
    lines.update(places, [lines[place] for place in places], body, places[0])
    if lattice.marks or after.spans:
        chaki_patch.patch_local_marks(lines, lattice, after, spelled)
    return lines.result()


def patch_cells(block: bytes, cells: Cells) -> bytes | None:
    """Values of the dictionary's field, which is read back by itself."""
    lines = block.decode().split("\n")
    places = [i for i, line in enumerate(lines) if "\t" in line and is_token(line.removeprefix("\ufeff").rstrip("\r"))]
    for token, name, value in cells:
        content = lines[places[token]].rstrip("\r")
        word, field, *rest = content.split("\t")
        old = mecab.read(field, word)
        if name not in old or not value.isprintable() or word.startswith("\ufeff"):
            return None
        field = mecab.update(field, word, {name: value}, absent="" if len(rest) == 3 else "*")
        if mecab.read(field, word) != {**old, name: value} or not field.strip():
            return None
        lines[places[token]] = "\t".join([word, field, *rest]) + lines[places[token]][len(content) :]
    return "\n".join(lines).encode()


def merge(first: bytes, second: bytes) -> bytes:
    """The first with the second's words, comments and marks through the document. Its chunks are written anew."""
    lattice, lines = Lattice.of(first), Lines(first)
    other, more = Lattice.of(second), Lines(second)
    lines.insert(lattice.token_lines[-1], (more[place] for place in other.places(other.token_lines)))
    kept = [*other.comment_lines, *(mark.line for mark in other.marks if not mark.local)]
    lines.insert(lattice.end_lines[-1] - 1, (more[place] for place in other.places(kept)))
    return lines.result()


def header_places(lattice: Lattice) -> list[int]:
    """The lines of a block that are not its sentence's: those of documents, and empty sentences."""
    return lattice.places(lattice.document_lines + lattice.end_lines[:-1])


def _outside(sentence: Sentence, name: str) -> int:
    """How many tokens are in no chunk of this layer."""
    return len(sentence) - sum(chunk.end - chunk.start for chunk in _chunks(sentence, name))


def _without_gaps(layer: ChunkLayer, size: int) -> ChunkLayer:
    inside = {token for chunk in layer.chunks for token in range(chunk.start, chunk.end)}
    added = (Chunk(token, token + 1) for token in range(size) if token not in inside)
    return layer._replace(chunks=tuple(sorted((*layer.chunks, *added), key=lambda chunk: chunk.start)))


def _with_layer(sentence: Sentence, layer: ChunkLayer) -> Sentence:
    return replace(sentence, chunks=tuple(layer if own.name == layer.name else own for own in sentence.chunks))


def _comments(sentence: Sentence) -> list[str]:
    return [f"#{name}" if name[:1] == "!" else f"# {name}" for name, value in sentence.meta if value is None]


def _chunks(sentence: Sentence, name: str) -> Sequence[Chunk]:
    layer = sentence.layer(name)
    return layer.chunks if layer else ()


def _chunk_lines(number: int, chunk: Chunk) -> list[str]:
    score, others = chaki.take(chunk.attributes, "score")
    heads = "" if chunk.content is None else f"{chunk.content}/{chunk.function}"
    fields = "*", str(number), f"{chunk.head}{chunk.relation}", heads, score
    return [" ".join(filter(None, fields)), *chaki.attribute_lines(others)]


def _rows(old: Sequence[list[str]], before: Sentence, after: Sentence, found: Origins) -> list[list[str]]:
    """The cells of each word's line. A new word has as many as the first of the old."""
    rows = [["", "", *[""] * (len(old[0]) - 2)] if origin is None else list(old[origin]) for origin in found]
    for token, values in changed_values(before, after, found):
        row = rows[token]
        absent = "" if len(row) == 5 else "*"
        entity, boundary = (values.pop(name, None) for name in ("ne", "boundary"))
        if entity and len(row) <= 3:
            row[2:] = [] if entity == ABSENT else [entity]
        if boundary and len(row) == 5:
            row[4] = "" if boundary == ABSENT else boundary
        if found[token] is None:
            field = mecab.write(values, mecab.layout_for(before.columns), absent)
            row[1] = field if absent else mecab.unquoted(field, values["word"])
        elif values:
            row[1] = mecab.update(row[1], row[0], values, absent=absent)
        row[0] = values.get("word", row[0])
    return rows


def _patch_long_units(rows: Sequence[list[str]], before: Sentence, after: Sentence, found: Origins) -> None:
    old, new = ({unit.start: unit for unit in _chunks(one, LONG_UNITS)} for one in (before, after))
    for token, (row, origin) in enumerate(zip(rows, found, strict=True)):
        was, unit = None if origin is None else old.get(origin), new.get(token)
        if len(row) == 2 and new:
            row += "", "", ""
        if len(row) < 4:
            continue
        if not (was and unit):
            if was or unit or not row[3]:
                row[2:4] = unit_cells(after, unit)
            continue
        earlier, wanted = _unit_values(before, was), _unit_values(after, unit)
        if values := {n: wanted.get(n, ABSENT) for n in {*earlier, *wanted} if earlier.get(n) != wanted.get(n)}:
            if row[2] != earlier["word"] and was.end - was.start == unit.end - unit.start:
                values.pop("word", None)  # It has a spelling of its own.
            row[2:4] = values.get("word", row[2]), mecab.update(row[3], row[2], values, mecab.LONG_UNIT, "")


def _unit_values(sentence: Sentence, unit: Chunk) -> Mapping[str, str]:
    return dict(unit.attributes, xpos=unit.label or ABSENT, word="".join(sentence.words[unit.start : unit.end]))
