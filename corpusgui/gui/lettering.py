"""The fonts of a drawing, and the size of a text in them."""

import re
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontInfo, QFontMetricsF, QTextLayout

from corpusgui.gui import theme

PAD = 6.0
WIDEST = 320.0
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\ufffe\uffff]")
"""These would be invisible, and SVG cannot hold them."""


class Style(IntEnum):
    WORD = auto()
    EMPTY = auto()
    NODE = auto()
    TAG = auto()
    VALUE = auto()
    FEATURE = auto()
    RELATION = auto()
    JUMP = auto()
    TITLE = auto()


_SCALES = {Style.WORD: 1.35, Style.EMPTY: 1.35, Style.NODE: 1.15, Style.VALUE: 1.0, Style.FEATURE: 0.88}


class Sized(NamedTuple):
    text: str
    style: Style
    width: float
    height: float


class Lettering:
    """For one thread. Sizes are in pixels and unhinted along the line, so they hold at any zoom and on paper."""

    def __init__(self) -> None:
        pixels = QFontInfo(theme.font()).pixelSize()
        self.fonts: dict[Style, QFont] = {}
        for style in Style:
            font = self.fonts[style] = theme.font(bold=style is Style.TITLE)
            font.setPixelSize(round(pixels * _SCALES.get(style, 0.95)))
            font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
            font.setItalic(style is Style.EMPTY)
        self._metrics = {style: QFontMetricsF(font) for style, font in self.fonts.items()}
        self.heights = {
            style: round(metrics.height()) + (8 if style in (Style.WORD, Style.EMPTY) else 3)
            for style, metrics in self._metrics.items()
        }
        self.sized = lru_cache(maxsize=50_000)(self._sized)

    def cuts(self, word: str) -> dict[int, float]:
        """The places between a word's letters, each with its distance from the middle of the word."""
        layout = QTextLayout(word[:200], self.fonts[Style.WORD])
        layout.beginLayout()
        line = layout.createLine()
        layout.endLayout()
        places, units = {}, 0
        for at, character in enumerate(word[:200]):
            if at and layout.isValidCursorPosition(units):
                places[at] = line.cursorToX(units)[0] - line.naturalTextRect().center().x()  # type: ignore[index]
            units += 1 + (character > "\uffff")
        return places

    def _sized(self, text: str, style: Style, room: float = WIDEST) -> Sized:
        metrics, lines = self._metrics[style], _UNPRINTABLE.sub("\ufffd", text[:1000]).split("\n")[:24]
        width = max(map(metrics.horizontalAdvance, lines)) + 2 * PAD
        if width > room:
            lines = [metrics.elidedText(line, Qt.TextElideMode.ElideRight, room - 4) for line in lines]
        height = self.heights[style] + metrics.lineSpacing() * (len(lines) - 1)
        return Sized("\n".join(lines), style, min(width, room), height)


def shared() -> Lettering:
    """The window's own, which remembers sizes from one sentence to the next."""
    return _for_font(theme.font().key())


def load_fonts() -> None:
    """Finding the fonts for a script takes long the first time, and is best done before a corpus is shown."""
    for style in Style:
        for text in "Aあ猫", "。":  # untranslated
            shared().sized(text, style)


@lru_cache(maxsize=1)
def _for_font(key: str) -> Lettering:
    return Lettering()
