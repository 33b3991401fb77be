"""The command that draws a sentence to a file."""

from argparse import Namespace

import numpy as np

from corpusgui.base.errors import CorpusError
from corpusgui.base.wording import quoted, some
from corpusgui.cli.arguments import Commands
from corpusgui.cli.support import opened, say
from corpusgui.corpus.corpus import Corpus
from corpusgui.gui.look import LAYERS, LAYOUTS


def declare(commands: Commands) -> None:
    draw = commands.add("draw", run_draw, "draw a sentence as SVG, PNG, PDF or tikz-dependency")
    draw.add_argument("sentence", metavar="SENTENCE_ID", help="its id, or @N for the Nth sentence of PATH")
    draw.add_argument("out", metavar="OUT", help="ending in .svg, .png, .pdf or .tex")
    draw.add_argument("--layout", choices=LAYOUTS, type=str.lower, default="arcs", help="default: arcs")
    draw.add_argument("--rows", type=_names, metavar="ATTR,...", help="the attributes under the words")
    hide = f"chunk layers, or any of {', '.join(LAYERS)}"
    draw.add_argument("--hide", type=_names, default=[], metavar="LAYER,...", help=hide)
    draw.add_argument("--arcs", metavar="LAYER", help="the chunk layer that the arcs are between, or words")
    draw.add_argument("--all-enhanced", action="store_true", help="also the enhanced arcs that repeat a basic one")
    draw.add_argument("--width", type=int, metavar="PIXELS", help="break the sentence into lines of this length")


def run_draw(options: Namespace) -> None:
    from corpusgui.gui.pictures import draw

    choices = {name: getattr(options, name) for name in ("layout", "rows", "hide", "all_enhanced", "width")}
    with opened(options) as corpus:
        arcs = "" if options.arcs == "words" else options.arcs
        left_out = draw(corpus, _number(corpus, options.sentence), options.out, arcs=arcs, **choices)
    if left_out:
        say(f"This format has no place for: {some(left_out, 20)}")


def _names(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _number(corpus: Corpus, name: str) -> int:
    numbers = [n for n, own in enumerate(corpus.view.index.names(np.arange(len(corpus)))) if own == name and own]
    if len(numbers) > 1:
        places = some([f"@{number + 1}" for number in numbers], 8)
        raise CorpusError(f"{len(numbers):,} sentences have the id {quoted(name)}. Name one file, or one of {places}.")
    if numbers:
        return numbers[0]
    if name[:1] == "@" and name[1:].isdecimal() and len(name) < 12 and 0 < int(name[1:]) <= len(corpus):
        return int(name[1:]) - 1
    raise CorpusError(f"No sentence has the id {quoted(name)}. By place, they are @1 to @{len(corpus)}.")
