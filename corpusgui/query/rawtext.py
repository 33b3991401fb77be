"""Searching the running text of sentences, across token boundaries."""

import time

import numpy as np

from corpusgui.base.progress import Progress
from corpusgui.index import arrays, suffixes
from corpusgui.index.arrays import Array
from corpusgui.index.index import Index
from corpusgui.index.suffixes import Block
from corpusgui.query import patterns
from corpusgui.query.matches import Found, Matches, check_size, in_corpus_order
from corpusgui.query.rawtext_chains import Plan, leftmost
from corpusgui.query.rawtext_pattern import TextOptions, TextPattern
from corpusgui.query.rawtext_scan import Scan

__all__ = ["TextOptions", "search"]

_SECONDS_A_CHARACTER = 2e-6
_PLACES_A_SENTENCE = 40
"""Following a chain from this many places costs about as much as scanning one sentence."""
_BATCH = 16_384
"""Matches whose tokens are worked out together, within the processor's cache."""


def search(text: str, index: Index, options: TextOptions, progress: Progress) -> Found:
    """All the matches, in corpus order. Each has the tokens that it overlaps, and its characters as marks."""
    pattern = TextPattern(text, options)
    blocks = [suffixes.blocks(segment, progress) for segment in index.segments]
    total, done = sum(len(block.codes) for own in blocks for block in own), 0
    deadline = time.monotonic() + patterns.SECONDS_IN_ALL + total * _SECONDS_A_CHARACTER
    found = []
    for own in blocks:
        spans = []
        for block in own:
            progress.report("Searching", done, total)
            spans.append(_spans(pattern, block, deadline, progress))
            check_size(sum(len(begins) for begins, _ in spans), 4, text)
            done += len(block.codes)
        found.append(_matches(own, spans, progress))
    return in_corpus_order(index, found)


def _spans(pattern: TextPattern, block: Block, deadline: float, progress: Progress) -> tuple[Array, Array]:
    """Where the matches begin and end among a block's characters."""
    if not any(pattern.options):
        begins = block.find(pattern.text)
        return leftmost([(begins, begins + len(pattern.text))], progress)
    plans = []
    for chain in pattern.chains:
        progress.check()
        plans.append(Plan(chain, pattern, block))
    candidates = sum(plan.anchors[0].size if plan.anchors else len(block.codes) for plan in plans)
    places = sum(plan.start.size * plan.ways for plan in plans if plan.start)
    if places <= min(candidates * _PLACES_A_SENTENCE, len(block.codes)) and all(plan.is_direct() for plan in plans):
        return leftmost([plan.spans(len(plans) == 1, progress) for plan in plans], progress)
    if candidates < 2 * len(block.lines) and all(plan.anchors for plan in plans):
        rows = arrays.distinct(np.concatenate([plan.sentences() for plan in plans]))
    else:
        rows = np.arange(len(block.lines) - 1, dtype=np.int32)
    return Scan(pattern, block, deadline, progress).spans(rows) if len(rows) else (rows, rows)


def _matches(blocks: list[Block], spans: list[tuple[Array, Array]], progress: Progress) -> Matches:
    starts, sizes, *marks = table = np.empty((4, sum(len(begins) for begins, _ in spans)), np.int32)
    at = 0
    for block, (all_begins, all_ends) in zip(blocks, spans, strict=True):
        for first in range(0, len(all_begins), _BATCH):
            progress.check()
            begins, ends = all_begins[first : first + _BATCH], all_ends[first : first + _BATCH]
            own = slice(at, at := at + len(begins))
            starts[own], sizes[own], rows = block.tokens(begins, ends)
            lines = block.lines.take(rows)
            np.subtract(begins, lines, out=marks[0][own])
            np.subtract(ends, lines, out=marks[1][own])
    return Matches.plain(starts, sizes, table[2:].T)
