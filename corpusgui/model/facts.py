"""A run of sentences as things with fields, named so that the names hold in every version of the run.

A token is named by a number that the caller gives it. Whatever points at a token, a chunk or a span holds its name and
not its place, so adding a token or splitting a sentence changes no other fact.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any

from corpusgui.base.language import marked
from corpusgui.model import enhanced, text
from corpusgui.model.edits.renumbering import POINTING, repointed_value
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import ROOT, ChunkLayer, Pairs
from corpusgui.model.sentence import Sentence

Key = tuple[Any, ...]
"""The kind of a thing, and what tells it from the others."""
Fields = dict[Any, Any]
"""Attributes under their own names. The names of the other fields start with a dot, or are tuples."""
Facts = dict[Key, Fields]
Place = tuple[int, int]
"""A token, and 0 for before it or 1 for after it."""

BEGINNING: Place = (-1, 0)
SPELLED = "\0"
"""The text of a sentence, where that is just its words and the gaps after them."""
OUTSIDE = "!"
"""Marks the id of a node that the sentence does not have."""
BASIC = ("deps", "")
"""What the enhanced arc that restates the basic one adds to its relation. It follows the head and the relation."""
ARC = ("head", "deprel", BASIC, ".head", ".relation")


class Namer:
    """Give it the base first. The things of each later version get the names of those that they are most like."""

    def __init__(self, lasting: Iterable[int]) -> None:
        """`lasting` has the tokens that are in every version."""
        self._lasting = sorted(lasting)
        self._known: dict[Hashable, list[tuple[Key, Sequence[Hashable]]]] = {}
        self._is_base = True
        self.empty_nodes: dict[Key, str] = {}

    def facts(self, run: Sequence[Sentence], tokens: Sequence[int]) -> Facts:
        found = _Reader(self, run, tokens).facts
        self._is_base = False
        return found

    def extent(self, first: int, last: int) -> tuple[Hashable, Hashable]:
        """The ends of a range of tokens, as they stay when tokens come and go."""
        start, end = self.rank(first), self.rank(last + 1)
        return (start, end) if start < end else ((first,), (last,))

    def rank(self, token: int) -> int:
        return bisect_left(self._lasting, token)

    def names(self, kind: Key, signs: Sequence[Sequence[Hashable]], new: int = 0) -> list[Key]:
        """Each thing has its signs, the most telling first. One that the base lacks is named by sign number `new`."""
        names: dict[int, Key] = {}
        free = dict(self._known.get(kind, ()))
        for level in range(len(signs[0]) if signs else 0):
            twins = defaultdict(list)
            for key, known in reversed(free.items()):
                twins[known[level]].append(key)
            for number, own in enumerate(signs):
                if number not in names and twins.get(own[level]):
                    names[number] = twins[own[level]].pop()
                    del free[names[number]]
        seen = Counter[Hashable]()
        for number, own in enumerate(signs):
            if number not in names:
                seen[own[new]] += 1
                names[number] = (*kind, self._is_base, own[new], seen[own[new]])
        if self._is_base:
            self._known[kind] = [(names[number], own) for number, own in enumerate(signs)]
        return [names[number] for number in range(len(signs))]


class _Reader:
    def __init__(self, namer: Namer, run: Sequence[Sentence], tokens: Sequence[int]) -> None:
        self.facts: Facts = {}
        self._namer, self._run, given = namer, run, iter(tokens)
        self._tokens = [[next(given) for _ in range(len(sentence))] for sentence in run]
        self._ids = [{"0": "0"} | {str(n): str(token + 1) for n, token in enumerate(own, 1)} for own in self._tokens]
        self._sentences()
        self._empty_nodes()
        for number in range(len(run)):
            self._words(number)
        self._multiwords()
        for name in dict.fromkeys(layer.name for sentence in run for layer in sentence.chunks):
            self._chunks(name)
        self._phrases()
        self._spans()

    def _all(self, layer: str) -> list[tuple[int, Any]]:
        return [(number, item) for number, sentence in enumerate(self._run) for item in getattr(sentence, layer)]

    def _place(self, number: int, edge: int) -> Place:
        return (self._tokens[number][edge - 1], 1) if edge else (self._tokens[number][0], 0)

    def _range(self, number: int, start: int, end: int) -> Fields:
        last = self._place(number, end)
        return {".start": (self._tokens[number][start], 0) if start < end else last, ".end": last}

    def _extent(self, number: int, start: int, end: int) -> tuple[Hashable, Hashable]:
        first, last = self._range(number, start, end).values()
        return self._namer.extent(first[0], last[0]) if start < end else (first, last)

    def _attributes(self, number: int, pairs: Iterable[tuple[str, str]]) -> Fields:
        def named(old: str) -> str:
            return self._ids[number].get(old, OUTSIDE + old)

        given = {name: value for name, value in pairs if value != ABSENT or name == "word"}
        deps = enhanced.entries(given.pop("deps", ABSENT))
        fields: Fields = {n: repointed_value(n, v, "", named) if n in POINTING else v for n, v in given.items()}
        for head, relation in deps:
            basic = given.get("deprel", ABSENT)
            if BASIC not in fields and head == given.get("head") and f"{relation}:".startswith(f"{basic}:"):
                fields[BASIC] = relation.removeprefix(basic)
            else:
                fields["deps", named(head)] = (*fields.get(("deps", named(head)), ()), relation)
        return fields

    def _sentences(self) -> None:
        starts = [self._extent(number, 0, len(sentence))[0] for number, sentence in enumerate(self._run)]
        signs = [((s.id, at), at, s.id or at) for s, at in zip(self._run, starts, strict=True)]
        for number, key in enumerate(self._namer.names(("sentence",), signs, 1)):
            sentence, seen = self._run[number], Counter[str]()
            fields = self.facts[key] = {".start": self._place(number, 0) if number else BEGINNING}
            for name, value in sentence.meta:
                seen[name] += 1
                is_spelled = name == "text" and value == spelled(sentence, text.gaps(sentence))
                fields["meta", name, seen[name]] = (SPELLED if is_spelled else value,)

    def _empty_nodes(self) -> None:
        nodes, signs = self._all("empty_nodes"), []
        for number, node in nodes:
            at, word = self._extent(number, 0, node.after)[1], dict(node.attributes).get("word")
            signs.append(((at, node.attributes), (at, word), at, (number, word)))
        keys = self._namer.names((marked("empty node"),), signs, 1)
        for (number, node), key in zip(nodes, keys, strict=True):
            known = self._namer.empty_nodes
            self._ids[number][node.id] = known.setdefault(key, f"0.{len(known) + 1}")
        for (number, node), key in zip(nodes, keys, strict=True):
            self.facts[key] = {".start": self._place(number, node.after), **self._attributes(number, node.attributes)}

    def _words(self, number: int) -> None:
        sentence = self._run[number]
        gaps = text.gaps(sentence)[:-1] if sentence.metadata("text") else []
        for token, row in zip(self._tokens[number], zip(*sentence.columns.values(), strict=True), strict=True):
            self.facts["token", token] = self._attributes(number, zip(sentence.columns, row, strict=True))
        for token, gap in zip(self._tokens[number], gaps, strict=False):
            self.facts["token", token][".spacing"] = gap

    def _multiwords(self) -> None:
        items = self._all("multiwords")
        signs = [(extent := self._extent(number, own.start, own.end), extent[0]) for number, own in items]
        for (number, own), key in zip(items, self._namer.names(("multiword",), signs), strict=True):
            self.facts[key] = {**self._range(number, *own[:2]), ".word": own.word}
            self.facts[key] |= self._attributes(number, own.attributes)

    def _chunks(self, name: str) -> None:
        layers = [sentence.layer(name) or ChunkLayer(name, ()) for sentence in self._run]
        signs = []
        for number, layer in enumerate(layers):
            for chunk in layer.chunks:
                # Of a chunk that was split, the last part is the one that keeps the head.
                extent, first = self._extent(number, *chunk[:2]), self._range(number, *chunk[:2])[".start"][0]
                signs.append((extent, extent[1], extent[0], self._namer.rank(first)))
        keys = iter(self._namer.names(("chunk", name), signs))
        for number, layer in enumerate(layers):
            own = [next(keys) for _ in layer.chunks]
            for key, chunk in zip(own, layer.chunks, strict=True):
                fields = self.facts[key] = self._range(number, *chunk[:2])
                head = chunk.head if chunk.head is None or not ROOT < chunk.head < len(own) else own[chunk.head]
                fields |= {".label": chunk.label, ".head": head, ".relation": chunk.relation}
                for field, at in (".content", chunk.content), (".function", chunk.function):
                    is_inside = at is not None and 0 <= at < chunk.end - chunk.start
                    fields[field] = (self._tokens[number][chunk.start + (at or 0)], 0) if is_inside else at
                fields.update(chunk.attributes)

    def _phrases(self) -> None:
        signs = []
        for number, sentence in enumerate(self._run):
            for phrase, tokens in zip(sentence.phrases, phrase_ends(sentence), strict=True):
                extent = self._extent(number, min(tokens, default=0), max(tokens, default=-1) + 1)
                label = phrase.label
                signs.append(((extent, label), extent, (extent[0], label), (extent[1], label), (number, label)))
        keys = iter(self._namer.names(("phrase",), signs, 1))
        for number, sentence in enumerate(self._run):
            own = [next(keys) for _ in sentence.phrases]
            for key, phrase in zip(own, sentence.phrases, strict=True):
                parent = None if phrase.parent is None else own[phrase.parent]
                self.facts[key] = {".label": phrase.label, ".parent": parent, **dict(phrase.attributes)}
                for token in phrase.tokens:
                    self.facts["token", self._tokens[number][token]][".parent"] = key

    def _spans(self) -> None:
        spans, signs = self._all("spans"), []
        for number, span in spans:
            extent, label = (*self._extent(number, span.start, span.end), span.trim), span.label
            signs.append(((extent, label, span.attributes), (extent, label), extent, *((e, label) for e in extent[:2])))
        ends: dict[tuple[int | None, str], Key] = {}
        for (number, span), key in zip(spans, self._namer.names(("span",), signs, 2), strict=True):
            ends[number, span.id] = ends[None if span.shared else number, span.id] = key
            self.facts[key] = self._range(number, span.start, span.end)
            self.facts[key] |= {".id": span.id, ".label": span.label, ".trim": span.trim, ".shared": span.shared}
            self.facts[key].update(span.attributes)

        def end(number: int, id: str) -> Key | str:
            return ends.get((number, id)) or ends.get((None, id)) or id

        self._ties("link", lambda number, link: (end(number, link.source), end(number, link.target)))
        self._ties("group", lambda number, group: tuple(end(number, id) for id in group.members))

    def _ties(self, kind: str, ends_of: Callable[[int, Any], tuple[Key | str, ...]]) -> None:
        items = [(number, item, ends_of(number, item)) for number, item in self._all(f"{kind}s")]
        signs = [((e, own.label, own.attributes), (e, own.label), e, (e[:1], own.label)) for _, own, e in items]
        for (number, own, ends), key in zip(items, self._namer.names((kind,), signs, 1), strict=True):
            home = self._place(number, 0)
            self.facts[key] = {".label": own.label, ".ends": ends, ".home": home, **dict(own.attributes)}


def spelled(sentence: Sentence, gaps: Sequence[str]) -> str:
    return "".join(word + gaps[end - 1] * (end < len(sentence)) for _, end, word in text.written_words(sentence))


def pointed_at(field: Any, value: Any) -> list[Key]:
    """The things that a field names."""
    if field == "head" or (isinstance(field, tuple) and field[0] == BASIC[0]):
        name = value if field == "head" else field[1]
        return [("token", int(name) - 1)] if name.isdecimal() else []
    if not isinstance(value, tuple):
        return []
    if field in (".start", ".end", ".content", ".function", ".home"):
        return [("token", value[0])]
    return [value] if field in (".head", ".parent") else list(value) if field == ".ends" else []


def attributes_of(fields: Mapping[Any, Any]) -> Pairs:
    return tuple((name, value) for name, value in fields.items() if isinstance(name, str) and name[:1] != ".")


def phrase_ends(sentence: Sentence) -> list[set[int]]:
    """The first and the last token of each phrase, among others."""
    found = [set(phrase.tokens) for phrase in sentence.phrases]
    for phrase in sentence.phrases:
        ends, above = {min(phrase.tokens), max(phrase.tokens)} if phrase.tokens else set(), phrase.parent
        while above is not None and not ends <= found[above]:
            found[above] |= ends
            above = sentence.phrases[above].parent
    return found
