"""The dependencies between words, with the case marker as part of the relation.

Where tokens have heads, those are the arcs, and a `case` dependent refines its head's relation: obl:in, obj:を.
Where only bunsetsu have heads, each is stood for by its content word, and its particles name the relation.
"""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from corpusgui.base.errors import CorpusError
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted, some
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.model import units
from corpusgui.model.features import ABSENT
from corpusgui.model.table import relation_attribute
from corpusgui.model.text import is_unspaced
from corpusgui.stats import grouping
from corpusgui.stats.stream import Coded, Stream

# Tags of IPADIC, UniDic and JUMAN.
_SYMBOL = r"(?:補助記号|記号|特殊|空白|PUNCT)(?!-文字|-アルファベット)"
_FUNCTION = r"助詞|助動詞|判定詞|接尾辞-(?:動詞|形容詞性述語)|動詞-接尾"
_AFFIX = r"接頭|接尾辞(?!.*助数)|名詞-接尾(?!.*助数)"
_LIGHT_TAG, _LIGHT_LEMMA = r"(?:動詞|形容詞)-非自立", r"(?:する|為る|できる|出来る)\Z"
_TOPIC = r"[はも]\Z"
_NO_ARGUMENT = re.compile(
    r"(?:acl|advcl|advmod|amod|appos|aux|case|cc|clf|compound(?!:prt)|conj|cop|dep|det|discourse|fixed|flat|goeswith"
    r"|list|mark|nmod|nummod|orphan|parataxis|punct|reparandum|root|vocative|aux[a-z]|_)(?::|\Z)",
    re.IGNORECASE,
)
_PUNCTUATION = r"(?i:punct|p|aux[xkg])\Z"


class UnitArcs(NamedTuple):
    """Units in stream positions, and the arcs between them. A target of -1 is not in the sentence."""

    starts: Array
    ends: Array
    sources: Array
    targets: Array
    relations: Coded


