"""The user's journal: every change to any file, in one SQLite database.

A sentence gets a key when it is first edited. Its row points at two versions of its bytes: `base`,
as in the file, and `current`. It is unsaved while they differ. A change is a list of steps, each of
which takes one key from one version to another.
"""

import getpass
import json
import os
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from typing import Literal, NamedTuple

from corpusgui.base import workspace
from corpusgui.corpus.database import Database

VERSION = 1

_SCHEMA = """
CREATE TABLE files (
    id INTEGER PRIMARY KEY,
    path BLOB NOT NULL UNIQUE,  -- absolute, with links resolved
    digest TEXT NOT NULL,       -- of the state of the file that `base` and `number` refer to
    editor TEXT                 -- the lock file of the process that edits it
);
CREATE TABLE outlines (         -- a CRC-32 for each sentence in that state, to realign with
    file INTEGER PRIMARY KEY REFERENCES files,
    checksums BLOB NOT NULL
);
CREATE TABLE versions (id INTEGER PRIMARY KEY, bytes BLOB NOT NULL);
CREATE TABLE sentences (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    file INTEGER NOT NULL REFERENCES files,
    number INTEGER,             -- within the file; NULL if it can no longer be found there
    name TEXT NOT NULL,
    format TEXT NOT NULL,       -- with `context`, how to read its bytes should the file be gone
    context TEXT NOT NULL,
    base INTEGER NOT NULL REFERENCES versions,
    current INTEGER NOT NULL REFERENCES versions,
    conflict INTEGER NOT NULL DEFAULT 0  -- unsaved, and the file no longer has `base`
);
CREATE INDEX sentences_by_place ON sentences (file, number);
CREATE INDEX unsaved_sentences ON sentences (file) WHERE base != current;
CREATE TABLE bookmarks (        -- an unsaved edit in an earlier state of its file, should that state return
    key INTEGER NOT NULL REFERENCES sentences,
    digest TEXT NOT NULL,
    number INTEGER NOT NULL,
    edited INTEGER NOT NULL REFERENCES versions,
    PRIMARY KEY (key, digest)
) WITHOUT ROWID;
CREATE TABLE changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    author TEXT NOT NULL,
    time TEXT NOT NULL
);
CREATE TABLE parts (            -- a change's share of one file, which can be saved or discarded alone
    change INTEGER NOT NULL REFERENCES changes,
    file INTEGER NOT NULL REFERENCES files,
    size INTEGER NOT NULL,
    state TEXT NOT NULL DEFAULT 'done',           -- done, undone or dropped
    saved_state TEXT NOT NULL DEFAULT 'dropped',  -- the state at the last save, which Discard returns to
    PRIMARY KEY (change, file)
) WITHOUT ROWID;
CREATE INDEX parts_by_state ON parts (state, change);
CREATE TABLE steps (
    change INTEGER NOT NULL REFERENCES changes,
    key INTEGER NOT NULL REFERENCES sentences,
    before INTEGER NOT NULL REFERENCES versions,
    after INTEGER NOT NULL REFERENCES versions,
    PRIMARY KEY (change, key)
) WITHOUT ROWID;
CREATE INDEX steps_by_sentence ON steps (key);
CREATE TABLE saves (            -- a save that has begun and not ended
    file INTEGER PRIMARY KEY REFERENCES files,
    temporary BLOB NOT NULL,
    digest TEXT,                -- of the temporary, once all of that save's are on the disk
    checksums BLOB
)
"""
_AMONG = "IN (SELECT value FROM json_each(?))"
_ROW = "key, file, number, name, format, context, base, b.bytes, c.bytes, conflict"
_VERSIONS = "JOIN versions b ON b.id = base JOIN versions c ON c.id = current"

State = Literal["done", "undone", "dropped"]


class Tracked(NamedTuple):
    id: int
    path: str
    digest: str
    editor: str | None


