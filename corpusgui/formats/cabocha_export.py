"""Writing new CaboCha files."""

import re
from collections.abc import Iterator

from corpusgui.formats import chaki, mecab
from corpusgui.formats.base import Documents, left_over
from corpusgui.formats.bunsetsu import LONG_UNITS
from corpusgui.model import trees
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import ROOT, Chunk, ChunkLayer, Document
from corpusgui.model.sentence import Sentence

_LINE_BREAKERS = re.compile("[\t\n\r]")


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
        for place, sentence in enumerate(sentences):
            if place:
                yield "\n".join([*lines, "EOS\n"])
                lines = []
            lines += _comments(sentence, document, dropped) + _lattice(sentence, dropped)
            lines += marks.sentence_lines(sentence)
        yield "\n".join([*lines, *marks.closing_lines(), "EOS\n"])


def _comments(sentence: Sentence, document: Document, dropped: set[str]) -> list[str]:
    """Only ChaKi's own lines are written: other programs would take a comment for a word."""
    lines = []
    for name, value in sentence.meta:
        if value is None and name.startswith("! "):
            lines.append("#" + name.replace("\n", " "))
        elif not (name == "sent_id" and (dict(document.meta).get(name) or "").endswith(value or "")):
            dropped.add("sentence ids" if name == "sent_id" else "sentence metadata")
    return lines


def _lattice(sentence: Sentence, dropped: set[str]) -> list[str]:
    lines = _token_lines(sentence, dropped)
    layers = [layer for layer in sentence.chunks if layer.name != LONG_UNITS]
    dropped.update(f"the chunk layer {layer.name}" for layer in layers[1:])
    if layers and sum(chunk.end - chunk.start for chunk in layers[0].chunks) == len(sentence):
        layer = layers[0]
        if sentence.has("head"):
            dropped.add("dependencies between tokens")
    else:  # Every token must be in a chunk, so each becomes one, with its own dependency.
        dropped.update(f"the chunk layer {layer.name}" for layer in layers[:1])
        layer = ChunkLayer("", tuple(Chunk(i, i + 1) for i in range(len(sentence))))
    arcs = trees.chunk_arcs(sentence, layer)
    for number, chunk in reversed(list(enumerate(layer.chunks))):
        head, relation = arcs[number]
        if chunk.label:
            dropped.add("chunk labels")
        last = max(chunk.end - chunk.start - 1, 0)
        heads = "/".join(str(last if place is None else place) for place in (chunk.content, chunk.function))
        relation = re.sub(r"\s|^(?=\d)", "_", relation) or "D"
        attributes = dict(chunk.attributes)
        score = " ".join(attributes.pop("score", "0").split())
        line = f"* {number} {ROOT if head is None else head}{relation} {heads} {score}"
        lines[chunk.start : chunk.start] = [line, *chaki.attribute_lines(tuple(attributes.items()))]
    return lines


def _token_lines(sentence: Sentence, dropped: set[str]) -> list[str]:
    columns = dict(sentence.columns)
    tag = "xpos" if sentence.has("xpos") else "upos"
    columns["xpos"] = sentence.stored(tag)
    layout = mecab.layout_for(columns)
    units = sentence.layer(LONG_UNITS)
    kept = (*layout, tag, "word", "head", "deprel", "boundary" if units else "ne")
    dropped |= left_over(sentence, (*kept, "chunks", "spans", "links", "groups", "meta"))
    starting = {unit.start: unit for unit in units.chunks} if units else {}
    lines = []
    for token, word in enumerate(sentence.words):
        values = {name: column[token] for name, column in columns.items()}
        row = [word, mecab.write(values, layout, "" if units else "*")]
        if unit := starting.get(token):
            field = mecab.write(dict(unit.attributes, xpos=unit.label or ABSENT), mecab.LONG_UNIT, "")
            row += "".join(sentence.words[unit.start : unit.end]), field
        elif units:
            row += "", "*,*,*,,,,"
        if units:
            row.append(values.get("boundary", "").replace(ABSENT, ""))
        elif sentence.has("ne"):
            row.append("O" if values["ne"] == ABSENT else values["ne"])
        lines.append("\t".join(_LINE_BREAKERS.sub(" ", cell) for cell in row))
    return lines
