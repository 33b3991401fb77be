"""Keeping the enhanced dependencies (DEPS) in step with the basic arc that they restate."""

from corpusgui.model.features import ABSENT

_TAKE_CASE_MARKER = {"nmod", "obl", "acl", "advcl"}


def follow(deps: str, old: tuple[str, str], new: tuple[str, str]) -> str:
    """Change the entry of `deps` that matches the `old` (head, relation), or add one if there was no arc.

    The others stay.
    """
    entries = [] if deps == ABSENT else deps.split("|")
    basic, marker = ":".join(old), ""
    if ABSENT not in old:
        match = basic if basic in entries else next((e for e in entries if e.startswith(basic + ":")), None)
        if match is None:
            return deps
        entries.remove(match)
        if new[1] == old[1] or {old[1], new[1]} <= _TAKE_CASE_MARKER:
            marker = match.removeprefix(basic)
    if ABSENT not in new and (entry := ":".join(new) + marker) not in entries:
        entries.append(entry)
    return "|".join(sorted(entries, key=_order)) or ABSENT


def _order(entry: str) -> tuple[list[tuple[int, str]], str]:
    head, _, relation = entry.partition(":")
    return [(len(number), number) for number in head.split(".")], relation
