"""The queue of likely errors in the window."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from corpusgui.base.language import tr
from corpusgui.gui.command import Command, Menus

if TYPE_CHECKING:
    from corpusgui.assist.suggestions import Suggestion
    from corpusgui.corpus.view import View
    from corpusgui.gui.review_panel import ReviewPanel
    from corpusgui.gui.window import Window


def offer(
    window: "Window", title: str, suggestions: Iterable["Suggestion"], view: "View | None" = None
) -> "ReviewPanel":
    """Show any tool's suggestions, in their order. `view` is the corpus as it was when the tool began to read it."""
    panel = _panel(window)
    panel.load(title, lambda _: [suggestions], view or window.bench.desk.corpus.view)
    return panel


def _panel(window: "Window") -> "ReviewPanel":
    from corpusgui.gui.review_panel import ReviewPanel

    panel = window.bench.results.tool(ReviewPanel, tr("Review"))
    panel.scope = lambda: window.bench.search_bar.scope.name
    return panel


def _review(window: "Window") -> None:
    """Back to the list as it was left, or else to a new one."""
    panel = _panel(window)
    if panel.is_idle:
        panel.find_errors()
    panel.table.setFocus()


MENUS: Menus = {tr("&Tools"): [Command("review", tr("Likely &errors"), ("Shift+F8",), _review)]}