class Row(NamedTuple):
    key: int
    file: int
    number: int | None
    name: str
    format: str
    context: str
    base_version: int
    base: bytes
    current: bytes
    conflict: bool

    @property
    def is_unsaved(self) -> bool:
        return self.base != self.current


class Entry(NamedTuple):
    """A change in the history."""

    id: int
    name: str
    author: str
    time: datetime
    sentences: int
    state: State
    saved: bool


class Reversal(NamedTuple):
    """What undoing or redoing a step takes its sentence from and to."""

    row: Row
    source: bytes
    target: bytes
    version: int | None
    """Of `target`, if the journal has it already."""


class Bookmark(NamedTuple):
    number: int
    edited: bytes


class Journal:
    """Methods that write must be called inside `transaction`."""

    def __init__(self) -> None:
        self.path = workspace.data_folder() / "journal.sqlite"
        self._db = Database(self.path, _SCHEMA, VERSION)

    def close(self) -> None:
        self._db.close()

    def transaction(self) -> AbstractContextManager[None]:
        return self._db.transaction()

    def outside_writes(self) -> int:
        return self._db.outside_writes()

    # Files

    def files(self) -> list[Tracked]:
        return [Tracked(i, os.fsdecode(path), *rest) for i, path, *rest in self._db.run("SELECT * FROM files")]

    def file(self, path: str) -> Tracked | None:
        rows = self._db.run("SELECT * FROM files WHERE path = ?", os.fsencode(path))
        return Tracked(rows[0][0], path, *rows[0][2:]) if rows else None

    def track(self, path: str, digest: str, checksums: bytes) -> Tracked:
        """Record the state of a file that the journal's rows now refer to."""
        self._db.run(
            "INSERT INTO files (path, digest) VALUES (?, ?) ON CONFLICT (path) DO UPDATE SET digest = excluded.digest",
            *(os.fsencode(path), digest),
        )
        tracked = self.file(path)
        assert tracked
        self._db.run("INSERT OR REPLACE INTO outlines VALUES (?, ?)", tracked.id, checksums)
        return tracked

    def checksums(self, file: int) -> bytes:
        return bytes(self._db.run("SELECT checksums FROM outlines WHERE file = ?", file)[0][0])

    def set_editor(self, file: int, editor: str) -> None:
        self._db.run("UPDATE files SET editor = ? WHERE id = ?", editor, file)

    # Sentences

    def rows(self, file: int) -> list[Row]:
        return self._rows("file = ?", file)

    def row_at(self, file: int, number: int) -> Row | None:
        return next(iter(self._rows("file = ? AND number = ?", file, number)), None)

    def row(self, key: int) -> Row | None:
        return next(iter(self._rows("key = ?", key)), None)

    def unsaved(self, files: Collection[int]) -> list[Row]:
        return self._rows(f"base != current AND file {_AMONG}", _listed(files))

    def add_row(self, file: int, number: int, name: str, format: str, context: str, block: bytes) -> Row:
        version = self._add_version(block)
        values = file, number, name, format, context, version
        key = self._db.insert("INSERT INTO sentences VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, 0)", *values, version)
        return Row(key, *values, block, block, False)

    def set_aside(self, row: Row, number: int | None) -> None:
        """The file holds something else at `number`, or no longer has the sentence."""
        self._db.run("UPDATE sentences SET number = ?, conflict = base != current WHERE key = ?", number, row.key)

    def rebase(self, row: Row, number: int, format: str, context: str, base: bytes, current: bytes) -> None:
        """Take up what the file now holds, outside the history."""
        self._db.run(
            "UPDATE sentences SET number = ?, format = ?, context = ?, conflict = 0 WHERE key = ?",
            *(number, format, context, row.key),
        )
        if (base, current) != (row.base, row.current):
            version = row.base_version if base == row.base else self._add_version(base)
            own = version if current == base else self._add_version(current)
            self._db.run("UPDATE sentences SET base = ?, current = ? WHERE key = ?", version, own, row.key)

    def forget(self, row: Row) -> None:
        """Give up a sentence in conflict. Its steps could never be undone, so they leave the history."""
        self._db.run(
            "UPDATE parts SET size = size - 1 WHERE file = ? AND change IN (SELECT change FROM steps WHERE key = ?)",
            *(row.file, row.key),
        )
        for table in "steps", "bookmarks", "sentences":
            self._db.run(f"DELETE FROM {table} WHERE key = ?", row.key)

    def leave_bookmarks(self, file: Tracked) -> None:
        self._db.run(
            "INSERT OR REPLACE INTO bookmarks SELECT key, ?, number, current FROM sentences"
            " WHERE file = ? AND base != current AND NOT conflict",
            *(file.digest, file.id),
        )

    def bookmarks(self, file: int, digest: str) -> dict[int, Bookmark]:
        rows = self._db.run(
            "SELECT key, bookmarks.number, bytes FROM bookmarks JOIN sentences USING (key)"
            " JOIN versions ON id = edited WHERE file = ? AND digest = ?",
            *(file, digest),
        )
        return {key: Bookmark(*rest) for key, *rest in rows}

    # Changes

    def record(self, name: str, steps: Sequence[tuple[Row, bytes]], scope: Collection[int]) -> None:
        """Add a change. What had been undone in the files of `scope` can no longer be redone."""
        self._db.run(f"UPDATE parts SET state = 'dropped' WHERE state = 'undone' AND file {_AMONG}", _listed(scope))
        time = datetime.now(UTC).isoformat(timespec="seconds")
        change = self._db.insert("INSERT INTO changes VALUES (NULL, ?, ?, ?)", _text(name), _text(_author()), time)
        for row, block in steps:
            version = self._version(row, block, None)
            self._db.run(
                "INSERT INTO steps SELECT ?, key, current, ? FROM sentences WHERE key = ?", change, version, row.key
            )
            self._set_current(row, version)
        for file, size in Counter(row.file for row, _ in steps).items():
            self._db.run("INSERT INTO parts (change, file, size) VALUES (?, ?, ?)", change, file, size)

    def history(self, scope: Collection[int], limit: int | None) -> list[Entry]:
        """Newest first."""
        entries = self._entries(scope, "undone", "DESC", limit) + self._entries(scope, "done", "DESC", limit)
        return sorted(entries, key=lambda entry: -entry.id)[:limit]

    def next_entry(self, scope: Collection[int], undoing: bool) -> Entry | None:
        entries = self._entries(scope, "done", "DESC", 1) if undoing else self._entries(scope, "undone", "ASC", 1)
        return next(iter(entries), None)

    def first_row(self, change: int, scope: Collection[int]) -> Row | None:
        first = f"SELECT key FROM steps JOIN sentences USING (key) WHERE change = ? AND +file {_AMONG} LIMIT 1"
        return next(iter(self._rows(f"key = ({first})", change, _listed(scope))), None)

    def reversals(self, entry: Entry) -> list[Reversal]:
        source, target = ("after", "before") if entry.state == "done" else ("before", "after")
        rows = self._db.run(
            f"SELECT {_ROW}, s.bytes, t.bytes, t.id FROM steps JOIN sentences USING (key) {_VERSIONS}"
            f" JOIN versions s ON s.id = {source} JOIN versions t ON t.id = {target}"
            " WHERE change = ?1 AND +file IN (SELECT file FROM parts WHERE change = ?1 AND state = ?2)",
            *(entry.id, entry.state),
        )
        return [Reversal(Row._make(row[:-3]), *row[-3:]) for row in rows]

    def revert(self, entry: Entry, reversals: Sequence[Reversal]) -> None:
        for row, _, block, version in reversals:
            self._set_current(row, self._version(row, block, version))
        state = "undone" if entry.state == "done" else "done"
        self._db.run("UPDATE parts SET state = ? WHERE change = ? AND state = ?", state, entry.id, entry.state)

    def discard(self, files: Collection[int]) -> None:
        """Return to the last save."""
        for row in self._rows(f"base != current AND conflict AND file {_AMONG}", _listed(files)):
            self.forget(row)
        self._drop_bookmarks(files)
        self._db.run(f"UPDATE sentences SET current = base WHERE base != current AND file {_AMONG}", _listed(files))
        self._db.run(
            f"UPDATE parts SET state = saved_state WHERE state != saved_state AND file {_AMONG}", _listed(files)
        )

    # Saves

    def begin_save(self, file: int, temporary: str, digest: str | None, checksums: bytes | None) -> None:
        self._db.run(
            "INSERT OR REPLACE INTO saves VALUES (?, ?, ?, ?)", file, os.fsencode(temporary), digest, checksums
        )

    def open_saves(self) -> set[int]:
        return {file for (file,) in self._db.run("SELECT file FROM saves")}

    def open_save(self, file: int) -> tuple[str, str | None, bytes | None]:
        [(temporary, digest, checksums)] = self._db.run(
            "SELECT temporary, digest, checksums FROM saves WHERE file = ?", file
        )
        return os.fsdecode(temporary), digest, checksums

    def end_save(self, file: int) -> None:
        self._db.run("DELETE FROM saves WHERE file = ?", file)

    def mark_saved(self, files: Collection[int]) -> None:
        """These files now hold every edit that is not in conflict."""
        self._drop_bookmarks(files)
        self._db.run(
            f"UPDATE sentences SET base = current WHERE base != current AND NOT conflict AND file {_AMONG}",
            _listed(files),
        )
        self._db.run(
            f"UPDATE parts SET saved_state = state WHERE state != saved_state AND file {_AMONG} AND size >"
            " (SELECT count(*) FROM sentences s CROSS JOIN steps ON steps.key = s.key AND steps.change = parts.change"
            "  WHERE s.file = parts.file AND base != current)",
            _listed(files),
        )

    def _entries(self, scope: Collection[int], state: State, order: str, limit: int | None) -> list[Entry]:
        rows = self._db.run(
            "SELECT change, name, author, time, sum(size), min(state = saved_state) FROM parts"
            f" JOIN changes ON id = change WHERE state = ? AND size AND +file {_AMONG}"
            f" GROUP BY change ORDER BY change {order} LIMIT ?",
            *(state, _listed(scope), -1 if limit is None else limit),
        )
        return [Entry(r[0], r[1], r[2], datetime.fromisoformat(r[3]), r[4], state, bool(r[5])) for r in rows]

    def _drop_bookmarks(self, files: Collection[int]) -> None:
        self._db.run(
            "DELETE FROM bookmarks WHERE EXISTS"
            f" (SELECT 1 FROM sentences WHERE key = bookmarks.key AND NOT conflict AND +file {_AMONG})",
            _listed(files),
        )

    def _version(self, row: Row, block: bytes, known: int | None) -> int:
        """Bytes that equal the base always get the base's version, so that versions alone tell what is unsaved."""
        return row.base_version if block == row.base else known or self._add_version(block)

    def _set_current(self, row: Row, version: int) -> None:
        self._db.run("UPDATE sentences SET current = ? WHERE key = ?", version, row.key)

    def _add_version(self, block: bytes) -> int:
        return self._db.insert("INSERT INTO versions (bytes) VALUES (?)", block)

    def _rows(self, where: str, *values: object) -> list[Row]:
        return list(map(Row._make, self._db.run(f"SELECT {_ROW} FROM sentences {_VERSIONS} WHERE {where}", *values)))


def _listed(files: Collection[int]) -> str:
    return json.dumps(list(files))


def _text(text: str) -> str:
    """Arguments and environment variables may hold bytes that are not text, which SQLite refuses."""
    return text.encode(errors="replace").decode()


def _author() -> str:
    try:
        return os.environ.get("CORPUSGUI_AUTHOR") or getpass.getuser()
    except (KeyError, OSError):  # A container may run as a user with no name.
        return "unknown"
