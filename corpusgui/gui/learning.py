"""Models learned from the corpus in the window. Their modules load on first use."""

from typing import TYPE_CHECKING

from corpusgui.gui.command import Command, Menus

if TYPE_CHECKING:
    from corpusgui.gui.window import Window


def _learn(window: "Window") -> None:
    from corpusgui.gui.learning_panel import LearningPanel

    window.bench.results.tool(LearningPanel, "Learning").target.setFocus()


def _next_to_check(window: "Window") -> None:
    from corpusgui.gui.learning_active import ActivePanel

    window.bench.results.tool(ActivePanel, "Next to check").table.setFocus()


MENUS: Menus = {
    "&Tools": [
        Command("learn", "Learn a model, and &pre-annotate", (), _learn),
        Command("active learning", "Next to check, by a model's &uncertainty", (), _next_to_check),
    ]
}
