"""Counting and mining on the index's columns."""

from corpusgui.stats.case_frames import frame_fillers, frames
from corpusgui.stats.collocation import collocations
from corpusgui.stats.distributions import along, distribution, overview, spread
from corpusgui.stats.query_slots import slots
from corpusgui.stats.similarity import shared_contexts, similar
from corpusgui.stats.sketches import sketch
from corpusgui.stats.table import Table
from corpusgui.stats.word_lists import frequencies, keywords, side_by_side

__all__ = [
    "Table",
    "along",
    "collocations",
    "distribution",
    "frame_fillers",
    "frames",
    "frequencies",
    "keywords",
    "overview",
    "shared_contexts",
    "side_by_side",
    "similar",
    "sketch",
    "slots",
    "spread",
]
