"""The app's entry point. The app is also the Python that loky starts its workers and resource trackers with."""

import os
import re
import runpy
import sys
from importlib import import_module

from corpusgui.cli import streams

_TRACKER = re.compile(r"from ((?:loky\.backend|multiprocessing)\.resource_tracker) import main; ?main\((\d+).*\)")
_WORKER = "loky.backend.popen_loky_posix"


def main() -> int:
    # Other programs, such as git, must not load the app's libraries. A copy of the app then sets its own path again.
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if before := os.environ.pop("LD_LIBRARY_PATH_ORIG", ""):
            os.environ["LD_LIBRARY_PATH"] = before
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    streams.prepare()
    match sys.argv[1:]:
        case [*_, "-c", code] if tracker := _TRACKER.fullmatch(code):
            import_module(tracker[1]).main(int(tracker[2]))
        case ["-m", module, *_] if module == _WORKER:
            del sys.argv[1:3]
            runpy.run_module(_WORKER, run_name="__main__")
        case ["--multiprocessing-fork", handle]:  # On Windows. loky leaves out the parent, whose handle this is.
            import_module("loky.backend.popen_loky_win32").main(int(handle), os.getppid())
        case _:
            return import_module("corpusgui.cli.main").main()
    return 0


if __name__ == "__main__":
    sys.exit(main())
