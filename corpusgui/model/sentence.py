"""One immutable sentence, whatever format it came from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType

from corpusgui.model import features
from corpusgui.model.features import ABSENT, BUNDLES
from corpusgui.model.layers import ChunkLayer, EmptyNode, Group, Link, Meta, Multiword, Phrase, Span

MAX_TOKENS = 20_000
LAYERS = ("chunks", "multiwords", "empty_nodes", "phrases", "spans", "links", "groups", "meta")
SYNONYMS = MappingProxyType({"form": "word", "base": "lemma"})


@dataclass(frozen=True, slots=True, eq=False)
class Sentence:
    """Token attributes as columns of strings, and the layers over them.

    `word` is the only column that every sentence has. `head` is written as in CoNLL-U: counted
    from 1, with 0 for a root. A missing column is the same as one that is absent throughout.
    """

    columns: Mapping[str, tuple[str, ...]]
    meta: Meta = ()
    chunks: tuple[ChunkLayer, ...] = ()
    multiwords: tuple[Multiword, ...] = ()
    empty_nodes: tuple[EmptyNode, ...] = ()
    phrases: tuple[Phrase, ...] = ()
    spans: tuple[Span, ...] = ()
    links: tuple[Link, ...] = ()
    groups: tuple[Group, ...] = ()

    def __len__(self) -> int:
        return len(self.columns["word"])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sentence):
            return False
        for name, column in self.columns.items():  # Most that differ at all do so in a column that both have.
            if (theirs := other.columns.get(name)) and theirs is not column and theirs != column:
                return False
        return not self.differences(other)

    def __hash__(self) -> int:
        return hash(self.words)

    @property
    def words(self) -> tuple[str, ...]:
        return self.columns["word"]

    @property
    def id(self) -> str:
        return self.metadata("sent_id")

    @property
    def heads(self) -> list[int | None]:
        """Each token's head as a token number, ROOT or None."""
        return [None if head == ABSENT else int(head) - 1 for head in self.stored("head")]

    def metadata(self, name: str) -> str:
        for key, value in self.meta:
            if key == name:
                return value or ""
        return ""

    def has(self, name: str) -> bool:
        """Whether any token has a value in this column."""
        column = self.columns.get(name)
        return bool(column and (column[0] != ABSENT or column.count(ABSENT) != len(column)))

    def stored(self, name: str) -> tuple[str, ...]:
        return self.columns.get(name) or (ABSENT,) * len(self)

    def resolve(self, name: str) -> str:
        """The column that a common name stands for here. `pos` is UPOS if there is any, else the main tag."""
        if name == "pos":
            if "upos" not in self.columns and "xpos" in self.columns:
                return "xpos"
            return "upos" if self.has("upos") or not self.has("xpos") else "xpos"
        return name if name in self.columns else SYNONYMS.get(name, name)

    def bundle_of(self, name: str) -> str | None:
        """The column in which `name` is a single feature, if some token has it."""
        for bundle in BUNDLES:
            if any(features.get(value, name) != ABSENT for value in self.columns.get(bundle, ())):
                return bundle
        return None

    def column(self, name: str) -> Sequence[str]:
        """The values of any attribute: a column, a common name or a single feature."""
        name = self.resolve(name)
        if name == "deprel" and (layer := self.arc_layer()):
            relations = [ABSENT] * len(self)
            for chunk in layer.chunks:
                if chunk.start < chunk.end:
                    relations[main_token(self, chunk.start, chunk.end, chunk.content)] = chunk.relation or ABSENT
            return relations
        if name not in self.columns and (bundle := self.bundle_of(name)):
            return [features.get(value, name) for value in self.columns[bundle]]
        return self.stored(name)

    def arc_layer(self) -> ChunkLayer | None:
        """The chunk layer that holds the dependencies, where the tokens have none."""
        if not self.chunks or self.has("head") or self.has("deprel"):
            return None
        return next((layer for layer in self.chunks if layer.has_arcs), None)

    def layer(self, name: str) -> ChunkLayer | None:
        return next((layer for layer in self.chunks if layer.name == name), None)

    def differences(self, other: "Sentence") -> set[str]:
        """The names of the columns and layers that are not the same in both."""
        names = {name for name in LAYERS if getattr(self, name) != getattr(other, name)}
        if self.columns != other.columns:
            names.update(n for n in {*self.columns, *other.columns} if self.stored(n) != other.stored(n))
        return names


def main_token(sentence: Sentence, start: int, end: int, content: int | None) -> int:
    """The token that stands for a chunk: the last whose head is outside it, else its content head."""
    if sentence.has("head"):
        heads, relations = sentence.columns["head"], sentence.stored("deprel")
        leaving = [i for i in range(start, end) if heads[i] != ABSENT and not start < int(heads[i]) <= end]
        # Punctuation often hangs from another chunk, and says nothing about its own.
        if candidates := [i for i in leaving if relations[i] != "punct"] or leaving:
            return candidates[-1]
    return start + content if content is not None and 0 <= content < end - start else end - 1
