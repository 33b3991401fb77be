"""Writing new TEI files in ParlaMint's style."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from corpusgui.base.language import tr
from corpusgui.formats.base import CONTROL_CHARACTERS, Documents, left_over, with_tokens
from corpusgui.formats.xmlpatch import FORBIDDEN, escape, tag
from corpusgui.formats.xmlscan import XML
from corpusgui.model import text, trees
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import ROOT, Document, Meta, Multiword, Span
from corpusgui.model.sentence import Sentence

RELATION_PREFIX = "ud-syn:"
TOKEN_ATTRIBUTES = ("lemma", "xpos", "join", "norm", "type", "subtype", "function", "ana", "lang")
ATTRIBUTE_NAMES = {"xpos": "pos", "lang": "xml:lang"}
SPAN_ELEMENTS = ("persName", "placeName", "orgName", "rs", "phr", "date", "time", "num", "term")
SPEECH = {"speaker": "who", "role": "ana", "utterance": XML + "id"}
"""Sentence metadata, and the attribute of `u` that it comes from."""

_NAMESPACE = ("xmlns", "http://www.tei-c.org/ns/1.0")
_SENTENCE_ATTRIBUTES = ("n", "lang", "corresp", "ana", "type")
SPAN_ATTRIBUTES = ("subtype", "function", "ana", "ref", "key", "when")
_KEPT = ("word", "id", "upos", "feats", "head", "deprel", "multiwords", "spans", "meta", *TOKEN_ATTRIBUTES)
VALID_ID = re.compile(r"[A-Za-z_][A-Za-z0-9_.-]*")


@lru_cache(maxsize=1 << 14)
def morphology(upos: str, feats: str) -> str:
    """The value of `msd`."""
    return "|".join([f"UPosTag={upos}"] * (upos != ABSENT) + [feats] * (feats != ABSENT)) or ABSENT


def pointer(relation: str, prefix: str = RELATION_PREFIX) -> str:
    return "" if relation in (ABSENT, "") else prefix + relation.replace(":", "_")


def link_tag(relation: str, head: str, dependent: str, prefix: str = "") -> str:
    return tag(f"{prefix}link", [("ana", pointer(relation)), ("target", f"#{head} #{dependent}")])


def link_group(links: Iterable[str], prefix: str = "") -> list[str]:
    opening = f'<{prefix}linkGrp type="UD-SYN" targFunc="head argument">'
    return [opening, *(f"  {link}" for link in links), f"</{prefix}linkGrp>"]


def write(documents: Documents, dropped: set[str]) -> Iterator[str]:
    writer = _Writer(dropped)
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    several = len(documents) != 1
    if several:
        yield "\n".join([tag("teiCorpus", [_NAMESPACE], ">"), *_header(()), ""])
    for document, sentences in documents:
        for piece in writer.document(document, with_tokens(sentences, dropped)):
            piece, replaced = FORBIDDEN.subn("\ufffd", piece)
            if replaced:
                dropped.add(CONTROL_CHARACTERS)
            yield piece
    if several:
        yield "</teiCorpus>\n"


def _header(meta: Meta) -> list[str]:
    titled = bool(meta and meta[0][0] == "title" and meta[0][1])
    title = escape(meta[0][1] or "") if titled else ""
    notes = "".join(f"{tag('note', [('type', name)], '>')}{escape(v or '')}</note>" for name, v in meta[titled:])
    return [
        "  <teiHeader>",
        "    <fileDesc>",
        f"      <titleStmt><title>{title}</title></titleStmt>",
        "      <publicationStmt><p/></publicationStmt>",
        *([f"      <notesStmt>{notes}</notesStmt>"] if notes else []),
        "      <sourceDesc><p/></sourceDesc>",
        "    </fileDesc>",
        "  </teiHeader>",
    ]


def _joined(attributes: dict[str, str], join: dict[str, str]) -> dict[str, str]:
    return attributes if "join" in attributes else attributes | join


def _is_within(name: str, sentence: str) -> bool:
    """Whether an id is valid and, by starting with its sentence's, safe from those of other sentences."""
    return name.startswith(f"{sentence}.") and bool(VALID_ID.fullmatch(name))


