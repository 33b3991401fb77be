"""Naming the system libraries that Qt's wheel leaves to Linux, when they are missing. This imports no Qt."""

import ctypes
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from corpusgui.base.errors import CorpusError
from corpusgui.base.language import tr

# Each library, with its package on Debian and Ubuntu.
_FOR_IMPORT = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11.so.6": "libx11-6",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libzstd.so.1": "libzstd1",
}
_XCB = {"cursor": 0, "icccm": 4, "image": 0, "keysyms": 1, "randr": 0, "render": 0, "render-util": 0, "shape": 0}
_XCB |= {"shm": 0, "sync": 1, "util": 1, "xfixes": 0, "xkb": 1}
_FOR_X11 = {f"libxcb-{name}.so.{version}": f"libxcb-{name}{version}" for name, version in _XCB.items()}
_FOR_X11 |= {"libX11-xcb.so.1": "libx11-xcb1", "libxkbcommon-x11.so.0": "libxkbcommon-x11-0"}


@contextmanager
def importing_qt() -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        if sys.platform == "linux":
            _require(_FOR_IMPORT)
        raise CorpusError(tr("Qt cannot start, because a system library is missing: {}", error)) from None


def check_display() -> None:
    """Qt aborts if it cannot load its plugin for the display, so this comes first."""
    if sys.platform != "linux":
        return
    chosen = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")
    if chosen == "xcb":
        if not os.environ.get("DISPLAY"):
            raise CorpusError(tr("There is no display to open the window on. See corpusgui --help for the commands."))
        _require(_FOR_IMPORT | _FOR_X11)


def _require(libraries: Mapping[str, str]) -> None:
    missing = {}
    for library in libraries:
        try:
            ctypes.CDLL(library)
        except OSError as error:  # It may be there, and need another that is not.
            name = str(error).partition(":")[0]
            name = name if name in _FOR_IMPORT | _FOR_X11 else library
            missing[name] = (_FOR_IMPORT | _FOR_X11)[name]
    if missing:
        raise CorpusError(
            tr(
                "Qt cannot start without {}. On Debian and Ubuntu, run: sudo apt install {}",
                ", ".join(missing),
                " ".join(missing.values()),
            )
        )
