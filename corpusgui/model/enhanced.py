"""Keeping the enhanced dependencies (DEPS) in step with the basic arc that they restate."""

from corpusgui.model.features import ABSENT

_TAKE_CASE_MARKER = {"nmod", "obl", "acl", "advcl", "conj"}


def follow(deps: str, old: tuple[str, str], new: tuple[str, str]) -> str:
    """Change the entry of `deps` that matches the `old` (head, relation). The others stay."""
    entries = [(head, relation) for head, _, relation in (e.partition(":") for e in deps.split("|"))]
    refined = [e for e in entries if e[0] == old[0] and e[1].startswith(old[1] + ":")]
    match = old if old in entries else next(iter(refined), None)
    if match is None:
        return deps
    keeps_marker = new[1] == old[1] or new[1] in _TAKE_CASE_MARKER
    marker = match[1].removeprefix(old[1]) if keeps_marker else ""
    entries.remove(match)
    if ABSENT not in new and (entry := (new[0], new[1] + marker)) not in entries:
        entries.append(entry)
    entries.sort(key=lambda e: ([int(n) for n in e[0].split(".") if n.isdecimal()], e[1]))
    return "|".join(map(":".join, entries)) or ABSENT
