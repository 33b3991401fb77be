"""Declaring a command, and the arguments that several share."""

import argparse
from collections.abc import Callable
from typing import Any

TABLES = ("tsv", "csv", "xlsx", "json", "html", "xml", "tex")
_CHANGING = ("replace", "entry", "predict", "apply-paradigms")
"""With these, a limit on the rows would be taken for a limit on the changes."""
Run = Callable[[argparse.Namespace], int | None]
"""Returns the exit status, if that is not 0."""


class Help(argparse.HelpFormatter):
    """The usage line has only what must be given, since the options are listed below it."""

    def add_usage(self, usage: str | None, actions: Any, groups: Any, prefix: str | None = None) -> None:
        options = argparse.Action([], "", nargs="?", metavar="OPTIONS")
        needed = [action for action in actions if action.required or not action.option_strings]
        super().add_usage(usage, [*needed, options], [], prefix)


class Commands:
    def __init__(self, parser: argparse.ArgumentParser) -> None:
        self.parsers: Any = parser.add_subparsers(
            dest="command", required=True, metavar="COMMAND", prog="corpusgui", help=argparse.SUPPRESS
        )
        self.summaries: dict[str, str] = {}

    def add(self, name: str, run: Run, help: str, table: bool = False, corpus: bool = True) -> argparse.ArgumentParser:
        self.summaries[name] = help
        command: argparse.ArgumentParser = self.parsers.add_parser(
            name, description=help[0].upper() + help[1:] + ".", formatter_class=Help
        )
        command.set_defaults(run=run, include_files=[], exclude_files=[])
        if corpus:
            command.add_argument(
                "path", metavar="PATH", nargs="?" if name == "open" else None, help="a file or a folder"
            )
            add_reading(command)
        if table:
            add_table(command, limited=name not in _CHANGING)
        return command


def add_table(command: argparse.ArgumentParser, limited: bool = True) -> None:
    add = command.add_argument_group("the table").add_argument
    help = "default: as the extension of --output says, or columns on a terminal, or else tsv"
    add("--format", choices=TABLES, type=str.lower, help=help)
    add("--output", "-o", metavar="FILE", help="write the table there")
    add("--fields", metavar="COLUMNS", type=names, default=[], help="only these columns, in this order")
    command.set_defaults(limit=None)
    if limited:
        add("--limit", "--top", metavar="N", type=int, help="only the first N rows")


def names(text: str) -> list[str]:
    return text.replace(",", " ").split()


def add_reading(command: argparse.ArgumentParser) -> None:
    group = command.add_argument_group("reading", "These go before [reading] in corpusgui.toml.")
    group.add_argument("--encoding", default="", help="of text formats, such as cp932 or euc-jp; default: utf-8")
    help = "of vertical and IOB files, such as word,pos,lemma"
    group.add_argument("--columns", metavar="NAMES", default="", help=help)
    help = "the format of the files; default: told from their content"
    group.add_argument("--from", dest="from_format", metavar="FORMAT", default="", help=help)
    for name, help in ("include", "read only"), ("exclude", "leave out"):
        help += " the files of a folder that fit, such as '*.knp'; repeatable"
        group.add_argument(f"--{name}", dest=f"{name}_files", metavar="PATTERN", action="append", default=[], help=help)


def add_query(command: argparse.ArgumentParser) -> None:
    command.add_argument("query", metavar="QUERY", help="CQL, or a tree query that starts with pattern")
    command.add_argument("--text", action="store_true", help="search the raw text for QUERY")
    command.add_argument("--regex", action="store_true", help="with --text: QUERY is a regular expression")
    for name in "case", "width", "kana":
        command.add_argument(f"--fold-{name}", action="store_true", help=f"with --text: ignore differences of {name}")
    add_scope(command)


def add_scope(command: argparse.ArgumentParser) -> None:
    help = "a subcorpus's name, NAME=VALUE, a folder or file, or a file of ids; if repeated, all must hold"
    command.add_argument("--in", dest="within", metavar="PART", action="append", default=[], help=help)
