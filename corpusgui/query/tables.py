"""Writing rows as TSV, CSV, XLSX, JSON, HTML, XML or LaTeX. In each, a user's text stays text."""

import csv
import html
import io
import json
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

from corpusgui.base.errors import CorpusError
from corpusgui.base.files import writing_text
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted

Rows = Iterable[Sequence[str | float]]

# A spreadsheet runs a cell that starts like this. A run of one sign, or a signed number, is no formula.
_FORMULA = re.compile(r"(?!(?:[=@]|\++|-+|[-+][0-9]+(?:\.[0-9]+)?)\Z)\s*[-=+@]")
_SHEET_ROWS, _SHEET_COLUMNS, _CELL_LENGTH = 1_048_575, 16_384, 32_767
_STYLE = """body { font: 15px system-ui, sans-serif; color-scheme: light dark }
table { border-collapse: collapse } th, td { padding: 2px 8px; text-align: start; white-space: nowrap }
tr:nth-child(even) { background: #8881 } .left { text-align: end } .key { font-weight: bold; text-align: center }"""


def write(out: TextIO, format: str, header: Sequence[str], rows: Rows, title: str = "") -> None:
    WRITERS[format](out, header, rows, title)


def format_of(path: Path, format: str | None = None) -> str:
    """By default as the extension says."""
    format = (format or path.suffix.removeprefix(".")).lower()
    if format not in WRITERS:
        raise CorpusError(tr("Cannot tell the format of {}. Choose one of {}.", path.name, ", ".join(WRITERS)))
    return format


def narrowed(header: Sequence[str], rows: Rows, fields: Sequence[str]) -> tuple[Sequence[str], Rows]:
    """Only these columns, in this order; or all, if none is named."""
    for name in fields:
        if name not in header:
            raise CorpusError(tr("There is no column {}. The columns are {}.", quoted(name), ", ".join(header)))
    places = [header.index(name) for name in fields]
    return (fields, ([row[place] for place in places] for row in rows)) if fields else (header, rows)


def readable(cell: str | float) -> str:
    """For people. The formats for programs keep every digit."""
    return f"{cell:.2f}" if isinstance(cell, float) else str(cell)


def is_concordance(header: Sequence[str]) -> bool:
    return {"left", "key", "right"} <= set(header)


def save(path: Path, format: str | None, header: Sequence[str], rows: Rows, title: str = "") -> None:
    format = format_of(path, format)
    # Without the mark, Excel reads a CSV file in the system's own encoding.
    with writing_text(path, "utf-8-sig" if format == "csv" else "utf-8") as out:
        write(out, format, header, rows, title)


def _separated(delimiter: str) -> Callable[[TextIO, Sequence[str], Rows, str], None]:
    def write_rows(out: TextIO, header: Sequence[str], rows: Rows, title: str) -> None:
        writer = csv.writer(out, delimiter=delimiter, lineterminator="\n")
        rows = chain([header], rows)
        writer.writerows([f"'{c}" if isinstance(c, str) and _FORMULA.match(c) else c for c in row] for row in rows)

    return write_rows


