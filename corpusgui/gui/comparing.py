"""Comparing and merging two versions in the window. The tab's modules load on first use."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog

from corpusgui.base.language import tr
from corpusgui.gui.command import Command, Menus, Submenu

if TYPE_CHECKING:
    from corpusgui.gui.comparing_panel import ComparisonPanel
    from corpusgui.gui.window import Window


def panel(window: "Window") -> "ComparisonPanel":
    from corpusgui.gui.comparing_panel import ComparisonPanel

    return window.bench.results.tool(ComparisonPanel, tr("Comparison"))


def _with_file(window: "Window") -> None:
    if path := QFileDialog.getOpenFileName(window, tr("Compare with a file"), _beside(window))[0]:
        panel(window).compare_with(path)


def _with_folder(window: "Window") -> None:
    if path := QFileDialog.getExistingDirectory(window, tr("Compare with a folder"), _beside(window)):
        panel(window).compare_with(path)


def _beside(window: "Window") -> str:
    return str(window.bench.desk.corpus.path.parent)


MENUS: Menus = {
    tr("&Tools"): [
        Submenu(
            tr("C&ompare"),
            [
                Command("compare_file", tr("Compare with a &file…"), (), _with_file),
                Command("compare_folder", tr("Compare with a f&older…"), (), _with_folder),
                Command(
                    "compare_saved", tr("Compare with the &saved files"), (), lambda w: panel(w).compare_with(None)
                ),
                None,
                Command("settle_merge", tr("Settle mer&ge conflicts"), (), lambda window: panel(window).settle()),
            ],
        ),
    ]
}
