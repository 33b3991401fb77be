"""Steps 2 to 4: finding correspondences, settling the ambiguous ones, and placing the words that remain."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.parallel import statistics, transliteration, trees
from corpusgui.parallel.dictionary import Dictionary, folded
from corpusgui.parallel.trees import AFFIX, ENDING, FUNCTIONAL, NOMINAL, Link, Tree

LONGEST = 200
"""Tokens on a side. A longer pair gets only the links that a user sets."""
_LIKELY, _POSSIBLE = 0.4, 0.2
_SIMILAR = 0.7
_NEAR = 3
_MOST_RIVALS = 100
_LONGEST_ENTRY = 4
_EMPTY_WORDS = frozenset(["a", "an", "the", "be", "to", "of", "in", "on", "at", "for", "one's", "one", "do", "with"])
_SUFFIX = re.compile(r"(?<=...)(?:ations?|ions?|ments?|ing|ness|ie[sd]|e[sd]?|al|ly|y|(?<!s)s)$")
_SIGNS = str.maketrans("。、「」『』", '.,""""')
_GLOSS = re.compile("[ぁ-ゖ]{3,}")
"""The reading that follows a name, and shares its translation."""
_DIGITS = re.compile(r"\d+")


class Pair(NamedTuple):
    source: Tree
    target: Tree
    links: Sequence[Link] = ()
    is_set: bool = False
    """Whether a user set the links."""


class Correspondence(NamedTuple):
    source: list[int]
    target: list[int]


def align(
    pairs: Sequence[Pair],
    dictionary: Dictionary | None,
    progress: Progress,
    disambiguate: bool = True,
    learned: Callable[[Tree, Tree], Mapping[Link, float]] | None = None,
) -> list[Pair]:
    """Links that are set stay, and teach the others. `learned` brings what a larger corpus has taught."""
    evidence: list[dict[Link, float]] = []
    sides = [pair[:2] if max(map(len, pair[:2])) <= LONGEST else (trees.NOTHING, trees.NOTHING) for pair in pairs]
    for number, (pair, own) in enumerate(zip(pairs, sides, strict=True)):
        progress.report(tr("Finding correspondences"), number, len(pairs))
        known = dict.fromkeys(pair.links, 10.0) if pair.is_set else candidates(*own, dictionary)
        evidence.append({**learned(*own), **known} if learned else known)
    result = []
    likely = statistics.likely_links(sides, evidence, progress)
    for number, (source, target, links, is_set) in enumerate(pairs):
        progress.report(tr("Aligning"), number, len(pairs))
        found = links if is_set else [link for link, value in likely[number].items() if value > _LIKELY]
        if not target.heads:
            target = replace(target, heads=trees.projected(source, target, found))
        if not is_set and likely[number]:
            found = list(_chosen(source, target, likely[number], evidence[number], disambiguate))
        result.append(Pair(source, target, sorted(found), is_set))
    return result


