"""The settings for reading: those given on opening, over those in corpusgui.toml."""

import glob
import json
import re
from collections.abc import Callable, Mapping, Sequence
from fnmatch import fnmatchcase
from pathlib import Path, PurePath
from typing import Any, NamedTuple
from unicodedata import normalize

from corpusgui.base import project
from corpusgui.base.errors import CorpusError
from corpusgui.base.files import resolved
from corpusgui.base.language import tr
from corpusgui.base.project import Project
from corpusgui.base.wording import quoted
from corpusgui.formats import registry
from corpusgui.formats.settings import Reading, columns_named, encoding_named

_DOCUMENTATION = re.compile(r"(readme|licen[cs]e|copying|copyright|changelog)\b|.*\.md$", re.IGNORECASE)


class Settings(NamedTuple):
    """Given on opening. Each that is set goes before whatever corpusgui.toml says."""

    encoding: str = ""
    columns: str | Sequence[str] = ()
    format: str = ""
    include: Sequence[str] = ()
    exclude: Sequence[str] = ()
    mapping: Mapping[str, Any] | None = None


DEFAULTS = Settings()


class Rules:
    """Which files of a folder are read, and how. Patterns count from the folder of corpusgui.toml."""

    def __init__(self, toml: Project, settings: Settings) -> None:
        self.settings = settings
        self._folder = toml.path.parent
        self._given = _checked({name: value for name, value in settings._asdict().items() if value}, _ALL)
        table, mapping = dict(toml.table("reading")), toml.table("mapping")
        by_pattern = table.pop("files", {})
        try:
            if not isinstance(by_pattern, dict) or not all(isinstance(own, dict) for own in by_pattern.values()):
                raise CorpusError(tr('The settings of some files are written [reading.files."PATTERN"].'))
            self._general = _checked({"mapping": mapping, **table}, _ALL)
            self._by_pattern = [(pattern, _checked(own, Reading._fields)) for pattern, own in by_pattern.items()]
        except CorpusError as error:
            raise toml.error(tr("in [reading]: {}", error)) from None
        chosen = self._general | self._given
        self._include, self._exclude = chosen.get("include", ()), chosen.get("exclude", ())
        self._plain = _reading(chosen)

    def excludes(self, path: str) -> bool:
        return bool(self._exclude) and any(self._matches(path, pattern) for pattern in self._exclude)

    def includes(self, path: str) -> bool:
        return not self._include or any(self._matches(path, pattern) for pattern in self._include)

    def reading(self, path: str, alone: bool = False) -> Reading:
        """A format that is set for a whole folder is not meant for its README."""
        reading = self._plain
        if self._by_pattern and (own := [v for pattern, v in self._by_pattern if self._matches(path, pattern)]):
            reading = _reading({k: v for values in (self._general, *own, self._given) for k, v in values.items()})
        if (reading.format or reading.columns) and not alone and _DOCUMENTATION.match(PurePath(path).name):
            return reading._replace(format="", columns=())
        return reading

    def _matches(self, path: str, pattern: str) -> bool:
        """As in .gitignore: a folder stands for all in it, and a pattern with no slash fits a name at any depth."""
        path, pattern = normalize("NFC", path), normalize("NFC", pattern)  # macOS writes が as か and a mark.
        parts, pattern = PurePath(path).parts[len(self._folder.parts) :], pattern.rstrip("/")
        if "/" not in pattern:
            return any(fnmatchcase(part, pattern) for part in parts)
        pattern = pattern.removeprefix("./").removeprefix("/")
        return any(fnmatchcase("/".join(parts[: n + 1]), pattern) for n in range(len(parts)))


def remember(root: Path, name: str, pattern: str | None, values: Mapping[str, object]) -> None:
    """Store settings for the files of a corpus that fit a pattern. "" is all of them, and None the file `name`."""
    root = resolved(root)
    own = project.of(root)
    folder = (root if root.is_dir() else root.parent).relative_to(own.path.parent)
    prefix = "".join(f"{glob.escape(part)}/" for part in folder.parts)
    pattern = prefix + ("/" * (not prefix) + glob.escape(name) if pattern is None else pattern)
    keys = ["reading", "files", pattern] if pattern else ["reading"]
    general = own.table("reading")
    for key, value in values.items():
        # An empty value is kept only where it must override the general one.
        is_needed = value not in ("", [], "utf-8") or (pattern and key in general)
        own.store([*keys, key], value if is_needed else None)


def _reading(values: Mapping[str, Any]) -> Reading:
    return Reading(**{name: value for name, value in values.items() if name in Reading._fields})


def _patterns(value: str | Sequence[str]) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else tuple(map(str, value))


_TEXTS = (str, list, tuple)
_CHECKS: dict[str, tuple[tuple[type, ...], str, Callable[[Any], object]]] = {
    "encoding": ((str,), tr("a name in quotes"), encoding_named),
    "columns": (_TEXTS, tr("a list of names"), columns_named),
    "format": ((str,), tr("a name in quotes"), lambda name: name and registry.by_name(name).name),
    "include": (_TEXTS, tr("a list of patterns"), _patterns),
    "exclude": (_TEXTS, tr("a list of patterns"), _patterns),
    "mapping": ((dict,), tr("a table"), lambda table: json.dumps(table, default=str) if table else ""),
}
_ALL = tuple(_CHECKS)


def _checked(values: Mapping[str, Any], known: Sequence[str]) -> dict[str, Any]:
    checked = {}
    for name, value in values.items():
        if name not in known:
            raise CorpusError(tr("There is no setting {} here. There are {}.", quoted(name), ", ".join(known)))
        types, wanted, check = _CHECKS[name]
        if not isinstance(value, types):
            raise CorpusError(tr("The setting {} must be {}.", name, wanted))
        checked[name] = check(value)
    return checked
