"""Comparing and merging two versions in the window."""

from corpusgui.gui.command import Menus

MENUS: Menus = {}
