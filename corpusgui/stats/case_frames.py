"""Which slots a predicate's occurrences have together, and the words that fill them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corpusgui.base.errors import CorpusError
from corpusgui.base.language import marked, tr
from corpusgui.base.progress import Progress
from corpusgui.corpus import targets
from corpusgui.corpus.readable import Readable, Scope
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import Link
from corpusgui.query.frequencies import COUNT
from corpusgui.query.matches import Found
from corpusgui.stats import grouping
from corpusgui.stats.graph import Graph, unit_arcs
from corpusgui.stats.grouping import Types, largest_first
from corpusgui.stats.items import Items
from corpusgui.stats.sketches import Word, lemma_attribute, occurrences, top_few, why_empty
from corpusgui.stats.stream import Coded, Part, Stream
from corpusgui.stats.table import Table

SOURCES = ("auto", "links", "arcs")
_NO_ARGUMENT = re.compile(r"=|(?i:coref|anaphor|bridg)|(?:修飾|ノ？?|トイウ)≒?\Z")
_ORDER = "nsubj csubj expl iobj obj compound ccomp xcomp は が を に と で ガ２ ガ ヲ ニ ト デ".split()  # noqa: SIM905  # untranslated
_FILLERS_NAMED = 3
_SENTENCES_SEARCHED = 100
"""For an argument in another sentence. Beyond them, the word that the link itself gives is taken."""


class _Links(NamedTuple):
    predicates: Array
    arguments: Array
    """0 for one that is not in the sentence."""
    labels: Coded


class _Arguments:
    """The predicates in corpus order, and their arguments."""

    def __init__(self, part: Part, word: Word | None, pos: str, source: str, relations: Sequence[str]) -> None:
        if source not in SOURCES:
            raise CorpusError(tr("Frames come from {}.", ", ".join(SOURCES)))
        self.part, self.graph = part, Graph.of(part.stream)
        tokens = occurrences(part, word, pos)
        self.why_empty = why_empty(part, word, pos, tokens)
        links = part.stream.once(_Links, lambda: _links(part.stream))
        own = np.flatnonzero(np.isin(links.predicates, tokens)) if source != "arcs" else np.empty(0, np.intp)
        self.is_linked = source == "links" or bool(len(own))
        if self.is_linked:
            self.predicates = np.union1d(tokens[self.graph.is_content(tokens)], links.predicates[own])
            owners, fillers = np.searchsorted(self.predicates, links.predicates[own]), links.arguments[own]
            lexicon, ids = links.labels.lexicon, links.labels.ids[own]
            is_slot = np.array([not relations or label in relations for label in lexicon.values.all()])
        else:
            self.predicates = tokens[self.graph.is_content(tokens)]
            owners, fillers = self.graph.dependents(self.predicates)
            lexicon, ids = self.graph.labels.lexicon, self.graph.labels.ids.take(fillers)
            is_slot = self.graph.labelled(relations) if relations else self.graph.is_slot
        kept = is_slot.take(ids)
        self.owners, self.fillers, self.slots = owners[kept], fillers[kept], Coded(lexicon, ids[kept])
        self.places = np.argsort(np.argsort([_order(label) for label in lexicon.values.all()], kind="stable"))
        keys, samples = np.unique(self.owners << 32 | self.places[self.slots.ids], return_index=True)
        sizes = np.bincount(keys >> 32, minlength=len(self.predicates))
        distinct = Coded(lexicon, np.append(self.slots.ids[samples], [0]))
        self.frames = grouping.runs(distinct, arrays.offsets(sizes)[:-1], sizes)
        self.has_slots = sizes > 0

    @property
    def note(self) -> str:
        if not len(self.owners):
            return tr("No argument is annotated.") if len(self.predicates) else self.why_empty
        return tr("From the annotated links.") if self.is_linked else tr("From the dependencies.")

    def values(self, name: str, progress: Progress) -> Coded:
        """Of each filler. The index has no target for a link that leaves its sentence, so those are read."""
        stream, far = self.part.stream, np.flatnonzero(self.fillers == 0)
        lexicon, ids = stream.at(name, self.fillers)
        if not len(far):
            return Coded(lexicon, ids)
        used, choices = np.unique(ids, return_inverse=True)
        values, predicates = lexicon.values.take(used), self.predicates[self.owners[far]]
        numbers = stream.sentence_at[predicates].tolist()
        links: dict[tuple[int, str], list[str]] = {}
        for done, (number, position, label) in enumerate(
            zip(numbers, predicates.tolist(), self.slots.lexicon.values.take(self.slots.ids[far]), strict=True)
        ):
            progress.report(tr("Following the links"), done, len(far))
            if not links.get((position, label)):
                links |= _leaving(self.graph, stream, number, name)
            values.append((links.get((position, label)) or [ABSENT]).pop(0))
        choices[far] = len(used) + np.arange(len(far))
        return grouping.coded(values, choices)


def frames(
    corpus: Readable,
    word: Word | None = None,
    by: str = "",
    *,
    pos: str = "",
    source: str = "auto",
    relations: Sequence[str] = (),
    within: Scope = (),
    progress: Progress | None = None,
) -> Table:
    """A predicate's frames, with the commonest fillers of each slot. Without a word, the frames of all predicates."""
    progress, part = progress or Progress(), Part.of(corpus, within)
    progress.report(tr("Counting"))
    name, own = lemma_attribute(part), _Arguments(part, word, pos, source, relations)
    kept = np.flatnonzero(own.has_slots | (word is not None))
    positions, lemmas = own.predicates[kept], part.stream.at(name, own.predicates[kept])
    types = Types.of({name: lemmas, marked("frame"): own.frames._replace(ids=own.frames.ids[kept])})
    counts = np.bincount(types.ids)
    rows = largest_first(counts)
    totals = np.bincount(types.values[name].ids, counts)[types.values[name].ids]
    columns = types.columns(rows, {COUNT: counts[rows], marked("percent"): (100 * counts / totals)[rows]})
    named = {}
    if word is not None:
        texts = _summaries(own, types.ids[own.owners], own.values(by or name, progress), len(counts))
        named = {marked("fillers"): [texts[row] for row in rows.tolist()]}
    items = Items(positions, types, lambda chosen: part.stream.found(positions[chosen]))
    return Table.of({**columns, **named}, marked("Case frames"), part.origin, items.finder(rows), note=own.note)


