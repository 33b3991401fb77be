"""The queue of likely errors on the command line."""

from argparse import Namespace

from corpusgui.base.wording import count
from corpusgui.cli.arguments import Commands, add_scope, names
from corpusgui.cli.printing import print_rows
from corpusgui.cli.support import opened, say, scope_of, shown_progress

_HEADER = ("sentence", "token", "word", "attribute", "current", "proposed", "score", "reason", "file")


def declare(commands: Commands) -> None:
    command = commands.add("suspects", run_suspects, "list the 200 likeliest errors, best first", table=True)
    help = "a tag, lemma, feature, chunk layer, deprel or head; may be repeated; default: all the usual ones"
    command.add_argument("--attribute", metavar="NAME", action="append", default=[], help=help)
    command.set_defaults(limit=200)
    command.add_argument("--dismissed", action="store_true", help="include those that have been dismissed")
    add_scope(command)


def run_suspects(options: Namespace) -> None:
    import numpy as np

    from corpusgui.assist.suggestions import column_of
    from corpusgui.assist.suspects import suspects

    with opened(options) as corpus, shown_progress() as progress:
        wanted, within = names(",".join(options.attribute)), scope_of(corpus, options)
        found = suspects(corpus, wanted, options.limit, within=within, dismissed=options.dismissed, progress=progress)
        numbers = np.array([own.number for own in found], np.int64)
        files, _, ids = corpus.numbering.sources(numbers)
        sentences = zip(found, ids, column_of(corpus.view.index, "word", numbers), files, strict=True)
        rows: list[tuple[str | float, ...]] = [
            (id, s.token + 1, words[s.token], s.attribute, s.current, s.proposed, round(s.score, 4), s.reason, file)
            for s, id, words, file in sentences
        ]
    print_rows(options, _HEADER, rows, title="Likely errors")
    say(f"{count(len(rows), 'likely error')}.")
