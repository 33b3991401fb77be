"""Finding the tokens whose label is not the one that the rest of the corpus would give them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from corpusgui.assist.suspects.clues import Clues, Context, contexts
from corpusgui.assist.suspects.model import Evidence, Tally, keys_of, packed_left, rarity
from corpusgui.assist.suspects.tokens import Coded
from corpusgui.assist.suspects.verdicts import TRUST, Report, Verdicts, chosen
from corpusgui.index.arrays import Array

_RIVALS = 5


class Question(NamedTuple):
    labels: Coded
    """0 for the tokens that it is not about."""
    clues: Clues
    leads: str
    """The contexts that pick the tokens worth a closer look, and their candidates."""
    votes: str
    """Those whose counts go straight into the score."""
    others: str
    """Those that only the model sees."""
    fits: Callable[[Array, Array], Array] | None = None
    """Which candidates the tokens at some positions could have at all."""
    trust: float = TRUST
    is_wrong: Callable[[Array], Array] | None = None
    """Which of the tokens at some positions get a closer look, however usual they are."""

    def keys(self, context: Context) -> Array:
        return keys_of(self.clues[name].ids() for name in context)


def judge(question: Question, allowed: Array, report: Report) -> Verdicts:
    labels, clues = question.labels.ids, question.clues
    leads = contexts(question.leads, clues)
    every = contexts(f"{question.leads} {question.votes} {question.others}", clues)
    votes = contexts(question.votes, clues)
    asked = np.flatnonzero(labels).astype(np.int32)
    stated, surprise, tallies = labels[asked], np.zeros(len(asked), np.float32), {}
    for number, context in enumerate(leads):
        report(number / (len(leads) + len(every)))
        keys = question.keys(context).take(asked)
        surprise += rarity(keys, stated)
        tallies[context] = Tally(keys, stated)
    if question.is_wrong:
        surprise[question.is_wrong(asked)] = np.inf
    positions, training, doubtful = chosen(asked, surprise, allowed)
    own = labels[positions]
    offers = np.stack([tallies[lead].commonest(question.keys(lead)[positions], own, 3) for lead in leads], axis=2)
    offers = offers.reshape(len(own), -1)
    if question.fits:
        offers *= question.fits(positions, offers)
    candidates = packed_left(np.column_stack([own, offers]), _RIVALS + 1)
    support = np.empty((*candidates.shape, len(every)), np.float32)
    totals = np.empty((len(own), 1, len(every)), np.float32)
    voting = {}
    for number, context in enumerate(every):
        report((len(leads) + number) / (len(leads) + len(every)))
        keys = question.keys(context)
        tally = tallies.pop(context, None) or Tally(keys.take(asked), stated)
        support[:, :, number], totals[:, 0, number] = tally.counts(keys[positions], candidates)
        if context in votes:
            voting[context] = keys[positions]
    support[:, 0] -= 1
    evidence = Evidence(support, totals - 1, candidates > 0)
    sources = [max(clues[name].source for name in context) for context in every]
    beliefs = evidence.judged(training, sources, lambda: report(1))
    verdicts = Verdicts(positions, candidates, every, votes, evidence, beliefs, doubtful, question.trust)
    return _without_accomplices(verdicts, [voting[context] for context in votes])


def _without_accomplices(verdicts: Verdicts, keys: Sequence[Array]) -> Verdicts:
    """An error that was made several times must not vouch for itself."""
    candidates, is_suspect = verdicts.candidates, verdicts.margins().max(axis=1) > 0
    if not is_suspect.any():
        return verdicts
    counts = [Tally(own[is_suspect], candidates[is_suspect, 0]).counts(own, candidates)[0] for own in keys]
    doubted = np.stack(counts, axis=2)
    doubted[is_suspect, 0] -= 1
    return verdicts._replace(doubted=doubted)
