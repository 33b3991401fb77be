"""Ranking documents by BM25 over their words, lemmas and metadata."""

import difflib
import math
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import compress
from pathlib import Path

import numpy as np

from corpusgui.base.errors import Closed, CorpusError, QueryError
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import quoted, some
from corpusgui.corpus import ranking_query
from corpusgui.corpus.ranking_query import Name, Node, Term
from corpusgui.corpus.ranking_results import Clue, Evidence, Ranked, Ranking
from corpusgui.corpus.ranking_store import LEMMA, METADATA, NAME, WORD, Shelf, Store, field_name
from corpusgui.corpus.view import View
from corpusgui.index import fulltext
from corpusgui.index.arrays import Array
from corpusgui.index.fulltext_fields import Field, Pattern, metadata_terms, within_edits
from corpusgui.model.sentence import SYNONYMS

__all__ = ["Ranked", "Ranker", "Ranking"]

_ANYWHERE = {WORD: 1.0, LEMMA: 0.5, METADATA: 1.0}
"""Where a word without a field is looked for, and what each place counts. The very form outranks another."""
_AS_WRITTEN = {WORD: 1.0, METADATA: 1.0}
_ALIASES = {**SYNONYMS, "text": WORD, "document": NAME}
_MOST_LOOKUPS = 48


class Ranker:
    """The document search of one corpus. Any thread may call it."""

    def __init__(self, root: Path) -> None:
        self._store = Store(root)
        self._lock = threading.Lock()
        self._closed = False

    def search(
        self, view: View, query: str, progress: Progress, allowed: Array | None = None, limit: int | None = None
    ) -> Ranking:
        """`allowed` has a bool for each sentence, and a document counts if it has an allowed one.

        Scores are the same with and without it.
        """
        node = ranking_query.parse(query)
        if limit is not None and limit < 0:
            raise CorpusError(tr("The limit cannot be negative."))
        with self._turn(progress):
            search, matching, scores = self._scored(view, node, progress)
        if allowed is not None:
            allowed = np.asarray(allowed, bool)
            matching &= np.diff(np.searchsorted(np.flatnonzero(allowed), view.catalog.document_starts)) > 0
        numbers = np.flatnonzero(matching)
        best = numbers[np.argsort(-scores[numbers], kind="stable")][:limit]
        shelf = search.shelf
        evidence = Evidence(search.clues, shelf.homes, shelf.slots - shelf.firsts[shelf.homes], allowed)
        return Ranking(query, view, best, scores[best], len(numbers), evidence)

    def warm(self, view: View, progress: Progress) -> None:
        """Open what has been built already, so that the first search need not. This builds nothing."""
        with self._turn(progress):
            self._store.warm(view, progress.report)

    def close(self) -> None:
        """This does not wait: a search that is running stops soon, and closes the files itself."""
        self._closed = True
        if self._lock.acquire(blocking=False):
            try:
                self._store.close()
            finally:
                self._lock.release()

    @contextmanager
    def _turn(self, progress: Progress) -> Iterator[None]:
        while not self._lock.acquire(timeout=0.05):
            progress.report(tr("Waiting for another search"))
        try:
            if self._closed:
                raise Closed
            yield
        finally:
            self._lock.release()
            if self._closed:
                self.close()

    def _scored(self, view: View, node: Node, progress: Progress) -> tuple["_Search", Array, Array]:
        def report(step: str, done: float, total: float) -> None:
            if self._closed:
                raise Closed
            progress.report(step, done, total)

        for _ in range(2):
            try:
                search = _Search(self._store.up_to_date(view, report), node, progress)
                return search, *search.run(node)
            except fulltext.Damaged as error:
                folder = error.folder.parent
                self._store.discard_all()
        raise CorpusError(tr("The index in {} cannot be read, though it was just built again.", folder))


