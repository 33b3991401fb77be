"""Japanese trees for words that are already divided: MeCab's tags, and rules for bunsetsu and their heads."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from corpusgui.formats import segmenting
from corpusgui.model.layers import ROOT
from corpusgui.parallel import trees
from corpusgui.parallel.trees import AFFIX, AUXILIARY, ENDING, FUNCTIONAL, NOMINAL, PARTICLE, SYMBOL, Tree

_TAGS = {"名詞": trees.NOUN, "名詞固有名詞": trees.NAME, "名詞数": trees.NUMBER, "名詞代名詞": trees.PRONOUN}
_TAGS |= {"動詞": trees.VERB, "助詞": PARTICLE, "記号": SYMBOL, "記号アルファベット": trees.NOUN}
_TAGS |= dict.fromkeys(["名詞接尾", "接頭詞"], AFFIX)
_TAGS |= dict.fromkeys(["形容詞", "連体詞", "名詞形容動詞語幹"], trees.ADJECTIVE)
_TAGS |= dict.fromkeys(["助動詞", "動詞非自立", "動詞接尾", "形容詞非自立", "形容詞接尾"], AUXILIARY)
_OPENING = "「『（(【［〈《〔“"


class _Morpheme(NamedTuple):
    surface: str
    tag: str
    kind: str
    """The first two levels of the tag."""
    form: str
    lemma: str
    reading: str


def parse(words: Sequence[str], bunsetsu: Sequence[tuple[int, int | None]] = ()) -> Tree:
    """`bunsetsu` has the first token and the head of each, where a corpus knows them."""
    morphemes = _morphemes(words)
    starts = [start for start, _ in bunsetsu] or [
        0,
        *(n for n, pair in enumerate(pairwise(morphemes), 1) if _starts_bunsetsu(*pair)),
    ]
    chunks = [morphemes[start:end] for start, end in pairwise([*starts, len(words)])]
    above = trees.mended([head for _, head in bunsetsu]) if bunsetsu else _attached(chunks)
    contents = [
        [start + n for n, own in enumerate(chunk) if own.tag not in FUNCTIONAL] or [start]
        for start, chunk in zip(starts, chunks, strict=True)
    ]
    heads = []
    for start, chunk, content, head in zip(starts, chunks, contents, above, strict=True):
        following = dict(pairwise([*content, ROOT if head == ROOT else contents[head][-1]]))
        latest = content[0]
        for token in range(start, start + len(chunk)):
            latest = token if token in following else latest
            heads.append(following.get(token, latest))
    _, tags, _, _, lemmas, readings = zip(*morphemes, strict=True)
    return Tree(words, lemmas, "".join(tags), heads, readings)


def _analysed(text: str) -> list[_Morpheme]:
    return [_morpheme(*own) for own in segmenting.morphemes(text)]


@lru_cache(maxsize=100_000)
def _morpheme(surface: str, features: str) -> _Morpheme:
    main, sub, _, _, _, form, lemma, reading = [*features.split(","), ""][:8]
    tag = _TAGS.get(main + sub) or _TAGS.get(main, trees.ADVERB)
    if not any(map(str.isalnum, surface)):
        tag, main, sub = SYMBOL, "記号", ""
    elif sub == "非自立" and surface in ("の", "ん"):
        tag = PARTICLE
    return _Morpheme(surface, tag, main + sub, form, surface if lemma == "*" else lemma, reading or surface)


@lru_cache(maxsize=100_000)
def _alone(word: str) -> _Morpheme:
    parts = _analysed(word) or [_morpheme(word, "記号,*,*,*,*,*,*")]
    return parts[-1]._replace(surface=word, lemma=word, reading="".join(part.reading for part in parts))


def _morphemes(words: Sequence[str]) -> list[_Morpheme]:
    """One for each word, whether MeCab makes more of it or less."""
    solid = ["".join(word.split()) for word in words]
    found = _analysed("".join(solid))
    at = [(morpheme, offset) for morpheme in found for offset in range(len(morpheme.surface))]
    result = []
    for word, end in zip(solid, accumulate(map(len, solid)), strict=True):
        if not word or end > len(at):
            result.append(_alone(word))
            continue
        (first, offset), (last, _) = at[end - len(word)], at[end - 1]
        if word == first.surface:
            result.append(first)
        elif first is last and (first.form != "*" or first.tag in FUNCTIONAL + trees.PRONOUN):
            is_ending = offset and len(word) <= 2 and all("ぁ" <= character <= "ゖ" for character in word)
            stem = first.reading[: len(first.reading) - len(first.surface) + len(word)]
            own = first._replace(tag=ENDING, lemma=word, reading=word) if is_ending else first._replace(reading=stem)
            result.append(own._replace(surface=word))
        else:
            own = last if first.tag == AFFIX and last.tag != AFFIX else first
            result.append(own._replace(surface=word, lemma=word, reading=_alone(word).reading))
    return result


def _starts_bunsetsu(before: _Morpheme, own: _Morpheme) -> bool:
    if before.kind.startswith("接頭詞") or before.surface in _OPENING:
        return False
    if own.kind.startswith("接頭詞") or own.surface in _OPENING:
        return True
    if own.tag in FUNCTIONAL:
        return False
    if before.kind.startswith("名詞") and before.tag != PARTICLE:
        if own.kind.startswith("名詞"):
            return before.kind in ("名詞副詞可能", "名詞非自立", "名詞代名詞") or own.tag == trees.PRONOUN
        return not (before.kind == "名詞サ変接続" and own.lemma in ("する", "できる"))
    return before.surface != "・"


def _attached(chunks: Sequence[Sequence[_Morpheme]]) -> list[int]:
    """From the end backwards. Each takes the nearest fitting head that crosses no arc."""
    heads = [ROOT] * len(chunks)
    lasts = [next((own for own in reversed(chunk) if own.tag != SYMBOL), chunk[-1]) for chunk in chunks]
    pauses = [chunk[-1].surface in "、，," for chunk in chunks]
    nouns = [any(own.tag in NOMINAL + trees.PRONOUN for own in chunk) for chunk in chunks]
    predicates = [any(own.form != "*" or own.tag == trees.ADJECTIVE for own in chunk) for chunk in chunks]
    for number in reversed(range(len(chunks) - 1)):
        path, last = [number + 1], lasts[number]
        while heads[path[-1]] != ROOT:
            path.append(heads[path[-1]])
        if last.kind in ("助詞連体化", "助詞並立助詞", "連体詞*") or last.form in ("基本形", "体言接続"):
            fitting = [other for other in path if nouns[other]]
        elif last.surface == "は" or last.kind == "接続詞*" or (pauses[number] and last.tag not in NOMINAL):
            fitting = [other for other in path if pauses[other] and lasts[other].surface in ("が", "けど", "し")]
        elif last.tag in NOMINAL and last.kind != "名詞副詞可能":
            fitting = path
        else:
            fitting = [other for other in path if predicates[other] and lasts[other].kind != "連体詞*"]
        heads[number] = fitting[0] if fitting else path[-1]
    return heads
