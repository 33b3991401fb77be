"""All about the selection, its sentence and its document. A click or Enter changes a value, and Del removes it."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QTreeWidgetItem

from corpusgui.base.language import tr
from corpusgui.gui import drawing, edit_sentences, edit_words, theme
from corpusgui.gui.cells import NEW_FEATURE, Cell, words_of
from corpusgui.gui.desk import Desk
from corpusgui.gui.items import KINDS, at_token
from corpusgui.gui.plans import Planner
from corpusgui.gui.tables import PairList
from corpusgui.model import features
from corpusgui.model.features import BUNDLES
from corpusgui.model.sentence import Sentence

Way = Cell | Planner | str | None
"""How a row is changed: as a cell, by a plan, by the command with this id, or not at all."""
Fact = tuple[str, str, Way]
_FIRST = ("word", "lemma", "upos", "xpos", "head", "deprel")
_ROWS, _ADD = 200, "+"


class Inspector(PairList):
    opened = Signal(object, object)
    """A Way, and its place in the viewport."""
    removed = Signal(object)

    def __init__(self, desk: Desk) -> None:
        super().__init__(tr("Inspector"))
        self._desk = desk
        self.cells: list[Way] = []
        self.setColumnWidth(0, 88)
        self.setUniformRowHeights(True)
        self.itemClicked.connect(self._open)
        desk.selection_changed.connect(self._fill)
        desk.changed.connect(self._fill)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        item, way = self.currentItem(), self.cells[self.currentIndex().row()] if self.currentItem() else None
        if item and way and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._open(item)
        elif (
            isinstance(way, Cell)
            and way.name not in (NEW_FEATURE, "content", "function")
            and event.key() == Qt.Key.Key_Delete
        ):
            self.removed.emit(way)
        else:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.topLevelItemCount():
            self._fill()
        super().changeEvent(event)

    def _fill(self) -> None:
        desk, place, row = self._desk, self.verticalScrollBar().value(), self.currentIndex().row()
        current = self.cells[row] if row >= 0 else None
        self.clear()
        self.cells = []
        sentence, cell = desk.sentence, desk.selection
        if sentence is None:
            return
        tokens = cell.tokens(sentence) if cell else range(0)
        if cell and cell.kind:
            self._section(KINDS[cell.kind].heading, _item_facts(sentence, cell))
        elif cell and cell.is_token:
            self._section(tr("Token {}", cell.node + 1), _token_facts(sentence, cell.node))
        for layer in sentence.chunks if tokens and cell and not cell.kind else ():
            for number, chunk in enumerate(layer.chunks):
                if chunk.start <= tokens.start < chunk.end:
                    self._section(
                        tr("Chunk {} of {}", number + 1, layer.name), _chunk_facts(sentence, layer.name, number)
                    )
        for kind, own in KINDS.items():
            self._section(own.plural, _listed(sentence, kind, tokens))
        self._section(tr("Sentence"), self._sentence_facts(sentence))
        self._section(tr("Document"), self._document_facts())
        if item := self.topLevelItem(self.cells.index(current) if current and current in self.cells else row):
            self.setCurrentItem(item)
            item.setSelected(self.hasFocus())
        self.verticalScrollBar().setValue(place)

    def _sentence_facts(self, sentence: Sentence) -> Iterator[Fact]:
        yield tr("checked"), f"✓ {tr('yes')}" if self._desk.is_checked else tr("no"), "checked"
        yield tr("note"), " ".join(self._desk.note.split()) or drawing.NOTHING, "note"
        for name, value in sentence.meta:
            yield name, value or "", None if value is None else partial(edit_sentences.metadata, name=name)
        yield _ADD, tr("Add a field…"), edit_sentences.metadata

    def _document_facts(self) -> Iterator[Fact]:
        catalog = self._desk.view.catalog
        document = catalog.document(int(catalog.documents_of([self._desk.number])[0]))
        yield tr("name"), document.name, None
        yield tr("file"), catalog.file_of(self._desk.number).name, None
        yield from (
            (n, value, partial(edit_sentences.document_metadata, name=n)) for n, value in document.meta if value
        )
        yield _ADD, tr("Add a field…"), edit_sentences.document_metadata

    def _section(self, title: str, facts: Iterable[Fact]) -> None:
        rows, colours = list(islice(facts, _ROWS)), theme.colours()
        if not rows:
            return
        heading = QTreeWidgetItem(self, [title])
        heading.setFirstColumnSpanned(True)
        heading.setFont(0, theme.font(0.95, bold=True))
        heading.setBackground(0, colours.tint(colours.ink, 0.05))
        heading.setFlags(Qt.ItemFlag.ItemIsEnabled)
        self.cells.append(None)
        for name, value, way in rows:
            item = QTreeWidgetItem(self, ["" if name == _ADD else name, value[:300]])
            item.setForeground(0, colours.quiet)
            if way is None or name == _ADD:
                item.setForeground(1, colours.accent if way else colours.quiet)
            for column in (0, 1) if name != _ADD else ():
                item.setToolTip(column, theme.tooltip(f"{name}: {value[:2000]}"))
            self.cells.append(way)

    def _open(self, item: QTreeWidgetItem) -> None:
        if way := self.cells[self.indexOfTopLevelItem(item)]:
            self.opened.emit(way, self.visualItemRect(item))


def _fact(sentence: Sentence, cell: Cell, name: str) -> Fact:
    value = cell.value(sentence)
    if cell.name == "head" and value and not cell.kind:
        head = cell._replace(node=int(value) - 1)
        value = (
            tr("root")
            if value == "0"
            else f"{value}  {head.subject(sentence) if head.exists(sentence) else tr('(missing)')}"
        )
    elif cell.layer and cell.name in ("content", "function") and value:
        tokens = cell.tokens(sentence)
        value = (
            sentence.words[tokens[int(value) - 1]] if 0 < int(value) <= len(tokens) else f"{value}  {tr('(missing)')}"
        )
    return name, value or drawing.NOTHING, cell


def _token_facts(sentence: Sentence, token: int) -> Iterator[Fact]:
    for name in sorted(sentence.columns, key=lambda name: _FIRST.index(name) if name in _FIRST else len(_FIRST)):
        pairs = features.pairs(sentence.columns[name][token]) if name in BUNDLES else {}
        if not pairs and name not in ("feats", "deps") and (name in _FIRST or sentence.has(name)):
            yield _fact(sentence, Cell(token, name), name)
        yield from ((feature, value, Cell(token, f"{name}.{feature}")) for feature, value in pairs.items())
        if name == "feats":
            yield _ADD, tr("Add a feature…"), Cell(token, NEW_FEATURE)


def _chunk_facts(sentence: Sentence, name: str, number: int) -> Iterator[Fact]:
    layer = sentence.layer(name)
    assert layer
    chunk = layer.chunks[number]
    yield tr("text"), Cell(number, "label", name).subject(sentence), None
    yield _fact(sentence, Cell(number, "label", name), tr("label"))
    if layer.has_arcs or sentence.has("head"):
        yield _fact(sentence, Cell(number, "head", name), tr("head"))
        yield _fact(sentence, Cell(number, "deprel", name), tr("relation"))
    for own in ("content", "function") if chunk.content is not None or chunk.function is not None else ():
        yield _fact(sentence, Cell(number, own, name), tr("content") if own == "content" else tr("function"))
    yield from ((key, value, Cell(number, key, name)) for key, value in chunk.attributes)


def _item_facts(sentence: Sentence, cell: Cell) -> Iterator[Fact]:
    own = Cell.of_item(cell.kind, cell.node)
    yield _fact(sentence, own, tr("label") if own.name == "label" else own.name)
    change = {"link": "move_link", "group": "members", "deps": "move_enhanced"}.get(cell.kind)
    yield tr("of") if cell.kind != "empty" else "id", _described(sentence, own), change
    if cell.kind == "phrase":
        parent = sentence.phrases[cell.node].parent
        yield tr("under"), drawing.NOTHING if parent is None else sentence.phrases[parent].label, "move_phrase"
    if cell.kind != "deps":
        names = (name for name, _ in KINDS[cell.kind].items(sentence)[cell.node].attributes if name != own.name)
        yield from (_fact(sentence, cell._replace(name=name), name) for name in names)
        yield _ADD, tr("Add an attribute…"), edit_words.set_any


def _listed(sentence: Sentence, kind: str, tokens: range) -> Iterator[Fact]:
    numbers: Iterable[int] = range(len(KINDS[kind].items(sentence)))
    if kind in ("deps", "phrase"):  # There are about as many of these as there are words.
        numbers = at_token(sentence, kind, tokens.start) if tokens else ()
    if kind == "span":  # One without a label is only the end of a link, or a member.
        numbers = [n for n in numbers if sentence.spans[n].label]
    for cell in (Cell.of_item(kind, number) for number in numbers):
        yield cell.value(sentence) or drawing.NOTHING, _described(sentence, cell), cell


def _described(sentence: Sentence, cell: Cell) -> str:
    def span(identifier: str) -> str:
        found = next((own for own in sentence.spans if own.id == identifier), None)
        if found:
            return words_of(sentence, range(found.start, found.end))
        return dict(item.attributes).get("target") or (tr("(in another sentence)") if identifier else tr("(omitted)"))

    item = KINDS[cell.kind].items(sentence)[cell.node]
    match cell.kind:
        case "link":
            return f"{span(item.source)} → {span(item.target)}"
        case "group":
            return " + ".join(map(span, item.members))
        case "multiword":
            return " + ".join(sentence.words[item.start : item.end])
        case "empty":
            return f"{item.after}.{item.number}"
        case "deps":
            names = {own.value: own.text for own in edit_words.enhanced_nodes(sentence)}
            return f"{names.get(item[1], item[1])} → {names.get(item[0], item[0])}"
    return cell.subject(sentence)
