"""What the start of an unknown XML file is made of, and measures of what its values could be."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from lxml import etree

from corpusgui.formats import xmlpaths, xmlscan
from corpusgui.formats.base import Data
from corpusgui.formats.xmlpaths import Values
from corpusgui.formats.xmlscan import XML, Element, local_name
from corpusgui.model import trees
from corpusgui.model.layers import ROOT

Fields = dict[str, Values]
"""The values of some elements at each path."""

SAMPLE_BYTES = 1 << 20
_MOST_FIELDS = 60
_NUMBER = re.compile(r"[#\w.:/-]*\d[#\w.:/-]*", re.ASCII)
_HINTS = {
    "token": "w|words?|tok(en)?|wf|t|term(inal)?|morph(eme)?|m|suw|leaf|lex",
    "word": "w|word|form|wf|surf(ace)?|orth|text|t|tok(en)?|str(ing)?|value",
    "lemma": ".*lemm.*|lem|base(.?form)?|hw|root|stem|lex(eme)?|dict.*",
    "tag": "[cux]?pos(.?tag)?|part.?of.?speech|tag|ctag|msd|cat(egory)?|wordclass|gr|ana",
    "id": "(.*[-_])?id|n|no|nr|num(ber)?|idx|index|ord|key",
    "head": ".*head.*|hd|gov.*|parent|dom|link|mother",
    "relation": "(dep)?.?rel.*|dep|a?fun.*|role|label|edge|link",
    "label": "cat(egory)?|label|type|class|kind|tag|.*pos",
    "sentence": "s|se|sent.*|utt.*|.*_ds",
    "document": "doc.*|text|article|sample|source|work|book|story|file",
    "speaker": "who|speaker|actor|spk",
    "empty": "artificial|empty.*|ellip.*|null|elided",
}


class Survey:
    def __init__(self, data: Data, encoding: str = "") -> None:
        self.top = xmlscan.whole(xmlscan.shortened(data, SAMPLE_BYTES), encoding, wrapped=True).getroot()
        self.elements: dict[str, list[Element]] = {}
        for element in self.top.iterdescendants(etree.Element):
            if xmlpaths.is_name(name := local_name(element.tag)):
                self.elements.setdefault(name, []).append(element)

    @cached_property
    def order(self) -> dict[Element, int]:
        return {element: number for number, element in enumerate(self.top.iter())}

    def select(self, where: str) -> list[Element]:
        found = {element for path in xmlpaths.place(where) if path.steps for element in path.select(self.top)}
        return sorted(found, key=self.order.__getitem__)

    def fields(self, elements: Sequence[Element]) -> Fields:
        """Attributes, text, and the same of the children and grandchildren that occur about once."""
        paths = list(_paths(elements[:2000], "", 2))[:_MOST_FIELDS]
        return {path: xmlpaths.column(xmlpaths.place(path), elements, self.top) for path in paths}


def _paths(elements: Sequence[Element], prefix: str, depth: int) -> Iterable[str]:
    for key in dict.fromkeys(key for element in elements for key in element.attrib):
        if xmlpaths.is_name(local_name(key)) and not re.search(r"\s", key):
            yield f"{prefix}@{key.replace(XML, 'xml:')}"
    if any((text or "").strip() for element in elements for text in (element.text, *(child.tail for child in element))):
        yield prefix.removesuffix("/") or "."
    children: dict[str, list[Element]] = {}
    for element in elements if depth else ():
        for child in element.iterchildren(etree.Element):
            children.setdefault(local_name(child.tag), []).append(child)
    for name, own in children.items():
        parents = {child.getparent() for child in own}
        if not xmlpaths.is_name(name) or name == local_name(elements[0].tag):
            continue
        if len(own) <= 1.1 * len(parents):
            yield from _paths(own, f"{prefix}{name}/", depth - 1)
        elif key := naming_attribute(own):
            for value in dict.fromkeys(child.get(key) for child in own):
                named = [child for child in own if child.get(key) == value]
                found = _paths(named, f"{prefix}{name}[@{key}='{value}']/", 0)
                yield from (path for path in found if not path.endswith(f"/@{key}"))
        elif len(own) <= 2.1 * len(parents) and len(parents) > 0.9 * len(elements) and len(children) > 1:
            yield from _paths(own, f"{prefix}{name}/", 0)


def naming_attribute(children: Sequence[Element]) -> str:
    """As `name` is in <f name="lemma">: it has a few values, and each comes once in a parent.

    In a few sentences, the values of tokens do so too. But a token has more of them, or ones named for a role.
    """
    if min(len(child.attrib) + bool((child.text or "").strip()) for child in children) > 3:
        return ""
    for key in filter(xmlpaths.is_name, children[0].attrib):
        if any(hint(role, key) for role in ("word", "lemma", "tag")):
            continue
        names = Counter(child.get(key, "") for child in children)
        once = {(child.getparent(), child.get(key)) for child in children}
        is_common = max(names.values()) >= 0.9 * len({parent for parent, _ in once}) > 1
        if len(names) <= 12 and is_common and len(once) == len(children) and all(map(xmlpaths.is_name, names)):
            return key
    return ""


def name_of(path: str) -> str:
    """What a field is called: pos for @pos, for pos/@class and for f[@name='pos']."""
    if named := re.search(r"='([^']*)'\]", path):
        return named[1]
    return re.sub(r"\{.*?\}|xml:|@|\[.*", "", path).split("/")[0]


def hint(role: str, path: str) -> bool:
    """Names only tip the scales. The values decide."""
    return bool(re.fullmatch(_HINTS[role], name_of(path), re.IGNORECASE))


def present(values: Values) -> list[str]:
    return [value for value in values if value and value not in ("_", "--")]


def share(flags: Iterable[object]) -> float:
    own = list(map(bool, flags))
    return sum(own) / len(own) if own else 0.0


def wordiness(values: Values) -> float:
    """From 0 to 1: how much these look like running text, a word at a time."""
    own = present(values)[:1000]
    if len(own) < 0.3 * len(values[:1000]):
        return 0.0
    fitting = share(
        len(v) <= 25 and not re.search(r"[\s|=_]|,.*,|--.|\(.", v) and not _NUMBER.fullmatch(v) for v in own
    )
    variety = min(len(set(own)) / (len(own) ** 0.8 or 1), 1.2) / 1.2
    coded = share(v.isascii() and v.isupper() and len(v) > 1 for v in own)
    marks = 0.15 * any(not any(map(str.isalnum, v)) for v in own) + 0.1 * (0 < share(v.istitle() for v in own) < 0.6)
    named = share(v[0].isupper() for v in own) > 0.8
    return fitting**2 * variety * (1 - 0.8 * coded) * (1 - 0.8 * named) * (0.75 + marks)


def is_label(values: Values) -> bool:
    own = present(values)
    return bool(own) and share(map(is_number, own)) < 0.5 and len(set(own)) <= max(0.8 * len(own), 12)


def is_number(value: str) -> bool:
    return bool(re.fullmatch(r"-?[0-9]{1,15}(\.[0-9]+)?", value))


def likeness(words: Values, values: Values) -> float:
    """How often a value begins as its word does."""
    return share(w[:2].lower() == v[:2].lower() for w, v in zip(words, values, strict=True) if w and v and v != "--")


def predictability(causes: Sequence[object], values: Values) -> float:
    """The share of the values' entropy that the causes explain."""

    def entropy(items: Iterable[object]) -> float:
        return -sum(n * math.log(n / len(values)) for n in Counter(items).values())

    whole = entropy(values)
    return (whole + entropy(causes) - entropy(zip(causes, values, strict=True))) / whole if whole else 0.0


