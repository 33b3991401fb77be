"""A field for one attribute's value, which offers the corpus's own values with their frequencies."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QHideEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QHeaderView, QLineEdit, QStyle, QTreeWidgetItem, QWidget

from corpusgui.base.language import tr
from corpusgui.gui import theme
from corpusgui.gui.desk import Desk
from corpusgui.gui.tables import RIGHT, PairList
from corpusgui.index.lexicon import fold
from corpusgui.query import completion
from corpusgui.query.completion import Tag, Value

_WIDTH, _ROWS, _OFFERED = 250, 11, 60
_FIELD_WIDTHS = 92, 260
_VALUE = Qt.ItemDataRole.UserRole
_Key = Qt.Key


class Offers(PairList):
    """A child of the window and not a pop-up window, so that the field keeps the focus and its input method."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(tr("Values in the corpus"))
        self.setParent(window)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setUniformRowHeights(True)
        self.setIndentation(16)
        self.setViewportMargins(1, 1, 1, 1)
        self.setAutoFillBackground(True)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.setStyleSheet(f"Offers {{ border: 1px solid {theme.colours().accent.name()} }}")

    def fill(self, tags: tuple[Tag, ...], typed: str) -> None:
        """Levels are opened as far as it takes to show what was typed."""
        self.clear()
        self.setRootIsDecorated(any(tag.below for tag in tags))
        self._add(self.invisibleRootItem(), tags, typed)

    def start(self, typed: str) -> None:
        """Highlight the first row that goes on from what was typed, which in a tree may be at any level."""
        rows, typed = self._rows(), fold(typed)
        fitting = (r for r in rows if fold(r.text(0)).startswith(typed) or fold(r.data(0, _VALUE)).startswith(typed))
        self.setCurrentItem(next(fitting, rows[0]))

    def place(self, field: QWidget) -> None:
        """Under the field, unless there is more room above it and that is needed."""
        window = field.window()
        corner = field.mapTo(window, QPoint())
        rows = min(len(self._rows()), _ROWS)
        width, height = max(_WIDTH, field.width()), rows * self.sizeHintForRow(0) + 4
        top = corner.y() + field.height() + 1
        if height > window.height() - top and corner.y() > window.height() - top:
            height = min(height, corner.y())
            top = corner.y() - height - 1
        left = max(min(corner.x(), window.width() - width - 2), 0)
        self.setGeometry(left, top, width, min(height, window.height() - top))

    def _rows(self) -> list[QTreeWidgetItem]:
        rows, item = [], self.topLevelItem(0)
        while item:
            rows.append(item)
            item = self.itemBelow(item)
        return rows

    def _add(self, parent: QTreeWidgetItem, tags: tuple[Tag, ...], typed: str) -> None:
        for tag in tags:
            item = QTreeWidgetItem(parent, [tag.level, f"{tag.frequency:,}"])
            item.setData(0, _VALUE, tag.text)
            item.setToolTip(0, theme.tooltip(tag.text))
            item.setFont(0, theme.font(bold=tag.text == typed))
            item.setForeground(1, theme.colours().quiet)
            item.setTextAlignment(1, RIGHT)
            self._add(item, tag.below, typed)
            leads_on = completion.pruned(tag.below, typed) and not tag.text.startswith(typed)
            item.setExpanded(bool(typed and leads_on) or tag.text == typed)


