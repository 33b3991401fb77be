"""CoNLL-U, the format of Universal Dependencies."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from corpusgui.base.errors import Malformed
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.formats import bunsetsu
from corpusgui.formats.alignment import Cells, origins, token_origins
from corpusgui.formats.base import (
    Context,
    Data,
    Documents,
    Entry,
    Piece,
    Warn,
)
from corpusgui.formats.conllu_export import completed, converted
from corpusgui.formats.lines import (
    Lines,
    ParagraphFormat,
    check_line_ends,
    flattened,
    text_of_block,
    unexpected,
)
from corpusgui.model import chunk_marks, units
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import Document, EmptyNode, Meta, Multiword, Pairs
from corpusgui.model.sentence import MAX_TOKENS, Sentence
from corpusgui.model.table import Table

COLUMNS = ("word", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")

_START = re.compile(
    rb"(?:[ \t\r]*\n|#.*\n)*?(?:# ?(?:sent_id|newdoc id|global\.columns) ?=|\d+(?:[-.]\d+)?(?:\t[^\t\n]*){8})"
)
_BLANK_LINES = re.compile(rb"\n(?![^ \t\r\n])(?:[ \t\r]*+(?:\n|\Z))+")
_LEADING = re.compile(rb"(?:\xef\xbb\xbf)?(?:[ \t\r]*+(?:\n|\Z))*")
_NODE_ID = re.compile(r"(\d{1,6})([-.])(\d{1,6})", re.ASCII)
_COMMENTS = re.compile(r"(?:#.*\n|[ \t]*\n)*")
_PLACES = [(name, slice(number, None, 10)) for number, name in enumerate(COLUMNS, 1)]
_SENTENCE_ID = re.compile(r"^#[^\S\n]*sent_id[^\S\n]*(?:=.*)?$", re.MULTILINE)
_TEXT = re.compile(r"(?>(?!#[^\S\n]*text\b).*\n)*+# text = \S")
_IDS = ["1", *(f"\n{number}" for number in range(2, 1000))]
_HEADS = frozenset((ABSENT, *map(str, range(1000))))
_NO_CONTEXT = Context()
_CELL_NUMBERS = {name: number for number, name in enumerate(COLUMNS, 1)}
_PLAIN_CELL = re.compile(r"[^\0\t\n\r]++(?<! )")
_GLOBAL = "global."  # untranslated


class Conllu(ParagraphFormat):
    name = "conllu"
    counts_sentences = False  # So two annotators who add sentences do not take the same next number.
    title = "CoNLL-U"
    extensions = (".conllu",)
    restated = frozenset({"misc", "chunks"})

    def recognises(self, head: bytes) -> bool:
        return bool(_START.match(head))

    def outline(self, data: Data, warn: Warn) -> Iterator[Entry]:
        check_line_ends(data[:4096])
        leading = _LEADING.match(data)
        start = fresh = leading.end() if leading else 0
        for end, following in _block_ends(data, start):
            last_line = data.rfind(b"\n", fresh, end - 1) + 1 or fresh
            # Comments set apart by a blank line belong to the next sentence.
            if data[last_line] != ord("#") or any(line[:1] not in b"#" for line in data[fresh:end].split(b"\n")):
                document = None
                if data.find(b"newdoc", start, end) >= 0:
                    document = _document(data[start:end].decode(errors="replace"))
                yield start, end, _NO_CONTEXT, document
                start = following
            fresh = following
        if start < fresh:
            warn(start, tr("comments that no sentence follows are left out; is the file cut off?"))

    def parse(self, blocks: Sequence[bytes], frame: str) -> list[Sentence]:
        return list(map(_parse, blocks))

    def table(self, blocks: Sequence[bytes], contexts: Sequence[Context]) -> Table:
        """Sentences with a text, UPOS and no chunks are searchable as they are, so their cells are just joined."""
        cells: list[str] = []
        sizes, names, notes, multiwords, elliptical = [], [], [], [], []
        with suppress(Malformed):  # The general way says which sentence it is.
            for block in () if self.too_large(blocks) else blocks:
                comments, own, ranges, empty_nodes = _cut(block)
                if not 0 < len(own) <= 10 * MAX_TOKENS or own[3] == ABSENT or not _TEXT.match(comments):
                    break
                if ranges:
                    multiwords.append((len(cells) // 10, ranges))
                if empty_nodes:
                    elliptical.append(len(cells) // 10)
                cells += own
                notes.append(comments)
                sizes.append(len(own) // 10)
                name = _SENTENCE_ID.search(comments)
                names.append(_comment(name[0])[1] or "" if name else "")
        columns = {name: cells[place] for name, place in _PLACES}
        if len(sizes) < len(blocks) or chunk_marks.is_marked(columns["misc"]):
            return super().table(blocks, contexts)
        if multiwords:
            columns[units.WRITTEN] = units.written(sum(sizes), multiwords)
        if elliptical:
            columns[units.EMPTY] = units.marks(sum(sizes), elliptical)
        return Table(sizes, names, notes, {**columns, "pos": columns["upos"]})

    def patch_cells(self, block: bytes, frame: str, after: Sentence, cells: Cells) -> bytes | None:
        for token, name, value in cells:
            start = block.find(b"\n%d\t" % (token + 1)) + 1
            if not (start and name in _CELL_NUMBERS and _PLAIN_CELL.fullmatch(value)):
                return None
            if value not in _HEADS if name == "head" else name == "misc" and (after.chunks or "BILabel" in value):
                return None
            end = block.find(b"\n", start)
            line = block[start : end if end > 0 else None].rstrip(b" \t\r")
            row = line.split(b"\t")
            row[_CELL_NUMBERS[name]] = value.encode()
            block = block[:start] + b"\t".join(row) + block[start + len(line) :]
        return block

    def settle(self, before: Sentence, after: Sentence) -> Sentence:
        if after.chunks == before.chunks and len(after) == len(before):
            return after
        bunsetsu.check_layers(self.title, after)
        misc = tuple(chunk_marks.into_misc(after.stored("misc"), after.chunks))
        return replace(after, columns={**after.columns, "misc": misc})

    def patch(self, block: bytes, frame: str, before: Sentence, after: Sentence) -> bytes:
        lines = Lines(block, " \t")
        header = _header_lines(lines)
        comments = [i for i, line in enumerate(lines) if line.startswith("#") and i not in header]
        rows = [i for i, line in enumerate(lines) if line and not line.startswith("#")]
        if before.meta != after.meta:
            lines.update(comments, _comments(before.meta, set()), _comments(after.meta, set()), rows[0])
        new = _rows(after, set())
        old_ids, new_ids = ([line.partition("\t")[0] for line in own] for own in ([lines[i] for i in rows], new))
        if len(before) != len(after):
            moved = {
                str(new): str(old + 1) for new, old in enumerate(token_origins(before, after), 1) if old is not None
            }
            new_ids = [moved.get(name, "") for name in new_ids]
        lines.arrange(rows, origins(old_ids, new_ids), new, rows[0])
        return lines.result()

    def rewrite_run(
        self, pieces: Sequence[Piece], before: Sequence[Sentence], after: Sequence[Sentence]
    ) -> list[tuple[Piece, Sentence]]:
        """What is declared for the whole file stays at its start."""
        if len(after) not in (0, len(before)) and (declared := tuple(filter(_is_global, before[0].meta))):
            first, *rest = (replace(one, meta=tuple(e for e in one.meta if e not in declared)) for one in after)
            after = [replace(first, meta=declared + first.meta), *rest]
        return super().rewrite_run(pieces, before, after)

    def merge(self, first: bytes, second: bytes, frame: str) -> bytes:
        lines = Lines(first)
        start = next(i for i, line in enumerate(lines) if line[:1].isdecimal())
        lines.insert(start, [line for line in Lines(second) if line.startswith("#")])
        return lines.result()

    def without_header(self, block: bytes) -> bytes:
        lines = Lines(super().without_header(block))
        lines.remove(*_header_lines(lines))
        return lines.result().lstrip()

    def bequeath(self, block: bytes, heir: bytes, same_document: bool) -> bytes:
        old, lines = Lines(block), Lines(heir)
        header = _header_lines(old) if same_document and not _header_lines(lines) else []
        declared = [line for line in old if line.startswith("#") and _is_global(_comment(line)) and line not in lines]
        lines.insert(0, declared)
        lines.insert(_after_globals(lines), [old[i] for i in header])
        return super().bequeath(block, lines.result(), same_document)

    def patch_header(self, markup: bytes, first: Piece, before: Document, after: Document) -> tuple[bytes, bytes]:
        lines = Lines(first.block, " \t")
        places = _header_lines(lines)
        old = [_comment(lines[i]) for i in places]
        new = [entry for entry in old if entry[0] == "newdoc id"]
        if not new and ("newdoc", None) not in after.meta and (old or after.meta):
            new = [("newdoc id", after.id)]  # untranslated
        new += _header_entries(after.meta)
        lines.update(places, _comments(tuple(old), set()), _comments(tuple(new), set()), _after_globals(lines))
        block = lines.result()
        self._verify_header(after, _document(block.decode()))
        if _parse(block) != _parse(first.block):
            return super().patch_header(markup, first, before, after)
        return markup, block

    def adopted(self, sentence: Sentence, ids: set[str], dropped: set[str]) -> Sentence:
        return completed(sentence, ids, dropped)

    def write(self, documents: Documents, dropped: set[str]) -> Iterator[str]:
        marked = False
        for number, (document, sentences) in enumerate(documents):
            header = _header(document, marked, dropped)
            marked = marked or bool(header)
            if number and not header:
                dropped.add(tr("the boundaries between files that have no document id"))
            for sentence in sentences:
                sentence = converted(sentence, COLUMNS, dropped)
                lines = _comments(sentence.meta, dropped) + _rows(sentence, dropped)
                first = sum(line.startswith("# global.") for line in lines[:1])
                yield "\n".join([*lines[:first], *header, *lines[first:], "\n"])
                header = []


def _block_ends(data: Data, start: int) -> Iterator[tuple[int, int]]:
    """Where each run of lines ends, and where the next begins."""
    for blank in _BLANK_LINES.finditer(data, start):
        end, start = blank.span()
        yield end + 1, start
    if start < len(data):
        yield len(data), len(data)


def _parse(block: bytes) -> Sentence:
    comments, cells, multiwords, empty_nodes = _cut(block)
    lines = comments.split("\n")
    header = _header_lines(lines) if "newdoc" in comments else ()
    meta = tuple([_comment(line) for i, line in enumerate(lines) if line.startswith("#") and i not in header])
    columns = {name: tuple(cells[place]) for name, place in _PLACES}
    chunks = chunk_marks.from_misc(columns["misc"]) if chunk_marks.is_marked(columns["misc"]) else ()
    return Sentence(columns, meta, chunks, multiwords, empty_nodes)


def _cut(block: bytes) -> tuple[str, list[str], tuple[Multiword, ...], tuple[EmptyNode, ...]]:
    """A sentence's comments, the ten cells of each word in a row, and its other lines."""
    whole = text_of_block(block)
    found = _COMMENTS.match(whole)
    comments = found[0] if found else ""
    # Most sentences are words 1 to n and nothing else, and are cut into cells in one go.
    body = whole[len(comments) :].rstrip("\n")
    marked = body.replace("\n", "\t\n")
    cells = marked.split("\t")
    size = len(marked) - len(body) + 1
    regular = len(cells) == 10 * size and cells[::10] == _IDS[:size] and all(cells)
    if regular and _HEADS.issuperset(cells[6::10]) and " " not in "".join(cells[9::10]):
        return comments, cells, (), ()
    return comments, *_cut_rows(body, comments.count("\n") + 1)


