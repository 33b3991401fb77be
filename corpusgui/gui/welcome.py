"""The first screen, while no corpus is open."""

from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QListWidgetItem, QPushButton, QVBoxLayout, QWidget

from corpusgui.base.language import tr
from corpusgui.gui import analysing, settings, theme
from corpusgui.gui.tables import soften_selection, swallow_second_click

if TYPE_CHECKING:
    from corpusgui.gui.window import Window


class Welcome(QWidget):
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.folder, self.file, self.sample = map(
            QPushButton, (tr("Open a folder…"), tr("Open a file…"), tr("Open the sample"))
        )
        self.text = QPushButton(tr("New from text…"))
        self.text.clicked.connect(lambda: analysing.from_text(cast("Window", self.window())))
        self.recent = QListWidget()
        self.recent.setAccessibleName(tr("Recent corpora"))
        self.recent.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.recent.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.recent.setFixedHeight(230)
        self.recent.setSpacing(2)
        soften_selection(self.recent)
        self._recent_title = theme.heading(tr("Recent"))
        self._status = theme.label(scale=1.1)
        buttons = QHBoxLayout()
        for button in self.folder, self.file, self.text, self.sample:
            button.setMinimumHeight(36)
            buttons.addWidget(button)
        column = QWidget()
        column.setFixedWidth(540)
        inner = QVBoxLayout(column)
        inner.addWidget(theme.label("corpusgui", 2.4, bold=True))
        inner.addWidget(theme.label(tr("Search and correct annotated corpora, in their own files."), 1.15))
        inner.addWidget(
            theme.label(
                tr("CoNLL-U, CaboCha, KNP, MeCab, TEI, TIGER, brackets, vertical files and any XML"), quiet=True
            )
        )
        inner.addSpacing(18)
        inner.addLayout(buttons)
        inner.addSpacing(10)
        for widget in self._status, self._recent_title, self.recent:
            inner.addWidget(widget)
        layout = QVBoxLayout(self)
        layout.addStretch(2)
        layout.addWidget(column, alignment=Qt.AlignmentFlag.AlignHCenter)
        layout.addStretch(3)
        self.recent.itemClicked.connect(self._choose)
        self.recent.itemActivated.connect(self._choose)
        self.show_state(None)

    def show_state(self, opening: Path | None) -> None:
        self._status.setText(tr("Opening {}…", opening.name) if opening else "")
        self._status.setVisible(bool(opening))
        self.recent.clear()
        for path in map(Path, settings.load("recent", [])):
            item = QListWidgetItem(f"{path.name}\n{path.parent}", self.recent)
            item.setData(Qt.ItemDataRole.UserRole, str(path))
        for widget in self._recent_title, self.recent:
            widget.setVisible(bool(self.recent.count()) and not opening)

    def _choose(self, item: QListWidgetItem) -> None:
        swallow_second_click(self.window())
        self.chosen.emit(Path(item.data(Qt.ItemDataRole.UserRole)))
