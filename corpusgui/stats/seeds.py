"""Growing a list from seeds: the contexts that its items share, and what else occurs in those."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from corpusgui.base.errors import CorpusError
from corpusgui.base.language import marked, tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import quoted, some
from corpusgui.corpus.readable import Readable, Scope
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.query.frequencies import COUNT, tally
from corpusgui.query.hits import Hits
from corpusgui.query.matches import Found
from corpusgui.stats import seed_contexts, seed_mentions
from corpusgui.stats.seed_mentions import Mentions
from corpusgui.stats.stream import Part
from corpusgui.stats.table import Table

ITEM, SHARED = marked("item"), marked("in_contexts")
MAX_LENGTH = 200
"""Characters in an item."""
_SHOWN = 3


class Growth(NamedTuple):
    """One round. For the next, grow again with the accepted candidates among the seeds."""

    candidates: Table
    contexts: Table
    listed: Table

    def hits(self) -> Hits:
        """Every occurrence of the listed items."""
        hits = self.listed.hits(*range(len(self.listed)))
        return Hits(some(self.listed.strings(ITEM)), hits.origin, hits.found)


class _Candidates(Table):
    def describe(self, row: int) -> str:
        return self.values(row)[ITEM]


class _Shared(NamedTuple):
    """Pairs of a mention and a context that listed items share."""

    mentions: Array
    contexts: Array
    texts: list[str]


def grow(
    corpus: Readable,
    seeds: str | Iterable[str],
    by: str = "word",
    *,
    rejected: Iterable[str] = (),
    within: Scope = (),
    progress: Progress | None = None,
) -> Growth:
    """Each seed is a word or a run of words, as values of `by`. What was rejected is not offered again."""
    progress, part = progress or Progress(), Part.of(corpus, within)
    texts = seed_mentions.normalised([seeds] if isinstance(seeds, str) else seeds)
    refused = [text for text in seed_mentions.normalised(rejected) if text not in texts]
    if not texts:
        raise CorpusError(tr("Give a few words or names to start from."))
    if len(longest := max(texts + refused, key=len)) > MAX_LENGTH:
        raise CorpusError(tr("An item has at most {} characters, and {} has more.", MAX_LENGTH, quoted(longest)))
    if part.stream.attributes.is_metadata(by := part.stream.resolve(by)):
        raise CorpusError(tr("A list is made of an attribute of words, and {} is metadata.", by))
    listed = seed_mentions.occurrences(part, by, texts)
    counts = np.bincount(listed.items, minlength=len(texts))
    missing = [quoted(text) for text, count in zip(texts, counts, strict=True) if not count]
    if not counts.any():
        raise CorpusError(tr("There is no {} {} here. Letter case counts.", by, some(missing)))
    note = tr("Not found as a {}: {}.", by, some(missing)) if missing else ""
    progress.report(tr("Finding candidates"))
    others = seed_mentions.candidates(part, by, listed, len(texts))
    every = Mentions(*map(np.concatenate, zip(listed, others, strict=True)))
    shared = _shared(part, by, every, len(listed.starts), progress)

    (contexts, items), _ = tally([shared.contexts, every.items[shared.mentions]])
    is_new = items >= len(texts)
    seen, fillers = (np.bincount(own, minlength=len(shared.texts)) for own in (contexts[~is_new], contexts))
    weights = seen / fillers * np.log2(1 + seen)

    def of_contexts(rows: Array, column: str) -> Found:
        own = shared.mentions[np.isin(shared.contexts, rows)]
        return _found(part, every, own[own < len(listed.starts)] if column == "listed" else own)

    columns: dict[str, Sequence[str] | Array] = {
        marked("context"): shared.texts,
        marked("score"): weights,
        marked("items"): seen,
        marked("candidates"): fillers - seen,
        COUNT: np.bincount(shared.contexts, minlength=len(seen)),
        marked("listed"): np.bincount(shared.contexts[shared.mentions < len(listed.starts)], minlength=len(seen)),
    }
    name = partial(seed_mentions.text_at, part, by)
    return Growth(
        _candidates(part, every, shared, (contexts[is_new], items[is_new]), weights, name, refused, note),
        Table.of(columns, marked("Context"), part.origin, of_contexts, (COUNT, "listed"), note).sorted(
            "-score", "context"
        ),
        Table.of(
            {ITEM: texts, COUNT: counts},
            marked("Listed"),
            part.origin,
            lambda rows, _: _found(part, listed, np.isin(listed.items, rows)),
            note=note,
        ),
    )


def _shared(part: Part, by: str, every: Mentions, listed: int, progress: Progress) -> _Shared:
    """Those of two listed items or more; of one, if there are no others."""
    mentions, contexts, seen, describers = [], [], [], list[Callable[[], str]]()
    for rows, keys, describe in seed_contexts.contexts(part.stream, by, every):
        progress.report(tr("Comparing contexts"))
        (known, _), _ = tally([keys[rows < listed], every.items[rows[rows < listed]]])
        known, counts = np.unique(known, return_counts=True)
        inside = np.isin(keys, known)
        (own_rows, own), _ = tally([rows[inside], np.searchsorted(known, keys[inside])])
        mentions.append(own_rows)
        contexts.append(own + len(describers))
        seen.append(counts)
        describers += [partial(describe, key) for key in known.tolist()]
    counts, own = np.concatenate(seen), np.concatenate(contexts)
    is_shared = counts >= min(2, counts.max(initial=0))
    texts = [describers[number]() for number in np.flatnonzero(is_shared).tolist()]
    kept = is_shared[own]
    return _Shared(np.concatenate(mentions)[kept], (is_shared.cumsum() - 1)[own[kept]], texts)


def _candidates(
    part: Part,
    every: Mentions,
    shared: _Shared,
    pairs: tuple[Array, Array],
    weights: Array,
    name: Callable[[int, int], str],
    refused: Sequence[str],
    note: str,
) -> Table:
    """`pairs` has each context with each candidate that fills it."""
    order = np.lexsort((-weights[pairs[0]], pairs[1]))
    contexts, (items, sizes) = pairs[0][order], np.unique(pairs[1], return_counts=True)
    firsts, examples = arrays.offsets(sizes)[:-1], np.zeros(every.items.max() + 1, np.intp)
    examples[every.items] = np.arange(len(every.items))
    texts = list(map(name, every.starts[examples[items]].tolist(), every.sizes[examples[items]].tolist()))
    best = (contexts[first : first + min(size, _SHOWN)] for first, size in zip(firsts, sizes, strict=True))
    in_contexts = np.unique(shared.mentions)

    def find(rows: Array, column: str) -> Found:
        among = in_contexts if column == SHARED else np.arange(len(every.items))
        return _found(part, every, among[np.isin(every.items[among], items[rows])])

    columns: dict[str, Sequence[str] | Array] = {
        ITEM: texts,
        marked("score"): np.add.reduceat(weights[contexts], firsts),
        COUNT: np.bincount(every.items)[items],
        SHARED: np.bincount(every.items[in_contexts])[items],
        marked("contexts"): sizes,
        marked("best contexts"): ["  ·  ".join([shared.texts[context] for context in own]) for own in best],
    }
    table, unwanted = (
        _Candidates.of(columns, marked("Candidate"), part.origin, find, (COUNT, SHARED), note),
        set(refused),
    )
    return table.take([row for row, text in enumerate(texts) if text not in unwanted]).sorted("-score", ITEM)


def _found(part: Part, mentions: Mentions, rows: Array) -> Found:
    return part.stream.found(mentions.starts[rows], mentions.sizes[rows])
