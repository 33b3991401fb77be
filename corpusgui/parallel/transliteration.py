"""Whether a Latin word spells a Japanese one: a name by its reading, or a loan word by its consonants."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from corpusgui.parallel.dictionary import folded

_HEPBURN = {"si": "shi", "ti": "chi", "tu": "tsu", "hu": "fu", "zi": "ji", "di": "ji", "du": "zu", "wo": "o"}
_NAME = [
    ("y(?![aeiou])", "i"),
    ("sh|sy", "s"),
    ("t?ch|ty|ts", "t"),
    ("j|zy", "z"),
    ("f", "h"),
    ("c", "k"),
]
_NAME += [("m(?=[bpm])", "n"), ("o[uh](?![aeiou])", "o"), (r"(.)\1+", r"\1")]
_LOAN = [("tio|sh|th|c(?=[eiy])|z|j|d?g(?=[ei])", "s"), ("t?ch|ts", "t"), ("x", "ks"), ("[cq]", "k"), ("ph|f", "h")]
_LOAN += [("(?<=[aeiou])r(?![aeiouy])|gh", ""), ("l", "r"), ("v", "b"), ("m", "n"), ("^[aeiouwy]+", "A")]
_LOAN += [("[aeiouwy]", ""), (r"(.)\1+", r"\1")]
_KATAKANA = re.compile("[ァ-ヺー・]+")
_MONTHS = "january february march april may june july august september october november december"  # untranslated
_CARDINALS = "one two three four five six seven eight nine ten eleven twelve"  # untranslated
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"  # untranslated
_KANJI = "一 二 三 四 五 六 七 八 九 十 十一 十二"
_NUMBERS = {word: n for n, kanji in enumerate(_KANJI.split()) for word in (kanji, str(n + 1))}


def numerals(words: Sequence[str], start: int) -> list[tuple[int, str]]:
    """The English words for a small number or a month that starts here, each with the tokens that it takes."""
    if (number := _NUMBERS.get(folded(words[start]))) is None:
        return []
    if "".join(words[start + 1 : start + 2]) == "月":
        return [(2, _MONTHS.split()[number])]
    return [(1, own) for own in (str(number + 1), _CARDINALS.split()[number], _ORDINALS.split()[number])]


@lru_cache(maxsize=200_000)
def romanised(reading: str) -> str:
    """Empty unless it is all kana."""
    result = ""
    for character in folded(reading).replace("ー", ""):
        name = unicodedata.name(character, "").lower().split()
        if name[:2] != ["hiragana", "letter"]:
            return ""
        sound = name[-1]
        if "small" not in name:
            result += _HEPBURN.get(sound, sound)
        elif sound != "tu":
            result = result[:-1] + (sound[-1] if result.endswith(("shi", "chi", "ji")) else sound)
    return result


@lru_cache(maxsize=200_000)
def _key(word: str, is_loan: bool) -> str:
    word = re.sub("[^a-z]", "", unicodedata.normalize("NFKD", word.lower()))
    for pattern, replacement in _LOAN if is_loan else _NAME:
        word = re.sub(pattern, replacement, word)
    return word


@lru_cache(maxsize=500_000)
def similarity(word: str, reading: str, latin: str) -> float:
    """From 0 to 1. A name may also be one part of a longer word, as 幕府 is of "muromachi-bakufu"."""
    roman = romanised(reading)
    ours, theirs = _key(roman, False), _key(latin, False)
    if len(ours) < 2 or len(theirs) < 2:
        return 0.0
    if roman == latin.lower() or ours == theirs:
        return (1.0 if roman == latin.lower() else 0.95) if len(ours) > 2 else 0.7
    if _KATAKANA.fullmatch(word):
        sounds, written = _key(roman, True), _key(latin, True)
        if sounds[:1] == written[:1] and len(sounds) > 1:
            return 0.9 if written in (sounds, sounds + "s") else 0.9 * _ratio(sounds, written) * (len(sounds) > 2)
    if ours in theirs and (len(ours) > 3 or ours in [_key(part, False) for part in latin.split("-")]):
        return 0.8
    return _ratio(ours, theirs) if ours[:2] == theirs[:2] and len(ours) > 4 else 0.0


def _ratio(first: str, second: str) -> float:
    return SequenceMatcher(None, first[:40], second[:40]).ratio()
