"""Frequent sequences and subtrees in the window."""

from corpusgui.gui.command import Menus

MENUS: Menus = {}
