"""The tabs of word lists, collocations and word sketches."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox

from corpusgui import stats
from corpusgui.base.errors import CorpusError
from corpusgui.base.language import marked, tr
from corpusgui.gui import theme
from corpusgui.gui.batch_form import complete
from corpusgui.gui.desk import Desk
from corpusgui.gui.statistics import BESIDE, COUNTS, FRAMES, KEYWORDS, PARTNERS, SIMILAR, SLOTS
from corpusgui.gui.statistics_panel import HITS, WHOLE, Job, StatisticsPanel, WhereBox
from corpusgui.query import parser
from corpusgui.query.frequencies import Frequencies
from corpusgui.query.hits import Hits
from corpusgui.stats.items import MAX_NGRAM

_BY_FRAME, _BY_SLOT, _SHARED = tr("Fillers by frame"), tr("Fillers by slot"), tr("Shared contexts")


class WordListPanel(StatisticsPanel):
    fills = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, marked("word list"))
        self.kind = self.choice(tr("What to list"), dict.fromkeys([COUNTS, SLOTS, BESIDE, KEYWORDS]))
        self.by = self.attribute_box("word")
        self.length = self.number(tr("The length of n-grams"), 1, 1, MAX_NGRAM)
        self.across = self.metadata_box(tr("The parts to set side by side"), tr("Subcorpora"))
        self.against = WhereBox(desk, tr("What to compare with"), whole=tr("The rest"))
        self.against.activated.connect(self.recount)
        self.add(tr("Show"), self.kind)
        self.add(tr("By"), self.by)
        self._parts = {
            self.add(tr("N-gram"), self.length): (COUNTS, BESIDE, KEYWORDS),
            self.add(tr("Across"), self.across): (BESIDE,),
            self.add(tr("Against"), self.against): (KEYWORDS,),
        }

    def uses_hits(self) -> bool:
        return self.kind.currentText() == SLOTS or super().uses_hits()

    def job(self) -> Job:
        kind, by, n = self.kind.currentText(), self.by.currentText(), self.length.value()
        for group, kinds in self._parts.items():
            group.setVisible(kind in kinds)
        where = self.where()
        if kind == SLOTS:
            return self.call(stats.slots, self.hits(), by, within=self.around_hits())
        if kind == KEYWORDS:
            if self.scope.currentData() == WHOLE:
                raise CorpusError(tr("Keywords are those of one part against another. Choose the part under “In”."))
            other = None if self.against.currentData() == WHOLE else self.where(self.against)
            return self.call(stats.keywords, by, where, other, n=n)
        hits = where if isinstance(where, Hits) else None
        if kind == COUNTS:
            return self.call(stats.frequencies, by, hits, n=n, within=self.around_hits())
        if not (parts := self.across.currentData() or sorted(self.desk.corpus.bookmarks.subcorpora)):
            raise CorpusError(tr("There are no subcorpora yet. Make some in the search bar, or choose under “Across”."))
        return self.call(stats.side_by_side, by, parts, hits, n=n, within=self.around_hits())


class CollocationsPanel(StatisticsPanel):
    fills = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, marked("collocations"))
        self.word = self.line(tr("Word or query"), tr("the current hits"))
        self.by = self.attribute_box("lemma")
        self.each = self.metadata_box(tr("Count for each value of"), tr("Nothing"))
        self.left, self.right = (
            self.number(name, 3, 0, 99) for name in (tr("Tokens on the left"), tr("Tokens on the right"))
        )
        self.arcs = QCheckBox(tr("Arcs"))
        self.arcs.setToolTip(tr("Heads and dependents, instead of a window"))
        self.arcs.toggled.connect(lambda: self.recount())
        self.add(tr("Of"), self.word)
        self.add(tr("By"), self.by)
        self.add(tr("Across"), self.each)
        self._window = self.add(tr("Window"), self.left, self.right)
        self.add("", self.arcs)
        self._key = "-log_dice"
        self.best = self.number(tr("Rows for each value under “Across”, after the filter"), 0, 0, 9999)
        self.best.setSpecialValueText(tr("all"))
        for place, widget in enumerate([theme.label(tr("Best")), self.best], self.bar.indexOf(self.columns)):
            self.bar.insertWidget(place, widget)

    def arrangement(self) -> Callable[[Frequencies], Frequencies]:
        size, across = self.best.value(), self.each.currentData()
        return lambda rows: rows.best(size, across if across in rows.header else "") if size else rows

    def uses_hits(self) -> bool:
        return not self.word.text().strip() or super().uses_hits()

    def job(self) -> Job:
        typed, arcs = self.word.text().strip(), self.arcs.isChecked()
        self._window.setEnabled(not arcs)
        hits, within = (parser.from_words(typed), self.where()) if typed else (self.hits(), self.around_hits())
        by, window = f"{self.by.currentText()},{self.each.currentData() or ''}", (self.left.value(), self.right.value())
        return self.call(stats.collocations, hits, by, window, arcs=arcs, within=within)


class SketchPanel(StatisticsPanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, marked("word sketch"))
        self.lemma, self.tag = self.line(tr("Lemma"), tr("lemma")), self.line(tr("Tag"), tr("any tag"), 110)
        self.other = self.line(tr("The other lemma"), tr("lemma"), 100)
        for field, name in (self.lemma, "lemma"), (self.tag, "pos"), (self.other, "lemma"):
            complete(desk, field, lambda name=name: name)  # type: ignore[misc]
        self.kind = self.choice(
            tr("What to show"), dict.fromkeys([PARTNERS, FRAMES, _BY_FRAME, _BY_SLOT, SIMILAR, _SHARED])
        )
        self.best = self.number(tr("Partners for each relation"), 5, 0, 9999)
        self.best.setSpecialValueText(tr("all"))
        self.source = self.choice(
            tr("What frames come from"), {tr("links, if any"): "auto", tr("dependencies"): "arcs"}
        )
        self._other_pos = "", ""
        self.add(tr("Of"), self.lemma, self.tag)
        self.add(tr("Show"), self.kind)
        self._parts = {
            self.add(tr("Best"), self.best): (PARTNERS,),
            self.add(tr("Based on"), self.source): (FRAMES, _BY_FRAME, _BY_SLOT),
            self.add(tr("With"), self.other): (_SHARED,),
        }
        self._sharing = self.offer(tr("Show the &shared contexts"), self.show_shared)
        self.offer(tr("S&ketch this word"), self.sketch_row)

    def job(self) -> Job:
        kind, lemma, where = self.kind.currentText(), self.lemma.text().strip(), self.where()
        for group, kinds in self._parts.items():
            group.setVisible(kind in kinds)
        self._sharing.setVisible(kind == SIMILAR)
        word = lemma or (where if isinstance(where, Hits) else None)
        rest: dict[str, object] = {"pos": self.tag.text().strip(), "within": where if lemma else self.around_hits()}
        if kind == FRAMES:
            return self.call(stats.frames, word, source=self.source.currentData(), **rest)
        if word is None:
            raise CorpusError(tr("Type a lemma and press Enter, or choose “{}” under “In”.", HITS))
        if kind == PARTNERS:
            return self.call(stats.sketch, word, best=self.best.value() or None, **rest)
        if kind == SIMILAR:
            return self.call(stats.similar, word, **rest)
        if kind != _SHARED:
            rest |= {"by_frame": kind == _BY_FRAME, "source": self.source.currentData()}
            return self.call(stats.frame_fillers, word, **rest)
        if not (other := self.other.text().strip()):
            raise CorpusError(tr("Type the other lemma under “With”."))
        tag = self._other_pos[1] * (self._other_pos[0] == other)
        return self.call(stats.shared_contexts, word, other, other_pos=tag, **rest)

    def show_shared(self) -> None:
        if row := self._row():
            self._other_pos = row.get("lemma") or row["word"], row["pos"]
            self.other.setText(self._other_pos[0])
            self.show_kind(_SHARED)

    def sketch_row(self) -> None:
        if row := self._row():
            self.lemma.setText(row.get("lemma") or row["word"])
            self.tag.setText(row.get("pos", ""))
            self.show_kind(PARTNERS)

    def show_kind(self, kind: str) -> None:
        self.kind.setCurrentText(kind)
        self.recount()

    def _row(self) -> dict[str, str] | None:
        chosen = self.chosen()
        return chosen.values(0) if chosen else None
