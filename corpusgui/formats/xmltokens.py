"""Turning token elements into columns."""

from collections.abc import Sequence
from itertools import chain, repeat
from operator import attrgetter, call, itemgetter
from typing import Any

from corpusgui.formats.xmlscan import Element
from corpusgui.model.features import ABSENT

_FEW = 200
"""Below so many elements, a sample of their attributes does not pay."""
_FEW_NAMES = 4


def attribute_columns(elements: Sequence[Element], absent: Any = ABSENT) -> dict[str, tuple[Any, ...]]:
    """A column for every attribute that any of the elements has."""
    if len(elements) >= _FEW and (found := _by_name(elements, absent)):
        return found
    # One string for each element's names is far cheaper to keep and to look up than a list of them.
    shapes, rows = list(map("\0".join, map(Element.keys, elements))), list(map(Element.values, elements))
    distinct = {shape: shape.split("\0") if shape else [] for shape in dict.fromkeys(shapes)}
    names = list(dict.fromkeys(chain.from_iterable(distinct.values())))
    if len(distinct) > 1:
        # The further -1 keeps the result a tuple when there is one name.
        getters = {s: itemgetter(*[own.index(n) if n in own else -1 for n in names], -1) for s, own in distinct.items()}
        for row in rows:
            row.append(absent)
        rows = list(map(call, map(getters.__getitem__, shapes), rows))
    return dict(zip(names, zip(*rows, strict=True), strict=False))


def _by_name(elements: Sequence[Element], absent: Any) -> dict[str, tuple[Any, ...]] | None:
    """A few attributes are quicker asked for one by one. None if there are more, or a sample did not show them all."""
    names = dict.fromkeys(chain.from_iterable(map(Element.keys, elements[::20])))
    if len(names) > _FEW_NAMES:
        return None
    columns = {name: tuple(map(Element.get, elements, repeat(name.encode()))) for name in names}
    missing = {
        name: len(column) - len([value for value in column if value is not None]) for name, column in columns.items()
    }
    if sum(map(len, map(attrgetter("attrib"), elements))) + sum(missing.values()) != len(names) * len(elements):
        return None
    for name in filter(missing.get, names) if absent is not None else ():
        columns[name] = tuple([absent if value is None else value for value in columns[name]])
    return columns
