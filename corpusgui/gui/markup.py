"""A view of XML, or of any file's lines, in a fixed font."""

import re
import textwrap

from PySide6.QtCore import Signal
from PySide6.QtGui import QFontDatabase, QSyntaxHighlighter
from PySide6.QtWidgets import QPlainTextEdit

from corpusgui.gui import theme

_MARKUP = re.compile(r"""(</?[\w:.-]+|/?>)|(?<=\s)([\w:.-]+=)(?=["'])""")
_LONGEST_COLOURED = 5000


class _Colours(QSyntaxHighlighter):
    """The markup recedes, so that the values stand out."""

    def highlightBlock(self, text: str) -> None:
        colours = theme.colours()
        for found in _MARKUP.finditer(text[:_LONGEST_COLOURED]):
            start, size = (len(own.encode("utf-16-le", "replace")) // 2 for own in (text[: found.start()], found[0]))
            self.setFormat(start, size, colours.accent if found[1] else colours.quiet)


class Markup(QPlainTextEdit):
    typed = Signal()

    def __init__(self, name: str, editable: bool = False) -> None:
        super().__init__(readOnly=not editable, tabChangesFocus=True)
        self.setAccessibleName(name)
        self.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self._colours = _Colours(self)
        self._is_shown = False
        self.textChanged.connect(lambda: None if self._is_shown else self.typed.emit())

    def show_text(self, text: str) -> None:
        """An element's first line lacks the indentation that the others have in the file, so they lose it too."""
        first, _, rest = text.replace("\r\n", "\n").partition("\n")
        is_xml = first.startswith("<")
        self._is_shown = True
        self._colours.setDocument(self.document() if is_xml else None)
        self.setLineWrapMode(self.LineWrapMode.NoWrap if rest.count("\n") > 2 else self.LineWrapMode.WidgetWidth)
        self.setPlainText(f"{first}\n{textwrap.dedent(rest) if is_xml else rest}")
        self._is_shown = False
