"""Combining examples from the root down. Each subtree keeps its best few wordings, for the language model to judge."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from math import exp
from typing import NamedTuple

from corpusgui.parallel.examples import Examples, Span
from corpusgui.parallel.language_model import END, ORDER, START, LanguageModel

Words = tuple[str, ...]
_HISTORY = ORDER - 1
ARTICLES = frozenset(["a", "an", "the", "A", "An", "The"])
_DETERMINERS = ARTICLES | {"my", "your", "his", "its", "our", "their", "My", "Your", "His", "Our", "Their"}
_CLASH = 10
"""What "my the" costs. A small corpus cannot teach that it is worse than any other unseen pair."""


class Option(NamedTuple):
    """One way to translate a subtree."""

    score: float
    span: Span
    slots: tuple[Span, ...]
    wording: tuple[str | int, ...]
    """Words, and the numbers of slots."""
    kind: str
    source: tuple[Examples, int] | None = None
    """The example's base and row."""


class Candidate(NamedTuple):
    score: float
    words: Words
    opening: float
    """What its first words have scored, without the words that will come before them."""
    option: Option
    fillers: tuple["Candidate", ...]


class Fluency(dict[Words, float]):
    """The score of a word after some others: by the language model, and by the translations of the nearest examples."""

    def __init__(
        self, model: LanguageModel, nearest: Sequence[tuple[float, Sequence[str]]], weights: Sequence[float]
    ) -> None:
        self._model, self._weights = model, weights
        self._shares: dict[Words, float] = defaultdict(float)
        total = sum(exp(10 * similarity) for similarity, _ in nearest)
        for similarity, words in nearest:
            own, share = (START, *words, END), similarity * exp(10 * similarity) / total
            for gram in {own[at : at + size] for size in range(1, ORDER + 1) for at in range(len(own) - size + 1)}:
                self._shares[gram] += share

    def __missing__(self, gram: Words) -> float:
        clashes = len(gram) > 1 and gram[-1] in ARTICLES and gram[-2] in _DETERMINERS
        score = self._weights[0] * (self._model.score(gram) - _CLASH * clashes)
        for size in range(1, len(gram) + 1):
            if not (share := self._shares.get(gram[-size:])):
                break
            score += self._weights[size] * share**0.5
        self[gram] = score
        return score


class Combiner:
    def __init__(self, options: Callable[[Span], list[Option]], fluency: Fluency, beam: int) -> None:
        self._options, self._fluency, self._beam = options, fluency, beam
        self._known: dict[Span, list[Candidate]] = {}

    def sentences(self, options: Sequence[Option]) -> list[Candidate]:
        """The best first. `options` are those of the root."""
        return self._best([own._replace(wording=(START, *own.wording, END)) for own in options], self._beam * 3)

    def _candidates(self, span: Span) -> list[Candidate]:
        if span not in self._known:
            self._known[span] = self._best(self._options(span), self._beam)
        return self._known[span]

    def _best(self, options: Sequence[Option], most: int) -> list[Candidate]:
        """Greedy: the best candidate so far is taken, and its next best fillers are tried."""
        fillers = [[self._candidates(slot) for slot in option.slots] for option in options]
        queue: list[tuple[float, int, tuple[int, ...], Candidate]] = []
        tried = set()

        def offer(number: int, ranks: tuple[int, ...]) -> None:
            lists = fillers[number]
            if (number, ranks) not in tried and all(map(int.__lt__, ranks, map(len, lists))):
                tried.add((number, ranks))
                made = self._filled(options[number], tuple(map(list.__getitem__, lists, ranks)))
                heapq.heappush(queue, (-made.score, number, ranks, made))

        for number, option in enumerate(options):
            offer(number, (0,) * len(option.slots))
        found: dict[Words, Candidate] = {}
        for _ in range(most * 3):
            if not queue or len(found) == most:
                break
            _, number, ranks, made = heapq.heappop(queue)
            if made.words not in found or made.score > found[made.words].score:
                found[made.words] = made
            for slot, rank in enumerate(ranks):
                offer(number, (*ranks[:slot], rank + 1, *ranks[slot + 1 :]))
        return sorted(found.values(), key=lambda own: -own.score)

    def _filled(self, option: Option, fillers: tuple[Candidate, ...]) -> Candidate:
        fluency, score, opening = self._fluency, option.score, 0.0
        words: Words = ()
        for item in option.wording:
            known = len(words)
            if isinstance(item, str):
                words += (item,)
            else:
                filler = fillers[item]
                words += filler.words
                score += filler.score
                if not known:
                    opening = filler.opening
                    continue
                score -= filler.opening
            for end in range(known + 1, min(known + _HISTORY, len(words)) + 1):
                score += (own := fluency[words[end - ORDER : end] if end > ORDER else words[:end]])
                if end <= _HISTORY:
                    opening += own
        return Candidate(score, words, opening, option, fillers)


def respects(option: Option, chosen: Mapping[Span, Option]) -> bool:
    """Whether an option leaves room for those that the user chose."""
    (start, end), slots = option.span, option.slots
    for (first, last), choice in chosen.items():
        if (first, last) == (start, end):
            if (slots, option.wording) != (choice.slots, choice.wording):
                return False
        elif start < last and first < end:
            is_within = first <= start and end <= last
            if not (is_within or any(a <= first and last <= b for a, b in slots)):
                return False
    return True
