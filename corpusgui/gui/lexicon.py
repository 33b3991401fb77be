"""The lexicon: the corpus's entries, correcting them everywhere, and the reference dictionary."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QMenu,
    QWidget,
)

from corpusgui.base.errors import CorpusError
from corpusgui.base.language import marked, tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count
from corpusgui.corpus import dictionary
from corpusgui.corpus.dictionary import Dictionary
from corpusgui.corpus.lexicon import Lexicon
from corpusgui.corpus.operations import Set
from corpusgui.gui import batch, controls, theme
from corpusgui.gui.batch_form import complete
from corpusgui.gui.command import Command, Menus
from corpusgui.gui.desk import Desk
from corpusgui.gui.frequency_table import FrequencyTable, describe
from corpusgui.model.features import ABSENT
from corpusgui.query.frequencies import COUNT, Frequencies
from corpusgui.query.hits import Hits

if TYPE_CHECKING:
    from corpusgui.gui.window import Window

_LISTS = {
    tr("All entries"): "entries",
    tr("Lemmas"): "lemmas",
    tr("Words the dictionary lacks"): "words",
    tr("Entries the dictionary lacks"): "exact",
}
_ROLES = QDialogButtonBox.ButtonRole


class LexiconPanel(FrequencyTable):
    fills = True

    def __init__(self, desk: Desk) -> None:
        self._lexicon, self._listed = Lexicon(desk.corpus), "entries"
        super().__init__(desk, marked("lexicon"), self._count, lambda rows: self._lexicon.occurrences(*rows))
        self.listing = controls.combo(tr("What to list"), _LISTS, 220)
        self.listing.activated.connect(self._list)
        self.correct = controls.button(
            tr("Correct…"), self.edit_entries, tr("Correct or merge the selected entries everywhere")
        )
        self.more, menu = controls.button(tr("More")), QMenu(self)
        self.more.setMenu(menu)
        for widget in self.listing, self.correct, self.more:
            self.bar.insertWidget(self.bar.indexOf(self.columns), widget)
        menu.addAction(tr("&Correct everywhere…"), self.edit_entries)
        menu.addAction(tr("&Merge the selected entries…"), lambda: self.edit_entries(merge=True))
        menu.addSeparator()
        menu.addAction(tr("Reference &dictionary…"), self.choose_dictionary)
        menu.addAction(tr("Export as a MeCab &user dictionary…"), self.export_user_dictionary)
        self.table.addActions(menu.actions())

    def edit_entries(self, merge: bool = False) -> None:
        if chosen := self.chosen():
            EntryDialog(self._desk, self, chosen.sorted(f"-{COUNT}"), merge).open()

    def choose_dictionary(self) -> None:
        DictionaryDialog(self._desk, self).open()

    def export_user_dictionary(self) -> None:
        lexicon, shown = self._lexicon, self.rows
        parts = {
            tr("The words that the dictionary lacks"): lambda path, _, p: lexicon.export_user_dictionary(path, None, p)
        }
        if shown and "word" in shown.lexicons:
            own = {
                tr("The {} shown", count(len(shown), "row")): lambda f, _, p: lexicon.export_user_dictionary(
                    f, shown, p
                )
            }
            parts = parts | own if self._listed == "entries" else own | parts
        controls.export(
            self._desk, self, marked("user dictionary"), parts, {"mecab": (tr("MeCab user dictionary"), ".csv")}
        )

    def _list(self) -> None:
        self._listed = self.listing.currentData()
        self.recount()

    def _count(self, progress: Progress) -> Frequencies:
        listed = self._listed
        if listed in ("entries", "lemmas"):
            return self._lexicon.entries(("lemma", "pos") if listed == "lemmas" else (), progress=progress)
        if not dictionary.chosen(self._desk.corpus.path):
            raise CorpusError(tr("There is no reference dictionary yet. More has “Reference dictionary”."))
        return self._lexicon.missing(exact=listed == "exact", progress=progress)


class EntryDialog(QDialog):
    """The ticked values are set on every occurrence. Merging ticks those in which the entries differ."""

    def __init__(self, desk: Desk, parent: QWidget, chosen: Frequencies, merge: bool) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Merge entries") if merge else tr("Correct everywhere"))
        self.setMinimumWidth(520)
        self._desk, self._entries = desk, [chosen.values(row) for row in range(len(chosen))]
        self.fields = {name: (QCheckBox(name), QLineEdit()) for name in chosen.lexicons}
        self.into = controls.combo(tr("Merge into"), {} if merge else {tr("none: set only what I tick"): None}, 440)
        for row, size in enumerate(chosen.column(COUNT)):
            self.into.addItem(f"{describe(self._entries[row])}  ({size:,})", row)
        form = QFormLayout(self)
        if len(chosen) > 1:
            form.addRow(tr("&Merge into"), self.into)
        else:
            self.into.setParent(self)
            self.into.hide()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.apply = buttons.addButton(tr("Apply to {}", count(chosen.total, "occurrence")), _ROLES.AcceptRole)
        self.preview = buttons.addButton(tr("&Preview"), _ROLES.ActionRole)
        for name, (tick, field) in self.fields.items():
            form.addRow(tick, field)
            field.setAccessibleName(name)
            field.textEdited.connect(lambda _, tick=tick: tick.setChecked(True))
            tick.toggled.connect(self._enable)
            if name != "word":
                complete(desk, field, lambda name=name: name)  # type: ignore[misc]
        form.addRow(buttons)
        self.apply.setDefault(True)
        self.into.activated.connect(self._fill)
        self.preview.clicked.connect(self._preview)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.accepted.connect(self._apply)
        self._fill()
        self.fields.get("lemma", next(iter(self.fields.values())))[1].setFocus(Qt.FocusReason.TabFocusReason)

    def _fill(self) -> None:
        row = self.into.currentData()
        for name, (tick, field) in self.fields.items():
            differ, value = len({entry[name] for entry in self._entries}) > 1, self._entries[row or 0][name]
            field.setText("" if (differ and row is None) or (value == ABSENT and name != "word") else value)
            field.setPlaceholderText(tr("several values") if differ and row is None else tr("no value"))
            # The text of the corpus changes only if the user asks for just that.
            tick.setChecked(differ and row is not None and name != "word")
        self._enable()

    def _enable(self) -> None:
        for button in self.apply, self.preview:
            button.setEnabled(bool(self._values()))

    def _values(self) -> dict[str, str]:
        return {name: field.text().strip() for name, (tick, field) in self.fields.items() if tick.isChecked()}

    def _apply(self) -> None:
        desk, entries, values = self._desk, self._entries, self._values()
        desk.write(
            tr("Correcting"),
            lambda progress: Lexicon(desk.corpus).correct(entries, values, progress=progress),
            lambda changed: desk.said.emit(tr("Changed {}, as one step.", count(len(changed), "value"))),
        )

    def _preview(self) -> None:
        desk, entries, panel = self._desk, self._entries, self.parent()
        operations = [Set(name, value) for name, value in self._values().items()]

        def show(hits: Hits) -> None:
            assert isinstance(panel, QWidget)
            batch.show(panel.window(), hits, operations)  # type: ignore[arg-type]

        desk.read(tr("Finding"), lambda _: Lexicon(desk.corpus).occurrences(*entries), show)
        self.reject()


class DictionaryDialog(QDialog):
    def __init__(self, desk: Desk, panel: LexiconPanel) -> None:
        super().__init__(panel)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Reference dictionary"))
        self.setMinimumWidth(600)
        self._desk, self._panel = desk, panel
        self._loading = controls.Latest(desk)
        self.path = QLineEdit(placeholderText=tr("A CSV file of IPADIC, UniDic or JUMAN, or a folder of them"))
        self.path.setAccessibleName(tr("Dictionary"))
        self.encoding = QComboBox(editable=True)
        self.encoding.addItems(["utf-8", "euc-jp", "cp932"])
        self.shared = QCheckBox(tr("For the whole &team, in corpusgui.toml"))
        self.message = theme.label(
            tr("It supplies candidates in the editor, and shows which words it lacks."), quiet=True
        )
        self.message.setWordWrap(True)
        self.message.setMinimumHeight(self.fontMetrics().height() * 3)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.load = buttons.addButton(tr("Load"), _ROLES.AcceptRole)
        self.forget = buttons.addButton(tr("Use none"), _ROLES.ResetRole)
        row = QHBoxLayout()
        row.addWidget(self.path)
        row.addWidget(controls.button(tr("Folder…"), lambda: self._take(QFileDialog.getExistingDirectory(self))))
        row.addWidget(controls.button(tr("File…"), lambda: self._take(QFileDialog.getOpenFileName(self)[0])))
        form = QFormLayout(self)
        form.addRow(tr("Dictionary"), row)
        form.addRow(tr("&Encoding"), self.encoding)
        for widget in self.shared, self.message:
            form.addRow("", widget)
        form.addRow(buttons)
        with suppress(CorpusError):
            if source := dictionary.chosen(desk.corpus.path):
                self.path.setText(str(source.path))
                self.encoding.setCurrentText(source.encoding)
        self.load.clicked.connect(lambda: self._use(self.path.text().strip()))
        self.load.setDefault(True)
        self.load.setEnabled(bool(self.path.text()))
        self.path.textChanged.connect(lambda text: self.load.setEnabled(bool(text.strip())))
        self.forget.clicked.connect(lambda: self._use(None))
        buttons.rejected.connect(self.reject)
        self.rejected.connect(self._loading.stop)

    def _take(self, path: str) -> None:
        self.path.setText(path or self.path.text())

    def _use(self, typed: str | None) -> None:
        desk, encoding, shared = self._desk, self.encoding.currentText().strip(), self.shared.isChecked()

        def work(progress: Progress) -> Dictionary | None:
            path = typed and Path(typed).expanduser()
            return Lexicon(desk.corpus).use_dictionary(path, encoding, shared=shared, progress=progress)

        def done(loaded: Dictionary | None) -> None:
            desk.said.emit(str(loaded) if loaded else tr("There is no reference dictionary now."))
            self._panel.recount()
            self.accept()

        self.message.setText(tr("Loading…"))
        self._loading.start(
            tr("Loading"), work, done, lambda error: self.message.setText(controls.explained(desk, error))
        )


def attach(window: "Window") -> None:
    """Bring the cache of the corpus's dictionary up to date, so that the editor has its candidates."""
    desk = window.bench.desk
    desk.read(tr("Reading the dictionary"), Lexicon(desk.corpus).dictionary, lambda _: None)


def _panel(window: "Window") -> LexiconPanel:
    return window.bench.results.tool(LexiconPanel, tr("Lexicon"))


MENUS: Menus = {
    tr("&Tools"): [
        Command("lexicon", tr("&Lexicon"), ("Ctrl+Shift+L",), lambda w: _panel(w).filter.setFocus()),
        Command("dictionary", tr("Reference &dictionary…"), (), lambda w: _panel(w).choose_dictionary()),
    ]
}
