"""New corpus from text."""

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from corpusgui.assist.analyser_text import LINES
from corpusgui.assist.analysers import Analyser, analysers, suited
from corpusgui.assist.analysing import Analysed, analyse
from corpusgui.base.errors import Cancelled, CorpusError
from corpusgui.base.language import tr
from corpusgui.formats.registry import WRITERS
from corpusgui.gui import settings, theme
from corpusgui.gui.notice import Notice, ask
from corpusgui.gui.tasks import ProgressStrip, Task

if TYPE_CHECKING:
    from corpusgui.gui.window import Window

_PARSERS = ("ginza", "cabocha", "jumanpp+knp", "juman+knp")
"""A new corpus gets every layer that an installed analyser can give, unless the user chooses otherwise."""
_ENCODINGS = ("utf-8", "cp932", "euc-jp", "cp949", "cp1252")


class AnalyserBox(QComboBox):
    """One that is not installed can be chosen too, to learn how to get it."""

    def __init__(self, offered: Sequence[Analyser]) -> None:
        super().__init__()
        self.setAccessibleName(tr("Analyser"))
        self._offered = offered
        self._installed = [analyser.name for analyser in offered if not analyser.missing]
        self._is_picked = False
        self.addItems(
            [own.title if own.name in self._installed else tr("{} (not installed)", own.title) for own in offered]
        )
        self.activated.connect(self._remember)
        self._prefer([*settings.load("analysers", []), *self._installed])

    def suit(self, words: Sequence[str], likely: Sequence[str] = ()) -> None:
        """Until the user picks one, choose for the script of these words: one picked before, or else a likely one."""
        fitting = suited(self._offered, words)
        if not self._is_picked:
            names = (*settings.load("analysers", []), *likely, *fitting)
            self._prefer([*(name for name in names if name in fitting and name in self._installed), *fitting])

    def _prefer(self, names: Sequence[str]) -> None:
        rows = {analyser.name: row for row, analyser in enumerate(self._offered)}
        self.setCurrentIndex(next((rows[name] for name in names if name in rows), self.currentIndex()))

    def _remember(self) -> None:
        self._is_picked = True
        settings.push("analysers", self.chosen.name, 12)

    @property
    def chosen(self) -> Analyser:
        return self._offered[self.currentIndex()]


