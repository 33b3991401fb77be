"""The mark that a merge leaves on a sentence in conflict. It says what both sides have, and the file still opens."""

from contextlib import suppress
from dataclasses import replace

from corpusgui.base.errors import Refused
from corpusgui.formats.base import Format, Piece
from corpusgui.formats.cabocha import Cabocha
from corpusgui.formats.tei import Tei
from corpusgui.model import edits
from corpusgui.model.sentence import Sentence

MARK = "merge_conflict"
_TEI_ATTRIBUTE = "rend"
"""TEI allows no new attributes, and this is one that takes free text."""


def marked(format: Format, piece: Piece, cause: str) -> bytes:
    """As metadata, or in CaboCha as a segment. A format that has no place for it keeps its bytes."""
    [before] = format.read([piece.block], [piece.context])
    with suppress(Refused):
        cause = " ".join(cause.split())
        if isinstance(getattr(format, "inner", format), Cabocha):
            after = edits.add_span(before, 0, len(before), MARK)
            after = edits.set_item_attribute(after, "span", len(after.spans) - 1, "comment", cause)
        elif isinstance(format, Tei) and not before.metadata(_TEI_ATTRIBUTE):
            after = edits.set_metadata(before, _TEI_ATTRIBUTE, f"{MARK}: {cause}")
        else:
            after = edits.set_metadata(before, MARK, cause)
        return format.rewrite(*piece, before, after)[0]
    return piece.block


def unmarked(sentence: Sentence) -> Sentence:
    meta = tuple((n, value) for n, value in sentence.meta if n != MARK and not (value or "").startswith(f"{MARK}: "))
    return replace(sentence, meta=meta, spans=tuple(span for span in sentence.spans if span.label != MARK))
