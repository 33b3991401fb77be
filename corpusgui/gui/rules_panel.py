"""The Rules tool: a grammar file as a list, which is scored again after every change."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QFileDialog, QLineEdit, QMenu, QWidget

from corpusgui.assist import rules
from corpusgui.assist.rules.editing import GrammarFile
from corpusgui.assist.rules.grammar import CHUNKS, DEPENDENCIES, PHRASES
from corpusgui.assist.suggestions import Suggestion
from corpusgui.base.errors import ChangedOutside, Malformed
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count
from corpusgui.corpus.view import View
from corpusgui.gui import controls, review
from corpusgui.gui.desk import Desk
from corpusgui.gui.notice import Notice
from corpusgui.gui.rules_table import CONTEXT, EXCEPTIONS, KINDS, STRUCTURE, SUPPORT, Row, RuleList, rows_of
from corpusgui.gui.tables import LongTable, next_order

if TYPE_CHECKING:
    from corpusgui.gui.window import Window

_FILES = tr("Grammars (*.rules);;All files (*)")
_SOURCES = {
    CHUNKS: tr("Learn from the chunks…"),
    PHRASES: tr("Learn from the phrases…"),
    DEPENDENCIES: tr("Learn from the dependencies…"),
}
_START = tr(
    "Rules pre-annotate the structure that is certain, and show where a treebank contradicts itself.\n"
    "Under Grammar, learn them from this corpus or open a file of them."
)


class RulesPanel(QWidget):
    def __init__(self, desk: Desk, window: "Window") -> None:
        super().__init__()
        self._desk, self._window, self._scoring = desk, window, controls.Latest(desk)
        self._versions: list[GrammarFile] = []
        """The file as it was opened, and after each edit. Only the writing thread changes the list."""
        self._file: GrammarFile | None = None
        self._rows: list[Row] = []
        self._order: tuple[int, bool] = SUPPORT, True
        self._is_stale = False
        self.summary, self.notice, self.model = controls.summary(), Notice(), RuleList()
        self.filter = controls.field(tr("Filter"), tr("Filter"), self._list)
        self.filter.setMaximumWidth(120)
        self.kind = controls.combo(tr("Kind"), KINDS)
        self.grammar, self.review = controls.button(tr("Grammar")), controls.button(tr("Review"))
        self.grammar.setMenu(menu := QMenu(self))
        for layer, title in _SOURCES.items():
            menu.addAction(title, partial(self._ask_learn, layer))
        menu.addSeparator()
        menu.addAction(tr("Open…"), self._ask_open)
        self._reload = menu.addAction(tr("Read the file again"), lambda: self.open(self._versions[0].path))
        self._undo = menu.addAction(tr("Undo the last change to a rule"), self.undo)
        self.review.setMenu(menu := QMenu(self))
        menu.addAction(
            tr("Exceptions to precise rules"), partial(self._offer, tr("Exceptions to rules"), rules.exceptions)
        )
        menu.addAction(
            tr("All that the rules would add"), partial(self._offer, tr("Built by rules"), rules.suggestions)
        )
        self.table = LongTable(self.model, tr("Rules"))
        self.table.stretch(CONTEXT)
        for column, width in enumerate((84, 46, 190, 0, 66, 74, 76, 88)):
            self.table.setColumnWidth(column, width)
        self.line = QLineEdit(placeholderText="np1: [NP DT JJ* NN] if R1.tag not in {NN NNS}")  # untranslated
        self.line.setAccessibleName(tr("Rule"))
        self.change = controls.button(tr("Change"), self._change, tr("Put this in place of the selected rule (Enter)"))
        self.add = controls.button(tr("Add"), self._add, tr("Add this as a new rule, before the selected one"))
        self.examples = controls.button(
            tr("Examples"), partial(self._show, True), tr("Where the corpus bears the rule out")
        )
        self.exceptions = controls.button(
            tr("Exceptions"), partial(self._show, False), tr("Where it has something else")
        )
        top = controls.bar(self.summary, self.filter, self.kind, self.grammar, self.review)
        bottom = controls.bar(self.line, self.change, self.add, self.examples, self.exceptions)
        controls.stack(self, top, self.notice, self.table, bottom)
        self.kind.activated.connect(self._list)
        self.line.returnPressed.connect(self._enter)
        self.model.switched.connect(self._switch)
        self.table.horizontalHeader().sectionClicked.connect(self._sort)
        self.table.selectionModel().currentRowChanged.connect(self._selected)
        self.table.activated.connect(lambda index: self._show(index.column() != EXCEPTIONS))
        QShortcut(Qt.Key.Key_Space, self.table, self._toggle, context=Qt.ShortcutContext.WidgetShortcut)
        desk.changed.connect(self._follow)
        self._list()

    @property
    def _row(self) -> Row | None:
        row = self.table.currentIndex().row()
        return self.model.rows[row] if row >= 0 else None

    def open(self, path: Path) -> None:
        def work(progress: Progress) -> GrammarFile:
            self._versions = [GrammarFile.read(path)]
            return self._versions[0]

        self._write(tr("Reading the grammar"), work, fresh=True)

    def learn(self, layer: str, path: Path) -> None:
        corpus = self._desk.corpus

        def work(progress: Progress) -> None:
            corpus.numbering.check_output(path)
            rules.write_grammar(rules.learn(corpus, layer, progress=progress), path, overwrite=True)

        self._desk.read(tr("Learning rules"), work, lambda _: self.open(path), self._fail)

    def undo(self) -> None:
        def work(progress: Progress) -> GrammarFile:
            if len(self._versions) > 1:
                self._versions[-2].save(over=self._versions[-1])
                self._versions.pop()
            return self._versions[-1]

        self._write(tr("Saving the grammar"), work)

    def showEvent(self, event: object) -> None:
        if self._is_stale:
            self._score()

    def _follow(self) -> None:
        self._is_stale = True
        if self.isVisible():
            self._score()

    def _ask_learn(self, layer: str) -> None:
        corpus = self._desk.corpus.path
        proposed = corpus.parent / f"{corpus.stem}-{layer}.rules"
        if path := QFileDialog.getSaveFileName(self, tr("Save the grammar as"), str(proposed), _FILES)[0]:
            self.learn(layer, Path(path))

    def _ask_open(self) -> None:
        folder = str(self._desk.corpus.path.parent)
        if path := QFileDialog.getOpenFileName(self, tr("Open a grammar"), folder, _FILES)[0]:
            self.open(Path(path))

    def _edit(self, edit: Callable[[GrammarFile], GrammarFile], select: str = "") -> None:
        def work(progress: Progress) -> GrammarFile:
            new = edit(self._versions[-1])
            new.save(over=self._versions[-1])
            self._versions.append(new)
            return new

        self._write(tr("Saving the grammar"), work, select=select)

    def _write(self, name: str, work: Callable[[Progress], GrammarFile], fresh: bool = False, select: str = "") -> None:
        def listed(progress: Progress) -> tuple[GrammarFile, list[Row]]:
            file = work(progress)
            return file, rows_of(file.grammar)

        def take(result: tuple[GrammarFile, list[Row]]) -> None:
            self._file, self._rows = result
            self.model.score = None if fresh else self.model.score
            self.notice.say("")
            self._list(select=select)
            self._score()

        self._desk.write(name, listed, take, self._fail)

    def _switch(self, name: str, on: bool) -> None:
        self._edit(lambda file: file.switched([name], on))

    def _toggle(self) -> None:
        if row := self._row:
            self._switch(row.rule.name, not row.rule.on)

    def _typed_name(self) -> str:
        return self.line.text().partition(":")[0].removeprefix("off ").strip()

    def _enter(self) -> None:
        """A new name makes a new rule."""
        (self._change if self._row and self._row.rule.name == self._typed_name() else self._add)()

    def _change(self) -> None:
        line = self.line.text()
        if row := self._row:
            self._edit(lambda file: file.replaced(row.rule.name, line), self._typed_name())

    def _add(self) -> None:
        line, before = self.line.text(), self._row.rule.name if self._row else None
        self._edit(lambda file: file.added(line, before), self._typed_name())

    def _score(self) -> None:
        self._is_stale = False
        if file := self._file:
            corpus = self._desk.corpus
            self.summary.setText(tr("Scoring…"))
            self._scoring.start(
                tr("Scoring"), lambda p: rules.score(file.grammar, corpus, progress=p), self._scored, self._unscored
            )

    def _scored(self, score: rules.Score) -> None:
        before, self.model.score = self.model.score, score
        parts = []
        for title, name in ("P", "precision"), ("R", "recall"), ("F1", "f1"):
            change = round(getattr(score, name) - getattr(before or score, name), 2)
            parts.append(f"{title} {getattr(score, name):.2f}" + f" ({change:+.2f})" * bool(change))
        self.summary.setText("   ".join(parts))
        self.summary.setToolTip(
            tr(
                "Precision, recall and F1 on {} of this corpus. Coverage is {:.1f}%. They are too high if "
                "the rules were learned here.",
                count(score.sentences, "annotated sentence"),
                score.coverage,
            )
        )
        self._list(keep_line=True)

    def _unscored(self, error: Exception) -> None:
        self.model.score = None
        self.summary.setText(controls.explained(self._desk, error))
        self._list(keep_line=True)

    def _fail(self, error: Exception) -> None:
        if isinstance(error, ChangedOutside):
            self.notice.say(str(error), tr("Read it again"), self._reload.trigger)
        else:
            self.notice.say(error.cause if isinstance(error, Malformed) else controls.explained(self._desk, error))

    def _sort(self, column: int) -> None:
        self._order = next_order(self._order, column, column > CONTEXT)
        self._list()

    def _list(self, *_: object, select: str = "", keep_line: bool = False) -> None:
        """The selected rule stays selected. `select` is shown even if the filter would hide it."""
        name, typed = select or (self._row.rule.name if self._row else ""), self.line.text()
        fits, words, score = self.kind.currentData(), self.filter.text().casefold().split(), self.model.score
        kept = name if select or keep_line else ""
        rows = [
            row
            for row in self._rows
            if row.rule.name == kept
            or (
                fits(row.rule, score)
                and all(w in f"{row.rule.name} {row[STRUCTURE]} {row[CONTEXT]}".casefold() for w in words)
            )
        ]
        rows.sort(key=lambda row: self.model.value(row, self._order[0]), reverse=self._order[1])
        scrolled = self.table.verticalScrollBar().value()
        self.model.rows, self.table.empty_text = rows, tr("No rows pass the filter.") if self._file else _START
        self.model.reset(len(rows))
        self.table.show_order(*self._order)
        self.table.verticalScrollBar().setValue(scrolled)
        cursor = self.line.cursorPosition()
        self.table.go_to(next((n for n, row in enumerate(rows) if row.rule.name == name), -1))
        if keep_line:
            self.line.setText(typed)
            self.line.setCursorPosition(cursor)
        self._enable()

    def _selected(self) -> None:
        if self._file and (row := self._row):
            self.line.setText(self._file.line(row.rule.name))
            self.line.setCursorPosition(0)
        self._enable()

    def _enable(self) -> None:
        for part in self.filter, self.kind, self.review, self.line, self.add, self._reload:
            part.setEnabled(bool(self._file))
        self._undo.setEnabled(len(self._versions) > 1)
        self.change.setEnabled(bool(self._row))
        for button in self.examples, self.exceptions:
            button.setEnabled(bool(self._row and self.model.score))

    def _show(self, right: bool) -> None:
        desk, score = self._desk, self.model.score
        if score and (row := self._row):
            find = partial(score.examples if right else score.exceptions, row.rule.name)
            what = tr("that bear out {}", row.rule.name) if right else tr("that are exceptions to {}", row.rule.name)
            desk.read(tr("Finding"), find, lambda hits: desk.hits_found.emit(hits, what), self._fail)

    def _offer(self, title: str, find: Callable[..., list[Suggestion]]) -> None:
        corpus, file = self._desk.corpus, self._file

        def work(progress: Progress) -> tuple[View, list[Suggestion]]:
            return corpus.view, find(file.grammar, corpus, progress=progress) if file else []

        self._desk.read(tr("Parsing"), work, lambda own: review.offer(self._window, title, own[1], own[0]), self._fail)
