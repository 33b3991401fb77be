"""Turning token elements into columns."""

from collections import defaultdict
from collections.abc import Container, Sequence

from corpusgui.formats.xmlscan import Element
from corpusgui.model.features import ABSENT


def attribute_columns(elements: Sequence[Element], but: Container[str] = ()) -> dict[str, tuple[str, ...]]:
    """A column for every attribute that any of the elements has."""
    columns: dict[str, list[str]] = defaultdict(lambda: [ABSENT] * len(elements))
    for number, element in enumerate(elements):
        for name, value in element.items():
            columns[name][number] = value
    return {name: tuple(column) for name, column in columns.items() if name not in but}
