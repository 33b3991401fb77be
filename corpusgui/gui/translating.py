"""Translating a sentence, and seeing which example gave each part."""

from functools import partial
from typing import Any

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QSplitter, QWidget

from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.gui import controls, theme
from corpusgui.gui.pair_canvas import PairCanvas, Picture, Word, colour
from corpusgui.gui.pair_desk import PairDesk
from corpusgui.gui.tables import DISPLAY, FOREGROUND, TOOLTIP, LongTable, ModelIndex, PagedModel
from corpusgui.parallel import decoding, trees
from corpusgui.parallel.combining import Option
from corpusgui.parallel.examples import Span
from corpusgui.parallel.matching import HYPERNYM, SPELLING, SYNONYM
from corpusgui.parallel.pairing import Pairing
from corpusgui.parallel.translator import Part, Translation, origin_of

_OFFERED = 12
_WAYS = {SPELLING: tr("by spelling: "), SYNONYM: tr("by synonym: "), HYPERNYM: tr("by hypernym: ")}
_WELCOME = tr("Type a sentence above, and press Enter. The corpus and its translation are the examples.")


class PartsModel(PagedModel[tuple[str, ...]]):
    headers = tr("Part"), tr("Translation"), tr("Taken from")

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[tuple[str, ...]] = []
        self.colours: list[QColor] = []

    def fetch(self, start: int, end: int) -> list[tuple[str, ...]]:
        return self.rows[start:end]

    def data(self, index: ModelIndex, role: int = DISPLAY) -> Any:
        text = self.rows[index.row()][index.column()]
        if role == FOREGROUND:
            return self.colours[index.row()] if index.column() < 2 else None
        return text if role == DISPLAY else theme.tooltip(text) if role == TOOLTIP else None


