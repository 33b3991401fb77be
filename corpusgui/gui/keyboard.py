"""Keys that are not shortcuts: those for tags, Del, and whatever belongs to an input method."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QInputMethodEvent, QInputMethodQueryEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from corpusgui.base.language import tr
from corpusgui.gui import edit_words, focus, tag_keys

if TYPE_CHECKING:
    from corpusgui.gui.workbench import Workbench

_TYPE = QEvent.Type
_KEY_PRESS, _OVERRIDE, _METHOD, _QUERY = (
    _TYPE.KeyPress,
    _TYPE.ShortcutOverride,
    _TYPE.InputMethod,
    _TYPE.InputMethodQuery,
)


class Composition(QObject):
    """While text is being composed in any field, no key is a command. Some input methods let Enter or Esc through."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._is_composing = False
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == _METHOD and isinstance(event, QInputMethodEvent):
            self._is_composing = bool(event.preeditString())
        elif self._is_composing and kind in (_KEY_PRESS, _OVERRIDE):
            event.accept()
            return True
        return False

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        self._is_composing = False
        if old:
            old.removeEventFilter(self)
        if new:
            focus.follow(new)
            new.installEventFilter(self)  # The filter that was installed last is asked first.


class Typing(QObject):
    """In the layers and the concordance, typing changes the selection."""

    def __init__(self, bench: "Workbench") -> None:
        super().__init__(bench)
        self._bench = bench
        self._table = bench.concordance.table
        for widget in bench.sentence.canvas, self._table:
            widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == _KEY_PRESS and isinstance(event, QKeyEvent):
            return self._pressed(watched, event)
        if kind == _METHOD and isinstance(event, QInputMethodEvent):
            self._composed(watched, event)
            return True
        if kind == _QUERY and watched is self._table and isinstance(event, QInputMethodQueryEvent):
            # Qt switches input methods off in a table that has no editors.
            box = self._table.visualRect(self._table.currentIndex())
            event.setValue(Qt.InputMethodQuery.ImEnabled, True)
            event.setValue(Qt.InputMethodQuery.ImCursorRectangle, box.translated(self._table.viewport().pos()))
            return True
        return False

    def _pressed(self, watched: QObject, event: QKeyEvent) -> bool:
        bench, key = self._bench, tag_keys.name_of(event)
        if setting := bench.tag_keys.settings.get(key):
            self._aim(watched)
            bench.editor.run(partial(tag_keys.plan, setting), tr("Set {}", tag_keys.described(setting)))
        elif key == "Del" and watched is not self._table:
            bench.editor.run(edit_words.remove, tr("Remove"))
        else:
            if key in ("Shift+Left", "Shift+Right") and bench.desk.pinned:
                # The layers extend a selection from its first cell, which must not be one that was kept.
                bench.sentence.canvas.set_selection(bench.desk.unpinned)
            return False
        return True

    def _composed(self, watched: QObject, event: QInputMethodEvent) -> None:
        """The list of values opens only once the text is committed, since a change of focus would cut it short."""
        text = event.commitString()
        self._bench.desk.said.emit(tr("Typing: {}", event.preeditString()) if event.preeditString() else "")
        if text.strip():
            self._aim(watched)
            self._bench.edit_selection(text)
        elif text:  # The space bar, which a Japanese input method turns into a wide space.
            QApplication.sendEvent(
                watched, QKeyEvent(_KEY_PRESS, Qt.Key.Key_Space, Qt.KeyboardModifier.NoModifier, " ")
            )

    def _aim(self, watched: QObject) -> None:
        if watched is self._table:
            self._bench.concordance.show_current()
