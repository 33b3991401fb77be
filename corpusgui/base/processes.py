"""Starting worker processes and other programs."""

import os
import pickle
import shutil
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from corpusgui.base import language, system

NO_CONSOLE = 0x08000000 if system.WINDOWS else 0
"""CREATE_NO_WINDOW, without which Windows opens a console for each program that the window starts."""

_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "LOKY_MAX_MEMORY_LEAK_SIZE": str(1 << 40), "PYTHONSAFEPATH": "1"}
"""Without the last, a new Python imports modules from the current folder, which may be a corpus's."""
_STARTING = threading.Lock()


def pool(count: int, initializer: Callable[..., object] = int, initargs: tuple[Any, ...] = ()) -> Any:
    """An executor whose workers are already starting.

    Unlike multiprocessing, loky does not run the user's script again in each worker, and can stop them.
    """
    import loky

    with _STARTING:  # loky's resource trackers start with the first pool, and take no environment but ours.
        before = os.environ.get("PYTHONSAFEPATH")
        os.environ["PYTHONSAFEPATH"] = "1"
        try:
            given = language.installed(), pickle.dumps((initializer, initargs))
            executor = loky.ProcessPoolExecutor(count, env=_ENVIRONMENT, initializer=_start, initargs=given)
            executor.submit(int)
        finally:
            del os.environ["PYTHONSAFEPATH"]
            os.environ.update({} if before is None else {"PYTHONSAFEPATH": before})
    return executor


def _start(lookup: language.Lookup | None, rest: bytes) -> None:
    """`rest` is unpickled here, because that imports modules, and the language must be set before them."""
    language.install(lookup)
    initializer, arguments = pickle.loads(rest)
    initializer(*arguments)


def leave_with(parent: int) -> None:
    """In a worker: end when the parent does, however it does, and take along whatever was started from here."""
    threading.Thread(target=_outlive, args=(parent,), daemon=True).start()


def _outlive(parent: int) -> None:
    if system.WINDOWS:  # A process there keeps the id of a parent that has ended, and is in no group.
        import psutil

        with suppress(psutil.Error):
            psutil.Process(parent).wait()
        for child in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                child.kill()
    else:
        while os.getppid() == parent:
            time.sleep(0.2)
        if os.getpgrp() == os.getpid():
            os.killpg(0, signal.SIGKILL)
    os._exit(1)


def program(name: str) -> str | None:
    """One on PATH. Never one in the current folder, which may be a corpus's, and where Windows would look first."""
    folders, file = filter(os.path.isabs, os.get_exec_path()), name + ".exe" * system.WINDOWS
    return next(filter(None, (shutil.which(os.path.join(folder, file)) for folder in folders)), None)
