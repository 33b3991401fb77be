"""The lists and the heat map of the Paradigms tab, and its preview of a change."""

from collections.abc import Callable, Sequence
from math import log1p
from operator import itemgetter
from typing import Any

import regex
from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtWidgets import QAbstractItemView, QCheckBox, QDialog, QDialogButtonBox, QFrame, QTableView, QWidget

from corpusgui.assist.paradigm_applying import Application, Applied, Planned, segments_attribute
from corpusgui.assist.paradigm_decisions import shown
from corpusgui.assist.paradigms import Association, Morphology
from corpusgui.base.language import tr
from corpusgui.base.wording import count
from corpusgui.gui import controls, theme
from corpusgui.gui.desk import Desk
from corpusgui.gui.tables import (
    ALIGNMENT,
    DISPLAY,
    FOREGROUND,
    LEFT,
    RIGHT,
    TOOLTIP,
    ListModel,
    LongTable,
    ModelIndex,
    next_order,
)

Row = Sequence[Any]
_BACKGROUND = int(Qt.ItemDataRole.BackgroundRole)
_NO_PARENT = QModelIndex()
_VERDICTS = {"accepted": tr("accepted"), "rejected": tr("rejected")}
_TARGETS = {tr("Lemmas"): "lemmas", tr("A segmentation attribute"): "segments", tr("Split tokens"): "tokens"}


def legible(text: str) -> str:
    """A vowel sign after a space gets a dotted circle. Qt shapes it as Latin after NULL, so that becomes a symbol."""
    return regex.sub(r"(?<=\s)(?=\p{M})", "◌", regex.sub(r"^NULL\b", "∅", text))


class _Rows(ListModel[Row]):
    def data(self, index: ModelIndex, role: int = DISPLAY) -> Any:
        if role == ALIGNMENT:
            return self.alignments[index.column()]
        if role not in (DISPLAY, TOOLTIP, FOREGROUND):
            return None
        row = self.row(index.row())
        if role == FOREGROUND:
            colours = theme.colours()
            return {"accepted": colours.accent, "rejected": colours.error}.get(row[-1]) if self.decided else None
        text = f"{value:,}  " if isinstance(value := row[index.column()], int) else self.shown(value, index.column())
        return text if role == DISPLAY else theme.tooltip(text * (len(text) > 20))

    def shown(self, text: str, column: int) -> str:
        if not self.decided:
            return text
        return _VERDICTS.get(text, "") if column else legible(text)

    @property
    def decided(self) -> bool:
        return self.headers[-1] == tr("Decision")


class RowList(LongTable):
    """`widths` has a header for each column: with 0 for one that stretches, and a negative width for numbers."""

    def __init__(self, name: str, widths: dict[str, int]) -> None:
        self._rows = _Rows()
        self._rows.headers = list(widths)
        self._rows.alignments = [RIGHT if width < 0 else LEFT for width in widths.values()]
        super().__init__(self._rows, name)
        self._order = -1, False
        self.horizontalHeader().sectionClicked.connect(self._sort)
        self.setAlternatingRowColors(True)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        for column, width in enumerate(widths.values()):
            self.setColumnWidth(column, abs(width))
            if not width:
                self.stretch(column)

    def _sort(self, column: int) -> None:
        self._order = next_order(self._order, column, column in self._rows.numeric)
        self.fill(self._rows.rows)
        self.go_to(0)

    def fill(self, rows: Sequence[Row]) -> None:
        column, descending = self._order
        self._rows.rows = rows if column < 0 else sorted(rows, key=itemgetter(column), reverse=descending)
        self._rows.reset(len(rows))
        self.show_order(column, descending)
        self.viewport().update()

    def chosen(self) -> list[Row]:
        return [self._rows.rows[row] for run in self.selected_runs() for row in run]


class _Cells(QAbstractTableModel):
    association: Association | None = None
    _highest = 1.0

    def fill(self, association: Association | None) -> None:
        self.beginResetModel()
        self.association = association
        self._highest = log1p(association.counts.max(initial=1)) if association else 1.0
        self.endResetModel()

    def rowCount(self, parent: ModelIndex = _NO_PARENT) -> int:
        return len(self.association.suffixes) if self.association and not parent.isValid() else 0

    def columnCount(self, parent: ModelIndex = _NO_PARENT) -> int:
        return self.rowCount(parent)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if not self.association or role not in (DISPLAY, TOOLTIP):
            return None
        name = legible(shown(self.association.suffixes[section]))
        return name if role == DISPLAY else theme.tooltip(f"{name}: {count(self.association.stems[section], 'stem')}")

    def data(self, index: ModelIndex, role: int = DISPLAY) -> Any:
        if role == ALIGNMENT:
            return Qt.AlignmentFlag.AlignCenter
        if not self.association or role not in (DISPLAY, TOOLTIP, FOREGROUND, _BACKGROUND):
            return None
        stems, colours = int(self.association.counts[index.row(), index.column()]), theme.colours()
        heat = (log1p(stems) / self._highest) ** 2
        if role == DISPLAY:
            return f"{stems:,}" if stems else ""
        if role == TOOLTIP:
            pair = (shown(self.association.suffixes[own]) for own in (index.row(), index.column()))
            return theme.tooltip(tr("{} with {} and {}", count(stems, "stem"), *pair) * bool(stems))
        if role == FOREGROUND:
            return colours.paper if heat > 0.65 else colours.ink
        return colours.line if index.row() == index.column() else colours.tint(colours.accent, heat)