class Graph:
    labels: Coded
    """For each position, its relation to its head."""
    is_slot: Array
    """For each label, whether a case frame has it."""

    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self._heads: Array | None = None
        lexicon, relations = stream.column("deprel")
        names = lexicon.values.all()
        slots = {name for name in names[1:] if not _NO_ARGUMENT.match(name)}
        hosts, markers = self._case_markers()
        ranks, samples = grouping.ranked([relations.take(hosts), markers.ids])
        plain = lexicon.values.take(relations.take(hosts[samples]))
        marked = list(map("{}:{}".format, plain, markers.lexicon.values.take(markers.ids[samples])))
        slots.update(label for label, name in zip(marked, plain, strict=True) if name in slots)
        changed = [(hosts, marked, ranks), *self._from_chunks(slots)]
        known = grouping.coded([*names[1:], *(label for _, own, _ in changed for label in own)], np.empty(0, np.intp))
        numbers = {label: number for number, label in enumerate(known.lexicon.values.all())}
        kind = np.min_scalar_type(len(numbers))
        ids = arrays.looked_up(np.array([numbers[name] for name in names], kind), relations)
        for positions, labels, choices in changed:
            ids[positions] = np.array([numbers[label] for label in labels], kind).take(choices)
        self.labels, self.is_slot = Coded(known.lexicon, ids), np.array([label in slots for label in numbers])

    @staticmethod
    def of(stream: Stream) -> "Graph":
        return stream.once(Graph, lambda: Graph(stream))

    def heads(self, positions: Array) -> Array:
        """0 for none."""
        return self._stream.heads(positions) if self._heads is None else self._heads.take(positions)

    def dependents(self, positions: Array) -> tuple[Array, Array]:
        """For each, its head's place in `positions`, and its own position."""
        if self._heads is None:
            return self._stream.dependents(positions)
        order, firsts = self._by_head
        sizes = firsts[positions + 1] - firsts[positions]
        return np.repeat(np.arange(len(positions)), sizes), order.take(arrays.ranges(firsts[positions], sizes))

    def labelled(self, relations: Sequence[str]) -> Array:
        """For each label, whether it is one of these, or refines one. With none given, all are."""
        labels = self.labels.lexicon.values.all()
        allowed = np.full(len(labels), not relations)
        for relation in relations:
            if not (own := np.array([f"{label}:".startswith(f"{relation}:") for label in labels])).any():
                known = some(list(dict.fromkeys(label.partition(":")[0] for label in labels[1:])), 60)
                raise CorpusError(tr("There is no relation {}. There are {}.", quoted(relation), known))
            allowed |= own
        return allowed

    @cached_property
    def is_lexical(self) -> Array:
        """For each label, whether it says anything about a word, as that of punctuation does not."""
        labels = self.labels.lexicon.values.all()
        return np.array([label == "P" or not re.match(_PUNCTUATION, label) for label in labels])

    def is_content(self, positions: Array) -> Array:
        """Whether these tokens stand for themselves, unlike an auxiliary or the する of 勉強する."""
        labels = self.labels.lexicon.values.all()
        is_helper = np.array([bool(re.match(r"(?:aux|cop|fixed|case|mark|punct)(?::|\Z)", own)) for own in labels])
        is_helper[self.labels.lexicon.find(ABSENT) or 0] = self._heads is not None
        return ~is_helper[self.labels.ids[positions]]

    def main_words(self, starts: Array, ends: Array) -> Array:
        """The token that stands for each span: the last whose head is outside it, or a bunsetsu's content word."""
        result, tokens, sizes = ends - 1, arrays.ranges(starts, ends - starts), ends - starts
        owners, heads = np.repeat(np.arange(len(starts)), sizes), self.heads(tokens)
        leaves = ((heads < starts[owners]) | (heads >= ends[owners])) & self.is_content(tokens)
        result[owners[leaves]] = tokens[leaves]
        if self._heads is not None:
            own = self._is_chunked[self._stream.sentence_at[starts]]
            result[own] = self._content_words(starts[own], ends[own])
        return result

    @cached_property
    def _by_head(self) -> tuple[Array, Array]:
        assert self._heads is not None
        return arrays.stable_order(self._heads), arrays.offsets(np.bincount(self._heads, minlength=len(self._heads)))

    def _case_markers(self) -> tuple[Array, Coded]:
        """The tokens that have a `case` dependent. Their marker runs on over `fixed` and their next `case`."""
        stream = self._stream
        lexicon, relations = stream.column("deprel")
        case, fixed = (lexicon.find(name) or -1 for name in ("case", "fixed"))
        firsts = np.flatnonzero(relations == case)
        hosts = stream.heads(firsts)
        firsts, hosts = firsts[hosts > 0], hosts[hosts > 0]
        order = arrays.stable_order(hosts)
        order = order[arrays.changes(hosts.take(order))]
        firsts, hosts = firsts.take(order), hosts.take(order)
        sizes, growing = np.ones(len(firsts), np.intp), np.arange(len(firsts))
        while len(growing):
            following = firsts[growing] + sizes[growing]
            is_part = np.isin(relations.take(following), (case, fixed))
            growing, following = growing[is_part], following[is_part]
            heads = stream.heads(following)
            growing = growing[(heads == hosts[growing]) | ((heads >= firsts[growing]) & (heads < following))]
            sizes[growing] += 1
        return hosts, grouping.runs(stream.column("word"), firsts, sizes, _marker)

    def _from_chunks(self, slots: set[str]) -> list[tuple[Array, list[str], Array]]:
        """Put the arcs of bunsetsu into `_heads`. Gives positions, some labels, and the choice among them of each."""
        stream = self._stream
        layers = [kind for kind in stream.index.unit_kinds if relation_attribute(kind) in stream.index.attributes]
        if not layers:
            return []
        chunks = unit_arcs(stream, layers[0])
        sentences, has_label = stream.sentence_at[chunks.starts], ~self._is("deprel", r"_?\Z")
        labelled = np.bincount(stream.sentence_at[has_label], minlength=len(stream.lengths))
        has_own = np.bincount(sentences, ~self._is(relation_attribute(layers[0]), r"_\Z")[chunks.starts], len(labelled))
        # The index gives each chunk's relation to one of its tokens, where those have none of their own.
        self._is_chunked = (has_own > 0) & (labelled <= has_own)
        if not self._is_chunked.any():
            return []
        everything = np.flatnonzero(stream.spread(self._is_chunked) & (stream.column("word").ids != 0))
        self._heads = heads = np.insert(stream.heads(np.arange(1, stream.size)), 0, 0)
        heads[everything] = 0
        words = self._content_words(chunks.starts, chunks.ends)
        kept = np.flatnonzero((chunks.targets >= 0) & self._is_chunked[sentences[chunks.targets]])
        lower, upper = chunks.targets[kept], chunks.sources[kept]
        heads[words[lower]] = np.where(upper < 0, 0, words[upper])
        labels, choices = self._chunk_labels(words[lower], chunks.ends[lower], chunks.relations, kept, slots)
        # The earlier content words of a bunsetsu each go with the next.
        content = self._kinds["content"]
        owners = np.searchsorted(chunks.starts, content, "right") - 1
        inner = np.flatnonzero((owners >= 0) & (content < words[owners]) & self._is_chunked[sentences[owners]])
        heads[content[inner]] = np.minimum(content.take(inner + 1, mode="clip"), words[owners[inner]])
        return [
            (everything, [ABSENT], 0 * everything),
            (content[inner], ["compound"], 0 * inner),
            (words[lower], labels, choices),
        ]

    def _chunk_labels(
        self, words: Array, ends: Array, relations: Coded, arcs: Array, slots: set[str]
    ) -> tuple[list[str], Array]:
        """The particles from the first case particle on, or the last particle, or else the word's class."""
        stream, kinds = self._stream, self._kinds
        last, case = _last(kinds["word"], words, ends, words), _first(kinds["case"], words + 1, ends, -1)
        has_particle = (case >= 0) | ((last > words) & self._is("xpos", "助詞")[last])
        firsts = np.where(case >= 0, case, last)
        markers = grouping.runs(stream.column("word"), firsts, (last + 1 - firsts) * has_particle, _marker)
        columns = markers, stream.at("pos", words), Coded(relations.lexicon, relations.ids[arcs])
        ranks, samples = grouping.ranked([case >= 0, *(own.ids for own in columns)])
        labels = []
        texts = (own.lexicon.values.take(own.ids[samples]) for own in columns)
        for is_case, marker, tag, relation in zip((case >= 0)[samples], *texts, strict=True):
            if relation in ("P", "A", "I"):  # Coordination and apposition, whatever their particle.
                labels.append(relation)
            else:
                labels.append(tag.partition("-")[0] if marker == ABSENT else marker)
                if (is_case and not marker.endswith("の")) or re.match(_TOPIC, marker):
                    slots.add(marker)
        slots.difference_update(("D", "DX", "P", "A", "I"))
        return labels, ranks

    def _content_words(self, starts: Array, ends: Array) -> Array:
        """The last of the first run of content words."""
        kinds = self._kinds
        first = _first(kinds["content"], starts, ends, ends)
        stop = _first(kinds["stop"], first + 1, ends, ends)
        otherwise = _first(kinds["plain"], starts, ends, _last(kinds["word"], starts, ends, ends - 1))
        return _last(kinds["content"], first, stop, otherwise)

    @cached_property
    def _kinds(self) -> dict[str, Array]:
        is_word, is_function = ~self._is("xpos", rf"{_SYMBOL}|\Z"), self._is("xpos", _FUNCTION)
        tests = {
            "word": is_word,
            "case": self._is("xpos", "助詞-格助詞"),
            "plain": is_word & ~is_function,
            "content": is_word & ~is_function & ~self._is("xpos", _AFFIX),
            "stop": is_function | self._is("xpos", _LIGHT_TAG) | self._is("lemma", _LIGHT_LEMMA),
        }
        return {name: np.flatnonzero(test) for name, test in tests.items()}

    def _is(self, name: str, pattern: str) -> Array:
        """For each position, whether its value starts as the pattern says."""
        lexicon, ids = self._stream.column(name if name in self._stream.index.attributes or name != "xpos" else "pos")
        test: Callable[[str], object] = re.compile(pattern).match
        return arrays.looked_up(np.array([bool(test(value)) for value in lexicon.values.all()]), ids)


