"""The refusals that many edits share, and the plainest changes to a sentence."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from corpusgui.base.errors import Refused
from corpusgui.base.language import tr
from corpusgui.base.wording import kind_name
from corpusgui.model.features import ABSENT
from corpusgui.model.sentence import MAX_TOKENS, Sentence

Item = TypeVar("Item")

_UNWRITABLE = re.compile("[\x00-\x1f\x7f\x85\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def check_value(value: str) -> None:
    if _UNWRITABLE.search(value):
        raise Refused(tr("A value cannot hold a tab, a line break or another control character."))


def check_name(name: str, kind: str = tr("An attribute")) -> None:
    if not name or _UNWRITABLE.search(name):
        raise Refused(tr("{} needs a name without control characters.", kind))


def check_word(word: str) -> None:
    check_value(word)
    if not word:
        raise Refused(tr("A word cannot be empty."))
    if word != word.strip(" "):
        raise Refused(tr("A word cannot begin or end with a space."))


def check_node(number: int, size: int, kind: str) -> None:
    if not 0 <= number < size:
        raise Refused(tr("This sentence has no {} {}.", kind_name(kind), number + 1))


def check_range(sentence: Sentence, start: int, end: int, least: int = 1) -> None:
    if end - start < least:
        raise Refused(tr("That takes at least one token.") if least == 1 else tr("That takes at least two tokens."))
    check_node(start, len(sentence), "token")
    check_node(end - 1, len(sentence), "token")


def check_size(size: int) -> None:
    if size > MAX_TOKENS:
        raise Refused(tr("A sentence can have at most {:,} tokens.", MAX_TOKENS))


def as_label(value: str) -> str:
    check_value(value)
    return "" if value == ABSENT else value


def item(items: Sequence[Item], index: int, kind: str) -> Item:
    check_node(index, len(items), kind)
    return items[index]


def swapped(items: Sequence[Item], index: int, *new: Item) -> tuple[Item, ...]:
    """The items with one of them replaced by none or more."""
    return (*items[:index], *new, *items[index + 1 :])


def put(sentence: Sentence, token: int, values: Mapping[str, str]) -> Sentence:
    """Set values as they are. Nothing follows."""
    columns = dict(sentence.columns)
    for name, value in values.items():
        old = sentence.stored(name)
        if old[token] != value:
            columns[name] = swapped(old, token, value)
    return replace(sentence, columns=columns)


def with_meta(sentence: Sentence, name: str, value: str) -> Sentence:
    """Set the first entry of this name, or add one."""
    at = next((i for i, (key, _) in enumerate(sentence.meta) if key == name), len(sentence.meta))
    return replace(sentence, meta=swapped(sentence.meta, at, (name, value)))
