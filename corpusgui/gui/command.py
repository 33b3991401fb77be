"""A command of the window as data. It feeds the menus, the palette and the sheet of shortcuts."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtGui import QKeySequence

from corpusgui.base.errors import Refused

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
    refusal: Callable[["Window"], Refused | None] | None = None
    """Why it cannot be done to the selection. That may take a moment, so it is asked only when a menu opens."""
    menu: str = ""
    """Filled in when the menus are built."""


class Submenu(NamedTuple):
    title: str
    commands: Sequence[Command | None]


Menus = Mapping[str, Sequence[Command | Submenu | None]]
"""Commands by the title of their menu. None is a separator."""


def plain(title: str) -> str:
    """Without the marks that only a menu needs."""
    return re.sub(r"\(&.\)|&(.)", r"\1", title.partition("\t")[0]).removesuffix("…")
