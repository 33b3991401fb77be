"""Of the doubtful parts of speech in a UD treebank, which its maintainers are likeliest to change.

A rare use of a word is as surprising as an error. Real errors differ in that they repeat: a frequent word gets both
tags in the same place. The weights are a logistic regression on the corrections made to eight treebanks.
"""

import numpy as np

from corpusgui.assist.suspects.tokens import Tokens
from corpusgui.assist.suspects.verdicts import Verdicts
from corpusgui.index.arrays import Array
from corpusgui.model.universal import TAGS, is_forbidden

_SCALE, _OFFSET = 0.7, -0.35
"""They bring the result to the range of the margins of other attributes."""
_REPEATED, _COMMON = 30, 300
"""Counts tell no more beyond these, so that a large corpus ranks as a small one does."""


def applies(tokens: Tokens, name: str) -> bool:
    """The weights were fitted to Universal Dependencies, and do harm in some other schemes."""
    if not (tokens.is_same(name, "pos") and tokens.nodes.any()):
        return False
    tags = tokens.column("pos")
    return bool(2 * tags.where(TAGS.__contains__).sum() > tags.stated().sum())


def revised(tokens: Tokens, verdicts: Verdicts, rows: Array, choices: Array, margins: Array) -> Array:
    support, totals, _ = verdicts.evidence
    known = {name for context in verdicts.contexts for name in context}

    def counts(*names: str) -> tuple[Array, Array, Array]:
        """Of the present value, of the proposed one and of all, by those of the clues that the corpus has."""
        column = verdicts.contexts.index(tuple(name for name in names if name in known))
        return support[rows, 0, column], support[rows, choices, column], totals[rows, 0, column]

    def lead(*names: str) -> Array:
        old, new, total = counts(*names)
        return (new - old) / (total + 1)

    lemma, positions = "lemma" if "lemma" in known else "word", verdicts.positions[rows]
    odds = (
        0.55 * margins
        + 0.4 * np.log(0.1 - verdicts.beliefs[0, rows, 0])
        + 0.65 * (counts(lemma)[1] > 0)
        + 0.66 * np.log1p(counts("word", "relation")[0].clip(max=_REPEATED))
        - 0.2 * np.log1p(counts("relation", "shape")[0].clip(max=_COMMON))
        + 0.64 * lead("word", "relation", "headtag", "side")
        + 0.39 * lead(lemma, "layer1")
        - 0.55 * lead("word", "layer2")  # Features follow the tag, and the margin has counted them for too much.
        + 0.93 * breaks_guidelines(tokens, positions)
    )
    return _SCALE * odds + _OFFSET


def breaks_guidelines(tokens: Tokens, positions: Array) -> Array:
    """Whether Universal Dependencies rules out each token's tag with its relation."""
    tags, relations = tokens.column("pos"), tokens.column("deprel")
    pairs, kinds = np.unique(tags.ids[positions].astype(np.int64) << 32 | relations.ids[positions], return_inverse=True)
    table = [is_forbidden(tags.values[pair >> 32], relations.values[pair & 0xFFFFFFFF]) for pair in pairs.tolist()]
    # The first word of a fixed expression has the relation of the whole, and keeps its own tag.
    is_part = np.isin(positions, tokens.heads[relations.where(("fixed", "goeswith").__contains__)])
    return np.array(table, bool)[kinds] & ~is_part
