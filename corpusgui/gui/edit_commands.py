"""The commands that edit."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

if TYPE_CHECKING:
    from corpusgui.gui.window import Window


def context_menu(window: "Window") -> QMenu:
    menu = QMenu(window)
    menu.addAction(window.commands["change"][1])
    return menu
