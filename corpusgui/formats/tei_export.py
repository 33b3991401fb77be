"""Writing new TEI files in ParlaMint's style."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from corpusgui.formats.base import Documents, left_over
from corpusgui.formats.xmlpatch import FORBIDDEN, escape, tag
from corpusgui.formats.xmlscan import XML
from corpusgui.model import text, trees
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import ROOT, Document, Span
from corpusgui.model.sentence import Sentence

RELATION_PREFIX = "ud-syn:"
TOKEN_ATTRIBUTES = ("lemma", "xpos", "join", "norm", "type", "subtype", "function", "ana", "lang")
SPEECH = {"speaker": "who", "role": "ana", "utterance": XML + "id"}
"""Sentence metadata, and the attribute of `u` that it comes from."""

_NAMESPACE = ("xmlns", "http://www.tei-c.org/ns/1.0")
_NAMES = {"xpos": "pos", "lang": "xml:lang"}
_SENTENCE_ATTRIBUTES = ("n", "lang", "corresp", "ana", "type")
_SPAN_ATTRIBUTES = ("subtype", "function", "ana", "ref", "key", "when")
_SPAN_ELEMENTS = ("persName", "placeName", "orgName", "rs", "phr", "date", "time", "num", "term")
_VALID_ID = re.compile(r"[A-Za-z_][A-Za-z0-9_.-]*")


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
        yield "\n".join([tag("teiCorpus", [_NAMESPACE], ">"), *_header({}), ""])
    for document, sentences in documents:
        for piece in writer.document(document, sentences):
            piece, replaced = FORBIDDEN.subn("\ufffd", piece)
            if replaced:
                dropped.add("control characters")
            yield piece
    if several:
        yield "</teiCorpus>\n"


def _header(meta: dict[str, str | None]) -> list[str]:
    title = escape(meta.pop("title", "") or "")
    notes = "".join(f"{tag('note', [('type', name)], '>')}{escape(v or '')}</note>" for name, v in meta.items())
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


class _Writer:
    def __init__(self, dropped: set[str]) -> None:
        self._dropped = dropped
        self._ids: set[str] = set()

    def document(self, document: Document, sentences: Iterable[Sentence]) -> Iterator[str]:
        identifier = self._unique(document.id, "d")
        names = [("xml:id", identifier)] + [("n", document.name)] * (document.name != identifier)
        opening = tag("TEI", [_NAMESPACE, *names], ">")
        yield "\n".join([opening, *_header(dict(document.meta)), "  <text>", "    <body>", ""])
        for (speaker, role, utterance), turn in groupby(sentences, lambda s: tuple(map(s.metadata, SPEECH))):
            attributes = [("xml:id", self._unique(utterance, "u"))] if utterance else []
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
        while not _VALID_ID.fullmatch(identifier) or identifier in self._ids:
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
            self._dropped.add("sentence ids that XML does not allow (they move to n)")
        ids = sentence.stored("id")
        if len(set(ids)) < len(ids) or not all(i.startswith(f"{identifier}.") and _VALID_ID.fullmatch(i) for i in ids):
            if sentence.has("id"):
                self._dropped.add("token ids")
            ids = tuple(f"{identifier}.t{number}" for number in range(1, len(sentence) + 1))
        layer = sentence.arc_layer()
        arcs = trees.token_arcs_from_chunks(sentence, layer) if layer else trees.token_arcs(sentence)
        targets = dict(enumerate(ids)) | {ROOT: identifier}
        links = [
            link_tag(relation, targets.get(head, f"{identifier}.missing"), dependent)
            for dependent, (head, relation) in zip(ids, arcs, strict=True)
            if head is not None
        ]
        body = self._text(sentence, ids) + (link_group(links) if links else [])
        opening = tag("s", [("xml:id", identifier), *((_NAMES.get(n, n), v) for n, v in meta.items())], ">")
        return [opening, *(f"  {line}" for line in body), "</s>"]

    def _note_losses(self, sentence: Sentence) -> None:
        kept = [
            "word",
            "id",
            "upos",
            "feats",
            "head",
            "deprel",
            "multiwords",
            "spans",
            "meta",
            *TOKEN_ATTRIBUTES,
        ]
        if set(sentence.stored("misc")) <= {ABSENT, "SpaceAfter=No"}:
            kept.append("misc")
        self._dropped |= left_over(sentence, kept)
        if {name for name, _ in sentence.meta} - {"sent_id", "text", *SPEECH, *_SENTENCE_ATTRIBUTES}:
            self._dropped.add("sentence metadata")
        if any(dict(multiword.attributes).keys() - {"id", "join", "misc"} for multiword in sentence.multiwords):
            self._dropped.add("attributes of multiwords")

    def _text(self, sentence: Sentence, ids: Sequence[str]) -> list[str]:
        spaces = text.spaces_after(sentence)
        columns = {_NAMES.get(n, n): sentence.columns[n] for n in TOKEN_ATTRIBUTES if n in sentence.columns}
        columns["msd"] = tuple(map(morphology, sentence.stored("upos"), sentence.stored("feats")))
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
                    self._dropped.add("spans that cross one another or cut a word")
                    continue
                element, opening = self._span(span)
                lines.append("  " * len(unclosed) + opening)
                unclosed.append((span.end, element))
            tokens = [
                {"xml:id": ids[i]} | {n: c[i] for n, c in columns.items() if c[i] != ABSENT} for i in range(start, end)
            ]
            join = {} if spaces[end - 1] or (sentence.has("join") and end - start == 1) else {"join": "right"}
            if end - start == 1:
                element = "pc" if sentence.stored("upos")[start] == "PUNCT" else "w"
                markup = [f"{tag(element, (tokens[0] | join).items(), '>')}{escape(word)}</{element}>"]
            else:
                parts = [
                    tag("w", (t | {"norm": w}).items()) for t, w in zip(tokens, sentence.words[start:end], strict=True)
                ]
                markup = [
                    tag("w", join.items(), ">") + escape(word),
                    *(f"  {part}" for part in parts),
                    "</w>",
                ]
            lines += ("  " * len(unclosed) + line for line in markup)
            while unclosed and unclosed[-1][0] == end:
                element = unclosed.pop()[1]
                lines.append(f"{'  ' * len(unclosed)}</{element}>")
        if starting:
            self._dropped.add("spans that cross one another or cut a word")
        return lines

    def _span(self, span: Span) -> tuple[str, str]:
        attributes = dict(span.attributes)
        element = attributes.pop("element") if attributes.get("element") in _SPAN_ELEMENTS else "name"
        kept = [(name, value) for name, value in attributes.items() if name in _SPAN_ATTRIBUTES]
        if len(kept) < len(attributes):
            self._dropped.add("attributes of spans")
        return element, tag(element, [("type", span.label)] * (span.label != element) + kept, ">")
