"""Starting worker processes."""

import os
import pickle
import threading
from collections.abc import Callable
from typing import Any

from corpusgui.base import language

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
