"""Step 1: a tree for each sentence, from its corpus or else from an analyser."""

import json
import re
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from typing import Any

from corpusgui.base import workspace
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.corpus.view import batches
from corpusgui.formats import segmenting
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import ROOT
from corpusgui.model.sentence import Sentence
from corpusgui.parallel import japanese, trees
from corpusgui.parallel.trees import Tree

JAPANESE, ENGLISH = "ja", "en"
_CLOSED = {
    trees.DETERMINER: "the a an",
    trees.PARTICLE: "of to in on at for with from by as into about 's",  # untranslated
    trees.AUXILIARY: (
        "is are was were be been am do does did will would can could should has have had 'm 're 'll 've"  # untranslated
    ),
    trees.CONJUNCTION: "and or but that if because",  # untranslated
    trees.PRONOUN: "i you he she it we they me him her us them my your his its our their this",  # untranslated
}
_ENGLISH = {word: tag for tag, words in _CLOSED.items() for word in words.split()}
_INFLECTION = re.compile(r"(?<=[a-z]{3})(?:ing|ed|(?<!s)s)$")
_SPACY = threading.Lock()


def language_of(sentences: Sequence[Sequence[str]]) -> str:
    """Japanese, English, or "" for any other."""
    words = [word.lower() for sentence in sentences for word in sentence]
    if sum(bool(segmenting.KANA.search(word)) for word in words) > len(words) / 10:
        return JAPANESE
    return ENGLISH if sum(word in _ENGLISH for word in words) > len(words) / 8 else ""


def english_model() -> str:
    return min((name for name in entry_points(group="spacy_models").names if name.startswith("en_core")), default="")


def parse(sentences: Sequence[Sentence], language: str, progress: Progress, model: str = "") -> list[Tree]:
    """`model` is spaCy's, for English. Where nothing gives a tree, the heads are left empty."""
    found: list[Tree] = []
    for batch in batches(sentences, 500):
        progress.report(tr("Parsing"), len(found), len(sentences))
        own = [_tree(sentence, language) for sentence in batch]
        if language == ENGLISH and model:
            parsed = _by_spacy([tree.words for tree in own if not tree.heads], model)
            own = [tree if tree.heads else next(parsed) for tree in own]
        found += own
    return found


def _tree(sentence: Sentence, language: str) -> Tree:
    words, layer = sentence.words, sentence.arc_layer()
    is_annotated = sentence.has("head") and sentence.has("upos")
    if language == JAPANESE and words and (not is_annotated or segmenting.has_japanese_tagger()):
        chunks = layer.chunks if layer else ()
        tiles = [0, *(chunk.end for chunk in chunks)] == [*(c.start for c in chunks if c.start < c.end), len(words)]
        tree = japanese.parse(words, [(chunk.start, chunk.head) for chunk in chunks] if tiles else ())
    else:
        lower = [word.lower() for word in words]
        known = _ENGLISH if language == ENGLISH else {}
        tags = "".join(known.get(word) or _tag_by_shape(word) for word in lower)
        tree = Tree(words, [_INFLECTION.sub("", word) for word in lower] if known else lower, tags, ())
    if sentence.has("upos"):
        tree = replace(tree, tags=trees.tags_of(sentence.stored("upos")))
    if sentence.has("lemma"):
        pairs = zip(sentence.stored("lemma"), tree.lemmas, strict=True)
        tree = replace(tree, lemmas=[other if own == ABSENT else own.lower() for own, other in pairs])
    return replace(tree, heads=trees.mended(sentence.heads)) if sentence.has("head") else tree


def _tag_by_shape(word: str) -> str:
    return trees.NUMBER if word[:1].isdigit() else trees.NOUN if any(map(str.isalnum, word)) else trees.SYMBOL


def with_heads(tree: Tree) -> Tree:
    """Without a tree, each word depends on the next, so that every run of words is a subtree."""
    return tree if tree.heads else replace(tree, heads=[*range(1, len(tree)), ROOT][: len(tree)])


def _by_spacy(sentences: Sequence[Sequence[str]], model: str) -> Iterator[Tree]:
    """Each parse is kept, so that only new sentences cost time."""
    keys = ["\t".join([model, *words]) for words in sentences]
    known: dict[str, str] = {}
    path = workspace.cache_folder() / "parses.sqlite"
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(path)) as store:
        known.update(store.execute(f"SELECT * FROM parses WHERE key IN ({','.join('?' * len(keys))})", keys))
    if new := {key: words for key, words in zip(keys, sentences, strict=True) if key not in known}:
        with _SPACY:
            rows = list(zip(new, map(json.dumps, _parses(list(new.values()), model)), strict=True))
        known.update(rows)
        with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(path)) as store, store:
            store.execute("CREATE TABLE IF NOT EXISTS parses (key TEXT PRIMARY KEY, parse TEXT) WITHOUT ROWID")
            store.executemany("INSERT OR REPLACE INTO parses VALUES (?, ?)", rows)
    return (Tree(words, *json.loads(known[key])) for key, words in zip(keys, sentences, strict=True))


def _parses(sentences: Sequence[Sequence[str]], model: str) -> Iterator[tuple[list[str], str, list[int]]]:
    pipeline, make = _pipeline(model), import_module("spacy.tokens").Doc
    documents = (
        make(pipeline.vocab, _as_trained(words), sent_starts=[not n for n in range(len(words))]) for words in sentences
    )
    for document in pipeline.pipe(documents, batch_size=128):
        heads = [ROOT if token.head.i == token.i else token.head.i for token in document]
        for token in document:  # spaCy puts a preposition above its noun, and a phrase needs it below.
            if token.dep_ == "pobj" and heads[token.i] == token.head.i and heads[token.head.i] != token.i:
                heads[token.i], heads[token.head.i] = heads[token.head.i], token.i
        tags = trees.tags_of([token.pos_ for token in document])
        yield [token.lemma_.lower() for token in document], tags, trees.mended(heads)


def _as_trained(words: Sequence[str]) -> list[str]:
    """Moses writes "don 't" and "i", where the model knows "do n't" and "I"."""
    result = ["I" if word == "i" else word for word in words]
    for number, word in enumerate(words[1:]):
        if word == "'t" and len(words[number]) > 1:
            result[number : number + 2] = words[number][:-1], "n't"
    return result


@cache
def _pipeline(model: str) -> Any:
    return import_module("spacy").load(model, exclude=["ner"])
