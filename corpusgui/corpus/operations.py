"""What a batch can do to each hit, and doing it to the hits of one sentence.

A node is one of a tree pattern's, or a place as in sorting: K2, L1, R1. The empty name is the `@` token.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

import regex

from corpusgui.base.errors import CorpusError, Refused
from corpusgui.base.language import tr
from corpusgui.base.wording import kind_name, quoted
from corpusgui.model import edits, features, trees
from corpusgui.model.edits.phrases import above
from corpusgui.model.features import ABSENT, BUNDLES
from corpusgui.model.layers import ROOT, ChunkLayer
from corpusgui.model.sentence import Sentence
from corpusgui.model.table import searchable
from corpusgui.model.units import CHUNK, PHRASE, SPAN
from corpusgui.query import patterns
from corpusgui.query.syntax import Pattern

NEIGHBOURS = {"next": "R1", "previous": "L1"}


class Set(NamedTuple):
    """An empty value removes the attribute. A head is a node, a token's number, or 0 for the root."""

    attribute: str
    value: str
    node: str = ""

    def __str__(self) -> str:
        return tr("set {}", self.assignment)

    @property
    def assignment(self) -> str:
        return f"{_dotted(self.node, self.attribute)}={self.value}"


class Rewrite(NamedTuple):
    r"""Replace what a regular expression finds in a value. The replacement may hold \1 and \g<name>."""

    attribute: str
    pattern: str
    replacement: str
    node: str = ""

    def __str__(self) -> str:
        return tr("rewrite {} /{}/{}/", _dotted(self.node, self.attribute), self.pattern, self.replacement)


class Reverse(NamedTuple):
    """Make a node the head of its own head."""

    node: str = ""

    def __str__(self) -> str:
        return tr("reverse the arc to {}", self.node) if self.node else tr("reverse the arc")


class Split(NamedTuple):
    """After so many characters, before the last few if negative, or at the bars of a text such as `|n't`."""

    at: int | str
    node: str = ""

    def __str__(self) -> str:
        return tr("split {} at {}", self.node, self.at) if self.node else tr("split at {}", self.at)


class Join(NamedTuple):
    """The tokens of the hit, those of some nodes as in `A+B`, or the hit and the `next` or `previous` token."""

    what: str = ""

    def __str__(self) -> str:
        return tr("join the tokens") if self.what in ("", "key") else tr("join {}", self.what)


Operation = Set | Rewrite | Reverse | Split | Join
Effect = tuple[int, str, str, str, str]
"""A token counted from 1 as it was before the change, its word, an attribute, and the old and new values."""
Outcome = list[Effect] | str
"""What happens to one hit, or why it cannot. Hits that share a node share its effects."""


class Plan(NamedTuple):
    """Operations that have been checked against the corpus and the hits."""

    operations: Sequence[Operation]
    kinds: Mapping[str, str]
    """The nodes that they use, each with its kind, which is empty for a token."""
    labels: Mapping[str, Sequence[Pattern]]
    """The labels that the pattern asks of its spans and phrases."""
    skip_refused: bool


@dataclass(slots=True)
class Job:
    plan: Plan
    hits: Sequence[Sequence[int]]
    """For each hit in the sentence, the start and the end of each of the plan's nodes."""

    def __reduce__(self) -> tuple[object, ...]:
        return Job, (self.plan, self.hits)  # Twice as fast as pickling the slots.

    def __call__(self, sentence: Sentence) -> tuple[Sentence, list[Outcome]]:
        work = _Work(self.plan, sentence)
        outcomes = [work.take(hit) for hit in self.hits]
        return work.sentence, outcomes


