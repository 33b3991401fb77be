"""The commands that analyse raw text."""

from argparse import Namespace

from corpusgui.base.wording import count
from corpusgui.cli.arguments import Commands
from corpusgui.cli.printing import print_rows
from corpusgui.cli.support import say, say_dropped, shown_progress


def declare(commands: Commands) -> None:
    add = commands.add("analyse", run_analyse, "make a corpus from raw text", corpus=False).add_argument
    add("text", metavar="TEXT", help="a text file, or a folder of .txt files")
    add("out", metavar="OUT", help="the new corpus file, in the format of its extension")
    add("--with", dest="analyser", metavar="NAME", required=True, help="such as mecab, ginza or spacy:MODEL")
    add("--to", metavar="FORMAT", help="the format, whatever the extension")
    add("--encoding", default="", help="of the text, such as cp932; default: utf-8")
    help = "what the lines of the text are; default: paragraphs"
    add("--lines", choices=("paragraphs", "wrapped", "sentences"), type=str.lower, default="paragraphs", help=help)
    add("--timeout", type=float, metavar="SECONDS", help="for about a page of text; default: 300")
    add("--force", action="store_true", help="replace OUT if it exists")
    commands.add("analysers", run_analysers, "list the analysers, and how to install each", table=True, corpus=False)


def run_analyse(options: Namespace) -> None:
    from corpusgui.assist.analysing import analyse

    given = {
        name: value for name in ("to", "encoding", "lines", "timeout") if (value := vars(options)[name]) is not None
    }
    with shown_progress() as progress:
        made = analyse(options.text, options.out, options.analyser, overwrite=options.force, progress=progress, **given)
    say_dropped(options.out, made.dropped)
    say(f"Wrote {count(made.sentences, 'sentence')} and {count(made.tokens, 'token')} to {options.out}.")


def run_analysers(options: Namespace) -> None:
    from corpusgui.assist.analysers import analysers

    rows = [(analyser.name, analyser.gives, analyser.missing or "installed") for analyser in analysers()]
    print_rows(options, ("name", "gives", "state"), rows)
