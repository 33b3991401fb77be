"""The commands. Data goes to stdout; progress and messages go to stderr."""

import json
from argparse import Namespace

from corpusgui.base.errors import CorpusError
from corpusgui.base.wording import count, some
from corpusgui.cli.arguments import Commands, add_query, add_scope
from corpusgui.cli.printing import print_rows
from corpusgui.cli.support import (
    check_none_left,
    check_query,
    checked,
    hits_of,
    opened,
    say,
    say_dropped,
    scope_of,
    shown_progress,
)


def declare(commands: Commands) -> None:
    commands.add("index", run_index, "build or update the index")
    commands.add("info", run_info, "count documents, sentences, tokens and chunks").add_argument(
        "--json", action="store_true", help="print one JSON object"
    )
    search = commands.add("search", run_search, "print a concordance", table=True)
    add_query(search)
    search.add_argument("--count", action="store_true", help="print the number of hits only")
    search.add_argument("--sort", metavar="KEYS", help="such as R1,R2 or L1.pos,-lemma")
    search.add_argument("--show", metavar="KEYS", help="further columns, such as lemma,s_speaker,doc_genre")
    search.add_argument("--group", metavar="KEY", help="print how many hits have each value, such as R1.lemma")
    search.add_argument("--sample", metavar="N", type=int, help="keep N hits at random")
    search.add_argument("--seed", type=int, default=1, help="of the sample; default: 1")
    documents = commands.add(
        "documents", run_documents, "rank documents by their words, lemmas and metadata", table=True
    )
    documents.add_argument("query", metavar="QUERY", help="such as 'cat AND (fish OR water~) genre:news'")
    documents.add_argument("--count", action="store_true", help="print the number of documents only")

    add_scope(documents)
    subcorpus = commands.add("subcorpus", run_subcorpus, "list the named subcorpora, or make or remove one", table=True)
    subcorpus.add_argument("name", metavar="NAME", nargs="?", help="default: list them all")
    subcorpus.add_argument("parts", metavar="PART", nargs="*", help="NAME=VALUE, a folder or file, or a file of ids")
    subcorpus.add_argument("--remove", action="store_true", help="forget NAME; its sentences stay")
    save = commands.add("save", run_save, "save the edits that were kept for later")
    save.add_argument("--keep", choices=("mine", "theirs"), help="how to settle conflicts with outside changes")
    commands.add("discard", run_discard, "give up the edits that were kept for later")
    export = commands.add("export", run_export, "write the corpus to one file")
    export.add_argument("out", metavar="OUT", help="its extension gives the format; .xml is the native XML")
    export.add_argument("--to", metavar="FORMAT", help="such as conllu, tei, tiger, cabocha or knp")
    export.add_argument("--query", metavar="QUERY", help="only the sentences with hits")
    export.add_argument("--document", metavar="NAME", action="append", help="only this document or file; repeatable")
    add_scope(export)


def run_index(options: Namespace) -> None:
    with opened(options) as corpus:
        info = corpus.info()
        say(", ".join(count(info[f"{unit}s"], unit) for unit in ("file", "document", "sentence", "token")))


def run_info(options: Namespace) -> None:
    with opened(options) as corpus:
        info = corpus.info()
    if options.json:
        print(json.dumps(info, ensure_ascii=False, indent=2))
        return
    info["problems"] = len(info["problems"])
    info["skipped"] = some(info["skipped"], 5) or "-"
    for name, value in info.items():
        print(f"{name:<12}{', '.join(value) or '-' if isinstance(value, list) else value}")


def run_search(options: Namespace) -> None:
    check_query(options)
    with opened(options) as corpus, shown_progress() as progress:
        hits = hits_of(corpus, options, progress)
        if options.sample is not None:
            hits = hits.sample(options.sample, options.seed)
        if options.count:
            print(len(hits))
        elif options.group:
            print_rows(options, ("value", "count"), hits.groups(options.group).counts(), options.query)
        else:
            hits.sort(*options.sort.split(",") if options.sort else ())
            table = hits.table(show=options.show.split(",") if options.show else ())
            print_rows(options, *table, title=options.query)


def run_documents(options: Namespace) -> None:
    with opened(options) as corpus:
        with shown_progress() as progress:
            ranking = corpus.search_documents(
                options.query, progress, within=scope_of(corpus, options), limit=options.limit
            )
        if options.count:
            print(len(ranking))
        else:
            print_rows(options, *ranking.table(), title=options.query)


def run_subcorpus(options: Namespace) -> None:
    with opened(options) as corpus:
        if options.remove:
            corpus.bookmarks.set_subcorpus(options.name or "", None)
            return
        if options.parts:
            parts = list(map(corpus.subcorpus, options.parts))
            if len({part.kind for part in parts}) > 1:
                raise CorpusError("A subcorpus is given by metadata, by folders or by ids, but not by a mixture.")
            whole = parts[0]._replace(values=tuple(value for part in parts for value in part.values))
            checked(corpus, whole).sentences(corpus.view)
            corpus.bookmarks.set_subcorpus(options.name, whole)
        named = {options.name: corpus.subcorpus(options.name)} if options.name else corpus.bookmarks.subcorpora
        rows = [(name, int(own.select(corpus.view)[0].sum()), own.kind, str(own)) for name, own in named.items()]
    print_rows(options, ("name", "sentences", "kind", "rule"), rows)


def run_save(options: Namespace) -> None:
    with opened(options) as corpus, shown_progress() as progress:
        for conflict in corpus.conflicts:
            if conflict not in corpus.conflicts:  # It was settled with one that it is tied to.
                continue
            if options.keep == "theirs" or (options.keep == "mine" and conflict.can_keep_mine):
                corpus.settle(conflict, options.keep == "mine")
        for conflict in corpus.conflicts:
            say(f"{conflict.file}, sentence {conflict.sentence}:")
            say(f"  mine: {conflict.describe(True)}\n  theirs: {conflict.describe(False)}")
        if corpus.conflicts:
            choices = "--keep theirs" if options.keep else "--keep mine or --keep theirs"
            say(f"Settle these in the window, or with {choices}.")
        say(f"Saved {count(len(corpus.save(progress)), 'file')}.")
        check_none_left(corpus)


def run_discard(options: Namespace) -> None:
    with opened(options) as corpus:
        before = len(corpus.unsaved)
        corpus.discard()
        check_none_left(corpus)
        say(f"Discarded the edits to {count(before, 'file')}.")


def run_export(options: Namespace) -> None:
    def warn(dropped: list[str]) -> bool:
        say_dropped(options.out, dropped)
        say("The native XML holds every layer that is shown.")
        return True

    with opened(options) as corpus, shown_progress() as progress:
        hits = corpus.search(options.query) if options.query is not None else None
        corpus.export(
            options.out,
            options.to,
            documents=options.document,
            hits=hits,
            within=scope_of(corpus, options),
            confirm=warn,
            progress=progress,
        )
