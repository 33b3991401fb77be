"""What every table can do with its rows: copy them, export them, and offer that in a menu."""

import io
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu

from corpusgui.base.errors import Refused
from corpusgui.base.language import marked, tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count
from corpusgui.gui import controls
from corpusgui.gui.tables import LongTable, PagedModel
from corpusgui.query import tables

_MOST_COPIED = 2000


def menu_of(table: LongTable) -> QMenu:
    menu = QMenu(table)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.addActions(table.actions())
    menu.addSeparator()
    menu.addAction(tr("Cop&y") + "\tCtrl+C", lambda: copy(table))
    if isinstance(table.window(), QMainWindow):
        menu.addAction(tr("&Export the table…"), table.exporter or (lambda: export(table)))
    return menu


def copy(table: LongTable) -> None:
    """Several rows come under their headings, so that they paste as a table."""
    runs = table.selected_runs()
    if sum(map(len, runs)) > _MOST_COPIED:
        if isinstance(window := table.window(), QMainWindow):
            window.statusBar().showMessage(tr("Up to {:,} rows can be copied. Export the table.", _MOST_COPIED), 10_000)
    elif runs:
        columns, rows, out = _columns(table), sorted({row for run in runs for row in run}), io.StringIO()
        lines = [_cells(cast(PagedModel[Any], table.model()), row, columns) for row in rows]
        header = _titles(table, columns) if len(lines) > 1 else list(map(str, lines.pop()))
        tables.write(out, "tsv", header, lines)
        QApplication.clipboard().setText(out.getvalue().removesuffix("\n"))


def export(table: LongTable) -> None:
    """The rows as they are shown."""
    model, columns = cast(PagedModel[Any], table.model()), _columns(table)
    header, title, size, resets = _titles(table, columns), table.accessibleName(), model.size, model.resets

    def rows(progress: Progress) -> Iterator[list[str | float]]:
        for row in range(size):
            progress.report(tr("Exporting"), row, size)
            if model.resets != resets:
                raise Refused(tr("The table changed while it was being exported. Export it again."))
            yield _cells(model, row, columns)

    def write(path: Path, format: str, progress: Progress) -> None:
        tables.save(path, format, header, rows(progress), title)

    window: Any = table.window()
    controls.export(window.bench.desk, window, marked("table"), {tr("All {}", count(size, "row")): write})


def _columns(table: LongTable) -> list[int]:
    """A column of ticks has no title."""
    return [column for column, title in enumerate(table.titles()) if title and not table.isColumnHidden(column)]


def _titles(table: LongTable, columns: Sequence[int]) -> list[str]:
    return [table.titles()[column].strip() for column in columns]


def _cells(model: PagedModel[Any], row: int, columns: Sequence[int]) -> list[str | float]:
    def cell(column: int) -> str | float:
        text = str(model.data(model.createIndex(row, column)) or "").strip()
        digits = text.replace(",", "")
        if column in model.numeric and digits.removeprefix("-").replace(".", "", 1).isdecimal():
            return float(digits) if "." in digits else int(digits)
        return text

    return list(map(cell, columns))
