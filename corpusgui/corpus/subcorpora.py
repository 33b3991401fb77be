"""A part of the corpus, given by metadata, by folders and files, or by a list of ids."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePosixPath
from typing import Literal, NamedTuple

import numpy as np

from corpusgui.base.errors import CorpusError, unreadable
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted, some
from corpusgui.corpus.catalog import Catalog
from corpusgui.corpus.view import View
from corpusgui.index.arrays import Array
from corpusgui.index.layout import by_segment
from corpusgui.query.attributes import DOCUMENT, SENTENCE, Attributes


class Subcorpus(NamedTuple):
    """It is a rule and not a copy, so it follows the corpus as that changes."""

    kind: Literal["where", "paths", "ids", "documents"]
    values: tuple[str, ...]
    """`where`: NAME=VALUE, of which those with one name are alternatives. `paths`: from the corpus folder.
    `ids`: of sentences or documents, or names of files. `documents`: as `of_documents` makes them."""

    def __str__(self) -> str:
        return some([value.replace("\t", " ") for value in self.values])

    @staticmethod
    def of_ids(path: Path) -> "Subcorpus":
        """From a text file with an id a line."""
        try:
            lines = path.read_text(encoding="utf-8-sig").splitlines()
        except OSError as error:
            raise unreadable(path, error) from None
        except UnicodeDecodeError:
            raise CorpusError(tr("{} is not UTF-8 text with an id a line.", path)) from None
        return Subcorpus("ids", tuple(filter(None, map(str.strip, lines))))

    @staticmethod
    def of_documents(catalog: Catalog, numbers: Iterable[int]) -> "Subcorpus":
        keys = _document_keys(catalog)
        return Subcorpus("documents", tuple(keys[number] for number in sorted(numbers)))

    def sentences(self, view: View) -> Array:
        """A bool for each sentence. A rule that selects nothing is taken for a slip, and refused."""
        mask, unmatched = self.select(view)
        if not mask.any():
            raise CorpusError(tr("No sentence is in the subcorpus {}.", some(unmatched) or self))
        return mask

    def select(self, view: View) -> tuple[Array, list[str]]:
        """A bool for each sentence, and the values that name nothing in the corpus."""
        catalog = view.catalog
        if self.kind == "where":
            return _where(view, self.values)
        if self.kind == "paths":
            names = [{file.name, *map(str, PurePosixPath(file.name).parents)} for file in catalog.files]
            return _named(names, catalog.firsts, self.values)
        if self.kind == "documents":
            return _named([{key} for key in _document_keys(catalog)], catalog.document_starts, self.values)
        columns = (catalog.metadata[name] for name in ("id", "name", "file"))
        names = [{own, name, *_file_names(file)} for own, name, file in zip(*columns, strict=True)]
        documents, unmatched = _named(names, catalog.document_starts, self.values)
        if not unmatched:
            return documents, []
        sentences, unmatched = _where(view, [f"{SENTENCE}id={value}" for value in unmatched])
        return documents | sentences, [value.partition("=")[2] for value in unmatched]


def described(text: str, root: Path, view: View) -> Subcorpus:
    """From NAME=VALUE, a folder or file of the corpus, or the path of a list of ids."""
    folder = root if root.is_dir() else root.parent
    for path in (folder / text, Path(text).absolute()) if text else ():
        if not os.path.exists(path):  # Unlike Path's, this also says no to what cannot be a name at all.
            continue
        if path.resolve().is_relative_to(folder):
            rule = Subcorpus("paths", (path.resolve().relative_to(folder).as_posix(),))
        else:  # A link in the corpus folder goes by its own name.
            rule = Subcorpus("paths", (text.strip("/"),))
        if rule.select(view)[0].any():
            return rule
        if path.is_file():
            return Subcorpus.of_ids(path)
    if "=" in text:
        return Subcorpus("where", (text,))
    raise CorpusError(tr("{} is not a subcorpus, NAME=VALUE, a folder of the corpus or a file of ids.", quoted(text)))


def _where(view: View, conditions: Sequence[str]) -> tuple[Array, list[str]]:
    attributes, wanted = Attributes(view.index, view.catalog), defaultdict(list)
    for condition in conditions:
        name, _, value = condition.partition("=")
        wanted[name.strip()].append((value.strip(), condition))
    mask, unmatched = np.ones(view.index.sentences, bool), []
    segments, starts, _ = view.index.places(np.arange(len(mask)))
    for name, values in wanted.items():
        options = [attributes.resolve(prefix + name) for prefix in (DOCUMENT, SENTENCE, "")]
        if name == "id" and {value for value, _ in values}.isdisjoint(view.catalog.metadata.get("id", ())):
            options = [f"{SENTENCE}id"]
        attribute = attributes.first_metadata(name, options)
        found: set[str] = set()
        for segment, own in by_segment(segments):
            column = attributes.column(segment, attribute)
            ids = {value: number for value, _ in values if (number := column.lexicon.find(value))}
            found.update(ids)
            mask[own] &= column.table(np.array(list(ids.values()), np.intp)).take(column.at(starts[own]))
        unmatched += [condition for value, condition in values if value not in found]
    return mask, unmatched


def _named(names: Sequence[set[str]], starts: Array, values: Sequence[str]) -> tuple[Array, list[str]]:
    """For files or documents that each go by some names, and start at these sentences."""
    wanted, known = set(values), set().union(*names)
    chosen = np.array([not wanted.isdisjoint(own) for own in names], bool)
    return np.repeat(chosen, np.diff(starts)), [value for value in values if value not in known]


def _file_names(file: str) -> set[str]:
    path = PurePosixPath(file)
    return {file, path.name, path.stem}


def _document_keys(catalog: Catalog) -> list[str]:
    """Keys that tell apart even documents of one name, and outlast changes to other documents."""
    seen: Counter[tuple[str, str]] = Counter()
    keys = []
    for pair in zip(catalog.metadata.get("file", ()), catalog.metadata.get("name", ()), strict=True):
        seen[pair] += 1
        keys.append("\t".join([*pair, str(seen[pair])]))
    return keys
