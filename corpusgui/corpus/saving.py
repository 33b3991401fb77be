"""Writing unsaved edits into their files, so that a crash at any point loses nothing.

1. The journal names a temporary beside each file.
2. The temporaries are written and flushed.
3. The journal records their digests. From here on, the next opening completes the save.
4. The originals are checked again and the temporaries renamed over them, in the transaction that
   marks the sentences as saved. So no other process sees the files and the journal disagree.
"""

import hashlib
import os
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from corpusgui.base import files
from corpusgui.base.errors import ChangedOutside, CorpusError, reason
from corpusgui.base.progress import Progress
from corpusgui.corpus.catalog import Catalog, File
from corpusgui.corpus.editors import Editor
from corpusgui.corpus.journal import Journal, Tracked
from corpusgui.formats import source

_PIECE = 1 << 22


class Pending(NamedTuple):
    tracked: Tracked
    number: int
    """The file's number in the catalog."""
    blocks: Mapping[int, bytes]


def check_writable(file: File) -> None:
    path = Path(file.path)
    if files.is_read_only(path) or files.is_read_only(path.parent):
        what = "is read-only" if files.is_read_only(path) else "is in a read-only folder"
        raise CorpusError(f"{file.name} {what}, so nothing was saved.")


def save(journal: Journal, editor: Editor, catalog: Catalog, pending: Sequence[Pending], progress: Progress) -> Catalog:
    """Returns the catalog of the files as they now are."""
    originals = [catalog.files[own.number] for own in pending]
    temporaries = [files.temporary_beside(Path(file.path)) for file in originals]
    after = catalog.rewritten({number: block for own in pending for number, block in own.blocks.items()})
    file = originals[0]
    try:
        for file in originals:
            check_writable(file)
        with journal.transaction():
            for own, temporary in zip(pending, temporaries, strict=True):
                _claim(journal, editor, catalog, own)
                journal.begin_save(own.tracked.id, str(temporary), None, None)
        written: list[tuple[str, bytes]] = []
        for own, file, temporary in zip(pending, originals, temporaries, strict=True):
            progress.report("Saving", len(written), len(pending))
            checksums = after.places["checksum"][after.sentences_of(own.number)]
            written.append((_write(catalog, file, own, temporary, progress), checksums.tobytes()))
        for folder in {temporary.parent for temporary in temporaries}:
            files.sync_folder(folder)
        with journal.transaction():
            for own, temporary, state in zip(pending, temporaries, written, strict=True):
                journal.begin_save(own.tracked.id, str(temporary), *state)
        catalog.successor = after
        with journal.transaction():
            for file in originals:
                if not file.is_unchanged():
                    raise ChangedOutside(file.name)
            saved = {}
            for own, file, temporary, (digest, _) in zip(pending, originals, temporaries, written, strict=True):
                os.replace(temporary, file.path)
                saved[own.number] = file._replace(signature=files.signature(file.path), digest=digest)
            _conclude(journal, [own.tracked for own in pending], written)
        catalog.successor = after.with_files(saved)
        return catalog.successor
    except BaseException as error:
        # The temporaries go, so no later opening completes this save. It only notes what was renamed.
        for temporary in temporaries:
            with suppress(OSError):
                temporary.unlink()
        if isinstance(error, OSError):
            raise CorpusError(f"Cannot save {file.name}: {reason(error)}.") from None
        raise


def recover(journal: Journal, editor: Editor, scope: Collection[int]) -> bool:
    """Complete or clear away the saves that were interrupted. Returns whether there were any."""
    if journal.open_saves().isdisjoint(scope):
        return False
    with journal.transaction():
        interrupted = journal.open_saves().intersection(scope)
        for tracked in journal.files():
            if tracked.id not in interrupted or editor.is_taken(tracked):
                continue
            temporary, digest, checksums = journal.open_save(tracked.id)
            with suppress(OSError):  # Whatever cannot be completed stays unsaved in the journal.
                if digest and files.digest(tracked.path) == tracked.digest and files.digest(temporary) == digest:
                    os.replace(temporary, tracked.path)
            with suppress(OSError):
                if digest and checksums is not None and files.digest(tracked.path) == digest:
                    _conclude(journal, [tracked], [(digest, checksums)])
            with suppress(OSError):
                os.unlink(temporary)
            journal.end_save(tracked.id)
    return True


def _claim(journal: Journal, editor: Editor, catalog: Catalog, pending: Pending) -> None:
    """Every unsaved row of the file will count as saved, so they must be exactly the ones that get written."""
    file, first = catalog.files[pending.number], catalog.sentences_of(pending.number).start
    tracked = journal.file(file.path) or pending.tracked
    editor.claim(tracked)
    rows = [row for row in journal.unsaved([tracked.id]) if not row.conflict]
    blocks = {first + row.number: row.current for row in rows if row.number is not None}
    if tracked.digest != file.digest or blocks != pending.blocks:
        raise ChangedOutside(file.name)


def _conclude(journal: Journal, saved: Sequence[Tracked], written: Sequence[tuple[str, bytes]]) -> None:
    for folder in {Path(tracked.path).parent for tracked in saved}:
        files.sync_folder(folder)
    for tracked, (digest, checksums) in zip(saved, written, strict=True):
        journal.track(tracked.path, digest, checksums)
        journal.end_save(tracked.id)
    journal.mark_saved([tracked.id for tracked in saved])


def _write(catalog: Catalog, file: File, pending: Pending, temporary: Path, progress: Progress) -> str:
    """Copy the file with its edited sentences replaced. Returns the digest of the copy."""
    if files.digest(file.path) != file.digest:
        catalog.doubted.add(file.path)
        raise ChangedOutside(file.name)
    data = source.contents(file.path, file.encoding)
    digest = hashlib.sha256()
    piece = len(data) if file.encoding else _PIECE  # UTF-8 is transcoded only in pieces that end between characters.
    with files.durable(temporary, like=Path(file.path)) as output:

        def put(content: bytes) -> None:
            content = source.as_stored(content, file.encoding)
            digest.update(content)
            output.write(content)

        def copy(start: int, end: int) -> None:
            for at in range(start, end, piece):
                progress.check()
                put(data[at : min(at + piece, end)])

        done = 0
        for number, block in sorted(pending.blocks.items()):
            start, size, *_ = catalog.places[number].tolist()
            copy(done, start)
            put(block)
            done = start + size
        copy(done, len(data))
    return digest.hexdigest()
