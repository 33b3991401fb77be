"""The layers above the tokens. Token numbers count from 0, and ranges exclude their end."""

from typing import NamedTuple

from corpusgui.model.features import ABSENT

Pairs = tuple[tuple[str, str], ...]
Meta = tuple[tuple[str, str | None], ...]
"""Ordered metadata. An entry without a value is a free comment."""

WRAPPERS = ("", "ROOT", "TOP", "VROOT")
"""The labels of a phrase that only holds the whole tree."""
ROOT = -1
"""The head of a root. A head of None is not annotated, and one past the end dangles."""


_USUAL_ORDER = ("word", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")


class Chunk(NamedTuple):
    start: int
    end: int
    label: str = ""
    content: int | None = None
    """The content head: a token, counted within the chunk. Real files have some that lie outside it."""
    function: int | None = None
    """The function head, counted likewise."""
    head: int | None = None
    """The chunk of the same layer that this one depends on."""
    relation: str = ""
    attributes: Pairs = ()


class ChunkLayer(NamedTuple):
    name: str
    chunks: tuple[Chunk, ...]

    @property
    def has_arcs(self) -> bool:
        return any(chunk.head is not None for chunk in self.chunks)


class Multiword(NamedTuple):
    """A written word that stands for several tokens."""

    start: int
    end: int
    word: str
    attributes: Pairs = ()


class EmptyNode(NamedTuple):
    """A word that is not in the text. It is the `number`th one after the first `after` tokens."""

    after: int
    number: int
    attributes: Pairs = ()

    @property
    def id(self) -> str:
        return f"{self.after}.{self.number}"


class Phrase(NamedTuple):
    """A constituent. `tokens` are its own children, so it may be discontinuous."""

    label: str
    parent: int | None
    tokens: tuple[int, ...] = ()
    attributes: Pairs = ()


class Span(NamedTuple):
    id: str
    label: str
    start: int
    end: int
    trim: tuple[int, int] = (0, 0)
    """UTF-16 units left out of the first and the last token. A negative second number runs on past it."""
    shared: bool = False
    """Whether the id is unique in the document, so that other sentences can point at it."""
    attributes: Pairs = ()


class Link(NamedTuple):
    """From one span to another: one of this sentence, or else a shared one. No target is an omitted one."""

    label: str
    source: str
    target: str
    attributes: Pairs = ()


class Group(NamedTuple):
    label: str
    members: tuple[str, ...]
    attributes: Pairs = ()


class Document(NamedTuple):
    id: str = ""
    """The identifier in the file. A file without document marks is one document with no id."""
    name: str = ""
    """What the document is called in lists."""
    meta: Meta = ()


def with_pair(pairs: Pairs, name: str, value: str) -> Pairs:
    """Set an attribute, or remove it with "" or "_". A new one of CoNLL-U's goes in the order of its columns."""
    new = () if value in ("", ABSENT) else ((name, value),)
    names = [pair[0] for pair in pairs]
    if name in names:
        at = names.index(name)
        return pairs[:at] + new + pairs[at + 1 :]
    later = _USUAL_ORDER[_USUAL_ORDER.index(name) :] if name in _USUAL_ORDER else ()
    at = next((i for i, other in enumerate(names) if other in later), len(pairs))
    return pairs[:at] + new + pairs[at:]
