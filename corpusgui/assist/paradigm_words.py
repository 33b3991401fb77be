"""The words to learn from: a list with or without counts, or raw text."""

import csv
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import regex

from corpusgui.base import project
from corpusgui.base.errors import CorpusError, Malformed, unreadable
from corpusgui.base.language import tr
from corpusgui.formats import source
from corpusgui.formats.settings import encoding_named

_LETTERS = r"\p{L}[\p{L}\p{M}\p{Cf}]*"
_WORD = regex.compile(rf"{_LETTERS}(?:['’\p{{Pd}}]{_LETTERS})*")
_COUNT = r"(?<grouped>\d{1,3}(?:[,.' \xa0\u202f]\d{3}){1,5})|(?<plain>\d{1,18}(?:[.,]\d{1,18})?(?:[eE][-+]?\d\d?)?)"
_COUNTED = regex.compile(rf'(?<word>\S+?)[\s,;]+"?(?:{_COUNT})"?[,;]*|(?:{_COUNT})[\s,;]+(?<word>\S+)')
_LONGEST_ENTRY = 300
_INVISIBLE = regex.compile(r"\p{Cf}")
_CORPORA = (".conllu", ".conll", ".conllx", ".xml", ".cabocha", ".knp", ".mecab", ".ptb", ".mrg", ".psd", ".vrt")
has_letter = regex.compile(r"\p{L}").search


def normalised(text: str) -> str:
    """The form in which words are compared: composed, in lower case, and without invisible characters."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text).replace("İ", "i").lower()).replace("’", "'")


def is_corpus(path: Path) -> bool:
    """By its name alone, since a list with counts looks like a vertical file."""
    return path.is_dir() or path.suffix.lower() in _CORPORA


def read(path: Path, encoding: str = "") -> Counter[str]:
    """The path - is standard input."""
    encoding = encoding_named(encoding or str(project.of(path.resolve()).table("reading").get("encoding", "utf-8")))
    try:
        wide = source.head(path)[1] if path.is_file() else None
        data = sys.stdin.buffer.read() if path == Path("-") else path.read_bytes()
        text = source.decode(data, wide or encoding).removeprefix("\ufeff")
    except OSError as error:
        raise unreadable(path, error) from None
    except Malformed as error:
        raise CorpusError(f"{path}, {error}") from None
    if "\0" in text:
        raise CorpusError(tr("{} is not text. If it is UTF-16, give --encoding utf-16-le.", path))
    return counted(text.splitlines())


def counted(lines: Iterable[str]) -> Counter[str]:
    """A line is one word, which is kept as it is, or a word and its count in either order, or else running text."""
    counts: Counter[str] = Counter()
    for line in lines:
        fields = line.split(None, 3)
        if len(fields) == 1 and "," not in line and ";" not in line:
            counts[fields[0]] += 1
        elif len(line) < _LONGEST_ENTRY and (found := _COUNTED.fullmatch(line.strip())) and has_letter(found["word"]):
            word, number = found["word"], found["plain"] or regex.sub(r"\D", "", found["grouped"])
            is_quoted = word[0] == word[-1] == '"'
            counts[next(csv.reader([word]))[0] if is_quoted else word] += round(float(number.replace(",", ".")))
        else:
            counts.update(fields if len(fields) == 1 else _WORD.findall(line))
    return counts
