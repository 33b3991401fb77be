"""Changing a mapping one choice at a time, and what there is to choose from. Keys are as in "chunks.head"."""

import copy
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

from corpusgui.base.errors import CorpusError
from corpusgui.formats import xmlpaths
from corpusgui.formats.mapping import NESTED, SENTENCE
from corpusgui.formats.proposal import propose
from corpusgui.formats.survey import Survey, share
from corpusgui.formats.xmlscan import Element, local_name

Table = dict[str, Any]
_IN_PART = {
    "": ("token", ("word", "lemma", "tag", "id", "head", "relation")),
    "chunks.": ("chunks.element", ("label", "id", "head", "relation")),  # untranslated
    "dependencies.": ("dependencies.element", ("dependent", "head", "relation")),  # untranslated
}


def value(table: Table, key: str) -> str:
    part, _, name = key.rpartition(".")
    return str(_part(table, part).get(name, "0" if key == "root_head" else ""))


def changed(survey: Survey, table: Table, key: str, chosen: str) -> Table:
    """Another token or sentence makes a new proposal, since all else was said of the old one."""
    if chosen and key in ("token", "sentence"):
        return propose(survey, chosen) if key == "token" else propose(survey, value(table, "token"), chosen)
    table = copy.deepcopy(table)
    part, _, name = key.rpartition(".")
    if name == "element":
        kept = table.pop(part, [])[1:] if isinstance(table.get(part), list) else []
        own: Table = {"element": chosen}
        table |= {part: [own, *kept] if part == "chunks" else own} if chosen else {part: kept}
        return {name: own for name, own in table.items() if own != [] or name != part}
    own = _part(table, part)
    own.pop(name, None)
    if chosen or key == "root_head":
        own[name] = chosen
    if key == "document":
        table.pop("metadata", None)
    if name == "id" and chosen:
        own.pop("first_id", None)
        elements = _elements(survey, value(table, f"{part}.element" if part else "token"))
        ids = [xmlpaths.get(xmlpaths.place(chosen), element) for element in elements]
        pairs = pairwise(ids)
        if (
            ids
            and ids[0] in ("0", "1")
            and share(b == ids[0] or (a and a.isdecimal() and b == str(int(a) + 1)) for a, b in pairs) > 0.9
            and ids.count(ids[0]) > 1
        ):
            own["first_id"] = int(ids[0])
    return table


def offered(survey: Survey, table: Table) -> dict[str, list[str]]:
    tokens = _elements(survey, value(table, "token"))
    above = list(
        dict.fromkeys(local_name(e.tag) for token in tokens for e in token.iterancestors() if e is not survey.top)
    )
    names = sorted(survey.elements, key=lambda name: -len(survey.elements[name]))
    found = dict.fromkeys(("document", "sentence", "chunks.element"), above or names)
    found |= {"token": names, "dependencies.element": [name for name in names if name not in above]}
    for prefix, (element, keys) in _IN_PART.items():
        paths = list(survey.fields(own)) if (own := _elements(survey, value(table, element))) else []
        found |= {prefix + key: paths for key in keys}
    return found | {"head": [*found["head"], NESTED], "root_head": ["0", "-1", SENTENCE]}


def _part(table: Table, part: str) -> Table:
    own = table.get(part, {}) if part else table
    own = own[0] if isinstance(own, list) and own else own
    return own if isinstance(own, dict) else {}


def _elements(survey: Survey, where: str) -> Sequence[Element]:
    with suppress(CorpusError):  # Trying the mapping says what is wrong with it.
        return survey.select(where)[:2000]
    return ()
