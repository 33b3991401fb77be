"""The arguments, and the exit status: 0 done, 2 bad input."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

import corpusgui
from corpusgui.base.errors import CorpusError, QueryError

_TABLES = ("tsv", "csv", "json", "html", "xml")


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    parser, names = _parser()
    if not arguments or (len(arguments) == 1 and arguments[0] not in names and not arguments[0].startswith("-")):
        arguments.insert(0, "open")
    # Without the "=", argparse takes a descending key such as -R1 for an option.
    while "--sort" in arguments[:-1]:
        at = arguments.index("--sort")
        arguments[at : at + 2] = [f"--sort={arguments[at + 1]}"]
    options = parser.parse_args(arguments)
    try:
        from corpusgui.cli import commands

        getattr(commands, f"run_{options.command}")(options)
        sys.stdout.flush()
    except CorpusError as error:
        print(f"corpusgui: {error}", file=sys.stderr)
        if isinstance(error, QueryError):
            print(_marked(options.query, error), file=sys.stderr)
        return 2
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        _abandon_output()
    except OSError as error:
        print(f"corpusgui: {error}", file=sys.stderr)
        _abandon_output()
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


def _abandon_output() -> None:
    """Python would try again to write what is left on its way out, and fail with a status of its own."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _parser() -> tuple[argparse.ArgumentParser, set[str]]:
    parser = argparse.ArgumentParser(
        prog="corpusgui",
        usage="corpusgui [PATH]\n       corpusgui COMMAND PATH ...",
        description="Search and correct annotated corpora. With no command, the window opens.",
    )
    parser.add_argument("--version", action="version", version=f"corpusgui {corpusgui.__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND", prog="corpusgui")

    def add(name: str, help: str, table: bool = False) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=help, description=help[0].upper() + help[1:] + ".")
        command.add_argument("path", metavar="PATH", nargs="?" if name == "open" else None, help="a file or a folder")
        if table:
            command.add_argument("--format", choices=_TABLES, type=str.lower, default="tsv", help="default: tsv")
        return command

    add("open", "open the window")
    add("index", "build or update the index")
    add("info", "count documents, sentences, tokens and chunks").add_argument("--json", action="store_true")
    search = add("search", "print a concordance", table=True)
    _add_query(search)
    search.add_argument("--count", action="store_true", help="print the number of hits only")
    search.add_argument("--sort", metavar="KEYS", help="such as R1,R2 or L1.pos,-lemma")
    search.add_argument("--show", metavar="KEYS", help="further columns, such as lemma,s_speaker,doc_genre")
    search.add_argument("--group", metavar="KEY", help="print how many hits have each value, such as R1.lemma")
    search.add_argument("--sample", metavar="N", type=int, help="keep N hits at random")
    search.add_argument("--seed", type=int, default=1, help="of the sample; default: 1")
    documents = add("documents", "rank documents by their words, lemmas and metadata", table=True)
    documents.add_argument("query", metavar="QUERY", help="such as 'cat AND (fish OR water~) genre:news'")
    documents.add_argument("--count", action="store_true", help="print the number of documents only")
    documents.add_argument("--top", metavar="N", type=int, help="print only the best N")
    _add_scope(documents)
    subcorpus = add("subcorpus", "list the named subcorpora, or make or remove one", table=True)
    subcorpus.add_argument("name", metavar="NAME", nargs="?")
    subcorpus.add_argument("parts", metavar="PART", nargs="*", help="NAME=VALUE, a folder or file, or a file of ids")
    subcorpus.add_argument("--remove", action="store_true")
    replace = add("replace", "change each hit's @ token, or else its first, and save", table=True)
    _add_query(replace)
    replace.add_argument("values", metavar="ATTR=VALUE", nargs="+")
    replace.add_argument("--dry-run", action="store_true", help="print the changes and make none")
    add("undo", "revert the last change, and save")
    add("redo", "make the last undone change again, and save")
    add("history", "list the changes, newest first", table=True)
    save = add("save", "save the edits that were kept for later")
    save.add_argument("--keep", choices=("mine", "theirs"), help="how to settle conflicts with outside changes")
    add("discard", "give up the edits that were kept for later")
    export = add("export", "write the corpus to one file")
    export.add_argument("out", metavar="OUT", help="its extension gives the format; .xml is the native XML")
    export.add_argument("--to", metavar="FORMAT", help="xml, tei, cabocha or conllu")
    export.add_argument("--query", metavar="QUERY", help="only the sentences with hits")
    export.add_argument("--document", metavar="NAME", action="append", help="only this document or file; repeatable")
    _add_scope(export)
    return parser, set(commands.choices)


def _add_query(command: argparse.ArgumentParser) -> None:
    command.add_argument("query", metavar="QUERY", help="CQL, or a tree query that starts with pattern")
    command.add_argument("--text", action="store_true", help="search the raw text for QUERY")
    command.add_argument("--regex", action="store_true", help="with --text: QUERY is a regular expression")
    for name in "case", "width", "kana":
        command.add_argument(f"--fold-{name}", action="store_true", help=f"with --text: ignore differences of {name}")
    _add_scope(command)


def _add_scope(command: argparse.ArgumentParser) -> None:
    help = "a subcorpus's name, NAME=VALUE, a folder or file, or a file of ids; if repeated, all must hold"
    command.add_argument("--in", dest="within", metavar="PART", action="append", default=[], help=help)


def _marked(query: str, error: QueryError) -> str:
    """The query, with carets under the mistake."""
    from unicodedata import east_asian_width

    def width(text: str) -> int:
        return sum(1 + (east_asian_width(character) in "WF") for character in text)

    start = max(error.start - 60, 0)
    line = "".join(" " if character.isspace() else character for character in query[start : error.start + 100])
    carets = "^" * max(width(line[error.start - start : error.end - start]), 1)
    return f"  {line}\n  {' ' * width(line[: error.start - start])}{carets}"
