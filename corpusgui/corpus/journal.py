"""The user's journal: every change to any file, in one SQLite database.

A sentence gets a key when it is first edited. Its row points at two versions of its bytes: `base`,
as in the file, and `current`. It is unsaved while they differ. A change is a list of steps, each of
which takes one key from one version to another.
"""

import getpass
import json
import os
import sqlite3
import threading
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple

from corpusgui.base import workspace
from corpusgui.base.errors import CorpusError

VERSION = 1

_SCHEMA = f"""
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
CREATE TABLE changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    author TEXT NOT NULL,
    time TEXT NOT NULL,
    size INTEGER NOT NULL,
    state TEXT NOT NULL DEFAULT 'done',          -- done, undone or dropped
    saved_state TEXT NOT NULL DEFAULT 'dropped'  -- the state at the last save, which Discard returns to
);
CREATE TABLE steps (
    change INTEGER NOT NULL REFERENCES changes,
    key INTEGER NOT NULL REFERENCES sentences,
    before INTEGER NOT NULL REFERENCES versions,
    after INTEGER NOT NULL REFERENCES versions,
    PRIMARY KEY (change, key)
) WITHOUT ROWID;
CREATE TABLE changed_files (
    change INTEGER NOT NULL REFERENCES changes,
    file INTEGER NOT NULL REFERENCES files,
    PRIMARY KEY (change, file)
) WITHOUT ROWID;
CREATE TABLE saves (            -- a save that has begun and not ended
    file INTEGER PRIMARY KEY REFERENCES files,
    temporary BLOB NOT NULL,
    digest TEXT,                -- of the temporary, once all of that save's are on the disk
    checksums BLOB
);
PRAGMA user_version = {VERSION}
"""
_AMONG = "(SELECT value FROM json_each(?))"
_TOUCHING = f"EXISTS (SELECT 1 FROM changed_files WHERE change = changes.id AND +file IN {_AMONG})"
_ROWS = """
SELECT key, file, number, name, format, context, base, b.bytes, c.bytes, conflict
FROM sentences JOIN versions b ON b.id = base JOIN versions c ON c.id = current
"""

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


class Entry(NamedTuple):
    """A change in the history."""

    id: int
    name: str
    author: str
    time: datetime
    sentences: int
    state: State
    saved: bool


