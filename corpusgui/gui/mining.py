"""The mining tools in the menus."""

from typing import TYPE_CHECKING

from corpusgui.base.language import tr
from corpusgui.gui.command import Command, Menus

if TYPE_CHECKING:
    from corpusgui.gui.window import Window


def _patterns(window: "Window") -> None:
    from corpusgui.gui.mining_patterns import PatternPanel

    window.bench.results.tool(PatternPanel, tr("Patterns"))


def _grow(window: "Window") -> None:
    from corpusgui.gui.mining_seeds import SeedPanel

    window.bench.results.tool(SeedPanel, tr("Grow a list")).begin()


MENUS: Menus = {
    tr("&Tools"): [
        Command("patterns", tr("Frequent &patterns"), (), _patterns),
        Command("grow", tr("&Grow a list from seeds"), (), _grow),
    ]
}
