"""Choosing where to search, and making subcorpora."""

from pathlib import Path, PurePosixPath

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QTreeWidgetItem,
    QWidget,
)

from corpusgui.base.errors import CorpusError
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count, quoted, some
from corpusgui.corpus.subcorpora import Subcorpus
from corpusgui.gui import theme
from corpusgui.gui.desk import Desk
from corpusgui.gui.notice import ask
from corpusgui.gui.tables import RIGHT, PairList

_WHOLE, _RESULTS, _NEW, _REMOVE = "whole", "results", "new", "remove"
_FOLDERS, _IDS = tr("Folders and files"), tr("A list of ids")
_VALUES_SHOWN = 2000


class ScopeBox(QComboBox):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.name = ""
        """The subcorpus that is chosen, if any."""
        self.in_results = False
        self.setAccessibleName(tr("Where to search"))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(11)
        self.view().setMinimumWidth(240)
        self.activated.connect(self._activated)
        desk.subcorpus_made.connect(self.choose)
        self.choose("")

    def choose(self, name: str, in_results: bool = False) -> None:
        names = _names(self._desk)
        self.name, self.in_results = name, in_results
        self.clear()
        self.addItem(tr("Whole corpus"), [_WHOLE, ""])
        self.addItem(tr("The sentences of these hits"), [_RESULTS, ""])
        for own in dict.fromkeys([*sorted(names), *filter(None, [name])]):
            self.addItem(own, [_WHOLE, own])
        self.insertSeparator(self.count())
        self.addItem(tr("New subcorpus…"), [_NEW, name])
        if name in names:
            self.addItem(tr("Remove {}…", quoted(name, 20)), [_REMOVE, name])
        self.setCurrentIndex(
            1 if in_results else next(r for r in range(self.count()) if self.itemData(r) == [_WHOLE, name])
        )

    def _activated(self) -> None:
        kind, name = self.currentData()
        self.choose(self.name if kind == _RESULTS else name, kind == _RESULTS)
        if kind == _NEW:
            SubcorpusDialog(self._desk, self.window()).open()
        elif kind == _REMOVE:
            text = tr("Remove the subcorpus {}? Its sentences stay in the corpus.", quoted(name))
            ask(
                self.window(),
                tr("Subcorpus"),
                text,
                {tr("Remove"): lambda: self._remove(name), tr("Cancel"): lambda: None},
            )

    def _remove(self, name: str) -> None:
        self._desk.kept(lambda bookmarks: bookmarks.set_subcorpus(name, None), None)
        self.choose("")


