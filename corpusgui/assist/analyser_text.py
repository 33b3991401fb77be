"""Raw text: reading it, cutting it into passages, and holding an analysis to its very characters."""

import codecs
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from corpusgui.base.errors import CorpusError, Malformed, unreadable
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.model import edits, features
from corpusgui.model.features import ABSENT
from corpusgui.model.sentence import MAX_TOKENS, Sentence
from corpusgui.model.text import written_words

LINES = {
    "paragraphs": tr("A line break ends a sentence"),
    "wrapped": tr("Lines are wrapped: a sentence may run on to the next"),
    "sentences": tr("Each line is exactly one sentence"),
}
LONGEST_JAPANESE = 2_000
"""Characters in a sentence. ChaSen and CaboCha cut a line at 8,192 bytes."""
_WIDE = {point: point + 0xFEE0 for point in range(0x21, 0x7F)} | {0x20: 0x3000}
INNER_SPACE = tr("line breaks and unusual spaces inside a word")

_SPACE = re.compile(r"[\s\ufeff]+")
_RARE = re.compile("[\U00010000-\U0010ffff]")
_SOLID = re.compile(r"[^\s\ufeff]")
_CONTROL = re.compile("[\0-\x08\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
_WRAP = re.compile(r"(?<=[\u3001-\u9fff\uff01-\uff9f])\n(?=[\u3001-\u9fff\uff01-\uff9f])")
_BREAKS = {"paragraphs": re.compile(r"\n"), "sentences": re.compile(r"\n"), "wrapped": re.compile(r"\n[^\S\n]*+\n")}
_BRACKETS = dict(zip("「『（(【［〈《〔“", "」』）)】］〉》〕”", strict=True))
_JAPANESE_MARK = re.compile(
    r"(?P<stop>(?:[。｡！？]|．(?![0-9０-９A-Za-zＡ-Ｚａ-ｚ])|[!?](?![!-~]))[。｡！？!?．]*+(?!っ?と[、,い一-鿿]|って))"
    f"|[{''.join([*_BRACKETS, *_BRACKETS.values()])}]"
)
_LAST_PAUSES = tuple(re.compile(rf"(?s).+{pause}") for pause in (r"(?:[.!?]\s|[。！？।])", r"[\s、，]"))
_ESCAPES = {" ": r"\s", "\t": r"\t", "\n": r"\n"}


class Passage(NamedTuple):
    """Text that no sentence runs out of."""

    line: int
    text: str
    before: str = ""
    after: str = ""
    """The white space around it. Only the first of a text has any before it."""

    @property
    def plain(self) -> str:
        """As an analyser gets it: one line, with single spaces."""
        return _SPACE.sub(" ", _WRAP.sub("", self.text)).strip()


def read(path: Path, encoding: str = "", advice: str = "") -> str:
    """With plain line ends. A byte order mark goes before `encoding`."""
    try:
        data = path.read_bytes()
        marks = {codecs.BOM_UTF8: "utf-8-sig", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
        encoding = next((name for mark, name in marks.items() if data.startswith(mark)), encoding or "utf-8")
        text = data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
    except OSError as error:
        raise unreadable(path, error) from None
    except LookupError:
        raise CorpusError(tr("There is no encoding {}. Some are utf-8, cp932 and euc-kr.", quoted(encoding))) from None
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(error.encoding, "replace").count("\n") + 1
        advice = advice or tr("If the text has another encoding, name it (--encoding)")
        cause = tr("{}, line {}: these bytes are not {}. {}.", path.name, line, encoding.upper(), advice)
        raise CorpusError(cause) from None
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise CorpusError(
            tr("{}, line {}: the control character U+{:04X} is not text.", path.name, line, ord(control[0]))
        )
    return text


def is_blank(text: str) -> bool:
    return not _SOLID.search(text)


def widened(text: str) -> str:
    """For JUMAN and KNP, which take some ASCII for markup, and leave out characters of four bytes."""
    return _RARE.sub("〓", text.translate(_WIDE))


def passages(text: str, lines: str, japanese: bool) -> Iterator[Passage]:
    """Sentences of Japanese, or else paragraphs, which the analyser divides."""
    text = text.rstrip("\n")
    longest = LONGEST_JAPANESE if japanese else MAX_TOKENS // 2
    line, counted = 1, 0
    found = _SOLID.search(text)
    before = text[: found.start()].lstrip("\n") if found else ""
    for end in _ends(text, lines, japanese, longest):
        if not found or end <= found.start():
            continue
        start, found = found.start(), _SOLID.search(text, end)
        at = found.start() if found else len(text)
        line, counted = line + text.count("\n", counted, start), start
        size = len(text[start:end].replace("\ufeff", " ").rstrip())
        if size > longest:
            raise Malformed(tr("this sentence is longer than the limit of {:,} characters", longest), line)
        yield Passage(line, text[start : start + size], before, text[start + size : at])
        before = ""


def _ends(text: str, lines: str, japanese: bool, longest: int) -> Iterator[int]:
    breaks = (found.end() for found in _BREAKS[lines].finditer(text))
    # A line that starts in lower case continues the one before it, unless it is a Latin word in Japanese.
    wanted = lines != "paragraphs" or japanese
    edges = [0, *(at for at in breaks if wanted or not text[at].islower() or text[at - 2] == "\n"), len(text)]
    if lines == "sentences":
        yield from edges
        return
    for start, end in pairwise(edges):
        for stop in [*(_japanese_stops(text, start, end) if japanese else ()), end]:
            while stop - start > longest:
                pauses = (pause.match(text, start + longest // 2, start + longest) for pause in _LAST_PAUSES)
                start = next((pause.end() for pause in pauses if pause), start + longest)
                yield start
            yield (start := stop)


def _japanese_stops(text: str, start: int, end: int) -> list[int]:
    """After a full stop, unless it is within brackets that are closed in the same paragraph."""
    stops: list[int] = []
    opened: dict[str, list[int]] = {closer: [] for closer in _BRACKETS.values()}
    for found in _JAPANESE_MARK.finditer(text, start, end):
        if found["stop"]:
            stops.append(found.end())
        elif found[0] in _BRACKETS:
            opened[_BRACKETS[found[0]]].append(found.end())
        else:
            opening = opened[found[0]].pop() if opened[found[0]] else end
            while stops and stops[-1] > opening > found.end() - LONGEST_JAPANESE:
                stops.pop()
            if stops[-1:] == [found.start()]:  # A quotation of several paragraphs ends with its last sentence.
                stops[-1] = found.end()
            elif text[found.start() - 1] in "。！？" and text.startswith(("「", "『"), found.end()):
                stops.append(found.end())
    return stops


def fitted(sentences: Iterable[Sentence], texts: Sequence[Passage], dropped: set[str]) -> Iterator[Sentence]:
    """The sentences with the passages' own characters as words, their text, and their white space in MISC.

    Raises Malformed unless the words spell the passages, apart from white space and what `widened` does.
    """
    remaining = filter(None, map(_without_spaces, sentences))
    for passage in texts:
        places, at = [found.start() for found in _SOLID.finditer(passage.text)], 0
        solid = _SPACE.sub("", passage.text)
        while at < len(solid):
            sentence, edges = next(remaining, None), [at]
            for _, _, word in written_words(sentence) if sentence else [(0, 0, "")]:
                own = _SPACE.sub("", word)
                if not own or not (solid.startswith(own, at) or widened(own) == widened(solid[at : at + len(own)])):
                    line = passage.line + passage.text.count("\n", 0, places[min(at, len(solid) - 1)])
                    rest = quoted(solid[at : at + 20]) if solid[at:] else tr("nothing")
                    raise Malformed(
                        tr("it gave {} for {}", quoted(word), rest) if word else tr("it left out {}", rest), line
                    )
                edges.append(at := at + len(own))
            assert sentence
            yield _spaced(sentence, passage, places, edges, dropped)
    if extra := next(remaining, None):
        raise Malformed(tr("it added {}", quoted(" ".join(extra.words))), texts[-1].line)


def _without_spaces(sentence: Sentence) -> Sentence | None:
    blanks = [token for token, word in enumerate(sentence.words) if is_blank(word)]
    if len(blanks) == len(sentence):
        return None
    for token in reversed(blanks):
        sentence = edits.delete_token(sentence, token)
    return sentence


def _spaced(sentence: Sentence, passage: Passage, places: list[int], edges: list[int], dropped: set[str]) -> Sentence:
    """`edges` bound the written words among the characters at `places`."""
    text, words, misc = passage.text, list(sentence.words), list(sentence.stored("misc"))
    multiwords = {multiword.start: multiword for multiword in sentence.multiwords}
    spelled: list[str] = []
    for (token, _, _), (first, last) in zip(written_words(sentence), pairwise(edges), strict=True):
        end = places[last - 1] + 1
        word, space = text[places[first] : end], text[end : places[last]] if last < len(places) else passage.after
        if len(word) > last - first and (plain := Passage(0, word).plain) != word:
            word = plain
            dropped.add(INNER_SPACE)
        marks = ABSENT if token in multiwords else features.put(misc[token], "SpaceAfter", ABSENT)
        if space != " ":
            marks = features.put(marks, *(("SpacesAfter", _escaped(space)) if space else ("SpaceAfter", "No")))
        if passage.before and not first:
            marks = features.put(marks, "SpacesBefore", _escaped(passage.before))
        if token in multiwords:
            multiwords[token] = multiwords[token]._replace(word=word, attributes=(("misc", marks),) * (marks != ABSENT))
        else:
            words[token], misc[token] = word, marks
        spelled += word, " " * bool(space)
    columns = {**sentence.columns, "word": tuple(words), "misc": tuple(misc)}
    meta = (("text", "".join(spelled[:-1])),)
    return replace(sentence, columns=columns, meta=meta, multiwords=tuple(multiwords.values()))


def _escaped(space: str) -> str:
    return "".join(_ESCAPES.get(character) or f"\\u{ord(character):04X}" for character in space)
