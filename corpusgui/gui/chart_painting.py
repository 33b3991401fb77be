"""A table as a chart: bars for its rows, columns for a scale of numbers, or the places of hits in documents.

There is one hue, and everything is told by length and position, so no colour need be told from another.
"""

from math import ceil, floor, log10

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from corpusgui.base import language
from corpusgui.base.language import tr
from corpusgui.formats.xmlpatch import FORBIDDEN
from corpusgui.gui import theme
from corpusgui.gui.tables import LEFT, RIGHT
from corpusgui.index.arrays import Array
from corpusgui.query.frequencies import COUNT
from corpusgui.stats.distributions import Spread
from corpusgui.stats.table import Table

_MARGIN, _COLUMNS_HEIGHT = 8, 260
_CENTRE = Qt.AlignmentFlag.AlignCenter


class Picture:
    """Bars, one under the other."""

    scrolls = True

    def __init__(self, table: Table, value: str = "") -> None:
        self.table, self.font = table, theme.font(0.95)
        self.value = value or ("per_million" if "tokens" in table.header and "per_million" in table.header else COUNT)
        self.values = table.columns[self.value]
        self.most = float(self.values.max(initial=0)) or 1.0
        self.metrics = QFontMetricsF(self.font)
        self.line = ceil(self.metrics.height()) + 5
        widths = (self.metrics.horizontalAdvance(table.describe(row)) for row in range(min(len(table), 200)))
        self._labels = max(widths, default=0) + 2 * _MARGIN

    @staticmethod
    def of(table: Table, value: str = "") -> "Picture":
        if isinstance(table, Spread):
            return Strips(table, COUNT)
        return Picture(table, value) if table.header[0] in table.lexicons else Columns(table, value)

    @property
    def caption(self) -> str:
        title = language.shown(self.table.title)
        return tr("{}, per million tokens", title) if self.value == "per_million" else title

    def height(self) -> int:
        return self.line * (len(self.table) + 1) + _MARGIN

    def row_at(self, point: QPointF, area: QRectF) -> int | None:
        row = floor(point.y() / self.line) - 1
        return row if 0 <= row < len(self.table) else None

    def box(self, row: int, area: QRectF) -> QRectF:
        return QRectF(0, (row + 1) * self.line, area.width(), self.line)

    def paint(self, painter: QPainter, area: QRectF, colours: theme.Colours, marked: int | None = None) -> None:
        """`area` is the part that is in view."""
        painter.setFont(self.font)
        painter.fillRect(area, colours.paper)
        if marked is not None and 0 <= marked < len(self.table):
            painter.fillRect(self.box(marked, area), colours.selected)
        painter.setPen(colours.quiet)
        self._text(painter, QRectF(_MARGIN, 0, area.width() - 2 * _MARGIN, self.line), LEFT, self.caption)
        self._rows(painter, area, colours)

    def _rows(self, painter: QPainter, area: QRectF, colours: theme.Colours) -> None:
        first, end = max(floor(area.top() / self.line) - 1, 0), ceil(area.bottom() / self.line)
        for row in range(first, min(end, len(self.table))):
            track = self._track(row, area)
            painter.setPen(colours.ink)
            label = QRectF(_MARGIN, track.top(), track.left() - 2 * _MARGIN, self.line)
            self._text(painter, label, RIGHT, self.table.describe(row))
            right = self._mark(painter, row, track, colours) + 5
            painter.setPen(colours.quiet)
            self._text(painter, QRectF(right, track.top(), area.width() - right, self.line), LEFT, self._number(row))

    def _track(self, row: int, area: QRectF) -> QRectF:
        left, room = min(self._labels, area.width() * 0.4), self.metrics.horizontalAdvance(f"{self.most:,.0f}.0") + 12
        return QRectF(left, (row + 1) * self.line, max(area.width() - left - room, 1), self.line)

    def _mark(self, painter: QPainter, row: int, track: QRectF, colours: theme.Colours) -> float:
        """Returns where the number goes."""
        length = max(track.width() * self.values[row] / self.most, float(self.values[row] > 0))
        painter.fillRect(QRectF(track.left(), track.top() + 3, length, self.line - 6), colours.accent)
        return track.left() + length

    def _number(self, row: int) -> str:
        value = self.values[row]
        return f"{value:,.1f}" if value < 100 and value % 1 else f"{value:,.0f}"

    def _text(self, painter: QPainter, box: QRectF, alignment: Qt.AlignmentFlag, text: str) -> None:
        text = self.metrics.elidedText(FORBIDDEN.sub("\ufffd", text), Qt.TextElideMode.ElideMiddle, box.width() + 1)
        painter.drawText(box, alignment | Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip, text)


