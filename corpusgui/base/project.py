"""corpusgui.toml: the settings that a team keeps beside its files. It is data, and nothing in it is run."""

import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from corpusgui.base.errors import CorpusError, unreadable
from corpusgui.base.files import writing_text
from corpusgui.base.language import tr
from corpusgui.base.wording import bare

NAME = "corpusgui.toml"


class Project(NamedTuple):
    path: Path
    """Where the file is, or else where it would be made."""
    values: Mapping[str, Any]

    def table(self, name: str) -> Mapping[str, Any]:
        table = self.values.get(name, {})
        if not isinstance(table, dict):
            raise self.error(tr("{} must be a table, written [{}]", name, name))
        return table

    def error(self, cause: str) -> CorpusError:
        return CorpusError(tr("{}: {}.", self.path, bare(cause)))

    def store(self, keys: Sequence[str], value: object) -> None:
        """Set a value under nested tables, or remove it with None. The team's comments and layout stay."""
        import tomlkit

        table: Any = tomlkit.parse(_text(self.path) if self.path.exists() else "")
        document = table
        for key in keys[:-1]:
            table = table.setdefault(key, {})
        if value is None:
            table.pop(keys[-1], None)
        else:
            table[keys[-1]] = value
        with writing_text(self.path) as file:
            file.write(tomlkit.dumps(document))


def of(path: Path) -> Project:
    """The settings of a file or a folder: the nearest ones in it or above it."""
    folder = path if path.is_dir() else path.parent
    found = next((own / NAME for own in (folder, *folder.parents) if (own / NAME).is_file()), None)
    try:
        return Project(found, tomllib.loads(_text(found))) if found else Project(folder / NAME, {})
    except tomllib.TOMLDecodeError as error:
        raise CorpusError(f"{found}: {error}.") from None


def _text(path: Path) -> str:
    try:
        return path.read_bytes().decode("utf-8-sig")
    except OSError as error:
        raise unreadable(path, error) from None
    except UnicodeDecodeError:
        raise CorpusError(tr("{} is not UTF-8.", path)) from None
