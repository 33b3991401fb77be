"""The lexicon table."""

from corpusgui.gui.command import Menus

MENUS: Menus = {}
