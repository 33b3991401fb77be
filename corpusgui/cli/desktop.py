"""The command that gives corpusgui a menu entry, an icon and file types on a Linux desktop."""

import os
import re
import sys
from argparse import Namespace

from corpusgui.base import system
from corpusgui.base.errors import CorpusError
from corpusgui.cli.arguments import Commands
from corpusgui.cli.support import say

FILE_TYPES = {
    "CoNLL-U": ("conllu",),
    "CoNLL-X": ("conll", "conllx"),
    "CaboCha": ("cabocha",),
    "KNP": ("knp",),
    "JUMAN": ("juman", "jumanpp"),
    "MeCab": ("mecab",),
    "ChaSen": ("chasen",),
    "Penn brackets": ("ptb", "mrg"),
    "IOB": ("iob",),
    "TEI": ("tei",),
    "TIGER-XML": ("tiger",),
}
"""Without the extensions that other kinds of file have too, such as .xml, .psd and .vrt."""

_ENTRY = """[Desktop Entry]
Type=Application
Name=corpusgui
Comment=Search and correct annotated corpora
Comment[ja]=注釈付きコーパスの検索と修正
Exec={command} open %f
Icon=corpusgui
Categories=Science;
Keywords=corpus;treebank;concordance;
StartupWMClass=corpusgui
MimeType={types};
"""
_TYPE = """  <mime-type type="{name}">
    <comment>{title}</comment>
    <sub-class-of type="text/plain"/>
    <icon name="corpusgui"/>
    {globs}
  </mime-type>
"""


def declare(commands: Commands) -> None:
    help = "add corpusgui and its file types to your Linux desktop"
    add = commands.add("desktop", run_desktop, help, corpus=False).add_argument
    add("--remove", action="store_true", help="take them away again")


def run_desktop(options: Namespace) -> None:
    import subprocess

    import platformdirs

    from corpusgui.base import files, processes

    if system.WINDOWS or system.MACOS:
        raise CorpusError("This is for Linux. On Windows and macOS, installing the desktop app does it.")
    share = platformdirs.user_data_path()
    for name, content in _files().items():
        (share / name).parent.mkdir(parents=True, exist_ok=True)
        if options.remove:
            (share / name).unlink(missing_ok=True)
        else:
            with files.writing_text(share / name) as file:
                file.write(content)
    for name, folder in ("update-mime-database", "mime"), ("update-desktop-database", "applications"):
        if not (found := processes.program(name)) or subprocess.run([found, share / folder]).returncode:
            say(f"{name} did not run, so the file types may not be known yet.")
    say(f"{'Removed corpusgui from' if options.remove else 'Added corpusgui to'} the desktop, in {share}.")


def _files() -> dict[str, str]:
    from importlib import resources

    names = {title: f"text/x-{extensions[0]}" for title, extensions in FILE_TYPES.items()}
    types = "".join(
        _TYPE.format(name=names[title], title=title, globs="".join(f'<glob pattern="*.{one}"/>' for one in extensions))
        for title, extensions in FILE_TYPES.items()
    )
    # With -P, Python imports nothing from the folder that it starts in, which may be a corpus's.
    command = _quoted(os.path.abspath(sys.executable)) + " -P -m corpusgui" * (not system.APP)
    return {
        "applications/corpusgui.desktop": _ENTRY.format(command=command, types=";".join(names.values())),
        "mime/packages/corpusgui.xml": '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">\n{types}</mime-info>\n',
        "icons/hicolor/scalable/apps/corpusgui.svg": (resources.files("corpusgui.resources") / "icon.svg").read_text(
            "utf-8"
        ),
    }


def _quoted(path: str) -> str:
    """A desktop entry escapes an argument once as a shell would, and then again as a string."""
    if re.fullmatch(r"[\w/.+-]+", path):
        return path
    escaped = re.sub(r'["`$\\]', r"\\\g<0>", path).replace("\\", "\\\\").replace("\n", "\\n").replace("%", "%%")
    return f'"{escaped}"'
