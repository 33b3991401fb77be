"""Writing the corpus, or a part of it, to a new file."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from corpusgui.base.errors import Cancelled
from corpusgui.base.files import writing_text
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.corpus.view import View
from corpusgui.formats import registry
from corpusgui.formats.base import Format
from corpusgui.index.arrays import Array
from corpusgui.model.sentence import Sentence

Confirm = Callable[[list[str]], bool]
"""Is told what the format has no place for, before the file appears. False cancels the export."""


def export(
    view: View,
    numbers: Array,
    path: Path,
    to: str | None,
    confirm: Confirm | None,
    progress: Progress,
    instead: Iterable[Sentence] | None = None,
) -> list[str]:
    """`numbers` are distinct and in order, and `instead` has other versions of them. Returns what was dropped."""
    format = registry.for_output(path, to)

    dropped: set[str] = set()
    ids: set[str] = set()
    # The native XML may stand for a file of any format, which must come back as it was.
    is_foreign = [file.format.partition(" ")[0] not in (format.name, "xml") for file in view.catalog.files]

    def reported(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
        for done, (sentence, file) in enumerate(zip(sentences, view.catalog.files_of(numbers), strict=False)):
            if not done % 100:
                progress.report(tr("Exporting"), done, len(numbers))
            yield format.adopted(sentence, ids, dropped) if is_foreign[file] else sentence

    sentences = reported(view.sentences(map(int, numbers)) if instead is None else instead)
    owners, sizes = np.unique(view.catalog.documents_of(numbers), return_counts=True)
    documents = [
        (view.catalog.document(d), islice(sentences, n)) for d, n in zip(owners.tolist(), sizes.tolist(), strict=True)
    ]
    for file, run in view.by_file(map(int, numbers)):
        source = registry.FORMATS[file.format]
        if type(source).unread is not Format.unread:  # The others need not be read twice.
            progress.check()
            dropped |= source.unread(view.pieces(file, run))
    with writing_text(path) as out:
        out.writelines(format.write(documents, dropped))
        if dropped and confirm and not confirm(sorted(dropped)):
            raise Cancelled
    return sorted(dropped)
