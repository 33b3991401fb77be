"""The sentence on show: its header, its drawing, what is wrong with it, and why an edit was refused."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QMenu, QSizePolicy, QSplitter, QVBoxLayout, QWidget

from corpusgui.base.errors import ChangedOutside, NotStorable
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.corpus import targets
from corpusgui.corpus.targets import Target
from corpusgui.gui import edit_commands, plans, settings, theme, values
from corpusgui.gui.cells import Cell
from corpusgui.gui.desk import Desk
from corpusgui.gui.drawing import PAGE, page_of
from corpusgui.gui.editing_canvas import EditingCanvas
from corpusgui.gui.gestures import Aim, Call, Scissors
from corpusgui.gui.live_checks import LiveChecks
from corpusgui.gui.look import Look, arc_layers
from corpusgui.gui.notice import Notice
from corpusgui.gui.picker import Picker
from corpusgui.gui.sentence_header import SentenceHeader
from corpusgui.gui.tasks import Task
from corpusgui.gui.view_commands import ChoicesMenu
from corpusgui.model.chunk_marks import BUNSETSU

if TYPE_CHECKING:
    from corpusgui.gui.window import Window

_HINT = tr("Click a label to change it. Drag a word to its head. Right-click for more.")
_NEAR = 6
"""So many sentences are read at once for the far ends of links. The rest are read in the background."""


class SentencePanel(QWidget):
    conversion_asked = Signal()

    def __init__(self, desk: Desk, picker: Picker) -> None:
        super().__init__()
        self._desk, self._picker = desk, picker
        self._arcs: str | None = None
        """The user's choice of arcs, which holds for the following sentences too."""
        self._elsewhere: dict[str, Target] = {}
        self._finding: Task | None = None
        self._sizes: list[int] = []
        self.header = header = SentenceHeader(desk)
        self.like, self.arcs = header.like, header.arcs
        canvas = EditingCanvas()
        self.canvas: EditingCanvas = canvas
        canvas.look = self._look = Look.of(settings.load("drawing", {}))
        self.notice = Notice()
        self.checks = LiveChecks(desk, canvas)
        self.hint = theme.label(_HINT, 0.95, quiet=True)
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        footer = QHBoxLayout()
        footer.setContentsMargins(6, 1, 4, 1)
        footer.addWidget(self.hint, 1)
        footer.addWidget(self.checks)
        footer.addStrut(self.fontMetrics().height() + 4)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(header)
        layout.addWidget(canvas, 1)
        layout.addWidget(self.notice)
        layout.addLayout(footer)
        self._connect()

    def _connect(self) -> None:
        desk, header, canvas = self._desk, self.header, self.canvas
        canvas.selected.connect(desk.select_all)
        canvas.edited.connect(self._edit)
        canvas.opened.connect(self.open_cell)
        canvas.jumped.connect(self._jump)
        canvas.hinted.connect(lambda text: self.hint.setText(text or _HINT))
        canvas.menu_asked.connect(lambda place: _pop_up(edit_commands.context_menu(self._window), place))
        canvas.look_changed.connect(self._look_changed)
        canvas.laid_out.connect(self._show_pages)
        canvas.gesture_changed.connect(lambda: header.scissors.setChecked(isinstance(canvas.gesture, Scissors)))
        header.scissors.clicked.connect(lambda on: canvas.cut() if on else canvas.cancel())
        header.choices.clicked.connect(self.show_choices)
        header.arcs.activated.connect(self._choose_arcs)
        header.pages.activated.connect(lambda page: canvas.centre_on([page * PAGE]))
        header.left.connect(canvas.setFocus)
        desk.sentence_changed.connect(self._show)
        desk.shifted.connect(lambda: self._show(False) if self._elsewhere else None)
        desk.selection_changed.connect(lambda: canvas.set_selection(desk.selected))
        desk.refused.connect(self._refused)

    @property
    def is_enlarged(self) -> bool:
        splitter = self.parentWidget()
        return isinstance(splitter, QSplitter) and splitter.isVisible() and not splitter.sizes()[0]

    def toggle_enlarged(self) -> None:
        if isinstance(splitter := self.parentWidget(), QSplitter):
            was, sizes = self.is_enlarged, splitter.sizes()
            splitter.setSizes((self._sizes or [300, 420]) if was else [0, sum(sizes)])
            self._sizes = [] if was else sizes
            self.canvas.setFocus()

    def show_choices(self) -> None:
        """The menu opens beside the drawing that it changes."""
        menu, button = ChoicesMenu(self._window), self.header.choices
        _pop_up(menu, button.mapToGlobal(QPoint(button.width(), button.height() - menu.sizeHint().height() // 2)))

    def edit_note(self) -> None:
        self.header.note.setFocus()
        self.header.note.end(False)

    def toggle_checked(self) -> None:
        self.header.checked.click()

    def place(self, cell: Cell) -> tuple[QRect, QRect]:
        """In the picker's parent: where a cell is, once revealed, and the area that must stay clear."""
        window, viewport = self._picker.parentWidget(), self.canvas.viewport()
        assert window
        self.canvas.reveal(cell)
        bottom = min(max(self.canvas.tree_bottom(cell), 0), viewport.height())
        clear = QRect(self.mapTo(window, QPoint()), viewport.mapTo(window, QPoint(0, bottom)))
        return self.canvas.rect_of(cell).translated(viewport.mapTo(window, QPoint())), clear

    def open_cell(self, cell: Cell, typed: str = "", back: QWidget | None = None, anchor: QRect | None = None) -> None:
        """Offer new values for a cell: at the cell itself, or at `anchor` in `back`, which then gets the focus."""
        self.notice.hide()
        if reason := self._desk.why_not(cell):
            self._refused(NotStorable(reason))
            return
        if back and anchor and (window := self._picker.parentWidget()):
            anchor = clear = anchor.translated(back.mapTo(window, QPoint()))
        else:
            anchor, clear = self.place(cell)
        self._picker.open(cell, typed, anchor, clear, back or self.canvas)

    @property
    def _window(self) -> "Window":
        return cast("Window", self.window())

    def _show(self, moved: bool) -> None:
        desk, sentence = self._desk, self._desk.sentence
        self.notice.hide()
        if self._finding:
            self._finding.supersede()
        view, number = desk.numbering.view, desk.number

        def ends(limit: int | None, progress: Progress | None = None) -> dict[str, Target]:
            """A neighbour that was changed outside is reported when it is shown, or the corpus is refreshed."""
            with suppress(ChangedOutside):
                return {} if sentence is None else targets.around(view, number, sentence, limit, progress)
            return {}

        near = ends(_NEAR)
        is_whole = sentence is None or targets.is_whole(view, number, sentence, near, _NEAR)
        self._elsewhere = near if moved or is_whole else {**self._elsewhere, **near}
        self._draw()
        if moved:
            self.canvas.centre_on(desk.marked)
        if not is_whole:
            self._finding = desk.read(tr("Following links"), lambda progress: ends(None, progress), self._found)

    def _found(self, elsewhere: Mapping[str, Target]) -> None:
        if elsewhere != self._elsewhere:
            self._elsewhere = dict(elsewhere)
            self._draw()

    def _draw(self) -> None:
        desk, sentence = self._desk, self._desk.sentence
        layers = [""] if sentence is None else arc_layers(sentence)
        chosen = "" if sentence is None else self.canvas.look.arc_layer(sentence)
        chosen = self._arcs if self._arcs is not None and self._arcs in layers else chosen
        self.arcs.clear()
        titles = {"": tr("Arcs between words"), BUNSETSU: tr("Arcs between bunsetsu")}
        for name in layers:
            self.arcs.addItem(titles.get(name) or tr("Arcs between {}", name), name)
        self.arcs.setCurrentIndex(layers.index(chosen))
        self.arcs.setVisible(len(layers) > 1)
        self.canvas.show_sentence(sentence, chosen, desk.marked, self._elsewhere)
        self.canvas.set_selection(desk.selected)
        self.checks.run()

    def _show_pages(self) -> None:
        drawing, pages = self.canvas.drawing, self.header.pages
        pages.clear()
        if drawing and len(drawing.sentence) > PAGE:
            for start in range(0, len(drawing.sentence), PAGE):
                pages.addItem(tr("Tokens {:,}–{:,}", start + 1, page_of(drawing.sentence, start).stop))
            pages.setCurrentIndex(drawing.page.start // PAGE)
        pages.setVisible(pages.count() > 0)

    def _choose_arcs(self) -> None:
        self._arcs = self.arcs.currentData()
        self._draw()
        self.canvas.setFocus()

    def _look_changed(self) -> None:
        before, self._look, drawing = self._look, self.canvas.look, self.canvas.drawing
        settings.store("drawing", asdict(self._look))
        if drawing and before.arc_layer(drawing.sentence) != self._look.arc_layer(drawing.sentence):
            self._draw()
            self.canvas.centre_on(self._desk.marked)
        if (before.zoom, before.fit) != (self._look.zoom, self._look.fit):
            self.hint.setText(tr("Zoom: {:.0%}", self.canvas.zoom))

    def _edit(self, aim: Aim) -> None:
        edit, makes = cast(Call, aim.edit), aim.makes

        def question(at: plans.Target) -> plans.Plan:
            def then(choice: plans.Choice) -> plans.Plan:
                return at.edit(edit.labelled(choice.value), tr("{} as {}", aim.name, choice.value))

            if makes == "deps":
                return values.attribute(at, tr("{} as", aim.name), then, "deprel")
            return values.label(at, makes, tr("{} as", aim.name), then)

        if makes:
            self._window.bench.editor.run(question)
        else:
            self._desk.edit(edit, aim.name)

    def _jump(self, target: Target) -> None:
        if target.number is not None:
            self._desk.show(target.number, target.tokens)
        else:
            self._desk.select_all([Cell(token, "word") for token in target.tokens])
            self.canvas.centre_on(target.tokens)

    def _refused(self, error: Exception) -> None:
        if isinstance(error, NotStorable):
            self.notice.say(
                tr("{} The native XML holds every layer.", error), tr("Convert…"), self.conversion_asked.emit
            )
        else:
            self.notice.say(str(error))


def _pop_up(menu: QMenu, place: QPoint) -> None:
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.popup(place)
