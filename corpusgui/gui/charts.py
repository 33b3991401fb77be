"""The tab of charts: where hits fall, how often by any metadata, and what the corpus is made of."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QSplitter

from corpusgui import stats
from corpusgui.base.errors import CorpusError
from corpusgui.base.language import marked, tr
from corpusgui.base.wording import count
from corpusgui.gui import chart_files, controls, theme
from corpusgui.gui.chart_painting import Picture, Strips
from corpusgui.gui.desk import Desk
from corpusgui.gui.exports import ExportDialog
from corpusgui.gui.statistics import METADATA, SPREAD, TAGS
from corpusgui.gui.statistics_panel import Job, StatisticsPanel
from corpusgui.gui.tables import swallow_second_click
from corpusgui.query.frequencies import COUNT, Frequencies
from corpusgui.query.hits import Hits
from corpusgui.stats.table import Table

_KINDS = {
    SPREAD: "",
    tr("Hits along the corpus"): "",
    METADATA: "",
    TAGS: "tags",
    tr("Relations"): "relations",
    tr("Sentence lengths"): "lengths",
    tr("Document sizes"): "documents",
    tr("Checked sentences"): "checked",
}


class Chart(QAbstractScrollArea):
    clicked = Signal(int, int)
    """A row, and the one of its hits that was pointed at."""

    def __init__(self) -> None:
        super().__init__()
        self.picture: Picture | None = None
        self._marked: int | None = None
        self.setAccessibleName(tr("Chart"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The table beside it has the same rows, for the keys.
        self.setMouseTracking(True)

    @property
    def area(self) -> QRectF:
        return QRectF(self.viewport().rect()).translated(0, self.verticalScrollBar().value())

    def show_picture(self, picture: Picture | None) -> None:
        self.picture = picture
        self.resizeEvent(None)

    def mark(self, row: int | None, reveal: bool = False) -> None:
        self._marked, bar = row, self.verticalScrollBar()
        if reveal and self.picture and row is not None and 0 <= row < len(self.picture.table):
            box = self.picture.box(row, self.area)
            bar.setValue(round(min(max(bar.value(), box.bottom() - self.area.height()), box.top() - self.picture.line)))
        self.viewport().update()

    def resizeEvent(self, event: object) -> None:
        bar, height = self.verticalScrollBar(), self.viewport().height()
        bar.setRange(0, max(self.picture.height() - height, 0) if self.picture and self.picture.scrolls else 0)
        bar.setPageStep(height)
        bar.setSingleStep(self.fontMetrics().height())
        self.viewport().update()

    def paintEvent(self, event: object) -> None:
        with QPainter(self.viewport()) as painter:
            if self.picture:
                painter.translate(0, -self.area.top())
                self.picture.paint(painter, self.area, theme.colours(), self._marked)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mark(row := self._row_at(event))
        self.viewport().setCursor(Qt.CursorShape.ArrowCursor if row is None else Qt.CursorShape.PointingHandCursor)
        self.setToolTip("")
        if self.picture and row is not None:
            self.setToolTip(theme.tooltip(f"{self.picture.table.describe(row)}: {self.picture.table[row][COUNT]:,}"))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (row := self._row_at(event)) is not None:
            own = self.picture
            self.clicked.emit(row, own.hit_at(row, event.position(), self.area) if isinstance(own, Strips) else 0)

    def _row_at(self, event: QMouseEvent) -> int | None:
        point = event.position() + QPointF(0, self.area.top())
        return self.picture.row_at(point, self.area) if self.picture else None


class ChartsPanel(StatisticsPanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, marked("chart"))
        self.kind = self.choice(tr("What to draw"), _KINDS)
        self.field = self.metadata_box(tr("Metadata"))
        self.value = self.choice(
            tr("What the bars show"), {tr("per million tokens"): "per_million", tr("as counts"): COUNT}
        )
        self.add(tr("Show"), self.kind)
        self._of_metadata = self.add("", self.field, self.value)
        self.saver = controls.button(tr("Picture…"), self.export_picture, tr("Export the chart as SVG or PNG"))
        for button in self.columns, self.exporter, self.saver:  # The summary needs their room.
            self.bar.removeWidget(button)
            self.settings.addWidget(button)
        self.offer(tr("Export the &picture…"), self.export_picture)
        self.chart, both = Chart(), QSplitter(childrenCollapsible=False)
        both.addWidget(self.chart)
        both.addWidget(self.table)
        both.setSizes([520, 400])
        both.splitterMoved.connect(self.fit_columns)
        self.stack.addWidget(both, 1)
        self.model.modelReset.connect(self._draw)
        self.chart.clicked.connect(self._open_at)
        self.table.selectionModel().currentRowChanged.connect(lambda now: self.chart.mark(now.row(), reveal=True))

    def summarise(self, shown: Frequencies, whole: Frequencies) -> str:
        text = super().summarise(shown, whole)
        return shown.note if isinstance(shown, Table) and len(shown) == len(whole) else text

    def uses_hits(self) -> bool:
        return not self.kind.currentData() or super().uses_hits()

    def job(self) -> Job:
        field = self.field.currentData()
        self._of_metadata.setVisible(self.kind.currentText() == METADATA)
        if aspect := self.kind.currentData():
            return self.call(stats.overview, aspect, within=self.where())
        if self.kind.currentText() != METADATA:
            tool = stats.spread if self.kind.currentText() == SPREAD else stats.along
            return self.call(tool, self.hits(), within=self.around_hits())
        return self.call(stats.distribution, self.hits(), field or "doc_name", within=self.around_hits())

    def export_picture(self) -> None:
        if not (picture := self.chart.picture):
            self.desk.said.emit(tr("There is no chart to export yet."))
            return
        table = picture.table
        rows = min(len(table), chart_files.MOST_ROWS) if picture.scrolls else len(table)
        part = tr("All {}", count(rows, "row")) if rows == len(table) else tr("The first {}", count(rows, "row"))
        dialog = ExportDialog(self, tr("Export the chart"), [part], chart_files.FORMATS, self.desk.corpus.path, "chart")

        def write() -> None:
            try:
                chart_files.save(table.take(slice(rows)), dialog.path, dialog.format.currentData(), picture.value)
                self.desk.said.emit(tr("Exported to {}", dialog.path))
            except CorpusError as error:
                self.desk.fail(error)

        dialog.accepted.connect(write)
        dialog.open()

    def _draw(self) -> None:
        table, value = self.result, self.value.currentData() if self.kind.currentText() == METADATA else COUNT
        self.chart.show_picture(Picture.of(table, value if value in table.header else COUNT) if table else None)
        self.chart.setVisible(bool(table))

    def _open_at(self, row: int, hit: int) -> None:
        def show(hits: Hits, what: str) -> None:
            self.desk.hits_found.emit(hits, what)
            self.concordance.table.go_to(hit)

        assert self.result is not None
        self.table.go_to(row)
        swallow_second_click(self.window())
        self.open_rows(self.result.take([row]), "", show)