class FromTextDialog(QDialog):
    """It stays until the corpus is written, so that a failure leaves the choices there to be changed."""

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("New corpus from text"))
        self.setMinimumWidth(640)
        self._window = window
        self._task: Task | None = None
        self.text = QLineEdit(placeholderText=tr("A text file, or a folder of .txt files"))
        self.text.setAccessibleName(tr("Text"))
        self.analyser = AnalyserBox(analysers())
        self.lines, self.encoding = QComboBox(), QComboBox(editable=True)
        for name, meaning in LINES.items():
            self.lines.addItem(meaning, name)
        self.encoding.addItems(_ENCODINGS)
        self.out = QLineEdit(placeholderText=tr("Its extension chooses the format"))
        self.out.setAccessibleName(tr("Corpus file"))
        self.out.setToolTip(", ".join(format.extensions[0] for format in WRITERS.values()))
        self.gives, self._warning = theme.label(quiet=True), theme.label(quiet=True)
        self.gives.setWordWrap(True)
        self.gives.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.notice = Notice()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.button = buttons.addButton(tr("Analyse"), QDialogButtonBox.ButtonRole.AcceptRole)
        self._form = QWidget()
        self._arrange(buttons)
        buttons.accepted.connect(self._start)
        buttons.rejected.connect(self.reject)
        self.text.textChanged.connect(self._peek)
        self.analyser.currentIndexChanged.connect(self._propose)
        self.out.textChanged.connect(self._check)
        self.text.setFocus()
        self._check()

    def _arrange(self, buttons: QDialogButtonBox) -> None:
        def row(field: QLineEdit, *choosers: str) -> QHBoxLayout:
            layout = QHBoxLayout()
            layout.addWidget(field)
            for title in choosers:
                layout.addWidget(button := QPushButton(title, autoDefault=False))
                button.clicked.connect(partial(self._browse, field, title))
            return layout

        form = QFormLayout(self._form)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow(tr("Text"), row(self.text, tr("File…"), tr("Folder…")))
        form.addRow(tr("&Encoding"), self.encoding)
        form.addRow(tr("&Lines"), self.lines)
        form.addRow(tr("&Analyser"), self.analyser)
        form.addRow("", self.gives)
        form.addRow(tr("Corpus file"), row(self.out, tr("Browse…")))
        form.addRow("", self._warning)
        strip, bottom = ProgressStrip(self._window.tasks), QHBoxLayout()
        strip.cancel.hide()
        bottom.addWidget(strip)
        bottom.addWidget(buttons, 1)
        layout = QVBoxLayout(self)
        layout.addWidget(self._form)
        layout.addWidget(self.notice)
        layout.addStretch()
        layout.addLayout(bottom)

    def reject(self) -> None:
        if self._task:
            self._task.cancel()
        else:
            super().reject()

    def _browse(self, field: QLineEdit, title: str, _: bool = False) -> None:
        if field is self.out:
            option = QFileDialog.Option.DontConfirmOverwrite
            chosen = QFileDialog.getSaveFileName(self, tr("The new corpus"), field.text(), options=option)[0]
        elif title == tr("Folder…"):
            chosen = QFileDialog.getExistingDirectory(self, tr("A folder of texts"), field.text())
        else:
            chosen = QFileDialog.getOpenFileName(self, tr("A text"), field.text())[0]
        if chosen:
            field.setText(chosen)
            field.setModified(True)

    def _peek(self) -> None:
        with suppress(OSError, UnicodeError):
            text = _path(self.text)
            if self.text.text().strip() and (text := next(text.glob("*.txt"), text)).is_file():
                with text.open(encoding="utf-8") as file:
                    self.analyser.suit(file.read(2000).split(), _PARSERS)
        self._propose()

    def _propose(self) -> None:
        """A free name beside the text, until the user has given one."""
        text = _path(self.text)
        if not self.out.isModified() and self.text.text().strip() and text.name:
            names = (f"{text.stem}{f'-{n}' * (n > 1)}{self.analyser.chosen.extension}" for n in count(1))
            self.out.setText(str(next(path for name in names if not os.path.lexists(path := text.parent / name))))
        self._check()

    def _check(self) -> None:
        analyser, self._replacing = self.analyser.chosen, os.path.isfile(_path(self.out))
        self.gives.setText(analyser.missing or tr("Gives {}.", analyser.gives))
        self._warning.setText(
            tr("This file exists. It will be replaced, with any corrections in it.") * self._replacing
        )
        self.button.setText(tr("Replace") if self._replacing else tr("Analyse"))
        is_filled = bool(self.text.text().strip() and self.out.text().strip())
        self.button.setEnabled(is_filled and not analyser.missing and not self._task)
        self._form.setEnabled(not self._task)

    def _start(self) -> None:
        window, out, name = self._window, _path(self.out), self.analyser.chosen.name
        options = {"encoding": self.encoding.currentText().strip(), "lines": self.lines.currentData()}
        work = partial(analyse, _path(self.text), out, name, overwrite=self._replacing, **options)

        def read() -> None:
            window.bench.results.setCurrentWidget(window.bench.reader)

        def done(made: Analysed) -> None:
            self.accept()
            window.opened.connect(read, Qt.ConnectionType.SingleShotConnection)
            window.open(out)
            if made.dropped:
                listed = "".join(f"\n  •  {name}" for name in made.dropped)
                text = tr(
                    "{} does not keep:\n{}\n\nThe native XML (.xml) has a place for every layer.", out.name, listed
                )
                ask(window, self.windowTitle(), text, {tr("Close"): lambda: None})

        self.notice.hide()
        self._task = self._window.tasks.start(
            tr("Analysing"), lambda progress: work(progress=progress), done, self._failed
        )
        self._check()

    def _failed(self, error: Exception) -> None:
        self._task = None
        self._check()
        if isinstance(error, CorpusError):
            self.notice.say(str(error), grave=not isinstance(error, Cancelled))
        else:
            self._window.report(error)


def _path(field: QLineEdit) -> Path:
    return Path(os.path.expanduser(field.text().strip())).absolute()
