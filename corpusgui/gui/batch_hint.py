"""The offer to repeat one correction on the others like it."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QSizePolicy, QWidget

from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import quoted
from corpusgui.corpus import replacing
from corpusgui.corpus.similar import Similar, similar
from corpusgui.gui import batch, controls, theme
from corpusgui.gui.command import Command, Menus
from corpusgui.model.sentence import Sentence
from corpusgui.query.hits import Hits

if TYPE_CHECKING:
    from corpusgui.gui.window import Window


class Hint(QWidget):
    """In the status bar after one correction, while there are others like it."""

    def __init__(self, window: "Window") -> None:
        super().__init__()
        self._window, self._desk = window, window.bench.desk
        self._work = controls.Latest(self._desk)
        self._offer: tuple[object, Similar, Hits] | None = None
        self.label = theme.label()
        theme.recolour(self.label, "accent")
        self.fix_all = controls.button(tr("Fix all"), self.fix, "Ctrl+Shift+R")
        self.review = controls.button(tr("Review"), self._review, tr("See them before and after"))
        self.setLayout(line := controls.bar(self.label, self.fix_all, self.review))
        line.setContentsMargins(0, 0, 12, 0)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)
        self._desk.edited.connect(self._look)
        self._desk.changed.connect(self._expire)

    def fix(self) -> None:
        desk, offer = self._desk, self._offer
        if offer is None:
            desk.said.emit(tr("There are no others like the last correction."))
            return
        _, like, hits = offer

        def done(replaced: replacing.Replaced) -> None:
            said = [tr("Fixed {:,} more, as one step.", len(hits) - len(replaced.refused))]
            said += [tr("{:,} could not be: {}", len(replaced.refused), first) for first in replaced.refused[:1]]
            desk.said.emit(" ".join(said))

        self._show(None)
        desk.write(
            tr("Correcting"), lambda p: desk.corpus.replace(hits, like.operations, False, p, skip_refused=True), done
        )

    def _review(self) -> None:
        if self._offer:
            batch.show(self._window, self._offer[2], self._offer[1].operations)

    def _look(self, number: int, before: Sentence, after: Sentence) -> None:
        def work(progress: Progress) -> tuple[object, Similar, Hits] | None:
            like = similar(before, after) if isinstance(before, Sentence) and isinstance(after, Sentence) else None
            index = self._desk.corpus.view.index
            hits = like and self._desk.corpus.search(like.query, progress)
            return (index, like, hits) if like and hits else None

        # A hint is not worth a message if it fails, as it does for an attribute that no query can name.
        self._work.start(tr("Looking for others"), work, self._show, lambda _: self._show(None))

    def _expire(self) -> None:
        if self._offer and self._offer[0] is not self._desk.corpus.view.index:
            self._show(None)

    def _show(self, offer: tuple[object, Similar, Hits] | None) -> None:
        self._offer = offer if offer and offer[0] is self._desk.corpus.view.index else None
        self.setVisible(self._offer is not None)
        if offer:
            self.label.setText(tr("{:,} more like {}", len(offer[2]), quoted(offer[1].phrase, 28)))


def attach(window: "Window") -> None:
    hint = Hint(window)
    window.statusBar().insertPermanentWidget(0, hint)
    hint.hide()
    window.bench.destroyed.connect(hint.deleteLater)


MENUS: Menus = {
    tr("&Tools"): [
        Command(
            "fix_others",
            tr("&Fix the others like the last correction"),
            ("Ctrl+Shift+R",),
            lambda window: window.statusBar().findChildren(Hint)[-1].fix(),
        ),
    ]
}
