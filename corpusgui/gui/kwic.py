"""The rows of the concordance, and how they are painted."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import count
from typing import Any

import numpy as np
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from corpusgui.base.errors import CorpusError
from corpusgui.base.language import tr
from corpusgui.corpus import review
from corpusgui.gui import theme
from corpusgui.gui.desk import Desk
from corpusgui.gui.tables import DISPLAY, LEFT, RIGHT, TOOLTIP, LongTable, ModelIndex, PagedModel
from corpusgui.model.change import Difference, compare_values
from corpusgui.model.features import ABSENT
from corpusgui.model.text import is_unspaced
from corpusgui.model.units import HIDDEN
from corpusgui.query.hits import Excerpt, Hit, Hits

TICK, PLACE, BEFORE, KEY, AFTER, TAG = range(6)

_CENTRE = Qt.AlignmentFlag.AlignCenter
_SELECTED = QStyle.StateFlag.State_Selected
_RESTATED = {"pos", "chunk", "msd"}
_HEADERS = ("", tr("Sentence"), tr("Left context"), tr("Key"), tr("Right context"), tr("Tag"))
_ALIGNMENTS = (_CENTRE, LEFT, RIGHT, _CENTRE, LEFT, LEFT)
_CONTEXT = 30
_GAP = 7


class Line:
    def __init__(self, hits: Hits, place: int, hit: Hit, tag: str, edited: bool, is_gone: bool) -> None:
        self.hit = hit
        self.is_gone = is_gone
        self.tag = tag
        self.words = self.tags = Excerpt([], [], [])
        """Filled only if the words are painted one by one."""
        self.gap = _GAP
        self.values: Sequence[str] = ()
        self._hits, self._place, self._edited = hits, place, edited

    @cached_property
    def corrections(self) -> list[Difference]:
        """What has changed in the sentence since the search; at the hit first."""
        if not self._edited or self.is_gone:
            return []
        old, new = self._hits.values_when_found(self._place), self._hits.origin.index.columns_of(self.hit.number)
        if len(old["word"]) != len(new["word"]):
            return [_resegmented(old["word"], new["word"], self.hit)]
        found = []
        for name in sorted({*old, *new} - _RESTATED, key=lambda name: (name == "deps", name)):
            nothing = [ABSENT] * len(new["word"])
            for token, (was, now) in enumerate(zip(old.get(name, nothing), new.get(name, nothing), strict=False)):
                if was != now:
                    found += compare_values(token, name, was, now)
        # Of chunk heads, the index keeps only the encoded units.
        named = [difference for difference in found if not difference.name.startswith(HIDDEN)]
        named = named or [Difference(own.token, tr("chunk head"), "", tr("changed")) for own in found[:1]]
        return sorted(named, key=lambda own: (own.token not in self.hit.marked, abs(own.token - self.hit.target)))

    @property
    def is_corrected(self) -> bool:
        """Whether the hit itself has changed, and not just its sentence."""
        return bool(self.corrections) and self.corrections[0].token in self.hit.marked


class KwicModel(PagedModel[Line]):
    numeric = ()

    def __init__(self) -> None:
        super().__init__()
        self.hits: Hits | None = None
        self.ticks = np.zeros(0, bool)
        self.under_words = ""
        """The attribute that is shown under the words, if any."""

        self.shown: list[str] = []
        """The keys that have a column of their own."""
        self.show(None)

    def show(self, hits: Hits | None, ticks: Any = None) -> None:
        self.hits = hits
        self.ticks = np.zeros(len(hits or ()), bool) if ticks is None else ticks
        self.shown = [key for key in self.shown if hits is not None and _applies(key, hits)]
        self.columns()
        self.reset(len(self.ticks))

    def columns(self) -> None:
        self.headers, self.alignments = (*_HEADERS, *self.shown), (*_ALIGNMENTS, *[LEFT] * len(self.shown))

    def toggle(self, row: int, since: int | None = None) -> None:
        """With `since`, the rows from there on become as this one does."""
        first, last = sorted((row, row if since is None else since))
        self.ticks[first : last + 1] = not self.ticks[row]
        self.dataChanged.emit(self.index(first, TICK), self.index(last, TICK))

    def show_sentence(self, desk: Desk, row: int) -> bool:
        """Whether the row still has one."""
        if self.hits is None or self.hits.origin is not desk.numbering:
            return False
        line = self.row(row)
        if line.is_gone:
            desk.show(line.hit.number)
            desk.said.emit(tr("The words of this hit have been deleted."))
        else:
            desk.show(line.hit.number, sorted(line.hit.marked), line.hit.target)
        return not line.is_gone

    def colour(self, row: int, column: int) -> QColor:
        """Of a column other than the words."""
        colours, line = theme.colours(), self.row(row)
        if column != TAG or line.is_gone:
            return colours.quiet
        return colours.accent if line.is_corrected else colours.tag(line.tag)

    def fetch(self, start: int, end: int) -> Sequence[Line]:
        assert self.hits is not None
        hits = self.hits[start:end]
        rows = zip(hits, hits.excerpts("pos", 0), hits.edited(), hits.gone(), strict=True)
        lines = [
            Line(hits, n, hit, "" if gone else tags.key[hit.target - hit.start], edited, gone)
            for n, (hit, tags, edited, gone) in enumerate(rows)
        ]
        for line, *values in zip(lines, *map(hits.values, self.shown), strict=True):
            line.values = values
        under = self.under_words and hits.origin.index.attribute(self.under_words)
        if under or hits.nodes:
            excerpts = hits.excerpts("word", _CONTEXT), hits.excerpts(under or "word", _CONTEXT)
            for line, words, tags in zip(lines, *excerpts, strict=True):
                line.words = words
                line.tags = Excerpt._make([_short(tag) if under else "" for tag in part] for part in tags)
                line.gap = _GAP if under else 0 if is_unspaced(words.left + words.key + words.right) else 4
        return lines

    def data(self, index: ModelIndex, role: int = DISPLAY) -> Any:
        if role not in (DISPLAY, TOOLTIP):
            return None
        line, column = self.row(index.row()), index.column()
        hit = line.hit
        if role == TOOLTIP:
            corrections = "\n".join(
                tr("token {}: ", d.token + 1) * (d.token >= 0) + str(d) for d in line.corrections[:12]
            )
            return theme.tooltip(
                {PLACE: f"{hit.file}\n{hit.document}\n{hit.sentence}", TAG: corrections or line.tag}.get(column, "")
            )
        if line.is_gone:
            return {KEY: tr("(deleted)"), TAG: f"✎ {tr('deleted')}"}.get(column, "")
        if column == TAG:
            return _correction(line) or line.tag
        name = f"{hit.document} {hit.sentence}" if hit.sentence.isdecimal() else hit.sentence
        return ("", name, hit.left, hit.key, hit.right, "", *line.values)[column]


class KwicDelegate(QStyledItemDelegate):
    def __init__(self, model: KwicModel, view: LongTable) -> None:
        super().__init__(view)
        self._model = model
        self._plain, self._bold, self._small = theme.font(1.08), theme.font(1.08, bold=True), theme.font(0.88)
        self._metrics = {id(font): QFontMetrics(font) for font in (self._plain, self._bold, self._small)}

    def key_width(self, line: Line) -> int:
        if not line.words.key:
            return self._metrics[id(self._bold)].horizontalAdvance(line.hit.key)
        return sum(
            self._token_width(*pair, True) + line.gap for pair in zip(line.words.key, line.tags.key, strict=True)
        )

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        colours, box, row, column = theme.colours(), option.rect, index.row(), index.column()
        line = self._model.row(row)
        if option.state & _SELECTED:
            painter.fillRect(box, colours.selected)
        elif row % 2:
            painter.fillRect(box, colours.band)
        inner = box.adjusted(4, 0, -4, 0)
        if column == TICK:
            self._tick(painter, box, bool(self._model.ticks[row]))
            if line.is_corrected:
                painter.fillRect(QRect(box.left(), box.top(), 3, box.height()), colours.accent)
        elif column == PLACE or column >= TAG or line.is_gone:
            painter.setPen(self._model.colour(row, column))
            alignment = self._model.alignments[column]
            self._text(painter, inner, self._model.data(index), self._small, alignment, cut_left=column == PLACE)
        elif line.words.key:
            self._tokens(painter, inner, line, column)
        else:
            painter.setPen(colours.ink)
            text = (line.hit.left[-300:], line.hit.key, line.hit.right[:300])[column - BEFORE]
            font = self._bold if column == KEY else self._plain
            self._text(painter, inner, text, font, self._model.alignments[column], cut_left=column == BEFORE)

    def _tick(self, painter: QPainter, box: QRect, ticked: bool) -> None:
        """The style's own box can hardly be seen on a dark row."""
        colours, square = theme.colours(), QRect(box.center().x() - 4, box.center().y() - 6, 12, 12)
        painter.fillRect(square, colours.accent if ticked else colours.paper)
        painter.setPen(colours.accent if ticked else colours.tint(colours.ink, 0.35))
        painter.drawRect(square)
        if ticked:
            painter.setPen(colours.paper)
            painter.setFont(self._small)
            painter.drawText(square.adjusted(0, 0, 1, 1), _CENTRE, "✓")

    def _text(
        self, painter: QPainter, box: QRect, text: str, font: Any, alignment: Qt.AlignmentFlag, cut_left: bool
    ) -> None:
        mode = Qt.TextElideMode.ElideLeft if cut_left else Qt.TextElideMode.ElideRight
        painter.setFont(font)
        painter.drawText(box, alignment, self._metrics[id(font)].elidedText(text, mode, box.width()))

    def _token_width(self, word: str, tag: str, bold: bool) -> int:
        word_width = self._metrics[id(self._bold if bold else self._plain)].horizontalAdvance(word)
        return max(word_width, min(self._metrics[id(self._small)].horizontalAdvance(tag) + 1, 110))

    def _tokens(self, painter: QPainter, box: QRect, line: Line, column: int) -> None:
        """Word by word outwards from the key, each with its tag under it and its mark."""
        colours, part, hit = theme.colours(), column - BEFORE, line.hit
        upper = box.height() // 2 if self._model.under_words else box.height()
        first = (hit.start - len(line.words.left), hit.start, hit.end)[part]
        tokens: Iterable[tuple[int, str, str]] = zip(count(first), line.words[part], line.tags[part])
        x = box.left() + (max(box.width() - self.key_width(line), 0) // 2 if column == KEY else 0)
        if column == BEFORE:
            tokens, x = reversed(list(tokens)), box.right()
        marked = hit.marked if hit.nodes else ()
        painter.save()
        painter.setClipRect(box)
        for token, word, tag in tokens:
            width = self._token_width(word, tag, column == KEY) + line.gap
            left = x - width if column == BEFORE else x
            if token in marked:
                painter.fillRect(QRect(left, box.top() + 3, width, upper - 5), colours.hit)
            painter.setPen(colours.ink)
            painter.setFont(self._bold if column == KEY else self._plain)
            painter.drawText(QRect(left - 2, box.top(), width + 4, upper), _CENTRE, word)
            if tag:
                painter.setPen(colours.tag(tag))
                self._text(
                    painter, QRect(left + 2, box.top() + upper, width - 4, upper - 2), tag, self._small, _CENTRE, False
                )
            x = left if column == BEFORE else x + width
            if not box.left() < x < box.right():
                break
        painter.restore()


def _applies(key: str, hits: Hits) -> bool:
    try:
        hits[:0].values(key)
    except CorpusError:
        return False
    return True


def _correction(line: Line) -> str:
    if not line.is_corrected:
        return tr("{}  (✎ nearby)", line.tag) if line.corrections else ""
    first = line.corrections[0]
    if first.token == line.hit.target and first.new == line.tag:
        return tr("✎ {} (was {})", first.new, first.old)
    return f"✎ {first.name} {first.new}"


def _resegmented(old: Sequence[str], new: Sequence[str], hit: Hit) -> Difference:
    """At the hit if it lies where the tokens differ."""
    runs = [(was, now) for was, now in review.aligned(old, new) if len(was) != len(now)]
    was, now = min(runs, key=lambda run: (not hit.marked.intersection(run[1]), abs(run[1].start - hit.target)))
    words = " + ".join(old[at] for at in was), " + ".join(new[at] for at in now) or tr("deleted")
    return Difference(min(hit.marked.intersection(now), default=-1), tr("tokens"), *words)


def familiarity(name: str) -> tuple[int, bool]:
    """Sorts attributes with the common ones first, and single features last."""
    common = ("word", "lemma", "pos", "deprel")
    return common.index(name) if name in common else len(common), name[:1].isupper()


def _short(tag: str) -> str:
    """Under a word there is room for two levels of a Japanese tag."""
    return tag if tag.isascii() else "-".join(tag.split("-")[:2])
