"""What a list counts: tokens, n-grams or hits, each with its place and its values."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from corpusgui.base.errors import CorpusError
from corpusgui.base.language import tr
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.query import sorting
from corpusgui.query.hits import Hits
from corpusgui.query.matches import Found
from corpusgui.stats.grouping import By, Types, among, names_of, token_types, values_of
from corpusgui.stats.stream import Coded, Part
from corpusgui.stats.table import Find

MAX_NGRAM = 12


class Items(NamedTuple):
    positions: Array
    types: Types
    found: Callable[[Array], Found]
    """Some of the items, as matches."""

    def finder(self, numbers: Array, columns: Mapping[str, Callable[[Array], Array]] | None = None) -> Find:
        """For a table whose rows are these types. For some columns, a test says which items they count."""

        def find(rows: Array, column: str) -> Found:
            chosen = among(self.types.ids, numbers[rows], self.types.size)
            return self.found(chosen[columns[column](chosen)] if columns and column in columns else chosen)

        return find


def items_of(part: Part, by: By, hits: Hits | None = None, size: int = 1) -> Items:
    """In corpus order."""
    if not 1 <= size <= MAX_NGRAM:
        raise CorpusError(tr("An n-gram has from 1 to {} tokens.", MAX_NGRAM))
    if hits is not None:
        return _of_hits(part, by, hits)
    stream, types, positions = part.stream, token_types(part.stream, by), part.tokens()
    for offset in range(1, size):
        positions = positions[types.ids.take(positions + offset) != 0]
    if size == 1:
        types = types._replace(ids=arrays.looked_up(types.ids, positions))
    else:
        metadata = [name for name in types.values if stream.is_metadata(name)]
        columns = {
            f"{name}{offset + 1}": stream.at(name, positions + offset)
            for offset in range(size)
            for name in types.values
            if name not in metadata
        }
        types = Types.of(columns | {name: stream.at(name, positions) for name in metadata})
    return Items(positions, types, lambda chosen: stream.found(positions[chosen], size))


def ordered_matches(part: Part, hits: Hits) -> tuple[Found, Array]:
    found, positions = part.matches(hits)
    if (positions[1:] < positions[:-1]).any():
        order = arrays.stable_order(positions)
        return found.take(order), positions.take(order)
    return found, positions


def _of_hits(part: Part, by: By, hits: Hits) -> Items:
    stream, (found, positions) = part.stream, ordered_matches(part, hits)
    is_marked = found.size and found.matches.targets.max() >= 0

    def column(name: str) -> Coded:
        is_plain = name not in found.nodes and stream.attributes.resolve(name)
        key = sorting.key_of(f"target.{name}" if is_marked and is_plain else name, found, stream.attributes)
        starts, sizes, _, _ = key.tokens.matches
        own = starts if positions is found.matches.starts else positions + (starts - found.matches.starts)
        return values_of(stream, key.attribute, own, sizes)

    return Items(positions, Types.of({name: column(name) for name in names_of(by)}), found.take)
