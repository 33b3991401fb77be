"""What can be said of a window by walking through its widgets."""

import re
from collections import Counter, defaultdict

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAccessible, QKeySequence, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QHeaderView,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QTabBar,
    QTextEdit,
    QWidget,
)

from corpusgui.gui.canvas import Canvas

ROOM = 1366, 700
"""What a screen of 1366x768 leaves beside a title bar and a task bar."""
CONTROLS = QAbstractButton, QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit, QPlainTextEdit, QTextEdit, Canvas


class Inspection:
    def __init__(self, window, pictures):
        self.window, self.pictures = window, pictures
        self.found = defaultdict(dict, {kind: {} for kind in KINDS})
        self._focused = set()

    def note(self, kind, what, where):
        self.found[kind].setdefault(what, where)

    def look(self, stop, top):
        QApplication.processEvents()
        widgets = [own for own in (top, *top.findChildren(QWidget)) if own.isVisible() and own.window() is top]
        if self.pictures:
            top.grab().save(str(self.pictures / f"{stop}.png"))
        if top.width() > ROOM[0] or top.height() > ROOM[1]:
            self.note("too large", f"{type(top).__name__} {top.width()}x{top.height()}", stop)
            self.window.resize(*ROOM)
        for widget in widgets:
            self.note("classes", type(widget).__name__, stop)
            for text in filter(None, texts(widget)):
                self.note("texts", QTextDocumentFragment.fromHtml(text).toPlainText() if "</" in text else text, stop)
            if is_control(widget) and not re.search(r"\w", name(widget)):
                self.note("unnamed", described(widget), stop)
            if is_cut(widget):
                self.note("cut", described(widget), stop)
            if isinstance(widget, QAbstractButton) and hasattr(widget, "menu") and widget.menu():
                widget.menu().aboutToShow.emit()
                self.menus(widget.menu(), widget.menu().actions())
            self.menus(widget, widget.actions())
        if isinstance(top, QDialog):
            labels = [own for own in widgets if isinstance(own, QLabel) and own.buddy()]
            self._mnemonics(top, [*labels, *(own for own in widgets if isinstance(own, QAbstractButton))])
        controls = [own for own in widgets if is_control(own) and own.isEnabled() and own.visibleRegion()]
        if not isinstance(top, QMenu) and stop not in ("values", "palette") and set(controls) - self._focused:
            self._tab_through(stop, top, controls)

    def menus(self, owner, actions):
        self._mnemonics(owner, actions)
        for action in actions:
            self.note("texts", action.text(), "menus")
            if isinstance(menu := action.menu(), QMenu):
                self.menus(menu, menu.actions())

    def _mnemonics(self, owner, parts):
        keys = Counter(QKeySequence.mnemonic(own.text()).toString() for own in parts)
        for own in parts:
            if (key := QKeySequence.mnemonic(own.text()).toString()) and keys[key] > 1:
                self.note("mnemonics", own.text(), owner.title() if isinstance(owner, QMenu) else type(owner).__name__)

    def _tab_through(self, stop, top, controls):
        """Tab reaches every control, shows where it is, and goes back up the screen only to start a new column."""
        top.activateWindow()
        QApplication.processEvents()
        first, visited = QApplication.focusWidget(), []
        while (here := QApplication.focusWidget() or top) not in visited:
            visited.append(here)
            is_new = here not in self._focused and here is not top
            before = here.grab().toImage() if is_new else None
            QTest.keyClick(here, Qt.Key.Key_Tab)
            following = QApplication.focusWidget()
            if is_new and following is not here and here is not first and before == here.grab().toImage():
                self.note("focus unseen", described(here), stop)
            # A card's conditions come before the buttons above them, and tabs before a page above them.
            is_free = hasattr(here.parentWidget(), "stops") or isinstance(here, QTabBar)
            if following and goes_back(here, following) and not (is_free or is_first(following, controls)):
                self.note("tab order", f"{described(here)} to {described(following)}", stop)
        for widget in controls:
            has_keys = isinstance(widget, QAbstractButton) and (widget.group() or "Alt+" in widget.toolTip())
            if widget.isVisible() and not ({widget, widget.focusProxy()} & {*visited} or has_keys):
                self.note("out of reach", described(widget), stop)
        self._focused.update(controls, visited)
        if first:
            first.setFocus()


KINDS = "too large", "cut", "unnamed", "mnemonics", "focus unseen", "tab order", "out of reach"


def place(widget):
    return widget.rect().translated(widget.mapTo(widget.window(), QPoint()))


def goes_back(first, second):
    a, b = place(first), place(second)
    return (
        b.right() < a.left() + 2
        if b.bottom() > a.top() and b.top() < a.bottom()
        else b.top() < a.top() and b.left() < a.right()
    )


def is_first(widget, controls):
    return not any(goes_back(widget, other) and place(other).left() <= place(widget).right() for other in controls)


def is_control(widget):
    """Not the parts that Qt makes a control of."""
    parent = widget.parentWidget()
    is_part = isinstance(parent, (*CONTROLS, QTabBar)) or isinstance(widget, QHeaderView)
    return isinstance(widget, CONTROLS) and not is_part


def is_cut(widget):
    if isinstance(widget, QComboBox):
        wanted = widget.fontMetrics().horizontalAdvance(widget.currentText()) + 26
    elif isinstance(widget, QAbstractButton) or (isinstance(widget, QLabel) and not widget.wordWrap()):
        gives_way = widget.sizePolicy().horizontalPolicy().name == "Ignored"
        wanted = 0 if gives_way else widget.fontMetrics().size(Qt.TextFlag.TextShowMnemonic, widget.text()).width()
    else:
        return False
    return widget.width() < wanted


def name(widget):
    """Qt gives a combo box its value for a name, which says nothing of what it is for."""
    interface = QAccessible.queryAccessibleInterface(widget)
    if isinstance(widget, QComboBox):
        labels = [own.text() for own in widget.window().findChildren(QLabel) if own.buddy() is widget]
        return widget.accessibleName() or "".join(labels)
    return interface.text(QAccessible.Text.Name)


def described(widget):
    owners = [widget]
    while type(owners[-1]).__module__.startswith("PySide6") and owners[-1].parentWidget():
        owners.append(owners[-1].parentWidget())
    return f"{type(owners[-1]).__name__}: {type(widget).__name__} {name(widget)}"


def texts(widget):
    yield from (widget.accessibleName(), widget.toolTip(), widget.windowTitle(), getattr(widget, "empty_text", ""))
    if isinstance(widget, QAbstractButton | QLabel):
        yield widget.text()
    if isinstance(widget, QLineEdit | QPlainTextEdit):
        yield widget.placeholderText()
    if isinstance(widget, QTextEdit):
        yield from widget.toPlainText().splitlines()
    if isinstance(widget, QTabBar):
        yield from map(widget.tabText, range(widget.count()))
    if isinstance(widget, QComboBox):
        yield from map(widget.itemText, range(widget.count()))
    if isinstance(widget, Canvas) and widget.drawing:
        yield from (text for title, _, row in widget.drawing.captions for text in (title, row))
    if isinstance(widget, QHeaderView):
        yield from (widget.model().headerData(n, widget.orientation()) for n in range(min(widget.count(), 30)))
    elif isinstance(widget, QAbstractItemView):
        model = widget.model()
        for row in range(min(model.rowCount(), 30)):
            yield from (str(own) for column in range(12) if (own := model.index(row, column).data()))
