"""Searching the running text of sentences, across token boundaries."""

from typing import NamedTuple

import numpy as np

from corpusgui.base.errors import QueryError
from corpusgui.base.progress import Progress
from corpusgui.index.index import Index
from corpusgui.query import patterns
from corpusgui.query.matches import Found, Matches, in_corpus_order
from corpusgui.query.syntax import Pattern


class TextOptions(NamedTuple):
    regex: bool = False
    fold_case: bool = False
    fold_width: bool = False
    fold_kana: bool = False


def search(text: str, index: Index, options: TextOptions, progress: Progress) -> Found:
    if not text:
        raise QueryError("Type some text to find.")
    source = text if options.regex else patterns.escape(text)
    pattern = patterns.compiled(Pattern(source, options.fold_case, False, 0, len(text)))
    found = []
    for segment in index.segments:
        rows, words = [], segment.column("word")
        for row, own in enumerate(segment.notes.values("text")):
            progress.check()
            for match in pattern.finditer(own, timeout=1):
                positions = segment.positions(np.array([row]))
                ends = [0]
                for word in words.lexicon.values.take(words.at(positions)):
                    at = own.find(word, ends[-1])
                    ends.append(ends[-1] if at < 0 else at + len(word))
                first, last = np.searchsorted(ends[1:-1], [match.start(), match.end() - 1], "right")
                if match[0]:
                    rows.append((positions[first], last - first + 1, *match.span()))
        table = np.array(rows, np.int32).reshape(-1, 4)
        found.append(Matches.plain(table[:, 0], table[:, 1], table[:, 2:]))
    return in_corpus_order(index, found)
