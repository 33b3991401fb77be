"""What the commands share: opening, progress, messages, and saving at the end."""

import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np

from corpusgui.base import system
from corpusgui.base.errors import CorpusError, Refused
from corpusgui.base.progress import Progress
from corpusgui.base.wording import quoted, some
from corpusgui.corpus.corpus import Corpus
from corpusgui.corpus.settings import Settings
from corpusgui.corpus.subcorpora import Subcorpus
from corpusgui.query import search
from corpusgui.query.hits import Hits
from corpusgui.query.rawtext import TextOptions

_ABOUT_EDITS = ("info", "save", "discard", "diff", "history", "compare", "replace", "enhance", "undo", "redo", "revert")


def check_query(options: Namespace) -> None:
    """A slip in the query should not have to wait for indexing."""
    if not options.text:
        search.parse(options.query)


def hits_of(corpus: Corpus, options: Namespace, progress: Progress) -> Hits:
    flags = {name: getattr(options, name) for name in ("text", *TextOptions._fields)}
    hits = corpus.search(options.query, progress, within=scope_of(corpus, options), **flags)
    clear_line()
    return hits


def scope_of(corpus: Corpus, options: Namespace) -> list[Subcorpus]:
    return [checked(corpus, corpus.subcorpus(description)) for description in options.within]


def checked(corpus: Corpus, subcorpus: Subcorpus) -> Subcorpus:
    mask, unmatched = subcorpus.select(corpus.view)
    if unmatched and mask.any():
        say(f"Not in the corpus: {some(unmatched)}")
    return subcorpus


def sentences_named(corpus: Corpus, name: str) -> list[int]:
    """Those with this id, or else the Nth for @N."""
    if numbers := [n for n, own in enumerate(corpus.view.index.names(np.arange(len(corpus)))) if own == name and own]:
        return numbers
    if name[:1] == "@" and name[1:].isdecimal() and len(name) < 12 and 0 < int(name[1:]) <= len(corpus):
        return [int(name[1:]) - 1]
    raise CorpusError(f"No sentence has the id {quoted(name)}. By place, they are @1 to @{len(corpus)}.")


def settings_of(options: Namespace) -> Settings:
    return Settings(
        options.encoding, options.columns, options.from_format, options.include_files, options.exclude_files
    )


@contextmanager
def opened(options: Namespace) -> Iterator[Corpus]:
    with shown_progress() as progress:
        corpus = Corpus(options.path, progress, settings_of(options))
    with corpus:
        for problem in corpus.problems:
            say(str(problem))
        if corpus.skipped and options.command in ("index", "export"):
            say(f"In no known format, and skipped: {some(corpus.skipped, 5)}")
        check_output(corpus, options)
        if corpus.unsaved and options.command not in _ABOUT_EDITS:
            say(f"This includes unsaved edits to {some(corpus.unsaved)}.")
        yield corpus


def check_output(corpus: Corpus, options: Namespace) -> None:
    if getattr(options, "output", None) is not None:
        corpus.numbering.check_output(Path(options.output))


def check_none_left(corpus: Corpus) -> None:
    if corpus.unsaved:
        raise Refused(f"Another corpusgui is editing {some(corpus.unsaved)}. Close it there first.")


@contextmanager
def then_saved(corpus: Corpus) -> Iterator[None]:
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


_ERASE = f"\r{'':79}\r" if system.WINDOWS else "\r\x1b[K"
"""The classic console of Windows prints escape codes as they are."""


@contextmanager
def shown_progress() -> Iterator[Progress]:
    """One line that is written over, on a terminal only."""

    def show(step: str, share: float | None) -> None:
        print(f"{_ERASE}{step}{'' if share is None else f' {share:.0%}'}", end="", file=sys.stderr, flush=True)

    try:
        yield Progress(show if sys.stderr.isatty() else None)
    finally:
        clear_line()


def say_dropped(out: str, dropped: Sequence[str]) -> None:
    if dropped:
        say(f"The format of {out} has no place for {some(dropped, 30)}.")


def clear_line() -> None:
    if sys.stderr.isatty():
        print(_ERASE, end="", file=sys.stderr, flush=True)


def say(message: str) -> None:
    clear_line()
    print(message, file=sys.stderr)
