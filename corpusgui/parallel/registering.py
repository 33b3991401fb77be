"""Step 5: registering each correspondence, and each connected combination of them, as an example.

A part is a subtree of a source with the words that translate it. An example is a part, less up to two smaller ones.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import Any

import numpy as np

from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.parallel import patterns, pronouns, trees
from corpusgui.parallel.aligning import LONGEST, Pair, continues
from corpusgui.parallel.dictionary import folded
from corpusgui.parallel.patterns import MIXER, running
from corpusgui.parallel.trees import ENDING, FUNCTIONAL, Tree

WHOLE, LOOSE, BORROWED = range(3)
"""A part is linked at both ends; or has unlinked words there; or is one word whose translation others share."""
_NEGATIVE = re.compile(r"not|n?['’]t|\w+n['’]t|cannot|never|no")
_NEGATIVE_LEMMAS = ("ない", "無い", "ぬ", "ん", "まい", "ず")
_PARTS_AT_ONCE = 50_000


def negations(tree: Tree) -> list[bool]:
    return [
        bool(_NEGATIVE.fullmatch(word.lower())) or (lemma in _NEGATIVE_LEMMAS and tag not in (trees.PARTICLE, ENDING))
        for word, lemma, tag in zip(tree.words, tree.lemmas, tree.tags, strict=True)
    ]


def register(
    pairs: Sequence[Pair], progress: Progress, with_pronouns: bool = True, lexicon: Mapping[str, Array] | None = None
) -> tuple[dict[str, Any], dict[str, Array]]:
    """Word lists and arrays for `Examples`. `lexicon` is that of a larger base, to which these pairs are added."""
    given = [_prepared(pair) for pair in pairs]
    pairs = [pronouns.completed(pair) for pair in given] if with_pronouns else given
    stored = {"supplied": np.array([len(a.source) - len(b.source) for a, b in zip(pairs, given, strict=True)], np.int8)}
    stored["is_set"] = np.array([pair.is_set for pair in pairs], bool)
    sources, targets = [pair.source for pair in pairs], [pair.target for pair in pairs]
    starts = [arrays.offsets(np.array(list(map(len, own)), np.int64)) for own in (sources, targets)]
    words = [folded(word) for tree in sources for word in tree.words], [w for tree in targets for w in tree.words]
    coded = [patterns.codes(own) for own in words]
    vocabulary = {word: number for number, word in enumerate(dict.fromkeys(words[1]))}
    stored |= {"source_starts": starts[0], "target_starts": starts[1]}
    stored["target_words"] = np.array([vocabulary[word] for word in words[1]], np.int32)
    links: list[trees.Link] = []
    parts: list[tuple[int, ...]] = []
    for number, (pair, *firsts) in enumerate(zip(pairs, starts[0].tolist(), starts[1].tolist(), strict=False)):
        progress.report(tr("Finding examples"), number, len(pairs))
        links += [(firsts[0] + i, firsts[1] + j) for i, j in pair.links]
        parts += [(*part, number) for part in sorted(_parts(pair))]
    table = np.array(parts, np.int32).reshape(-1, 6)
    for side in 0, 1:
        table[:, 2 * side : 2 * side + 2] += starts[side][table[:, 5:]].astype(np.int32)
    linked = np.array(links, np.int64).reshape(-1, 2).T
    stored |= {"parts": table.ravel(), **_weights(coded, linked, lexicon), **_postings(coded[0], starts[0])}
    flags = []
    for side, own in enumerate((sources, targets)):
        is_content = np.array([tag not in FUNCTIONAL for tree in own for tag in tree.tags], bool)
        is_linked = np.bincount(linked[side], minlength=len(is_content)) > 0
        stored[f"lost{side}"] = running(is_content & ~is_linked)
        stored[f"linked{side}"] = running(is_linked)
        flags.append(running(np.array([flag for tree in own for flag in negations(tree)], bool)))
    stored |= _rows(stored, table, coded, flags, progress)
    return {"targets": list(vocabulary), "sources": Counter(words[0]), "spellings": _spellings(sources)}, stored


def _prepared(pair: Pair) -> Pair:
    """Endings and auxiliaries do not share their stem's links, so that a stem serves for all its forms."""
    if max(len(pair.source), len(pair.target)) > LONGEST and not pair.is_set:
        return Pair(trees.NOTHING, trees.NOTHING)
    source, links, negative = pair.source, set(pair.links), negations(pair.source)
    spare = {
        (i, j)
        for i, j in links
        if (i - 1, j) in links and continues(source, i) and source.tags[i] != trees.AFFIX
        if source.tags[i - 1] != trees.PRONOUN and (source.tags[i] == ENDING or not negative[i])
    }
    return pair._replace(links=sorted(links - spare))


def _parts(pair: Pair) -> Iterator[tuple[int, int, int, int, int]]:
    source, target, links, _ = pair
    if not links:
        return
    forward: list[list[int]] = [[] for _ in source.words]
    backward: list[list[int]] = [[] for _ in target.words]
    for i, j in links:
        forward[i].append(j)
        backward[j].append(i)
    ours, theirs = ([0, *accumulate(map(len, side))] for side in (forward, backward))
    negative, alone = negations(source), set()
    for start, end in {*trees.subtrees(source.heads, patterns.reach(source.heads)), (0, len(source))}:
        if not (found := [j for own in forward[start:end] for j in own]):
            if end == start + 1 and source.tags[start] in FUNCTIONAL and not negative[start]:
                yield start, end, 0, 0, BORROWED
            continue
        first, last = min(found), max(found) + 1
        if theirs[last] - theirs[first] != ours[end] - ours[start]:
            continue
        alone.add((start, end))
        # Step 4: unlinked words go with the phrase that they depend on, and the root takes whatever is left.
        while first and not backward[first - 1] and first <= target.heads[first - 1] < last:
            first -= 1
        while last < len(target) and not backward[last] and first <= target.heads[last] < last:
            last += 1
        if end - start == len(source):
            first, last = 0, len(target)
        yield start, end, first, last, WHOLE if forward[start] and forward[end - 1] else LOOSE
    for i, own in enumerate(forward):
        if own and (i, i + 1) not in alone and source.tags[i] not in FUNCTIONAL:
            j = max(own, key=lambda j: target.tags[j] not in FUNCTIONAL)
            yield i, i + 1, j, j + 1, BORROWED