def unit_arcs(stream: Stream, kind: str = units.SPAN) -> UnitArcs:
    """Sorted by their starts."""
    parts, names, base = [], list[str](), 0
    for number, segment in enumerate(stream.index.segments):
        own = segment.units(kind)
        starts, arcs = stream.from_segment(number, own.starts), np.arange(len(own.arcs.labels.whole()))
        ends = (own.arcs.sources(arcs), own.arcs.targets(arcs))
        is_live = starts.take(np.maximum(*ends)) > 0
        numbers = (np.where(end < 0, -1, end + base)[is_live] for end in ends)
        labels = own.arcs.labels.whole()[is_live].astype(np.intp) + len(names) - 1
        parts.append((starts, starts + (own.ends - own.starts), *numbers, labels))
        names += own.arcs.labels.lexicon.values.all()[1:]
        base += len(starts)
    starts, stops, sources, targets, labels = map(np.concatenate, zip(*parts, strict=True))
    order = np.argsort(starts, kind="stable")[np.count_nonzero(starts == 0) :]
    places = np.full(base + 1, -1)
    places[order] = np.arange(len(order))
    return UnitArcs(starts[order], stops[order], places[sources], places[targets], grouping.coded(names, labels))


def _marker(words: list[str]) -> str:
    """には is the case of に."""
    words = words[:-1] if len(words) > 1 and re.match(_TOPIC, words[-1]) else words
    return ("" if is_unspaced(words) else "_").join(words).lower()


def _first(positions: Array, starts: Array, ends: Array, otherwise: Array | int) -> Array:
    """The first of some sorted positions in each range."""
    found = np.append(positions, [np.iinfo(np.int32).max])[np.searchsorted(positions, starts)]
    return np.where(found < ends, found, otherwise)


def _last(positions: Array, starts: Array, ends: Array, otherwise: Array | int) -> Array:
    found = np.append(positions, [-1])[np.searchsorted(positions, ends) - 1]
    return np.where(found >= starts, found, otherwise)
