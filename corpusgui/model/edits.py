"""Edits: pure functions from a sentence to a sentence. Whatever restates an edited value follows it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from corpusgui.base.errors import Refused
from corpusgui.base.wording import quoted
from corpusgui.model import enhanced, features, text, trees
from corpusgui.model.features import ABSENT, BUNDLES
from corpusgui.model.layers import ROOT, Chunk, ChunkLayer
from corpusgui.model.sentence import Sentence, main_token

_UNWRITABLE = re.compile("[\x00-\x1f\x7f\x85\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def set_attribute(sentence: Sentence, token: int, name: str, value: str) -> Sentence:
    """Set a token's attribute, or remove it with "" or "_".

    A name with a capital first letter is a single feature, in FEATS unless the sentence has it in
    MISC. `misc.Name` and `feats.Name` say which.
    """
    _check_node(token, len(sentence), "token")
    _check_value(value)
    if not name or _UNWRITABLE.search(name):
        raise Refused("An attribute needs a name without control characters.")
    name = sentence.resolve(name)
    if name == "word":
        return _set_word(sentence, token, value)
    value = value or ABSENT
    if name == "head":
        if value != ABSENT and not (value.isdecimal() and len(value) < 10):
            raise Refused(f"A head is the number of a token, or 0 for the root, not {quoted(value)}.")
        return set_head(sentence, token, None if value == ABSENT else int(value) - 1)
    if name == "deprel":
        return _set_relation(sentence, token, value)
    bundle, dot, feature = name.partition(".")
    if not (dot and bundle in BUNDLES):
        if name in sentence.columns or not (sentence.bundle_of(name) or name[:1].isupper()):
            return _put(sentence, token, {name: value})
        bundle, feature = sentence.bundle_of(name) or "feats", name
    if not feature or "=" in feature or "|" in feature + value:
        raise Refused("A feature is one name and one value, without a bar.")
    return _put(sentence, token, {bundle: features.put(sentence.stored(bundle)[token], feature, value)})


def set_head(sentence: Sentence, token: int, head: int | None) -> Sentence:
    """Attach a token to another, to ROOT, or to nothing. A cycle is refused."""
    if sentence.arc_layer():
        raise Refused("The dependencies of this sentence are between chunks, not between tokens.")
    _check_arc(sentence.heads, token, head, sentence.words)
    relation = sentence.stored("deprel")[token]
    if head == ROOT and (relation == ABSENT or "root" in sentence.stored("deprel")):
        relation = "root"
    elif head not in (ROOT, None) and relation in ("root", ABSENT):
        relation = "dep"
    return _set_arc(sentence, token, ABSENT if head is None else str(head + 1), relation)


def set_chunk_head(sentence: Sentence, layer: str, chunk: int, head: int) -> Sentence:
    """Attach a chunk to another or to ROOT. Where chunk arcs come from the tokens, a token's head moves."""
    found = _layer(sentence, layer, chunk)
    unspaced = text.is_unspaced(sentence.words)
    names = [text.join_words(sentence.words[other.start : other.end], unspaced) for other in found.chunks]
    _check_arc([arc.head for arc in trees.chunk_arcs(sentence, found)], chunk, head, names)
    if found.has_arcs or not sentence.has("head"):
        return _with_chunk(sentence, found, chunk, found.chunks[chunk]._replace(head=head))
    main = _main_token(sentence, found.chunks[chunk])
    return set_head(sentence, main, ROOT if head == ROOT else _main_token(sentence, found.chunks[head]))


def set_chunk_relation(sentence: Sentence, layer: str, chunk: int, relation: str) -> Sentence:
    found = _layer(sentence, layer, chunk)
    if not found.has_arcs:
        return set_attribute(sentence, _main_token(sentence, found.chunks[chunk]), "deprel", relation)
    return _with_chunk(sentence, found, chunk, found.chunks[chunk]._replace(relation=_label(relation)))


def set_chunk_label(sentence: Sentence, layer: str, chunk: int, label: str) -> Sentence:
    found = _layer(sentence, layer, chunk)
    return _with_chunk(sentence, found, chunk, found.chunks[chunk]._replace(label=_label(label)))


