"""A sentence as the items of a bracketed tree, and back.

A null element is an empty node. It has no parent in the model, so its attributes say where it stands: after `place`
of the brackets between two words, and inside the phrases that it `opens` and `closes`, which hold no word.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate

from corpusgui.base.errors import Malformed
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.formats.lines import unexpected
from corpusgui.model.edits.phrases import token_parents
from corpusgui.model.layers import EmptyNode, Phrase
from corpusgui.model.sentence import Sentence

LEAF = re.compile(r"\(\s*+([^\s()]++)\s++([^\s()]++)\s*+\)", re.ASCII)
ITEM = re.compile(rf"\s*+(?:{LEAF.pattern}|(\()\s*+([^\s()]*+)|(\)|[^\s()]++))", re.ASCII)
"""A leaf with its tag and word, the start of a phrase with its label, or else an end or a stray word."""
NULL, ID = "-NONE-", "ID"
MAX_DEPTH = 2_000

_STARRED = re.compile(r"\*(?:[^*]+\*)?(?:-[0-9]+)?")
_NOT_WORD_TAGS = re.compile(r"(?:NP|PP|ADVP|ADJP)\b")


@dataclass
class _Null:
    after: int
    word: str
    tag: str
    place: int
    opens: list[str] = field(default_factory=list)
    closes: int = 0


@lru_cache(maxsize=1 << 12)
def is_null(tag: str, word: str, has_id: bool) -> bool:
    """Treebanks that end each tree with an ID, as Keyaki does, put null elements straight under any label."""
    return tag == NULL or bool(
        _STARRED.fullmatch(word) and (tag not in ("SYM", "PU") if has_id else _NOT_WORD_TAGS.match(tag))
    )


def read(text: str) -> Sentence:
    words: list[str] = []
    tags: list[str] = []
    phrases: list[tuple[str, int | None, list[int]]] = []
    stack: list[tuple[int | None, list[int], int, int]] = []
    nulls: list[_Null] = []
    items = ITEM.findall(text)
    name = items.pop(-2)[1] if len(items) > 3 and items[-2][0] == ID else ""
    if items and items[0][2] and not items[0][3] and items[-1][4] == ")":
        items = items[1:-1]
    current: int | None = None
    own: list[int] = []
    passed = 0
    for tag, word, opens, label, other in items:
        if word:
            if (word[0] == "*" or tag == NULL) and is_null(tag, word, bool(name)):
                nulls.append(_Null(len(words), word, tag, passed))
                continue
            own.append(len(words))
            words.append(word)
            tags.append(tag)
            passed = 0
            continue
        passed += 1
        if opens:
            if len(stack) == MAX_DEPTH:
                raise Malformed(tr("phrases are nested deeper than the limit of {:,} levels", MAX_DEPTH))
            stack.append((current, own, len(words), len(nulls)))
            own = []
            phrases.append((label, current, own))
            current = len(phrases) - 1
            continue
        if other != ")" or not stack:
            raise _fault(text)
        current, own, first, first_null = stack.pop()
        if first == len(words):
            if first_null == len(nulls):
                raise _fault(text)
            nulls[first_null].opens.insert(0, phrases.pop()[0])
            nulls[-1].closes += 1
            passed -= 2
            for null in nulls[first_null:]:
                null.place = passed
    if stack:
        raise _fault(text)
    found = tuple([_phrase(label, parent, tuple(tokens)) for label, parent, tokens in phrases])
    meta = (("sent_id", name),) if name else ()
    return Sentence({"word": tuple(words), "xpos": tuple(tags)}, meta, empty_nodes=_empty_nodes(nulls), phrases=found)


def gaps(sentence: Sentence) -> list[list[str]]:
    """The brackets before each word, and after the last. An end has its label too. A broken phrase opens twice."""
    return [[bracket + sentence.phrases[number].label for bracket, number in gap] for gap in _gaps(sentence)]


def null_parents(sentence: Sentence) -> dict[int, tuple[int | None, list[str], int]]:
    """For each null element: the lowest phrase with words around it, the labels it opens, and how many it closes."""
    nulls = {n: dict(node.attributes) for n, node in enumerate(sentence.empty_nodes)}
    nulls = {n: values for n, values in nulls.items() if "place" in values}
    found, all_gaps = {}, _gaps(sentence) if nulls else []
    parents = token_parents(sentence.phrases)
    for n, values in nulls.items():
        after = sentence.empty_nodes[n].after
        parent = parents.get(after - 1)
        for bracket, number in all_gaps[min(after, len(sentence))][: _number(values["place"], 0)]:
            parent = number if bracket == "(" else sentence.phrases[number].parent
        found[n] = parent, values.get("opens", "").split(), _number(values.get("closes"), 0)
    return found


def _gaps(sentence: Sentence) -> list[list[tuple[str, int]]]:
    phrases = sentence.phrases
    parents = token_parents(phrases)
    found = []
    stack: dict[int, None] = {}
    for token in range(len(sentence) + 1):
        path: dict[int, None] = {}
        at = parents.get(token)
        while at is not None and at not in stack and at not in path and 0 <= at < len(phrases):
            path[at], at = None, phrases[at].parent
        closed = []
        while stack and next(reversed(stack)) != at:
            closed.append((")", stack.popitem()[0]))
        stack.update(dict.fromkeys(reversed(path)))
        found.append([*closed, *(("(", number) for number in reversed(path))])
    return found


def items(sentence: Sentence, is_wrapped: bool, has_id: bool) -> list[str]:
    """`is_wrapped` asks for a bracket with no label around all. `has_id` says that an ID needs none."""
    nulls: dict[int, list[dict[str, str]]] = {}
    for node in sentence.empty_nodes:
        nulls.setdefault(node.after, []).append(dict(node.attributes))
    leaves = [f"({tag} {word})" for tag, word in zip(sentence.stored("xpos"), sentence.words, strict=True)]
    result: list[str] = []
    for token, gap in enumerate(gaps(sentence)):
        gap = [")" if bracket[0] == ")" else bracket for bracket in gap]
        result += _with_nulls(gap, nulls[token], token, len(leaves)) if token in nulls else gap
        result += leaves[token : token + 1]
    depths = list(accumulate(map(step, result)))
    if is_wrapped or depths.count(0) > 1 or result[0] == "(" or len(result) == 1 or (sentence.id and not has_id):
        result = ["(", *result, ")"]
    return [*result[:-1], *[f"({ID} {sentence.id})"] * bool(sentence.id), ")"]


def step(item: str) -> int:
    """How much deeper it is after this item."""
    return -1 if item == ")" else 0 if item[-1] == ")" else 1


def _with_nulls(gap: Sequence[str], nulls: Sequence[dict[str, str]], token: int, size: int) -> list[str]:
    result, done, depth = list[str](), 0, 0
    usual = 1 if not token else len(gap) - 1 if token == size else gap.count(")")
    for null in nulls:
        place = done if depth else max(_number(null.get("place"), usual), done)
        labels = null.get("opens", "").split()
        closes = min(_number(null.get("closes"), 0), depth + len(labels))
        leaf = f"({null.get('xpos', NULL)} {null.get('word', '*')})"
        result += *gap[done:place], *(f"({label}" for label in labels), leaf, *")" * closes
        done, depth = place, depth + len(labels) - closes
    return [*result, *")" * depth, *gap[done:]]


def _number(value: str | None, otherwise: int) -> int:
    return int(value) if value and re.fullmatch("[0-9]{1,6}", value) else otherwise


def _empty_nodes(nulls: Sequence[_Null]) -> tuple[EmptyNode, ...]:
    nodes: list[EmptyNode] = []
    for null in nulls:
        number = nodes[-1].number + 1 if nodes and nodes[-1].after == null.after else 1
        nodes.append(_node(null.after, number, null.word, null.tag, null.place, " ".join(null.opens), null.closes))
    return tuple(nodes)


@lru_cache(maxsize=1 << 14)
def _node(after: int, number: int, word: str, tag: str, place: int, opens: str, closes: int) -> EmptyNode:
    pairs = ("word", word), ("xpos", tag), ("place", str(place)), ("opens", opens), ("closes", str(closes or ""))
    return EmptyNode(after, number, tuple(pair for pair in pairs if pair[1]))


_phrase = lru_cache(maxsize=1 << 16)(Phrase)


def _fault(text: str) -> Malformed:
    previous = None
    for item in ITEM.finditer(text):
        if item[5] and (item[5] != ")" or (previous and previous[3])):
            cause = (
                tr("these brackets hold nothing")
                if item[5] == ")"
                else tr("{} has no bracket and tag of its own", quoted(item[5]))
            )
            return unexpected(item[5], text.count("\n", 0, item.start(5)) + 1, cause)
        previous = item
    return Malformed(tr("the brackets of this tree do not match"))
