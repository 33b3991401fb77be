"""All the formats, by name, by content and by extension."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from corpusgui.base.errors import CorpusError
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.formats import known
from corpusgui.formats.base import Format
from corpusgui.formats.encoded import Encoded
from corpusgui.formats.settings import WIDE, Configurable, Reading

_OTHER_NAMES = {
    "native": "xml",
    "conll-u": "conllu",
    "conll-x": "conllx",
    "conll": "conllx",
    "vrt": "vertical",
    "penn": "brackets",
    "ptb": "brackets",
}


@cache
def _names(writers: bool) -> list[str]:
    every = *known.xml_names(), *known.text_names()
    return [name for name in every if not writers or FORMATS[name].extensions]


@cache
def _extensions() -> list[tuple[str, Format]]:
    return sorted(((e, f) for f in WRITERS.values() for e in f.extensions), key=lambda pair: -len(pair[0]))


class _Formats(Mapping[str, Format]):
    """A text format in another encoding is not listed, but answers to a name such as "knp (cp932)"."""

    def __init__(self, writers: bool) -> None:
        self._writers = writers

    def __getitem__(self, name: str) -> Format:
        if (found := known.named(name)) and (found.extensions or not self._writers):
            return found
        plain, _, encoding = name.removesuffix(")").partition(" (")
        if not encoding or self._writers:
            raise KeyError(name)
        return Encoded(self[plain], encoding)

    def __iter__(self) -> Iterator[str]:
        return iter(_names(self._writers))

    def __len__(self) -> int:
        return len(_names(self._writers))


FORMATS = _Formats(writers=False)
WRITERS = _Formats(writers=True)
"""The formats that can be exported to: those that have an extension."""


def by_name(name: str, among: Mapping[str, Format] = FORMATS) -> Format:
    if (own := _OTHER_NAMES.get(name.lower(), name.lower())) in list(among):
        return among[own]
    raise CorpusError(tr("There is no format {} for this. Choose one of {}.", quoted(name), ", ".join(among)))


def by_content(head: bytes, reading: Reading = Reading(), name: str = "") -> Format | None:  # noqa: B008
    """The format that the settings name, or else the first that knows these bytes. The file's name breaks a tie."""
    if reading.format:
        return configured(FORMATS[reading.format], reading)
    named = by_extension(name)
    formats = (named, *FORMATS.values()) if named and named.name in known.text_names() else FORMATS.values()
    candidates = (configured(format, reading) for format in formats)
    return next((format for format in candidates if format.recognises(head)), None)


def by_extension(path: str | Path) -> Format | None:
    name = str(path).lower()
    return next((format for extension, format in _extensions() if name.endswith(extension)), None)


def for_output(path: Path, to: str | None) -> Format:
    """The format that is named, or else the one that the extension stands for."""
    if format := by_name(to, WRITERS) if to else by_extension(path):
        return format
    endings = ", ".join(format.extensions[0] for format in WRITERS.values())
    raise CorpusError(
        tr("Cannot tell the format of {}. End its name in one of {}, or name the format.", path.name, endings)
    )


def configured(format: Format, reading: Reading) -> Format:
    """XML declares its own encoding."""
    is_encoded = reading.encoding not in ("", "utf-8", *WIDE) and format.name in known.text_names()
    format = format.given(reading) if isinstance(format, Configurable) else format
    return Encoded(format, reading.encoding) if is_encoded else format
