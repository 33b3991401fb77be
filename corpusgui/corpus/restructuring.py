"""The changes that are about more than one sentence, or about a document."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count as counted
from string import ascii_lowercase

import numpy as np

from corpusgui.base.errors import Refused
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.corpus.view import View
from corpusgui.formats.registry import FORMATS
from corpusgui.model import edits
from corpusgui.model.change import Change, HeaderStep, Step
from corpusgui.model.sentence import Sentence

End = tuple[int, str | range]
"""A sentence, and the id of a span in it or some of its tokens."""


def split(view: View, number: int, token: int) -> Iterator[Change]:
    """Here and in `inserted`, the ways to make the change, best first."""
    [sentence] = view.sentences([number])
    first, second = edits.split_sentence(sentence, token)
    for own in named(view, number, second, sentence):
        yield Change(
            tr("Split the sentence before {}", quoted(second.words[0])), [Step(number, sentence, [first, own])]
        )


def inserted(view: View, number: int, words: str | Sequence[str], before: bool) -> Iterator[Change]:
    if (
        before
        and number not in view.catalog.document_starts
        and len(set(view.catalog.contexts([number - 1, number]))) == 1
    ):
        number, before = number - 1, False  # The sentence then keeps its place in the journal, and its stable id.
    [sentence] = view.sentences([number])
    new = edits.new_sentence(words.split() if isinstance(words, str) else words, sentence)
    [piece] = view.pieces(view.catalog.file_of(number), [number])
    new = replace(new, meta=(*(entry for entry in new.meta if entry not in piece.context.meta), *piece.context.meta))
    for own in named(view, number, new, sentence):
        after = [own, sentence] if before else [sentence, own]
        yield Change(tr("Insert the sentence {}", _shown(own)), [Step(number, sentence, after)])


def joined(view: View, number: int) -> Change:
    if number + 1 in view.catalog.document_starts:
        raise Refused(tr("This is the last sentence of its document."))
    first, second = view.sentences([number, number + 1])
    name = tr("Join the sentences at {}", quoted(second.words[0]))
    return Change(name, [Step(number, [first, second], edits.join_sentences(first, second))])


def deleted(view: View, number: int) -> Change:
    [sentence] = view.sentences([number])
    return Change(tr("Delete the sentence {}", _shown(sentence)), [Step(number, sentence, ())])


def described(view: View, document: int, name: str, value: str | None) -> Change:
    """The document's metadata is edited as a sentence's is."""
    before = view.catalog.document(document)
    meta = edits.set_metadata(Sentence({"word": ("_",)}, before.meta), name, value).meta
    return Change(f"{before.name}: {name} = {value or '_'}", [HeaderStep(document, before, before._replace(meta=meta))])


def linked(view: View, source: End, target: End, label: str) -> Change:
    documents = view.catalog.documents_of([source[0], target[0]]).tolist()
    if documents[0] != documents[1]:
        raise Refused(tr("A link cannot leave its document."))
    before = dict(zip((source[0], target[0]), view.sentences([source[0], target[0]]), strict=True))
    after = dict(before)
    after[target[0]], to = _span(after[target[0]], target[1])
    if source[0] != target[0]:
        place = [span.id for span in after[target[0]].spans].index(to)
        after[target[0]] = edits.share_spans(after[target[0]], [to])
        to = after[target[0]].spans[place].id
    after[source[0]], start = _span(after[source[0]], source[1])
    after[source[0]] = edits.add_link(after[source[0]], start, to, label)
    return Change(
        tr("Add the link {}", quoted(label)), [Step(number, before[number], after[number]) for number in before]
    )


def _span(sentence: Sentence, wanted: str | range) -> tuple[Sentence, str]:
    if isinstance(wanted, range):
        sentence, [id] = edits.with_spans(sentence, [(wanted.start, wanted.stop)])
        return sentence, id
    if all(span.id != wanted for span in sentence.spans):
        raise Refused(tr("This sentence has no span {}.", quoted(wanted)))
    return sentence, wanted


def named(view: View, number: int, new: Sentence, neighbour: Sentence) -> Iterator[Sentence]:
    """With an id like its neighbour's that the corpus does not use, and then without, for a format that has none."""
    if neighbour.id:
        unsaved = set(view.index.names(np.array(list(view.unsaved), np.int64))) if view.unsaved else set()
        endings = (ascii_lowercase[n] if n < len(ascii_lowercase) else f"z{n}" for n in counted(1))
        names = (neighbour.id + ending for ending in endings)
        file = int(view.catalog.files_of([number])[0])
        is_number = neighbour.id.isascii() and neighbour.id.isdecimal()
        if is_number and FORMATS[view.catalog.files[file].format].counts_sentences:
            own = view.catalog.sentences_of(file)
            numbers = (name for name in view.index.names(np.arange(own.start, own.stop)) if name.isdecimal())
            names = (str(n) for n in counted(max(int(name[:100]) for name in numbers) + 1))
        names = (name for name in names if name not in unsaved)
        used = (view.catalog.disk or view.catalog).places["name"]
        yield edits.with_id(new, next(name for name in names if zlib.crc32(name.encode()) not in used))
    yield new


def _shown(sentence: Sentence) -> str:
    return quoted(" ".join(sentence.words), 30)
