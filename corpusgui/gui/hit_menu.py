"""The less frequent things to do with a concordance."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QMenu, QSpinBox, QWidget

from corpusgui.base.language import tr

if TYPE_CHECKING:
    from corpusgui.gui.concordance import Concordance

_PLACES = {tr("the word before"): "L1", tr("the word after"): "R1", tr("the @ word"): "target"}


class HitMenu(QMenu):
    def __init__(self, concordance: "Concordance") -> None:
        super().__init__(concordance)
        self._concordance = concordance
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        concordance, model = self._concordance, self._concordance.model
        for submenu in self.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
            submenu.deleteLater()
        self.clear()
        self._add_keys(self.addMenu(tr("&Group by")), concordance.group_asked.emit)
        self._add_keys(self.addMenu(tr("Show a &column")), concordance.toggle_column, model.shown)
        context = self.addAction(tr("Show the &wider context"), concordance.toggle_context)
        context.setCheckable(True)
        context.setChecked(not concordance.context.isHidden())
        self.addSeparator()
        ticked = bool(model.ticks.any())
        self.addAction(
            (tr("C&orrect the ticked hits…") if ticked else tr("C&orrect all the hits…")) + "\tCtrl+R",
            concordance.correct.click,
        )
        self.addAction(
            (tr("&Remove the ticked hits from the list") if ticked else tr("&Remove this hit from the list")) + "\tDel",
            concordance.remove,
        )
        self.addAction(tr("&Keep only the ticked hits"), concordance.keep_ticked).setEnabled(ticked)
        self.addAction(tr("Take a &sample…"), lambda: SampleDialog(concordance, concordance.sample).open())
        self.addAction(tr("&Put back the hits last removed"), concordance.put_back).setEnabled(
            bool(concordance.earlier)
        )
        self.addSeparator()
        self.addAction(tr("Cop&y") + "\tCtrl+C", concordance.copy)
        self.addAction(tr("&Export the table…") + "\tCtrl+Shift+E", concordance.export_asked.emit)

    def _add_keys(self, menu: QMenu, run: Callable[[str], object], ticked: Iterable[str] | None = None) -> None:
        concordance = self._concordance

        def add(menu: QMenu, names: Iterable[str], prefix: str = "") -> None:
            for name in names:
                action = menu.addAction(name.replace("&", "&&"), partial(run, prefix + name))
                action.setCheckable(ticked is not None)
                action.setChecked(prefix + name in (ticked or ()))

        names, hits = concordance.attribute_names, concordance.model.hits
        add(menu, names[:4])
        add(menu.addMenu(tr("other attributes")), names[4:60])
        for title, place in ({tr("node {}", n): n for n in hits.nodes} if hits and hits.nodes else _PLACES).items():
            add(menu.addMenu(title), names[:60], f"{place}.")
        menu.addSeparator()
        add(menu, concordance.metadata[:40])


class SampleDialog(QDialog):
    def __init__(self, parent: QWidget, take: Callable[[int, int], object]) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Take a sample"))
        self.hits, self.seed = QSpinBox(minimum=1, maximum=10**9, value=100), QSpinBox(maximum=10**9, value=1)
        self.seed.setToolTip(tr("The same search and seed always give the same sample"))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        form = QFormLayout(self)
        form.addRow(tr("&Hits"), self.hits)
        form.addRow(tr("&Seed"), self.seed)
        form.addRow(buttons)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.accepted.connect(lambda: take(self.hits.value(), self.seed.value()))
        self.hits.selectAll()
