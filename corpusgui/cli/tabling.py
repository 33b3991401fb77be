"""The options and the output that the counting and mining commands share."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from corpusgui.base.errors import CorpusError
from corpusgui.cli.arguments import Commands, Run
from corpusgui.cli.printing import format_of, print_rows
from corpusgui.cli.support import say

if TYPE_CHECKING:
    from corpusgui.stats.table import Table


def add_table_command(commands: Commands, name: str, run: Run, help: str) -> ArgumentParser:
    command = commands.add(name, run, help, table=True)
    group = command.add_argument_group("the rows")
    group.add_argument("--filter", metavar="TEXT", default="", help="such as 'count>=5 pos!=PUNCT', or any text")
    group.add_argument("--sort", metavar="COLUMNS", default="", help="such as lemma or -count,lemma")

    group.add_argument("--hits", metavar="ROW", type=int, help="give the occurrences of this row instead, from 1")
    return command


def arranged(table: "Table", options: Namespace) -> "Table":
    table = table.filtered(options.filter).sorted(*filter(None, map(str.strip, options.sort.split(","))))
    if (best := getattr(options, "best_each", None)) is not None:
        table = table.best(best, options.across or "")
    return table.take(slice(options.limit))


def print_table(table: "Table", options: Namespace) -> None:
    """Call this while the corpus is open."""
    table = arranged(table, options)
    if options.hits is not None and not 1 <= options.hits <= len(table):
        raise CorpusError(f"There is no row {options.hits:,}. The table has {len(table):,}.")
    if options.hits is None:
        print_rows(options, table.header, table.rows(with_lists=format_of(options) == "json"), table.title)
    else:
        hits = table.hits(options.hits - 1)
        print_rows(Namespace(**{**vars(options), "limit": None}), *hits.table(), hits.query)
    if table.note:
        say(table.note)
