"""Declaring a command, and the arguments that several share."""

import argparse
from collections.abc import Callable
from typing import Any

TABLES = ("tsv", "csv", "json", "html", "xml")
Run = Callable[[argparse.Namespace], int | None]
"""Returns the exit status, if that is not 0."""


class Commands:
    def __init__(self, parser: argparse.ArgumentParser) -> None:
        self.parsers: Any = parser.add_subparsers(dest="command", required=True, metavar="COMMAND", prog="corpusgui")

    def add(self, name: str, run: Run, help: str, table: bool = False, corpus: bool = True) -> argparse.ArgumentParser:
        command: argparse.ArgumentParser = self.parsers.add_parser(
            name, help=help, description=help[0].upper() + help[1:] + "."
        )
        command.set_defaults(run=run, include_files=[], exclude_files=[])
        if corpus:
            command.add_argument(
                "path", metavar="PATH", nargs="?" if name == "open" else None, help="a file or a folder"
            )
            add_reading(command)
        if table:
            command.add_argument("--format", choices=TABLES, type=str.lower, default="tsv", help="default: tsv")
        return command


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
