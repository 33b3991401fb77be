"""Search and correct annotated corpora, in their own files.

with corpusgui.open("treebank") as corpus:
    hits = corpus.search('[pos="ADJ"] [pos="NOUN"]')
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from os import PathLike

    from corpusgui.base.progress import Progress
    from corpusgui.corpus.corpus import Corpus

__version__ = "0.1.0"

# Imported on first use, so that the command line starts fast.
_HOMES = {
    "corpusgui.assist.analysers": "analysers",
    "corpusgui.assist.analysing": "analyse",
    "corpusgui.assist.learn_applying": "suggest",
    "corpusgui.assist.learn_doubts": "uncertain",
    "corpusgui.assist.learn_export": "export_features",
    "corpusgui.assist.learn_model": "load_model",
    "corpusgui.assist.learning": "evaluate train",
    "corpusgui.assist.comparing": "compare",
    "corpusgui.assist.merge_conflicts": "merge_conflicts",
    "corpusgui.assist.merging": "merge",
    "corpusgui.assist.reviewing": "ReviewQueue",
    "corpusgui.assist.suggestions": "Suggestion",
    "corpusgui.assist.suspects": "suspects",
    "corpusgui.assist.paradigms": "learn_paradigms",
    "corpusgui.base.errors": "Busy Cancelled ChangedOutside Closed CorpusError NotStorable QueryError Refused",
    "corpusgui.base.progress": "Progress",
    "corpusgui.corpus.cache_usage": "cache_usage clear_cache",
    "corpusgui.corpus.corpus": "Corpus",
    "corpusgui.corpus.labelling": "label_spans",
    "corpusgui.corpus.mapping": "propose_mapping",
    "corpusgui.corpus.operations": "Join Reverse Rewrite Set Split",
    "corpusgui.corpus.subcorpora": "Subcorpus",
    "corpusgui.corpus.validating": "validate",
    "corpusgui.gui.pictures": "draw",
    "corpusgui.model.change": "Change HeaderStep MarkStep Step",
    "corpusgui.model.layers": "ROOT",
    "corpusgui.model.sentence": "Sentence",
    "corpusgui.parallel.aligner": "Aligner",
    "corpusgui.parallel.pairing": "Parallel",
    "corpusgui.parallel.translator": "Translator",
    "corpusgui.query.hits": "Hit Hits",
    "corpusgui.stats.mining": "patterns",
    "corpusgui.stats.seeds": "grow",
}


def open(
    path: str | PathLike[str],
    progress: Progress | None = None,
    *,
    encoding: str = "",
    columns: str | Sequence[str] = (),
    format: str = "",
    include: Sequence[str] = (),
    exclude: Sequence[str] = (),
    mapping: Mapping[str, Any] | None = None,
) -> Corpus:
    """Open a file or a folder of files, indexing whatever has changed since it was last opened.

    The keywords are the settings under [reading] in corpusgui.toml, and go before those.
    """
    from corpusgui.corpus.corpus import Corpus
    from corpusgui.corpus.settings import Settings

    return Corpus(path, progress, Settings(encoding, columns, format, include, exclude, mapping))


def __getattr__(name: str) -> Any:
    if name == "edits":
        return import_module("corpusgui.model.edits")
    if name == "rules":
        return import_module("corpusgui.assist.rules")
    if name == "stats":
        return import_module("corpusgui.stats")
    for module, names in _HOMES.items():
        if name in names.split():
            return getattr(import_module(module), name)
    raise AttributeError(f"module 'corpusgui' has no attribute {name!r}")
