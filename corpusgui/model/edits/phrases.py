"""Phrase structure. A phrase's children need not be neighbours."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from corpusgui.base.errors import Refused
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.model import trees
from corpusgui.model.edits.guards import as_label, check_node, item, swapped
from corpusgui.model.layers import Phrase
from corpusgui.model.sentence import Sentence


def group_phrase(sentence: Sentence, tokens: Collection[int], phrases: Collection[int], label: str) -> Sentence:
    """Put tokens and phrases under a new phrase, which is the last. It hangs from the lowest that held them all.

    A phrase all of whose tokens are among `tokens` moves whole, unless it holds every one of them.
    """
    old, chosen = sentence.phrases, set(tokens)
    for token in tokens:
        check_node(token, len(sentence), "token")
    for index in phrases:
        check_node(index, len(old), "phrase")
    if not tokens and not phrases:
        raise Refused(tr("A phrase needs at least one token or phrase."))
    parents = token_parents(old)
    common = lowest_common(old, [*(parents.get(token) for token in tokens), *(old[n].parent for n in phrases)])
    kept = above(old, [common]) | above(old, (parent for token, parent in parents.items() if token not in chosen))
    moving = set(phrases) | (above(old, (parents.get(token) for token in tokens)) - kept)
    tops = {n for n in moving if not moving & above(old, [old[n].parent])}
    own = {token for token in chosen if not moving & above(old, [parents.get(token)])}
    new = [
        phrase._replace(
            parent=len(old) if n in tops else phrase.parent, tokens=tuple(t for t in phrase.tokens if t not in own)
        )
        for n, phrase in enumerate(old)
    ]
    return replace(sentence, phrases=pruned(old, [*new, Phrase(as_label(label), common, tuple(sorted(own)))]))


def ungroup_phrase(sentence: Sentence, index: int) -> Sentence:
    """Remove a phrase. Its children go to its parent."""
    gone = item(sentence.phrases, index, "phrase")
    new = [phrase._replace(parent=gone.parent) if phrase.parent == index else phrase for phrase in sentence.phrases]
    return replace(sentence, phrases=_without(with_tokens(new, gone.parent, gone.tokens), {index}))


def set_phrase_label(sentence: Sentence, index: int, label: str) -> Sentence:
    new = item(sentence.phrases, index, "phrase")._replace(label=as_label(label))
    return replace(sentence, phrases=swapped(sentence.phrases, index, new))


def move_phrase(sentence: Sentence, index: int, parent: int | None) -> Sentence:
    """Put a phrase under another, or at the top with None. A phrase that this leaves empty goes."""
    old = sentence.phrases
    phrase = item(old, index, "phrase")
    if parent is not None:
        target = item(old, parent, "phrase")
        if trees.dominates([own.parent for own in old], index, parent):
            raise Refused(tr("{} cannot go under {}, which is part of it.", quoted(phrase.label), quoted(target.label)))
    return replace(sentence, phrases=pruned(old, swapped(old, index, phrase._replace(parent=parent))))


def move_token(sentence: Sentence, token: int, parent: int | None) -> Sentence:
    """Put a token under a phrase, or under none. A phrase that this leaves empty goes."""
    check_node(token, len(sentence), "token")
    if parent is not None:
        check_node(parent, len(sentence.phrases), "phrase")
    new = [own._replace(tokens=tuple(t for t in own.tokens if t != token)) for own in sentence.phrases]
    return replace(sentence, phrases=pruned(sentence.phrases, with_tokens(new, parent, [token])))


def token_parents(phrases: Sequence[Phrase]) -> dict[int, int]:
    return {token: number for number, phrase in enumerate(phrases) for token in phrase.tokens}


def with_tokens(phrases: Sequence[Phrase], parent: int | None, tokens: Iterable[int]) -> tuple[Phrase, ...]:
    if parent is None or not 0 <= parent < len(phrases):
        return tuple(phrases)
    return swapped(phrases, parent, phrases[parent]._replace(tokens=tuple(sorted({*phrases[parent].tokens, *tokens}))))


def above(phrases: Sequence[Phrase], starts: Iterable[int | None]) -> set[int]:
    """These phrases and all that hold them."""
    found: set[int] = set()
    for number in starts:
        while number is not None and 0 <= number < len(phrases) and number not in found:
            found.add(number)
            number = phrases[number].parent
    return found


def lowest_common(phrases: Sequence[Phrase], starts: Iterable[int | None]) -> int | None:
    """The lowest phrase that is or holds all of these. A None among them has no say."""
    paths = [above(phrases, [number]) for number in set(starts) if number is not None]
    common = set.intersection(*paths) if paths else set()
    return min(common - {phrases[number].parent for number in common}, default=None)


def pruned(old: Sequence[Phrase], new: Sequence[Phrase]) -> tuple[Phrase, ...]:
    """`new` without the phrases that have lost their last token, and without the null elements inside those."""
    was, now = (above(own, (n for n, phrase in enumerate(own) if phrase.tokens)) for own in (old, new))
    gone = was - now
    if gone:
        gone |= {n for n in range(len(new)) if n not in now and not gone.isdisjoint(above(new, [n]))}
    return _without(new, gone)


def _without(phrases: Sequence[Phrase], gone: Collection[int]) -> tuple[Phrase, ...]:
    kept = [number for number in range(len(phrases)) if number not in gone]
    numbers: dict[int | None, int] = {old: new for new, old in enumerate(kept)}
    return tuple(phrases[number]._replace(parent=numbers.get(phrases[number].parent)) for number in kept)
