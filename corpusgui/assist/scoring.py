"""How far two versions agree, with the first as the truth. The measures are those of the CoNLL 2018 shared task."""

from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from corpusgui.base.language import marked
from corpusgui.model import enhanced, sequences, text, trees
from corpusgui.model.alignment import align
from corpusgui.model.facts import phrase_ends
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import ROOT
from corpusgui.model.sentence import Sentence
from corpusgui.model.universal import CONTENT_RELATIONS, FUNCTION_RELATIONS

_OFFICIAL = "Tokens Sentences Words UPOS XPOS UFeats AllTags Lemmas UAS LAS CLAS MLAS BLEX ELAS EULAS"  # untranslated
FIELDS = (
    marked("metric"),
    marked("precision"),
    marked("recall"),
    marked("f1"),
    marked("accuracy"),
    marked("kappa"),
    marked("correct"),
    marked("first"),
    marked("second"),
)
_STRUCTURE = ("word", "head", "deps", "misc", "id")
_CATEGORIES = {"UPOS": "upos", "XPOS": "xpos"}
_UNIVERSAL = frozenset(
    "Abbr Animacy Aspect Case Definite Degree Evident Foreign Gender Mood NumType Number Person"  # noqa: SIM905
    " Polarity Polite Poss PronType Reflex Tense VerbForm Voice".split()  # untranslated
)
_UNALIGNED = -2


class Score(NamedTuple):
    """The shares are in per cent."""

    correct: int
    first: int
    second: int
    aligned: int | None = None
    """How many of the first side's items have a counterpart, for a measure of their labels."""
    kappa: float | None = None

    @property
    def precision(self) -> float:
        return 100 * self.correct / (self.second or 1)

    @property
    def recall(self) -> float:
        return 100 * self.correct / (self.first or 1)

    @property
    def f1(self) -> float:
        return 200 * self.correct / (self.first + self.second or 1)

    @property
    def accuracy(self) -> float | None:
        return None if self.aligned is None else 100 * self.correct / (self.aligned or 1)


class _Side:
    """A run of sentences as one row of words. Heads count along the row."""

    def __init__(self, run: Sequence[Sentence]) -> None:
        self.run = run
        self.starts = list(accumulate(map(len, run), initial=0))
        self.size = self.starts[-1]
        self.written = [(at + a, at + b, word) for at, own in self.placed() for a, b, word in text.written_words(own)]
        self.heads = [_moved(head, at, len(own)) for at, own in self.placed() for head in own.heads]
        self.relations = [relation.partition(":")[0] for relation in self.column("deprel")]
        self.tags = list(zip(self.column("upos"), map(_universal, self.column("feats")), strict=True))
        self.helpers: dict[int | None, list[int]] = defaultdict(list)
        for word, relation in enumerate(self.relations):
            if relation in FUNCTION_RELATIONS:
                self.helpers[self.heads[word]].append(word)

    def placed(self) -> Iterator[tuple[int, Sentence]]:
        return zip(self.starts, self.run, strict=False)

    def column(self, name: str) -> list[str]:
        return [value for own in self.run for value in own.stored(name)]

    def labels(self, name: str) -> list[str]:
        return [value for own in self.run for value in (own.column(name) if name == "deprel" else own.stored(name))]

    def enhanced(self) -> Iterator[tuple[int, int | None, str]]:
        """Arcs from empty nodes do not count."""
        for at, own in self.placed():
            for word, deps in enumerate(own.columns.get("deps", ()), at):
                arcs = (entry for entry in enhanced.entries(deps) if entry[0].isdecimal())
                yield from ((word, _moved(int(head) - 1, at, len(own)), relation) for head, relation in arcs)


class Labels:
    """Both sides' values of one attribute, for every pair of words, as codes."""

    def __init__(self, earlier: int) -> None:
        self.codes = {ABSENT: 0}
        self.sides = array("I", bytes(4 * earlier)), array("I", bytes(4 * earlier))

    def add(self, side: int, values: Iterable[str]) -> None:
        self.sides[side].extend(self.codes.setdefault(value, len(self.codes)) for value in values)

    def values(self, side: int) -> list[str]:
        names = list(self.codes)
        return [names[code] for code in self.sides[side]]

    def kappa(self) -> float | None:
        """Cohen's. It has no value where chance alone would give full agreement."""
        (first, second), size = map(Counter, self.sides), len(self.sides[0])
        chance = sum(times * second[code] for code, times in first.items())
        return (self.same() * size - chance) / (size * size - chance) if chance < size * size else None

    def same(self) -> int:
        return sum(map(int.__eq__, *self.sides))


