"""Finding the spans in other sentences that a sentence's links and groups point at."""

from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from corpusgui.base.progress import Progress
from corpusgui.corpus.view import View
from corpusgui.model import text
from corpusgui.model.sentence import Sentence


class Target(NamedTuple):
    """Words to go to: in the sentence with this number, or else in the one on show."""

    name: str
    tokens: range
    number: int | None = None


def far_ends(sentence: Sentence) -> set[str]:
    """The ids that are used here, but belong to no span of this sentence."""
    ends = {end for link in sentence.links for end in (link.source, link.target)}
    ends.update(member for group in sentence.groups for member in group.members)
    return ends - {"", *(span.id for span in sentence.spans)}


def find(
    view: View, number: int, ids: set[str], limit: int | None = None, progress: Progress | None = None
) -> dict[str, Target]:
    """Looks through the document outwards from a sentence, at `limit` others at most."""
    found: dict[str, Target] = {}
    for other in islice(_outwards(view, number), limit) if ids else ():
        if progress:
            progress.check()
        sentence = next(view.sentences([other]))
        for span in sentence.spans:
            if span.shared and span.id in ids:
                words = text.join_words(sentence.words[span.start : span.end], text.is_unspaced(sentence.words))
                found.setdefault(span.id, Target(f"{words} ({other - number:+})", range(span.start, span.end), other))
        if len(found) == len(ids):
            break
    return found


def _outwards(view: View, number: int) -> Iterator[int]:
    document = int(view.catalog.documents_of([number])[0])
    first, end = view.catalog.document_starts[document : document + 2].tolist()
    pairs = zip_longest(range(number - 1, first - 1, -1), range(number + 1, end))
    return (other for other in chain.from_iterable(pairs) if other is not None)
