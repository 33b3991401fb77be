"""Suffix paradigms in the window."""

from typing import TYPE_CHECKING

from corpusgui.base.language import tr
from corpusgui.gui.command import Command, Menus

if TYPE_CHECKING:
    from corpusgui.gui.window import Window


def show_paradigms(window: "Window") -> None:
    """The word that is selected in the sentence is the one that is explained."""
    from corpusgui.gui.paradigm_panel import ParadigmPanel

    panel, desk = window.bench.results.tool(ParadigmPanel, tr("Paradigms")), window.bench.desk
    if desk.sentence and (cell := desk.selection) and not cell.layer and not cell.kind:
        panel.word.setText(desk.sentence.words[cell.node])


MENUS: Menus = {tr("&Tools"): [Command("paradigms", tr("Suff&ix paradigms"), (), show_paradigms)]}