class Forest(NamedTuple):
    fit: float
    """From 0 to 1: how much the arcs look like dependency trees."""
    root: str
    """What the roots have for a head."""


def forest(ids: Sequence[Values], arcs: Sequence[Sequence[tuple[str | None, str | None]]], names: Values) -> Forest:
    """For each sentence: the ids of its nodes, arcs as (dependent, head), and its own id."""
    good = total = inner = governors = 0
    unknown: Counter[str] = Counter()
    for own, pairs, name in zip(ids, arcs, names, strict=True):
        numbers = {identifier: number for number, identifier in enumerate(own) if identifier}
        heads: list[int | None] = [None] * len(own)
        for dependent, head in pairs:
            if (number := numbers.get(bare(dependent))) is not None and heads[number] is None:
                heads[number] = found = numbers.get(bare(head), ROOT)
                if found == ROOT:
                    unknown["sentence" if name and bare(head) == name and not name.isdecimal() else head or ""] += 1
                else:
                    inner += 1
        total += len(pairs)
        governors += len(set(heads) - {None, ROOT})
        good -= 3 * len(trees.faults(heads))
    [(root, roots)] = unknown.most_common(1) or [("", 0)]
    if total > 8 and len({head for pairs in arcs for _, head in pairs}) < 3:  # A flag is no head.
        return Forest(0.0, root)
    if not inner or inner < 0.25 * total or governors == inner > 8:  # Mere chains are offsets or counts.
        return Forest(0.0, root)
    return Forest(max(good + inner + roots + (root != "") * unknown[""] / 2, 0) / total, root)


def bare(reference: str | None) -> str:
    return (reference or "").removeprefix("#")
