"""The commands that change a corpus, and its history."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from datetime import date

from corpusgui.base.errors import Busy, CorpusError, Refused
from corpusgui.base.wording import count, quoted
from corpusgui.cli.arguments import Commands, add_query
from corpusgui.cli.printing import print_rows
from corpusgui.cli.support import check_query, hits_of, opened, say, shown_progress, then_saved
from corpusgui.corpus import replacing
from corpusgui.corpus.corpus import Corpus
from corpusgui.corpus.operations import Join, Operation, Reverse, Rewrite, Set, Split
from corpusgui.corpus.records import Entry
from corpusgui.corpus.replacing import Replaced, Replacement


def declare(commands: Commands) -> None:
    replace = commands.add("replace", run_replace, "change each hit's @ token, or else its first, and save", table=True)
    add_query(replace)
    help = "NODE.ATTR=VALUE for a node of a tree pattern; NODE.head=NODE reattaches; no value removes"
    # With nargs="*", argparse would not take values that follow an option.
    replace.add_argument("values", metavar="ATTR=VALUE", nargs="+", default=[], help=help).required = False
    replace.add_argument(
        "--rewrite",
        metavar=("ATTR", "REGEX", "NEW"),
        nargs=3,
        action="append",
        default=[],
        help=r"replace what REGEX finds in a value; NEW may hold \1",
    )
    help = "after N characters, before the last N if negative, or at the bars of a text such as |n't"
    replace.add_argument("--split", metavar="AT", help=f"split the token {help}")
    replace.add_argument("--node", default="", help="the node to split")
    help = "join the tokens of the hit; or with next or previous, also that token; or those of nodes, as in A+B"
    replace.add_argument("--join", metavar="WHAT", nargs="?", const="", help=help)
    replace.add_argument("--reverse", metavar="NODE", help="make NODE the head of its head")
    add_batch_options(replace)
    commands.add("enhance", run_enhance, "copy the tree into DEPS in each sentence that has none, and save")
    commands.add("undo", run_undo, "revert the last change, and save")
    commands.add("redo", run_redo, "make the last undone change again, and save")
    history = commands.add("history", run_history, "list the changes, newest first", table=True)
    history.add_argument("--id", type=int, help="only this change")
    for name, what in ("text", "whose name holds these words"), ("author", "by this author"), ("file", "to this file"):
        history.add_argument(f"--{name}", default="", help=f"only the changes {what}")
    for name in "since", "until":
        history.add_argument(f"--{name}", metavar="YYYY-MM-DD", type=_date, help="this day counts too")
    history.add_argument("--diff", action="store_true", help="a row for each value that changed")
    revert = commands.add("revert", run_revert, "take back one old change, as a new change, and save")
    revert.add_argument("id", metavar="ID", type=int, help="as corpusgui history lists it")
    commands.add("diff", run_diff, "list the unsaved differences from the files", table=True)


def add_batch_options(command: ArgumentParser) -> None:
    command.add_argument("--dry-run", action="store_true", help="print the changes and make none")
    command.add_argument("--skip-refused", action="store_true", help="change the others if some hits cannot be changed")


def pairs(arguments: Iterable[str]) -> dict[str, str]:
    if slips := [pair for pair in arguments if "=" not in pair[1:]]:
        raise CorpusError(f"Expected ATTR=VALUE, as in pos=NOUN, found {quoted(slips[0])}.")
    return dict(pair.split("=", 1) for pair in arguments)


def run_replace(options: Namespace) -> None:
    if "=" in (options.join or ""):  # A value after a bare --join.
        options.join, options.values = "", [options.join, *options.values]
    operations: list[Operation] = [] if options.join is None else [Join(options.join)]
    operations += [] if options.split is None else [Split(options.split, options.node)]
    operations += [] if options.reverse is None else [Reverse(options.reverse)]
    operations += [Set(name, value) for name, value in pairs(options.values).items()]
    operations += [Rewrite(*own) for own in options.rewrite]
    if not operations:
        raise CorpusError("Say what to change: ATTR=VALUE, --rewrite, --split, --join or --reverse.")
    if options.node and options.split is None:
        raise CorpusError("--node goes with --split. Elsewhere, write NODE.ATTR.")
    check_query(options)

    def correct(corpus: Corpus, dry_run: bool, skip: bool) -> Replaced:
        with shown_progress() as progress:
            hits = hits_of(corpus, options, progress)
            return replacing.replace(corpus, hits, operations, dry_run=dry_run, skip_refused=skip, progress=progress)

    run_batch(options, correct, options.query)


def run_batch(options: Namespace, correct: Callable[[Corpus, bool, bool], Replaced], title: str) -> None:
    """`correct` is told whether this is a dry run, and whether to skip what is refused."""
    with opened(options) as corpus, nullcontext() if options.dry_run else then_saved(corpus):
        try:
            changed = correct(corpus, options.dry_run, options.skip_refused)
        except Refused as error:
            refused = () if isinstance(error, Busy) or options.skip_refused else correct(corpus, True, True).refused
            if not refused:
                raise
            say("\n".join(map(str, refused)))
            raise Refused(
                f"{count(len(refused), 'hit')} cannot take this, so nothing was changed."
                " Add --skip-refused to change any that can."
            ) from None
    print_rows(options, Replacement._fields, changed, title=title)
    for refusal in changed.refused:
        say(str(refusal))
    files = count(len({row.file for row in changed}), "file")
    skipped = f" Skipped {count(len(changed.refused), 'hit')}." * bool(changed.refused)
    say(f"{'Would change' if options.dry_run else 'Changed'} {count(len(changed), 'value')} in {files}.{skipped}")


def run_enhance(options: Namespace) -> None:
    with opened(options) as corpus, then_saved(corpus), shown_progress() as progress:
        changed = corpus.fill_enhanced(progress)
    say(f"Filled in the enhanced graphs of {count(changed, 'sentence')}.")


def run_undo(options: Namespace) -> None:
    with opened(options) as corpus, then_saved(corpus):
        entry = corpus.undo()
    say(f"Undid: {entry.name} ({count(entry.sentences, 'sentence')})")


def run_redo(options: Namespace) -> None:
    with opened(options) as corpus, then_saved(corpus):
        entry = corpus.redo()
    say(f"Redid: {entry.name} ({count(entry.sentences, 'sentence')})")


def run_revert(options: Namespace) -> None:
    with opened(options) as corpus, then_saved(corpus):
        corpus.revert(entry := _entry(corpus, options.id))
    say(f"Reverted: {entry.name} ({count(entry.sentences, 'sentence')})")


def run_history(options: Namespace) -> None:
    from corpusgui.corpus import review

    with opened(options) as corpus:
        entries = corpus.history() if options.id is None else [_entry(corpus, options.id)]
        entries = review.chosen(entries, options.text, options.author, options.since, options.until, options.file)
        table = review.detailed_log(corpus, entries) if options.diff else (review.LOG, review.log(entries))
        print_rows(options, *table, title="History")


def run_diff(options: Namespace) -> None:
    from corpusgui.corpus import review

    with opened(options) as corpus:
        versions = corpus.unsaved_versions()
    print_rows(options, review.DIFFERENCES, review.differences(versions), title="Unsaved")
    say(f"{count(len(versions), 'sentence')} unsaved.")


def _entry(corpus: Corpus, number: int) -> Entry:
    for entry in corpus.history():
        if entry.id == number:
            return entry
    raise CorpusError(f"This corpus has no change {number}. corpusgui history lists the ids.")


def _date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"expected a date such as 2026-03-31, found {quoted(text)}") from None