class _Work:
    """Hits name tokens as they were before the batch. `_starts` says where those are now."""

    def __init__(self, plan: Plan, sentence: Sentence) -> None:
        self.sentence = self._original = sentence
        self._plan = plan
        self._starts: Sequence[int] = range(len(sentence))
        self._done: dict[tuple[int, int, int], tuple[object, list[Effect]]] = {}
        self._nodes: dict[str, tuple[int, int]] = {}

    def take(self, hit: Sequence[int]) -> Outcome:
        """A hit takes all the operations, or none."""
        self._nodes = dict(zip(self._plan.kinds, zip(hit[::2], hit[1::2], strict=True), strict=True))
        earlier = self.sentence, self._starts, len(self._done)
        try:
            return [effect for number, own in enumerate(self._plan.operations) for effect in self._do(number, own)]
        except Refused as error:
            if not self._plan.skip_refused:
                raise
            self.sentence, self._starts, done = earlier
            while len(self._done) > done:
                self._done.popitem()
            return str(error)

    def _do(self, number: int, operation: Operation) -> list[Effect]:
        if isinstance(operation, Join):
            return self._join(operation.what.split("+"))
        first, end = self._extent(operation.node)
        # Hits may share a node, and rewriting or splitting it twice would be wrong.
        key = number, self._starts[first], end - first
        head = self._nodes.get(operation.value) if isinstance(operation, Set) and is_attachment(operation) else None
        if key not in self._done:
            self._done[key] = head, self._change(operation, first)
        if self._done[key][0] != head:
            raise Refused(tr("An earlier hit gives {} another head.", quoted(self._original.words[first])))
        return self._done[key][1]

    def _change(self, operation: Set | Rewrite | Reverse | Split, first: int) -> list[Effect]:
        if isinstance(operation, Split):
            return self._split(first, operation.at)
        attribute = "head" if isinstance(operation, Reverse) else operation.attribute
        if attribute == "head":
            return self._attach(operation)
        assert not isinstance(operation, Reverse)
        kind = self._plan.kinds[operation.node]
        old, new = self._set_unit(operation, kind) if kind else self._set_token(operation, self._starts[first])
        shown = attribute.partition(".")[2] if attribute.partition(".")[0] in BUNDLES else attribute
        return [(first + 1, self._original.words[first], shown, old or ABSENT, new or ABSENT)] * (old != new)

    def _extent(self, node: str) -> tuple[int, int]:
        start, end = self._nodes[node]
        if not 0 <= start < end <= len(self._starts):
            raise Refused(tr("This hit has no token at {}.", node or tr("its target")))
        return start, end

    def _now(self, node: str) -> tuple[int, int]:
        start, end = self._extent(node)
        last = self._starts[end - 1]
        return self._starts[start], next((own for own in self._starts[end:] if own > last), len(self.sentence))

    def _set_token(self, operation: Set | Rewrite, token: int) -> tuple[str, str]:
        sentence, name = self.sentence, operation.attribute
        is_plain = not sentence.chunks or name in sentence.columns or name in ("pos", "deprel")
        if not is_plain and name in searchable(sentence):
            raise Refused(tr("{} shows a chunk layer. It can be searched, but not set on a token.", quoted(name)))
        bundle, _, feature = name.partition(".")
        if feature and bundle in BUNDLES:
            old = features.get(sentence.stored(bundle)[token], feature)
        elif name == "deprel" and (layer := sentence.arc_layer()):
            old = layer.chunks[_chunk_at(layer, token)].relation or ABSENT
        else:
            old = sentence.column(name)[token]
        new = _value(operation, "" if old == ABSENT and name != "word" else old)
        if (new or ABSENT) != old:
            self.sentence = edits.set_attribute(sentence, token, name, new)
        return old, new or ABSENT

    def _set_unit(self, operation: Set | Rewrite, kind: str) -> tuple[str, str]:
        sentence, extent = self.sentence, self._now(operation.node)
        if kind == SPAN:
            own = {n: span.label for n, span in enumerate(sentence.spans) if (span.start, span.end) == extent}
            number, old = self._only(own, operation.node)
            self.sentence = edits.set_span(sentence, number, label=(new := _value(operation, old)))
        elif kind == PHRASE:
            covered: dict[int, list[int]] = {}
            for number, phrase in enumerate(sentence.phrases):
                for upper in above(sentence.phrases, [number]) if phrase.tokens else ():
                    covered.setdefault(upper, []).extend(phrase.tokens)
            own = {n: sentence.phrases[n].label for n, t in covered.items() if (min(t), max(t) + 1) == extent}
            number, old = self._only(own, operation.node)
            self.sentence = edits.set_phrase_label(sentence, number, new := _value(operation, old))
        else:
            layer = self._layer(kind)
            chunk, is_label = _chunk_at(layer, extent[0]), operation.attribute == "label"
            old = layer.chunks[chunk].label if is_label else trees.chunk_arcs(sentence, layer)[chunk].relation
            edit = edits.set_chunk_label if is_label else edits.set_chunk_relation
            self.sentence = edit(sentence, layer.name, chunk, new := _value(operation, old))
        return old, new

    def _only(self, labels: Mapping[int, str], node: str) -> tuple[int, str]:
        """A hit knows only a node's words. Among the spans or phrases over those, the pattern's labels decide."""
        tests, found = self._plan.labels.get(node), list(labels.items())
        if tests and len(found) > 1:
            found = [own for own in found if any(patterns.compiled(test).fullmatch(own[1]) for test in tests)]
        if len(found) != 1:
            kind = kind_name(self._plan.kinds[node])
            if found:
                raise Refused(tr("More than one {} covers exactly these words. Give {} a label to match.", kind, node))
            raise Refused(tr("No {} covers exactly these words. Give {} a label to match.", kind, node))
        return found[0]

    def _attach(self, operation: Set | Rewrite | Reverse) -> list[Effect]:
        before, kind = self.sentence, self._plan.kinds[operation.node]
        layer = self._layer(kind) if kind else before.arc_layer()
        node = self._number(operation.node, layer)
        if isinstance(operation, Reverse):
            head = trees.arcs_of(before, layer)[node].head
            if head is None or not 0 <= head < len(trees.arcs_of(before, layer)):
                raise Refused(tr("There is no arc from a word to reverse here."))
            after = edits.attach_chunk(before, layer.name, head, node) if layer else edits.attach(before, head, node)
        elif isinstance(operation, Set) and (is_attachment(operation) or (layer and operation.value == "0")):
            head = ROOT if operation.value == "0" else self._number(operation.value, layer)
            after = (
                edits.set_chunk_head(before, layer.name, node, head) if layer else edits.set_head(before, node, head)
            )
        else:
            token = self._now(operation.node)[0]
            after = edits.set_attribute(before, token, "head", _value(operation, before.stored("head")[token]))
        self.sentence = after
        effects: list[Effect] = []
        arcs = zip(trees.arcs_of(before, layer), trees.arcs_of(after, layer and after.layer(layer.name)), strict=True)
        for number, (old, new) in enumerate(arcs):
            if old != new:
                token = layer.chunks[number].start if layer else number
                word = edits.chunk_text(before, layer.chunks[number]) if layer else before.words[token]
                first = sum(start <= token for start in self._starts)
                heads = [ABSENT if arc.head is None else str(arc.head + 1) for arc in (old, new)]
                for name, was, now in ("head", *heads), ("deprel", old.relation or ABSENT, new.relation or ABSENT):
                    effects += [(first, word, name, was, now)] * (was != now)
        return effects

    def _number(self, node: str, layer: ChunkLayer | None) -> int:
        """The token that a node stands for, or its chunk in a layer."""
        token, kind = self._now(node)[0], self._plan.kinds[node]
        if layer:
            return _chunk_at(layer, token)
        if kind:
            own = self._layer(kind)
            return trees.main_tokens(self.sentence, own)[_chunk_at(own, token)]
        return token

    def _layer(self, kind: str) -> ChunkLayer:
        layer = self.sentence.layer(kind) or next(iter(self.sentence.chunks if kind == CHUNK else ()), None)
        if layer is None:
            raise Refused(tr("This sentence has no chunk layer {}.", quoted(kind)))
        return layer

    def _split(self, first: int, at: int | str) -> list[Effect]:
        token = self._starts[first]
        word = self.sentence.words[token]
        cuts = _cuts(word, at)
        for cut in reversed(cuts):
            self.sentence = edits.split_token(self.sentence, token, cut)
        self._starts = [start + len(cuts) * (start > token) for start in self._starts]
        return [(first + 1, word, "tokens", word, " + ".join(self.sentence.words[token : token + len(cuts) + 1]))]

    def _join(self, nodes: Sequence[str]) -> list[Effect]:
        tokens = {token for node in nodes for token in range(*self._now(node))}
        start, end = min(tokens), max(tokens) + 1
        if len(tokens) < end - start:
            raise Refused(tr("These tokens are not next to each other."))
        if len(tokens) == 1:
            return []
        words, first = self.sentence.words[start:end], self._starts.index(start)
        self.sentence = edits.join_tokens(self.sentence, start, end)
        self._starts = [own if own < start else max(own - len(words) + 1, start) for own in self._starts]
        return [(first + 1, words[0], "tokens", " + ".join(words), self.sentence.words[start])]


