"""What is wrong with the sentence on show: marked in the drawing, and named in a quiet line."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton

from corpusgui.base.wording import quoted
from corpusgui.gui import theme
from corpusgui.gui.cells import Cell
from corpusgui.gui.desk import Desk
from corpusgui.gui.editing_canvas import EditingCanvas


class _Finding(NamedTuple):
    cell: Cell | None
    cause: str
    is_hint: bool = False


class LiveChecks(QToolButton):
    """A click selects the place of the problem that is named, and the next click that of the next."""

    def __init__(self, desk: Desk, canvas: EditingCanvas) -> None:
        super().__init__(autoRaise=True)
        self._desk, self._canvas = desk, canvas
        self._findings: list[_Finding] = []
        self._current = -1
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setFont(theme.font(0.95))
        self.clicked.connect(self._step)
        self.hide()

    def run(self) -> None:
        drawing = self._canvas.drawing
        faults = [(arc.cell, arc.fault) for arc in drawing.arcs if arc.cell and arc.fault] if drawing else []
        self._show([_Finding(c, f"{quoted(c.subject(drawing.sentence))}: {f}") for c, f in faults if drawing])

    def _show(self, findings: list[_Finding]) -> None:
        self._findings, self._current = sorted(findings, key=lambda finding: finding.is_hint), -1
        self._canvas.set_problems({cell: cause for cell, cause, is_hint in findings if cell and not is_hint})
        self.setToolTip(theme.tooltip("\n".join(finding.cause for finding in self._findings[:20])))
        self.setVisible(bool(findings))
        if findings:
            self._name(0)

    def _name(self, number: int) -> None:
        _, cause, is_hint = self._findings[number]
        place = f"{number + 1} of {len(self._findings):,}: " * (len(self._findings) > 1)
        text = self.fontMetrics().elidedText(place + " ".join(cause.split()), Qt.TextElideMode.ElideRight, 430)
        self.setText(text.replace("&", "&&"))
        theme.recolour(self, theme.colours().quiet if is_hint else theme.colours().error)

    def _step(self) -> None:
        self._current = (self._current + 1) % len(self._findings)
        self._name(self._current)
        if cell := self._findings[self._current].cell:
            self._desk.select(cell)
            self._canvas.reveal(cell)
            self._canvas.setFocus()
