"""Starting worker processes."""

import os
import threading
from typing import Any

_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "LOKY_MAX_MEMORY_LEAK_SIZE": str(1 << 40), "PYTHONSAFEPATH": "1"}
"""Without the last, a new Python imports modules from the current folder, which may be a corpus's."""
_STARTING = threading.Lock()


def pool(count: int, **options: Any) -> Any:
    """An executor whose workers are already starting.

    Unlike multiprocessing, loky does not run the user's script again in each worker, and can stop them.
    """
    import loky

    with _STARTING:  # loky's resource trackers start with the first pool, and take no environment but ours.
        before = os.environ.get("PYTHONSAFEPATH")
        os.environ["PYTHONSAFEPATH"] = "1"
        try:
            executor = loky.ProcessPoolExecutor(count, env=_ENVIRONMENT, **options)
            executor.submit(int)
        finally:
            del os.environ["PYTHONSAFEPATH"]
            os.environ.update({} if before is None else {"PYTHONSAFEPATH": before})
    return executor
