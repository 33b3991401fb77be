"""What the window remembers between runs."""

import json
from typing import Any

from PySide6.QtCore import QSettings

from corpusgui.base import workspace


def load(name: str, default: Any) -> Any:
    try:
        value = json.loads(str(_settings().value(name)))
    except ValueError:
        return default
    return value if isinstance(value, type(default)) else default


def store(name: str, value: Any) -> None:
    _settings().setValue(name, json.dumps(value))


def push(name: str, item: str, limit: int) -> None:
    """Put an item first in a list of recent ones."""
    store(name, [item, *(other for other in load(name, []) if other != item)][:limit])


def _settings() -> QSettings:
    return QSettings(str(workspace.data_folder() / "window.ini"), QSettings.Format.IniFormat)
