"""The processes that indexing runs on."""

import gc
import os
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from typing import Any

from corpusgui.base import processes
from corpusgui.base.errors import CorpusError
from corpusgui.base.language import marked, shown, tr

_MOST_WORKERS = 8


class _Inline(Executor):
    """For work too small to be worth starting a process."""

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_result(function(*args, **kwargs))
        return future


@contextmanager
def uncollected() -> Iterator[None]:
    """For work that makes very many containers and no cycles, which the collector would go through again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextmanager
def executor(parallel: bool, most: int = _MOST_WORKERS, job: str = marked("indexing")) -> Iterator[Executor]:
    if not parallel:
        yield _Inline()
        return
    import loky

    pool = processes.pool(min(loky.cpu_count(), most), initializer=_start, initargs=(os.getpid(),))
    try:
        yield pool
    except BrokenExecutor:
        raise CorpusError(
            tr("A process that was {} stopped unexpectedly. Is there enough memory?", shown(job))
        ) from None
    finally:
        pool.shutdown(kill_workers=True)


def _start(parent: int) -> None:
    import signal

    import corpusgui.corpus.reading  # noqa: F401

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle.
    gc.freeze()
    gc.set_threshold(200_000)  # Parsing makes many containers and no cycles.
    processes.leave_with(parent)
