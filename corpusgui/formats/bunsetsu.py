"""The limits of the formats that hold only bunsetsu and long-unit words."""

from corpusgui.base.errors import NotStorable
from corpusgui.base.language import tr
from corpusgui.model.chunk_marks import BUNSETSU, LONG_UNITS, MARKS
from corpusgui.model.sentence import Sentence


def check_layers(title: str, sentence: Sentence) -> None:
    """Refuse what neither MISC nor a lattice holds."""
    for name, chunks in sentence.chunks:
        if name not in MARKS:
            raise NotStorable(tr("{} has only the chunk layers “{}” and “{}”.", title, BUNSETSU, LONG_UNITS))
        if name == BUNSETSU and any(chunk.label for chunk in chunks):
            raise NotStorable(tr("{} has no place for the label of a bunsetsu.", title))
        if name == LONG_UNITS and any({chunk.content, chunk.function, chunk.head} != {None} for chunk in chunks):
            raise NotStorable(tr("{} has no place for the head of a long-unit word.", title))
