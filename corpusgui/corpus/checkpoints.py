"""Keeping what each job of indexing has made, so that an interrupted index goes on from where it stopped."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import corpusgui
from corpusgui.base import files
from corpusgui.corpus.catalog import Catalog
from corpusgui.corpus.reading import Outcome
from corpusgui.index import arrays

FOLDER = "unfinished"


def path_for(folder: Path, *identity: object) -> Path:
    """`identity` is all that the job's output depends on."""
    return folder / hashlib.sha256(ascii((corpusgui.__version__, identity)).encode()).hexdigest()[:32]


def once(job: Callable[..., Outcome], *arguments: Any, output: Path) -> Outcome:
    """Run a job that writes `output`, unless an earlier run has finished it."""
    record = output.with_suffix(".done")
    with suppress(OSError, ValueError, TypeError, LookupError):
        (signature, rows, tokens, firsts, own), stored = arrays.read(record)
        if signature == list(files.signature(output)):
            return Outcome(rows, tokens, list(zip(Catalog.load(own, stored).maps(), firsts, strict=True)))
    output.unlink(missing_ok=True)
    outcome = job(*arguments, output=output)
    catalog, firsts = Catalog.of([own for own, _ in outcome.maps]), [first for _, first in outcome.maps]
    if not any(problem.left_out for file in catalog.files for problem in file.problems):  # A fault may have passed.
        with output.open("ab") as written:
            os.fsync(written.fileno())
        with files.replacing(record) as file:
            arrays.write(file, [files.signature(output), *outcome[:2], firsts, catalog.files], catalog.stored)
    return outcome
