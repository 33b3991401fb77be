"""Putting a planned change into the journal, and so into the view."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from corpusgui.base.errors import ChangedOutside, Refused
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.corpus.catalog import Catalog
from corpusgui.corpus.journal import Journal
from corpusgui.corpus.planning import Plan, Put, Target
from corpusgui.corpus.records import GONE, HEADER, MARKS, NEXT, SENTENCE, Move, Row, Spot, Tracked, mark_piece
from corpusgui.corpus.rewriting import Indexing
from corpusgui.corpus.session import Session


def commit(session: Session, name: str, plan: Plan, progress: Progress, indexing: Indexing | None) -> None:
    catalog = plan.draft.view.catalog
    touched = catalog.files_holding([target.number for target in plan.puts])
    session.catch_up(progress, [catalog.files[number] for number in touched])
    for number in touched:
        _check_numbers(catalog, number, session.view.catalog)
    progress.check()
    with session.changing() as scope:
        claimed = {number: session.claim(session.view.catalog.files[number]) for number in touched}
        scope |= {tracked.id: tracked for tracked in claimed.values()}
        rows = _Rows(session, claimed).of(plan)
        for target, put in plan.puts.items():
            if rows[target].conflict:
                cause = tr("It is in conflict with an outside change. Settle that first.")
                raise plan.named(target.number, Refused(cause))
            if rows[target].current != put.before:
                raise plan.named(target.number, Refused(tr("It has changed since it was read.")))
        moves = [Move(rows[target], put.after, put.tie) for target, put in plan.puts.items()]
        session.take_up(session.journal.record(name, moves, scope), progress, indexing)


def synced(session: Session, mark: Row, owner: Row) -> Row:
    """The row of a mark that is saved is brought in line with the notes on the disk only when it is needed."""
    saved = mark_piece(session.draft.saved_mark(mark.kind, owner))
    if mark.is_unsaved or mark.base == saved:
        return mark
    return session.journal.rebase(mark, None, mark.format, saved, saved)


def _check_numbers(then: Catalog, file: int, now: Catalog) -> None:
    """Comparing sentences is not enough: after a shift, a number may stand for an identical twin."""
    old = then.files[file]
    number = now.by_path.get(old.path)
    if number is None or (now.files[number].digest, now.files[number].sentences) != (old.digest, old.sentences):
        raise ChangedOutside(old.name)
    if number != file or now.firsts[number] != then.firsts[file]:
        raise ChangedOutside(tr("A file before {}", old.name))


class _Rows:
    """Finds the journal's row for each target, and adds those that it lacks."""

    def __init__(self, session: Session, claimed: Mapping[int, Tracked]) -> None:
        self._session, self._claimed = session, claimed
        self._journal, self._draft = session.journal, session.draft

    def of(self, plan: Plan) -> dict[Target, Row]:
        needed = {target.number: plan.puts.get(Target(target.number)) for target in plan.puts if target.kind != HEADER}
        rows = {Target(number): row for number, row in self._sentences(needed).items()}
        for target in sorted(target for target in plan.puts if target.added and target.kind == SENTENCE):
            previous = rows[target._replace(added=target.added - 1)]
            rows[target] = self._added(previous, plan.puts[target].name)
        for target in (target for target in plan.puts if target.kind == HEADER):
            rows[target] = self._header(target.number, plan.puts[target])
        return rows | self._marks({t: rows[t._replace(kind=SENTENCE)] for t in plan.puts if t.kind in MARKS})

    def _sentences(self, puts: Mapping[int, Put | None]) -> dict[int, Row]:
        view, disk = self._draft.view, self._draft.disk.catalog
        numbers = np.fromiter(puts, np.int64, len(puts))
        rows: dict[int, Row] = {}
        by_file: dict[int, dict[int, int]] = defaultdict(dict)
        firsts = disk.firsts.tolist()
        files, origins = view.catalog.files_of(numbers).tolist(), view.catalog.origins_of(numbers).tolist()
        for number, file, origin in zip(puts, files, origins, strict=True):
            if origin < 0:
                rows[number] = self._journal.rows_with([-origin])[-origin]
            else:
                by_file[file][origin - firsts[file]] = number
        new: dict[int, Row] = {}
        for file, places in by_file.items():
            id, own = self._claimed[file].id, disk.files[file]
            rows |= {places[row.number or 0]: row for row in self._journal.rows_at(id, places) if not row.in_gap}
            unread = [number for number in places.values() if number not in rows and not puts[number]]
            names = view.index.names(np.array(unread, np.int64)) if unread else []
            read = dict(zip(unread, map(Put, *[view.pieces(own, unread)] * 2, names), strict=True)) if unread else {}
            for place, number in places.items():
                if number not in rows:
                    put = puts[number] or read[number]
                    new[number] = Row(0, id, place, put.name, own.format, put.before, put.before)
        return rows | dict(zip(new, self._journal.add_rows(list(new.values())), strict=True))

    def _added(self, previous: Row, name: str) -> Row:
        assert previous.number is not None
        spot = previous.spot._replace(padding=None) if previous.spot and previous.in_gap else Spot()
        row = Row(
            0, previous.file, previous.number + (not previous.in_gap), name, previous.format, GONE, GONE, spot=spot
        )
        others = in_gap(self._journal, row)
        keys = [other.key for other in others]
        return self._ranked(row, others, keys.index(previous.key) + 1 if previous.in_gap else 0)

    def _header(self, number: int, put: Put) -> Row:
        arrangement, catalog = self._draft.arrangement, self._draft.view.catalog
        home, file = int(arrangement.homes[catalog.documents_of([number])[0]]), int(catalog.files_of([number])[0])
        if home in arrangement.headers:
            return arrangement.headers[home]
        place = int(arrangement.disk.document_starts[home] - arrangement.disk.firsts[file])
        row = Row(0, self._claimed[file].id, place, put.name, catalog.files[file].format, put.before, put.before)
        row = row._replace(kind=HEADER, spot=self._draft.header_on_disk(home)[1])
        others = in_gap(self._journal, row)
        own = [other for other in others if other.spot and other.spot.home == NEXT]
        for other in (other for other in own if other.kind == HEADER):
            if other.conflict or other.base == row.base:
                return other
            self._journal.set_aside(other, None)
            others.remove(other)
        return self._ranked(row, others, len(others) - sum(other in own for other in others))

    def _ranked(self, row: Row, others: Sequence[Row], rank: int) -> Row:
        [row] = self._journal.add_rows([row._replace(spot=row.spot and row.spot._replace(rank=rank))])
        rerank(self._journal, [*others[:rank], row, *others[rank:]])
        return row

    def _marks(self, owners: Mapping[Target, Row]) -> dict[Target, Row]:
        known = {(row.owner, row.kind): row for row in self._journal.marks_of({row.key for row in owners.values()})}
        rows, new = {}, {}
        for target, owner in owners.items():
            if row := known.get((owner.key, target.kind)):
                rows[target] = synced(self._session, row, owner)
            else:
                saved = mark_piece(self._draft.saved_mark(target.kind, owner) if owner.base.block else "")
                new[target] = Row(0, owner.file, None, owner.name, "", saved, saved, kind=target.kind, owner=owner.key)
        return rows | dict(zip(new, self._journal.add_rows(list(new.values())), strict=True))


def in_gap(journal: Journal, row: Row) -> list[Row]:
    """The rows that lie in the same gap, in order."""
    others = (other for other in journal.rows_at(row.file, [row.number or 0]) if other.in_gap)
    return sorted(others, key=lambda other: (other.order, other.key))


def rerank(journal: Journal, rows: Iterable[Row]) -> None:
    journal.place([(row.key, row.number, row.spot and row.spot._replace(rank=n).dump()) for n, row in enumerate(rows)])
