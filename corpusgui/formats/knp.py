"""KNP's -tab output, and the Kyoto corpora: JUMAN's words under two layers of chunks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from corpusgui.base.errors import Malformed, NotStorable
from corpusgui.base.language import tr
from corpusgui.formats import juman, knp_settling, knp_table, knp_tags, rows
from corpusgui.formats.base import Context, Data, Entry, Piece, Warn, describe
from corpusgui.formats.juman import Juman
from corpusgui.formats.knp_tags import BASIC, CHUNK_LINE
from corpusgui.formats.rows import Row
from corpusgui.model.chunk_marks import BUNSETSU
from corpusgui.model.layers import Chunk, ChunkLayer
from corpusgui.model.sentence import Sentence
from corpusgui.model.table import Table

_LAYERS = {"*": BUNSETSU, "+": BASIC}
_TARGET = re.compile(rb' sid="([^"\n]*)"')
_UNLINKED = Context("unlinked")
_MOST_LINKED = 2000
"""A file with more sentences and no <rel> is an analyser's output. It takes none between sentences, which spares
reading all of it at each edit."""


class Knp(Juman):
    name = "knp"
    title = "KNP"
    extensions = (".knp",)
    batch = 1000
    assigned = frozenset({"target"})

    def recognises(self, head: bytes) -> bool:
        lines = juman.first_lines(head)
        if not (first := next(lines, "")):
            return head.startswith(b"# S-ID:") and b"\nEOS" not in head
        words = (line for line in lines if not line.startswith(("* ", "+ ")))
        return bool(CHUNK_LINE.fullmatch(first)) and "\t" not in next(words, "")

    def outline(self, data: Data, warn: Warn) -> Iterator[Entry]:
        entries = list(super().outline(data, warn))
        if len(entries) > _MOST_LINKED and not _TARGET.search(data):
            return ((start, end, _UNLINKED, document) for start, end, _, document in entries)
        if any(entry[3] for entry in entries[1:]) and _links_documents(data, entries):
            return ((start, end, context, None) for start, end, context, _ in entries)
        return iter(entries)

    def sentence(self, text: str, frame: str) -> Sentence:
        reader = juman.Reader()
        opened: dict[str, list[tuple[int, re.Match[str]]]] = {"*": [], "+": []}
        for number, line in enumerate(text.split("\n"), 1):
            line = line.rstrip(" ")
            if line[:1] in opened and (found := CHUNK_LINE.fullmatch(line)):
                opened[line[0]].append((len(reader.words), found))
            elif line.startswith("# S-ID:") and reader.words:
                raise Malformed(tr("a sentence starts inside another; is an EOS missing?"), number)
            else:
                reader.add(line, number)
        layers = []
        for sign, own in opened.items():
            ends = [*(start for start, _ in own[1:]), len(reader.words)]
            chunks = tuple(_chunk(start, end, found) for (start, found), end in zip(own, ends, strict=False))
            layers += [ChunkLayer(_LAYERS[sign], chunks)] * bool(chunks)
        return knp_tags.read(Sentence(reader.columns(), tuple(reader.meta), tuple(layers)))

    def table(self, blocks: Sequence[bytes], contexts: Sequence[Context]) -> Table:
        return (None if self.too_large(blocks) else knp_table.table(blocks)) or super().table(blocks, contexts)

    def rows(self, sentence: Sentence, frame: str) -> list[Row]:
        sentence = knp_tags.written(sentence)
        ahead: dict[int, list[Row]] = {}
        for sign, name in _LAYERS.items():
            for chunk in layer.chunks if (layer := sentence.layer(name)) else ():
                tags = dict(chunk.attributes).get("tags", "")
                ahead.setdefault(chunk.start, []).append((sign, f" {chunk.head}{chunk.relation}", tags and f" {tags}"))
        lines = [row for token, own in enumerate(juman.word_rows(sentence)) for row in (*ahead.get(token, ()), *own)]
        return [*lines, *ahead.get(len(sentence), ()), ("EOS",)]

    def respelled(self, line: str, old: Row, new: Row, frame: str) -> str:
        found = CHUNK_LINE.fullmatch(line)
        cells = found.group(1, 2, 5) if found else juman.cells(line) or ()
        if not len(cells) == len(old) == len(new):
            return "".join(new)
        return "".join(rows.merged(cells, old, new)[:-1]) + knp_tags.merged(cells[-1], old[-1], new[-1])

    def merge(self, first: bytes, second: bytes, frame: str) -> bytes:
        return super().merge(first, re.sub(rb"(?m)^# S-ID:.*\n", b"", second), frame)

    def settle(self, before: Sentence, after: Sentence) -> Sentence:
        return knp_settling.anchored([before], [knp_settling.nested(before, after)])[0]

    def entangles(self, pieces: Sequence[Piece], before: Sequence[Sentence], after: Sequence[Sentence]) -> bool:
        """A <rel> gives its target's sentence, number and word, so it follows a change to any of them."""
        if pieces[0].context.frame != _UNLINKED.frame:
            return list(map(_as_target, before)) != list(map(_as_target, after)) or _adds_outward(before, after)
        if _adds_outward(before, after) and len(before) == len(after):
            raise NotStorable(
                tr("A KNP file of over {:,} sentences takes no first link between sentences.", _MOST_LINKED)
            )
        return False

    def rewrite_run(
        self, pieces: Sequence[Piece], before: Sequence[Sentence], after: Sequence[Sentence]
    ) -> list[tuple[Piece, Sentence]]:
        nested = list(map(knp_settling.nested, knp_settling.sources(before, after), after))
        return super().rewrite_run(pieces, before, knp_settling.anchored(before, nested))

    def converted(self, sentence: Sentence, number: int, dropped: set[str]) -> Sentence:
        sentence = super().converted(sentence, number, dropped)
        if sentence.has(juman.ALTERNATIVES):  # KNP has chosen among them, and its readers expect none.
            dropped.add(describe(juman.ALTERNATIVES))
            sentence = replace(sentence, columns={n: c for n, c in sentence.columns.items() if n != juman.ALTERNATIVES})
        if not sentence.id:
            sentence = replace(sentence, meta=(("sent_id", str(number)), *sentence.meta))
        return knp_settling.converted(sentence, dropped)


