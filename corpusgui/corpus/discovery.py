"""Listing the files of a corpus, in corpus order."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from corpusgui.base import workspace
from corpusgui.base.errors import CorpusError, reason
from corpusgui.base.files import Signature, resolved, signature_of
from corpusgui.formats import source, tei, xmlscan


class Listed(NamedTuple):
    name: str
    """The path from the corpus folder."""
    path: str
    """The absolute path, with links resolved."""
    signature: Signature
    error: str = ""


def list_files(root: Path) -> list[Listed]:
    """Hidden files and editors' backups are not listed, and a file with several names is listed once."""
    try:
        status = root.stat()
        if stat.S_ISDIR(status.st_mode):
            seen = {
                str(root),
                str(workspace.cache_folder().resolve()),
                str(workspace.data_folder().resolve()),
            }
            return list(_walk(str(root), "", seen))
        if not stat.S_ISREG(status.st_mode):
            raise CorpusError(f"{root} is not a file or a folder.")
        return [Listed(_shown(root.name), str(root), signature_of(status)), *_included(root)]
    except OSError as error:
        raise CorpusError(f"Cannot open {root}: {reason(error)}.") from None


def _walk(folder: str, prefix: str, seen: set[str]) -> Iterator[Listed]:
    with os.scandir(folder) as found:
        entries = sorted(found, key=lambda entry: entry.name)
    for entry in entries:
        if entry.name.startswith((".", "#")) or entry.name.endswith("~") or entry.name == "__MACOSX":
            continue
        path = os.path.realpath(entry.path) if entry.is_symlink() else entry.path
        if path in seen:
            continue
        seen.add(path)
        name = prefix + _shown(entry.name)
        try:
            status = entry.stat()
            if stat.S_ISDIR(status.st_mode):
                yield from _walk(path, f"{name}/", seen)
            elif stat.S_ISREG(status.st_mode):
                yield Listed(name, path, signature_of(status))
        except OSError as error:
            yield Listed(name, path, (0, 0, 0, 0), reason(error))


def _shown(name: str) -> str:
    """A name that is not in the system's encoding must still be fit to show."""
    return name.encode(errors="replace").decode()


def _included(root: Path) -> list[Listed]:
    """The files that a TEI corpus root names with XInclude, as far as they lie in its own folder."""
    head, wide = source.head(root)
    if xmlscan.root_name(head) != "teiCorpus" or wide:
        return []
    paths = {resolved(root.parent / name) for name in tei.included_files(source.contents(root, wide))}
    inside = sorted(path for path in paths - {root} if path.is_relative_to(root.parent) and path.is_file())
    return [Listed(p.relative_to(root.parent).as_posix(), str(p), signature_of(p.stat())) for p in inside]
