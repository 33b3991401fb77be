"""Running the regex library over sentences of a block, many at a time."""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain

import numpy as np
import regex

from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.rawtext_alignment import BREAK
from corpusgui.index.suffixes import Block, string_of
from corpusgui.query import patterns
from corpusgui.query import rawtext_folding as folding
from corpusgui.query.rawtext_chains import alphabet_of
from corpusgui.query.rawtext_pattern import TextPattern

_BATCH = 32_000
"""Characters."""
_SECONDS_ALONE = 0.04
"""The longest that a batch may hold up the other threads."""
_SECONDS_A_BATCH = 0.25
_SECONDS_TO_SHARE = 7e-6
"""Threads hand over the interpreter at each match, so a second one helps only if matches are this far apart."""
_NOISE = 1.25
_TRIAL, _ROUND = 4, 16
"""Even then some expressions are slower in two threads, so each round of batches is timed against a trial in one."""


class Scan:
    def __init__(self, pattern: TextPattern, block: Block, deadline: float, progress: Progress) -> None:
        self._pattern = pattern
        self._block = block
        self._deadline = deadline
        self._progress = progress
        self._alphabet = alphabet_of(block.alphabet, *pattern.options[1:])
        self._points = np.fromiter(map(ord, self._alphabet.folded), np.uint32)
        self._finditer = pattern.compiled.finditer

    def spans(self, rows: Array) -> tuple[Array, Array]:
        """The matches in these sentences."""
        edges = arrays.offsets(self._block.lines[rows + 1] - self._block.lines[rows])
        cuts = arrays.distinct(np.searchsorted(edges[:-1], np.arange(_BATCH, edges[-1], _BATCH)))
        try:
            found = self._batches(np.split(rows, cuts[cuts < len(rows)]))
        except (TimeoutError, MemoryError):
            self._progress.check()
            cause = tr("This regular expression takes too long and was stopped. Try it with fewer repeats.")
            raise self._pattern.error(cause) from None
        spans = np.concatenate(found, dtype=np.int32)
        return spans[:, 0].copy(), spans[:, 1].copy()

    def _batches(self, batches: list[Array]) -> list[Array]:
        alone, shared = partial(self._batch, concurrent=False), partial(self._batch, concurrent=True)
        start = time.perf_counter()
        found = list(map(alone, batches[:_TRIAL]))
        seconds = time.perf_counter() - start
        if len(batches) > _ROUND and seconds > sum(map(len, found)) * _SECONDS_TO_SHARE:
            with ThreadPoolExecutor(2) as threads:
                while len(found) < len(batches):
                    start = time.perf_counter()
                    found += threads.map(shared, batches[len(found) : len(found) + _ROUND])
                    if (time.perf_counter() - start) / _ROUND > _NOISE * seconds / _TRIAL:
                        break
        return found + list(map(alone, batches[len(found) :]))

    def _batch(self, rows: Array, concurrent: bool) -> Array:
        self._check()
        starts, ends = self._block.lines[rows], self._block.lines[rows + 1]
        whole = rows[-1] - rows[0] < len(rows)
        places = slice(starts[0], ends[-1]) if whole else arrays.ranges(starts, ends - starts)
        text = string_of(self._points.take(self._block.codes[places]))
        text, joined = folding.composed(text) if self._alphabet.has_marks else (text, [])
        spans = self._matches(text, concurrent)
        spans = spans[spans[:, 0] < spans[:, 1]]
        if joined:
            spans += np.searchsorted(joined, spans)
        return spans + starts[0] if isinstance(places, slice) else places.take(spans)

    def _matches(self, text: str, concurrent: bool) -> Array:
        if not self._pattern.is_unusual:
            try:
                timeout = _SECONDS_A_BATCH if concurrent else _SECONDS_ALONE
                matches = self._finditer(text, concurrent=concurrent, timeout=timeout)
                return np.fromiter(chain.from_iterable(map(regex.Match.span, matches)), np.int32).reshape(-1, 2)
            except TimeoutError:
                pass  # It may just be slow. Sentence by sentence, that can be told from running away.
        spans, at = [], 0
        for sentence in text.split(BREAK):
            self._check()
            for match in self._finditer(sentence, concurrent=True, timeout=patterns.SECONDS_A_VALUE):
                spans.append((at + match.start(), at + match.end()))
            at += len(sentence) + 1
        return np.array(sorted(spans), np.int32).reshape(-1, 2)

    def _check(self) -> None:
        self._progress.check()
        if time.monotonic() > self._deadline:
            raise TimeoutError