def _chunk(start: int, end: int, line: re.Match[str]) -> Chunk:
    return Chunk(start, end, "", None, None, int(line[3]), line[4], (("tags", line[5][1:]),) if line[5] else ())


def _links_documents(data: Data, entries: Sequence[Entry]) -> bool:
    """Links follow edits only within a document, so such a file must be one."""
    starts = [(start, document.id.encode()) for start, _, _, document in entries if document]
    ends = [*(start for start, _ in starts[1:]), len(data)]
    names = {name for _, name in starts}
    return any(
        not target.startswith(name) and juman.document_id(target) in names
        for (start, name), end in zip(starts, ends, strict=True)
        if (own := data[start:end]).count(b' sid="') > own.count(b' sid="' + name)
        for target in set(_TARGET.findall(own))
    )


def _as_target(sentence: Sentence) -> object:
    starts = [[chunk.start for chunk in layer.chunks] for layer in sentence.chunks]
    return sentence.id, sentence.words, starts, [span for span in sentence.spans if span.shared]


def _adds_outward(before: Sequence[Sentence], after: Sequence[Sentence]) -> bool:
    return not _outward(after) <= _outward(before)


def _outward(sentences: Sequence[Sentence]) -> set[tuple[str, str]]:
    found = set()
    for sentence in sentences:
        own = {"", *(span.id for span in sentence.spans)}
        found |= {
            (link.target, dict(link.attributes).get("target", "")) for link in sentence.links if link.target not in own
        }
    return found
