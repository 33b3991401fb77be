"""Finding the words of running text, for the formats that hold nothing else."""

import os
import re
import shlex
import threading
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import regex

from corpusgui.base import system
from corpusgui.base.errors import CorpusError
from corpusgui.base.language import tr

KANA = re.compile("[ぁ-ゖァ-ヺｦ-ﾝ]")
JAPANESE = re.compile("[ぁ-ゖァ-ヺｦ-ﾝ一-鿿]")
_WORD = regex.compile(r"\d+(?:[.,]\d+)+|\w+(?:['’-]\w+)*|\S")
_ONE_AT_A_TIME = threading.Lock()
"""MeCab's nodes last only until its next call."""


def words_of(text: str) -> list[str]:
    if JAPANESE.search(text):
        return [surface for part in text.split() for surface, _ in morphemes(part)]
    return _WORD.findall(text)


def morphemes(text: str) -> list[tuple[str, str]]:
    """Each with its features."""
    with _ONE_AT_A_TIME:
        return [(node.surface, node.feature_raw) for node in _japanese_tagger()(text.replace("\0", "?"))]


def has_japanese_tagger() -> bool:
    return all(map(find_spec, ("fugashi", "ipadic")))


@cache
def _japanese_tagger() -> Any:
    if not has_japanese_tagger():
        raise CorpusError(
            tr(
                'Japanese text needs MeCab (IPADIC). Install it with: {} -m pip install "corpusgui[translate]"',
                system.PYTHON,
            )
        )
    return tagger("ipadic")


@cache
def tagger(dictionary: str) -> Any:
    folder = import_module(dictionary).DICDIR
    return import_module("fugashi").GenericTagger(shlex.join(["-r", os.path.join(folder, "mecabrc"), "-d", folder]))


def reworded(text: str, before: Sequence[str], after: Sequence[str]) -> str:
    """A text of the words `before`, with those of `after`. What stands around the unchanged ones stays."""
    starts, at = [], 0
    for word in before:
        starts.append(at := text.index(word, at))
        at += len(word)
    space = " " * (" " in text.strip() or not JAPANESE.search(text))
    for kind, a, b, c, d in reversed(SequenceMatcher(None, before, after, False).get_opcodes()):
        new = space.join(after[c:d])
        if kind == "replace":
            text = text[: starts[a]] + new + text[starts[b - 1] + len(before[b - 1]) :]
        elif kind != "equal" and b < len(before):
            text = text[: starts[a]] + new + space * bool(new) + text[starts[b] :]
        elif kind != "equal":
            text = text[: starts[a - 1] + len(before[a - 1]) if a else 0] + space * bool(new) + new + text[at:]
    return text
