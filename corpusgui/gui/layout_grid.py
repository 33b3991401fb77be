"""The columns of a drawing: what stands in each, and where each lies on its line."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from corpusgui.base.language import tr
from corpusgui.gui import arcs
from corpusgui.gui.cells import Cell
from corpusgui.gui.drawing import MARGIN, NOTHING, Drawing
from corpusgui.gui.lettering import Sized, Style
from corpusgui.gui.look import chunks_key
from corpusgui.model import features, text, trees
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import ROOT, Chunk, ChunkLayer
from corpusgui.model.sentence import main_token

Stack = list[tuple[Cell, Sized]]
_STYLES = {"upos": Style.TAG, "xpos": Style.TAG, "lemma": Style.VALUE}
_CHUNK_GAP = 10.0


class Need(NamedTuple):
    """Columns need this width together, or, with `after`, this distance from the middle of earlier ones."""

    columns: range
    size: float
    after: range | None = None


class Grid:
    def __init__(self, drawing: Drawing) -> None:
        self.drawing = drawing
        self.sentence = sentence = drawing.sentence
        self.sized = drawing.lettering.sized
        self.page, look = drawing.page, drawing.look
        self.unspaced = text.is_unspaced(sentence.words[:200])
        self.tree_layer = layer = sentence.layer(drawing.arc_layer)
        shown = [own for own in sentence.chunks if own is layer or look.shows(chunks_key(own.name))]
        self.layers = sorted(shown, key=lambda own: own is not layer)
        self.slots = list(self._slots())
        self.column_of = {cell: column for column, cell in enumerate(self.slots)}
        self._of_token = [column for column, cell in enumerate(self.slots) if cell.is_token]
        self.words = [self._word(cell) for cell in self.slots]
        self.found = trees.arcs_of(sentence, layer)
        self.faults = trees.faults([arc.head for arc in self.found])
        self.nodes = dict(self._nodes())
        """The columns of each node of the tree that starts on the page."""
        self.node_from = {columns.start: node for node, columns in self.nodes.items()}
        self.floors: dict[int, float] = {}
        """Where each column's last row ends, once it is drawn."""
        self._stacks: dict[tuple[str, str], list[tuple[str, Sized]]] = {}

    def columns(self, start: int, end: int) -> range:
        """The columns of those of these tokens that are on the page."""
        first, last = max(start, self.page.start) - self.page.start, min(end, self.page.stop) - self.page.start - 1
        return range(self._of_token[first], self._of_token[last] + 1) if first <= last else range(0)

    def chunks(self, layer: ChunkLayer) -> dict[int, int]:
        """The chunk that each column lies in."""
        return {column: n for n, chunk in enumerate(layer.chunks) for column in self.columns(chunk.start, chunk.end)}

    def chunk_heads(self, chunk: Chunk) -> Iterator[tuple[bool, int]]:
        """The tokens to mark: True for the content head, False for the function head."""
        inside = range(chunk.end - chunk.start)
        if len(inside) < 2:
            return
        if chunk.content is not None and chunk.content in inside:
            yield True, chunk.start + chunk.content
        elif self.sentence.has("head"):
            yield True, main_token(self.sentence, chunk.start, chunk.end, None)
        if chunk.function is not None and chunk.function in inside and chunk.function != chunk.content:
            yield False, chunk.start + chunk.function

    def spelled(self, start: int, end: int) -> str:
        return text.join_words(self.sentence.words[start : min(end, start + 40)], self.unspaced)

    def node_name(self, node: int) -> str:
        return self.spelled(*self.tree_layer.chunks[node][:2]) if self.tree_layer else self.sentence.words[node]

    def arc_label(self, node: int, joined: bool) -> Sized:
        """An arc that is not `joined` to its head by a wire names it."""
        head, relation = self.found[node]
        label = relation or NOTHING
        if not (joined or head is None or head == ROOT):
            if head == node or not 0 <= head < len(self.found):
                label = tr("{} → itself", relation) if head == node else tr("{} → missing {}", relation, head + 1)
            else:
                label = naming(label, self.node_name(head), head > node)
        return self.sized(label, Style.RELATION)

    def row(self, name: str, stacked: bool = True) -> list[Stack]:
        """For each column, the cells of an attribute."""
        values = self.sentence.stored(name)
        row: list[Stack] = []
        for node, _, layer, kind in self.slots:
            if layer:
                row.append([])
            elif kind:
                value = dict(self.sentence.empty_nodes[node].attributes).get(name, ABSENT)
                shown = NOTHING if value == ABSENT else value.replace("|", "\n") if stacked else value
                row.append([(Cell(node, name, "", kind), self.sized(shown, _STYLES.get(name, Style.FEATURE)))])
            else:
                parts = self._stacks.get((name, values[node])) or self._stack(name, values[node], stacked)
                row.append([(Cell(node, own), sized) for own, sized in parts])
        return row

    def _stack(self, name: str, value: str, stacked: bool) -> list[tuple[str, Sized]]:
        style = _STYLES.get(name, Style.FEATURE)
        pairs = features.pairs(value) if name in features.BUNDLES else {}
        # The levels of a Japanese tag stand one under another, which keeps the columns narrow.
        has_levels = stacked and name in ("xpos", "ctype", "cform") and not value.isascii()
        shown = NOTHING if value == ABSENT else value.replace("-", "\n") if has_levels else value
        parts = [(f"{name}.{key}", self.sized(f"{key}={own}", style)) for key, own in pairs.items()]
        self._stacks[name, value] = parts or [(name, self.sized(shown, style))]
        return self._stacks[name, value]

    def _slots(self) -> Iterator[Cell]:
        others = defaultdict(list)
        has_empty = self.drawing.look.shows("empty_nodes") or not self.page
        for number, node in enumerate(self.sentence.empty_nodes if has_empty else ()):
            others[min(node.after, len(self.sentence))].append(Cell(number, "word", kind="empty"))
        # ChaKi ends a sentence with a chunk that has no tokens, and arcs lead to it.
        for number, chunk in enumerate(self.tree_layer.chunks if self.tree_layer else ()):
            if chunk.start == chunk.end:
                others[chunk.start].append(Cell(number, "label", self.drawing.arc_layer))
        yield from others[0] if self.page.start == 0 else ()
        for token in self.page:
            yield Cell(token, "word")
            yield from others.get(token + 1, ())

    def _word(self, cell: Cell) -> Sized:
        if cell.is_token:
            word = self.sentence.words[cell.node]
            return self.sized(word if word.strip() else "␣", Style.WORD)
        return self.sized((cell.kind and cell.value(self.sentence)) or "∅", Style.EMPTY)

    def _nodes(self) -> Iterator[tuple[int, range]]:
        if not self.tree_layer:
            yield from ((token, range(c, c + 1)) for token, c in zip(self.page, self._of_token, strict=True))
            return
        for number, chunk in enumerate(self.tree_layer.chunks):
            if (column := self.column_of.get(Cell(number, "label", self.tree_layer.name))) is not None:
                yield number, range(column, column + 1)
            elif chunk.start in self.page and chunk.start < chunk.end:
                yield number, self.columns(chunk.start, chunk.end)


