"""A bilingual dictionary, EDICT or a table, and a thesaurus."""

import re
import sqlite3
import unicodedata
import weakref
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import lru_cache
from pathlib import Path

from corpusgui.assist import analyser_text
from corpusgui.base import files, workspace
from corpusgui.base.errors import CorpusError, unreadable
from corpusgui.base.language import tr

_HIRAGANA = {point: point - 0x60 for point in range(ord("ァ"), ord("ヶ") + 1)}
_SPELLINGS = {"ゔぁ": "ば", "ゔぃ": "び", "ゔぇ": "べ", "ゔぉ": "ぼ", "ゔ": "ぶ"}
_VARYING = re.compile("|".join(_SPELLINGS) + "|(?<=...)ー$|(?<=.)・(?=.)")
_ENTRY = re.compile(r"([^ /]+) +(?:\[([^\]]*)\] *)?/(.*)")
_REMARK = re.compile(r"\([^()]*\)|\{[^{}]*\}|EntL\d+X?")
_MOST = 12


@lru_cache(maxsize=200_000)
def folded(word: str) -> str:
    """The same for variants of width, case and kana, and for コンピュータ and コンピューター."""
    plain = unicodedata.normalize("NFKC", word).lower().translate(_HIRAGANA)
    return _VARYING.sub(lambda found: _SPELLINGS.get(found[0], ""), plain)


def key_of(text: str) -> str:
    return folded("".join(text.split()))


class Dictionary:
    """Kept as a database in the cache, so that it opens at once."""

    def __init__(self, path: Path) -> None:
        try:
            self.digest = files.digest(path)
        except OSError as error:
            raise unreadable(path, error) from None
        self._store = sqlite3.connect(":memory:", check_same_thread=False)
        weakref.finalize(self, self._store.close)
        self._known: dict[str, list[str]] = {}
        kept = workspace.cache_folder() / f"dictionary-{self.digest[:32]}.sqlite"
        with suppress(OSError, sqlite3.DatabaseError, MemoryError):
            self._store.deserialize(kept.read_bytes())
            self._rows("?")
            return
        with closing(sqlite3.connect(":memory:")) as new:
            new.execute("CREATE TABLE entries (word, reading, glosses, sense, common)")
            new.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", _entries(path))
            new.executescript(";".join(f"CREATE INDEX {c}s ON entries ({c})" for c in ("word", "reading", "sense")))
            self._store.deserialize(data := new.serialize())
        with suppress(OSError), files.replacing(kept) as file:
            file.write(data)

    def glosses(self, word: str) -> list[str]:
        """The usual one first."""
        if word not in self._known:
            self._known[word] = [gloss for own, _ in self._rows(word) for gloss in own.split("\t")]
        return self._known[word]

    def synonyms(self, word: str) -> list[str]:
        """Other spellings, and words with the same first gloss."""
        query = "SELECT word, reading FROM entries WHERE sense = ? ORDER BY common DESC LIMIT ?"
        senses = dict.fromkeys(sense for _, sense in self._rows(word)[:2])
        found = (own for sense in senses for row in self._store.execute(query, (sense, _MOST)) for own in row)
        return [own for own in dict.fromkeys(found) if len(own) > 1 and own != key_of(word)]

    def hypernyms(self, word: str) -> list[str]:
        """Words for the head of a longer gloss: a "natural disaster" is a "disaster"."""
        heads = dict.fromkeys(sense.split()[1] for _, sense in self._rows(word)[:1] if sense.count(" ") == 1)
        query = "SELECT word FROM entries WHERE sense = ? ORDER BY common DESC LIMIT 3"
        return [own for head in heads for (own,) in self._store.execute(query, (head,))]

    def _rows(self, word: str) -> list[tuple[str, str]]:
        query = "SELECT glosses, sense FROM entries WHERE word = ?1 OR reading = ?1 ORDER BY common DESC, word != ?1"
        return self._store.execute(query + f", rowid LIMIT {_MOST}", (key_of(word),)).fetchall() if word else []


def _entries(path: Path) -> Iterator[tuple[str, str, str, str, bool]]:
    with open(path, "rb") as file:
        is_table = b"\t" in file.read(1 << 16) or path.suffix.lower() == ".tsv"
    if is_table:
        yield from ((key_of(word), "", gloss, gloss.lower(), True) for word, gloss, *_ in _table(path))
        return
    for number, line in _lines(path, "euc_jis_2004", tr("EDICT is read as EUC-JP, and a table with tabs as UTF-8")):
        if not (found := _ENTRY.fullmatch(line)):
            raise CorpusError(
                tr("{}, line {}: expected WORD [READING] /GLOSS/, or WORD, a tab and GLOSS.", path.name, number)
            )
        plain = (" ".join(own.split()) for own in _REMARK.sub("", _REMARK.sub("", found[3])).split("/"))
        if glosses := [own.removeprefix("to ") for own in plain if own]:
            reading = key_of(_REMARK.sub("", found[2] or "").partition(";")[0])
            for word in _REMARK.sub("", found[1]).split(";"):
                yield key_of(word), reading, "\t".join(glosses), glosses[0].lower(), "(P)" in line


def _lines(path: Path, encoding: str, advice: str) -> list[tuple[int, str]]:
    text = analyser_text.read(path, encoding, advice)
    lines = enumerate(map(str.strip, text.split("\n")), 1)
    if found := [(number, line) for number, line in lines if line and not line.startswith("#")]:
        return found
    raise CorpusError(tr("{} has no entries.", path.name))


def _table(path: Path) -> Iterator[list[str]]:
    for number, line in _lines(path, "utf-8", tr("Save the table as UTF-8")):
        if len(cells := [cell.strip() for cell in line.split("\t") if cell.strip()]) < 2:
            raise CorpusError(tr("{}, line {}: expected two columns with a tab between them.", path.name, number))
        yield cells


class Thesaurus:
    """Each line has synonyms with tabs between them, or a word, `<` and its hypernyms."""

    def __init__(self, path: Path | None = None) -> None:
        self._groups: dict[str, list[list[str]]] = defaultdict(list)
        self._above: dict[str, list[str]] = defaultdict(list)
        for cells in _table(path) if path else ():
            if cells[1] == "<":
                self._above[key_of(cells[0])] += cells[2:]
            else:
                for cell in cells:
                    self._groups[key_of(cell)].append(cells)

    def synonyms(self, word: str) -> list[str]:
        key = key_of(word)
        return [own for group in self._groups.get(key, ()) for own in group[:_MOST] if key_of(own) != key]

    def hypernyms(self, word: str) -> list[str]:
        """The nearest first."""
        found = [word]
        for own in found:
            found += [above for above in self._above.get(key_of(own), ()) if above not in found][: _MOST - len(found)]
        return found[1:]
