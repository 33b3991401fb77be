"""The analysers themselves. This runs in a process of its own: they may hang, crash or hold the interpreter."""

import os
import re
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import Any

from corpusgui.assist.analyser_text import Passage, fitted, is_blank, widened
from corpusgui.assist.analysers import Analyser
from corpusgui.base.errors import CorpusError, Malformed
from corpusgui.base.language import tr
from corpusgui.base.processes import NO_CONSOLE, program
from corpusgui.base.wording import quoted
from corpusgui.formats import mecab, segmenting
from corpusgui.formats.registry import FORMATS
from corpusgui.model import chunk_marks
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import Multiword
from corpusgui.model.sentence import Sentence

_MOST_PATHS = 512
"""MeCab's own limit."""
_MOST_OUTPUT = 256 << 20


def analyse(analyser: Analyser, passages: Sequence[Passage], whole: bool) -> tuple[list[Sentence], set[str]]:
    """The sentences, and what they could not keep. With `whole`, no passage is divided."""
    engine = {"mecab": _mecab, "ginza": _spacy, "spacy": _spacy, "kiwi": _kiwi}.get(analyser.engine, _program)
    dropped: set[str] = set()
    return list(fitted(engine(analyser, [passage.plain for passage in passages], whole), passages, dropped)), dropped


def alternatives(analyser: Analyser, before: str, text: str, after: str, most: int) -> list[Sentence]:
    """MeCab's analyses of a text: the best between its neighbours first, and then the best alone."""
    found: dict[tuple[tuple[str, str], ...], None] = {}
    for left, right in (before, after), ("", ""):
        start, size = (len(Passage(0, own).plain.replace(" ", "")) for own in (left, text))
        for path in segmenting.tagger(analyser.model).nbestToNodeList(
            Passage(0, left + text + right).plain, _MOST_PATHS
        ):
            edges, at = {0: 0}, 0
            for number, node in enumerate(path, 1):
                edges[at := at + len(node.surface)] = number
            if start in edges and start + size in edges:
                own = path[edges[start] : edges[start + size]]
                found[tuple((node.surface, node.feature_raw) for node in own)] = None
    return [next(fitted([_tagged(own)], [Passage(1, text)], set())) for own in list(found)[:most]]


def _sentence(rows: Sequence[Mapping[str, str]], **layers: Any) -> Sentence:
    names = dict.fromkeys(["word", *(name for row in rows for name in row)])
    return Sentence({name: tuple([row.get(name) or ABSENT for row in rows]) for name in names}, **layers)


def _mecab(analyser: Analyser, texts: Sequence[str], whole: bool) -> Iterator[Sentence]:
    for text in texts:
        yield _tagged([(node.surface, node.feature_raw) for node in segmenting.tagger(analyser.model)(text)])


def _tagged(nodes: Sequence[tuple[str, str]]) -> Sentence:
    return _sentence([{**mecab.read(field, word), "word": word} for word, field in nodes])


def _spacy(analyser: Analyser, texts: Sequence[str], whole: bool) -> Iterator[Sentence]:
    pipeline = _pipeline(analyser.model)
    documents = list(map(pipeline.make_doc, texts))
    for document in documents if whole else ():
        for token in document[1:]:
            token.is_sent_start = False
    for document in pipeline.pipe(documents):
        for span in [document[:]] if whole else document.sents:
            rows = [_spacy_row(token, span.start) for token in span]
            yield _with_bunsetsu(span, rows) if "bunsetu_recognizer" in pipeline.pipe_names else _sentence(rows)


def _spacy_row(token: Any, first: int) -> dict[str, str]:
    row = {"word": token.text, "lemma": token.lemma_, "upos": token.pos_, "xpos": token.tag_}
    pairs = sorted(token.morph.to_dict().items(), key=lambda pair: pair[0].lower())
    for bundle in "feats", "misc":  # Japanese models put the dictionary's readings among the features.
        own = (pair for pair in pairs if (pair[0] in ("Inflection", "Reading")) == (bundle == "misc"))
        row[bundle] = "|".join(f"{name}={value}" for name, value in own)
    if token.dep_:
        is_root = token.head.i == token.i
        row |= {"head": "0" if is_root else str(token.head.i - first + 1), "deprel": "root" if is_root else token.dep_}
    return row


