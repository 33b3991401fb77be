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
_BATCH = 32_768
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
    plans, anchors = [], []
    for chain in pattern.chains:
        progress.check()
        plans.append(Plan(chain, pattern, block))
        anchors.append(plans[-1].rarest())
    sentences = len(block.lines) - 1
    candidates = sum(anchor.size if anchor else len(block.codes) for anchor in anchors)
    places = sum(plan.start.size for plan in plans if plan.start)
    if places <= min(candidates * _PLACES_A_SENTENCE, len(block.codes)) and all(plan.is_direct() for plan in plans):
        return leftmost([plan.spans(len(plans) == 1, progress) for plan in plans], progress)
    if candidates >= 2 * sentences or not all(anchors):
        rows = np.arange(sentences)
    else:
        wanted = block.places([own for anchor in anchors if anchor for own in anchor.ranges])
        if not len(wanted):
            return wanted, wanted
        rows = arrays.distinct(np.searchsorted(block.lines, wanted, "right") - 1)
    return Scan(pattern, block, deadline, progress).spans(rows)


def _matches(blocks: list[Block], spans: list[tuple[Array, Array]], progress: Progress) -> Matches:
    starts, sizes, *marks = table = np.empty((4, sum(len(begins) for begins, _ in spans)), np.int32)
    at = 0
    for block, (all_begins, all_ends) in zip(blocks, spans, strict=True):
        for first in range(0, len(all_begins), _BATCH):
            progress.check()
            begins, ends = all_begins[first : first + _BATCH], all_ends[first : first + _BATCH]
            own = slice(at, at := at + len(begins))
            starts[own], sizes[own], lines = block.tokens(begins, ends)
            np.subtract(begins, lines, out=marks[0][own])
            np.subtract(ends, lines, out=marks[1][own])
    return Matches.plain(starts, sizes, table[2:].T)
