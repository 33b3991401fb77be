"""The conflicts of an unfinished git merge, as a comparison. Git has all three versions, so nothing else is kept."""

import errno
import os
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from corpusgui.assist.comparing import FIRST, SECOND, Comparison, Row, Version
from corpusgui.assist.differences import Detail
from corpusgui.assist.merge_marks import unmarked
from corpusgui.assist.merging import MergedFile, merged
from corpusgui.base import processes
from corpusgui.base.errors import CorpusError, Refused, reason
from corpusgui.base.files import resolved
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count
from corpusgui.corpus.corpus import Corpus
from corpusgui.formats.base import Format, Piece
from corpusgui.model.change import Change, HeaderStep
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import Document, Meta
from corpusgui.model.merging import THEIRS

_NOTHING_RUN = ("-c", "core.fsmonitor=false")
"""A repository's own settings could name a program for this, or for fetching, which the environment forbids."""


class Conflicts(Comparison):
    """Ours is the corpus. Theirs is the same merge with each conflict settled the other way."""

    def __init__(self, corpus: Corpus, results: dict[int, MergedFile], progress: Progress) -> None:
        catalog = corpus.view.catalog
        numbers: list[int] = []
        pieces: list[tuple[Format, Piece]] = []
        causes: dict[int, dict[str, None]] = defaultdict(dict)
        self._headers: dict[Row, tuple[int, Meta, Meta] | None] = {}
        self._removals: set[int] = set()
        starts: list[int] = []
        for file, (data, _, format, conflicts) in results.items():
            assert format
            entries, own = (
                list(format.outline(data, lambda at, cause: None)),
                range(len(corpus))[catalog.sentences_of(file)],
            )
            for conflict in conflicts:
                for number in conflict.numbers:
                    causes[len(pieces) + number][conflict.cause] = None
                    self._removals.update([len(pieces) + number] * conflict.is_removal)
                if conflict.is_outside:
                    note = f"{catalog.files[file].name}, {conflict}"
                    row = Row(range(len(numbers), len(numbers)), (), note)
                    following = entries[conflict.numbers.start :][:1]
                    earlier = sum(bool(entry[3]) for entry in entries[1 : conflict.numbers.start + 1])
                    self._headers[row] = _header(corpus, own, earlier, following[0][3] if following else None)
            numbers += own
            starts += (len(pieces) + n for n, entry in enumerate(entries) if entry[3] or not n)
            pieces += ((format, Piece(data[start:end], context)) for start, end, context, _ in entries)
        theirs = Version(tr("theirs"), pieces, [*starts, len(pieces)])
        super().__init__(corpus, theirs, progress, name=tr("ours"), is_exact=True, numbers=numbers)
        noted = ((row, {cause: None for n in row.second for cause in causes.get(n, ())}) for row in self.rows)
        self.rows = [row._replace(note="; ".join(own)) for row, own in noted if own or self._is_open(row)]
        self.rows += self._headers

    def _is_removal(self, row: Row) -> bool:
        return not self._removals.isdisjoint(row.second)

    def _is_open(self, row: Row) -> bool:
        is_marked = any(own != unmarked(own) for own in self.versions[FIRST].sentences(row.first))
        return is_marked or not (row.first and row.second)

    def is_marked(self, row: Row) -> bool:
        """In the corpus as it is now."""
        return any(own != unmarked(own) for own in self.corpus.sentences(self.place(row)))

    def summary(self, settled: int = 0) -> str:
        return tr("{} to settle.", count(len(self.rows) - settled, "conflict"))

    def details(self, row: Row) -> list[Detail]:
        if header := self._headers.get(row):
            ours, theirs = map(dict, header[1:])
            names = (name for name in ours | theirs if ours.get(name) != theirs.get(name))
            return [Detail(name, "document", ours.get(name) or ABSENT, theirs.get(name) or ABSENT) for name in names]
        return [] if row in self._headers else super().details(row)

    def side(self, row: Row) -> int | None:
        if header := self._headers.get(row):
            now = self.corpus.view.catalog.document(header[0]).meta
            return next((side for side in (FIRST, SECOND) if dict(now) == dict(header[1:][side])), None)
        return FIRST if row in self._headers else super().side(row)

    def take(self, row: Row, side: int = SECOND) -> None:
        if header := self._headers.get(row):
            now = self.corpus.view.catalog.document(header[0])
            step = HeaderStep(header[0], now, now._replace(meta=header[1:][side]))
            self.corpus.apply(Change(tr("Take {}: the metadata of {}", self.versions[side].name, now.name), [step]))
        elif row not in self._headers:
            super().take(row, side)
        elif side == SECOND:
            raise Refused(
                tr("This markup is neither a sentence nor a document's metadata. Change it in a text editor.")
            )


