"""The History tool: who changed what and when, with each sentence drawn before and after."""

from collections.abc import Sequence
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QTabWidget, QWidget

from corpusgui.base.errors import CorpusError
from corpusgui.base.language import marked, tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count, some
from corpusgui.corpus import review
from corpusgui.corpus.records import Entry
from corpusgui.corpus.review import Alteration
from corpusgui.corpus.versions import Versions
from corpusgui.gui import controls, drawing, theme
from corpusgui.gui.canvas import Canvas
from corpusgui.gui.cells import Cell
from corpusgui.gui.desk import Desk
from corpusgui.gui.notice import Notice
from corpusgui.gui.tables import DISPLAY, FOREGROUND, LongTable, ModelIndex, TextModel
from corpusgui.model.features import BUNDLES
from corpusgui.model.sentence import Sentence
from corpusgui.query import tables

_FIRST_SENTENCES = 200


class _Compared(NamedTuple):
    versions: Versions
    alterations: list[Alteration]


class _Changes(TextModel):
    def data(self, index: ModelIndex, role: int = DISPLAY) -> Any:
        is_faded = role == FOREGROUND and self.row(index.row())[-1] == tr("undone")
        return theme.colours().quiet if is_faded else super().data(index, role)


class _Side(QWidget):
    """One version of a sentence, which cannot be edited."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._name = name
        self.caption, self.canvas = controls.summary(), Canvas()
        self.canvas.setMinimumHeight(1)
        self.canvas.setAccessibleName(name)
        self.canvas.viewport().setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        controls.stack(self, controls.bar(self.caption), self.canvas)

    def show_version(self, sentence: Sentence | None, found: Sequence[tuple[Alteration, range, str]]) -> None:
        """Each alteration comes with its tokens and its value on this side."""
        listed = [f"{own.subject} {value}" for own, _, value in found[:8]]
        self.caption.setText(f"{self._name}    {'; '.join(listed)}" * bool(found))
        changed = sorted({token for _, tokens, _ in found for token in tokens})
        self.canvas.show_sentence(sentence, drawing.arc_layers(sentence)[0] if sentence else "", changed)
        self.canvas.centre_on(changed[:1])
        if drawn := self.canvas.drawing:
            names = ((own.attribute.replace("head", "deprel"), tokens) for own, tokens, _ in found if len(tokens) == 1)
            cells = [Cell(t[0], own) for name, t in names for own in (name, *(f"{b}.{name}" for b in BUNDLES))]
            cells = [cell for cell in cells if cell in drawn.places]
            self.canvas.set_selection(cells)
            if cells:
                self.canvas.reveal(cells[0])


class HistoryPanel(QWidget):
    fills = True

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._listing, self._comparing = controls.Latest(desk), controls.Latest(desk)
        self._entries: list[Entry | None] = []
        """None stands for everything unsaved."""
        self._compared: list[_Compared] = []
        self._limit = _FIRST_SENTENCES
        self._chosen: object = None
        self.text = controls.field(tr("Filter"), tr("Filter the changes"), self._list)
        self.file = controls.field(tr("File"), tr("File"), self._list)
        self.dates = controls.field(tr("Dates"), tr("From..to"), self._list)
        self.dates.setToolTip(tr("A day as in 2026-03-31, a range as in 2026-03-01..2026-03-31, or a number of days"))
        self.author = controls.combo(tr("Author"), {tr("Anyone"): ""})
        self.revert = controls.button(tr("Revert"), self._revert, tr("Take back this change alone, as a new change"))
        self.go = controls.button(tr("Go to the sentence"), self._go)
        self.export = controls.button(tr("Export…"), self._export)
        self.more = controls.button(tr("Show more"), self._show_more)
        self.notice, self.summary = Notice(), controls.summary()
        self._changes, self._sentences = (
            _Changes([tr("When"), tr("Who"), tr("Change"), tr("State")]),
            TextModel([tr("Sentence"), tr("Differences")]),
        )
        self.table, self.sentences = (
            LongTable(self._changes, tr("Changes")),
            LongTable(self._sentences, tr("Sentences")),
        )
        self.sides = _Side(tr("Before")), _Side(tr("After"))
        self._arrange()
        self.author.activated.connect(self._list)
        self.table.selectionModel().currentRowChanged.connect(self._choose)
        self.sentences.selectionModel().currentRowChanged.connect(self._draw)
        for table in self.table, self.sentences:
            table.activated.connect(self._go)
        desk.changed.connect(self._list)
        desk.refused.connect(lambda error: self.notice.say(str(error) * self.isVisible()))
        desk.sentence_changed.connect(self._leave)

    def _arrange(self) -> None:
        self.table.stretch(2)
        self.sentences.stretch(1)
        for column, text in (0, "2000-00-00 00:00"), (1, "0" * 8), (3, tr("not saved")):
            self.table.setColumnWidth(column, self.fontMetrics().horizontalAdvance(text) + 12)
        self.sentences.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.file.setMaximumWidth(130)
        self.dates.setMaximumWidth(190)
        lists, whole = QSplitter(), QSplitter(Qt.Orientation.Vertical)
        controls.stack(right := QWidget(), self.sentences, controls.bar(self.summary, self.more, self.go))
        for splitter, parts, sizes in (
            (lists, (self.table, right), [530, 370]),
            (whole, (lists, *self.sides), [150, 260, 260]),
        ):
            for part in parts:
                splitter.addWidget(part)
            splitter.setSizes(sizes)
        bar = controls.bar(self.text, self.author, self.dates, self.file, self.revert, self.export)
        controls.stack(self, bar, self.notice, whole)

    @property
    def entry(self) -> Entry | None:
        row = self.table.currentIndex().row()
        return self._entries[row] if row >= 0 else None

    def review_unsaved(self) -> None:
        self.table.setCurrentIndex(self._changes.index(-1, 0))
        self._list()
        self.sentences.setFocus()
        if not self._desk.corpus.unsaved:
            self._desk.said.emit(tr("There are no unsaved edits."))

    def showEvent(self, event: object) -> None:
        self._list()

    def _tabs(self) -> QTabWidget | None:
        tabs = (pages := self.parentWidget()) and pages.parentWidget()
        return tabs if isinstance(tabs, QTabWidget) else None

    def _leave(self, is_other_sentence: bool) -> None:
        if is_other_sentence and self.isVisible() and (tabs := self._tabs()):
            tabs.setCurrentWidget(tabs.reader)  # type: ignore[attr-defined]

    def _list(self) -> None:
        if not self.isVisible():
            return
        corpus = self._desk.corpus
        text, author, dates, file = self.text.text(), self.author.currentData(), self.dates.text(), self.file.text()

        def work(_: Progress) -> tuple[list[str], list[Entry | None], list[Sequence[str]]]:
            every = corpus.history()
            own = [entry for entry in every if author in ("", entry.author)]
            entries = review.chosen(own, text, "", *_dates(dates), file)
            rows: list[Sequence[str]] = [
                (f"{entry.time.astimezone():%Y-%m-%d %H:%M}", entry.author, entry.name, state_of(entry))
                for entry in entries
            ]
            authors = sorted({entry.author for entry in every})
            if corpus.unsaved and not (text or author or dates or file):
                return (
                    authors,
                    [None, *entries],
                    [("", "", tr("● Everything unsaved, in {}", some(corpus.unsaved)), ""), *rows],
                )
            return authors, [*entries], rows

        def done(result: tuple[list[str], list[Entry | None], list[Sequence[str]]], empty: str = "") -> None:
            chosen, place = self.entry, self.table.verticalScrollBar().value()
            authors, self._entries, rows = result
            controls.fill(self.author, {tr("Anyone"): "", **{name: name for name in authors}})
            self.table.empty_text = empty or (
                tr("No changes pass the filter.") if authors else tr("Nothing has been changed.")
            )
            self._changes.show(rows)
            self.table.verticalScrollBar().setValue(place)
            same = (row for row, entry in enumerate(self._entries) if entry and chosen and entry.id == chosen.id)
            self.table.go_to(next(same, 0))
            self.export.setEnabled(bool(rows))
            if not rows:
                self._choose()

        self._listing.start(
            tr("Reading the history"),
            work,
            done,
            lambda error: done(([author] * bool(author), [], []), controls.explained(self._desk, error)),
        )

    def _choose(self) -> None:
        entry, row = self.entry, self.sentences.currentIndex().row()
        self.revert.setEnabled(entry is not None and entry.state == "done")
        if self._chosen != (entry and entry.id):
            self._chosen, self._limit, row = entry and entry.id, _FIRST_SENTENCES, 0
            self.notice.hide()
        self._compare(max(row, 0))

    def _show_more(self) -> None:
        self._limit *= 5
        self._compare(len(self._compared))

    def _compare(self, row: int) -> None:
        corpus, entry, limit, is_empty = self._desk.corpus, self.entry, self._limit, not self._entries

        def work(progress: Progress) -> list[_Compared]:
            read = partial(corpus.versions, entry) if entry else corpus.unsaved_versions
            versions = [] if is_empty else read(limit, progress)
            compared: list[_Compared] = []
            for own in versions:
                progress.report(tr("Comparing"), len(compared), len(versions))
                compared.append(_Compared(own, review.alterations(own)))
            return compared

        def done(compared: list[_Compared]) -> None:
            self._compared, is_cut = compared, len(compared) >= limit
            self._sentences.show([(own.name or own.file, "; ".join(map(str, found[:8]))) for own, found in compared])
            part = tr("{:,} of {:,}", len(compared), entry.sentences) if entry and is_cut else ""
            self.summary.setText(part or count(len(compared), "sentence"))
            self.more.setVisible(is_cut)
            self.sentences.go_to(min(row, len(compared) - 1))
            if not compared:
                self._draw()

        self._comparing.start(tr("Comparing"), work, done)

    def _current(self) -> _Compared | None:
        row = self.sentences.currentIndex().row()
        return self._compared[row] if row >= 0 else None

    def _draw(self) -> None:
        own = self._current()
        found = own.alterations if own else []
        self.sides[0].show_version(own.versions.before if own else None, [(a, a.before, a.old) for a in found])
        self.sides[1].show_version(own.versions.after if own else None, [(a, a.after, a.new) for a in found])
        self.go.setEnabled(own is not None and own.versions.number is not None)

    def _go(self) -> None:
        own, entry = self._current(), self.entry
        if own and own.versions.number is not None:
            now = self._desk.corpus.sentence(own.versions.number)
            is_undone = entry is not None and entry.state == "undone"
            tokens = {token for found in own.alterations for token in (found.before if is_undone else found.after)}
            self._desk.show(own.versions.number, sorted(token for token in tokens if token < len(now)))

    def _revert(self) -> None:
        desk = self._desk
        if entry := self.entry:
            desk.write(
                tr("Reverting"),
                partial(desk.corpus.revert, entry),
                lambda _: desk.said.emit(tr("Reverted {}", entry.name)),
            )

    def _export(self) -> None:
        corpus, entries = self._desk.corpus, [entry for entry in self._entries if entry]

        def write(part: str, path: Path, format: str, progress: Progress) -> None:
            if part == "unsaved":
                rows = review.differences(corpus.unsaved_versions(progress=progress))
                tables.save(path, format, review.DIFFERENCES, rows, "Unsaved")  # untranslated
            else:
                table = (
                    review.detailed_log(corpus, entries, progress)
                    if part == "values"
                    else (review.LOG, review.log(entries))
                )
                tables.save(path, format, *table, "History")  # untranslated

        parts = {
            tr("The {} listed", count(len(entries), "change")): "log",
            tr("Each value that they changed"): "values",
        }
        parts |= {tr("Each value that is unsaved"): "unsaved"} if corpus.unsaved else {}
        controls.export(
            self._desk, self, marked("history"), {title: partial(write, part) for title, part in parts.items()}
        )


def state_of(entry: Entry) -> str:
    return tr("undone") if entry.state == "undone" else tr("saved") if entry.saved else tr("not saved")


def _dates(text: str) -> tuple[date | None, date | None]:
    first, dots, last = (part.strip() for part in text.partition(".."))
    try:
        if first.isdecimal() and len(first) < 4 and not dots:
            return date.today() - timedelta(max(int(first) - 1, 0)), None
        since = date.fromisoformat(first) if first else None
        return since, date.fromisoformat(last) if last else None if dots else since
    except ValueError:
        raise CorpusError(
            tr("Write a day as 2026-03-31, a range as 2026-03-01..2026-03-31, or 7 for a week.")
        ) from None
