"""What a user keeps for one corpus: subcorpora, named searches and the latest searches."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, NamedTuple

from corpusgui.base import files, workspace
from corpusgui.base.errors import CorpusError, unwritable
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.corpus.subcorpora import Subcorpus

VERSION = 1
_RECENT = 100

Mode = Literal["text", "words", "tree", "query", "documents"]


class Search(NamedTuple):
    text: str
    mode: Mode = "query"
    options: tuple[str, ...] = ()
    """For a text search, the keywords of `Corpus.search` that are true."""
    subcorpus: str = ""


class Bookmarks:
    """One JSON file in the workspace. It is read at each use, so that all windows and commands agree."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self.path = workspace.data_folder() / "corpora" / f"{hashlib.sha256(os.fsencode(root)).hexdigest()[:24]}.json"

    @property
    def subcorpora(self) -> dict[str, Subcorpus]:
        return {name: Subcorpus(kind, tuple(values)) for name, (kind, values) in self._read()["subcorpora"].items()}

    @property
    def searches(self) -> dict[str, Search]:
        return {name: _search(row) for name, row in self._read()["searches"].items()}

    @property
    def recent(self) -> list[Search]:
        return list(map(_search, self._read()["recent"]))

    def set_subcorpus(self, name: str, subcorpus: Subcorpus | None) -> None:
        """Add or replace a subcorpus, or remove it with None."""
        self._set("subcorpora", name, subcorpus)

    def set_search(self, name: str, search: Search | None) -> None:
        self._set("searches", name, search)

    def remember(self, search: Search) -> None:
        with self._changing() as stored:
            stored["recent"] = [search, *(row for row in stored["recent"] if _search(row) != search)][:_RECENT]

    def _set(self, section: str, name: str, value: object) -> None:
        if not name.strip():
            raise CorpusError(tr("A name cannot be empty."))
        with self._changing() as stored:
            if value is not None:
                stored[section][name] = value
            elif stored[section].pop(name, None) is None:
                raise CorpusError(tr("Nothing is called {}.", quoted(name)))

    def _read(self) -> dict[str, Any]:
        try:
            stored = json.loads(self.path.read_bytes())
        except FileNotFoundError:
            return {"version": VERSION, "corpus": str(self._root), "subcorpora": {}, "searches": {}, "recent": []}
        except (OSError, ValueError) as error:
            raise CorpusError(tr("Cannot read the subcorpora and searches in {}: {}.", self.path, error)) from None
        if not isinstance(stored, dict) or stored.get("version") != VERSION:
            raise CorpusError(tr("{} is not of version {}. Upgrade corpusgui to use it.", self.path, VERSION))
        return stored

    @contextmanager
    def _changing(self) -> Iterator[dict[str, Any]]:
        from filelock import FileLock

        try:
            self.path.parent.mkdir(exist_ok=True)
            with FileLock(self.path.with_suffix(".lock")):
                yield (stored := self._read())
                with files.replacing(self.path) as file:
                    file.write(json.dumps(stored, indent=1).encode())
        except OSError as error:
            raise unwritable(self.path, error) from None


def _search(row: list[Any]) -> Search:
    return Search(row[0], row[1], tuple(row[2]), row[3])