def _cut_rows(body: str, first: int) -> tuple[list[str], tuple[Multiword, ...], tuple[EmptyNode, ...]]:
    cells: list[str] = []
    multiwords: list[Multiword] = []
    empty_nodes: list[EmptyNode] = []
    range_line = 0
    for number, line in enumerate(body.split("\n"), first):
        row, words = line.rstrip(" \t").split("\t"), len(cells) // 10
        if line.startswith("#"):
            raise Malformed(tr("a comment cannot stand among the words; is a blank line missing before it?"), number)
        if len(row) != 10:
            raise unexpected(line, number, tr("expected 10 columns separated by tabs, found {}", len(row)))
        if "" in row:
            raise Malformed(tr("column {} is empty; an absent value is written _", row.index("") + 1), number)
        node = _NODE_ID.fullmatch(row[0])
        if row[0] == str(words + 1):
            if row[6] not in _HEADS and not re.fullmatch(r"[0-9]{1,9}", row[6]):
                raise Malformed(tr("the head {} is not a number", quoted(row[6])), number)
            cells += row
        elif node and node[2] == "." and int(node[1]) == words:
            empty_nodes.append(EmptyNode(words, int(node[3]), _attributes(row, 0)))
        elif node and node[2] == "-" and words + 1 == int(node[1]) <= int(node[3]):
            if multiwords and multiwords[-1].end > words:
                raise Malformed(tr("the range {} overlaps the one before it", row[0]), number)
            multiwords.append(Multiword(words, int(node[3]), row[1], _attributes(row, 1)))
            range_line = number
        else:
            raise Malformed(tr("expected word {}, found the id {}", words + 1, quoted(row[0])), number)
    if multiwords and multiwords[-1].end > len(cells) // 10:
        raise Malformed(tr("this range runs past the last word"), range_line)
    return cells, tuple(multiwords), tuple(empty_nodes)


