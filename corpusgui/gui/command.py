"""A command of the window as data. It feeds the menus, the palette and the sheet of shortcuts."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtGui import QKeySequence

if TYPE_CHECKING:
    from corpusgui.gui.window import Window


def has_corpus(window: "Window") -> bool:
    return window.has_corpus


def has_hits(window: "Window") -> bool:
    return window.has_corpus and bool(window.bench.concordance.model.size)


def always(window: "Window") -> bool:
    return True


class Command(NamedTuple):
    id: str
    title: str
    keys: tuple[str | QKeySequence.StandardKey, ...]
    run: Callable[["Window"], object]
    enabled: Callable[["Window"], bool] = has_corpus
    checked: Callable[["Window"], bool] | None = None
    """Given for a command that is on or off."""


Menus = Mapping[str, Sequence[Command | None]]
"""Commands by the title of their menu. None is a separator."""
