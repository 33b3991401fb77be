"""The lexicon: the entries that a corpus uses, and those of a reference dictionary."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from corpusgui.base import files
from corpusgui.base.errors import CorpusError
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count, some
from corpusgui.corpus import dictionary, replacing
from corpusgui.corpus.dictionary import Dictionary, Source
from corpusgui.formats import mecab
from corpusgui.index.index import Index
from corpusgui.model.features import ABSENT
from corpusgui.query import frequencies
from corpusgui.query.frequencies import COUNT, Frequencies
from corpusgui.query.hits import Hits
from corpusgui.query.parser import literal

if TYPE_CHECKING:
    from corpusgui.corpus.corpus import Corpus, Scope

_ENTRY = ("lemma", "upos", "xpos", "feats", "reading", "pron", "ctype", "cform")
_COMPARED = ("lemma", "xpos", "ctype", "cform")
_BATCH = 2000

Entry = Mapping[str, str]


class Candidate(NamedTuple):
    values: dict[str, str]
    """All that picking it sets, which is not the word. "_" is no value."""
    count: int  # type: ignore[assignment]
    source: str
    """Either "corpus" or "dictionary"."""


def attributes(index: Index) -> list[str]:
    """What makes an entry in this corpus."""
    lexicons = ((name, segment.column(name).lexicon) for name in _ENTRY for segment in index.segments)
    return ["word", *dict.fromkeys(name for name, own in lexicons if len(own) > 2 or not own.find(ABSENT))]


def candidates(corpus: "Corpus", word: str) -> list[Candidate]:
    """The corpus's entries for a word, the commonest first, and then the dictionary's if it is loaded."""
    index = corpus.view.index
    keys = attributes(index)[1:]
    # A dictionary's other fields, such as UniDic's many, go with the entry. They are those that it mostly has.
    names = list(dict.fromkeys([*keys, *(n for n in mecab.layout_for(index.attributes) if n in index.attributes)]))
    entries: dict[tuple[str, ...], Candidate] = {}
    table = frequencies.count(index, names or ["lemma"], frequencies.occurrences(index, {"word": word}))
    for row, size in enumerate(table.columns[COUNT].tolist()):
        values = table.values(row)
        own = entries.get(key := tuple(map(values.__getitem__, keys)), Candidate(values, 0, "corpus"))
        entries[key] = own._replace(count=own.count + size)
    found = sorted((own for key, own in entries.items() if set(key) - {ABSENT}), key=lambda own: -own.count)
    with suppress(CorpusError):  # Typing must go on. Whatever loads the dictionary reports what is wrong.
        source = dictionary.chosen(corpus.path)
        reference = Dictionary(source) if source else None
        for entry in reference.entries([word]).get(word, ()) if reference and reference.size else ():
            values = {name: entry[name] for name in (names if keys else _ENTRY) if name in entry}
            if not any(all(own.values.get(n) == values[n] for n in _ENTRY if n in values) for own in found):
                found.append(Candidate(values, 0, "dictionary"))
    return found


class Lexicon:
    """An entry is a mapping from attributes to values. Everything here includes the unsaved edits."""

    def __init__(self, corpus: "Corpus") -> None:
        self._corpus = corpus

    def entries(self, by: Sequence[str] = (), *, within: "Scope" = (), progress: Progress | None = None) -> Frequencies:
        """A row for each entry, or for each combination of the attributes `by`; the commonest first."""
        index = self._corpus.view.index
        names = list(dict.fromkeys(map(self._attribute, by))) or attributes(index)
        return frequencies.count(index, names, self._corpus.sentence_mask(within), progress)

    def occurrences(self, *entries: Entry) -> Hits:
        numbering = self._corpus.numbering
        rows = [{self._attribute(name): value for name, value in entry.items()} for entry in entries]
        if not all(rows):
            raise CorpusError(tr("An entry needs at least one value."))
        tests = (" & ".join(f"{name}={literal(value)}" for name, value in row.items()) for row in rows)
        return Hits(f"[{' | '.join(tests)}]", numbering, frequencies.occurrences(numbering.index, *rows))

    def correct(
        self,
        entries: Sequence[Entry],
        values: Entry,
        *,
        dry_run: bool = False,
        skip_refused: bool = False,
        progress: Progress | None = None,
    ) -> "replacing.Replaced":
        """Set values on every occurrence of some entries, as one change. Another entry's values merge them into it."""
        hits = self.occurrences(*entries)
        subjects = some(list(dict.fromkeys(next(iter(entry.values())) for entry in entries)))
        name = tr("Correct {} of {} in the lexicon", count(len(hits), "occurrence"), subjects)
        return replacing.replace(
            self._corpus, hits, values, name=name, dry_run=dry_run, skip_refused=skip_refused, progress=progress
        )

    def candidates(self, word: str) -> list[Candidate]:
        self.dictionary()
        return candidates(self._corpus, word)

    def dictionary(self, progress: Progress | None = None) -> Dictionary | None:
        """The reference dictionary, which is read now if its files have changed."""
        source = dictionary.chosen(self._corpus.path)
        return Dictionary(source).load(progress) if source else None

    def use_dictionary(
        self,
        path: str | PathLike[str] | None,
        encoding: str = "utf-8",
        *,
        shared: bool = False,
        progress: Progress | None = None,
    ) -> Dictionary | None:
        """Load a CSV file or a folder of them, and remember it; if `shared`, in corpusgui.toml. None forgets it."""
        source = None if path is None else Source(files.resolved(path), encoding)
        if source:
            Dictionary(source).load(progress)
        dictionary.choose(self._corpus.path, source, shared)
        return self.dictionary(progress)

    def missing(
        self, entries: Frequencies | None = None, *, exact: bool = False, progress: Progress | None = None
    ) -> Frequencies:
        """The entries whose word the dictionary lacks or, if `exact`, lacks with this lemma, tag and conjugation."""
        progress = progress or Progress()
        reference = self._reference(progress)
        entries = _with_words(self.entries(progress=progress) if entries is None else entries)
        rows: list[int] = []
        for start in range(0, len(entries), _BATCH):
            progress.report(tr("Looking the words up"), start, len(entries))
            page = entries.take(slice(start, start + _BATCH))
            words = page.strings("word")
            if exact:
                listed = reference.entries(words)
                known = [_is_among(page.values(row), listed.get(word, ())) for row, word in enumerate(words)]
            else:
                known = list(map(reference.known(words).__contains__, words))
            rows += [row for row, is_known in enumerate(known, start) if not is_known]
        return entries.take(rows)

    def export_user_dictionary(
        self, path: str | PathLike[str], entries: Frequencies | None = None, progress: Progress | None = None
    ) -> str:
        """Write entries, by default the missing ones, as a MeCab user dictionary in UTF-8. Returns a summary."""
        progress = progress or Progress()
        reference = self._reference(progress)
        self._corpus.numbering.check_output(Path(path))
        if files.resolved(path) in map(files.resolved, reference.source.files()):
            raise CorpusError(tr("{} is one of the dictionary's own files. Export to another name.", Path(path).name))
        table = _with_words(self.missing(progress=progress) if entries is None else entries)
        rows: dict[str, bool] = {}
        for done, (row, is_known) in enumerate(reference.user_rows(map(table.values, range(len(table))))):
            progress.report(tr("Exporting"), done, len(table))
            rows[row] = is_known
        with files.writing_text(Path(path)) as file:
            file.writelines(rows)
        odd = len(rows) - sum(rows.values())
        note = tr(" The dictionary lacks the tag of {:,}, which got the context ids of the nearest tag.", odd) * bool(
            odd
        )
        return tr("Wrote {} to {}.{}", count(len(rows), "row"), path, note)

    def _attribute(self, name: str) -> str:
        known = self._corpus.view.index.attribute(name)
        if known is None:
            raise CorpusError(self._corpus.numbering.attributes.unknown(name))
        return known

    def _reference(self, progress: Progress) -> Dictionary:
        reference = self.dictionary(progress)
        if reference is None:
            raise CorpusError(tr("This corpus has no reference dictionary. Load one first."))
        return reference


def _with_words(entries: Frequencies) -> Frequencies:
    if "word" not in entries.lexicons:
        raise CorpusError(tr("A dictionary is looked up by word, so the entries need the attribute word."))
    return entries


def _is_among(entry: Entry, others: Sequence[Entry]) -> bool:
    wanted = {name: entry[name] for name in _COMPARED if entry.get(name, ABSENT) != ABSENT}
    return any(wanted.items() <= other.items() for other in others)
