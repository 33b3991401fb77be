"""TEI as ParlaMint uses it: tokens in `s`, stand-off dependencies in `linkGrp`, the speaker on `u`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from corpusgui.base.errors import NotStorable
from corpusgui.formats import tei_export, xmlscan
from corpusgui.formats.alignment import changed_tokens
from corpusgui.formats.base import Context, Data, Documents, Entry, Warn
from corpusgui.formats.tei_export import ATTRIBUTE_NAMES, RELATION_PREFIX, SPAN_ELEMENTS, link_tag, morphology, pointer
from corpusgui.formats.xmlpatch import Patcher, XmlFormat
from corpusgui.formats.xmlscan import XML, Element, local_name
from corpusgui.formats.xmltokens import attribute_columns
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import ROOT, Document, Meta, Multiword, Pairs, Span
from corpusgui.model.sentence import Sentence
from corpusgui.model.table import Table

_ID = XML + "id"
_TOKENS = frozenset({"w", "pc", "c"})
_NOT_TEXT = frozenset({"note", "desc", "teiHeader", "del", "fs", ""})
_SPANS = frozenset({"name", *SPAN_ELEMENTS})
_PREFERRED = ("corr", "reg", "expan")
_COLUMNS = {_ID: "id", "pos": "xpos", XML + "lang": "lang"}
_RELATION_PREFIX = re.compile(r"(?:.*#|[^:]*:)?")


class Tei(XmlFormat):
    name = "tei"
    title = "TEI"
    extensions = (".tei", ".tei.xml")
    # A relation goes with its link, and a contraction without text of its own is spelled by its words.
    restated = frozenset({"deprel", "multiwords"})

    def recognises(self, head: bytes) -> bool:
        return xmlscan.root_name(head) in ("TEI", "teiCorpus", "TEI.2")

    def outline(self, data: Data, warn: Warn) -> Iterator[Entry]:
        strays: list[int] = []
        current = None
        for places, parent, frame in xmlscan.runs(data, "s", "w|pc|c", strays):
            around = {local_name(e.tag): e for e in (*reversed(list(parent.iterancestors())), parent)}
            if _NOT_TEXT.intersection(around):
                continue
            text = around.get("TEI", around.get("TEI.2", parent.getroottree().getroot()))
            document: Document | None = None if text is current else _document(text)
            current, context = text, Context(frame, _speech(around.get("u")))
            for start, end in places:
                yield start, end, context, document
                document = None
        if strays:
            warn(strays[0], "words outside an <s>, and <s> without <w>, are left out")

    def parse(self, blocks: Sequence[bytes], frame: str) -> list[Sentence]:
        return [_Parts.of(element).sentence() for element in xmlscan.parse(blocks, frame, "s")]

    def tabulate(self, sentences: Sequence[Sentence]) -> Table:
        table = super().tabulate(sentences)
        if not table.columns.keys() >= {"upos", "feats"}:
            return table
        msd = list(map(morphology, table.columns["upos"], table.columns["feats"]))
        return table._replace(columns={**table.columns, "msd": msd})

    def patch(self, block: bytes, frame: str, before: Sentence, after: Sentence) -> bytes:
        patcher = Patcher(block, frame)
        parts = _Parts.of(patcher.root)
        if len(before) != len(after):
            return block
        changed = changed_tokens(before, after)
        if before.metadata("text") != after.metadata("text"):
            patcher.set(patcher.root, "text", after.metadata("text"))
        for token in changed.pop("upos", set()) | changed.pop("feats", set()):
            msd = morphology(after.stored("upos")[token], after.stored("feats")[token])
            patcher.set(parts.tokens[token], "msd", None if msd == ABSENT else msd)
        _patch_links(patcher, parts, after, changed.pop("head", set()), changed.pop("deprel", set()))
        for token in changed.pop("word", ()):
            if _text(parts.tokens[token]):
                patcher.set_text(parts.tokens[token], after.words[token])
            else:
                patcher.set(parts.tokens[token], "norm", after.words[token])
        for name, tokens in changed.items():
            # An attribute that TEI does not define is set only where the file already uses it.
            if name != "id" and (name in tei_export.TOKEN_ATTRIBUTES or name in before.columns):
                for token in tokens:
                    value, attribute = after.stored(name)[token], ATTRIBUTE_NAMES.get(name, name)
                    patcher.set(parts.tokens[token], attribute, None if value == ABSENT else value)
        return patcher.result()

    def write(self, documents: Documents, dropped: set[str]) -> Iterator[str]:
        return tei_export.write(documents, dropped)


def included_files(data: Data) -> list[str]:
    """What a corpus root names with XInclude."""
    found = re.findall(rb"""<!--.*?(?:-->|\Z)|<(?:[\w.-]++:)?include\s[^<>]*?href=["']([^"'\0]+)""", data, re.DOTALL)
    return [href.decode(errors="replace") for href in found if href]


@dataclass
class _Parts:
    """The elements of one sentence, by what they are."""

    root: Element
    tokens: list[Element] = field(default_factory=list)
    contractions: list[tuple[Element, int, int]] = field(default_factory=list)
    spans: list[tuple[Element, int, int]] = field(default_factory=list)
    link_groups: list[Element] = field(default_factory=list)

    @staticmethod
    def of(root: Element) -> "_Parts":
        parts = _Parts(root)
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
                elif name != "c" or _text(child):  # A `c` that holds a space only marks the gap.
                    tokens.append(child)
            elif name == "linkGrp":
                if child.get("type", "UD-SYN").upper() == "UD-SYN":
                    self.link_groups.append(child)
            elif name == "choice":
                self._walk(_chosen(child))
            elif name not in _NOT_TEXT:
                place = len(self.spans)
                self._walk(list(child))
                if name in _SPANS and len(tokens) > start:
                    self.spans.insert(place, (child, start, len(tokens)))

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
        columns = {_COLUMNS.get(name, name): column for name, column in attribute_columns(tokens).items()}
        words = [_text(token) if len(token) else (token.text or "").strip(" \t\r\n") for token in tokens]
        if "" in words and (norms := columns.pop("norm", None)):
            if any(word and norm != ABSENT for word, norm in zip(words, norms, strict=True)):
                columns["norm"] = tuple(norm if word else ABSENT for word, norm in zip(words, norms, strict=True))
            words = [word or norm for word, norm in zip(words, norms, strict=True)]
        columns.pop("word", None)
        columns = {"word": tuple(words), **columns}
        if "msd" in columns:
            columns["upos"], columns["feats"] = zip(*map(_split_msd, columns.pop("msd")), strict=True)
        links = self.links()
        identifier = root.get(_ID, "")
        numbers = {name: str(number) for number, name in enumerate(columns.get("id", ()), 1)}
        numbers |= {element.get(_ID, ""): str(start + 1) for element, start, _ in self.contractions}
        numbers[identifier] = "0"
        dangling = str(len(tokens) + 1)
        arcs = {d: (numbers.get(h, dangling), _relation(link.get("ana", ""))) for d, (h, link) in links.items()}
        columns.pop("head", None)
        if arcs and "id" in columns:
            nothing = ABSENT, ABSENT
            columns["head"], columns["deprel"] = zip(*[arcs.get(i, nothing) for i in columns["id"]], strict=True)
        multiwords = tuple(_multiword(*place, arcs) for place in self.contractions)
        spans = tuple(_span(number, *place) for number, place in enumerate(self.spans))
        named = (("sent_id", name),) if (name := identifier or root.get("n", "")) else ()
        return Sentence(columns, named + _pairs(root, _ID), multiwords=multiwords, spans=spans)


def _chosen(choice: Element) -> list[Element]:
    options = list(choice.iterchildren("*"))
    return [option for option in options if local_name(option.tag) in _PREFERRED][:1] or options[:1]


def _text(element: Element) -> str:
    """An element's own text: without notes, without the words inside it, and with one side of each choice."""
    pieces = [element.text or ""]
    for child in element:
        name = local_name(child.tag)
        if name == "choice":
            pieces += map(_text, _chosen(child))
        elif name not in _NOT_TEXT and name != "w":
            pieces.append(_text(child))
        pieces.append(child.tail or "")
    return "".join(pieces).strip(" \t\r\n")


@lru_cache(maxsize=1 << 14)
def _split_msd(msd: str) -> tuple[str, str]:
    items = msd.split("|")
    tags = [item.removeprefix("UPosTag=") for item in items if item.startswith("UPosTag=")]
    return tags[0] if tags else ABSENT, "|".join(i for i in items if not i.startswith("UPosTag=")) or ABSENT


@lru_cache(maxsize=1024)
def _relation(ana: str) -> str:
    return _RELATION_PREFIX.sub("", ana, 1).replace("_", ":") or ABSENT


def _pairs(element: Element, *left_out: str) -> Pairs:
    return tuple([(_COLUMNS.get(name, name), value) for name, value in element.items() if name not in left_out])


def _multiword(element: Element, start: int, end: int, arcs: Mapping[str, tuple[str, str]]) -> Multiword:
    arc = arcs.get(element.get(_ID, ""), ())
    link = tuple(zip(("link_head", "link_deprel"), arc, strict=False))
    word = _text(element) or "".join(map(_text, element.iterchildren("{*}w")))
    return Multiword(start, end, word, _pairs(element) + link)


def _span(number: int, element: Element, start: int, end: int) -> Span:
    name = local_name(element.tag)
    kind = () if name == "name" else (("element", name),)
    return Span(f"s{number}", element.get("type", name), start, end, attributes=kind + _pairs(element, "type"))


def _speech(utterance: Element | None) -> Meta:
    if utterance is None:
        return ()
    found = ((name, utterance.get(attribute)) for name, attribute in tei_export.SPEECH.items())
    return tuple((name, " ".join(word.removeprefix("#") for word in v.split())) for name, v in found if v)


def _document(text: Element) -> Document:
    meta: list[tuple[str, str | None]] = []
    header = text.find("{*}teiHeader")
    if header is not None:
        meta += [("title", " ".join(_text(title).split())) for title in header.findall(".//{*}titleStmt/{*}title")[:1]]
        meta += [("date", date.get("when") or _text(date)) for date in header.findall(".//{*}setting/{*}date")[:1]]
        meta = [pair for pair in meta if pair[1]]
        meta += [(note.get("type", "note"), _text(note)) for note in header.iterfind(".//{*}notesStmt/{*}note")]
    if language := text.get(XML + "lang"):
        meta.append(("lang", language))
    identifier = text.get(_ID, "")
    return Document(identifier, text.get("n") or identifier, tuple(meta))


def _patch_links(patcher: Patcher, parts: _Parts, after: Sentence, moved: set[int], renamed: set[int]) -> None:
    links, ids, heads = parts.links(), after.stored("id"), after.heads
    added = []
    for token in sorted(moved | renamed):
        head, relation = heads[token], after.stored("deprel")[token]
        link = links[ids[token]][1] if ids[token] in links else None
        if head is None:
            if link is None:
                raise NotStorable("TEI keeps a relation on the link to a head, so give this word a head first.")
            patcher.remove(link)
            continue
        head_id = parts.root.get(_ID, "") if head == ROOT else ids[min(head, len(ids) - 1)]
        if token in moved and {head_id, ids[token]} & {"", ABSENT}:
            raise NotStorable("TEI links words and sentences by their xml:id, and one of these has none.")
        if link is None:
            added.append(link_tag(relation, head_id, ids[token], _prefix(parts.root)))
            continue
        if token in moved:
            patcher.set(link, "target", f"#{head_id} #{ids[token]}")
        if token in renamed:
            old = link.get("ana") or RELATION_PREFIX
            patcher.set(link, "ana", pointer(relation, _RELATION_PREFIX.findall(old)[0]))
    if added and links:
        patcher.insert(next(iter(links.values()))[1], "\n".join(added))
    elif added:
        group = tei_export.link_group(added, _prefix(parts.root))
        patcher.insert(list(parts.root.iterchildren("*"))[-1], "\n".join(group))


def _prefix(element: Element) -> str:
    return f"{element.prefix}:" if element.prefix else ""
