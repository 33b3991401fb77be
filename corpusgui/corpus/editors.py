"""One process edits a file at a time.

An editor holds one lock file for as long as it lives, and the journal names that file for each
corpus file that it has edited. The system releases the lock however the process ends.
"""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from corpusgui.base.errors import Busy, CorpusError, reason
from corpusgui.base.language import tr
from corpusgui.corpus.journal import Journal
from corpusgui.corpus.records import Tracked

if TYPE_CHECKING:
    from filelock import BaseFileLock


class Editor:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._name = f"{os.getpid()}-{os.urandom(6).hex()}.lock"
        self._lock: BaseFileLock | None = None

    def is_taken(self, file: Tracked) -> bool:
        """Whether another editor has the file and is still running."""
        if file.editor in (None, self._name) or not self._path(file.editor).exists():
            return False
        lock = self._acquire(file.editor)
        if lock:
            self._release(lock)
        return lock is None

    def claim(self, file: Tracked) -> None:
        """Inside a transaction, take the file until `close`."""
        if file.editor == self._name:
            return
        if self.is_taken(file):
            process = (file.editor or "").partition("-")[0]
            name = Path(file.path).name
            raise Busy(tr("{} is being edited in another corpusgui (process {}). Close it there first.", name, process))
        self._lock = self._lock or self._acquire(self._name)
        self._journal.set_editor(file.id, self._name)

    def close(self) -> None:
        if self._lock:
            self._release(self._lock)
            self._lock = None

    def _path(self, name: str | None) -> Path:
        return self._journal.path.with_name("editors") / str(name)

    def _acquire(self, name: str | None) -> "BaseFileLock | None":
        from filelock import FileLock, Timeout

        lock = FileLock(self._path(name), thread_local=False)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            return None
        except OSError as error:
            raise CorpusError(tr("Cannot lock {}: {}.", lock.lock_file, reason(error))) from None
        return lock

    def _release(self, lock: "BaseFileLock") -> None:
        lock.release()
        with suppress(OSError):
            Path(lock.lock_file).unlink()
