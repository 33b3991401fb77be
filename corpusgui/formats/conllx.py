"""CoNLL-X, the format of the 2006 and 2007 shared tasks on dependency parsing."""

import re
from collections.abc import Iterator
from dataclasses import replace

from corpusgui.base.errors import Malformed
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.formats import rows
from corpusgui.formats.alignment import token_origins
from corpusgui.formats.base import Context, Data, Documents, Entry, Warn
from corpusgui.formats.columns import Layout, Paragraphs, ordinals, paragraphs
from corpusgui.formats.rows import Row
from corpusgui.model import universal
from corpusgui.model.features import ABSENT
from corpusgui.model.sentence import Sentence

_COLUMNS = ("id", "word", "lemma", "cpos", "xpos", "feats", "head", "deprel", "phead", "pdeprel")
_LINE = re.compile(r"[0-9]+(?:\t[^\t]+){2}\t([^\t]+)(?:\t[^\t]+){2}\t(?:[0-9]+|_)\t[^\t]+(\t(?:[0-9]+|_)\t[^\t=]+)?")
_GAP = re.compile(rb"\n(?:[ \t\r]*+(?:\n|\Z))+")


class Conllx(Paragraphs):
    name = "conllx"
    title = "CoNLL-X"
    extensions = (".conll", ".conllx")

    def recognises(self, head: bytes) -> bool:
        """What could be CoNLL-U is that, unless most of its coarse tags are not universal ones."""
        lines = [line.rstrip() for line in rows.sample_lines(head) if line.strip()]
        found = [row for line in lines if (row := _LINE.fullmatch(line))]
        if (
            not found
            or not lines[0].startswith("1\t")
            or any(not _LINE.fullmatch(line) and line.count("\t") == 9 for line in lines)
        ):
            return False
        if any(line.startswith("#") for line in lines):
            return False
        tags = [row[1] for row in found if row[1] != ABSENT]
        is_projected = any(row[2] and row[2][1].isdigit() for row in found)
        return not found[0][2] or is_projected or 2 * sum(tag in universal.TAGS for tag in tags) < len(tags)

    def outline(self, data: Data, warn: Warn) -> Iterator[Entry]:
        context = None
        for start, end, _ in paragraphs(data, _GAP):
            if not context:
                is_short = data[start:end].partition(b"\n")[0].rstrip().count(b"\t") == 7
                context = Context(Layout(_COLUMNS[: 8 if is_short else 10]).dump())
            yield start, end, context, None

    def sentence(self, text: str, frame: str) -> Sentence:
        sentence = super().sentence(text, frame)
        ids = sentence.columns.pop("id")  # type: ignore[attr-defined]
        if ids != ordinals(len(ids)):
            at = next(at for at, own in enumerate(ids, 1) if own != str(at))
            raise Malformed(tr("expected word {}, found the id {}", at, quoted(ids[at - 1])), at)
        return sentence

    def rows(self, sentence: Sentence, frame: str) -> list[Row]:
        return super().rows(replace(sentence, columns={**sentence.columns, "id": ordinals(len(sentence))}), frame)

    def merge(self, first: bytes, second: bytes, frame: str) -> bytes:
        return first

    def settle(self, before: Sentence, after: Sentence) -> Sentence:
        """The projective heads follow when words are added or removed."""
        if len(before) == len(after) or not after.has("phead"):
            return after
        origins = token_origins(before, after)
        numbers = {"0": "0"} | {str(old + 1): str(new) for new, old in enumerate(origins, 1) if old is not None}
        old_heads, old_projective = before.stored("head"), before.stored("phead")
        heads = tuple(
            head if old is None or old_projective[old] == old_heads[old] else numbers.get(old_projective[old], ABSENT)
            for old, head in zip(origins, after.stored("head"), strict=True)
        )
        return replace(after, columns={**after.columns, "phead": heads})

    def write(self, documents: Documents, dropped: set[str]) -> Iterator[str]:
        rows.note_documents(documents, dropped)
        frame = Layout(_COLUMNS).dump()
        for _, sentences in documents:
            for sentence in map(rows.with_token_arcs, rows.exportable(sentences, dropped)):
                columns = dict(sentence.columns)
                if not sentence.has("cpos") and sentence.has("upos"):
                    columns["cpos"] = columns.pop("upos")
                if not sentence.has("xpos") and "cpos" in columns:  # As the format asks where there is one tag.
                    columns["xpos"] = columns["cpos"]
                elif "cpos" not in columns:
                    columns["cpos"] = tuple(tag.partition("-")[0] or tag for tag in sentence.stored("xpos"))
                sentence = replace(sentence, columns=columns)
                text = rows.checked(self, self.spelled_out(sentence, frame), frame, sentence, dropped)
                yield text and text + "\n"
