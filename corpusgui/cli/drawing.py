"""The command that draws a sentence to a file."""

from argparse import Namespace

from corpusgui.base.errors import CorpusError
from corpusgui.base.wording import quoted, some
from corpusgui.cli.arguments import Commands, names
from corpusgui.cli.support import opened, say_dropped, sentences_named
from corpusgui.gui.look import LAYERS, LAYOUTS


def declare(commands: Commands) -> None:
    draw = commands.add("draw", run_draw, "draw a sentence as SVG, PNG, PDF or tikz-dependency")
    draw.add_argument("sentence", metavar="SENTENCE_ID", help="its id, or @N for the Nth sentence of PATH")
    draw.add_argument("out", metavar="OUT", help="ending in .svg, .png, .pdf or .tex")
    draw.add_argument("--layout", choices=LAYOUTS, type=str.lower, default="arcs", help="default: arcs")
    draw.add_argument("--rows", type=names, metavar="ATTR,...", help="the attributes under the words")
    hide = f"chunk layers, or any of {', '.join(LAYERS)}"
    draw.add_argument("--hide", type=names, default=[], metavar="LAYER,...", help=hide)
    draw.add_argument("--arcs", metavar="LAYER", help="the chunk layer that the arcs are between, or words")
    draw.add_argument("--all-enhanced", action="store_true", help="also the enhanced arcs that repeat a basic one")
    draw.add_argument("--plain", action="store_true", help="for print: no colours, and no margin with names")
    draw.add_argument("--width", type=int, metavar="PIXELS", help="break the sentence into lines of this length")


def run_draw(options: Namespace) -> None:
    from corpusgui.gui.pictures import draw

    choices = {name: getattr(options, name) for name in ("layout", "rows", "hide", "all_enhanced", "width", "plain")}
    with opened(options) as corpus:
        number, *others = numbers = sentences_named(corpus, options.sentence)
        if others:
            name, places = quoted(options.sentence), some([f"@{number + 1}" for number in numbers], 8)
            raise CorpusError(f"{len(numbers):,} sentences have the id {name}. Name one file, or one of {places}.")
        arcs = "" if options.arcs == "words" else options.arcs
        left_out = draw(corpus, number, options.out, arcs=arcs, **choices)
    say_dropped(options.out, left_out)
