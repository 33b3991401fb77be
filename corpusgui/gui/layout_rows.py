"""The layouts that run down the page: ChaKi's steps, and the table."""

from collections import defaultdict
from collections.abc import Iterator

from PySide6.QtCore import QRectF

from corpusgui.gui.cells import Cell
from corpusgui.gui.drawing import MARGIN, NOTHING, ROOT_ZONE, Line, Stroke, Text
from corpusgui.gui.items import KINDS, enhanced_arcs
from corpusgui.gui.layout_grid import Grid, Stack
from corpusgui.gui.lettering import Style
from corpusgui.model.features import ABSENT

_STEP, _INSET = 20.0, 11.0


def steps(grid: Grid) -> None:
    """One node a line. Both edges of the boxes step rightwards as far as keeps them clear of the arcs beside them."""
    drawing, heights = grid.drawing, grid.drawing.lettering.heights
    has_arcs, pos = drawing.look.shows("dependencies"), grid.sentence.resolve("pos")
    tags = _main_tags(grid, pos) if pos in drawing.look.rows(grid.sentence) else [[] for _ in grid.slots]
    widths = [max([word.width, 28, *(tag.width for _, tag in own)]) for word, own in zip(grid.words, tags, strict=True)]
    height = heights[Style.WORD] + (heights[Style.TAG] - 2) * any(tags) + 2
    heads = {node: grid.found[node].head for node in grid.nodes if has_arcs and grid.found[node].head is not None}
    joined = {node: head for node, head in heads.items() if head != node and head is not None and head in grid.nodes}
    labels = {node: grid.arc_label(node, node in joined) for node in heads}
    backward = {node for node, head in joined.items() if head < node}
    drawing.height, left, right, column = ROOT_ZONE, MARGIN - _STEP, 0.0, 0
    while column < len(grid.slots):
        node = grid.node_from.get(column)
        columns = range(column, column + 1) if node is None else grid.nodes[node]
        room, width = labels[node].width + 10 if node in labels else 0, sum(widths[c] for c in columns) + 4
        least = left + _STEP + room * (node in backward) if backward else MARGIN
        left = round(max(least, right - width)) + 0.5
        right = left + width + _STEP + room * (node not in backward)
        with drawing.line() as line:
            line.area.setRect(0, -3, right + MARGIN, height + 6)
            _step(grid, line, node, [(c, widths[c], tags[c]) for c in columns], QRectF(left, 0.5, width, height))
        column = columns.stop
    for node, label in labels.items():
        box, cell, side = drawing.outlines[node], Cell(node, "deprel", drawing.arc_layer), -1 if node in backward else 1
        x, y = box.right() if side > 0 else box.left(), round(box.center().y()) + 0.5
        start = [(x + 12, y)]
        if node in joined:
            head = drawing.outlines[joined[node]]
            turn = round(head.right() - _INSET if side > 0 else head.left() + _INSET) + 0.5
            start = [(turn, head.top() if side > 0 else head.bottom()), (turn, y)]
        drawing.wire(cell, Stroke.ARC, *start, (x, y), fault=grid.faults.get(node, ""))
        drawing.put(cell, label, x + side * (10 + label.width / 2), y - label.height / 2).adjust(2, 1, -2, -1)
    drawing.height += 6


def _main_tags(grid: Grid, name: str) -> list[Stack]:
    return [
        [(cell, grid.sized(sized.text.partition("\n")[0], Style.TAG)) for cell, sized in stack]
        for stack in grid.row(name)
    ]


def _step(grid: Grid, line: Line, node: int | None, columns: list[tuple[int, float, Stack]], box: QRectF) -> None:
    drawing, layer, x = grid.drawing, grid.tree_layer, box.left() + 2
    marks = {token: own for own, token in grid.chunk_heads(layer.chunks[node])} if layer and node is not None else {}
    for column, width, tags in columns:
        slot = grid.slots[column]
        word = drawing.put(slot, grid.words[column], x + width / 2, 1)
        for cell, tag in tags:
            drawing.put(cell, tag, x + width / 2, word.bottom()).adjust(0, 0, 0, -3)
        if slot.is_token and slot.node in marks:
            drawing.heads.append((marks[slot.node], word.adjusted(6, word.height() - 4, -6, -2)))
        line.slots.append((slot, QRectF(x, 1, width, box.height() - 1)))
        x += width
    if layer:
        line.chunk_rows.append((layer.name, QRectF(box)))
    if node is not None:
        drawing.nodes.append((node, box))
        drawing.boxes.append((Cell(node, "label", layer.name) if layer else Cell(node, "word"), QRectF(box)))


