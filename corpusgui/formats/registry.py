"""All the formats, by name, by content and by extension."""

from pathlib import Path

from corpusgui.base.errors import CorpusError
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.formats.base import Format
from corpusgui.formats.brackets import Brackets
from corpusgui.formats.cabocha import Cabocha
from corpusgui.formats.conllu import Conllu
from corpusgui.formats.conllx import Conllx
from corpusgui.formats.encoded import Encoded
from corpusgui.formats.iob import Iob
from corpusgui.formats.juman import Juman
from corpusgui.formats.knp import Knp
from corpusgui.formats.morphemes import Chasen, Mecab
from corpusgui.formats.settings import WIDE, Configurable, Reading
from corpusgui.formats.spaced import Spaced
from corpusgui.formats.vertical import Vertical
from corpusgui.formats.xmlformats import XML_FORMATS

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
"""In the order in which they are tried on a file, after the XML formats."""
_OTHER_NAMES = {
    "native": "xml",
    "conll-u": "conllu",
    "conll-x": "conllx",
    "conll": "conllx",
    "vrt": "vertical",
    "penn": "brackets",
    "ptb": "brackets",
}


class _Formats(dict[str, Format]):
    """A text format in another encoding is not listed, but answers to a name such as "knp (cp932)"."""

    def __missing__(self, name: str) -> Format:
        plain, _, encoding = name.removesuffix(")").partition(" (")
        if not encoding:
            raise KeyError(name)
        return Encoded(self[plain], encoding)


FORMATS: dict[str, Format] = _Formats({format.name: format for format in (*XML_FORMATS, *TEXT_FORMATS)})
WRITERS = {name: format for name, format in FORMATS.items() if format.extensions}
"""The formats that can be exported to: those that have an extension."""


_EXTENSIONS = sorted(((e, f) for f in WRITERS.values() for e in f.extensions), key=lambda pair: -len(pair[0]))


def by_name(name: str, among: dict[str, Format] = FORMATS) -> Format:
    if found := among.get(_OTHER_NAMES.get(name.lower(), name.lower())):
        return found
    raise CorpusError(tr("There is no format {} for this. Choose one of {}.", quoted(name), ", ".join(among)))


def by_content(head: bytes, reading: Reading = Reading(), name: str = "") -> Format | None:  # noqa: B008
    """The format that the settings name, or else the first that knows these bytes. The file's name breaks a tie."""
    if reading.format:
        return configured(FORMATS[reading.format], reading)
    named = by_extension(name)
    formats = (named, *FORMATS.values()) if named in TEXT_FORMATS else FORMATS.values()
    candidates = (configured(format, reading) for format in formats)
    return next((format for format in candidates if format.recognises(head)), None)


def by_extension(path: str | Path) -> Format | None:
    name = str(path).lower()
    return next((format for extension, format in _EXTENSIONS if name.endswith(extension)), None)


def for_output(path: Path, to: str | None) -> Format:
    """The format that is named, or else the one that the extension stands for."""
    if format := by_name(to, WRITERS) if to else by_extension(path):
        return format
    known = ", ".join(format.extensions[0] for format in WRITERS.values())
    raise CorpusError(
        tr("Cannot tell the format of {}. End its name in one of {}, or name the format.", path.name, known)
    )


def configured(format: Format, reading: Reading) -> Format:
    """XML declares its own encoding."""
    is_encoded = reading.encoding not in ("", "utf-8", *WIDE) and format in TEXT_FORMATS
    format = format.given(reading) if isinstance(format, Configurable) else format
    return Encoded(format, reading.encoding) if is_encoded else format
