"""The user's choices of how sentences are drawn. This needs no Qt."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from corpusgui.base.language import tr
from corpusgui.model.sentence import Sentence

LAYOUTS = {"arcs": tr("Arcs"), "tree": tr("Tree"), "stepped": tr("Stepped"), "table": tr("Table")}
LAYERS = {
    "dependencies": tr("Dependencies"),
    "enhanced": tr("Enhanced dependencies"),
    "multiwords": tr("Multiword tokens"),
    "empty_nodes": tr("Empty nodes"),
    "spans": tr("Spans"),
    "links": tr("Links"),
    "groups": tr("Groups"),
    "phrases": tr("Phrase structure"),
}
ZOOMS = (0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0)
LONG = 40
"""A sentence with more tokens than this is a long one."""

_USUAL_ROWS = ("lemma", "upos", "xpos", "ctype", "cform", "reading", "ne", "feats")
_NOT_ROWS = ("word", "head", "deprel", "deps", "edge")


@dataclass(frozen=True)
class Look:
    layout: str = "arcs"
    zoom: float = 1.0
    fit: bool = False
    wrap_long: bool = True
    wrap_all: bool = False
    all_enhanced: bool = False
    click_attaches: bool = False
    chosen: Mapping[str, bool] = field(default_factory=dict)
    """What the user switched on or off: one of LAYERS, `row NAME` or `chunks NAME`."""

    @classmethod
    def of(cls, stored: Mapping[str, Any]) -> "Look":
        """From settings, which may be damaged."""
        usual = cls()
        names = [f.name for f in fields(cls) if type(stored.get(f.name)) is type(getattr(usual, f.name))]
        look = cls(**{name: stored[name] for name in names})
        return look if look.layout in LAYOUTS and ZOOMS[0] <= look.zoom <= ZOOMS[-1] else usual

    def shows(self, layer: str) -> bool:
        return bool(self.chosen.get(layer, True))

    def switched(self, name: str, on: bool) -> "Look":
        return replace(self, chosen={**self.chosen, name: on})

    def rows(self, sentence: Sentence) -> list[str]:
        """A sentence with none of the usual attributes, as in a file that names no column, shows its first few."""
        names = row_names(sentence)
        usual = names if self.layout == "table" else _USUAL_ROWS if any(map(sentence.has, _USUAL_ROWS)) else names[:4]
        return [name for name in names if self.chosen.get(row_key(name), name in usual)]

    def arc_layer(self, sentence: Sentence) -> str:
        """Steps are for chunks, where there are any."""
        layers = arc_layers(sentence)
        return next((name for name in layers if name and self.layout == "stepped"), layers[0])

    def wraps(self, sentence: Sentence) -> bool:
        return self.layout in ("arcs", "tree") and (self.wrap_all or (self.wrap_long and len(sentence) > LONG))


def row_key(name: str) -> str:
    return f"row {name}"  # untranslated


def chunks_key(layer: str) -> str:
    return f"chunks {layer}"  # untranslated


def arc_layers(sentence: Sentence) -> list[str]:
    """What the arcs can be drawn between, best first: "" for the tokens, or a chunk layer."""
    own = [layer.name for layer in sentence.chunks if layer.has_arcs]
    if own:
        return own + [""] * sentence.has("head")
    first = sentence.chunks[0] if sentence.chunks else None
    covers = first and sum(chunk.end - chunk.start for chunk in first.chunks) == len(sentence)
    return ["", first.name] if first and covers and sentence.has("head") else [""]


def row_names(sentence: Sentence) -> list[str]:
    """The attributes that can have a row. The tag always has one, so that there is a place to give it."""
    names = dict.fromkeys((*_USUAL_ROWS, *sentence.columns))
    return [n for n in names if n not in _NOT_ROWS and (sentence.has(n) or n == sentence.resolve("pos"))]