def _attributes(row: Sequence[str], first: int) -> Pairs:
    return tuple(
        (name, value) for name, value in zip(COLUMNS[first:], row[first + 1 :], strict=True) if value != ABSENT
    )


def _comment(line: str) -> tuple[str, str | None]:
    name, equals, value = line[1:].rstrip(" \t").partition("=")
    return name.strip(), value.removeprefix(" ") if equals else None


def _header_lines(lines: Sequence[str]) -> list[int]:
    """Which comments describe a document that starts here, and not the sentence."""
    names = {i: _comment(line)[0] for i, line in enumerate(lines) if line.startswith("#")}
    opening = [i for i, name in names.items() if name.partition(" ")[0] == "newdoc"]
    return opening and sorted(opening + [i for i, name in names.items() if name.startswith("meta::")])


def _document(block: str) -> Document | None:
    lines = [line.rstrip() for line in block.removeprefix("\ufeff").split("\n")]
    header = [_comment(lines[i]) for i in _header_lines(lines)]
    if not header:
        return None
    identifier = dict(header).get("newdoc id") or ""
    meta = tuple((name.removeprefix("meta::"), value) for name, value in header if name != "newdoc id")
    return Document(identifier, identifier, meta)


def _header_entries(meta: Meta) -> list[tuple[str, str | None]]:
    return [(name if name.partition(" ")[0] == "newdoc" else f"meta::{name}", value) for name, value in meta]


