"""Text with a sentence a line, as the sides of a parallel corpus usually are."""

import re
from collections.abc import Iterator, Sequence

from corpusgui.base.language import tr
from corpusgui.formats import rows, segmenting
from corpusgui.formats.base import Context, Data, Documents, Entry, Warn, left_over, with_tokens
from corpusgui.formats.lines import LineFormat, Lines, flattened, text_of_block
from corpusgui.model.sentence import Sentence

_LINE = re.compile(rb"[^\n]++\n?")
_TOKEN = re.compile("[^ \t\n]+")
"""Other white space is part of a token, as it is for the tools that count them."""
_RUNNING = "running"


class Spaced(LineFormat):
    """Any text would fit, so it is read only when it is named. Japanese without spaces is divided by MeCab."""

    name = "lines"
    title = tr("Text, a sentence a line")
    extensions = ()
    most_bytes = 1 << 20

    def recognises(self, head: bytes) -> bool:
        return False

    def outline(self, data: Data, warn: Warn) -> Iterator[Entry]:
        context = Context(_RUNNING * is_running(data[: 1 << 16].decode(errors="replace")))
        for found in _LINE.finditer(data, rows.first_byte(data)):
            if found[0].removeprefix(b"\xef\xbb\xbf").strip():
                yield found.start(), found.end(), context, None

    def parse(self, blocks: Sequence[bytes], frame: str) -> list[Sentence]:
        texts = map(text_of_block, blocks)
        return [Sentence({"word": tuple(segmenting.words_of(text) if frame else tokens(text))}) for text in texts]

    def patch(self, block: bytes, frame: str, before: Sentence, after: Sentence) -> bytes:
        lines = Lines(block, " \t")
        lines[0] = segmenting.reworded(lines[0], before.words, after.words)
        return lines.result()

    def write(self, documents: Documents, dropped: set[str]) -> Iterator[str]:
        for _, sentences in documents:
            for sentence in with_tokens(sentences, dropped):
                dropped |= left_over(sentence, ["word"])
                yield flattened(" ".join(sentence.words), dropped) + "\n"


def tokens(line: str) -> list[str]:
    return _TOKEN.findall(line)


def is_running(text: str) -> bool:
    """Whether this is Japanese that nobody has divided into words."""
    return len(segmenting.KANA.findall(text)) > 3 * max(text.count(" "), 1)
