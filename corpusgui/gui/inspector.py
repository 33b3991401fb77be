"""Everything about the selection and its sentence. A click on a value changes it."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTreeWidgetItem

from corpusgui.gui import drawing, theme
from corpusgui.gui.cells import NEW_FEATURE, Cell
from corpusgui.gui.desk import Desk
from corpusgui.gui.tables import PairList
from corpusgui.model import features, text
from corpusgui.model.features import BUNDLES
from corpusgui.model.layers import Span
from corpusgui.model.sentence import Sentence

Fact = tuple[str, str, Cell | None]
_FIRST = ("word", "lemma", "upos", "xpos", "head", "deprel")


class Inspector(PairList):
    opened = Signal(object, object)
    """A cell, and its place in the viewport."""

    def __init__(self, desk: Desk) -> None:
        super().__init__("Inspector")
        self._desk = desk
        self.cells: list[Cell | None] = []
        self.setColumnWidth(0, 88)
        self.itemClicked.connect(self._open)
        self.itemActivated.connect(self._open)
        desk.selection_changed.connect(self._fill)

    def _fill(self) -> None:
        desk, place, row = self._desk, self.verticalScrollBar().value(), self.currentIndex().row()
        self.clear()
        self.cells = []
        sentence, cell = desk.sentence, desk.selection
        if sentence is None:
            return
        tokens = cell.tokens(sentence) if cell else range(0)
        if cell and cell.is_token:
            self._section(f"Token {cell.node + 1}", _token_facts(sentence, cell.node))
        for layer in sentence.chunks:
            for number, chunk in enumerate(layer.chunks):
                if tokens and chunk.start <= tokens.start < chunk.end:
                    self._section(f"Chunk {number + 1} of {layer.name}", _chunk_facts(sentence, layer.name, number))
        catalog = desk.numbering.view.catalog
        document = catalog.document(int(catalog.documents_of([desk.number])[0]))
        self._section("Other layers", _other_facts(sentence))
        self._section("Sentence", ((name, value or "", None) for name, value in sentence.meta))
        about = (("name", document.name), ("file", catalog.file_of(desk.number).name), *document.meta)
        self._section("Document", ((name, value, None) for name, value in about if value))
        if self.hasFocus() and (item := self.topLevelItem(row)):
            self.setCurrentItem(item)
        self.verticalScrollBar().setValue(place)

    def _section(self, title: str, facts: Iterable[Fact]) -> None:
        rows, colours = list(facts)[:200], theme.colours()
        if not rows:
            return
        heading = QTreeWidgetItem(self, [title])
        heading.setFirstColumnSpanned(True)
        heading.setFont(0, theme.font(0.95, bold=True))
        heading.setBackground(0, colours.tint(colours.ink, 0.05))
        heading.setFlags(Qt.ItemFlag.ItemIsEnabled)
        self.cells.append(None)
        for name, value, cell in rows:
            item = QTreeWidgetItem(self, [name, value[:300]])
            item.setForeground(0, colours.quiet)
            if cell is None or cell.name == NEW_FEATURE:
                item.setForeground(1, colours.accent if cell else colours.quiet)
            for column in 0, 1:
                item.setToolTip(column, theme.tooltip(f"{name}: {value[:2000]}"))
            self.cells.append(cell)

    def _open(self, item: QTreeWidgetItem) -> None:
        if cell := self.cells[self.indexOfTopLevelItem(item)]:
            self.opened.emit(cell, self.visualItemRect(item))


def _fact(sentence: Sentence, cell: Cell, name: str) -> Fact:
    value = cell.value(sentence)
    if cell.name == "head" and value:
        head = cell._replace(node=int(value) - 1)
        value = (
            "root" if value == "0" else f"{value}  {head.subject(sentence) if head.exists(sentence) else '(missing)'}"
        )
    return name, value or drawing.NOTHING, cell


def _token_facts(sentence: Sentence, token: int) -> Iterator[Fact]:
    for name in sorted(sentence.columns, key=lambda name: _FIRST.index(name) if name in _FIRST else len(_FIRST)):
        pairs = features.pairs(sentence.columns[name][token]) if name in BUNDLES else {}
        if not pairs and name != "feats" and (name in _FIRST or sentence.has(name)):
            yield _fact(sentence, Cell(token, name), name)
        yield from ((feature, value, Cell(token, f"{name}.{feature}")) for feature, value in pairs.items())
        if name == "feats":
            yield "feats", "Add a feature…", Cell(token, NEW_FEATURE)


def _chunk_facts(sentence: Sentence, name: str, number: int) -> Iterator[Fact]:
    layer = sentence.layer(name)
    assert layer
    yield "text", Cell(number, "label", name).subject(sentence), None
    yield _fact(sentence, Cell(number, "label", name), "label")
    if name in drawing.arc_layers(sentence):
        yield _fact(sentence, Cell(number, "head", name), "head")
        yield _fact(sentence, Cell(number, "deprel", name), "relation")
    yield from ((key, value, None) for key, value in layer.chunks[number].attributes)


def _other_facts(sentence: Sentence) -> Iterator[Fact]:
    def words(start: int, end: int) -> str:
        return text.join_words(sentence.words[start:end], text.is_unspaced(sentence.words))

    spans: dict[str, Span] = {span.id: span for span in sentence.spans}

    def span_text(identifier: str) -> str:
        return words(*spans[identifier][2:4]) if identifier in spans else identifier or "omitted"

    yield from (
        ("multiword", f"{m.word} = {' + '.join(sentence.words[m.start : m.end])}", None) for m in sentence.multiwords
    )
    yield from ((f"empty {e.after}.{e.number}", dict(e.attributes).get("word", ""), None) for e in sentence.empty_nodes)
    yield from ((span.label, words(span.start, span.end), None) for span in sentence.spans)
    yield from ((link.label, f"{span_text(link.source)} → {span_text(link.target)}", None) for link in sentence.links)
    yield from ((group.label, " + ".join(map(span_text, group.members)), None) for group in sentence.groups)