class _Writer:
    def __init__(self, dropped: set[str]) -> None:
        self._dropped = dropped
        self._ids: set[str] = set()

    def document(self, document: Document, sentences: Iterable[Sentence]) -> Iterator[str]:
        identifier = self._unique(document.id, "d")
        name = document.name or document.id
        names = [("xml:id", identifier)] + [("n", name)] * (name not in ("", identifier))
        if document.id not in ("", identifier, name) and not document.id.isdecimal():
            self._dropped.add(tr("document ids that repeat or that XML does not allow"))
        opening = tag("TEI", [_NAMESPACE, *names], ">")
        yield "\n".join([opening, *_header(document.meta), "  <text>", "    <body>", ""])
        for (speaker, role, utterance), turn in groupby(sentences, lambda s: tuple(map(s.metadata, SPEECH))):
            attributes = [("xml:id", self._unique(utterance, "u"))] if utterance else []
            if utterance and attributes[0][1] != utterance:
                self._dropped.add(tr("utterance ids that repeat or that XML does not allow"))
            for name, value in ("who", speaker), ("ana", role):
                attributes += [(name, " ".join(w if ":" in w else f"#{w}" for w in value.split()))] * bool(value)
            element = "u" if attributes else "p"
            yield f"      {tag(element, attributes, '>')}\n"
            for sentence in turn:
                yield "".join(f"        {line}\n" for line in self._sentence(sentence))
            yield f"      </{element}>\n"
        yield "    </body>\n  </text>\n</TEI>\n"

    def _unique(self, wanted: str, letter: str) -> str:
        identifier, number = wanted, len(self._ids)
        while not VALID_ID.fullmatch(identifier) or identifier in self._ids:
            number += 1
            identifier = f"{letter}{number}"
        self._ids.add(identifier)
        return identifier

    def _sentence(self, sentence: Sentence) -> list[str]:
        self._note_losses(sentence)
        identifier = self._unique(sentence.id, "s")
        meta = {name: value for name in _SENTENCE_ATTRIBUTES if (value := sentence.metadata(name))}
        if sentence.id not in ("", identifier):
            meta["n"] = sentence.id
            self._dropped.add(tr("sentence ids that repeat or that XML does not allow (they move to n)"))
        ids = sentence.stored("id")
        if len(set(ids)) < len(ids) or not all(_is_within(name, identifier) for name in ids):
            if sentence.has("id"):
                self._dropped.add(tr("token ids"))
            ids = tuple(f"{identifier}.t{number}" for number in range(1, len(sentence) + 1))
        layer = sentence.arc_layer()
        arcs = trees.token_arcs_from_chunks(sentence, layer) if layer else trees.token_arcs(sentence)
        targets = dict(enumerate(ids)) | {ROOT: identifier}
        links = [
            link_tag(relation, targets.get(head, f"{identifier}.missing"), dependent)
            for dependent, (head, relation) in zip(ids, arcs, strict=True)
            if head is not None
        ]
        contractions = {}
        taken = set(ids)
        for multiword in sentence.multiwords:
            contractions[multiword.start], link = self._contraction(multiword, identifier, taken, targets)
            links += link
        if any("_" in relation or "#" in relation for _, relation in arcs):
            self._dropped.add(tr("underscores and number signs in relations"))
        if any(head is None and relation for head, relation in arcs):
            self._dropped.add(tr("relations without a head"))
        body = self._text(sentence, ids, contractions) + (link_group(links) if links else [])
        opening = tag("s", [("xml:id", identifier), *((ATTRIBUTE_NAMES.get(n, n), v) for n, v in meta.items())], ">")
        return [opening, *(f"  {line}" for line in body), "</s>"]

    def _contraction(
        self, multiword: Multiword, sentence: str, taken: set[str], targets: dict[int, str]
    ) -> tuple[dict[str, str], list[str]]:
        """The attributes of its `w`, and the link that names it as a whole, if there is one."""
        rest = dict(multiword.attributes)
        attributes, links = {}, []
        if _is_within(rest.get("id", ""), sentence) and rest["id"] not in taken:
            attributes["xml:id"] = name = rest.pop("id")
            taken.add(name)
            if re.fullmatch("[0-9]{1,9}", rest.get("link_head", "")):
                head = targets.get(int(rest.pop("link_head")) - 1, f"{sentence}.missing")
                links.append(link_tag(rest.pop("link_deprel", ""), head, name))
        attributes |= {ATTRIBUTE_NAMES.get(n, n): rest.pop(n) for n in list(rest) if n in (*TOKEN_ATTRIBUTES, "msd")}
        if rest not in ({}, {"misc": "SpaceAfter=No"}):
            self._dropped.add(tr("attributes of multiwords"))
        return attributes, links

    def _note_losses(self, sentence: Sentence) -> None:
        kept = [*_KEPT]
        if set(sentence.stored("misc")) <= {ABSENT, "SpaceAfter=No"}:
            kept.append("misc")
        self._dropped |= left_over(sentence, kept)
        if {name for name, _ in sentence.meta} - {"sent_id", "text", *SPEECH, *_SENTENCE_ATTRIBUTES}:
            self._dropped.add(tr("sentence metadata"))
        if (given := sentence.metadata("text")) and given != text.spelled(sentence):
            self._dropped.add(tr("sentence texts that differ from their words"))
        if any(word != word.strip(" \t\r\n") for word in sentence.words):
            self._dropped.add(tr("white space around words"))

    def _text(self, sentence: Sentence, ids: Sequence[str], contractions: dict[int, dict[str, str]]) -> list[str]:
        spaces = text.spaces_after(sentence)
        tags, joins = sentence.stored("upos"), (*sentence.stored("join"), "")
        columns = {ATTRIBUTE_NAMES.get(n, n): sentence.columns[n] for n in TOKEN_ATTRIBUTES if n in sentence.columns}
        columns["msd"] = tuple(map(morphology, tags, sentence.stored("feats")))
        starting: dict[int, list[Span]] = {}
        for span in sorted(sentence.spans, key=lambda span: -span.end):
            starting.setdefault(span.start, []).append(span)
        written = text.written_words(sentence)
        edges = {end for _, end, _ in written}
        lines: list[str] = []
        unclosed: list[tuple[int, str]] = []
        for start, end, word in written:
            for span in starting.pop(start, ()):
                if (
                    span.end <= start
                    or span.end not in edges
                    or any(span.trim)
                    or span.end > (unclosed[-1][0] if unclosed else span.end)
                ):
                    self._dropped.add(tr("spans that cross one another or cut a word"))
                    continue
                element, opening = self._span(span)
                lines.append("  " * len(unclosed) + opening)
                unclosed.append((span.end, element))
            tokens = [
                {"xml:id": ids[i]} | {n: c[i] for n, c in columns.items() if c[i] != ABSENT} for i in range(start, end)
            ]
            # A neighbour's join="left" already says that no space follows.
            join = {} if spaces[end - 1] or joins[end] in ("left", "both") else {"join": "right"}
            if start in contractions:
                attributes = contractions[start] if "join" in tokens[-1] else _joined(contractions[start], join)
                words = zip(tokens, sentence.words[start:end], strict=True)
                parts = ["  " + tag("w", (token | {"norm": part}).items()) for token, part in words]
                markup = [tag("w", attributes.items(), ">") + escape(word), *parts, "</w>"]
            else:
                element = "pc" if tags[start] == "PUNCT" else "w"
                markup = [f"{tag(element, _joined(tokens[0], join).items(), '>')}{escape(word)}</{element}>"]
            lines += ("  " * len(unclosed) + line for line in markup)
            while unclosed and unclosed[-1][0] == end:
                element = unclosed.pop()[1]
                lines.append(f"{'  ' * len(unclosed)}</{element}>")
        if starting:
            self._dropped.add(tr("spans that cross one another or cut a word"))
        return lines

    def _span(self, span: Span) -> tuple[str, str]:
        attributes = dict(span.attributes)
        element = attributes.pop("element") if attributes.get("element") in SPAN_ELEMENTS else "name"
        kept = [(name, value) for name, value in attributes.items() if name in SPAN_ATTRIBUTES]
        if len(kept) < len(attributes):
            self._dropped.add(tr("attributes of spans"))
        return element, tag(element, [("type", span.label)] * (span.label != element) + kept, ">")
