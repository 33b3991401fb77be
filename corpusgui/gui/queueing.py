"""An edit is meant for the sentence as it was on screen, which an edit ahead of it in the queue may have changed."""

from collections.abc import Sequence
from typing import NamedTuple

from corpusgui.base.errors import Refused
from corpusgui.base.language import tr
from corpusgui.corpus.view import Numbering
from corpusgui.gui.cells import Edit
from corpusgui.model.alignment import align
from corpusgui.model.sentence import Sentence

_OVERTAKEN = tr("An earlier edit moved the words before this one was reached, so it was not made. Make it again.")


class Place(NamedTuple):
    """A sentence as the user saw it."""

    numbering: Numbering
    id: int
    sentence: Sentence

    def number(self, numbering: Numbering) -> int:
        """Its number now."""
        if numbering is not self.numbering:
            raise Refused(tr("The files changed just before this edit, so it was not made."))
        number = numbering.index.number_of(self.id)
        if number is None:
            raise Refused(tr("The sentence was removed just before this edit, so it was not made."))
        return number


class Reshaping(NamedTuple):
    """An edit after which the tokens, chunks or items of a sentence have other numbers."""

    before: Sentence
    edit: Edit
    after: Sentence


def made(edit: Edit, seen: Sentence, now: Sentence, last: Reshaping | None) -> tuple[Sentence, Reshaping | None]:
    """The result of an edit, and the reshaping that it has then been through."""
    if keeps_numbers(seen, now):
        after = edit(now)
        return after, None if keeps_numbers(now, after) else Reshaping(now, edit, after)
    if last and last.after == now and keeps_numbers(seen, last.before):
        # Each edit counts in the sentence as it was, so the one that moves things goes last.
        before = edit(last.before)
        if keeps_numbers(last.before, before):
            after = last.edit(before)
            return after, Reshaping(before, last.edit, after)
    raise Refused(_OVERTAKEN)


def require_words(seen: Sentence, now: Sentence) -> None:
    """For work that counts tokens."""
    if not _words_stay(seen, now):
        raise Refused(_OVERTAKEN)


def keeps_numbers(before: Sentence, after: Sentence) -> bool:
    """Whether every token, chunk and item is still at its number."""
    parts = _parts(after)
    return _words_stay(before, after) and all(
        parts.get(name, [])[: len(own)] == own for name, own in _parts(before).items()
    )


def new_numbers(before: Sentence, after: Sentence) -> list[int]:
    """For each token, the one that it has become, or a neighbour if it is gone."""
    return [
        min(new.start + step, max(new.stop - 1, new.start), len(after) - 1)
        for old, new in align(before.words, after.words)
        for step in range(len(old))
    ]


def _words_stay(before: Sentence, after: Sentence) -> bool:
    return before.words == after.words or all(old == new for old, new in align(before.words, after.words))


def _parts(sentence: Sentence) -> dict[str, Sequence[object]]:
    return {
        **{f"layer:{layer.name}": [chunk[:2] for chunk in layer.chunks] for layer in sentence.chunks},
        "multiwords": [multiword[:2] for multiword in sentence.multiwords],
        "empty_nodes": [node[:2] for node in sentence.empty_nodes],
        "spans": [span[2:4] for span in sentence.spans],
        "links": [link[1:3] for link in sentence.links],
        "groups": [group.members for group in sentence.groups],
        "phrases": [phrase[1:3] for phrase in sentence.phrases],
    }
