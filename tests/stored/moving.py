"""Moving a workspace with its corpus. A stored one has ROOT wherever the corpus folder's path stood."""

import hashlib
import json
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

ROOT = "/corpus"


def move(source: Path, old: str, target: Path, new: str) -> None:
    """Copy the data folder `source`, which knows the corpus as `old`, to a `target` that knows it as `new`."""
    (target / "corpora").mkdir(parents=True)
    shutil.copyfile(source / "journal.sqlite", target / "journal.sqlite")
    with closing(sqlite3.connect(target / "journal.sqlite", isolation_level=None)) as journal:
        for id, path in journal.execute("SELECT id, path FROM files").fetchall():
            moved = Path(new, Path(os.fsdecode(path)).relative_to(old))
            journal.execute("UPDATE files SET path = ? WHERE id = ?", (os.fsencode(moved), id))
        journal.execute("VACUUM")
    bookmarks = json.loads((source / _bookmarks(old)).read_bytes())
    (target / _bookmarks(new)).write_text(json.dumps({**bookmarks, "corpus": new}, indent=1))
    for settings in source.glob("window.*"):
        (target / settings.name).write_text(settings.read_text("utf-8").replace(old, Path(new).as_posix()), "utf-8")


def _bookmarks(root: str) -> str:
    return f"corpora/{hashlib.sha256(os.fsencode(root)).hexdigest()[:24]}.json"


def opened(name: str, folder: Path, home: Path) -> Path:
    """Put a stored set's corpus into `folder` and its workspace into `home`. Returns the corpus."""
    stored = Path(__file__).with_name(name)
    shutil.copytree(stored, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("data"))
    corpus = (folder / "corpus").resolve()
    move(stored / "data", ROOT, home / "data", str(corpus))
    return corpus