class Axis:
    """The columns of one line, each as far left as the needs allow."""

    def __init__(self, line: range, widths: Sequence[float], edges: set[int], needs: Iterable[Need]) -> None:
        """There is a wider gap before the columns in `edges`."""
        self.line = line
        own = {column: widths[column] for column in line}
        distances = defaultdict(list)
        for need in needs:
            columns = overlap(need.columns, line)
            if need.after:
                distances[columns.start].append((columns, need.size, need.after))
            elif (missing := need.size - sum(own[column] for column in columns)) > 0:
                for column in columns:
                    own[column] += missing / len(columns)
        self.lefts: dict[int, float] = {}
        self.rights: dict[int, float] = {}
        for column, width in own.items():
            left = self.rights[column - 1] + (_CHUNK_GAP if column in edges else 2) if column > line.start else MARGIN
            for columns, size, after in distances.get(column, ()):
                if after.stop <= column:
                    left = max(left, self.middle(after) + size - sum(own[c] for c in columns) / 2)
            self.lefts[column], self.rights[column] = left, left + width
        self.middles = {column: left + own[column] / 2 for column, left in self.lefts.items()}
        self.width = self.rights[line[-1]] + MARGIN

    def extent(self, columns: range) -> tuple[float, float]:
        return self.lefts[max(columns.start, self.line.start)], self.rights[min(columns.stop, self.line.stop) - 1]

    def middle(self, columns: range) -> float:
        return sum(self.extent(columns)) / 2


def overlap(first: range, second: range) -> range:
    return range(max(first.start, second.start), min(first.stop, second.stop))


def naming(label: str, head: str, is_later: bool) -> str:
    """The label of an arc whose head is on another line."""
    return f"{label} {'↓' if is_later else '↑'} {head if len(head) <= 14 else head[:13] + '…'}"


def room_for(wanted: Sequence[arcs.Wanted], nodes: Sequence[range]) -> Iterator[Need]:
    """What the labels of arcs between these columns need."""
    for later, earlier in arcs.room(wanted).items():
        yield from (Need(nodes[later], size, nodes[other]) for other, size in earlier)
