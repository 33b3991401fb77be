"""The ways in which sentences change: applying, undoing, redoing, and settling a conflict."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from corpusgui.base.errors import ChangedOutside, CorpusError, Refused
from corpusgui.base.progress import Progress
from corpusgui.base.wording import quoted
from corpusgui.corpus import realign
from corpusgui.corpus.catalog import Catalog
from corpusgui.corpus.journal import Entry, Reversal, Row, Tracked
from corpusgui.corpus.session import Conflict, Session
from corpusgui.corpus.view import batches
from corpusgui.formats.base import Context
from corpusgui.formats.registry import FORMATS
from corpusgui.index.part import PartBuilder
from corpusgui.model.change import Change


class _Patch(NamedTuple):
    name: str
    """The sentence's id."""
    before: bytes
    after: bytes


def apply(session: Session, change: Change, progress: Progress, dry_run: bool = False) -> int:
    """Returns how many sentences changed."""
    catalog, builder = session.view.catalog, PartBuilder()
    patches = _patches(session, change, builder, progress)
    if not patches or dry_run:
        return len(patches)
    touched = catalog.files_holding(list(patches))
    session.catch_up(progress, [catalog.files[number] for number in touched])
    for number in touched:
        _check_numbers(catalog, number, session.view.catalog)
    progress.check()
    with session.journal.transaction():
        rows, scope = _record(session, change.name, patches)
        saved = [number for number, row in rows.items() if row.base == patches[number].after]
        view = session.view.with_indexed(list(patches), builder, {n: p.after for n, p in patches.items()}, saved)
    session.scope, session.numbering.view = scope, view
    return len(patches)


def revert(session: Session, undoing: bool, progress: Progress) -> Entry:
    """Undo or redo one change. Returns it."""
    verb = "undo" if undoing else "redo"
    with session.journal.transaction():
        entry = session.journal.next_entry(session.scope, undoing)
        if entry is None:
            raise Refused(f"There is nothing to {verb}.")
        try:
            placed = dict(_placed(session, reversal) for reversal in session.journal.reversals(entry))
        except Refused as error:
            raise Refused(f"Cannot {verb} {quoted(entry.name, 80)}: {error}.") from None
        for number in session.view.catalog.files_holding(list(placed)):
            session.claim(session.view.catalog.files[number])
        saved = [number for number, own in placed.items() if own.target == own.row.base]
        view = session.view.with_blocks({number: own.target for number, own in placed.items()}, saved, progress)
        session.journal.revert(entry, list(placed.values()))
    session.numbering.view = view
    return entry


def settle(session: Session, conflict: Conflict, keep_mine: bool) -> None:
    """The edit in conflict leaves the history. Keeping it makes it again, as a change that can be undone."""
    with session.journal.transaction():
        row = session.journal.row(conflict.key)
        if row is None or conflict not in session.conflicts:
            raise Refused("This conflict has changed, or is settled already.")
        tracked = session.journal.file(session.scope[row.file].path)
        assert tracked
        session.editor.claim(tracked)
        session.journal.forget(row)
        if keep_mine:
            _record(session, f"Keep my version of {conflict.sentence or 'a sentence'}", _mine(session, conflict, row))
    session.refresh(Progress())


def _patches(session: Session, change: Change, builder: PartBuilder, progress: Progress) -> dict[int, _Patch]:
    """The bytes of each sentence that changes. `builder` gets the new sentences, in the same order."""
    view = session.view
    patches: dict[int, _Patch] = {}
    for batch in batches(step for step in change.steps if step.before != step.after):
        progress.check()
        steps = {step.number: step for step in batch}
        if len(steps) < len(batch) or not patches.keys().isdisjoint(steps):
            raise ValueError("a change can have only one step for each sentence")
        for file, run in view.by_file(steps):
            format, blocks, contexts = FORMATS[file.format], view.blocks(file, run), view.catalog.contexts(run)
            results = []
            for number, block, context, now in zip(run, blocks, contexts, format.read(blocks, contexts), strict=True):
                if now != steps[number].before:
                    raise _stale(session, number)
                try:
                    patched, result = format.rewrite(block, context, now, steps[number].after)
                except Refused as error:
                    raise type(error)(f"{_name(session, number)}: {error}") from None
                patches[number] = _Patch(now.id, block, patched)
                results.append(result)
            builder.add(format.tabulate(results))
    return patches


