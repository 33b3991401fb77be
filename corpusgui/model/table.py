"""Sentences as the flat columns that can be searched."""

from collections.abc import Mapping, Sequence
from itertools import chain
from operator import is_
from typing import NamedTuple

from corpusgui.model import text, trees, units
from corpusgui.model.features import ABSENT
from corpusgui.model.sentence import Sentence

Columns = dict[str, Sequence[str]]


class Table(NamedTuple):
    sizes: Sequence[int]
    """Tokens in each sentence."""
    names: Sequence[str]
    """The id of each sentence."""
    notes: Sequence[str]
    """The metadata of each sentence as CoNLL-U comments. Its text is always among them."""
    columns: Mapping[str, Sequence[str]]
    """Two names for the same values, as `pos` and `upos` mostly are, share one list."""


def searchable(sentence: Sentence) -> Columns:
    """A sentence's own columns, `pos`, its chunk layers as IOB tags, and its units."""
    columns: Columns = dict(sentence.columns)
    columns.pop("id", None)  # Every value would be new, and nobody searches for one.
    columns["pos"] = sentence.stored(sentence.resolve("pos"))
    for layer in sentence.chunks:
        tags, relations = [ABSENT] * len(sentence), [ABSENT] * len(sentence)
        for chunk in layer.chunks:
            if chunk.start < chunk.end:
                label = chunk.label and f"-{chunk.label}"
                tags[chunk.start : chunk.end] = ["B" + label] + ["I" + label] * (chunk.end - chunk.start - 1)
                relations[chunk.start] = chunk.relation or ABSENT
        columns.setdefault(layer.name, tags)
        if layer is sentence.chunks[0]:
            columns["chunk"] = tags
        if layer.has_arcs:
            columns[relation_attribute(layer.name)] = relations
    if arc_layer := sentence.arc_layer():
        columns["deprel"] = sentence.column("deprel")
        arcs = zip(trees.token_arcs_from_chunks(sentence, arc_layer), columns["deprel"], strict=True)
        columns["head"] = [ABSENT if head is None or own == ABSENT else str(head + 1) for (head, _), own in arcs]
    return columns | units.columns(sentence)


def notes_of(sentence: Sentence) -> str:
    meta = sentence.meta if sentence.metadata("text") else (("text", text.text_of(sentence)), *sentence.meta)
    return "".join([f"# {name} = {value}".replace("\n", " ") + "\n" for name, value in meta if value is not None])


def relation_attribute(layer: str) -> str:
    return f"{layer}_rel"


def tabulate(names: Sequence[str], notes: Sequence[str], sentences: Sequence[Columns]) -> Table:
    sizes = [len(columns["word"]) for columns in sentences]
    pieces: dict[str, list[Sequence[str]]] = {}
    flat: Columns = {}
    for name in dict.fromkeys(chain.from_iterable(sentences)):
        own = [columns.get(name) or (ABSENT,) * size for columns, size in zip(sentences, sizes, strict=True)]
        twin = next((other for other in pieces if all(map(is_, own, pieces[other]))), None)
        pieces[name], flat[name] = own, flat[twin] if twin else list(chain.from_iterable(own))
    return Table(sizes, names, notes, flat)