class TranslationPanel(QWidget):
    def __init__(self, pairs: PairDesk) -> None:
        super().__init__()
        self._pairs, self._desk = pairs, pairs.desk
        self._work = controls.Latest(self._desk)
        self._sentence = ""
        self._chosen: dict[Span, Option] = {}
        self.translation: Translation | None = None
        self.input = QLineEdit(placeholderText=tr("A sentence to translate"))
        self.input.setAccessibleName(tr("Sentence to translate"))
        self.another = controls.button(tr("Choose another"), tip=tr("Another example for the selected part"))
        self.another.setMenu(menu := QMenu(self))
        self.copy = controls.button(tr("Copy"), lambda: QApplication.clipboard().setText(str(self.translation)))
        self.canvas = PairCanvas(tr("Input and translation"), is_editable=False)
        self.model = PartsModel()
        self.table = LongTable(self.model, tr("Examples"))
        self.table.stretch(2)
        for column in 0, 1:
            self.table.setColumnWidth(column, 190)
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 5)
        split = QSplitter(Qt.Orientation.Vertical)
        split.addWidget(self.canvas.area)
        split.addWidget(self.table)
        split.setSizes([100, 130])
        bar = controls.bar(self.input, controls.button(tr("Translate"), self._begin), self.another, self.copy)
        controls.stack(self, bar, split)
        self.setFocusProxy(self.input)
        self.input.returnPressed.connect(self._begin)
        self.table.selectionModel().currentRowChanged.connect(self._show_example)
        self.canvas.picked.connect(self._pick)
        menu.aboutToShow.connect(self._offer)
        pairs.changed.connect(self._corrected)
        self._translate()

    def _begin(self) -> None:
        self._sentence = self.input.text().strip()
        self._corrected()

    def _corrected(self) -> None:
        """A choice is about the examples as they were."""
        self._chosen = {}
        self._translate()

    def _translate(self) -> None:
        translator, sentence, chosen = self._pairs.translator, self._sentence, dict(self._chosen)
        self._work.stop()
        if not (translator and self._pairs.aligned and sentence):
            self._show(None, self._pairs.problem or _WELCOME)
            return

        def work(progress: Progress) -> tuple[Translation, list[tuple[str, ...]]]:
            found, pairing = translator.explain(sentence, chosen, progress), translator.aligner.parallel.pairing()
            return found, [_described(found, part, pairing) for part in found.parts]

        self._work.start(
            tr("Translating"), work, self._show, lambda e: self._show(None, controls.explained(self._desk, e))
        )

    def _show(self, result: tuple[Translation, list[tuple[str, ...]]] | None, why_not: str = "") -> None:
        self.translation, self.model.rows = result or (None, [])
        found, picture = self.translation, None
        if found:
            self.model.colours = [
                theme.colours().error if part.option.kind == decoding.UNTRANSLATED else colour(number)
                for number, part in enumerate(found.parts)
            ]
            parts = list(zip(found.parts, self.model.colours, strict=True))
            colours = {(0, i): own for part, own in parts for i in part.tokens}
            colours |= {(1, j): own for part, own in parts for j in part.output}
            source = trees.Tree(_shown(found), (), found.tree.tags, found.tree.heads)
            picture = Picture((source, trees.Tree(found.words, (), "", ())), [], colours)
        self.canvas.show_picture(picture, why_not)
        self.model.reset(len(self.model.rows))
        self.copy.setEnabled(bool(found))
        self.another.setEnabled(False)

    def _part(self) -> Part | None:
        row = self.table.currentIndex().row()
        return self.translation.parts[row] if self.translation and row >= 0 else None

    def _pick(self, word: Word) -> None:
        for row, part in enumerate(self.translation.parts if self.translation else ()):
            if word[1] in (part.tokens, part.output)[word[0]]:
                self.table.go_to(row)

    def _show_example(self, index: QModelIndex) -> None:
        part = self._part()
        self.another.setEnabled(bool(part and part.others))
        if part and (origin := part.origin):
            self._desk.show(origin.pair, origin.source)

    def _offer(self) -> None:
        menu, part, found, aligned = self.another.menu(), self._part(), self.translation, self._pairs.aligned
        menu.clear()
        for option in part.others[:_OFFERED] if part else ():
            assert found and aligned
            text = f"{_pattern(found, option)}  →  {_wording(option)}\t{_source(option, aligned.pairing)[:60]}"
            menu.addAction(text.replace("&", "&&"), partial(self._choose, option))

    def _choose(self, option: Option) -> None:
        start, end = option.span
        self._chosen = {(a, b): own for (a, b), own in self._chosen.items() if b <= start or end <= a}
        # The parts around it stay as they are, so that only this one changes.
        for part in self.translation.parts if self.translation else ():
            if part.option.span[1] <= start or end <= part.option.span[0] or option.span in part.option.slots:
                self._chosen[part.option.span] = part.option
        self._chosen[option.span] = option
        self._translate()


def _shown(found: Translation) -> list[str]:
    return [f"({word})" if token < found.supplied else word for token, word in enumerate(found.tree.words)]


def _pattern(found: Translation, option: Option) -> str:
    words = _shown(found)
    for (start, end), name in reversed(list(zip(option.slots, "①②", strict=False))):
        words[start:end] = [name] + [""] * (end - start - 1)
    return " ".join(filter(None, words[slice(*option.span)]))


def _wording(option: Option) -> str:
    return " ".join(own if isinstance(own, str) else "①②"[own] for own in option.wording) or tr("(nothing)")


def _source(option: Option, pairing: Pairing) -> str:
    if not (origin := origin_of(option)):
        return tr("the dictionary") if option.kind == decoding.DICTIONARY else tr("No example has this word.")
    return _WAYS.get(option.kind, "") + "  =  ".join(map(" ".join, pairing.words(origin.pair)))


def _described(found: Translation, part: Part, pairing: Pairing) -> tuple[str, ...]:
    return _pattern(found, part.option), _wording(part.option), _source(part.option, pairing)
