"""The strip in which both query editors show their cards."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from corpusgui.gui.completer import ValueField


class CardArea(QScrollArea):
    """As high as its content, with room for a scroll bar only when one is needed. The focus stays in view."""

    def __init__(self, content: QWidget, most_height: int) -> None:
        super().__init__(widgetResizable=True)
        self._content, self._most_height = content, most_height
        # Sizes are known only once the layouts have run.
        self._fitting = QTimer(self, singleShot=True)
        self._fitting.timeout.connect(self._fit)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(content)
        self._watcher = _Watcher(self._fitting)
        content.installEventFilter(self._watcher)
        self.installEventFilter(self._watcher)
        self.horizontalScrollBar().valueChanged.connect(self._moved)

    def event(self, event: QEvent) -> bool:
        """Here Ctrl+Enter adds a card. Elsewhere it marks the sentence as checked."""
        is_enter = isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return super().event(event)

    def fit_soon(self) -> None:
        self._fitting.start()

    def _fit(self) -> None:
        wanted = self._content.minimumSizeHint()
        bar = self.horizontalScrollBar().sizeHint().height() * (wanted.width() > self.width())
        self.setFixedHeight(min(wanted.height(), self._most_height) + bar)
        focused = self.focusWidget()
        for card in self._content.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
            if focused and card.isAncestorOf(focused):
                self.ensureWidgetVisible(card, 0, 0)
                self.ensureWidgetVisible(focused, 0, 0)
        self._moved()

    def _moved(self) -> None:
        for field in self.findChildren(ValueField):
            field.place_offers()


class _Watcher(QObject):
    def __init__(self, timer: QTimer) -> None:
        super().__init__(timer)
        self._timer = timer

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self._timer.start()
        return False
