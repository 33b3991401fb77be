"""Every command of the window, declared once as data."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from corpusgui.corpus.bookmarks import Mode
from corpusgui.gui import (
    analysing,
    batch,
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


MENUS: Menus = {
    "&File": [
        Command("open_folder", "&Open a folder…", ("Ctrl+O",), lambda w: w.choose_folder(), always),
        Command("open_file", "Open a &file…", ("Ctrl+Shift+O",), lambda w: w.choose_file(), always),
        Command("open_sample", "Open the sa&mple", (), lambda w: w.open_sample(), always),
        None,
        Command("save", "&Save", ("Ctrl+S",), lambda w: w.save()),
        Command("export", "&Export the corpus…", ("Ctrl+E",), lambda w: w.bench.export_corpus()),
        Command(
            "export_hits",
            "Export the &concordance…",
            ("Ctrl+Shift+E",),
            lambda w: w.bench.export_concordance(),
            has_hits,
        ),
        None,
        Command("refresh", "Look for outside c&hanges", ("F5",), lambda w: w.bench.desk.refresh()),
        Command("files", "Files &left out…", (), lambda w: w.bench.show_files()),
        None,
        Command("close", "Close the cor&pus", ("Ctrl+W",), lambda w: w.leave(lambda: None)),
        Command("quit", "&Quit", ("Ctrl+Q",), lambda w: w.close(), always),
    ],
    "&Edit": [
        Command("undo", "&Undo", (_KEY.Undo,), lambda w: w.bench.desk.undo()),
        Command("redo", "&Redo", ("Ctrl+Shift+Z", "Ctrl+Y"), lambda w: w.bench.desk.redo()),
    ],
    "&Search": [
        Command("find", "&Search", (_KEY.Find,), lambda w: w.bench.search_bar.focus()),
        Command("like", "Find others &like this", ("Ctrl+D",), lambda w: w.bench.find_others()),
        None,
        *(_mode(mode, number) for number, mode in enumerate(MODES, 1)),
        None,
        Command("name", "&Name this search…", (), lambda w: w.bench.searches.name(w.bench.search_bar.search)),
        Command("subcorpus", "New su&bcorpus…", (), lambda w: SubcorpusDialog(w.bench.desk, w).open()),
    ],
    "&Go": [
        Command("layers", "&Layers of the sentence", ("Ctrl+L",), lambda w: w.bench.sentence.canvas.setFocus()),
        Command("results", "Resul&ts", ("Shift+F6",), lambda w: w.bench.results.focus()),
        Command("inspector", "&Inspector", ("F6",), lambda w: w.bench.inspector.setFocus()),
        Command("close_tab", "&Close the tab", ("Ctrl+F4",), lambda w: w.bench.results.close_tab()),
        None,
        Command("next_hit", "&Next hit", ("F3", "Alt+Down"), lambda w: w.bench.concordance.step(1), has_hits),
        Command(
            "previous_hit", "&Previous hit", ("Shift+F3", "Alt+Up"), lambda w: w.bench.concordance.step(-1), has_hits
        ),
        Command("next", "Ne&xt sentence", ("Alt+Right",), lambda w: w.bench.desk.show(w.bench.desk.number + 1)),
        Command("previous", "P&revious sentence", ("Alt+Left",), lambda w: w.bench.desk.show(w.bench.desk.number - 1)),
        Command("unchecked", "Next &unchecked sentence", ("Alt+Shift+Right",), lambda w: w.bench.go_to_unchecked()),
    ],
    "&Help": [
        Command("palette", "&Find a command…", ("Ctrl+P", "Ctrl+Shift+P"), lambda w: w.command_palette.offer(), always),
        Command("shortcuts", "&Shortcuts", ("Ctrl+/",), lambda w: ShortcutSheet(w).show(), always),
        Command("queries", "&Query examples", ("F1",), lambda w: w.show_examples(), always),
        Command("about", "&About corpusgui", (), lambda w: w.show_about(), always),
    ],
}


Actions = dict[str, tuple[Command, QAction]]
_AREAS = (
    *(edit_commands, view_commands, batch, lexicon, checks, history, opening, sources, analysing),
    *(statistics, mining, review, learning, comparing, rules, paradigms, translation),
)


def build(window: "Window") -> Actions:
    actions: Actions = {}
    areas = [MENUS, *(area.MENUS for area in _AREAS)]
    for title in "&File", "&Edit", "&View", "&Search", "&Go", "&Tools", "&Help":
        entries = [entry for area in areas if title in area for entry in (None, *area[title])][1:]
        _fill(window, window.menuBar().addMenu(title), entries, actions)
    return actions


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
