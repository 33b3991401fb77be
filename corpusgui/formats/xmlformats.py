"""The XML formats, in the order in which they are tried on a file. The user's mapping goes before the presets."""

from corpusgui.formats.base import Format
from corpusgui.formats.mapped import Mapped
from corpusgui.formats.mapping import presets
from corpusgui.formats.native import Native
from corpusgui.formats.tei import Tei
from corpusgui.formats.tiger import Tiger
from corpusgui.formats.tmx import Tmx

XML_FORMATS: tuple[Format, ...] = (
    Native(),
    Mapped(),
    Tei(),
    Tmx(),
    *(Tiger() if name == "tiger" else Mapped(name) for name in presets()),
)
