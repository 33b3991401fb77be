"""Frequent sequences and subtrees, and lists grown from seeds, on the command line."""

from argparse import Namespace
from contextlib import nullcontext

from corpusgui.base.errors import CorpusError, NotStorable
from corpusgui.cli.arguments import Commands, add_scope
from corpusgui.cli.support import checked, opened, say, scope_of, shown_progress, then_saved
from corpusgui.cli.tabling import add_table_command, print_table


def declare(commands: Commands) -> None:
    command = add_table_command(commands, "patterns", patterns, "list the frequent sequences or subtrees")
    command.add_argument("--by", metavar="ATTRS", default="word", help="such as lemma, or lemma,pos; default: word")
    help = "the least number of sentences"
    command.add_argument("--min-support", metavar="N", type=int, required=True, help=help)
    command.add_argument("--max-length", metavar="N", type=int, help="in items or nodes; default: no limit")
    command.add_argument("--min-length", metavar="N", type=int, default=1, help="default: 1")
    command.add_argument("--max-gap", metavar="N", type=int, help="tokens between two items; default: no limit")
    help = "leave out a pattern if a longer one contains it and has the same sentences"
    command.add_argument("--closed", action="store_true", help=help)
    help = "subtrees: of dependency trees, or of phrase trees if there are only those"
    command.add_argument("--trees", action="store_true", help=help)
    command.add_argument("--phrases", action="store_true", help="subtrees of phrase trees")
    command.add_argument("--relations", action="store_true", help="with --trees: tell arcs apart by their relations")
    add_scope(command)
    help = "rank by how well a pattern tells --in from this part; without PART, from the rest"
    command.add_argument("--against", metavar="PART", nargs="?", const="", action="append", help=help)
    command.add_argument("--queries", action="store_true", help="add a column with each pattern as a query")
    command.add_argument("--max-patterns", metavar="N", type=int, help="stop sooner than at 1,000,000")

    command = add_table_command(commands, "grow", grow, "find more words or names like the seeds, or label those")
    command.add_argument("seeds", metavar="SEED", nargs="+", help="a word, or several in quotes")
    command.add_argument("--by", metavar="ATTR", default="word", help="what the seeds are; default: word")
    command.add_argument("--reject", metavar="ITEM", action="append", default=[], help="do not offer this")
    choices = "candidates", "contexts", "listed"
    command.add_argument(
        "--table",
        "--show",
        dest="show",
        choices=choices,
        default=choices[0],
        help="the table to print; default: candidates",
    )
    add_scope(command)
    command.add_argument("--label", help="make each occurrence of the seeds a span with this label, and save")
    command.add_argument("--dry-run", action="store_true", help="with --label: change nothing")
    help = "with --label: leave out the sentences that cannot take the spans"
    command.add_argument("--skip-refused", action="store_true", help=help)


def patterns(options: Namespace) -> None:
    from corpusgui.stats import mining

    names = "by", "min_support", "max_length", "min_length", "max_gap", "closed", "relations", "queries", "max_patterns"
    settings = {name: getattr(options, name) for name in names if getattr(options, name) is not None}
    with opened(options) as corpus:
        if options.against:
            settings["against"] = [checked(corpus, corpus.subcorpus(part)) for part in options.against if part]
        trees = "phrase" if options.phrases else options.trees
        with shown_progress() as progress:
            table = mining.patterns(
                corpus, trees=trees, within=scope_of(corpus, options), progress=progress, **settings
            )
        print_table(table, options)


def grow(options: Namespace) -> None:
    from corpusgui.corpus.labelling import label_spans
    from corpusgui.stats import seeds

    with opened(options) as corpus, shown_progress() as progress:
        within = scope_of(corpus, options)
        growth = seeds.grow(
            corpus, options.seeds, options.by, rejected=options.reject, within=within, progress=progress
        )
        print_table(getattr(growth, options.show if options.label is None else "listed"), options)
        if options.label is not None:
            settings = {"dry_run": options.dry_run, "skip_refused": options.skip_refused, "progress": progress}
            try:
                with nullcontext() if options.dry_run else then_saved(corpus):
                    labelled = label_spans(corpus, growth.hits(), options.label, **settings)
            except NotStorable as error:
                raise CorpusError(f"{error} The native XML holds any span: corpusgui export PATH OUT.xml") from None
            say(labelled.describe(options.dry_run))
