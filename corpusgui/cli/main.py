"""The arguments, and the exit status: 0 done, 1 problems or conflicts were found, 2 bad input."""

import argparse
import atexit
import gc
import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib import import_module

import corpusgui
from corpusgui.base.errors import CorpusError, QueryError
from corpusgui.cli import streams
from corpusgui.cli.arguments import Commands
from corpusgui.corpus.workers import uncollected

AREAS = {
    "opening": "open",
    "desktop": "desktop",
    "commands": "index info search documents subcorpus save discard export",
    "caching": "cache",
    "correcting": "replace enhance undo redo history revert diff",
    "checking": "check",
    "lexicon": "lexicon entry dictionary",
    "sources": "map source validate transform",
    "analysing": "analyse analysers",
    "drawing": "draw",
    "statistics": "frequencies keywords slots collocations sketch frames similar distribution overview",
    "mining": "patterns grow",
    "review": "suspects",
    "learning": "learn evaluate predict uncertain features",
    "comparing": "compare merge",
    "rules": "rules",
    "paradigms": "segment paradigms apply-paradigms",
    "translation": "align bilingual translate",
}
"""The commands that each module declares. Only the module that is needed is imported, so that a command starts fast."""
_GROUPS = {
    "open, search and export": "opening commands drawing caching desktop",
    "correct": "correcting lexicon",
    "find errors and differences": "checking review comparing",
    "count and mine": "statistics mining",
    "annotate automatically": "analysing learning rules paradigms",
    "XML files": "sources",
    "parallel corpora": "translation",
}


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    streams.prepare()
    if arguments[:1] == ["help"]:
        arguments = [*arguments[1:], "--help"]
    homes = {name: area for area, names in AREAS.items() for name in names.split()}
    if not arguments or (len(arguments) == 1 and arguments[0] not in homes and not arguments[0].startswith("-")):
        arguments.insert(0, "open")
    with uncollected():
        parser = parser_of([homes[arguments[0]]] if arguments[0] in homes else AREAS)
    # Without the "=", argparse takes a descending key such as -R1 for an option.
    while "--sort" in arguments[:-1]:
        at = arguments.index("--sort")
        arguments[at : at + 2] = [f"--sort={arguments[at + 1]}"]
    options = parser.parse_args(arguments)
    status = 0
    try:
        status = (options.run(options) if options.command == "open" else _run(options)) or 0
        sys.stdout.flush()
    except CorpusError as error:
        print(f"corpusgui: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        _abandon_output()
    except OSError as error:
        print(f"corpusgui: {error}", file=sys.stderr)
        _abandon_output()
        return 2
    except MemoryError:
        print("corpusgui: There is not enough memory for this.", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return status


def _run(options: argparse.Namespace) -> int | None:
    from corpusgui.cli import printing  # It brings in the core, which the window loads only once its language is set.

    atexit.register(gc.freeze)  # Python's last search for cycles would take a tenth of a short command's time.
    printing.check_destination(options)
    try:
        return options.run(options)
    except QueryError as error:
        raise CorpusError(f"{error}\n{printing.pointed_at(options.query, error)}") from None


def _abandon_output() -> None:
    """Python would try again to write what is left on its way out, and fail with a status of its own."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def parser_of(areas: Iterable[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="corpusgui",
        usage="corpusgui [PATH]\n       corpusgui COMMAND PATH ...",
        description="Search and correct annotated corpora. With no command, the window opens.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"corpusgui {corpusgui.__version__}")
    commands = Commands(parser)
    for area in areas:
        import_module(f"corpusgui.cli.{area}").declare(commands)
    lines = []
    for title, members in _GROUPS.items():
        names = (name for area in members.split() for name in AREAS[area].split() if name in commands.summaries)
        lines += [f"{title}:", *(f"  {name:<17}{commands.summaries[name]}" for name in names), ""]
    parser.epilog = "\n".join([*lines, "corpusgui COMMAND --help lists a command's options."])
    return parser
