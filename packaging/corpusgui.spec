# PyInstaller's recipe for all three systems. build.py runs it. Only the Linux build has been tested.
import sys
from importlib import resources
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules
from PySide6.QtGui import QGuiApplication, QIcon

import corpusgui
from corpusgui.cli.desktop import FILE_TYPES

sys.path.insert(0, SPECPATH)
import contents
import licences


def icon(extension):
    path = str(Path(workpath, f"corpusgui.{extension}"))
    image = QIcon(str(resources.files("corpusgui.resources") / "icon.svg")).pixmap(256 if extension == "ico" else 512)
    if not image.save(path):
        sys.exit(f"Cannot write {path}.")
    return path


qt = QGuiApplication(["icons", "-platform", "offscreen"])
icons = {"win32": icon("ico"), "darwin": icon("icns")}
found = Analysis(
    [str(Path(SPECPATH, "launcher.py"))],
    # These import their own modules by name.
    hiddenimports=[name for package in ("corpusgui", "loky", "whoosh", "fugashi", "ipadic") for name in collect_submodules(package)],
    datas=[file for package in ("corpusgui", "ipadic") for file in collect_data_files(package)],
    binaries=[(str(file), "pydivsufsort") for file in resources.files("pydivsufsort").iterdir() if "divsufsort" in file.name and file.suffix != ".py"],
    excludes=contents.LEFT_OUT,
)
binaries, datas = contents.trimmed(found.binaries, found.datas)
sources = [source for _, source, kind in [*found.scripts, *found.pure, *binaries, *datas] if kind != "SYMLINK"]
texts = licences.gather(sources, Path(workpath), [Path(folder) for folder in sys.argv[1:]])
datas += [(f"licences/{file.relative_to(texts)}", str(file), "DATA") for file in texts.rglob("*") if file.is_file()]

# On Windows a program either has a console or has none, so there are two.
consoles = {"corpusgui": True, "corpusguiw": False} if sys.platform == "win32" else {"corpusgui": sys.platform == "linux"}
code = PYZ(found.pure)
programs = [
    EXE(code, found.scripts, exclude_binaries=True, name=name, console=console, icon=icons.get(sys.platform))
    for name, console in consoles.items()
]
folder = COLLECT(*programs, binaries, datas, name="corpusgui")

if sys.platform == "darwin":
    types = [{"CFBundleTypeName": title, "CFBundleTypeExtensions": list(own)} for title, own in FILE_TYPES.items()]
    types.append({"CFBundleTypeName": "XML or folder", "LSItemContentTypes": ["public.xml", "public.folder"], "LSHandlerRank": "Alternate"})
    BUNDLE(
        folder,
        name="corpusgui.app",
        icon=icons["darwin"],
        bundle_identifier="corpusgui",
        version=corpusgui.__version__,
        info_plist={
            "CFBundleDocumentTypes": [{"CFBundleTypeRole": "Editor", **own} for own in types],
            "CFBundleLocalizations": ["en", "ja"],
        },
    )
