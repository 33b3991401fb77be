"""Where and how every command prints its rows."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from itertools import chain, islice
from pathlib import Path
from unicodedata import category, east_asian_width

from corpusgui.base.errors import CorpusError, QueryError
from corpusgui.base.files import check_place, resolved
from corpusgui.cli.support import clear_line
from corpusgui.query import tables

_MEASURED_ROWS, _WIDEST, _CONTEXT = 200, 48, 36
_LONG_PLACES = ("file", "document", "token")


def check_destination(options: Namespace) -> None:
    """Before the work, which may be long or may change the corpus."""
    if not 0 <= (getattr(options, "limit", None) or 0) <= sys.maxsize:
        raise CorpusError("--limit is a number of rows, from 0.")
    if (output := getattr(options, "output", None)) is None:
        return
    path = resolved(output)
    tables.format_of(path, options.format)
    check_place(Path(output))
    for name in "path", "other", "source", "target", "model", "grammar", "schema", "csv", "dictionary":
        if (given := getattr(options, name, None)) and path == resolved(given):
            raise CorpusError(f"{output} is one of the corpus's own files, or another input. Export to another name.")


def format_of(options: Namespace) -> str:
    """Empty for columns that are aligned for a terminal."""
    if options.output is not None:
        return tables.format_of(Path(options.output), options.format)
    return options.format or ("" if sys.stdout.isatty() else "tsv")


def is_wanted_empty(options: Namespace) -> bool:
    """Whether a check that finds nothing still gives a table."""
    return options.output is not None or format_of(options) not in ("", "tsv")


def print_rows(options: Namespace, header: Sequence[str], rows: tables.Rows, title: str = "") -> None:
    format, fields = format_of(options), options.fields
    if not format and not fields and tables.is_concordance(header):
        fields = [name for name in header if name not in _LONG_PLACES]
    header, rows = tables.narrowed(header, islice(rows, options.limit), fields)
    clear_line()
    if options.output is not None:
        tables.save(Path(options.output), format, header, rows, title)
    elif format:
        tables.write(sys.stdout, format, header, rows, title)
    else:
        _align(header, rows)


def width_of(text: str) -> int:
    """In a terminal's cells."""
    return sum(0 if category(own) in ("Mn", "Me") else 1 + (east_asian_width(own) in "WF") for own in text)


def pointed_at(query: str, error: QueryError) -> str:
    """The query, with carets under the mistake."""
    start = max(error.start - 60, 0)
    line = "".join(" " if character.isspace() else character for character in query[start : error.start + 100])
    carets = "^" * max(width_of(line[error.start - start : error.end - start]), 1)
    return f"  {line}\n  {' ' * width_of(line[: error.start - start])}{carets}"


def _align(header: Sequence[str], rows: tables.Rows) -> None:
    """The first rows decide the widths. Only contexts are cut."""

    def texts(row: Sequence[str | float]) -> list[str]:
        own = ("".join(" " if category(c) == "Cc" else c for c in tables.readable(cell)) for cell in row)
        return [_context(text, name) if is_concordance else text for name, text in zip(header, own, strict=True)]

    rest, is_concordance = iter(rows), tables.is_concordance(header)
    first = list(islice(rest, _MEASURED_ROWS))
    widths = [min(max(map(width_of, column)), _WIDEST) for column in zip(*map(texts, [header, *first]), strict=True)]
    to_right = [
        name == "left" or not isinstance(cell, str) for name, cell in zip(header, [*first, header][0], strict=True)
    ]
    for row in chain([header], first, rest):
        cells = ((text, " " * (width - width_of(text))) for text, width in zip(texts(row), widths, strict=True))
        print(
            "  ".join(
                "".join(cell[::-1] if right else cell) for cell, right in zip(cells, to_right, strict=True)
            ).rstrip()
        )


def _context(text: str, column: str) -> str:
    if column not in ("left", "right") or width_of(text) <= _CONTEXT:
        return text
    near = (text[::-1] if column == "left" else text)[:_CONTEXT]
    while width_of(near) >= _CONTEXT:
        near = near[:-1]
    return f"…{near[::-1]}" if column == "left" else f"{near}…"
