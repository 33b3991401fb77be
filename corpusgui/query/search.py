"""Running a query on a whole index."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from corpusgui.base.errors import QueryError
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import quoted
from corpusgui.index.index import Index
from corpusgui.model.units import CHUNK, PHRASE, SPAN
from corpusgui.query import matcher, parser, tree_matcher, tree_parser
from corpusgui.query.attributes import Attributes, Documents
from corpusgui.query.automaton import Automaton
from corpusgui.query.conditions import Compiler
from corpusgui.query.matches import Found, Matches, Pending, in_corpus_order
from corpusgui.query.scattered import ordered
from corpusgui.query.syntax import Query
from corpusgui.query.tree_syntax import TreePattern

_LARGE = 4_000_000
"""In a smaller segment, the threads spend more on taking turns than they save."""
_MOST_THREADS = 4
"""Each holds the partial matches of a segment."""


def parse(text: str) -> Query | TreePattern:
    """A query that starts with `pattern` is a tree query, and any other is CQL."""
    if tree_parser.is_tree_pattern(text):
        return tree_parser.parse(text)
    query = parser.parse(text)
    Automaton(query)  # Some mistakes show only here.
    return query


def search(text: str, index: Index, progress: Progress, documents: Documents | None = None) -> Found | Pending:
    """All the matches, in corpus order."""
    return matches(text, Attributes(index, documents), progress)


def matches(text: str, attributes: Attributes, progress: Progress) -> Found | Pending:
    index = attributes.index
    if not index.sentences:
        return in_corpus_order(index, [])
    query = parse(text)
    attributes.check(query.attributes, text)
    for region in query.regions:
        if region.kind not in (*index.unit_kinds, CHUNK, SPAN, PHRASE):
            kinds = ", ".join(dict.fromkeys(["s", *index.unit_kinds]))
            raise QueryError(
                tr("There is no layer {}. This corpus has {}.", quoted(region.kind), kinds), region.start, region.end
            )
    compilers = [Compiler(segment, attributes.columns(n), progress) for n, segment in enumerate(index.segments)]
    if isinstance(query, TreePattern):
        return ordered(index, _in_each(partial(tree_matcher.match, query), compilers), query.nodes)
    return ordered(index, _in_each(partial(matcher.match, query), compilers))


def _in_each(match: Callable[[Compiler], Matches], compilers: Sequence[Compiler]) -> list[Matches]:
    """NumPy lets go of the interpreter, so large segments are searched side by side."""
    if sum(compiler.segment.tokens > _LARGE for compiler in compilers) < 2:
        return list(map(match, compilers))
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as threads:
        return list(threads.map(match, compilers))
