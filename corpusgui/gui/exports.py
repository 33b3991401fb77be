"""Exporting from the window: the corpus or a part of it, and the concordance."""

import os
import re
import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QWidget,
)

from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count, some
from corpusgui.formats.registry import WRITERS
from corpusgui.gui import pictures, settings, theme
from corpusgui.gui.desk import Desk
from corpusgui.gui.drawing import Drawing
from corpusgui.gui.notice import ask
from corpusgui.gui.tasks import Task
from corpusgui.query import tables
from corpusgui.query.hits import Hits

_FOR_PRINT = tr("The sentence for print: no colours, no margin")
_FOLDER = "export folder"  # untranslated


class ExportDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        parts: list[str],
        formats: Mapping[str, tuple[str, str]],
        corpus: Path,
        name: str,
    ) -> None:
        """`formats` gives each format's title and extension."""
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.setMinimumWidth(560)
        self._formats, self._corpus = formats, corpus
        self.part = QComboBox()
        self.part.addItems(parts)
        self.format = QComboBox()
        for key, (format_title, extension) in formats.items():
            self.format.addItem(f"{format_title} ({extension})", key)
        folder = Path(settings.load(_FOLDER, str(corpus.parent if os.access(corpus.parent, os.W_OK) else Path.home())))
        self.file = QLineEdit(str(folder / f"{name}{self._extension()}"))
        self.file.setAccessibleName(tr("File"))
        browse = QPushButton(tr("Browse…"), autoDefault=False)
        self._warning = theme.label(quiet=True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.button = buttons.addButton(tr("Export"), QDialogButtonBox.ButtonRole.AcceptRole)
        row = QHBoxLayout()
        row.addWidget(self.file)
        row.addWidget(browse)
        form = QFormLayout(self)
        form.addRow(tr("&What"), self.part)
        form.addRow(tr("F&ormat"), self.format)
        form.addRow(tr("File"), row)
        form.addRow("", self._warning)
        form.addRow(buttons)
        self.format.currentIndexChanged.connect(self._follow_format)
        self.file.textChanged.connect(self._check)
        browse.clicked.connect(self._browse)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.accepted.connect(lambda: settings.store(_FOLDER, str(self.path.parent)))
        self.file.setFocus()
        self._check()

    @property
    def path(self) -> Path:
        return Path(os.path.expanduser(self.file.text().strip())).absolute()

    def _extension(self) -> str:
        return self._formats[self.format.currentData()][1]

    def _follow_format(self) -> None:
        if self.path.name and not self.path.name.lower().endswith(self._extension()):
            self.file.setText(str(self.path.with_suffix(self._extension())))

    def _check(self) -> None:
        # A typed extension chooses the format, unless it is also usual for the one that is chosen.
        suffix, key = self.path.suffix.lower(), self.format.currentData()
        for other, (_, extension) in self._formats.items():
            if extension == suffix and (key, suffix) != ("tei", ".xml"):
                self.format.setCurrentIndex(self.format.findData(other))
        exists = os.path.isfile(self.path)
        inside = self._formats.keys() <= WRITERS.keys() and self.path.is_relative_to(self._corpus)
        warning = tr("This is inside the corpus folder, so it would become part of the corpus.") if inside else ""
        self._warning.setText(tr("A file with this name exists, and will be replaced.") if exists else warning)
        self.button.setText(tr("Replace") if exists else tr("Export"))
        self.button.setEnabled(bool(self.file.text().strip()))

    def _browse(self) -> None:
        option = QFileDialog.Option.DontConfirmOverwrite
        if chosen := QFileDialog.getSaveFileName(self, self.windowTitle(), self.file.text(), options=option)[0]:
            self.file.setText(chosen)


class Exports(QObject):
    converted = Signal(object)
    _dropping = Signal(object)

    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent)
        self._desk, self._parent = desk, parent
        self._tasks: list[Task] = []
        self._dropping.connect(self._ask_about, Qt.ConnectionType.QueuedConnection)

    @property
    def running(self) -> list[Task]:
        return [task for task in self._tasks if not task.future.done() and not task.progress.cancelled]

    def corpus(self, documents: list[int], hits: Hits | None, ticked: Hits | None) -> None:
        parts: dict[str, dict[str, Any]] = {tr("The whole corpus"): {}}
        if documents:
            parts[tr("The selected {}", count(len(documents), "document"))] = {"documents": documents}
        if hits:
            parts[tr("The sentences of all {}", count(len(hits), "hit"))] = {"hits": hits}
        if ticked:
            parts[tr("The sentences of the ticked {}", count(len(ticked), "hit"))] = {"hits": ticked}
        self._export_corpus(tr("Export the corpus"), parts, list(WRITERS), lambda path: None)

    def convert(self) -> None:
        self._export_corpus(
            tr("Convert to native XML, and open it"), {tr("The whole corpus"): {}}, ["xml"], self.converted.emit
        )

    def concordance(self, hits: Hits | None, ticked: Hits | None, show: list[str]) -> None:
        parts = {tr("All {}", count(len(hits), "hit")): hits} if hits else {}
        parts |= {tr("The ticked {}", count(len(ticked), "hit")): ticked} if ticked else {}
        formats = {name: (name.upper(), f".{name}") for name in tables.WRITERS}

        def work(part: str, path: Path, format: str, progress: Progress) -> None:
            parts[part].export(path, format, progress, show)

        if parts:
            self._run(tr("Export the concordance"), list(parts), formats, "concordance", work, lambda path: None)

    def drawing(self, drawing: Drawing) -> None:
        """As it is on show, but whole, and without the selection."""
        shown = drawing.sentence, drawing.arc_layer, drawing.look, drawing.elsewhere
        numbering, left_out = self._desk.numbering, []

        def work(part: str, path: Path, format: str, progress: Progress) -> None:
            numbering.check_output(path)
            left_out.extend(pictures.write(*shown, path, format, drawing.line_length, progress, part == _FOR_PRINT))

        def tell(path: Path) -> None:
            if left_out:
                self._desk.said.emit(tr("Exported to {}, without {}", path, some(left_out, 8)))

        name = re.sub(r"[^\w-]+", "-", drawing.sentence.id[-80:]).strip("-") or "sentence"
        self._run(
            tr("Export the drawing"), [tr("The sentence on show"), _FOR_PRINT], pictures.FORMATS, name, work, tell
        )

    def _export_corpus(
        self, title: str, parts: Mapping[str, dict[str, Any]], names: list[str], then: Callable[[Path], object]
    ) -> None:
        corpus = self._desk.corpus

        def work(part: str, path: Path, format: str, progress: Progress) -> None:
            corpus.export(
                path, format, **parts[part], confirm=lambda lost: self._confirm(lost, progress), progress=progress
            )

        formats = {name: (WRITERS[name].title, WRITERS[name].extensions[0]) for name in names}
        self._run(title, list(parts), formats, f"{corpus.path.stem}-export", work, then)

    def _run(
        self,
        title: str,
        parts: list[str],
        formats: Mapping[str, tuple[str, str]],
        name: str,
        work: Callable[[str, Path, str, Progress], None],
        then: Callable[[Path], object],
    ) -> None:
        dialog = ExportDialog(self._parent, title, parts, formats, self._desk.corpus.path, name)

        def start() -> None:
            part, path, format = dialog.part.currentText(), dialog.path, dialog.format.currentData()

            def done(_: None) -> None:
                self._desk.said.emit(tr("Exported to {}", path))
                then(path)

            self._tasks.append(
                self._desk.read(tr("Exporting"), lambda progress: work(part, path, format, progress), done)
            )

        dialog.accepted.connect(start)
        dialog.open()

    def _confirm(self, dropped: list[str], progress: Progress) -> bool:
        """Runs in the export's thread, which waits here for the user's answer."""
        agreed = threading.Event()
        self._dropping.emit((dropped, agreed, progress))
        while not agreed.wait(0.05):
            progress.check()
        return True

    def _ask_about(self, question: tuple[list[str], threading.Event, Progress]) -> None:
        dropped, agreed, progress = question
        answers: dict[str, Callable[[], object]] = {
            tr("Export without them"): agreed.set,
            tr("Cancel"): progress.cancel,
        }
        listed = "".join(f"\n  •  {name}" for name in dropped[:25]) + "\n  …" * (len(dropped) > 25)
        ask(
            self._parent,
            tr("Export"),
            tr("This format has no place for:\n{}\n\nThe native XML holds every layer that is shown.", listed),
            answers,
        )
