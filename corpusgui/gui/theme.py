"""Colours and fonts, all derived from the system's palette so that light and dark both work."""

import html
import zlib
from collections.abc import Callable
from functools import lru_cache
from typing import Literal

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


READABLE = 4.5
_STYLING = "styling"


class Colours:
    def __init__(self, palette: QPalette) -> None:
        self.paper = palette.color(QPalette.ColorGroup.Active, QPalette.ColorRole.Base)
        self.ink = palette.color(QPalette.ColorGroup.Active, QPalette.ColorRole.Text)
        self.dark = self.paper.lightness() < 128
        self.accent = QColor("#7db4f0" if self.dark else "#2264ad")
        self.error = QColor("#f2938a" if self.dark else "#b3261e")
        self.quiet = self.tint(self.ink, 0.68 if self.dark else 0.62)
        self.line = self.tint(self.ink, 0.14)
        self.band = self.tint(self.ink, 0.03)
        self.selected = self.tint(self.accent, 0.16)
        self.hit = self.tint(QColor("#f5c518"), 0.3 if self.dark else 0.4)
        self._hues: dict[int, QColor] = {}

    def tint(self, colour: QColor, share: float) -> QColor:
        """The paper with some of a colour mixed in."""
        pairs = zip(colour.getRgb()[:3], self.paper.getRgb()[:3], strict=True)  # type: ignore[index]
        red, green, blue = (round(own * share + paper * (1 - share)) for own, paper in pairs)
        return QColor(red, green, blue)

    def tag(self, value: str) -> QColor:
        hue = _hue(value)
        return self.quiet if hue is None else self.of_hue(hue)

    def of_hue(self, hue: int) -> QColor:
        """Moved away from the paper until it can be read on a selected row."""
        if hue not in self._hues:
            shades = (
                QColor.fromHsl(hue, 150, light) for light in (range(190, 256) if self.dark else range(82, -1, -1))
            )
            self._hues[hue] = next((own for own in shades if contrast(own, self.selected) >= READABLE), self.ink)
        return self._hues[hue]


def contrast(first: QColor, second: QColor) -> float:
    """The ratio that WCAG defines."""
    darker, lighter = sorted(map(_luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: QColor) -> float:
    channels = zip((0.2126, 0.7152, 0.0722), (colour.redF(), colour.greenF(), colour.blueF()), strict=True)
    return sum(share * (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4) for share, c in channels)


_COLOURS: dict[int, Colours] = {}


class _Greys(Colours):
    def __init__(self, palette: QPalette) -> None:
        super().__init__(palette)
        self.accent = self.error = self.ink
        self.quiet, self.band = self.tint(self.ink, 0.85), self.paper

    def of_hue(self, hue: int) -> QColor:
        return self.quiet


def printed(plain: bool = False) -> Colours:
    """Black on white, whatever the system's palette. If `plain`, there is no other colour."""
    palette = QPalette()
    palette.setColor(QPalette.ColorRole.Base, QColor("white"))
    palette.setColor(QPalette.ColorRole.Text, QColor("black"))
    return _Greys(palette) if plain else Colours(palette)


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
        recolour(result, "quiet")
    return result


def heading(text: str) -> QLabel:
    result = label(text, 0.95, bold=True)
    result.setContentsMargins(4, 6, 4, 2)
    return result


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is markup, so this makes it markup that shows the text as it is."""
    return f"<p style='white-space: pre-wrap'>{html.escape(text)}</p>" if text else ""


def keep_styled(widget: QWidget, style: Callable[[QWidget, Colours], object]) -> None:
    """Colours that a widget stores are set through this, so that they can be set again for another palette."""
    vars(widget)[_STYLING] = style
    style(widget, colours())


def restyle(window: QWidget) -> None:
    """After a change between light and dark."""
    for widget in window.findChildren(QWidget):
        if style := vars(widget).get(_STYLING):
            style(widget, colours())
        elif sheet := widget.styleSheet():  # A style sheet keeps the palette that it was set under.
            widget.setStyleSheet(sheet)


def set_colours(widget: QWidget, **roles: str) -> None:
    """Give roles of the widget's palette, such as `Highlight`, the colours with these names."""

    def style(widget: QWidget, colours: Colours) -> None:
        palette = QPalette()
        for role, name in roles.items():
            palette.setColor(QPalette.ColorRole[role], getattr(colours, name))
        widget.setPalette(palette)

    keep_styled(widget, style)


def recolour(widget: QWidget, name: Literal["ink", "quiet", "accent", "error"]) -> None:
    set_colours(widget, **{widget.foregroundRole().name: name})


def set_sheet(widget: QWidget, sheet: Callable[[Colours], str]) -> None:
    keep_styled(widget, lambda own, colours: own.setStyleSheet(sheet(colours)))
