"""Two versions of something side by side: before and after a change, or mine and theirs."""

from collections.abc import Sequence
from typing import NamedTuple

from corpusgui.base.language import tr
from corpusgui.corpus import realign
from corpusgui.corpus.catalog import load_document
from corpusgui.corpus.records import HEADER, SENTENCE, Row
from corpusgui.formats.base import Piece
from corpusgui.model.change import Difference, compare
from corpusgui.model.features import ABSENT
from corpusgui.model.sentence import Sentence


class Versions(NamedTuple):
    """What a change did to one sentence. A sentence that it added has no `before`, and one that it removed no `after`.

    For a note, a checked mark or a document's metadata, both are None and `others` tells the difference.
    """

    file: str
    name: str
    number: int | None
    """The sentence's number now, if it is there."""
    before: Sentence | None
    after: Sentence | None
    others: Sequence[Difference] = ()

    @property
    def differences(self) -> list[Difference]:
        if self.before and self.after:
            return compare(self.before, self.after)
        if sentence := self.before or self.after:
            words = " ".join(sentence.words)
            return [Difference(0, "sentence", *((words, ABSENT) if self.before else (ABSENT, words)))]
        return list(self.others)


class Conflict(NamedTuple):
    """An unsaved edit to something that another program has changed. The corpus shows theirs."""

    key: int
    edit: Versions
    theirs: Sentence | None
    """None if the sentence cannot be found any more, or the file never had it."""
    can_keep_mine: bool

    @property
    def file(self) -> str:
        return self.edit.file

    @property
    def sentence(self) -> str:
        return self.edit.name

    @property
    def number(self) -> int | None:
        return self.edit.number

    @property
    def base(self) -> Sentence | None:
        return self.edit.before

    @property
    def mine(self) -> Sentence | None:
        return self.edit.after

    def describe(self, mine: bool) -> str:
        """What one side has done, in a line."""
        own = self.edit if mine else self.edit._replace(after=self.theirs, others=())
        if not (mine or self.theirs):
            return tr("gone") if self.base else tr("changes around it")
        if not (own.before and own.after):
            return "; ".join(map(str, own.differences))
        words = own.after.words
        listed = [f"{words[min(d.token, len(words) - 1)]}: {d}" for d in own.differences[:8]]
        return "; ".join(listed) or (
            tr("no change to this sentence") if own.before == own.after else tr("other changes")
        )


def versions(row: Row, file: str, number: int | None, before: Piece, after: Piece) -> Versions:
    if row.kind == SENTENCE:
        old, new = (realign.read(row, piece) if piece.block else None for piece in (before, after))
        return Versions(file, row.name, number, old, new)
    was, now = (_values(row.kind, piece) for piece in (before, after))
    names = [name for name in was | now if was.get(name) != now.get(name)]
    others = [Difference(0, name, was.get(name) or ABSENT, now.get(name) or ABSENT) for name in names]
    return Versions(file, row.name, number, None, None, others)


def _values(kind: str, piece: Piece) -> dict[str, str | None]:
    if kind != HEADER:
        return {kind: piece.block.decode()}
    document = load_document(piece.context.frame)
    return {"id": document.id, "name": document.name, **dict(document.meta)}
