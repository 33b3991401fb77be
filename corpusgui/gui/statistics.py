"""Word lists, collocations and sketches in the window."""

from corpusgui.gui.command import Menus

MENUS: Menus = {}
