"""The tab that lists the sentences which would teach a model most, and retrains it as they are checked."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut

from corpusgui.assist.learn_active import Round, next_round
from corpusgui.assist.learn_applying import suggestions
from corpusgui.assist.reviewing import ReviewQueue
from corpusgui.base.errors import Cancelled, CorpusError
from corpusgui.base.language import marked, tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count
from corpusgui.gui import controls
from corpusgui.gui.desk import Desk
from corpusgui.gui.learning_panel import LessonPanel
from corpusgui.gui.statistics_panel import Job
from corpusgui.gui.tasks import Task
from corpusgui.query.frequencies import COUNT, Frequencies
from corpusgui.stats.stream import Part
from corpusgui.stats.table import Table

_LISTED = 300
_NUMBER = "number"
_PAUSE = 800
"""Milliseconds without a correction before the model is trained again."""


class ActivePanel(LessonPanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, marked("sentences to check"))
        self.round: Round | None = None
        self._message = tr("Learning from the checked sentences…")
        self._task: Task | None = None
        self._is_behind = self._is_listing = False
        self._visited: int | None = None
        """The stable id of the sentence that this list put on show."""
        self._pause = QTimer(self, interval=_PAUSE, singleShot=True)
        self._pause.timeout.connect(self._retrain)
        self.fill = controls.button(
            tr("Apply the model (A)"), self._fill, tr("To the sentence on show. Ctrl+Z takes it back")
        )
        self.check = controls.button(
            tr("Checked (C)"), self._check, tr("Mark the sentence on show as checked, and go on")
        )
        for place, (key, button) in enumerate({"A": self.fill, "C": self.check}.items(), 1):
            self.bar.insertWidget(place, button)
            shortcut = QShortcut(QKeySequence(key), self.table, autoRepeat=False)
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
            shortcut.activated.connect(button.click)
        self.scope.activated.connect(self.settings_changed)
        self.table.selectionModel().currentRowChanged.connect(self._visit)
        self.table.clicked.connect(self._visit)
        desk.changed.connect(self._pause.start)

    def showEvent(self, event: object) -> None:
        super().showEvent(event)
        self._retrain()

    def settings_changed(self) -> None:
        if self._task:
            self._task.supersede()
        self._task, self.round, self._message = None, None, tr("Learning from the checked sentences…")
        self.recount()
        self._retrain()

    def job(self) -> Job:
        own, corpus = self.round, self.desk.corpus
        self.fill.setEnabled(own is not None)
        if own is None:
            raise CorpusError(self._message)

        def work(progress: Progress) -> Table:
            part = Part.of(corpus)
            left = own.left(part).take(slice(_LISTED))
            return replace(left.table(part), lists={_NUMBER: left.numbers.tolist()})

        return work

    def summarise(self, shown: Frequencies, whole: Frequencies) -> str:
        if not self.round:
            return ""
        learned = tr("Learned from {}", count(self.round.model.sentences, "checked sentence"))
        return tr("{}. Ordering a sample of the rest", learned) if self.round.is_sample else learned

    def fit_columns(self) -> None:
        super().fit_columns()
        for column, name in enumerate(self.model.headers):
            self.table.setColumnHidden(column, name == COUNT)
            self.table.setColumnWidth(column, {"text": 200, "tokens": 70}.get(name, 110))

    def _retrain(self) -> None:
        """One training at a time, which is left to finish: otherwise steady corrections would never get a model."""
        self._is_behind = self._task is not None
        if self._is_behind or not self.isVisible():
            return
        corpus, last, given = self.desk.corpus, self.round, self.lesson() | {"learner": self.learner.currentData()}

        def done(own: Round | None, message: str = "") -> None:
            self._task, self.round, self._message = None, own, message
            if own is not last or own is None:
                self.recount()
            if self._is_behind:
                self._retrain()

        def failed(error: Exception) -> None:
            if isinstance(error, Cancelled):
                self._is_behind = False
                done(last, tr("Cancelled. The model is trained again at the next correction."))
            else:
                advice = tr("Correct a few sentences, and mark each as checked.") * (not corpus.checked().any())
                done(None, f"{controls.explained(self.desk, error)} {advice}".strip())

        try:
            given["within"] = self.where()
        except CorpusError as error:
            failed(error)
        else:
            self._task = self.desk.read(
                tr("Learning"), lambda own: next_round(corpus, last, **given, progress=own), done, failed
            )

    def _show(self, table: Frequencies, to_top: bool) -> None:
        """A new order never takes the sentence on show away. Checking it does."""
        desk, self._is_listing = self.desk, True
        super()._show(table, to_top)
        assert isinstance(table, Table)
        rows = np.flatnonzero(np.asarray(table.lists[_NUMBER])[table.first_numbers] == desk.number)
        is_done = desk.place and desk.place.id == self._visited and desk.is_checked
        self.table.setCurrentIndex(self.model.index(int(rows[0]) if len(rows) else -1, 0))
        self._is_listing = False
        if is_done or (self._visited is None and self.table.hasFocus()):
            self.table.go_to(0)
            self._visit()

    def _visit(self) -> None:
        row, table, desk = self.table.currentIndex().row(), self.result, self.desk
        if not self._is_listing and table is not None and row >= 0 and table.origin is desk.numbering:
            [number], [token] = (own.tolist() for own in table.hits(row).targets())
            desk.show(number, [token], token)
            self._visited = desk.place and desk.place.id

    def _check(self) -> None:
        self._visited = self.desk.place and self.desk.place.id
        self.desk.act(tr("Marked as checked"), lambda number: self.desk.corpus.set_checked([number]))

    def _fill(self) -> None:
        corpus, own = self.desk.corpus, self.round

        def work(number: int) -> str:
            assert own is not None
            if corpus.checked()[number]:
                return tr("This sentence is checked, so the model leaves it alone.")
            queue = ReviewQueue(corpus, suggestions(Part.of(corpus), own.model, np.array([number])))
            rows, refused = queue.accept(range(len(queue)))
            applied = (
                tr("Applied {}.", count(len(rows), "suggestion"))
                if rows
                else tr("The model would change nothing here.")
            )
            return " ".join([applied] * bool(rows or not refused) + list(refused.values())[:1])

        self.desk.act("", work, done=self.desk.said.emit)
