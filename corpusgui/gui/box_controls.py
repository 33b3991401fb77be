"""The small flat buttons of the word boxes."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QFormLayout, QFrame, QMenu, QPushButton, QSizePolicy, QSpinBox, QWidget

from corpusgui.base.language import tr
from corpusgui.gui import theme
from corpusgui.query.boxes import Range

_PADDING, _ARROW = 4, 9
_LARGEST = 999_999


class Chip(QAbstractButton):
    """A word that can be pressed. It is quiet until it is `marked` as holding more than the default."""

    def __init__(self, text: str, name: str, tip: str = "") -> None:
        super().__init__()
        self.marked = False
        self.quiet = True
        self._arrow = 0
        self.setText(text)
        self.setAccessibleName(name)
        self.setToolTip(tip or name)
        self.setFont(theme.font(1.2 if len(text) == 1 else 0.95))  # A lone sign looks smaller than a word.
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        size = self.fontMetrics().size(0, self.text())
        return QSize(
            max(size.width() + 2 * _PADDING + self._arrow, 18), size.height() + (2 if len(self.text()) == 1 else 4)
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, area = theme.colours(), QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(opacity(self))
            painter.setPen(QPen(colours.accent) if self.hasFocus() else QPen(Qt.PenStyle.NoPen))
            if self.isChecked() or self.underMouse():
                painter.setBrush(colours.selected if self.isChecked() else colours.line)
            painter.drawRoundedRect(area, 3, 3)
            plain = colours.quiet if self.quiet else colours.ink
            painter.setPen(colours.accent if self.marked or self.isChecked() else plain)
            if not self._arrow:
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter, self.text())
                return
            painter.drawText(area.adjusted(_PADDING, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, self.text())
            painter.setPen(QPen(colours.quiet, 1.1))
            tip = QPointF(area.right() - 6, area.center().y() + 2)
            painter.drawPolyline([tip + QPointF(-2.5, -2.5), tip, tip + QPointF(2.5, -2.5)])


class MenuChip(Chip):
    """Shows a setting, and opens a menu that `fill` makes anew each time."""

    def __init__(self, name: str, fill: Callable[[QMenu], None], tip: str = "") -> None:
        super().__init__("", name, tip)
        self._arrow = _ARROW
        self._fill = fill
        self.clicked.connect(self._open)

    def show_setting(self, text: str, marked: bool = False) -> None:
        self.marked = marked
        self.setText(text)
        self.setAccessibleDescription(text)
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down:
            self._open()
        else:
            super().keyPressEvent(event)

    def _open(self) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._fill(menu)
        menu.popup(self.mapToGlobal(QPoint(0, self.height())))
        if current := next((action for action in menu.actions() if action.isChecked()), None):
            menu.setActiveAction(current)


class RangeChip(MenuChip):
    """A range from a list of common ones, of which the first is the default, or typed as two numbers."""

    changed = Signal()

    def __init__(self, name: str, common: Mapping[Range, str], describe: Callable[[Range], str], value: Range) -> None:
        super().__init__(name, self._list)
        self._common, self._describe = common, describe
        self.value = value
        self.set_value(value)

    def set_value(self, value: Range) -> None:
        self.value = value
        self.show_setting(self._describe(value), value != next(iter(self._common)))
        self.changed.emit()

    def _list(self, menu: QMenu) -> None:
        for value, text in self._common.items():
            add_option(menu, text, value == self.value, self.set_value, value)
        menu.addSeparator()
        add_option(menu, tr("Another range…"), self.value not in self._common, self._ask)

    def _ask(self) -> None:
        form = RangeForm(self, self.value)
        form.accepted.connect(self.set_value)
        form.move(self.mapToGlobal(QPoint(0, self.height())))
        form.show()


class RangeForm(QFrame):
    accepted = Signal(object)

    def __init__(self, parent: QWidget, value: Range) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self._least = QSpinBox(maximum=_LARGEST, value=value.least)
        self._most = QSpinBox(minimum=-1, maximum=_LARGEST)
        self._most.setSpecialValueText(tr("no limit"))
        self._most.setValue(-1 if value.most is None else value.most)
        button = QPushButton(tr("OK"))
        button.clicked.connect(self._accept)
        layout = QFormLayout(self)
        layout.addRow(tr("At &least"), self._least)
        layout.addRow(tr("At &most"), self._most)
        layout.addRow("", button)
        self._least.setFocus()
        self._least.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._accept()
        else:
            super().keyPressEvent(event)

    def _accept(self) -> None:
        least, most = self._least.value(), self._most.value()
        self.close()
        self.accepted.emit(Range(least, None if most < 0 else max(least, most)))


def opacity(widget: QWidget) -> float:
    """What paints itself must also grey itself out."""
    return 1.0 if widget.isEnabled() else 0.45


def add_option(menu: QMenu, text: str, checked: bool, choose: Callable[..., object], *arguments: object) -> None:
    action = menu.addAction(text.replace("&", "&&"))
    action.setCheckable(True)
    action.setChecked(checked)
    action.triggered.connect(lambda: choose(*arguments))
