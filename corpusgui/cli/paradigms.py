"""Suffix paradigms on the command line."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from corpusgui.base.errors import CorpusError
from corpusgui.base.wording import count
from corpusgui.cli.arguments import Commands
from corpusgui.cli.printing import format_of, print_rows
from corpusgui.cli.support import opened, say, shown_progress, then_saved

if TYPE_CHECKING:
    from corpusgui.assist.paradigms import Morphology, Words


def declare(commands: Commands) -> None:
    command = commands.add("segment", segment, "split words into stems and affixes, with no analyser", corpus=False)
    _add_words(command)
    command.add_argument("--why", metavar="WORD", action="append", help="say why this word is split or not, instead")

    command = commands.add(
        "paradigms", paradigms, "list the sets of suffixes that stems take", table=True, corpus=False
    )
    _add_words(command)
    command.add_argument("--matrix", action="store_true", help="print how many stems take each two suffixes")

    command = commands.add(
        "apply-paradigms", apply, "write learned lemmas or splits into a corpus, and save", table=True
    )
    command.add_argument("target", choices=("lemmas", "segments", "tokens"), help="what to write")
    command.add_argument("--attribute", default="", help="for segments; default: misc.MSeg in CoNLL-U, else segments")
    command.add_argument("--overwrite", action="store_true", help="also replace values that are there")
    command.add_argument("--dry-run", action="store_true", help="print the changes and make none")
    _add_method(command)


def _add_words(command: ArgumentParser) -> None:
    help = "a word list with or without counts, raw text, - for standard input, or a corpus"
    command.add_argument("path", metavar="WORDS", help=help)
    command.add_argument("--encoding", default="", help="such as cp932 or latin-1; default: utf-8")
    help = "read WORDS as a corpus in this format; default: only a folder, or a corpus by its extension"
    command.add_argument("--from", dest="from_format", metavar="FORMAT", default="", help=help)
    command.set_defaults(columns="")
    _add_method(command)


def _add_method(command: ArgumentParser) -> None:
    help = "paper: one suffix a word, by the association matrix alone; default: chains"
    command.add_argument("--method", choices=("chains", "paper"), default="chains", help=help)
    for verb in "accept", "reject":
        help = f'{verb} a suffix, or a paradigm such as "NULL ed ing", besides those in corpusgui.toml'
        command.add_argument(f"--{verb}", metavar="SUFFIXES", action="append", default=[], help=help)


def segment(options: Namespace) -> None:
    morphology = _from_words(options)
    if options.why:
        print("\n\n".join(map(morphology.explain, options.why)))
        return
    sys.stdout.writelines(f"{word}\t{' '.join(pieces)}\n" for word, pieces in morphology.segments())
    if morphology.lack:
        say(morphology.lack)


def paradigms(options: Namespace) -> None:
    from corpusgui.assist.paradigm_decisions import name_of, shown

    morphology, is_json = _from_words(options), format_of(options) == "json"
    rows: list[list[Any]]
    if options.matrix:
        association, part = morphology.association, slice(options.limit)
        names = [*map(shown, association.suffixes[part])]
        cells = zip(names, association.stems[part], association.counts[part, part].tolist(), strict=True)
        if is_json:
            header = ["suffix", "stems", "with"]
            rows = [[name, stems, {n: c for n, c in zip(names, own, strict=True) if c}] for name, stems, own in cells]
        else:
            header, rows = ["suffix", *names], [[name, *own] for name, _, own in cells]
    else:
        header = ["suffixes", "count", "stems"]
        rows = [
            [[*map(shown, suffixes)], len(stems), stems]
            if is_json
            else [name_of(suffixes), len(stems), " ".join(stems)]
            for suffixes, stems in morphology.paradigms[: options.limit]
        ]
    print_rows(options, header, rows)
    if morphology.lack:
        say(morphology.lack)


def apply(options: Namespace) -> None:
    from corpusgui.assist.paradigm_applying import Application, Planned

    with opened(options) as corpus:
        morphology = _learned(corpus, options)
        if morphology.lack:
            raise CorpusError(morphology.lack)
        settings = {"attribute": options.attribute, "overwrite": options.overwrite}
        application = Application(corpus, morphology, options.target, **settings)
        if options.dry_run:
            print_rows(options, Planned._fields, application.preview())
            return
        with then_saved(corpus), shown_progress() as progress:
            applied = application.run(progress)
        for number, reason in applied.refused.items():
            say("{}, line {}: skipped. {}".format(*corpus.location(number), reason))
        hint = " Values that are there stay without --overwrite." * (not applied.sentences and not options.overwrite)
        say(f"Changed {count(applied.sentences, 'sentence')}.{hint}")


def _from_words(options: Namespace) -> "Morphology":
    from corpusgui.assist import paradigm_words

    if options.from_format or paradigm_words.is_corpus(Path(options.path)):
        with opened(options) as corpus:
            return _learned(corpus, options)
    return _learned(paradigm_words.read(Path(options.path), options.encoding), options)


def _learned(words: "Words", options: Namespace) -> "Morphology":
    from corpusgui.assist.paradigm_decisions import Decisions
    from corpusgui.assist.paradigms import learn_paradigms

    decisions = Decisions.of(Path(options.path))
    decisions = decisions.with_verdict(options.accept, "accepted").with_verdict(options.reject, "rejected")
    with shown_progress() as progress:
        return learn_paradigms(words, method=options.method, decisions=decisions, progress=progress)
