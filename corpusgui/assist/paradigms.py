"""Stems, affixes and paradigms, learned from nothing but a list of words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import pairwise
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np
import regex

from corpusgui.assist import paradigm_splits, paradigm_words
from corpusgui.assist.paradigm_chains import SUFFIX
from corpusgui.assist.paradigm_cuts import LONGEST, NULL, Cuts
from corpusgui.assist.paradigm_decisions import Decisions
from corpusgui.assist.paradigm_matrix import Matrix, signatures
from corpusgui.assist.paradigm_words import has_letter, normalised
from corpusgui.base.errors import CorpusError
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count, either, quoted
from corpusgui.corpus.corpus import Corpus
from corpusgui.index.arrays import Array
from corpusgui.query import frequencies

METHODS = {"chains": paradigm_splits.by_chains, "paper": paradigm_splits.by_matrix}
MOST_LETTERS = 30_000_000
_DASH = regex.compile(r"(\p{Pd}+)")

Words = Corpus | str | PathLike[str] | Mapping[str, int] | Iterable[str]


class Paradigm(NamedTuple):
    suffixes: tuple[str, ...]
    """Sorted. The empty one says that the stem is a word."""
    stems: tuple[str, ...]


class Association(NamedTuple):
    suffixes: list[str]
    """From the one with most stems."""
    stems: list[int]
    counts: Array
    """How many stems take both of two suffixes. The diagonal is 0."""


def learn_paradigms(
    words: Words, *, method: str = "chains", decisions: Decisions | None = None, progress: Progress | None = None
) -> "Morphology":
    """From a corpus, a file, words with counts, or words. A corpus or a file has its kept decisions by default."""
    if isinstance(words, str | PathLike) and paradigm_words.is_corpus(Path(words)):
        with Corpus(words, progress) as corpus:
            return learn_paradigms(corpus, method=method, decisions=decisions, progress=progress)
    if isinstance(words, Corpus):
        decisions = decisions or Decisions.of(words.path)
        words = words_of(words, progress)
    elif isinstance(words, str | PathLike):
        decisions = decisions or Decisions.of(Path(words))
        words = paradigm_words.read(Path(words))
    return Morphology(Counter(words), method, decisions or Decisions(), progress or Progress())


def words_of(corpus: Corpus, progress: Progress | None = None) -> Counter[str]:
    table = frequencies.count(corpus.view.index, ["word"], progress=progress)
    return Counter(dict(zip(table.strings("word"), table.columns[frequencies.COUNT].tolist(), strict=True)))


class Morphology:
    def __init__(self, counts: Mapping[str, int], method: str, decisions: Decisions, progress: Progress) -> None:
        if method not in METHODS:
            raise CorpusError(tr("There is no method {}. Choose {}.", quoted(method), either(METHODS)))
        if (letters := sum(map(len, counts))) > MOST_LETTERS:
            raise CorpusError(tr("The distinct words have {:,} letters, and the limit is {:,}.", letters, MOST_LETTERS))
        self.counts, self.method, self.decisions = counts, method, decisions
        progress.report(tr("Reading words"))
        parts = {part for word in counts for part in self.parts(normalised(word))}
        words = sorted(part for part in parts if len(part) <= LONGEST and has_letter(part) and "\0" not in part)
        if not words:
            raise CorpusError(tr("There are no words to learn from."))
        self.numbers = {word: number for number, word in enumerate(words)}
        self.cuts = Cuts(words, progress)
        self._learn(progress)

    def __repr__(self) -> str:
        return f"<{count(len(self.counts), 'word')}, {count(len(self.paradigms), 'paradigm')}>"

    def parts(self, word: str) -> list[str]:
        """A hyphen is a piece of its own, except in the paper's method."""
        return [word] if self.method == "paper" or word.isalpha() else [*filter(None, _DASH.split(word))]

    def segment(self, word: str) -> list[str]:
        """Pieces that join up to the word as it is given. A word that was not learned from stays whole."""
        form, edges, start = normalised(word), [0], 0
        for part in self.parts(form):
            bits = self._bits[self.numbers[part]] if part in self.numbers else 0
            edges += [start + at for at in range(1, bits.bit_length()) if bits >> at & 1]
            edges.append(start := start + len(part))
        if len(edges) <= 2 or len(word) > 10 * LONGEST:
            return [word]
        if not word.isascii() and form != word:
            places = {len(normalised(word[:at])): at for at in range(len(word) + 1)}
            edges = [0, *sorted({places[edge] for edge in edges[1:-1] if edge in places} - {len(word)}), len(word)]
        return [word[start:end] for start, end in pairwise(edges)]

    def segments(self) -> Iterator[tuple[str, list[str]]]:
        """Each distinct word, in the order of the input."""
        return ((word, self.segment(word)) for word in self.counts)

    def lemma(self, word: str) -> str:
        """The word that this one's suffixes lead back to, as it is most often written. Prefixes stay."""
        *before, last = self.parts(form := normalised(word)) or [""]
        if last not in self.numbers:
            return word
        base = "".join(before) + self.cuts.words[self._bases[self.numbers[last]]]
        return self._usual.get(base, word if base == form else base)

    def explain(self, word: str) -> str:
        """Why the word was split as it was, or was not."""
        from corpusgui.assist.paradigm_reasons import explained

        return explained(self, word)

    @cached_property
    def paradigms(self) -> list[Paradigm]:
        """Each set of suffixes with the stems that take exactly those. The set with most stems is first."""
        stems = defaultdict(list)
        for stem, suffixes in self.suffixes_of.items():
            stems[suffixes].append(stem)
        found = [Paradigm(suffixes, tuple(own)) for suffixes, own in stems.items()]
        return sorted(found, key=lambda own: (-len(own.stems), -len(own.suffixes), own.suffixes))

    @cached_property
    def suffixes_of(self) -> dict[str, tuple[str, ...]]:
        """For each stem that has two or more."""
        found, cuts, own = defaultdict(list), self.cuts, self._pairs()
        for number, at in zip(cuts.word[own].tolist(), cuts.at[own].tolist(), strict=True):
            found[cuts.words[number][:at]].append(cuts.words[number][at:])
        return {stem: tuple(sorted(found[stem])) for stem in sorted(found)}

    @cached_property
    def matrix(self) -> Matrix:
        own = self._pairs()
        return Matrix(self.cuts.head[own], self.cuts.tail[own])

    @cached_property
    def association(self) -> Association:
        matrix = self.matrix
        return Association([*map(self.cuts.ending, matrix.suffixes.tolist())], matrix.stems.tolist(), matrix.counts)

    def stems(self, *suffixes: str) -> list[str]:
        """Those that take all of these."""
        wanted = set(suffixes)
        return sorted(stem for own in self.paradigms if wanted.issubset(own.suffixes) for stem in own.stems)

    def forms(self, stem: str, suffixes: Iterable[str] | None = None) -> list[str]:
        """The words of a stem, in each way that they are written."""
        own = self.suffixes_of.get(stem, ()) if suffixes is None else suffixes
        return [word for suffix in own for word in self._spellings.get(stem + suffix, ())]

    def place(self, word: str) -> tuple[str, str]:
        """The word or the stem that this one is made from, and its last suffix. Without one, the word itself."""
        number = self.numbers.get(form := normalised(word))
        if number is None or self.splits.cut[number] < 0 or self.splits.kind[number] != SUFFIX:
            return form, ""
        at, parent = self.cuts.at[self.splits.cut[number]], self.splits.parent[number]
        return self.cuts.words[parent] if parent >= 0 else form[:at], form[at:]

    @cached_property
    def lack(self) -> str:
        """What to tell the user if there is no paradigm, and otherwise nothing."""
        return (
            tr(
                "Found no paradigm in {}. One needs two stems that share two endings, as walk, walks, talk "
                "and talks do.",
                count(len(self.counts), "word"),
            )
        ) * (not len(self._pairs()))

    def _learn(self, progress: Progress) -> None:
        cuts, decisions = self.cuts, self.decisions
        cuts.allowed &= ~np.isin(cuts.tail, cuts.endings(decisions.suffixes("rejected")))
        trusted = np.isin(cuts.tail, cuts.endings(decisions.suffixes("accepted"))) & (cuts.head_word[cuts.head] >= 0)
        for suffixes in decisions.paradigms("accepted"):
            own = np.flatnonzero(np.isin(cuts.tail, cuts.endings(suffixes)))
            trusted[own[np.bincount(cuts.head[own])[cuts.head[own]] == len(suffixes)]] = True
        rejected = [np.sort(cuts.endings(suffixes)) for suffixes in decisions.paradigms("rejected")]
        self.refused: set[int] = set()
        """The cuts that would have made a rejected paradigm."""
        self.splits = METHODS[self.method](cuts, trusted & cuts.allowed, progress)
        while len(unwanted := self._in_paradigms(rejected)):
            cuts.allowed[unwanted] = False
            if self.refused:
                self.splits.put(cuts.word[unwanted], -1, -1, paradigm_splits.Why.NO_SPLIT)
            else:
                self.splits = METHODS[self.method](cuts, trusted & cuts.allowed, progress)
            self.refused.update(unwanted.tolist())
        self._bits: list[int] = self.splits.boundaries(cuts, self.method != "paper").tolist()

    def _in_paradigms(self, paradigms: list[Array]) -> Array:
        """The splits whose stems have exactly one of these sets of suffixes."""
        if not (paradigms := [own for own in paradigms if own[0] >= 0]):
            return np.empty(0, np.int64)
        cuts, own = self.cuts, self._pairs()
        models = [np.full(len(suffixes), cuts.heads + number) for number, suffixes in enumerate(paradigms)]
        sets = signatures(np.concatenate([cuts.head[own], *models]), np.concatenate([cuts.tail[own], *paradigms]))
        return own[np.isin(sets[: len(own)], sets[len(own) :]) & (cuts.tail[own] != NULL)]

    def _pairs(self) -> Array:
        """The cuts of the stems that have two suffixes or more, NULL included."""
        cuts, own = self.cuts, self.splits.cut[self.splits.suffixed]
        bare = np.unique(cuts.head_word[cuts.head[own]])
        own = np.concatenate([cuts.lasts[bare[bare >= 0]], own])
        return own[np.bincount(cuts.head[own])[cuts.head[own]] > 1]

    @cached_property
    def _bases(self) -> list[int]:
        cuts, words = self.cuts, self.splits.suffixed
        bases, parents = np.arange(len(cuts.words)), self.splits.parent[words]
        if self.method == "paper":  # It has no parents where the stem is no word. The shortest form stands in.
            stems, order = cuts.head[self.splits.cut[words]], np.argsort(-cuts.sizes[words], kind="stable")
            shortest = np.zeros(cuts.heads, np.int64)
            shortest[stems[order]] = words[order]
            parents = np.where(parents < 0, shortest[stems], parents)
        bases[words] = np.where(parents < 0, words, parents)
        for _ in range(LONGEST.bit_length()):
            bases = bases[bases]
        return list(bases.tolist())

    @cached_property
    def _spellings(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for word in self.counts:
            form = normalised(word)
            for part in {form, *self.parts(form)}:
                found[part].append(word)
        return found

    @cached_property
    def _usual(self) -> dict[str, str]:
        """A word that is ever written in its normalised form has that, since capitals also start sentences."""
        order = sorted(self.counts, key=lambda word: (word == word.lower(), self.counts[word]))
        return {normalised(word): word for word in order}
