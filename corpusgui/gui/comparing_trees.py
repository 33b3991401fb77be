"""Two versions of a sentence, one above the other, with what differs marked in both."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from PySide6.QtWidgets import QPushButton, QScrollBar, QSizePolicy, QWidget

from corpusgui.assist.differences import Detail, as_one
from corpusgui.base.errors import Refused
from corpusgui.base.language import tr
from corpusgui.gui import controls, theme
from corpusgui.gui.canvas import Canvas
from corpusgui.gui.cells import Cell
from corpusgui.gui.look import Look, row_key, row_names
from corpusgui.model.features import ABSENT, BUNDLES
from corpusgui.model.sentence import Sentence


class _Drawn(Canvas):
    def show_version(self, sentence: Sentence | None, look: Look, details: Sequence[Detail], side: int) -> None:
        self.look, self.drawing = look, None
        layer = look.arc_layer(sentence) if sentence else ""
        self.show_sentence(sentence, layer, {token for own in details for token in own.tokens[side]})
        if sentence and self.drawing:
            cells = [self._cell(sentence, own.name, own.tokens[side].start) for own in details if own.tokens[side]]
            self._emphasise(faulty=set(cells))

    def _cell(self, sentence: Sentence, name: str, token: int) -> Cell:
        assert self.drawing
        if name != "arc":
            return Cell(token, name)
        node = self.drawing.node_of(Cell(token, "word"))
        return Cell(token if node is None else node, "deprel", self.drawing.arc_layer)


class Side(QWidget):
    def __init__(self, side: int, take: Callable[[int], object]) -> None:
        super().__init__()
        self.title, self.canvas = controls.summary(), _Drawn()
        self.canvas.setMinimumHeight(90)
        self.take = QPushButton(tr("Take this ({})", side + 1))
        self.take.setToolTip(tr("Make the corpus say this, and go to the next. Key: {}", side + 1))
        self.take.clicked.connect(lambda: take(side))
        self.state = theme.label(quiet=True)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        controls.stack(self, controls.bar(self.title, self.state, self.take), self.canvas)


class Trees(QWidget):
    def __init__(self, take: Callable[[int], object]) -> None:
        super().__init__()
        self.sides = Side(0, take), Side(1, take)
        controls.stack(self, *self.sides)
        bars = [side.canvas.horizontalScrollBar() for side in self.sides]
        for bar, other in bars, bars[::-1]:
            bar.actionTriggered.connect(lambda _, bar=bar, other=other: _follow(bar, other))

    def show_runs(self, runs: Sequence[Sequence[Sentence]], details: Sequence[Detail]) -> None:
        """Besides the tag, only the rows and the features in which something differs are drawn."""
        sentences: list[Sentence | None] = [run[0] if run else None for run in runs]
        with suppress(Refused):
            sentences = [as_one(run) if run else None for run in runs]
        sentences = [own and _with_features_of(own, details, side) for side, own in enumerate(sentences)]
        present = [own for own in sentences if own]
        differing = {*BUNDLES, *(own.name for own in details), *(own.resolve("pos") for own in present)}
        rows = {row_key(name): name in differing for own in present for name in row_names(own)}
        look = Look(zoom=0.9, wrap_long=False, chosen={**rows, "enhanced": "deps" in differing})
        for side, sentence in enumerate(sentences):
            self.sides[side].canvas.show_version(sentence, look, details, side)
        self.centre_on(next((own for own in details if own.tokens[0]), None))

    def centre_on(self, detail: Detail | None) -> None:
        for side, own in enumerate(self.sides):
            own.canvas.centre_on(detail.tokens[side] if detail else ())


def _with_features_of(sentence: Sentence, details: Sequence[Detail], side: int) -> Sentence:
    wanted = {(own.tokens[side].start, own.name) for own in details}
    bundles = {
        name: tuple(
            "|".join(item for item in value.split("|") if wanted & {(token, item.partition("=")[0]), (token, name)})
            or ABSENT
            for token, value in enumerate(sentence.stored(name))
        )
        for name in BUNDLES
    }
    return replace(sentence, columns={**sentence.columns, **bundles})


def _follow(bar: QScrollBar, other: QScrollBar) -> None:
    other.setValue(round(other.maximum() * bar.sliderPosition() / max(bar.maximum(), 1)))
