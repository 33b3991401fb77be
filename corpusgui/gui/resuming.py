"""What comes back on reopening: the window's layout, and the place in each recent corpus."""

from bisect import bisect_left
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QByteArray, QTimer
from PySide6.QtWidgets import QWidget

from corpusgui.corpus.bookmarks import Search
from corpusgui.gui import settings
from corpusgui.gui.searchbar import MODES

if TYPE_CHECKING:
    from corpusgui.gui.workbench import Workbench

_PLACES_KEPT = 50
_NOTED_AFTER = 3000


def keep_geometry(window: QWidget) -> None:
    settings.store("geometry", window.saveGeometry().toHex().toStdString())


def restore_geometry(window: QWidget) -> None:
    """Qt moves a window back onto a screen that exists."""
    if not window.restoreGeometry(QByteArray.fromHex(settings.load("geometry", "").encode())):
        room = window.screen().availableSize()
        window.resize(min(1400, room.width() - 8), min(900, room.height() - 40))


def keep(bench: "Workbench") -> None:
    sizes = {
        f"{name} {splitter.count()}": splitter.sizes()
        for name, splitter in bench.splitters.items()
        if name != "work" or all(splitter.sizes())  # A tool or an enlarged sentence has that room only for the moment.
    }
    settings.store("panels", settings.load("panels", {}) | sizes)
    desk, path = bench.desk, str(bench.desk.corpus.path)
    others = [(other, own) for other, own in settings.load("places", {}).items() if other != path]
    place = desk.number, desk.sentence.id if desk.sentence else "", bench.results.last
    settings.store("places", dict([*others, (path, place)][-_PLACES_KEPT:]))


def restore(bench: "Workbench") -> None:
    """Settings that are damaged are passed over. From then on the place is noted often enough to outlast a crash."""
    soon = QTimer(bench, interval=_NOTED_AFTER, singleShot=True)
    soon.timeout.connect(lambda: keep(bench))
    for signal in bench.desk.sentence_changed, bench.results.searched:
        signal.connect(lambda: soon.start())
    with suppress(TypeError, ValueError, OverflowError):
        for name, splitter in bench.splitters.items():  # A parallel corpus has one more panel.
            if any(sizes := settings.load("panels", {}).get(f"{name} {splitter.count()}", ())):
                splitter.setSizes(sizes)
    with suppress(TypeError, ValueError):
        number, name, search = settings.load("places", {}).get(str(bench.desk.corpus.path), ())
        bench.desk.show(bench.desk.nearest(int(number), str(name)))
        if search:
            _search_again(bench, *search)
        elif number:
            bench.results.setCurrentWidget(bench.reader)


def _search_again(bench: "Workbench", text: str, mode: Any, options: list[str], subcorpus: str) -> None:
    desk, concordance = bench.desk, bench.concordance

    def go_to_hit() -> None:
        hits = concordance.model.hits
        row = bisect_left(hits, desk.number, key=lambda hit: hit.number) if hits else 0
        if hits and row < len(hits) and hits[row].number == desk.number:
            concordance.table.go_to(row)

    if mode in MODES and subcorpus in ("", *desk.kept(lambda bookmarks: list(bookmarks.subcorpora), list[str]())):
        search = Search(str(text), mode, tuple(options), subcorpus)
        bench.search_bar.show_search(search)
        bench.results.run(search, stay=True, then=go_to_hit)
