"""Comparing and merging two versions in the window. The tab's modules load on first use."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog

from corpusgui.gui.command import Command, Menus, Submenu

if TYPE_CHECKING:
    from corpusgui.gui.comparing_panel import ComparisonPanel
    from corpusgui.gui.window import Window


def panel(window: "Window") -> "ComparisonPanel":
    from corpusgui.gui.comparing_panel import ComparisonPanel

    return window.bench.results.tool(ComparisonPanel, "Comparison")


def _with_file(window: "Window") -> None:
    if path := QFileDialog.getOpenFileName(window, "Compare with a file", _beside(window))[0]:
        panel(window).compare_with(path)


def _with_folder(window: "Window") -> None:
    if path := QFileDialog.getExistingDirectory(window, "Compare with a folder", _beside(window)):
        panel(window).compare_with(path)


def _beside(window: "Window") -> str:
    return str(window.bench.desk.corpus.path.parent)


MENUS: Menus = {
    "&Tools": [
        Submenu(
            "C&ompare",
            [
                Command("compare file", "Compare with a &file…", (), _with_file),
                Command("compare folder", "Compare with a f&older…", (), _with_folder),
                Command("compare saved", "Compare with the &saved files", (), lambda w: panel(w).compare_with(None)),
            ],
        ),
        Command("settle merge", "Settle mer&ge conflicts", (), lambda window: panel(window).settle()),
    ]
}
