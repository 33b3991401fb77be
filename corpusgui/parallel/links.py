"""Links as text: Pharaoh lines, and the mark in which a source sentence keeps those that a user set.

The mark has the words of both sides after the links, so the links follow their words through any later edit.
"""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from itertools import product

from corpusgui.base.errors import CorpusError
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.model import alignment
from corpusgui.parallel.trees import Link

_LINK = re.compile(r"([0-9]{1,9})[-p?]([0-9]{1,9})")
_BETWEEN = " ||| "
Sides = tuple[Sequence[str], Sequence[str]]


def pharaoh(links: Iterable[Link], first: int = 0) -> str:
    return " ".join(f"{i + first}-{j + first}" for i, j in sorted(links))


def from_pharaoh(line: str, sizes: Sequence[int], first: int = 0) -> list[Link]:
    links = set()
    for own in line.split():
        if not (found := _LINK.fullmatch(own)):
            raise CorpusError(tr("{} is not a link such as 2-3", quoted(own)))
        i, j = int(found[1]) - first, int(found[2]) - first
        if not (0 <= i < sizes[0] and 0 <= j < sizes[1]):
            raise CorpusError(
                tr("{} lies outside the {} and {} tokens, counted from {}", own, sizes[0], sizes[1], first)
            )
        links.add((i, j))
    return sorted(links)


def in_mark(mark: str, sides: Sides) -> list[Link] | None:
    """None if the mark has nothing about this translation. After a merge it may have several lines, and all count."""
    found = [links for line in mark.split("\n") if (links := _followed(line, sides)) is not None]
    return sorted(set().union(*found)) if found else None


def marked(mark: str, sides: Sides, links: Iterable[Link] | None) -> str:
    """The mark with these links, or without any. Those to other translations stay."""
    others = [line for line in mark.split("\n") if line and _followed(line, sides) is None]
    own = [] if links is None else [_BETWEEN.join([pharaoh(links) or "-", *(" ".join(_plain(s)) for s in sides)])]
    return "\n".join([*others, *own])


def _plain(words: Sequence[str]) -> list[str]:
    return [re.sub(r"[\s\0]", "␣", word).replace("|||", "¦¦¦") or "␣" for word in words]


def _followed(line: str, sides: Sides) -> list[Link] | None:
    text, *written = line.split(_BETWEEN)
    if len(written) != 2:
        return None
    before, after = [own.split() for own in written], [_plain(side) for side in sides]
    try:
        links = from_pharaoh(text.strip(" -"), list(map(len, before)))
    except CorpusError:
        return None
    if before == after:
        return links
    if not _is_same_text(before[1], after[1]):
        return None
    ours, theirs = map(_moves, before, after)
    return [link for i, j in links for link in product(ours.get(i, ()), theirs.get(j, ()))]


def _is_same_text(before: Sequence[str], after: Sequence[str]) -> bool:
    first, second = ("".join(words)[:1000] for words in (before, after))
    blocks = SequenceMatcher(None, first, second, False).get_matching_blocks()
    return sum(block.size for block in blocks if block.size > 2) >= min(len(first), len(second)) / 2 or first == second


def _moves(before: Sequence[str], after: Sequence[str]) -> dict[int, Sequence[int]]:
    moves: dict[int, Sequence[int]] = {}
    for old, new in alignment.align(before, after):
        if len(old) == len(new):
            moves |= {token: [other] for token, other in zip(old, new, strict=True)}
        elif len(old) * len(new) <= 4 or "".join(before[old.start : old.stop]) == "".join(after[new.start : new.stop]):
            moves |= dict.fromkeys(old, new)
    return moves