def frame_fillers(
    corpus: Readable,
    word: Word,
    by: str = "",
    *,
    by_frame: bool = True,
    pos: str = "",
    source: str = "auto",
    relations: Sequence[str] = (),
    within: Scope = (),
    progress: Progress | None = None,
) -> Table:
    """The words in each slot of each frame or, without `by_frame`, in each slot. The commonest frame comes first."""
    progress, part = progress or Progress(), Part.of(corpus, within)
    progress.report(tr("Counting"))
    name, own = by or lemma_attribute(part), _Arguments(part, word, pos, source, relations)
    frame = own.frames._replace(ids=own.frames.ids[own.owners])
    types = Types.of(
        {**({marked("frame"): frame} if by_frame else {}), marked("slot"): own.slots, name: own.values(name, progress)}
    )
    counts, slots = np.bincount(types.ids), types.values["slot"].ids
    if by_frame:
        groups = types.values["frame"].ids
        rows = np.lexsort([-counts, own.places[slots], groups, -np.bincount(own.frames.ids)[groups]])
    else:
        rows = np.lexsort([-counts, slots, -np.bincount(own.slots.ids)[slots]])

    def found(chosen: Array) -> Found:
        predicates, fillers = own.predicates[own.owners[chosen]], own.fillers[chosen]
        fillers = np.where(fillers > 0, fillers, predicates)
        return part.stream.found(predicates, predicate=(predicates, 1), filler=(fillers, 1))

    find = Items(own.fillers, types, found).finder(rows)
    return Table.of(types.columns(rows, {COUNT: counts[rows]}), marked("Fillers"), part.origin, find, note=own.note)


def _order(label: str) -> str:
    first = label.partition(":")[0]
    return f"{_ORDER.index(first) if first in _ORDER else len(_ORDER):02} {label}"


def _links(stream: Stream) -> _Links:
    spans = unit_arcs(stream)
    words = np.append(Graph.of(stream).main_words(spans.starts, spans.ends), [0])
    labels = spans.relations.lexicon.values.all()
    kept = (spans.sources >= 0) & np.array([not _NO_ARGUMENT.match(label) for label in labels])[spans.relations.ids]
    relations = spans.relations._replace(ids=spans.relations.ids[kept])
    return _Links(words[spans.sources[kept]], words[spans.targets[kept]], relations)


def _leaving(graph: Graph, stream: Stream, number: int, name: str) -> dict[tuple[int, str], list[str]]:
    """The fillers outside one sentence, by their predicate's position and their label."""

    def word(sentence: int, start: int, end: int) -> Array:
        return graph.main_words(*(stream.starts[[sentence]] + edge for edge in (start, end)))

    def value(link: Link) -> str:
        if (target := far.get(link.target)) and target.number is not None and target.tokens:
            lexicon, ids = stream.at(name, word(target.number, target.tokens.start, target.tokens.stop))
            return lexicon.values[ids[0]]
        return dict(link.attributes).get("target") or ABSENT

    sentence, found = next(stream.view.sentences([number])), defaultdict(list)
    spans = {span.id: span for span in sentence.spans}
    links = [k for k in sentence.links if k.source in spans and k.target not in spans]
    links = [link for link in links if not _NO_ARGUMENT.match(link.label)]
    far = targets.find(stream.view, number, {link.target for link in links} - {""}, _SENTENCES_SEARCHED)
    for link in links:
        source = spans[link.source]
        found[int(word(number, source.start, source.end)[0]), link.label or ABSENT].append(value(link))
    return found


def _summaries(own: _Arguments, frames: Array, fillers: Coded, size: int) -> list[str]:
    """For each frame, such as "が: 猫 3, 犬 2; を: 魚 5"."""
    columns = frames, own.places[own.slots.ids], fillers.ids
    (ranks, samples), texts = grouping.ranked(columns), [list[str]() for _ in range(size)]
    counts, (slots, firsts) = np.bincount(ranks), grouping.ranked([column[samples] for column in columns[:2]])
    for first, few in zip(samples[firsts], top_few(slots, counts, len(firsts), _FILLERS_NAMED), strict=True):
        words = map("{} {:,}".format, fillers.lexicon.values.take(fillers.ids[samples[few]]), counts[few].tolist())
        texts[frames[first]].append(f"{own.slots.lexicon.values[own.slots.ids[first]]}: {', '.join(words)}")
    return [";  ".join(text) for text in texts]
