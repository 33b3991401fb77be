"""The list of what the checks find."""

from corpusgui.gui.command import Menus

MENUS: Menus = {}
