"""A drawing as the bytes of an SVG, PNG or PDF file."""

import sys
from collections.abc import Callable, Mapping
from math import ceil

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from corpusgui.base.errors import CorpusError
from corpusgui.base.language import tr
from corpusgui.corpus.targets import Target
from corpusgui.gui import theme
from corpusgui.gui.drawing import Drawing
from corpusgui.gui.layouts import lay_out
from corpusgui.gui.lettering import Lettering
from corpusgui.gui.look import Look
from corpusgui.gui.painting import Emphasis, Painter
from corpusgui.model.sentence import Sentence

_DOTS_AN_INCH = 96
_PNG_SCALE = 2
_LONGEST_SIDE = {"png": 16_000, "pdf": 19_200}
"""Qt paints images of up to 32,767 pixels, and PDF readers show pages of up to 200 inches."""
_MOST_PIXELS = 25_000_000


def start_qt() -> None:
    if not QApplication.instance():
        QApplication(["corpusgui", *("-platform", "offscreen") * (sys.platform == "linux")])


def picture(
    sentence: Sentence,
    arc_layer: str,
    look: Look,
    elsewhere: Mapping[str, Target],
    format: str,
    width: float,
    plain: bool,
) -> bytes:
    start_qt()
    whole = range(len(sentence))
    drawing = lay_out(sentence, arc_layer, look, width, page=whole, elsewhere=elsewhere, letters=Lettering())
    drawing.gutter *= not plain
    size = QSize(ceil(drawing.width + drawing.gutter), ceil(drawing.height))
    return encoded(size, format, sentence.id, lambda painter: _paint(painter, drawing, size, theme.printed(plain)))


def encoded(size: QSize, format: str, title: str, paint: Callable[[QPainter], object]) -> bytes:
    def paint_on(device: QPaintDevice) -> None:
        with QPainter(device) as painter:
            paint(painter)

    longest, pixels = max(size.width(), size.height()), size.width() * size.height()
    if longest > _LONGEST_SIDE.get(format, longest) or (format == "png" and pixels > _MOST_PIXELS):
        raise CorpusError(
            tr(
                "At {:,} by {:,} pixels, the drawing is too large for {}. Use SVG.",
                size.width(),
                size.height(),
                format.upper(),
            )
        )
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    if format == "png":
        image = QImage(size * _PNG_SCALE, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(_PNG_SCALE)
        paint_on(image)
        image.save(buffer, "PNG")  # type: ignore[call-overload]
    elif format == "pdf":
        writer = QPdfWriter(buffer)
        writer.setResolution(_DOTS_AN_INCH)
        writer.setTitle(title)
        writer.setPageSize(
            QPageSize(QSizeF(size) / _DOTS_AN_INCH, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch)
        )
        writer.setPageMargins(QMarginsF())
        paint_on(writer)
    else:
        generator = QSvgGenerator()
        generator.setOutputDevice(buffer)
        generator.setResolution(_DOTS_AN_INCH)
        generator.setSize(size)
        generator.setViewBox(QRectF(0, 0, size.width(), size.height()))
        paint_on(generator)
    return bytes(buffer.data().data())


def _paint(qt_painter: QPainter, drawing: Drawing, size: QSize, colours: theme.Colours) -> None:
    area = QRectF(-drawing.gutter, 0, size.width(), size.height())
    qt_painter.translate(drawing.gutter, 0)
    qt_painter.fillRect(area, colours.paper)
    painter = Painter(qt_painter, drawing, area, colours)
    painter.paint(Emphasis())
    painter.margins()
