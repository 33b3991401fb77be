"""An open corpus: what the window, the command line and Python programs all call."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from corpusgui.base.errors import ChangedOutside, NotStorable, Refused
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count, quoted, some
from corpusgui.corpus import editing, history, notes, replacing, restructuring, rewriting, settling
from corpusgui.corpus.catalog import File
from corpusgui.corpus.planning import Plan
from corpusgui.corpus.readable import Event, Readable, Scope
from corpusgui.corpus.records import CHECKED, NOTE, Entry
from corpusgui.corpus.rewriting import Job
from corpusgui.corpus.versions import Conflict, Versions
from corpusgui.model import enhanced
from corpusgui.model.change import Change, MarkStep, Step, compare
from corpusgui.model.sentence import Sentence
from corpusgui.query.hits import Hits

if TYPE_CHECKING:
    from corpusgui.corpus.lexicon import Lexicon

__all__ = ["Corpus", "Event", "Revised", "Scope", "change_of"]
T = TypeVar("T")


class Revised(NamedTuple):
    changed: int
    notes: dict[int, Any]
    refused: dict[int, str]


class Corpus(Readable):
    """Each call that edits makes one change, which is whole or refused, and can be undone."""

    def apply(self, change: Change, progress: Progress | None = None) -> int:
        """Journal a change and make it searchable. Returns how many sentences, headers and marks it changed."""
        with self._announcing():
            plan = Plan(self._session.draft, progress or Progress())
            plan.add_steps(change.steps)
            return self._commit(change.name, plan, progress)

    def edit(
        self, number: int, edit: Callable[..., Sentence], *arguments: Any, name: str = "", **options: Any
    ) -> Sentence:
        """Apply one of `corpusgui.edits` to a sentence, as a change of its own. Returns the new sentence."""
        before = self.sentence(number)
        change = change_of(number, before, edit(before, *arguments, **options))
        self.apply(change._replace(name=name or change.name))
        return self.sentence(number)

    def why_not(self, number: int, before: Sentence | Sequence[Sentence], after: Sentence | Sequence[Sentence]) -> str:
        """Why the sentence's file could not store this edit; empty if it could."""
        plan = Plan(self._session.draft, Progress())
        plan.add_steps([Step(number, before, after)])
        return next((str(error) for error in plan.refusals.values() if isinstance(error, NotStorable)), "")

    def why_not_described(self, document: int, name: str, value: str | None) -> str:
        """Why the file could not store this metadata of a document; empty if it could."""
        try:
            Plan(self._session.draft, Progress()).add_steps(
                restructuring.described(self.view, document, name, value).steps
            )
        except NotStorable as error:
            return str(error)
        return ""

    def revise(
        self,
        name: str,
        jobs: Mapping[int, Job],
        *,
        dry_run: bool = False,
        skip_refused: bool = False,
        progress: Progress | None = None,
    ) -> Revised:
        """Edit many sentences, given by number. A job must be picklable, and returns the sentence and a note."""
        with nullcontext() if dry_run else self._announcing(), rewriting.workshop(len(jobs)) as workshop:
            plan = Plan(self._session.draft, progress or Progress())
            plan.add_jobs(jobs, workshop)
            changed = self._commit(name, plan, progress, dry_run, skip_refused, workshop)
            return Revised(changed, plan.notes, {number: str(error) for number, error in plan.refusals.items()})

    def replace(
        self,
        hits: Hits | str,
        values: replacing.Operations,
        dry_run: bool = False,
        progress: Progress | None = None,
        *,
        skip_refused: bool = False,
    ) -> replacing.Replaced:
        """Apply operations to each hit, as one change. Returns what changed."""
        with self._writing(progress or Progress(), self.files):
            hits = self.search(hits, progress) if isinstance(hits, str) else self._own(hits)
            return replacing.replace(self, hits, values, dry_run=dry_run, skip_refused=skip_refused, progress=progress)

    @property
    def lexicon(self) -> "Lexicon":
        from corpusgui.corpus.lexicon import Lexicon

        return Lexicon(self)

    def transform(self, stylesheet: str | PathLike[str], path: str | PathLike[str], **options: Any) -> list[str]:
        """Export through an XSLT stylesheet."""
        from corpusgui.corpus import transforming

        return transforming.transform(self, stylesheet, path, **options)

    def fill_enhanced(self, progress: Progress | None = None) -> int:
        """Copy the tree into DEPS in each sentence that has none, since UD wants it in all or none. Says how many."""
        with self._writing(progress or Progress(), self.files):
            if any(file.format.partition(" ")[0] not in ("", "conllu", "xml") for file in self.view.catalog.files):
                raise Refused(tr("Only CoNLL-U and the native XML have a place for whole enhanced graphs."))
            index = self.view.index
            query = '[head!="_" & deps="_"]' if index.attribute("deps") else '[head!="_"]'
            numbers = self.search(query, progress).sentence_mask().nonzero()[0] if index.attribute("head") else ()
            jobs = dict.fromkeys(map(int, numbers), enhanced.started)
            return self.revise(tr("Fill in the enhanced graphs"), jobs, progress=progress).changed

    def split_sentence(self, number: int, token: int) -> None:
        """The token starts a new sentence."""
        self._apply_first(restructuring.split(self.view, number, token))

    def join_sentences(self, number: int) -> None:
        """With the next."""
        self.apply(restructuring.joined(self.view, number))

    def insert_sentence(self, number: int, words: str | Sequence[str], before: bool = False) -> None:
        self._apply_first(restructuring.inserted(self.view, number, words, before))

    def delete_sentence(self, number: int) -> None:
        self.apply(restructuring.deleted(self.view, number))

    def set_document_metadata(self, document: int, name: str, value: str | None) -> None:
        self.apply(restructuring.described(self.view, document, name, value))

    def link(self, source: restructuring.End, target: restructuring.End, label: str) -> None:
        """Each end is a sentence of one document, with the id of a span or a range of tokens."""
        self.apply(restructuring.linked(self.view, source, target, label))

    def set_note(self, number: int, text: str) -> None:
        if notes.UNWRITABLE.search(text):
            raise Refused(tr("A note can hold only text."))
        name = tr("Note {}", quoted(" ".join(text.split()))) if text.strip() else tr("Remove a note")
        self.apply(Change(name, [MarkStep(number, NOTE, text.strip())]))

    def set_checked(self, numbers: int | Iterable[int], checked: bool = True) -> None:
        steps = [
            MarkStep(int(n), CHECKED, "yes" * checked) for n in ([numbers] if isinstance(numbers, int) else numbers)
        ]
        amount = count(len(steps), "sentence")
        name = tr("Mark {} as checked", amount) if checked else tr("Mark {} as not checked", amount)
        self.apply(Change(name, steps))

    def undo(self, progress: Progress | None = None) -> Entry:
        """Revert the last change, and return it."""
        return self._revert(True, progress or Progress())

    def redo(self, progress: Progress | None = None) -> Entry:
        return self._revert(False, progress or Progress())

    def history(self, limit: int | None = None) -> list[Entry]:
        """The changes that are done or can be redone, newest first."""
        return self._session.journal.history(self._session.scope, limit)

    @property
    def next_undo(self) -> Entry | None:
        return self._session.journal.next_entry(self._session.scope, undoing=True)

    @property
    def next_redo(self) -> Entry | None:
        return self._session.journal.next_entry(self._session.scope, undoing=False)

    def revert(self, entry: Entry | int, progress: Progress | None = None) -> Entry:
        """Take back an earlier change, given as it is or by its id, by a new change."""
        reporting, id = progress or Progress(), entry if isinstance(entry, int) else entry.id
        with self._writing(reporting):
            return self._retried(lambda: history.revert(self._session, id, reporting), reporting)

    def versions(self, entry: Entry, limit: int | None = None, progress: Progress | None = None) -> list[Versions]:
        """What a change did, sentence by sentence."""
        return history.of_entry(self._session, entry, limit, progress or Progress())

    def unsaved_versions(self, limit: int | None = None, progress: Progress | None = None) -> list[Versions]:
        return history.of_unsaved(self._session, limit, progress or Progress())

    def first_sentence(self, entry: Entry) -> int | None:
        """The number of a sentence that a change touched, if it is still there."""
        return next((own.number for own in self.versions(entry, 3) if own.number is not None), None)

    def changed_tokens(self, entry: Entry) -> list[int]:
        """For a change of one sentence, the tokens that it touched; of a chunk, the first."""
        versions = self.versions(entry) if entry.sentences == 1 else []
        return sorted({d.token for own in versions if own.before and own.after for d in own.differences})

    # Files

    def save(self, progress: Progress | None = None) -> list[str]:
        """Write the unsaved edits into their files, and return the files' names.

        If some edits are in conflict, the rest are saved and then Refused is raised.
        """
        reporting = progress or Progress()
        with self._writing(reporting, self.files):
            saved = self._retried(lambda: self._session.save(reporting), reporting)
            if self.conflicts:
                names = some(sorted({conflict.file for conflict in self.conflicts}))
                others = tr(" The other edits were saved.") * bool(saved)
                amount = count(len(self.conflicts), "sentence")
                raise Refused(tr("{} changed both here and outside, in {}.", amount, names) + others)
            return [file.name for file in saved]

    def discard(self) -> None:
        """Give up the unsaved edits, and take the history back to the last save."""
        with self._writing(Progress()):
            self._session.discard()

    def settle(self, conflict: Conflict, keep_mine: bool) -> None:
        """Keep my version of a sentence in conflict, as a new unsaved change, or take theirs."""
        with self._writing(Progress(), self.files):
            settling.settle(self._session, conflict, keep_mine)

    def _commit(
        self,
        name: str,
        plan: Plan,
        progress: Progress | None,
        dry_run: bool = False,
        skip_refused: bool = False,
        workshop: rewriting.Workshop | None = None,
    ) -> int:
        if plan.refusals and not skip_refused:
            raise plan.named(*min(plan.refusals.items(), key=lambda item: item[0]))
        if plan.puts and not dry_run:
            editing.commit(
                self._session, name, plan, progress or Progress(), plan.indexing(workshop) if workshop else None
            )
        return len(plan.puts)

    def _apply_first(self, changes: Iterable[Change]) -> None:
        """The first of these that the file can store. If it can store none, the reason is that for the first."""
        refusals = []
        for change in changes:
            try:
                self.apply(change)
                return
            except NotStorable as refusal:
                refusals.append(refusal)
        raise refusals[0]

    def _revert(self, undoing: bool, progress: Progress) -> Entry:
        with self._writing(progress):
            return self._retried(lambda: history.step(self._session, undoing, progress), progress)

    def _retried(self, work: Callable[[], T], progress: Progress) -> T:
        """For work that names sentences by their keys, which hold whatever has happened to the files."""
        try:
            return work()
        except ChangedOutside:
            self._session.refresh(progress)
            return work()

    @contextmanager
    def _writing(self, progress: Progress, files: Sequence[File] = ()) -> Iterator[None]:
        with self._announcing():
            self._session.catch_up(progress, files)
            yield


def change_of(number: int, before: Sentence, after: Sentence) -> Change:
    """A change of one sentence, named after the first value that differs."""
    differences = compare(before, after)
    name = differences and f"{before.words[min(differences[0].token, len(before) - 1)]}: {differences[0]}"
    return Change(name or tr("Edit"), [Step(number, before, after)])
