"""One word box on the screen, with a line for each of its conditions."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QMenu, QVBoxLayout, QWidget

from corpusgui.base.language import tr
from corpusgui.gui import theme
from corpusgui.gui.box_controls import Chip, MenuChip, RangeChip, add_option, opacity
from corpusgui.gui.completer import ValueField
from corpusgui.gui.desk import Desk
from corpusgui.query import boxes, completion
from corpusgui.query.boxes import ADJACENT, ONCE, Box, Match, Range, Rule

_COMMON = ("word", "pos", "lemma", "deprel")
"""Attributes in the order in which new conditions take them."""
_LISTED = 12
_MATCHES = {
    Match.IS: (tr("is"), tr("is not")),
    Match.KIND: (tr("is a kind of"), tr("is no kind of")),
    Match.STARTS: (tr("starts with"), tr("does not start with")),
    Match.ENDS: (tr("ends with"), tr("does not end with")),
    Match.CONTAINS: (tr("contains"), tr("does not contain")),
    Match.REGEX: (tr("matches"), tr("does not match")),
}
_TIMES = {
    ONCE: tr("Once"),
    Range(0, 1): tr("Optional"),
    Range(1, None): tr("Once or more"),
    Range(0, None): tr("Any number of times, or not at all"),
}
_GAPS = {
    ADJACENT: tr("Directly after"),
    Range(0, 1): tr("Up to 1 word between"),
    Range(0, 2): tr("Up to 2 words between"),
    Range(0, 3): tr("Up to 3 words between"),
    Range(0, 5): tr("Up to 5 words between"),
    Range(0, None): tr("Anywhere later in the sentence"),
}


class Line(QObject):
    """One condition. Its widgets are cells of the card's grid, so that the lines of a card align."""

    changed = Signal()

    def __init__(self, desk: Desk, rule: Rule, parent: QWidget) -> None:
        super().__init__(parent)
        self._desk = desk
        self.rule = rule
        self.attribute = MenuChip(tr("Attribute"), self._list_attributes)
        self.attribute.quiet = False
        self.match = MenuChip(tr("Comparison"), self._list_matches, tr("How the value is compared"))
        self.field = ValueField(desk)
        self.field.setText(rule.value)
        self.field.set_attribute(rule.attribute)
        self.field.textEdited.connect(self._typed)
        self.field.chosen.connect(self._typed)
        self.remove = Chip("×", tr("Remove this condition"))
        self.widgets: tuple[QWidget, ...] = self.attribute, self.match, self.field, self.remove
        self._show()

    def discard(self) -> None:
        for widget in self.widgets:
            widget.hide()
            widget.deleteLater()
        self.deleteLater()

    def _change(self, **changes: Any) -> None:
        self.rule = replace(self.rule, **changes)
        self._show()
        self.changed.emit()

    def _typed(self, text: str) -> None:
        """A tag with others below it stands for them all, as its frequency in the offers does."""
        match = self.rule.match
        if match in (Match.IS, Match.KIND):
            match = Match.KIND if self.field.is_inner_level() else Match.IS
        self._change(value=text, match=match)

    def _show(self) -> None:
        rule, field = self.rule, self.field
        ignored = tr(", any case") * rule.ignore_case + tr(", any accents") * rule.ignore_marks
        self.attribute.show_setting(rule.attribute)
        self.match.show_setting(_MATCHES[rule.match][rule.negated] + ignored, rule.negated or bool(ignored))
        field.completes = rule.match in (Match.IS, Match.KIND, Match.STARTS)
        field.setPlaceholderText(tr("expression") if rule.match is Match.REGEX else tr("any"))
        field.setAccessibleName(f"{rule.attribute} {_MATCHES[rule.match][rule.negated]}")
        field.show_mistake(self._mistake(rule))
        field.setMinimumWidth(field.sizeHint().width())

    def _mistake(self, rule: Rule) -> str:
        return boxes.mistake(rule)

    def _list_attributes(self, menu: QMenu) -> None:
        index, current = self._desk.numbering.index, self.rule.attribute
        names = [name for name in _attributes(self._desk) if not self._mistake(Rule(name))]
        features = [name for name in names if not any(name in segment.columns for segment in index.segments)]
        columns = [name for name in names if name not in features]
        for name in columns[:_LISTED]:
            add_option(menu, name, name == current, self._set_attribute, name)
        menu.addSeparator()
        for title, group in (tr("More attributes"), columns[_LISTED:]), (tr("Features"), features):
            if group:
                submenu = menu.addMenu(title)
                for name in group:
                    add_option(submenu, name, name == current, self._set_attribute, name)

    def _set_attribute(self, name: str) -> None:
        self.field.set_attribute(name)
        self.rule = replace(self.rule, attribute=name)
        self._typed(self.rule.value)
        self._go_on()

    def _list_matches(self, menu: QMenu) -> None:
        rule = self.rule
        for negated in False, True:
            for match, texts in _MATCHES.items():
                if match is not Match.KIND or match is rule.match or completion.separator(rule.attribute):
                    text = tr("{} a regular expression", texts[negated]) if match is Match.REGEX else texts[negated]
                    current = (match, negated) == (rule.match, rule.negated)
                    add_option(menu, text, current, self._set_match, match, negated)
            menu.addSeparator()
        self._list_options(menu)

    def _list_options(self, menu: QMenu) -> None:
        case, marks = self.rule.ignore_case, self.rule.ignore_marks
        add_option(menu, tr("Ignore letter case"), case, lambda: self._change(ignore_case=not case))
        add_option(menu, tr("Ignore accents"), marks, lambda: self._change(ignore_marks=not marks))

    def _set_match(self, match: Match, negated: bool) -> None:
        self._change(match=match, negated=negated)
        self._go_on()

    def _go_on(self) -> None:
        self.field.setFocus()
        self.field.selectAll()


