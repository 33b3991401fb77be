"""A sentence for LaTeX's tikz-dependency package. This needs no Qt."""

from collections.abc import Iterator, Sequence

from corpusgui.base.language import tr
from corpusgui.base.tex import escape
from corpusgui.gui import arcs
from corpusgui.model import edits, text, trees
from corpusgui.model.direction import is_right_to_left
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import ChunkLayer
from corpusgui.model.sentence import Sentence

_UNDRAWN = {
    "multiwords": tr("multiword tokens"),
    "phrases": tr("phrases"),
    "spans": tr("spans"),
    "links": tr("links"),
    "groups": tr("groups"),
}


def undrawn(sentence: Sentence, arc_layer: str) -> list[str]:
    """The layers of a sentence that `lines` leaves out."""
    chunks = [tr("the chunks of {}", layer.name) for layer in sentence.chunks if layer.name != arc_layer]
    tokens = [tr("enhanced dependencies")] * sentence.has("deps") + [tr("empty nodes")] * bool(sentence.empty_nodes)
    return [title for name, title in _UNDRAWN.items() if getattr(sentence, name)] + chunks + tokens * bool(arc_layer)


def lines(sentence: Sentence, arc_layer: str, rows: Sequence[str], enhanced: bool, all_enhanced: bool) -> Iterator[str]:
    """The environment, with a column for each node: a token or an empty node, or a chunk of `arc_layer`."""
    layer = sentence.layer(arc_layer)
    columns = _chunk_columns(sentence, layer, rows) if layer else _token_columns(sentence, rows)
    order = list(reversed(columns) if is_right_to_left(sentence.words) else columns)
    places = {name: place for place, name in enumerate(order, 1)}
    yield r"% Needs \usepackage{tikz-dependency}. For scripts other than Latin, use XeLaTeX or LuaLaTeX."
    yield r"\begin{dependency}"
    yield r"  \begin{deptext}[column sep=0.8em]"  # untranslated
    for row in range(len(rows) + 1):
        yield "    " + r" \& ".join(escape(columns[name][row]) or "{}" for name in order) + r" \\"
    yield r"  \end{deptext}"
    found = trees.arcs_of(sentence, layer)
    basic = [(str(n + 1), str(head + 1), relation) for n, (head, relation) in enumerate(found) if head is not None]
    restated = set() if all_enhanced else set(basic)
    extra = [arc for arc in edits.enhanced_arcs(sentence) if arc not in restated] if enhanced and not layer else []
    yield from _edges(basic, places, "")
    yield from _edges(extra, places, "edge below, ")  # untranslated
    yield r"\end{dependency}"


def _edges(found: Sequence[tuple[str, str, str]], places: dict[str, int], side: str) -> Iterator[str]:
    """Left to itself, the package makes an arc as high as it is long."""
    drawn = [arc for arc in found if arc[1] == "0" or arc[1] in places]
    lost = (own for own, head, _ in found if head != "0" and head not in places)
    yield from (f"  % The head of {own} is missing." for own in lost)  # untranslated
    wanted = [arcs.Wanted(places[own], None if head == own else places.get(head), 0) for own, head, _ in drawn]
    for (own, head, relation), level in zip(drawn, arcs.levels_of(wanted, len(places) + 1), strict=True):
        command, ends = ("deproot", [own]) if head == "0" else ("depedge", [head, own])
        arguments = "".join(f"{{{value}}}" for value in (*(places[end] for end in ends), escape(relation)))
        yield f"  \\{command}[{side}edge height={3 * level}ex]{arguments}"  # untranslated


def _token_columns(sentence: Sentence, rows: Sequence[str]) -> dict[str, list[str]]:
    names, values = ["word", *rows], [sentence.column(name) for name in rows]
    columns = {(t + 1, 0): [word, *(_shown(own[t]) for own in values)] for t, word in enumerate(sentence.words)}
    for after, number, attributes in sentence.empty_nodes:
        columns[after, number] = [_shown(dict(attributes).get(sentence.resolve(name), "")) for name in names]
    return {f"{after}.{number}" if number else str(after): columns[after, number] for after, number in sorted(columns)}


def _chunk_columns(sentence: Sentence, layer: ChunkLayer, rows: Sequence[str]) -> dict[str, list[str]]:
    unspaced, values = text.is_unspaced(sentence.words), [sentence.column(name) for name in rows]
    return {
        str(number): [
            text.join_words(sentence.words[start:end], unspaced),
            *(" ".join(map(_shown, own[start:end])) for own in values),
        ]
        for number, (start, end, *_) in enumerate(layer.chunks, 1)
    }


def _shown(value: str) -> str:
    return "" if value == ABSENT else value
