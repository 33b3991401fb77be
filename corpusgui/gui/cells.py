"""A cell: one value of a sentence that can be selected and changed."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from corpusgui.gui.items import KINDS
from corpusgui.index.index import Index
from corpusgui.index.lexicon import fold
from corpusgui.model import edits, features, text, trees
from corpusgui.model.features import ABSENT, BUNDLES
from corpusgui.model.layers import ROOT, ChunkLayer
from corpusgui.model.sentence import Sentence
from corpusgui.model.table import relation_attribute
from corpusgui.query import vocabulary
from corpusgui.query.vocabulary import Use

Edit = Callable[[Sentence], Sentence]
NEW_FEATURE = "feats."
"""The name of the cell that adds a feature. Its value is `Name=Value`."""

_OPEN_CLASSES = {"word", "lemma", "reading", "pron", "orth", "orthbase", "norm", "misc", "feats", "deps"}


class Choice(NamedTuple):
    value: str
    text: str
    note: str = ""


class Cell(NamedTuple):
    node: int
    """A token, a chunk of `layer`, or the place of an item among those of its `kind`."""
    name: str
    """An attribute, or a feature as in `feats.Number`. A chunk has `label`, `deprel` and `head`; an item `label`."""
    layer: str = ""
    kind: str = ""
    """One of `items.KINDS`, or none for a token or a chunk."""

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
            return {"label": "chunk label", "deprel": "chunk relation", "head": "chunk head"}[self.name]
        return "new feature" if self.name == NEW_FEATURE else self.feature or self.name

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
        tokens = self.tokens(sentence)
        return text.join_words(sentence.words[tokens.start : tokens.stop], text.is_unspaced(sentence.words))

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
            head, relation = trees.chunk_arcs(sentence, layer)[self.node]
            values = {"label": layer.chunks[self.node].label, "deprel": relation}
            return values.get(self.name, "" if head is None else str(head + 1))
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
            return lambda sentence: edits.set_chunk_head(sentence, layer, node, int(value) - 1)
        if layer:
            change = edits.set_chunk_label if name == "label" else edits.set_chunk_relation
            return lambda sentence: change(sentence, layer, node, value)
        if name == NEW_FEATURE:
            feature, _, value = value.partition("=")
            name += feature
        return lambda sentence: edits.set_attribute(sentence, node, name, value)

    def trial(self, sentence: Sentence) -> Edit | None:
        """Some edit of this cell, to ask the file's format whether it has a place for such things."""
        if self.name in ("word", "head"):
            return None
        return self.edit("X=X" if self.name == NEW_FEATURE else "Y" if self.value(sentence) == "X" else "X")

    def choices(self, sentence: Sentence, index: Index, typed: str) -> list[Choice]:
        """What the corpus uses here, what it uses with this word first."""
        if self.name == "head":
            return self._heads(sentence, typed)
        word = self.subject(sentence)
        return [
            Choice(
                use.value, use.value, f"{use.with_word:,} here · {use.total:,}" if use.with_word else f"{use.total:,}"
            )
            for use in self._uses(sentence, index, typed, "" if self.layer or self.name == "word" else word)
        ]

    def _uses(self, sentence: Sentence, index: Index, typed: str, word: str) -> list[Use]:
        if self.layer and self.name == "label":
            return vocabulary.ranked(index, self.layer, typed, prefix="B-")
        if self.layer and self._layer(sentence).has_arcs:
            return vocabulary.ranked(index, relation_attribute(self.layer), typed)
        if self.name != NEW_FEATURE:
            return vocabulary.ranked(index, self.feature or self.name, typed, word)
        with_word: Counter[str] = Counter()
        total: Counter[str] = Counter()
        for use in vocabulary.ranked(index, "feats", "", word, limit=300):
            with_word.update(dict.fromkeys(use.value.split("|"), use.with_word))
            total.update(dict.fromkeys(use.value.split("|"), use.total))
        uses = [Use(pair, with_word[pair], count) for pair, count in total.items() if fold(typed) in fold(pair)]
        return sorted(uses, key=lambda use: (-use.with_word, -use.total))

    def _heads(self, sentence: Sentence, typed: str) -> list[Choice]:
        count = len(self._layer(sentence).chunks) if self.layer else len(sentence)
        names = {ROOT: "root"} | {n: self._replace(node=n).subject(sentence) for n in range(count) if n != self.node}
        found = [Choice(str(node + 1), name, str(node + 1)) for node, name in names.items()]
        wanted = [choice for choice in found if choice.value.startswith(typed) or fold(typed) in fold(choice.text)]
        return sorted(wanted, key=lambda choice: choice.value != typed)

    def _layer(self, sentence: Sentence) -> ChunkLayer:
        layer = sentence.layer(self.layer)
        assert layer
        return layer
