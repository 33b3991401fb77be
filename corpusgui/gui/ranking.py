"""Ranked documents, each with its score and a snippet."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPointF, QRect, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QKeySequence, QPainter, QTextLayout, QTextOption
from PySide6.QtWidgets import (
    QHBoxLayout,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from corpusgui.base.language import tr
from corpusgui.base.wording import count
from corpusgui.corpus.ranking_results import Ranked, Ranking
from corpusgui.corpus.view import Numbering
from corpusgui.gui import theme
from corpusgui.gui.desk import Desk
from corpusgui.gui.tables import DISPLAY, LEFT, RIGHT, TOOLTIP, LongTable, ModelIndex, PagedModel

DOCUMENT, SCORE, SNIPPET = range(3)

_SELECTED = QStyle.StateFlag.State_Selected
_APART = " " * 10
_WELCOME = "\n\n".join(
    [
        tr("Type some words above, and press Enter. The documents that match best come first."),
        _APART.join(("cat fish", '"small cat"', "cat OR dog", "cat NOT zebra")),  # untranslated
        _APART.join(("fish*", "smal~", "lemma:eat", "name:house")),
    ]
)
_NOTHING = tr(
    "No documents.\n\nA document must have all the words. For more, try:\n\n{}",
    _APART.join(("cat OR dog", "fish*", "smal~")),  # untranslated
)
_RENUMBERED = tr("The files have changed since this search. Search again.")
_SHARE_BEFORE = 0.3
"""How far into the column the first highlight is moved, when it would be out of sight."""


class _Results(PagedModel[Ranked]):
    headers = (tr("Document"), tr("Score"), tr("Best sentence"))
    numeric = (SCORE,)
    alignments = (LEFT, Qt.AlignmentFlag.AlignCenter, LEFT)

    def __init__(self, numbering: Numbering) -> None:
        super().__init__()
        self.ranking: Ranking | None = None
        self.numbering = numbering

    def fetch(self, start: int, end: int) -> Sequence[Ranked]:
        assert self.ranking is not None
        return list(self.ranking[start:end].seen_in(self.numbering.view))

    def data(self, index: ModelIndex, role: int = DISPLAY) -> Any:
        if role not in (DISPLAY, TOOLTIP):
            return None
        row = self.row(index.row())
        if role == TOOLTIP:
            return theme.tooltip((f"{row.document}\n{row.file}", "", row.snippet)[index.column()])
        return (row.document, f"{row.score:.2f}", row.snippet)[index.column()]


class _Delegate(QStyledItemDelegate):
    def __init__(self, model: _Results, view: LongTable) -> None:
        super().__init__(view)
        self._model = model
        self._plain, self._small = theme.font(1.08), theme.font(0.88)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        colours, row = theme.colours(), self._model.row(index.row())
        if option.state & _SELECTED:
            painter.fillRect(option.rect, colours.selected)
        elif index.row() % 2:
            painter.fillRect(option.rect, colours.band)
        box = option.rect.adjusted(4, 0, -4, 0)
        painter.save()
        painter.setClipRect(box)
        painter.setPen(colours.quiet if index.column() == SCORE else colours.ink)
        if index.column() == DOCUMENT:
            painter.drawText(
                box, LEFT, option.fontMetrics.elidedText(row.document, Qt.TextElideMode.ElideMiddle, box.width())
            )
        elif index.column() == SCORE:
            painter.setFont(self._small)
            painter.drawText(box.adjusted(0, 0, -10, 0), RIGHT, self._model.data(index))
        else:
            self._snippet(painter, box, row)
        painter.restore()

    def _snippet(self, painter: QPainter, box: QRect, row: Ranked) -> None:
        metrics = QFontMetrics(self._plain)
        text, highlights = fitted(row.snippet, row.highlights, metrics, box.width())
        # One layout for the whole line, so that joining and right-to-left scripts are shaped across a highlight.
        layout, option = QTextLayout(text, self._plain), QTextOption()
        option.setWrapMode(QTextOption.WrapMode.NoWrap)
        layout.setTextOption(option)
        layout.beginLayout()
        line = layout.createLine()
        line.setLineWidth(box.width())
        layout.endLayout()
        marks = []
        for start, end in highlights:
            mark = QTextLayout.FormatRange()
            mark.start, mark.length = _units(text[:start]), _units(text[start:end])
            mark.format.setBackground(theme.colours().hit)
            marks.append(mark)
        baseline = box.top() + (box.height() - metrics.height()) / 2 + metrics.ascent()
        layout.draw(painter, QPointF(box.left(), baseline - line.ascent()), marks)


class RankingPanel(QWidget):
    opened = Signal()
    """The user chose a result, and the desk shows its sentence."""
    subcorpus_asked = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.ranking: Ranking | None = None
        self._model = _Results(desk.numbering)
        self.table = LongTable(self._model, tr("Ranked documents"))
        self.table.setItemDelegate(_Delegate(self._model, self.table))
        self.table.stretch(SNIPPET)
        self.table.setColumnWidth(SCORE, self.fontMetrics().horizontalAdvance("000.00") + 22)
        self.table.horizontalHeader().setSectionsClickable(False)
        self.summary = theme.label(bold=True)
        self.subcorpus = QToolButton()
        self.subcorpus.setText(tr("Make a subcorpus…"))
        self.subcorpus.setToolTip(tr("Keep these documents under a name, to search only them"))
        self._arrange()
        self.table.installEventFilter(self)
        self.table.selectionModel().selectionChanged.connect(self._show_selected)
        self.table.clicked.connect(self._show_selected)
        self.table.doubleClicked.connect(self._open)
        self.subcorpus.clicked.connect(self.subcorpus_asked)
        desk.changed.connect(self._model.forget)
        desk.renumbered.connect(lambda: self._list(None))
        self.show_ranking(None)

    def _arrange(self) -> None:
        bar = QHBoxLayout()
        bar.setContentsMargins(6, 3, 3, 3)
        bar.addWidget(self.summary, 1)
        bar.addWidget(self.subcorpus)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(bar)
        layout.addWidget(self.table)

    def show_ranking(self, ranking: Ranking | None) -> None:
        """After an outside change the rows go, but `ranking` stays, so that its query can be run again."""
        self.ranking = ranking
        self._list(ranking if ranking is not None and ranking.fits(self._desk.corpus.view) else None)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent) or not self._model.size:
            return False
        number = max(self.table.currentIndex().row(), 0)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.table.go_to(number)
            self._open(self.table.currentIndex())
        elif event.key() == Qt.Key.Key_Down and not self.table.selectionModel().hasSelection():
            self.table.go_to(0)
        else:  # Qt's search by typed letters would make the snippet of every row.
            return (
                bool(event.text()) and event.text().isprintable() and not event.matches(QKeySequence.StandardKey.Copy)
            )
        return True

    def _list(self, ranking: Ranking | None) -> None:
        self._model.ranking, self._model.numbering = ranking, self._desk.corpus.numbering
        self._model.reset(len(ranking or ()))
        self.table.scrollToTop()
        self.table.empty_text = _WELCOME if self.ranking is None else _RENUMBERED if ranking is None else _NOTHING
        self.summary.setText("" if ranking is None else _summary(ranking))
        self.subcorpus.setEnabled(bool(ranking))
        names = (self._model.row(row).document for row in range(min(self._model.size, 32)))
        self.table.setColumnWidth(DOCUMENT, min(max([90, *map(self.fontMetrics().horizontalAdvance, names)]) + 16, 250))

    def _show_selected(self) -> None:
        """Not the current row: Qt makes the first one current when the list gets the focus."""
        if (selection := self.table.selectionModel().selection()).count():
            self._show(selection.at(0).top())

    def _open(self, index: QModelIndex) -> None:
        if index.isValid() and self._show(index.row()):
            self.opened.emit()

    def _show(self, number: int) -> bool:
        if self._model.numbering is not self._desk.numbering:
            return False
        row = self._model.row(number)
        self._desk.show(row.sentence, row.tokens)
        return True


def fitted(
    text: str, highlights: Sequence[tuple[int, int]], metrics: QFontMetrics, width: int
) -> tuple[str, list[tuple[int, int]]]:
    """A snippet cut to a width so that its first highlight shows, and where the highlights then are."""
    text, cut = "".join(" " if character.isspace() else character for character in text), 0
    if highlights and metrics.horizontalAdvance(text[: highlights[0][1]] + "…" * 6) > width:
        before = text[: highlights[0][0]]
        room = max(round(width * _SHARE_BEFORE), width - metrics.horizontalAdvance(text[len(before) :]) - 2)
        kept = metrics.elidedText(before, Qt.TextElideMode.ElideLeft, room)
        text, cut = kept + text[len(before) :], len(before) - len(kept)
    shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, width)
    last = len(shown) - (shown != text)
    return shown, [(start - cut, min(end - cut, last)) for start, end in highlights if start - cut < last]


def _units(text: str) -> int:
    """Qt counts in UTF-16."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _summary(ranking: Ranking) -> str:
    total = count(ranking.total, "document")
    return tr("The best {:,} of {}", len(ranking), total) if len(ranking) < ranking.total else total
