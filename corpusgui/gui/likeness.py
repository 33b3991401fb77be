"""The ticks of "find others like this". Each change searches again."""

from itertools import groupby

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QScrollArea, QSizePolicy, QToolButton, QWidget

from corpusgui.base.language import tr
from corpusgui.gui import theme
from corpusgui.query.likeness import Likeness, Property

_ROWS_SHOWN = 4


class LikenessPanel(QFrame):
    changed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._likeness: Likeness | None = None
        self.ticks: list[tuple[Property, QToolButton]] = []
        self._area = QScrollArea(widgetResizable=True)
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._area.setFrameShape(QFrame.Shape.NoFrame)
        close = QToolButton(autoRaise=True)
        close.setText("✕")
        close.setAccessibleName(tr("Close"))
        close.clicked.connect(self.hide)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(6, 0, 2, 2)
        layout.addWidget(theme.label(tr("What matters:"), quiet=True))
        layout.addWidget(self._area, 1)
        layout.addWidget(close)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.hide()

    @property
    def pattern(self) -> str:
        chosen = (own for own, button in self.ticks if button.isChecked())
        return self._likeness.pattern(chosen) if self._likeness else ""

    def offer(self, likeness: Likeness) -> None:
        self._likeness, self.ticks = likeness, []
        theme.set_sheet(rows := QWidget(), _sheet)
        grid = QGridLayout(rows)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(3)
        grid.setColumnStretch(1, 1)
        ordered = sorted(likeness.properties, key=lambda own: own.node)
        for row, (node, properties) in enumerate(groupby(ordered, lambda own: own.node)):
            grid.addWidget(theme.label(f"{node}  {likeness.subjects[node][:14]}", bold=True), row, 0)
            grid.addLayout(line := QHBoxLayout(), row, 1)
            line.setSpacing(4)
            for own in properties:
                line.addWidget(self._tick(own))
            line.addStretch()
        self._area.setWidget(rows)
        size = rows.sizeHint()
        bar = self._area.horizontalScrollBar().sizeHint().height() * (size.width() > self.parentWidget().width() - 140)  # type: ignore[union-attr]
        self._area.setFixedHeight(size.height() * min(_ROWS_SHOWN, grid.rowCount()) // grid.rowCount() + bar + 2)
        self.show()
        self.changed.emit(self.pattern)

    def _tick(self, own: Property) -> QToolButton:
        button = QToolButton()
        button.setCheckable(True)
        button.setFont(theme.font(0.95))

        def label(ticked: bool) -> None:
            button.setText("✓ " * ticked + own.title[:40].replace("&", "&&"))

        button.toggled.connect(label)
        button.setChecked(own.usual)
        label(own.usual)
        button.clicked.connect(lambda: self.changed.emit(self.pattern))
        self.ticks.append((own, button))
        return button


def _sheet(colours: theme.Colours) -> str:
    return (
        f"QToolButton {{ border: 1px solid {colours.tint(colours.ink, 0.25).name()}; border-radius: 9px;"
        f" padding: 1px 6px; color: {colours.quiet.name()}; background: {colours.paper.name()} }}"
        f"QToolButton:checked {{ color: {colours.ink.name()}; background: {colours.selected.name()} }}"
        f"QToolButton:checked {{ border-color: {colours.accent.name()} }}"
    )
