"""macOS hands over a double-clicked file as an event, and not as an argument."""

from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, QObject
from PySide6.QtGui import QFileOpenEvent

from corpusgui.base import system
from corpusgui.gui.window import Window


class FileOpener(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        # A filter on the application sees every event, which is a cost that other systems need not pay.
        if system.MACOS and (application := QCoreApplication.instance()):
            application.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self._window.open(Path(event.file()))
            return True
        return False
