"""Checking a corpus: the screens choose sentences, and `model.validity` says what is wrong with each."""

import heapq
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from corpusgui.base.language import marked, tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count, listed, quoted
from corpusgui.corpus import check_rules, check_screens, indexing
from corpusgui.corpus.catalog import Problem
from corpusgui.corpus.check_settings import Demands
from corpusgui.corpus.view import Numbering, View, batches
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.layout import by_segment
from corpusgui.index.lexicon import Strings
from corpusgui.model import validity
from corpusgui.model.features import ABSENT
from corpusgui.model.sentence import Sentence
from corpusgui.model.validity import HINT, Flaw, Standard

FIELDS = (marked("file"), marked("line"), marked("sentence"), marked("token"), marked("kind"), marked("cause"))
Numbered = Iterator[tuple[int, Flaw]]


class Finding(NamedTuple):
    file: str
    line: int
    """The sentence's first line, or that at which a file is malformed. 0 if it is not about one line."""
    sentence: str
    """The sentence's id or, if it has none, its number in the document."""
    token: int
    """Counted from 1 as in CoNLL-U. 0 if it is not about a token."""
    kind: str
    cause: str
    number: int | None = None
    """The sentence's place in the corpus, for `Corpus.sentence`."""
    flaw: Flaw | None = None

    @staticmethod
    def of_file(problem: Problem) -> "Finding":
        cause = tr("{}; the file is left out", problem.cause) if problem.left_out else problem.cause
        return Finding(problem.file, problem.line, "", 0, marked("file"), cause)

    @property
    def is_hint(self) -> bool:
        return self.kind == HINT


def check(
    view: View,
    demands: Demands,
    progress: Progress | None = None,
    *,
    hints: bool = False,
    within: Array | None = None,
    limit: int | None = None,
) -> list[Finding]:
    """Malformed files, and then the rest in corpus order. `within` has a bool for each sentence."""
    progress, origin = progress or Progress(), Numbering(view)
    wanted = np.ones(view.index.sentences, bool) if within is None else within
    demands = _resolved(view, demands if hints else demands._replace(ignored=demands.ignored | {HINT}))
    broken = [(rule, check_rules.hits_of(rule, demands, origin, progress)) for rule in demands.rules]
    namesakes = indexing.namesakes(_checksums(view))
    streams = [
        _flaws(view, demands, np.flatnonzero(_suspects(view, demands, progress) & wanted), progress),
        ((number, flaw) for number, flaw in _repeated_ids(view, demands, namesakes) if wanted[number]),
        *(check_rules.flaws(rule, hits if within is None else hits.within(within)) for rule, hits in broken),
    ]
    found: list[tuple[int, Flaw]] = []
    for batch in batches(islice(heapq.merge(*streams, key=itemgetter(0)), limit)):
        progress.report(tr("Checking"), batch[0][0], view.index.sentences)
        found += batch
    numbers = np.array([number for number, _ in found], np.int64)
    located = zip(view.catalog.locations(numbers.tolist()), origin.sources(numbers)[2], found, strict=True)
    problems = (problem for file in view.catalog.files for problem in file.problems if within is None)
    return list(map(Finding.of_file, problems)) + [
        Finding(*place, name, flaw.tokens[0] + 1 if flaw.tokens else 0, flaw.kind, flaw.cause, number, flaw)
        for place, name, (number, flaw) in located
    ]


def of_sentence(view: View, number: int, sentence: Sentence, demands: Demands) -> list[Flaw]:
    """The built-in checks, quick enough to follow every edit."""
    standard = _resolved(view, demands).standard(view.catalog.file_of(number).format)
    names = _checksums(view)
    namesakes = np.flatnonzero(names == names[number]) if sentence.id else np.empty(0, int)
    repeated = [flaw for own, flaw in _repeated_ids(view, demands, namesakes) if own == number]
    return repeated + _problems(view, number, sentence, standard)


def idle_tagsets(view: View, demands: Demands) -> list[str]:
    """A message for each tag set whose name this corpus does not know. It may be meant for another one."""
    index = view.index
    known = {*index.unit_kinds, *validity.ITEMS}
    idle = [name for name, _ in demands.tagsets if name not in known and not index.attribute(name)]
    return [tr("A tag set is not used. {}", Numbering(view).attributes.unknown(name)) for name in idle]


def rows(findings: Iterable[Finding]) -> Iterator[tuple[str, int, str, int, str, str]]:
    """The values of FIELDS."""
    return (finding[:6] for finding in findings)


