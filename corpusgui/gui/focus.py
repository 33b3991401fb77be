"""Where the keys go: the order of Tab, and a ring round what has the focus."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QPainter, QRegion
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QDialog,
    QFileDialog,
    QFormLayout,
    QLayout,
    QPushButton,
    QScrollArea,
    QTabWidget,
    QToolButton,
    QWidget,
)

from corpusgui.gui import theme

_FOLLOWED = (QEvent.Type.FocusIn, QEvent.Type.FocusOut, QEvent.Type.Resize)


def order(window: QWidget) -> None:
    """Make Tab follow the layout as it is now. By itself it follows the order in which the widgets were added."""
    for first, second in pairwise(dict.fromkeys(_stops(window))):
        QWidget.setTabOrder(first, second)


def _stops(part: QWidget | QLayout) -> Iterator[QWidget]:
    """A widget may give its own order as `stops`."""
    if isinstance(part, QLayout):
        for number in sorted(range(part.count()), key=lambda number: _row(part, number)):
            if (item := part.itemAt(number)) and (inner := item.widget() or item.layout()) is not None:
                yield from _stops(inner)
    elif part.isHidden():
        return
    elif isinstance(part, QTabWidget):
        yield part  # It stands for its tab bar.
        if page := part.currentWidget():
            yield from _stops(page)
    elif hasattr(part, "stops"):
        yield from part.stops
    elif part.focusPolicy() & Qt.FocusPolicy.TabFocus and not (part.focusProxy() or isinstance(part, QScrollArea)):
        yield part
    elif (layout := part.layout()) is not None:
        yield from _stops(layout)
    else:
        children = part.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
        for child in sorted((own for own in children if not own.isWindow()), key=lambda own: (own.y(), own.x())):
            yield from _stops(child)


def _row(layout: QLayout, number: int) -> int:
    return layout.getItemPosition(number)[0] if isinstance(layout, QFormLayout) else 0  # type: ignore[index]


def follow(focused: QWidget) -> None:
    """The style marks a field that has the focus clearly, a button hardly, and a list or a drawing not at all."""
    window = focused.window()
    if isinstance(window, QFileDialog) or window.windowType() == Qt.WindowType.Popup:
        return
    if isinstance(window, QDialog):
        order(window)
    if isinstance(focused, QAbstractScrollArea | QPushButton | QToolButton) and not focused.findChild(_Ring):
        _Ring(focused)


class _Ring(QWidget):
    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        owner.installEventFilter(self)
        self._fit(owner)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _FOLLOWED and isinstance(watched, QWidget):
            self._fit(watched)
        return False

    def paintEvent(self, event: object) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colours().accent)

    def _fit(self, owner: QWidget) -> None:
        """With a mask, what is inside the ring is painted and scrolled as if the ring were not there."""
        self.setGeometry(owner.rect())
        self.setMask(QRegion(owner.rect()).subtracted(QRegion(owner.rect().adjusted(1, 1, -1, -1))))
        self.setVisible(owner.hasFocus())
        self.raise_()
