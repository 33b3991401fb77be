"""Alignment and translation in the window."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QSplitter

from corpusgui.base.files import resolved, writing_text
from corpusgui.base.language import marked, tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count
from corpusgui.corpus.settings import DEFAULTS, Settings
from corpusgui.gui import controls, settings
from corpusgui.gui.command import Command, Menus, Submenu, always

if TYPE_CHECKING:
    from corpusgui.gui.pair_desk import PairDesk
    from corpusgui.gui.window import Window
    from corpusgui.parallel.aligner import Aligner

_KEY = "pairings"


def _pairings() -> dict[str, dict[str, str]]:
    """The user's own, by the path of the source."""
    return settings.load(_KEY, {})


def reading(path: Path, given: Settings) -> Settings:
    """Text that has been paired opens again as text."""
    if given != DEFAULTS or str(resolved(path)) not in _pairings():
        return given
    from corpusgui.parallel.pairing import settings_for

    return settings_for(resolved(path))


def attach(window: "Window") -> None:
    """Pair the open corpus as it was paired before. TMX is its own pair."""
    desk, corpus = window.bench.desk, window.bench.desk.corpus
    is_memory = {file.format for file in corpus.files} == {"tmx"}
    if given := _pairings().get(str(corpus.path), {"by": ""} if is_memory else {}):
        # Imported on the UI thread, it would hold the window up.
        load = "corpusgui.parallel.translator"
        desk.read(tr("Opening the translation"), lambda _: import_module(load), lambda _: _pair(window, given))


def _pair(window: "Window", given: dict[str, str]) -> None:
    from corpusgui.gui.pair_desk import PairDesk
    from corpusgui.gui.pair_editor import PairEditor

    bench = window.bench
    if not (pairs := _pairs(window)):
        pairs = PairDesk(window)
        pairs.setObjectName("pairs")
        pairs.changed.connect(window.update_commands)
        column = bench.results.parent()
        assert isinstance(column, QSplitter)
        column.addWidget(PairEditor(pairs))
        has_layers = bool(bench.desk.sentence and len(bench.desk.sentence.columns) > 1)
        bench.sentence.setMinimumHeight(150 if has_layers else 110)
        column.setSizes([280, 240, 200] if has_layers else [350, 130, 200])
        bench.results.searched.connect(lambda _: _follow_search(window))
    bench.findChildren(PairEditor)[0].show()
    pairs.pair_with(given)
    _bilingual(window)


def _pairs(window: "Window") -> "PairDesk | None":
    return cast("PairDesk | None", window.bench.desk.findChild(QObject, "pairs")) if window.has_corpus else None


def _is_paired(window: "Window") -> bool:
    return bool((pairs := _pairs(window)) and (pairs.translator or pairs.problem))


def _aligner(window: "Window") -> "Aligner | None":
    return pairs.translator.aligner if (pairs := _pairs(window)) and pairs.translator and pairs.aligned else None


def _choose(window: "Window") -> None:
    from corpusgui.gui.pair_desk import PairDialog

    def chosen(given: dict[str, str]) -> None:
        path = resolved(given["source"])
        settings.store(_KEY, {**_pairings(), str(path): given})
        if window.has_corpus and window.bench.desk.corpus.path == path:
            attach(window)
        else:
            window.open(path)

    source = str(window.bench.desk.corpus.path) if window.has_corpus else ""
    PairDialog(window, _pairings().get(source) or {"source": source}, chosen).open()


def _unpair(window: "Window") -> None:
    from corpusgui.gui.bilingual import BilingualPanel
    from corpusgui.gui.pair_editor import PairEditor
    from corpusgui.gui.translating import TranslationPanel

    bench, pairs = window.bench, _pairs(window)
    assert pairs
    settings.store(_KEY, {path: own for path, own in _pairings().items() if path != str(bench.desk.corpus.path)})
    pairs.unpair()
    bench.findChildren(PairEditor)[0].hide()
    for panel in *bench.findChildren(BilingualPanel), *bench.findChildren(TranslationPanel):
        bench.results.close_tab(bench.results.indexOf(panel))


def _bilingual(window: "Window") -> None:
    from corpusgui.gui.bilingual import BilingualPanel

    if pairs := _pairs(window):
        window.bench.results.tool(lambda _: BilingualPanel(pairs, window.bench.concordance), tr("Bilingual"))


def _follow_search(window: "Window") -> None:
    """Unless the user has closed that tab."""
    from corpusgui.gui.bilingual import BilingualPanel

    results, panel = window.bench.results, window.bench.findChildren(BilingualPanel)[0]
    if results.currentWidget() is results.concordance and results.isTabVisible(results.indexOf(panel)):
        _bilingual(window)


def _translate(window: "Window") -> None:
    from corpusgui.gui.translating import TranslationPanel

    if (pairs := _pairs(window)) and _is_paired(window):
        window.bench.results.tool(lambda _: TranslationPanel(pairs), tr("Translate")).setFocus()
    else:
        _choose(window)


def _read_links(window: "Window", aligner: "Aligner") -> None:
    desk = window.bench.desk
    if path := QFileDialog.getOpenFileName(window, tr("Read links, as i-j lines"), str(desk.corpus.path.parent))[0]:
        desk.write(
            tr("Reading the links"),
            lambda _: aligner.parallel.read_links(path),
            lambda taken: desk.said.emit(
                tr("Took the links of {}. Those that you had set stay.", count(taken, "pair"))
            ),
        )


def _write_links(window: "Window", aligner: "Aligner") -> None:
    def write(phrases: bool) -> Callable[[Path, str, Progress], None]:
        def run(path: Path, format: str, progress: Progress) -> None:
            aligner.parallel.target.numbering.check_output(path)
            with writing_text(path) as file:
                file.writelines(f"{line}\n" for line in aligner.lines(0, phrases, progress))

        return run

    parts = {tr("Links between words"): write(False), tr("Links between whole phrases"): write(True)}
    controls.export(window.bench.desk, window, marked("links"), parts, {"pharaoh": ("Pharaoh, i-j", ".align")})


def _with_links(id: str, title: str, run: "Callable[[Window, Aligner], None]") -> Command:
    def start(window: "Window") -> None:
        if aligner := _aligner(window):
            run(window, aligner)

    return Command(id, title, (), start, lambda window: bool(_aligner(window)))


MENUS: Menus = {
    tr("&File"): [Command("open_parallel", tr("Open a pa&rallel corpus…"), (), _choose, always)],
    tr("&Tools"): [
        Submenu(
            tr("&Parallel corpus"),
            [
                Command("translate", tr("&Translate a sentence"), (), _translate, always),
                Command("bilingual", tr("&Bilingual concordance"), (), _bilingual, _is_paired),
                None,
                _with_links("read_links", tr("&Read links…"), _read_links),
                _with_links("write_links", tr("&Export the links…"), _write_links),
                None,
                Command("unpair", tr("&Close the translation"), (), _unpair, _is_paired),
            ],
        )
    ],
}
