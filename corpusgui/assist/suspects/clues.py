"""What can be known about a token besides the label in question, and which of it is looked at together."""

from collections.abc import Callable, Collection, Iterable, Mapping
from enum import IntEnum
from functools import partial
from typing import NamedTuple

import numpy as np

from corpusgui.assist.suspects.model import Tally, keys_of
from corpusgui.assist.suspects.tokens import GAP, Coded, Tokens
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.index.arrays import Array
from corpusgui.model import text
from corpusgui.model.features import ABSENT
from corpusgui.model.units import HIDDEN

AT_THE_END = tr("at the end of a sentence")
_NO_WITNESSES = {"word", "lemma", "head", "deprel", "deps", "misc"}
_MAX_TAGS, _MAX_WITNESSES, _SAMPLE = 5_000, 3, 100_000


class Source(IntEnum):
    """An error is often copied into the token's other layers, so a model is trained up to each of these."""

    TEXT = 0
    TREE = 1
    LAYERS = 2


class Clue(NamedTuple):
    source: Source
    ids: Callable[[], Array]
    """Worked out when needed, since a large corpus has no room for all at once."""
    said: Callable[[int], str] | None = None
    """In words, for the token at a position. Without it, the clue is never given as a reason."""
    is_name: bool = False
    """Whether what is said names the token, and does not only describe it."""


Clues = Mapping[str, Clue]
Context = tuple[str, ...]
"""The names of some clues. Tokens that agree in all of them are in the same context."""


def own(source: Source, column: Coded, phrase: str = "", shown: Coded | None = None) -> Clue:
    """In a phrase, {0} is the value and {1} the value in quotes. It is taken from `shown`, if that is given."""
    return Clue(
        source, lambda: column.ids, partial(_said, shown or column, phrase, "") if phrase else None, phrase == "{1}"
    )


def beside(source: Source, column: Coded, distance: int, phrase: str = "", shown: Coded | None = None) -> Clue:
    edge = tr("at the start of a sentence") if distance < 0 else AT_THE_END

    def said(position: int) -> str:
        return _said(shown or column, phrase, edge, position + distance)

    return Clue(source, lambda: column.moved(distance).ids, said if phrase else None)


def related(source: Source, column: Coded, others: Array, phrase: str = "", without: str = "") -> Clue:
    def said(position: int) -> str:
        return _said(column, phrase, without, others[position])

    return Clue(source, lambda: column.ids.take(others), said if phrase else None)


def _said(column: Coded, phrase: str, without: str, position: int) -> str:
    value = column.at(position)
    if not column.ids[position]:
        return without
    return "" if value == ABSENT and "{0}" in phrase else phrase.format(legible(value), quoted(value))


def legible(value: str) -> str:
    """A value without a letter would be taken for the sentence's own punctuation."""
    return value if any(map(str.isalpha, value)) else quoted(value)


def words_of(tokens: Tokens, positions: range) -> str:
    words = list(map(tokens.forms.at, positions))
    return quoted(text.join_words(words, text.is_unspaced(words)))


def contexts(listed: str, known: Collection[str]) -> list[Context]:
    """Those for which the corpus has the clues, each once."""
    every = (tuple(part.split("+")) for part in dict.fromkeys(listed.split()))
    return [own for own in every if all(name in known for name in own)]


def of_token(tokens: Tokens) -> dict[str, Clue]:
    tags = tokens.column("pos")
    return _of_text(tokens, tags) | _of_tree(tokens, tags) | {"tag": own(Source.LAYERS, tags, tr("tagged {0}"))}


def _of_text(tokens: Tokens, tags: Coded) -> dict[str, Clue]:
    plain, words = Source.TEXT, tokens.words
    return {
        "any": Clue(plain, lambda: np.zeros(tokens.size, np.uint8)),
        "word": own(plain, words, "{1}", tokens.forms),
        "form": own(plain, tokens.forms, "{1}"),
        "shape": own(plain, tokens.shapes),
        "start": own(plain, tokens.beginnings),
        **{f"end{size}": own(plain, column, tr("ending in {1}")) for size, column in enumerate(tokens.endings, 1)},
        "before": beside(plain, words, -1, tr("after {1}"), tokens.forms),
        "after": beside(plain, words, 1, tr("before {1}"), tokens.forms),
        "before2": beside(plain, words, -2),
        "after2": beside(plain, words, 2),
        "shape-": beside(plain, tokens.shapes, -1),
        "shape_": beside(plain, tokens.shapes, 1),
        "tag-": beside(plain, tags, -1, tr("after {0}")),
        "tag_": beside(plain, tags, 1, tr("before {0}")),
        "tag--": beside(plain, tags, -2),
        "tag__": beside(plain, tags, 2),
    }


