"""The direction in which a sentence is written."""

from collections import Counter
from collections.abc import Sequence
from unicodedata import bidirectional


def is_right_to_left(words: Sequence[str]) -> bool:
    """Words are counted and not letters, so that one long Latin name does not turn a Hebrew sentence round."""
    kinds = Counter(
        next((kind for kind in map(bidirectional, word[:8]) if kind in ("L", "R", "AL")), "") for word in words[:200]
    )
    return kinds["R"] + kinds["AL"] >= max(kinds["L"], 1)
