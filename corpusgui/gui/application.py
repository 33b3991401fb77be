"""Starting the window."""

import gc
import os
import signal
import sys
from importlib import resources
from pathlib import Path
from typing import TYPE_CHECKING

from corpusgui.base.errors import CorpusError
from corpusgui.base.language import tr
from corpusgui.corpus.workers import uncollected

if TYPE_CHECKING:
    from corpusgui.corpus.settings import Settings


def prepare() -> None:
    """This comes before the core is imported, since some messages are made on import."""
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"} & os.environ.keys():
        raise CorpusError(tr("There is no display to open the window on. See corpusgui --help for the commands."))
    try:
        import PySide6.QtWidgets  # noqa: F401
    except ImportError as error:
        raise CorpusError(tr("Qt cannot start, because a system library is missing: {}", error)) from None
    from corpusgui.gui import language

    language.use(language.chosen())


def run(path: Path | None, settings: "Settings") -> None:
    from PySide6.QtGui import QIcon
    from PySide6.QtWidgets import QApplication

    from corpusgui.gui import language

    with uncollected():
        from corpusgui.gui.window import Window

        prepare_interpreter()

    application = QApplication(["corpusgui"])
    application.setApplicationName("corpusgui")
    language.translate_qt(application, language.chosen())
    application.setWindowIcon(QIcon(str(resources.files("corpusgui.resources") / "icon.svg")))
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Every edit is already in the journal.
    window = Window()
    sys.excepthook = lambda kind, error, trace: window.report(error)
    if path:
        window.open(path, settings)
    window.show()
    application.exec()


def prepare_interpreter() -> None:
    """Keep the UI thread responsive beside threads that run Python code."""
    # A repaint calls into Python hundreds of times, and each call waits this long for a busy thread.
    sys.setswitchinterval(0.0001)
    gc.freeze()
