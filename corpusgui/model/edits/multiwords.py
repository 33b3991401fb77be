"""Multiword tokens and empty nodes."""

from dataclasses import replace

from corpusgui.base.errors import Refused
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.model import enhanced, text
from corpusgui.model.edits import spacing
from corpusgui.model.edits.guards import check_name, check_node, check_range, check_value, check_word, item, swapped
from corpusgui.model.edits.renumbering import renumbered
from corpusgui.model.edits.values import feature_named, with_feature
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import EmptyNode, Multiword, Pairs, with_pair
from corpusgui.model.sentence import Sentence


def multiword_at(sentence: Sentence, token: int) -> int | None:
    return next((index for index, own in enumerate(sentence.multiwords) if own.start <= token < own.end), None)


def make_multiword(sentence: Sentence, start: int, end: int, word: str = "") -> Sentence:
    """Write these tokens as one word in the text: `word`, or else their own words run together."""
    check_range(sentence, start, end, 2)
    word = word or "".join(sentence.words[start:end])
    _check_written(word)
    for own in sentence.multiwords:
        if own.start < end and start < own.end:
            raise Refused(tr("Some of these tokens are already part of {}.", quoted(own.word)))
    multiwords = tuple(sorted((*sentence.multiwords, Multiword(start, end, word))))
    return spacing.respaced(sentence, replace(sentence, multiwords=multiwords), text.gaps(sentence), range(start, end))


def dissolve_multiword(sentence: Sentence, index: int) -> Sentence:
    """The tokens stand in the text themselves: without spaces if they spell the multiword, and otherwise with."""
    own = item(sentence.multiwords, index, tr("multiword token"))
    gaps = text.gaps(sentence)
    if own.word != "".join(sentence.words[own.start : own.end]):
        gaps[own.start : own.end - 1] = " " * (own.end - 1 - own.start)
    after = replace(sentence, multiwords=swapped(sentence.multiwords, index))
    return spacing.respaced(sentence, after, gaps, range(own.start, own.end))


def set_multiword(sentence: Sentence, index: int, name: str, value: str) -> Sentence:
    own = item(sentence.multiwords, index, tr("multiword token"))
    if sentence.resolve(name) == "word":
        _check_written(value)
        after = replace(sentence, multiwords=swapped(sentence.multiwords, index, own._replace(word=value)))
        return spacing.respaced(sentence, after, text.gaps(sentence), ())
    new = own._replace(attributes=_with_value(sentence, own.attributes, name, value))
    return spacing.text_follows_marks(sentence, replace(sentence, multiwords=swapped(sentence.multiwords, index, new)))


def add_empty_node(sentence: Sentence, after: int, word: str) -> Sentence:
    """Add a node after the first `after` tokens. In the enhanced graph it depends on the root."""
    check_node(after, len(sentence) + 1, "place")
    check_value(word)
    placed = [(node.id, node) for node in sentence.empty_nodes]
    new = renumbered(sentence, [*placed, ("", EmptyNode(after, 0, with_pair((), "word", word.strip(" "))))])
    return enhanced.connected(new) if "deps" in sentence.columns and sentence.has("head") else new


def remove_empty_node(sentence: Sentence, index: int) -> Sentence:
    """Words that depended only on this node get their basic arc back."""
    item(sentence.empty_nodes, index, tr("empty node"))
    after = renumbered(sentence, [(node.id, node) for node in swapped(sentence.empty_nodes, index)])
    return enhanced.connected(after) if enhanced.is_whole(sentence) else after


def set_empty_node(sentence: Sentence, index: int, name: str, value: str) -> Sentence:
    node = item(sentence.empty_nodes, index, tr("empty node"))
    new = node._replace(attributes=_with_value(sentence, node.attributes, name, value))
    return replace(sentence, empty_nodes=swapped(sentence.empty_nodes, index, new))


def _with_value(sentence: Sentence, pairs: Pairs, name: str, value: str) -> Pairs:
    """Names mean what they do on a token."""
    check_name(name)
    check_value(value)
    own, name = dict(pairs), name if name in dict(pairs) else sentence.resolve(name)
    if name not in own and name not in sentence.columns and (found := feature_named(sentence, name)):
        name, value = found[0], with_feature(own.get(found[0], ABSENT), found[1], value or ABSENT)
    return with_pair(pairs, name, value)


def _check_written(word: str) -> None:
    check_word(word)
    if len(word.split()) > 1:
        raise Refused(tr("A multiword token is one written word, so it cannot hold a space."))