def candidates(source: Tree, target: Tree, dictionary: Dictionary | None) -> dict[Link, float]:
    """Step 2: what the dictionary, the sound and the spelling suggest, each with a strength up to 1."""
    found: dict[Link, float] = defaultdict(float)
    places: dict[str, set[int]] = defaultdict(set)
    for j, (word, lemma) in enumerate(zip(target.words, target.lemmas, strict=True)):
        for form in _forms(word) | _forms(lemma):
            places[form].add(j)
    names = [(j, word) for j, word in enumerate(target.words) if target.tags[j] not in FUNCTIONAL + trees.PRONOUN]

    def note(tokens: Iterable[int], others: Collection[int], strength: float) -> None:
        for link in ((i, j) for i in tokens for j in others):
            found[link] = max(found[link], strength)

    for start, word in enumerate(source.words):
        if "".join(source.words[start + 1 : start + 2]) != "月":
            note([start], places.get(_stem(folded(word).translate(_SIGNS)), ()), 1.0)
        for size, name in transliteration.numerals(source.words, start):
            note(range(start, start + size), places.get(_stem(name), ()), 1.0)
        for end in range(start + 1, min(start + _LONGEST_ENTRY, len(source)) + 1):
            tokens, tags = range(start, end), source.tags[start:end]
            is_nominal = not tags.strip(NOMINAL + AFFIX) or (end == start + 1 and len(word) > 2)
            if source.readings and is_nominal:
                text, reading = "".join(source.words[start:end]), "".join(source.readings[start:end])
                for j, latin in names:
                    value = transliteration.similarity(text, reading, latin)
                    if value >= (_SIMILAR if end == start + 1 else 0.9):
                        note(tokens, [j], value)
            if dictionary and (tags[0] not in FUNCTIONAL or tags[0] == AFFIX) and tags[-1] != ENDING:
                stem = "".join(source.words[start : end - 1])
                for entry in {stem + source.words[end - 1], stem + source.lemmas[end - 1]}:
                    for gloss in dictionary.glosses(entry):
                        parts = [places.get(part, set()) for part in _gloss_stems(gloss)]
                        strength = 1.0 if all(parts) else 0.1 * (len(parts) == 2 and len(tokens) == 1)
                        if strength and parts:
                            note(tokens, set().union(*parts), strength / (1 if len(tokens) == 1 else 2))
    return dict(found)


@lru_cache(maxsize=200_000)
def _stem(word: str) -> str:
    return _SUFFIX.sub("", word)[:6] if word.isascii() and word.isalpha() else word


@lru_cache(maxsize=200_000)
def _forms(word: str) -> frozenset[str]:
    word = folded(word)
    return frozenset(map(_stem, filter(None, [word, *word.split("-"), *_DIGITS.findall(word)])))


@lru_cache(maxsize=500_000)
def _gloss_stems(gloss: str) -> list[str]:
    words = gloss.lower().split()
    return [_stem(word) for word in words if word not in _EMPTY_WORDS or len(words) == 1]


def closeness(source: Tree, target: Tree, link: Link, unambiguous: Iterable[Link]) -> float:
    """The paper's score: the sum of 1/dist_J + 1/dist_E. A word of the same phrase is one step away.

    Only pairs that are near on both sides count. Summed over all, the two sides would not bear on each other.
    """
    distances = ((source.distance(link[0], i) or 1, target.distance(link[1], j) or 1) for i, j in unambiguous)
    return sum(1 / ours + 1 / theirs for ours, theirs in distances if max(ours, theirs) <= _NEAR)


def settled(source: Tree, target: Tree, ambiguous: Iterable[Link], unambiguous: Collection[Link]) -> list[Link]:
    """Step 3: the closest wins its two words, then the closest of what is left, and so on."""
    return _one_to_one(sorted(ambiguous, key=lambda link: -closeness(source, target, link, unambiguous)))


def _one_to_one(ranked: Iterable[Link]) -> list[Link]:
    chosen: list[Link] = []
    for i, j in ranked:
        if all(i != a and j != b for a, b in chosen):
            chosen.append((i, j))
    return chosen


