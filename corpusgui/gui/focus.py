"""Where the keys go: the order of Tab, and a ring round the list or drawing that has the focus."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QPainter, QRegion
from PySide6.QtWidgets import QAbstractScrollArea, QFormLayout, QLayout, QSplitter, QWidget

from corpusgui.gui import theme


def order(widget: QWidget, after: QWidget | None = None) -> None:
    """Make Tab follow the layout. By itself it follows the order in which widgets joined their window."""
    for first, second in pairwise([*filter(None, [after]), *stops(widget)]):
        QWidget.setTabOrder(first, second)


def stops(part: QWidget | QLayout) -> Iterator[QWidget]:
    """The widgets that Tab can reach, hidden ones too, as they are laid out."""
    if isinstance(part, QLayout):
        numbers = range(part.count())
        for number in sorted(numbers, key=lambda n: _row(part, n)):
            if (item := part.itemAt(number)) and (inner := item.widget() or item.layout()) is not None:
                yield from stops(inner)
    elif part.focusPolicy() & Qt.FocusPolicy.TabFocus and not part.focusProxy():
        yield part
    else:
        layout, direct = part.layout(), Qt.FindChildOption.FindDirectChildrenOnly
        children = [own for own in part.findChildren(QWidget, options=direct) if not own.isWindow()]
        if isinstance(part, QSplitter):
            children.sort(key=part.indexOf)
        for child in children if layout is None else [layout]:
            yield from stops(child)


def _row(layout: QLayout, number: int) -> int:
    return layout.getItemPosition(number)[0] if isinstance(layout, QFormLayout) else 0  # type: ignore[index]


def mark(new: QWidget) -> None:
    """For a widget that has just got the focus. The style marks buttons and fields, but not lists and drawings."""
    if isinstance(new, QAbstractScrollArea) and not new.findChild(_Ring) and new.window().windowType() != _POPUP:
        _Ring(new)


_POPUP = Qt.WindowType.Popup
_FOLLOWED = (QEvent.Type.FocusIn, QEvent.Type.FocusOut, QEvent.Type.Resize)


class _Ring(QWidget):
    def __init__(self, area: QWidget) -> None:
        super().__init__(area)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        area.installEventFilter(self)
        self._fit(area)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _FOLLOWED and isinstance(watched, QWidget):
            self._fit(watched)
        return False

    def paintEvent(self, event: object) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colours().accent)

    def _fit(self, area: QWidget) -> None:
        """With a mask, the area under the ring is painted and scrolled as if it were not there."""
        self.setGeometry(area.rect())
        self.setMask(QRegion(area.rect()).subtracted(QRegion(area.rect().adjusted(1, 1, -1, -1))))
        self.setVisible(area.hasFocus())
        self.raise_()
