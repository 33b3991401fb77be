"""A mapping: the data that says how some kind of XML holds sentences. docs/xml.md is its reference."""

# ruff: noqa: RUF009
# `key` makes fields.

import json
import re
import tomllib
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from functools import cache, cached_property, lru_cache
from importlib import resources
from typing import Any, TypeVar

from corpusgui.base.errors import CorpusError
from corpusgui.base.language import marked, tr
from corpusgui.base.wording import quoted
from corpusgui.formats import xmlpaths
from corpusgui.formats.xmlpaths import NAME, Path, Place
from corpusgui.formats.xmlscan import local_name

Table = Mapping[str, Any]
T = TypeVar("T")
NESTED = ".."
"""As the head: a token's element lies inside that of its head."""
SENTENCE = "sentence"
"""As the root's head: the sentence's id."""
RESERVED = frozenset({"word", "head", "deprel", "deps", "pos", "id"})


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise CorpusError(tr("it must be text in quotes"))
    return value


def _place(value: Any) -> Place:
    return xmlpaths.place(_text(value))


def _elements(value: Any) -> Place:
    where = _place(value)
    if any(path.attribute or path.part or not path.steps for path in where):
        raise CorpusError(tr("{} must name elements", quoted(value)))
    return where


def _names(value: Any) -> tuple[str, ...]:
    names = tuple(filter(None, _text(value).split("|")))
    if not all(re.fullmatch(NAME, name) for name in names):
        raise CorpusError(tr("{} must be an element's name with no prefix, or several with | between", quoted(value)))
    return names


def _kind(wanted: type[T], what: str) -> Callable[[Any], T]:
    def check(value: Any) -> T:
        if type(value) is not wanted:
            raise CorpusError(tr("it must be {}", what))
        return value

    return check


_flag, _number = _kind(bool, tr("true or false")), _kind(int, tr("a number"))


def _texts(value: Any) -> dict[str, str]:
    texts = {name: _text(text) for name, text in _kind(dict, tr("a table"))(value).items()}
    _names("|".join(texts))
    return texts


def _places(value: Any) -> dict[str, Place]:
    return {name: _place(path) for name, path in _kind(dict, tr("a table"))(value).items()}


def _references(value: Any) -> tuple[Path, ...]:
    return tuple(path for text in _kind(list, tr("a list"))(value) for path in _place(text))


def key(check: Callable[[Any], Any], default: Any = ()) -> Any:
    return field(default_factory=lambda: default, metadata={"check": check})


@dataclass(frozen=True, eq=False)
class Dependencies:
    """Elements apart from the tokens, one for each arc."""

    element: Place = key(_elements)
    head: Place = key(_place)
    dependent: Place = key(_place)
    relation: Place = key(_place)
    id: Place = key(_place)


@dataclass(frozen=True, eq=False)
class Secondary:
    """Children of a token, one for each further head that it has."""

    element: Place = key(_elements)
    head: Place = key(_place)
    relation: Place = key(_place)


@dataclass(frozen=True, eq=False)
class Units:
    """Chunks, spans or phrases. They hold their tokens, or name them as `members`."""

    element: Place = key(_elements)
    members: Place = key(_place)
    starts: Place = key(_place)
    layer: str = key(_text, "chunks")
    id: Place = key(_place)
    first_id: int | None = key(_number, None)
    label: Place = key(_place)
    edge: Place = key(_place)
    top: Place = key(_place)
    head: Place = key(_place)
    root_head: str = key(_text, "-1")
    relation: Place = key(_place)
    content: Place = key(_place)
    function: Place = key(_place)
    nested: bool = key(_flag, False)
    new: dict[str, str] = key(_texts, {})


def _part(kind: type[T], *needed: str) -> Callable[[Any], T]:
    return lambda table: _filled(kind, _kind(dict, tr("a table"))(table), needed)


def _layers(value: Any) -> tuple[Units, ...]:
    return tuple(map(_part(Units, "element"), value if isinstance(value, list) else [value]))


