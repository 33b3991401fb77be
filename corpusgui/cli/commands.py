"""The commands. Data goes to stdout; progress and messages go to stderr."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from corpusgui.base.errors import CorpusError, Refused
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count, quoted, some
from corpusgui.corpus.corpus import Corpus
from corpusgui.corpus.replacing import Replacement
from corpusgui.corpus.subcorpora import Subcorpus
from corpusgui.model.change import compare
from corpusgui.query import search, tables
from corpusgui.query.hits import Hits
from corpusgui.query.rawtext import TextOptions


def run_open(options: Namespace) -> None:
    if options.path and not Path(options.path).exists():
        raise CorpusError(f"{options.path} is not a command, a file or a folder. See corpusgui --help.")
    try:
        from corpusgui.gui.application import run
    except ImportError as error:  # Qt needs system libraries that a server often lacks.
        raise CorpusError(f"Cannot start the window: {error}.") from None

    run(Path(options.path) if options.path else None)


def run_index(options: Namespace) -> None:
    with _opened(options) as corpus:
        info = corpus.info()
        _say(", ".join(count(info[f"{unit}s"], unit) for unit in ("file", "document", "sentence", "token")))


def run_info(options: Namespace) -> None:
    with _opened(options) as corpus:
        info = corpus.info()
    if options.json:
        print(json.dumps(info, ensure_ascii=False, indent=2))
        return
    info["problems"] = len(info["problems"])
    info["skipped"] = some(info["skipped"], 5) or "-"
    for name, value in info.items():
        print(f"{name:<12}{', '.join(value) or '-' if isinstance(value, list) else value}")


def run_search(options: Namespace) -> None:
    _check_query(options)
    with _opened(options) as corpus, _progress() as progress:
        hits = _hits(corpus, options, progress)
        if options.sample is not None:
            hits = hits.sample(options.sample, options.seed)
        if options.count:
            print(len(hits))
        elif options.group:
            tables.write(
                sys.stdout, options.format, ("value", "count"), hits.groups(options.group).counts(), options.query
            )
        else:
            hits.sort(*options.sort.split(",") if options.sort else ())
            table = hits.table(show=options.show.split(",") if options.show else ())
            tables.write(sys.stdout, options.format, *table, title=options.query)


def run_documents(options: Namespace) -> None:
    with _opened(options) as corpus:
        with _progress() as progress:
            ranking = corpus.search_documents(
                options.query, progress, within=_scope(corpus, options), limit=options.top
            )
        if options.count:
            print(len(ranking))
        else:
            tables.write(sys.stdout, options.format, *ranking.table(), title=options.query)


def run_subcorpus(options: Namespace) -> None:
    with _opened(options) as corpus:
        if options.remove:
            corpus.bookmarks.set_subcorpus(options.name or "", None)
            return
        if options.parts:
            parts = list(map(corpus.subcorpus, options.parts))
            if len({part.kind for part in parts}) > 1:
                raise CorpusError("A subcorpus is given by metadata, by folders or by ids, but not by a mixture.")
            whole = parts[0]._replace(values=tuple(value for part in parts for value in part.values))
            _checked(corpus, whole).sentences(corpus.view)
            corpus.bookmarks.set_subcorpus(options.name, whole)
        named = {options.name: corpus.subcorpus(options.name)} if options.name else corpus.bookmarks.subcorpora
        rows = [(name, int(own.select(corpus.view)[0].sum()), own.kind, str(own)) for name, own in named.items()]
    tables.write(sys.stdout, options.format, ("name", "sentences", "kind", "rule"), rows)


def run_replace(options: Namespace) -> None:
    if slips := [pair for pair in options.values if "=" not in pair[1:]]:
        raise CorpusError(f"Expected ATTR=VALUE, as in pos=NOUN, found {quoted(slips[0])}.")
    values = dict(pair.split("=", 1) for pair in options.values)
    _check_query(options)
    with _opened(options) as corpus, _progress() as progress, nullcontext() if options.dry_run else _then_saved(corpus):
        changed = corpus.replace(_hits(corpus, options, progress), values, options.dry_run, progress)
    tables.write(sys.stdout, options.format, Replacement._fields, changed, title=options.query)
    files = count(len({row.file for row in changed}), "file")
    _say(f"{'Would change' if options.dry_run else 'Changed'} {count(len(changed), 'value')} in {files}.")


def run_undo(options: Namespace) -> None:
    with _opened(options) as corpus, _then_saved(corpus):
        entry = corpus.undo()
    _say(f"Undid: {entry.name} ({count(entry.sentences, 'sentence')})")


def run_redo(options: Namespace) -> None:
    with _opened(options) as corpus, _then_saved(corpus):
        entry = corpus.redo()
    _say(f"Redid: {entry.name} ({count(entry.sentences, 'sentence')})")


def run_history(options: Namespace) -> None:
    with _opened(options) as corpus:
        rows = [
            (e.time.isoformat(), e.author, e.name, e.sentences, e.state, "yes" if e.saved else "no")
            for e in corpus.history()
        ]
    tables.write(sys.stdout, options.format, ("time", "author", "change", "sentences", "state", "saved"), rows)


def run_save(options: Namespace) -> None:
    with _opened(options) as corpus, _progress() as progress:
        for conflict in corpus.conflicts:
            if options.keep == "theirs" or (options.keep == "mine" and conflict.theirs):
                corpus.settle(conflict, options.keep == "mine")
        for conflict in corpus.conflicts:
            _say(f"{conflict.file}, sentence {conflict.sentence}:")
            for side, version in ("mine", conflict.mine), ("theirs", conflict.theirs):
                changes = (
                    [f"token {d.token + 1}: {d}" for d in compare(conflict.base, version)] if version else ["gone"]
                )
                _say(f"  {side}: {'; '.join(changes) or 'other changes'}")
        if corpus.conflicts:
            choices = "--keep theirs" if options.keep else "--keep mine or --keep theirs"
            _say(f"Settle these in the window, or with {choices}.")
        _say(f"Saved {count(len(corpus.save(progress)), 'file')}.")
        _check_none_left(corpus)


def run_discard(options: Namespace) -> None:
    with _opened(options) as corpus:
        before = len(corpus.unsaved)
        corpus.discard()
        _check_none_left(corpus)
        _say(f"Discarded the edits to {count(before, 'file')}.")


def run_export(options: Namespace) -> None:
    def warn(dropped: list[str]) -> bool:
        _say(f"This format has no place for {', '.join(dropped)}. The native XML (.xml) holds everything.")
        return True

    with _opened(options) as corpus, _progress() as progress:
        hits = corpus.search(options.query) if options.query is not None else None
        corpus.export(
            options.out,
            options.to,
            documents=options.document,
            hits=hits,
            within=_scope(corpus, options),
            confirm=warn,
            progress=progress,
        )


def _check_query(options: Namespace) -> None:
    """A slip in the query should not have to wait for indexing."""
    if not options.text:
        search.parse(options.query)


def _hits(corpus: Corpus, options: Namespace, progress: Progress) -> Hits:
    flags = {name: getattr(options, name) for name in ("text", *TextOptions._fields)}
    hits = corpus.search(options.query, progress, within=_scope(corpus, options), **flags)
    _clear_line()
    return hits


def _scope(corpus: Corpus, options: Namespace) -> list[Subcorpus]:
    return [_checked(corpus, corpus.subcorpus(description)) for description in options.within]


def _checked(corpus: Corpus, subcorpus: Subcorpus) -> Subcorpus:
    mask, unmatched = subcorpus.select(corpus.view)
    if unmatched and mask.any():
        _say(f"Not in the corpus: {some(unmatched)}")
    return subcorpus


@contextmanager
def _opened(options: Namespace) -> Iterator[Corpus]:
    with _progress() as progress:
        corpus = Corpus(options.path, progress)
    with corpus:
        for problem in corpus.problems:
            _say(str(problem))
        if corpus.skipped and options.command in ("index", "export"):
            _say(f"In no known format, and skipped: {some(corpus.skipped, 5)}")
        if corpus.unsaved and options.command in ("search", "documents", "export"):
            _say(f"This includes unsaved edits to {some(corpus.unsaved)}.")
        yield corpus


def _check_none_left(corpus: Corpus) -> None:
    if corpus.unsaved:
        raise Refused(f"Another corpusgui is editing {some(corpus.unsaved)}. Close it there first.")


@contextmanager
def _then_saved(corpus: Corpus) -> Iterator[None]:
    """Save what the block changes, and nothing else. If that fails, it is as if the command had not run."""
    if corpus.unsaved:
        raise Refused(
            f"There are unsaved edits to {some(corpus.unsaved)}. Save or discard them first:"
            " in the window, or with corpusgui save or corpusgui discard."
        )
    yield
    edited = corpus.unsaved
    try:
        corpus.save()
    except (CorpusError, KeyboardInterrupt) as error:
        if corpus.unsaved == edited:
            with suppress(CorpusError):
                corpus.discard()
        # Once a file has been written, the rest of the change is kept, so that it can still be made whole.
        if corpus.unsaved:
            raise CorpusError(
                f"{str(error) or 'Interrupted.'} The edits to {some(corpus.unsaved)} are kept for corpusgui save."
            ) from None
        raise


@contextmanager
def _progress() -> Iterator[Progress]:
    """One line that is written over, on a terminal only."""

    def show(step: str, share: float | None) -> None:
        print(f"\r\x1b[K{step}{'' if share is None else f' {share:.0%}'}", end="", file=sys.stderr, flush=True)

    try:
        yield Progress(show if sys.stderr.isatty() else None)
    finally:
        _clear_line()


def _clear_line() -> None:
    if sys.stderr.isatty():
        print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def _say(message: str) -> None:
    _clear_line()
    print(message, file=sys.stderr)
