"""Partial-parsing rules in the window. Their modules load on first use, so that the window opens without them."""

from typing import TYPE_CHECKING

from corpusgui.base.language import tr
from corpusgui.gui.command import Command, Menus

if TYPE_CHECKING:
    from corpusgui.gui.window import Window


def _show(window: "Window") -> None:
    from corpusgui.gui.rules_panel import RulesPanel

    window.bench.results.tool(lambda desk: RulesPanel(desk, window), tr("Rules")).table.setFocus()


MENUS: Menus = {tr("&Tools"): [Command("rules", tr("Parsing &rules"), (), _show)]}
