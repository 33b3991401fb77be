"""The user's journal: every change to any file, in one SQLite database.

A sentence gets a row and a key when it is first edited. A change is a list of steps, each of which takes one key from
one version to another.
"""

import getpass
import json
import os
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from typing import Any

from corpusgui.base import workspace
from corpusgui.corpus.catalog import load_context
from corpusgui.corpus.database import Database
from corpusgui.corpus.journal_schema import SCHEMA, UPGRADES
from corpusgui.corpus.outlines import Outlines
from corpusgui.corpus.records import Bookmark, Entry, Move, Place, Row, Spot, State, Tracked, Written
from corpusgui.formats.base import Piece

Scope = Mapping[int, Tracked]

_AMONG = "IN (SELECT value FROM json_each(?))"  # untranslated
_IN_EFFECT_UNSAVED = "(state = 'done') != (saved_state = 'done')"


def _version(name: str, *unless: str) -> str:
    """The bytes and the context of a version. They are NULL if it is one of the others, which are read anyway."""
    wanted = " AND ".join([f"versions.id = {name}", *(f"{name} != {other}" for other in unless)])
    context = f"SELECT text FROM versions JOIN contexts ON contexts.id = context WHERE {wanted}"
    return f"(SELECT bytes FROM versions WHERE {wanted}), ({context})"  # untranslated


_ROW = f"key, file, number, name, format, {_version('base')}, {_version('current', 'base')}"  # untranslated
_ROW += ", base, current, conflict, kind, spot, owner"  # untranslated


