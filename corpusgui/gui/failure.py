"""An unexpected error, from whichever thread: a notice, and a report that can be copied."""

import platform
import re
import sys
import traceback
from pathlib import Path

import PySide6
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox, QPlainTextEdit, QVBoxLayout, QWidget

import corpusgui
from corpusgui.base.language import tr
from corpusgui.gui import theme
from corpusgui.gui.notice import Notice

_LONGEST_MESSAGE = 500
_FRAME = re.compile(r'^  File ".*", line \d+, in \S+$', re.MULTILINE)


def report(error: BaseException) -> str:
    """Places in the code and versions. Of the errors that led to this one, the messages are left out."""
    chain = [error]
    while (cause := chain[-1].__cause__ or chain[-1].__context__) and cause not in chain:
        chain.append(cause)
    lines = [
        "corpusgui " + corpusgui.__version__,
        f"PySide6 {PySide6.__version__}, {platform.python_implementation()} {platform.python_version()}",
        platform.platform(),
    ]
    for own in reversed(chain):
        # A worker process sends its traceback as the text of a cause that was never raised.
        places = "".join(traceback.format_tb(own.__traceback__)) if own.__traceback__ else str(own)
        lines += ["", *_FRAME.findall(places), _headline(own) if own is error else type(own).__name__]
    return "\n".join(lines).replace(str(Path.home() / "_")[:-1], "~/")


def _headline(error: BaseException) -> str:
    return f"{type(error).__name__}: {str(error)[:_LONGEST_MESSAGE]}"


class FailureNotice(Notice):
    """It stays until it is closed, whatever the user does next."""

    _arrived = Signal(str, str)

    def __init__(self) -> None:
        super().__init__()
        self._arrived.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def take(self, error: BaseException) -> None:
        """Safe in any thread, and in the middle of painting."""
        text = report(error)
        print(text, file=sys.stderr)
        self._arrived.emit(_headline(error), text)

    def _show(self, headline: str, text: str) -> None:
        if self.isHidden():  # Later errors tend to follow from the first.
            said = tr("Something unexpected happened ({}). The edits that you have made are kept.", headline)
            self.say(said, tr("Report…"), lambda: ReportDialog(self, text).open())


class ReportDialog(QDialog):
    def __init__(self, parent: QWidget, text: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Unexpected error"))
        self.resize(820, 440)
        advice = theme.label(tr("The report holds no text of the corpus, unless its last line quotes some."))
        self.text = QPlainTextEdit(text, readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName(self.windowTitle())
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        self.copy = buttons.addButton(tr("&Copy the report"), QDialogButtonBox.ButtonRole.ActionRole)
        self.copy.clicked.connect(lambda: QApplication.clipboard().setText(text))
        self.copy.clicked.connect(lambda: self.copy.setText(tr("Copied")))
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        for widget in advice, self.text, buttons:
            layout.addWidget(widget)
        self.copy.setFocus()