def _is_global(entry: tuple[str, str | None]) -> bool:
    return entry[0].startswith(_GLOBAL)


def _after_globals(lines: Sequence[str]) -> int:
    return next(i for i, line in enumerate(lines) if not (line.startswith("#") and _is_global(_comment(line))))


def _header(document: Document, needed: bool, dropped: set[str]) -> list[str]:
    meta = _header_entries(document.meta)
    if document.id or ((needed or meta) and ("newdoc", None) not in meta):
        meta.insert(0, ("newdoc id", document.name or document.id))  # untranslated
    if document.name and document.id not in ("", document.name) and not document.id.isdecimal():
        dropped.add(tr("document ids (their names take their place)"))
    return _comments(tuple(meta), dropped)


def _comments(meta: Meta, dropped: set[str]) -> list[str]:
    lines = (f"# {name}" if value is None else f"# {name} = {value}" for name, value in meta)
    return [flattened(line, dropped, tabs=True).rstrip(" ") for line in lines]


def _rows(sentence: Sentence, dropped: set[str]) -> list[str]:
    def node(identifier: str, values: dict[str, str]) -> list[str]:
        return [identifier, *(values.get(name, ABSENT) for name in COLUMNS)]

    ahead: dict[int, list[Sequence[str]]] = {}
    for after, number, attributes in sentence.empty_nodes:
        ahead.setdefault(after, []).append(node(f"{after}.{number}", dict(attributes)))
    for start, end, word, attributes in sentence.multiwords:
        ahead.setdefault(start, []).append(node(f"{start + 1}-{end}", dict(attributes, word=word)))
    rows: list[Sequence[str]] = []
    for i, values in enumerate(zip(*map(sentence.stored, COLUMNS), strict=True)):
        rows += ahead.get(i, ())
        rows.append((str(i + 1), *values))
    rows += ahead.get(len(sentence), ())
    lines = list(map("\t".join, rows))
    joined = "\t".join(lines) + "\t"
    if joined.count("\t") != 10 * len(rows) or any(odd in joined for odd in ("\t\t", "\n", "\r", "\0")):
        lines = ["\t".join(flattened(cell, dropped) or ABSENT for cell in row) for row in rows]
    if any(line.endswith(" ") for line in lines):  # Readers take it for padding.
        dropped.add(tr("spaces at the end of MISC"))
        lines = [re.sub(r"\t\Z", "\t" + ABSENT, line.rstrip(" ")) for line in lines]
    return lines
