"""Where a search is made: its kind, its text, its scope, and the editors that write the text."""

from functools import cached_property
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from corpusgui.base.errors import QueryError
from corpusgui.base.language import tr
from corpusgui.corpus.bookmarks import Mode, Search
from corpusgui.gui import theme
from corpusgui.gui.boxes import BoxEditor
from corpusgui.gui.desk import Desk
from corpusgui.gui.subcorpora import ScopeBox
from corpusgui.gui.tree_builder import TreeBuilder
from corpusgui.query.tree_parser import is_tree_pattern

MODES: dict[Mode, tuple[str, str]] = {
    "text": (tr("Text"), tr("Any characters of the running text, across word boundaries")),
    "words": (tr("Words"), tr("Fill in the boxes below, one for each word")),
    "tree": (tr("Tree"), tr("Draw the nodes and arcs below, or type: pattern { V -[obj]-> O }")),
    "query": ("CQL", tr('Words, or a query such as [pos="ADJ"] [lemma="cat"]')),
    "documents": (tr("Documents"), tr('Rank whole documents: cat AND "cold water"')),
}
_OPTIONS = {
    "regex": tr("Regular expression"),
    "fold_case": tr("Ignore case"),
    "fold_width": tr("Ignore width (Ａ = A)"),
    "fold_kana": tr("Ignore kana (あ = ア)"),
}
_Editor = TypeVar("_Editor", BoxEditor, TreeBuilder)


