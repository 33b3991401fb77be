"""Chunks on any named layer, and the dependencies between them."""

from corpusgui.base.errors import Refused
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.model import text, trees
from corpusgui.model.chunk_marks import BUNSETSU
from corpusgui.model.edits import arcs, chunk_layers
from corpusgui.model.edits.chunk_layers import chunk_at, resized, with_layer
from corpusgui.model.edits.guards import as_label, check_name, check_node, check_range, check_value, swapped
from corpusgui.model.layers import ROOT, Chunk, ChunkLayer, with_pair
from corpusgui.model.sentence import Sentence, main_token
from corpusgui.model.trees import Arc


def split_chunk(sentence: Sentence, layer: str, token: int) -> Sentence:
    """Start a new chunk at this token."""
    found = _layer(sentence, layer)
    check_node(token, len(sentence), "token")
    new = chunk_layers.cut(sentence, found, token)
    if new is found:
        cause = tr("{} is in no chunk.") if chunk_at(found, token) is None else tr("{} already starts a chunk.")
        raise Refused(cause.format(quoted(sentence.words[token])))
    return with_layer(sentence, new)


def join_chunks(sentence: Sentence, layer: str, chunk: int) -> Sentence:
    """Join a chunk with the next, and with any tokens between them."""
    found = _layer(sentence, layer, chunk)
    if chunk + 1 == len(found.chunks):
        raise Refused(tr("This is the last chunk, so there is none to join it with."))
    first, second = found.chunks[chunk : chunk + 2]
    empty = [number for number, own in enumerate((first, second), chunk) if own.start == own.end]
    if empty:
        return with_layer(sentence, chunk_layers.dropped(found, empty[:1]))
    return with_layer(sentence, chunk_layers.merged(sentence, found, first.start, second.end))


def move_chunk_boundary(sentence: Sentence, layer: str, chunk: int, new_start: int) -> Sentence:
    """Start a chunk at another token. The chunk before it gives or takes the difference."""
    found = _layer(sentence, layer, chunk)
    check_node(new_start, len(sentence), "token")
    chunks = list(found.chunks)
    own, previous = chunks[chunk], chunks[chunk - 1] if chunk else None
    if new_start >= own.end or (previous and new_start <= previous.start):
        raise Refused(tr("That would leave a chunk without tokens. Join the chunks instead."))
    chunks[chunk] = resized(sentence, own, new_start, own.end)
    if previous and (previous.end == own.start or previous.end > new_start):
        chunks[chunk - 1] = resized(sentence, previous, previous.start, new_start)
    return with_layer(sentence, found._replace(chunks=tuple(chunks)))


def add_chunk(sentence: Sentence, layer: str, start: int, end: int, label: str = "") -> Sentence:
    """Make these tokens one chunk, on a new layer if need be. Chunks that had some of them give them up."""
    check_name(layer, tr("A chunk layer"))
    check_range(sentence, start, end)
    found = sentence.layer(layer) or ChunkLayer(layer, ())
    for edge in start, end:
        found = chunk_layers.cut(sentence, found, edge)
    found = chunk_layers.merged(sentence, found, start, end)
    number = next((n for n, own in enumerate(found.chunks) if own.start < end and start < own.end), None)
    if number is None:
        return with_layer(sentence, chunk_layers.added(found, Chunk(start, end, as_label(label))))
    chunk = resized(sentence, found.chunks[number], start, end)
    return _with_chunk(sentence, found, number, chunk._replace(label=as_label(label) or chunk.label))


def remove_chunk(sentence: Sentence, layer: str, chunk: int) -> Sentence:
    """Leave a chunk's tokens outside any chunk. The layer goes with its last chunk."""
    return with_layer(sentence, chunk_layers.dropped(_layer(sentence, layer, chunk), [chunk]))


def add_chunk_layer(sentence: Sentence, layer: str) -> Sentence:
    """Add a layer with one chunk over the whole sentence, ready to be split."""
    check_name(layer, tr("A chunk layer"))
    if sentence.layer(layer):
        raise Refused(tr("This sentence already has a chunk layer {}.", quoted(layer)))
    chunk = Chunk(0, len(sentence))
    if layer == BUNSETSU and not sentence.has("head"):
        rooted = chunk._replace(content=0, function=0, head=ROOT, relation="D")
        chunk = chunk_layers.placed(sentence, rooted, 0, len(sentence), (None, None))
    return with_layer(sentence, ChunkLayer(layer, (chunk,)))


