"""What the app leaves out of all that PyInstaller finds."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path

Entry = tuple[str, str, str]
"""The place in the app, the source, and the kind."""

LEFT_OUT = [
    *("readline", "dbm", "udtools"),  # These are under the GPL, or link to what is.
    *(
        "curses",
        "tkinter",
        "setuptools",
        "pkg_resources",
        "distutils",
        "_distutils_hack",
        "pandas",
        "PySide6.QtNetwork",
    ),
]
_PLUGINS = re.compile(
    r"(lib)?q(xcb|wayland|offscreen|windows|cocoa|svg|svgicon|xdgdesktopportal|macstyle|modernwindowsstyle)\."
    r"|lib(compose|ibus)platforminputcontextplugin|libxdg-shell|libbradient|libadwaita"
)
_QT = re.compile(r"(lib)?Qt6?(Core|Gui|Widgets|Svg|DBus|OpenGL|XcbQpa|WaylandClient)\b")
_FROM_SYSTEM = re.compile(
    r"lib(python|bz2|crypto|expat|ffi|lzma|mpdec|sqlite3|ssl|uuid|xkbcommon"
    r"|xcb-(cursor|icccm|image|keysyms|render-util|shape|util|xkb))"
)
"""Every Linux desktop has the others, and its graphics drivers and fonts need its own versions of them."""


def is_from_system(source: str) -> bool:
    return sys.platform == "linux" and "-packages" not in source and bool(re.match(r"lib.*\.so", Path(source).name))


def trimmed(binaries: Sequence[Entry], datas: Sequence[Entry]) -> tuple[list[Entry], list[Entry]]:
    return [entry for entry in binaries if _is_wanted(*entry)], [entry for entry in datas if _is_wanted(*entry)]


def _is_wanted(place: str, source: str, kind: str) -> bool:
    path = Path(source if kind == "SYMLINK" else place)
    if kind != "SYMLINK" and is_from_system(source):
        return bool(_FROM_SYSTEM.match(path.name))
    if "PySide6" not in path.parts:
        return not path.as_posix().startswith("sklearn/datasets/")
    if "plugins" in path.parts:
        return bool(_PLUGINS.match(path.name))
    if "translations" in path.parts:
        return path.name == "qtbase_ja.qm"
    # Some of Qt's other modules are under the GPL alone, such as its virtual keyboard.
    return all(_QT.match(part) for part in path.parts if re.match("(lib)?Qt.", part))
