"""The gestures. Each says what letting go at a point would do, and changes nothing itself."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from PySide6.QtCore import QPointF, QRectF

from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.gui.cells import Cell
from corpusgui.gui.drawing import Drawing, Seam
from corpusgui.gui.items import enhanced_arcs
from corpusgui.gui.lettering import PAD
from corpusgui.model import edits
from corpusgui.model.edits.spans import with_spans
from corpusgui.model.layers import ROOT, Chunk
from corpusgui.model.sentence import Sentence


@dataclass(frozen=True)
class Call:
    """An edit that can be compared with another."""

    function: Callable[..., Sentence]
    arguments: tuple[Any, ...]

    def __call__(self, sentence: Sentence) -> Sentence:
        return self.function(sentence, *self.arguments)

    def labelled(self, label: str) -> "Call":
        """For an edit that adds an item, whose label is the last argument."""
        return Call(self.function, (*self.arguments[:-1], label))


class Aim(NamedTuple):
    hint: str
    edit: Call | None = None
    makes: str = ""
    """The kind of item that the edit adds, whose label is asked for first."""
    selection: Sequence[Cell] = ()
    outline: QRectF | None = None
    caret: QRectF | None = None
    arrow: tuple[QPointF, QPointF, int] | None = None
    """From, to, and whether it bends upwards (-1) or downwards."""
    top: str = ""
    """What the top edge of the view stands for."""
    is_at_top: bool = False
    title: str = ""

    @property
    def name(self) -> str:
        """For the history."""
        return self.title or self.hint.rstrip(".。")


class Gesture:
    faded: Cell | None = None
    """What the gesture is about to replace."""

    def __init__(self, drawing: Drawing) -> None:
        self._drawing, self._sentence = drawing, drawing.sentence

    def aim(self, point: QPointF, is_at_top: bool) -> Aim:
        raise NotImplementedError

    def stops(self) -> list[QRectF]:
        """What the arrow keys step through, in reading order."""
        return []

    def _name(self, cell: Cell) -> str:
        return quoted(cell.value(self._sentence), 20) if cell.kind else self._words(cell)

    def _words(self, cell: Cell) -> str:
        return quoted(cell.subject(self._sentence), 20)


class Attach(Gesture):
    """A word, a chunk or its arc is taken to its head. A word may go to a constituent instead."""

    def __init__(self, drawing: Drawing, cell: Cell, node: int) -> None:
        super().__init__(drawing)
        self._cell, self._node, self._layer = cell, node, drawing.arc_layer
        self.faded = Cell(node, "deprel", self._layer)

    def aim(self, point: QPointF, is_at_top: bool) -> Aim:
        drawing, under = self._drawing, self._drawing.label_at(point)
        if under and under.kind == "phrase" and self._cell.is_token and not is_at_top:
            return Move(drawing, Cell(self._cell.node, "word")).aim(point, False)
        own = drawing.outlines.get(self._node) or drawing.place(self._cell)
        name, top = self._name(Cell(self._node, "word", self._layer)), tr("Make it the root")
        if is_at_top:
            return Aim(
                tr("Make {} the root.", name), self._call(ROOT), arrow=(point, _above(own), -1), top=top, is_at_top=True
            )
        slot = drawing.slot_at(point)
        if slot.kind == "empty" and not self._layer:
            return Enhance(drawing, Cell(self._node, "word")).aim(point, False)
        head = drawing.node_of(slot)
        if head is None or head == self._node or head not in drawing.outlines:
            return Aim(tr("Choose the head of {}. Esc cancels.", name), arrow=(point, _above(own), -1), top=top)
        outline, hint = (
            drawing.outlines[head],
            tr("Attach {} to {}.", name, self._name(Cell(head, "word", self._layer))),
        )
        return Aim(hint, self._call(head), outline=outline, arrow=(_above(outline), _above(own), -1), top=top)

    def stops(self) -> list[QRectF]:
        return list(self._drawing.outlines.values())

    def _call(self, head: int) -> Call:
        if self._layer:
            return Call(edits.attach_chunk, (self._layer, self._node, head))
        return Call(edits.attach, (self._node, head))


class Enhance(Gesture):
    """An enhanced arc is taken to another head, or a word or an empty node gets one more."""

    def __init__(self, drawing: Drawing, cell: Cell) -> None:
        super().__init__(drawing)
        self._old = enhanced_arcs(self._sentence)[cell.node] if cell.kind == "deps" else None
        self._slot = cell._replace(name="word")
        if self._old:
            self.faded = cell
            self._slot = next((s for s in drawing.columns if self._identifier(s) == self._old[0]), Cell(0, "word"))

    def aim(self, point: QPointF, is_at_top: bool) -> Aim:
        drawing, top, name = self._drawing, tr("Make it a root of the enhanced graph"), self._name(self._slot)
        own, slot = _below(drawing.columns.get(self._slot) or drawing.place(self._slot)), drawing.slot_at(point)
        if is_at_top:
            return Aim(
                tr("Make {} an enhanced root.", name), self._call("0"), arrow=(point, own, 1), top=top, is_at_top=True
            )
        if slot == self._slot or slot.layer:
            return Aim(tr("Choose an enhanced head for {}. Esc cancels.", name), arrow=(point, own, 1), top=top)
        return Aim(
            tr("Give {} the enhanced head {}.", name, self._name(slot)),
            self._call(self._identifier(slot)),
            "" if self._old else "deps",
            outline=drawing.places[slot],
            arrow=(_below(drawing.columns[slot]), own, 1),
            top=top,
        )

    def stops(self) -> list[QRectF]:
        return [self._drawing.places[slot] for slot in self._drawing.columns]

    def _identifier(self, slot: Cell) -> str:
        if slot.kind:
            return self._sentence.empty_nodes[slot.node].id
        return "" if slot.layer else str(slot.node + 1)

    def _call(self, head: str) -> Call:
        relation = self._old[2] if self._old and self._old[2] != "root" else "dep"
        return Call(_enhance, (self._identifier(self._slot), head, self._old, "root" if head == "0" else relation))


class Connect(Gesture):
    """A span or a chunk is linked to a span, a chunk or a word, or a link is taken to one of those."""

    def __init__(self, drawing: Drawing, cell: Cell) -> None:
        super().__init__(drawing)
        self._link = cell.node if cell.kind == "link" else None
        self._span = cell
        if self._link is not None:
            self.faded, source = cell, self._sentence.links[cell.node].source
            own = (Cell(n, "label", kind="span") for n, span in enumerate(self._sentence.spans) if span.id == source)
            self._span = next(own, cell)

    def aim(self, point: QPointF, is_at_top: bool) -> Aim:
        drawing, top = self._drawing, tr("Link to an omitted argument")
        start, under = _below(drawing.place(self._span)), drawing.cell_at(point)
        makes = "link" if self._link is None else ""
        if is_at_top:
            return Aim(
                tr("Link {} to an omitted argument.", self._words(self._span)),
                self._call(None),
                makes,
                top=top,
                is_at_top=True,
            )
        if under and under.is_token:
            under = Cell(under.node, "word")
        elif not under or not (under.kind == "span" or under.layer) or under == self._span:
            return Aim(tr("Let go on a span or a word to link to it. Esc cancels."), arrow=(start, point, 1), top=top)
        hint, outline = tr("Link {} to {}.", self._words(self._span), self._words(under)), drawing.place(under)
        return Aim(hint, self._call(under), makes, outline=outline, arrow=(start, _below(outline), 1), top=top)

    def _call(self, target: Cell | None) -> Call:
        return Call(_link, (self._span, self._link, target, "?"))


class Move(Gesture):
    """A constituent or a word is taken to its new parent."""

    def __init__(self, drawing: Drawing, cell: Cell) -> None:
        super().__init__(drawing)
        self._cell = cell

    def aim(self, point: QPointF, is_at_top: bool) -> Aim:
        cell, under, top = self._cell, self._drawing.cell_at(point), tr("Take it out of every constituent")
        move, own, name = (
            edits.move_phrase if cell.kind else edits.move_token,
            self._drawing.place(cell),
            self._name(cell),
        )
        if is_at_top:
            return Aim(tr("Leave {} without a parent.", name), Call(move, (cell.node, None)), top=top, is_at_top=True)
        side = 1 if point.y() > own.bottom() else -1
        end = _below(own) if side > 0 else _above(own)
        if not under or under.kind != "phrase" or under.node == (cell.node if cell.kind else None):
            return Aim(tr("Let go on the new parent of {}. Esc cancels.", name), arrow=(point, end, side), top=top)
        parent = under._replace(name="label")
        hint, edit = tr("Move {} into {}.", name, self._name(parent)), Call(move, (cell.node, under.node))
        return Aim(hint, edit, outline=self._drawing.place(parent), arrow=(point, end, side), top=top)


class Boundary(Gesture):
    """A click between two words splits or joins chunks there. A drag moves the boundary that is there."""

    def __init__(self, drawing: Drawing, seam: Seam) -> None:
        super().__init__(drawing)
        self._seam = seam
        layer = self._sentence.layer(seam.layer)
        self._chunks: Sequence[Chunk] = layer.chunks if layer else ()
        self._before, self._after = self._chunk_of(seam.token - 1), self._chunk_of(seam.token)

    @property
    def can_be_dragged(self) -> bool:
        return self._after is not None and self._before != self._after

    def click(self) -> Aim | None:
        token, box, layer = self._seam
        if self._after is None:
            return None
        word = self._name(Cell(token, "word"))
        if self._before == self._after:
            hint = tr("Click to split this chunk of {} here.", layer)
            return Aim(
                hint, Call(edits.split_chunk, (layer, token)), caret=box, title=tr("Split {} before {}", layer, word)
            )
        if self._before is None:
            return Aim(tr("Drag to move the start of this chunk."), caret=box)
        hint = tr("Click to join these chunks of {}, or drag to move their boundary.", layer)
        return Aim(
            hint, Call(edits.join_chunks, (layer, self._before)), caret=box, title=tr("Join {} before {}", layer, word)
        )

    def aim(self, point: QPointF, is_at_top: bool) -> Aim:
        seam = self._drawing.seam_near(point)
        if not seam or seam.token == self._seam.token:
            return Aim(tr("Let go between two other words. Esc cancels."), caret=self._seam.box)
        edit = Call(edits.move_chunk_boundary, (self._seam.layer, self._after, seam.token))
        return Aim(tr("Start the chunk at {}.", self._name(Cell(seam.token, "word"))), edit, caret=seam.box)

    def _chunk_of(self, token: int) -> int | None:
        return next((n for n, chunk in enumerate(self._chunks) if chunk.start <= token < chunk.end), None)


class Scissors(Gesture):
    """Between two letters, this splits the word. Between two words, it joins them."""

    def aim(self, point: QPointF, is_at_top: bool) -> Aim:
        drawing, words = self._drawing, self._sentence.words
        slot = drawing.slot_at(point)
        box, seam = drawing.places[slot], drawing.seam_near(point)
        is_in_row = slot.is_token and box.top() - PAD <= point.y() <= box.bottom() + PAD and not drawing.headings
        cuts = drawing.lettering.cuts(words[slot.node]) if is_in_row else {}
        if cuts and box.left() + PAD <= point.x() <= box.right() - PAD:
            word, at = words[slot.node], min(cuts, key=lambda at: abs(box.center().x() + cuts[at] - point.x()))
            caret = QRectF(box.center().x() + cuts[at], box.top(), 0.1, box.height())
            hint = tr("Split {} into {} and {}.", quoted(word, 20), quoted(word[:at], 20), quoted(word[at:], 20))
            return Aim(hint, Call(edits.split_token, (slot.node, at)), caret=caret)
        if is_in_row and seam and (seam.box.left() - 12 <= point.x() <= seam.box.right() + 12):
            first, second = Cell(seam.token - 1, "word"), Cell(seam.token, "word")
            before, outline = drawing.place(first), drawing.places[second]
            outline = outline.united(before) if before.top() == outline.top() else outline
            hint = tr("Join {} and {}.", self._name(first), self._name(second))
            return Aim(hint, Call(edits.join_tokens, (first.node, second.node + 1)), outline=outline)
        return Aim(tr("Click between two letters to split a word, or between two words to join them. Esc cancels."))


class Sweep(Gesture):
    """Selects the words from where it began."""

    def __init__(self, drawing: Drawing, start: QPointF) -> None:
        super().__init__(drawing)
        self._first = Cell(drawing.token_at(start), "word")

    def aim(self, point: QPointF, is_at_top: bool) -> Aim:
        cells = run_between(self._sentence, self._first, Cell(self._drawing.token_at(point), "word"))
        return Aim(tr("The right mouse button offers what can be made of these words."), selection=cells)


def dragging(drawing: Drawing, cell: Cell, enhanced: bool) -> Gesture | None:
    """The gesture that starts when a cell is dragged."""
    if cell.kind in ("span", "link") or (enhanced and cell.layer):
        return Connect(drawing, cell)
    if cell.kind == "phrase":
        return Move(drawing, cell._replace(name="label"))
    if cell.kind in ("deps", "empty") or (enhanced and cell.is_token):
        return Enhance(drawing, cell)
    if cell.is_token and cell.name != "deprel" and drawing.has_only_phrases:
        return Move(drawing, Cell(cell.node, "word"))
    node = drawing.node_of(cell)
    return None if node is None else Attach(drawing, cell, node)


def run_between(sentence: Sentence, first: Cell, last: Cell) -> list[Cell]:
    """The cells of one row from `first` to `last`, or else the words that they span."""
    if first.kind or last.kind or first[1:] != last[1:]:
        start, end = first.tokens(sentence), last.tokens(sentence)
        if not (start and end):
            return [last]
        ends = (start[0], end[-1]) if start.start <= end.start else (start[-1], end[0])
        first, last = Cell(ends[0], "word"), Cell(ends[1], "word")
    step = 1 if first.node <= last.node else -1
    return [last._replace(node=node) for node in range(first.node, last.node + step, step)]


def _enhance(sentence: Sentence, dependent: str, head: str, old: Sequence[str] | None, relation: str) -> Sentence:
    return edits.set_enhanced(sentence, dependent, head, relation, old)


def _link(sentence: Sentence, source: Cell, link: int | None, target: Cell | None, label: str) -> Sentence:
    """Make a link, or else move `link`."""
    sentence, end = _span_of(sentence, target) if target else (sentence, "")
    if link is not None:
        return edits.set_link(sentence, link, target=end)
    return edits.add_link(*_span_of(sentence, source), end, label)


def _span_of(sentence: Sentence, cell: Cell) -> tuple[Sentence, str]:
    """A word or a chunk gets a span if it has none."""
    if cell.kind:
        return sentence, sentence.spans[cell.node].id
    tokens = cell.tokens(sentence)
    sentence, [identifier] = with_spans(sentence, [(tokens.start, tokens.stop)])
    return sentence, identifier


def _above(box: QRectF) -> QPointF:
    return QPointF(box.center().x(), box.top())


def _below(box: QRectF) -> QPointF:
    return QPointF(box.center().x(), box.bottom())
