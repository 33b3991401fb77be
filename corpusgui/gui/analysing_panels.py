"""An analyser's opinion of the sentence on show: its differences, and MeCab's n-best analyses."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from corpusgui.assist import reanalysis
from corpusgui.assist.analyser_process import Running
from corpusgui.assist.analysers import Analyser, analysers
from corpusgui.base.errors import CorpusError, Refused
from corpusgui.base.language import marked, shown, tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count, quoted
from corpusgui.gui import theme
from corpusgui.gui.analysing_dialog import AnalyserBox
from corpusgui.gui.cells import Cell
from corpusgui.gui.desk import Desk
from corpusgui.gui.tables import LongTable, ModelIndex, TextModel
from corpusgui.gui.tasks import Task
from corpusgui.model import text
from corpusgui.model.features import ABSENT
from corpusgui.model.sentence import Sentence


class _Panel(QWidget):
    """While it is in view, it follows the sentence. The analyser keeps running, so only its first answer is slow."""

    def __init__(self, desk: Desk, offered: Sequence[Analyser], headers: Sequence[str], action: str) -> None:
        super().__init__()
        self._desk = desk
        self._running: list[Running] = []
        self._task: Task | None = None
        self._asked: Hashable = None
        self._answer: Any = None
        self.analyser = AnalyserBox(offered)
        self.analyser.suit(desk.sentence.words if desk.sentence else (), _likely(desk.sentence))
        self.summary = theme.label(quiet=True)
        self.summary.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.accept = QPushButton(action)
        self.accept.setToolTip(tr("Enter"))
        self._model = TextModel(headers)
        self.table = LongTable(self._model, action)
        self._bar = QHBoxLayout()
        self._bar.setContentsMargins(4, 4, 4, 0)
        for widget in self.analyser, self.summary, self.accept:
            self._bar.addWidget(widget, widget is self.summary)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(self._bar)
        layout.addWidget(self.table)
        self.analyser.currentIndexChanged.connect(self._follow)
        self.accept.clicked.connect(self._accept_current)
        self.table.doubleClicked.connect(self._accept_current)
        desk.sentence_changed.connect(self._follow)
        self.destroyed.connect(lambda _=None, running=self._running: _close(running))

    def start(self) -> None:
        if self._answer is None and not self._task:  # After a failure, asking again tries again.
            self._asked = None
        self._follow()
        self.table.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._accept_current()
        else:
            super().keyPressEvent(event)

    def _question(self, sentence: Sentence) -> tuple[Hashable, Callable[[Running, Progress], Any]]:
        """What the answer depends on, and how to get it. Raises CorpusError if there is nothing to ask."""
        raise NotImplementedError

    def _show_answer(self, sentence: Sentence) -> None:
        raise NotImplementedError

    def _accept(self, row: int) -> None:
        raise NotImplementedError

    def _accept_current(self) -> None:
        if (row := self.table.currentIndex().row()) >= 0:
            self._accept(row)
            self.table.setFocus()

    def _follow(self) -> None:
        sentence, analyser = self._desk.sentence, self.analyser.chosen
        if not self.isVisible():
            return
        try:
            if sentence is None:
                raise CorpusError(tr("No sentence is on show."))
            key, ask = self._question(sentence)
        except CorpusError as error:
            self._show_rows((), str(error))
            return
        if self._running and self._running[0].analyser != analyser:
            _close(self._running)
        if (analyser, key) == self._asked:
            if self._answer is not None:
                self._show_answer(sentence)
        elif missing := not self._running and analyser.missing:
            self._show_rows((), missing)
        else:
            self._show_rows((), tr("Asking {}…", analyser.title))
            if not self._task:  # Cancelling would stop the analyser, so the next question waits for its answer.
                self._ask((analyser, key), ask)

    def _ask(self, asked: Hashable, ask: Callable[[Running, Progress], Any]) -> None:
        def done(answer: Any) -> None:
            self._task, self._answer = None, answer
            self._follow()

        def failed(error: Exception) -> None:
            self._show_rows((), str(error))
            if not isinstance(error, CorpusError):
                self._desk.tasks.failed.emit(error)
            done(None)

        self._running[:] = self._running or [Running(self.analyser.chosen)]
        self._asked, self._answer, running = asked, None, self._running[0]
        self._task = self._desk.tasks.start(tr("Analysing"), lambda progress: ask(running, progress), done, failed)

    def _show_rows(self, rows: Sequence[Sequence[str]], otherwise: str, summary: str = "", current: int = 0) -> None:
        self.table.empty_text = otherwise
        self._model.show(rows)
        self.table.go_to(min(max(current, 0), len(rows) - 1))
        self.summary.setText(summary if rows else "")
        for button in self.findChildren(QPushButton):
            button.setEnabled(bool(rows))


class Differences(_Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, analysers(), (tr("Differs in"), tr("Words"), tr("Now"), tr("Proposed")), tr("Accept"))
        self._suggestions: list[reanalysis.Suggestion] = []
        self.accept_all = QPushButton(tr("Accept all"))
        self._bar.addWidget(self.accept_all)
        self.table.setColumnWidth(0, 80)
        self.table.setColumnWidth(1, 150)
        self.table.stretch(2, 3)
        self.accept_all.clicked.connect(self._accept_all)
        self.table.selectionModel().currentRowChanged.connect(self._select)

    def _question(self, sentence: Sentence) -> tuple[Hashable, Callable[[Running, Progress], Any]]:
        return text.spelled(sentence), lambda running, progress: running.reanalyse(sentence, progress)

    def _show_answer(self, sentence: Sentence) -> None:
        self._suggestions = found = reanalysis.suggestions(sentence, self._answer)
        summary = count(len(found), "difference")
        if _has_other_tags(sentence, self._answer):
            summary = tr("{}. Careful: this analyser seems to use another tag set.", summary)
        elif found and found[0].kind == "Tokens":
            summary = tr("{}. What rests on other tokens appears once those are accepted.", summary)
        agrees = tr("{} agrees with this sentence.", self.analyser.chosen.title)
        self._show_rows(
            [(shown(own.kind), *own.key[1:]) for own in found], agrees, summary, self.table.currentIndex().row()
        )

    def _select(self, index: ModelIndex) -> None:
        sentence = self._desk.sentence
        if index.isValid() and sentence and self.table.hasFocus():
            kind, tokens, *_ = self._suggestions[index.row()]
            name = {
                marked("Tags"): sentence.resolve("pos"),
                marked("Head"): "deprel" if sentence.has("head") else "word",
            }
            self._desk.select(Cell(min(tokens.start, len(sentence) - 1), name.get(kind, "word")))

    def _accept(self, row: int) -> None:
        chosen, analysis = self._suggestions[row], self._answer

        def edit(sentence: Sentence) -> Sentence:
            """An earlier edit may still have been on its way when this was chosen."""
            same = (own for own in reanalysis.suggestions(sentence, analysis) if own[:5] == chosen[:5])
            return next((own.edit(sentence) for own in same), sentence)

        self._desk.edit(
            edit, tr("{} of {} from {}", shown(chosen.kind), quoted(chosen.subject), self.analyser.chosen.title)
        )

    def _accept_all(self) -> None:
        analysis, corpus, number = self._answer, self._desk.corpus, self._desk.number

        def edit(sentence: Sentence) -> Sentence:
            return reanalysis.accepted(sentence, analysis, lambda after: not corpus.why_not(number, sentence, after))

        self._desk.edit(edit, tr("Re-analysis by {}", self.analyser.chosen.title))


class Alternatives(_Panel):
    def __init__(self, desk: Desk) -> None:
        offered = [analyser for analyser in analysers() if analyser.engine == "mecab"]
        super().__init__(
            desk, offered, ("", tr("Words"), tr("Tags"), tr("Lemmas"), tr("Readings")), tr("Use this analysis")
        )
        self.table.setColumnWidth(0, 50)
        for column in 1, 3, 4:
            self.table.setColumnWidth(column, 140)
        self.table.stretch(2)
        self._tokens = range(0)
        desk.selection_changed.connect(self._follow)

    def _question(self, sentence: Sentence) -> tuple[Hashable, Callable[[Running, Progress], Any]]:
        tokens = [token for cell in self._desk.selected for token in cell.tokens(sentence)]
        if not tokens:
            raise CorpusError(tr("Select a word, several words or a chunk, to see how else MeCab could analyse it."))
        start, end = min(tokens), max(tokens) + 1
        self._tokens = range(start, end)
        key = sentence.words, start, end
        return key, lambda running, progress: running.alternatives(sentence, start, end, progress=progress)

    def _show_answer(self, sentence: Sentence) -> None:
        rows = []
        for rank, own in enumerate(self._answer, 1):
            names, tokens = ("word", *reanalysis.tag_names(sentence, own)), slice(self._tokens.start, self._tokens.stop)
            is_current = all(sentence.stored(name)[tokens] == own.columns[name] for name in names)
            forms = zip(own.stored("xpos"), own.stored("cform"), strict=True)
            tags = [tag + f" {form}" * (form != ABSENT) for tag, form in forms]
            cells = own.words, tags, own.stored("lemma"), own.stored("reading")
            rows.append([f"{rank}{' ✓' * is_current}", *map(" | ".join, cells)])
        summary = tr("Best first. ✓ marks the analysis that the sentence has.")
        self._show_rows(rows, tr("MeCab has no analysis of this."), summary, self.table.currentIndex().row())

    def _accept(self, row: int) -> None:
        seen, tokens, analysis = self._desk.sentence, self._tokens, self._answer[row]

        def edit(sentence: Sentence) -> Sentence:
            if not seen or sentence.words != seen.words:
                raise Refused(tr("The words changed just before this edit, so it was not made."))
            return reanalysis.retokenised(sentence, tokens, analysis)

        self._desk.edit(edit, tr("{} from MeCab", quoted(" ".join(analysis.words))))


def _has_other_tags(sentence: Sentence, analysis: Sentence) -> bool:
    """Whether most of the tags that the analyser gives are nowhere in the sentence."""
    own, given = ({*version.stored("xpos")} - {ABSENT} for version in (sentence, analysis))
    return min(len(own), len(given)) > 3 and 3 * len(given & own) < len(given)


def _likely(sentence: Sentence | None) -> list[str]:
    """The analysers whose layers and tags the sentence may have."""
    if not sentence:
        return []
    names = ["ginza"] * sentence.has("head") + ["jumanpp+knp", "juman+knp"] * (len(sentence.chunks) > 1)
    names += ["cabocha"] * bool(sentence.chunks) * (not sentence.has("orth"))
    return names + ["mecab-unidic"] * (sentence.has("head") or sentence.has("orth"))


def _close(running: list[Running]) -> None:
    while running:
        running.pop().close()
