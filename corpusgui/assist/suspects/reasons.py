"""Saying why a value is doubted, and finding the examples that show it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from corpusgui.assist.suggestions import node_names
from corpusgui.assist.suspects.clues import Clue, Context
from corpusgui.assist.suspects.guidelines import Guidelines
from corpusgui.assist.suspects.heads import Pairs
from corpusgui.assist.suspects.labels import Question
from corpusgui.assist.suspects.tokens import Tokens
from corpusgui.assist.suspects.verdicts import Finding, Verdicts
from corpusgui.base.language import tr
from corpusgui.base.wording import kind_name, quoted
from corpusgui.index.arrays import Array

Explained = tuple[str, list[int]]
"""A reason, and the positions of its examples."""
Contrast = Callable[[int, int], tuple[str, str]]
"""From a position and the label proposed for it, what it would do and what it does, as in "is NOUN"."""

_WORDS = {"word", "form", "words"}
_FOR, _AGAINST = 5, 2
_WORDS_ARC, _TAGS_ARC = ("word", "head", "side"), ("tag", "relation", "headtag", "rank")


def of_labels(
    question: Question, verdicts: Verdicts, findings: Sequence[Finding], contrast: Contrast, noun: str
) -> Iterator[Explained]:
    clues, labels, every = question.clues, question.labels.ids, verdicts.contexts
    sayable = [n for n, own in enumerate(every) if all(clues[name].said for name in own) and "lemma" not in own]
    kinds = [n for n in sayable if _WORDS & set(every[n])], [n for n in sayable if not _WORDS & set(every[n])]
    # The same neighbours convince a reader more than a larger count does.
    closeness = np.array([1.5 * len({"before", "after"} & set(own)) + 0.3 * len(own) for own in every])
    closeness[kinds[1]] = [3 * any(clues[name].source for name in every[n]) - 0.3 * len(every[n]) for n in kinds[1]]
    texts, wanted = [], []
    for row, choice, _ in findings:
        position, label = int(verdicts.positions[row]), int(verdicts.candidates[row, choice])
        against, support = verdicts.evidence.support[row, [0, choice]]
        strength = np.log((support + 0.5) / (against + 0.5)) + closeness
        groups = ([n for n in kind if support[n] > against[n]] for kind in kinds)
        told = [max(group, key=strength.__getitem__) for group in groups if group]
        new, old = contrast(position, label)
        parts: list[str] = []
        for n in told:
            subject = _subject([clues[name] for name in every[n]], position, noun)
            said = (
                tr("{} {} {}, and {} {}.", subject, new, _times(support[n]), old, _times(against[n]))
                if against[n]
                else tr("{} {} {}, and never {}.", subject, new, _times(support[n]), old)
            )
            parts.append(said[0].upper() + said[1:] if parts else tr("Elsewhere, {}", said))
        texts.append(" ".join([*parts, _belief(verdicts, row, choice)]))
        wanted.append((every[told[0] if told else int(np.argmax(strength))], position, label))
    examples: list[list[int]] = [[] for _ in wanted]
    for context, rows in _grouped([own[0] for own in wanted]):
        keys, positions = question.keys(context), np.array([wanted[row][1] for row in rows])
        pairs = keys[positions, None] | np.array([[wanted[row][2], labels[wanted[row][1]]] for row in rows], np.uint32)
        keys |= labels
        for row, found in zip(rows, _examples(keys, pairs, positions), strict=True):
            examples[row] = found
    return zip(texts, examples, strict=True)


def with_objections(guidelines: Guidelines, positions: Array, explained: Iterable[Explained]) -> Iterator[Explained]:
    for at, is_broken, (text, examples) in zip(positions, guidelines.are_broken(positions), explained, strict=True):
        yield f"{guidelines.objection(at)} {text}" if is_broken else text, examples


def of_heads(tokens: Tokens, pairs: Pairs, verdicts: Verdicts, findings: Sequence[Finding]) -> Iterator[Explained]:
    relations, (support, totals, _) = tokens.column("deprel"), verdicts.evidence
    by_words, by_tags = verdicts.contexts.index(_WORDS_ARC), verdicts.contexts.index(_TAGS_ARC)
    texts, contexts = [], []
    numbers = np.array([tokens.place(verdicts.positions[own.row])[0] for own in findings], np.int64)
    for (row, choice, _), names in zip(findings, node_names(tokens.index, numbers), strict=True):
        position, (old, new) = verdicts.positions[row], verdicts.candidates[row, [0, choice]]
        word, old_word, new_word = (quoted(names[tokens.place(own)[1]]) for own in (position, old, new))
        shares = {
            (own, n): tr("{:,.0f} of {:,.0f}", support[row, own, n], totals[row, own, n])
            for own in (0, choice)
            for n in (by_words, by_tags)
        }
        parts = [
            tr(
                "With the relation {}, a word tagged like {} takes a head tagged and placed like {} in {} "
                "chances, and one like {} in {}.",
                relations.at(position),
                word,
                new_word,
                shares[choice, by_tags],
                old_word,
                shares[0, by_tags],
            ),
            _belief(verdicts, row, choice),
        ]
        is_token = names[tokens.place(position)[1]] == tokens.forms.at(position)
        if is_lexical := is_token and support[row, choice, by_words] > support[row, 0, by_words] + 1:
            parts.insert(
                0,
                tr(
                    "Elsewhere, {} depends on {} in {} chances, and on {} in {}.",
                    word,
                    new_word,
                    shares[choice, by_words],
                    old_word,
                    shares[0, by_words],
                ),
            )
        texts.append(" ".join(parts))
        contexts.append(_WORDS_ARC if is_lexical else _TAGS_ARC)
    examples: list[list[int]] = [[] for _ in findings]
    for context, rows in _grouped(contexts):
        keys, own = pairs.keys(context), np.array([findings[row][:2] for row in rows])
        places = np.searchsorted(pairs.positions, verdicts.positions[own[:, 0]])
        wanted = np.column_stack([keys[places, own[:, 1]], keys[places, 0]])
        for row, found in zip(rows, _examples(keys[:, 0], wanted, places), strict=True):
            examples[row] = pairs.positions[found].tolist()
    return zip(texts, examples, strict=True)


def _subject(clues: Sequence[Clue], position: int, noun: str) -> str:
    phrases = [clue.said(position) for clue in clues if clue.said]
    first = phrases.pop(0) if clues[0].is_name else tr("a {}", kind_name(noun))
    return tr("{} ({})", first, tr(", ").join(filter(None, phrases))) if any(phrases) else first


def _times(number: float) -> str:
    return {1: tr("once"), 2: tr("twice")}.get(int(number)) or tr("{:,.0f} times", number)


def _belief(verdicts: Verdicts, row: int, choice: int) -> str:
    old, new = np.exp(verdicts.beliefs[-2:, row, [0, choice]]).mean(axis=0).clip(0, 0.99)
    return tr("The model gives the proposal {:.0%}, and the present value {:.0%}.", new, old)


def _grouped(contexts: Sequence[Context]) -> list[tuple[Context, list[int]]]:
    rows = defaultdict(list)
    for row, context in enumerate(contexts):
        rows[context].append(row)
    return list(rows.items())


def _examples(keys: Array, wanted: Array, besides: Array) -> Iterator[list[int]]:
    """For each pair of keys, a few places that have the first and then a few that have the second."""
    sieve, shift = np.zeros(1 << 20, bool), np.uint64(44)
    sieve[wanted >> shift] = True
    places = np.flatnonzero(sieve.take((keys >> shift).view(np.int64)))
    places = places[np.argsort(keys[places])]
    starts, ends = (np.searchsorted(keys[places], wanted, side) for side in ("left", "right"))
    for own, *ranges in zip(besides.tolist(), starts, ends, strict=True):
        found: list[int] = []
        for start, end, most in zip(*ranges, (_FOR, _AGAINST), strict=True):
            spread = np.sort(places[start : end : max((end - start) // (most + 1), 1)]).tolist()
            found += [place for place in spread if place != own and place not in found][:most]
        yield found