class _Search:
    def __init__(self, shelf: Shelf, node: Node, progress: Progress) -> None:
        self.shelf = shelf
        self.clues: list[Clue] = []
        self._progress = progress
        self._fields = {term.field: self._resolved(term.field) for term in ranking_query.terms(node) if term.field}

    def run(self, node: Node, wanted: bool = True) -> tuple[Array, Array]:
        """For each document, whether it matches and its score. Only terms that are `wanted` score and are shown."""
        if isinstance(node, Term):
            scores = self._term(node, wanted)
            return scores > 0, scores * wanted
        if node.operator == "NOT":
            matching, scores = self.run(node.parts[0], not wanted)
            return ~matching, scores
        matching, scores = self.run(node.parts[0], wanted)
        for part in node.parts[1:]:
            own, more = self.run(part, wanted)
            matching, scores = matching & own if node.operator == "AND" else matching | own, scores + more
        return matching, scores * (matching == wanted)

    def _term(self, term: Term, wanted: bool) -> Array:
        fields = {self._fields[term.field]: 1.0} if term.field else _AS_WRITTEN if term.exact else _ANYWHERE
        scores = np.zeros(len(self.shelf.slots))
        shown: dict[int, list[tuple[Field, Pattern]]] = defaultdict(list)
        for name, weight in fields.items():
            patterns = self._patterns(name, term)
            own = self._scores(name, patterns)
            if term.edits:  # The word as it was typed outranks its neighbours.
                typed = self._patterns(name, term._replace(edits=0))
                own = (own + self._scores(name, {n: Pattern(pattern.whole) for n, pattern in typed.items()})) / 2
            scores += weight * own
            if name in (WORD, LEMMA):
                for number, pattern in patterns.items():
                    shown[number].append((self.shelf.shards[number].fields[name], pattern))
        if wanted and scores.any():
            self.clues.append(Clue(math.log(len(scores) / np.count_nonzero(scores)) + 1, shown))
        return scores

    def _scores(self, name: str, patterns: dict[int, Pattern]) -> Array:
        """All that a prefix, a fuzzy word or a phrase matches counts as one term."""
        most_terms = max(_MOST_LOOKUPS // max(len(patterns), 1), 1)
        counts = self.shelf.gathered(
            shard.counts(name, patterns[number], most_terms) if number in patterns else None
            for number, shard in enumerate(self.shelf.shards)
        )
        return fulltext.bm25(counts, self.shelf.lengths(name))

    def _patterns(self, name: str, term: Term) -> dict[int, Pattern]:
        """By shard, for those that may have a match."""
        self._progress.check()
        fields = {n: shard.fields[name] for n, shard in enumerate(self.shelf.shards) if name in shard.fields}
        if term.edits:
            ids = {n: field.candidates(term.text, term.edits) for n, field in fields.items()}
            texts = {n: field.terms.take(ids[n]) for n, field in fields.items()}
            distinct = list(set().union(*texts.values()))
            near = set(compress(distinct, within_edits(term.text, distinct, term.edits).tolist()))
            patterns = {n: Pattern(ids[n][np.fromiter(map(near.__contains__, texts[n]), bool)]) for n in fields}
        else:
            text = term.text if name in (WORD, LEMMA) else " ".join(metadata_terms(term.text))
            patterns = {n: field.pattern(text, term.prefix) for n, field in fields.items()}
        return {n: pattern for n, pattern in patterns.items() if len(pattern.whole) or pattern.steps}

    def _resolved(self, written: Name) -> str:
        name = field_name(written.text)
        for candidate in name, _ALIASES.get(name, name):
            if self.shelf.has(candidate):
                return candidate
        known = self.shelf.names()
        [nearest] = difflib.get_close_matches(name, known, n=1, cutoff=0)
        raise QueryError(
            tr(
                "There is no field {}. Did you mean {}? The fields are {}. Put a word that holds a colon in "
                "double quotes.",
                quoted(written.text),
                quoted(nearest),
                some(known, 12),
            ),
            written.start,
            written.end,
        )
