"""Corrections to chunks, which find their place by tokens."""

from corpusgui.base.errors import Refused
from corpusgui.base.language import tr
from corpusgui.model import edits
from corpusgui.model.edits.chunk_layers import chunk_at
from corpusgui.model.layers import ChunkLayer
from corpusgui.model.sentence import Sentence

BEGINS, INSIDE, OUTSIDE = "BIO"


def retag(name: str, token: int, tag: str, sentence: Sentence) -> Sentence:
    """Make a token begin a chunk with the tag's label, go on with the chunk before, or stand outside."""
    layer = _layer(sentence, name)
    chunk = chunk_at(layer, token)
    if tag[0] == INSIDE:
        previous = _chunk(layer, token - 1)
        if chunk is None:
            return edits.add_chunk(sentence, layer.name, layer.chunks[previous].start, token + 1)
        joined = sentence if chunk == previous else edits.join_chunks(sentence, layer.name, previous)
        return edits.set_chunk_label(joined, layer.name, previous, layer.chunks[previous].label)
    if chunk is None:
        return edits.add_chunk(sentence, layer.name, token, token + 1, tag[2:]) if tag[0] == BEGINS else sentence
    for edge in [token] if tag[0] == BEGINS else [token, token + 1]:
        if layer.chunks[chunk].start < edge < layer.chunks[chunk].end:
            sentence = edits.split_chunk(sentence, layer.name, edge)
    chunk = _chunk(_layer(sentence, name), token)
    if tag[0] == BEGINS:
        return edits.set_chunk_label(sentence, layer.name, chunk, tag[2:])
    return edits.remove_chunk(sentence, layer.name, chunk)


def relate(name: str, token: int, relation: str, sentence: Sentence) -> Sentence:
    return edits.set_chunk_relation(sentence, name, _chunk(_layer(sentence, name), token), relation)


def attach(token: int, head: int, sentence: Sentence) -> Sentence:
    """Where the arcs are between chunks, those of these two tokens."""
    if layer := sentence.arc_layer():
        return edits.set_chunk_head(sentence, layer.name, _chunk(layer, token), _chunk(layer, head))
    return edits.set_head(sentence, token, head)


def _layer(sentence: Sentence, name: str) -> ChunkLayer:
    if layer := sentence.layer(name):
        return layer
    raise Refused(tr("The chunks of this sentence have been removed."))


def _chunk(layer: ChunkLayer, token: int) -> int:
    chunk = chunk_at(layer, token)
    if chunk is None:
        raise Refused(tr("The chunks of this sentence have changed."))
    return chunk
