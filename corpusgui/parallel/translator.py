"""Translating by the examples of a parallel corpus, as it is at this moment."""

import threading
from collections import ChainMap
from collections.abc import Collection, Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np

from corpusgui.base.errors import CorpusError
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.corpus import workers
from corpusgui.formats import segmenting, spaced
from corpusgui.model.sentence import Sentence
from corpusgui.parallel import decoding, language_model, parsing, patterns, pronouns, registering
from corpusgui.parallel.aligner import Aligned, Aligner, Kept, places_in
from corpusgui.parallel.combining import Candidate, Option
from corpusgui.parallel.decoding import Decoder
from corpusgui.parallel.dictionary import Thesaurus, folded
from corpusgui.parallel.examples import Examples, Origin, Span
from corpusgui.parallel.language_model import END, START, LanguageModel
from corpusgui.parallel.matching import Matcher
from corpusgui.parallel.trees import Tree
from corpusgui.parallel.weights import WEIGHTS

PRONOUNS, FLEXIBLE, LANGUAGE_MODEL = "pronouns", "flexible-matching", "language-model"
LONGEST_INPUT = 100
"""Tokens that are translated as one tree."""
LONGEST_LINE = 20_000
"""Characters."""
_STOPS = frozenset("。！？!?.")


class Part(NamedTuple):
    """How some tokens of the input were translated."""

    option: Option
    tokens: list[int]
    output: list[int]
    """The places of its words in the translation."""
    others: list[Option]

    @property
    def origin(self) -> Origin | None:
        return origin_of(self.option)


class Translation(NamedTuple):
    tree: Tree
    supplied: int
    """How many tokens at the tree's start are an estimated pronoun."""
    words: list[str]
    parts: list[Part]
    """From the root down."""

    def __str__(self) -> str:
        return " ".join(self.words)


def origin_of(option: Option) -> Origin | None:
    return option.source[0].origin(option.source[1]) if option.source else None


class _State(NamedTuple):
    aligned: Aligned
    kept: Kept
    bases: list[Examples]
    model: LanguageModel
    matcher: Matcher


