"""The geometry of a sentence: its dependency, chunk and morpheme layers over one horizontal axis."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF

from corpusgui.gui import arcs, theme
from corpusgui.gui.cells import Cell
from corpusgui.model import features, trees
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import ROOT, ChunkLayer
from corpusgui.model.sentence import Sentence

NOTHING = "–"
ROOT_ZONE = 18.0

_ROWS = ("lemma", "upos", "xpos", "ctype", "cform", "reading", "ne", "feats")
_TAGS = ("upos", "xpos")
_MARGIN, _PAD, _CHUNK_GAP, _WIDEST = 14.0, 6.0, 10.0, 320.0


class Style(Enum):
    WORD = auto()
    TAG = auto()
    VALUE = auto()
    FEATURE = auto()
    RELATION = auto()


class Text(NamedTuple):
    cell: Cell
    box: QRectF
    text: str
    style: Style


class Arc(NamedTuple):
    cell: Cell
    head: int | None
    head_x: float
    dependent_x: float
    y: float
    fault: str


class Band(NamedTuple):
    title: str
    top: float
    bottom: float
    empty: str = ""
    """What to say if the sentence has no such layer."""


def fonts() -> dict[Style, QFont]:
    scales = {Style.WORD: 1.35, Style.TAG: 0.95, Style.VALUE: 1.0, Style.FEATURE: 0.88, Style.RELATION: 0.95}
    return {style: theme.font(scale) for style, scale in scales.items()}


def arc_layers(sentence: Sentence) -> list[str]:
    """What the arcs can be drawn between, best first: "" for the tokens, or a chunk layer."""
    own = [layer.name for layer in sentence.chunks if layer.has_arcs]
    if own:
        return own + [""] * sentence.has("head")
    first = sentence.chunks[0] if sentence.chunks else None
    covers = first and sum(chunk.end - chunk.start for chunk in first.chunks) == len(sentence)
    return ["", first.name] if first and covers and sentence.has("head") else [""]


class Drawing:
    def __init__(self, sentence: Sentence, arc_layer: str, height: float) -> None:
        """Arcs are packed closer if that makes the drawing fit into `height`."""
        self.sentence = sentence
        self.arc_layer = arc_layer
        self.fonts = fonts()
        self.texts: list[Text] = []
        self.arcs: list[Arc] = []
        self.boxes: list[tuple[Cell, QRectF]] = []
        self.brackets: list[QRectF] = []
        self.captions: list[tuple[str, float]] = []
        """The name of each row, with the middle of its first line."""
        self._metrics = {style: QFontMetricsF(font) for style, font in self.fonts.items()}
        self._widths: dict[tuple[str, Style], float] = {}
        self._layers = sorted(sentence.chunks, key=lambda layer: layer.name != arc_layer)
        layer = sentence.layer(arc_layer)
        self.nodes = [range(*c[:2]) for c in layer.chunks] if layer else [range(i, i + 1) for i in range(len(sentence))]
        self._found = trees.chunk_arcs(sentence, layer) if layer else trees.token_arcs(sentence)
        self._rows = {name: self._row(name) for name in _ROWS if sentence.has(name) or name == sentence.resolve("pos")}
        wanted = self._wanted_arcs()
        self.lefts, self.rights = self._columns(wanted)
        self.width = self.rights[-1] + _MARGIN
        self.middles = [sum(self.extent(node)) / 2 for node in self.nodes]
        # The lower layers are laid out first, from y = 0, since the arcs get the height that is left.
        chunk_bottom = self._add_chunks()
        bottom = self._add_morphemes(chunk_bottom)
        self.baseline = self._add_arcs(wanted, height - bottom)
        self.height = self.baseline + bottom
        self.bands = [
            Band(
                "Dependency",
                0,
                self.baseline,
                "" if wanted else "No dependencies. To add one, drag a word onto its head.",
            ),
            Band(
                "Chunk",
                self.baseline,
                self.baseline + chunk_bottom,
                "" if self._layers else "No chunks in this sentence.",
            ),
            Band("Morpheme", self.baseline + chunk_bottom, self.height),
        ]
        self.places = {text.cell: text.box for text in self.texts}
        self.word_bottom = self.places[Cell(0, "word")].bottom()

    def extent(self, tokens: range) -> tuple[float, float]:
        if not tokens:  # ChaKi ends a sentence with a chunk that has no tokens.
            return (self.rights[tokens.start - 1] if tokens.start else _MARGIN,) * 2
        return self.lefts[tokens.start], self.rights[tokens.stop - 1]

    def node_at(self, x: float) -> int:
        return min(
            range(len(self.nodes)),
            key=lambda n: max(self.extent(self.nodes[n])[0] - x, x - self.extent(self.nodes[n])[1]),
        )

    def node_of(self, cell: Cell) -> int | None:
        """The node of the tree that a cell belongs to."""
        if cell.layer == self.arc_layer:
            return cell.node
        tokens = cell.tokens(self.sentence)
        return None if cell.layer else next((n for n, own in enumerate(self.nodes) if tokens.start in own), None)

    def cell_at(self, point: QPointF) -> Cell | None:
        for cell, box in *((text.cell, text.box) for text in self.texts), *self.boxes:
            if box.contains(point):
                return cell
        x, y = point.x(), point.y()
        distances = [(self._distance(arc, x, y), arc.cell) for arc in self.arcs]
        return min(distances)[1] if distances and min(distances)[0] <= 5 else None

    def _distance(self, arc: Arc, x: float, y: float) -> float:
        left, right = sorted((arc.head_x, arc.dependent_x))
        along = max(left - x, x - right, abs(y - arc.y))
        return min(along, max(min(abs(x - left), abs(x - right)), arc.y - y, y - self.baseline))

    def _width(self, text: str, style: Style) -> float:
        if (text, style) not in self._widths:
            widest = max(self._metrics[style].horizontalAdvance(line) for line in text.split("\n"))
            self._widths[text, style] = min(widest, _WIDEST) + 2 * _PAD
        return self._widths[text, style]

    def _line(self, style: Style) -> float:
        return round(self._metrics[style].height()) + (8 if style is Style.WORD else 3)

    def _add(self, cell: Cell, text: str, style: Style, middle: float, top: float, room: float = _WIDEST) -> float:
        """Returns the bottom of the text."""
        width, metrics = self._width(text, style), self._metrics[style]
        if width > room:
            text = "\n".join(metrics.elidedText(t, Qt.TextElideMode.ElideRight, room - 4) for t in text.split("\n"))
            width = room
        height = self._line(style) + metrics.lineSpacing() * text.count("\n")
        self.texts.append(Text(cell, QRectF(middle - width / 2, top, width, height), text, style))
        return top + height

    def _row(self, name: str) -> list[list[tuple[str, str, Style]]]:
        """For each token, the cells of this row from top to bottom, as (name, text, style)."""
        style = Style.TAG if name in _TAGS else Style.VALUE if name == "lemma" else Style.FEATURE
        row = []
        for value in self.sentence.stored(name):
            pairs = features.pairs(value) if name == "feats" else {}
            # The levels of a Japanese tag stand one under another, which keeps the columns narrow.
            text = value.replace("-", "\n") if name in ("xpos", "ctype", "cform") and not value.isascii() else value
            cells = [(f"feats.{key}", f"{key}={own}", style) for key, own in pairs.items()]
            row.append(cells or [(name, NOTHING if value == ABSENT else text, style)])
        return row

    def _arc_label(self, node: int) -> str:
        head, relation = self._found[node]
        if head is None or head == ROOT or (head != node and head < len(self.nodes)):
            return relation or NOTHING
        return f"{relation} → {'itself' if head == node else f'missing {head + 1}'}"

    def _wanted_arcs(self) -> list[arcs.Wanted]:
        return [
            arcs.Wanted(
                n,
                head if 0 <= head < len(self.nodes) and head != n else None,
                self._width(self._arc_label(n), Style.RELATION),
            )
            for n, (head, _) in enumerate(self._found)
            if head is not None
        ]

    def _columns(self, wanted: Sequence[arcs.Wanted]) -> tuple[list[float], list[float]]:
        widths = [max(self._width(word, Style.WORD), 30) for word in self.sentence.words]
        for row in self._rows.values():
            widths = [max(w, *(self._width(*cell[1:]) for cell in cells)) for w, cells in zip(widths, row, strict=True)]
        first = self._layers[0].chunks if self._layers else ()
        at_least = [(range(*chunk[:2]), self._width(chunk.label, Style.TAG)) for chunk in first]
        for tokens, width in at_least + [(self.nodes[a.dependent], a.label_width) for a in wanted if a.head is None]:
            missing = max(width - sum(widths[tokens.start : tokens.stop]), 0)
            for token in tokens:
                widths[token] += missing / len(tokens)
        edges = {edge for chunk in first for edge in chunk[:2]}
        starting = {tokens.start: node for node, tokens in enumerate(self.nodes) if tokens}
        needed = arcs.room(wanted)
        self.lefts, self.rights = [], []
        for token, width in enumerate(widths):
            left = self.rights[-1] + (_CHUNK_GAP if token in edges else 2) if token else _MARGIN
            if (node := starting.get(token)) is not None:
                half = sum(widths[token : self.nodes[node].stop]) / 2
                left = max(
                    [left, *(sum(self.extent(self.nodes[n])) / 2 + gap - half for n, gap in needed.get(node, ()))]
                )
            self.lefts.append(left)
            self.rights.append(left + width)
        return self.lefts, self.rights

    def _add_words(self, top: float) -> float:
        for token, word in enumerate(self.sentence.words):
            self._add(Cell(token, "word"), word, Style.WORD, (self.lefts[token] + self.rights[token]) / 2, top)
        return top + self._line(Style.WORD)

    def _add_chunks(self) -> float:
        if not self._layers:
            return 20
        first, *others = self._layers
        bottom = self._add_words(6)
        self.captions.append((first.name, bottom + self._line(Style.TAG) / 2))
        bottom = self._add_labels(first, bottom) + 3
        for number, chunk in enumerate(first.chunks):
            left, right = self.extent(range(*chunk[:2]))
            self.boxes.append((Cell(number, "label", first.name), QRectF(left - 2, 3, right - left + 4, bottom - 3)))
        for layer in others:
            self.captions.append((layer.name, bottom + 8 + self._line(Style.TAG) / 2))
            for chunk in layer.chunks:
                left, right = self.extent(range(*chunk[:2]))
                self.brackets.append(QRectF(left + 2, bottom + 3, right - left - 4, 4))
            bottom = self._add_labels(layer, bottom + 8)
        return bottom + 5

    def _add_labels(self, layer: ChunkLayer, top: float) -> float:
        for number, chunk in enumerate(layer.chunks):
            left, right = self.extent(range(*chunk[:2]))
            if right > left:
                cell = Cell(number, "label", layer.name)
                fits = self._width(chunk.label, Style.TAG) <= right - left
                label = chunk.label if fits else chunk.label.partition("-")[0] or chunk.label
                self._add(cell, label or NOTHING, Style.TAG, (left + right) / 2, top, right - left)
        return top + self._line(Style.TAG)

    def _add_morphemes(self, top: float) -> float:
        top += 4
        if not self._layers:
            self.captions.append(("word", top + self._line(Style.WORD) / 2))
            top = self._add_words(top)
        for name, row in self._rows.items():
            self.captions.append((name, top + self._line(row[0][0][2]) / 2))
            bottom = top
            for token, cells in enumerate(row):
                y, middle = top, (self.lefts[token] + self.rights[token]) / 2
                for own, text, style in cells:
                    y = self._add(Cell(token, own), text, style, middle, y)
                bottom = max(bottom, y)
            top = bottom + 3
        return top + 6

    def _add_arcs(self, wanted: Sequence[arcs.Wanted], room: float) -> float:
        """Returns the y at which the arcs end, after moving all else down to there."""
        routes = arcs.route(wanted, self.middles)
        levels = max((route.level for route in routes), default=1)
        line = self._line(Style.RELATION)
        step = min(max((room - ROOT_ZONE - 12) / levels, line - 1), line + 10)
        baseline = round(ROOT_ZONE + 12 + step * levels)
        for box in *(text.box for text in self.texts), *(box for _, box in self.boxes), *self.brackets:
            box.translate(0, baseline)
        self.captions = [(name, y + baseline) for name, y in self.captions]
        faults = trees.faults([arc.head for arc in self._found])
        for (node, head, _), route in zip(wanted, routes, strict=True):
            cell, y = Cell(node, "deprel", self.arc_layer), round(baseline - 4 - step * route.level) + 0.5
            self.arcs.append(Arc(cell, head, route.head_x, route.dependent_x, y, faults.get(node, "")))
            self._add(cell, self._arc_label(node), Style.RELATION, route.label_x, y - line / 2)
            self.texts[-1].box.adjust(2, 1, -2, -1)
        return baseline
