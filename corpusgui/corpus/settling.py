"""Settling an unsaved edit that is in conflict with an outside change."""

from corpusgui.base.errors import Refused
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.corpus import realign
from corpusgui.corpus.records import Move, Row
from corpusgui.corpus.session import Session
from corpusgui.corpus.versions import Conflict
from corpusgui.formats.registry import FORMATS


def settle(session: Session, conflict: Conflict, keep_mine: bool) -> None:
    """The edit leaves the history, with all that is tied to it. Keeping it makes it again, as a new change."""
    journal = session.journal
    with journal.transaction():
        row = journal.rows_with([conflict.key]).get(conflict.key)
        if row is None or conflict not in session.conflicts:
            raise Refused(tr("This conflict has changed, or is settled already."))
        tracked = journal.file(session.scope[row.file].path)
        assert tracked
        session.editor.claim(tracked)
        tied = realign.tied_to({row.key}, journal.ties(row.file))
        rows = [own for own in journal.rows_with(tied).values() if own.is_unsaved]
        if keep_mine and not conflict.can_keep_mine:
            raise Refused(tr("The sentence is no longer in the file, so there is nowhere to put this edit."))
        for own in rows:
            journal.forget(own)
        theirs = {own.key: _theirs(session, own) for own in rows if session.draft.is_placed(own)}
        if keep_mine:
            moves = [_mine(own, theirs[own.key], len(rows) > 1 or own.rearranges) for own in rows]
            journal.record(tr("Keep my version of {}", conflict.sentence or tr("a sentence")), moves, session.scope)
    session.refresh(Progress())


def _theirs(session: Session, row: Row) -> Row:
    disk, arrangement = session.draft.disk, session.draft.arrangement
    file = disk.catalog.files[arrangement.files[row.file]]
    piece = row.base if row.in_gap else disk.pieces(file, [arrangement.origin(row)])[0]
    return session.journal.rebase(row, row.number, file.format, piece, piece)


def _mine(mine: Row, theirs: Row, tied: bool) -> Move:
    """My version is patched into their bytes, which keeps whatever they did to the markup around it."""
    fits = (theirs.format, theirs.base.context.frame) == (mine.format, mine.base.context.frame)
    try:
        if not tied:
            now, wanted = realign.read(theirs, theirs.base), realign.read(mine, mine.current, theirs.base.context)
            return Move(
                theirs, theirs.base._replace(block=FORMATS[theirs.format].rewrite(*theirs.base, now, wanted)[0])
            )
    except Refused:
        if not fits:
            raise
    if not fits:
        raise Refused(tr("The file is now written in another way, which this edit does not fit."))
    return Move(theirs, mine.current, 1 if tied else None)