class Scorer:
    def __init__(self) -> None:
        self.labels: dict[str, Labels] = {}
        self.places = array("I"), array("I")
        """For each pair of words, the first side's sentence and token."""
        self._counts: dict[str, list[int]] = {name: [0, 0, 0, 0] for name in _OFFICIAL.split()}
        self._unlabelled = {"Tokens", "Sentences", "Words", "ELAS", "EULAS"}

    def add(self, numbers: Sequence[int], first: Sequence[Sentence], second: Sequence[Sentence]) -> None:
        """Runs that hold the same text, or a run and nothing. `numbers` are those of the first."""
        a, b = _Side(first), _Side(second)
        pairs, edges, tokens = _aligned(a, b)
        twin: dict[int | None, int | None] = {None: None, ROOT: ROOT} | {y: x for x, y in pairs}
        self._count("Tokens", tokens, len(a.written), len(b.written))
        self._count("Words", len(pairs), a.size, b.size)
        self._units("Sentences", list(pairwise(a.starts)), list(pairwise(b.starts)), edges)
        self._values(numbers, a, b, pairs)
        self._trees(a, b, pairs, twin)
        for name, short in ("ELAS", False), ("EULAS", True):
            own = Counter[Hashable]((word, head, _path(relation, short)) for word, head, relation in a.enhanced())
            other = [(twin.get(w, _UNALIGNED), twin.get(h, _UNALIGNED), _path(r, short)) for w, h, r in b.enhanced()]
            self._count(name, sum(own[arc] for arc in other), own.total(), len(other))
        self._layers(a, b, edges)

    def scores(self) -> dict[str, Score]:
        found = {}
        for name, (correct, first, second, aligned) in self._counts.items():
            labels = self.labels.get(_CATEGORIES.get(name, ""))
            kappa = labels.kappa() if labels else None
            found[name] = Score(correct, first, second, None if name in self._unlabelled else aligned, kappa)
        words = found["Words"]
        for name, own in self.labels.items():
            if name not in (*_CATEGORIES.values(), "lemma") and len(own.codes) > 1:
                found[name] = Score(own.same(), words.first, words.second, words.correct, own.kappa())
        if not (found["UAS"].first or found["UAS"].second):
            found = self._without_token_trees(found)
        return found

    def _without_token_trees(self, found: Mapping[str, Score]) -> dict[str, Score]:
        """Measures of what neither side has are left out, and the first chunks with arcs give UAS and LAS."""
        columns = {"UPOS": "upos", "AllTags": "upos", "XPOS": "xpos", "UFeats": "feats", "Lemmas": "lemma"}
        present = {name for name, own in self.labels.items() if len(own.codes) > 1}
        kept = {n: own for n, own in found.items() if (own.first or own.second) and columns.get(n) in {None, *present}}
        layer = next((name.removesuffix("UAS") for name in kept if name.endswith(" UAS")), None)
        return {
            n.removeprefix(layer) if layer and n in (f"{layer}UAS", f"{layer}LAS") else n: own
            for n, own in kept.items()
        }

    def _count(self, name: str, *amounts: int) -> None:
        counts = self._counts.setdefault(name, [0, 0, 0, 0])
        for place, amount in enumerate(amounts):
            counts[place] += amount

    def _values(self, numbers: Sequence[int], a: _Side, b: _Side, pairs: Sequence[tuple[int, int]]) -> None:
        for name in dict.fromkeys(["deprel", *(name for own in (*a.run, *b.run) for name in own.columns)]):
            if name not in self.labels and name not in _STRUCTURE:
                self.labels[name] = Labels(len(self.places[0]))
        for name, labels in self.labels.items():
            for side, values in enumerate((a.labels(name), b.labels(name))):
                labels.add(side, (values[pair[side]] for pair in pairs))
        for word, _ in pairs:
            sentence = bisect_left(a.starts, word + 1) - 1
            self.places[0].append(numbers[sentence])
            self.places[1].append(word - a.starts[sentence])

    def _trees(
        self, a: _Side, b: _Side, pairs: Sequence[tuple[int, int]], twin: Mapping[int | None, int | None]
    ) -> None:
        lemmas, xpos = ((a.column(name), b.column(name)) for name in ("lemma", "xpos"))
        right, content = Counter[str](), 0
        for x, y in pairs:
            upos, feats = (own == other for own, other in zip(a.tags[x], b.tags[y], strict=True))
            lemma, tag = lemmas[0][x] in (ABSENT, lemmas[1][y]), xpos[0][x] == xpos[1][y]
            head = a.heads[x] is not None and a.heads[x] == twin.get(b.heads[y], _UNALIGNED)
            arc = head and a.relations[x] == b.relations[y]
            passed = {"UPOS": upos, "XPOS": tag, "UFeats": feats, "AllTags": upos and tag and feats, "Lemmas": lemma}
            passed |= {"UAS": head, "LAS": arc}
            if a.relations[x] in CONTENT_RELATIONS:
                content += 1
                own = [(word, a.relations[word], a.tags[word]) for word in a.helpers.get(x, ())]
                other = [(twin.get(word), b.relations[word], b.tags[word]) for word in b.helpers.get(y, ())]
                passed |= {"CLAS": arc, "MLAS": arc and upos and feats and own == other, "BLEX": arc and lemma}
            right.update(name for name, is_right in passed.items() if is_right)
        for name in "UPOS", "XPOS", "UFeats", "AllTags", "Lemmas":
            self._count(name, right[name], a.size, b.size, len(pairs))
        for name in "UAS", "LAS":  # Punctuation that a treebank leaves unattached is neither right nor wrong.
            attached = (side.size - side.heads.count(None) for side in (a, b))
            self._count(name, right[name], *attached, sum(a.heads[x] is not None for x, _ in pairs))
        for name in "CLAS", "MLAS", "BLEX":
            self._count(
                name, right[name], *(sum(r in CONTENT_RELATIONS for r in side.relations) for side in (a, b)), content
            )

    def _layers(self, a: _Side, b: _Side, edges: Mapping[int, int]) -> None:
        for name in dict.fromkeys(layer.name for own in (*a.run, *b.run) for layer in own.chunks):
            own, other = _chunks(a, name), _chunks(b, name)
            self._units(f"{name} chunks", [c[:2] for c in own], [c[:2] for c in other], edges)
            if any(chunk[2] for chunk in (*own, *other)) or f"{name} labelled" in self._counts:
                self._units(f"{name} labelled", [c[:3] for c in own if c[2]], [c[:3] for c in other if c[2]], edges)
            moved = {(edges.get(c[0]), edges.get(c[1])): c for c in other}
            both = [(c[3:], moved[c[:2]][3:]) for c in own if c[:2] in moved and c[3] is not None]
            same = [x[1] == y[1] for x, y in both if y[0] is not None and x[0] == tuple(map(edges.get, y[0]))]
            sizes = [sum(chunk[3] is not None for chunk in side) for side in (own, other)]
            if any(sizes):
                self._count(f"{name} UAS", len(same), *sizes, len(both))
                self._count(f"{name} LAS", sum(same), *sizes, len(both))
        for name, units in ("Spans", _spans), ("Phrases", _phrases):
            first, second = list(units(a)), list(units(b))
            if first or second:
                self._units(name, first, second, edges)

    def _units(
        self,
        name: str,
        first: Sequence[tuple[Any, ...]],
        second: Sequence[tuple[Any, ...]],
        edges: Mapping[int, int],
    ) -> None:
        """Things that start with a range of words."""
        moved = Counter((edges.get(start), edges.get(end), *rest) for start, end, *rest in second)
        self._count(name, (Counter(first) & moved).total(), len(first), len(second))
        self._unlabelled.add(name)


