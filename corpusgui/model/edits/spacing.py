"""Keeping SpaceAfter, `join` and the sentence's text in step with the words."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from corpusgui.model import features, text
from corpusgui.model.edits.guards import with_meta
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import with_pair
from corpusgui.model.sentence import Sentence

_JOINS = {(False, False): ABSENT, (True, False): "left", (False, True): "right", (True, True): "both"}


def respaced(before: Sentence, after: Sentence, gaps: Sequence[str], tokens: Iterable[int]) -> Sentence:
    """Put these gaps after the words, and mark those of `tokens` in the way that `before` marks its own.

    A text that disagreed with its words is what they are being corrected against, so it stays.
    """
    if before.metadata("text"):
        if text.disagreement(before) is None:
            after = with_text(after, gaps)
        elif text.disagreement(after) is None:
            gaps = [*text.gaps(after)[:-1], gaps[-1]]
    return marked(after, gaps, tokens, column_for_spacing(before))


def with_text(sentence: Sentence, gaps: Sequence[str]) -> Sentence:
    size = len(sentence)
    new = "".join(word + gaps[end - 1] * (end < size) for _, end, word in text.written_words(sentence))
    return sentence if new == sentence.metadata("text").strip() else with_meta(sentence, "text", new)


def column_for_spacing(sentence: Sentence) -> str | None:
    """None where the sentence leaves its spacing to its text or its script."""
    if not text.marks_spacing(sentence) and not all(text.spaces_after(sentence)):
        return None
    return next((name for name in ("join", "misc") if name in sentence.columns), None)


def marked(sentence: Sentence, gaps: Sequence[str], tokens: Iterable[int], column: str | None) -> Sentence:
    """Say in `column` whether a space follows each of these tokens. A multiword says it for its tokens."""
    if column is None:
        return sentence
    multiwords = list(sentence.multiwords)
    # A multiword's value goes after those of the tokens, so that both are set in the same way.
    values = [*sentence.stored(column), *(dict(own.attributes).get(column, ABSENT) for own in multiwords)]
    inside = {token for own in multiwords for token in range(own.start, own.end)}
    ending = {own.end - 1: place for place, own in enumerate(multiwords, len(sentence))}
    for token in tokens:
        if not 0 <= token < len(sentence):
            continue
        joined = not gaps[token]
        if column == "join" and token + 1 < len(sentence) and values[token + 1] in ("left", "both"):
            if joined:
                continue
            values[token + 1] = _JOINS[False, values[token + 1] == "both"]
        values[token] = _mark(column, values[token], joined and token not in inside)
        if token in ending:
            values[ending[token]] = _mark(column, values[ending[token]], joined)
    for number, value in enumerate(values[len(sentence) :]):
        multiwords[number] = multiwords[number]._replace(
            attributes=with_pair(multiwords[number].attributes, column, value)
        )
    columns = {**sentence.columns, column: tuple(values[: len(sentence)])}
    return replace(sentence, columns=columns, multiwords=tuple(multiwords))


def text_follows_marks(before: Sentence, after: Sentence) -> Sentence:
    """After SpaceAfter or `join` was set by hand."""
    if not before.metadata("text") or text.disagreement(before) is not None:
        return after
    was, now = map(text.marked_spaces, (before, after))
    gaps = [gap if old == new else " " * new for gap, old, new in zip(text.gaps(before), was, now, strict=True)]
    return with_text(after, gaps)


def separator(left: str, right: str, unspaced: bool) -> str:
    return " " * (not unspaced or text.needs_space(left, right))


def _mark(column: str, value: str, joined: bool) -> str:
    if column == "join":
        return value if joined == (value in ("right", "both")) else _JOINS[value in ("left", "both"), joined]
    if joined == (features.get(value, "SpaceAfter") == "No"):
        return value
    return features.put(features.put(value, "SpacesAfter", ABSENT), "SpaceAfter", "No" if joined else ABSENT)
