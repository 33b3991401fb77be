"""Models learned from the corpus in the window."""

from corpusgui.gui.command import Menus

MENUS: Menus = {}
