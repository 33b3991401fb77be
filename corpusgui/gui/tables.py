"""What the long lists share: a model that builds only the rows in view, and a view that can hold millions."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QItemSelectionModel, QModelIndex, QPersistentModelIndex, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QCursor, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QFrame, QHeaderView, QTableView, QTreeWidget, QWidget

from corpusgui.gui import theme

Row = TypeVar("Row")
ModelIndex = QModelIndex | QPersistentModelIndex

# Looking these up on Qt takes microseconds, and `data` runs seven times a cell.
DISPLAY = int(Qt.ItemDataRole.DisplayRole)
TOOLTIP = int(Qt.ItemDataRole.ToolTipRole)
FOREGROUND = int(Qt.ItemDataRole.ForegroundRole)
ALIGNMENT = int(Qt.ItemDataRole.TextAlignmentRole)
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_HORIZONTAL = Qt.Orientation.Horizontal
_NO_PARENT = QModelIndex()
_PAGE, _PAGES_KEPT = 32, 64


class PagedModel(QAbstractTableModel, Generic[Row]):
    headers: Sequence[str] = ()
    alignments: Sequence[Qt.AlignmentFlag] = ()
    resets = 0

    def __init__(self) -> None:
        super().__init__()
        self.size = 0
        self._pages: dict[int, Sequence[Row]] = {}

    @property
    def numeric(self) -> Collection[int]:
        """The columns of numbers."""
        return [column for column, side in enumerate(self.alignments) if side == RIGHT]

    def title(self, column: int) -> str:
        return self.headers[column]

    def fetch(self, start: int, end: int) -> Sequence[Row]:
        raise NotImplementedError

    def row(self, number: int) -> Row:
        page, place = divmod(number, _PAGE)
        pages = self._pages  # An export reads in another thread, and must not put an old page among new ones.
        if (rows := pages.get(page)) is None:
            if len(pages) >= _PAGES_KEPT:
                pages.clear()
            rows = pages[page] = self.fetch(page * _PAGE, min((page + 1) * _PAGE, self.size))
        return rows[place]

    def reset(self, size: int) -> None:
        self.beginResetModel()
        self.size, self.resets, self._pages = size, self.resets + 1, {}
        self.endResetModel()

    def resize(self, size: int) -> None:
        """Add or remove rows at the end. The views keep their place and their selection."""
        if size > self.size:
            self.beginInsertRows(_NO_PARENT, self.size, size - 1)
            self.size, self._pages = size, {}
            self.endInsertRows()
        elif size < self.size:
            self.beginRemoveRows(_NO_PARENT, size, self.size - 1)
            self.size, self._pages = size, {}
            self.endRemoveRows()

    def forget(self) -> None:
        """The same rows have new contents."""
        self._pages = {}
        if self.size:
            self.dataChanged.emit(self.index(0, 0), self.index(self.size - 1, len(self.headers) - 1))

    def rowCount(self, parent: ModelIndex = _NO_PARENT) -> int:
        return 0 if parent.isValid() else self.size

    def columnCount(self, parent: ModelIndex = _NO_PARENT) -> int:
        return len(self.headers)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation != _HORIZONTAL:
            return None
        if role == ALIGNMENT:
            return self.alignments[section] if self.alignments else LEFT
        if role == TOOLTIP and self.title(section) != self.headers[section]:
            return theme.tooltip(self.headers[section])  # The name that a filter knows it by.
        if role != DISPLAY:
            return None
        return self.title(section) + "   " * (section in self.numeric)  # Room for the sorting arrow.


class ListModel(PagedModel[Row]):
    """Rows that are all in memory."""

    rows: Sequence[Row] = ()

    def fetch(self, start: int, end: int) -> Sequence[Row]:
        return self.rows[start:end]


class TextModel(PagedModel[Sequence[str]]):
    """Rows of plain text, made from items as they come into view. The last columns may be `numbers`."""

    def __init__(self, headers: Sequence[str], numbers: int = 0) -> None:
        super().__init__()
        self.headers, self.alignments = headers, [LEFT] * (len(headers) - numbers) + [RIGHT] * numbers
        self._items: Sequence[Any] = ()
        self._cells: Callable[[Any], Sequence[str]] = list

    def show(self, items: Sequence[Any], cells: Callable[[Any], Sequence[str]] = list) -> None:
        self._items, self._cells = items, cells
        self.reset(len(items))

    def fetch(self, start: int, end: int) -> Sequence[Sequence[str]]:
        return list(map(self._cells, self._items[start:end]))

    def data(self, index: ModelIndex, role: int = DISPLAY) -> Any:
        if role not in (DISPLAY, TOOLTIP):
            return self.alignments[index.column()] if role == ALIGNMENT else None
        value = self.row(index.row())[index.column()]
        return value if role == DISPLAY else theme.tooltip(value)


def next_order(order: tuple[int, bool], column: int, is_numeric: bool) -> tuple[int, bool]:
    """After a click on a heading: the column, and whether it descends. Numbers start with the largest."""
    return column, not order[1] if order[0] == column else is_numeric


class LongTable(QTableView):
    def __init__(self, model: QAbstractTableModel, name: str, header: bool = True) -> None:
        super().__init__()
        self.empty_text = ""
        """Shown while there are no rows."""
        self.exporter: Callable[[], object] | None = None
        """For a tool that exports more than the text on show."""
        self.setModel(model)
        model.setParent(self)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setMinimumSectionSize(20)
        self.horizontalHeader().setVisible(header)
        self.verticalHeader().hide()
        self.set_lines(1)
        soften_selection(self)

    def set_lines(self, lines: int) -> None:
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() * lines + 9)

    def stretch(self, *columns: int) -> None:
        for column in columns:
            self.horizontalHeader().setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)

    def titles(self) -> list[str]:
        return [self.model().headerData(column, _HORIZONTAL) for column in range(self.model().columnCount())]

    def share_width(self) -> None:
        """Fill the view with the columns, each as wide as its first rows suggest."""
        model, metrics = self.model(), self.fontMetrics()
        wishes = []
        for column in range(model.columnCount()):
            texts = [model.index(row, column).data() or "" for row in range(min(model.rowCount(), 32))]
            widest = max(map(metrics.horizontalAdvance, [f"{model.headerData(column, _HORIZONTAL)}    ", *texts]))
            wishes.append(0 if self.isColumnHidden(column) else min(max(widest, 60), 260) + 16)
        room = self.width() - self.verticalScrollBar().sizeHint().width()
        for column, wish in enumerate(wishes):
            self.setColumnWidth(column, wish * room // sum(wishes))
        self.horizontalHeader().setStretchLastSection(True)

    def go_to(self, row: int) -> None:
        if 0 <= row < self.model().rowCount():
            # The view's own call would extend the selection while the Shift or Ctrl of a shortcut is still held.
            flags = QItemSelectionModel.SelectionFlag
            self.selectionModel().setCurrentIndex(self.model().index(row, 0), flags.ClearAndSelect | flags.Rows)

    def selected_runs(self) -> list[range]:
        return [range(run.top(), run.bottom() + 1) for run in self.selectionModel().selection().toList()]

    def show_order(self, column: int, descending: bool) -> None:
        self.horizontalHeader().setSortIndicatorShown(True)
        self.horizontalHeader().setSortIndicator(column, Qt.SortOrder(int(descending)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        from corpusgui.gui import table_menu

        if event.matches(QKeySequence.StandardKey.Copy):
            table_menu.copy(self)
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End) and not event.modifiers():
            self.go_to(0 if event.key() == Qt.Key.Key_Home else self.model().rowCount() - 1)
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        from corpusgui.gui import table_menu

        if self.model().rowCount():
            table_menu.menu_of(self).popup(event.globalPos())

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.model().rowCount():
            super().paintEvent(event)
            return
        with QPainter(self.viewport()) as painter:
            painter.setPen(theme.colours().quiet)
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(self.viewport().rect().adjusted(12, 6, -12, -6), flags, self.empty_text)


class PairList(QTreeWidget):
    """A short list in two columns."""

    def __init__(self, name: str) -> None:
        super().__init__(columnCount=2)
        self.setAccessibleName(name)
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        soften_selection(self)


def soften_selection(view: QAbstractItemView) -> None:
    """A pale selection, on which coloured tags stay readable."""
    theme.set_colours(view, Highlight="selected", HighlightedText="ink")


def swallow_second_click(parent: QWidget) -> None:
    """A list that goes away at a click must not let the rest of a double click reach what lies beneath."""
    shield = QWidget(parent)
    shield.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
    point = parent.mapFromGlobal(QCursor.pos())
    shield.setGeometry(point.x() - 5, point.y() - 5, 11, 11)
    shield.show()
    QTimer.singleShot(QApplication.doubleClickInterval(), shield, shield.deleteLater)
