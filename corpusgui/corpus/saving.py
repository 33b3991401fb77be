"""Writing unsaved edits into their files, so that a crash at any point loses nothing.

1. The journal names a temporary beside each file.
2. The temporaries are written and flushed.
3. The journal records their digests. From here on, the next opening completes the save.
4. The originals are checked again and the temporaries renamed over them, in the transaction that
   marks the sentences as saved. So no other process sees the files and the journal disagree.
"""

import hashlib
import os
import zlib
from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

import numpy as np

from corpusgui.base import files
from corpusgui.base.errors import ChangedOutside, CorpusError, reason
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.corpus import splicing
from corpusgui.corpus.arrangement import Arrangement
from corpusgui.corpus.catalog import PLACE, Catalog, File
from corpusgui.corpus.draft import Draft
from corpusgui.corpus.editors import Editor
from corpusgui.corpus.journal import Journal
from corpusgui.corpus.records import MARKS, SENTENCE, Row, Tracked, Written
from corpusgui.corpus.splicing import Splice
from corpusgui.formats import source
from corpusgui.formats.base import Data, pieces
from corpusgui.formats.registry import FORMATS
from corpusgui.index.arrays import Array


def check_writable(file: File) -> None:
    path = Path(file.path)
    if files.is_read_only(path):
        raise CorpusError(tr("{} is read-only, so nothing was saved.", file.name))
    if files.is_read_only(path.parent):
        raise CorpusError(tr("{} is in a read-only folder, so nothing was saved.", file.name))


def save(journal: Journal, editor: Editor, draft: Draft, saved: Sequence[Tracked], progress: Progress) -> Catalog:
    """Returns the catalog of the files as they now are."""
    rows: dict[int, list[Row]] = {tracked.id: [] for tracked in saved}
    for row in draft.rows.values():
        if row.file in rows and row.kind not in MARKS:
            rows[row.file].append(row)
    disk = draft.disk.catalog
    arrangement = Arrangement(disk, draft.arrangement.files, chain.from_iterable(rows.values()))
    originals = [arrangement.catalog.files[arrangement.files[tracked.id]] for tracked in saved]
    temporaries = [files.temporary_beside(Path(file.path)) for file in originals]
    places, file = arrangement.catalog.places.copy(), originals[0]
    try:
        for file in originals:
            check_writable(file)
        with journal.transaction():
            for tracked, file, temporary in zip(saved, originals, temporaries, strict=True):
                _claim(journal, editor, file, rows[tracked.id])
                journal.begin_save(tracked.id, str(temporary))
        written: list[Written] = []
        for tracked, file, temporary in zip(saved, originals, temporaries, strict=True):  # noqa: B007
            progress.report(tr("Saving"), len(written), len(saved))
            written.append(_write(journal, arrangement, rows[tracked.id], places, temporary, progress))
        for folder in {temporary.parent for temporary in temporaries}:
            files.sync_folder(folder)
        with journal.transaction():
            for tracked, temporary, state in zip(saved, temporaries, written, strict=True):
                journal.begin_save(tracked.id, str(temporary), state)
        after = _catalog(arrangement, [row for own in rows.values() for row in own], places, draft)
        disk.successor = after, arrangement.from_disk
        with journal.transaction():
            for file in originals:
                if not file.is_unchanged():
                    raise ChangedOutside(file.name)
            new = {}
            for tracked, file, temporary, state in zip(saved, originals, temporaries, written, strict=True):
                files.replace(temporary, file.path)
                number = arrangement.files[tracked.id]
                new[number] = after.files[number]._replace(signature=files.signature(file.path), digest=state.digest)
            _conclude(journal, saved, written)
        disk.successor = after.with_files(new), arrangement.from_disk
        return disk.successor[0]
    except BaseException as error:
        # The temporaries go, so no later opening completes this save. It only notes what was renamed.
        for temporary in temporaries:
            with suppress(OSError):
                temporary.unlink()
        if isinstance(error, OSError):
            raise CorpusError(tr("Cannot save {}: {}.", file.name, reason(error))) from None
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
            temporary, written = journal.open_save(tracked.id)
            with suppress(OSError):  # Whatever cannot be completed stays unsaved in the journal.
                if (
                    written
                    and files.digest(tracked.path) == tracked.digest
                    and files.digest(temporary) == written.digest
                ):
                    files.replace(temporary, tracked.path)
            with suppress(OSError):
                if written and files.digest(tracked.path) == written.digest:
                    _conclude(journal, [tracked], [written])
            with suppress(OSError):
                os.unlink(temporary)
            journal.end_save(tracked.id)
    return True