def merge_conflicts(corpus: Corpus, progress: Progress | None = None) -> Conflicts:
    """The conflicts in the files of this corpus that git lists as unmerged."""
    progress, results, others = progress or Progress(), {}, []
    folder, catalog = corpus.path if corpus.path.is_dir() else corpus.path.parent, corpus.view.catalog
    for name, blobs in _unmerged(folder, corpus.path):
        file = catalog.by_path.get(str(resolved(folder / name)))
        if file is None or not catalog.files[file].format:
            others.append(tr("{} is unmerged too, but is not read as part of this corpus.", name))
        elif not {"2", "3"} <= blobs.keys():
            others.append(tr("One side has removed {}. Settle that with git add or git rm.", name))
        else:
            with TemporaryDirectory() as temporary:
                paths = [Path(temporary, stage) for stage in "123"]
                for path in paths:
                    path.write_bytes(_git(folder, "cat-file", "blob", blobs[path.name]) if path.name in blobs else b"")
                results[file] = merged(paths, folder / name, corpus.settings, THEIRS, progress)
    if not results:
        raise CorpusError(" ".join(others) or tr("Git lists no file of this corpus as unmerged."))
    conflicts = Conflicts(corpus, dict(sorted(results.items())), progress)
    conflicts.notes += others
    return conflicts


def _header(corpus: Corpus, own: range, earlier: int, theirs: Document | None) -> tuple[int, Meta, Meta] | None:
    """The document of a file that has so many before it, if its metadata is not as in theirs."""
    catalog = corpus.view.catalog
    first, last = catalog.documents_of([own[0], own[-1]]).tolist()
    ours = catalog.document(min(first + earlier, last))
    is_same = theirs is None or ours.id != theirs.id or ours.meta == theirs.meta
    return None if is_same or theirs is None else (min(first + earlier, last), ours.meta, theirs.meta)


def _unmerged(folder: Path, path: Path) -> Iterator[tuple[str, dict[str, str]]]:
    """Each file's name from the folder, and its blob for each stage."""
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for entry in filter(None, _git(folder, "ls-files", "--unmerged", "-z", "--", str(path)).split(b"\0")):
        about, _, name = os.fsdecode(entry).partition("\t")
        _, blob, stage = about.split()
        found[name][stage] = blob
    yield from found.items()


def _git(folder: Path, *arguments: str) -> bytes:
    if not (git := processes.program("git")):
        raise CorpusError(tr("Cannot run git: {}.", os.strerror(errno.ENOENT)))
    command = [git, "--literal-pathspecs", *_NOTHING_RUN, "-C", str(folder), *arguments]
    try:
        done = subprocess.run(
            command,
            capture_output=True,
            stdin=subprocess.DEVNULL,
            env=os.environ | {"GIT_ALLOW_PROTOCOL": ""},
            creationflags=processes.NO_CONSOLE,
        )
    except OSError as error:
        raise CorpusError(tr("Cannot run git: {}.", reason(error))) from None
    if done.returncode:
        raise CorpusError(tr("Git says: {}", done.stderr.decode(errors="replace").strip().removeprefix("fatal: ")))
    return done.stdout
