"""Partial-parsing rules in the window."""

from corpusgui.gui.command import Menus

MENUS: Menus = {}