def table(grid: Grid) -> None:
    """One token a line. Whatever covers several tokens stands on the line of its first."""
    drawing = grid.drawing
    height = drawing.lettering.heights[Style.NODE] + 4
    columns, x = [], MARGIN / 2
    for name, stacks in _table_columns(grid):
        heading = grid.sized(name, Style.TITLE)
        drawing.headings.append(Text(None, QRectF(x, 0, heading.width, height), heading.text, Style.TITLE))
        columns.append((x, stacks))
        x += max(heading.width, *(sum(sized.width for _, sized in stack) for stack in stacks)) + 6
    drawing.height = height
    for column, slot in enumerate(grid.slots):
        top = height * (column + 1)
        for left, stacks in columns:
            for cell, sized in stacks[column]:
                box = drawing.put(
                    cell if cell.name else None, sized, left + sized.width / 2, top + (height - sized.height) / 2
                )
                left += sized.width
                if cell == slot and (node := grid.node_from.get(column)) is not None:
                    drawing.nodes.append((node, QRectF(box)))
        area = QRectF(0, top, x, height)
        drawing.lines.append(Line(area, [(slot, QRectF(area))], [], QRectF(0, top, 0, height * (column % 2))))
    drawing.width, drawing.height = x, height * (len(grid.slots) + 1)


def _table_columns(grid: Grid) -> Iterator[tuple[str, list[Stack]]]:
    sentence, look, sized = grid.sentence, grid.drawing.look, grid.sized
    names = [_identifier(grid, cell) for cell in grid.slots]
    yield "#", [[(Cell(0, ""), sized(name, Style.FEATURE))] for name in names]
    yield "word", [[(c, sized(word.text, Style.NODE))] for c, word in zip(grid.slots, grid.words, strict=True)]
    rows = look.rows(sentence)
    yield from ((name, grid.row(name, False)) for name in rows if name in ("lemma", "upos", "xpos"))
    if look.shows("dependencies"):
        heads: list[Stack] = [[] for _ in names]
        relations: list[Stack] = [[] for _ in names]
        for node, columns in grid.nodes.items():
            head, relation = grid.found[node]
            name = NOTHING if head is None else str(head + 1)
            if head is not None and 0 <= head < len(grid.found):
                name = f"{'' if grid.tree_layer else name} {grid.node_name(head)}".strip()
            cell = Cell(node, "head", grid.drawing.arc_layer)
            heads[columns.start].append((cell, sized(name, Style.VALUE, 150)))
            relations[columns.start].append((cell._replace(name="deprel"), sized(relation or NOTHING, Style.VALUE)))
        yield from (("head", heads), ("deprel", relations))
    for layer in grid.layers:
        starts = {
            grid.columns(c.start, c.end).start: n for n, c in enumerate(layer.chunks) if grid.columns(c.start, c.end)
        }
        inside, stacks = grid.chunks(layer), []
        for column in range(len(names)):
            if (number := starts.get(column)) is not None:
                stacks.append(
                    [
                        (
                            Cell(number, "label", layer.name),
                            sized(layer.chunks[number].label or str(number + 1), Style.TAG),
                        )
                    ]
                )
            else:
                stacks.append([(Cell(0, ""), sized("⋮", Style.FEATURE))] * (column in inside))
        yield layer.name, stacks
    yield from _table_items(grid, names)
    yield from ((name, grid.row(name, False)) for name in rows if name not in ("lemma", "upos", "xpos"))


def _table_items(grid: Grid, names: list[str]) -> Iterator[tuple[str, list[Stack]]]:
    sentence, look = grid.sentence, grid.drawing.look
    if look.shows("enhanced") and (sentence.has("deps") or sentence.empty_nodes):
        arcs = defaultdict(list)
        for number, (dependent, head, relation) in enumerate(enhanced_arcs(sentence)):
            arcs[dependent].append((Cell(number, "label", kind="deps"), f"{head}:{relation}"))
        yield "deps", [[(cell, grid.sized(text, Style.VALUE)) for cell, text in arcs[name]] for name in names]
    for kind in "multiword", "span":
        stacks: list[Stack] = [[] for _ in names]
        for number, item in enumerate(KINDS[kind].items(sentence) if look.shows(f"{kind}s") else ()):
            cell = Cell(number, "label" if kind == "span" else "word", kind=kind)
            if (text := cell.value(sentence)) and (columns := grid.columns(item.start, item.end)):
                text += f" {item.start + 1}–{item.end}" * (item.end - item.start > 1)
                stacks[columns.start].append((cell, grid.sized(text, Style.VALUE)))
        if any(stacks):
            yield KINDS[kind].title, stacks


def _identifier(grid: Grid, cell: Cell) -> str:
    if cell.kind:
        return grid.sentence.empty_nodes[cell.node].id
    return ABSENT if cell.layer else str(cell.node + 1)