class SearchBar(QWidget):
    asked = Signal(object)
    mode_chosen = Signal()
    left = Signal()
    """Down was pressed. A search leaves the focus here, or the next query would be typed over a hit's tag."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.mode: Mode = "query"
        self._texts: dict[Mode, str] = {}
        self.modes = {mode: self._mode_button(mode) for mode in MODES}
        self.field = QLineEdit(clearButtonEnabled=True, maxLength=1_000_000)
        self.field.setAccessibleName(tr("Query"))
        self.field.setFont(theme.font(1.12))
        self.field.installEventFilter(self)
        self.scope = ScopeBox(desk)
        self.button = QPushButton(tr("Search"))
        self.mistake = theme.label()
        self.mistake.setWordWrap(True)
        self.options = {name: QCheckBox(title) for name, title in _OPTIONS.items()}
        self._desk, self._options, self._layout = desk, QWidget(), QVBoxLayout(self)
        self._editors: list[QWidget] = []
        """Each is built when it is first chosen, so that opening a corpus does not wait for them."""
        self._arrange()
        self.field.returnPressed.connect(self.ask)
        self.button.clicked.connect(self.ask)
        self.field.textEdited.connect(self._typed)
        self._enter("query", "")

    @cached_property
    def boxes(self) -> BoxEditor:
        return self._added(BoxEditor(self._desk))

    @cached_property
    def tree(self) -> TreeBuilder:
        return self._added(TreeBuilder(self._desk))

    def _added(self, editor: _Editor) -> _Editor:
        editor.hide()
        editor.changed.connect(self._built)
        editor.asked.connect(self.ask)
        self._layout.addWidget(editor)
        self._editors.append(editor)
        return editor

    def _arrange(self) -> None:
        group, row = QButtonGroup(self), QHBoxLayout()
        row.setSpacing(1)
        for button in self.modes.values():
            group.addButton(button)
            row.addWidget(button)
        for widget, stretch in (self.field, 1), (self.scope, 0), (self.button, 0):
            row.addSpacing(5)
            row.addWidget(widget, stretch)
        options = QHBoxLayout(self._options)
        options.setContentsMargins(2, 0, 0, 0)
        for box in self.options.values():
            options.addWidget(box)
        options.addStretch()
        self._layout.setContentsMargins(2, 6, 2, 2)
        self._layout.setSpacing(4)
        self._layout.addLayout(row)
        self._layout.addWidget(self.mistake)
        self._layout.addWidget(self._options)

    def _mode_button(self, mode: Mode) -> QToolButton:
        button = QToolButton(autoRaise=True)
        button.setText(MODES[mode][0])
        button.setToolTip(f"{MODES[mode][1]} (Ctrl+{list(MODES).index(mode) + 1})")
        button.setCheckable(True)
        button.clicked.connect(lambda: self.choose(mode))
        return button

    @property
    def search(self) -> Search:
        options = tuple(name for name, box in self.options.items() if box.isChecked() and self.mode == "text")
        return Search(self.field.text(), self.mode, options, self.scope.name)

    def show_search(self, search: Search) -> None:
        self._enter(search.mode, search.text)
        self.scope.choose(search.subcorpus)
        for name, box in self.options.items() if search.mode == "text" else ():
            box.setChecked(name in search.options)

    def choose(self, mode: Mode) -> None:
        """Queries pass between the CQL field and the editors that can show them. Each other mode keeps its own."""
        text, editor = self.field.text(), self._editor(mode)
        self._texts[self.mode] = text
        same_language = {self.mode, mode} in ({"query", "words"}, {"query", "tree"}) and text.strip()
        wrong_editor = editor and is_tree_pattern(text) != (mode == "tree")
        self._enter(mode, text if same_language and not wrong_editor else self._texts.get(mode, ""))
        self.mode_chosen.emit()
        self.focus()

    def focus(self) -> None:
        editor = self._editor(self.mode)
        if editor and self.mistake.isHidden():
            editor.focus()
        else:
            self.field.setFocus()
            self.field.selectAll()

    def ask(self) -> None:
        self.field.setModified(False)
        if self.field.text().strip() or (self.mode == "text" and self.field.text()):
            self._show_in_editor()
            self.asked.emit(self.search)

    def show_mistake(self, error: QueryError) -> None:
        text = self.field.text()
        self._say(tr("At character {}: {}", min(error.start, len(text)) + 1, error), grave=True)
        # Qt counts in UTF-16 units.
        start, end = (len(text[:at].encode("utf-16-le", "replace")) // 2 for at in (error.start, error.end))
        self.field.setFocus()
        self.field.setModified(True)  # It is still being typed, so Ctrl+Z is still the field's.
        self.field.setSelection(start, end - start)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Undo and redo belong to the corpus, unless a query is being typed."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.ShortcutOverride or self.field.isModified():
            return False
        is_history_key = event.key() in (Qt.Key.Key_Z, Qt.Key.Key_Y)
        return is_history_key and bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down:
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def _editor(self, mode: Mode) -> BoxEditor | TreeBuilder | None:
        return self.boxes if mode == "words" else self.tree if mode == "tree" else None

    def _enter(self, mode: Mode, text: str) -> None:
        self.mode = mode
        self.modes[mode].setChecked(True)
        self.field.setPlaceholderText(MODES[mode][1])
        if self.field.text() != text:
            self.field.setText(text)
            self.field.setCursorPosition(0)
        shown = self._options if mode == "text" else self._editor(mode)
        for panel in self._options, *self._editors:
            panel.setVisible(panel is shown)
        self._show_in_editor()

    def _show_in_editor(self) -> None:
        """An editor that cannot show the query is greyed out, since a touch of it would replace the query."""
        editor = self._editor(self.mode)
        reason = editor.set_text(self.field.text()) if editor else ""
        self._say(reason and tr("{} It can still be searched as it is typed.", reason))
        if editor:
            editor.setEnabled(not reason)

    def _typed(self) -> None:
        if self._editor(self.mode):
            self._show_in_editor()
        self.mistake.hide()

    def _built(self, text: str) -> None:
        self.field.setText(text)
        self.mistake.hide()

    def _say(self, text: str, grave: bool = False) -> None:
        theme.recolour(self.mistake, "error" if grave else "quiet")
        self.mistake.setText(text)
        self.mistake.setVisible(bool(text))
