"""Phrases that many messages share."""

import difflib
from collections.abc import Iterable, Sequence


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some(names: Sequence[str], limit: int = 3) -> str:
    """The first few names, and how many were left off."""
    shown = ", ".join(names[:limit])
    return shown if len(names) <= limit else f"{shown} and {len(names) - limit:,} more"


def quoted(text: str, limit: int = 40) -> str:
    return f"“{text}”" if len(text) <= limit else f"“{text[:limit]}…”"


def unknown_attribute(name: str, known: Iterable[str]) -> str:
    by_folded = {other.casefold(): other for other in sorted(known)}
    nearest = difflib.get_close_matches(name.casefold(), by_folded, n=1, cutoff=0)
    hint = f" Did you mean {quoted(by_folded[nearest[0]])}?" if nearest else ""
    return f"There is no attribute {quoted(name)}.{hint}"
