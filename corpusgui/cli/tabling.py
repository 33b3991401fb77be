"""The options and the output that the counting and mining commands share."""

import sys
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from corpusgui.base.errors import CorpusError
from corpusgui.cli.arguments import Commands, Run
from corpusgui.cli.support import clear_line, say, shown_progress

if TYPE_CHECKING:
    from corpusgui.stats.table import Table


def add_table_command(commands: Commands, name: str, run: Run, help: str) -> ArgumentParser:
    command = commands.add(name, run, help)
    group = command.add_argument_group("the table")
    help = "default: tsv, or as the extension of --output says"
    group.add_argument("--format", choices=("tsv", "csv", "xlsx", "json"), type=str.lower, help=help)
    group.add_argument("--output", "-o", metavar="FILE", help="write the table there")
    group.add_argument("--filter", metavar="TEXT", default="", help="parts of any value, COLUMN=REGEX or count>=5")
    group.add_argument("--sort", metavar="COLUMNS", default="", help="such as lemma, or --sort=-count,lemma")
    group.add_argument("--limit", metavar="N", type=int, help="only the first N rows")
    group.add_argument("--hits", metavar="ROW", type=int, help="give the occurrences of this row instead, from 1")
    return command


def arranged(table: "Table", options: Namespace) -> "Table":
    if options.limit is not None and options.limit < 0:
        raise CorpusError("--limit is a number of rows, from 0.")
    table = table.filtered(options.filter).sorted(*filter(None, map(str.strip, options.sort.split(","))))
    return table.take(slice(options.limit))


def print_table(table: "Table", options: Namespace) -> None:
    """Call this while the corpus is open."""
    from corpusgui.query import tables

    table = arranged(table, options)
    if options.hits is not None and not 1 <= options.hits <= len(table):
        raise CorpusError(f"There is no row {options.hits:,}. The table has {len(table):,}.")
    hits = None if options.hits is None else table.hits(options.hits - 1)
    clear_line()
    if options.output is not None:
        with shown_progress() as progress:
            (table if hits is None else hits).export(options.output, options.format, progress)
    elif hits is None:
        table.write(sys.stdout, options.format or "tsv")
    else:
        tables.write(sys.stdout, options.format or "tsv", *hits.table(), title=hits.query)
    if table.note:
        say(table.note)
