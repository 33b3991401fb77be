"""Finding the spans in other sentences that a sentence's links and groups point at, or that point at it."""

from collections.abc import Iterator, Mapping
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from corpusgui.base.progress import Progress
from corpusgui.corpus.view import View
from corpusgui.model import text
from corpusgui.model.layers import Link, Span
from corpusgui.model.sentence import Sentence

REACH = 100
"""Links that arrive are looked for in so many of the nearest sentences."""


class Target(NamedTuple):
    """Words to go to: in the sentence with this number, or else in the one on show."""

    name: str
    tokens: range
    number: int | None = None
    link: Link | None = None
    """The link from these words to a span of the sentence on show."""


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
                found.setdefault(span.id, _target(sentence, span, other, number))
        if len(found) == len(ids):
            break
    return found


def around(
    view: View, number: int, sentence: Sentence, limit: int | None = None, progress: Progress | None = None
) -> dict[str, Target]:
    """The far ends of a sentence's links by their ids, and then the sources of those that arrive, nearest first."""
    found = find(view, number, far_ends(sentence), limit, progress)
    shared = {span.id for span in sentence.spans if span.shared}
    others = list(islice(_outwards(view, number), limit or REACH)) if shared else []
    read = dict(zip(sorted(others), view.sentences(sorted(others)), strict=True))
    for other in others:
        spans = {span.id: span for span in read[other].spans}
        for place, link in enumerate(read[other].links):
            if link.target in shared and link.target not in spans and link.source in spans:
                source = _target(read[other], spans[link.source], other, number)
                found[f"link {place} of {other}"] = source._replace(link=link)
    return found


def is_whole(view: View, number: int, sentence: Sentence, found: Mapping[str, Target], limit: int) -> bool:
    """Whether `around` would find no more without its limit."""
    may_be_more = far_ends(sentence) - found.keys() or any(span.shared for span in sentence.spans)
    return not (may_be_more and list(islice(_outwards(view, number), limit, limit + 1)))


def _target(sentence: Sentence, span: Span, other: int, number: int) -> Target:
    words = text.words_in(sentence, span.start, span.end)
    return Target(f"{words} ({other - number:+})", range(span.start, span.end), other)


def _outwards(view: View, number: int) -> Iterator[int]:
    document = int(view.catalog.documents_of([number])[0])
    first, end = view.catalog.document_starts[document : document + 2].tolist()
    pairs = zip_longest(range(number - 1, first - 1, -1), range(number + 1, end))
    return (other for other in chain.from_iterable(pairs) if other is not None)