class HeatMap(QTableView):
    """The shade follows the logarithm of the count."""

    def __init__(self) -> None:
        super().__init__()
        self._cells = _Cells(self)
        self.fill = self._cells.fill
        self.setModel(self._cells)
        self.setAccessibleName(tr("Suffix association matrix"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.horizontalHeader().setDefaultSectionSize(self.fontMetrics().horizontalAdvance("00,000") + 10)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        self.verticalHeader().setFixedWidth(self.horizontalHeader().defaultSectionSize() + 10)
        theme.set_colours(self, Highlight="hit", HighlightedText="ink")

    def suffixes(self) -> list[str]:
        index, association = self.currentIndex(), self._cells.association
        places = {index.row(), index.column()} if index.isValid() else set()
        return [association.suffixes[own] for own in sorted(places)] if association else []


class ApplyDialog(QDialog):
    def __init__(self, parent: QWidget, desk: Desk, morphology: Morphology) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Apply the paradigms"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(660, 480)
        self._desk, self._morphology, self._work = desk, morphology, controls.Latest(desk)
        self.target = controls.combo(tr("Apply as"), _TARGETS, 220)
        self.attribute = controls.field(tr("Attribute"), segments_attribute(desk.corpus), self._preview)
        self.overwrite = QCheckBox(tr("&Replace existing values"))
        self.table = RowList(tr("Preview"), {tr("Word"): 0, tr("Now"): 0, tr("After"): 0, tr("Tokens"): -80})
        self.summary = controls.summary()
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.apply = self.buttons.addButton(tr("&Apply"), QDialogButtonBox.ButtonRole.AcceptRole)
        top = controls.bar(QWidget(), self.overwrite)
        for place, widget in enumerate([theme.label(tr("Apply as")), self.target, self.attribute]):
            top.insertWidget(place, widget)
        bottom = controls.bar(self.summary, self.buttons)
        for row in top, bottom:
            row.setContentsMargins(10, 8, 10, 8)
        controls.stack(self, top, self.table, bottom)
        self.target.activated.connect(self._preview)
        self.overwrite.toggled.connect(self._preview)
        self.attribute.textChanged.connect(lambda: self.apply.setEnabled(False))
        self.buttons.accepted.connect(self._apply)
        self.buttons.rejected.connect(self.reject)
        self.finished.connect(lambda: self._work.stop())
        self._preview()

    def _application(self) -> Callable[[], Application]:
        corpus, morphology, target = self._desk.corpus, self._morphology, self.target.currentData()
        attribute, overwrite = self.attribute.text().strip(), self.overwrite.isChecked()
        return lambda: Application(corpus, morphology, target, attribute=attribute, overwrite=overwrite)

    def _preview(self) -> None:
        target, application = self.target.currentData(), self._application()
        self.attribute.setVisible(target == "segments")
        self.overwrite.setVisible(target != "tokens")
        nothing = tr("Nothing would change.")
        if target != "tokens" and not self.overwrite.isChecked():
            nothing = tr("Nothing would change. Values that are there stay, unless you replace them.")
        self._show([], tr("Working…"))
        self._work.start(
            tr("Previewing"),
            lambda progress: application().preview(progress),
            lambda rows: self._show(rows, nothing),
            lambda error: self._show([], controls.explained(self._desk, error)),
        )

    def _show(self, rows: list[Planned], otherwise: str) -> None:
        self.table.empty_text = otherwise
        self.table.fill(sorted(rows, key=lambda row: row.new == row.word))
        tokens = count(sum(row.tokens for row in rows), "token")
        self.summary.setText(tr("{} would change, as one undo step", tokens) * bool(rows))
        self.apply.setEnabled(bool(rows))

    def _apply(self) -> None:
        desk, application = self._desk, self._application()

        def done(applied: Applied) -> None:
            reason = next(iter(applied.refused.values()), "")
            skipped = " " + tr("Skipped {:,}. {}", len(applied.refused), reason) if reason else ""
            desk.said.emit(tr("Changed {}.", count(applied.sentences, "sentence")) + skipped)

        desk.write(tr("Applying paradigms"), lambda progress: application().run(progress), done)
        self.accept()
