"""The list of a grammar's rules."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import Qt, Signal

from corpusgui.assist.rules import notation
from corpusgui.assist.rules.grammar import Grammar, Rule
from corpusgui.assist.rules.scoring import Score
from corpusgui.base.language import tr
from corpusgui.gui import theme
from corpusgui.gui.tables import ALIGNMENT, DISPLAY, FOREGROUND, LEFT, RIGHT, TOOLTIP, ListModel, ModelIndex

NAME, LEVEL, STRUCTURE, CONTEXT, SUPPORT, PRECISION, EXAMPLES, EXCEPTIONS = range(8)
_CHECK = int(Qt.ItemDataRole.CheckStateRole)
KINDS: dict[str, Callable[[Rule, Score | None], bool]] = {
    tr("Building rules"): lambda rule, _: not rule.link,
    tr("With exceptions"): lambda rule, score: bool(score and score.count(rule.name, False)),
    tr("Underspecified"): lambda rule, _: rule.underspecified,
    tr("Link rules"): lambda rule, _: bool(rule.link),
    tr("Switched off"): lambda rule, _: not rule.on,
    tr("All rules"): lambda rule, _: True,
}


class Row(NamedTuple):
    rule: Rule
    level: int
    structure: str
    context: str


def rows_of(grammar: Grammar) -> list[Row]:
    return [
        Row(rule, number, notation.structure_text(rule), notation.context_text(rule))
        for number, level in enumerate(grammar.levels, 1)
        for rule in level.rules
    ]


class RuleList(ListModel[Row]):
    switched = Signal(str, bool)
    headers = (
        tr("Rule"),
        tr("Level"),
        tr("Structure"),
        tr("Context"),
        tr("Support"),
        tr("Precision"),
        tr("Examples"),
        tr("Exceptions"),
    )
    alignments = (LEFT, LEFT, LEFT, LEFT, RIGHT, RIGHT, RIGHT, RIGHT)
    score: Score | None = None

    def value(self, row: Row, column: int) -> Any:
        """-1 stands for a figure that is not known."""
        rule = row.rule
        if column >= EXAMPLES:
            return self.score.count(rule.name, column == EXAMPLES) if self.score and rule.on and not rule.link else -1
        value = (rule.line, *row[1:], rule.support, rule.precision)[column]
        return -1 if value is None else value

    def data(self, index: ModelIndex, role: int = DISPLAY) -> Any:
        row, column = self.row(index.row()), index.column()
        if role == _CHECK and column == NAME:
            return Qt.CheckState.Checked if row.rule.on else Qt.CheckState.Unchecked
        if role == ALIGNMENT:
            return self.alignments[column]
        if role == FOREGROUND:
            return theme.colours().quiet if not row.rule.on or column in (LEVEL, CONTEXT) else None
        if role == TOOLTIP and column in (STRUCTURE, CONTEXT):
            return theme.tooltip(f"{row.structure} {row.context}")
        if role != DISPLAY:
            return None
        value = row.rule.name if column == NAME else self.value(row, column)
        if isinstance(value, str):
            return value
        return "" if value < 0 else f"{value:.1f}  " if column == PRECISION else f"{value:,}  "

    def flags(self, index: ModelIndex) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsUserCheckable if index.column() == NAME else flags

    def setData(self, index: ModelIndex, value: Any, role: int = _CHECK) -> bool:
        rule = self.row(index.row()).rule
        self.switched.emit(rule.name, not rule.on)
        return True
