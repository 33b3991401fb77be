"""Splitting, joining, inserting and deleting tokens."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from corpusgui.base.errors import Refused
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.model import enhanced, features, text, trees
from corpusgui.model.edits import arcs, chunk_layers, new_tokens, phrases, spacing
from corpusgui.model.edits.guards import check_node, check_range, check_word, swapped
from corpusgui.model.edits.multiwords import dissolve_multiword, multiword_at
from corpusgui.model.edits.renumbering import Splice, spliced
from corpusgui.model.layers import ROOT, ChunkLayer
from corpusgui.model.sentence import Sentence
from corpusgui.model.trees import Arc


def split_token(sentence: Sentence, token: int, at: int) -> Sentence:
    """Split a word before its character `at`. The first half keeps the annotation, unless it is punctuation."""
    check_node(token, len(sentence), "token")
    word = sentence.words[token]
    words = word[:at].rstrip(" \xa0"), word[at:].lstrip(" \xa0")
    if at < 0 or not all(words):
        raise Refused(tr("To split {}, choose a place between two of its characters.", quoted(word)))
    main = int(text.is_punctuation(words[0]) and not text.is_punctuation(words[1]))
    splice = Splice(token, token + 1, new_tokens.halves(sentence, token, words, main), main)
    gaps = text.gaps(sentence)
    gaps.insert(token, word[len(words[0]) : -len(words[1])])
    return _settled(sentence, spliced(sentence, splice), splice, gaps)


def join_tokens(sentence: Sentence, start: int, end: int) -> Sentence:
    """Make one word of these tokens, with the annotation of the highest. Chunks that they lie in are joined too."""
    check_range(sentence, start, end, 2)
    check_mentions(sentence, start, end, joined=True)
    inside = [own for own in sentence.multiwords if start <= own.start and own.end <= end]
    for own in sentence.multiwords:
        if own.start < start < own.end < end or start < own.start < end < own.end:
            raise Refused(
                tr("Only part of the multiword token {} is among these. Dissolve it first.", quoted(own.word))
            )
    written = [word for first, last, word in text.written_words(sentence) if start <= first and last <= end]
    word = "".join(written if inside else sentence.words[start:end])
    heads, parents = sentence.heads, phrases.token_parents(sentence.phrases)
    main = trees.highest(heads, sorted(range(start, end), key=lambda token: _rank(sentence, token)))
    ready = sentence
    if heads[main] in range(start, end):  # They form a cycle.
        arc = Arc(heads.index(ROOT), "dep") if ROOT in heads else Arc(ROOT, arcs.root_relation(sentence))
        ready = arcs.with_arcs(sentence, {main: arc})
    others = [own._replace(tokens=tuple(t for t in own.tokens if t != start)) for own in sentence.phrases]
    ready = replace(
        ready,
        chunks=tuple(chunk_layers.merged(sentence, layer, start, end) for layer in sentence.chunks),
        multiwords=tuple(own for own in sentence.multiwords if own not in inside),
        phrases=phrases.pruned(
            sentence.phrases, phrases.with_tokens(others, parents.get(main, parents.get(start)), [start])
        ),
    )
    splice = Splice(start, end, [new_tokens.whole(ready, start, end, main, word)])
    gaps = text.gaps(sentence)
    del gaps[start : end - 1]
    return _settled(sentence, spliced(ready, splice), splice, gaps)


def insert_token(sentence: Sentence, place: int, word: str) -> Sentence:
    """Put a word before the token `place`, or at the end. It depends on the word before it, and joins its chunks."""
    check_node(place, len(sentence) + 1, "place")
    check_word(word)
    splice = Splice(place, place, [new_tokens.inserted(sentence, place, word)])
    after = spliced(sentence, splice)
    parents = phrases.token_parents(sentence.phrases)
    parent = phrases.lowest_common(sentence.phrases, [parents.get(place - 1), parents.get(place)])
    after = replace(
        after,
        chunks=tuple(_covering(after, layer, place) for layer in after.chunks),
        phrases=phrases.with_tokens(after.phrases, parent, [place]),
    )
    return _settled(sentence, after, splice, _gaps_around(sentence, place, word))


def delete_token(sentence: Sentence, token: int) -> Sentence:
    """What depended on the token goes to its head. A chunk, span or phrase that had only this token goes too."""
    check_node(token, len(sentence), "token")
    if len(sentence) == 1:
        raise Refused(tr("A sentence needs at least one token. Delete the sentence instead."))
    check_mentions(sentence, token, token + 1)
    gaps, ready = text.gaps(sentence), sentence
    index = multiword_at(sentence, token)
    own = None if index is None else sentence.multiwords[index]
    gap = gaps.pop(token)
    if index is not None and own and own.end - own.start <= 2:
        ready = replace(sentence, multiwords=dissolve_multiword(sentence, index).multiwords)
    elif index is not None and own and own.word == "".join(parts := sentence.words[own.start : own.end]):
        shorter = own._replace(word="".join(swapped(parts, token - own.start)))
        ready = replace(sentence, multiwords=swapped(sentence.multiwords, index, shorter))
    if token == len(gaps) or (own and token == own.end - 1 > own.start):
        gaps[token - 1] = gap
    elif token and not own:
        # Punctuation leaves the space on either side of it, and a word lets punctuation close up.
        is_mark = text.is_punctuation(sentence.words[token])
        gaps[token - 1] = (gaps[token - 1] or gap) if is_mark else (gap and gaps[token - 1])
    splice = Splice(token, token + 1)
    return _settled(sentence, spliced(arcs.released(ready, {token}), splice), splice, gaps)


def check_mentions(sentence: Sentence, start: int, end: int, joined: bool = False) -> None:
    """Refuse to part or merge the brackets of CorefUD's Entity, whose mentions the model does not hold."""
    brackets = "".join(features.get(misc, "Entity") for misc in sentence.stored("misc")[start:end])
    opened, closed = brackets.count("("), brackets.count(")")
    if opened != closed or (joined and opened):
        raise Refused(tr("A mention in the Entity attribute of MISC begins or ends here. Move it first."))


