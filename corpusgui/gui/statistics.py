"""Word lists, collocations, sketches and charts in the menus."""

from typing import TYPE_CHECKING

from corpusgui.gui import charts, word_lists
from corpusgui.gui.command import Command, Menus, Submenu
from corpusgui.gui.statistics_panel import HITS, WHOLE
from corpusgui.model.features import ABSENT

if TYPE_CHECKING:
    from corpusgui.gui.window import Window


def _word_list(window: "Window", kind: str, of_hits: bool = False) -> None:
    panel = window.bench.results.tool(word_lists.WordListPanel, "Word list")
    if of_hits or (kind == word_lists.KEYWORDS and panel.scope.currentData() == WHOLE and panel.concordance.model.size):
        panel.scope.setCurrentText(HITS)
    panel.kind.setCurrentText(kind)
    panel.start()


def _collocations(window: "Window") -> None:
    panel = window.bench.results.tool(word_lists.CollocationsPanel, "Collocations")
    panel.start(None if panel.concordance.model.size else panel.word)


def _sketch(window: "Window", kind: str) -> None:
    """Of the selected word, if there is one."""
    desk = window.bench.desk
    panel, cell, sentence = (
        window.bench.results.tool(word_lists.SketchPanel, "Word sketch"),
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
    panel = window.bench.results.tool(charts.ChartsPanel, "Charts")
    panel.kind.setCurrentText(kind)
    panel.start()


_COMMANDS = [
    Command("word_list", "&Word list", ("Ctrl+Shift+W",), lambda w: _word_list(w, word_lists.COUNTS)),
    Command("hit_list", "Frequencies of the &hits", (), lambda w: _word_list(w, word_lists.COUNTS, of_hits=True)),
    Command("slots", "S&lots of the query", (), lambda w: _word_list(w, word_lists.SLOTS)),
    Command("side_by_side", "Su&bcorpora side by side", (), lambda w: _word_list(w, word_lists.BESIDE)),
    Command("keywords", "&Keywords", (), lambda w: _word_list(w, word_lists.KEYWORDS)),
    None,
    Command("collocations", "&Collocations", (), _collocations),
    Command("sketch", "Word &sketch", (), lambda w: _sketch(w, word_lists.PARTNERS)),
    Command("frames", "Case &frames", (), lambda w: _sketch(w, word_lists.FRAMES)),
    Command("similar_words", "S&imilar words", (), lambda w: _sketch(w, word_lists.SIMILAR)),
    None,
    Command("spread", "Chart of hits across &documents", (), lambda w: _chart(w, charts.SPREAD)),
    Command("distribution", "Chart of hits by &metadata", (), lambda w: _chart(w, charts.METADATA)),
    Command("overview", "Corpus &overview", (), lambda w: _chart(w, charts.TAGS)),
]
MENUS: Menus = {"&Tools": [Submenu("S&tatistics", _COMMANDS)]}
