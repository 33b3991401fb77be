"""A running analyser: a process that can be waited for, timed and stopped, with all that it has started."""

import os
import signal
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import suppress
from importlib import import_module
from typing import Any, Self

from corpusgui.assist.analyser_text import LONGEST_JAPANESE, Passage
from corpusgui.assist.analysers import JAPANESE, Analyser, named
from corpusgui.base import processes, system
from corpusgui.base.errors import Cancelled, CorpusError, Malformed
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import bare
from corpusgui.model.sentence import Sentence
from corpusgui.model.text import spaces_after, spelled, written_words

TIMEOUT = 300.0
"""Seconds for one batch."""


class Running:
    """The process starts on first use, and again after a failure. Calls from several threads take turns."""

    def __init__(self, analyser: str | Analyser, timeout: float = TIMEOUT) -> None:
        self.analyser = named(analyser) if isinstance(analyser, str) else analyser
        self._timeout = timeout
        self._lock = threading.Lock()
        self._closed = False
        self._pool: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._closed = True
        with self._lock:
            self._stop()

    def passages(self, passages: Sequence[Passage], whole: bool, progress: Progress) -> tuple[list[Sentence], set[str]]:
        """Their sentences, and what those could not keep. Raises Malformed with the line at which it failed."""
        return self._call(passages[0].line, progress, "analyse", passages, whole)

    def reanalyse(self, sentence: Sentence, progress: Progress | None = None) -> Sentence:
        """The analyser's own version of a sentence, from its text alone."""
        text = Passage(1, spelled(sentence)).plain
        if not text or (self.analyser.language == JAPANESE and len(text) > LONGEST_JAPANESE):
            raise CorpusError(tr("{} takes a sentence of 1 to {:,} characters.", self.analyser.title, LONGEST_JAPANESE))
        found, _ = self._ask(progress, "analyse", [Passage(1, text)], True)
        if len(found) > 1:
            raise CorpusError(tr("{} made several sentences of this one.", self.analyser.title))
        return found[0]

    def alternatives(
        self, sentence: Sentence, start: int, end: int, most: int = 20, progress: Progress | None = None
    ) -> list[Sentence]:
        """MeCab's n-best analyses of some tokens, best first, each as a sentence of just those."""
        if self.analyser.engine != "mecab":
            raise CorpusError(tr("{} gives one analysis only. MeCab gives several.", self.analyser.title))
        before, text, after = _parts(sentence, start, end)
        if not Passage(1, text).plain or len(text) > LONGEST_JAPANESE:
            raise CorpusError(tr("Select words of 1 to {:,} characters.", LONGEST_JAPANESE))
        return self._ask(progress, "alternatives", before, text.strip(), after, most)

    def failure(self, error: Malformed) -> str:
        return tr(
            "{} failed: {}",
            self.analyser.title,
            error.cause if error.cause[-1] in "?？" else tr("{}.", bare(error.cause)),
        )

    def _ask(self, progress: Progress | None, *call: Any) -> Any:
        try:
            return self._call(1, progress or Progress(), *call)
        except Malformed as error:
            raise CorpusError(self.failure(error)) from None

    def _call(self, line: int, progress: Progress, function: str, *arguments: Any) -> Any:
        with self._lock:
            try:
                self._check(progress)
                if not self._pool:
                    self._start(progress)
                return self._result(self._pool.submit(_run, function, self.analyser, *arguments), progress)
            except BaseException as error:
                self._stop()
                if isinstance(error, Cancelled | Malformed) or not isinstance(error, CorpusError | BrokenExecutor):
                    raise
                raise Malformed(str(error) if isinstance(error, CorpusError) else tr("it crashed"), line) from None

    def _start(self, progress: Progress) -> None:
        # An empty folder, since analysers read settings and models from the current one.
        self._folder, self._group = tempfile.TemporaryDirectory(prefix="corpusgui-", ignore_cleanup_errors=True), 0
        self._pool = processes.pool(1)
        self._group = self._result(self._pool.submit(_settle, os.getpid(), self._folder.name), progress, TIMEOUT)

    def _stop(self) -> None:
        if self._pool:
            if self._group:
                with suppress(OSError):
                    os.killpg(self._group, signal.SIGKILL)
            self._pool.shutdown(kill_workers=True)
            self._pool = None
            self._folder.cleanup()

    def _result(self, future: Future[Any], progress: Progress, timeout: float = 0) -> Any:
        deadline = time.monotonic() + (timeout or self._timeout)
        while not wait([future], 0.05).done:
            self._check(progress)
            if time.monotonic() > deadline:
                raise CorpusError(tr("it gave no answer in {:g} seconds, and was stopped", timeout or self._timeout))
        return future.result()

    def _check(self, progress: Progress) -> None:
        progress.check()
        if self._closed:
            raise Cancelled


def _parts(sentence: Sentence, start: int, end: int) -> Iterator[str]:
    """The text of some tokens, and of the word on either side."""
    spaces, written = spaces_after(sentence), written_words(sentence)
    for first, last in (start - 1, start), (start, end), (end, end + 1):
        yield "".join(word + " " * spaces[own_end - 1] for at, own_end, word in written if first <= at < last)


def _settle(parent: int, folder: str) -> int:
    """Returns the group that this process and its children are in, or 0 where the system has no groups."""
    os.chdir(folder)
    for stream in 1, 2:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    if not system.WINDOWS:
        os.setsid()
    processes.leave_with(parent)
    return 0 if system.WINDOWS else os.getpid()


def _run(function: str, *arguments: Any) -> Any:
    try:
        return getattr(import_module("corpusgui.assist.analyser_engines"), function)(*arguments)
    except CorpusError:
        raise
    except Exception as error:  # A library's errors are its own, and may not even unpickle.
        raise CorpusError(" ".join(f"{type(error).__name__}: {error}".split())[:400]) from None
