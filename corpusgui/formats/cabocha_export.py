"""Writing new CaboCha files."""

import re
from collections.abc import Iterator

from corpusgui.base.language import tr
from corpusgui.formats import chaki, mecab
from corpusgui.formats.base import Documents, left_over, with_tokens
from corpusgui.formats.lines import flattened
from corpusgui.model import trees
from corpusgui.model.chunk_marks import LONG_UNITS
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import ROOT, Chunk, ChunkLayer, Document
from corpusgui.model.sentence import Sentence


def write(documents: Documents, dropped: set[str]) -> Iterator[str]:
    used: set[int] = set()
    unused = 0
    for document, sentences in documents:
        lines = []
        if document.id or document.meta or len(documents) > 1:
            while unused in used:
                unused += 1
            own = re.fullmatch(r"[0-9]{1,9}", document.id) and int(document.id) not in used
            number = int(document.id) if own else unused
            used.add(number)
            lines = chaki.document_lines(document, number)
        marks = chaki.MarkWriter(dropped)
        for place, sentence in enumerate(with_tokens(sentences, dropped)):
            if place:
                yield _block(lines, dropped)
                lines = []
            lines += _comments(sentence, document, dropped) + _lattice(sentence, dropped)
            lines += marks.sentence_lines(sentence)
        yield _block(lines + marks.closing_lines(), dropped)


def _block(lines: list[str], dropped: set[str]) -> str:
    return "\n".join([*(flattened(line, dropped, tabs=True) for line in lines), "EOS\n"])


def _comments(sentence: Sentence, document: Document, dropped: set[str]) -> list[str]:
    """Only ChaKi's own lines are written: other programs would take a comment for a word."""
    lines = []
    for name, value in sentence.meta:
        if value is None and chaki.is_unknown(line := "#" + flattened(name, dropped, tabs=True)):
            lines.append(line)
        elif not (name == "sent_id" and (dict(document.meta).get(name) or "").endswith(value or "")):
            dropped.add(tr("sentence ids") if name == "sent_id" else tr("sentence metadata"))
    return lines


def _lattice(sentence: Sentence, dropped: set[str]) -> list[str]:
    lines = _token_lines(sentence, dropped)
    layers = [layer for layer in sentence.chunks if layer.name != LONG_UNITS]
    dropped.update(tr("the chunk layer {}", layer.name) for layer in layers[1:])
    if layers and sum(chunk.end - chunk.start for chunk in layers[0].chunks) == len(sentence):
        layer = layers[0]
        if sentence.has("head") or sentence.has("deprel"):
            dropped.add(tr("dependencies between tokens"))
    else:  # Every token must be in a chunk, so each becomes one, with its own dependency.
        dropped.update(tr("the chunk layer {}", layer.name) for layer in layers[:1])
        layer = ChunkLayer("", tuple(Chunk(i, i + 1) for i in range(len(sentence))))
    arcs = trees.chunk_arcs(sentence, layer)
    for number, chunk in reversed(list(enumerate(layer.chunks))):
        head, relation = arcs[number]
        if chunk.label:
            dropped.add(tr("chunk labels"))
        last = max(chunk.end - chunk.start - 1, 0)
        heads = "/".join(str(last if place is None else place) for place in (chunk.content, chunk.function))
        relation, replaced = re.subn(r"[\s\0]|^(?=\d)", "_", relation)
        if replaced:
            dropped.add(tr("the spelling of relations that hold a space or start with a digit"))
        score, others = chaki.take(chunk.attributes, "score")
        arc = f"{ROOT if head is None else head}{relation or 'D'}"
        line = f"* {number} {arc} {heads} {' '.join(score.split()) or 0}"
        lines[chunk.start : chunk.start] = [line, *chaki.attribute_lines(others)]
    return lines


def _token_lines(sentence: Sentence, dropped: set[str]) -> list[str]:
    columns = dict(sentence.columns)
    tag = "xpos" if sentence.has("xpos") else "upos"
    columns["xpos"] = sentence.stored(tag)
    layout = mecab.layout_for(columns)
    units = sentence.layer(LONG_UNITS)
    kept = (*layout, tag, "word", "head", "deprel", "boundary" if units else "ne")
    dropped |= left_over(sentence, (*kept, "chunks", "spans", "links", "groups", "meta"))
    starting = {unit.start: unit for unit in units.chunks if unit.start < unit.end} if units else {}
    if units:
        _note_unit_losses(sentence, units, dropped)
    has_entities = sentence.has("ne")
    lines = []
    for token, word in enumerate(sentence.words):
        values = {name: column[token] for name, column in columns.items()}
        if word.startswith("#! ") or chaki.MISSPACED.match(word):  # It would be read as one of ChaKi's lines.
            dropped.add(tr("the space in words that start with “#! ”"))
            word = f"#!_{word[3:]}"
        row = [word, mecab.write(values, layout, "" if units else "*")]
        if units:
            row[1] = mecab.unquoted(row[1], word)
            boundary = values.get("boundary", ABSENT)
            row += *unit_cells(sentence, starting.get(token)), "" if boundary == ABSENT else boundary
        elif has_entities:
            row.append("O" if values["ne"] == ABSENT else values["ne"])
        lines.append("\t".join(flattened(cell, dropped) for cell in row))
    return lines


def unit_cells(sentence: Sentence, unit: Chunk | None) -> tuple[str, str]:
    if unit is None:
        return "", "*,*,*,,,,"
    word = "".join(sentence.words[unit.start : unit.end])
    field = mecab.write(dict(unit.attributes, xpos=unit.label or ABSENT), mecab.LONG_UNIT, "")
    return word, mecab.unquoted(field, word, mecab.LONG_UNIT)


def _note_unit_losses(sentence: Sentence, units: ChunkLayer, dropped: set[str]) -> None:
    if units.has_arcs:
        dropped.add(tr("dependencies between long-unit words"))
    if any(name not in mecab.LONG_UNIT for unit in units.chunks for name, _ in unit.attributes):
        dropped.add(tr("attributes of long-unit words"))
    if units.chunks and sum(unit.end - unit.start for unit in units.chunks) < len(sentence) - units.chunks[0].start:
        dropped.add(tr("the gaps between long-unit words"))
