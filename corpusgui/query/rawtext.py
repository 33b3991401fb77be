"""Searching the running text of sentences, across token boundaries."""

import time
from contextlib import suppress

import numpy as np

from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.index import arrays, suffixes
from corpusgui.index.arrays import Array
from corpusgui.index.index import Index
from corpusgui.index.suffixes import Block
from corpusgui.query import patterns
from corpusgui.query.matches import check_size, constant
from corpusgui.query.parser import check_length
from corpusgui.query.rawtext_chains import Plan, TooLong, leftmost
from corpusgui.query.rawtext_pattern import TextOptions, TextPattern
from corpusgui.query.rawtext_scan import Scan
from corpusgui.query.rawtext_spans import InBlock, Spans

__all__ = ["TextOptions", "search"]

_SECONDS_A_CHARACTER = 2e-6
_PLACES_A_SENTENCE = 40
"""Following a chain from this many places costs about as much as scanning one sentence."""


def search(text: str, index: Index, options: TextOptions, progress: Progress) -> Spans:
    """All the matches, in corpus order. Each has the tokens that it overlaps, and its characters as marks."""
    check_length(text)
    pattern = TextPattern(text, options) if any(options) or not text else None
    blocks = [suffixes.blocks(segment, progress) for segment in index.segments]
    total, done = sum(len(block.codes) for own in blocks for block in own), 0
    deadline = time.monotonic() + patterns.SECONDS_IN_ALL + total * _SECONDS_A_CHARACTER
    found: list[list[InBlock]] = []
    for own in blocks:
        found.append([])
        count = 0
        for block in own:
            progress.report(tr("Searching"), done, total)
            if pattern:
                begins, ends = _spans(pattern, block, deadline, progress)
                found[-1].append(InBlock(block, begins, ends - begins))
            else:
                found[-1].append(_literal(text, block, progress))
            check_size(count := count + len(found[-1][-1].begins), 4, text)
            done += len(block.codes)
    return Spans(index, found, progress)


def _literal(text: str, block: Block, progress: Progress) -> InBlock:
    begins = block.find(text)
    if text[0] in text[1:]:  # Only then can two matches overlap.
        begins = leftmost([(begins, begins + len(text))], progress)[0]
    return InBlock(block, begins, constant(len(text), len(begins)))


def _spans(pattern: TextPattern, block: Block, deadline: float, progress: Progress) -> tuple[Array, Array]:
    """Where the matches begin and end among a block's characters."""
    plans = []
    for chain in pattern.chains:
        progress.check()
        plans.append(Plan(chain, pattern, block))
    candidates = sum(plan.anchors[0].size if plan.anchors else len(block.codes) for plan in plans)
    places = sum(plan.start.size * plan.ways for plan in plans if plan.start)
    if places <= min(candidates * _PLACES_A_SENTENCE, len(block.codes)) and all(plan.is_direct() for plan in plans):
        with suppress(TooLong):
            return leftmost([plan.spans(len(plans) == 1, progress) for plan in plans], progress)
    if candidates < 2 * len(block.lines) and all(plan.anchors for plan in plans):
        rows = arrays.distinct(np.concatenate([plan.sentences() for plan in plans]))
    else:
        rows = np.arange(len(block.lines) - 1, dtype=np.int32)
    return Scan(pattern, block, deadline, progress).spans(rows) if len(rows) else (rows, rows)
