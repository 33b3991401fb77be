"""What is wrong with the sentence on show: marked in the drawing, and named in a quiet line."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton

from corpusgui.base.errors import Cancelled, CorpusError
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.corpus import check_rules, checks
from corpusgui.corpus.check_settings import Demands
from corpusgui.gui import controls, theme
from corpusgui.gui.cells import Cell
from corpusgui.gui.desk import Desk
from corpusgui.gui.editing_canvas import EditingCanvas
from corpusgui.model.sentence import Sentence
from corpusgui.model.validity import Flaw

_AT_ONCE = 500
"""A sentence of more tokens is checked in the background, as the rules always are."""


def cells_of(flaw: Flaw, sentence: Sentence) -> list[Cell]:
    bundle = None if flaw.layer or flaw.item or flaw.name in sentence.columns else sentence.bundle_of(flaw.name)
    cells = (Cell(node, f"{bundle}.{flaw.name}" if bundle else flaw.name, flaw.layer, flaw.item) for node in flaw.nodes)
    return [cell for cell in cells if cell.exists(sentence)]


class LiveChecks(QToolButton):
    """A click selects the place of the problem that is named, and the next click that of the next."""

    def __init__(self, desk: Desk, canvas: EditingCanvas) -> None:
        super().__init__(autoRaise=True)
        self._desk, self._canvas, self._work = desk, canvas, controls.Latest(desk)
        self._flaws: list[Flaw] = []
        self._current = -1
        self._demands, self._mistakes = Demands(desk.project), list[Flaw]()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setFont(theme.font(0.95))
        self.clicked.connect(self._step)
        desk.project_read.connect(self.run)
        self.hide()

    def run(self) -> None:
        desk, sentence = self._desk, self._desk.sentence
        self._work.stop()
        if sentence is None:
            self._show([])
            return
        view, number, demands, is_short = desk.view, desk.number, self._demanded(), len(sentence) <= _AT_ONCE
        known = self._mistakes + (checks.of_sentence(view, number, sentence, demands) if is_short else [])
        self._show(known)

        def work(progress: Progress) -> list[Flaw]:
            found = known + ([] if is_short else checks.of_sentence(view, number, sentence, demands))
            try:
                return found + check_rules.of_sentence(view, number, demands, progress)
            except Cancelled:
                raise
            except CorpusError as error:
                return [*found, Flaw("settings", str(error))]

        if demands.rules or not is_short:
            self._work.start(tr("Checking"), work, self._show)

    def _demanded(self) -> Demands:
        """With a mistake in corpusgui.toml, the built-in checks go on."""
        if (project := self._desk.project) is not self._demands.project:
            try:
                self._demands, self._mistakes = Demands.of(project), []
            except CorpusError as error:
                self._demands, self._mistakes = Demands(project), [Flaw("settings", str(error))]
        return self._demands

    def _cells(self, flaw: Flaw) -> list[Cell]:
        return [] if self._desk.sentence is None else cells_of(flaw, self._desk.sentence)

    def _show(self, flaws: list[Flaw]) -> None:
        self._flaws, self._current = sorted(flaws, key=lambda flaw: flaw.is_hint), -1
        problems = [flaw for flaw in reversed(flaws) if not flaw.is_hint]
        self._canvas.set_problems({cell: flaw.cause for flaw in problems for cell in self._cells(flaw)})
        self.setToolTip(theme.tooltip("\n".join(flaw.cause for flaw in self._flaws[:20])))
        self.setVisible(bool(flaws))
        if flaws:
            self._name(0)

    def _name(self, number: int) -> None:
        flaw = self._flaws[number]
        place = tr("{} of {:,}: ", number + 1, len(self._flaws)) * (len(self._flaws) > 1)
        elided = Qt.TextElideMode.ElideLeft if flaw.kind == "settings" else Qt.TextElideMode.ElideRight
        text = self.fontMetrics().elidedText(place + " ".join(flaw.cause.split()), elided, 430)
        self.setText(text.replace("&", "&&"))
        theme.recolour(self, "quiet" if flaw.is_hint else "error")

    def _step(self) -> None:
        self._current = (self._current + 1) % len(self._flaws)
        self._name(self._current)
        for cell in self._cells(self._flaws[self._current])[:1]:
            self._desk.select(cell)
            self._canvas.reveal(cell)
            self._canvas.setFocus()