def set_chunk_main(sentence: Sentence, layer: str, chunk: int, token: int, function: bool = False) -> Sentence:
    """Make a token of the chunk its content head, or its function head."""
    found = _layer(sentence, layer, chunk)
    own = found.chunks[chunk]
    if not own.start <= token < own.end:
        raise Refused(tr("The head of a chunk must be one of its tokens."))
    place = token - own.start
    new = own._replace(function=place) if function else own._replace(content=place)
    return _with_chunk(sentence, found, chunk, new)


def set_chunk_label(sentence: Sentence, layer: str, chunk: int, label: str) -> Sentence:
    found = _layer(sentence, layer, chunk)
    return _with_chunk(sentence, found, chunk, found.chunks[chunk]._replace(label=as_label(label)))


def set_chunk_attribute(sentence: Sentence, layer: str, chunk: int, name: str, value: str) -> Sentence:
    check_name(name)
    check_value(value)
    found = _layer(sentence, layer, chunk)
    own = found.chunks[chunk]
    return _with_chunk(sentence, found, chunk, own._replace(attributes=with_pair(own.attributes, name, value)))


def set_chunk_relation(sentence: Sentence, layer: str, chunk: int, relation: str) -> Sentence:
    found = _layer(sentence, layer, chunk)
    if found.has_arcs:
        return _with_chunk(sentence, found, chunk, found.chunks[chunk]._replace(relation=as_label(relation)))
    main = _main_token(sentence, found.chunks[chunk])
    if (holder := sentence.arc_layer()) is None:
        return arcs.with_arcs(sentence, {main: Arc(sentence.heads[main], as_label(relation))})
    if (number := chunk_at(holder, main)) is None:
        raise Refused(tr("The dependencies of this sentence are between chunks, and this token is in none."))
    return set_chunk_relation(sentence, holder.name, number, relation)


def set_chunk_head(sentence: Sentence, layer: str, chunk: int, head: int) -> Sentence:
    """Attach a chunk to another or to ROOT. Where chunk arcs come from the tokens, a token's head moves."""
    found = _layer(sentence, layer, chunk)
    arcs.check_arc([arc.head for arc in trees.chunk_arcs(sentence, found)], chunk, head, _names(sentence, found))
    if _holds_arcs(sentence, found):
        return _with_chunk(sentence, found, chunk, found.chunks[chunk]._replace(head=head))
    return arcs.set_head(sentence, *_ends(sentence, found, chunk, head))


def attach_chunk(sentence: Sentence, layer: str, chunk: int, head: int) -> Sentence:
    """As `set_chunk_head`, but a chunk attached to one below it changes places with it, and ROOT is the one root."""
    found = _layer(sentence, layer, chunk)
    if not _holds_arcs(sentence, found):
        return arcs.attach(sentence, *_ends(sentence, found, chunk, head))
    moves = arcs.rearranged(trees.chunk_arcs(sentence, found), chunk, head, _names(sentence, found))
    if moves is None:
        return set_chunk_head(sentence, layer, chunk, head)
    chunks = (own._replace(**moves[n]._asdict()) if n in moves else own for n, own in enumerate(found.chunks))
    return with_layer(sentence, found._replace(chunks=tuple(chunks)))


def chunk_text(sentence: Sentence, chunk: Chunk) -> str:
    return text.words_in(sentence, chunk.start, chunk.end)


def _names(sentence: Sentence, layer: ChunkLayer) -> list[str]:
    unspaced = text.is_unspaced(sentence.words)
    return [text.join_words(sentence.words[chunk.start : chunk.end], unspaced) for chunk in layer.chunks]


def _holds_arcs(sentence: Sentence, layer: ChunkLayer) -> bool:
    return layer.has_arcs or not sentence.has("head")


def _ends(sentence: Sentence, layer: ChunkLayer, chunk: int, head: int) -> tuple[int, int]:
    """The tokens that stand for a chunk and its head."""
    if head != ROOT:
        check_node(head, len(layer.chunks), "head")
    return _main_token(sentence, layer.chunks[chunk]), ROOT if head == ROOT else _main_token(sentence, layer[1][head])


def _main_token(sentence: Sentence, chunk: Chunk) -> int:
    if chunk.start == chunk.end:
        raise Refused(tr("This chunk has no token that could hold its dependency."))
    return main_token(sentence, chunk.start, chunk.end, chunk.content)


def _with_chunk(sentence: Sentence, layer: ChunkLayer, number: int, chunk: Chunk) -> Sentence:
    return with_layer(sentence, layer._replace(chunks=swapped(layer.chunks, number, chunk)))


def _layer(sentence: Sentence, name: str, chunk: int = 0) -> ChunkLayer:
    layer = sentence.layer(name)
    if layer is None:
        raise Refused(tr("This sentence has no chunk layer {}.", quoted(name)))
    check_node(chunk, len(layer.chunks), "chunk")
    return layer