def _with_bunsetsu(span: Any, rows: Sequence[Mapping[str, str]]) -> Sentence:
    ginza = import_module("ginza")
    marks = zip(ginza.bunsetu_bi_labels(span), ginza.bunsetu_position_types(span), strict=True)
    return _sentence(
        rows, chunks=chunk_marks.from_misc([f"BunsetuBILabel={a}|BunsetuPositionType={b}" for a, b in marks])
    )


@cache
def _pipeline(model: str) -> Any:
    pipeline = import_module("spacy").load(model, exclude=["ner"])
    if not any("token.is_sent_start" in pipeline.get_pipe_meta(name).assigns for name in pipeline.pipe_names):
        pipeline.add_pipe("sentencizer")
    return pipeline


def _kiwi(analyser: Analyser, texts: Sequence[str], whole: bool) -> Iterator[Sentence]:
    for text, analysis in zip(texts, _korean().tokenize(texts, split_sents=not whole), strict=True):
        for tokens in [analysis] if whole else analysis:
            yield _morphemes(text, tokens)


def _morphemes(text: str, tokens: Sequence[Any]) -> Sentence:
    """Morphemes that the text does not spell one by one, as 가 and 었 in 갔, become a multiword token."""
    groups: list[list[int]] = []
    for number, token in enumerate(tokens):
        group = [number, token.start, token.end]
        while groups and (group[1] < groups[-1][2] or group[1] == group[2] or groups[-1][1] == groups[-1][2]):
            first, start, end = groups.pop()
            group = [first, min(start, group[1]), max(end, group[2])]
        groups.append(group)
    rows = [{"word": token.form, "lemma": token.lemma, "xpos": token.tag} for token in tokens]
    multiwords = []
    for (first, start, end), last in zip(groups, [*(group[0] for group in groups[1:]), len(rows)], strict=False):
        if last - first > 1:
            multiwords.append(Multiword(first, last, text[start:end]))
        else:
            rows[first]["word"] = text[start:end]
    return _sentence(rows, multiwords=tuple(multiwords))


@cache
def _korean() -> Any:
    return import_module("kiwipiepy").Kiwi()


def _program(analyser: Analyser, texts: Sequence[str], whole: bool) -> Iterator[Sentence]:
    given = map(widened, texts) if analyser.engine in ("juman", "knp") else texts
    data = "".join(f"{text}\n" for text in given).encode()
    for command in analyser.commands:
        data = _output(command, data)
    if is_blank(re.sub(r"(?m)^EOS\b", "", data.decode(errors="replace"))):
        raise CorpusError(tr("it gave no words. Is its dictionary installed?"))
    format = FORMATS[analyser.engine]
    try:
        entries = list(format.outline(data, lambda *_: None))
        sentences = format.read([data[start:end] for start, end, *_ in entries], [entry[2] for entry in entries])
    except Malformed as error:
        cause = (
            tr("its output is not UTF-8")
            if "UTF-8" in error.cause
            else tr("its output cannot be read: {}", error.cause)
        )
        raise CorpusError(cause) from None
    return iter(sentences)


def _output(command: Sequence[str], data: bytes) -> bytes:
    """Input and messages go through files in the current folder, so that no pipe can fill up."""
    with open("input", "w+b") as given, open("messages", "w+b") as messages:
        given.write(data)
        given.seek(0)
        arguments = [program(command[0]) or command[0], *command[1:]]
        process = subprocess.Popen(
            arguments, stdin=given, stdout=subprocess.PIPE, stderr=messages, creationflags=NO_CONSOLE
        )
        assert process.stdout
        with process.stdout:
            output = process.stdout.read(_MOST_OUTPUT)
        if len(output) == _MOST_OUTPUT:
            raise CorpusError(tr("its output has no end"))
        if status := process.wait():
            messages.seek(max(messages.seek(0, os.SEEK_END) - 300, 0))
            said = " ".join(messages.read().decode(errors="replace").split())
            how = (tr("{} crashed with signal {}") if status < 0 else tr("{} ended with status {}")).format(
                command[0], abs(status)
            )
            raise CorpusError(tr("{}, saying {}", how, quoted(said, 300)) if said else how)
    return output
