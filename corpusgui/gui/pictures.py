"""Writing the drawing of a sentence to a file. Qt is loaded only for the formats that need it."""

import os
from collections.abc import Iterable, Mapping
from math import inf
from pathlib import Path

from corpusgui.base.errors import CorpusError
from corpusgui.base.files import writing_text
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import quoted, some
from corpusgui.corpus import targets
from corpusgui.corpus.corpus import Corpus
from corpusgui.corpus.targets import Target
from corpusgui.gui import tikz
from corpusgui.gui.libraries import importing_qt
from corpusgui.gui.look import LAYERS, LAYOUTS, Look, chunks_key, row_key, row_names
from corpusgui.model.sentence import Sentence

FORMATS = {"svg": ("SVG", ".svg"), "png": ("PNG", ".png"), "pdf": ("PDF", ".pdf"), "tex": ("tikz-dependency", ".tex")}


def draw(
    corpus: Corpus,
    number: int,
    path: str | os.PathLike[str],
    *,
    layout: str = "arcs",
    rows: Iterable[str] | None = None,
    hide: Iterable[str] = (),
    arcs: str | None = None,
    all_enhanced: bool = False,
    width: int | None = None,
    plain: bool = False,
) -> list[str]:
    """Draw a sentence as SVG, PNG, PDF or tikz-dependency, by the extension. Returns the layers that had no place.

    `arcs` is a chunk layer, or "" for the tokens. Lines break at `width` pixels; a long sentence's do at 1,200.
    A `plain` drawing is for print: it has no colours, and no margin with the names of the rows.
    """
    path, sentence = Path(path), corpus.sentence(number)
    corpus.numbering.check_output(path)
    format = path.suffix.lower().removeprefix(".")
    _check(tr("extension"), [format], FORMATS)
    _check(tr("layout"), [layout], LAYOUTS)
    _check(tr("layer"), hidden := list(hide), [*LAYERS, *(layer.name for layer in sentence.chunks)])
    _check(tr("chunk layer"), [arcs] if arcs else [], [layer.name for layer in sentence.chunks])
    chosen = {name if name in LAYERS else chunks_key(name): False for name in hidden}
    if rows is not None:
        _check(
            tr("attribute"),
            wanted := [sentence.resolve(name) for name in rows],
            [*corpus.attributes, *sentence.columns],
        )
        chosen |= {row_key(name): name in wanted for name in row_names(sentence)}
    look = Look(layout, wrap_all=width is not None, all_enhanced=all_enhanced, chosen=chosen)
    elsewhere = targets.around(corpus.view, number, sentence)
    arc_layer = look.arc_layer(sentence) if arcs is None else arcs
    return write(sentence, arc_layer, look, elsewhere, path, format, 1200 if width is None else width, plain=plain)


def write(
    sentence: Sentence,
    arc_layer: str,
    look: Look,
    elsewhere: Mapping[str, Target],
    path: Path,
    format: str,
    width: float,
    progress: Progress | None = None,
    plain: bool = False,
) -> list[str]:
    if not (len(sentence) or sentence.empty_nodes):
        raise CorpusError(tr("This sentence has no words to draw."))
    if format == "tex":
        lines = tikz.lines(sentence, arc_layer, look.rows(sentence), look.shows("enhanced"), look.all_enhanced)
        with writing_text(path) as out:
            out.writelines(f"{line}\n" for line in lines)
        return tikz.undrawn(sentence, arc_layer)
    with importing_qt():
        from corpusgui.gui import printing
    picture = printing.picture(
        sentence, arc_layer, look, elsewhere, format, width if look.wraps(sentence) else inf, plain
    )
    if progress:
        progress.check()
    with writing_text(path) as out:
        out.buffer.write(picture)
    return []


def _check(what: str, given: Iterable[str], known: Iterable[str]) -> None:
    names = list(dict.fromkeys(known))
    for name in given:
        if name not in names:
            choices = " " + tr("Choose from {}.", some(names, 30)) if names else ""
            raise CorpusError(tr("There is no {} {}.", what, quoted(name)) + choices)
