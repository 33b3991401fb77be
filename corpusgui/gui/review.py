"""The queue of likely errors in the window."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from corpusgui.assist.suggestions import Suggestion
from corpusgui.corpus.view import View
from corpusgui.gui.command import Menus
from corpusgui.gui.review_panel import ReviewPanel

if TYPE_CHECKING:
    from corpusgui.gui.window import Window


def offer(window: "Window", title: str, suggestions: Iterable[Suggestion], view: View | None = None) -> ReviewPanel:
    """Show any tool's suggestions, in their order. `view` is the corpus as it was when the tool began to read it."""
    panel = window.bench.results.tool(ReviewPanel, "Review")
    panel.load(title, lambda _: suggestions, view or window.bench.desk.corpus.view)
    return panel


MENUS: Menus = {}
