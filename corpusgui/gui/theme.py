"""Colours and fonts, all derived from the system's palette so that light and dark both work."""

import html
import zlib
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication, QLabel, QWidget

# Word classes keep their hue in every corpus and language. Any other tag gets one from its name.
_HUES = {
    212: "NOUN PROPN NN NP 名詞",
    190: "PRON PRP 代名詞",
    18: "VERB VB VP 動詞",
    36: "AUX MD 助動詞",
    140: "ADJ JJ AP 形容詞 形状詞 連体詞",
    95: "ADV RB 副詞",
    280: "ADP IN PP PART 助詞",
    315: "CCONJ SCONJ CC 接続詞",
    170: "DET DT NUM CD",
}
_HUE_OF = {tag: hue for hue, tags in _HUES.items() for tag in tags.split()}
_GREY = {"PUNCT", "SYM", "X", "記号", "補助記号"}


class Colours:
    def __init__(self, palette: QPalette) -> None:
        self.paper = palette.color(QPalette.ColorGroup.Active, QPalette.ColorRole.Base)
        self.ink = palette.color(QPalette.ColorGroup.Active, QPalette.ColorRole.Text)
        self.dark = self.paper.lightness() < 128
        self.accent = QColor("#7db4f0" if self.dark else "#2264ad")
        self.error = QColor("#f2938a" if self.dark else "#b3261e")
        self.quiet = self.tint(self.ink, 0.6)
        self.line = self.tint(self.ink, 0.14)
        self.band = self.tint(self.ink, 0.03)
        self.selected = self.tint(self.accent, 0.16)
        self.hit = self.tint(QColor("#f5c518"), 0.3 if self.dark else 0.4)

    def tint(self, colour: QColor, share: float) -> QColor:
        """The paper with some of a colour mixed in."""
        pairs = zip(colour.getRgb()[:3], self.paper.getRgb()[:3], strict=True)  # type: ignore[index]
        red, green, blue = (round(own * share + paper * (1 - share)) for own, paper in pairs)
        return QColor(red, green, blue)

    def tag(self, value: str) -> QColor:
        hue = _hue(value)
        return self.quiet if hue is None else self.of_hue(hue)

    def of_hue(self, hue: int) -> QColor:
        return QColor.fromHsl(hue, 150, 180 if self.dark else 82)


_COLOURS: dict[int, Colours] = {}


def printed() -> Colours:
    """Black on white, whatever the system's palette."""
    palette = QPalette()
    palette.setColor(QPalette.ColorRole.Base, QColor("white"))
    palette.setColor(QPalette.ColorRole.Text, QColor("black"))
    return Colours(palette)


def colours() -> Colours:
    palette = QApplication.palette()
    if palette.cacheKey() not in _COLOURS:
        _COLOURS[palette.cacheKey()] = Colours(palette)
    return _COLOURS[palette.cacheKey()]


@lru_cache(maxsize=4096)
def _hue(value: str) -> int | None:
    main = value.partition("-")[0]
    if main in _GREY or not any(character.isalpha() for character in main):
        return None
    return _HUE_OF.get(main) or _HUE_OF.get(main[:2]) or zlib.crc32(main.encode()) % 360


def font(scale: float = 1.0, bold: bool = False) -> QFont:
    result = QFont(QApplication.font())
    result.setPointSizeF(max(result.pointSizeF(), 9.0) * scale)
    result.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return result


def label(text: str = "", scale: float = 1.0, bold: bool = False, quiet: bool = False) -> QLabel:
    """A label that never takes its text for markup."""
    result = QLabel()
    result.setTextFormat(Qt.TextFormat.PlainText)
    result.setText(text)
    result.setFont(font(scale, bold))
    if quiet:
        result.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return result


def heading(text: str) -> QLabel:
    result = label(text, 0.95, bold=True)
    result.setContentsMargins(4, 6, 4, 2)
    return result


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is markup, so this makes it markup that shows the text as it is."""
    return f"<p style='white-space: pre-wrap'>{html.escape(text)}</p>" if text else ""


def recolour(widget: QWidget, colour: QColor) -> None:
    palette = widget.palette()
    palette.setColor(widget.foregroundRole(), colour)
    widget.setPalette(palette)
