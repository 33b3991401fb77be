"""The formats, in the order in which they are tried on a file. The user's mapping goes before the presets."""

from corpusgui.formats.base import Format
from corpusgui.formats.brackets import Brackets
from corpusgui.formats.cabocha import Cabocha
from corpusgui.formats.conllu import Conllu
from corpusgui.formats.conllx import Conllx
from corpusgui.formats.iob import Iob
from corpusgui.formats.juman import Juman
from corpusgui.formats.knp import Knp
from corpusgui.formats.mapped import Mapped
from corpusgui.formats.mapping import presets
from corpusgui.formats.morphemes import Chasen, Mecab
from corpusgui.formats.native import Native
from corpusgui.formats.spaced import Spaced
from corpusgui.formats.tei import Tei
from corpusgui.formats.tiger import Tiger
from corpusgui.formats.tmx import Tmx
from corpusgui.formats.vertical import Vertical

XML_FORMATS: tuple[Format, ...] = (
    Native(),
    Mapped(),
    Tei(),
    Tmx(),
    *(Tiger() if name == "tiger" else Mapped(name) for name in presets()),
)
TEXT_FORMATS: tuple[Format, ...] = (
    Knp(),
    Cabocha(),
    Juman(),
    Conllx(),
    Conllu(),
    Brackets(),
    Vertical(),
    Mecab(),
    Chasen(),
    Iob(),
    Spaced(),
)