def _xlsx(out: TextIO, header: Sequence[str], rows: Rows, title: str) -> None:
    """Rows that one sheet cannot hold go on in the next."""
    from xlsxwriter import Workbook

    if out.isatty():
        raise CorpusError("XLSX is not text. Send it to a file.")
    if len(header) > _SHEET_COLUMNS:
        raise CorpusError(tr("A spreadsheet has at most {:,} columns. Use TSV, CSV or JSON.", _SHEET_COLUMNS))
    rest, data = iter(rows), io.BytesIO()
    with Workbook(data, {"constant_memory": True}) as book:
        text, bold, waiting = book.add_format({"num_format": "@"}), book.add_format({"bold": True}), [*islice(rest, 1)]
        rounded = book.add_format({"num_format": "0.00"})
        while waiting or not book.worksheets():
            sheet = book.add_worksheet()
            sheet.freeze_panes(1, 0)
            for number, row in enumerate(chain([header], waiting, islice(rest, _SHEET_ROWS - 1))):
                for column, cell in enumerate(row):
                    if not isinstance(cell, str):
                        sheet.write_number(number, column, cell, rounded if isinstance(cell, float) else None)
                    elif len(cell) > _CELL_LENGTH:
                        raise CorpusError(
                            tr("A cell of XLSX holds {:,} characters. Use TSV, CSV or JSON.", _CELL_LENGTH)
                        )
                    elif cell.startswith("<r>") and cell.endswith("</r>"):  # XlsxWriter 3 takes this for its markup.
                        sheet.write_rich_string(number, column, cell[:1], cell[1:2], cell[2:], text)
                    else:
                        sheet.write_string(number, column, cell, text if number else bold)
            waiting = [*islice(rest, 1)]
    out.flush()
    out.buffer.write(data.getbuffer())


def _json(out: TextIO, header: Sequence[str], rows: Rows, title: str) -> None:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    out.write("[")
    for number, row in enumerate(rows):
        out.write((",\n" if number else "\n") + encode(dict(zip(header, row, strict=True))))
    out.write("\n]\n")


def _html(out: TextIO, header: Sequence[str], rows: Rows, title: str) -> None:
    title, header = html.escape(title), list(map(html.escape, header))
    out.write(f'<!DOCTYPE html>\n<meta charset="utf-8">\n<title>{title}</title>\n<style>\n{_STYLE}\n</style>\n')
    out.write(f"<p><code>{title}</code></p>\n<table>\n<tr>")
    out.write("".join(f'<th class="{name}">{name}</th>' for name in header) + "</tr>\n")
    for row in rows:
        cells = (f'<td class="{n}">{html.escape(readable(cell))}</td>' for n, cell in zip(header, row, strict=True))
        out.write(f"<tr>{''.join(cells)}</tr>\n")
    out.write("</table>\n")


def _xml(out: TextIO, header: Sequence[str], rows: Rows, title: str) -> None:
    from corpusgui.formats.xmlpatch import FORBIDDEN, escape

    def text(value: str | float) -> str:
        return FORBIDDEN.sub("\ufffd", escape(str(value)))

    header = [re.sub(r"^(?=[\d.-])|[^\w.-]", "_", name) for name in header]
    root, about, item = ("concordance", "query", "hit") if is_concordance(header) else ("table", "title", "row")
    out.write(f'<?xml version="1.0" encoding="UTF-8"?>\n<{root} {about}="{text(title)}">\n')
    for row in rows:
        cells = (f"<{name}>{text(cell)}</{name}>" for name, cell in zip(header, row, strict=True))
        out.write(f"  <{item}>{''.join(cells)}</{item}>\n")
    out.write(f"</{root}>\n")


def _tex(out: TextIO, header: Sequence[str], rows: Rows, title: str) -> None:
    from corpusgui.base.tex import escape

    def line(row: Sequence[str | float]) -> str:
        cells = (escape(cell) if isinstance(cell, str) else readable(cell).replace("-", "$-$") for cell in row)
        return " & ".join(cells) + " \\\\\n"

    rest = iter(rows)
    first = list(islice(rest, 1))
    cells = zip(header, [*first, header][0], strict=True)
    sides = "".join("l" if isinstance(cell, str) and name != "left" else "r" for name, cell in cells)
    out.write(f"% Needs \\usepackage{{booktabs}}.\n\\begin{{tabular}}{{{sides}}}\n\\toprule\n{line(header)}\\midrule\n")
    out.writelines(map(line, chain(first, rest)))
    out.write("\\bottomrule\n\\end{tabular}\n")


WRITERS = {
    "tsv": _separated("\t"),
    "csv": _separated(","),
    "xlsx": _xlsx,
    "json": _json,
    "html": _html,
    "xml": _xml,
    "tex": _tex,
}
