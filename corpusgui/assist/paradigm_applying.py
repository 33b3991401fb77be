"""Writing what was learned into a corpus, and finding the lemmas that disagree with it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import accumulate, repeat
from typing import Any, NamedTuple

import numpy as np

from corpusgui.assist.paradigm_decisions import shown
from corpusgui.assist.paradigm_words import has_letter, normalised
from corpusgui.assist.paradigms import Morphology
from corpusgui.assist.suggestions import Suggestion, column_of
from corpusgui.base.errors import CorpusError, Refused
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import quoted, some
from corpusgui.corpus.corpus import Corpus
from corpusgui.index.index import Index
from corpusgui.model import edits
from corpusgui.model.features import ABSENT
from corpusgui.model.sentence import Sentence
from corpusgui.query import frequencies
from corpusgui.query.hits import Hits

TARGETS = {"lemmas": tr("Set lemmas"), "segments": tr("Set segmentations"), "tokens": tr("Split tokens")}
_BLOCK = 5000
_USUALLY = 0.8


class Planned(NamedTuple):
    word: str
    old: str
    new: str
    tokens: int


class Applied(NamedTuple):
    sentences: int
    refused: Mapping[int, str]
    """The sentences that could not take the change, and why."""


class Application:
    """Lemmas, a segmentation attribute or split tokens. Values that are there stay, unless `overwrite`."""

    def __init__(
        self, corpus: Corpus, morphology: Morphology, target: str, *, attribute: str = "", overwrite: bool = False
    ) -> None:
        if target not in TARGETS:
            raise CorpusError(tr("Cannot apply paradigms as {}. Choose one of {}.", quoted(target), ", ".join(TARGETS)))
        self._corpus, self._morphology, self._target, self._overwrite = corpus, morphology, target, overwrite
        segments = attribute or segments_attribute(corpus)
        self._attribute = {"lemmas": "lemma", "segments": segments, "tokens": "word"}[target]
        if target == "segments" and segments in ("word", "form", "head"):
            raise Refused(tr("A segmentation cannot take the place of {}. Name another attribute.", segments))

    def preview(self, progress: Progress | None = None) -> list[Planned]:
        """What would change, from the commonest word."""
        index, planned = self._corpus.view.index, []
        for word, old, tokens in _counted(index, ["word", self._attribute], progress):
            is_open = self._overwrite or old == ABSENT or self._target == "tokens"
            if is_open and has_letter(word) and (new := self._value(word)) != old:
                planned.append(Planned(word, old, new, tokens))
        return planned

    def run(self, progress: Progress | None = None) -> Applied:
        """One change, which one undo takes back."""
        values, jobs = {(own.word, own.old): own.new for own in self.preview(progress)}, {}
        for number, tokens in _sentences(self._corpus.view.index, ["word", self._attribute], progress):
            if own := {token: values[key] for token, key in enumerate(tokens) if key in values}:
                jobs[number] = partial(_split, own) if self._target == "tokens" else partial(_set, self._attribute, own)
        name = tr("{} from paradigms", TARGETS[self._target])
        revised = self._corpus.revise(name, jobs, skip_refused=True, progress=progress)
        if revised.refused and not revised.changed:
            raise Refused(next(iter(revised.refused.values())))
        return Applied(revised.changed, revised.refused)

    def _value(self, word: str) -> str:
        if self._target == "lemmas":
            return self._morphology.lemma(word)
        pieces = self._morphology.segment(word)
        if self._target == "tokens":
            return word if " " in word else " ".join(pieces)
        return "-".join(piece for piece in pieces if piece != "-")


def segments_attribute(corpus: Corpus) -> str:
    """Universal Dependencies has a name for it."""
    return "misc.MSeg" if corpus.view.index.attribute("misc") else "segments"


def hits_of(corpus: Corpus, words: Iterable[str], title: str) -> Hits:
    return Hits(
        title, corpus.numbering, frequencies.occurrences(corpus.view.index, *({"word": word} for word in words))
    )


def disagreeing_lemmas(corpus: Corpus, morphology: Morphology, progress: Progress | None = None) -> list[Suggestion]:
    """Tokens whose lemma is not that of their stem's other forms, though with their suffix and tag it usually is."""
    index, names = corpus.view.index, ["word", "pos", "lemma"]
    rows = [row for row in _counted(index, names, progress) if row[2] != ABSENT]
    if not rows:
        raise CorpusError(tr("This corpus has no lemmas to check."))
    places = {word: morphology.place(word) for word, *_ in rows}
    families: dict[tuple[str, str], dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for word, tag, lemma, tokens in rows:
        families[places[word][0], tag][normalised(word)][lemma] += tokens
    agreeing: Counter[tuple[str, str]] = Counter()
    compared: Counter[tuple[str, str]] = Counter()
    odd = {}
    for word, tag, lemma, _ in rows:
        (family, suffix), form = places[word], normalised(word)
        others = {own: lemmas for own, lemmas in families[family, tag].items() if own != form}
        if not others:
            continue
        compared[suffix, tag] += 1
        if any(normalised(lemma) == normalised(own) for lemmas in others.values() for own in lemmas):
            agreeing[suffix, tag] += 1
        elif suffix or len(others) > 1:
            usual = {own: lemmas.most_common(1)[0][0] for own, lemmas in others.items()}
            proposed, votes = Counter(usual.values()).most_common(1)[0]
            if 2 * votes > len(others) and (votes > 1 or normalised(proposed) == family):
                odd[word, tag, lemma] = proposed, [own for own in usual if usual[own] == proposed]
    found = {}
    for key, (proposed, forms) in odd.items():
        kind = places[key[0]][1], key[1]
        if (share := agreeing[kind] / compared[kind]) >= _USUALLY:
            has = (tr("{} has the lemma {}") if len(forms) == 1 else tr("{} have the lemma {}")).format(
                some(forms), proposed
            )
            those = tr("the forms") if kind[1] == ABSENT else tr("the {} forms", kind[1])
            reason = tr(
                "{}, and {:.0%} of {} with {} share a lemma with their paradigm.", has, share, those, shown(kind[0])
            )
            found[key] = key[2], proposed, share * (1 - 0.25 / len(forms)), reason
    suggestions = [
        Suggestion(number, token, "lemma", *found[key])
        for number, tokens in _sentences(index, names, progress)
        for token, key in enumerate(tokens)
        if key in found
    ]
    return sorted(suggestions, key=lambda own: -own.score)


def _known(index: Index, names: list[str]) -> list[str | None]:
    """The index has a feature under its own name, without its bundle's."""
    return [index.attribute(name.removeprefix("misc.").removeprefix("feats.")) for name in names]  # untranslated


def _counted(index: Index, names: list[str], progress: Progress | None) -> list[tuple[Any, ...]]:
    """The combinations of values with their counts. An attribute may be named twice, or not be there yet."""
    known = _known(index, names)
    table = frequencies.count(index, list(dict.fromkeys(filter(None, known))), progress=progress)
    columns = [table.strings(name) if name else [ABSENT] * len(table) for name in known]
    return list(zip(*columns, table.columns[frequencies.COUNT].tolist(), strict=True))


def _sentences(index: Index, names: list[str], progress: Progress | None) -> Iterator[tuple[int, Iterable[Any]]]:
    """Each sentence's number, and these values for each of its tokens."""
    for start in range(0, index.sentences, _BLOCK):
        (progress or Progress()).report(tr("Finding the words"), start, index.sentences)
        numbers = np.arange(start, min(start + _BLOCK, index.sentences))
        columns = [
            column_of(index, name, numbers) if name else [repeat(ABSENT)] * len(numbers)
            for name in _known(index, names)
        ]
        for number, *values in zip(numbers.tolist(), *columns, strict=True):
            yield number, zip(*values, strict=False)


def _set(attribute: str, values: Mapping[int, str], sentence: Sentence) -> tuple[Sentence, None]:
    for token, value in values.items():
        sentence = edits.set_attribute(sentence, token, attribute, value)
    return sentence, None


def _split(values: Mapping[int, str], sentence: Sentence) -> tuple[Sentence, None]:
    for token, pieces in reversed(list(values.items())):
        for at in reversed(list(accumulate(map(len, pieces.split(" ")[:-1])))):
            sentence = edits.split_token(sentence, token, at)
    return sentence, None
