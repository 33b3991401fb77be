"""The queue of likely errors in the window."""

from corpusgui.gui.command import Menus

MENUS: Menus = {}
