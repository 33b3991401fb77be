"""The XML behind a corpus."""

from corpusgui.gui.command import Menus

MENUS: Menus = {}
