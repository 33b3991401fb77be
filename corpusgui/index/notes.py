"""The metadata of a segment's sentences, kept as CoNLL-U comments and taken apart on first use."""

import re
from collections.abc import Iterator
from functools import cached_property

from corpusgui.index.arrays import Array
from corpusgui.index.lexicon import EDGE, Strings

_START = r"#(?<![^\n\0]#)[^\S\n]*"
_NAME = re.compile(_START + r"(\w+(?:-\w+)*)[^\S\n]*=")
_BATCH = 300
"""Sentences at a time. A regular expression holds up every other thread while it runs, and a repaint waits
dozens of times."""


class Notes:
    def __init__(self, comments: Strings) -> None:
        self.comments = comments

    @cached_property
    def names(self) -> list[str]:
        return sorted({name for batch in self._batches() for name in set(_NAME.findall(batch))})

    def values(self, name: str) -> list[str]:
        """For each sentence its first value of this name, or ""."""
        line = rf"#[^\S\n]*{re.escape(name)}[^\S\n]*= ?"
        pattern = re.compile(rf"\0(?>(?!{line})[^\n\0]*+\n)*+(?:{line}([^\n\0]*))?")
        return [value.rstrip(" \t") for batch in self._batches() for value in pattern.findall(batch.removesuffix(EDGE))]

    def take(self, name: str, rows: Array) -> list[str]:
        """As `values`, for some of the sentences."""
        search = re.compile(rf"{_START}{re.escape(name)}[^\S\n]*= ?(.*)").search
        return [found[1].rstrip(" \t") if found else "" for found in map(search, self.comments.take(rows))]

    def _batches(self) -> Iterator[str]:
        for start in range(0, len(self.comments), _BATCH):
            yield self.comments.text(start, start + _BATCH)
