"""After one correction: the other tokens with the same word, old values and neighbours."""

from collections.abc import Mapping
from typing import NamedTuple

from corpusgui.corpus.operations import Join, Operation, Set, Split
from corpusgui.model.change import compare_values
from corpusgui.model.features import BUNDLES
from corpusgui.model.sentence import Sentence
from corpusgui.model.text import is_unspaced, join_words
from corpusgui.query.parser import literal


class Similar(NamedTuple):
    query: str
    operations: list[Operation]
    phrase: str
    """The corrected words with their neighbours, as they were."""


def similar(before: Sentence, after: Sentence) -> Similar | None:
    """How to find and repeat a correction of one token's values, a split, or a join of two. None for any other."""
    old, new = before.words, after.words
    if len(old) != len(new):
        token = next((at for at, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1]), len(old))
        if token < len(old) and _joined(new, token) == old:
            return _around(old, token, 1, {}, [Split(len(new[token]))])
        if _joined(old, token) == new:
            return _around(old, token, 2, {}, [Join("K2+K3" if token else "K1+K2")])
        return None
    names = sorted(before.differences(after).intersection([*before.columns, *after.columns]) - {"deps"})
    tokens = {at for name in names for at in range(len(old)) if before.stored(name)[at] != after.stored(name)[at]}
    if len(tokens) != 1 or "head" in names:
        return None
    token = tokens.pop()
    values = {name: before.stored(name)[token] for name in names}
    operations: list[Operation] = [
        Set(f"{name}.{own.name}" if name in BUNDLES and own.name != name else name, own.new)
        for name, value in values.items()
        for own in compare_values(token, name, value, after.stored(name)[token])
    ]
    return _around(old, token, 1, values, operations)


def _joined(words: tuple[str, ...], token: int) -> tuple[str, ...]:
    return *words[:token], "".join(words[token : token + 2]), *words[token + 2 :]


def _around(
    words: tuple[str, ...], token: int, size: int, values: Mapping[str, str], operations: list[Operation]
) -> Similar:
    tests = " & ".join(f"{name}={literal(value)}" for name, value in {"word": words[token], **values}.items())
    left, right = words[max(token - 1, 0) : token], words[token + 1 : token + size + 1]
    parts = [*([*map(literal, left)] or ["<s>"]), f"@[{tests}]", *map(literal, right), *["</s>"] * (len(right) < size)]
    phrase = [*left, words[token], *right]
    return Similar(" ".join(parts), operations, join_words(phrase, is_unspaced(phrase)))
