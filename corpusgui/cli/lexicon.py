"""The commands on the lexicon and its reference dictionary."""

from argparse import Namespace

from corpusgui.base.errors import CorpusError
from corpusgui.base.wording import count
from corpusgui.cli.arguments import Commands, add_scope, names
from corpusgui.cli.correcting import add_batch_options, pairs, run_batch
from corpusgui.cli.printing import print_rows
from corpusgui.cli.support import opened, say, scope_of, shown_progress
from corpusgui.corpus.corpus import Corpus
from corpusgui.corpus.replacing import Replaced


def declare(commands: Commands) -> None:
    lexicon = commands.add("lexicon", run_lexicon, "list the entries, the commonest first", table=True)
    lexicon.add_argument("--by", metavar="ATTRS", default="", help="count these attributes instead, as in lemma,pos")
    lexicon.add_argument("--filter", metavar="TEXT", default="", help="such as 'count>=5 pos!=PUNCT', or any text")
    lexicon.add_argument("--sort", metavar="COLUMNS", default="", help="such as lemma or -count,lemma")
    help = "only the words that the dictionary lacks; or the entries, which differ in lemma, tag or conjugation too"
    lexicon.add_argument("--missing", nargs="?", const="words", choices=("words", "entries"), help=help)
    help = "write the rows as a MeCab user dictionary; implies --missing"
    lexicon.add_argument("--user-dictionary", metavar="OUT", help=help)
    add_scope(lexicon)
    entry = commands.add("entry", run_entry, "list the occurrences of entries, or correct them and save", table=True)
    entry.add_argument("entry", metavar="ATTR=VALUE", nargs="+", help="exact values, not regular expressions")
    help = "another entry"
    entry.add_argument("--or", dest="others", metavar="ATTR=VALUE", nargs="+", action="append", default=[], help=help)
    entry.add_argument("--set", metavar="ATTR=VALUE", nargs="+", help="set these values on every occurrence")
    add_batch_options(entry)
    dictionary = commands.add(
        "dictionary", run_dictionary, "load, show or look up the reference dictionary", table=True
    )
    dictionary.add_argument("csv", metavar="CSV", nargs="?", help="a file of IPADIC, UniDic or JUMAN, or their folder")
    dictionary.add_argument("--csv-encoding", default="utf-8", help="default: utf-8; IPADIC's is euc-jp")
    dictionary.add_argument("--shared", action="store_true", help="remember it in corpusgui.toml, for the team")
    dictionary.add_argument("--forget", action="store_true", help="use none")
    dictionary.add_argument("--word", help="print a word's candidates, from the corpus and the dictionary")


def run_lexicon(options: Namespace) -> None:
    with opened(options) as corpus, shown_progress() as progress:
        lexicon = corpus.lexicon
        entries = lexicon.entries(names(options.by), within=scope_of(corpus, options), progress=progress)
        entries = entries.filtered(options.filter, progress).sorted(*names(options.sort))
        if options.missing or options.user_dictionary:
            entries = lexicon.missing(entries, exact=options.missing == "entries", progress=progress)
        if options.user_dictionary:
            say(lexicon.export_user_dictionary(options.user_dictionary, entries, progress))
            return
    print_rows(options, entries.header, entries, title="Lexicon")
    say(f"{count(len(entries), 'row')}, {count(entries.total, 'token')}.")


def run_entry(options: Namespace) -> None:
    entries, values = list(map(pairs, [options.entry, *options.others])), pairs(options.set or ())

    def correct(corpus: Corpus, dry_run: bool, skip: bool) -> Replaced:
        with shown_progress() as progress:
            return corpus.lexicon.correct(entries, values, dry_run=dry_run, skip_refused=skip, progress=progress)

    if values:
        run_batch(options, correct, " ".join(options.entry))
        return
    with opened(options) as corpus:
        hits = corpus.lexicon.occurrences(*entries)
        print_rows(options, *hits.table(), title=hits.query)


def run_dictionary(options: Namespace) -> None:
    if options.csv is not None and (options.forget or not options.csv):
        raise CorpusError("Give either the path of a dictionary or --forget.")
    with opened(options) as corpus, shown_progress() as progress:
        lexicon = corpus.lexicon
        if options.csv or options.forget:
            lexicon.use_dictionary(options.csv, options.csv_encoding, shared=options.shared, progress=progress)
        say(str(lexicon.dictionary(progress) or "This corpus has no reference dictionary."))
        if options.word is not None:
            found = lexicon.candidates(options.word)
            attributes = list(dict.fromkeys(name for own in found for name in own.values))
            rows: list[tuple[str | int, ...]] = [
                (*(own.values.get(name, "") for name in attributes), own.count, own.source) for own in found
            ]
            print_rows(options, (*attributes, "count", "source"), rows, title=options.word)
