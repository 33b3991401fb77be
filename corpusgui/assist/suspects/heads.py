"""Finding the words and chunks that would more usually depend on another head.

The candidates are the heads that the rest of the tree leaves open: those above the tokens on either side of the phrase.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from corpusgui.assist.suspects import clues
from corpusgui.assist.suspects.clues import Context, Source
from corpusgui.assist.suspects.model import LABEL_BITS, Evidence, Tally, keys_of, packed_left, rarity
from corpusgui.assist.suspects.tokens import GAP, Tokens
from corpusgui.assist.suspects.verdicts import Report, Verdicts, chosen, sample
from corpusgui.index import arrays
from corpusgui.index.arrays import Array

_CLIMB, _RIVALS = 5, 7
_COUNTED = 250_000
_TRUST = 1.0
_ARC, _NO_ARC = 1, 2

_OF_THE_TOKEN = ("word", "tag", "tag-", "tag_", "before", "relation", "frame", "first", "last", "next")
_LEADS = "tag+relation word tag+tag-+tag_"  # untranslated
_VOTES = """
    word+head+side tag+relation+headtag+rank word+headtag+distance tag+relation+headtag+headrelation+side
"""  # untranslated
_OTHERS = """
    distance+crosses tag+headtag+distance tag+headtag+rank+crosses tag+headtag+alike word+headtag+rank tag+head+side
    first+headtag+rank last+headtag+rank next+headtag+alike first+head+side next+head+side
    tag+headtag+tag-+headtag_+side tag+headtag+tag_+headtag-+side tag+headrelation+rank word+headrelation+rank
    tag+frame+headtag+rank tag+headtag+agrees+side before+tag+headtag+rank word+head+distance
    relation+distance relation+headtag+twin+side relation+head+side relation+rank+crosses relation+headtag+alike
    relation+word+headtag+rank relation+first+headtag+rank relation+last+headtag+rank relation+tag+headtag+agrees
    layer1+headlayer+relation+side closer+headopentag+rank tail+headopentag+rank closer+headcloser+rank tail+distance
    closer+headtail+side closer+headopener opener+headopener opentag+closer+headopentag+headcloser tail+headcloser
    relation+opentag+headopentag+closer+headcloser
