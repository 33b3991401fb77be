"""A message in the window itself, which never interrupts the work."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QMessageBox, QPushButton, QSizePolicy, QToolButton, QWidget

from corpusgui.base.language import tr
from corpusgui.gui import theme


class Notice(QFrame):
    dismissed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._action: Callable[[], object] | None = None
        self.label = theme.label()
        self.label.setWordWrap(True)
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.button = QPushButton()
        self.button.clicked.connect(lambda: self._action and self._action())
        close = QToolButton(autoRaise=True)
        close.setText("✕")
        close.setAccessibleName(tr("Close this message"))
        close.clicked.connect(self.hide)
        close.clicked.connect(self.dismissed)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(10, 3, 3, 3)
        layout.addWidget(self.label, 1)
        layout.addWidget(self.button)
        layout.addWidget(close)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.hide()

    def say(self, text: str, action: str = "", run: Callable[[], object] | None = None, grave: bool = True) -> None:
        """An empty text hides the notice."""

        def sheet(colours: theme.Colours) -> str:
            edge = colours.error if grave else colours.accent
            return f"Notice {{ background: {colours.tint(edge, 0.12).name()}; border-left: 3px solid {edge.name()} }}"

        theme.set_sheet(self, sheet)
        self.label.setText(text if len(text) < 1000 else f"{text[:1000]}…")
        self._action = run
        self.button.setText(action)
        self.button.setVisible(bool(action))
        self.setVisible(bool(text))


def ask(
    parent: QWidget, title: str, text: str, answers: Mapping[str, Callable[[], object]], details: str = ""
) -> QMessageBox:
    """A question with a button for each answer. The first is the default, and Esc gives the last."""
    box = QMessageBox(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setWindowTitle(title)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setDetailedText(details)
    roles = QMessageBox.ButtonRole
    buttons = [box.addButton(name, roles.AcceptRole) for name in answers]
    box.setDefaultButton(buttons[0])
    box.setEscapeButton(buttons[-1])
    actions: dict[object, Callable[[], object]] = dict(zip(buttons, answers.values(), strict=True))
    box.finished.connect(lambda: actions.get(box.clickedButton(), actions[buttons[-1]])())
    box.open()
    return box
