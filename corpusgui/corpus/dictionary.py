"""A MeCab dictionary's CSV files as a reference: IPADIC, UniDic or JUMAN. They are read once, into the cache."""

import csv
import hashlib
import json
import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from corpusgui.base import files, project, workspace
from corpusgui.base.errors import CorpusError, unreadable
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count, quoted
from corpusgui.corpus.bookmarks import Bookmarks
from corpusgui.formats import mecab
from corpusgui.model.features import ABSENT

MAX_LINE = 100_000
_VERSION = 1
_BATCH = 5000
_TOLERATED = 0.01
"""The share of rows that may be broken. Published dictionaries have a few, and a wrong encoding breaks most."""
_CLASS = ("xpos", "ctype", "cform")
_SCHEMA = """
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
CREATE TABLE entries (word TEXT, left_id INTEGER, right_id INTEGER, cost INTEGER, field TEXT);
CREATE TABLE about (json TEXT);
"""
_INDEXES = """
CREATE INDEX by_word ON entries (word);
CREATE TABLE classes AS SELECT left_id, right_id, CAST(avg(cost) AS INTEGER) AS cost, min(rowid) AS first,
    count(*) AS size FROM entries GROUP BY 1, 2;
"""


class Source(NamedTuple):
    path: Path
    """A CSV file, or a folder of them."""
    encoding: str = "utf-8"

    def files(self) -> list[Path]:
        try:
            found = sorted(self.path.iterdir()) if self.path.is_dir() else [self.path]
            found = [own for own in found if own.is_file() and (own == self.path or _is_csv(own))]
        except OSError as error:
            raise unreadable(self.path, error) from None
        if not found:
            raise CorpusError(tr("There is no dictionary at {}. Give a CSV file, or a folder of them.", self.path))
        return found


class Dictionary:
    """Any thread may use one."""

    def __init__(self, source: Source) -> None:
        self.source = source
        name = hashlib.sha256(os.fsencode(files.resolved(source.path))).hexdigest()[:24]
        self._path = workspace.cache_folder() / f"dictionary-{name}.sqlite"
        self._state = [_VERSION, source.encoding, *([own.name, *files.signature(own)] for own in source.files())]
        self.size = 0
        """Its rows; 0 until it is loaded."""
        self.problems: list[str] = []
        """The rows that were left out."""
        with suppress(CorpusError):
            for (about,) in self._run("SELECT json FROM about"):
                state, *own = json.loads(about)
                if state == self._state:
                    self.size, self.problems = own

    def __str__(self) -> str:
        left_out = (
            tr(" {} left out, as at {}", count(len(self.problems), "row"), self.problems[0]) if self.problems else ""
        )
        return tr("The dictionary {} has {}.{}", self.source.path, count(self.size, "row"), left_out)

    def load(self, progress: Progress | None = None) -> "Dictionary":
        """Read the files, unless the cache has them as they are."""
        if self.size:
            return self
        temporary = files.temporary_beside(self._path)
        try:
            with closing(sqlite3.connect(temporary)) as database:
                database.executescript(_SCHEMA)
                size, problems = _fill(database, self.source, progress or Progress())
                database.executescript(_INDEXES)
                database.execute("INSERT INTO about VALUES (?)", [json.dumps([self._state, size, problems])])
                database.commit()
            files.replace(temporary, self._path)
        except (OSError, sqlite3.Error) as error:
            raise CorpusError(tr("Cannot load the dictionary {}: {}.", self.source.path, error)) from None
        finally:
            temporary.unlink(missing_ok=True)
        self.size, self.problems = size, problems
        return self

    def entries(self, words: Iterable[str]) -> dict[str, list[Mapping[str, str]]]:
        """For each word that it has, the values of its entries, the likeliest first."""
        found: dict[str, list[Mapping[str, str]]] = {}
        for word, field in self._among("word, field", words, "ORDER BY cost"):  # untranslated
            found.setdefault(word, []).append(mecab.read(field, word))
        return found

    def known(self, words: Iterable[str]) -> set[str]:
        return {word for (word,) in self._among("DISTINCT word", words)}

    def user_rows(self, entries: Iterable[Mapping[str, str]]) -> Iterator[tuple[str, bool]]:
        """Each entry as a row of a user dictionary, and whether this dictionary has its tag.

        MeCab needs context ids and a cost. They come from the largest class with the nearest tag. The cost is
        half its mean, since at the full one MeCab often prefers to cut the word up, or to take it as unknown.
        """
        classes: dict[tuple[str, ...], str] = {}
        layout: mecab.Layout = ()
        for word, field, left, right, cost in self._run(
            "SELECT word, field, c.left_id, c.right_id, c.cost FROM classes c"
            " JOIN entries ON entries.rowid = first ORDER BY size DESC"
        ):
            values = mecab.read(field, word)
            layout = layout or mecab.layout_for(values)
            classes.setdefault(_class(values), f"{left},{right},{cost // 2}")
        nearest = cache(lambda own: max(classes, key=partial(_nearness, own)))
        for entry in entries:
            own, word = _class(entry), entry["word"]
            field = mecab.write({"orth": word, **entry}, layout)
            yield f"{_cell(word)},{classes[nearest(own)]},{field}\n", nearest(own)[0] == own[0]

    def _among(self, columns: str, words: Iterable[str], order: str = "") -> list[Any]:
        query = f"SELECT {columns} FROM entries WHERE word IN (SELECT value FROM json_each(?)) {order}"
        return self._run(query, json.dumps(list(words)))

    def _run(self, query: str, *values: str) -> list[Any]:
        try:
            with closing(sqlite3.connect(f"{self._path.as_uri()}?immutable=1&mode=ro", uri=True)) as database:
                return database.execute(query, values).fetchall()
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_CANTOPEN:  # Another thread may be about to put it there.
                with suppress(OSError):
                    self._path.unlink()
            raise CorpusError(
                tr("The cache of the dictionary was damaged. It is made again at the next use.")
            ) from None


