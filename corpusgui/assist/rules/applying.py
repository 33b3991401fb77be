"""A grammar's constituents as a new corpus file."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from os import PathLike
from pathlib import Path

from corpusgui.assist.rules.grammar import CHUNKS, Grammar, Layer, Rule
from corpusgui.assist.rules.parser import Constituent
from corpusgui.assist.rules.scoring import numbers_of, parsed
from corpusgui.base.errors import CorpusError
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.corpus import exporting
from corpusgui.corpus.readable import Readable, Scope
from corpusgui.formats import registry
from corpusgui.formats.base import Format
from corpusgui.model.chunk_marks import BUNSETSU
from corpusgui.model.edits.chunk_layers import restated
from corpusgui.model.layers import Chunk, ChunkLayer, Document, Pairs, Phrase
from corpusgui.model.sentence import Sentence

_NO_RULE = Rule("none", ())


def annotated(sentence: Sentence, constituents: Sequence[Constituent], layer: Layer, names: bool = True) -> Sentence:
    """The sentence with these in place of its own chunks or phrases. With `names`, each names its rule."""
    if layer.kind != CHUNKS:
        # Null elements are part of the old tree.
        empty = tuple(node for node in sentence.empty_nodes if "place" not in dict(node.attributes))
        return replace(sentence, phrases=_phrases(constituents, names), empty_nodes=empty)
    chunks = tuple(Chunk(c.start, c.end, layer.stored(c.label), attributes=_origin(c) * names) for c in constituents)
    # Basic phrases divide the old bunsetsu, and would give those away.
    gone = (layer.name, "basic") if layer.name == BUNSETSU else (layer.name,)
    layers = [ChunkLayer(layer.name, chunks)] * bool(chunks) + [own for own in sentence.chunks if own.name not in gone]
    columns = {name: column for name, column in sentence.columns.items() if name != layer.name}
    return restated(sentence, replace(sentence, columns=columns, chunks=tuple(layers)))


def _origin(constituent: Constituent) -> Pairs:
    return (("rule", constituent.rule.name), *[("underspecified", "yes")] * constituent.rule.underspecified)


def _phrases(constituents: Sequence[Constituent], names: bool) -> tuple[Phrase, ...]:
    parents: list[int | None] = []
    owner: dict[int, int] = {}
    for number, constituent in enumerate(constituents):
        parents.append(owner.get(constituent.start))
        owner.update(dict.fromkeys(range(constituent.start, constituent.end), number))
    return tuple(
        Phrase(
            own.label, parent, tuple(t for t in range(own.start, own.end) if owner[t] == number), _origin(own) * names
        )
        for number, (own, parent) in enumerate(zip(constituents, parents, strict=True))
    )


def apply(
    grammar: Grammar,
    corpus: Readable,
    path: str | PathLike[str],
    to: str | None = None,
    *,
    within: Scope = (),
    progress: Progress | None = None,
) -> list[str]:
    """Write the corpus to a new file, with the grammar's layer as the rules build it. Returns what was dropped.

    The format is `to`, or that of the extension, or else the corpus's own.
    """
    path, progress, view, numbers = Path(path), progress or Progress(), corpus.view, numbers_of(corpus, within)
    corpus.numbering.check_output(path)
    own = corpus.files[0].format.partition(" (")[0]
    if not to and own in registry.WRITERS and not registry.by_extension(path):
        to = own
    layer, remarks = grammar.layer, set[str]()
    names, gaps = _abilities(registry.for_output(path, to), layer)

    def sentences() -> Iterator[Sentence]:
        for _, sentence, constituents in parsed(grammar, view, numbers, progress):
            whole = constituents if gaps else _filled(constituents, len(sentence), layer)
            if len(whole) > len(constituents):
                remarks.add(tr("the gaps between chunks (each is a chunk)"))
            yield annotated(sentence, whole, layer, names)

    dropped = exporting.export(view, numbers, path, to, None, progress, sentences())
    return [*dropped, *remarks, *[tr("the names of the rules (.xml keeps them)")] * (not names)]


def _filled(chunks: Sequence[Constituent], size: int, layer: Layer) -> list[Constituent]:
    edges = sorted({0, size, *(edge for chunk in chunks for edge in chunk[:2])})
    built = {chunk.start: chunk for chunk in chunks}
    return [built.get(start) or Constituent(start, end, layer.name, _NO_RULE) for start, end in pairwise(edges)]


def _abilities(format: Format, layer: Layer) -> tuple[bool, bool]:
    """Whether a format keeps the names of rules, and words outside any constituent. It is tried on three words."""

    def written(ends: Sequence[int], names: bool = False) -> tuple[str, set[str]]:
        built = [Constituent(start, end, layer.name or "X", _NO_RULE) for start, end in pairwise([0, *ends])]
        sentence = annotated(Sentence({"word": ("a", "b", "c"), "xpos": ("A", "B", "C")}), built, layer, names)
        dropped: set[str] = set()
        return "".join(format.write([(Document(), [sentence])], dropped)), dropped

    (text, dropped), (named, lost) = written([2, 3]), written([2, 3], True)
    if text == written([1, 3])[0]:
        what, other = (tr("the {}", layer.title), ".iob") if layer.name else (tr("phrases"), ".ptb")
        raise CorpusError(tr("{} has no place for {}. End the name in .xml or {}.", format.title, what, other))
    return named != text and lost <= dropped, layer.kind != CHUNKS or written([2])[0] != written([])[0]
