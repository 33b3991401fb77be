"""The small parts that the tool tabs are made of."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from corpusgui.base.errors import CorpusError
from corpusgui.base.language import shown, tr
from corpusgui.base.progress import Progress
from corpusgui.gui import theme
from corpusgui.gui.desk import Desk
from corpusgui.gui.tasks import Task
from corpusgui.query import tables

T = TypeVar("T")
_TYPING_PAUSE = 150


class Latest:
    """Background work of which only the last asked for matters."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._task: Task | None = None

    def start(self, name: str, work: Callable[[Progress], T], done: Callable[[T], object], failed: Any = None) -> None:
        self.stop()
        self._task = self._desk.read(name, work, done, failed)

    def stop(self) -> None:
        if self._task:
            self._task.supersede()


def explained(desk: Desk, error: Exception) -> str:
    """The message of an error that is meant for the user. Any other is reported as the bug that it is."""
    if isinstance(error, CorpusError):
        return str(error)
    desk.tasks.failed.emit(error)
    return ""


def combo(name: str, items: Mapping[str, object] | None = None, width: int = 130) -> QComboBox:
    result = QComboBox(maxVisibleItems=20, minimumContentsLength=7)
    result.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    result.setMaximumWidth(width)
    result.setAccessibleName(name)
    fill(result, items or {})
    return result


def fill(combo: QComboBox, items: Mapping[str, object]) -> None:
    """The choice stays if it is among the new items."""
    chosen = combo.currentText()
    combo.clear()
    for text, data in items.items():
        combo.addItem(text, data)
    combo.setCurrentIndex(max(combo.findText(chosen), 0))


def field(name: str, placeholder: str, changed: Callable[[], object]) -> QLineEdit:
    """`changed` is called when the typing pauses."""
    result = QLineEdit(placeholderText=placeholder, clearButtonEnabled=True)
    result.setAccessibleName(name)
    pause = QTimer(result, interval=_TYPING_PAUSE, singleShot=True)
    pause.timeout.connect(changed)
    result.textChanged.connect(lambda: pause.start())
    return result


def button(text: str, run: Callable[[], object] | None = None, tip: str = "") -> QToolButton:
    """Without `run`, it opens the menu that it is given."""
    result = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
    result.setText(text if run else f"{text}   ")
    result.setToolTip(tip)
    if run:
        result.clicked.connect(lambda: run())
    return result


class TickMenu(QMenu):
    """It stays open while the entries that have data are switched."""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if (action := self.actionAt(event.position().toPoint())) and action.data():
            action.trigger()
        else:
            super().mouseReleaseEvent(event)


def summary() -> QLabel:
    """A label that takes the room that is left, and never widens its panel."""
    result = theme.label(bold=True)
    result.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return result


def bar(*widgets: QWidget) -> QHBoxLayout:
    """The first widget gets the spare width."""
    result = QHBoxLayout()
    result.setContentsMargins(6, 3, 3, 3)
    result.setSpacing(6)
    for widget in widgets:
        result.addWidget(widget, widget is widgets[0])
    return result


def stack(panel: QWidget, *parts: QWidget | QLayout) -> None:
    layout = QVBoxLayout(panel)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(0)
    for part in parts:
        if isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part, part.sizePolicy().verticalPolicy() == QSizePolicy.Policy.Expanding)


def export(
    desk: Desk,
    parent: QWidget,
    name: str,
    parts: Mapping[str, Callable[[Path, str, Progress], str | None]],
    formats: Mapping[str, tuple[str, str]] | None = None,
) -> None:
    """Ask which part goes where, by default as a table, and write it in the background. It may return a summary.

    `name` is `marked`, since the file is named after it.
    """
    from corpusgui.gui.exports import ExportDialog

    formats = formats or {own: (own.upper(), f".{own}") for own in tables.WRITERS}
    dialog = ExportDialog(
        parent, tr("Export the {}", shown(name)), list(parts), formats, desk.corpus.path, name.replace(" ", "-")
    )

    def start() -> None:
        write, path, format = parts[dialog.part.currentText()], dialog.path, dialog.format.currentData()

        def work(progress: Progress) -> str:
            desk.corpus.numbering.check_output(path)
            return write(path, format, progress) or tr("Exported to {}", path)

        desk.read(tr("Exporting"), work, desk.said.emit)

    dialog.accepted.connect(start)
    dialog.open()