def _chosen(
    source: Tree, target: Tree, likely: Mapping[Link, float], evidence: Mapping[Link, float], disambiguate: bool
) -> set[Link]:
    links = {link for link, value in likely.items() if value > _LIKELY}
    # A correspondence is ambiguous where its two words could pair in several places.
    rivals: dict[tuple[str, str], list[Link]] = defaultdict(list)
    known = {(i, j) for (i, j), value in evidence.items() if value >= _SIMILAR and source.tags[i] not in FUNCTIONAL}
    for i, j in sorted(links | known, key=lambda link: (-likely.get(link, 0), link)):
        rivals[source.lemmas[i], target.lemmas[j]].append((i, j))
    sure = {i_j for i_j, *others in rivals.values() if not others and source.tags[i_j[0]] not in FUNCTIONAL} & links
    for own in rivals.values():
        if len(own) > 1 and links.intersection(own):
            by_tree = disambiguate and own[0] in known and len(own) <= _MOST_RIVALS
            links = links.difference(own).union(settled(source, target, own, sure) if by_tree else _one_to_one(own))
    used = [Counter(side) for side in zip(*links, strict=True)] or [Counter(), Counter()]
    weaker = {**{link: value / 4 for link, value in evidence.items() if value > 0.8}, **likely}
    for i, j in sorted(weaker, key=lambda link: -weaker[link]):
        is_known = evidence.get((i, j), 0) > 0.8
        if (
            not used[0][i]
            and (not used[1][j] or (is_known and _GLOSS.fullmatch(source.words[i])))
            and (weaker[i, j] > _POSSIBLE or is_known)
        ):
            links.add((i, j))
            used[0][i] = used[1][j] = 1
    if not (used[0][source.root] or used[1][target.root]):
        links.add((source.root, target.root))
    links |= {(i, j - 1) for i, j in links if j and target.words[j] == "'t" and not used[1][j - 1]}
    return _merged(source, links)


def _merged(source: Tree, links: set[Link]) -> set[Link]:
    """Step 4 among words: what is left of a compound noun or of a verb's form joins its linked neighbour."""
    partners: dict[int, list[int]] = defaultdict(list)
    for i, j in links:
        partners[i].append(j)
    for i in range(1, len(source)):
        if not partners[i] and continues(source, i):
            partners[i] = partners[i - 1]
    for i in reversed(range(len(source) - 1)):
        if not partners[i] and source.tags[i] in trees.NOUN + AFFIX and source.heads[i] == i + 1:
            partners[i] = partners[i + 1] if source.tags[i + 1] in NOMINAL + trees.VERB else []
    return {(i, j) for i, own in partners.items() for j in own}


def continues(tree: Tree, token: int) -> bool:
    """Whether a Japanese token is an ending, a suffix, an auxiliary, or the する of a verbal noun."""
    before, own = tree.tags[token - 1], tree.tags[token]
    if not (token and tree.readings):
        return False
    if own == trees.AUXILIARY:
        return before in trees.VERB + trees.ADJECTIVE + trees.AUXILIARY + ENDING
    is_suffix = own == AFFIX and tree.heads[token] < token
    return (
        own == ENDING
        or is_suffix
        or (tree.lemmas[token] == "する" and tree.heads[token - 1] == token and before in NOMINAL)
    )


def owners(tree: Tree, linked: Collection[int]) -> list[int]:
    """Step 4: for each token, the linked phrase that takes it: its own, its base noun phrase's, or an ancestor."""
    phrases = {tree.phrases[token] for token in linked} | {tree.root}
    nouns = {tree.base_noun(phrase): phrase for phrase in sorted(phrases)}
    found = []
    for token in range(len(tree)):
        choices = (own for phrase in tree.ancestry(token) for own in (phrase, nouns.get(tree.base_noun(phrase))))
        found.append(next((own for own in choices if own is not None and own in phrases), tree.root))
    return found


def correspondences(pair: Pair) -> list[Correspondence]:
    """The phrases that translate each other. Every word is in exactly one."""
    source, target = pair[:2]
    links = [(i, j) for i, j in pair.links if source.phrases[i] == i and target.phrases[j] == j]
    sides = owners(source, [i for i, _ in links]), owners(target, [j for _, j in links])
    if all(i != source.root for i, _ in links) or all(j != target.root for _, j in links):
        links.append((source.root, target.root))
    groups: list[tuple[set[int], set[int]]] = []
    for i, j in links:
        joined = [group for group in groups if i in group[0] or j in group[1]]
        groups = [group for group in groups if group not in joined]
        groups.append(({i}.union(*(own for own, _ in joined)), {j}.union(*(own for _, own in joined))))
    return sorted(
        Correspondence(
            *([n for n, owner in enumerate(side) if owner in own] for side, own in zip(sides, group, strict=True))
        )
        for group in groups
    )
