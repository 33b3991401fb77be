"""Why a word was split as it was, in words."""

import re
from bisect import bisect_left
from typing import TYPE_CHECKING

import numpy as np

from corpusgui.assist.paradigm_chains import COMPOUND, PREFIX, SUFFIX
from corpusgui.assist.paradigm_cuts import LONGEST
from corpusgui.assist.paradigm_matrix import KEPT, LOW_ASSOCIATION, NO_RELATED_FORMS
from corpusgui.assist.paradigm_splits import Why
from corpusgui.assist.paradigm_words import has_letter, normalised
from corpusgui.base.language import tr
from corpusgui.base.wording import count, quoted
from corpusgui.index.arrays import Array

if TYPE_CHECKING:
    from corpusgui.assist.paradigms import Morphology

_WHY = {
    Why.LIKELIEST: tr("This is the likeliest way to make the word."),
    Why.ASSOCIATED: tr("The stem takes the suffixes that are associated with this one."),
    Why.TRUSTED: tr("You accepted this suffix, or a paradigm that has it."),
    Why.REPLACED_ENDING: tr("Every other form of the stem replaces this ending."),
    Why.RELIABLE_ENDING: tr(
        "No other form of the stem occurs, but this ending is a suffix in most words that have it."
    ),
    Why.OWN_PARADIGM: tr("It takes the same suffixes as the shorter word, so it heads a paradigm of its own."),
    Why.NO_RELATED_FORMS: tr("The related forms are missing, which nearly every other stem of the suffix has."),
    Why.NO_SPLIT: tr("No split has enough support."),
}
_VERDICTS = {
    KEPT: tr("it passes, but with less support"),
    LOW_ASSOCIATION: tr("low association"),
    NO_RELATED_FORMS: tr("related forms are missing"),
}
_KINDS = {SUFFIX: tr("suffix"), PREFIX: tr("prefix"), COMPOUND: tr("compound")}
_MOST_RIVALS = 5
_FIGURE = re.compile(r" \([\d,]+\)")


def explained(morphology: "Morphology", word: str) -> str:
    parts = [part for part in morphology.parts(normalised(word)) if has_letter(part)]
    if not parts or any(part not in morphology.numbers for part in parts):
        if len(word) > LONGEST:
            return tr(
                "{} is not among the words that were learned from, which have at most {} letters.",
                quoted(word),
                LONGEST,
            )
        return tr("{} is not among the words that were learned from.", quoted(word))
    waiting = [morphology.numbers[part] for part in parts]
    paragraphs = [tr("{} = {}\nA hyphen is a piece of its own.", word, " + ".join(morphology.segment(word)))] * (
        len(parts) > 1
    )
    splits, cuts = morphology.splits, morphology.cuts
    for number in waiting:
        paragraphs.append("\n".join(_lines(morphology, number)))
        first = cuts.head_word[cuts.head[splits.cut[number]]] if splits.kind[number] == COMPOUND else -1
        made_from = [own for own in (first, splits.parent[number]) if own >= 0 and splits.cut[own] >= 0]
        waiting += [own for own in made_from if own not in waiting and morphology.method != "paper"]
    text = "\n\n".join(paragraphs)
    return text + tr("\n\nIn brackets: how many stems take both endings.") * bool(_FIGURE.search(text))


def _lines(morphology: "Morphology", number: int) -> list[str]:
    cuts, splits = morphology.cuts, morphology.splits
    word, cut, parent = cuts.words[number], splits.cut[number], splits.parent[number]
    lines = [tr("{} is not split", word) if cut < 0 else f"{word} = {' + '.join(morphology.segment(word))}"]
    lines.append(_WHY[Why(splits.why[number])])
    if cut >= 0:
        source = tr(", from {}", cuts.words[parent]) if parent >= 0 else ""
        evidence = _evidence(morphology, word, cuts.at[cut]) if splits.kind[number] == SUFFIX else ""
        lines.append("• " + tr("{}: {}.", _cut(word, cuts.at[cut]), _KINDS[splits.kind[number]] + source) + evidence)
    rows = np.flatnonzero((splits.ways.cut > cuts.firsts[number]) & (splits.ways.cut < cuts.lasts[number]))
    rivals = [own for own in range(cuts.lasts[number] - 1, cuts.firsts[number], -1) if own != cut]
    reasons = ((own, _against(morphology, own, splits.scores[rows[splits.ways.cut[rows] == own]])) for own in rivals)
    return lines + [tr("• Not {}: {}", _cut(word, cuts.at[own]), why) for own, why in reasons if why][:_MOST_RIVALS]


def _against(morphology: "Morphology", cut: int, scores: Array) -> str:
    """Nothing for a cut that nobody would expect."""
    cuts = morphology.cuts
    word, at = cuts.words[cuts.word[cut]], int(cuts.at[cut])
    if word[at:] in morphology.decisions.suffixes("rejected"):
        return tr("you rejected this suffix.")
    if cut in morphology.refused:
        return tr("you rejected the paradigm that this would make.")
    if morphology.method == "paper" and len(scores):
        verdict = _VERDICTS[scores[0]]
    elif scores.sum() >= 0.05:
        verdict = tr("probability {:.0%}", scores.sum()) + tr(", before boundaries were adjusted") * bool(
            scores.sum() > 0.5
        )
    elif cuts.branching[cut] and (word[at:] in morphology.association.suffixes or at == len(word) - 1):
        verdict = _VERDICTS[NO_RELATED_FORMS if word[:at] in morphology.numbers else LOW_ASSOCIATION]
    else:
        return ""
    return tr("{}.", verdict) + _siblings(morphology, word, at) + _evidence(morphology, word, at)


def _siblings(morphology: "Morphology", word: str, at: int) -> str:
    """The cells of a suffix with the other endings of a stem that is no word."""
    stem, words, association = word[:at], morphology.cuts.words, morphology.association
    start = bisect_left(words, stem)
    others = [own[at:] for own in words[start : start + 50] if own.startswith(stem) and own[at : at + 1] != word[at]]
    if not others or "" in others:
        return ""
    rows = {suffix: row for row, suffix in enumerate(association.suffixes)}
    row, nearest = rows.get(word[at:]), sorted(others, key=len)[:3]
    cells = [association.counts[row, rows[own]] if row is not None and own in rows else 0 for own in nearest]
    listed = ", ".join(f"{stem}{own} ({cell:,})" for own, cell in zip(nearest, cells, strict=True))
    return tr(" Words with this stem: {}.", listed)


def _cut(word: str, at: int) -> str:
    return f"{word[:at]} + {word[at:]}"


def _evidence(morphology: "Morphology", word: str, at: int) -> str:
    """What the matrix says of a stem with a suffix."""
    stem, suffix, association = word[:at], word[at:], morphology.association
    if suffix not in association.suffixes:
        return tr(" No paradigm has this suffix.")
    row = association.suffixes.index(suffix)
    nearest = [own for own in np.argsort(-association.counts[row], kind="stable")[:5] if association.counts[row, own]]
    related: dict[bool, list[str]] = {True: [], False: []}
    for own in nearest:
        form = stem + association.suffixes[own]
        related[form in morphology.numbers].append(f"{form} ({association.counts[row, own]:,})")
    said = zip((tr(" Found: {}."), tr(" Missing: {}.")), related.values(), strict=True)
    lists = "".join(message.format(", ".join(forms)) for message, forms in said if forms)
    return tr(" The suffix has {}.", count(association.stems[row], "stem")) + lists
