"""Suffix paradigms in the window."""

from corpusgui.gui.command import Menus

MENUS: Menus = {}
