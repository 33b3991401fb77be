"""The tags of a vertical file. Each has a line to itself, and they need not nest."""

import re
from collections.abc import Iterable

from corpusgui.model.layers import Document, Meta, Pairs

SENTENCES, DOCUMENTS = ("s", "sentence"), ("text", "doc")
GLUE = "<g/>"
NAME = r"[A-Za-z_][\w.:-]*+"
TAG = rf"<(?:(/?)({NAME})((?: [^\t\n]*?)?)(/?)|[!?][^\t\n]*)>"
"""The groups are an end tag's slash, the name, the attributes and an empty tag's slash. A comment has none."""

_ATTRIBUTE = re.compile(r"""( +)([^\s=]+) *= *(?:"([^"]*)"|'([^']*)'|([^\s"']+))""")
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}
_ENTITIES = {"&apos;": "'", **{entity: character for character, entity in _ESCAPES.items()}}
_ENTITY = re.compile("|".join(_ENTITIES))
_COMMON_NAMES = {"id": "sent_id"}


def attributes(text: str) -> Pairs:
    pairs = ((name, "".join(value)) for _, name, *value in _ATTRIBUTE.findall(text))
    return tuple([(name, _ENTITY.sub(lambda found: _ENTITIES[found[0]], value)) for name, value in pairs])


def opening(name: str, pairs: Iterable[tuple[str, str | None]]) -> str:
    return f"<{name}{''.join(_attribute(' ', key, value) for key, value in pairs)}>"


def updated(line: str, pairs: Iterable[tuple[str, str | None]]) -> str:
    """A start tag with these attributes. Those that it already has keep their place and their spelling."""
    wanted = dict(pairs)

    def follow(found: re.Match[str]) -> str:
        if found[2] not in wanted:
            return ""
        value = wanted.pop(found[2])
        return found[0] if attributes(found[0]) == ((found[2], value),) else _attribute(found[1], found[2], value)

    kept = _ATTRIBUTE.sub(follow, line[: line.rindex(">")])
    return kept + opening("", wanted.items())[1:] + line[line.rindex(">") + 1 :]


def document(text: str) -> Document:
    pairs = attributes(text)
    name = dict(pairs).get("id", "")
    return Document(name, name, tuple(pair for pair in pairs if pair[0] != "id"))


def as_metadata(pairs: Pairs) -> Meta:
    return tuple([(_COMMON_NAMES.get(name, name), value) for name, value in pairs])


def from_metadata(meta: Meta) -> Meta:
    return tuple(("id" if name == "sent_id" else name, value) for name, value in meta)


def _attribute(space: str, name: str, value: str | None) -> str:
    return "" if value is None else f'{space}{name}="{value.translate(str.maketrans(_ESCAPES))}"'
