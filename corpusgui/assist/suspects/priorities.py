"""Of the doubtful parts of speech in a UD treebank, which its maintainers are likeliest to change.

A rare use of a word is as surprising as an error. Real errors differ in that they repeat: a frequent word gets both
tags in the same place. The weights are a logistic regression on the corrections made to other treebanks, and do harm
in some other schemes.
"""

import numpy as np

from corpusgui.assist.suspects.guidelines import Guidelines
from corpusgui.assist.suspects.verdicts import Verdicts
from corpusgui.index.arrays import Array

_SCALE, _OFFSET = 0.6, -0.15
"""They bring the result to the range of the margins of other attributes."""
_REPEATED, _COMMON = 30, 300
"""Counts tell no more beyond these, so that a large corpus ranks as a small one does."""
_SHORTLIST = -1.2
"""A tag with a lower margin is not doubted, unless it breaks the guidelines."""


def revised(guidelines: Guidelines, verdicts: Verdicts, rows: Array, choices: Array, margins: Array) -> Array:
    support, totals, _ = verdicts.evidence
    known = {name for context in verdicts.contexts for name in context}

    def counts(*names: str) -> tuple[Array, Array, Array]:
        """Of the present value, of the proposed one and of all, by those of the clues that the corpus has."""
        column = verdicts.contexts.index(tuple(name for name in names if name in known))
        return support[rows, 0, column], support[rows, choices, column], totals[rows, 0, column]

    def lead(*names: str) -> Array:
        old, new, total = counts(*names)
        return (new - old) / (total + 1)

    lemma, is_broken = "lemma" if "lemma" in known else "word", guidelines.are_broken(verdicts.positions[rows])
    odds = (
        1.28 * margins
        + is_broken * (2.27 - 0.77 * margins).clip(min=0.5)  # The counts speak for a habit, even if it is wrong.
        + 0.2 * np.log(0.1 - verdicts.beliefs[0, rows, 0])
        + 0.78 * (counts(lemma)[1] > 0)
        + 0.49 * np.log1p(counts("word", "relation")[0].clip(max=_REPEATED))
        - 0.17 * np.log1p(counts("relation", "shape")[0].clip(max=_COMMON))
        + 0.22 * lead("word", "relation", "headtag", "side")
        + 0.32 * lead(lemma, "layer1")
        - 0.45 * lead("word", "layer2")  # Features follow the tag, and the margin has counted them for too much.
    )
    return np.where(is_broken | (margins > _SHORTLIST), _SCALE * odds + _OFFSET, -np.inf)