@dataclass(frozen=True, eq=False)
class XmlMapping:
    title: str = key(_text, marked("Mapped XML"))
    root: tuple[str, ...] = key(_names)
    sign: Place = key(_place)
    rootless: bool = key(_flag, False)
    document: tuple[str, ...] = key(_names)
    document_id: Place = key(_place)
    metadata: dict[str, Place] = key(_places, {})
    inherited: dict[str, Place] = key(_places, {})
    sentence: tuple[str, ...] = key(_names)
    sentence_id: Place = key(_place)
    text: Place = key(_place)
    text_above: Place = key(_place)
    cited_by: tuple[str, ...] = key(_names)
    ignore: tuple[str, ...] = key(_names)
    token: Place = key(_elements)
    empty: Place = key(_place)
    empty_mark: str = key(_text, "yes")
    order: Place = key(_place)
    end: Place = key(_place)
    id: Place = key(_place)
    first_id: int | None = key(_number, None)
    local_ids: bool = key(_flag, False)
    word: Place = key(_place)
    lemma: Place = key(_place)
    tag: Place = key(_place)
    features: Place = key(_place)
    attributes: dict[str, Place] = key(_places, {})
    absent: str | None = key(_text, None)
    inner_spaces: bool = key(_flag, False)
    no_space: Place = key(_place)
    head: Place = key(lambda value: () if value == NESTED else _place(value))
    nested: bool = key(_flag, False)
    root_head: str = key(_text, "0")
    relation: Place = key(_place)
    pointer: str = key(_text, "")
    references: tuple[Path, ...] = key(_references)
    echo: Place = key(_place)
    dependencies: Dependencies | None = key(_part(Dependencies, "element", "head", "dependent"), None)
    secondary: Secondary | None = key(_part(Secondary, "element", "head"), None)
    chunks: tuple[Units, ...] = key(_layers)
    spans: Units | None = key(_part(Units, "element"), None)
    phrases: Units | None = key(_part(Units, "element"), None)
    brackets: Place = key(_place)
    unread: dict[str, Place] = key(_places, {})

    @property
    def is_numbered(self) -> bool:
        """Whether a token is known by its place in the sentence."""
        return self.first_id is not None or not self.id

    @property
    def first(self) -> int:
        return 1 if self.first_id is None else self.first_id

    @property
    def has_heads(self) -> bool:
        return bool(self.head or self.dependencies or self.nested)

    @cached_property
    def assigned(self) -> frozenset[str]:
        """What may read back otherwise than an edit left it: spacing, and columns that share a place."""
        uses = Counter(path for where in self.columns.values() for path in where)
        shared = (name for name, where in self.columns.items() if any(uses[path] > 1 for path in where))
        return frozenset({"join", *shared, *(name for units in self.units for name in units.new)} - {"word"})

    @cached_property
    def columns(self) -> dict[str, Place]:
        """The columns that the mapping names, but for the heads."""
        named = {"word": self.word, "lemma": self.lemma, "xpos": self.tag, "deprel": self.relation, **self.attributes}
        return {name: where for name, where in named.items() if where}

    @cached_property
    def mapped(self) -> set[str]:
        """A token's other attributes are columns under their own names."""
        places: tuple[Place, ...] = self.id, self.head, self.order, self.end, self.features, self.no_space
        places += (tuple(path.rest for path in self.references if path.steps[0].name in self.token_names),)
        return xmlpaths.own_attributes(*self.columns.values(), *places)

    @cached_property
    def mapped_on_sentence(self) -> set[str]:
        return xmlpaths.own_attributes(self.sentence_id, self.text)

    @cached_property
    def mapped_on_units(self) -> dict[Units, set[str]]:
        shared = self.order, self.end, *(units.starts for units in self.chunks)
        return {
            u: xmlpaths.own_attributes(
                u.members, u.id, u.label, u.edge, u.head, u.relation, u.content, u.function, *shared
            )
            for u in self.units
        }

    @cached_property
    def aliases(self) -> dict[str, str]:
        """The file's own names for the columns that have common ones."""
        paths = {
            name: where[0]
            for name, where in self.columns.items()
            if len(where[0].steps) + bool(where[0].attribute) == 1
        }
        own = {column_name(path.attribute or path.steps[0].name): name for name, path in paths.items()}
        return {alias: name for alias, name in own.items() if alias not in self.columns and "xml_" not in alias}

    @cached_property
    def units(self) -> tuple[Units, ...]:
        return tuple(filter(None, (*self.chunks, self.spans, self.phrases)))

    @cached_property
    def token_names(self) -> list[str]:
        return list(dict.fromkeys(path.steps[-1].name for path in self.token))


@lru_cache(maxsize=1024)
def column_name(attribute: str) -> str:
    """A name that a query can use, and that the model gives no meaning of its own."""
    name = re.sub(r"\W", "_", local_name(attribute))
    return f"xml_{name}" if name in RESERVED else name


def checked(table: Table) -> XmlMapping:
    """`preset` names a mapping to start from."""
    own = dict(table)
    try:
        if "preset" in own:
            name = own.pop("preset")
            if not isinstance(name, str) or name not in presets():
                raise CorpusError(tr("preset: choose one of {}", ", ".join(presets())))
            own = {**presets()[name], **own}
        mapping = _filled(XmlMapping, {**own, "nested": own.get("head") == NESTED}, ("sentence", "token", "word"))
        for name in mapping.attributes:
            if name in RESERVED or not re.fullmatch(r"[^\W\d]\w*", name):
                raise CorpusError(tr("attributes: {} cannot be the name of one", quoted(name)))
        if not all(path.steps for path in (*mapping.references, *(p for w in mapping.inherited.values() for p in w))):
            raise CorpusError(tr("references and inherited: each path starts with the name of an element"))
        if len({units.layer for units in mapping.chunks}) < len(mapping.chunks):
            raise CorpusError(tr("chunks: each needs a layer name of its own"))
        if set(mapping.sentence) & {*mapping.token_names, *mapping.document}:
            raise CorpusError(tr("sentence: it must be another element than the token and the document"))
    except CorpusError as error:
        raise CorpusError(tr("In the XML mapping, {}.", error)) from None
    return mapping


@lru_cache(maxsize=64)
def loaded(text: str) -> XmlMapping:
    """From JSON."""
    return checked(json.loads(text))


@cache
def presets() -> dict[str, Table]:
    files = sorted(resources.files("corpusgui.resources").joinpath("presets").iterdir(), key=lambda file: file.name)
    return {
        f.name.removesuffix(".toml"): tomllib.loads(f.read_text("utf-8")) for f in files if f.name.endswith(".toml")
    }


def _filled(kind: type[T], table: Table, needed: tuple[str, ...]) -> T:
    checks = {own.name: own.metadata["check"] for own in fields(kind)}  # type: ignore[arg-type]
    values = {}
    for name, value in table.items():
        if name not in checks:
            raise CorpusError(tr("there is no setting {}", quoted(name)))
        try:
            values[name] = checks[name](value)
        except CorpusError as error:
            raise CorpusError(f"{name}: {error}") from None
    if missing := [name for name in needed if not values.get(name)]:
        raise CorpusError(tr("{} must be set", missing[0]))
    return kind(**values)
