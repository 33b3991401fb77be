"""The Checks tool: everything that is broken in the corpus, as a list that shrinks while it is mended."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from corpusgui.base import project
from corpusgui.base.language import marked, shown, tr
from corpusgui.base.progress import Progress
from corpusgui.corpus import checks
from corpusgui.corpus.check_rules import RULE
from corpusgui.corpus.check_settings import Demands, Rule
from corpusgui.corpus.checks import Finding
from corpusgui.corpus.view import Numbering, View
from corpusgui.gui import controls, theme
from corpusgui.gui.command import Command, Menus
from corpusgui.gui.desk import Desk
from corpusgui.gui.live_checks import cells_of
from corpusgui.gui.notice import Notice
from corpusgui.gui.tables import DISPLAY, FOREGROUND, TOOLTIP, ListModel, LongTable, ModelIndex
from corpusgui.query import tables

if TYPE_CHECKING:
    from corpusgui.gui.window import Window

_LISTED = 10_000
"""The list is made again after every edit, so it must stay quick. An export has everything."""
_SOUND = tr("Nothing is broken. A team's own tag sets and rules go under [tagsets] and [rules] in corpusgui.toml.")


class _Checked(NamedTuple):
    numbering: Numbering
    view: View
    demands: Demands
    findings: list[Finding]
    warnings: list[str]


class _Findings(ListModel[Finding]):
    headers = (tr("Kind"), tr("Cause"), tr("Sentence"), tr("File"))

    def data(self, index: ModelIndex, role: int = DISPLAY) -> Any:
        own, column = self.row(index.row()), index.column()
        if role == FOREGROUND:
            return theme.colours().quiet if own.is_hint or column > 1 else None if column else theme.colours().error
        place = (own.file if role == TOOLTIP else own.file.rpartition("/")[2]) + f":{own.line}" * bool(own.line)
        text = (shown(own.kind), own.cause, own.sentence, place)[column]
        return text if role == DISPLAY else theme.tooltip(text) if role == TOOLTIP else None


class ChecksPanel(QWidget):
    opened = Signal(bool)
    """A problem is on show. True if the keys should go there."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._work = desk, controls.Latest(desk)
        self._checked: _Checked | None = None
        self._last: tuple[int, Finding] | None = None
        """The problem that was opened last, after the stable id of its sentence."""
        self._next = 0
        """While no row is current: the first row from the place of the last problem on."""
        self._owed = 0
        """A step that was asked for while the list was being made."""
        self._is_stale, self._is_quiet = True, False
        self.summary, self.notice, self.model = controls.summary(), Notice(), _Findings()
        self.filter = controls.field(tr("Filter"), tr("Filter"), self._list)
        self.filter.setMaximumWidth(150)
        self.kind = controls.combo(tr("Kind"), {tr("All kinds"): ""})
        self.hints = QCheckBox(tr("Crossing arcs"))
        self.hints.setToolTip(tr("List crossing arcs too. They are only a hint."))
        self.hits = controls.button(
            tr("As hits"), self._as_hits, tr("Open this rule's hits, to correct them as a batch")
        )
        self.hits.hide()
        self.export = controls.button(tr("Export…"), self._export)
        self.table = LongTable(self.model, tr("Problems"))
        self.table.exporter = self._export
        self.table.stretch(1)
        for column, width in (0, 125), (2, 150), (3, 170):
            self.table.setColumnWidth(column, width)
        bar = controls.bar(self.summary, self.hits, self.filter, self.kind, self.hints, self.export)
        controls.stack(self, bar, self.notice, self.table)
        self.kind.activated.connect(self._list)
        self.hints.toggled.connect(self.check)
        self.table.selectionModel().currentRowChanged.connect(self._moved)
        self.table.clicked.connect(lambda index: self._open(index.row()))
        self.table.activated.connect(lambda index: self._open(index.row(), True))
        desk.changed.connect(self._follow)
        desk.project_read.connect(self._follow)

    def check(self) -> None:
        corpus, hints = self._desk.corpus, self.hints.isChecked()

        def work(progress: Progress) -> _Checked:
            numbering, demands = corpus.numbering, Demands.of(project.of(corpus.path))
            view = numbering.view
            findings = checks.check(view, demands, progress, hints=hints, limit=_LISTED)
            return _Checked(numbering, view, demands, findings, checks.idle_tagsets(view, demands))

        self._is_stale, self.table.empty_text = True, tr("Checking…")
        self._work.start(tr("Checking"), work, self._take, self._fail)

    def step(self, by: int) -> None:
        """Once a problem is mended and its row has gone, the next is the one that took its place."""
        if self._is_stale:
            self._owed = by
        elif self.model.size:
            row = self.table.currentIndex().row()
            row = (row + by if row >= 0 else self._next - (by < 0)) % self.model.size
            self.table.go_to(row)
            self._open(row, True)

    def showEvent(self, event: object) -> None:
        self.check()

    def _follow(self) -> None:
        self._is_stale = True
        if self.isVisible():
            self.check()

    def _take(self, checked: _Checked) -> None:
        if self._checked and self._checked.numbering is not checked.numbering:
            self._last = None
        self._checked, self._is_stale = checked, False
        self.notice.say(" ".join(checked.warnings), grave=False)
        chosen, kinds = self.kind.currentData(), Counter(finding.kind for finding in checked.findings)
        controls.fill(
            self.kind, {tr("All kinds"): ""} | {f"{shown(kind)} ({n:,})": kind for kind, n in sorted(kinds.items())}
        )
        self.kind.setCurrentIndex(max(self.kind.findData(chosen), 0))
        self._list()
        owed, self._owed = self._owed, 0
        if owed:
            self.step(owed)

    def _fail(self, error: Exception) -> None:
        self._checked, self._owed = None, 0
        self._list()
        self.table.empty_text = tr("The corpus was not checked.")
        self.notice.say(controls.explained(self._desk, error), tr("Check again"), self.check)

    def _list(self) -> None:
        findings = self._checked.findings if self._checked else []
        kind, text = self.kind.currentData(), self.filter.text().casefold()
        self.model.rows = rows = [
            own
            for own in findings
            if kind in ("", own.kind) and (not text or text in f"{own.cause}\n{own.sentence}\n{own.file}".casefold())
        ]
        scrolled = self.table.verticalScrollBar().value()
        self.table.empty_text = tr("No rows pass the filter.") if findings else _SOUND
        self.model.reset(len(rows))
        self.hits.hide()
        self.export.setEnabled(bool(findings))
        summary = checks.summary(findings) if self._checked else ""
        self.summary.setText(tr("The first {}", summary) if len(findings) >= _LISTED else summary)
        self._find_last()
        self.table.verticalScrollBar().setValue(scrolled)

    def _find_last(self) -> None:
        self._next = 0
        if not (self._checked and self._last):
            return
        (id, last), rows = self._last, self.model.rows
        number = self._checked.view.index.number_of(id)
        number = last.number or 0 if number is None else number
        later = [row for row, own in enumerate(rows) if own.number is not None and own.number >= number]
        self._next = later[0] if later else len(rows)
        for row in [row for row in later if rows[row].number == number and rows[row].flaw == last.flaw][:1]:
            self._is_quiet = True
            self.table.go_to(row)
            self._is_quiet = False

    def _moved(self, index: QModelIndex) -> None:
        self.hits.setVisible(self._rule() is not None)
        if index.isValid() and not self._is_quiet:
            self._open(index.row())

    def _open(self, row: int, focus: bool = False) -> None:
        desk, checked, finding = self._desk, self._checked, self.model.rows[row]
        if not checked or checked.numbering is not desk.numbering or finding.number is None or not finding.flaw:
            return
        self._last = checked.view.index.id_of(finding.number), finding
        if (number := desk.numbering.view.index.number_of(self._last[0])) is None:
            return
        desk.show(number, finding.flaw.tokens, next(iter(finding.flaw.tokens), None))
        cells = [] if desk.sentence is None else cells_of(finding.flaw, desk.sentence)
        if cells and finding.kind != RULE:
            desk.select(cells[0])
        self.opened.emit(focus)

    def _rule(self) -> Rule | None:
        row = self.table.currentIndex().row()
        if row < 0 or not self._checked or self.model.rows[row].kind != RULE:
            return None
        fitting = (rule for rule in self._checked.demands.rules if self.model.rows[row].cause.startswith(rule.name))
        return max(fitting, key=lambda rule: len(rule.name))

    def _as_hits(self) -> None:
        desk = self._desk
        if rule := self._rule():
            desk.read(
                tr("Searching"),
                lambda progress: desk.corpus.search(rule.query, progress),
                lambda hits: desk.hits_found.emit(hits, rule.name),
            )

    def _export(self) -> None:
        corpus, hints = self._desk.corpus, self.hints.isChecked()

        def write(path: Path, format: str, progress: Progress) -> None:
            tables.save(path, format, checks.FIELDS, checks.rows(corpus.check(progress, hints=hints)))

        controls.export(self._desk, self, marked("problems"), {tr("All problems"): write})


def _panel(window: "Window") -> ChecksPanel:
    canvas = window.bench.sentence.canvas

    def reveal(focus: bool) -> None:
        if cell := window.bench.desk.selection:
            canvas.reveal(cell)
        if focus:
            canvas.setFocus()

    def make(desk: Desk) -> ChecksPanel:
        panel = ChecksPanel(desk)
        panel.opened.connect(reveal)
        return panel

    window.bench.desk.read_project()
    return window.bench.results.tool(make, tr("Checks"))


MENUS: Menus = {
    tr("&Tools"): [Command("checks", tr("&Checks"), ("F7",), lambda w: _panel(w).table.setFocus())],
    tr("&Go"): [
        Command("next_problem", tr("Next pro&blem"), ("Shift+F7",), lambda w: _panel(w).step(1)),
        Command("previous_problem", tr("Previous proble&m"), ("Ctrl+Shift+F7",), lambda w: _panel(w).step(-1)),
    ],
}
