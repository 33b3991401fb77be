"""The settings with which files are read."""

from corpusgui.gui.command import Menus

MENUS: Menus = {}
