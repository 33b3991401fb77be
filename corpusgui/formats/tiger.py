"""TIGER-XML. Its preset reads it and saves it back, and this adds writing new files."""

import re
from collections.abc import Iterator
from tempfile import TemporaryFile

from corpusgui.base.language import tr
from corpusgui.formats import phrase_order, xmlpaths
from corpusgui.formats.base import CONTROL_CHARACTERS, Documents, describe, left_over, with_tokens
from corpusgui.formats.mapped import Mapped
from corpusgui.formats.mapped_reading import EDGE
from corpusgui.formats.mapping import column_name
from corpusgui.formats.xmlpatch import FORBIDDEN, tag
from corpusgui.model import text
from corpusgui.model.features import ABSENT
from corpusgui.model.sentence import Sentence

_NOTHING = "--"
_NODE = re.compile(" *<(n?t) ")
_FEATURE = re.compile(r' ([^ =]+)="[^"]*"')
_EDGE_LABEL = re.compile('<edge label="([^"]*)"')


class Tiger(Mapped):
    extensions = (".tiger.xml", ".tiger")

    def __init__(self) -> None:
        super().__init__("tiger")

    def write(self, documents: Documents, dropped: set[str]) -> Iterator[str]:
        """The header declares the features, and every node must have them all, so the body waits in a file."""
        features: dict[str, dict[str, None]] = {"t": {"word": None}, "nt": {"cat": None}}
        labels = {_NOTHING}
        with TemporaryFile("w+", encoding="utf-8", newline="\n") as body:
            for line in _body(documents, dropped):
                if node := _NODE.match(line):
                    features[node[1]] |= dict.fromkeys(_FEATURE.findall(line)[1:])
                labels.update(_EDGE_LABEL.findall(line))
                body.write(_clean(f"    {line}\n", dropped))
            yield '<?xml version="1.0" encoding="UTF-8"?>\n<corpus id="corpus">\n  <head>\n    <annotation>\n'
            for kind, names in features.items():
                yield from (f'      <feature name="{name}" domain="{kind.upper()}"/>\n' for name in names)
            values = "".join(f'        <value name="{label}"/>\n' for label in sorted(labels))
            yield _clean(
                f"      <edgelabel>\n{values}      </edgelabel>\n    </annotation>\n  </head>\n  <body>\n", dropped
            )
            body.seek(0)
            for line in body:
                node, end = _NODE.match(line), line.rfind('"') + 1
                missing = [name for name in features[node[1]] if f' {name}="' not in line] if node else []
                yield line[:end] + "".join(f' {name}="{_NOTHING}"' for name in missing) + line[end:]
        yield "  </body>\n</corpus>\n"


def _body(documents: Documents, dropped: set[str]) -> Iterator[str]:
    used = {"corpus"}
    for number, (document, sentences) in enumerate(documents, 1):
        if document.meta:
            dropped.add(tr("document metadata"))
        yield tag("subcorpus", [("name", document.id or document.name or f"d{number}")], ">")
        for sentence in with_tokens(sentences, dropped):
            yield from (f"  {line}" for line in _sentence(sentence, _identifier(sentence.id, used, dropped), dropped))
        yield "</subcorpus>"


def _identifier(name: str, used: set[str], dropped: set[str]) -> str:
    """An id here is an XML name that is unique in the file, as are the ids of its nodes, which start with it."""
    own = name if xmlpaths.is_name(name) or not xmlpaths.is_name(f"s{name}") else f"s{name}"
    count = len(used)
    while not xmlpaths.is_name(own) or own in used or own.rpartition("_")[0] in used:
        own, count = f"s{count}", count + 1
    if name and own != name:
        dropped.add(tr("sentence ids that are not distinct XML names"))
    used.add(own)
    return own


def _sentence(sentence: Sentence, name: str, dropped: set[str]) -> Iterator[str]:
    phrases = phrase_order.in_preorder(sentence.phrases)
    tags = "xpos" if sentence.has("xpos") else "upos"
    others = [n for n in sentence.columns if n not in ("word", "lemma", "xpos", EDGE) and sentence.has(n)]
    others = [n for n in others if xmlpaths.is_name(n) and column_name(n) == n]
    attached = {token for phrase in phrases for token in phrase.tokens}
    edges = sentence.stored(EDGE)
    has_edges = all(edge == ABSENT or token in attached for token, edge in enumerate(edges))
    dropped |= left_over(sentence, {"word", "lemma", "xpos", "phrases", "meta", *others, *[EDGE] * has_edges})
    meta: dict[str, str] = {}
    for key, value in sentence.meta:
        if value is not None and xmlpaths.is_name(key) and key not in meta and key != "id":
            meta[key] = value
        else:
            dropped.add(describe("meta"))
    meta.pop("sent_id", None)
    if meta.get("text") == text.join_words(sentence.words, text.is_unspaced(sentence.words)):
        del meta["text"]
    ids = [
        f"{name}_{number}" for number in range(max(500, len(sentence) + 1), max(500, len(sentence) + 1) + len(phrases))
    ]
    below = phrase_order.yields(phrases)
    top = max(range(len(phrases)), key=lambda number: len(below[number]), default=None)
    yield tag("s", [("id", name), *meta.items()], ">")
    yield "  " + tag("graph", [("root", f"{name}_1" if top is None else ids[top])], ">")
    yield "    <terminals>"
    columns = {"lemma": sentence.stored("lemma"), "pos": sentence.stored(tags)} | {
        n: sentence.columns[n] for n in others
    }
    if any(_NOTHING in column for column in columns.values()):
        dropped.add(tr("values that are “--”, which here means none"))
    for token, word in enumerate(sentence.words):
        values = [(key, _value(column[token])) for key, column in columns.items()]
        yield "      " + tag("t", [("id", f"{name}_{token + 1}"), ("word", word), *values])
    yield "    </terminals>"
    yield "    <nonterminals>"
    children = [[(token, edges[token], f"{name}_{token + 1}") for token in phrase.tokens] for phrase in phrases]
    for number, phrase in enumerate(phrases):
        if phrase.parent is not None:
            edge = dict(phrase.attributes).get(EDGE, ABSENT)
            children[phrase.parent].append(((*below[number], len(sentence))[0], edge, ids[number]))
    for number, phrase in enumerate(phrases):
        own = {key: value for key, value in phrase.attributes if key != EDGE or phrase.parent is None}
        kept = [(key, value) for key, value in own.items() if xmlpaths.is_name(key) and key not in ("id", "cat", EDGE)]
        if len(kept) < len(own):
            dropped.add(tr("attributes of phrases"))
        yield "      " + tag("nt", [("id", ids[number]), ("cat", phrase.label), *kept], ">")
        for _, label, target in sorted(children[number]):
            yield "        " + tag("edge", [("label", _value(label)), ("idref", target)])
        yield "      </nt>"
    yield from ("    </nonterminals>", "  </graph>", "</s>")


def _value(value: str) -> str:
    return _NOTHING if value == ABSENT else value


def _clean(markup: str, dropped: set[str]) -> str:
    cleaned, changes = FORBIDDEN.subn("\ufffd", markup)
    if changes:
        dropped.add(CONTROL_CHARACTERS)
    return cleaned
