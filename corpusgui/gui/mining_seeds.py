"""Growing a list from seeds in the window, and labelling its items as spans."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QLineEdit

from corpusgui.base.errors import CorpusError, Refused
from corpusgui.base.language import marked, tr
from corpusgui.base.progress import Progress
from corpusgui.corpus.labelling import Labelled, label_spans
from corpusgui.gui import controls, theme
from corpusgui.gui.desk import Desk
from corpusgui.gui.statistics_panel import Job, StatisticsPanel
from corpusgui.query.frequencies import Frequencies
from corpusgui.stats.seed_contexts import has_lemmas
from corpusgui.stats.seeds import ITEM, Growth, grow

_VIEWS = {tr("Candidates"): "candidates", tr("Shared contexts"): "contexts", tr("The list"): "listed"}
_ITEM = re.compile(r'\s*(?:"((?:[^"]|"")+)"\s*(?=[,、，]|$)|([^,、，]+))')


def attribute_box(desk: Desk, first: str) -> QComboBox:
    index = desk.corpus.view.index
    names = [name for name in ("word", "lemma", "pos", *index.attributes) if index.attribute(name) and name != "head"]
    box = controls.combo(tr("Attribute"), dict.fromkeys(names), 110)
    box.setCurrentText(first if has_lemmas(index) else "word")
    return box


def parsed(text: str) -> list[str]:
    """Items between commas. One that holds a comma is in quotes."""
    return [own for quoted, bare in _ITEM.findall(text) if (own := (quoted.replace('""', '"') or bare).strip())]


def written(items: Iterable[str]) -> str:
    return ", ".join('"{}"'.format(item.replace('"', '""')) if re.search('[",、，]', item) else item for item in items)


class SeedPanel(StatisticsPanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, marked("list"))
        self.rejected: list[str] = []
        self.by, self.view = attribute_box(desk, "word"), controls.combo(tr("What to show"), _VIEWS, 150)
        self.seeds = QLineEdit(
            placeholderText=tr("A few words or names, with commas between them"), maxLength=1_000_000
        )
        self.seeds.setAccessibleName(tr("The list"))
        self.label = QLineEdit(placeholderText=tr("Label, as PLACE"))
        self.label.setAccessibleName(tr("The label of the spans"))
        self.label.setFixedWidth(130)
        self.labeller = controls.button(
            tr("Label as spans"), self.label_all, tr("Every occurrence of the list, as one change")
        )
        self.accepter = controls.button(
            tr("Accept"), self.accept, tr("Add the selected candidates to the list (Space)")
        )
        self.rejecter = controls.button(tr("Reject"), self.reject, tr("Do not offer the selected items again (Delete)"))
        self.add(tr("By"), self.by)
        self.add(tr("Show"), self.view)
        self.add("", self.accepter, self.rejecter)
        row = controls.bar(self.seeds, self.label, self.labeller)
        row.insertWidget(0, theme.label(tr("List")))
        self.layout().insertLayout(0, row)  # type: ignore[union-attr]
        for title, run, key in (
            (tr("&Accept"), self.accept, Qt.Key.Key_Space),
            (tr("&Reject"), self.reject, Qt.Key.Key_Delete),
        ):
            action = self.offer(title, run)
            action.setShortcut(key)
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.offer(tr("Offer the rejected ones a&gain"), self._forget)
        self.filter.setPlaceholderText(tr("Filter: text, count>=5"))
        self.seeds.returnPressed.connect(self._entered)
        self.label.returnPressed.connect(self.label_all)
        for box in self.by, self.view:
            box.activated.connect(self.recount)

    def begin(self) -> None:
        self.seeds.setFocus()

    def job(self) -> Job:
        view, has_seeds = self.view.currentData(), bool(parsed(self.seeds.text()))
        self.accepter.setEnabled(has_seeds and view == "candidates")
        self.rejecter.setEnabled(has_seeds and view != "contexts")
        if not has_seeds:
            raise CorpusError(tr("Type a few words or names of one kind, such as Monday, Friday, and press Enter."))
        growing = self._growing()
        return lambda progress: getattr(growing(progress), view)

    def accept(self) -> None:
        if self.accepter.isEnabled() and (items := self._chosen_items()):
            self._list([*parsed(self.seeds.text()), *items], tr("Accepted {}", written(items)))

    def reject(self) -> None:
        if self.rejecter.isEnabled() and (items := self._chosen_items()):
            self.rejected += items
            self._list(
                [own for own in parsed(self.seeds.text()) if own not in items], tr("Rejected {}", written(items))
            )

    def label_all(self) -> None:
        label = self.label.text().strip()
        if not label:
            self.desk.said.emit(tr("Type the label that the spans are to have."))
            self.label.setFocus()
            return
        try:
            growing = self._growing()
        except CorpusError as error:
            self.desk.said.emit(str(error))
            return

        def work(progress: Progress) -> Labelled:
            run = partial(label_spans, self.desk.corpus, growing(progress).hits(), label, progress=progress)
            labelled = run(skip_refused=True)
            # If no sentence takes a span, the refusal itself says more, and offers to convert the corpus.
            return run() if labelled.refused and not labelled.added else labelled

        def done(labelled: Labelled) -> None:
            self.desk.said.emit(labelled.describe())
            if labelled.refused:
                self.desk.refused.emit(Refused(labelled.describe()))

        self.desk.write(tr("Labelling"), work, done)

    def summarise(self, shown: Frequencies, whole: Frequencies) -> str:
        sizes = tr("{:,} listed, {:,} rejected.", len(parsed(self.seeds.text())), len(self.rejected))
        return f"{sizes} {super().summarise(shown, whole)}"

    def _growing(self) -> Callable[[Progress], Growth]:
        arguments = self.desk.corpus, parsed(self.seeds.text()), self.by.currentText()
        rejected, within = list(self.rejected), self.where()
        return lambda progress: grow(*arguments, rejected=rejected, within=within, progress=progress)

    def _chosen_items(self) -> list[str]:
        chosen = self.chosen()
        return chosen.strings(ITEM) if chosen and ITEM in chosen.header else []

    def _list(self, items: Iterable[str], said: str) -> None:
        self.seeds.setText(written(dict.fromkeys(items)))
        self.desk.said.emit(said)
        self.recount()

    def _entered(self) -> None:
        self.recount()
        self.table.setFocus()

    def _forget(self) -> None:
        self.rejected.clear()
        self.recount()
