"""Two corpora whose sentences translate each other."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Self

import numpy as np

from corpusgui.assist import analyser_text
from corpusgui.base import project
from corpusgui.base.errors import CorpusError, Refused
from corpusgui.base.files import resolved
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count, quoted, some
from corpusgui.corpus.corpus import Corpus
from corpusgui.corpus.records import LINKS
from corpusgui.corpus.settings import Rules, Settings
from corpusgui.corpus.view import View
from corpusgui.formats import registry, source, tmx
from corpusgui.formats.spaced import Spaced
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.model.change import Change, MarkStep
from corpusgui.parallel import links as text
from corpusgui.parallel import patterns
from corpusgui.parallel.trees import Link
from corpusgui.query.hits import Hits

Side = Corpus | str | PathLike[str]


class Pairing:
    """Which sentences go together, in one state of the two corpora. A pair has the number of its source sentence."""

    def __init__(self, source: View, target: View, partners: Array, lines: Array, size: int) -> None:
        self.views = source, target
        self.partners = partners
        """For each source sentence its translation, or -1."""
        self.numbers = np.flatnonzero(partners >= 0)
        self.lines, self.size = lines, size
        """The line of each source sentence in a file of links, and how many lines that has."""

    @cached_property
    def prints(self) -> Array:
        """For each of `numbers`, a number that changes with either sentence and with the links that a user set."""
        sums = []
        for view in self.views:
            sums.append(view.catalog.places["checksum"].astype(np.uint64))
            sums[-1][list(view.unsaved)] = [zlib.crc32(piece.block) for piece in view.unsaved.values()]
        prints = sums[0] << np.uint64(32) | sums[1][self.partners]
        numbers, marks = self.views[0].index.marked(LINKS)
        prints[numbers] ^= patterns.codes(marks)
        return prints[self.numbers]

    def words(self, number: int) -> text.Sides:
        if not 0 <= number < len(self.partners) or self.partners[number] < 0:
            raise Refused(tr("This sentence has no translation."))
        source, target = self.views
        return source.index.columns_of(number)["word"], target.index.columns_of(int(self.partners[number]))["word"]

    def set_links(self, number: int) -> list[Link] | None:
        mark = self.views[0].mark(LINKS, number)
        return text.in_mark(mark, self.words(number)) if mark else None


class Parallel:
    """Each side is an open corpus or a path. A TMX file has both sides, in the two `languages`.

    `by` is "id" or "order". Without it, ids are used if both sides have the same.
    """

    def __init__(
        self,
        source: Side,
        target: Side | None = None,
        *,
        by: str = "",
        languages: Sequence[str] = (),
        encoding: str = "",
        progress: Progress | None = None,
    ) -> None:
        if by not in ("", "id", "order") or len(languages) not in (0, 2):
            raise CorpusError(tr("Sentences are paired by id or by order, and the languages are two, such as ja,en."))
        self.by, self.languages = by, tuple(language.lower() for language in languages)
        self._pairing: Pairing | None = None
        with ExitStack() as stack:
            sides = [
                side if isinstance(side, Corpus) else stack.enter_context(open_side(side, encoding, progress))
                for side in ([source] if target is None else [source, target])
            ]
            self.source, self.target = sides[0], sides[-1]
            self._is_memory = {file.format for file in self.source.files} == {tmx.Tmx.name} and target is None
            if target is None and not self._is_memory:
                raise CorpusError(tr("{} is not TMX, so name its translation as well.", self.source.path.name))
            self.pairing()
            self._opened = stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        """The sides that were given as paths."""
        self._opened.close()

    def __len__(self) -> int:
        return len(self.pairing().numbers)

    def pairing(self) -> Pairing:
        views, known = (self.source.view, self.target.view), self._pairing
        if known and all(new is old for new, old in zip(views, known.views, strict=True)):
            return known
        if known and all(new.catalog is old.catalog for new, old in zip(views, known.views, strict=True)):
            self._pairing = Pairing(*views, known.partners, known.lines, known.size)
        else:
            self._pairing = self._paired(*views)
        return self._pairing

    def search(self, query: str, other: str = "", without: bool = False, progress: Progress | None = None) -> Hits:
        return self.narrowed(self.source.search(query, progress), other, without, progress)

    def narrowed(self, hits: Hits, other: str = "", without: bool = False, progress: Progress | None = None) -> Hits:
        """The hits whose translation has a hit of the query `other` or, `without`, has none."""
        partners = self.pairing().partners
        if not other:
            return hits.within(partners >= 0)
        return hits.within((partners >= 0) & (self.target.search(other, progress).sentence_mask()[partners] != without))

    def set_links(self, links: Mapping[int, Iterable[Link] | None], name: str = "") -> int:
        """Make these the user's links of some pairs, as one change of the source. None gives a pair back."""
        pairing, steps = self.pairing(), []
        for number, own in links.items():
            sides = pairing.words(number)
            if own is not None:
                try:
                    own = text.from_pharaoh(text.pharaoh(own), list(map(len, sides)))
                except CorpusError as error:
                    raise Refused(f"{error}.") from None
            steps.append(MarkStep(number, LINKS, text.marked(pairing.views[0].mark(LINKS, number), sides, own)))
        return self.source.apply(Change(name or tr("Set the links of {}", count(len(steps), "pair")), steps))

    def read_links(self, path: str | PathLike[str], first: int = 0) -> int:
        """Take Pharaoh lines as the user's links, where the user has set none. An empty line sets nothing."""
        pairing, name = self.pairing(), Path(path).name
        lines = analyser_text.read(Path(path)).removesuffix("\n").split("\n")
        if len(lines) < pairing.size or any(map(str.strip, lines[pairing.size :])):
            raise CorpusError(
                tr("{} has {}, but there are {}.", name, count(len(lines), "line"), count(pairing.size, "pair"))
            )
        found = {}
        for number, line in zip(pairing.numbers.tolist(), pairing.lines[pairing.numbers].tolist(), strict=True):
            if lines[line].strip() and pairing.set_links(number) is None:
                try:
                    found[number] = text.from_pharaoh(lines[line], list(map(len, pairing.words(number))), first)
                except CorpusError as error:
                    raise CorpusError(tr("{}, line {}: {}.", name, line + 1, error)) from None
        return self.set_links(found, tr("Read links from {}", name))

    def _paired(self, source: View, target: View) -> Pairing:
        sizes = [view.index.sentences for view in (source, target)]
        lines, size = np.arange(sizes[0]), sizes[0]
        if self._is_memory:
            partners = self._by_unit()
            return Pairing(source, target, partners, np.cumsum(partners >= 0) - 1, int((partners >= 0).sum()))
        for corpus in self.source, self.target:  # A sentence that is left out would shift all those after it.
            if self.by != "id" and (broken := [own for own in corpus.problems if own.left_out]):
                raise CorpusError(f"{broken[0]}")
        if (ours := _lines(source)) and (theirs := _lines(target)):
            if ours[1] == theirs[1] or ours[0][-1] == theirs[0][-1]:
                return Pairing(source, target, arrays.places(theirs[0], ours[0]), *ours)
            if sizes[0] == sizes[1] and self.by != "id":
                return Pairing(source, target, lines, *ours)
        names = [view.index.names(np.arange(own)) for view, own in zip((source, target), sizes, strict=True)]
        places = {name: number for number, name in enumerate(names[1])}
        has_ids = all("" not in own and len(set(own)) == len(own) for own in names)
        if self.by == "id" and not (has_ids and places.keys() & names[0]):
            raise CorpusError(
                tr("To be paired by id, each sentence needs an id of its own that the other side uses too.")
            )
        if self.by == "id" or (not self.by and has_ids and places.keys() == set(names[0])):
            return Pairing(source, target, np.array([places.get(name, -1) for name in names[0]]), lines, size)
        if sizes[0] != sizes[1]:
            advice = tr(" Pair them by id (--by id) to use those that both have.") * has_ids
            raise CorpusError(
                tr(
                    "{} has {}, but {} has {:,}, so they cannot be paired in order.{}",
                    self.source.path.name,
                    count(sizes[0], "sentence"),
                    self.target.path.name,
                    sizes[1],
                    advice,
                )
            )
        return Pairing(source, target, lines, lines, size)

    def _by_unit(self) -> Array:
        hits = self.source.search("<s> []")
        languages, files = hits.values(f"s_{tmx.LANGUAGE}"), self.source.view.catalog.files_of(np.arange(len(hits)))
        units = list(zip(files.tolist(), hits.values(f"s_{tmx.UNIT}"), strict=True))
        known = list(dict.fromkeys(languages))
        sides = []
        for wanted in self.languages or [*known, tr("a second language")][:2]:
            fits = {own for own in known if wanted in (own, own.partition("-")[0])}
            if not fits:
                raise CorpusError(tr("{} has {}, but not {}.", self.source.path.name, some(known, 8), quoted(wanted)))
            sides.append([number for number, own in enumerate(languages) if own in fits])
        partners, places = np.full(len(hits), -1), {units[number]: number for number in sides[1]}
        partners[sides[0]] = [places.get(units[number], -1) for number in sides[0]]
        return partners


