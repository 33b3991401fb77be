"""Evaluating a user's regular expression on a lexicon, running it on as few entries as possible."""

import re
import time
from dataclasses import replace
from functools import lru_cache
from math import prod

import numpy as np
import regex

from corpusgui.base.errors import QueryError
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.index.arrays import Array, distinct
from corpusgui.index.lexicon import EDGE, Lexicon, fold, without_marks
from corpusgui.query.syntax import Pattern

SECONDS_A_VALUE = 1.0
SECONDS_IN_ALL = 20.0
MAX_UNROLLED = 1_000_000
"""The regex library unrolls counted repeats, so nested ones could fill the memory."""

_SPECIAL = re.compile(r"[\\.^$*+?()\[\]{}|]")
_LITERAL = r"(?:[^\\.^$*+?()\[\]{}|\0]|\\[^\w\0])"
_PLAIN_CHOICE = re.compile(rf"{_LITERAL}+(?:\|{_LITERAL}+)*")
_PIECE = re.compile(
    rf"(?:(?P<literal>{_LITERAL})|\.|\\[dDwWsS]|\\[pP]\{{\w+\}}|\[\^?(?:[^\\\[\]]|\\.)+\]|(?P<sign>[()|]))"
    r"(?P<repeat>(?:[?*+]|\{\d+(?:,\d*)?\})[?+]?)?"
)
_PART = re.compile(r"\(\?#[^)]*\)?|\{0*(\d+)(?:,\d*)?\}|\\.|\[\^?\]?(?>[^\\\[\]]|\\.)*+\]|.", re.DOTALL)
_LOOKED_UP_SINGLY = 16
_BATCH = 2000


def escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


def check(pattern: Pattern) -> None:
    if not _PLAIN_CHOICE.fullmatch(pattern.source):
        compiled(pattern)


def matching(pattern: Pattern, lexicon: Lexicon, progress: Progress) -> Array:
    """The ids whose whole value matches, in order."""
    if pattern.items:
        return _matching_items(pattern, lexicon, progress)
    if not (pattern.ignore_case or pattern.ignore_marks) and _PLAIN_CHOICE.fullmatch(pattern.source):
        found = {lexicon.find(_unescape(option)) for option in re.findall(f"{_LITERAL}+", pattern.source)}
        return np.array(sorted(number for number in found if number), np.intp)
    needles = _needles(pattern.source)
    if needles and len(needles) <= _LOOKED_UP_SINGLY:
        candidates = distinct(np.concatenate([lexicon.folded.containing(fold(needle)) for needle in needles]))
        candidates = candidates[candidates > 0]
    else:
        candidates = np.arange(1, len(lexicon))
    values = lexicon.values.take(candidates)
    if pattern.ignore_marks:
        values = list(map(without_marks, values))
    return candidates[_run(pattern, values, progress)]


def _matching_items(pattern: Pattern, lexicon: Lexicon, progress: Progress) -> Array:
    sets = [value.strip("|").split("|") for value in lexicon.values.all()[1:]]
    items = Lexicon.of(sorted({item for own in sets for item in own}))
    found = set(items.values.take(matching(replace(pattern, items=""), items, progress)))
    passes = found.issuperset if pattern.items == "matches" else found.intersection
    return np.flatnonzero([bool(passes(own)) for own in sets]) + 1


def _run(pattern: Pattern, values: list[str], progress: Progress) -> Array:
    match = compiled(pattern).fullmatch
    # The library's clock costs more than most matches, and with one repeat and no group none can run away.
    harmless = not re.search(r"[({]", pattern.source) and len(re.findall(r"[*+?]", pattern.source)) <= 1
    found: list[bool] = []
    deadline = time.monotonic() + SECONDS_IN_ALL + len(values) * 2e-5
    try:
        for start in range(0, len(values), _BATCH):
            progress.check()
            if harmless:
                found += map(bool, map(match, values[start : start + _BATCH]))
                continue
            for value in values[start : start + _BATCH]:
                found.append(match(value, concurrent=True, timeout=SECONDS_A_VALUE) is not None)
                if progress.cancelled or time.monotonic() > deadline:
                    progress.check()
                    raise TimeoutError
    except (TimeoutError, MemoryError):
        cause = tr("This regular expression takes too long and was stopped. Repeats within repeats often do that.")
        raise QueryError(cause, pattern.start, pattern.end) from None
    return np.array(found, bool)


@lru_cache(maxsize=256)
def compiled(pattern: Pattern) -> regex.Pattern[str]:
    source = without_marks(pattern.source) if pattern.ignore_marks else pattern.source
    if _unrolled(source) > MAX_UNROLLED:
        cause = tr("With its counted repeats written out, this regular expression has over {:,} parts.", MAX_UNROLLED)
        raise QueryError(cause, pattern.start, pattern.end)
    try:
        return regex.compile(source, regex.DOTALL | (regex.IGNORECASE if pattern.ignore_case else 0))
    except regex.error as error:
        hint = tr(" To find the character itself, write \\{}.", source) if len(source) == 1 else ""
        raise QueryError(
            tr("This is not a regular expression: {}.{}", error, hint), pattern.start, pattern.end
        ) from None
    except (MemoryError, RecursionError, OverflowError, ValueError, KeyError, AttributeError):
        raise QueryError(
            tr("This regular expression is too complex, or not valid."), pattern.start, pattern.end
        ) from None


def _unrolled(source: str) -> int:
    if re.search(r"\(\?[a-zA-Z0-9]*x", source):  # Spaces and comments may hide what a repeat applies to.
        return len(source) * prod(int(number[:9]) or 1 for number in re.findall(r"\{\s*0*(\d+)", source))
    sizes, last = [0], 0
    for part in _PART.finditer(source):
        if part[1]:
            sizes[-1] += last * max(int(part[1][:9]) - 1, 0)
        elif part[0] == "(":
            sizes.append(0)
        elif not part[0].startswith("(?#"):
            last = max(sizes.pop(), 1) if part[0] == ")" and sizes[1:] else len(part[0]) // 10 + 1
            sizes[-1] += last
    return sum(sizes)


@lru_cache(maxsize=256)
def _needles(source: str) -> list[str]:
    """Texts of which every matching value holds one, with EDGE for its ends. Empty if that is not certain."""
    runs: list[list[str]] = [[EDGE]]
    at = depth = 0
    while at < len(source):
        piece = _PIECE.match(source, at)
        if (
            not piece
            or (source.startswith("(?", at) and not source.startswith("(?:", at))
            or source.startswith("(*", at)
        ):
            return []
        at = piece.end() + source.startswith("(?:", at)
        if piece["sign"] == "|" and not depth:
            runs[-1][-1] += EDGE
            runs.append([EDGE])
        elif piece["literal"] and not piece["repeat"] and not depth:
            runs[-1][-1] += _unescape(piece["literal"])
        else:
            depth += {"(": 1, ")": -1}.get(piece["sign"], 0)
            runs[-1].append("")
    runs[-1][-1] += EDGE
    needles = [max(option, key=lambda run: len(fold(run))) for option in runs]
    return needles if all(fold(needle).strip(EDGE) for needle in needles) else []


def _unescape(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text, flags=re.DOTALL)
