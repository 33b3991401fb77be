"""Estimating the pronoun that a Japanese sentence leaves out, from its modality and the cases that it fills."""

import re

from corpusgui.parallel.aligning import Pair
from corpusgui.parallel.trees import ADJECTIVE, AUXILIARY, FUNCTIONAL, PARTICLE, PRONOUN, SYMBOL, VERB, Tree

_I, _YOU, _THIS = ("私", "は"), ("あなた", "は"), ("これ", "を")
_ENGLISH: dict[tuple[str, ...], tuple[str, ...]] = {_I: ("i",), _YOU: ("you",), _THIS: ("this", "it")}
_REQUEST = re.compile("(?:(?:くだ|下|な)さい(?:ませんか|ますか)?|[てで]くれ(?:ませんか|ますか|ないか)?)[よね]?$")
_PROPOSAL = re.compile("(?:ましょう|[よこ]う)[かよね]?$")
_FEELING = re.compile("痛|欲し|ほし|好き|嫌い|怖|たい|たかっ|たく|分か|わか|でき|出来")


def omitted(tree: Tree) -> tuple[str, ...]:
    """A pronoun with its particle, or nothing."""
    if not tree.readings:
        return ()
    root = tree.root
    if not set(tree.tags[root:]) & {VERB, ADJECTIVE, AUXILIARY}:
        return ()
    ending = "".join(word for word, tag in zip(tree.words[root:], tree.tags[root:], strict=True) if tag != SYMBOL)
    cases = {
        word: tree.tags[phrase]
        for word, tag, phrase in zip(tree.words, tree.tags, tree.phrases, strict=True)
        if tag == PARTICLE and tree.parent(phrase) == root
    }
    if _REQUEST.search(ending):
        return () if "を" in tree.words or "は" in cases else _THIS
    if "は" in cases or "も" in cases or _PROPOSAL.search(ending):
        return ()
    if "が" in cases and (cases["が"] == PRONOUN or not _FEELING.search(ending)):
        return ()
    return _YOU if ending.endswith("か") or tree.words[-1] in "?？" else _I


def supplied(tree: Tree, pronoun: tuple[str, ...]) -> Tree:
    """The tree with the pronoun in front."""
    if not pronoun:
        return tree
    heads = [tree.root + 2, 0, *(head + 2 * (head >= 0) for head in tree.heads)]
    tags = PRONOUN + PARTICLE + tree.tags
    return Tree([*pronoun, *tree.words], [*pronoun, *tree.lemmas], tags, heads, [*pronoun, *tree.readings])


def completed(pair: Pair) -> Pair:
    """An example with its omitted pronoun, if the translation has that pronoun and nothing else accounts for it."""
    source, target, links, _ = pair
    if not len(source) or not (pronoun := omitted(source)):
        return pair
    taken = {j for i, j in links if pair.is_set or source.tags[i] not in FUNCTIONAL}
    for j, word in enumerate(target.words):
        if word.lower() in _ENGLISH[pronoun] and j not in taken:
            others = [(i + 2, other) for i, other in links if other != j]
            return pair._replace(source=supplied(source, pronoun), links=[(0, j), *others])
    return pair
