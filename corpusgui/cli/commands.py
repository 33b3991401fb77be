"""The commands. Data goes to stdout; progress and messages go to stderr."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from corpusgui.base.errors import CorpusError, Refused
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count, quoted, some
from corpusgui.corpus.corpus import Corpus
from corpusgui.corpus.replacing import Replacement
from corpusgui.model.change import compare
from corpusgui.query import search, tables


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
    search.parse(options.query)  # A slip in the query should not have to wait for indexing.
    with _opened(options) as corpus:
        hits = corpus.search(options.query)
        if options.count:
            print(len(hits))
            return
        if options.sort:
            hits.sort(*options.sort.split(","))
        tables.write(sys.stdout, options.format, *hits.table(), title=options.query)


def run_replace(options: Namespace) -> None:
    if slips := [pair for pair in options.values if "=" not in pair[1:]]:
        raise CorpusError(f"Expected ATTR=VALUE, as in pos=NOUN, found {quoted(slips[0])}.")
    values = dict(pair.split("=", 1) for pair in options.values)
    search.parse(options.query)
    with _opened(options) as corpus, _progress() as progress:
        if options.dry_run:
            changed = corpus.replace(options.query, values, dry_run=True, progress=progress)
        else:
            with _then_saved(corpus):
                changed = corpus.replace(options.query, values, progress=progress)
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
        corpus.export(options.out, options.to, documents=options.document, hits=hits, confirm=warn, progress=progress)


@contextmanager
def _opened(options: Namespace) -> Iterator[Corpus]:
    with _progress() as progress:
        corpus = Corpus(options.path, progress)
    with corpus:
        for problem in corpus.problems:
            _say(str(problem))
        if corpus.skipped and options.command in ("index", "export"):
            _say(f"In no known format, and skipped: {some(corpus.skipped, 5)}")
        if corpus.unsaved and options.command in ("search", "export"):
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