class Translator:
    """`without` names the techniques to leave out: pronouns, flexible-matching or language-model."""

    def __init__(
        self, aligner: Aligner, thesaurus: str | PathLike[str] | None = None, *, without: Collection[str] = ()
    ) -> None:
        self.aligner = aligner
        self._thesaurus = Thesaurus(None if thesaurus is None else Path(thesaurus))
        self._without = set(without)
        self._lock = threading.Lock()
        self._state: _State | None = None
        self.weights = dict(WEIGHTS)
        if LANGUAGE_MODEL in without:  # The reward for length offsets what words cost there, and goes with it.
            self.weights |= dict.fromkeys([*decoding.FLUENCY, "length"], 0.0)

    def prepare(self, progress: Progress | None = None) -> None:
        """Build or open the examples ahead of the first sentence."""
        self._current(progress or Progress())

    def translate(self, line: str, progress: Progress | None = None) -> str:
        """A long line is translated sentence by sentence."""
        words = self.words(line, progress)
        pieces: list[list[str]] = [[]]
        for word, following in zip(words, [*words[1:], ""], strict=False):
            pieces[-1].append(word)
            is_end = word in _STOPS and following[:1].isalnum() and len(words) > patterns.LONGEST
            if is_end or len(pieces[-1]) == LONGEST_INPUT:
                pieces.append([])
        return " ".join(str(self._translation(piece, {}, progress)) for piece in pieces if piece)

    def explain(
        self, sentence: str, chosen: Mapping[Span, Option] | None = None, progress: Progress | None = None
    ) -> Translation:
        """`chosen` has options from `Part.others` that must be used, by their spans."""
        if not 0 < len(words := self.words(sentence, progress)) <= LONGEST_INPUT:
            raise CorpusError(tr("Give one sentence, of up to {} words.", LONGEST_INPUT))
        return self._translation(words, chosen or {}, progress)

    def words(self, line: str, progress: Progress | None = None) -> list[str]:
        """Divided as the examples are."""
        if len(line) > LONGEST_LINE:
            raise CorpusError(tr("This line is longer than the limit of {:,} characters.", LONGEST_LINE))
        matcher, tokens = self._current(progress or Progress()).matcher, line.replace("\0", " ").split()
        is_japanese = self.aligner.languages[0] == parsing.JAPANESE
        if is_japanese and len(tokens) > 1 and not spaced.is_running(line):
            return tokens
        divide = matcher.divided if is_japanese else segmenting.words_of
        return [word for own in tokens for word in ([own] if folded(own) in matcher.counts else divide(own))]

    def decoder(self, words: list[str], progress: Progress | None = None) -> Decoder:
        state, aligner = self._current(progress or Progress()), self.aligner
        [tree] = parsing.parse([Sentence({"word": tuple(words)})], aligner.languages[0], Progress(), aligner.model)
        pronoun = () if PRONOUNS in self._without else pronouns.omitted(tree)
        tree = pronouns.supplied(parsing.with_heads(tree), pronoun)
        variants = [] if FLEXIBLE in self._without else list(state.matcher.variants(tree))
        return Decoder(tree, len(pronoun), variants, state.bases, state.model, aligner.dictionary, self.weights)

    def _translation(self, words: list[str], chosen: Mapping[Span, Option], progress: Progress | None) -> Translation:
        decoder = self.decoder(words, progress)
        best = (decoder.best(chosen) or decoder.best({}))[0]
        output: list[str] = []
        parts = sorted(_parts(best, decoder, output), key=lambda part: part.option.span[0] - part.option.span[1])
        return Translation(decoder.tree, decoder.supplied, output, parts)

    def _current(self, progress: Progress) -> _State:
        with self._lock:
            aligned, known = self.aligner.aligned(progress), self._state
            if known and known.aligned is aligned:
                return known
            pairing, with_pronouns = aligned.pairing, PRONOUNS not in self._without
            if not len(pairing.numbers):
                raise CorpusError(tr("No sentence has a translation, so there are no examples."))
            path = self.aligner.path.with_suffix(".examples" if with_pronouns else ".plain-examples")
            kept = known.kept if known else Kept.read(path)
            if not (kept and kept.lists["build"] == aligned.kept.lists["build"] and kept.serves(pairing)):
                with workers.uncollected():
                    pairs = self.aligner.pairs(aligned, pairing.numbers.tolist(), progress)
                    lists, stored = registering.register(pairs, progress, with_pronouns)
                stored |= language_model.train(stored["target_words"], stored["target_starts"])
                kept = Kept({**lists, **aligned.kept.lists}, {**stored, "prints": pairing.prints}).written(path)
            bases = [
                Examples(*kept, np.append(pairing.numbers, [-1])[places_in(pairing.prints, kept.stored["prints"])])
            ]
            if len(changed := pairing.numbers[kept.places(pairing) < 0]):
                pairs = self.aligner.pairs(aligned, changed.tolist(), progress)
                bases.append(Examples(*registering.register(pairs, progress, with_pronouns, kept.stored), changed))
            model = known.model if known and known.kept is kept else LanguageModel(kept.lists["targets"], kept.stored)
            counts, spellings = (ChainMap(*(own.lists[name] for own in bases)) for name in ("sources", "spellings"))
            matcher = Matcher(
                counts, int(kept.stored["source_starts"][-1]) + 1, spellings, self.aligner.dictionary, self._thesaurus
            )
            self._state = _State(aligned, kept, bases, model, matcher)
            return self._state


def _parts(candidate: Candidate, decoder: Decoder, output: list[str]) -> Iterator[Part]:
    """Adds the words to `output` on the way."""
    option, places = candidate.option, []
    for item in option.wording:
        if isinstance(item, int):
            yield from _parts(candidate.fillers[item], decoder, output)
        elif item not in (START, END):
            places.append(len(output))
            output.append(item)
    if tokens := [n for n in range(*option.span) if not any(start <= n < end for start, end in option.slots)]:
        option = option._replace(wording=tuple(item for item in option.wording if item not in (START, END)))
        others = {(own.slots, own.wording): own for own in sorted(decoder.options(option.span), key=lambda o: o.score)}
        others.pop((option.slots, option.wording), None)
        joins = decoding.STRAIGHT, decoding.INVERTED
        ranked = sorted((own for own in others.values() if own.kind not in joins), key=lambda own: -decoder.hope(own))
        yield Part(option, tokens, places, ranked)