class Journal:
    """Methods that write must be called inside `transaction`."""

    def __init__(self) -> None:
        self.path = workspace.data_folder() / "journal.sqlite"
        self._db = Database(self.path, SCHEMA, UPGRADES)
        self.outlines = Outlines(self._db)

    def close(self) -> None:
        self.outlines.wait()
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

    def track(self, path: str, digest: str) -> Tracked:
        """Record the state of a file that the journal's rows now refer to. `outlines` must be told of it too."""
        self._db.run(
            "INSERT INTO files (path, digest) VALUES (?, ?) ON CONFLICT (path) DO UPDATE SET digest = excluded.digest",
            *(os.fsencode(path), digest),
        )
        tracked = self.file(path)
        assert tracked
        return tracked

    def set_editor(self, file: int, editor: str) -> None:
        self._db.run("UPDATE files SET editor = ? WHERE id = ?", editor, file)

    # Rows

    def rows(self, file: int) -> list[Row]:
        """All but the marks."""
        return self._rows("file = ? AND owner IS NULL", file)  # untranslated

    def rows_at(self, file: int, numbers: Collection[int]) -> list[Row]:
        """Those of these sentences on the disk, and those in the gaps before them."""
        return self._rows(f"file = ? AND number {_AMONG}", file, _listed(numbers))  # untranslated

    def rows_with(self, keys: Collection[int]) -> dict[int, Row]:
        return {row.key: row for row in self._rows(f"key {_AMONG}", _listed(keys))} if keys else {}

    def rows_with_spots(self, file: int) -> list[Row]:
        return self._rows("spot IS NOT NULL AND file = ? AND +number IS NOT NULL", file)  # untranslated

    def marks_of(self, keys: Collection[int]) -> list[Row]:
        return self._rows(f"owner {_AMONG}", _listed(keys))

    def unsaved(self, files: Collection[int]) -> list[Row]:
        return self._rows(f"base != current AND file {_AMONG}", _listed(files))  # untranslated

    def unsaved_versions(self, file: int) -> dict[int, int]:
        """By key, what saving the file itself must write."""
        wanted = "base != current AND file = ? AND NOT conflict AND +number IS NOT NULL"  # untranslated
        return dict(self._db.run(f"SELECT key, current FROM sentences WHERE {wanted}", file))

    def unsaved_files(self) -> set[int]:
        return {file for (file,) in self._db.run("SELECT DISTINCT file FROM sentences WHERE base != current")}

    def numbers(self, file: int) -> list[tuple[int, int]]:
        """The key and the number of each row that has a place."""
        return self._db.run("SELECT key, number FROM sentences WHERE file = ? AND number IS NOT NULL", file)

    def add_rows(self, rows: Sequence[Row]) -> list[Row]:
        """Give keys to rows that are as their file has them."""
        if not rows:
            return []
        [(first,)] = self._db.run("SELECT coalesce(max(seq), 0) + 1 FROM sqlite_sequence WHERE name = 'sentences'")
        versions = self._add_versions([row.base for row in rows])
        added = [
            Row(key, *row[1:7], v, v, *row[9:]) for key, (row, v) in enumerate(zip(rows, versions, strict=True), first)
        ]
        self._db.run_each(
            "INSERT INTO sentences VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [(*row[:5], *row[7:11], row.spot and row.spot.dump(), row.owner) for row in added],
        )
        return added

    def place(self, places: Iterable[Place]) -> None:
        self._db.run_each("UPDATE sentences SET number = ?2, spot = coalesce(?3, spot) WHERE key = ?1", places)

    def set_aside(self, row: Row, number: int | None) -> None:
        """The file holds something else at `number`, or no longer has the sentence."""
        self._db.run("UPDATE sentences SET number = ?, conflict = base != current WHERE key = ?", number, row.key)

    def rebase(self, row: Row, number: int | None, format: str, base: Piece, current: Piece) -> Row:
        """Take up what the file now holds, outside the history."""
        old = row.base_version if base == row.base else self._add_versions([base])[0]
        new = (
            old
            if current == base
            else row.current_version
            if current == row.current
            else self._add_versions([current])[0]
        )
        self._db.run(
            "UPDATE sentences SET number = ?, format = ?, base = ?, current = ?, conflict = 0 WHERE key = ?",
            *(number, format, old, new, row.key),
        )
        return Row(row.key, row.file, number, row.name, format, base, current, old, new, False, *row[10:])

    def forget(self, row: Row) -> None:
        """Give up a sentence in conflict. Its steps could never be undone, so they leave the history."""
        self._db.run(
            "UPDATE parts SET size = size - 1 WHERE file = ? AND change IN (SELECT change FROM steps WHERE key = ?)",
            *(row.file, row.key),
        )
        for table in "steps", "bookmarks":
            self._db.run(f"DELETE FROM {table} WHERE key = ?", row.key)
        # The row stays, for any note that is on it.
        self._db.run("UPDATE sentences SET number = NULL, current = base, conflict = 0 WHERE key = ?", row.key)

    def leave_bookmarks(self, file: Tracked) -> None:
        self._db.run(
            "INSERT OR REPLACE INTO bookmarks SELECT key, ?, number, current FROM sentences"
            " WHERE file = ? AND base != current AND NOT conflict AND number IS NOT NULL",
            *(file.digest, file.id),
        )

    def bookmarks(self, file: int, digest: str) -> dict[int, Bookmark]:
        rows = self._db.run(
            f"SELECT key, bookmarks.number, {_version('edited')} FROM bookmarks JOIN sentences USING (key)"
            " WHERE file = ? AND digest = ?",
            *(file, digest),
        )
        return {key: Bookmark(number, Piece(block, load_context(context))) for key, number, block, context in rows}

    def ties(self, file: int) -> list[list[int]]:
        """The keys that each unsaved edit to several rows has touched."""
        rows = self._db.run(
            "SELECT json_group_array(key) FROM parts JOIN steps USING (change)"
            f" WHERE file = ? AND {_IN_EFFECT_UNSAVED} AND tie IS NOT NULL GROUP BY change, tie",
            file,
        )
        return [json.loads(keys) for (keys,) in rows]

    # Changes

    def record(self, name: str, moves: Sequence[Move], scope: Collection[int]) -> list[Row]:
        """Add a change, and return its rows as they now are. What had been undone in `scope` cannot be redone."""
        self._db.run(f"UPDATE parts SET state = 'dropped' WHERE state = 'undone' AND file {_AMONG}", _listed(scope))
        time = datetime.now(UTC).isoformat(timespec="seconds")
        change = self._db.insert("INSERT INTO changes VALUES (NULL, ?, ?, ?)", _text(name), _text(_author()), time)
        rows = self._move(moves)
        self._db.run_each(
            "INSERT INTO steps VALUES (?, ?, ?, ?, ?)",
            [
                (change, row.key, m.row.current_version, row.current_version, m.tie)
                for m, row in zip(moves, rows, strict=True)
            ],
        )
        sizes = Counter(row.file for row in rows)
        self._db.run_each(
            "INSERT INTO parts (change, file, size) VALUES (?, ?, ?)", [(change, *s) for s in sizes.items()]
        )
        return rows

    def history(self, scope: Scope, limit: int | None) -> list[Entry]:
        """Newest first."""
        entries = self._entries(scope, "undone", "DESC", limit) + self._entries(scope, "done", "DESC", limit)
        return sorted(entries, key=lambda entry: -entry.id)[:limit]

    def next_entry(self, scope: Scope, undoing: bool) -> Entry | None:
        entries = self._entries(scope, "done", "DESC", 1) if undoing else self._entries(scope, "undone", "ASC", 1)
        return next(iter(entries), None)

    def steps(self, entry: Entry, limit: int | None = None, whole: bool = False) -> list[tuple[Piece, Move]]:
        """For each step, the version that it left, and the move that would revert it.

        Unless `whole`, only in the files in which the change still has the state of `entry`.
        """
        source, target = ("after", "before") if entry.state == "done" else ("before", "after")
        fitting = "+file IN (SELECT file FROM parts WHERE change = ?1 AND state = ?2)"  # untranslated
        found = self._db.run(
            f"SELECT {_ROW}, tie, {source}, {_version(source, 'base', 'current')}, {target},"
            f" {_version(target, 'base', 'current')} FROM steps JOIN sentences USING (key)"
            f" WHERE change = ?1 AND (?4 OR {fitting}) LIMIT ?3",
            *(entry.id, entry.state, -1 if limit is None else limit, whole),
        )
        rows = ((_row(own), own[-7:]) for own in found)
        return [(_known(row, *own[1:4]), Move(row, _known(row, *own[4:]), own[0], own[4])) for row, own in rows]

    def later_rows(self, entry: Entry, tied: bool) -> list[Row]:
        """The rows that changes since this one have touched: its own or, with `tied`, any in tied steps."""
        own = "tie IS NOT NULL" if tied else "key IN (SELECT key FROM steps WHERE change = ?1)"  # untranslated
        later = "SELECT change FROM parts WHERE change > ?1 AND state = 'done'"
        wanted = f"key IN (SELECT key FROM steps WHERE {own} AND change IN ({later}))"  # untranslated
        return self._rows(wanted, entry.id)

    def revert(self, entry: Entry, moves: Sequence[Move]) -> list[Row]:
        state = "undone" if entry.state == "done" else "done"
        self._db.run("UPDATE parts SET state = ? WHERE change = ? AND state = ?", state, entry.id, entry.state)
        return self._move(moves)

    def discard(self, files: Collection[int]) -> None:
        """Return to the last save."""
        for row in self._rows(f"base != current AND conflict AND file {_AMONG}", _listed(files)):  # untranslated
            self.forget(row)
        self._drop_bookmarks(files)
        self._db.run(f"UPDATE sentences SET current = base WHERE base != current AND file {_AMONG}", _listed(files))
        self._db.run(
            f"UPDATE parts SET state = saved_state WHERE state != saved_state AND file {_AMONG}", _listed(files)
        )

    # Saves

    def begin_save(self, file: int, temporary: str, written: Written | None = None) -> None:
        state = (*written[:2], json.dumps(written.places)) if written else (None, None, None)
        self._db.run("INSERT OR REPLACE INTO saves VALUES (?, ?, ?, ?, ?)", file, os.fsencode(temporary), *state)

    def open_saves(self) -> set[int]:
        return {file for (file,) in self._db.run("SELECT file FROM saves")}

    def open_save(self, file: int) -> tuple[str, Written | None]:
        [(_, temporary, digest, checksums, places)] = self._db.run("SELECT * FROM saves WHERE file = ?", file)
        return os.fsdecode(temporary), digest and Written(digest, checksums, json.loads(places or "[]"))

    def end_save(self, file: int) -> None:
        self._db.run("DELETE FROM saves WHERE file = ?", file)

    def mark_saved(self, files: Collection[int], marks: bool) -> None:
        """These files now hold every edit that is not in conflict. The marks are saved apart from the rest."""
        self._drop_bookmarks(files)
        self._db.run(
            f"UPDATE sentences SET base = current WHERE base != current AND NOT conflict AND file {_AMONG}"
            " AND (owner IS NOT NULL) = ?",
            *(_listed(files), marks),
        )
        self._db.run(
            f"UPDATE parts SET saved_state = state WHERE state != saved_state AND file {_AMONG} AND size >"
            " (SELECT count(*) FROM sentences s CROSS JOIN steps ON steps.key = s.key AND steps.change = parts.change"
            "  WHERE s.file = parts.file AND base != current)",
            _listed(files),
        )

    def _entries(self, scope: Scope, state: State, order: str, limit: int | None) -> list[Entry]:
        rows = self._db.run(
            "SELECT change, name, author, time, sum(size), min(state = saved_state), json_group_array(file) FROM parts"
            f" JOIN changes ON id = change WHERE state = ? AND size AND +file {_AMONG}"
            f" GROUP BY change ORDER BY change {order} LIMIT ?",
            *(state, _listed(scope), -1 if limit is None else limit),
        )
        return [
            Entry(
                id,
                name,
                author,
                datetime.fromisoformat(time),
                size,
                state,
                bool(saved),
                tuple(sorted(scope[file].name for file in json.loads(files))),
            )
            for id, name, author, time, size, saved, files in rows
        ]

    def _drop_bookmarks(self, files: Collection[int]) -> None:
        self._db.run(
            "DELETE FROM bookmarks WHERE EXISTS"
            f" (SELECT 1 FROM sentences WHERE key = bookmarks.key AND NOT conflict AND +file {_AMONG})",
            _listed(files),
        )

    def _move(self, moves: Sequence[Move]) -> list[Row]:
        """What equals the base always gets the base's version, so that versions alone tell what is unsaved."""
        known = [row.base_version if target == row.base else version for row, target, _, version in moves]
        new = iter(self._add_versions([move.target for move, own in zip(moves, known, strict=True) if not own]))
        rows = [
            Row(*row[:6], target, row.base_version, version or next(new), *row[9:])
            for (row, target, _, _), version in zip(moves, known, strict=True)
        ]
        self._db.run_each("UPDATE sentences SET current = ? WHERE key = ?", [(r.current_version, r.key) for r in rows])
        return rows

    def _add_versions(self, pieces: Sequence[Piece]) -> range:
        contexts = {}
        for context in {piece.context for piece in pieces}:
            self._db.run("INSERT OR IGNORE INTO contexts (text) VALUES (?)", context.dump())
            [(contexts[context],)] = self._db.run("SELECT id FROM contexts WHERE text = ?", context.dump())
        [(first,)] = self._db.run("SELECT coalesce(max(id), 0) + 1 FROM versions")
        self._db.run_each(
            "INSERT INTO versions VALUES (?, ?, ?)",
            [(version, block, contexts[context]) for version, (block, context) in enumerate(pieces, first)],
        )
        return range(first, first + len(pieces))

    def _rows(self, where: str, *values: object) -> list[Row]:
        return list(map(_row, self._db.run(f"SELECT {_ROW} FROM sentences WHERE {where}", *values)))


def _row(cells: Sequence[Any]) -> Row:
    base = Piece(cells[5], load_context(cells[6]))
    current = base if cells[7] is None else Piece(cells[7], load_context(cells[8]))
    return Row._make((*cells[:5], base, current, *cells[9:13], cells[13] and Spot.load(cells[13]), cells[14]))


def _known(row: Row, version: int, block: bytes | None, context: str) -> Piece:
    if block is None:
        return row.base if version == row.base_version else row.current
    return Piece(block, load_context(context))


def _listed(files: Collection[int]) -> str:
    return json.dumps(list(files))


def _text(text: str) -> str:
    """Arguments and environment variables may hold bytes that are not text, which SQLite refuses."""
    return text.encode(errors="replace").decode()


def _author() -> str:
    try:
        return os.environ.get("CORPUSGUI_AUTHOR") or getpass.getuser()
    except (KeyError, OSError, ImportError):  # A container may run as a user with no name.
        return "unknown"
