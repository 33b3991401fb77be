"""Models learned from the corpus in the window. Their modules load on first use."""

from typing import TYPE_CHECKING

from corpusgui.base.language import tr
from corpusgui.gui.command import Command, Menus

if TYPE_CHECKING:
    from corpusgui.gui.window import Window


def _learn(window: "Window") -> None:
    from corpusgui.gui.learning_panel import LearningPanel

    window.bench.results.tool(LearningPanel, tr("Learning")).target.setFocus()


def _next_to_check(window: "Window") -> None:
    from corpusgui.gui.learning_active import ActivePanel

    window.bench.results.tool(ActivePanel, tr("Next to check")).table.setFocus()


MENUS: Menus = {
    tr("&Tools"): [
        Command("learn", tr("Learn a model, and &pre-annotate"), (), _learn),
        Command("active_learning", tr("Next to check, by a model's &uncertainty"), (), _next_to_check),
    ]
}
