"""Dismissed suggestions, kept beside each file as lines of text that git merges.

A line has the sentence's id or else its text, the word, which occurrence of it is meant, the attribute, the value that
stays and the value that was turned down. It names no position, so it outlasts edits elsewhere in the sentence.
"""

import os
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from corpusgui.assist.suggestions import Suggestion, column_of
from corpusgui.corpus import notes
from corpusgui.corpus.view import View

_ENDING = ".dismissed.tsv"


def dismissed(view: View, suggestions: Sequence[Suggestion]) -> list[bool]:
    result = [False] * len(suggestions)
    for path, rows in _by_sheet(view, suggestions).items():
        if os.path.exists(path) and (known := set(notes.read_lines(path).values())):
            for row, line in zip(rows, _lines(view, [suggestions[row] for row in rows]), strict=True):
                result[row] = line in known
    return result


def total(view: View) -> int:
    paths = (notes.path_of(file.path, _ENDING) for file in view.catalog.files)
    return sum(len(notes.read_lines(path)) for path in paths if os.path.exists(path))


def record(view: View, suggestions: Sequence[Suggestion], dismiss: bool = True) -> None:
    """Lines that fit nothing are kept, in case their sentence comes back."""
    for path, rows in _by_sheet(view, suggestions).items():
        known, own = set(notes.read_lines(path).values()), set(_lines(view, [suggestions[row] for row in rows]))
        notes.write(path, sorted(known | own if dismiss else known - own))


def _by_sheet(view: View, suggestions: Sequence[Suggestion]) -> dict[Path, list[int]]:
    rows = defaultdict(list)
    for row, file in enumerate(view.catalog.files_of([own.number for own in suggestions]).tolist()):
        rows[file].append(row)
    return {notes.path_of(view.catalog.files[file].path, _ENDING): own for file, own in rows.items()}


def _lines(view: View, suggestions: Sequence[Suggestion]) -> list[str]:
    numbers = np.array([own.number for own in suggestions], np.int64)
    lines = []
    sentences = zip(view.index.names(numbers), column_of(view.index, "word", numbers), strict=True)
    for own, (name, words) in zip(suggestions, sentences, strict=True):
        word = words[own.token]
        occurrence = str(words[: own.token + 1].count(word))
        attribute = {"upos": "pos"}.get(own.attribute, own.attribute)
        lines.append(notes.line(name or " ".join(words), word, occurrence, attribute, own.current, own.proposed))
    return lines
