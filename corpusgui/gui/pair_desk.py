"""The translation that the open corpus is paired with, and the dialog that chooses it."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QFormLayout, QLineEdit, QWidget

from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.gui import controls, theme
from corpusgui.gui.desk import Desk
from corpusgui.parallel.aligner import Aligned, Aligner
from corpusgui.parallel.pairing import Parallel
from corpusgui.parallel.translator import Translator

if TYPE_CHECKING:
    from corpusgui.gui.window import Window

_PATHS = {
    "source": (tr("&Source"), tr("A corpus, text with a sentence a line, or TMX")),
    "target": (tr("&Translation"), tr("Not needed for TMX")),
    "dictionary": (tr("&Dictionary"), tr("Optional: EDICT, or a table with tabs")),
    "thesaurus": (tr("T&hesaurus"), tr("Optional: synonyms and hypernyms")),
}


class PairDesk(QObject):
    changed = Signal()
    """There are other links, or there is another `problem`."""

    def __init__(self, window: "Window") -> None:
        super().__init__(window.bench.desk)
        self.desk: Desk = window.bench.desk
        self.translator: Translator | None = None
        self.aligned: Aligned | None = None
        self.problem = ""
        """Why there are no links."""
        self._opened = opened = ExitStack()
        self._work = controls.Latest(self.desk)
        self.destroyed.connect(lambda: opened.close())
        self.desk.changed.connect(self.update)
        window.installEventFilter(self)

    def pair_with(self, given: Mapping[str, str]) -> None:
        def work(progress: Progress) -> Translator:
            target, languages = given.get("target") or None, given.get("languages", "").replace(",", " ").split()
            parallel = Parallel(corpus, target, by=given.get("by", ""), languages=languages, progress=progress)
            self._opened.enter_context(parallel)
            return Translator(Aligner(parallel, given.get("dictionary") or None), given.get("thesaurus") or None)

        def done(translator: Translator) -> None:
            self.translator = translator
            self.update()

        corpus = self.desk.corpus
        self.unpair(tr("Aligning…"))
        self._work.start(tr("Opening the translation"), work, done, self._fail)

    def unpair(self, problem: str = "") -> None:
        self._work.stop()
        self._opened.close()
        self.translator = None
        self._show(None, problem)

    def update(self) -> None:
        if self.translator:
            self._work.start(tr("Aligning"), self.translator.aligner.aligned, self._show, self._fail)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The translation may have been corrected in another window."""
        target = self.aligned and self.translator and self.translator.aligner.parallel.target
        if event.type() == QEvent.Type.WindowActivate and target and target is not self.desk.corpus:
            self.desk.read(tr("Looking for outside changes"), target.refresh, lambda _: self.update(), self._fail)
        return False

    def _show(self, aligned: Aligned | None, problem: str = "") -> None:
        if aligned is not self.aligned or problem != self.problem:
            self.aligned, self.problem = aligned, problem
            self.changed.emit()

    def _fail(self, error: Exception) -> None:
        self._show(None, controls.explained(self.desk, error))


class PairDialog(QDialog):
    def __init__(self, parent: QWidget, given: Mapping[str, str], then: Callable[[dict[str, str]], Any]) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Open a parallel corpus"))
        self.resize(640, 0)
        self._then, form = then, QFormLayout(self)
        self.fields: dict[str, QLineEdit] = {}
        for name, (title, hint) in _PATHS.items():
            field = self.fields[name] = QLineEdit(given.get(name, ""), placeholderText=hint)
            choices = {tr("File…"): lambda: QFileDialog.getOpenFileName(self, tr("Choose a file"), self._folder())[0]}
            if name in ("source", "target"):
                choices[tr("Folder…")] = lambda: QFileDialog.getExistingDirectory(
                    self, tr("Choose a folder"), self._folder()
                )
            row = controls.bar(field, *(_chooser(text, field, ask) for text, ask in choices.items()))
            row.setContentsMargins(0, 0, 0, 0)
            form.addRow(label := theme.label(title), row)
            label.setBuddy(field)
        ways = {tr("By id if all ids agree, or else in order"): "", tr("By id"): "id", tr("In order"): "order"}
        self.by = controls.combo(tr("Pair the sentences"), ways, 400)
        self.by.setCurrentIndex(self.by.findData(given.get("by", "")))
        self.languages = QLineEdit(
            given.get("languages", ""), placeholderText=tr("Such as ja,en. Default: its first two")
        )
        self.status = theme.label()
        theme.recolour(self.status, "error")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Open | QDialogButtonBox.StandardButton.Cancel)
        form.addRow(tr("&Pair the sentences"), self.by)
        form.addRow(tr("&Languages in TMX"), self.languages)
        form.addRow(self.status)
        form.addRow(buttons)
        buttons.accepted.connect(self._open)
        buttons.rejected.connect(self.reject)
        self.fields["target" if given.get("source") else "source"].setFocus()

    def _folder(self) -> str:
        return str(Path(self.fields["source"].text()).parent)

    def _open(self) -> None:
        paths = {name: field.text().strip() for name, field in self.fields.items()}
        paths = {name: path and str(Path(path).expanduser().absolute()) for name, path in paths.items()}
        missing = [
            tr("There is no {}.", Path(path).name) for path in paths.values() if path and not Path(path).exists()
        ]
        if missing or not paths["source"]:
            self.status.setText(missing[0] if missing else tr("Choose the source."))
            return
        self._then({**paths, "by": self.by.currentData(), "languages": self.languages.text()})
        self.accept()


def _chooser(text: str, field: QLineEdit, ask: Callable[[], str]) -> QWidget:
    return controls.button(text, lambda: field.setText(ask() or field.text()))
