"""Writing files so that a crash leaves either the old one or the new one."""

import hashlib
import io
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TextIO

from corpusgui.base.errors import CorpusError, reason
from corpusgui.base.language import tr

Signature = tuple[int, int, int, int]


def signature(path: str | Path) -> Signature:
    """What changes whenever a file does. The change time also shows writes that keep the modification time."""
    return signature_of(os.stat(path))


def signature_of(status: os.stat_result) -> Signature:
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino


def resolved(path: str | os.PathLike[str]) -> Path:
    """Unlike `Path.resolve`, this leaves a loop of links for the next system call to report."""
    return Path(os.path.realpath(path))


def digest(path: str | Path) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def is_read_only(path: Path) -> bool:
    """Also true for the superuser if nobody has the right to write: that mark is the owner's wish."""
    return not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))


def temporary_beside(path: Path) -> Path:
    """A new name in the same folder. It is hidden, so it is never read as part of a corpus."""
    return path.with_name(f".corpusgui-{os.urandom(8).hex()}.tmp")


@contextmanager
def durable(path: Path, like: Path) -> Iterator[BinaryIO]:
    """Create `path` with the mode and owner of `like`, if that exists, and flush it to the disk."""
    model = like.stat() if like.exists() else None
    mode = 0o600 if model else 0o666
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        if model:
            if hasattr(os, "chown"):
                for owner, group in (-1, model.st_gid), (model.st_uid, -1):
                    with suppress(PermissionError):
                        os.chown(path, owner, group)
            path.chmod(stat.S_IMODE(model.st_mode))
        yield file
        file.flush()
        os.fsync(file.fileno())


def sync_folder(folder: Path) -> None:
    """Make the renames in a folder survive a power cut. Windows has no such call."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write a file that takes the place of `path` only if the block ends without an error."""
    if path.exists() and not path.is_file():  # A pipe or a device is written to, never replaced.
        with path.open("wb") as file:
            yield file
        return
    path = resolved(path)
    if path.exists() and is_read_only(path):
        raise PermissionError(tr("it is read-only"))
    temporary = temporary_beside(path)
    try:
        with durable(temporary, like=path) as file:
            yield file
        os.replace(temporary, path)
    finally:
        temporary.unlink(missing_ok=True)


@contextmanager
def writing_text(path: Path, encoding: str = "utf-8") -> Iterator[TextIO]:
    """`replacing` for a file that the user named, with errors in the user's terms."""
    try:
        with replacing(path) as file:
            text = io.TextIOWrapper(file, encoding, "replace", newline="")
            try:
                yield text
            finally:
                text.detach()
    except OSError as error:
        raise CorpusError(tr("Cannot write {}: {}.", path, reason(error))) from None
