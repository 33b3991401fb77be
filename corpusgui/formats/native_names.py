"""How the native XML spells names and values that XML itself does not allow."""

import re
from functools import lru_cache

from corpusgui.formats.xmlpatch import FORBIDDEN
from corpusgui.formats.xmlscan import XML

VERSION = 1

OWN_NAMES = {
    "meta": ("name", "value"),
    "token": ("n",),
    "multiword": ("from", "to", "word"),
    "empty": ("n",),
    "chunk": ("layer", "n", "from", "to", "label", "content", "function", "head", "deprel"),
    "phrase": ("n", "label", "parent", "tokens"),
    "span": ("id", "label", "from", "to", "trim", "scope"),
    "link": ("label", "from", "to"),
    "group": ("label", "members"),
}
"""For each element, the attributes that the format defines. Any other is the user's."""

NEEDS_ESCAPE = re.compile(f"{FORBIDDEN.pattern}|_(?=x[0-9A-F]{{4}})")

# Surrogates and numbers past the last plane are no characters, so they stay as they are written.
_ESCAPE = re.compile(r"_x((?!D[89A-F])[0-9A-F]{4}|(?:0[1-9A-F]|10)[0-9A-F]{4})_")
_LETTERS = "A-Za-z_\u3041-\u3094\u30a1-\u30fa\u4e00-\u9fa5"
_NOT_IN_NAME = re.compile(f"^[^{_LETTERS}]|^[Xx](?=[Mm][Ll])|_(?=x[0-9A-F]{{4}})|[^{_LETTERS}0-9.\u30fc-]")
_NOT_IN_LIST = re.compile(rf"\s|{NEEDS_ESCAPE.pattern}")


def safe(text: str, pattern: re.Pattern[str] = NEEDS_ESCAPE) -> str:
    """Write what XML does not allow as _xHHHH_, as ISO 9075 does."""
    return pattern.sub(lambda found: f"_x{ord(found[0]):0{4 if found[0] <= chr(0xFFFF) else 6}X}_", text)


def list_item(text: str) -> str:
    return safe(text, _NOT_IN_LIST)


def plain(text: str) -> str:
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text) if "_x" in text else text


@lru_cache(maxsize=4096)
def attribute_name(kind: str, name: str, repeat: int = 0) -> str:
    """XML has no empty or repeated names, so those get a NUL and a number, which reading takes off again."""
    if repeat or not name:
        return safe(f"{name}\0{repeat}", _NOT_IN_NAME)
    if name in OWN_NAMES[kind]:
        return f"_x{ord(name[0]):04X}_{name[1:]}"
    return name if name in ("xml:lang", "xml:id") else safe(name, _NOT_IN_NAME)


def model_name(name: str) -> str:
    return plain(name.replace(XML, "xml:")).partition("\0")[0]