def chunk_text(sentence: Sentence, chunk: Chunk) -> str:
    return text.join_words(sentence.words[chunk.start : chunk.end], text.is_unspaced(sentence.words))


def _main_token(sentence: Sentence, chunk: Chunk) -> int:
    if chunk.start == chunk.end:
        raise Refused("This chunk has no token that could hold its dependency.")
    return main_token(sentence, chunk.start, chunk.end, chunk.content)


def _set_word(sentence: Sentence, token: int, word: str) -> Sentence:
    if not word:
        raise Refused("A word cannot be empty.")
    old = sentence.metadata("text")
    if old and (place := text.locate(sentence, old, token)):
        new = old[: place[0]] + word + old[place[1] :]
        meta = tuple((key, new if (key, value) == ("text", old) else value) for key, value in sentence.meta)
        sentence = replace(sentence, meta=meta)
    cuts = any(
        (span.start == token and span.trim[0] > 0) or (span.end - 1 == token and span.trim[1] > 0)
        for span in sentence.spans
    )
    if cuts and len(word.encode("utf-16")) != len(sentence.words[token].encode("utf-16")):
        raise Refused(f"A span begins or ends inside {quoted(sentence.words[token])}, so its length must stay.")
    return _put(sentence, token, {"word": word})


def _set_relation(sentence: Sentence, token: int, relation: str) -> Sentence:
    if layer := sentence.arc_layer():
        for number, chunk in enumerate(layer.chunks):
            if chunk.start <= token < chunk.end:
                return set_chunk_relation(sentence, layer.name, number, relation)
        raise Refused("The dependencies of this sentence are between chunks, and this token is in none.")
    return _set_arc(sentence, token, sentence.stored("head")[token], relation)


def _set_arc(sentence: Sentence, token: int, head: str, relation: str) -> Sentence:
    old = sentence.stored("head")[token], sentence.stored("deprel")[token]
    if old == (head, relation):
        return sentence
    deps = ABSENT
    if sentence.has("deps"):
        deps = enhanced.follow(sentence.columns["deps"][token], old, (head, relation))
    return _put(sentence, token, {"head": head, "deprel": relation, "deps": deps})


def _put(sentence: Sentence, token: int, values: Mapping[str, str]) -> Sentence:
    columns = dict(sentence.columns)
    for name, value in values.items():
        old = sentence.stored(name)
        if old[token] != value:
            columns[name] = (*old[:token], value, *old[token + 1 :])
    return replace(sentence, columns=columns)


def _with_chunk(sentence: Sentence, layer: ChunkLayer, number: int, chunk: Chunk) -> Sentence:
    new = layer._replace(chunks=(*layer.chunks[:number], chunk, *layer.chunks[number + 1 :]))
    return replace(sentence, chunks=tuple(new if other is layer else other for other in sentence.chunks))


def _layer(sentence: Sentence, name: str, chunk: int) -> ChunkLayer:
    layer = sentence.layer(name)
    if layer is None:
        raise Refused(f"This sentence has no chunk layer {quoted(name)}.")
    _check_node(chunk, len(layer.chunks), "chunk")
    return layer


def _label(value: str) -> str:
    _check_value(value)
    return "" if value == ABSENT else value


def _check_value(value: str) -> None:
    if _UNWRITABLE.search(value):
        raise Refused("A value cannot hold a tab, a line break or another control character.")


def _check_node(number: int, size: int, kind: str) -> None:
    if not 0 <= number < size:
        raise Refused(f"This sentence has no {kind} {number + 1}.")


def _check_arc(heads: Sequence[int | None], node: int, head: int | None, names: Sequence[str]) -> None:
    _check_node(node, len(heads), "token")
    if head is None or head == ROOT:
        return
    _check_node(head, len(heads), "head")
    if head == node:
        raise Refused(f"That would make a cycle: {quoted(names[node])} cannot depend on itself.")
    if head != heads[node] and trees.dominates(heads, node, head):
        raise Refused(f"That would make a cycle: {quoted(names[head])} already depends on {quoted(names[node])}.")
