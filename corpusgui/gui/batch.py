"""Correcting many hits at once."""

from corpusgui.gui.command import Menus

MENUS: Menus = {}
