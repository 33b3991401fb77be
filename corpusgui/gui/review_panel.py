"""The Review tab, in which any tool's suggestions are accepted, dismissed or skipped with one key."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractItemView, QMenu, QSizePolicy, QSplitter, QWidget

from corpusgui.assist.reviewing import Accepted, ReviewQueue
from corpusgui.assist.suggestions import Suggestion, differing
from corpusgui.assist.suspects import rankings, usual_attributes
from corpusgui.base.errors import Refused
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count
from corpusgui.corpus.view import View
from corpusgui.gui import controls, theme
from corpusgui.gui.cells import Cell
from corpusgui.gui.desk import Desk
from corpusgui.gui.notice import Notice
from corpusgui.gui.review_rows import MARKS, Examples, InContext, Suggestions, fit
from corpusgui.gui.tables import LongTable
from corpusgui.model import features
from corpusgui.model.edits.chunk_layers import chunk_at
from corpusgui.model.sentence import Sentence

T = TypeVar("T")
_Find = Callable[[Progress], Iterable[Iterable[Suggestion]]]
_LISTED = 500


class ReviewPanel(QWidget):
    _arrived = Signal(object, object, object)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.scope: Callable[[], str] = str
        """Gives the subcorpus that the window's searches keep to."""
        self._is_loading = False
        self._seen = 0
        """How far down the whole list the annotator is known to have been."""
        self._accepted: set[int] = set()
        self._title = self._attribute = ""
        self._loading, self._following = controls.Latest(desk), controls.Latest(desk)
        self._model, self._examples = Suggestions(), Examples()
        self.table, self.examples = LongTable(self._model, tr("Suggestions")), LongTable(self._examples, tr("Examples"))
        self.summary, self.reason, self.notice = controls.summary(), theme.label(), Notice()
        self.accept = controls.button(tr("Accept (A)"), self._accept, tr("Shift+A accepts all those like it"))
        self.dismiss = controls.button(
            tr("Dismiss (D)"), self._dismiss, tr("For good. Shift+D dismisses all those like it")
        )
        self.skip = controls.button(tr("Skip (S)"), self._skip, tr("Leave it for later"))
        self.like = controls.button(tr("Alike (L)"), self._narrow, tr("List only the same change to the same word"))
        self.like.setCheckable(True)
        self.find_in = controls.button(tr("Find errors in"), tip=tr("Rank the likely errors anew"))
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._fill_menu)
        self.find_in.setMenu(self.menu)
        self._with_dismissed = QAction(tr("Include the dismissed"), self, checkable=True)
        self._with_dismissed.triggered.connect(lambda: self.find_errors(self._attribute))
        self._arrange()
        keys: dict[str, Callable[[], object]] = {
            "A": self._accept,
            "D": self._dismiss,
            "S": self._skip,
            "L": self.like.click,
            "Shift+A": partial(self._accept, alike=True),
            "Shift+D": partial(self._dismiss, alike=True),
        }
        for table in self.table, self.examples:
            for key, run in keys.items():
                shortcut = QShortcut(QKeySequence(key), table, autoRepeat=False)
                shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
                shortcut.activated.connect(run)
        self.table.selectionModel().currentRowChanged.connect(self._choose)
        self.table.clicked.connect(self._choose)
        self.examples.selectionModel().currentRowChanged.connect(self._show_example)
        desk.changed.connect(self._follow)
        self._arrived.connect(self._take, Qt.ConnectionType.QueuedConnection)
        self._update()

    def _arrange(self) -> None:
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        for model, table in (self._model, self.table), (self._examples, self.examples):
            InContext(model, table)
            table.stretch(0)
        self.table.setTextElideMode(Qt.TextElideMode.ElideLeft)  # The proposal matters most, and comes last.
        # Their texts change from row to row, which must not slide another button under the mouse.
        for button, text in (self.like, tr("{:,} alike (L)", 888)), (self.dismiss, tr("Restore (D)")):
            width = button.sizeHint().width()
            button.setText(text)
            button.setMinimumWidth(max(width, button.sizeHint().width()))
        self.reason.setWordWrap(True)
        self.reason.setContentsMargins(8, 3, 6, 3)
        self.reason.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.reason.setMinimumSize(1, 2 * self.fontMetrics().lineSpacing() + 8)
        self.reason.setAccessibleName(tr("Reason"))
        splitter = QSplitter()
        splitter.addWidget(self.table)
        splitter.addWidget(self.examples)
        splitter.setSizes([600, 320])
        splitter.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        bar = controls.bar(self.summary, self.accept, self.dismiss, self.skip, self.like, self.find_in)
        controls.stack(self, bar, self.notice, splitter, self.reason)

    @property
    def queue(self) -> ReviewQueue | None:
        return self._model.queue

    @property
    def is_idle(self) -> bool:
        """Whether no list is on show or on its way."""
        return not (self._is_loading or self._model.order)

    def find_errors(self, attribute: str = "") -> None:
        corpus, scope, dismissed = self._desk.corpus, self.scope(), self._with_dismissed.isChecked()
        self._attribute = attribute

        def find(progress: Progress) -> Iterable[list[Suggestion]]:
            names, within = [attribute] if attribute else [], [scope] if scope else []
            return rankings(corpus, names, _LISTED, within, dismissed, progress)

        title = ", ".join(
            filter(None, [tr("Likely errors in {}", attribute) if attribute else tr("Likely errors"), scope])
        )
        self.load(title, find, None, dismissed)

    def _fill_menu(self) -> None:
        index = self._desk.corpus.view.index
        single = [name for own in index.segments for name, bundles in own.features.items() if "feats" in bundles]
        self.menu.clear()
        self.menu.addAction(tr("All layers"), lambda: self.find_errors())
        for menu, names in (self.menu, usual_attributes(index)), (None, sorted(set(single))):
            if names:
                menu = menu or self.menu.addMenu(tr("One feature"))
                for name in names:
                    menu.addAction(name.replace("&", "&&"), partial(self.find_errors, name))
        self.menu.addSeparator()
        self.menu.addAction(self._with_dismissed)

    def load(self, title: str, find: _Find, view: View | None, dismissed: bool = False) -> None:
        """Call `find` in the background. Each list that it gives improves on the one before.

        Without a `view`, they count in that of its start.
        """
        corpus, model = self._desk.corpus, self._model

        def work(progress: Progress) -> None:
            numbering, start, queue = corpus.numbering, view or corpus.view, None
            for found in map(list, find(progress)):
                if corpus.numbering is not numbering:
                    raise Refused(tr("The files changed outside while this list was being made. Make it again."))
                queue = queue or ReviewQueue(corpus, (), start, dismissed)
                self._arrived.emit(progress, queue, queue.extend(found, start))

        def ended(error: Exception | None) -> None:
            why = controls.explained(self._desk, error) if error else tr("Nothing to review.")
            self._is_loading, self.table.empty_text = False, why
            if error and model.order:
                self.notice.say(tr("The list is incomplete. {}", why), grave=False)
            self.table.viewport().update()
            self._update()

        self._title, self.table.empty_text, self._is_loading, self._seen = title, tr("Looking…"), True, 0
        model.queue, model.order, model.pending, model.skipped = None, [], {}, set()
        self._accepted = set()
        self.like.setChecked(False)
        self.notice.hide()
        self._list(model.order, 0)
        self._loading.start(title, work, ended, ended)
        self.table.setFocus()

    def _take(self, progress: Progress, queue: ReviewQueue, ranked: list[int]) -> None:
        if progress.cancelled:
            return
        model, is_first = self._model, not self._model.order
        self._note_seen()
        model.queue = queue
        model.rerank(ranked, self._seen, self._current())
        self._fit()
        if is_first and self.isAncestorOf(self.window().focusWidget()):
            self.table.go_to(0)
        elif is_first:  # An annotator who has turned to a sentence meanwhile is not taken away from it.
            with QSignalBlocker(self.table.selectionModel()):
                self.table.go_to(0)
            self._explain()
        self._follow()

    def _note_seen(self) -> None:
        table, model = self.table, self._model
        if model.rows is model.order:
            in_view = table.rowAt(table.viewport().height() - 1) + 1 or model.size
            chosen = table.currentIndex().row() + 1, *(run.stop for run in table.selected_runs())
            self._seen = max(self._seen, in_view, *chosen)

    def _list(self, rows: list[int], place: int) -> None:
        self._model.rows = rows
        self._model.reset(len(rows))
        self._fit()
        self.table.go_to(place)

    def _fit(self) -> None:
        self._update()
        fit(self.table, ("", "bunsetsu", "compound → nsubj:pass", MARKS["dismissed"]))  # untranslated

    def _current(self) -> int | None:
        place = self.table.currentIndex().row()
        return self._model.rows[place] if place >= 0 else None

    def _chosen(self, alike: bool) -> list[int]:
        row = self._current()
        if row is None or self.queue is None:
            return []
        selected = [self._model.rows[n] for run in self.table.selected_runs() for n in run]
        return self._model.like(row) if alike else selected or [row]

    def _accept(self, alike: bool = False) -> None:
        queue, rows = self.queue, [row for row in self._chosen(alike) if self._model.state(row) == "open"]

        def done(result: Accepted) -> None:
            if result.rows:
                self._desk.said.emit(tr("Accepted {}. Ctrl+Z takes it back.", count(len(result.rows), "suggestion")))
            for cause in list(result.refused.values())[:1]:
                self.notice.say(tr("{} could not be applied. {}", count(len(result.refused), "suggestion"), cause))

        if queue and rows:
            self._write(tr("Accepting"), rows, "accepted", lambda progress: queue.accept(rows, progress), done)

    def _dismiss(self, alike: bool = False) -> None:
        queue, current = self.queue, self._current()
        restoring = current is not None and self._model.state(current) == "dismissed"
        rows = [row for row in self._chosen(alike) if self._model.state(row) == ("dismissed" if restoring else "open")]

        def done(changed: list[int]) -> None:
            size = count(len(changed), "suggestion")
            self._desk.said.emit(tr("Restored {}.", size) if restoring else tr("Dismissed {}.", size))

        if queue and rows:
            state = "open" if restoring else "dismissed"
            self._write(tr("Dismissing"), rows, state, lambda _: queue.dismiss(rows, not restoring), done)

    def _write(
        self, name: str, rows: list[int], state: str, work: Callable[[Progress], T], done: Callable[[T], None]
    ) -> None:
        """The list moves on at once, so that the next key is for the next suggestion."""
        pending = self._model.pending

        def finished(report: Callable[[], object]) -> None:
            for row in rows:
                if pending.get(row) == state:
                    del pending[row]
            report()
            self._update()

        def failed(error: Exception) -> None:
            self.notice.say(controls.explained(self._desk, error))
            self._desk.refresh()

        pending |= dict.fromkeys(rows, state)
        self.notice.hide()
        self._desk.write(name, work, lambda r: finished(partial(done, r)), lambda e: finished(partial(failed, e)))
        if state != "open":
            self._advance()
        self._update()

    def _skip(self) -> None:
        self._model.skipped.update(self._chosen(alike=False))
        self._advance()
        self._update()

    def _advance(self) -> None:
        """To the next open row, round the end, and out of the like rows once they are all settled."""
        model, place = self._model, self.table.currentIndex().row()
        following = (n % model.size for n in range(place + 1, place + 1 + model.size))
        place = next((n for n in following if model.state(model.rows[n]) == "open"), -1)
        if place < 0 and self.like.isChecked():
            self.table.go_to(0)
            self.like.click()
            self._advance()
        else:
            self.table.go_to(place)

    def _narrow(self) -> None:
        row = self._current()
        if self.queue is not None and row is not None:
            self._note_seen()
            rows = self._model.like(row) if self.like.isChecked() else self._model.order
            self._list(rows, rows.index(row))

    def _follow(self) -> None:
        if queue := self.queue:
            self._following.start(tr("Following the changes"), lambda _: queue.refresh(), lambda _: self._followed())

    def _followed(self) -> None:
        """An undo shows the sentence that it has opened again, so the next key must be for that one too."""
        model, earlier = self._model, self._accepted
        self._accepted = {row for row in model.order if self.queue and self.queue.states[row] == "accepted"}
        reopened = {row for row in earlier if model.state(row) == "open"}
        places = [place for place, row in enumerate(model.rows) if row in reopened]
        if places and self.table.hasFocus():
            self.table.go_to(places[0])
        self._update()

    def _update(self) -> None:
        model, row = self._model, self._current()
        model.forget()
        left = sum(model.state(own) == "open" for own in model.rows)
        summary = tr("{}: {:,} of {:,} left", self._title, left, len(model.rows)) if model.rows else self._title
        self.summary.setText(tr("{}, more to come", summary) if model.rows and self._is_loading else summary)
        state = "" if row is None else model.state(row)
        alike = sum(model.state(own) == "open" for own in model.like(row)) if row is not None else 0
        self.accept.setEnabled(state == "open")
        self.dismiss.setEnabled(state in ("open", "dismissed"))
        self.dismiss.setText(tr("Restore (D)") if state == "dismissed" else tr("Dismiss (D)"))
        self.skip.setEnabled(bool(left))
        self.like.setEnabled(row is not None)
        self.like.setText(tr("{:,} alike (L)", alike) if alike > 1 else tr("Alike (L)"))
        if row is None:
            self.reason.clear()
            self._examples.reset(0)

    def _choose(self) -> None:
        if own := self._explain():
            wrong = features.pairs(differing(own.current, own.proposed)[0]) if own.attribute in features.BUNDLES else {}
            self._show(own.number, own.token, next(iter(wrong), own.attribute))

    def _explain(self) -> Suggestion | None:
        self._update()
        row = self._current()
        if self.queue is None or row is None:
            return None
        own = self.queue[row]
        self.reason.setText(own.reason)
        self._examples.show_for(own, self._desk.corpus.view.index)
        fit(self.examples, ("", tr("Value")))
        return own

    def _show_example(self) -> None:
        row, place = self._current(), self.examples.currentIndex().row()
        if self.queue is not None and row is not None:
            own = self.queue[row]
            for number, token in own.examples[place:][: place >= 0]:
                self._show(number, token, own.attribute)

    def _show(self, number: int, token: int, attribute: str) -> None:
        """The doubtful value is selected, so that it can be given another value than the one proposed."""
        desk = self._desk
        if 0 <= number < len(desk.corpus):
            desk.show(number, [token])
            if desk.sentence and token < len(desk.sentence):
                desk.select(_cell(desk.sentence, token, attribute))


def _cell(sentence: Sentence, token: int, attribute: str) -> Cell:
    is_arc = attribute in ("head", "deprel")
    layer = sentence.arc_layer() if is_arc else sentence.layer(attribute)
    if layer and (chunk := chunk_at(layer, token)) is not None:
        return Cell(chunk, "deprel" if is_arc else "label", layer.name)
    name = "deprel" if is_arc else sentence.resolve(attribute)
    if name not in sentence.columns and (bundle := sentence.bundle_of(name)):
        return Cell(token, f"{bundle}.{name}")
    return Cell(token, name if name in sentence.columns else "word")
