"""The Paradigms tab: what was learned, the stems of each part of it, and the user's decisions."""

from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QFileDialog,
    QFrame,
    QMenu,
    QPlainTextEdit,
    QSizePolicy,
    QSplitter,
    QTabWidget,
    QWidget,
)

from corpusgui.assist import paradigm_applying, paradigm_words
from corpusgui.assist.paradigm_decisions import VERDICTS, Decisions, name_of, parsed
from corpusgui.assist.paradigms import Morphology, learn_paradigms, words_of
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count, some
from corpusgui.gui import controls, review
from corpusgui.gui.desk import Desk
from corpusgui.gui.paradigm_views import ApplyDialog, HeatMap, Row, RowList, legible

if TYPE_CHECKING:
    from corpusgui.gui.window import Window

_METHODS = {tr("Affix chains"): "chains", tr("Matrix alone"): "paper"}
_DECISIONS = {tr("Accept"): ("accepted", "A"), tr("Reject"): ("rejected", "R"), tr("Undecided"): ("", "U")}
_MOST_FORMS = 5000


class ParadigmPanel(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._learning = desk, controls.Latest(desk)
        self._explaining, self._listing = controls.Latest(desk), controls.Latest(desk)
        self._list: Path | None = None
        self._rows: tuple[list[Row], list[Row]] = [], []
        self.morphology: Morphology | None = None
        self.table = RowList(tr("Paradigms"), {tr("Suffixes"): 0, tr("Stems"): -60, tr("Decision"): 76})
        self.suffixes = RowList(tr("Suffixes"), {tr("Suffix"): 0, tr("Stems"): -60, tr("Decision"): 76})
        self.matrix = HeatMap()
        self.views = QTabWidget(documentMode=True, tabPosition=QTabWidget.TabPosition.South)
        for title, view in (tr("Paradigms"), self.table), (tr("Suffixes"), self.suffixes), (tr("Matrix"), self.matrix):
            self.views.addTab(view, title)
            view.selectionModel().selectionChanged.connect(self._show_stems)
        self.views.currentChanged.connect(self._show_stems)
        self.stems = RowList(tr("Stems"), {tr("Stem"): 0, tr("Tokens"): -60})
        self.stems.setToolTip(tr("Double-click or Enter opens the concordance"))
        self.stems.activated.connect(self._open)
        self.stems.selectionModel().selectionChanged.connect(self._explain_stem)
        self.word = controls.field(tr("Word to explain"), tr("Why was this word split, or not?"), self._explain)
        self.why = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.why.setFrameShape(QFrame.Shape.NoFrame)
        self.why.setAccessibleName(tr("Explanation"))
        controls.stack(asking := QWidget(), controls.bar(self.word), self.why)
        parts = QSplitter(childrenCollapsible=False)
        parts.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        for part in self.views, self.stems, asking:
            parts.addWidget(part)
        parts.setSizes([420, 170, 300])
        controls.stack(self, controls.bar(*self._controls()), parts)
        self.learn()

    def learn(self) -> None:
        corpus, method, extra = self._desk.corpus, self.method.currentData(), self._list

        def work(progress: Progress) -> tuple[Morphology, tuple[list[Row], list[Row]]]:
            words = words_of(corpus, progress)
            words.update(dict.fromkeys(paradigm_words.read(extra) if extra else (), 0))
            learned = learn_paradigms(words, method=method, decisions=Decisions.of(corpus.path), progress=progress)
            return learned, _rows_of(learned)

        def failed(error: Exception) -> None:
            self._list = None
            self._show(None, ([], []), controls.explained(self._desk, error))

        self.summary.setText(tr("Learning…"))
        self._learning.start(tr("Learning paradigms"), work, lambda result: self._show(*result, result[0].lack), failed)

    def _controls(self) -> list[QWidget]:
        self.summary = controls.summary()
        self.filter = controls.field(tr("Filter"), tr("Has suffixes"), self._filter)
        self.filter.setToolTip(tr("Only paradigms with all of these suffixes. Type NULL for ∅, the bare stem."))
        self.filter.setMaximumWidth(130)
        self.method = controls.combo(tr("Method"), _METHODS)
        self.method.setToolTip(
            tr("Chains find several suffixes, prefixes and compounds. The matrix alone finds one suffix.")
        )
        self.method.activated.connect(lambda: self.learn())
        self.deciding = {}
        for title, (verdict, key) in _DECISIONS.items():
            action = QAction(title, self, toolTip=tr("{}: keep this decision and learn again ({})", title, key))
            action.setShortcut(QKeySequence(key))
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            action.triggered.connect(lambda _=False, verdict=verdict: self._decide(verdict))
            self.deciding[title] = controls.button(title)
            self.deciding[title].setDefaultAction(action)
            for view in self.table, self.suffixes:
                view.addAction(action)
        self.apply = controls.button(
            tr("Apply…"), self._apply, tr("As lemmas, a segmentation attribute or split tokens")
        )
        self.more = controls.button(tr("More"))
        self.more.setMenu(menu := QMenu(self.more))
        menu.addAction(tr("&Review lemmas that disagree"), self._review)
        menu.addAction(tr("Also learn from a &word list…"), self._add_list)
        menu.addAction(tr("&Learn again"), self.learn)
        return [self.summary, self.filter, self.method, *self.deciding.values(), self.apply, self.more]

    def _show(self, morphology: Morphology | None, rows: tuple[list[Row], list[Row]], message: str) -> None:
        self.morphology, self._rows = morphology, rows
        self.table.empty_text = self.suffixes.empty_text = message or tr("No rows pass the filter.")
        self.matrix.fill(morphology.association if morphology else None)
        self.apply.setEnabled(not message)
        sizes = (
            [count(len(morphology.paradigms), "paradigm"), count(len(morphology.numbers), "word")] if morphology else []
        )
        self.summary.setText(", ".join(sizes))
        self._filter(keep_place=True)
        self._explain()

    def _filter(self, keep_place: bool = False) -> None:
        wanted = set(name_of(parsed(self.filter.text())).split())
        paradigms = [row for row in self._rows[0] if not wanted or wanted.issubset(row[0].split())]
        suffixes = [row for row in self._rows[1] if not wanted or row[0].startswith(tuple(wanted))]
        for view, rows in (self.table, paradigms), (self.suffixes, suffixes):
            row = view.currentIndex().row() * keep_place
            view.fill(rows)
            view.go_to(max(min(row, len(rows) - 1), 0))
        self._show_stems()

    def _show_stems(self) -> None:
        view, morphology = self.views.currentWidget(), self.morphology
        sets = [parsed(row[0]) for row in view.chosen()] if isinstance(view, RowList) else []
        for button in self.deciding.values():
            button.defaultAction().setEnabled(any(map(any, sets)))
        sets = [tuple(cell)] if view is self.matrix and (cell := self.matrix.suffixes()) else sets
        is_exact = view is self.table
        self.stems.empty_text = tr("No stems") if sets else tr("Select a cell") * (view is self.matrix)

        def work(progress: Progress) -> list[Row]:
            assert morphology
            exact, rows = {own.suffixes: own.stems for own in morphology.paradigms}, []
            for suffixes in sets:
                progress.check()
                for stem in exact.get(suffixes, ()) if is_exact else morphology.stems(*suffixes):
                    forms = morphology.forms(stem, suffixes)
                    rows.append((stem, sum(morphology.counts[own] for own in forms), forms))
            return sorted(rows, key=lambda row: -row[1])

        self.stems.fill([])
        if morphology:
            self._listing.start(tr("Finding stems"), work, self.stems.fill)

    def _open(self) -> None:
        chosen, corpus = self.stems.chosen(), self._desk.corpus
        forms, stems = {form for row in chosen for form in row[2]}, some([row[0] for row in chosen])
        if len(forms) > _MOST_FORMS:
            self._desk.said.emit(tr("Select fewer stems: these have over {:,} forms.", _MOST_FORMS))
        elif forms:
            self._desk.read(
                tr("Finding"),
                lambda _: paradigm_applying.hits_of(corpus, forms, tr("Forms of {}", stems)),
                lambda hits: self._desk.hits_found.emit(hits, tr("of the stem {}", stems)),
            )

    def _explain_stem(self) -> None:
        if (chosen := self.stems.chosen()) and chosen[0][2]:
            self.word.setText(max(chosen[0][2], key=len))
            self._explain()

    def _explain(self) -> None:
        self._explaining.stop()
        if (morphology := self.morphology) and (word := self.word.text().strip()):
            self._explaining.start(tr("Explaining"), lambda _: legible(morphology.explain(word)), self.why.setPlainText)
        else:
            self.why.clear()

    def _decide(self, verdict: str) -> None:
        names, path = [row[0] for row in cast(RowList, self.views.currentWidget()).chosen()], self._desk.corpus.path

        def keep(progress: Progress) -> None:
            Decisions.of(path).with_verdict(names, verdict).keep(path)

        self._desk.write(tr("Keeping the decision"), keep, lambda _: self.learn())

    def _apply(self) -> None:
        if self.morphology:
            ApplyDialog(self, self._desk, self.morphology).open()

    def _review(self) -> None:
        if (morphology := self.morphology) is None:
            return
        corpus, window = self._desk.corpus, cast("Window", self.window())
        self._desk.read(
            tr("Comparing lemmas"),
            lambda progress: (corpus.view, paradigm_applying.disagreeing_lemmas(corpus, morphology, progress)),
            lambda found: review.offer(window, tr("Lemmas that disagree with their paradigm"), found[1], found[0]),
        )

    def _add_list(self) -> None:
        if name := QFileDialog.getOpenFileName(self, tr("Also learn from a word list or raw text"))[0]:
            self._list = Path(name)
            self.learn()


def _rows_of(morphology: Morphology) -> tuple[list[Row], list[Row]]:
    """Paradigms and suffixes. What was decided stays listed when it has no stems, so that it can be taken back."""
    verdicts = {own: verdict for verdict in VERDICTS for own in morphology.decisions.sets(verdict)}
    association = morphology.association
    stems = {own.suffixes: len(own.stems) for own in morphology.paradigms}
    stems |= {(suffix,): size for suffix, size in zip(association.suffixes, association.stems, strict=True) if suffix}
    sets = {own: 0 for own in verdicts if own not in stems} | stems
    rows: tuple[list[Row], list[Row]] = [], []
    for own, size in sets.items():
        rows[len(own) == 1].append((name_of(own), size, verdicts.get(own, "")))
    return rows
