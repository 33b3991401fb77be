"""Alignment and translation on the command line."""

import io
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from corpusgui.base.errors import CorpusError
from corpusgui.base.wording import count
from corpusgui.cli import support
from corpusgui.cli.arguments import Commands, add_query, names
from corpusgui.cli.printing import print_rows
from corpusgui.cli.support import say, shown_progress

if TYPE_CHECKING:
    from corpusgui.parallel.aligner import Aligner

_DISAMBIGUATION = "disambiguation"


def declare(commands: Commands) -> None:
    align = commands.add("align", run_align, "print the word links of a parallel corpus, as i-j lines", corpus=False)
    _add_sides(align)
    help = "first take these i-j lines as your own links, where you have set none, and save them beside SOURCE"
    align.add_argument("--links", metavar="FILE", help=help)
    align.add_argument("--first", type=int, choices=(0, 1), default=0, help="the number of the first token; default: 0")
    align.add_argument("--phrases", action="store_true", help="link all the words of phrases that correspond")
    _add_options(align, [_DISAMBIGUATION])
    help = "search a parallel corpus, and show the translation of each hit"
    search = commands.add("bilingual", run_bilingual, help, table=True, corpus=False)
    _add_sides(search)
    add_query(search)
    search.add_argument("--other", metavar="QUERY", default="", help="the translation must have a hit of this")
    search.add_argument("--not-other", metavar="QUERY", default="", help="the translation must have none of this")
    _add_options(search, [_DISAMBIGUATION])
    translate = commands.add("translate", run_translate, "translate each line of the input by examples", corpus=False)
    help = "a corpus or text with a sentence a line, and its translation; or one TMX file"
    translate.add_argument("--examples", nargs="+", metavar=("SOURCE", "TARGET"), required=True, help=help)
    translate.add_argument("--thesaurus", metavar="FILE", help="synonyms and hypernyms, with tabs between them")
    _add_options(translate, [_DISAMBIGUATION, "pronouns", "flexible-matching", "language-model"])


def _add_sides(command: ArgumentParser) -> None:
    command.add_argument("source", metavar="SOURCE", help="a corpus, text with a sentence a line, or TMX")
    command.add_argument("target", metavar="TARGET", nargs="?", help="its translation, unless SOURCE is TMX")


def _add_options(command: ArgumentParser, techniques: list[str]) -> None:
    add = command.add_argument
    add("--dictionary", metavar="FILE", help="EDICT, or lines with a word, a tab and its translation")
    add(
        "--pair-by",
        "--by",
        dest="by",
        choices=("id", "order"),
        default="",
        help="how sentences are paired; default: id if all agree",
    )
    add("--languages", metavar="FROM,TO", default="", help="in TMX; default: its first two")
    add("--encoding", default="", help="of both sides; default: utf-8")
    add("--project", action="store_true", help="project English trees through the links, even if spaCy has a model")
    add("--without", choices=techniques, action="append", default=[], help="leave out a technique")


@contextmanager
def _aligner(options: Namespace, source: str, target: str | None = None) -> "Iterator[Aligner]":
    from corpusgui.parallel.aligner import Aligner
    from corpusgui.parallel.pairing import Parallel

    languages = names(options.languages)
    with shown_progress() as progress:
        parallel = Parallel(
            source, target, by=options.by, languages=languages, encoding=options.encoding, progress=progress
        )
    with parallel:
        for problem in dict.fromkeys([*parallel.source.problems, *parallel.target.problems]):
            say(str(problem))
        if target is not None and (alone := len(parallel.source) + len(parallel.target) - 2 * len(parallel)):
            say(f"Without a partner, and left out: {count(alone, 'sentence')}.")
        disambiguate = _DISAMBIGUATION not in options.without
        yield Aligner(parallel, options.dictionary, project=options.project, disambiguate=disambiguate)


def run_align(options: Namespace) -> None:
    with _aligner(options, options.source, options.target) as aligner, shown_progress() as progress:
        if options.links:
            with support.then_saved(aligner.parallel.source):
                taken = aligner.parallel.read_links(options.links, options.first)
            say(f"Took the links of {count(taken, 'pair')}.")
        lines = aligner.lines(options.first, options.phrases, progress)
        support.clear_line()
        sys.stdout.writelines(f"{line}\n" for line in lines)


def run_bilingual(options: Namespace) -> None:
    support.check_query(options)
    with _aligner(options, options.source, options.target) as aligner, shown_progress() as progress:
        for corpus in aligner.parallel.source, aligner.parallel.target:
            support.check_output(corpus, options)
        hits = support.hits_of(aligner.parallel.source, options, progress)
        for query, without in (options.other, False), (options.not_other, True):
            options.query = query  # It is the one that an error points into.
            hits = aligner.parallel.narrowed(hits, query, without, progress)
        table = aligner.aligned(progress).table(hits)
        print_rows(options, *table)


def run_translate(options: Namespace) -> None:
    from corpusgui.parallel.translator import Translator

    if len(options.examples) > 2:
        raise CorpusError("--examples takes a source and its translation. The text to translate is read from stdin.")
    with _aligner(options, *options.examples) as aligner:
        translator = Translator(aligner, options.thesaurus, without=options.without)
        with shown_progress() as progress:
            translator.prepare(progress)
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape", newline="\n")
        for number, line in enumerate(sys.stdin, 1):
            try:
                line.encode()
                print(translator.translate(line.rstrip("\r\n")), flush=True)
            except (CorpusError, UnicodeEncodeError) as error:
                cause = error if isinstance(error, CorpusError) else "These bytes are not UTF-8."
                raise CorpusError(f"Input line {number}: {cause}") from None
