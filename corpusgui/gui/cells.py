"""A cell: one value of a sentence that can be selected and changed."""

from collections.abc import Callable
from typing import NamedTuple

from corpusgui.base.language import tr
from corpusgui.gui.items import KINDS
from corpusgui.model import edits, features, text, trees
from corpusgui.model.features import ABSENT, BUNDLES
from corpusgui.model.layers import ROOT, ChunkLayer
from corpusgui.model.sentence import Sentence

Edit = Callable[[Sentence], Sentence]
NEW_FEATURE = "feats."  # untranslated
"""The name of the cell that adds a feature. Its value is `Name=Value`."""

_AROUND = 10
_OF_CHUNKS = {
    "label": tr("chunk label"),
    "deprel": tr("chunk relation"),
    "head": tr("chunk head"),
    "content": tr("content word"),
    "function": tr("function word"),
}
_OPEN_CLASSES = {"word", "lemma", "reading", "pron", "orth", "orthbase", "norm", "misc", "feats", "deps"}


def words_of(sentence: Sentence, tokens: range) -> str:
    """The script is judged from the neighbours only, so that listing a long sentence's words stays quick."""
    around = sentence.words[max(tokens.start - _AROUND, 0) : tokens.stop + _AROUND]
    return text.join_words(sentence.words[tokens.start : tokens.stop], text.is_unspaced(around))


class Cell(NamedTuple):
    node: int
    """A token, a chunk of `layer`, or the place of an item among those of its `kind`."""
    name: str
    """An attribute, or a feature as in `feats.Number`. A chunk has those of `_OF_CHUNKS`; an item has `label`."""
    layer: str = ""
    kind: str = ""
    """One of `items.KINDS`, or none for a token or a chunk."""

    @staticmethod
    def of_item(kind: str, number: int) -> "Cell":
        return Cell(number, "word" if kind in ("multiword", "empty") else "label", kind=kind)

    @property
    def is_token(self) -> bool:
        return not (self.layer or self.kind)

    @property
    def is_item(self) -> bool:
        """Whether this value stands for its whole token or item, which goes if the value is removed."""
        return not self.layer and self.name == ("word" if self.kind in ("", "multiword", "empty") else "label")

    @property
    def title(self) -> str:
        if self.kind:
            return KINDS[self.kind].title + f" {self.name}" * (not self.is_item)
        if self.layer:
            return _OF_CHUNKS.get(self.name, self.name)
        return tr("new feature") if self.name == NEW_FEATURE else self.feature or self.name

    @property
    def feature(self) -> str:
        bundle, _, feature = self.name.partition(".")
        return feature if bundle in BUNDLES else ""

    @property
    def takes_new_values(self) -> bool:
        """Whether what is typed is more likely meant as it stands than as the start of a known value."""
        return self.name in _OPEN_CLASSES

    def exists(self, sentence: Sentence) -> bool:
        if self.kind:
            return self.node < len(KINDS[self.kind].items(sentence))
        layer = sentence.layer(self.layer)
        return self.node < (len(layer.chunks) if layer else 0 if self.layer else len(sentence))

    def tokens(self, sentence: Sentence) -> range:
        """From the first token to the last. An empty node has the token before it, an enhanced arc its dependent."""
        if self.kind:
            tokens = list(KINDS[self.kind].tokens(sentence, self.node))
            return range(min(tokens), max(tokens) + 1) if tokens else range(0)
        return range(*self._layer(sentence).chunks[self.node][:2]) if self.layer else range(self.node, self.node + 1)

    def subject(self, sentence: Sentence) -> str:
        if self.kind in ("multiword", "empty"):
            return self._replace(name="word").value(sentence)
        return words_of(sentence, self.tokens(sentence))

    def value(self, sentence: Sentence) -> str:
        """Empty where there is none."""
        if self.kind:
            item = KINDS[self.kind].items(sentence)[self.node]
            if self.is_item and self.kind != "empty":
                return str(item[2] if self.kind in ("deps", "multiword") else item.label)
            value: str = dict(item.attributes).get(self.name, "")
            return "" if value == ABSENT else value
        if self.layer:
            layer = self._layer(sentence)
            chunk, (head, relation) = layer.chunks[self.node], trees.chunk_arcs(sentence, layer)[self.node]
            numbers = {"head": head, "content": chunk.content, "function": chunk.function}
            values = {name: "" if number is None else str(number + 1) for name, number in numbers.items()}
            return {**dict(chunk.attributes), **values, "label": chunk.label, "deprel": relation}.get(self.name, "")
        if self.name == NEW_FEATURE:
            return ""
        if self.feature:
            value = features.get(sentence.stored(self.name.partition(".")[0])[self.node], self.feature)
        else:
            value = sentence.stored(self.name)[self.node]
        return "" if value == ABSENT and self.name != "word" else value

    def edit(self, value: str) -> Edit:
        node, name, layer, kind = self
        if kind and self.is_item:
            own = KINDS[kind]
            return lambda sentence: own.relabel(sentence, node, value) if value else own.remove(sentence, node)
        if kind in ("multiword", "empty"):
            put = edits.set_multiword if kind == "multiword" else edits.set_empty_node
            return lambda sentence: put(sentence, node, name, value)
        if kind:
            return lambda sentence: edits.set_item_attribute(sentence, kind, node, name, value)
        if self.is_item and not value:
            return lambda sentence: edits.delete_token(sentence, node)
        if layer and name == "head":
            return lambda sentence: edits.attach_chunk(sentence, layer, node, int(value or ROOT + 1) - 1)
        if name == "head":
            return lambda s: edits.attach(s, node, int(value) - 1) if value else edits.set_head(s, node, None)
        if layer and name in ("content", "function") and value:
            return lambda s: edits.set_chunk_main(s, layer, node, self.tokens(s)[int(value) - 1], name == "function")
        if layer and name not in ("label", "deprel"):
            return lambda sentence: edits.set_chunk_attribute(sentence, layer, node, name, value)
        if layer:
            change = edits.set_chunk_label if name == "label" else edits.set_chunk_relation
            return lambda sentence: change(sentence, layer, node, value)
        if name == NEW_FEATURE:
            feature, _, value = value.partition("=")
            name += feature
        return lambda sentence: edits.set_attribute(sentence, node, name, value)

    def _layer(self, sentence: Sentence) -> ChunkLayer:
        layer = sentence.layer(self.layer)
        assert layer
        return layer
