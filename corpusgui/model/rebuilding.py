"""From facts back to sentences. Facts from two sides may not fit together, and then this says which."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from corpusgui.base.language import tr
from corpusgui.base.wording import kind_name
from corpusgui.model import enhanced, text, trees
from corpusgui.model.edits.renumbering import POINTING, repointed_value
from corpusgui.model.edits.spans import free_id
from corpusgui.model.facts import (
    ARC,
    BASIC,
    BEGINNING,
    OUTSIDE,
    SPELLED,
    Facts,
    Fields,
    Key,
    Place,
    attributes_of,
    spelled,
)
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import ROOT, Chunk, ChunkLayer, EmptyNode, Group, Link, Multiword, Phrase, Span, with_pair
from corpusgui.model.sentence import Sentence


class Misfit(Exception):
    """`pins` are the things, each with a field or else None, that should all come from one side."""

    def __init__(self, cause: str, things: Iterable[Key] = (), fields: Sequence[Any] = (None,)) -> None:
        self.cause, self.things = cause, list(things)
        self.pins = {(key, field) for key in self.things for field in fields}


class Builder:
    def __init__(self, facts: Facts, sides: Sequence[Facts], columns: Sequence[str], empty: Mapping[Key, str]) -> None:
        """What is already broken on one of the `sides` is no misfit."""
        self._facts, self._sides, self._columns, self._empty = facts, sides, columns, empty
        self._kinds: dict[str, list[Key]] = defaultdict(list)
        for key in facts:
            self._kinds[key[0]].append(key)
        starts = {facts[key][".start"][0]: key for key in self._kinds["sentence"]}
        tokens = sorted(key[1] for key in self._kinds["token"])
        if tokens and BEGINNING[0] in starts:
            starts[tokens[0]] = starts.pop(BEGINNING[0])
        if len(starts) < len(self._kinds["sentence"]) or not {*tokens[:1]} <= starts.keys() <= {*tokens}:
            lost = [key for token, key in starts.items() if ("token", token) not in facts]
            raise Misfit(
                tr("a sentence starts at a word that the other side has removed or replaced"), lost, [".start"]
            )
        self._sentences = [starts[token] for token in sorted(starts)]
        self._tokens: list[list[Key]] = []
        self.places: dict[int, tuple[int, int]] = {}
        """For each token, its sentence and its place there."""
        for token in tokens:
            if token in starts:
                self._tokens.append([])
            self.places[token] = len(self._tokens) - 1, len(self._tokens[-1])
            self._tokens[-1].append(("token", token))
        self._ids: list[dict[str, str]] = [
            {"0": "0"} | {str(key[1] + 1): str(n) for n, key in enumerate(own, 1)} for own in self._tokens
        ]

    def sentences(self) -> list[Sentence]:
        layers = zip(self._empty_nodes(), self._multiwords(), self._chunks(), *self._spans(), strict=True)
        return [self._sentence(number, *own) for number, own in enumerate(layers)]

    def _sentence(self, number: int, nodes: Any, multiwords: Any, chunks: Any, *spans: Any) -> Sentence:
        keys = self._tokens[number]
        rows = [dict(self._attributes(number, key)) for key in keys]
        columns = {name: tuple(row.get(name, ABSENT) for row in rows) for name in self._columns}
        sentence = Sentence(columns, (), chunks, multiwords, nodes, self._phrases(keys), *spans)
        self._check_tree(keys, sentence.heads, "head")
        spaces = text.spaces_after(sentence)
        gaps = [self._facts[key].get(".spacing", " " * space) for key, space in zip(keys, spaces, strict=True)]
        meta = [(field[1], own[0]) for field, own in self._facts[self._sentences[number]].items() if field != ".start"]
        return replace(sentence, meta=tuple((n, spelled(sentence, gaps) if v == SPELLED else v) for n, v in meta))

    def _edge(self, key: Key, place: Place) -> tuple[int, int]:
        if place[0] not in self.places:
            raise Misfit(
                tr("a {} ends at a word that the other side has removed or replaced", kind_name(key[0])), [key]
            )
        number, token = self.places[place[0]]
        return number, token + place[1]

    def _range(self, key: Key) -> tuple[int, int, int]:
        (number, start), (other, end) = (self._edge(key, self._facts[key][field]) for field in (".start", ".end"))
        if number != other or start > end:
            raise Misfit(tr("a {} would not lie within one sentence", kind_name(key[0])), [key])
        return number, start, end

    def _placed(self, keys: Iterable[Key]) -> list[list[tuple[int, int, Key]]]:
        found: list[list[tuple[int, int, Key]]] = [[] for _ in self._tokens]
        for key in keys:
            number, start, end = self._range(key)
            found[number].append((start, end, key))
        return found

    def _apart(self, keys: Sequence[Key], kind: Key) -> list[list[tuple[int, int, Key]]]:
        """In order, for things that may not overlap."""
        found = [sorted(own, key=lambda placed: placed[:2]) for own in self._placed(keys)]
        if any(first[1] > second[0] for own in found for first, second in pairwise(own)):
            every = (key for facts in self._sides for key in facts if key[: len(kind)] == kind)
            raise Misfit(tr("the {}s of the two sides would overlap", kind_name(kind[0])), every)
        return found

    def _attributes(self, number: int, key: Key) -> tuple[tuple[str, str], ...]:
        fields = self._facts[key]

        def id_of(name: str, field: Any) -> str:
            if name.startswith(OUTSIDE):
                return name.removeprefix(OUTSIDE)
            if name not in self._ids[number]:
                cause = tr(
                    "an arc would lead to a word that the other side has removed, replaced or put in another sentence"
                )
                misfit = Misfit(cause, [key], ARC if field == "head" else [field])
                misfit.pins |= {(node, None) for node, own in self._empty.items() if own == name}
                raise misfit
            return self._ids[number][name]

        def value(name: str, own: str) -> str:
            return repointed_value(name, own, "", lambda old: id_of(old, name)) if name in POINTING else own

        pairs = tuple((name, value(name, own)) for name, own in attributes_of(fields))
        arcs = [(f, own) for f, own in fields.items() if isinstance(f, tuple) and f != BASIC]
        deps = [(id_of(field[1], field), relation) for field, own in arcs for relation in own]
        if BASIC in fields and "head" in fields:
            deps.append((dict(pairs)["head"], fields.get("deprel", ABSENT) + fields[BASIC]))
        return with_pair(pairs, "deps", enhanced.written(deps)) if deps else pairs

    def _empty_nodes(self) -> list[tuple[EmptyNode, ...]]:
        found: list[list[tuple[EmptyNode, Key]]] = [[] for _ in self._tokens]
        placed = [(self._edge(key, self._facts[key][".start"]), key) for key in self._kinds["empty node"]]
        for (number, after), key in sorted(placed, key=lambda own: own[0]):
            last = found[number][-1][0] if found[number] else None
            node = EmptyNode(after, last.number + 1 if last and last.after == after else 1)
            self._ids[number][self._empty[key]] = node.id
            found[number].append((node, key))
        return [
            tuple(node._replace(attributes=self._attributes(number, key)) for node, key in own)
            for number, own in enumerate(found)
        ]

    def _multiwords(self) -> list[tuple[Multiword, ...]]:
        return [
            tuple(Multiword(start, end, self._facts[key][".word"], self._attributes(n, key)) for start, end, key in own)
            for n, own in enumerate(self._apart(self._kinds["multiword"], ("multiword",)))
        ]

    def _chunks(self) -> list[tuple[ChunkLayer, ...]]:
        found: list[tuple[ChunkLayer, ...]] = [() for _ in self._tokens]
        for name in dict.fromkeys(key[1] for key in self._kinds["chunk"]):
            keys = [key for key in self._kinds["chunk"] if key[1] == name]
            for number, own in enumerate(self._apart(keys, ("chunk", name))):
                numbers = {key: n for n, (_, _, key) in enumerate(own)}
                if chunks := tuple(self._chunk(*placed, numbers) for placed in own):
                    self._check_tree(list(numbers), [chunk.head for chunk in chunks], ".head")
                    found[number] += (ChunkLayer(name, chunks),)
        return found

    def _chunk(self, start: int, end: int, key: Key, numbers: Mapping[Key, int]) -> Chunk:
        fields = self._facts[key]
        if isinstance(head := fields[".head"], tuple) and head not in numbers:
            raise Misfit(tr("a chunk would depend on one that the other side has removed"), [key, head])
        mains = [fields[".content"], fields[".function"]]
        for n, main in enumerate(mains):
            if isinstance(main, tuple):
                mains[n] = self._edge(key, main)[1] - start
                if not 0 <= mains[n] < end - start:
                    raise Misfit(tr("the main word of a chunk would lie outside it"), [key])
        head = numbers.get(head, head)
        return Chunk(start, end, fields[".label"], mains[0], mains[1], head, fields[".relation"], attributes_of(fields))

    def _check_tree(self, keys: Sequence[Key], heads: Sequence[int | None], field: str) -> None:
        def is_new(nodes: Iterable[int]) -> bool:
            arcs = [(keys[node], self._facts[keys[node]][field]) for node in nodes]
            return not any(all(side.get(key, {}).get(field) == head for key, head in arcs) for side in self._sides)

        seen: set[int] = set()
        for node in trees.faults(heads):
            cycle = []
            while node not in seen and (head := heads[node]) is not None and 0 <= head < len(heads):
                seen.add(node)
                cycle.append(node)
                node = head
            if cycle and is_new(cycle):
                raise Misfit(tr("the heads of the two sides would make a cycle"), [keys[n] for n in cycle], ARC)
        roots = [node for node, head in enumerate(heads) if head == ROOT]
        if len(roots) > 1 and not self._has_forests(keys, field):
            raise Misfit(tr("the heads of the two sides would make several roots"), [keys[n] for n in roots], ARC)

    def _has_forests(self, keys: Sequence[Key], field: str) -> bool:
        """Whether a side has several roots in one of these sentences too, as some treebanks do by design."""
        for side in self._sides:
            starts = sorted(own[".start"][0] for key, own in side.items() if key[0] == "sentence")
            roots = (key for key in keys if side.get(key, {}).get(field) in ("0", ROOT))
            homes = [bisect_right(starts, key[1] if key[0] == "token" else side[key][".start"][0]) for key in roots]
            if len(set(homes)) < len(homes):
                return True
        return False

    def _phrases(self, tokens: Sequence[Key]) -> tuple[Phrase, ...]:
        """Those above these tokens. A phrase that has none left under it would be lost, which is a misfit too."""
        if not self._kinds["phrase"] and not any(".parent" in self._facts[key] for key in tokens):
            return ()
        misfit = Misfit(tr("the phrases of the two sides would not make a tree"))
        every = {key for facts in self._sides for key in facts}
        misfit.pins = {
            (key, None if key[0] == "phrase" else ".parent") for key in every if key[0] in ("phrase", "token")
        }
        members: dict[Key, list[int]] = {}
        for token, key in enumerate(tokens):
            path: list[Key] = []
            while (key := self._facts[key].get(".parent")) is not None:  # type: ignore[assignment]
                if key not in self._facts or key in path:
                    raise misfit
                members.setdefault(key, []).extend([] if path else [token])
                path.append(key)
        numbers = {key: n for n, key in enumerate(key for key in self._kinds["phrase"] if key in members)}
        if any(self._facts[key][".parent"] in members for key in self._kinds["phrase"] if key not in members):
            raise misfit
        fields = [(self._facts[key], tuple(members[key])) for key in numbers]
        return tuple(Phrase(f[".label"], numbers.get(f[".parent"]), own, attributes_of(f)) for f, own in fields)

    def _spans(self) -> tuple[list[tuple[Span, ...]], list[tuple[Link, ...]], list[tuple[Group, ...]]]:
        spans: list[tuple[Span, ...]] = []
        ends: dict[Key, tuple[int, str]] = {}
        taken = {self._facts[key][".id"] for key in self._kinds["span"]}
        shared: set[str] = set()
        for number, placed in enumerate(self._placed(self._kinds["span"])):
            own: dict[str, Span] = {}
            for start, end, key in placed:
                fields: Fields = self._facts[key]
                if (id := fields[".id"]) in own or id in shared:  # Each side has given it to a new span.
                    taken.add(id := free_id(taken))
                shared.update([id] * fields[".shared"])
                own[id] = Span(
                    id, fields[".label"], start, end, fields[".trim"], fields[".shared"], attributes_of(fields)
                )
                ends[key] = number, id
            spans.append(tuple(own.values()))
        links: list[tuple[Link, ...]] = [() for _ in spans]
        groups: list[tuple[Group, ...]] = [() for _ in spans]
        for key in *self._kinds["link"], *self._kinds["group"]:
            fields = self._facts[key]
            if gone := [end for end in fields[".ends"] if isinstance(end, tuple) and end not in ends]:
                raise Misfit(
                    tr("a {} would lead to a span that the other side has removed", kind_name(key[0])), [key, *gone]
                )
            first = next((ends[end] for end in fields[".ends"][:1] if end in ends), None)
            number = (first or self._edge(key, fields[".home"]))[0]
            ids = tuple(ends[end][1] if end in ends else end for end in fields[".ends"])
            if key[0] == "link":
                links[number] += (Link(fields[".label"], ids[0], ids[1], attributes_of(fields)),)
            else:
                groups[number] += (Group(fields[".label"], ids, attributes_of(fields)),)
        return spans, links, groups
