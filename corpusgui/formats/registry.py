"""All the formats, by name, by content and by extension."""

from pathlib import Path

from corpusgui.base.errors import CorpusError
from corpusgui.base.wording import quoted
from corpusgui.formats.base import Format
from corpusgui.formats.cabocha import Cabocha
from corpusgui.formats.conllu import Conllu
from corpusgui.formats.native import Native
from corpusgui.formats.tei import Tei

FORMATS: dict[str, Format] = {format.name: format for format in (Native(), Tei(), Cabocha(), Conllu())}


def by_name(name: str) -> Format:
    if found := FORMATS.get({"native": "xml", "conll-u": "conllu"}.get(name.lower(), name.lower())):
        return found
    raise CorpusError(f"There is no format {quoted(name)}. Choose one of {', '.join(FORMATS)}.")


def by_content(head: bytes) -> Format | None:
    return next((format for format in FORMATS.values() if format.recognises(head)), None)


def by_extension(path: str | Path) -> Format | None:
    matches = [(len(e), name) for name, f in FORMATS.items() for e in f.extensions if str(path).lower().endswith(e)]
    return FORMATS[max(matches)[1]] if matches else None
