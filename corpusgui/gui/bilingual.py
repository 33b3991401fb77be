"""The concordance with the translation beside each hit."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QModelIndex, QRect
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from corpusgui.base.language import marked, tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count
from corpusgui.gui import controls, theme
from corpusgui.gui.concordance import Concordance
from corpusgui.gui.pair_desk import PairDesk
from corpusgui.gui.tables import DISPLAY, LEFT, TOOLTIP, LongTable, ModelIndex, PagedModel
from corpusgui.model.text import is_unspaced
from corpusgui.parallel.aligner import Aligned, Beside
from corpusgui.query import parser, tables
from corpusgui.query.hits import Hit, Hits


class Row(NamedTuple):
    hit: Hit
    sides: tuple[Beside, Beside]


class BilingualModel(PagedModel[Row]):
    headers = tr("Sentence"), tr("Source"), tr("Translation")

    def __init__(self) -> None:
        super().__init__()
        self.hits: Hits | None = None
        self.aligned: Aligned | None = None

    def fetch(self, start: int, end: int) -> Sequence[Row]:
        assert self.hits is not None
        index, aligned = self.hits.origin.index, self.aligned
        is_current = aligned and len(aligned.pairing.partners) == index.sentences
        return [
            Row(hit, (Beside(words, hit.marked), aligned.beside(hit) if aligned and is_current else Beside((), set())))
            for hit in self.hits[start:end]
            for words in [index.columns_of(hit.number)["word"]]
        ]

    def data(self, index: ModelIndex, role: int = DISPLAY) -> Any:
        if role not in (DISPLAY, TOOLTIP):
            return None
        hit, sides = self.row(index.row())
        text = " ".join(sides[index.column() - 1].words) if index.column() else hit.sentence
        return text if role == DISPLAY else theme.tooltip(text)


class _Delegate(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        """The marked words are kept in view, however long the sentence."""
        model, colours, box, metrics = index.model(), theme.colours(), option.rect, option.fontMetrics
        assert isinstance(model, BilingualModel)
        is_selected = option.state & QStyle.StateFlag.State_Selected
        painter.fillRect(box, colours.selected if is_selected else colours.band if index.row() % 2 else colours.paper)
        box = box.adjusted(4, 0, -8, 0)
        if not index.column():
            painter.setPen(colours.quiet)
            painter.drawText(box, LEFT, index.data())
            return
        words, chosen = model.row(index.row()).sides[index.column() - 1]
        gap = 0 if is_unspaced(words) else metrics.horizontalAdvance(" ")
        widths = [metrics.horizontalAdvance(word) + gap for word in words]
        before = sum(widths[: min(chosen, default=0)])
        x = box.left() - max(min(before - box.width() // 3, sum(widths) - box.width()), 0)
        painter.save()
        painter.setClipRect(box)
        painter.setPen(colours.ink)
        for token, (word, width) in enumerate(zip(words, widths, strict=True)):
            if token in chosen:
                painter.fillRect(QRect(x - gap // 2, box.top() + 3, width, box.height() - 6), colours.hit)
            painter.drawText(QRect(x, box.top(), width + 4, box.height()), LEFT, word)
            x += width
        painter.restore()


class BilingualPanel(QWidget):
    def __init__(self, pairs: PairDesk, concordance: Concordance) -> None:
        super().__init__()
        self._pairs, self._desk, self._concordance = pairs, pairs.desk, concordance
        self._work = controls.Latest(self._desk)
        self.model = BilingualModel()
        self.table = LongTable(self.model, tr("Bilingual concordance"))
        self.table.exporter = self._export
        self.table.setItemDelegate(_Delegate(self.table))
        self.table.setColumnWidth(0, 96)
        self.table.stretch(1, 2)
        self.summary = controls.summary()
        self.way = controls.combo(tr("Condition"), {tr("Translation has"): False, tr("Translation lacks"): True}, 170)
        self.other = controls.field(tr("Query on the translation"), tr("words, CQL or a tree pattern"), self.search)
        self.other.setFixedWidth(230)
        work_list = controls.button(tr("To the concordance"), self._hand_over, tr("To sort and correct these hits"))
        widgets = self.summary, self.way, self.other, work_list, controls.button(tr("Export…"), self._export)
        controls.stack(self, controls.bar(*widgets), self.table)
        self.way.activated.connect(lambda: self.search())
        self.table.selectionModel().currentRowChanged.connect(self._show_row)
        concordance.model.modelReset.connect(self.search)
        pairs.changed.connect(self._follow)
        self._follow()

    def search(self) -> None:
        hits, translator = self._concordance.model.hits, self._pairs.translator
        text, without = self.other.text().strip(), self.way.currentData()
        self._work.stop()
        if hits is None or not (translator and self._pairs.aligned):
            self._show(
                None, self._pairs.problem or tr("Search above, and each hit is shown here with its translation.")
            )
            return

        def work(progress: Progress) -> Hits:
            return translator.aligner.parallel.narrowed(hits, text and parser.from_words(text), without, progress)

        self._work.start(
            tr("Searching"), work, self._show, lambda e: self._show(None, controls.explained(self._desk, e))
        )

    def _follow(self) -> None:
        had, self.model.aligned = self.model.aligned, self._pairs.aligned
        if had and self.model.aligned:
            self.model.forget()
        else:
            self.search()

    def _show(self, hits: Hits | None, why_not: str = tr("No hits.")) -> None:
        self.model.hits, self.table.empty_text = hits, why_not
        self.model.reset(len(hits or ()))
        self.summary.setText("" if hits is None else count(len(hits), "hit"))

    def _show_row(self, index: QModelIndex) -> None:
        if index.isValid() and self.model.hits is not None and self.model.hits.origin is self._desk.numbering:
            hit = self.model.row(index.row()).hit
            self._desk.show(hit.number, sorted(hit.marked), hit.target)

    def _hand_over(self) -> None:
        if self.model.hits is not None:
            text, lacks = self.other.text(), self.way.currentData()
            condition = tr("whose translation lacks {}", text) if lacks else tr("whose translation has {}", text)
            self._desk.hits_found.emit(self.model.hits, condition if text else "")

    def _export(self) -> None:
        hits, aligned = self.model.hits, self.model.aligned

        def write(path: Path, format: str, progress: Progress) -> None:
            assert hits is not None and aligned
            tables.save(path, format, *aligned.table(hits, progress), title=hits.query)

        if hits is not None and aligned:
            controls.export(self._desk, self, marked("bilingual concordance"), {tr("All rows"): write})
