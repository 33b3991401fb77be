"""What the window remembers between runs. A thread writes it, since a busy disk can take a second over that."""

import json
import threading
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSettings

from corpusgui.base import files, workspace

_writing = threading.Lock()
_unwritten: deque[tuple[Path, str, str]] = deque()
"""A file, a name and its value as JSON, oldest first."""


def load(name: str, default: Any) -> Any:
    path = _path()
    texts = [text for *key, text in _unwritten.copy() if key == [path, name]]
    value = json.loads(texts[-1]) if texts else _read(path).get(name)
    return value if isinstance(value, type(default)) else default


def store(name: str, value: Any) -> None:
    _unwritten.append((_path(), name, json.dumps(value)))
    threading.Thread(target=_write_oldest).start()


def push(name: str, item: str, limit: int) -> None:
    """Put an item first in a list of recent ones."""
    store(name, [item, *(other for other in load(name, []) if other != item)][:limit])


def _path() -> Path:
    return workspace.data_folder() / "window.json"


def _read(path: Path) -> dict[str, Any]:
    """What is damaged is passed over."""
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads(path.read_bytes())) if path.exists() else _migrated(path.with_suffix(".ini"))
    return {}


def _migrated(path: Path) -> dict[str, Any]:
    old = QSettings(str(path), QSettings.Format.IniFormat)
    return {name: json.loads(str(old.value(name))) for name in old.allKeys()}


def _write_oldest() -> None:
    """The file is read again, since another window may have stored something."""
    with _writing:
        path, name, text = _unwritten[0]
        try:
            with suppress(OSError), files.replacing(path) as file:
                file.write(json.dumps(_read(path) | {name: json.loads(text)}).encode())
        finally:
            _unwritten.popleft()
