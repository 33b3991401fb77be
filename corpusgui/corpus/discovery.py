"""Listing the files of a corpus, in corpus order."""

import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from corpusgui.base import project, workspace
from corpusgui.base.errors import CorpusError, reason
from corpusgui.base.files import Signature, is_link, resolved, signature, signature_of
from corpusgui.base.language import tr
from corpusgui.base.wording import some
from corpusgui.corpus.settings import DEFAULTS, Rules, Settings
from corpusgui.corpus.workers import uncollected
from corpusgui.formats import source
from corpusgui.formats.registry import FORMATS
from corpusgui.formats.settings import Reading


class Listed(NamedTuple):
    name: str
    """The path from the corpus folder."""
    path: str
    """The absolute path, with links resolved."""
    signature: Signature
    reading: Reading
    error: str = ""


def list_files(root: Path, settings: Settings = DEFAULTS) -> list[Listed]:
    """Hidden files and editors' backups are not listed, and a file with several names is listed once."""
    try:
        status = root.stat()
        rules = Rules(project.of(root), settings)
        if stat.S_ISDIR(status.st_mode):
            seen = {
                str(root),
                str(resolved(workspace.cache_folder())),
                str(resolved(workspace.data_folder())),
            }
            with uncollected():
                return list(_walk(str(root), str(root), "", seen, rules))
        if not stat.S_ISREG(status.st_mode):
            raise CorpusError(tr("{} is not a file or a folder.", root))
        return [
            Listed(
                _shown(path.relative_to(root.parent).as_posix()),
                str(path),
                signature(path),
                rules.reading(str(path), True),
            )
            for path in (root, *_included(root))
        ]
    except OSError as error:
        raise CorpusError(tr("Cannot open {}: {}.", root, reason(error))) from None


def _walk(folder: str, way: str, prefix: str, seen: set[str], rules: Rules) -> Iterator[Listed]:
    """`way` is the folder as it was reached, through any links: patterns are written for that."""
    with os.scandir(folder) as found:
        entries = sorted(found, key=lambda entry: entry.name)
    if prefix and any(entry.name == project.NAME for entry in entries):
        rules = Rules(project.of(Path(way)), rules.settings)
    for entry in entries:
        if entry.name.startswith((".", "#")) or entry.name.endswith("~") or entry.name in ("__MACOSX", project.NAME):
            continue
        path, reached = str(resolved(entry.path)) if is_link(entry) else entry.path, way + os.sep + entry.name
        if path in seen or rules.excludes(reached):
            continue
        name = prefix + _shown(entry.name)
        try:
            status = os.stat(entry.path)  # On Windows, the entry's own has no inode.
            if stat.S_ISDIR(status.st_mode):
                seen.add(path)
                yield from _walk(path, reached, f"{name}/", seen, rules)
            elif stat.S_ISREG(status.st_mode) and rules.includes(reached):
                seen.add(path)
                yield Listed(name, path, signature_of(status), rules.reading(reached))
        except OSError as error:
            yield Listed(name, path, (0, 0, 0, 0), Reading(), reason(error))


def _shown(name: str) -> str:
    """A name that is not in the system's encoding must still be fit to show."""
    return name if name.isascii() else name.encode(errors="replace").decode()


def _included(root: Path) -> list[Path]:
    """The files that a TEI corpus root names with XInclude, as far as they lie in its own folder."""
    head, wide, _ = source.head(root)
    if b"teiCorpus" not in head or wide:  # Most files are opened without importing lxml.
        return []
    from corpusgui.formats import tei, xmlscan

    if xmlscan.root_name(head) != "teiCorpus":
        return []
    paths = {resolved(root.parent / name) for name in tei.included_files(source.contents(root, wide))}
    return sorted(path for path in paths - {root} if path.is_relative_to(root.parent) and path.is_file())


def why_empty(path: Path, skipped: Sequence[str]) -> str:
    """What to tell someone who opened a file or a folder that holds no sentence."""
    from corpusgui.formats import xmlscan

    said = tr("No sentences were found in {}.", path)
    for name in skipped[:100]:
        with suppress(OSError):
            if xmlscan.root_name(source.head(path / name if path.is_dir() else path)[0]):
                return tr("{} No preset fits the XML of {}: corpusgui map proposes a mapping.", said, name)
    if not skipped:
        return said
    known = ", ".join(FORMATS)
    return tr(
        "{} In no known format: {}. For raw text, use corpusgui analyse. Otherwise name one with --from ({}).",
        said,
        some(skipped),
        known,
    )
