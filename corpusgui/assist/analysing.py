"""A new corpus from raw text."""

import re
from collections.abc import Iterator
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from corpusgui.assist import analyser_text
from corpusgui.assist.analyser_process import TIMEOUT, Running
from corpusgui.assist.analyser_text import LINES, Passage
from corpusgui.assist.analysers import JAPANESE
from corpusgui.base.errors import CorpusError, Malformed
from corpusgui.base.files import resolved, writing_text
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import either
from corpusgui.corpus.view import batches
from corpusgui.formats import registry
from corpusgui.formats.base import describe
from corpusgui.model.layers import Document
from corpusgui.model.sentence import Sentence

_BATCH = 4_000
"""Characters."""
_OUR_OWN = {tr("sentence ids"), describe("meta")}
"""Neither the text nor the analyser gave these, so they are no loss."""


class Analysed(NamedTuple):
    documents: int
    sentences: int
    tokens: int
    dropped: list[str]
    """What the format of the new file has no place for."""


def analyse(
    text: str | PathLike[str],
    out: str | PathLike[str],
    analyser: str,
    *,
    to: str | None = None,
    encoding: str = "",
    lines: str = "paragraphs",
    overwrite: bool = False,
    timeout: float = TIMEOUT,
    progress: Progress | None = None,
) -> Analysed:
    """Analyse a text file, or the .txt files in a folder. `out` appears only when it is whole."""
    out, progress = Path(out), progress or Progress()
    format = registry.for_output(out, to)
    if lines not in LINES or not timeout > 0:
        raise CorpusError(tr("Lines are {}, and the timeout is a number of seconds above 0.", either(LINES)))
    with Running(analyser, timeout) as running:
        paths = _paths(Path(text))
        if resolved(out) in map(resolved, paths.values()):
            raise CorpusError(tr("{} is the text itself. Give the corpus another name.", out.name))
        if not overwrite and out.is_file() and out.stat().st_size:
            raise CorpusError(tr("{} exists, and may hold corrections. Give another name, or use --force.", out.name))
        job = _Job(running, paths, encoding, lines, progress)
        with writing_text(out) as file:
            documents = [(Document(name, name), job.sentences(name)) for name in job.passages]
            file.writelines(format.write(documents, job.dropped))
            progress.check()
    renamed = {describe("misc"): tr("MISC, which records the white space and line breaks")}
    dropped = sorted(renamed.get(name, name) for name in job.dropped - _OUR_OWN)
    return Analysed(len(documents), job.sentence_count, job.token_count, dropped)


class _Job:
    def __init__(self, running: Running, paths: dict[str, Path], encoding: str, lines: str, progress: Progress) -> None:
        """All the text is read and checked first, so that a slip in it does not show only after an hour."""
        self._running, self._paths, self._progress = running, paths, progress
        japanese = running.analyser.language == JAPANESE
        self._whole = japanese or lines == "sentences"
        self.passages: dict[str, list[list[Passage]]] = {}
        for name, path in paths.items():
            try:
                passages = analyser_text.passages(analyser_text.read(path, encoding), lines, japanese)
                for batch in batches(passages, _BATCH, lambda passage: len(passage.text)):
                    progress.report(tr("Reading the text"))
                    self.passages.setdefault(name, []).append(batch)
            except Malformed as error:
                raise CorpusError(f"{path.name}, {error}.") from None
        if not self.passages:
            raise CorpusError(tr("There is no text to analyse."))
        self.dropped: set[str] = set()
        self.sentence_count = self.token_count = self._done = 0
        self._total = sum(map(len, self.passages.values()))

    def sentences(self, name: str) -> Iterator[Sentence]:
        number = 0
        for batch in self.passages[name]:
            self._progress.report(tr("Analysing with {}", self._running.analyser.title), self._done, self._total)
            try:
                sentences, dropped = self._running.passages(batch, self._whole, self._progress)
            except Malformed as error:
                place = tr("{}, from line {}", self._paths[name].name, error.line)
                raise CorpusError(tr("{}: {} Nothing was written.", place, self._running.failure(error))) from None
            self.dropped |= dropped
            self._done += 1
            self.sentence_count += len(sentences)
            self.token_count += sum(map(len, sentences))
            for sentence in sentences:
                number += 1
                yield replace(sentence, meta=(("sent_id", f"{name}-{number}"), *sentence.meta))


def _paths(text: Path) -> dict[str, Path]:
    """By the id of the document that each becomes."""
    if not text.is_dir():
        return {_identifier(text.stem): text}
    found: dict[str, Path] = {}
    for path in sorted(text.rglob("*")):
        parts = path.relative_to(text).parts
        if path.suffix.lower() == ".txt" and path.is_file() and not any(part[0] == "." for part in parts):
            name = _identifier("-".join([*parts[:-1], path.stem]))
            while name in found:
                name += "_"
            found[name] = path
    if not found:
        raise CorpusError(tr("There is no .txt file in {}.", text))
    return found


def _identifier(name: str) -> str:
    return re.sub(r"[^\w.-]", "_", name)
