"""Exporting through the user's own XSLT 1.0 stylesheet, which can read and write no file and reach no network."""

from collections.abc import Mapping, Sequence
from concurrent.futures import wait
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from lxml import etree

from corpusgui.base.errors import CorpusError, Malformed, reason, unreadable, unwritable
from corpusgui.base.files import replacing
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import some
from corpusgui.corpus import discovery, validating, workers
from corpusgui.corpus.discovery import Listed
from corpusgui.formats import source, xmlpaths, xmlscan

if TYPE_CHECKING:
    from corpusgui.corpus.readable import Readable

_XSL = "{http://www.w3.org/1999/XSL/Transform}"


def is_all_xml(corpus: "Readable") -> bool:
    return all(validating.is_xml(file.format) for file in corpus.files if file.format)


def transform(
    corpus: "Readable",
    stylesheet: str | PathLike[str],
    path: str | PathLike[str],
    *,
    native: bool = False,
    parameters: Mapping[str, str] | None = None,
    progress: Progress | None = None,
) -> list[str]:
    """Returns the stylesheet's messages.

    The stylesheet gets each file's own XML. With `native`, or if some file is not XML, it gets the whole corpus as
    native XML. The results for several files go into the folder `path`, or, if they are text, into one file.
    """
    progress, out, sheet = progress or Progress(), Path(path), Path(stylesheet)
    is_text = _stylesheet(sheet)[1]
    if names := [name for name in parameters or {} if not xmlpaths.is_name(name) or name in ("profile_run", "_input")]:
        raise CorpusError(tr("A parameter cannot be called {}.", names[0]))
    with TemporaryDirectory() as scratch, workers.executor(True) as pool:
        if native or not is_all_xml(corpus):
            corpus.export(Path(scratch, "corpus.xml"), "xml", progress=progress)
            files = discovery.list_files(Path(scratch, "corpus.xml"))
        elif corpus.unsaved:
            raise CorpusError(tr("{} has unsaved edits. Save them, or transform the native XML.", some(corpus.unsaved)))
        else:
            own = {file.path for file in corpus.files if file.format}
            files = [file for file in discovery.list_files(corpus.path, corpus.settings) if file.path in own]
        is_folder = out.is_dir() or (len(files) > 1 and not out.suffix)
        if len(files) > 1 and not is_folder and not is_text:
            raise CorpusError(
                tr("The XML made from {:,} files cannot be one file. Name a folder, or use the native XML.", len(files))
            )
        targets = [out / (file.name + ".txt" * is_text) if is_folder else out for file in files]
        for target in set(targets):
            corpus.numbering.check_output(target)
            if target.exists() and target.samefile(sheet):
                raise CorpusError(tr("{} is the stylesheet. Choose another name.", target))
        results = [Path(scratch, f"{number}.result") for number in range(len(files))]
        messages: list[str] = []
        futures = [
            pool.submit(_apply, sheet, file, result, dict(parameters or {}))
            for file, result in zip(files, results, strict=True)
        ]
        for number, future in enumerate(futures):
            while not wait([future], timeout=0.05).done:
                progress.report(tr("Transforming"), number, len(files))
            messages += future.result()
        for target in dict.fromkeys(targets):
            _write(target, [results[targets.index(target)]] if is_folder else results, is_folder)
    return messages


def _stylesheet(path: Path) -> tuple[etree.XSLT, bool]:
    """With whether it makes text."""
    try:
        tree = xmlscan.whole(source.contents(path, source.head(path)[1]))
        for element in tree.iter(f"{_XSL}include", f"{_XSL}import"):
            raise Malformed(
                tr("a stylesheet can read no other file, so copy that one's templates into it"), element.sourceline or 1
            )
        is_text = any(output.get("method") == "text" for output in tree.iter(f"{_XSL}output"))
        return etree.XSLT(tree, access_control=etree.XSLTAccessControl.DENY_ALL), is_text
    except OSError as error:
        raise unreadable(path, error) from None
    except Malformed as error:
        raise CorpusError(f"{path.name}:{error.line}: {error.cause}.") from None
    except etree.XSLTError as error:
        raise CorpusError(tr("{} is not a stylesheet in XSLT 1.0: {}", path.name, error)) from None


def _apply(stylesheet: Path, file: Listed, result: Path, parameters: Mapping[str, str]) -> list[str]:
    transformation = _stylesheet(stylesheet)[0]
    try:
        values = {name: etree.XSLT.strparam(value) for name, value in parameters.items()}
        result.write_bytes(bytes(transformation(validating.parsed(file), **values)))  # type: ignore[arg-type,call-overload]
    except Malformed as error:
        raise CorpusError(f"{file.name}:{error.line}: {error.cause}.") from None
    except OSError as error:
        raise CorpusError(tr("Cannot transform {}: {}.", file.name, reason(error))) from None
    except (etree.XSLTError, ValueError) as error:
        is_denied = any("denied" in entry.message or "refused" in entry.message for entry in transformation.error_log)
        cause = tr("a stylesheet can read and write no file, and reach no network") if is_denied else str(error)
        raise CorpusError(tr("{} failed on {}: {}", stylesheet.name, file.name, cause)) from None
    return [entry.message for entry in transformation.error_log]


def _write(target: Path, parts: Sequence[Path], is_in_folder: bool) -> None:
    try:
        if is_in_folder:
            target.parent.mkdir(parents=True, exist_ok=True)
        with replacing(target) as file:
            file.writelines(part.read_bytes() for part in parts)
    except OSError as error:
        raise unwritable(target, error) from None
