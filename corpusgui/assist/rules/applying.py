"""A grammar's constituents as a new corpus file."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from corpusgui.assist.rules.grammar import CHUNKS, Grammar, Layer, Rule
from corpusgui.assist.rules.parser import Constituent
from corpusgui.assist.rules.scoring import numbers_of, parsed
from corpusgui.base.errors import CorpusError
from corpusgui.base.progress import Progress
from corpusgui.corpus import exporting
from corpusgui.corpus.readable import Readable, Scope
from corpusgui.formats import registry
from corpusgui.formats.base import Format
from corpusgui.model.chunk_marks import BUNSETSU
from corpusgui.model.edits.chunk_layers import restated
from corpusgui.model.layers import Chunk, ChunkLayer, Document, Pairs, Phrase
from corpusgui.model.sentence import Sentence


def annotated(sentence: Sentence, constituents: Sequence[Constituent], layer: Layer, names: bool = True) -> Sentence:
    """The sentence with these in place of its own chunks or phrases. With `names`, each names its rule."""
    if layer.kind != CHUNKS:
        return replace(sentence, phrases=_phrases(constituents, names))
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
    names = _holds_names(registry.for_output(path, to), grammar.layer)
    parses = parsed(grammar, view, numbers, progress)
    sentences = (annotated(sentence, constituents, grammar.layer, names) for _, sentence, constituents in parses)
    dropped = exporting.export(view, numbers, path, to, None, progress, sentences)
    return dropped if names else [*dropped, "the names of the rules (.xml keeps them)"]


def _holds_names(format: Format, layer: Layer) -> bool:
    """Whether the format keeps the attributes of constituents. One that would lose those themselves is refused."""
    words = Sentence({"word": ("a", "b"), "xpos": ("A", "B")})
    built = [Constituent(0, 2, layer.name or "X", Rule("r", ()))]

    def written(constituents: Sequence[Constituent], names: bool) -> tuple[str, set[str]]:
        dropped: set[str] = set()
        sentence = annotated(words, constituents, layer, names)
        return "".join(format.write([(Document(), [sentence])], dropped)), dropped

    text, dropped = written(built, False)
    if layer.kind != CHUNKS and "phrases" in dropped:
        raise CorpusError(f"{format.title} has no place for phrases. End the name in .xml or .ptb.")
    if (
        layer.kind == CHUNKS
        and dropped
        and text == written([], False)[0] == written([built[0]._replace(end=1)], False)[0]
    ):
        raise CorpusError(f"{format.title} has no place for the {layer.title}. End the name in .xml or .iob.")
    named, lost = written(built, True)
    return named != text and lost <= dropped
