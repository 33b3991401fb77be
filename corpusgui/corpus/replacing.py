"""Setting attributes on the hits of a search, as one change."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

import numpy as np

from corpusgui.base.errors import Refused
from corpusgui.base.progress import Progress
from corpusgui.base.wording import quoted, unknown_attribute
from corpusgui.corpus.view import Numbering
from corpusgui.index.index import Index
from corpusgui.model import edits
from corpusgui.model.change import Step
from corpusgui.model.features import BUNDLES
from corpusgui.model.table import searchable
from corpusgui.query.hits import Hits

_ALWAYS_THERE = ("upos", "xpos", "feats", "misc", "head", "reading", "pron", "ctype", "cform", "ne")


class Replacement(NamedTuple):
    file: str
    sentence: str
    token: int
    """Counted from 1."""
    word: str
    attribute: str
    old: str
    new: str


def attribute_names(index: Index, values: Mapping[str, str]) -> dict[str, str]:
    """The same values under the corpus's names. A new feature is fine; any other unknown name is a slip."""
    resolved = {}
    for name, value in values.items():
        is_feature = name[:1].isupper() or name.partition(".")[0] in BUNDLES
        known = index.attribute(name) or (name if is_feature or name in _ALWAYS_THERE else None)
        if known is None:
            raise Refused(unknown_attribute(name, index.attributes))
        # A feature goes where the corpus keeps it, also in a sentence that does not have it yet.
        bundle = next((s.features[known][0] for s in index.segments if known in s.features), None)
        in_column = any(known in segment.columns for segment in index.segments)
        resolved[f"{bundle}.{known}" if bundle and not in_column else known] = value
    return resolved


def steps(
    hits: Hits, numbering: Numbering, values: Mapping[str, str], report: list[Replacement], progress: Progress
) -> Iterator[Step]:
    """A step for each sentence with hits. What they change is added to `report` as they are generated."""
    numbers, tokens = hits.targets()
    targets = sorted(set(zip(numbers.tolist(), tokens.tolist(), strict=True)))
    distinct = np.unique(numbers)
    files, _, names = numbering.sources(distinct)
    sentences = zip(numbering.view.sentences(distinct.tolist()), files, names, strict=True)
    for done, ((number, own), (before, file, name)) in enumerate(
        zip(groupby(targets, lambda t: t[0]), sentences, strict=True)
    ):
        if not done % 200:
            progress.report("Replacing", done, len(distinct))
        if before.chunks and (
            derived := values.keys() & searchable(before).keys() - {*before.columns, "pos", "deprel"}
        ):
            raise Refused(f"{quoted(derived.pop())} shows a chunk layer. It can be searched, but not set on a token.")
        after = before
        for _, token in own:
            for attribute, value in values.items():
                shown = attribute.partition(".")[2] if attribute.partition(".")[0] in BUNDLES else ""
                old = after.column(shown or attribute)[token]
                try:
                    edited = edits.set_attribute(after, token, attribute, value)
                except Refused as error:
                    raise Refused(f"{file}, sentence {name}: {error}") from None
                if edited != after:
                    report.append(
                        Replacement(file, name, token + 1, before.words[token], shown or attribute, old, value or "_")
                    )
                after = edited
        yield Step(number, before, after)
