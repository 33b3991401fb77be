"""Where each token stands in its sentence's text."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, takewhile
from operator import eq

import numpy as np
import regex

from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.lexicon import EDGE, Strings
from corpusgui.index.notes import Notes
from corpusgui.index.segment import Segment
from corpusgui.model.features import ABSENT
from corpusgui.model.units import WRITTEN

BREAK = "\n"
"""Stands before and after every sentence, as a gap does among the positions."""

_WRITTEN = regex.compile(r"(?V1)[[\p{L}\p{M}\p{N}]--[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}]]+|\S")
_SKIPS = sorted(((t, w) for t in range(13) for w in range(6) if t or w), key=lambda skip: skip[0] + 2 * skip[1])
"""How many tokens and written words a disagreement may cover."""
_AHEAD = 24
_CONVINCING = 8
"""Characters that agree."""

Span = tuple[int, int]


def aligned(segment: Segment, first: int, last: int) -> tuple[Array, Array, Array]:
    """For these sentences, each followed by BREAK: the code points, and each position's start and end among them.

    The tokens of a multiword share their characters. A token that the text lacks has none.
    """
    texts = Notes(Strings.of_text(segment.notes.comments.text(first, last))).values("text")
    points = np.frombuffer(BREAK.join([*texts, ""]).encode("utf-32-le", "surrogatepass"), "<u4")
    column, starts = segment.column("word"), segment.starts[first : last + 1] - segment.starts[first]
    ids, choices = np.unique(column.at(np.arange(starts[-1]) + segment.starts[first]), return_inverse=True)
    words = np.array(column.lexicon.values.take(ids), object)
    # No text holds EDGE, so a word that is all spaces takes the slow way.
    solid = np.array([BREAK, *(word.replace(" ", "").replace(BREAK, EDGE) or EDGE for word in words[1:])], object)
    spelled = "".join(solid.take(choices).tolist()).split(BREAK)

    places = np.flatnonzero(points != ord(" "))
    breaks = np.flatnonzero(points.take(places) == ord(BREAK))
    edges = arrays.offsets(np.fromiter(map(len, solid), np.int64, len(solid)).take(choices))
    shifts = np.repeat(np.append([0], breaks[:-1] + 1) - edges[starts[:-1]], np.diff(starts))
    begins, ends = places.take(edges[:-1] + shifts, mode="clip"), places.take(edges[1:] + shifts - 1, mode="clip") + 1
    breaks = places[breaks]
    begins[starts[1:] - 1], ends[starts[1:] - 1] = breaks, breaks + 1
    written = segment.column(WRITTEN)
    for row, text in enumerate(texts):
        if text.replace(" ", "") != spelled[row]:
            own = slice(starts[row], starts[row + 1] - 1)
            marks = written.lexicon.values.take(written.at(np.arange(own.start, own.stop) + segment.starts[first]))
            spans = np.array(align_tokens(words[choices[own]].tolist(), marks, text), np.int64).reshape(-1, 2)
            begins[own], ends[own] = spans.T + (breaks[row] - len(text))
    return points, begins, ends


def align_tokens(tokens: Sequence[str], marks: Sequence[str], text: str) -> list[Span]:
    """`marks` is the WRITTEN column. The tokens of a multiword that they do not spell all get its characters."""
    words: list[str] = []
    sizes: list[int] = []
    at = 0
    while at < len(tokens):
        size, _, word = ("1", "", tokens[at]) if marks[at] == ABSENT else marks[at].partition(" ")
        own = tokens[at : at + int(size)]
        words += own if "".join(own) == word else [word]
        sizes += [1] * len(own) if "".join(own) == word else [len(own)]
        at += len(own)
    return [span for span, size in zip(align(words, text), sizes, strict=True) for _ in range(size)]


def align(words: Sequence[str], text: str) -> list[Span]:
    """Each word's characters in a text that does not simply spell them."""
    written = [match.span() for match in _WRITTEN.finditer(text)]
    begins, edges = [begin for begin, _ in written], {edge for span in written for edge in span}
    spans: list[Span] = []
    at = sure = 0
    while len(spans) < len(words):
        word = words[len(spans)]
        while not text.startswith(word, at) and text[at : at + 1].isspace():
            at += 1
        if word and text.startswith(word, at):
            spans.append((at, at + len(word)))
            at += len(word)
            if at in edges or text[at - 1].isspace():
                sure = len(spans)
            continue
        # "de" agrees with the start of "del" by chance, so the whole written word is in doubt.
        at = spans[sure][0] if sure < len(spans) else at
        del spans[sure:]
        passed = bisect_left(begins, at)
        ahead = written[passed : passed + _AHEAD]
        tokens, skipped = _disagreement(words[sure : sure + _AHEAD], text, ahead)
        spans += _shared(words[sure : sure + tokens], text, ahead[:skipped]) if skipped else [(at, at)] * tokens
        at, sure = ahead[skipped - 1][1] if skipped else at, len(spans)
    return spans


def _disagreement(words: Sequence[str], text: str, written: Sequence[Span]) -> tuple[int, int]:
    """How many tokens and written words to pass before the two agree again."""
    tokens, rest = "".join(words), "".join([text[begin:end] for begin, end in written])
    token_edges = list(accumulate(map(len, words), initial=0))
    rest_edges = list(accumulate((end - begin for begin, end in written), initial=0))
    best, most = (1, min(1, len(written))), -100
    for skip in _SKIPS:
        cost = skip[0] + 2 * skip[1]
        if 2 * _CONVINCING - cost <= most:
            break
        if skip[0] <= len(words) and skip[1] <= len(written):
            a, b = token_edges[skip[0]], rest_edges[skip[1]]
            if tokens[a : a + 1] == rest[b : b + 1]:
                left, right = tokens[a : a + _CONVINCING], rest[b : b + _CONVINCING]
                agreed = _CONVINCING if left == right else sum(takewhile(bool, map(eq, left, right)))
                if left != right:  # Only whole tokens count.
                    agreed = token_edges[bisect_right(token_edges, a + agreed) - 1] - a
                if agreed and 2 * agreed - cost > most:
                    best, most = skip, 2 * agreed - cost
    return best


def _shared(words: Sequence[str], text: str, written: Sequence[Span]) -> list[Span]:
    """Deal tokens out to written words. A multiword mostly begins with the same letter as its first token."""
    if len(words) == len(written):
        return list(written)
    spans: list[Span] = []
    begin, end = written[0]
    for following in written[1:]:
        initial = text[following[0]].casefold()
        later = [n for n in range(len(spans) + 1, len(words)) if words[n][:1].casefold() == initial]
        if later:
            spans += [(begin, end)] * (later[:2][-1 if later[0] == len(spans) + 1 else 0] - len(spans))
            begin = following[0]
        end = following[1]
    return spans + [(begin, end)] * (len(words) - len(spans))
