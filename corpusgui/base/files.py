"""Writing files so that a crash leaves either the old one or the new one."""

import errno
import gc
import hashlib
import io
import os
import stat
import sys
import time
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TextIO

from corpusgui.base import system
from corpusgui.base.errors import unwritable
from corpusgui.base.language import tr

Signature = tuple[int, int, int, int]

_ACL = "system.posix_acl_access"
_KEPT_ATTRIBUTES = ("user.", _ACL, "system.nfs4_acl", "security.selinux")  # untranslated
_PAUSES = (0.01, 0.05, 0.1, 0.25, 0.5, 1, 2)


def signature(path: str | Path) -> Signature:
    """What changes whenever a file does. Except on Windows, that includes writes that keep the modification time."""
    return signature_of(os.stat(path))


def signature_of(status: os.stat_result) -> Signature:
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino


def resolved(path: str | os.PathLike[str]) -> Path:
    """A file's one name, by which the journal knows it.

    Unlike `Path.resolve`, this leaves a loop of links for the next system call to report.
    """
    real = Path(os.path.realpath(path))
    return _as_stored(real) if system.MACOS else real


def _as_stored(path: Path) -> Path:
    """macOS takes a name in any letter case and Unicode form, and `realpath` keeps the spelling that it was given."""

    def folded(name: str) -> str:
        return unicodedata.normalize("NFD", name).casefold()

    found = Path(path.anchor)
    for part in path.parts[1:]:
        with suppress(OSError):
            if (found / part).exists() and part not in (names := os.listdir(found)):
                part = next((name for name in names if folded(name) == folded(part)), part)
        found /= part
    return found


def is_link(entry: os.DirEntry[str]) -> bool:
    """Windows has junctions too."""
    return entry.is_symlink() or (
        system.WINDOWS and bool(getattr(entry.stat(follow_symlinks=False), "st_reparse_tag", 0))
    )


def digest(path: str | Path) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def is_read_only(path: Path) -> bool:
    """Also true for the superuser if nobody has the right to write: that mark is the owner's wish."""
    if system.WINDOWS and path.is_dir():  # There it only marks a folder with an icon of its own, such as Documents.
        return False
    return not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))


def temporary_beside(path: Path) -> Path:
    """A new name in the same folder. It is hidden, so it is never read as part of a corpus."""
    return path.with_name(f".corpusgui-{os.urandom(8).hex()}.tmp")


@contextmanager
def durable(path: Path, like: Path) -> Iterator[BinaryIO]:
    """Create `path` with the mode, owner and attributes of `like`, if that exists, and flush it to the disk."""
    model = like.stat() if like.exists() else None
    mode = 0o600 if model else 0o666
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        if model:
            if hasattr(os, "chown"):
                for owner, group in (-1, model.st_gid), (model.st_uid, -1):
                    with suppress(PermissionError):
                        os.chown(path, owner, group)
            _copy_attributes(like, path)
            path.chmod(stat.S_IMODE(model.st_mode))
        yield file
        file.flush()
        _sync(file.fileno())


def _copy_attributes(source: Path, target: Path) -> None:
    """Python reaches them on Linux only. Without its ACL, a file's mode gives its group the ACL's widest rights."""
    if sys.platform == "linux":
        with suppress(OSError):  # The folder's default, which the source may not have.
            os.removexattr(target, _ACL)
        with suppress(OSError):
            for name in os.listxattr(source):
                if name.startswith(_KEPT_ATTRIBUTES):
                    with suppress(OSError):
                        os.setxattr(target, name, os.getxattr(source, name))


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # Its fsync stops at the drive's own cache. Not every file system can do more.
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def sync_folder(folder: Path) -> None:
    """Make the renames in a folder survive a power cut. Windows has no such call, nor have some network drives."""
    if not system.WINDOWS:
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        except OSError as error:
            if error.errno not in (errno.EINVAL, errno.ENOTSUP):
                raise
        finally:
            os.close(descriptor)


def replace(new: str | Path, old: str | Path) -> None:
    """Windows refuses while either file is open or mapped: by a reader here, say, or by a virus scanner."""
    for pause in _PAUSES if system.WINDOWS else ():
        with suppress(PermissionError):
            return os.replace(new, old)
        gc.collect()  # A map that only a cycle holds.
        time.sleep(pause)
    return os.replace(new, old)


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
        replace(temporary, path)
    finally:
        temporary.unlink(missing_ok=True)


def check_place(path: Path) -> None:
    """For a file that is written only after long work."""
    if path.is_dir() or not path.parent.is_dir():
        raise unwritable(path, OSError(tr("it is a folder") if path.is_dir() else tr("there is no such folder")))


@contextmanager
def locked(path: Path, waiting: Callable[[str], object]) -> Iterator[None]:
    """Hold an index's lock file. While another process has it, `waiting` is told so, and may raise to give up."""
    from filelock import FileLock, Timeout

    lock = FileLock(path)
    while not lock.is_locked:
        try:
            lock.acquire(timeout=0.1)
        except Timeout:
            waiting(tr("Waiting for another corpusgui to finish indexing"))
    try:
        yield
    finally:
        lock.release()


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
        raise unwritable(path, error) from None
