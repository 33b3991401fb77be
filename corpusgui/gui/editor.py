"""Carries out plans: asks their questions at the selection, and remembers the last edit so as to repeat it."""

import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QWidget

from corpusgui.base.errors import NotStorable, Refused
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.gui import plans, values
from corpusgui.gui.cells import Cell
from corpusgui.gui.desk import Desk
from corpusgui.gui.picker import Picker, Spot
from corpusgui.gui.plans import Act, Choice, Plan, Planner, Question, Target
from corpusgui.gui.sentence_panel import SentencePanel
from corpusgui.model import trees
from corpusgui.model.layers import ROOT
from corpusgui.model.sentence import Sentence

_SECONDS_TO_NOTICE = 2


class Errand(NamedTuple):
    """An edit that can be made again on another selection."""

    title: str
    planner: Planner
    answers: tuple[Choice | None, ...] = ()
    """None for one that has to be asked again."""

    @property
    def name(self) -> str:
        return " ".join([self.title, *(quoted(answer.text) for answer in self.answers if answer)])


class Editor(QObject):
    last_changed = Signal()

    def __init__(self, desk: Desk, picker: Picker, panel: SentencePanel) -> None:
        super().__init__(panel)
        self._desk, self._picker, self._panel = desk, picker, panel
        self.last: Errand | None = None
        self._asking: tuple[Question, Errand | None, Spot] | None = None
        self._refusal: tuple[float, str] | None = None
        picker.answered.connect(self._answered)
        picker.cell_opened.connect(self.open_cell)
        panel.canvas.edited.connect(lambda: self._remember(None))
        desk.edited.connect(self._note_attachment)
        desk.refused.connect(self._note_refusal)
        desk.sentence_changed.connect(self._sentence_changed)

    def target(self) -> Target:
        drawing = self._panel.canvas.drawing
        return Target(self._desk, drawing.arc_layer if drawing else "")

    def refusal(self, planner: Planner) -> Refused | None:
        """Why it does not apply to the selection or, as NotStorable, why the file has no place for it."""
        try:
            reason = plans.why_not(planner(self.target()))
        except Refused as error:
            return error
        return NotStorable(reason) if reason else None

    def run(self, planner: Planner, title: str = "", spot: Spot | None = None) -> None:
        """With a title, it becomes the last edit."""
        self._begin(planner, Errand(title, planner) if title else None, spot)

    def repeat(self) -> None:
        if self.last:
            self._begin(self.last.planner, self.last._replace(answers=()), None, known=self.last.answers)

    def open_cell(self, cell: Cell, typed: str, spot: Spot) -> None:
        again = Errand(tr("Set the {} to", cell.title), lambda at: values.question(at, at.like(cell)))
        self._begin(lambda at: values.question(at, cell), again, spot, typed)

    def _begin(
        self,
        planner: Planner,
        errand: Errand | None,
        spot: Spot | None,
        typed: str = "",
        known: Sequence[Choice | None] = (),
    ) -> None:
        self._picker.dismiss()
        self._panel.notice.hide()
        self._refusal = None
        try:
            plan = planner(self.target())
            for answer in known:
                if isinstance(plan, Act) or answer is None or not plan.takes(answer):
                    continue
                plan, errand = plan.then(answer), errand and errand._replace(answers=(*errand.answers, answer))
            if reason := plans.why_not(plan) if isinstance(plan, Question) or plan.tries_first else "":
                raise NotStorable(reason)
            self._go_on(plan, errand, spot, typed)
        except Refused as error:
            self._desk.refused.emit(error)

    def _go_on(self, plan: Plan, errand: Errand | None, spot: Spot | None, typed: str = "") -> None:
        if isinstance(plan, Act):
            plan.run()
            if errand:
                self._remember(errand)
        else:
            spot = spot or Spot(*self._panel.place(self._desk.selection or Cell(0, "word")), self._focus())
            self._asking = plan, errand, spot
            self._picker.ask(plan, typed, spot)

    def _answered(self, choice: Choice) -> None:
        assert self._asking
        question, errand, spot = self._asking
        errand = errand and errand._replace(answers=(*errand.answers, choice if question.repeats else None))
        try:
            self._go_on(question.then(choice), errand, spot)
        except Refused as error:
            self._desk.refused.emit(error)

    def _note_refusal(self, error: Exception) -> None:
        self._refusal = time.monotonic(), str(error)

    def _sentence_changed(self, moved: bool) -> None:
        """Someone who goes from hit to hit has left before they could read that an edit was refused."""
        if moved:
            self._picker.dismiss()
            if self._refusal and time.monotonic() - self._refusal[0] < _SECONDS_TO_NOTICE:
                self._panel.notice.say(tr("The edit before was not made. {}", self._refusal[1]))

    def _focus(self) -> QWidget:
        return QApplication.focusWidget() or self._panel.canvas

    def _remember(self, errand: Errand | None) -> None:
        self.last = errand
        self.last_changed.emit()

    def _note_attachment(self, number: int, before: Sentence, after: Sentence) -> None:
        """A new head, however it was given, is repeated by its distance."""
        with suppress(Refused):
            layer = self.target().arc_layer
            old, new = _heads(before, layer), _heads(after, layer)
            moved = [node for node, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1]]
            if len(old) == len(new) and len(moved) == 1 and (head := new[moved[0]]) not in (None, ROOT):
                distance = head - moved[0]
                title = tr("Attach {} later", distance) if distance > 0 else tr("Attach {} earlier", -distance)
                self._remember(Errand(title, partial(_attach, distance)))


def _heads(sentence: Sentence, name: str) -> list[int | None]:
    layer = sentence.layer(name)
    return [arc.head for arc in trees.chunk_arcs(sentence, layer)] if layer else sentence.heads


def _attach(distance: int, at: Target) -> Plan:
    head = at.node._replace(node=at.node.node + distance)
    if head.node < 0 or not head.exists(at.sentence):
        raise Refused(tr("There is no head at that distance from {}.", quoted(at.node.subject(at.sentence))))
    return at.edit(at.node.edit(str(head.node + 1)))
