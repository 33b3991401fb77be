"""Notes and checked marks, kept beside each file as lines of text that git merges.

A line has the sentence's id, the kind of mark and its value. Where the id does not tell the sentence, its number in
the file and its text follow.
"""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from corpusgui.base import files
from corpusgui.base.errors import unreadable, unwritable
from corpusgui.base.language import tr
from corpusgui.corpus.catalog import File, Problem
from corpusgui.corpus.records import CHECKED, MARKS
from corpusgui.corpus.view import View
from corpusgui.index.index import Marks

FOLDER = ".corpusgui"
_ENDING = ".notes.tsv"
_ATTRIBUTES = "*.tsv merge=union\n"
_ESCAPES = {"\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r"}
_PLAIN = {escape: character for character, escape in _ESCAPES.items()}
UNWRITABLE = re.compile("[\0\ud800-\udfff]")


class Sheet(NamedTuple):
    """The marks of one file."""

    state: tuple[files.Signature | None, str]
    """The signature of the sheet, and the digest of the file that it was read against."""
    marks: Mapping[tuple[str, int], str]
    """By kind, and by number in the file."""
    strays: Mapping[int, str]
    """The lines that fit no sentence. They are kept, in case it comes back."""

    def problems(self, file: File) -> list[Problem]:
        folder, slash, name = file.name.rpartition("/")
        cause = tr("this note fits no sentence of its file; it is kept")
        return [Problem(f"{folder}{slash}{FOLDER}/{name}{_ENDING}", n, cause, False) for n in list(self.strays)[:1]]


def path_of(file: str | Path, ending: str = _ENDING) -> Path:
    return Path(_beside(str(file), ending))


def _beside(file: str, ending: str) -> str:
    folder, separator, name = file.rpartition(os.sep)
    return f"{folder}{separator}{FOLDER}{os.sep}{name}{ending}"


def signature(file: File) -> files.Signature | None:
    with suppress(OSError):
        return files.signature(_beside(file.path, _ENDING))
    return None


def read_all(disk: View, known: Mapping[str, Sheet]) -> dict[str, Sheet]:
    """By the path of their file. Those of `known` that still hold are not read again."""
    has_sheets = cache(lambda folder: os.path.isdir(f"{folder}{os.sep}{FOLDER}"))
    sheets = {}
    for path, number in disk.catalog.by_path.items():
        file = disk.catalog.files[number]
        if has_sheets(path.rpartition(os.sep)[0]) and (state := (signature(file), file.digest))[0]:
            sheets[path] = known[path] if path in known and known[path].state == state else _read(disk, number, state)
    return sheets


def marks(disk: View, sheets: Mapping[str, Sheet]) -> Marks:
    result: dict[str, dict[int, str]] = {kind: {} for kind in MARKS}
    for path, sheet in sheets.items():
        first = int(disk.catalog.firsts[disk.catalog.by_path[path]])
        for (kind, number), value in sheet.marks.items():
            result[kind][disk.index.id_of(first + number)] = value
    return result


def lines(view: View, numbers: Sequence[int], keeps_ids: bool = True) -> list[str]:
    """For a file that has these sentences."""
    ids = view.index.ids_of(np.asarray(numbers, np.int64)).tolist()
    marked = [place for place, id in enumerate(ids) if any(id in own for own in view.index.marks.values())]
    if not marked:
        return []
    names = view.index.names(np.asarray(numbers, np.int64))
    uses, result = Counter(names), []
    for place, text in zip(marked, view.index.texts(np.asarray(numbers, np.int64)[marked]), strict=True):
        where = () if keeps_ids and names[place] and uses[names[place]] == 1 else (str(place + 1), text)
        values = ((kind, own.get(ids[place])) for kind, own in view.index.marks.items())
        result += [line(names[place], kind, value, *where) for kind, value in values if value]
    return result


def line(*cells: str) -> str:
    return "\t".join(re.sub(r"[\\\t\n\r]", lambda found: _ESCAPES[found[0]], cell) for cell in cells)


def cells_of(line: str) -> list[str]:
    return [re.sub(r"\\[\\tnr]", lambda found: _PLAIN[found[0]], cell) for cell in line.split("\t")]


def write(path: Path, own: Iterable[str]) -> None:
    """A sheet without lines is removed, and its folder with the last."""
    content, attributes = (
        "".join(f"{line}\n" for line in own).encode(errors="surrogateescape"),
        path.with_name(".gitattributes"),
    )
    try:
        if any(
            map(os.path.islink, (path, path.parent, attributes))
        ):  # It came with the corpus, and may point anywhere.
            raise OSError(tr("it is a link"))
        if content and not (path.exists() and path.read_bytes() == content):
            path.parent.mkdir(exist_ok=True)
            if not attributes.exists():
                attributes.write_bytes(_ATTRIBUTES.encode())
            with files.replacing(path) as file:
                file.write(content)
            files.sync_folder(path.parent)
        elif not content and path.exists():
            path.unlink()
            if list(path.parent.iterdir()) == [attributes] and attributes.read_text("utf-8", "replace") == _ATTRIBUTES:
                attributes.unlink()
                path.parent.rmdir()
    except OSError as error:
        raise unwritable(path, error) from None


def read_lines(path: Path) -> dict[int, str]:
    """By line number."""
    try:
        text = path.read_bytes().decode("utf-8-sig", "surrogateescape") if path.is_file() else ""
    except OSError as error:
        raise unreadable(path, error) from None
    return {number: own.rstrip("\r") for number, own in enumerate(text.split("\n"), 1) if own.strip()}


def _read(disk: View, file: int, state: tuple[files.Signature | None, str]) -> Sheet:
    finder = _Finder(disk, file)
    values: dict[tuple[str, int], dict[str, None]] = defaultdict(dict)
    strays = {}
    for number, own in read_lines(path_of(disk.catalog.files[file].path)).items():
        name, kind, value, place, text, *_ = cells_of(own) + [""] * 4
        usable = kind.lower() in MARKS and value and not UNWRITABLE.search(own)
        if not usable or (found := finder.find(name, place, text)) is None:
            strays[number] = own
        else:  # After a merge, a sentence may have a note from each side.
            values[kind.lower(), found]["yes" if kind.lower() == CHECKED else value] = None
    return Sheet(state, {key: "\n".join(own) for key, own in values.items()}, strays)


class _Finder:
    def __init__(self, disk: View, file: int) -> None:
        own = disk.catalog.sentences_of(file)
        self._index, self._numbers = disk.index, np.arange(own.start, own.stop)
        self._named = _places(disk.index.names(self._numbers))
        self._texts: list[str] = []
        self._worded: dict[str, list[int]] = {}

    def find(self, name: str, place: str, text: str) -> int | None:
        """By id; or the nearest with the same text; or by its place, if the text there is much the same."""
        if name and len(found := self._named.get(name, [])) == 1:
            return found[0]
        if not (place.isascii() and place.isdecimal() and len(place) < 10):
            return None
        if not self._texts:
            self._texts = self._index.texts(self._numbers)
            self._worded = _places(self._texts)
        number = int(place) - 1
        if text in self._worded:
            return min(self._worded[text], key=lambda other: abs(other - number))
        there = self._texts[number] if 0 <= number < len(self._texts) else ""
        return number if there and SequenceMatcher(None, text[:500], there[:500], False).ratio() > 0.8 else None


def _places(values: Sequence[str]) -> dict[str, list[int]]:
    places = defaultdict(list)
    for number, value in enumerate(values):
        places[value].append(number)
    return places
