"""The manual, in a window beside the main one."""

from html import escape
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QFontDatabase, QImage, QKeySequence, QShortcut, QTextCursor, QTextDocument, QTextOption
from PySide6.QtWidgets import (
    QDialog,
    QGridLayout,
    QLineEdit,
    QPushButton,
    QTextBrowser,
    QTextEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from corpusgui.base.language import tr
from corpusgui.gui import manual_pages, theme

_PLACE = Qt.ItemDataRole.UserRole
_PICTURE_WIDTH = 720
_STYLE = """
h1, h2, h3 {{ margin-top: 20px; margin-bottom: 8px; }}
a {{ color: {accent}; }}
p, li {{ line-height: 120%; }}
table {{ border-collapse: collapse; margin-top: 8px; margin-bottom: 8px; }}
th, td {{ border: 1px solid {line}; padding: 4px 7px; }}
th {{ background-color: {band}; text-align: left; }}
code, pre {{ font-family: "{fixed}"; }}
pre {{ background-color: {band}; white-space: pre-wrap; }}
"""  # untranslated


def show(window: QWidget) -> None:
    manual = window.findChild(Manual) or Manual(window)
    manual.show()
    manual.raise_()
    manual.activateWindow()


class _Pages(QTextBrowser):
    def restyle(self, colours: theme.Colours) -> None:
        fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        names = {name: getattr(colours, name).name() for name in ("accent", "line", "band")}
        self.document().setDefaultStyleSheet(_STYLE.format(fixed=fixed, **names))
        self.reload()

    def loadResource(self, type: int, name: QUrl | str) -> Any:
        path = Path((place := QUrl(name)).toLocalFile()).resolve()
        if type != QTextDocument.ResourceType.ImageResource.value:
            folder = escape(place.resolved(QUrl(".")).toEncoded().toStdString())
            picture = f'<p style="line-height: 100%"><img width="{_PICTURE_WIDTH}" src="{folder}'  # untranslated
            return manual_pages.page(path).html.replace('<p><img src="', picture).replace("\n</code>", "</code>")
        # A text document scales a picture without smoothing it.
        width = round(_PICTURE_WIDTH * self.devicePixelRatioF())
        return QImage(str(path)).scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)

    def doSetSource(self, name: QUrl | str, type: Any = None) -> None:
        super().doSetSource(self.source().resolved(QUrl(name)), QTextDocument.ResourceType.HtmlResource)


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle(tr("Manual"))
        self.field = QLineEdit(placeholderText=tr("Search the manual"), clearButtonEnabled=True)
        self.field.setAccessibleName(tr("Search the manual"))
        self.list = QTreeWidget()
        self.list.setHeaderHidden(True)
        self.list.setRootIsDecorated(False)
        self.list.setItemsExpandable(False)
        self.list.setFixedWidth(270)
        self.list.setAccessibleName(tr("Pages"))
        self.text = _Pages()
        self.text.setAccessibleName(tr("Manual"))
        self.text.document().setDocumentMargin(18)
        self.text.setWordWrapMode(QTextOption.WrapMode.WordWrap)
        theme.keep_styled(self.text, lambda _, colours: self.text.restyle(colours))
        self.back = QPushButton(tr("Back"), autoDefault=False)
        self.back.setEnabled(False)
        self.back.setShortcut(QKeySequence.StandardKey.Back)
        self.stops = self.field, self.back, self.list, self.text
        layout = QGridLayout(self)
        layout.addWidget(self.field, 0, 0)
        layout.addWidget(self.back, 0, 1)
        layout.addWidget(self.list, 1, 0, 1, 2)
        layout.addWidget(self.text, 0, 2, 2, 1)
        layout.setColumnStretch(2, 1)
        self.field.textChanged.connect(self._fill)
        self.field.returnPressed.connect(self.list.setFocus)
        self.list.currentItemChanged.connect(self._go)
        self.back.clicked.connect(self.text.backward)
        self.text.backwardAvailable.connect(self.back.setEnabled)
        self.text.sourceChanged.connect(self._arrived)
        QShortcut(QKeySequence.StandardKey.Find, self, self.field.setFocus)
        room = self.screen().availableSize()
        self.resize(min(1100, room.width() - 8), min(820, room.height() - 100))
        self._fill()
        self.text.setSource(QUrl.fromLocalFile(manual_pages.contents()))

    def _fill(self) -> None:
        self.list.clear()
        if words := self.field.text().split():
            rows = [(0, " › ".join(own.titles), own.page, own.anchor) for own in manual_pages.search(words)]
        else:
            rows = [(*row, "") for row in manual_pages.listed()]
        parents = [self.list.invisibleRootItem()]
        for depth, title, path, anchor in rows:
            parents[depth + 1 :] = [item := QTreeWidgetItem(parents[depth], [title])]
            place = QUrl.fromLocalFile(path)
            if anchor:
                place.setFragment(anchor)
            item.setData(0, _PLACE, place)
            item.setToolTip(0, title)
        self.list.expandAll()
        if not rows:
            QTreeWidgetItem(self.list, [tr("No page has all these words.")]).setDisabled(True)
        elif words and (first := self.list.topLevelItem(0)):
            self.list.setCurrentItem(first)
        self._arrived(self.text.source())

    def _go(self, item: QTreeWidgetItem | None) -> None:
        if item and (place := item.data(0, _PLACE)) and place != self.text.source():
            self.text.setSource(place)

    def _arrived(self, place: QUrl) -> None:
        """Mark the words that were searched for, or else the page in the list."""
        marks = []
        for word in (words := self.field.text().split()):
            found = QTextCursor(self.text.document())
            while len(word) > 1 and not (found := self.text.document().find(word, found)).isNull():
                marks.append(mark := QTextEdit.ExtraSelection())
                mark.cursor = found
                mark.format.setBackground(Qt.GlobalColor.yellow)
                mark.format.setForeground(Qt.GlobalColor.black)
        self.text.setExtraSelections(marks)
        if not words:
            self.list.blockSignals(True)
            for item in self.list.findItems("", Qt.MatchFlag.MatchContains | Qt.MatchFlag.MatchRecursive):
                if item.data(0, _PLACE).path() == place.path():
                    self.list.setCurrentItem(item)
            self.list.blockSignals(False)
