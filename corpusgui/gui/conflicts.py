"""Settling an unsaved edit against an outside change, with both versions in view."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QVBoxLayout, QWidget

from corpusgui.base.language import tr
from corpusgui.gui import drawing, theme
from corpusgui.gui.canvas import Canvas
from corpusgui.gui.desk import Desk
from corpusgui.model.change import compare
from corpusgui.model.sentence import Sentence


class ConflictDialog(QDialog):
    """Shows the first conflict until none is left."""

    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Changed both here and outside"))
        self.resize(900, 680)
        self._desk = desk
        self._conflict = desk.corpus.conflicts[0]
        self._title = theme.label(scale=1.1, bold=True)
        self.captions = theme.label(), theme.label()
        self._canvases = Canvas(), Canvas()
        buttons = QDialogButtonBox()
        self.keep_mine = buttons.addButton(tr("Keep mine"), QDialogButtonBox.ButtonRole.ActionRole)
        self.keep_theirs = buttons.addButton(tr("Keep theirs"), QDialogButtonBox.ButtonRole.ActionRole)
        later = buttons.addButton(tr("Decide later"), QDialogButtonBox.ButtonRole.RejectRole)
        for button in self.keep_mine, self.keep_theirs:  # Enter must not decide whose work stays.
            button.setAutoDefault(False)
        layout = QVBoxLayout(self)
        layout.addWidget(self._title)
        for caption, canvas in zip(self.captions, self._canvases, strict=True):
            caption.setWordWrap(True)
            canvas.viewport().setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            layout.addWidget(caption)
            layout.addWidget(canvas, 1)
        layout.addWidget(buttons)
        later.setDefault(True)
        later.setFocus()
        self.keep_mine.clicked.connect(lambda: self._settle(True))
        self.keep_theirs.clicked.connect(lambda: self._settle(False))
        buttons.rejected.connect(self.reject)
        desk.changed.connect(self._show)
        desk.refused.connect(self.reject)
        self._show()

    def _show(self) -> None:
        conflicts = self._desk.corpus.conflicts
        if not conflicts:
            self.accept()
            return
        self._conflict = conflict = conflicts[0]
        more = tr("(and {:,} more)", len(conflicts) - 1) * (len(conflicts) > 1)
        self._title.setText(f"{conflict.file}  {conflict.sentence}  {more}".rstrip())
        self._show_side(0, tr("Mine"), conflict.mine)
        self._show_side(1, tr("Theirs, now in the file"), conflict.theirs)
        self.keep_mine.setEnabled(conflict.can_keep_mine)
        self.keep_theirs.setEnabled(True)

    def _show_side(self, side: int, name: str, version: Sentence | None) -> None:
        canvas, base = self._canvases[side], self._conflict.base
        text = self._conflict.describe(mine=not side)
        if side and base and not version:
            text = tr("this sentence cannot be found. If it comes back, so does your edit.")
        self.captions[side].setText(f"{name}:  {text}")
        if version is None:
            canvas.show_sentence(None)
            return
        marked = {difference.token for difference in compare(base, version)} if base else set()
        canvas.show_sentence(version, drawing.arc_layers(version)[0], marked)
        canvas.centre_on(sorted(marked)[:1])

    def _settle(self, keep_mine: bool) -> None:
        conflict, corpus = self._conflict, self._desk.corpus
        self.keep_mine.setEnabled(False)
        self.keep_theirs.setEnabled(False)
        self._desk.write(tr("Settling"), lambda _: corpus.settle(conflict, keep_mine))
