"""What is wrong with one sentence."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from corpusgui.base.language import marked, tr
from corpusgui.base.wording import quoted, some
from corpusgui.model import enhanced, features, text, trees
from corpusgui.model.features import ABSENT, BUNDLES
from corpusgui.model.layers import ROOT, ChunkLayer
from corpusgui.model.sentence import Sentence
from corpusgui.model.table import relation_attribute
from corpusgui.model.units import CHUNK

HINT = marked("crossing")
KINDS = (
    marked("cycle"),
    marked("dangling"),
    marked("roots"),
    marked("unattached"),
    marked("text"),
    marked("spacing"),
    marked("tag"),
    marked("id"),
    HINT,
)
ITEMS = ("span", "link", "group", "phrase")


class Standard(NamedTuple):
    """What a sentence is held to."""

    tagsets: tuple[tuple[str, frozenset[str]], ...] = ()
    ignored: frozenset[str] = frozenset()
    """Kinds of flaw."""
    loose_punctuation: bool = False
    """Whether punctuation may go without a head."""
    attached_empty_nodes: bool = False
    """Whether an empty node needs a head even where there is no enhanced graph."""


class Flaw(NamedTuple):
    kind: str
    cause: str
    tokens: Sequence[int] = ()
    """The first is the one to go to."""
    nodes: Sequence[int] = ()
    """The tokens, the chunks of `layer` or the `item`s whose value for `name` is wrong."""
    name: str = "word"
    layer: str = ""
    item: str = ""

    @property
    def is_hint(self) -> bool:
        return self.kind == HINT


def problems(sentence: Sentence, standard: Standard = Standard()) -> list[Flaw]:  # noqa: B008
    trees_ = [_Tree.of_tokens(sentence), *(_Tree.of_chunks(sentence, own) for own in sentence.chunks if own.has_arcs)]
    found = [flaw for tree in trees_ for flaw in tree.flaws(standard)]
    found += [*_enhanced(sentence, standard), *_text(sentence)]
    for name, allowed in standard.tagsets:
        found += _tags(sentence, name, allowed)
    if len(ids := [quoted(value or "") for key, value in sentence.meta if key == "sent_id"]) > 1:
        found.append(Flaw("id", tr("the sentence has {} ids: {}", len(ids), some(ids))))
    return sorted((flaw for flaw in found if flaw.kind not in standard.ignored), key=lambda flaw: flaw.is_hint)


def strangers(name: str, value: str, allowed: frozenset[str]) -> list[str]:
    """What of a value is outside its tag set. That of a bundle lists pairs."""
    parts = value.split("|") if name in BUNDLES and value not in allowed else [value]
    return [part for part in parts if part not in allowed and part not in ("", ABSENT)]


def squeezed(words: str) -> str:
    return "".join(words.split())


def is_joined(misc: str) -> bool:
    return features.get(misc, "SpaceAfter") == "No"


class _Tree(NamedTuple):
    sentence: Sentence
    layer: ChunkLayer | None
    heads: Sequence[int | None]
    """Among tokens, the empty nodes follow if they are part of the tree."""

    @staticmethod
    def of_chunks(sentence: Sentence, layer: ChunkLayer) -> "_Tree":
        return _Tree(sentence, layer, [chunk.head for chunk in layer.chunks])

    @staticmethod
    def of_tokens(sentence: Sentence) -> "_Tree":
        """Treebanks such as Perseus hang tokens from empty nodes. Those arcs are in `deps` alone."""
        heads, size = sentence.heads, len(sentence)
        if not sentence.empty_nodes or None not in heads:
            return _Tree(sentence, None, heads)
        graph = enhanced.graph(sentence)
        numbers: Mapping[str, int] = {node: number for number, node in enumerate(["0", *graph], ROOT)}
        extended: list[int | None] = []
        for number, entries in enumerate(graph.values()):
            head = heads[number] if number < size else None
            if head is None:
                known = (numbers[node] for node, _ in entries if node in numbers and (number >= size or "." in node))
                extended.append(next(known, None))
            else:
                extended.append(head if head < size else len(graph))
        return _Tree(sentence, None, extended)

    def flaws(self, standard: Standard) -> Iterator[Flaw]:
        heads, size = self.heads, len(self.layer.chunks if self.layer else self.sentence)
        if heads.count(None) == len(heads):
            return
        broken, seen = trees.faults(heads), set[int]()
        for node in sorted(broken):
            if (head := heads[node]) is not None and not 0 <= head < len(heads):
                yield self._flaw("dangling", [node], tr("the head of {} is not in the sentence", self._names([node])))
            elif node not in seen:
                cycle = [node]
                while (head := heads[cycle[-1]]) is not None and head != node:
                    cycle.append(head)
                seen.update(cycle)
                cause = (
                    tr("{} depend on one another in a cycle")
                    if cycle[1:]
                    else tr("{} is its own head, which is a cycle")
                )
                yield self._flaw("cycle", cycle, cause.format(self._names(cycle)))
        if len(roots := [node for node in range(size) if heads[node] == ROOT]) > 1:
            yield self._flaw(
                "roots", roots, tr("{} roots, where only one is allowed: {}", len(roots), self._names(roots))
            )
        loose = [node for node in range(size) if heads[node] is None]
        if standard.loose_punctuation:
            loose = [node for node in loose if not text.is_punctuation(self._word(node))]
        if loose:
            cause = tr("{} have no head") if loose[1:] else tr("{} has no head")
            yield self._flaw("unattached", loose, cause.format(self._names(loose)))
        if HINT not in standard.ignored and (crossing := trees.crossing(heads[:size])):
            yield self._flaw(HINT, crossing, tr("crossing arcs at {}", self._names(crossing)))

    def _flaw(self, kind: str, nodes: Sequence[int], cause: str) -> Flaw:
        if self.layer:
            tokens = [token for node in nodes for token in range(*self.layer.chunks[node][:2])]
            return Flaw(kind, f"{self.layer.name}: {cause}", tokens, nodes, "deprel", self.layer.name)
        tokens = [node for node in nodes if node < len(self.sentence)]
        return Flaw(kind, cause, tokens, tokens, "deprel")

    def _word(self, node: int) -> str:
        words = self.sentence.words
        own = words[slice(*self.layer.chunks[node][:2])] if self.layer else words[node : node + 1]
        return text.join_words(own, text.is_unspaced(own))

    def _names(self, nodes: Sequence[int]) -> str:
        sentence = self.sentence
        names = [quoted(self._word(n)) if self.layer else _node_name(sentence, n) for n in nodes]
        return some(names, 4)


def _node_name(sentence: Sentence, node: int) -> str:
    if node < len(sentence):
        return f"{quoted(sentence.words[node])} ({node + 1})"
    return tr("the empty node {}", sentence.empty_nodes[node - len(sentence)].id)


def _enhanced(sentence: Sentence, standard: Standard) -> Iterator[Flaw]:
    """The enhanced graph may have cycles, but no node depends on itself."""
    graph = enhanced.graph(sentence) if sentence.empty_nodes or sentence.has("deps") else {}
    need_heads = standard.attached_empty_nodes or any(graph.values())
    for number, (node, entries) in enumerate(graph.items()):
        wrong = [head for head, _ in entries if head == node or (head not in graph and head != "0")]
        if not wrong and (entries or number < len(sentence) or not need_heads):
            continue
        name, place = _node_name(sentence, number), Flaw("", "", [number], [number], "deps")
        if (empty := number - len(sentence)) >= 0:
            near = range(len(sentence))[max(sentence.empty_nodes[empty].after - 1, 0) :][:1]
            place = Flaw("", "", near, [empty], item="empty")
        if not entries:
            yield place._replace(kind="unattached", cause=tr("{} has no head", name))
        for head in wrong:
            if head == node:
                yield place._replace(kind="cycle", cause=tr("{} is its own enhanced head, which is a cycle", name))
            else:
                cause = tr("the enhanced head {} of {} is not in the sentence", quoted(head), name)
                yield place._replace(kind="dangling", cause=cause)


def _text(sentence: Sentence) -> Iterator[Flaw]:
    if not (stated := " ".join(sentence.metadata("text").split())) or not len(sentence):
        return
    multiwords = {own.start: dict(own.attributes).get("misc", ABSENT) for own in sentence.multiwords}
    misc, at, spacing = sentence.stored("misc"), 0, None
    for start, end, word in text.written_words(sentence):
        word, first, tokens = " ".join(word.split()), at, range(start, end)
        if stated.startswith(word, at):
            at += len(word)
        else:
            letters, rest = squeezed(word), squeezed(stated[at : at + 2 * len(word) + 2])
            if not rest.startswith(letters):
                shown = stated[at : at + len(word) + 12].rsplit(" ", 1)[0]
                cause = (
                    tr("the text has {} where the tokens have {} ({})", quoted(shown), quoted(word), start + 1)
                    if shown
                    else tr("the text ends where the tokens have {} ({})", quoted(word), start + 1)
                )
                yield Flaw("text", cause, tokens, tokens)
                return
            for letter in letters:
                at = stated.index(letter, at) + 1
        name, has_space = f"{quoted(word)} ({start + 1})", stated[at : at + 1] == " "
        if spacing is None and stated[first:at] != word:
            spacing = Flaw("spacing", tr("the text has {} for {}", quoted(stated[first:at]), name), tokens, tokens)
        elif spacing is None and at < len(stated) and has_space == is_joined(multiwords.get(start, misc[start])):
            cause = (
                tr("the text has a space after {}, which has SpaceAfter=No", name)
                if has_space
                else tr("the text has no space after {}, which lacks SpaceAfter=No", name)
            )
            spacing = Flaw("spacing", cause, tokens, tokens)
        at += has_space
    if at < len(stated):
        last = [len(sentence) - 1]
        yield Flaw("text", tr("the text goes on after the last token: {}", quoted(stated[at:])), last, last)
    elif spacing:
        yield spacing


def _tags(sentence: Sentence, name: str, allowed: frozenset[str]) -> Iterator[Flaw]:
    for value, place in _labels(sentence, name):
        for label in strangers(name, value, allowed):
            yield place._replace(cause=tr("{} is not in the tag set of {}", quoted(label), name))


def _labels(sentence: Sentence, name: str) -> Iterator[tuple[str, Flaw]]:
    """Every value that a tag set of this name governs, with its place."""
    for number, layer in enumerate(sentence.chunks):
        is_label = name == layer.name or (name == CHUNK and not number)
        if is_label or name == relation_attribute(layer.name) or (name == "deprel" and layer is sentence.arc_layer()):
            for node, chunk in enumerate(layer.chunks):
                place = Flaw("tag", "", range(*chunk[:2]), [node], "label" if is_label else "deprel", layer.name)
                yield chunk.label if is_label else chunk.relation, place
            return
    if name in ITEMS and name not in sentence.columns:
        spans = {span.id: range(span.start, span.end) for span in sentence.spans}
        items: Mapping[str, Sequence[tuple[str, Sequence[int]]]] = {
            "span": [(span.label, range(span.start, span.end)) for span in sentence.spans],
            "link": [(link.label, spans.get(link.source, ())) for link in sentence.links],
            "group": [(own.label, [t for id in own.members for t in spans.get(id, ())]) for own in sentence.groups],
            "phrase": [(phrase.label, phrase.tokens) for phrase in sentence.phrases],
        }
        for node, (label, tokens) in enumerate(items[name]):
            yield label, Flaw("tag", "", tokens, [node], "label", item=name)
    else:
        column = sentence.resolve(name)
        for token, value in enumerate(sentence.column(name)):
            yield value, Flaw("tag", "", [token], [token], column)
