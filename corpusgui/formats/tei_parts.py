"""The elements of one TEI sentence, and the sentence that they make."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from corpusgui.formats.tei_export import SPAN_ELEMENTS
from corpusgui.formats.xmlscan import XML, Element, local_name
from corpusgui.formats.xmltokens import attribute_columns
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import Multiword, Pairs, Span
from corpusgui.model.sentence import Sentence

ID = XML + "id"
_TOKENS = frozenset({"w", "pc", "c"})
NOT_TEXT = frozenset({"note", "desc", "teiHeader", "del", "fs", ""})
_SPANS = frozenset({"name", *SPAN_ELEMENTS})
_PREFERRED = ("corr", "reg", "expan")
MODEL_NAMES = {ID: "id", "pos": "xpos", XML + "lang": "lang"}
POINTER_PREFIX = re.compile(r"(?:.*#|[^:]*:)?")


@dataclass
class Parts:
    """The elements of one sentence, by what they are."""

    root: Element
    tokens: list[Element] = field(default_factory=list)
    contractions: list[tuple[Element, int, int]] = field(default_factory=list)
    spans: list[tuple[Element, int, int]] = field(default_factory=list)
    link_groups: list[Element] = field(default_factory=list)

    @staticmethod
    def of(root: Element) -> "Parts":
        parts = Parts(root)
        parts._walk(list(root))
        return parts

    def _walk(self, children: Sequence[Element]) -> None:
        tokens = self.tokens
        for child in children:
            name = local_name(child.tag)
            start = len(tokens)
            if name in _TOKENS:
                if len(child) and child.find("{*}w") is not None:
                    tokens += child.iterchildren("{*}w", "{*}pc")
                    self.contractions.append((child, start, len(tokens)))
                elif name != "c" or own_text(child):  # A `c` that holds a space only marks the gap.
                    tokens.append(child)
            elif name == "mw" and not len(child) and own_text(child):
                tokens.append(child)
            elif name == "linkGrp":
                if child.get("type", "UD-SYN").upper() == "UD-SYN":
                    self.link_groups.append(child)
            elif name == "choice":
                self._walk(_chosen(child))
            elif name not in NOT_TEXT:
                place = len(self.spans)
                self._walk(list(child))
                if name in _SPANS and len(tokens) > start:
                    self.spans.insert(place, (child, start, len(tokens)))

    def has_tags_in_type(self) -> bool:
        """As in the Brown Corpus, where only `mw` has `pos`."""
        return not any(own.get("msd") or (own.get("pos") and local_name(own.tag) != "mw") for own in self.tokens)

    def links(self) -> dict[str, tuple[str, Element]]:
        """For each dependent's id, the id of its head and the link. Of several links the first counts."""
        found = {}
        for group in reversed(self.link_groups):
            for link in group.iterchildren("{*}link", reversed=True):
                ends = link.get("target", "").replace("#", "").split()
                if len(ends) == 2:
                    found[ends[1]] = ends[0], link
        return found

    def sentence(self) -> Sentence:
        tokens, root = self.tokens, self.root
        columns = {MODEL_NAMES.get(name, name): column for name, column in attribute_columns(tokens).items()}
        words = [own_text(token) if len(token) else (token.text or "").strip(" \t\r\n") for token in tokens]
        if "" in words and (norms := columns.pop("norm", None)):
            if any(word and norm != ABSENT for word, norm in zip(words, norms, strict=True)):
                columns["norm"] = tuple(norm if word else ABSENT for word, norm in zip(words, norms, strict=True))
            words = [word or norm for word, norm in zip(words, norms, strict=True)]
        columns.pop("word", None)
        columns = {"word": tuple(words), **columns}
        if "msd" in columns:
            columns["upos"], columns["feats"] = zip(*map(split_msd, columns.pop("msd")), strict=True)
            columns.setdefault("join", (ABSENT,) * len(tokens))  # Edits mark spacing only where there is a column.
        elif "type" in columns and self.has_tags_in_type():
            del columns["type"]
            columns["xpos"] = tuple(token.get("pos") or token.get("type", ABSENT) for token in tokens)
        links = self.links()
        identifier = root.get(ID, "")
        numbers = {name: str(number) for number, name in enumerate(columns.get("id", ()), 1)}
        numbers |= {element.get(ID, ""): str(start + 1) for element, start, _ in self.contractions}
        numbers[identifier] = "0"
        dangling = str(len(tokens) + 1)
        arcs = {d: (numbers.get(h, dangling), relation_of(link.get("ana", ""))) for d, (h, link) in links.items()}
        columns.pop("head", None)
        if arcs and "id" in columns:
            nothing = ABSENT, ABSENT
            columns["head"], columns["deprel"] = zip(*[arcs.get(i, nothing) for i in columns["id"]], strict=True)
        multiwords = tuple(_multiword(*place, arcs) for place in self.contractions)
        spans = tuple(_span(number, *place) for number, place in enumerate(self.spans))
        named = (("sent_id", name),) if (name := identifier or root.get("n", "")) else ()
        return Sentence(columns, named + _pairs(root, ID), multiwords=multiwords, spans=spans)


def _chosen(choice: Element) -> list[Element]:
    options = list(choice.iterchildren("*"))
    return [option for option in options if local_name(option.tag) in _PREFERRED][:1] or options[:1]


def own_text(element: Element) -> str:
    """An element's own text: without notes, without the words inside it, and with one side of each choice."""
    pieces = [element.text or ""]
    for child in element:
        name = local_name(child.tag)
        if name == "choice":
            pieces += map(own_text, _chosen(child))
        elif name not in NOT_TEXT and name != "w":
            pieces.append(own_text(child))
        pieces.append(child.tail or "")
    return "".join(pieces).strip(" \t\r\n")


@lru_cache(maxsize=1 << 14)
def split_msd(msd: str) -> tuple[str, str]:
    items = msd.split("|")
    tags = [item.removeprefix("UPosTag=") for item in items if item.startswith("UPosTag=")]
    return tags[0] if tags else ABSENT, "|".join(i for i in items if not i.startswith("UPosTag=")) or ABSENT


@lru_cache(maxsize=1024)
def relation_of(ana: str) -> str:
    return POINTER_PREFIX.sub("", ana, 1).replace("_", ":") or ABSENT


def _pairs(element: Element, *left_out: str) -> Pairs:
    return tuple([(MODEL_NAMES.get(name, name), value) for name, value in element.items() if name not in left_out])


def _multiword(element: Element, start: int, end: int, arcs: Mapping[str, tuple[str, str]]) -> Multiword:
    arc = arcs.get(element.get(ID, ""), ())
    link = tuple(zip(("link_head", "link_deprel"), arc, strict=False))
    word = own_text(element) or "".join(map(own_text, element.iterchildren("{*}w")))
    return Multiword(start, end, word, _pairs(element) + link)


def _span(number: int, element: Element, start: int, end: int) -> Span:
    name = local_name(element.tag)
    kind = () if name == "name" else (("element", name),)
    return Span(f"s{number}", element.get("type", name), start, end, attributes=kind + _pairs(element, "type"))
