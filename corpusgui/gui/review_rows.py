"""The two lists of the review queue: its suggestions, and the examples for one of them."""

import heapq
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from corpusgui.assist.reviewing import ReviewQueue, readable
from corpusgui.assist.suggestions import Suggestion, column_of, differing, node_names
from corpusgui.base.language import tr
from corpusgui.gui import theme
from corpusgui.gui.tables import DISPLAY, FOREGROUND, LEFT, RIGHT, TOOLTIP, LongTable, ModelIndex, PagedModel
from corpusgui.index.index import Index
from corpusgui.model import features
from corpusgui.model.direction import is_right_to_left
from corpusgui.model.features import ABSENT, BUNDLES
from corpusgui.model.text import is_unspaced

_CONTEXT = 12
MARKS = {
    "accepted": "✓ " + tr("accepted"),
    "dismissed": "✕ " + tr("dismissed"),
    "checked": tr("checked"),
    "stale": tr("changed"),
}


class Line(NamedTuple):
    cells: Sequence[str]
    """Those after the words."""
    words: Sequence[str]
    token: int
    is_settled: bool = False

    def parts(self) -> tuple[str, str, str]:
        before, after = self.words[: self.token][-_CONTEXT:], self.words[self.token + 1 :][:_CONTEXT]
        word = "".join(self.words[self.token :][:1])
        space = "" if is_unspaced([*before, word, *after]) else " "
        return space.join(before), word, space.join(after)


class Lines(PagedModel[Line]):
    def data(self, index: ModelIndex, role: int = DISPLAY) -> Any:
        line, column = self.row(index.row()), index.column()
        if role == FOREGROUND:
            return theme.colours().quiet if line.is_settled else None
        if role not in (DISPLAY, TOOLTIP):
            return None
        text = line.cells[column - 1] if column else "{} [{}] {}".format(*line.parts()).strip()
        return text if role == DISPLAY else theme.tooltip(text)


class Suggestions(Lines):
    numeric = (3,)
    headers = (tr("Word"), tr("Attribute"), tr("Change"), tr("Score"))

    def __init__(self) -> None:
        super().__init__()
        self.queue: ReviewQueue | None = None
        self.order: list[int] = []
        """The queue's rows that make the whole list."""
        self.rows = self.order
        """Those on show: the whole list, or some like rows."""
        self.pending: dict[int, str] = {}
        """The states that rows will have once the work under way is done."""
        self.skipped: set[int] = set()

    def state(self, row: int) -> str:
        assert self.queue is not None
        return self.pending.get(row) or self.queue.states[row]

    def like(self, row: int) -> list[int]:
        assert self.queue is not None
        alike = set(self.queue.like(row))
        return [own for own in self.order if own in alike]

    def rerank(self, ranked: Sequence[int], seen: int, current: int | None) -> None:
        """Follow a later ranking, below the first `seen` rows.

        Rows that have been dealt with stay listed, and no rival for the same token joins them. Those like the
        `current` row neither come nor go, since one key takes them all.
        """
        assert self.queue is not None
        own = self.queue.suggestions
        fixed = {*self.order[:seen], *self.skipped, *(() if current is None else self.queue.like(current))}
        kept = [row for row in self.order if row in fixed or self.state(row) != "open"]
        taken = {own[row][:2] for row in kept}
        others = [row for row in ranked if row not in fixed and own[row][:2] not in taken]
        self.order[seen:] = heapq.merge(kept[seen:], others, key=lambda row: -own[row].score)
        self.resize(len(self.rows))

    def fetch(self, start: int, end: int) -> Sequence[Line]:
        assert self.queue is not None
        lines = []
        for row in self.rows[start:end]:
            own, state = self.queue.suggestions[row], self.state(row)
            score = MARKS.get(state) or (tr("skipped") if row in self.skipped else f"{own.score:.2f}")
            cells = own.attribute, _boundary(own) or " → ".join(self.queue.values(row)), score
            lines.append(Line(cells, self.queue.words(row), own.token, state != "open"))
        return lines


def _boundary(own: Suggestion) -> str:
    """In words, for a chunk's IOB tag that changes between I and B."""
    (old, *_), (new, _, label) = own.current.partition("-"), own.proposed.partition("-")
    if own.edit and (old, new) == ("I", "B"):
        return tr("split off as {}", label) if label else tr("split here")
    return tr("join the one before") if own.edit and (old, new) == ("B", "I") else ""


class Examples(Lines):
    headers = (tr("Examples"), tr("Value"))

    def __init__(self) -> None:
        super().__init__()
        self._lines: list[Line] = []

    def show_for(self, suggestion: Suggestion, index: Index) -> None:
        name, examples = suggestion.attribute, [own for own in suggestion.examples if own[0] < index.sentences]
        numbers = np.array([number for number, _ in examples], np.int64)
        columns = (column_of(index, own, numbers) for own in ("word", index.attribute(name) or ""))
        self._lines = []
        for (_, token), words, values, nodes in zip(examples, *columns, node_names(index, numbers), strict=True):
            value = readable(name, "".join(values[token:][:1]), nodes)
            if name in BUNDLES:
                doubted = features.pairs("|".join(differing(suggestion.current, suggestion.proposed)))
                value = "|".join(own for own in value.split("|") if own.partition("=")[0] in doubted) or ABSENT
            self._lines.append(Line([value], words, token))
        self.reset(len(self._lines))

    def fetch(self, start: int, end: int) -> Sequence[Line]:
        return self._lines[start:end]


class InContext(QStyledItemDelegate):
    """Paints a word in the middle of its cell, with what fits of its sentence on either side."""

    def __init__(self, model: Lines, view: LongTable) -> None:
        super().__init__(view)
        self._model = model
        view.setItemDelegateForColumn(0, self)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        line, colours, box = self._model.row(index.row()), theme.colours(), option.rect.adjusted(6, 0, -6, 0)
        before, word, after = line.parts()
        bold, modes = QFont(option.font), Qt.TextElideMode
        bold.setBold(True)
        width = min(QFontMetrics(bold).horizontalAdvance(word) + 10, box.width())
        side = (box.width() - width) // 2
        left, right = (after, before) if is_right_to_left(line.words) else (before, after)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, colours.selected)
        for text, start, room, font, alignment, mode in (
            (left, 0, side, option.font, RIGHT, modes.ElideLeft if left is before else modes.ElideRight),
            (word, side, width, bold, Qt.AlignmentFlag.AlignCenter, modes.ElideRight),
            (right, side + width, side, option.font, LEFT, modes.ElideRight if left is before else modes.ElideLeft),
        ):
            painter.setFont(font)
            painter.setPen(colours.quiet if line.is_settled else colours.accent if font is bold else colours.ink)
            shown = QFontMetrics(font).elidedText(text, mode, room)
            painter.drawText(QRect(box.left() + start, box.top(), room, box.height()), alignment, shown)
        painter.restore()


def fit(table: LongTable, least: Sequence[str]) -> None:
    """Make each column after the words as wide as nine in ten of its first rows need, and as one of these texts."""
    model, metrics = table.model(), table.fontMetrics()
    for column in range(1, model.columnCount()):
        texts = (model.index(row, column).data() for row in range(min(model.rowCount(), 64)))
        widths = sorted(map(metrics.horizontalAdvance, texts))
        width = max([metrics.horizontalAdvance(least[column]), *widths[: len(widths) - len(widths) // 10]])
        table.setColumnWidth(column, min(width + 14, 14 * metrics.height()))
