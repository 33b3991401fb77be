"""The learners' features and tags, written for other tools."""

import os
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from corpusgui.assist import learn_features as features
from corpusgui.assist.learn_features import Template, Text
from corpusgui.assist.learning import choose
from corpusgui.base.errors import CorpusError
from corpusgui.base.files import writing_text
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import quoted
from corpusgui.corpus.readable import Readable, Scope
from corpusgui.index import arrays

TOOLS = {"crf++": "CRF++", "yamcha": "YamCha", "libsvm": "libsvm"}
_BESIDE = {"crf++": (".template",), "yamcha": (".feature",), "libsvm": (".labels", ".features")}


def export_features(
    corpus: Readable,
    target: str,
    path: str | os.PathLike[str],
    to: str = "crf++",
    *,
    within: Scope = (),
    checked: bool = False,
    using: Sequence[str] | None = None,
    labels: Sequence[str] = (),
    like: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
) -> list[Path]:
    """Returns the files: the data, and beside it what explains it. `like` is an earlier export for libsvm, such as the
    training data, whose numbers are to be kept."""
    if to not in TOOLS:
        raise CorpusError(tr("Features cannot be exported for {}. Choose one of {}.", quoted(to), ", ".join(TOOLS)))
    if like and to != "libsvm":
        raise CorpusError(tr("Only libsvm's features have numbers that another export could keep."))
    paths = [Path(f"{os.fspath(path)}{ending}") for ending in ("", *_BESIDE[to])]
    for own in paths:
        corpus.numbering.check_output(own)
    chosen = choose(corpus, target, within, checked, using, labels)
    _, _, text, tags = chosen.lesson("", chosen.numbers)
    templates, tags = features.templates(chosen.inputs), _escaped(tags)
    sources = features.sources(templates)
    columns = {(name, form): _escaped(text.columns[name], form) for name, form in sources}
    if to == "libsvm":
        earlier = [_numbers(Path(f"{os.fspath(like)}{ending}")) if like else {} for ending in _BESIDE[to]]
        contents = _libsvm(text, templates, columns, tags, *earlier)
    else:
        rows = map(" ".join, zip(*columns.values(), tags, strict=True))
        data = (line for size in text.lengths.tolist() for line in [*islice(rows, size), ""])
        contents = [data, (_crfpp if to == "crf++" else _yamcha)(templates, sources)]
    for own, lines in zip(paths, contents, strict=True):
        with writing_text(own) as file:
            for number, line in enumerate(lines):
                if not number % 4096:
                    (progress or Progress()).report(tr("Exporting"), number, len(tags))
                file.write(line + "\n")
    return paths


def _escaped(values: Sequence[str], form: str = "") -> list[str]:
    """These tools split at spaces, and have no way to quote one."""
    distinct, codes = features.coded(values)
    forms = [re.sub(r"\s", "␣", features.FORMS[form](value)) or "␣" for value in distinct]
    return np.array(forms, object)[codes].tolist()


def _crfpp(templates: Sequence[Template], sources: list[tuple[str, str]]) -> Iterator[str]:
    for number, template in enumerate(templates):
        yield f"# {' '.join(map(str, template)) or 'every token'}"  # untranslated
        yield f"U{number:03}:" + "/".join(f"%x[{slot.offset},{sources.index(slot[:2])}]" for slot in template)
    yield "B"


def _yamcha(templates: Sequence[Template], sources: list[tuple[str, str]]) -> Iterator[str]:
    """The value of its FEATURE option. Its kernel makes the combinations."""
    slots = sorted({(sources.index(slot[:2]), slot.offset) for template in templates for slot in template})
    yield " ".join([*(f"F:{offset}:{column}" for column, offset in slots), "T:-2..-1"])


def _libsvm(
    text: Text,
    templates: Sequence[Template],
    columns: dict[tuple[str, str], list[str]],
    tags: Sequence[str],
    labels: dict[str, int],
    names: dict[str, int],
) -> list[Iterator[str]]:
    numbers, owners = features.numbered(text, templates)[1], np.repeat(np.arange(len(text.lengths)), text.lengths)
    edges = arrays.offsets(text.lengths)
    bounds = np.stack([edges[owners], edges[owners + 1]], axis=1)
    for place, template in enumerate(templates):
        _, tokens, codes = np.unique(numbers[:, place], return_index=True, return_inverse=True)
        title, found = " ".join(map(str, template)) or "every token", []  # untranslated
        for token, (start, end) in zip(tokens.tolist(), bounds[tokens].tolist(), strict=True):
            values = [columns[n, form][token + at] if start <= token + at < end else "" for n, form, at in template]
            found.append(names.setdefault(f"{title}\t{' '.join(values)}", len(names) + 1))
        numbers[:, place] = np.array(found)[codes]
    classes = [labels.setdefault(tag, len(labels) + 1) for tag in tags]
    numbers.sort(axis=1)
    pattern = "%d" + " %d:1" * len(templates)
    data = (pattern % (own, *row.tolist()) for own, row in zip(classes, numbers, strict=True))
    return [data, *((f"{number}\t{name}" for name, number in own.items()) for own in (labels, names))]


def _numbers(path: Path) -> dict[str, int]:
    try:
        lines = path.read_text("utf-8-sig").split("\n")
    except (OSError, UnicodeError) as error:
        raise CorpusError(tr("Cannot read {}: {}.", path, getattr(error, "strerror", tr("it is not UTF-8")))) from None
    found: dict[str, int] = {}
    for place, line in enumerate(lines, 1):
        number, _, name = line.partition("\t")
        if line.strip() and (not name or number != str(len(found) + 1) or name in found):
            raise CorpusError(
                tr("{}, line {}: expected the number {}, a tab and a new name.", path, place, len(found) + 1)
            )
        if line.strip():
            found[name] = len(found) + 1
    return found
