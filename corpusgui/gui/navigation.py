"""Where an arrow key takes the selection."""

from PySide6.QtCore import QPointF

from corpusgui.gui.cells import Cell
from corpusgui.gui.drawing import Drawing, Line


def neighbour(drawing: Drawing, cell: Cell, across: int, down: int, column: Cell) -> Cell:
    """The next cell in a row, or the one above or below. `column` is the word that the cell was entered at."""
    if drawing.look.layout == "table":
        return _in_table(drawing, cell, across, down)
    if across:
        return _in_row(drawing, cell, -across if drawing.is_mirrored else across)
    line = drawing.line_at(drawing.place(cell).center().y())
    cells = _stack(drawing, line, column, cell)
    if cell not in cells:
        return cells[0]
    if 0 <= (place := cells.index(cell) + down) < len(cells):
        return cells[place]
    other = drawing.line_at(line.area.bottom() + 1 if down > 0 else line.area.top() - 1)
    if other is line:
        return cell
    slot = drawing.slot_at(QPointF(drawing.place(column).center().x(), other.area.center().y()))
    return _stack(drawing, other, slot, slot)[0 if down > 0 else -1]


def column_of(drawing: Drawing, cell: Cell, before: Cell | None) -> Cell:
    """A chunk spans several columns, and passing through it must not lose the one that we came down."""
    if cell.is_token or cell.kind == "empty":
        return cell._replace(name="word")
    if before in drawing.columns and (cell.kind or before.node in cell.tokens(drawing.sentence)):
        return before
    return drawing.slot_at(drawing.place(cell).center())


def _cells_on(drawing: Drawing, line: Line) -> list[Cell]:
    top, bottom = line.area.top(), line.area.bottom()
    return [cell for cell, box in drawing.places.items() if top <= box.center().y() < bottom]


def _stack(drawing: Drawing, line: Line, column: Cell, current: Cell) -> list[Cell]:
    """A word's own cells, its chunks', and the nearest item of each kind, from top to bottom."""
    places, sentence = drawing.places, drawing.sentence
    x, own = drawing.place(column).center().x(), []
    items: dict[str, list[Cell]] = {}
    for cell in _cells_on(drawing, line):
        if cell.kind not in ("", "empty"):
            items.setdefault(cell.kind, []).append(cell)
        elif cell._replace(name="word") == column or (
            cell.layer and column.is_token and column.node in cell.tokens(sentence)
        ):
            own.append(cell)
    for cells in items.values():
        own.append(current if current in cells else min(cells, key=lambda cell: abs(places[cell].center().x() - x)))
    return sorted(own, key=lambda cell: places[cell].bottom()) or [column]


def _in_row(drawing: Drawing, cell: Cell, step: int) -> Cell:
    places = drawing.places
    if cell.kind not in ("", "empty"):
        sign = -1 if drawing.is_mirrored else 1
        row = sorted(
            (other for other in places if (other.kind, other.name) == (cell.kind, cell.name)),
            key=lambda c: (drawing.line_at(places[c].center().y()).area.top(), sign * places[c].center().x()),
        )
        return row[min(max(row.index(cell) + step, 0), len(row) - 1)] if cell in row else cell
    slots, word = [slot for slot in drawing.columns if not slot.layer], cell._replace(name="word")
    if word in slots and cell.name != "deprel" and 0 <= (place := slots.index(word) + step) < len(slots):
        moved = slots[place]._replace(name=cell.name)
    else:
        moved = cell._replace(node=cell.node + step)
        if cell.kind or moved.node < 0 or not moved.exists(drawing.sentence):
            return cell
    bundle = cell.name.partition(".")[0]
    like = (c for c in places if c._replace(name=cell.name) == moved and c.name.partition(".")[0] == bundle)
    return moved if moved in places else next(like, moved._replace(name="word") if moved.kind else moved)


def _in_table(drawing: Drawing, cell: Cell, across: int, down: int) -> Cell:
    places, box = drawing.places, drawing.place(cell)
    line = drawing.line_at(box.center().y())
    if across:
        row = sorted(_cells_on(drawing, line), key=lambda other: places[other].left())
        return row[min(max(row.index(cell) + across, 0), len(row) - 1)] if cell in row else row[0]
    other = drawing.line_at(line.area.bottom() + 1 if down > 0 else line.area.top() - 1)
    if other is line:
        moved = cell._replace(node=cell.node + down)
        return moved if cell.is_token and moved.node >= 0 and moved.exists(drawing.sentence) else cell
    return min(_cells_on(drawing, other), key=lambda own: abs(places[own].left() - box.left()))
