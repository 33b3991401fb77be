"""The words of a line with their multiwords and chunks, and the rows of attributes under them."""

from collections.abc import Iterator

from PySide6.QtCore import QRectF

from corpusgui.base.language import tr
from corpusgui.gui.cells import Cell
from corpusgui.gui.drawing import NOTHING, Line, Stroke
from corpusgui.gui.layout_grid import Axis, Grid, Need
from corpusgui.gui.lettering import Style
from corpusgui.model.layers import ChunkLayer

_TOP = 6.0


class Words:
    def __init__(self, grid: Grid) -> None:
        self._grid, self._drawing, sentence = grid, grid.drawing, grid.sentence
        self._heights = grid.drawing.lettering.heights
        self._rows = {name: grid.row(name) for name in grid.drawing.look.rows(sentence)}
        self._owners = [grid.chunks(layer) for layer in grid.layers]
        self._labelled = [any(chunk.label for chunk in layer.chunks) for layer in grid.layers]
        multiwords = sentence.multiwords if grid.drawing.look.shows("multiwords") else ()
        self._multiwords = {c: n for n, own in enumerate(multiwords) for c in grid.columns(own.start, own.end)}
        self.widths = [max(word.width, 30) for word in grid.words]
        for row in self._rows.values():
            for column, stack in enumerate(row):
                for _, sized in stack:
                    if sized.width > self.widths[column]:
                        self.widths[column] = sized.width
        first = self._owners[0] if self._owners else {}
        self.edges = {column for column in range(len(grid.slots)) if first.get(column) != first.get(column - 1)}
        self.joined = {c for own in (first, self._multiwords) for c in own if own[c] == own.get(c - 1)}
        """The columns that had better not start a line."""

    def needs(self, line: range) -> Iterator[Need]:
        grid = self._grid
        for number, columns in _runs(self._owners[0], line) if self._owners else ():
            yield Need(columns, grid.sized(grid.layers[0].chunks[number].label, Style.TAG).width)
        for number, columns in _runs(self._multiwords, line):
            yield Need(columns, grid.sized(grid.sentence.multiwords[number].word, Style.NODE).width)

    def draw(self, axis: Axis, line: Line) -> float:
        """Draws from y = 0, and returns the bottom."""
        grid, drawing = self._grid, self._drawing
        words = {c: drawing.put(grid.slots[c], grid.words[c], axis.middles[c], _TOP) for c in axis.line}
        y = _TOP + self._heights[Style.WORD]
        drawing.caption(0, y + 4, tr("Chunk") if grid.layers else tr("Morpheme"), "" if grid.layers else "word")
        y = self._draw_multiwords(axis, y)
        outline = QRectF(0, _TOP, 0, self._heights[Style.WORD])
        if grid.layers:
            y = self._draw_boxes(axis, line, words, y)
            outline = QRectF(0, 3, 0, y - 3) if grid.tree_layer else outline
            for number in range(1, len(grid.layers)):
                y = self._draw_brackets(axis, line, number, y)
            y += 5
            line.shade.setHeight(y)
        y = self._draw_rows(axis, y + 2 * bool(grid.layers))
        for column in axis.line:
            left, right = axis.lefts[column], axis.rights[column]
            line.slots.append((grid.slots[column], QRectF(left, _TOP, right - left, y - _TOP)))
            if (node := grid.node_from.get(column)) is not None:
                left, right = axis.extent(grid.nodes[node])
                drawing.nodes.append((node, outline.adjusted(left, 0, right, 0)))
        return y + 4

    def _draw_multiwords(self, axis: Axis, y: float) -> float:
        runs = _runs(self._multiwords, axis.line)
        for number, columns in runs:
            cell, word = Cell(number, "word", kind="multiword"), self._grid.sentence.multiwords[number].word
            self._bracket(cell, axis, columns, y)
            self._drawing.put(cell, self._grid.sized(word, Style.NODE), axis.middle(columns), y + 5)
        if runs:
            self._drawing.caption(y + 5, self._heights[Style.NODE], name=tr("multiword"))
        return y + (5 + self._heights[Style.NODE]) * bool(runs)

    def _draw_boxes(self, axis: Axis, line: Line, words: dict[int, QRectF], y: float) -> float:
        """The first layer's chunks are boxes round their words. Labels have a row only if there are any."""
        layer, drawing = self._grid.layers[0], self._drawing
        bottom = y + 3 + self._heights[Style.TAG] * self._labelled[0]
        if self._labelled[0]:
            drawing.caption(y, self._heights[Style.TAG], name=layer.name)
        else:
            drawing.captions[-1] = drawing.captions[-1]._replace(name=drawing.captions[-1].name or layer.name)
        line.chunk_rows.append((layer.name, QRectF(0, 3, 0, bottom - 3)))
        for number, columns in _runs(self._owners[0], axis.line):
            left, right = axis.extent(columns)
            drawing.boxes.append((Cell(number, "label", layer.name), QRectF(left - 2, 3, right - left + 4, bottom - 3)))
            if self._labelled[0]:
                self._label(layer, number, left, right, y)
            for is_content, column in self._heads(layer, number, columns):
                drawing.heads.append((is_content, words[column].adjusted(6, words[column].height() - 4, -6, -2)))
        return bottom

    def _draw_brackets(self, axis: Axis, line: Line, place: int, y: float) -> float:
        layer, drawing = self._grid.layers[place], self._drawing
        height = 14 + (self._heights[Style.TAG] - 6) * self._labelled[place]
        drawing.caption(y + 8 * self._labelled[place], self._heights[Style.TAG], name=layer.name)
        line.chunk_rows.append((layer.name, QRectF(0, y + 1, 0, height - 1)))
        for number, columns in _runs(self._owners[place], axis.line):
            self._bracket(Cell(number, "label", layer.name), axis, columns, y + 4)
            if self._labelled[place]:
                self._label(layer, number, *axis.extent(columns), y + 9)
            for is_content, column in self._heads(layer, number, columns):
                drawing.heads.append((is_content, QRectF(axis.middles[column] - 7, y + 6, 14, 2)))
        return y + height + 1

    def _heads(self, layer: ChunkLayer, number: int, columns: range) -> Iterator[tuple[bool, int]]:
        for is_content, token in self._grid.chunk_heads(layer.chunks[number]):
            yield from ((is_content, column) for column in self._grid.columns(token, token + 1) if column in columns)

    def _bracket(self, cell: Cell, axis: Axis, columns: range, y: float) -> None:
        left, right = axis.extent(columns)
        self._drawing.wire(cell, Stroke.BRACKET, (left + 2, y), (left + 2, y + 4), (right - 2, y + 4), (right - 2, y))

    def _label(self, layer: ChunkLayer, number: int, left: float, right: float, y: float) -> None:
        label = layer.chunks[number].label
        sized = self._grid.sized(label or NOTHING, Style.TAG)
        if sized.width > right - left + 0.01:
            sized = self._grid.sized(label.partition("-")[0] or label, Style.TAG, int(right - left))
        self._drawing.put(Cell(number, "label", layer.name), sized, (left + right) / 2, y)

    def _draw_rows(self, axis: Axis, top: float) -> float:
        put, title = self._drawing.put, tr("Morpheme") * bool(self._grid.layers)
        self._grid.floors.update(dict.fromkeys(axis.line, top))
        for name, row in self._rows.items():
            self._drawing.caption(top, self._heights[Style.TAG], title, name)
            bottom, title = top, ""
            for column, middle in axis.middles.items():
                y = top
                for cell, sized in row[column]:
                    put(cell, sized, middle, y)
                    y += sized.height
                self._grid.floors[column] = y
                if y > bottom:
                    bottom = y
            top = bottom + 2
        return top


def _runs(owners: dict[int, int], line: range) -> list[tuple[int, range]]:
    """Each owner that has columns on a line, with those."""
    runs: dict[int, range] = {}
    for column in line if owners else ():
        if (owner := owners.get(column)) is not None:
            runs[owner] = range(runs[owner].start if owner in runs else column, column + 1)
    return list(runs.items())
