"""Every command of the window, declared once as data."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from corpusgui.base.language import tr
from corpusgui.corpus.bookmarks import Mode
from corpusgui.gui import (
    analysing,
    batch,
    batch_hint,
    caching,
    checks,
    comparing,
    edit_commands,
    history,
    learning,
    lexicon,
    mining,
    opening,
    paradigms,
    review,
    rules,
    sources,
    statistics,
    translation,
    view_commands,
)
from corpusgui.gui.command import Command, Menus, Submenu, always, has_hits
from corpusgui.gui.palette import ShortcutSheet
from corpusgui.gui.searchbar import MODES
from corpusgui.gui.subcorpora import SubcorpusDialog

if TYPE_CHECKING:
    from corpusgui.gui.window import Window

_KEY = QKeySequence.StandardKey


def _mode(mode: Mode, number: int) -> Command:
    return Command(mode, MODES[mode][0], (f"Ctrl+{number}",), lambda w: w.bench.search_bar.choose(mode))


def _show_manual(window: "Window") -> None:
    from corpusgui.gui import manual  # Its Markdown parser would slow the start.

    manual.show(window)


MENUS: Menus = {
    tr("&File"): [
        Command("open_folder", tr("&Open a folder…"), ("Ctrl+O",), lambda w: w.choose_folder(), always),
        Command("open_file", tr("Open a &file…"), ("Ctrl+Shift+O",), lambda w: w.choose_file(), always),
        Command("open_sample", tr("Open the sa&mple"), (), lambda w: w.open_sample(), always),
        None,
        Command("save", tr("&Save"), ("Ctrl+S",), lambda w: w.save()),
        Command("export", tr("&Export the corpus…"), ("Ctrl+E",), lambda w: w.bench.export_corpus()),
        Command(
            "export_hits",
            tr("Export the &concordance…"),
            ("Ctrl+Shift+E",),
            lambda w: w.bench.export_concordance(),
            has_hits,
        ),
        None,
        Command("refresh", tr("Look for outside c&hanges"), ("F5",), lambda w: w.bench.desk.refresh()),
        Command("files", tr("Files &left out…"), (), lambda w: w.bench.show_files()),
        None,
        Command("close", tr("Close the cor&pus"), ("Ctrl+W",), lambda w: w.leave(lambda: None)),
        Command("quit", tr("&Quit"), ("Ctrl+Q",), lambda w: w.close(), always),
    ],
    tr("&Edit"): [
        Command("undo", tr("&Undo"), (_KEY.Undo,), lambda w: w.bench.desk.undo()),
        Command("redo", tr("&Redo"), ("Ctrl+Shift+Z", "Ctrl+Y"), lambda w: w.bench.desk.redo()),
    ],
    tr("&Search"): [
        Command("find", tr("&Search"), (_KEY.Find,), lambda w: w.bench.search_bar.focus()),
        Command("like", tr("Find others &like this"), ("Ctrl+D",), lambda w: w.bench.find_others()),
        None,
        *(_mode(mode, number) for number, mode in enumerate(MODES, 1)),
        None,
        Command("name", tr("&Name this search…"), (), lambda w: w.bench.searches.name(w.bench.search_bar.search)),
        Command("subcorpus", tr("New su&bcorpus…"), (), lambda w: SubcorpusDialog(w.bench.desk, w).open()),
    ],
    tr("&Go"): [
        Command("layers", tr("&Layers of the sentence"), ("Ctrl+L",), lambda w: w.bench.sentence.canvas.setFocus()),
        Command("results", tr("Resul&ts"), ("Shift+F6",), lambda w: w.bench.results.focus()),
        Command("inspector", tr("&Inspector"), ("F6",), lambda w: w.bench.inspector.setFocus()),
        Command("close_tab", tr("&Close the tab"), ("Ctrl+F4",), lambda w: w.bench.results.close_tab()),
        None,
        Command("next_hit", tr("&Next hit"), ("F3", "Alt+Down"), lambda w: w.bench.concordance.step(1), has_hits),
        Command(
            "previous_hit",
            tr("&Previous hit"),
            ("Shift+F3", "Alt+Up"),
            lambda w: w.bench.concordance.step(-1),
            has_hits,
        ),
        Command("next", tr("Ne&xt sentence"), ("Alt+Right",), lambda w: w.bench.desk.show(w.bench.desk.number + 1)),
        Command(
            "previous", tr("P&revious sentence"), ("Alt+Left",), lambda w: w.bench.desk.show(w.bench.desk.number - 1)
        ),
        Command("unchecked", tr("Next &unchecked sentence"), ("Alt+Shift+Right",), lambda w: w.bench.go_to_unchecked()),
    ],
    tr("&Help"): [
        Command("manual", tr("&Manual"), ("Shift+F1",), _show_manual, always),
        Command(
            "palette", tr("&Find a command…"), ("Ctrl+P", "Ctrl+Shift+P"), lambda w: w.command_palette.offer(), always
        ),
        Command("shortcuts", tr("&Shortcuts"), ("Ctrl+/",), lambda w: ShortcutSheet(w).show(), always),
        Command("queries", tr("&Query examples"), ("F1",), lambda w: w.show_examples(), always),
        Command("about", tr("&About corpusgui"), (), lambda w: w.show_about(), always),
    ],
}


Actions = dict[str, tuple[Command, QAction]]
_AREAS = (
    *(edit_commands, view_commands, batch, batch_hint, lexicon, checks, history, opening, sources, analysing, caching),
    *(statistics, mining, review, learning, comparing, rules, paradigms, translation),
)


_AUTOMATIC = "reanalyse alternatives | learn active_learning | rules paradigms"  # untranslated
_Place = str | tuple[str, str]
"""Ids with bars for separators, the title of an area's submenu, or a new submenu's title and ids."""
_ORDERS: dict[str, list[_Place]] = {
    tr("&File"): [
        "open_folder open_file open_parallel open_sample from_text | save |",  # untranslated
        "export export_hits export_drawing xslt |",  # untranslated
        (tr("Readin&g the files"), "refresh files | reading_settings mapping"),  # untranslated
        "| close quit",  # untranslated
    ],
    tr("&Tools"): [
        "batch fix_others lexicon dictionary | history unsaved | checks review validate |",  # untranslated
        tr("S&tatistics"),
        (tr("&Mining"), "patterns grow"),  # untranslated
        (tr("&Automatic annotation"), _AUTOMATIC),
        tr("C&ompare"),
        tr("&Parallel corpus"),
    ],
    tr("&Help"): ["manual palette shortcuts queries | cache about"],  # untranslated
}
"""The menus to which many areas add, arranged by what the user is doing."""


def build(window: "Window") -> Actions:
    actions: Actions = {}
    areas = [MENUS, *(area.MENUS for area in _AREAS)]
    for title in tr("&File"), tr("&Edit"), tr("&View"), tr("&Search"), tr("&Go"), tr("&Tools"), tr("&Help"):
        entries = [entry for area in areas if title in area for entry in (None, *area[title])][1:]
        _fill(window, window.menuBar().addMenu(title), _arranged(entries, _ORDERS.get(title, ())), actions)
    return actions


def _arranged(entries: Sequence[Command | Submenu | None], order: Sequence[_Place]) -> list[Command | Submenu | None]:
    """Whatever `order` does not name comes last."""
    left = {own.id if isinstance(own, Command) else own.title: own for own in entries if own}

    def take(ids: str) -> list[Any]:
        return [None if id == "|" else left.pop(id) for id in ids.split()]

    result: list[Command | Submenu | None] = []
    for place in order:
        if isinstance(place, str):
            result += [left.pop(place)] if place in left else take(place)
        else:
            result.append(Submenu(place[0], take(place[1])))
    return [*result, *left.values()] if order else list(entries)


def _fill(window: "Window", menu: QMenu, entries: Sequence[Command | Submenu | None], actions: Actions) -> None:
    own, offer = [], list[QAction]()
    for entry in entries:
        if entry is None:
            menu.addSeparator()
        elif isinstance(entry, Submenu):
            _fill(window, menu.addMenu(entry.title), entry.commands, actions)
        else:
            action = menu.addAction(entry.title)
            action.setShortcuts([QKeySequence(key) for key in entry.keys])
            action.setCheckable(entry.checked is not None)
            action.triggered.connect(lambda _=False, run=entry.run: run(window))
            action.triggered.connect(lambda: window.update_commands())
            actions[entry.id] = entry._replace(menu=menu.title()), action
            own.append(actions[entry.id])

    def show() -> None:
        for action in offer:
            menu.removeAction(action)
            action.deleteLater()
        window.update_commands(own)
        offer[:] = edit_commands.grey(window, menu, own)

    menu.aboutToShow.connect(show)
    # Outside the menu its keys must work, if only to give the reason.
    menu.aboutToHide.connect(lambda: window.update_commands(own))
