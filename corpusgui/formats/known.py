"""The formats, in the order in which they are tried on a file. The user's mapping goes before the presets.

Each is imported on first use: a search of an indexed corpus needs none, and an edit needs one.
"""

from functools import cache
from pkgutil import resolve_name
from typing import cast

from corpusgui.formats.base import Format

_XML = {"xml": "native:Native", "mapped": "mapped:Mapped", "tei": "tei:Tei", "tmx": "tmx:Tmx"}
_TEXT = {
    "knp": "knp:Knp",
    "cabocha": "cabocha:Cabocha",
    "juman": "juman:Juman",
    "conllx": "conllx:Conllx",
    "conllu": "conllu:Conllu",
    "brackets": "brackets:Brackets",
    "vertical": "vertical:Vertical",
    "mecab": "morphemes:Mecab",
    "chasen": "morphemes:Chasen",
    "iob": "iob:Iob",
    "lines": "spaced:Spaced",
}
_CLASSES = {**_XML, **_TEXT, "tiger": "tiger:Tiger"}


@cache
def named(name: str) -> Format | None:
    if name in _CLASSES:
        return cast(Format, resolve_name(f"{__package__}.{_CLASSES[name]}")())
    from corpusgui.formats.mapped import Mapped

    return Mapped(name) if name in xml_names() else None


@cache
def xml_names() -> tuple[str, ...]:
    from corpusgui.formats.mapping import presets

    return (*_XML, *presets())


def text_names() -> tuple[str, ...]:
    return tuple(_TEXT)