def _of_tree(tokens: Tokens, tags: Coded) -> dict[str, Clue]:
    if not tokens.nodes.any():
        return {}
    tree, heads, relations, words = Source.TREE, tokens.heads, tokens.column("deprel"), tokens.words
    first, left, right, last = tokens.dependents

    distances = np.where(heads == GAP, 0, (heads - np.arange(tokens.size, dtype=np.int32)).clip(-3, 3)).astype(np.int8)
    none_before, none_after = tr("with no dependent before it"), tr("with no dependent after it")

    def frame(position: int) -> str:
        return tr("with the same kinds of dependent") if tokens.frames[position] else tr("with no dependents")

    def side(position: int) -> str:
        sides = tr("with its head to the left"), "", tr("with its head to the right")
        return sides[int(np.sign(distances[position])) + 1]

    return {
        "relation": own(tree, relations, tr("with the relation {0}")),
        "head": related(tree, words, heads, tr("under {1}"), tr("at the root")),
        "headtag": related(tree, tags, heads, tr("under {0}"), tr("at the root")),
        "headrelation": related(tree, relations, heads),
        "side": Clue(tree, lambda: np.sign(distances), side),
        "reach": Clue(tree, lambda: distances),
        "frame": Clue(tree, lambda: tokens.frames, frame),
        "first": related(tree, words, first, tr("with {1} as its first dependent"), none_before),
        "last": related(tree, words, last, tr("with {1} as its last dependent"), none_after),
        "next": related(tree, words, right, tr("with {1} as the next dependent"), none_after),
        "firstrelation": related(tree, relations, first),
        "leftrelation": related(tree, relations, left),
        "rightrelation": related(tree, relations, right),
    }


def of_layers(tokens: Tokens, labels: Coded, besides: Iterable[str]) -> dict[str, Clue]:
    """The tag-like columns that tell most about the labels, as `layer1` and so on.

    One that gives them away without exception was derived with them, and is no second opinion.
    """
    taken, ranked = list(besides), []
    rows = np.flatnonzero(labels.ids)
    rows = rows[:: len(rows) // _SAMPLE + 1]
    for name in dict.fromkeys(name for segment in tokens.index.segments for name in segment.columns):
        most = max(len(segment.column(name).lexicon) for segment in tokens.index.segments)
        if name.startswith(HIDDEN) or name in _NO_WITNESSES or not 2 < most <= min(_MAX_TAGS, 50 + tokens.size // 15):
            continue
        if not any(tokens.is_same(name, other) for other in taken):
            taken.append(name)
            keys, right = keys_of([tokens.column(name).ids[rows]]), labels.ids[rows]
            support, totals = Tally(keys, right).counts(keys, right[:, None])
            if (support[:, 0] < totals).any() or not _decides(tokens.column(name), labels):
                ranked.append((-float(np.mean((support[:, 0] - 1) / totals)), name))
    return {
        f"layer{number}": _layer(tokens.column(name), name)
        for number, (_, name) in enumerate(sorted(ranked)[:_MAX_WITNESSES], 1)
    }


def _layer(column: Coded, name: str) -> Clue:
    def said(position: int) -> str:
        value = column.at(position)
        return tr("with no {}", name) if value == ABSENT else tr("with the {} {}", name, legible(value))

    return Clue(Source.LAYERS, lambda: column.ids, said)


def _decides(column: Coded, labels: Coded) -> bool:
    rows, table = labels.ids > 0, np.zeros(len(column.values), labels.ids.dtype)
    table[column.ids[rows]] = labels.ids[rows]
    return bool((table[column.ids[rows]] == labels.ids[rows]).all())
