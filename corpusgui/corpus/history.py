"""Going back and forth through the journal: undo, redo, reverting an old change, and what a change did."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from corpusgui.base.errors import CorpusError, Refused
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import quoted
from corpusgui.corpus import editing, realign
from corpusgui.corpus.records import SENTENCE, Entry, Move, Row
from corpusgui.corpus.session import Session
from corpusgui.corpus.versions import Versions, versions
from corpusgui.corpus.workers import uncollected
from corpusgui.formats.base import Piece


def step(session: Session, undoing: bool, progress: Progress) -> Entry:
    """Undo or redo one change. Returns it."""
    refusal = tr("Cannot undo {}: {}.") if undoing else tr("Cannot redo {}: {}.")
    with session.changing():
        entry = session.journal.next_entry(session.scope, undoing)
        if entry is None:
            raise Refused(tr("There is nothing to undo.") if undoing else tr("There is nothing to redo."))
        session.take_up(session.journal.revert(entry, _moves(session, entry, refusal)), progress)
    return entry


def revert(session: Session, id: int, progress: Progress) -> Entry:
    """Take back an earlier change by a new one. Returns the earlier."""
    journal = session.journal
    with session.changing():
        entry = next(
            (own for own in journal.history(session.scope, None) if own.id == id and own.state == "done"), None
        )
        if entry is None:
            raise Refused(tr("Change {} is not among the changes in force.", id))
        moves = _moves(session, entry, tr("Cannot revert {}: {}."))
        # What adds or removes sentences leans on those around it.
        near = _documents(session, (move.row for move in moves if move.tie))
        if journal.later_rows(entry, False) or near & _documents(
            session, journal.later_rows(entry, True) if near else ()
        ):
            raise Refused(
                tr("Cannot revert {}: a later change has touched the same sentences.", quoted(entry.name, 80))
            )
        session.take_up(journal.record(tr("Revert {}", entry.name), moves, session.scope), progress)
    return entry


def of_entry(session: Session, entry: Entry, limit: int | None, progress: Progress) -> list[Versions]:
    steps = [(move.row, move.target, left) for left, move in session.journal.steps(entry, limit, whole=True)]
    steps = steps if entry.state == "done" else [(row, new, old) for row, old, new in steps]
    return _versions(session, steps, progress)


def of_unsaved(session: Session, limit: int | None, progress: Progress) -> list[Versions]:
    rows = sorted(
        session.draft.rows.values(), key=lambda row: (session.scope[row.file].name, row.kind != SENTENCE, row.order)
    )
    return _versions(session, [(row, row.base, row.current) for row in rows[:limit]], progress)


def _versions(session: Session, steps: Sequence[tuple[Row, Piece, Piece]], progress: Progress) -> list[Versions]:
    draft, scope, owners = session.draft, session.scope, session.owners([row for row, _, _ in steps])
    found = []
    with uncollected():
        for done, (row, before, after) in enumerate(steps):
            progress.report(tr("Comparing"), done, len(steps))
            if row.file in scope:
                number = draft.number_of(owners.get(row.owner or 0, row))
                found.append(versions(row, scope[row.file].name, number, before, after))
    return found


def _documents(session: Session, rows: Iterable[Row]) -> set[int]:
    arrangement = session.draft.arrangement
    origins = [arrangement.origin(row) for row in rows if session.draft.is_placed(row)]
    return set(arrangement.disk.documents_of([*origins, *(origin - 1 for origin in origins)]).tolist())


def _moves(session: Session, entry: Entry, refusal: str) -> list[Move]:
    steps = session.journal.steps(entry)
    owners = session.owners([move.row for _, move in steps])
    try:
        moves = [_fitted(session, left, move, owners.get(move.row.owner or 0)) for left, move in steps]
    except Refused as error:
        raise Refused(refusal.format(quoted(entry.name, 80), error)) from None
    files = session.draft.arrangement.files
    for file in {move.row.file for move in moves}:
        session.claim(session.view.catalog.files[files[file]])
    return moves


def _fitted(session: Session, left: Piece, move: Move, owner: Row | None) -> Move:
    """The move that fits the row as it is now, given the version that the change left."""
    row = move.row
    if row.file not in session.scope:
        raise Refused(tr("it also changed files outside this corpus"))
    if session.draft.is_placed(owner or row) and not row.conflict:
        if owner:
            move = move._replace(row=editing.synced(session, row, owner))
        if move.row.current == left:
            return move
        if row.kind == SENTENCE and not move.tie and row.current.block:
            with suppress(CorpusError):
                before, after = (realign.read(row, piece, row.current.context) for piece in (left, move.target))
                if target := realign.respelled(row.format, row.current, before, after):
                    return Move(row, target)
    file = session.scope[row.file].name
    raise Refused(
        tr("{}, sentence {} has changed since", file, row.name) if row.name else tr("{} has changed since", file)
    )