"""  # untranslated


class Pairs(NamedTuple):
    """Some tokens, each with its head and then its other candidates."""

    positions: Array
    candidates: Array
    counted: Array
    """Which rows are evidence."""
    clues: Mapping[str, Array]

    def keys(self, context: Context) -> Array:
        return keys_of(np.broadcast_to(self.clues[name], self.candidates.shape) for name in context)


def judge(tokens: Tokens, allowed: Array, report: Report) -> tuple[Verdicts, Pairs]:
    heads = tokens.heads
    asked = np.flatnonzero(tokens.nodes & (heads != GAP)).astype(np.int32)
    known = clues.of_token(tokens)
    outcome = (keys_of(known[name].ids()[asked] for name in ("headtag", "reach")) >> np.uint64(50)).astype(np.uint16)
    surprise = np.log(np.abs(heads[asked] - asked).clip(1), dtype=np.float32)
    for context in clues.contexts(_LEADS, known):
        surprise += rarity(keys_of(known[name].ids()[asked] for name in context), outcome)
    positions, training, doubtful = chosen(asked, surprise, allowed)
    pairs = _pairs(tokens, positions, sample(asked, _COUNTED))
    rows, possible = np.searchsorted(pairs.positions, positions), pairs.candidates != GAP
    counted = possible & pairs.counted[:, None]
    labels = np.where(np.arange(possible.shape[1]) == 0, np.uint8(_ARC), np.uint8(_NO_ARC)) * counted
    every = clues.contexts(f"{_VOTES} {_OTHERS}", pairs.clues)
    support, totals = np.empty((2, len(rows), possible.shape[1], len(every)), np.float32)
    for number, context in enumerate(every):
        report(number / len(every))
        keys = pairs.keys(context)
        own = keys[rows]
        found = Tally(keys[counted], labels[counted]).counts(own.ravel(), np.full((own.size, 1), _ARC, np.uint8))
        # A token's own arc must speak neither for itself nor for a rival that looks the same.
        support[:, :, number] = found[0].reshape(own.shape) - (own == own[:, :1]) * counted[rows]
        totals[:, :, number] = found[1].reshape(own.shape) - counted[rows]
    evidence = Evidence(support, totals, possible[rows])
    sources = [Source.LAYERS if "relation" in context else Source.TEXT for context in every]
    beliefs = evidence.judged(training, sources, lambda: report(1))
    votes = clues.contexts(_VOTES, pairs.clues)
    return Verdicts(positions, pairs.candidates[rows], every, votes, evidence, beliefs, doubtful, _TRUST), pairs


def _pairs(tokens: Tokens, judged: Array, counted: Array) -> Pairs:
    positions, heads = np.union1d(judged, counted), tokens.heads
    starts, ends = _phrases(heads)
    own, steps = positions[:, None], [heads[heads[positions]], starts[positions] - 1, ends[positions] + 1]
    for _ in range(2 * _CLIMB):
        steps.append(heads[steps[-2]])
    rivals = np.column_stack(steps)
    is_open = tokens.nodes[rivals] & ((rivals < starts[own]) | (rivals > ends[own]))
    candidates = packed_left(np.column_stack([heads[positions], np.where(is_open, rivals, GAP)]) + 1, _RIVALS + 1) - 1
    tags, relations = tokens.column("pos").ids, tokens.column("deprel").ids
    side = np.sign(candidates - own).astype(np.int8)
    rank, alike = side.copy(), side.copy()
    crosses = np.zeros(candidates.shape, bool)
    for other in candidates.T[:, :, None]:
        between = (other != GAP) & (np.sign(other - own) == side) & (np.abs(other - own) < np.abs(candidates - own))
        rank += between * side
        alike += (between & (tags[other] == tags[candidates])) * side
        crosses |= between & np.where(other < own, ends[other] > ends[own], starts[other] < starts[own])
    passed = np.cumsum(tokens.nodes, dtype=np.int32)
    distance = side * np.digitize(np.abs(passed[candidates] - passed[own]), [1, 2, 3, 4, 6, 9, 15]).astype(np.int8)
    attached = np.flatnonzero(heads != GAP)
    by_head = Tally(heads[attached].astype(np.uint64) << np.uint64(LABEL_BITS), relations[attached])
    wanted = candidates.ravel().clip(0).astype(np.uint64) << np.uint64(LABEL_BITS)
    twins = by_head.counts(wanted, np.repeat(relations[own], candidates.shape[1], axis=0))[0].reshape(candidates.shape)
    twins[:, 0] -= 1
    known = clues.of_token(tokens) | clues.of_layers(tokens, tokens.column("deprel"), ["pos", "deprel"])
    fine = known["layer1" if "layer1" in known else "tag"].ids()
    feats = tokens.column("feats").ids
    columns = {name: known[name].ids()[own] for name in _OF_THE_TOKEN}
    columns |= {
        f"head{own}": known[name].ids()[candidates]
        for own, name in {"": "word", "tag": "tag", "tag-": "tag-", "tag_": "tag_", "relation": "relation"}.items()
    }
    columns |= {"side": side, "rank": rank, "alike": alike, "crosses": crosses, "distance": distance, "twin": twins > 0}
    columns |= {"layer1": fine[own], "headlayer": fine[candidates]}
    if len(loose := attached[~tokens.nodes[attached]]) > len(attached) // 10:
        edges = np.tile(np.arange(tokens.size, dtype=np.int32), (2, 1))
        np.minimum.at(edges[0], heads[loose], loose)
        np.maximum.at(edges[1], heads[loose], loose)
        tail = keys_of([tokens.words.ids[edges[1]], tokens.words.ids[edges[1] - 1] * (edges[0] < edges[1] - 1)])
        parts = {"opener": tokens.words.ids[edges[0]], "opentag": tags[edges[0]], "tail": tail}
        for name, column in (parts | {"closer": tokens.words.ids[edges[1]]}).items():
            columns |= {name: column[own], f"head{name}": column[candidates]}
    columns["agrees"] = (fine[candidates] == fine[own]) + np.uint8(2) * (feats[candidates] == feats[own])
    return Pairs(positions, candidates, np.isin(positions, counted), columns)


def _phrases(heads: Array) -> tuple[Array, Array]:
    """The first and the last token below each. Only what has grown is passed up, so a cycle ends too."""
    starts, ends = np.tile(np.arange(len(heads), dtype=np.int32), (2, 1))
    grown = np.flatnonzero(heads != GAP)
    while len(grown):
        above = heads[grown]
        sizes = ends[above] - starts[above]
        np.minimum.at(starts, above, starts[grown])
        np.maximum.at(ends, above, ends[grown])
        grown = arrays.distinct(above[(ends[above] - starts[above] > sizes) & (heads[above] != GAP)])
    return starts, ends