def _rows(
    stored: Mapping[str, Array], parts: Array, coded: Sequence[Array], negative: Sequence[Array], progress: Progress
) -> dict[str, Array]:
    """The examples, sorted by the keys of their sources."""
    keys = [patterns.Keys(own) for own in coded]
    denies = [np.diff(negative[side][stored[f"{name}_starts"]]) > 0 for side, name in enumerate(("source", "target"))]
    found = [(np.empty(0, np.uint64), np.empty(0, np.uint32), np.empty((0, 3), np.int32))]
    cuts = np.unique(np.searchsorted(parts[:, 5], parts[::_PARTS_AT_ONCE, 5])).tolist()
    for start, end in zip(cuts, [*cuts[1:], len(parts)], strict=False):
        progress.report(tr("Registering examples"), start, len(parts))
        own = parts[start:end]
        may_hold = (own[:, 4] != BORROWED) & (own[:, 1] - own[:, 0] <= patterns.LONGEST)
        rows = patterns.combinations(own[:, :2], may_hold, own[:, 4] == WHOLE)
        source, target = patterns.edges_of(own[:, :2], rows), patterns.edges_of(own[:, 2:4], rows)
        usable = (np.diff(target) >= 0).all(1)
        usable &= (patterns.total(stored["linked0"], source) > 0) | (patterns.total(stored["lost0"], source) == 0)
        # A negation must stay with its translation: else 買います could take the example for 買いません.
        differs = (patterns.total(negative[0], source) > 0) != (patterns.total(negative[1], target) > 0)
        usable &= ~(differs & (denies[0] & denies[1])[own[rows[:, 0], 5]])
        is_swapped = (rows[:, 2] >= 0) & (own[rows[:, 1], 2] > own[rows[:, 2], 2])
        wordings = ((keys[1](target) + is_swapped * MIXER) * MIXER >> np.uint64(32)).astype(np.uint32)
        found.append((keys[0](source)[usable], wordings[usable], np.where(rows < 0, rows, rows + start)[usable]))
    sources, wordings, rows = map(np.concatenate, zip(*found, strict=True))
    found.clear()
    order = arrays.stable_order(wordings)
    sizes = np.diff(np.flatnonzero(np.r_[True, np.diff(wordings[order]) != 0, True])) if len(order) else order
    uses = np.empty(len(order), np.uint16)
    uses[order] = np.repeat(sizes.clip(max=65535), sizes)
    order = np.argsort(sources, kind="stable")
    return {"keys": sources[order], "wordings": wordings[order], "uses": uses[order], "rows": rows[order].ravel()}


def _weights(coded: Sequence[Array], links: Array, lexicon: Mapping[str, Array] | None) -> dict[str, Array]:
    """How likely each word is, given those that it is linked to, as running sums of logarithms."""
    own = coded[0][links[0]] * MIXER + coded[1][links[1]]
    keys, inverse, counts = np.unique(own, return_inverse=True, return_counts=True)
    result = {"lexicon": keys}
    for side in 0, 1:
        _, words, frequencies = np.unique(coded[1 - side], return_inverse=True, return_counts=True)
        given = result[f"given{side}"] = np.zeros(len(keys), np.float32)
        given[inverse] = counts[inverse] / (frequencies[words[links[1 - side]]] + 1)
        if lexicon:
            given = np.append(lexicon[f"given{side}"], [0.3])[arrays.places(lexicon["lexicon"], keys)].clip(0.1)
        _, words = np.unique(coded[side], return_inverse=True)
        sizes = np.bincount(links[side], minlength=len(words))
        alone = np.bincount(words, sizes == 0)[words] / ((sizes == 0).sum() + 1)
        linked = np.bincount(links[side], given[inverse], len(words)) / sizes.clip(1)
        result[f"weights{side}"] = running(np.log(np.where(sizes, linked, alone)))
    return result


def _postings(coded: Array, starts: Array) -> dict[str, Array]:
    """The pairs that have each word, and each two words."""
    numbers = np.repeat(np.arange(len(starts) - 1, dtype=np.int32), np.diff(starts) * 2)
    shingles = patterns.shingles(coded)
    lasts = starts[1:][np.diff(starts) > 0] - 1
    shingles[lasts, 1] = coded[lasts] * MIXER
    order = np.argsort(shingles.ravel(), kind="stable")
    keys, numbers = shingles.ravel()[order], numbers[order]
    new = np.r_[True, (np.diff(keys) != 0) | (np.diff(numbers) != 0)][: len(keys)]
    return {"shingles": keys[new], "postings": numbers[new]}


def _spellings(sources: Sequence[Tree]) -> dict[str, list[str]]:
    """The commonest words for each reading, and for each lemma."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    entries = Counter(
        entry
        for tree in sources
        for entry in zip(tree.words, tree.tags, tree.lemmas, tree.readings or tree.words, strict=True)
    )
    for (word, tag, *names), times in entries.items():
        for name in names:
            if tag not in FUNCTIONAL and folded(name) != folded(word):
                counts[folded(name)][folded(word)] += times
    return {name: [word for word, _ in own.most_common(3)] for name, own in counts.items()}
