"""Comparing and merging two versions on the command line."""

from argparse import Namespace
from collections.abc import Iterator
from typing import TYPE_CHECKING

from corpusgui.base.wording import count
from corpusgui.cli.arguments import Commands, add_reading
from corpusgui.cli.printing import print_rows
from corpusgui.cli.support import opened, say, settings_of, shown_progress

if TYPE_CHECKING:
    from corpusgui.assist.comparing import Comparison

_HEADINGS = ("Precision", "Recall", "F1 Score", "AligndAcc", "Kappa")


def declare(commands: Commands) -> None:
    compare = commands.add("compare", run_compare, "score a second version of a text against the first", table=True)
    other = compare.add_mutually_exclusive_group()
    other.add_argument("other", metavar="OTHER", nargs="?", help="default: PATH as saved, without its unsaved edits")
    other.add_argument("--conflicts", action="store_true", help="list the conflicts of an unfinished git merge")
    shown = compare.add_mutually_exclusive_group()
    shown.add_argument("--differences", action="store_true", help="list every difference in place of the scores")
    shown.add_argument("--confusion", metavar="ATTRIBUTE", help="count the pairs of values that differ")

    help = "merge two versions of a file into OURS, as a git merge driver"
    merge = commands.add("merge", run_merge, help, corpus=False)
    merge.add_argument("base", metavar="BASE", help="the version that both sides started from (%%O)")
    merge.add_argument("ours", metavar="OURS", help="our version, which the result replaces (%%A)")
    merge.add_argument("theirs", metavar="THEIRS", help="their version (%%B)")
    merge.add_argument("path", metavar="PATH", nargs="?", help="where the file belongs, for its settings (%%P)")
    add_reading(merge)


def run_compare(options: Namespace) -> None:
    from corpusgui.assist import comparing, scoring
    from corpusgui.assist.merge_conflicts import merge_conflicts

    with opened(options) as corpus:
        with shown_progress() as progress:
            if options.conflicts:
                comparison: Comparison = merge_conflicts(corpus, progress)
            else:
                comparison = comparing.compare(corpus, options.other, progress)
        if options.confusion:
            pairs = comparison.confusion(options.confusion).pairs()
            print_rows(options, pairs.header, pairs)
        elif options.differences or options.conflicts:
            print_rows(options, comparing.DIFFERENCES, comparison.difference_rows())
        elif options.format or options.output or options.fields:
            print_rows(options, scoring.FIELDS, comparison.score_rows())
        else:
            print("\n".join(_score_lines(comparison)))
        for message in *comparison.notes, comparison.summary():
            say(message)


def run_merge(options: Namespace) -> int:
    from corpusgui.assist.merging import merge

    with shown_progress() as progress:
        conflicts = merge(options.base, options.ours, options.theirs, options.path, settings_of(options), progress)
    for conflict in conflicts:
        say(f"{options.path or options.ours}, {conflict}")
    if conflicts:
        say(
            f"{count(len(conflicts), 'conflict')}. All else is merged."
            " Open the file and choose Tools > Compare > Settle merge conflicts."
        )
    return int(bool(conflicts))


def _score_lines(comparison: "Comparison") -> Iterator[str]:
    width = max(10, *map(len, comparison.scores))
    yield " |".join(["Metric".ljust(width), *(f"{name:>10}" for name in _HEADINGS)])
    yield "+".join(["-" * (width + 1), *["-" * 11] * len(_HEADINGS)])
    for name, own in comparison.scores.items():
        shares = (
            "" if share is None else f"{share:.2f}" for share in (own.precision, own.recall, own.f1, own.accuracy)
        )
        cells = (*shares, "" if own.kappa is None else f"{own.kappa:.4f}")
        yield " |".join([name.ljust(width), *(f"{cell:>10}" for cell in cells)]).rstrip()
