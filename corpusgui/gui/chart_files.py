"""Writing a chart to a file. Qt is loaded only then."""

from os import PathLike
from pathlib import Path

from corpusgui.base.errors import CorpusError
from corpusgui.base.files import writing_text
from corpusgui.base.language import tr
from corpusgui.gui.libraries import importing_qt
from corpusgui.stats.table import Table

FORMATS = {"svg": ("SVG", ".svg"), "png": ("PNG", ".png")}
MOST_ROWS = 300
_WIDTH = 800


def save(table: Table, path: str | PathLike[str], format: str | None = None, value: str = "") -> None:
    """Draw a table as SVG or PNG, by default as the extension says. `value` is the column that the bars show."""
    path = Path(path)
    format = (format or path.suffix.removeprefix(".")).lower()
    if format not in FORMATS:
        raise CorpusError(tr("Cannot tell the format of {}. A chart is .svg or .png.", path.name))
    table.origin.check_output(path)
    with importing_qt():
        from PySide6.QtCore import QRectF, QSize

        from corpusgui.gui import printing, theme
        from corpusgui.gui.chart_painting import Picture
    printing.start_qt()
    picture = Picture.of(table, value)
    if picture.scrolls and len(table) > MOST_ROWS:
        raise CorpusError(
            tr("A chart has up to {} rows, and this has {:,}. Filter or limit them.", MOST_ROWS, len(table))
        )
    size = QSize(_WIDTH, picture.height())
    area = QRectF(0, 0, size.width(), size.height())
    data = printing.encoded(
        size, format, picture.caption, lambda painter: picture.paint(painter, area, theme.printed())
    )
    with writing_text(path) as out:
        out.buffer.write(data)
