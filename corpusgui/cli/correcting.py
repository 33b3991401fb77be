"""The commands that change a corpus, and its history."""

import sys
from argparse import Namespace
from contextlib import nullcontext

from corpusgui.base.errors import CorpusError
from corpusgui.base.wording import count, quoted
from corpusgui.cli.arguments import Commands, add_query
from corpusgui.cli.support import check_query, hits_of, opened, say, shown_progress, then_saved
from corpusgui.corpus.replacing import Replacement
from corpusgui.query import tables


def declare(commands: Commands) -> None:
    replace = commands.add("replace", run_replace, "change each hit's @ token, or else its first, and save", table=True)
    add_query(replace)
    replace.add_argument("values", metavar="ATTR=VALUE", nargs="+")
    replace.add_argument("--dry-run", action="store_true", help="print the changes and make none")
    commands.add("undo", run_undo, "revert the last change, and save")
    commands.add("redo", run_redo, "make the last undone change again, and save")
    commands.add("history", run_history, "list the changes, newest first", table=True)


def run_replace(options: Namespace) -> None:
    if slips := [pair for pair in options.values if "=" not in pair[1:]]:
        raise CorpusError(f"Expected ATTR=VALUE, as in pos=NOUN, found {quoted(slips[0])}.")
    values = dict(pair.split("=", 1) for pair in options.values)
    check_query(options)
    with (
        opened(options) as corpus,
        shown_progress() as progress,
        nullcontext() if options.dry_run else then_saved(corpus),
    ):
        changed = corpus.replace(hits_of(corpus, options, progress), values, options.dry_run, progress)
    tables.write(sys.stdout, options.format, Replacement._fields, changed, title=options.query)
    files = count(len({row.file for row in changed}), "file")
    say(f"{'Would change' if options.dry_run else 'Changed'} {count(len(changed), 'value')} in {files}.")


def run_undo(options: Namespace) -> None:
    with opened(options) as corpus, then_saved(corpus):
        entry = corpus.undo()
    say(f"Undid: {entry.name} ({count(entry.sentences, 'sentence')})")


def run_redo(options: Namespace) -> None:
    with opened(options) as corpus, then_saved(corpus):
        entry = corpus.redo()
    say(f"Redid: {entry.name} ({count(entry.sentences, 'sentence')})")


def run_history(options: Namespace) -> None:
    with opened(options) as corpus:
        rows = [
            (e.time.isoformat(), e.author, e.name, e.sentences, e.state, "yes" if e.saved else "no")
            for e in corpus.history()
        ]
    tables.write(sys.stdout, options.format, ("time", "author", "change", "sentences", "state", "saved"), rows)
