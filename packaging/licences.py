"""Gathering the licence of every file in the app. A file of unknown origin, or a missing text, stops the build."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterable, Sequence
from glob import glob
from importlib import metadata
from pathlib import Path

from contents import is_from_system

_TEXT = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_COMMON = "/usr/share/common-licenses"
_KNOWN = {
    "GPL-3": f"{_COMMON}/GPL-3",
    "LGPL-2.1": f"{_COMMON}/LGPL-2.1",
    "LGPL-3": f"{_COMMON}/LGPL-3",
    "Qt": "/usr/share/doc/libqt6core6*/copyright",
    "ICU": "/usr/share/doc/libicu[0-9]*/copyright",
}
"""Texts that no wheel holds, and where Debian has them. The LGPL 3 is written as additions to the GPL 3."""
_ALSO = {
    "pyside6_essentials": ("LGPL-3", "GPL-3", "Qt", "ICU"),
    "shiboken6": ("LGPL-3", "GPL-3"),
    "lxml": ("LGPL-2.1",),
}
_FROM_SOURCE = ("whoosh", "python-crfsuite", "pydivsufsort")
"""Their wheels lack their own licence, or those of the C libraries inside them."""
_EXCEPTED = ("pyinstaller", "pyinstaller_hooks_contrib", "pyinstaller-hooks-contrib")
"""What they put into an app is under the Apache licence, or has an exception to the GPL for that use."""
_README = """The app holds the following. Each has a folder here with its licence texts.

Qt, PySide6 and Shiboken are used under the LGPL 3, unchanged. They are the shared libraries in the
folders PySide6 and shiboken6, which you may replace. The Qt Company publishes their source.
The GCC runtime libraries in NumPy, SciPy, scikit-learn and pydivsufsort have the GCC Runtime
Library Exception, whose text is in NumPy's folder.

"""


def gather(sources: Iterable[str | None], work: Path, given: Sequence[Path]) -> Path:
    """Returns a new folder of texts. `given` are folders to look in first for those in `_KNOWN`."""
    owners = {os.path.realpath(file.locate()): own for own in metadata.distributions() for file in own.files or ()}
    paths = {os.path.realpath(source) for source in sources if source and os.path.isfile(source)}
    texts = {f"Python {sys.version.split()[0]}": _python()}
    for package in {owners[path] for path in paths & owners.keys()}:
        texts[f"{package.name} {package.version}"] = _package(package, work, given)
    ours = Path(__file__).parent, work, Path(sys.base_prefix)
    for path in paths - owners.keys():
        if is_from_system(path) and not Path(path).name.startswith("libpython"):
            name = _debian_package(path)
            texts[name] = _debian(name)
        elif "-packages" in path or not any(Path(path).is_relative_to(folder.resolve()) for folder in ours):
            sys.exit(f"{path} would be in the app, and its licence is not known.")
    return _written(texts, work / "licences")


def _written(texts: dict[str, dict[str, Path]], folder: Path) -> Path:
    if lacking := [name for name, own in texts.items() if not own]:
        sys.exit(f"No licence text was found for {', '.join(lacking)}.")
    shutil.rmtree(folder, ignore_errors=True)
    for name, own in texts.items():
        for place, source in own.items():
            (target := folder / name.split()[0] / place).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
    (folder / "README.txt").write_text(_README + "\n".join(sorted(texts, key=str.lower)) + "\n", "utf-8")
    return folder


def _python() -> dict[str, Path]:
    places = Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt")
    return {path.name: path for path in places if path.is_file()}


def _package(package: metadata.Distribution, work: Path, given: Sequence[Path]) -> dict[str, Path]:
    name = package.name.lower()
    if name not in _EXCEPTED and _is_gpl(package):
        sys.exit(f"{package.name} is under the GPL, and cannot be in the app.")
    texts = {
        re.sub(r".*-info/(licenses/)?", "", str(file)): Path(str(file.locate()))
        for file in package.files or ()
        if _TEXT.search(file.name) and not file.suffix.startswith(".py")
    }
    if name in _FROM_SOURCE:
        texts |= _in_source(f"{name}=={package.version}", work)
    return texts | {text: _known(text, given) for text in _ALSO.get(name, ())}


def _is_gpl(package: metadata.Distribution) -> bool:
    """Whether that is the only licence on offer."""
    about = package.metadata
    stated = about.get("License-Expression") or about.get("License", "").partition("\n")[0]
    classes = [line for line in about.get_all("Classifier", []) if line.startswith("License")]
    offers = stated.split(" OR ") if about.get("License-Expression") else classes or [stated]
    return all(re.search(r"\bA?GPL|(GNU|Affero) General Public", offer) for offer in offers)


def _known(name: str, given: Sequence[Path]) -> Path:
    for path in (*(folder / name for folder in given), *map(Path, glob(_KNOWN[name]))):
        if path.is_file():
            return path
    sys.exit(f"The licence text {name} is missing. Debian has it as {_KNOWN[name]}. Or give it with --licences.")


def _in_source(requirement: str, work: Path) -> dict[str, Path]:
    if not (folder := work / "sources" / requirement).exists():
        with tempfile.TemporaryDirectory() as fetched:
            options = "--quiet", "--no-deps", "--no-binary", requirement.partition("=")[0], "--dest", fetched
            subprocess.run([sys.executable, "-m", "pip", "download", *options, requirement], check=True)
            shutil.unpack_archive(next(Path(fetched).iterdir()), folder)
    [top] = folder.iterdir()
    return {path.relative_to(top).as_posix(): path for path in top.rglob("*") if _TEXT.match(path.name)}


def _debian_package(path: str) -> str:
    for name in (path, path.removeprefix("/usr")) if shutil.which("dpkg-query") else ():
        if found := subprocess.run(["dpkg-query", "--search", name], capture_output=True, text=True).stdout:
            return found.partition(":")[0]
    sys.exit(f"{path} is in no Debian package, so its licence is not known. Build on Debian or Ubuntu.")


def _debian(package: str) -> dict[str, Path]:
    """Its copyright file, and the common texts that that refers to."""
    if not (own := Path("/usr/share/doc", package, "copyright")).is_file():
        return {}
    common = re.findall(rf"{_COMMON}/[\w.-]*\w", own.read_text("utf-8"))
    return {path.name: path for path in (own, *map(Path, common))}
