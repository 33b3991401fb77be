"""Paths that say where a value is in an XML element: a part of XPath small enough to be written to as well as read.

Elements are matched by their local names, so a mapping needs no namespaces.
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from corpusgui.base.errors import CorpusError
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.formats.xmlscan import XML, Element, local_name

Values = Sequence[str | None]
BLANK = " \t\r\n"
NAME = r"[^\W\d][\w.-]*"
_ATTRIBUTE = rf"(?:xml:|\{{[^{{}}\s]+\}})?{NAME}"
_STEP = re.compile(
    rf"""({NAME})(?:\[(?:@({_ATTRIBUTE})(?:=(?:'([^']*)'|"([^"]*)"))?|not\(@({_ATTRIBUTE})\))\])?(?:/|(?=[|\[])|\Z)"""
)
_END = re.compile(rf"(?:@({_ATTRIBUTE})|\.)?(?:\[([1-9])\])?(?:\||\Z)")


class Step(NamedTuple):
    name: str
    attribute: str = ""
    value: str | None = None
    """What the attribute must be. None for anything."""
    lacking: bool = False

    @property
    def tag(self) -> str:
        return "{*}" + self.name

    def admits(self, element: Element) -> bool:
        if not self.attribute:
            return True
        value = element.get(self.attribute)
        return (value is None) == self.lacking if self.value is None else value == self.value

    def fits(self, element: Element | None) -> bool:
        return element is not None and local_name(element.tag) == self.name and self.admits(element)

    def within(self, scope: Element) -> list[Element]:
        found = scope.iterdescendants(self.tag)
        if self.attribute and self.value is None:
            key, lacking = self.attribute.encode(), self.lacking
            return [element for element in found if (element.get(key) is None) == lacking]
        return list(filter(self.admits, found) if self.attribute else found)


class Path(NamedTuple):
    steps: tuple[Step, ...]
    attribute: str = ""
    """Empty for the text."""
    part: int = 0
    """Which of the value's words is meant, from 1, or 0 for all of it."""

    @property
    def rest(self) -> "Path":
        """The same place, seen from the element of the first step."""
        return self._replace(steps=self.steps[1:])

    def select(self, scope: Element) -> list[Element]:
        """The elements that the steps lead to, starting at any depth."""
        if len(self.steps) == 1:
            return self.steps[0].within(scope)
        found = self.steps[0].within(scope)
        for step in self.steps[1:]:
            found = [child for parent in found for child in parent.iterchildren(step.tag) if step.admits(child)]
        return found

    def holder(self, element: Element) -> Element | None:
        found = [element]
        for step in self.steps:
            found = [child for parent in found for child in parent.iterchildren(step.tag) if step.admits(child)]
        return found[0] if found else None

    def value_in(self, holder: Element | None) -> str | None:
        if holder is None:
            return None
        value = holder.get(self.attribute) if self.attribute else text_of(holder)
        return next(iter(value.split()[self.part - 1 :]), None) if value and self.part else value

    def get(self, element: Element) -> str | None:
        return self.value_in(self.holder(element) if self.steps else element)

    def column(self, elements: Sequence[Element], scope: Element) -> list[str | None]:
        """`get` for many elements under `scope`. One walk of the scope costs far less than one for each."""
        holders: Sequence[Element | None] = elements
        for step in self.steps:
            if not (found := step.within(scope)[::-1]):
                return [None] * len(elements)
            first: dict[Element | None, Element] = dict(zip(map(Element.getparent, found), found, strict=True))
            holders = list(map(first.get, holders))
        if self.part:
            return list(map(self.value_in, holders))
        if name := self.attribute.encode():
            return [None if holder is None else holder.get(name) for holder in holders]
        return [None if h is None else text_of(h) if len(h) else (h.text or "").strip(BLANK) for h in holders]


Place = tuple[Path, ...]
"""Alternatives. The first that is there counts, and a new value goes to the first."""


@lru_cache(maxsize=1024)
def place(text: str) -> Place:
    paths: list[Path] = []
    at = 0
    while at < len(text):
        steps, start = [], at
        while step := _STEP.match(text, at):
            name, attribute, single, double, lacking = step.groups()
            steps.append(
                Step(name, _key(attribute or lacking or ""), double if single is None else single, bool(lacking))
            )
            at = step.end()
        end = _END.match(text, at)
        if not end or not (steps or end[0].strip("|")) or end.end() == start:
            raise CorpusError(tr("{} is not a path such as @lemma, lemma or pos/@class", quoted(text)))
        paths.append(Path(tuple(steps), _key(end[1] or ""), int(end[2] or 0)))
        at = end.end()
    return tuple(paths)


def get(where: Place, element: Element) -> str | None:
    for path in where:
        if (value := path.get(element)) is not None:
            return value
    return None


def column(
    where: Place, elements: Sequence[Element], scope: Element, read: Mapping[str, Values] | None = None
) -> Values:
    """`read` has the columns of the elements' own attributes, if those are at hand."""
    values: Values = [None] * len(elements)
    is_started = False
    for path in where:
        if is_started and None not in values:
            break
        is_read = read is not None and path.attribute and not (path.steps or path.part)
        if own := read.get(path.attribute) if read is not None and is_read else path.column(elements, scope):
            values = [new if old is None else old for old, new in zip(values, own, strict=True)] if is_started else own
            is_started = True
    return values


def own_attributes(*places: Place) -> set[str]:
    """The attributes that these places name on the element itself."""
    return {path.attribute for where in places for path in where if not path.steps and path.attribute}


def is_name(text: str) -> bool:
    return bool(re.fullmatch(NAME, text)) and not text.startswith("xmlns")


def text_of(element: Element) -> str:
    return "".join(element.itertext("*")).strip(BLANK)


def _key(attribute: str) -> str:
    return XML + attribute[4:] if attribute.startswith("xml:") else attribute
