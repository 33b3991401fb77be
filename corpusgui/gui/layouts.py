"""Laying a sentence out, in lines that share one horizontal axis between all layers."""

from collections.abc import Mapping
from itertools import chain
from math import inf

from corpusgui.base.language import tr
from corpusgui.corpus.targets import Target
from corpusgui.gui import layout_rows, lettering
from corpusgui.gui.drawing import MARGIN, ROOT_ZONE, Drawing, page_of
from corpusgui.gui.layout_dependencies import Arcs, Tree
from corpusgui.gui.layout_grid import Axis, Grid
from corpusgui.gui.layout_links import Enhanced, Spans
from corpusgui.gui.layout_phrases import Phrases
from corpusgui.gui.layout_words import Words
from corpusgui.gui.lettering import Lettering, Style
from corpusgui.gui.look import Look
from corpusgui.model.sentence import Sentence


def lay_out(
    sentence: Sentence,
    arc_layer: str,
    look: Look,
    width: float = inf,
    height: float = inf,
    *,
    page: range | None = None,
    elsewhere: Mapping[str, Target] | None = None,
    letters: Lettering | None = None,
) -> Drawing:
    """`width` is where lines break if they do, and includes the gutter. Arcs are packed closer to fit `height`."""
    letters = letters or lettering.shared()
    drawing = Drawing(sentence, arc_layer, look, letters, page or page_of(sentence, 0), elsewhere or {})
    drawing.line_length, grid = width, Grid(drawing)
    if look.layout == "table":
        layout_rows.table(grid)
    elif look.layout == "stepped":
        layout_rows.steps(grid)
    else:
        captions = tr("Morpheme") + " reading", tr("Chunk") + " bunsetsu"
        drawing.gutter = round(max(letters.sized(own, Style.TITLE).width for own in captions)) + 4
        _Lines(grid).draw(max(width - drawing.gutter, 200) if look.wraps(sentence) else inf, height)
    if drawing.is_mirrored:
        drawing.width = max(drawing.width, 0 if width == inf else width - drawing.gutter)
        drawing.mirror()
    return drawing


class _Lines:
    def __init__(self, grid: Grid) -> None:
        self._grid, sentence, look = grid, grid.sentence, grid.drawing.look
        self._words = Words(grid)
        has_arcs = look.shows("dependencies") and any(arc.head is not None for arc in grid.found)
        self._tree = (Tree if look.layout == "tree" else Arcs)(grid) if has_arcs else None
        self._phrases = Phrases(grid) if sentence.phrases and look.shows("phrases") else None
        self._below: list[Enhanced | Spans] = []
        if (sentence.has("deps") or sentence.empty_nodes) and look.shows("enhanced"):
            self._below.append(Enhanced(grid))
        if sentence.spans and look.shows("spans"):
            self._below.append(Spans(grid))

    def draw(self, width: float, height: float) -> None:
        drawing, start = self._grid.drawing, 0
        while start < len(self._grid.slots):
            axis = self._next_line(start, width)
            is_whole = len(axis.line) == len(self._grid.slots)
            with drawing.line() as line:
                top, bottom = 0.0, self._words.draw(axis, line)
                for band in self._below:
                    bottom = band.draw(axis, bottom)
                # Two trees over one row of words would cross, so the phrases then hang below.
                if self._phrases and self._tree:
                    bottom = self._phrases.draw(axis, bottom, 1)
                elif self._phrases:
                    top = self._phrases.draw(axis, 0, -1)
                if self._tree:
                    top = self._tree.draw(axis, height - bottom if is_whole else 0)
                line.area.setCoords(0, top - (8 if start else ROOT_ZONE), axis.width, round(bottom))
            start = axis.line.stop

    def _next_line(self, start: int, width: float) -> Axis:
        """The words alone give a first guess. Labels then widen it, and it is cut back until it fits."""
        words, stop, used = self._words, start, 2 * MARGIN
        while stop < len(words.widths) and (stop == start or used + words.widths[stop] <= width):
            used, stop = used + words.widths[stop] + 2, stop + 1
        while True:
            if stop in words.joined:
                stop = next((column for column in range(stop, start, -1) if column not in words.joined), stop)
            line = range(start, stop)
            bands = (band for band in (words, self._tree, self._phrases, *self._below) if band)
            axis = Axis(line, words.widths, words.edges, chain.from_iterable(band.needs(line) for band in bands))
            if axis.width <= width or len(line) == 1:
                return axis
            stop = next((c + 1 for c in reversed(line[:-1]) if axis.rights[c] + MARGIN <= width), start + 1)