class Journal:
    """Methods that write must be called inside `transaction`."""

    def __init__(self) -> None:
        self.path = workspace.data_folder() / "journal.sqlite"
        self._lock = threading.RLock()
        with self._guarded():
            self._db = sqlite3.connect(self.path, timeout=30, isolation_level=None, check_same_thread=False)
        try:
            self._prepare()
        except CorpusError:
            self.close()
            raise

    def _prepare(self) -> None:
        self._run("PRAGMA synchronous = FULL")
        if self._value("PRAGMA user_version") == 0:
            with self.transaction():
                for statement in _SCHEMA.split(";\n") if self._value("PRAGMA user_version") == 0 else ():
                    self._run(statement)
        if (version := self._value("PRAGMA user_version")) != VERSION:
            raise CorpusError(f"{self.path} is a journal of version {version}. Upgrade corpusgui to use it.")
        if self._value("PRAGMA journal_mode") != "wal":
            # SQLite does not wait for other processes here. Whichever is alone first makes the switch.
            with suppress(CorpusError):
                self._run("PRAGMA journal_mode = WAL")

    def close(self) -> None:
        with self._lock:
            self._db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, and on the disk at the end. No other process writes meanwhile."""
        with self._guarded():
            self._db.execute("BEGIN IMMEDIATE")
            try:
                yield
                self._db.commit()
            finally:
                self._db.rollback()

    def outside_writes(self) -> int:
        """A number that changes whenever another connection commits."""
        return int(self._value("PRAGMA data_version"))

    # Files

    def files(self) -> list[Tracked]:
        return [Tracked(i, os.fsdecode(path), *rest) for i, path, *rest in self._run("SELECT * FROM files")]

    def file(self, path: str) -> Tracked | None:
        rows = self._run("SELECT * FROM files WHERE path = ?", os.fsencode(path))
        return Tracked(rows[0][0], path, *rows[0][2:]) if rows else None

    def track(self, path: str, digest: str, checksums: bytes) -> Tracked:
        """Record the state of a file that the journal's rows now refer to."""
        self._run(
            "INSERT INTO files (path, digest) VALUES (?, ?) ON CONFLICT (path) DO UPDATE SET digest = excluded.digest",
            *(os.fsencode(path), digest),
        )
        tracked = self.file(path)
        assert tracked
        self._run("INSERT OR REPLACE INTO outlines VALUES (?, ?)", tracked.id, checksums)
        return tracked

    def checksums(self, file: int) -> bytes:
        return bytes(self._value("SELECT checksums FROM outlines WHERE file = ?", file))

    def set_editor(self, file: int, editor: str) -> None:
        self._run("UPDATE files SET editor = ? WHERE id = ?", editor, file)

    # Sentences

    def rows(self, file: int) -> list[Row]:
        return self._rows("WHERE file = ?", file)

    def row_at(self, file: int, number: int) -> Row | None:
        return next(iter(self._rows("WHERE file = ? AND number = ?", file, number)), None)

    def row(self, key: int) -> Row:
        return self._rows("WHERE key = ?", key)[0]

    def unsaved(self, files: Collection[int]) -> list[Row]:
        return self._rows(f"WHERE base != current AND file IN {_AMONG}", _listed(files))

    def add_row(self, file: int, number: int, name: str, format: str, context: str, block: bytes) -> Row:
        version = self._add_version(block)
        values = file, number, name, format, context, version
        key = self._insert("INSERT INTO sentences VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, 0)", *values, version)
        return Row(key, *values, block, block, False)

    def place(self, row: Row, number: int | None, conflict: bool) -> None:
        self._run("UPDATE sentences SET number = ?, conflict = ? WHERE key = ?", number, conflict, row.key)

    def set_context(self, row: Row, format: str, context: str) -> None:
        self._run("UPDATE sentences SET format = ?, context = ? WHERE key = ?", format, context, row.key)

    def rebase(self, row: Row, base: bytes, current: bytes) -> None:
        """Take up what the file now holds, outside the history."""
        version = row.base_version if base == row.base else self._add_version(base)
        own = version if current == base else self._add_version(current)
        self._run("UPDATE sentences SET base = ?, current = ?, conflict = 0 WHERE key = ?", version, own, row.key)

    # Changes

    def record(self, name: str, steps: Sequence[tuple[Row, bytes]], scope: Collection[int]) -> None:
        """Add a change. What had been undone in the files of `scope` can no longer be redone."""
        self._run(f"UPDATE changes SET state = 'dropped' WHERE state = 'undone' AND {_TOUCHING}", _listed(scope))
        time = datetime.now(UTC).isoformat(timespec="seconds")
        change = self._insert(
            "INSERT INTO changes (name, author, time, size) VALUES (?, ?, ?, ?)",
            name,
            _author(),
            time,
            len(steps),
        )
        for row, block in steps:
            version = row.base_version if block == row.base else self._add_version(block)
            self._run(
                "INSERT INTO steps SELECT ?, key, current, ? FROM sentences WHERE key = ?",
                change,
                version,
                row.key,
            )
            self._run("UPDATE sentences SET current = ? WHERE key = ?", version, row.key)
        for file in {row.file for row, _ in steps}:
            self._run("INSERT INTO changed_files VALUES (?, ?)", change, file)

    def history(self, scope: Collection[int], limit: int = -1, state: State | None = None) -> list[Entry]:
        """Newest first; but of undone changes alone, the next to be redone is first."""
        rows = self._run(
            "SELECT id, name, author, time, size, state, state = saved_state FROM changes"
            f" WHERE state = coalesce(?, state) AND state != 'dropped' AND {_TOUCHING}"
            f" ORDER BY id {'ASC' if state == 'undone' else 'DESC'} LIMIT ?",
            *(state, _listed(scope), limit),
        )
        return [Entry._make((*r[:3], datetime.fromisoformat(r[3]), *r[4:6], bool(r[6]))) for r in rows]

    def steps(self, change: int, undoing: bool, limit: int = -1) -> list[tuple[Row, bytes, int, bytes]]:
        """For each step: its sentence, the bytes that this must have, and the version and bytes that it gets."""
        source, target = ("after", "before") if undoing else ("before", "after")
        rows = self._run(
            f"SELECT key, s.bytes, t.id, t.bytes FROM steps JOIN versions s ON s.id = {source}"
            f" JOIN versions t ON t.id = {target} WHERE change = ? LIMIT ?",
            *(change, limit),
        )
        return [(self.row(key), expected, version, block) for key, expected, version, block in rows]

    def revert(self, change: int, state: State, steps: Sequence[tuple[Row, bytes, int, bytes]]) -> None:
        for row, _, version, block in steps:
            version = row.base_version if block == row.base else version
            self._run("UPDATE sentences SET current = ? WHERE key = ?", version, row.key)
        self._run("UPDATE changes SET state = ? WHERE id = ?", state, change)

    def discard(self, files: Collection[int]) -> None:
        """Return to the last save. The discarded bytes stay in the journal."""
        self._run(
            f"UPDATE sentences SET current = base, conflict = 0 WHERE base != current AND file IN {_AMONG}",
            _listed(files),
        )
        self._run(
            f"UPDATE changes SET state = saved_state WHERE state != saved_state AND {_TOUCHING}",
            _listed(files),
        )

    # Saves

    def begin_save(self, file: int, temporary: str, digest: str | None, checksums: bytes | None) -> None:
        self._run(
            "INSERT OR REPLACE INTO saves VALUES (?, ?, ?, ?)",
            file,
            os.fsencode(temporary),
            digest,
            checksums,
        )

    def open_saves(self) -> dict[int, tuple[str, str | None, bytes | None]]:
        return {r[0]: (os.fsdecode(r[1]), r[2], r[3]) for r in self._run("SELECT * FROM saves")}

    def end_save(self, file: int) -> None:
        self._run("DELETE FROM saves WHERE file = ?", file)

    def mark_saved(self, files: Collection[int]) -> None:
        unsaved = f"base != current AND NOT conflict AND file IN {_AMONG}"
        self._run(f"UPDATE sentences SET base = current WHERE {unsaved}", _listed(files))
        self.mark_history_saved(files)

    def mark_history_saved(self, files: Collection[int]) -> None:
        self._run(
            f"UPDATE changes SET saved_state = state WHERE state != saved_state AND {_TOUCHING}",
            _listed(files),
        )

    def _add_version(self, block: bytes) -> int:
        return self._insert("INSERT INTO versions (bytes) VALUES (?)", block)

    def _rows(self, where: str, *values: object) -> list[Row]:
        return list(map(Row._make, self._run(_ROWS + where, *values)))

    def _value(self, statement: str, *values: object) -> Any:
        return self._run(statement, *values)[0][0]

    def _insert(self, statement: str, *values: object) -> int:
        return self._db.execute(statement, values).lastrowid or 0

    def _run(self, statement: str, *values: object) -> list[Any]:
        with self._guarded():
            return self._db.execute(statement, values).fetchall()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except sqlite3.DatabaseError as error:
                raise CorpusError(f"Cannot use the journal {self.path}: {error}.") from error


def _listed(files: Collection[int]) -> str:
    return json.dumps(list(files))


def _author() -> str:
    try:
        return os.environ.get("CORPUSGUI_AUTHOR") or getpass.getuser()
    except (KeyError, OSError):  # A container may run as a user with no name.
        return "unknown"
