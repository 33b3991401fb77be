"""Analysers in the window. Their modules load on first use, so that the window opens without them."""

from pathlib import Path
from typing import TYPE_CHECKING

from corpusgui.base.language import tr
from corpusgui.gui.command import Command, Menus, always

if TYPE_CHECKING:
    from corpusgui.gui.window import Window


def from_text(window: "Window", text: Path | None = None) -> None:
    from corpusgui.gui.analysing_dialog import FromTextDialog

    dialog = FromTextDialog(window)
    dialog.text.setText(str(text or ""))
    dialog.open()


def _reanalyse(window: "Window") -> None:
    from corpusgui.gui.analysing_panels import Differences

    window.bench.results.tool(Differences, tr("Re-analysis")).start()


def _alternatives(window: "Window") -> None:
    from corpusgui.gui.analysing_panels import Alternatives

    window.bench.results.tool(Alternatives, tr("MeCab's analyses")).start()


MENUS: Menus = {
    tr("&File"): [Command("from_text", tr("&New corpus from text…"), ("Ctrl+Alt+N",), from_text, always)],
    tr("&Tools"): [
        Command("reanalyse", tr("Re-&analyse the sentence"), ("Ctrl+Shift+A",), _reanalyse),
        Command("alternatives", tr("&MeCab's analyses of the selection"), ("Shift+F4",), _alternatives),
    ],
}