def is_attachment(operation: Set) -> bool:
    """Whether it names a node as the new head."""
    return operation.attribute == "head" and operation.value not in ("", ABSENT) and not operation.value.isdecimal()


def _value(operation: Set | Rewrite, old: str) -> str:
    if isinstance(operation, Set):
        return operation.value
    # These stop the whole batch: as refusals, they would be met again at every hit.
    try:
        pattern = patterns.compiled(Pattern(operation.pattern, False, False, 0, 0))
        return pattern.sub(operation.replacement, old, concurrent=True, timeout=patterns.SECONDS_A_VALUE)
    except (TimeoutError, MemoryError):
        raise CorpusError(tr("The regular expression takes too long on {}, and was stopped.", quoted(old))) from None
    except (regex.error, IndexError, ValueError) as error:
        raise CorpusError(tr("Cannot use the replacement {}: {}.", quoted(operation.replacement), error)) from None


def _cuts(word: str, at: int | str) -> list[int]:
    if isinstance(at, int):
        cuts = [at if at > 0 else len(word) + at]
    else:
        pieces = at.split("|")
        start = (word.find if pieces[0] else word.rfind)("".join(pieces))
        cuts = [start + length for length in accumulate(map(len, pieces[:-1]))] if start >= 0 else []
    if cuts := sorted({cut for cut in cuts if 0 < cut < len(word)}):
        return cuts
    raise Refused(tr("{} cannot be split at {}.", quoted(word), quoted(str(at))))


def _chunk_at(layer: ChunkLayer, token: int) -> int:
    for number, chunk in enumerate(layer.chunks):
        if chunk.start <= token < chunk.end:
            return number
    raise Refused(tr("The dependencies of this sentence are between chunks, and this token is in none."))


def _dotted(node: str, attribute: str) -> str:
    return f"{node}.{attribute}" if node else attribute
