"""What the cache takes on the disk, corpus by corpus, and clearing it. No edit is ever kept there."""

import os
import re
import shutil
from collections import defaultdict
from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from corpusgui.base import files, workspace
from corpusgui.corpus import cache

_OF_A_CORPUS = re.compile(r"([0-9a-f]{24})(-documents)?")
_SHARED = re.compile(r"(dictionary|parallel)-[0-9a-f]+\.[\w-]+|parses\.sqlite[\w-]*")
"""Anything else is not ours to delete: CORPUSGUI_HOME may be a folder that had a `cache` already."""


class Usage(NamedTuple):
    corpus: str
    """The path that was opened. It is empty for dictionaries, parses and alignments, which corpora share."""
    bytes: int
    written: datetime
    paths: tuple[Path, ...]


def cache_usage(corpus: str | os.PathLike[str] | None = None) -> list[Usage]:
    """Largest first. With a path, only what was opened at or below it."""
    groups: dict[str, list[Path]] = defaultdict(list)
    for path in workspace.cache_folder().iterdir():
        if own := _OF_A_CORPUS.fullmatch(path.name):
            groups[cache.root_of(path.with_name(own[1]))].append(path)
        elif _SHARED.fullmatch(path.name):
            groups[""].append(path)
    above = None if corpus is None else files.resolved(corpus)
    found = (_usage(*group) for group in groups.items() if not above or Path(group[0]).is_relative_to(above))
    return sorted((usage for usage in found if usage.bytes), key=lambda usage: -usage.bytes)


def clear_cache(corpus: str | os.PathLike[str] | None = None) -> int:
    """Returns the bytes that were freed."""
    return sum(map(clear, cache_usage(corpus)))


def clear(usage: Usage) -> int:
    """An index that is being written stays, as do, on Windows, the files that a running corpusgui has open."""
    from filelock import FileLock, Timeout

    for path in usage.paths:
        with suppress(OSError, Timeout), ExitStack() as locked:
            if path.is_dir():
                locked.enter_context(FileLock(path / cache.LOCK, timeout=0))
            for own in [path] if path.is_file() else path.iterdir():
                if own.is_dir():
                    shutil.rmtree(own, ignore_errors=True)
                elif own.name not in (cache.LOCK, cache.ROOT):  # Another process may be waiting on this very lock.
                    own.unlink()
    return usage.bytes - _usage(usage.corpus, list(usage.paths)).bytes


def _usage(corpus: str, paths: list[Path]) -> Usage:
    size, latest = 0, 0.0
    for path in (own for top in paths for own in (top, *top.rglob("*"))):
        with suppress(OSError):
            if path.is_file() and path.name != cache.ROOT:
                size, latest = size + (status := path.stat()).st_size, max(latest, status.st_mtime)
    return Usage(corpus, size, datetime.fromtimestamp(int(latest)), tuple(paths))
