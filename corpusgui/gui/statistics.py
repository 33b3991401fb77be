"""Word lists, collocations, sketches and charts in the menus."""

from typing import TYPE_CHECKING

from corpusgui.base.language import tr
from corpusgui.gui.command import Command, Menus, Submenu
from corpusgui.model.features import ABSENT

if TYPE_CHECKING:
    from corpusgui.gui.window import Window

COUNTS, SLOTS, BESIDE, KEYWORDS = tr("Frequencies"), tr("Slots of the query"), tr("Side by side"), tr("Keywords")
PARTNERS, FRAMES, SIMILAR = tr("Partners by relation"), tr("Case frames"), tr("Similar words")
SPREAD, METADATA, TAGS = tr("Hits across documents"), tr("Hits by metadata"), tr("Tags")


def _word_list(window: "Window", kind: str, of_hits: bool = False) -> None:
    from corpusgui.gui import word_lists
    from corpusgui.gui.statistics_panel import HITS, WHOLE

    panel = window.bench.results.tool(word_lists.WordListPanel, tr("Word list"))
    if of_hits or (kind == KEYWORDS and panel.scope.currentData() == WHOLE and panel.concordance.model.size):
        panel.scope.setCurrentText(HITS)
    panel.kind.setCurrentText(kind)
    panel.start()


def _collocations(window: "Window") -> None:
    from corpusgui.gui import word_lists

    panel = window.bench.results.tool(word_lists.CollocationsPanel, tr("Collocations"))
    panel.start(None if panel.concordance.model.size else panel.word)


def _sketch(window: "Window", kind: str) -> None:
    """Of the selected word, if there is one."""
    from corpusgui.gui import word_lists

    desk = window.bench.desk
    panel, cell, sentence = (
        window.bench.results.tool(word_lists.SketchPanel, tr("Word sketch")),
        desk.selection,
        desk.sentence,
    )
    if sentence and cell and cell.is_token:
        lemma = sentence.column("lemma")[cell.node]
        panel.lemma.setText(sentence.words[cell.node] if lemma == ABSENT else lemma)
        panel.tag.setText(sentence.column("pos")[cell.node].removeprefix(ABSENT))
    panel.kind.setCurrentText(kind)
    panel.start(None if panel.lemma.text() else panel.lemma)


def _chart(window: "Window", kind: str) -> None:
    from corpusgui.gui import charts

    panel = window.bench.results.tool(charts.ChartsPanel, tr("Charts"))
    panel.kind.setCurrentText(kind)
    panel.start()


_COMMANDS = [
    Command("word_list", tr("&Word list"), ("Ctrl+Shift+W",), lambda w: _word_list(w, COUNTS)),
    Command("hit_list", tr("Frequencies of the &hits"), (), lambda w: _word_list(w, COUNTS, of_hits=True)),
    Command("slots", tr("S&lots of the query"), (), lambda w: _word_list(w, SLOTS)),
    Command("side_by_side", tr("Su&bcorpora side by side"), (), lambda w: _word_list(w, BESIDE)),
    Command("keywords", tr("&Keywords"), (), lambda w: _word_list(w, KEYWORDS)),
    None,
    Command("collocations", tr("&Collocations"), (), _collocations),
    Command("sketch", tr("Word &sketch"), (), lambda w: _sketch(w, PARTNERS)),
    Command("frames", tr("Case &frames"), (), lambda w: _sketch(w, FRAMES)),
    Command("similar_words", tr("S&imilar words"), (), lambda w: _sketch(w, SIMILAR)),
    None,
    Command("spread", tr("Chart of hits across &documents"), (), lambda w: _chart(w, SPREAD)),
    Command("distribution", tr("Chart of hits by &metadata"), (), lambda w: _chart(w, METADATA)),
    Command("overview", tr("Corpus &overview"), (), lambda w: _chart(w, TAGS)),
]
MENUS: Menus = {tr("&Tools"): [Submenu(tr("S&tatistics"), _COMMANDS)]}
