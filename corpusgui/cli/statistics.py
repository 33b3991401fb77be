"""Word lists, collocations, sketches and charts on the command line."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from corpusgui.base.errors import CorpusError
from corpusgui.cli.arguments import Commands, add_query, add_scope, names
from corpusgui.cli.support import check_query, checked, hits_of, opened, scope_of, shown_progress
from corpusgui.cli.tabling import add_table_command, arranged, print_table
from corpusgui.corpus.corpus import Corpus
from corpusgui.query.hits import Hits

if TYPE_CHECKING:
    from corpusgui.stats.table import Table

Tool = Callable[[Corpus, Namespace, Hits | None, dict[str, Any]], "Table"]
"""Gets the hits of the query, if there is one, and `within` and `progress` to pass on."""
_BY = "attributes or metadata, such as lemma,pos; default: word"


def declare(commands: Commands) -> None:
    def add(name: str, tool: Tool, help: str, query: str = "") -> ArgumentParser:
        command = add_table_command(commands, name, lambda options: _run(tool, options), help)
        if query == "required":
            add_query(command)
        else:
            add_scope(command)
            command.set_defaults(query=None, **dict.fromkeys(("text", "regex", "fold_case", "fold_width", "fold_kana")))
        if query == "optional":
            command.add_argument("--query", help="count the hits of this CQL or tree query")
            command.add_argument("--text", action="store_true", help="search the raw text for the query")
        return command

    def add_word(command: ArgumentParser, with_partners: bool = True) -> None:
        command.add_argument("lemma", metavar="LEMMA", nargs="?", help="or give --query")
        command.add_argument("--pos", default="", help="only with this tag, or its first levels")
        if with_partners:
            command.add_argument("--by", metavar="ATTR", default="", help="of the partners; default: lemma")
            command.add_argument(
                "--relations", metavar="NAMES", type=names, default=(), help="only these, such as nsubj,obj"
            )

    lists = add("frequencies", _frequencies, "count words, n-grams or hits, the commonest first", "optional")
    lists.add_argument("--by", metavar="ATTRS", default="word", help=f"{_BY}; with --query also R1.pos or V.lemma")
    lists.add_argument("--ngrams", metavar="N", type=int, default=1, help="count sequences of N tokens")
    parts = lists.add_mutually_exclusive_group()
    parts.add_argument("--beside", metavar="PART", action="append", help="a column for this subcorpus; repeat it")
    parts.add_argument("--across", metavar="METADATA", help="a column for each value, such as of speaker")
    keywords = add("keywords", _keywords, "list what is typical of a subcorpus")
    keywords.add_argument("focus", metavar="PART", help="a subcorpus, as for --in")
    keywords.add_argument("reference", metavar="OTHER", nargs="?", help="default: the rest of the corpus")
    keywords.add_argument("--by", metavar="ATTRS", default="word", help=_BY)
    keywords.add_argument("--ngrams", metavar="N", type=int, default=1, help="count sequences of N tokens")
    slots = add("slots", _slots, "count the fillers of each slot of a query", "required")
    slots.add_argument("--by", metavar="ATTRS", default="word", help=_BY)
    near = add("collocations", _collocations, "rank the words that go with the hits of a query", "required")
    near.add_argument("--by", metavar="ATTRS", default="word", help=_BY)
    near.add_argument("--across", metavar="METADATA", help="count and measure for each value, such as of speaker")
    near.add_argument("--best", dest="best_each", metavar="N", type=int, help="only the best N for each value")
    near.add_argument("--window", metavar="LEFT,RIGHT", type=_window, default=(3, 3), help="in tokens; default: 3,3")
    near.add_argument("--arcs", action="store_true", help="heads and dependents instead of a window")
    near.add_argument("--relations", metavar="NAMES", type=names, default=(), help="only these arcs, such as nsubj,obj")
    add_word(sketch := add("sketch", _sketch, "list a lemma's partners by relation", "optional"))
    sketch.add_argument("--best", metavar="N", type=int, help="only the best N of each relation")
    add_word(frames := add("frames", _frames, "list the case frames of a predicate, or of all", "optional"))
    frames.add_argument("--fillers", choices=("frame", "slot"), help="list the fillers, by frame or by slot alone")
    help = "annotated links or dependencies; default: the links, if the predicate has any"
    frames.add_argument("--source", choices=("auto", "links", "arcs"), default="auto", help=help)
    add_word(similar := add("similar", _similar, "list the words that share a lemma's contexts", "optional"), False)
    similar.add_argument("--best", metavar="N", type=int, default=100, help="default: 100")
    similar.add_argument("--shared", metavar="LEMMA", help="list the contexts shared with this one instead")
    spread = add("distribution", _distribution, "count the hits of a query by document or metadata", "required")
    parts = spread.add_mutually_exclusive_group()
    parts.add_argument("--by", metavar="METADATA", help="such as speaker or doc_date; default: by document")
    parts.add_argument("--along", action="store_true", help="by each hundredth of the corpus")
    overview = add("overview", _overview, "count the tags, sentence lengths or checked sentences")
    overview.add_argument(
        "--of", choices=("tags", "relations", "lengths", "documents", "checked"), default="tags", help="default: tags"
    )
    for command in spread, overview:
        command.add_argument("--chart", metavar="FILE", help="also draw the table, as SVG or PNG")


def _run(tool: Tool, options: Namespace) -> None:
    if options.query is not None:
        check_query(options)
    with opened(options) as corpus:
        with shown_progress() as progress:
            within = scope_of(corpus, options)
            # The tool keeps to the subcorpus by itself.
            everywhere = Namespace(**{**vars(options), "within": []})
            hits = None if options.query is None else hits_of(corpus, everywhere, progress)
            table = tool(corpus, options, hits, {"within": within, "progress": progress})
        if getattr(options, "chart", None) is not None:
            from corpusgui.gui import chart_files

            chart_files.save(arranged(table, options), options.chart)
        print_table(table, options)


def _frequencies(corpus: Corpus, options: Namespace, hits: Hits | None, rest: dict[str, Any]) -> "Table":
    from corpusgui import stats

    parts = options.across or {name: checked(corpus, corpus.subcorpus(name)) for name in options.beside or ()}
    if parts:
        return stats.side_by_side(corpus, options.by, parts, hits, n=options.ngrams, **rest)
    return stats.frequencies(corpus, options.by, hits, n=options.ngrams, **rest)


def _keywords(corpus: Corpus, options: Namespace, hits: Hits | None, rest: dict[str, Any]) -> "Table":
    from corpusgui import stats

    parts = [options.focus] if options.reference is None else [options.focus, options.reference]
    focus, *others = (checked(corpus, corpus.subcorpus(name)) for name in parts)
    return stats.keywords(corpus, options.by, focus, others or None, n=options.ngrams, **rest)


def _slots(corpus: Corpus, options: Namespace, hits: Any, rest: dict[str, Any]) -> "Table":
    from corpusgui import stats

    return stats.slots(corpus, hits, options.by, **rest)


def _collocations(corpus: Corpus, options: Namespace, hits: Any, rest: dict[str, Any]) -> "Table":
    from corpusgui import stats

    rest |= {"arcs": options.arcs, "relations": options.relations}
    return stats.collocations(corpus, hits, f"{options.by},{options.across or ''}", options.window, **rest)


def _sketch(corpus: Corpus, options: Namespace, hits: Hits | None, rest: dict[str, Any]) -> "Table":
    from corpusgui import stats

    rest |= {"pos": options.pos, "relations": options.relations, "best": options.best}
    return stats.sketch(corpus, _word(options, hits), options.by, **rest)


def _frames(corpus: Corpus, options: Namespace, hits: Hits | None, rest: dict[str, Any]) -> "Table":
    from corpusgui import stats

    rest |= {"pos": options.pos, "relations": options.relations, "source": options.source}
    if options.fillers:
        return stats.frame_fillers(
            corpus, _word(options, hits), options.by, by_frame=options.fillers == "frame", **rest
        )
    word = None if options.lemma is None and hits is None else _word(options, hits)
    return stats.frames(corpus, word, options.by, **rest)


def _similar(corpus: Corpus, options: Namespace, hits: Hits | None, rest: dict[str, Any]) -> "Table":
    from corpusgui import stats

    if options.shared is not None:
        return stats.shared_contexts(corpus, _word(options, hits), options.shared, pos=options.pos, **rest)
    return stats.similar(corpus, _word(options, hits), pos=options.pos, best=options.best, **rest)


def _distribution(corpus: Corpus, options: Namespace, hits: Any, rest: dict[str, Any]) -> "Table":
    from corpusgui import stats

    if options.by is not None:
        return stats.distribution(corpus, hits, options.by, **rest)
    return (stats.along if options.along else stats.spread)(corpus, hits, **rest)


def _overview(corpus: Corpus, options: Namespace, hits: Hits | None, rest: dict[str, Any]) -> "Table":
    from corpusgui import stats

    return stats.overview(corpus, options.of, **rest)


def _word(options: Namespace, hits: Hits | None) -> str | Hits:
    if (options.lemma is None) == (hits is None):
        raise CorpusError("Give either a lemma or --query.")
    return options.lemma if hits is None else hits


def _window(text: str) -> tuple[int, int]:
    sides = [side.strip() for side in text.split(",")]
    if len(sides) != 2 or not all(side.isdecimal() for side in sides):
        raise ArgumentTypeError("give the tokens on the left and on the right, as in 3,3 or 0,1")
    return int(sides[0]), int(sides[1])
