"""Checking XML files against an XML Schema, a RELAX NG schema or a DTD. Nothing is fetched from the network."""

import re
import threading
from bisect import bisect_right
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor, wait
from contextlib import contextmanager
from importlib import resources
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote, urlsplit

from lxml import etree

from corpusgui.base.errors import CorpusError, Malformed, reason, unreadable
from corpusgui.base.files import resolved
from corpusgui.base.language import marked, tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count
from corpusgui.corpus import discovery, workers
from corpusgui.corpus.discovery import Listed
from corpusgui.corpus.settings import DEFAULTS, Settings
from corpusgui.formats import known, registry, source, xmlscan
from corpusgui.formats.xmlscan import XML

if TYPE_CHECKING:
    from corpusgui.corpus.readable import Readable

_XSD = "{http://www.w3.org/2001/XMLSchema}"
_RELAX = "{http://relaxng.org/ns/structure/1.0}"
_GROUP_BYTES, _THREAD_BYTES = 8 << 20, 64 << 20
_COMPILING = threading.Lock()
"""libxml2 2.14 sets up its built-in types with the first schema, and crashes if two threads do so at once."""


class Fault(NamedTuple):
    file: str
    line: int
    cause: str


class Validated(NamedTuple):
    files: int
    faults: list[Fault]
    unchecked: int
    """Files that had no schema, and were checked only for being well-formed."""

    @property
    def summary(self) -> str:
        bare = tr(" {} had no schema, and needed only to be well-formed.", count(self.unchecked, "file"))
        return f"{count(len(self.faults), 'error')} in {count(self.files, 'file')}." + bare * bool(self.unchecked)


def validate(
    path: str | PathLike[str],
    schema: str | PathLike[str] | None = None,
    progress: Progress | None = None,
    settings: Settings = DEFAULTS,
) -> Validated:
    """Check the XML files at a path as they are saved.

    With no schema, native XML is checked against its own, and a file that has a DTD inside it against that.
    """
    progress, chosen = progress or Progress(), None if schema is None else resolved(schema)
    files = [
        file for file in discovery.list_files(resolved(path), settings) if Path(file.path) != chosen and _is_xml(file)
    ]
    if not files:
        raise CorpusError(tr("There is no XML file to validate at {}.", path))
    groups: list[list[Listed]] = [[]]
    size = 0
    for file in files:
        groups += [[]] * (size > _GROUP_BYTES)
        size = file.signature[0] + size * bool(groups[-1])
        groups[-1].append(file)
    faults, unchecked = [], 0
    with _pool(sum(file.signature[0] for file in files)) as pool:
        for number, future in enumerate([pool.submit(_check, group, chosen) for group in groups]):
            while not future.done():
                progress.report(tr("Validating"), number, len(groups))
                wait([future], timeout=0.05)
            faults += future.result().faults
            unchecked += future.result().unchecked
    return Validated(len(files), faults, unchecked)


@contextmanager
def _pool(size: int) -> Iterator[Executor]:
    """libxml2 cannot be interrupted. A short job runs out in its thread, and a long one has its process killed."""
    if size > _THREAD_BYTES:
        with workers.executor(True, job=marked("validating")) as pool:
            yield pool
        return
    threads = ThreadPoolExecutor(2)
    try:
        yield threads
    finally:
        threads.shutdown(wait=False, cancel_futures=True)


def sentence_at(corpus: "Readable", fault: Fault) -> int | None:
    """The last sentence that starts at or before a fault."""
    catalog = corpus.view.catalog
    for number, file in enumerate(catalog.files):
        if file.name == fault.file and (own := range(len(corpus))[catalog.sentences_of(number)]):
            return own[max(bisect_right(own, fault.line, key=lambda n: corpus.location(n)[1]) - 1, 0)]
    return None


def is_xml(format: str) -> bool:
    return format in known.xml_names()


def parsed(file: Listed) -> "etree._ElementTree":
    """A whole corpus file, which gets to load nothing."""
    _, wide, _ = source.head(file.path, file.reading.encoding)
    return xmlscan.whole(source.contents(file.path, wide), file.reading.encoding)


def _is_xml(file: Listed) -> bool:
    """A file named .xml counts even if it is damaged, unless it is a vertical file or the like."""
    if file.name.lower().endswith((".xsd", ".rng", ".xsl", ".xslt", ".html", ".svg")):
        return False
    try:
        head = source.head(file.path, file.reading.encoding)[0]
        format = registry.by_content(head, file.reading)
    except (OSError, CorpusError):
        return file.name.lower().endswith(".xml")
    return is_xml(format.name) if format else bool(xmlscan.root_name(head)) or file.name.lower().endswith(".xml")