def summary(findings: Sequence[Finding]) -> str:
    problems = [finding for finding in findings if not finding.is_hint]
    sentences = len({finding.number for finding in problems} - {None})
    files = len({finding.file for finding in problems if finding.number is None})
    places = [count(sentences, "sentence")] * bool(sentences) + [count(files, "file")] * bool(files)
    said = tr("{0} in {1}", count(len(problems), "problem"), listed(places)) if problems else tr("No problems")
    hints = len(findings) - len(problems)
    return tr("{}, {}", said, count(hints, "hint")) if hints else said


def _resolved(view: View, demands: Demands) -> Demands:
    return demands._replace(tagsets=tuple((view.index.attribute(name) or name, own) for name, own in demands.tagsets))


def _suspects(view: View, demands: Demands, progress: Progress) -> Array:
    catalog, index, _ = view
    standards = {format: demands.standard(format) for format in {file.format for file in catalog.files}}
    suspects = np.zeros(index.sentences, bool)
    for place, segment in enumerate(index.segments):
        own = index.layout.segments == place
        numbers, rows = (
            arrays.ranges(index.layout.firsts[:-1][own], index.layout.sizes[own]),
            index.layout.live_rows(place),
        )
        files, screened = catalog.files_of(numbers), np.zeros(segment.sentences, bool)
        for kind, mask in check_screens.built_in(segment, progress).items():
            applies = np.array([kind not in standards[file.format].ignored for file in catalog.files])
            suspects[numbers] |= mask[rows] & applies[files]
        if HINT not in demands.ignored:
            screened[check_screens.crossing(segment)] = True
        for name, allowed in demands.tagsets if "tag" not in demands.ignored else ():
            screened[check_screens.outside(segment, name, allowed)] = True
        suspects[numbers] |= screened[rows]
    return suspects


def _flaws(view: View, demands: Demands, numbers: Array, progress: Progress) -> Numbered:
    """What is found stays with the segment, so that after an edit only the edited sentences are read again."""
    for file, run in view.by_file(numbers.tolist()):
        progress.report(tr("Checking"), run[0], view.index.sentences)
        standard = demands.standard(file.format)
        segments, rows = (own.tolist() for own in view.index.layout.locate(np.array(run)))
        stores = {own: view.index.segments[own].once(standard, dict[int, list[Flaw]]) for own in set(segments)}
        places = {number: (stores[own], row) for number, own, row in zip(run, segments, rows, strict=True)}
        unread = [number for number, (store, row) in places.items() if row not in store]
        for number, sentence in zip(unread, view.sentences(unread), strict=True):
            store, row = places[number]
            store[row] = _problems(view, number, sentence, standard)
        yield from ((number, flaw) for number, (store, row) in places.items() for flaw in store[row])


def _problems(view: View, number: int, sentence: Sentence, standard: Standard) -> list[Flaw]:
    """Some formats give an attribute a second name that only the index knows, as `tag` for `xpos`."""
    index = view.index
    for name, _ in standard.tagsets:
        is_column = name not in index.unit_kinds and any(name in segment.columns for segment in index.segments)
        if is_column and sentence.resolve(name) not in sentence.columns and set(sentence.column(name)) == {ABSENT}:
            segments, starts, _ = index.places(np.array([number]))
            values = index.values(name, segments.repeat(len(sentence)), starts[0] + np.arange(len(sentence)))
            sentence = replace(sentence, columns={**sentence.columns, name: tuple(values)})
    return validity.problems(sentence, standard)


def _checksums(view: View) -> Array:
    """Of each sentence's id. The catalog has those of the saved ones."""
    checksums, numbers = view.catalog.places["name"].copy(), np.fromiter(view.unsaved, np.int64, len(view.unsaved))
    segments, rows = view.index.layout.locate(numbers)
    for place, own in by_segment(segments):
        segment = view.index.segments[place]
        checksums[numbers[own]] = segment.once("checksums", partial(_hashed, segment.names))[rows[own]]
    return checksums


def _hashed(names: Strings) -> Array:
    return np.array([zlib.crc32(name.encode()) for name in names.all()], np.uint32)


def _repeated_ids(view: View, demands: Demands, among: Array) -> Numbered:
    repeats: Iterable[tuple[int, int, str]] = () if "id" in demands.ignored else indexing.repeats(*view[:2], among)
    for number, first, name in repeats:
        file = view.catalog.file_of(first)
        place = tr("this file") if file == view.catalog.file_of(number) else file.name
        yield number, Flaw("id", tr("the id {} was already used in {}", quoted(name, 80), place))
