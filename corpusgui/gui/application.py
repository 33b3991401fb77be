"""Starting the window."""

import gc
import signal
import sys
import threading
from importlib import resources
from pathlib import Path
from typing import TYPE_CHECKING

from corpusgui.corpus.workers import uncollected
from corpusgui.gui import libraries

if TYPE_CHECKING:
    from corpusgui.corpus.settings import Settings
    from corpusgui.gui.window import Window


def prepare() -> None:
    """This comes before the core is imported, since some messages are made on import."""
    libraries.check_display()
    with libraries.importing_qt():
        import PySide6.QtWidgets  # noqa: F401
    from corpusgui.gui import language

    language.use(language.chosen())


def run(path: Path | None, settings: "Settings") -> None:
    from PySide6.QtGui import QIcon
    from PySide6.QtWidgets import QApplication

    from corpusgui.gui import language

    with uncollected():
        from corpusgui.gui.file_opener import FileOpener
        from corpusgui.gui.window import Window

        prepare_interpreter()

    application = QApplication(["corpusgui"])
    application.setApplicationName("corpusgui")
    application.setDesktopFileName("corpusgui")
    language.translate_qt(application, language.chosen())
    application.setWindowIcon(QIcon(str(resources.files("corpusgui.resources") / "icon.svg")))
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Every edit is already in the journal.
    window = Window()
    catch_errors(window)
    FileOpener(window)
    if path:
        window.open(path, settings)
    window.show()
    application.exec()


def catch_errors(window: "Window") -> None:
    sys.excepthook = lambda kind, error, trace: window.report(error)
    threading.excepthook = lambda caught: window.failure.take(caught.exc_value or caught.exc_type())


def prepare_interpreter() -> None:
    """Keep the UI thread responsive beside threads that run Python code."""
    # A repaint calls into Python hundreds of times, and each call waits this long for a busy thread.
    sys.setswitchinterval(0.0001)
    gc.freeze()