def _check(files: list[Listed], schema: Path | None) -> Validated:
    with _COMPILING:
        given = None if schema is None else _load(schema)
    native = None
    faults, unchecked = [], 0
    for file in files:
        try:
            tree = parsed(file)
        except Malformed as error:
            faults.append(Fault(file.name, error.line, error.cause))
            continue
        except OSError as error:
            faults.append(Fault(file.name, 0, reason(error)))
            continue
        validator = given
        if validator is None and tree.getroot().tag == "corpusgui":
            own = resources.files("corpusgui.resources").joinpath("corpusgui.xsd").read_bytes()
            with _COMPILING:
                validator = native = native or etree.XMLSchema(etree.fromstring(own))
        elif (
            validator is None
            and (inside := tree.docinfo.internalDTD) is not None
            and inside.elements()
            and not tree.docinfo.system_url
        ):
            validator = inside
        if validator is None:
            unchecked += 1
        elif not validator.validate(tree):
            found = [
                Fault(file.name, max(entry.line, 0), " ".join(entry.message.split())) for entry in validator.error_log
            ]
            faults += sorted(dict.fromkeys(found), key=lambda fault: fault.line) or [
                Fault(file.name, 0, tr("not valid"))
            ]
    return Validated(len(files), faults, unchecked)


def _load(path: Path) -> "etree._Validator":
    """Its kind is told from its content."""
    if path.suffix.lower() == ".rnc":
        raise CorpusError(
            tr("{} is in RELAX NG's compact syntax. Convert it to .rng, for instance with trang.", path.name)
        )
    try:
        if not xmlscan.root_name(source.head(path)[0]):
            return _dtd(path)
        tree, *_ = _with_included(path, set())
        if str(tree.getroot().tag).startswith(_XSD):
            return etree.XMLSchema(tree)
        if str(tree.getroot().tag).startswith(_RELAX):
            return etree.RelaxNG(tree)
    except OSError as error:
        raise unreadable(error.filename or path, error) from None
    except etree.LxmlError as error:
        raise CorpusError(tr("{} cannot be used as a schema: {}", path.name, error)) from None
    raise CorpusError(tr("{} is not an XML Schema, a RELAX NG schema or a DTD.", path.name))


def _with_included(path: Path, seen: set[Path]) -> Iterator["etree._ElementTree"]:
    """A schema and those that it names, which libxml2 would load from wherever they are said to be."""
    seen.add(path)
    data = path.read_bytes()
    if re.search(rb"<!ENTITY[^>]*\s(SYSTEM|PUBLIC)\s", data):
        raise CorpusError(tr("{} declares an external entity, and those are never loaded.", path.name))
    yield (tree := etree.fromstring(data, etree.XMLParser(no_network=True), base_url=path.as_uri()).getroottree())
    for element in tree.iter(f"{_XSD}*", f"{_RELAX}*"):
        if name := element.get("schemaLocation") or element.get("href"):
            if (
                len(urlsplit(name).scheme) > 1
                or name.startswith(("//", "\\\\"))
                or any(e.get(XML + "base") for e in (element, *element.iterancestors()))
            ):
                raise CorpusError(
                    tr(
                        "{}:{}: {} is not fetched. Put a copy beside the schema, and name it by a relative path.",
                        path.name,
                        element.sourceline,
                        name,
                    )
                )
            if (included := resolved(path.parent / unquote(name))) not in seen:
                yield from _with_included(included, seen)


def _dtd(path: Path) -> "etree.DTD":
    """Loaded by way of a document, since only a parser can be kept off the network."""
    parser = etree.XMLParser(load_dtd=True, no_network=True, resolve_entities=True)
    dtd = etree.fromstring(f'<!DOCTYPE a SYSTEM "{path.as_uri()}"><a/>', parser).getroottree().docinfo.externalDTD
    if parser.error_log:
        raise CorpusError(tr("{} cannot be used as a DTD: {}", path.name, parser.error_log[0].message))
    if dtd is None or not dtd.elements():
        raise CorpusError(tr("{} is not an XML Schema, a RELAX NG schema or a DTD.", path.name))
    return dtd
