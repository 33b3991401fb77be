"""Which sentences of two versions of a text answer to which, although some were split, joined, added or reworded."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from corpusgui.model import text
from corpusgui.model.alignment import Pair
from corpusgui.model.sentence import Sentence
from corpusgui.model.sequences import between, matches, part, shifted


class Wording(NamedTuple):
    """All that pairing needs of a sentence."""

    id: str
    words: str
    """As they are written, with spaces between them."""

    @staticmethod
    def of(sentence: Sentence) -> "Wording":
        words = [word for _, _, word in text.written_words(sentence)] if sentence.multiwords else sentence.words
        return Wording(sentence.id, " ".join(" ".join(words).split()))

    @property
    def letters(self) -> str:
        return self.words.replace(" ", "")


Step = Callable[[Sequence[Wording], Sequence[Wording]], list[Pair]]


def paired(left: Sequence[Wording], right: Sequence[Wording]) -> list[Pair]:
    """Every sentence of each side, in order. One that has no counterpart is alone in its pair."""
    return list(_paired(left, right, (_by_letters, _by_sentence, _by_letters, _by_words, _by_id)))


def _paired(left: Sequence[Wording], right: Sequence[Wording], steps: Sequence[Step]) -> Iterator[Pair]:
    """Each step works on what those before it have left."""
    if not (left and right and steps):
        yield from (Pair(range(n, n + 1), range(0)) for n in range(len(left)))
        yield from (Pair(range(len(left), len(left)), range(n, n + 1)) for n in range(len(right)))
        return
    a = c = 0
    for pair in (*steps[0](left, right), Pair(range(len(left), len(left)), range(len(right), len(right)))):
        if a < pair.left.start or c < pair.right.start:
            rest = _paired(left[a : pair.left.start], right[c : pair.right.start], steps[1:])
            yield from (shifted(own, a, c) for own in rest)
        if pair.left:
            yield pair
        a, c = pair.left.stop, pair.right.stop


def _by_letters(left: Sequence[Wording], right: Sequence[Wording]) -> list[Pair]:
    """If the text is the same, the smallest runs that end at the same letters."""
    sides = [[own.letters or " " for own in side] for side in (left, right)]
    if "".join(sides[0]) != "".join(sides[1]):
        return []
    own, other = ({at: n for n, at in enumerate(accumulate(map(len, side), initial=0))} for side in sides)
    cuts = [(number, other[at]) for at, number in own.items() if at in other]
    return [Pair(range(a, b), range(c, d)) for (a, c), (b, d) in pairwise(cuts)]


def _by_sentence(left: Sequence[Wording], right: Sequence[Wording]) -> list[Pair]:
    """Ids tell apart the sentences that have the same text."""
    found = _matches(left, right, lambda own: (own.id, own.letters))
    for a, b in list(between(found, len(left), len(right))):
        more = _matches(part(left, a), part(right, b), lambda own: own.letters)
        found += ((a.start + i, b.start + j) for i, j in more)
    return _single(sorted(found))


def _by_words(left: Sequence[Wording], right: Sequence[Wording]) -> list[Pair]:
    """Sentences go together if half of the shorter is in the other."""
    words = [[(word, n) for n, own in enumerate(side) for word in own.words.split()] for side in (left, right)]
    shared = Counter[tuple[int, int]]()
    for i, j in matches(*([word for word, _ in side] for side in words)):
        shared[words[0][i][1], words[1][j][1]] += len(words[0][i][0])
    pairs: list[Pair] = []
    for (a, b), size in shared.items():
        if 2 * size >= min(len(left[a].letters), len(right[b].letters)):
            goes_on = pairs and (a in pairs[-1].left or b in pairs[-1].right)
            own, other = pairs.pop() if goes_on else (range(a, a), range(b, b))
            pairs.append(Pair(range(own.start, a + 1), range(other.start, b + 1)))
    return pairs


def _by_id(left: Sequence[Wording], right: Sequence[Wording]) -> list[Pair]:
    """Without ids, sentences that have taken the places of as many others are those."""
    found = _matches(left, right, lambda own: own.id)
    return _single([(a, b) for a, b in found if left[a].id or len(left) == len(right)])


def _matches(
    left: Sequence[Wording], right: Sequence[Wording], key: Callable[[Wording], Hashable]
) -> list[tuple[int, int]]:
    return matches(list(map(key, left)), list(map(key, right)))


def _single(found: Sequence[tuple[int, int]]) -> list[Pair]:
    return [Pair(range(a, a + 1), range(b, b + 1)) for a, b in found]
