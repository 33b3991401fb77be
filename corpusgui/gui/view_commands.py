"""The commands on how a sentence is shown."""

from corpusgui.gui.command import Menus

MENUS: Menus = {}