def _claim(journal: Journal, editor: Editor, file: File, rows: Sequence[Row]) -> None:
    """Every unsaved row of the file will count as saved, so they must be exactly the ones that get written."""
    tracked = journal.file(file.path)
    assert tracked
    editor.claim(tracked)
    if tracked.digest != file.digest or journal.unsaved_versions(tracked.id) != {
        r.key: r.current_version for r in rows
    }:
        raise ChangedOutside(file.name)


def _conclude(journal: Journal, saved: Sequence[Tracked], written: Sequence[Written]) -> None:
    for folder in {Path(tracked.path).parent for tracked in saved}:
        files.sync_folder(folder)
    for tracked, (digest, checksums, places) in zip(saved, written, strict=True):
        journal.track(tracked.path, digest)
        journal.outlines.keep(tracked.id, np.frombuffer(checksums, PLACE["checksum"]))
        journal.place(places)
        journal.end_save(tracked.id)
    journal.mark_saved([tracked.id for tracked in saved], marks=False)


def _catalog(arrangement: Arrangement, rows: Sequence[Row], places: Array, draft: Draft) -> Catalog:
    rows = [row for row in rows if row.kind == SENTENCE and row.current.block]
    numbers = arrangement.numbers_of(rows)
    places["name"][numbers] = [
        zlib.crc32(name.encode()) for name in draft.view.index.names(draft.arrangement.numbers_of(rows))
    ]
    return arrangement.catalog.saved(
        places, {n: row.current.context for n, row in zip(numbers.tolist(), rows, strict=True)}
    )


def _write(
    journal: Journal, arrangement: Arrangement, rows: Sequence[Row], places: Array, temporary: Path, progress: Progress
) -> Written:
    """Write the copy of one file, and bring its share of `places` in line with that."""
    disk, id = arrangement.disk, rows[0].file
    number = arrangement.files[id]
    file, own = disk.files[number], places[arrangement.catalog.sentences_of(number)]
    if files.digest(file.path) != file.digest:
        disk.doubted.add(file.path)
        raise ChangedOutside(file.name)
    data, rearranges = source.contents(file.path, file.encoding), any(row.rearranges for row in rows)
    # Rows that only keep a place go along, so that it is known afterwards. One in conflict is left as the file has it.
    others = [row for row in journal.rows_with_spots(id) if row.conflict or not row.is_unsaved] if rearranges else []
    others = [row._replace(current=row.base) for row in others if row.in_gap or not row.conflict]
    done = list(splicing.splices([*rows, *others], disk.places[disk.sentences_of(number)], data, FORMATS[file.format]))
    digest, starts = _copy(file, data, done, temporary, progress), splicing.placed(done, arrangement, number, own)
    moved = []
    if rearranges:
        moved = splicing.moved(
            done, starts, journal.numbers(id), arrangement, number, own, source.contents(temporary, file.encoding)
        )
    return Written(digest, own["checksum"].copy().tobytes(), moved)


def _copy(file: File, data: Data, splices: Sequence[Splice], temporary: Path, progress: Progress) -> str:
    """Returns the digest of the copy."""
    digest = hashlib.sha256()
    with files.durable(temporary, like=Path(file.path)) as output:

        def put(content: bytes) -> None:
            content = source.as_stored(content, file.encoding)
            digest.update(content)
            output.write(content)

        def copy(start: int, end: int) -> None:
            # UTF-8 is transcoded only in pieces that end between characters.
            for piece in [data[start:end]] if file.encoding else pieces(data, start, end):
                progress.report(tr("Saving {}", file.name), output.tell(), file.signature[0])
                put(piece)

        done = 0
        for start, end, content, *_ in splices:
            copy(done, start)
            put(content)
            done = end
        copy(done, len(data))
    return digest.hexdigest()
