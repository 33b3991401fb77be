"""The attributes of a token that an edit makes."""

from collections.abc import Sequence

from corpusgui.model import features, text
from corpusgui.model.edits.chunk_layers import SPELLED
from corpusgui.model.edits.renumbering import ENTITY_COLUMNS, Row, row_of
from corpusgui.model.features import ABSENT
from corpusgui.model.sentence import Sentence

_AFTER_WORD = ("SpacesAfter", "CorrectSpaceAfter")
_TRANSLITERATED = ("Translit", "LTranslit")
_KATAKANA = {code: code + 0x60 for code in range(0x3041, 0x3097)}


def fresh(like: Sentence, word: str, head: int) -> dict[str, str]:
    """A word that depends on `head`, with a placeholder wherever `like` has values that UD requires."""
    tag, relation = ("PUNCT", "punct") if text.is_punctuation(word) else ("X", "dep")
    arc = {"head": str(head + 1), "deprel": relation} if like.has("head") else {}
    row = {name: value for name, value in {"lemma": word, "upos": tag, **arc}.items() if like.has(name)}
    return row | {"word": word} | {name: "O" for name in ENTITY_COLUMNS if like.has(name)}


def inserted(sentence: Sentence, place: int, word: str) -> Row:
    row = fresh(sentence, word, max(place - 1, 0))
    for name in ENTITY_COLUMNS:
        if 0 < place < len(sentence) and (following := sentence.stored(name)[place]).startswith("I-"):
            row[name] = following
    return row


def halves(sentence: Sentence, token: int, words: Sequence[str], main: int) -> list[Row]:
    """The `main` half keeps what the token had. The other has its tags, unless it is punctuation, and depends on it."""
    old, minor = row_of(sentence, token), words[1 - main]
    kept, other = old | {"word": words[main]}, fresh(sentence, minor, token)
    if text.is_punctuation(minor) == text.is_punctuation(words[main]):
        other |= {name: old[name] for name in ("upos", "xpos") if name in old}
    for name in old.keys() & SPELLED:
        # What ends or begins with the other half gives that up, be it in another case or in katakana.
        part, rest = (old[name][: len(minor)], old[name][len(minor) :])
        if not main:
            rest, part = old[name][: -len(minor)], old[name][-len(minor) :]
        if rest and _folded(part) == _folded(minor):
            kept[name], other[name] = rest.strip(" ") or rest, part
    for name in _TRANSLITERATED if "misc" in old else ():  # Where they part cannot be told.
        kept["misc"] = features.put(kept["misc"], name, ABSENT)
    first, second = (other, kept) if main else (kept, other)
    for name in old.keys() & ENTITY_COLUMNS:
        first[name], second[name] = old[name], "I" + old[name][1:] if old[name].startswith("B-") else old[name]
    if "misc" in old and not main:
        for name in _AFTER_WORD:
            second["misc"] = features.put(second.get("misc", ABSENT), name, features.get(old["misc"], name))
            first["misc"] = features.put(first["misc"], name, ABSENT)
    return [first, second]


def whole(sentence: Sentence, start: int, end: int, main: int, word: str) -> dict[str, str]:
    """The `main` token's attributes, with what spells the word put together from all the tokens."""
    row = row_of(sentence, main) | {"word": word}
    for name in row.keys() & SPELLED:
        if ABSENT not in (parts := sentence.columns[name][start:end]):
            # Only the last part of a compound is inflected: 食べ + 始め has the lemma 食べ始める.
            if name == "lemma" and text.is_unspaced(sentence.words):
                parts = (*sentence.words[start : end - 1], parts[-1])
            row[name] = "".join(parts)
    lemmas, tags = (sentence.stored(name)[start:end] for name in ("lemma", "xpos"))
    if (counts := [tag.count("+") for tag in tags]) == [lemma.count("+") for lemma in lemmas] and any(counts):
        row |= {"lemma": "+".join(lemmas), "xpos": "+".join(tags)}  # Korean lists a word's morphemes in both.
    for name in row.keys() & ENTITY_COLUMNS:
        row[name] = next((tag for tag in sentence.columns[name][start:end] if tag[1:2] == "-"), row[name])
    if "misc" in row:
        bundles = sentence.columns["misc"][start:end]
        for name in _AFTER_WORD:
            row["misc"] = features.put(row["misc"], name, features.get(bundles[-1], name))
        for name, between in ("Cxn", ","), ("CxnElt", ","), ("Translit", ""), ("LTranslit", ""):
            values = [value for bundle in bundles if (value := features.get(bundle, name)) != ABSENT]
            row["misc"] = features.put(row["misc"], name, between.join(values) or ABSENT)
    return row


def _folded(word: str) -> str:
    return word.casefold().translate(_KATAKANA)
