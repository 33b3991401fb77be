"""The links of a parallel corpus, kept in the cache and up to date with every edit."""

import hashlib
import os
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import product
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from corpusgui.base import files, workspace
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.corpus import workers
from corpusgui.formats import segmenting
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.parallel import aligning, parsing, patterns, trees
from corpusgui.parallel.aligning import Pair
from corpusgui.parallel.dictionary import Dictionary
from corpusgui.parallel.links import pharaoh
from corpusgui.parallel.pairing import Pairing, Parallel
from corpusgui.parallel.trees import Link, Tree
from corpusgui.query import tables
from corpusgui.query.hits import Hit, Hits

_VERSION = 2
"""Raise it when the same pairs would give other links or examples."""
_MOST_CHANGED = 500


class Kept(NamedTuple):
    """Arrays in the cache, made from the pairs that have the `prints` among them."""

    lists: Mapping[str, Any]
    stored: Mapping[str, Array]

    @staticmethod
    def read(path: Path) -> "Kept | None":
        with suppress(OSError, ValueError, TypeError):
            return Kept(*arrays.read(path))
        return None

    def written(self, path: Path) -> "Kept":
        with suppress(OSError), files.replacing(path) as file:
            arrays.write(file, *self)
        return self

    def places(self, pairing: Pairing) -> Array:
        """For each pair, its place here, or -1."""
        return places_in(self.stored["prints"], pairing.prints)

    def serves(self, pairing: Pairing) -> bool:
        """A few pairs that have changed are worked out on their own."""
        changed = max(int((self.places(pairing) < 0).sum()), len(self.stored["prints"]) - len(pairing.prints))
        return changed <= min(len(pairing.prints) // 20, _MOST_CHANGED)


def places_in(prints: Array, wanted: Array) -> Array:
    order = np.argsort(prints, kind="stable")
    return np.append(order, [-1])[arrays.places(prints[order], wanted)]


class Beside(NamedTuple):
    """The translation of a hit."""

    words: Sequence[str]
    marked: set[int]


class Aligned(NamedTuple):
    """The links in one state of the corpora. Any thread may read them."""

    pairing: Pairing
    kept: Kept
    places: Array
    recent: Mapping[int, Sequence[Link]]
    """Of the pairs that are not among those kept, by their prints."""

    def links(self, number: int) -> list[Link]:
        if self.pairing.partners[number] < 0:
            return []
        row = np.searchsorted(self.pairing.numbers, number)
        if (place := self.places[row]) < 0:
            return list(self.recent[int(self.pairing.prints[row])])
        start, end = self.kept.stored["starts"][place : place + 2]
        return [(i, j) for i, j in self.kept.stored["links"].reshape(-1, 2)[start:end].tolist()]

    def beside(self, hit: Hit) -> Beside:
        if self.pairing.partners[hit.number] < 0:
            return Beside((), set())
        return Beside(self.pairing.words(hit.number)[1], {j for i, j in self.links(hit.number) if i in hit.marked})

    def table(self, hits: Hits, progress: Progress | None = None) -> tuple[Sequence[str], tables.Rows]:
        """The concordance, with the translation and its aligned words."""
        names, rows = hits.table(progress)
        both = zip(rows, map(self.beside, hits), strict=True)
        return (*names, "translation", "aligned"), (
            (*row, " ".join(words), " ".join(words[j] for j in sorted(marked))) for row, (words, marked) in both
        )


class Aligner:
    """With `project`, an English side without trees is not parsed even if spaCy has a model."""

    def __init__(
        self,
        parallel: Parallel,
        dictionary: str | PathLike[str] | None = None,
        *,
        project: bool = False,
        disambiguate: bool = True,
    ) -> None:
        self.parallel = parallel
        self.dictionary = Dictionary(Path(dictionary)) if dictionary is not None else None
        self.model = "" if project else parsing.english_model()
        self._disambiguate = disambiguate
        self._lock = threading.RLock()
        self._aligned: Aligned | None = None
        pairing = parallel.pairing()
        sample = [pairing.words(number) for number in pairing.numbers[:: len(pairing.numbers) // 100 + 1].tolist()]
        self.languages = [parsing.language_of([sides[side] for sides in sample]) for side in (0, 1)]
        key = [_VERSION, parallel.source.path, parallel.target.path, parallel.languages, self.languages, self.model]
        key += [self.dictionary and self.dictionary.digest, disambiguate, segmenting.has_japanese_tagger()]
        self.path = workspace.cache_folder() / f"parallel-{hashlib.sha256(ascii(key).encode()).hexdigest()[:32]}.links"

    def aligned(self, progress: Progress | None = None) -> Aligned:
        with self._lock:
            pairing, known, progress = self.parallel.pairing(), self._aligned, progress or Progress()
            if known and known.pairing is pairing:
                return known
            kept = known.kept if known else Kept.read(self.path)
            if not (kept and kept.serves(pairing)):
                with workers.uncollected():
                    kept = self._built(pairing, progress).written(self.path)
            places, recent = kept.places(pairing), dict(known.recent if known else {})
            rows = [row for row in np.flatnonzero(places < 0) if int(pairing.prints[row]) not in recent]
            new = self._align(pairing, pairing.numbers[rows].tolist(), progress, partial(_learned, kept))
            recent |= {int(pairing.prints[row]): pair.links for row, pair in zip(rows, new, strict=True)}
            self._aligned = Aligned(pairing, kept, places, recent)
            return self._aligned

    def lines(self, first: int = 0, phrases: bool = False, progress: Progress | None = None) -> list[str]:
        """Pharaoh lines, counted from `first`. A sentence without a translation has an empty one."""
        aligned = self.aligned(progress)
        pairing, numbers = aligned.pairing, aligned.pairing.numbers.tolist()
        links = map(aligned.links, numbers)
        if phrases:
            links = map(_phrase_links, self.pairs(aligned, numbers, progress or Progress()))
        lines = [""] * pairing.size
        for number, own in zip(numbers, links, strict=True):
            lines[pairing.lines[number]] = pharaoh(own, first)
        return lines

    def pair(self, number: int) -> Pair:
        """The trees and the links of a source sentence and its translation."""
        aligned = self.aligned()
        aligned.pairing.words(number)
        return self.pairs(aligned, [number], Progress())[0]

    def pairs(self, aligned: Aligned, numbers: Sequence[int], progress: Progress) -> list[Pair]:
        found = []
        for number, pair in zip(numbers, self._parsed(aligned.pairing, numbers, progress), strict=True):
            source, target, links = pair.source, pair.target, aligned.links(number)
            target = target if target.heads else replace(target, heads=trees.projected(source, target, links))
            found.append(Pair(source, target, links, pair.is_set))
        return found

    def toggle(self, number: int, link: Link) -> None:
        """Add a link, or remove it. From then on all the links of this pair are the user's."""
        aligned = self.aligned()
        (source, target), links = aligned.pairing.words(number), set(aligned.links(number))
        words = ("".join(side[token : token + 1]) for side, token in zip((source, target), link, strict=True))
        name = tr("Unlink {} and {}") if link in links else tr("Link {} and {}")
        self.parallel.set_links({number: links ^ {link}}, name.format(*words))

    def _parsed(self, pairing: Pairing, numbers: Sequence[int], progress: Progress) -> list[Pair]:
        sides = [
            parsing.parse(list(view.sentences(own)), language, progress, self.model)
            for view, own, language in zip(
                pairing.views, (numbers, pairing.partners[list(numbers)].tolist()), self.languages, strict=True
            )
        ]
        given = map(pairing.set_links, numbers)
        return [
            Pair(parsing.with_heads(source), target, links or (), links is not None)
            for source, target, links in zip(*sides, given, strict=True)
        ]

    def _align(self, pairing: Pairing, numbers: Sequence[int], progress: Progress, learned: Any = None) -> list[Pair]:
        pairs = self._parsed(pairing, numbers, progress)
        return aligning.align(pairs, self.dictionary, progress, self._disambiguate, learned)

    def _built(self, pairing: Pairing, progress: Progress) -> Kept:
        pairs = self._align(pairing, pairing.numbers.tolist(), progress)
        ours = patterns.codes(pair.source.lemmas[i] for pair in pairs for i, _ in pair.links)
        theirs = patterns.codes(pair.target.lemmas[j] for pair in pairs for _, j in pair.links)
        keys, first, counts = np.unique(ours * patterns.MIXER + theirs, return_index=True, return_counts=True)
        every = np.sort(patterns.codes(lemma for pair in pairs for lemma in pair.source.lemmas))
        stored = {
            "prints": pairing.prints,
            "starts": arrays.offsets(np.array([len(pair.links) for pair in pairs], np.int64)),
            "links": np.array([link for pair in pairs for link in pair.links], np.int16).ravel(),
            "keys": keys,
            "shares": counts / (np.searchsorted(every, ours[first], "right") - np.searchsorted(every, ours[first])),
        }
        return Kept({"build": os.urandom(8).hex()}, stored)


def _phrase_links(pair: Pair) -> list[Link]:
    return [link for own in aligning.correspondences(pair) for link in product(*own)] if pair.links else []


def _learned(kept: Kept, source: Tree, target: Tree) -> dict[Link, float]:
    """How often the corpus links each source word to each target word."""
    keys = patterns.codes(source.lemmas)[:, None] * patterns.MIXER + patterns.codes(target.lemmas)
    places = arrays.places(kept.stored["keys"], keys)
    shares = kept.stored["shares"]
    return {(i, j): min(float(shares[places[i, j]]), 1) for i, j in np.argwhere(places >= 0).tolist()}
