"""What the counts and the model say of some tokens, and the score that comes of it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from corpusgui.assist.suspects.clues import Context
from corpusgui.assist.suspects.model import Evidence
from corpusgui.index.arrays import Array

Report = Callable[[float], None]
"""Takes the share of the work that is done, and raises if it has been cancelled."""
Revision = Callable[["Verdicts", Array, Array, Array], Array]
"""From some rows, their best candidates and the margins of those, the margins to rank by."""

_TRAINING = 15_000
_DOUBTFUL = 15_000
_SMALL = 5_000
TRUST = 0.7
"""The weight of the models, where each context that votes has 1."""
_NATS = 6
"""The log odds of a model that are worth a margin of 1. So attributes can share one list."""
_HALF_WAY, _FLOOR = 0.5, -0.7
"""The margin that scores 0.5, and the least that is reported."""


class Finding(NamedTuple):
    row: int
    choice: int
    """Among the row's candidates."""
    score: float


class Verdicts(NamedTuple):
    positions: Array
    candidates: Array
    contexts: Sequence[Context]
    votes: Sequence[Context]
    evidence: Evidence
    beliefs: Array
    """The log probability of each candidate, by each of the models."""
    doubtful: Array
    """The rows that may be reported."""
    trust: float = TRUST
    doubted: Array | float = 0
    """How much of the support in each vote comes from tokens that are suspect themselves."""

    def margins(self) -> Array:
        """How much speaks for each candidate rather than the first.

        The models learn an error that is made often enough, so the plain counts have a vote beside them. Where the
        words alone bear the label out, it is more likely another layer that is wrong.
        """
        columns = [self.contexts.index(context) for context in self.votes]
        support, totals, possible = self.evidence
        votes = np.log((support[:, :, columns] - self.doubted + 0.5) / (totals[:, :, columns] + 1)).sum(axis=2)
        odds = self.beliefs - self.beliefs[:, :, :1]
        margins = votes - votes[:, :1] + self.trust * odds[-2:].mean(axis=0) + odds[0].clip(max=0)
        margins[:, 0] = margins[~possible] = -np.inf
        return margins / (len(columns) + _NATS * self.trust)

    def findings(self, most: int, revise: Revision | None = None) -> list[Finding]:
        margins = self.margins()[self.doubtful]
        best, choices = margins.max(axis=1), margins.argmax(axis=1)
        # In a very small corpus little is known either way, so that most margins are about 0.
        is_small = len(self.positions) < _SMALL
        if revise and not is_small:
            own = np.flatnonzero(np.isfinite(best))
            best[own] = revise(self, self.doubtful[own], choices[own], best[own])
        kept = np.flatnonzero(best > (0 if is_small else _FLOOR))
        order = kept[np.argsort(-best[kept], kind="stable")[:most]]
        scores = (1 / (1 + np.exp(_HALF_WAY - best[order].astype(float)))).tolist()
        return list(map(Finding, self.doubtful[order].tolist(), choices[order].tolist(), scores))


def sample(positions: Array, size: int) -> Array:
    return np.sort(np.random.default_rng(1).choice(positions, min(len(positions), size), replace=False))


def chosen(asked: Array, surprise: Array, allowed: Array) -> tuple[Array, Array, Array]:
    """The positions to judge, and the rows among them that are a fair sample and that are the most surprising."""
    fair, is_allowed, most = sample(asked, _TRAINING), allowed[asked], _DOUBTFUL + len(asked) // 100
    doubtful = asked[is_allowed]
    if len(doubtful) > most:
        doubtful = np.sort(doubtful[np.argpartition(-surprise[is_allowed], most)[:most]])
    positions = np.union1d(fair, doubtful)
    return positions, np.searchsorted(positions, fair), np.searchsorted(positions, doubtful)
