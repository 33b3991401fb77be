"""Mapping XML that no preset fits: finding such a file, proposing a mapping, trying it and storing it."""

import copy
import glob
import json
from collections.abc import Sequence
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from corpusgui.base import project
from corpusgui.base.errors import CorpusError, Malformed, unreadable
from corpusgui.base.files import resolved
from corpusgui.base.language import tr
from corpusgui.corpus import discovery
from corpusgui.corpus.discovery import Listed
from corpusgui.corpus.settings import DEFAULTS, Settings
from corpusgui.formats import mapping, registry, source, xmlscan
from corpusgui.formats.base import Piece, line_at
from corpusgui.formats.mapped import Mapped
from corpusgui.formats.proposal import propose
from corpusgui.formats.settings import Reading
from corpusgui.formats.survey import SAMPLE_BYTES, Survey
from corpusgui.model.sentence import Sentence

Table = dict[str, Any]
_PREVIEWED = 100


class Example(NamedTuple):
    sentence: Sentence
    source: str


def xml_files(path: Path, settings: Settings = DEFAULTS, unmapped: bool = False) -> list[Listed]:
    """The largest first. With `unmapped`, only those in no known format."""
    found = []
    for file in discovery.list_files(resolved(path), settings):
        try:
            head = source.head(file.path, file.reading.encoding)[0]
            if xmlscan.root_name(head) and not (unmapped and registry.by_content(head, file.reading)):
                found.append(file)
        except (OSError, CorpusError):
            continue  # Opening the corpus reports it.
    return sorted(found, key=lambda file: -file.signature[0])


class Sample:
    """The start of an XML file, on which mappings are proposed and tried. Of a folder, the largest unmapped file."""

    def __init__(self, path: str | PathLike[str], settings: Settings = DEFAULTS) -> None:
        self.path = resolved(path)
        files = xml_files(self.path, settings, unmapped=True) or xml_files(self.path, settings)
        if not files:
            raise CorpusError(tr("{} has no XML file.", path) if self.path.is_dir() else tr("{} is not XML.", path))
        self.file = file = files[0]
        try:
            self._head, wide, _ = source.head(file.path, file.reading.encoding)
            self._data = bytes(xmlscan.shortened(source.contents(file.path, wide), SAMPLE_BYTES))
            self.survey = Survey(self._data, file.reading.encoding)
        except OSError as error:
            raise unreadable(file.name, error) from None
        except Malformed as error:
            raise CorpusError(f"{file.name}:{error.line}: {error.cause}.") from None

    def current(self) -> Table | None:
        """The mapping or the preset that the file is read by now."""
        format = registry.by_content(self._head, self.file.reading)
        if not isinstance(format, Mapped):
            return None
        own = json.loads(format.settings)
        return copy.deepcopy({**mapping.presets().get(own.pop("preset", ""), {}), **own})

    def propose(self, token: str = "", sentence: str = "") -> Table:
        return propose(self.survey, token, sentence)

    def examples(self, table: Table) -> list[Example]:
        """The first sentences as a mapping reads them."""
        mapping.checked(table)
        format = self._format(table)
        try:
            entries = list(islice(format.outline(self._data, lambda at, cause: None), _PREVIEWED))
        except Malformed as error:
            raise CorpusError(f"{self.file.name}:{error.line}: {error.cause}.") from None
        pieces = [Piece(self._data[start:end], context) for start, end, context, _ in entries]
        try:
            sentences = format.read([piece.block for piece in pieces], [piece.context for piece in pieces])
        except Malformed as error:
            line = line_at(self._data, entries[error.block][0]) + error.line - 1
            raise CorpusError(f"{self.file.name}:{line}: {error.cause}.") from None
        if not sentences or not format.recognises(self._head):
            raise CorpusError(tr("This mapping finds no sentence with tokens in {}.", self.file.name))
        return [Example(sentence, format.text_of(piece)) for sentence, piece in zip(sentences, pieces, strict=True)]

    def store(self, table: Table) -> Path:
        """Into [mapping], or for this corpus alone where that describes other files. Returns the settings' path."""
        self.examples(table)
        own = project.of(self.path)
        general = own.table("mapping")
        name = (
            "/" + glob.escape(Path(self.file.path).relative_to(own.path.parent).as_posix())
            if Path(self.file.path).is_relative_to(own.path.parent)
            else ""
        )
        is_taken = bool(general) and self._is_for_others(dict(general))
        has_own = "mapping" in own.table("reading").get("files", {}).get(name, {})
        own.store(["reading", "files", name, "mapping"] if name and (is_taken or has_own) else ["mapping"], table)
        return own.path

    def _is_for_others(self, table: Table) -> bool:
        try:
            return not self._format(table).recognises(self._head)
        except Malformed:
            return False

    def _format(self, table: Table) -> Mapped:
        return Mapped().given(Reading(self.file.reading.encoding, mapping=json.dumps(table, default=str)))


def propose_mapping(path: str | PathLike[str], store: bool = False, token: str = "", sentence: str = "") -> Table:
    """A mapping for an XML file, as `open` takes it. With `store`, it also goes into corpusgui.toml."""
    sample = Sample(path)
    table = sample.propose(token, sentence)
    sample.store(table) if store else sample.examples(table)
    return table


def as_toml(table: Table, keys: Sequence[str] = ("mapping",)) -> str:
    import tomlkit

    for key in reversed(keys):
        table = {key: table}
    return tomlkit.dumps(table)
