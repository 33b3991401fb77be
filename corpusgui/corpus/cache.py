"""A corpus's catalog and index in the user's cache folder.

Files there are written once and never changed. `current.json` names those in use, with the
signature that each had when it was written, so damage to any of them shows without reading them.
A segment's suffix arrays are added later, look after themselves, and go when the segment does.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

import corpusgui
from corpusgui.base import files, language, workspace
from corpusgui.base.errors import CorpusError, reason
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.corpus import checkpoints, indexing
from corpusgui.corpus.catalog import Catalog, Problem
from corpusgui.corpus.discovery import Listed
from corpusgui.corpus.indexing import Stored
from corpusgui.corpus.workers import uncollected
from corpusgui.formats.settings import Reading
from corpusgui.index import arrays, suffixes
from corpusgui.index.index import Index
from corpusgui.index.layout import Layout
from corpusgui.index.segment import Segment

_VERSION = [5, corpusgui.__version__]
"""Any release may read files differently, so each builds its own index."""
LOCK, ROOT = "lock", "root"


@lru_cache(maxsize=64)
def _digest(reading: Reading) -> str:
    return hashlib.sha256(json.dumps(reading).encode()).hexdigest()[:16]


def root_of(folder: Path) -> str:
    """The corpus that a folder of the cache is for, as text that is fit to show; or else the folder's own name."""
    try:
        return (folder / ROOT).read_text("utf-8", "replace")
    except OSError:
        return folder.name


class Cache:
    def __init__(self, root: Path) -> None:
        self._root = root
        self.folder = workspace.cache_folder() / hashlib.sha256(os.fsencode(root)).hexdigest()[:24]
        self._signatures: dict[str, list[int]] = {}
        self._readings: dict[str, str] = {}
        """By path, a digest of the settings with which each file was read, where it had any."""

    def up_to_date(self, listed: Sequence[Listed], known: Stored | None, progress: Progress) -> Stored:
        doubted = set(known.catalog.doubted) if known else set()
        readings = {one.path: _digest(one.reading) for one in listed if any(one.reading)}
        stored = known or self._load()
        if stored and not doubted and stored.matches(listed) and readings == self._readings:
            return stored
        held = self._readings
        try:
            with self._locked(progress):
                # Another process may have done the work.
                stored = self._load() or known or indexing.nothing()
                stored = stored.doubting(doubted, {path for path, _ in readings.items() ^ self._readings.items()})
                if not stored.matches(listed):
                    stored = self._write(indexing.update(stored, listed, self.folder, progress), readings)
                held = readings
                return stored
        except OSError as error:
            raise CorpusError(tr("Cannot write the index in {}: {}.", self.folder, reason(error))) from None
        finally:  # They must stay those of the state that the caller holds.
            self._readings = held

    def keep(self, stored: Stored) -> Stored:
        """Remember the state after a save. If that fails, the next opening reads the saved files again."""
        with suppress(OSError, CorpusError), self._locked(Progress()):
            return self._write(stored._replace(index=stored.index.folded(lambda segment: True)), self._readings)
        return stored

    def is_damaged(self) -> bool:
        """Whether a file in use was written to. One that was deleted is still whole in memory."""
        for name, signature in self._signatures.items():
            with suppress(OSError):
                if not self._is_intact(name, signature):
                    return True
        return False

    @uncollected()
    def _load(self) -> Stored | None:
        try:
            version, signatures, readings, wording = json.loads((self.folder / "current.json").read_bytes())
            if version != _VERSION or not all(self._is_intact(*entry) for entry in signatures.items()):
                return None
            catalog_name, *segment_names = signatures
            (rows, repeated), stored = arrays.read(self.folder / catalog_name)
            segments = [Segment.read(self.folder / name) for name in segment_names]
            index = Index(segments, Layout(*(stored.pop(f"layout {name}") for name in Layout._fields)))
        except (OSError, ValueError, TypeError, AttributeError, LookupError, RecursionError):
            return None
        self._signatures, self._readings = signatures, readings
        loaded = Stored(Catalog.load(rows, stored), index, repeated and Problem(*repeated))
        return loaded if wording == language.sample() else loaded.to_reword()

    def _write(self, stored: Stored, readings: dict[str, str]) -> Stored:
        segments = [self._on_disk(segment) for segment in stored.index.segments]
        layout = {f"layout {name}": array for name, array in stored.index.layout._asdict().items()}
        path = indexing.new_segment_path(self.folder).with_suffix(".catalog")
        with files.durable(path, like=path) as file:
            arrays.write(file, [stored.catalog.files, stored.repeated], {**stored.catalog.stored, **layout})
        names = [path.name, *(segment.file for segment in segments)]
        signatures = {name: self._signatures.get(name) or list(files.signature(self.folder / name)) for name in names}
        shutil.rmtree(self.folder / checkpoints.FOLDER, ignore_errors=True)
        with files.replacing(self.folder / "current.json") as file:
            file.write(json.dumps([_VERSION, signatures, readings, language.sample()]).encode())
        self._signatures = signatures
        self._sweep({*names, "current.json", LOCK, ROOT})
        return stored._replace(index=Index(segments, stored.index.layout))

    def _sweep(self, kept: Collection[str]) -> None:
        with suppress(OSError):
            for unused in self.folder.iterdir():
                if suffixes.owner(unused.name) in kept:
                    continue
                if unused.is_dir():
                    shutil.rmtree(unused, ignore_errors=True)
                else:
                    with suppress(OSError):  # Windows keeps a file that another process has mapped.
                        unused.unlink()

    def _on_disk(self, segment: Segment) -> Segment:
        if segment.file and (self.folder / segment.file).exists():
            return segment
        path = indexing.new_segment_path(self.folder)
        with files.durable(path, like=path) as file:
            segment.write(file)
        return Segment.read(path)

    def _is_intact(self, name: str, signature: list[int]) -> bool:
        return list(files.signature(self.folder / name)) == signature

    @contextmanager
    def _locked(self, progress: Progress) -> Iterator[None]:
        workspace.cache_folder()
        self.folder.mkdir(exist_ok=True)
        before = {"current.json", LOCK, ROOT}
        with files.locked(self.folder / LOCK, progress.report):
            try:
                (self.folder / ROOT).write_bytes(os.fsencode(self._root))
                before.update(os.listdir(self.folder))
                yield
            except BaseException as error:  # On a full disk, half an index must not stay.
                kept = {*before, *self._signatures} - {checkpoints.FOLDER}
                self._sweep(kept if isinstance(error, OSError) else {*kept, checkpoints.FOLDER})
                raise
