"""Turning token elements into columns."""

from collections.abc import Sequence

from corpusgui.formats.xmlscan import Element
from corpusgui.model.features import ABSENT


def attribute_columns(elements: Sequence[Element]) -> dict[str, tuple[str, ...]]:
    """A column for every attribute that any of the elements has."""
    rows = [dict(element.items()) for element in elements]
    names: dict[str, str] = {}
    for row in rows:
        names |= row
    return {name: tuple([row.get(name, ABSENT) for row in rows]) for name in names}
