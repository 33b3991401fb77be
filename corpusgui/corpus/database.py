"""An SQLite database that any thread can read while another writes."""

import os
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from corpusgui.base.errors import Closed, CorpusError
from corpusgui.base.language import tr

_PATIENCE = 30
"""Seconds to wait for another process's transaction."""
_LOG_BYTES = 4 << 20


class _Connection:
    def __init__(self, path: Path) -> None:
        self.lock = threading.RLock()
        self._path = path
        self._closed = False
        with self._guarded():
            self._db = sqlite3.connect(path, timeout=_PATIENCE, isolation_level=None, check_same_thread=False)

    def run(self, statement: str, *values: object) -> list[Any]:
        with self._guarded():
            return self._db.execute(statement, values).fetchall()

    def insert(self, statement: str, *values: object) -> int:
        with self._guarded():
            return self._db.execute(statement, values).lastrowid or 0

    def run_each(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        with self._guarded():
            self._db.executemany(statement, rows)

    def rollback(self) -> None:
        with self._guarded():
            self._db.rollback()

    def close(self) -> None:
        with self.lock:
            self._closed = True
            self._db.close()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        with self.lock:
            if self._closed:
                raise Closed
            try:
                yield
            except sqlite3.DatabaseError as error:
                raise CorpusError(tr("Cannot use the journal {}: {}.", self._path, error)) from error


class Database:
    """Outside a transaction, statements go to a second connection, so they do not wait for a long write."""

    def __init__(self, path: Path, schema: str, upgrades: Sequence[str]) -> None:
        self._writer = _Connection(path)
        self._writing_thread: int | None = None
        self._path, self._copying = path, threading.Thread()
        try:
            self._prepare(path, schema, upgrades)
            self._reader = _Connection(path)
        except BaseException:
            self._writer.close()
            raise

    def close(self) -> None:
        if self._copying.is_alive():
            self._copying.join()
        self._reader.close()
        self._writer.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, and on the disk at the end. No other process writes meanwhile."""
        with self._writer.lock:
            try:
                self._writer.run("BEGIN IMMEDIATE")
                self._writing_thread = threading.get_ident()
                yield
                self._writer.run("COMMIT")
            finally:
                self._writing_thread = None
                self._writer.rollback()
            with suppress(OSError):
                if self._log_size() > _LOG_BYTES and not self._copying.is_alive():
                    self._copying = threading.Thread(target=self._copy_log)
                    self._copying.start()

    def run(self, statement: str, *values: object) -> list[Any]:
        connection = self._writer if self._writing_thread == threading.get_ident() else self._reader
        return connection.run(statement, *values)

    def insert(self, statement: str, *values: object) -> int:
        """Returns the new row's id."""
        return self._writer.insert(statement, *values)

    def run_each(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        self._writer.run_each(statement, rows)

    def outside_writes(self) -> int:
        """A number that changes whenever another process commits."""
        return self._pragma("data_version")

    def _copy_log(self) -> None:
        """A change is safe once it is in the log, so an edit need not wait for much of that to be copied."""
        with suppress(sqlite3.Error, OSError), closing(sqlite3.connect(self._path)) as connection:
            size = self._log_size()
            connection.execute("PRAGMA wal_checkpoint(PASSIVE)")
            # The log starts again only once all of it is copied, which edits without a pause would never let happen.
            with self._writer.lock:
                if self._log_size() - size < _LOG_BYTES:
                    connection.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def _log_size(self) -> int:
        return os.path.getsize(f"{self._path}-wal")

    def _prepare(self, path: Path, schema: str, upgrades: Sequence[str]) -> None:
        version = len(upgrades) + 1
        for setting in "synchronous = FULL", "wal_autocheckpoint = 0", f"journal_size_limit = {_LOG_BYTES}":
            self._writer.run(f"PRAGMA {setting}")
        self._writer.run("PRAGMA fullfsync = ON")  # Only macOS has it, and needs it.
        self._writer.run("PRAGMA page_size = 16384")  # A sentence takes a kilobyte or two. Only a new file heeds this.
        if self._pragma("user_version") < version:
            with self.transaction():
                found = self._pragma("user_version")  # Another process may have been first.
                for script in upgrades[found - 1 :] if found else [schema]:
                    for statement in (*script.split(";\n"), f"PRAGMA user_version = {version}"):
                        self.run(statement)
        if (found := self._pragma("user_version")) != version:
            raise CorpusError(tr("{} is a journal of version {}. Upgrade corpusgui to use it.", path, found))
        # SQLite does not wait for other processes here. Whichever is alone first makes the switch.
        with suppress(CorpusError):
            self._writer.run("PRAGMA journal_mode = WAL")

    def _pragma(self, name: str) -> int:
        return int(self._writer.run(f"PRAGMA {name}")[0][0])