class Strips(Picture):
    """Each document from its start to its end, with a stroke for each hit."""

    table: Spread

    @property
    def caption(self) -> str:
        return tr("Hits from the start to the end of each document")

    def hit_at(self, row: int, point: QPointF, area: QRectF) -> int:
        places = self._strokes(row, self._track(row, area))
        return int(np.abs(places - point.x()).argmin()) if len(places) else 0

    def _strokes(self, row: int, track: QRectF) -> Array:
        return np.floor(track.left() + self.table.places(row) * (track.width() - 2))

    def _mark(self, painter: QPainter, row: int, track: QRectF, colours: theme.Colours) -> float:
        painter.fillRect(track.adjusted(0, 3, 0, -3), colours.tint(colours.ink, 0.08))
        for x in np.unique(self._strokes(row, track)).tolist():
            painter.fillRect(QRectF(x, track.top() + 3, 2, self.line - 6), colours.accent)
        return track.right()


class Columns(Picture):
    """The first column of the table is a scale of whole numbers, such as lengths."""

    scrolls = False

    def __init__(self, table: Table, value: str = "") -> None:
        super().__init__(table, value)
        self._places = table.columns[table.header[0]]
        self._end = int(self._places.max(initial=0)) + 1

    def height(self) -> int:
        return _COLUMNS_HEIGHT

    def row_at(self, point: QPointF, area: QRectF) -> int | None:
        plot = self._plot(area)
        distances = np.abs(self._x(self._places, plot) - point.x())
        is_near = len(distances) and distances.min() <= max(plot.width() / self._end / 2, 4)
        return int(distances.argmin()) if is_near else None

    def box(self, row: int, area: QRectF) -> QRectF:
        plot = self._plot(area)
        width = max(plot.width() / self._end, 1)
        return QRectF(float(self._x(self._places[row], plot)) - width / 2, plot.top(), width, plot.height())

    def _plot(self, area: QRectF) -> QRectF:
        left = self.metrics.horizontalAdvance(f"{self.most:,.0f}") + 2 * _MARGIN
        return QRectF(left, 1.5 * self.line, max(area.width() - left - 20, 1), max(area.height() - 2.7 * self.line, 1))

    def _x(self, places: Array | int, plot: QRectF) -> Array:
        return plot.left() + np.asarray(places) * plot.width() / self._end

    def _rows(self, painter: QPainter, area: QRectF, colours: theme.Colours) -> None:
        plot = self._plot(area)
        for value in _ticks(self.most, plot.height() / (2 * self.line)):
            y = round(plot.bottom() - plot.height() * value / self.most)
            painter.setPen(colours.line)
            painter.drawLine(QLineF(plot.left(), y, plot.right(), y))
            painter.setPen(colours.quiet)
            self._text(painter, QRectF(0, y - self.line / 2, plot.left() - 5, self.line), RIGHT, f"{value:,}")
        for place in _ticks(self._end, plot.width() / 60):
            box = QRectF(float(self._x(place, plot)) - 30, plot.bottom() + 2, 60, self.line)
            self._text(painter, box, _CENTRE, f"{place:,}")
        for row in range(len(self.table)):
            box = self.box(row, area)
            box.setTop(box.bottom() - max(plot.height() * self.values[row] / self.most, float(self.values[row] > 0)))
            gap = box.width() * 0.1 * (box.width() > 4)
            painter.fillRect(box.adjusted(gap, 0, -gap, 0), colours.accent)


def _ticks(most: float, room: float) -> range:
    """Round numbers from 0, of which no more than about `room` reach up to `most`."""
    least = max(most / max(room, 1), 1)
    unit = 10 ** floor(log10(least))
    return range(0, floor(most) + 1, next(unit * step for step in (1, 2, 5, 10) if unit * step >= least))