def _settled(before: Sentence, after: Sentence, splice: Splice, gaps: Sequence[str]) -> Sentence:
    after = spacing.respaced(before, after, gaps, range(splice.start - 1, splice.start + len(splice.rows) + 1))
    after = chunk_layers.restated(before, after)
    return enhanced.connected(after) if enhanced.is_whole(before) else after


def _rank(sentence: Sentence, token: int) -> tuple[bool, int]:
    """Where the tree does not tell, a word comes before punctuation, and in Japanese the last word first."""
    word = sentence.words[token]
    return text.is_punctuation(word), -token if text.is_unspaced([word]) else token


def _covering(sentence: Sentence, layer: ChunkLayer, place: int) -> ChunkLayer:
    """A layer that had every token takes the new one too."""
    number = chunk_layers.chunk_at(layer, place - 1 if place else 1)
    if number is None or sum(chunk.end - chunk.start for chunk in layer.chunks) != len(sentence) - 1:
        return layer
    chunk = layer.chunks[number]
    if chunk.start <= place < chunk.end:
        return layer
    wider = chunk_layers.resized(sentence, chunk, min(chunk.start, place), max(chunk.end, place + 1))
    return layer._replace(chunks=swapped(layer.chunks, number, wider))


def _gaps_around(sentence: Sentence, place: int, word: str) -> list[str]:
    words, gaps = sentence.words, text.gaps(sentence)
    unspaced, is_mark = text.is_unspaced([*words, word]), text.is_punctuation(word)
    opens = is_mark and unicodedata.category(word[0]) in ("Ps", "Pi")
    left, right = words[place - 1] if place else "", words[place] if place < len(words) else ""
    after = "" if opens else spacing.separator(word, right, unspaced)
    if not place:
        return [after, *gaps]
    before = "" if is_mark and not opens else spacing.separator(left, word, unspaced)
    old = gaps[place - 1]
    if right and not old and text.is_punctuation(left) and not text.is_punctuation(right):
        before = ""
    elif not (opens and right):
        after = old
    return [*gaps[: place - 1], before, after, *gaps[place:]]