def _aligned(a: _Side, b: _Side) -> tuple[list[tuple[int, int]], dict[int, int], int]:
    """The pairs of words; the first side's place for each place between words of the second; the same written words.

    Written words pair if they cover the same characters. Around a multiword, the words with the same form pair.
    """
    if a.written == b.written and a.column("word") == b.column("word"):
        return [(n, n) for n in range(a.size)], {n: n for n in range(a.size + 1)}, len(a.written)
    pairs, edges, tokens = [], {0: 0} if a.size and b.size else {}, 0
    forms = [["".join(word.split()).lower() for word in side.column("word")] for side in (a, b)]
    for left, right in align(*([word for _, _, word in side.written] for side in (a, b))):
        if not (left and right):
            continue
        (x, x_end), (y, y_end) = ((s.written[r[0]][0], s.written[r[-1]][1]) for s, r in ((a, left), (b, right)))
        edges |= {y: x, y_end: x_end}
        tokens += len(left) == len(right) == 1
        if x_end - x == y_end - y == 1:
            pairs.append((x, y))
        elif x_end - x > len(left) or y_end - y > len(right):
            for i, j in sequences.matches(forms[0][x:x_end], forms[1][y:y_end]):
                pairs.append((x + i, y + j))
                for step in 0, 1:
                    edges.setdefault(y + j + step, x + i + step)
    return pairs, edges, tokens


def _moved(head: int | None, by: int, size: int) -> int | None:
    return head if head is None or head == ROOT else head + by if 0 <= head < size else None


@lru_cache(1 << 14)
def _universal(feats: str) -> frozenset[str]:
    return frozenset(pair for pair in feats.split("|") if pair.partition("=")[0] in _UNIVERSAL)


def _path(relation: str, short: bool) -> str:
    return ">".join(step.partition(":")[0] for step in relation.split(">")) if short else relation


def _chunks(side: _Side, name: str) -> list[tuple[int, int, str, tuple[int, ...] | None, str]]:
    """Each with its label, the range of its head, which is empty for the root, and its relation."""
    found = []
    for at, sentence in side.placed():
        if layer := sentence.layer(name):
            ranges: list[tuple[int, ...]] = [(at + chunk.start, at + chunk.end) for chunk in layer.chunks]
            for chunk, (head, relation) in zip(layer.chunks, trees.chunk_arcs(sentence, layer), strict=True):
                place = () if head == ROOT else ranges[head] if head is not None and 0 <= head < len(ranges) else None
                found.append((at + chunk.start, at + chunk.end, chunk.label, place, relation))
    return found


def _spans(side: _Side) -> Iterator[tuple[int, int, str]]:
    return ((at + span.start, at + span.end, span.label) for at, own in side.placed() for span in own.spans)


def _phrases(side: _Side) -> Iterator[tuple[int, int, str]]:
    for at, sentence in side.placed():
        for phrase, tokens in zip(sentence.phrases, phrase_ends(sentence), strict=True):
            if tokens:
                yield at + min(tokens), at + max(tokens) + 1, phrase.label