def _check_numbers(then: Catalog, file: int, now: Catalog) -> None:
    """Comparing sentences is not enough: after a shift, a number may stand for an identical twin."""
    old = then.files[file]
    number = now.by_path.get(old.path)
    if number is None or now.files[number].digest != old.digest:
        raise ChangedOutside(old.name)
    if now.firsts[number] != then.firsts[file]:
        raise ChangedOutside(f"A file before {old.name}")


def _record(session: Session, name: str, patches: Mapping[int, _Patch]) -> tuple[dict[int, Row], dict[int, Tracked]]:
    """Returns each sentence's row as it was, and the scope as it is once the transaction is committed."""
    rows: dict[int, Row] = {}
    claimed: dict[str, Tracked] = {}
    journal, catalog = session.journal, session.view.catalog
    for file, run in session.view.by_file(patches):
        if file.path not in claimed:
            claimed[file.path] = session.claim(file)
        first = catalog.sentences_of(catalog.by_path[file.path]).start
        for number, context in zip(run, catalog.contexts(run), strict=True):
            patch, place = patches[number], (claimed[file.path].id, int(number) - first)
            row = journal.row_at(*place) or journal.add_row(
                *place, patch.name, file.format, context.dump(), patch.before
            )
            if row.conflict:
                raise Refused(f"{_name(session, number)} is in conflict with an outside change. Settle that first.")
            if row.current != patch.before:
                raise _stale(session, number)
            rows[number] = row
    scope = session.scope | {tracked.id: tracked for tracked in claimed.values()}
    journal.record(name, [(row, patches[number].after) for number, row in rows.items()], scope)
    return rows, scope


def _placed(session: Session, reversal: Reversal) -> tuple[int, Reversal]:
    """The sentence's number, and the reversal that fits the bytes it has now."""
    row = reversal.row
    if row.file not in session.scope:
        raise Refused("it also changed files outside this corpus")
    number = session.number_of(row)
    if number is not None and not row.conflict:
        if row.current == reversal.source:
            return number, reversal
        with suppress(CorpusError):
            before, after = realign.versions(row, [reversal.source, reversal.target])
            if target := realign.respelled(row.format, row.current, Context.load(row.context), before, after):
                return number, reversal._replace(target=target, version=None)
    file = Path(session.scope[row.file].path).name
    raise Refused(f"{file}, sentence {row.name} has changed since" if row.name else f"{file} has changed since")


def _mine(session: Session, conflict: Conflict, row: Row) -> dict[int, _Patch]:
    """My version patched into their bytes, which keeps whatever they did to the markup around it."""
    if conflict.number is None or conflict.theirs is None:
        raise Refused("The sentence is no longer in the file, so there is nowhere to put this edit.")
    file, [context] = session.view.catalog.file_of(conflict.number), session.view.catalog.contexts([conflict.number])
    format, [theirs] = FORMATS[file.format], session.view.blocks(file, [conflict.number])
    try:
        mine = format.rewrite(theirs, context, conflict.theirs, conflict.mine)[0]
    except Refused:
        mine = row.current
        if file.format != row.format or context.frame != Context.load(row.context).frame:
            raise
    return {conflict.number: _Patch(conflict.theirs.id, theirs, mine)}


def _stale(session: Session, number: int) -> Refused:
    return Refused(f"{_name(session, number)} has changed since it was read.")


def _name(session: Session, number: int) -> str:
    files, _, names = session.numbering.sources(np.array([number]))
    return f"{files[0]}, sentence {names[0]}"