class ValueField(QLineEdit):
    """Typing, a click or Down opens the offers. Choosing one emits `textEdited`, as typing it would, and `chosen`."""

    chosen = Signal(str)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._attribute = "word"
        self.completes = True
        """To be turned off while the text is not the start of a value, as in a regular expression."""
        self.source: Callable[[str], Sequence[Value]] | None = None
        """Gives the values that start with a prefix, in place of the attribute's."""
        self.offers: Offers | None = None
        self.setAccessibleName(tr("Value"))
        icon = self.style().standardIcon(QStyle.StandardPixmap.SP_MessageBoxWarning)
        self._warning = self.addAction(icon, QLineEdit.ActionPosition.TrailingPosition)
        self._warning.setVisible(False)
        self.textEdited.connect(self._offer)
        self.textChanged.connect(self.updateGeometry)

    def set_attribute(self, name: str) -> None:
        self._attribute = name
        self.dismiss()

    def show_mistake(self, mistake: str) -> None:
        self.setToolTip(theme.tooltip(mistake))
        self.setAccessibleDescription(mistake)
        self._warning.setVisible(bool(mistake))
        theme.set_colours(self, Text="error") if mistake else theme.set_colours(self)

    def is_inner_level(self) -> bool:
        """Whether the text is a tag with others below it, joined to it by `completion.separator`."""
        index = self._desk.numbering.index
        return completion.is_inner(completion.tags(index, index.attribute(self._attribute) or ""), self.text())

    def place_offers(self) -> None:
        """To be called when the field moves in its window, as by scrolling."""
        if self.offers:
            self.offers.place(self)

    def dismiss(self) -> None:
        if self.offers:
            self.offers.hide()
            self.offers.deleteLater()
            self.offers = None

    def sizeHint(self) -> QSize:
        """Wide enough for its text, within reason."""
        least, most = _FIELD_WIDTHS
        width = self.fontMetrics().horizontalAdvance(self.text()) + 20
        return QSize(min(max(width, least), most), super().sizeHint().height())

    def event(self, event: QEvent) -> bool:
        # Tab never reaches keyPressEvent.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() == _Key.Key_Tab:
            self._choose()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, offers = event.key(), self.offers
        item = offers.currentItem() if offers else None
        if key == _Key.Key_Down and not offers:
            self._browse()
        elif key == _Key.Key_Escape and offers:
            self.dismiss()
        elif key in (_Key.Key_Return, _Key.Key_Enter):
            if not self._choose():
                self.dismiss()
                super().keyPressEvent(event)
        elif offers and key in (_Key.Key_Down, _Key.Key_Up, _Key.Key_PageDown, _Key.Key_PageUp):
            if item:
                offers.keyPressEvent(event)
            else:
                offers.start(self.text())
            event.accept()
        elif offers and item and offers.rootIsDecorated() and key in (_Key.Key_Left, _Key.Key_Right):
            if key == _Key.Key_Left and not item.isExpanded() and (parent := item.parent()):
                offers.setCurrentItem(parent)
            else:
                item.setExpanded(key == _Key.Key_Right and item.childCount() > 0)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if self.offers:
            self.dismiss()
        elif event.button() == Qt.MouseButton.LeftButton:
            self._browse()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.dismiss()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.dismiss()

    def _browse(self) -> None:
        self._offer(self.text(), whole_set=True)

    def _offer(self, typed: str, whole_set: bool = False) -> None:
        tags = self._tags(typed, whole_set) if self.completes and self.hasFocus() else ()
        if not tags:
            self.dismiss()
            return
        if not self.offers:
            self.offers = Offers(self.window())
            self.offers.itemClicked.connect(self._choose)
            self.offers.itemExpanded.connect(self.place_offers)
            self.offers.itemCollapsed.connect(self.place_offers)
            self.destroyed.connect(self.offers.deleteLater)
        self.offers.blockSignals(True)
        self.offers.fill(tags, typed)
        self.offers.blockSignals(False)
        self.offers.show()
        self.offers.raise_()
        self.place_offers()

    def _tags(self, typed: str, whole_set: bool) -> tuple[Tag, ...]:
        """With `whole_set`, a tag set is offered whole, so that one tag can be exchanged for another."""
        if self.source:
            return tuple(Tag(text, text, frequency, ()) for text, frequency in self.source("" if whole_set else typed))
        index = self._desk.numbering.index
        attribute = index.attribute(self._attribute) or ""
        if tree := completion.tags(index, attribute):
            return tree if whole_set else completion.pruned(tree, typed)
        values = completion.complete(index, attribute, "" if whole_set else typed, _OFFERED)
        if whole_set and typed and len(values) == _OFFERED:
            values = completion.complete(index, attribute, typed, _OFFERED)
        return tuple(Tag(text, text, frequency, ()) for text, frequency in values)

    def _choose(self) -> bool:
        item = self.offers.currentItem() if self.offers else None
        if not item:
            return False
        value = item.data(0, _VALUE)
        self.selectAll()
        self.insert(value)  # Unlike setText, this can be undone.
        self.dismiss()
        self.chosen.emit(value)
        return True
