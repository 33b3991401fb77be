"""The main window: opening, saving and closing a corpus."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QCloseEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QFileDialog, QMainWindow, QStackedWidget, QVBoxLayout, QWidget

import corpusgui
from corpusgui.base.errors import Cancelled, CorpusError, Refused
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count, some
from corpusgui.corpus.corpus import Corpus
from corpusgui.corpus.sample import sample_folder
from corpusgui.corpus.settings import DEFAULTS, Settings
from corpusgui.gui import (
    actions,
    batch,
    batch_hint,
    focus,
    lettering,
    lexicon,
    opening,
    resuming,
    settings,
    theme,
    translation,
)
from corpusgui.gui.command import Command
from corpusgui.gui.failure import FailureNotice
from corpusgui.gui.keyboard import Composition
from corpusgui.gui.notice import Notice, ask
from corpusgui.gui.palette import Palette
from corpusgui.gui.tasks import ProgressStrip, Task, Tasks
from corpusgui.gui.welcome import Welcome
from corpusgui.gui.workbench import Workbench

_EXAMPLES = {
    "black cat": tr("these two words in a row, in any letter case"),  # untranslated
    '[lemma="eat" & pos="VERB"]': tr("one token with both values"),
    '[word=".*ing" %c]': tr("a regular expression; %c ignores case, %d diacritics"),
    '[pos="DET"] [pos="ADJ"]* @[pos="NOUN"]': tr("repeats (? * + {2,3}); @ marks the token to correct"),
    '<s> [Tense="Past"]': tr("a single feature, at the start of a sentence"),
    'a:[] "and" b:[] :: a.word = b.word': tr("labels, and a condition on them"),
    '[pos="NOUN"] within <s speaker="Bayona.*"/>': tr('metadata; also within chunk, or <chunk/> containing "cat"'),
    "pattern { V [pos=VERB]; V -[obj]-> O } without { V -[nsubj]-> S }": tr("a verb with an object and no subject"),
}


class Window(QMainWindow):
    opened = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._bench: Workbench | None = None
        self._opening: Task | None = None
        self._waiting: Corpus | None = None
        """Opened, and shown once the present corpus has been left."""
        self._asking = False
        self.tasks = Tasks(self)
        self.notice = Notice()
        self.failure = FailureNotice()
        self.welcome = Welcome()
        self.progress = ProgressStrip(self.tasks)
        self.counts = theme.label(quiet=True)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.welcome)
        self.setCentralWidget(centre := QWidget())
        layout = QVBoxLayout(centre)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.failure)
        layout.addWidget(self.notice)
        layout.addWidget(self._pages, 1)
        self.statusBar().addPermanentWidget(self.progress)
        self.statusBar().addPermanentWidget(self.counts)
        self.statusBar().setMinimumHeight(self.progress.sizeHint().height() + 6)
        self.commands = actions.build(self)
        self.command_palette: Palette = Palette(self)
        Composition(self)
        self.tasks.failed.connect(self.report)
        self.welcome.chosen.connect(self.open)
        self.welcome.folder.clicked.connect(self.choose_folder)
        self.welcome.file.clicked.connect(self.choose_file)
        self.welcome.sample.clicked.connect(self.open_sample)
        resuming.restore_geometry(self)
        self._update()
        QTimer.singleShot(0, self, lettering.load_fonts)

    @property
    def has_corpus(self) -> bool:
        return self._bench is not None

    @property
    def bench(self) -> Workbench:
        assert self._bench
        return self._bench

    def choose_folder(self) -> None:
        if path := QFileDialog.getExistingDirectory(self, tr("Open a folder"), self._last_folder()):
            self.open(Path(path))

    def choose_file(self) -> None:
        if path := QFileDialog.getOpenFileName(self, tr("Open a file"), self._last_folder())[0]:
            self.open(Path(path))

    def open_sample(self) -> None:
        self.open(sample_folder())

    def open(self, path: Path, given: Settings = DEFAULTS) -> None:
        """The corpus that is open stays so until the other is ready."""

        def work(progress: Progress) -> Corpus:
            corpus = Corpus(path, progress, translation.reading(path, given))
            with suppress(CorpusError):  # Reading one imports its format, for which the UI thread would wait.
                list(corpus.view.sentences(range(len(corpus))[:1]))
            if progress.cancelled:
                corpus.close()
            return corpus

        def ready(corpus: Corpus) -> None:
            self._drop_waiting()
            self._waiting = corpus
            self.leave(self._show_waiting)

        def failed(error: Exception) -> None:
            self.welcome.show_state(None)
            self.report(error)
            opening.offer(self, path, given, error)

        if self._opening:
            self._opening.supersede()
        self.notice.hide()
        self.welcome.show_state(path)
        self._opening = self.tasks.start(tr("Opening"), work, ready, failed)
        self.tasks.noticed.emit()

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        def done(files: list[str]) -> None:
            self._say(tr("Saved {}", some(files)) if files else tr("There was nothing to save."))
            then()

        def failed(error: Exception) -> None:
            if isinstance(error, Refused) and self.bench.desk.corpus.conflicts:
                self._say(tr("Not saved: {}", error))
                self.bench.compare()
            else:
                self.report(error, " " + tr("Your edits are kept, and can be saved later."))

        self.tasks.start(tr("Saving"), self.bench.desk.corpus.save, done, failed, writes=True)

    def leave(self, then: Callable[[], object]) -> None:
        """Close the corpus, asking first what is to become of unsaved edits, and then go on."""
        if not self._bench:
            then()
            return
        bench, corpus = self._bench, self._bench.desk.corpus

        def finish() -> None:
            if self._bench is bench:
                self._close_corpus()
                then()

        def discard() -> None:
            self.tasks.start(tr("Discarding"), lambda _: corpus.discard(), lambda _: finish(), writes=True)

        def decide(_: None) -> None:
            if not corpus.unsaved:
                finish()
            elif self._bench is bench and not self._asking:
                text = tr("There are unsaved edits to {}.", some(corpus.unsaved)) + "\n\n"
                text += tr("Edits that you keep for later are here again when you reopen the corpus.")
                answers = {
                    tr("Save"): lambda: self.save(finish),
                    tr("Keep for later"): finish,
                    tr("Discard"): discard,
                    tr("Cancel"): lambda: None,
                }
                self._asking = True
                ask(self, tr("Unsaved edits"), text, answers).finished.connect(lambda: setattr(self, "_asking", False))

        def stop_exports() -> None:
            for task in bench.exports.running:
                task.cancel()
            self.leave(then)

        bench.desk.stop_refreshing()
        if bench.exports.running:
            ask(
                self,
                tr("Export"),
                tr("An export is still being written."),
                {tr("Stop it"): stop_exports, tr("Let it finish"): lambda: None},
            )
        elif any(task.writes for task in self.tasks.running):
            self.tasks.start(tr("Finishing"), lambda _: None, decide, writes=True)
        else:
            decide(None)

    def report(self, error: BaseException, advice: str = "") -> None:
        if isinstance(error, Cancelled):
            self._say(tr("Cancelled."))
        elif isinstance(error, CorpusError):
            self.notice.say(f"{error}{advice}")
        else:
            self.failure.take(error)

    def show_examples(self) -> None:
        text = "\n".join(f"{query}\n    {meaning}" for query, meaning in _EXAMPLES.items())
        if self._bench:
            text += "\n\n" + tr("Attributes here: {}", some(self._bench.desk.corpus.attributes, 60))
        ask(self, tr("Query examples"), text, {tr("Close"): lambda: None})

    def show_about(self) -> None:
        text = tr("corpusgui {}\n\nSearch and correct annotated corpora, in their own files.", corpusgui.__version__)
        text += "\n\n" + tr("The Japanese translation was written by a language model, and no person has reviewed it.")
        ask(self, tr("About corpusgui"), text, {tr("Close"): lambda: None})

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._opening:
            self._opening.cancel()
        bench, is_writing = self._bench, any(task.writes for task in self.tasks.running)
        if bench and (bench.desk.corpus.unsaved or bench.exports.running or is_writing):
            event.ignore()
            self.leave(self.close)
            return
        resuming.keep_geometry(self)
        self.tasks.shut_down()
        self._drop_waiting()
        if self._bench:
            self._close_corpus()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow() and self._bench:
            self._bench.desk.refresh()
        elif event.type() == QEvent.Type.PaletteChange:
            theme.restyle(self)
        super().changeEvent(event)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return focus.step(self, forwards) or super().focusNextPrevChild(forwards)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.progress.cancel.click()
            if self._bench:
                self._bench.give_up()
        else:
            super().keyPressEvent(event)

    def _drop_waiting(self) -> None:
        if self._waiting is not None:
            self._waiting.close()
        self._waiting = None

    def _show_waiting(self) -> None:
        corpus, self._waiting = self._waiting, None
        if corpus is None:
            return
        settings.push("recent", str(corpus.path), 8)
        self._bench = bench = Workbench(corpus, self.tasks)
        self._pages.setCurrentIndex(self._pages.addWidget(bench))
        bench.desk.changed.connect(self._update)
        bench.desk.said.connect(self._say)
        bench.desk.selection_changed.connect(self.update_commands)
        bench.editor.last_changed.connect(self._update)
        bench.command_asked.connect(lambda name: self.commands[name][1].trigger())
        bench.tag_keys.taken = self.shortcuts()
        bench.concordance.model.modelReset.connect(self._update)
        bench.exports.converted.connect(self.open)
        batch.attach(self)
        batch_hint.attach(self)
        lexicon.attach(self)
        translation.attach(self)
        resuming.restore(bench)
        bench.search_bar.focus()
        bench.desk.refresh()  # The corpus that was just left may have shared files with this one.
        if corpus.unsaved:
            self._say(tr("The edits that were not saved last time are here again."))
        elif corpus.skipped:
            self._say(tr("In no known format, and skipped: {}", some(corpus.skipped)))
        opening.offer(self, corpus.path, corpus.settings)
        self._update()
        self.opened.emit()

    def _close_corpus(self) -> None:
        bench, self._bench = self.bench, None
        self.tasks.abandon()
        resuming.keep(bench)
        bench.desk.close()
        self._pages.removeWidget(bench)
        bench.deleteLater()
        self.welcome.show_state(None)
        self._update()

    def _say(self, text: str) -> None:
        """Whatever went wrong before is now old news."""
        self.notice.hide()
        self.statusBar().showMessage(text, 10_000)

    def _last_folder(self) -> str:
        return str(Path([*settings.load("recent", []), Path.home() / "corpus"][0]).parent)

    def shortcuts(self) -> list[str]:
        """Those of the commands, and those that open a menu."""
        keys = [key for _, action in self.commands.values() for key in action.shortcuts()]
        return [key.toString() for key in (*keys, *(QKeySequence.mnemonic(a.text()) for a in self.menuBar().actions()))]

    def update_commands(self, some: Sequence[tuple[Command, QAction]] | None = None) -> None:
        for command, action in self.commands.values() if some is None else some:
            action.setEnabled(command.enabled(self))
            action.setChecked(bool(action.isEnabled() and command.checked and command.checked(self)))

    def _update(self) -> None:
        self.update_commands()
        desk = self._bench and self._bench.desk
        last = self._bench and self._bench.editor.last
        for name, entry in ("undo", desk and desk.next_undo), ("redo", desk and desk.next_redo), ("repeat", last):
            command, action = self.commands[name]
            # An ampersand would mark a shortcut, and a tab start the column of keys.
            named = " ".join(entry.name[:60].replace("&", "&&").split()) if entry else ""
            action.setText(f"{command.title}{':' * (name == 'repeat' and bool(named))} {named}".strip())
        if not desk:
            self.setWindowTitle("corpusgui")
            self.counts.clear()
            return
        catalog, index, _ = desk.numbering.view
        unsaved = desk.corpus.unsaved
        sizes = (
            count(catalog.document_count, "document"),
            count(index.sentences, "sentence"),
            count(index.tokens, "token"),
        )
        self.counts.setText(f"● {count(len(unsaved), 'unsaved file')}     " * bool(unsaved) + ",  ".join(sizes))
        self.setWindowTitle(f"{'● ' * bool(unsaved)}{desk.corpus.path.name.replace('[*]', '')} – corpusgui")
