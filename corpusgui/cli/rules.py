"""Partial-parsing rules on the command line."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from corpusgui.base.errors import CorpusError
from corpusgui.base.files import resolved
from corpusgui.base.wording import count
from corpusgui.cli.arguments import Commands, Help, Run, add_reading, add_scope, add_table
from corpusgui.cli.printing import print_rows
from corpusgui.cli.support import opened, say, say_dropped, scope_of, shown_progress

_PARTS = ("negative", "lexical", "validation", "underspecification", "links")


def declare(commands: Commands) -> None:
    about = commands.summaries["rules"] = "learn, score and apply partial-parsing rules"
    actions = commands.parsers.add_parser("rules", description=f"{about.capitalize()}.").add_subparsers(
        dest="action", required=True, metavar="ACTION"
    )

    def action(name: str, run: Run, help: str) -> ArgumentParser:
        command: ArgumentParser = actions.add_parser(
            name, help=help, description=f"{help.capitalize()}.", formatter_class=Help
        )
        command.set_defaults(run=run)
        files = [("grammar", "GRAMMAR", "a text file of rules"), ("path", "PATH", "a file or a folder")]
        for dest, metavar, what in reversed(files) if name == "learn" else files:
            command.add_argument(dest, metavar=metavar, help=what)
        add_scope(command)
        add_reading(command)
        return command

    add = action("learn", run_learn, "learn a grammar from a treebank").add_argument
    help = "default: the first of phrases, chunks and dependencies that the corpus has"
    add("--layer", choices=("chunks", "phrases", "dependencies"), type=str.lower, help=help)
    add("--precision", type=float, metavar="PERCENT", help="keep only rules that are at least this precise")
    add("--without", choices=_PARTS, action="append", default=[], help="leave out a part of the method")
    add("--force", action="store_true", help="replace GRAMMAR even if it has been edited")
    add = action("score", run_score, "compare a grammar's constituents with a treebank's").add_argument
    add("--json", action="store_true", help="print one JSON object")
    add = action("apply", run_apply, "write a corpus as a grammar parses it").add_argument
    add("out", metavar="OUT", help="the new file, in the format of its extension or else that of PATH")
    add("--to", metavar="FORMAT", help="the format, whatever the extension")
    add_table(exceptions := action("exceptions", run_exceptions, "list where a treebank breaks its precise rules"))
    add = exceptions.add_argument
    add("--precision", type=float, default=95.0, metavar="PERCENT", help="of the rules; default: 95")


def run_learn(options: Namespace) -> None:
    from corpusgui.assist import rules
    from corpusgui.assist.rules.notation import check_replaceable

    path = Path(options.grammar)
    chosen = rules.Options(options.precision, *(part not in options.without for part in _PARTS))
    if not options.force:
        check_replaceable(path)
    with opened(options) as corpus, shown_progress() as progress:
        corpus.numbering.check_output(path)
        grammar = rules.learn(corpus, options.layer, chosen, within=scope_of(corpus, options), progress=progress)
    rules.write_grammar(grammar, path, overwrite=options.force)
    say(f"Wrote {count(len(grammar.rules), 'rule')} for the {grammar.layer.title} to {path}. {grammar.source}")


def run_score(options: Namespace) -> None:
    from corpusgui.assist import rules

    grammar = rules.read_grammar(options.grammar)
    with opened(options) as corpus, shown_progress() as progress:
        figures = rules.score(grammar, corpus, within=scope_of(corpus, options), progress=progress).figures()
    print(json.dumps(figures) if options.json else "\n".join(f"{name}\t{value}" for name, value in figures.items()))


def run_apply(options: Namespace) -> None:
    from corpusgui.assist import rules

    grammar = rules.read_grammar(options.grammar)
    if resolved(options.out) == resolved(options.grammar):
        raise CorpusError(f"{options.out} is the grammar. Write to another name.")
    with opened(options) as corpus, shown_progress() as progress:
        scope = scope_of(corpus, options)
        dropped = rules.apply(grammar, corpus, options.out, options.to, within=scope, progress=progress)
    say_dropped(options.out, dropped)


def run_exceptions(options: Namespace) -> None:
    from corpusgui.assist import rules

    grammar = rules.read_grammar(options.grammar)
    with opened(options) as corpus, shown_progress() as progress:
        scope = scope_of(corpus, options)
        found = rules.exceptions(grammar, corpus, options.precision, within=scope, progress=progress)
        places = corpus.locations([own.number for own in found])
    rows = [(*place, own.current, own.proposed, own.reason) for place, own in zip(places, found, strict=True)]
    print_rows(options, ("file", "line", "current", "proposed", "reason"), rows)
