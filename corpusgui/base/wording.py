"""Phrases that many messages share."""

import difflib
from collections.abc import Iterable, Sequence
from functools import reduce

from corpusgui.base.language import marked, shown, tr

_KINDS = {
    *(marked("word"), marked("token"), marked("tokens"), marked("sentence"), marked("comment"), marked("note")),
    *(marked("chunk"), marked("chunks"), marked("content head"), marked("function head"), marked("chunk head")),
    *(marked("arc"), marked("chunk arc"), marked("multiword"), marked("empty node"), marked("checked")),
    *(marked("phrases"), marked("dependencies"), marked("dependency"), marked("sentences")),
    *(marked("span"), marked("link"), marked("group"), marked("phrase"), marked("value"), marked("relation")),
}


def count(number: int, noun: str) -> str:
    """`noun` is a literal in the singular."""
    plural = f"{{:,}} {noun}s"
    translation = shown(plural)
    return f"1 {noun}" if number == 1 and translation == plural else translation.format(number)


def megabytes(size: int) -> str:
    return "< 0.1 MB" if 0 < size < 1e5 else f"{size / 1e6:,.{int(size < 1e7)}f} MB"  # untranslated


def some(names: Sequence[str], limit: int = 3) -> str:
    """The first few names, and how many were left off."""
    first = ", ".join(names[:limit])
    return first if len(names) <= limit else tr("{} and {:,} more", first, len(names) - limit)


def listed(phrases: Iterable[str]) -> str:
    return reduce(lambda first, second: tr("{} and {}", first, second), phrases)


def either(phrases: Iterable[str]) -> str:
    return reduce(lambda first, second: tr("{} or {}", first, second), phrases)


def bare(message: object) -> str:
    """A sentence without its full stop, to stand inside another."""
    return str(message).removesuffix(".").removesuffix("。")


def kind_name(kind: str) -> str:
    """A kind of annotation, in a message. Any other name, such as that of a user's layer, stays as it is."""
    return shown(kind) if kind in _KINDS else kind


def quoted(text: str, limit: int = 40) -> str:
    return tr("“{}”", text if len(text) <= limit else f"{text[:limit]}…")


def unknown_attribute(name: str, known: Iterable[str]) -> str:
    by_folded = {other.casefold(): other for other in sorted(known)}
    nearest = difflib.get_close_matches(name.casefold(), by_folded, n=1, cutoff=0)
    if not nearest:
        return tr("There is no attribute {}.", quoted(name))
    return tr("There is no attribute {}. Did you mean {}?", quoted(name), quoted(by_folded[nearest[0]]))
