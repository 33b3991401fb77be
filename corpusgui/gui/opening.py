"""The settings with which files are read."""

import glob
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QTableWidget,
    QTableWidgetItem,
)

from corpusgui.base import project
from corpusgui.base.errors import Cancelled, CorpusError, reason
from corpusgui.base.files import resolved
from corpusgui.base.language import tr
from corpusgui.base.wording import count
from corpusgui.corpus import discovery
from corpusgui.corpus.discovery import Listed
from corpusgui.corpus.readable import NothingRead
from corpusgui.corpus.settings import Settings, remember
from corpusgui.formats import registry, source
from corpusgui.formats.base import Format
from corpusgui.formats.settings import Reading, columns_named, encoding_named, is_advised, unnamed_column
from corpusgui.gui import analysing, sources, theme
from corpusgui.gui.command import Command, Menus

if TYPE_CHECKING:
    from corpusgui.gui.window import Window

_ENCODINGS = ("utf-8", "cp932", "euc-jp", "euc-kr", "gb18030", "big5", "latin-1", "cp1252", "cp1251", "utf-16-le")
_SHOWN_LINES = 60


class ReadingDialog(QDialog):
    """Shows the start of one file as the settings would read it."""

    def __init__(self, window: "Window", path: Path, given: Settings, files: Sequence[Listed], shown: Listed) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Reading settings – {}", path.name))
        self.resize(680, 540)
        self._window, self._path, self._given, self._file = window, path, given, shown
        self.scope = QComboBox()
        if path.is_dir():
            self.scope.addItem(
                tr("All {}", count(len(files), "file")) if len(files) > 1 else tr("The whole folder"), ""
            )
        if suffix := Path(shown.name).suffix:
            self.scope.addItem(tr("Files that end in {}", suffix), "*" + glob.escape(suffix))
        self.scope.addItem(tr("Only {}", shown.name), None)
        # Files that are being read as they are must not get another's encoding unasked.
        read = {file.name for file in window.bench.desk.corpus.files} if _is_open(window, path) else set()
        if not path.is_dir() or (read and shown.name not in read):
            is_apart = path.is_dir() and suffix and not any(name.endswith(suffix) for name in read)
            self.scope.setCurrentIndex(self.scope.count() - 1 - bool(is_apart))
        self.encoding = QComboBox(editable=True)
        self.encoding.addItems(_ENCODINGS)
        usual = {encoding_named(name): name for name in _ENCODINGS}
        self.encoding.setCurrentText(usual.get(shown.reading.encoding or "utf-8", shown.reading.encoding))
        self.encoding.setToolTip(tr("Shift_JIS as Windows writes it is cp932."))
        self.format = QComboBox()
        self.format.addItem(tr("Tell from the content"), "")
        for format in registry.FORMATS.values():
            self.format.addItem(format.title, format.name)
        self.format.setCurrentIndex(self.format.findData(shown.reading.format))
        self.columns = QLineEdit(", ".join(shown.reading.columns))
        self.columns.setPlaceholderText(tr("For vertical and IOB files, such as: word, pos, lemma"))
        self.preview = QTableWidget()
        self.preview.setAccessibleName(tr("Preview"))
        self.preview.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.preview.setTabKeyNavigation(False)
        self.preview.setWordWrap(False)
        self.preview.horizontalHeader().setStretchLastSection(True)
        self.preview.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.preview.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.status = theme.label()
        self.status.setWordWrap(True)
        self.remember = QCheckBox(tr("&Remember in {}, beside the files", project.NAME))
        self.remember.setChecked(True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.button = buttons.addButton(tr("Open"), QDialogButtonBox.ButtonRole.AcceptRole)
        form = QFormLayout(self)
        for title, field in (
            (tr("&Encoding"), self.encoding),
            (tr("&Columns"), self.columns),
            (tr("&Format"), self.format),
        ):
            form.addRow(title, field)
        form.addRow(tr("&Apply to"), self.scope)
        for widget in self.preview, self.status, self.remember, buttons:
            form.addRow(widget)
        for signal in self.encoding.currentTextChanged, self.format.currentIndexChanged, self.columns.textChanged:
            signal.connect(self._show)
        self.remember.toggled.connect(self.scope.setEnabled)
        buttons.accepted.connect(self._open)
        buttons.rejected.connect(self.reject)
        self._show()

    def _reading(self) -> Reading:
        encoding, columns = encoding_named(self.encoding.currentText().strip()), columns_named(self.columns.text())
        return Reading(encoding, columns, self.format.currentData(), self._file.reading.mapping)

    def _show(self) -> None:
        try:
            reading = self._reading()
            head, _, encoding = source.head(self._file.path, reading.encoding)
            format = registry.by_content(head, reading._replace(encoding=encoding))
        except (CorpusError, OSError) as error:
            self._say(reason(error) if isinstance(error, OSError) else str(error), True)
            self.button.setEnabled(False)
            return
        lines = head.decode(encoding or "utf-8", "replace").split("\n")
        lines = lines[:-1] or lines
        # ASCII looks the same in every encoding, so it shows nothing.
        first = next((number for number, line in enumerate(lines) if not line.isascii()), 0)
        first = 0 if first < 10 else first - 3
        self._fill(lines[first : first + _SHOWN_LINES], first, reading.columns, format)
        wrong = next((number for number, line in enumerate(lines, 1) if "\ufffd" in line), 0)
        if wrong:
            self._say(tr("{}: line {} is not {}.", self._file.name, wrong, self.encoding.currentText()), True)
        elif format:
            self._say(tr("{} is {}.", self._file.name, format.title), False)
        else:
            self._say(tr("{} is in no known format.", self._file.name), True)
        self.button.setEnabled(True)

    def _fill(self, lines: Sequence[str], first: int, names: Sequence[str], format: Format | None) -> None:
        kind = format.name.partition(" ")[0] if format else ""
        has_columns = kind in ("vertical", "iob")
        rows = [line.rstrip("\r").split("\t" if "\t" in line or kind != "iob" else None) for line in lines]
        width = max(map(len, rows), default=1) or 1
        self.preview.setRowCount(0)
        self.preview.setRowCount(len(rows))
        self.preview.setColumnCount(width)
        self.preview.setVerticalHeaderLabels([str(first + number + 1) for number in range(len(rows))])
        names = names or ["word"]
        self.preview.setHorizontalHeaderLabels([*names, *map(unnamed_column, range(len(names), width))])
        self.preview.horizontalHeader().setVisible(has_columns)
        for number, row in enumerate(rows):
            for column, cell in enumerate(row):
                self.preview.setItem(number, column, QTableWidgetItem(cell[:200]))
            if len(row) == 1 < width:
                self.preview.setSpan(number, 0, 1, width)

    def _say(self, text: str, grave: bool) -> None:
        self.status.setText(text)
        theme.recolour(self.status, "error" if grave else "ink")

    def _open(self) -> None:
        encoding, columns, format, _ = self._reading()
        values = {"encoding": self.encoding.currentText().strip(), "columns": list(columns), "format": format}
        given = self._given._replace(encoding=encoding, columns=columns, format=format)
        if self.remember.isChecked():
            try:
                remember(self._path, self._file.name, self.scope.currentData(), values)
            except CorpusError as error:
                self._say(tr("{} Untick “Remember” to open the files with these settings this time.", error), True)
                return
            given = given._replace(encoding="", columns=(), format="")
        self.accept()
        self._window.open(self._path, given)


def offer(window: "Window", path: Path, given: Settings, error: Exception | None = None) -> None:
    """After an opening, done or failed: lead to the dialog, if a setting would help."""
    if isinstance(error, Cancelled) or (error and not isinstance(error, CorpusError)):
        return
    corpus = None if error else window.bench.desk.corpus
    if corpus is None or corpus.skipped:
        sources.offer_mapping(window, path, given, failed=bool(error))
    messages = list(map(str, corpus.problems)) if corpus else str(error).split("\n")
    messages = [message for message in messages if is_advised(message)] or ([] if corpus else messages)

    def run() -> None:
        ask_settings(window, path, given, messages)

    has_text = bool(error) and (path.suffix.lower() == ".txt" or any(path.glob("*.txt")))
    if isinstance(error, NothingRead) and not error.problems and has_text:
        window.notice.say(tr("{} is in no known format.", path.name), tr("Reading settings…"), run)
        analysing.from_text(window, path)
    elif error and path.exists():
        window.notice.say(str(error), tr("Reading settings…"), run)
        if is_advised(messages[0]):
            run()
    elif corpus and messages:
        text = tr("{} could be read with other settings.", count(len(messages), "file"))
        window.notice.say(text, tr("Reading settings…"), run, grave=False)
    elif corpus and unnamed_column(1) in corpus.attributes:
        window.notice.say(tr("These files do not name their columns."), tr("Name the columns…"), run, grave=False)


def ask_settings(window: "Window", path: Path, given: Settings, messages: Sequence[str] = ()) -> None:
    """The file that is shown is the first that a message is about, or else one of the open corpus."""
    named = {message.partition(":")[0] for message in messages}
    if not named and _is_open(window, path):
        files = window.bench.desk.corpus.files
        named = {next((f for f in files if f.format.startswith(("vertical", "iob"))), files[0]).name}

    def show(files: list[Listed]) -> None:
        if files:
            shown = next((file for file in files if file.name in named), max(files, key=lambda f: f.signature[0]))
            ReadingDialog(window, path, given, files, shown).open()

    window.tasks.start(tr("Listing the files"), lambda _: discovery.list_files(resolved(path), given), show)


def _is_open(window: "Window", path: Path) -> bool:
    return window.has_corpus and window.bench.desk.corpus.path == resolved(path)


def _reopen(window: "Window") -> None:
    corpus = window.bench.desk.corpus
    ask_settings(window, corpus.path, corpus.settings)


MENUS: Menus = {tr("&File"): [Command("reading_settings", tr("Readin&g settings…"), (), _reopen)]}
