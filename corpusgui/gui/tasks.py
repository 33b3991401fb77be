"""Work that runs off the UI thread, and the strip that shows its progress."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QToolButton, QWidget

from corpusgui.base.errors import Cancelled
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.gui import theme

T = TypeVar("T")
_SHOWN_AFTER = 0.055
"""This leaves a command time for its own work on the UI thread, and still shows progress within 100 ms."""


@dataclass(eq=False)
class Task:
    step: str
    done: Callable[[Any], object] | None
    failed: Callable[[Exception], object] | None
    writes: bool
    share: float | None = None

    def __post_init__(self) -> None:
        self.progress = Progress(self._note)
        self.future: Future[Any] = Future()

    def cancel(self) -> None:
        self.progress.cancel()

    def supersede(self) -> None:
        """Cancel it in favour of a later task, which the user need not be told."""
        self.cancel()
        self.failed = lambda error: None

    def _note(self, step: str, share: float | None) -> None:
        self.step, self.share = step, share


class Tasks(QObject):
    """Tasks that write run one at a time, in the order of asking. Their callbacks run on the UI thread."""

    failed = Signal(object)
    changed = Signal()
    noticed = Signal()
    """The user has been kept waiting, so progress is to show at once."""
    _finished = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.running: list[Task] = []
        self._readers = ThreadPoolExecutor(4)
        self._writer = ThreadPoolExecutor(1)
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def start(
        self,
        name: str,
        work: Callable[[Progress], T],
        done: Callable[[T], object] | None = None,
        failed: Callable[[Exception], object] | None = None,
        writes: bool = False,
    ) -> Task:
        task = Task(name, done, failed, writes)
        self.running.append(task)
        task.future = (self._writer if writes else self._readers).submit(work, task.progress)
        task.future.add_done_callback(lambda _: self._finished.emit(task))
        self.changed.emit()
        return task

    def abandon(self) -> None:
        """Stop the tasks that only read, and drop the callbacks of all."""
        for task in self.running:
            if not task.writes:
                task.cancel()
        self.running = []

    def shut_down(self) -> None:
        self.abandon()
        self._writer.shutdown()
        self._readers.shutdown()

    def _deliver(self, task: Task) -> None:
        if task not in self.running:
            return
        self.running.remove(task)
        error = task.future.exception()
        # A write that was cancelled too late has happened, and must be shown as such.
        if error is None and task.progress.cancelled and not task.writes:
            error = Cancelled()
        try:
            if isinstance(error, Exception):
                (task.failed or self.failed.emit)(error)
            elif task.done:
                task.done(task.future.result())
        finally:
            self.changed.emit()


class ProgressStrip(QWidget):
    """Shows the latest task, once tasks have run for long enough to be noticed."""

    def __init__(self, tasks: Tasks) -> None:
        super().__init__()
        self._tasks = tasks
        self._shown: Task | None = None
        self._label = theme.label()
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedSize(180, 10)
        self.cancel = QToolButton()
        self.cancel.setText(tr("Cancel"))
        self.cancel.clicked.connect(lambda: self._shown and self._shown.cancel())
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in self._label, self._bar, self.cancel:
            layout.addWidget(widget)
        self._timer = QTimer(self, interval=20)
        self._timer.timeout.connect(self._update)
        self._busy_since = 0.0
        tasks.changed.connect(self._watch)
        tasks.noticed.connect(self._show_at_once, Qt.ConnectionType.QueuedConnection)
        self.hide()

    def _show_at_once(self) -> None:
        self._busy_since -= _SHOWN_AFTER
        self._update()

    def _watch(self) -> None:
        """Short tasks that follow one another count as one wait."""
        if not self._timer.isActive():
            self._busy_since = time.monotonic()
            self._timer.start()

    def _update(self) -> None:
        slow = self._tasks.running if time.monotonic() - self._busy_since > _SHOWN_AFTER else []
        self._shown = task = next((task for task in reversed(slow) if task.future.running()), None)
        self.setVisible(task is not None)
        if not self._tasks.running:
            self._timer.stop()
        if task:
            self._label.setText(tr("Cancelling…") if task.progress.cancelled else f"{task.step}…")
            self._bar.setRange(0, 0 if task.share is None else 1000)
            self._bar.setValue(round((task.share or 0) * 1000))