class LineCard(QWidget):
    """A header above a list of conditions."""

    changed = Signal()
    rearranged = Signal()
    """A line came or went."""

    def __init__(self, desk: Desk, noun: str) -> None:
        super().__init__()
        self._desk = desk
        self.lines: list[Line] = []
        self.title = theme.label("", 0.95, bold=True)
        self.key = Chip(
            tr("Key"),
            tr("Key {}", noun),
            tr("The {} that is selected in each hit, and that a replacement changes", noun),
        )
        self.key.setCheckable(True)
        self.add = Chip("+", tr("Add a condition"), tr("Add a condition (Shift+Enter)"))
        self.remove = Chip("×", tr("Remove this {}", noun))
        self._header = QHBoxLayout()
        self._header.setSpacing(2)
        self._header.addSpacing(4)
        self._header.addWidget(self.title)
        self._header.addStretch(1)
        for chip in self.key, self.add, self.remove:
            self._header.addWidget(chip)
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(1)
        self._grid.setVerticalSpacing(3)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(4, 4, 3, 6)
        layout.setSpacing(3)
        layout.addLayout(self._header)
        layout.addLayout(self._grid)
        layout.addStretch(1)
        self.key.toggled.connect(self.update)
        self.add.clicked.connect(self.add_condition)

    def focus(self) -> None:
        field = next((line.field for line in self.lines if line.rule.value), self.lines[0].field)
        field.setFocus()
        field.selectAll()

    def add_condition(self) -> None:
        self._add_line(self._next_rule())
        self.rearranged.emit()
        self.lines[-1].field.setFocus()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(opacity(self))
            painter.setPen(self._outline())
            painter.setBrush(theme.colours().band)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)

    def _outline(self) -> QPen:
        colours = theme.colours()
        return QPen(colours.accent if self.key.isChecked() else colours.tint(colours.ink, 0.25))

    def _next_rule(self) -> Rule:
        used = {line.rule.attribute for line in self.lines}
        return Rule(next((name for name in _attributes(self._desk) if name in _COMMON and name not in used), "word"))

    def _new_line(self, rule: Rule) -> Line:
        return Line(self._desk, rule, self)

    def _fill(self, rules: Iterable[Rule]) -> None:
        for rule in rules:
            self._add_line(rule)
        while len(self.lines) < 2:
            self._add_line(self._next_rule())

    def _add_line(self, rule: Rule) -> None:
        line = self._new_line(rule)
        line.changed.connect(self.changed)
        line.remove.clicked.connect(lambda: self._remove_line(line))
        row = self._grid.rowCount()
        for column, widget in enumerate(line.widgets):
            self._grid.addWidget(widget, row, column, Qt.AlignmentFlag.AlignVCenter)
            self._grid.setColumnStretch(column, int(widget is line.field))
        self.lines.append(line)

    def _remove_line(self, line: Line) -> None:
        place = self.lines.index(line)
        self.lines.remove(line)
        if not self.lines:
            self._add_line(self._next_rule())
        self.lines[min(place, len(self.lines) - 1)].field.setFocus()
        line.discard()
        self.rearranged.emit()
        self.changed.emit()


class Card(LineCard):
    def __init__(self, desk: Desk, box: Box) -> None:
        super().__init__(desk, tr("word"))
        self.gap = RangeChip(tr("Distance from the word before"), _GAPS, _gap_text, box.gap)
        """It stands before the card, so whoever lays out the cards places it."""
        self.times = RangeChip(tr("How many times this word occurs"), _TIMES, _times_text, box.times)
        self.key.setChecked(box.key)
        self._header.insertWidget(2, self.times)
        self._fill(box.rules)
        self.gap.changed.connect(self.changed)
        self.times.changed.connect(self.changed)

    @property
    def box(self) -> Box:
        return Box(tuple(line.rule for line in self.lines), self.times.value, self.gap.value, self.key.isChecked())

    @property
    def stops(self) -> list[QWidget]:
        """The order of Tab."""
        lines = [widget for line in self.lines for widget in line.widgets]
        return [self.gap, self.times, self.key, *lines, self.add, self.remove]

    def set_number(self, number: int) -> None:
        self.title.setText(tr("Word {}", number))
        self.setAccessibleName(self.title.text())
        self.gap.setVisible(number > 1)


def _attributes(desk: Desk) -> list[str]:
    names = desk.numbering.index.attributes
    return [*(name for name in _COMMON if name in names), *(name for name in names if name not in _COMMON)]


def _span(value: Range) -> str:
    least, most = value
    return f"{least}+" if most is None else str(least) if least == most else f"{least}–{most}"


def _times_text(value: Range) -> str:
    return {ONCE: tr("once"), Range(0, 1): tr("optional")}.get(value) or tr("{} times", _span(value))


def _gap_text(value: Range) -> str:
    return {ADJACENT: tr("then"), Range(0, None): tr("later")}.get(value) or tr("{}\nbetween", _span(value))