def chosen(root: Path) -> Source | None:
    """A corpus's dictionary: the user's own choice, or else the team's in corpusgui.toml."""
    with suppress(OSError, ValueError):
        path, encoding = json.loads(_own_choice(root).read_bytes())
        return Source(Path(path), encoding)
    settings = project.of(root)
    table = settings.table("dictionary")
    path, encoding = table.get("path"), table.get("encoding", "utf-8")
    if table and not (isinstance(path, str) and isinstance(encoding, str) and table.keys() <= {"path", "encoding"}):
        raise settings.error(tr("[dictionary] takes a path and an encoding, both in quotes"))
    return Source(settings.path.parent / os.path.expanduser(str(path)), encoding) if table else None


def choose(root: Path, source: Source | None, shared: bool = False) -> None:
    """Remember a corpus's dictionary, or forget it with None: for this user or, if `shared`, in corpusgui.toml."""
    own, settings = _own_choice(root), project.of(root)
    if shared and source:
        folder = settings.path.parent
        path = source.path.relative_to(folder) if source.path.is_relative_to(folder) else source.path
        settings.store(["dictionary"], {"path": path.as_posix(), "encoding": source.encoding})
    elif shared and settings.table("dictionary"):
        settings.store(["dictionary"], None)
    if source and not shared:
        own.parent.mkdir(exist_ok=True)
        with files.writing_text(own) as file:
            json.dump([str(source.path), source.encoding], file)
    else:
        own.unlink(missing_ok=True)


def _own_choice(root: Path) -> Path:
    return Bookmarks(root).path.with_suffix(".dictionary")


def _is_csv(path: Path) -> bool:
    return path.suffix.lower() == ".csv" and not path.name.startswith(".")


def _class(values: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(values.get(name, ABSENT) for name in _CLASS)


def _nearness(wanted: Sequence[str], other: Sequence[str]) -> tuple[int, ...]:
    """The same tag counts most, then its first level, the levels shared, the conjugation, and the fewest levels."""
    own, levels = wanted[0].split("-"), other[0].split("-")
    shared = len(set(own[1:]).intersection(levels[1:])) if own[0] == levels[0] else -1
    return own == levels, shared, wanted[2] == other[2], wanted[1] == other[1], -len(levels)


def _cell(value: str) -> str:
    return '"' + value.replace('"', '""') + '"' if "," in value or '"' in value or value[:1] == " " else value


def _fill(database: sqlite3.Connection, source: Source, progress: Progress) -> tuple[int, list[str]]:
    problems: list[str] = []
    rows, size = _rows(source, problems, progress), 0
    while batch := list(islice(rows, _BATCH)):
        database.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", batch)
        size += len(batch)
    if len(problems) > size * _TOLERATED or not size:
        raise CorpusError(problems[0] if problems else tr("There are no entries in {}.", source.path))
    progress.report(tr("Indexing the dictionary"))
    return size, problems


def _rows(source: Source, problems: list[str], progress: Progress) -> Iterator[Sequence[str]]:
    sizes = {path: path.stat().st_size for path in source.files()}
    done, total = 0, sum(sizes.values())
    for path, size in sizes.items():
        try:
            with path.open(encoding=source.encoding, errors="surrogateescape") as file:
                for number, line in enumerate(iter(lambda: file.readline(MAX_LINE), ""), 1):
                    if not number % _BATCH:
                        progress.report(
                            tr("Reading the dictionary"), done + os.lseek(file.fileno(), 0, os.SEEK_CUR), total
                        )
                    if len(line) == MAX_LINE:
                        raise CorpusError(tr("{}, line {}: a row has at most {:,} characters.", path, number, MAX_LINE))
                    try:
                        if row := _row(line.lstrip("\ufeff").rstrip("\n\t ,")):
                            yield row
                    except ValueError as error:
                        cause = _other_encoding(source) if isinstance(error, UnicodeError) else error
                        problems.append(tr("{}, line {}: {}", path, number, cause))
                        if len(problems) > 1000:
                            raise CorpusError(problems[0]) from None
        except LookupError:
            raise CorpusError(tr("There is no encoding {}.", quoted(source.encoding))) from None
        except UnicodeError:
            raise CorpusError(f"{path}: {_other_encoding(source)}") from None
        done += size


def _other_encoding(source: Source) -> str:
    return tr("this is not {}. Set the dictionary's encoding; IPADIC's is euc-jp.", source.encoding)


def _row(line: str) -> Sequence[str]:
    """The word, its context ids, its cost and its features. A blank line gives nothing."""
    line.encode()  # Fails on the bytes that did not decode.
    if '"' in line or ", " in line or " ," in line:
        cells = [cell.strip(" ") or cell for cell in next(csv.reader([line], skipinitialspace=True))]
        cells[4:] = [",".join(map(_cell, cells[4:]))]
    else:
        cells = line.split(",", 4)
    is_row = len(cells) == 5 and cells[0] and cells[4].count(",") > 3 and cells[4][0] != ","
    if is_row and (cells[3].removeprefix("-").isdecimal() or not cells[3]):
        return cells
    if line:
        raise ValueError(tr("expected a word, two context ids, a cost and the features, with commas between."))
    return ()
