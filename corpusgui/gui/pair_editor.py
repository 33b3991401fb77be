"""The sentence on show with its translation, where links are added and removed."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.gui import controls
from corpusgui.gui.pair_canvas import PairCanvas, Picture, Word, colour
from corpusgui.gui.pair_desk import PairDesk
from corpusgui.parallel import aligning
from corpusgui.parallel.trees import Link

if TYPE_CHECKING:
    from corpusgui.gui.window import Window


class PairEditor(QWidget):
    def __init__(self, pairs: PairDesk) -> None:
        super().__init__()
        self._pairs, self._desk = pairs, pairs.desk
        self._work = controls.Latest(self._desk)
        self._place = self._desk.place
        self.other: Window | None = None
        self.canvas = PairCanvas(tr("Alignment"), is_editable=True)
        self.summary = controls.summary()
        self.keep = controls.button(
            tr("Keep these links"), lambda: self._set(True), tr("They are then never changed for you")
        )
        self.release = controls.button(
            tr("Align automatically"), lambda: self._set(False), tr("Give up your own links")
        )
        self.correct = controls.button(tr("Edit the translation…"), self._open_target, tr("In a window of its own"))
        controls.stack(self, controls.bar(self.summary, self.keep, self.release, self.correct), self.canvas.area)
        self.canvas.toggled.connect(self._toggle)
        pairs.changed.connect(self._load)
        self._desk.sentence_changed.connect(self._load)
        self._load()

    def _load(self) -> None:
        aligned, translator, desk = self._pairs.aligned, self._pairs.translator, self._desk
        number, place, marked = desk.number, desk.place, desk.marked
        self._work.stop()
        if not (aligned and translator):
            self._show(None, self._pairs.problem)
        elif aligned.pairing.views[0].catalog is not desk.view.catalog:
            return  # The links for these sentences are on their way.
        elif aligned.pairing.partners[number] < 0:
            self._show(None, tr("This sentence has no translation."))
        else:

            def work(progress: Progress) -> aligning.Pair:
                return translator.aligner.pairs(aligned, [number], progress)[0]

            def done(pair: aligning.Pair) -> None:
                self._place = place
                self._show(_picture(pair, marked))

            self._work.start(tr("Reading the pair"), work, done)

    def _show(self, picture: Picture | None, why_not: str = "") -> None:
        before = self.canvas.picture
        was_same = before and picture and before.trees[0] == picture.trees[0] and _hit(before) == _hit(picture)
        self.canvas.show_picture(picture, why_not)
        if picture and not was_same:
            self.canvas.reveal(_hit(picture) or (0, 0))
        is_set = bool(picture and picture.is_firm)
        hint = (
            tr("Your links.")
            if is_set
            else tr("Automatic links. Click two words to link them, or a link to remove it.")
        )
        self.summary.setText(hint if picture else tr("Translation"))
        self.keep.setVisible(bool(picture) and not is_set)
        self.release.setVisible(is_set)
        self.correct.setVisible(bool(picture))

    def _toggle(self, link: Link) -> None:
        if translator := self._pairs.translator:
            self._desk.act("", lambda number: translator.aligner.toggle(number, link), self._place)

    def _set(self, keeping: bool) -> None:
        translator, picture = self._pairs.translator, self.canvas.picture
        if translator and picture:
            links, name = (picture.links, tr("Keep the links")) if keeping else (None, tr("Align automatically"))
            self._desk.act("", lambda number: translator.aligner.parallel.set_links({number: links}, name), self._place)

    def _open_target(self) -> None:
        from corpusgui.gui.window import Window

        assert self._pairs.aligned and self._pairs.translator
        target = self._pairs.translator.aligner.parallel.target
        number = int(self._pairs.aligned.pairing.partners[self._desk.number])
        if target is self._desk.corpus:
            self._desk.show(number)
            return
        if not (self.other and self.other.isVisible()):
            self.other = Window()
            _WINDOWS[:] = [*(own for own in _WINDOWS if own.isVisible()), self.other]
        other = self.other
        other.show()
        other.activateWindow()
        if other.has_corpus and other.bench.desk.corpus.path == target.path:
            other.bench.desk.show(number)
        else:
            other.opened.connect(lambda: other.bench.desk.show(number), Qt.ConnectionType.SingleShotConnection)
            other.open(target.path, target.settings)


_WINDOWS: "list[Window]" = []
"""They have no parent, and outlive the corpus from which they were opened."""


def _hit(picture: Picture) -> Word | None:
    return min(picture.marked, default=None)


def _picture(pair: aligning.Pair, marked: Collection[int]) -> Picture:
    groups = aligning.correspondences(pair) if pair.links else []
    colours = {(side, token): colour(n) for n, group in enumerate(groups) for side in (0, 1) for token in group[side]}
    hit: set[Word] = {(0, i) for i in marked} | {(1, j) for i, j in pair.links if i in marked}
    return Picture(pair[:2], pair.links, colours, hit, pair.is_set)
