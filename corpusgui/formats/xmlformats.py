"""The XML formats, in the order in which they are tried on a file."""

from corpusgui.formats.base import Format
from corpusgui.formats.mapped import Mapped
from corpusgui.formats.mapping import presets
from corpusgui.formats.native import Native
from corpusgui.formats.tei import Tei

XML_FORMATS: tuple[Format, ...] = (Native(), Mapped(), Tei(), *map(Mapped, presets()))
