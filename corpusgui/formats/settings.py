"""What must be said about a file because its bytes do not say it."""

import codecs
import copy
import re
from collections.abc import Sequence
from typing import NamedTuple, Self

from corpusgui.base.errors import CorpusError
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.formats.base import Format

WIDE = ("utf-16-le", "utf-16-be")
_ASCII = "\t\n\r #*+-()<>=\\~09AZaz"
_STATEFUL = ("iso2022", "hz", "utf-7", "idna", "punycode", "raw-unicode", "unicode")
_OTHER_NAMES = {"utf-8-sig": "utf-8", "windows-31j": "cp932"}


class Reading(NamedTuple):
    """The settings of one file. An empty one is not set."""

    encoding: str = ""
    columns: tuple[str, ...] = ()
    format: str = ""
    mapping: str = ""
    """The table that describes an XML format, as JSON."""


class Configurable(Format):
    """A format that `recognises` and `outline` with settings. What parsing needs of them goes into the frame."""

    reading = Reading()

    def given(self, reading: Reading) -> Self:
        configured = copy.copy(self)
        configured.reading = reading
        return configured


def advice(setting: str) -> str:
    """Ends a message that a setting would cure. The window knows such messages by it."""
    return tr("set it with --{}, or as {} under [reading] in corpusgui.toml", setting, setting)


def is_advised(message: str) -> bool:
    return any(advice(setting) in message for setting in ("encoding", "columns"))


def unnamed_column(place: int) -> str:
    return f"col{place + 1}"


def encoding_named(name: str) -> str:
    """Python's own name for an encoding whose lines can be found and exchanged one by one."""
    try:
        found = codecs.lookup(_OTHER_NAMES.get(name.lower(), name)).name
        fits = _ASCII.encode(found) == _ASCII.encode() and not found.startswith(_STATEFUL)
    except (LookupError, ValueError):
        raise CorpusError(
            tr("There is no encoding {}. Some are utf-8, cp932, euc-jp and latin-1.", quoted(name))
        ) from None
    if found == "utf-16":  # Its byte order mark declares it.
        return "utf-8"
    if not fits and found not in WIDE:
        raise CorpusError(tr("The encoding {} is not supported. Convert the files to UTF-8.", quoted(name)))
    return found


def columns_named(names: str | Sequence[str]) -> tuple[str, ...]:
    """From a list, or from names with commas or spaces between them."""
    columns = tuple(names.replace(",", " ").split() if isinstance(names, str) else names)
    for name in columns:
        if not isinstance(name, str) or not re.fullmatch(r"[^\W\d]\w*", name):
            raise CorpusError(
                tr("The column name {} must be letters, digits and _, a letter first.", quoted(str(name)))
            )
        if columns.count(name) > 1:
            raise CorpusError(tr("Two columns are called {}.", quoted(name)))
    if columns and "word" not in columns:
        raise CorpusError(tr("One of the columns must be called word."))
    return columns
