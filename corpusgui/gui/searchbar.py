"""The query field, which shows a mistake at its place."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QPushButton, QVBoxLayout, QWidget

from corpusgui.base.errors import QueryError
from corpusgui.gui import theme


class SearchBar(QWidget):
    asked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.field = QLineEdit(clearButtonEnabled=True, maxLength=1_000_000)
        self.field.setPlaceholderText('Words, or a query such as [pos="ADJ"] [lemma="cat"]')
        self.field.setAccessibleName("Query")
        self.field.setFont(theme.font(1.12))
        self.field.installEventFilter(self)
        self.button = QPushButton("Search")
        self.mistake = theme.label()
        self.mistake.setWordWrap(True)
        self.mistake.hide()
        row = QHBoxLayout()
        row.addWidget(self.field, 1)
        row.addWidget(self.button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(2, 6, 2, 4)
        layout.addLayout(row)
        layout.addWidget(self.mistake)
        self.field.returnPressed.connect(self._ask)
        self.button.clicked.connect(self._ask)
        self.field.textEdited.connect(self.mistake.hide)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Undo and redo belong to the corpus, unless a query is being typed."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.ShortcutOverride or self.field.isModified():
            return False
        return bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier) and event.key() in (
            Qt.Key.Key_Z,
            Qt.Key.Key_Y,
        )

    def focus(self) -> None:
        self.field.setFocus()
        self.field.selectAll()

    def show_mistake(self, error: QueryError) -> None:
        text = self.field.text()
        theme.recolour(self.mistake, theme.colours().error)
        self.mistake.setText(f"At character {min(error.start, len(text)) + 1}: {error}")
        self.mistake.show()
        # Qt counts in UTF-16 units.
        start, end = (len(text[:at].encode("utf-16-le", "replace")) // 2 for at in (error.start, error.end))
        self.field.setFocus()
        self.field.setSelection(start, end - start)

    def _ask(self) -> None:
        self.mistake.hide()
        self.field.setModified(False)
        if self.field.text().strip():
            self.asked.emit(self.field.text())