class SubcorpusDialog(QDialog):
    """Names a subcorpus that is `given`, or else one that the user describes."""

    def __init__(self, desk: Desk, parent: QWidget, given: Subcorpus | None = None) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("New subcorpus"))
        self.setMinimumWidth(520)
        self._desk, self._given = desk, given
        self._open = True
        self.name = QLineEdit()
        self.by = QComboBox(maxVisibleItems=20)
        self.by.addItems([_FOLDERS, _IDS])
        self.values = PairList(tr("Values"))
        self.values.setColumnWidth(0, 290)
        self.values.setMinimumHeight(260)
        self.ids = QPlainTextEdit(
            placeholderText=tr("One id a line: of a sentence or a document, or the name of a file")
        )
        self._load = QPushButton(tr("Load a file of ids…"), autoDefault=False)
        self.message = theme.label(count(len(given.values), "document") if given else "", quiet=True)
        self.message.setWordWrap(True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.button = buttons.addButton(tr("Make"), QDialogButtonBox.ButtonRole.AcceptRole)
        self._form = form = QFormLayout(self)
        for title, widget in (
            (tr("&Name"), self.name),
            (tr("&Choose by"), self.by),
            ("", self.values),
            ("", self.ids),
            ("", self._load),
        ):
            form.addRow(title, widget)
            form.setRowVisible(widget, not given or widget is self.name)
        form.addRow("", self.message)
        form.addRow(buttons)
        self.name.textChanged.connect(self._check_name)
        self.by.activated.connect(self._list_values)
        self.values.itemClicked.connect(self._toggle)
        self._load.clicked.connect(self._load_ids)
        buttons.accepted.connect(self._make)
        buttons.rejected.connect(self.reject)
        self.finished.connect(lambda: setattr(self, "_open", False))
        self._check_name()
        if not given:
            self._list_values()
            desk.read(tr("Listing the metadata"), lambda _: desk.numbering.attributes.metadata(), self._add_metadata)

    def _add_metadata(self, names: list[str]) -> None:
        if self._open:
            self.by.addItems([name for name in names if name not in ("s_id", "s_text", "doc_file")])

    def _check_name(self) -> None:
        name = self.name.text().strip()
        self.button.setEnabled(bool(name))
        self.button.setText(tr("Replace") if name in _names(self._desk) else tr("Make"))

    def _list_values(self) -> None:
        by, corpus = self.by.currentText(), self._desk.corpus
        for widget in self.values, self.ids, self._load:
            self._form.setRowVisible(widget, (by == _IDS) != (widget is self.values))
        self.values.clear()

        def work(progress: Progress) -> list[tuple[str, int]]:
            if by != _FOLDERS:
                return corpus.search("<s> []", progress).groups(by, progress).counts(slice(_VALUES_SHOWN + 1))
            folders: dict[str, int] = {}
            for file in corpus.files:
                for folder in PurePosixPath(file.name).parents[:-1]:
                    folders[str(folder)] = folders.get(str(folder), 0) + file.sentences
            return [*sorted(folders.items()), *((file.name, file.sentences) for file in corpus.files)]

        if by != _IDS:
            self._desk.read(tr("Counting"), work, lambda rows: self._fill(by, rows))

    def _fill(self, by: str, rows: list[tuple[str, int]]) -> None:
        if not self._open or self.by.currentText() != by:
            return
        self.values.clear()
        for value, sentences in rows[:_VALUES_SHOWN]:
            item = QTreeWidgetItem(self.values, [value, count(sentences, "sentence")])
            item.setCheckState(0, Qt.CheckState.Unchecked)
            item.setData(0, Qt.ItemDataRole.UserRole, False)
            item.setTextAlignment(1, RIGHT)
            item.setForeground(1, theme.colours().quiet)
        self.message.setText(tr("Only the first {:,} are listed.", _VALUES_SHOWN) * (len(rows) > _VALUES_SHOWN))

    def _toggle(self, item: QTreeWidgetItem) -> None:
        """A click anywhere in a row ticks it, as one on its box does."""
        ticked = item.checkState(0) == Qt.CheckState.Checked
        if ticked == item.data(0, Qt.ItemDataRole.UserRole):
            ticked = not ticked
            item.setCheckState(0, Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
        item.setData(0, Qt.ItemDataRole.UserRole, ticked)

    def _load_ids(self) -> None:
        if path := QFileDialog.getOpenFileName(self, tr("A file of ids"), str(self._desk.corpus.path))[0]:
            try:
                self.ids.setPlainText("\n".join(Subcorpus.of_ids(Path(path)).values))
            except CorpusError as error:
                self.message.setText(str(error))

    def _described(self) -> Subcorpus:
        by = self.by.currentText()
        if by == _IDS:
            return Subcorpus("ids", tuple(filter(None, map(str.strip, self.ids.toPlainText().splitlines()))))
        items = map(self.values.topLevelItem, range(self.values.topLevelItemCount()))
        values = [item.text(0) for item in items if item and item.checkState(0) == Qt.CheckState.Checked]
        return (
            Subcorpus("paths", tuple(values))
            if by == _FOLDERS
            else Subcorpus("where", tuple(f"{by}={v}" for v in values))
        )

    def _make(self) -> None:
        desk, name, subcorpus = self._desk, self.name.text().strip(), self._given or self._described()

        def work(_: Progress) -> str:
            if not subcorpus.values:
                raise CorpusError(tr("Choose at least one."))
            sentences, unmatched = (
                int(subcorpus.sentences(desk.corpus.view).sum()),
                subcorpus.select(desk.corpus.view)[1],
            )
            desk.corpus.bookmarks.set_subcorpus(name, subcorpus)
            missing = " " + tr("Not found: {}", some(unmatched)) if unmatched else ""
            return tr("{} has {}.", quoted(name), count(sentences, "sentence")) + missing

        def done(message: str) -> None:
            desk.said.emit(message)
            desk.subcorpus_made.emit(name)
            if self._open:
                self.accept()

        def failed(error: Exception) -> None:
            if self._open:
                self.message.setText(str(error))

        desk.read(tr("Making the subcorpus"), work, done, failed)


def _names(desk: Desk) -> list[str]:
    return desk.kept(lambda bookmarks: list(bookmarks.subcorpora), list[str]())