def settings_for(path: Path, encoding: str = "") -> Settings:
    """A file that is in no annotated format is text with a sentence a line."""
    if not path.is_file() or (reading := Rules(project.of(path), Settings(encoding)).reading(str(path), True)).format:
        return Settings(encoding)
    head, _, other = source.head(path, reading.encoding)
    format = registry.by_content(head, reading._replace(encoding=other), path.name)
    name = format.name.partition(" ")[0] if format else ""
    # Short lines of words look like columns.
    is_text = not name or (name in ("iob", "vertical") and b"\t" not in head and not registry.by_extension(path))
    return Settings(encoding, format=Spaced.name * is_text)


def open_side(path: str | PathLike[str], encoding: str = "", progress: Progress | None = None) -> Corpus:
    return Corpus(path, progress, settings_for(resolved(path), encoding))


def _lines(view: View) -> tuple[Array, int] | None:
    """For one text file, the line of each sentence, and the number of lines."""
    file, *others = view.catalog.files
    if others or file.format.partition(" ")[0] != Spaced.name or view.index.sentences != file.sentences:
        return None
    data = np.frombuffer(bytes(source.contents(file.path, file.encoding)), np.uint8)
    ends = np.flatnonzero(data == 10)
    lines = np.searchsorted(ends, view.catalog.places["start"])
    return (lines, len(ends) + int(data[-1] != 10)) if (np.diff(lines) > 0).all() else None
