"""Where the keys go: the order of Tab, and a ring round what has the focus."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QPainter, QRegion
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QDialog,
    QFileDialog,
    QPushButton,
    QScrollArea,
    QTabWidget,
    QToolButton,
    QWidget,
)

from corpusgui.gui import theme

_FOLLOWED = (QEvent.Type.FocusIn, QEvent.Type.FocusOut, QEvent.Type.Resize)


def step(window: QWidget, forwards: bool) -> bool:
    """Follow the layout as it is now. Qt's own order is that in which the widgets were added."""
    usable = (own for own in _stops(window) if own.isVisible() and own.isEnabled() and not own.focusProxy())
    stops, here = list(dict.fromkeys(usable)), window.focusWidget()
    if here not in stops:
        return False
    window.setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
    reason = Qt.FocusReason.TabFocusReason if forwards else Qt.FocusReason.BacktabFocusReason
    stops[(stops.index(here) + (1 if forwards else -1)) % len(stops)].setFocus(reason)
    return True


def _stops(widget: QWidget) -> Iterator[QWidget]:
    """A widget may give its own order as `stops`."""
    if hasattr(widget, "stops"):
        yield from widget.stops
    elif widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not (
        widget.focusProxy() or isinstance(widget, QScrollArea)
    ):
        yield widget
    else:
        if isinstance(widget, QTabWidget):  # In Qt's own order it stands for its tab bar.
            yield widget
        children = widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
        for child in _as_read([own for own in children if not (own.isWindow() or own.isHidden())]):
            yield from _stops(child)


def _as_read(widgets: list[QWidget]) -> list[QWidget]:
    """Row by row, where widgets whose heights overlap are one row."""
    rows, top, bottom = {}, 0, 0
    for widget in sorted(widgets, key=QWidget.y):
        top = widget.y() if widget.y() >= bottom else top
        rows[widget], bottom = top, max(bottom, widget.y() + widget.height())
    return sorted(rows, key=lambda widget: (rows[widget], widget.x()))


def follow(focused: QWidget) -> None:
    """The style marks a field that has the focus clearly, a button hardly, and a list or a drawing not at all."""
    window = focused.window()
    if isinstance(window, QFileDialog) or window.windowType() == Qt.WindowType.Popup:
        return
    if isinstance(window, QDialog):
        for first, second in pairwise(_stops(window)):
            QWidget.setTabOrder(first, second)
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
