"""From tokens to running text."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise

from corpusgui.model import features
from corpusgui.model.sentence import Sentence

# Thai, Lao, CJK punctuation, kana, Han and the full-width forms.
_UNSPACED = re.compile("[\u0e00-\u0eff\u3000-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uff9f\U00020000-\U0003ffff]")
UNSPACED_RUN = re.compile(_UNSPACED.pattern + "+")


def is_unspaced(words: Sequence[str]) -> bool:
    """Whether these words are in a script that is written without spaces, as Japanese is."""
    joined = "".join(words)
    return not joined.isascii() and 3 * sum(1 for word in words if _UNSPACED.search(word)) >= len(words)


def needs_space(left: str, right: str) -> bool:
    """Even in unspaced text, two Latin words are kept apart."""
    edge = left[-1:] + right[:1]
    return edge.isascii() and edge.isalpha()


def join_words(words: Sequence[str], unspaced: bool) -> str:
    if not unspaced:
        return " ".join(words)
    return "".join(f" {w}" if i and needs_space(words[i - 1], w) else w for i, w in enumerate(words))


def words_in(sentence: Sentence, start: int, end: int) -> str:
    """Some of its tokens, spaced as the whole sentence's script is."""
    return join_words(sentence.words[start:end], is_unspaced(sentence.words))


def spaces_after(sentence: Sentence) -> list[bool]:
    """For each token, whether a space follows it: as the file says, or else as the script has it."""
    words, spaces = sentence.words, _marked_on_tokens(sentence)
    if all(spaces):
        if text := sentence.metadata("text"):
            for (_, end, _, after), (_, _, following, _) in pairwise(_places(sentence, text)):
                spaces[end - 1] = after < following
        elif is_unspaced(words):
            spaces[:-1] = map(needs_space, words, words[1:])
    return _with_multiword_marks(sentence, spaces)


def marked_spaces(sentence: Sentence) -> list[bool]:
    """The same by SpaceAfter and `join` alone."""
    return _with_multiword_marks(sentence, _marked_on_tokens(sentence))


def _marked_on_tokens(sentence: Sentence) -> list[bool]:
    joins = (*sentence.stored("join"), "")
    return [
        not _is_joined(misc, joins[i]) and joins[i + 1] not in ("left", "both")
        for i, misc in enumerate(sentence.stored("misc"))
    ]


def _with_multiword_marks(sentence: Sentence, spaces: list[bool]) -> list[bool]:
    for multiword in sentence.multiwords:
        marks = dict(multiword.attributes)
        if _is_joined(marks.get("misc", ""), marks.get("join", "")):
            spaces[multiword.end - 1] = False
    return spaces


def _is_joined(misc: str, join: str) -> bool:
    return features.get(misc, "SpaceAfter") == "No" or join in ("right", "both")


def written_words(sentence: Sentence) -> list[tuple[int, int, str]]:
    """The words as they stand in the text, each with its range of tokens."""
    multiwords = {multiword.start: multiword for multiword in sentence.multiwords}
    written, at = [], 0
    while at < len(sentence):
        end, word = multiwords[at][1:3] if at in multiwords else (at + 1, sentence.words[at])
        written.append((at, end, word))
        at = end
    return written


def text_of(sentence: Sentence) -> str:
    return sentence.metadata("text") or spelled(sentence)


def spelled(sentence: Sentence) -> str:
    """The text that the words and their spacing make."""
    spaces = spaces_after(sentence)
    spaces[-1:] = [False]
    return "".join(word + " " * spaces[end - 1] for _, end, word in written_words(sentence))


def locate(sentence: Sentence, text: str, token: int) -> tuple[int, int] | None:
    """Where a token stands in the text. None inside a multiword, or if the text disagrees before it."""
    for start, end, first, last in _places(sentence, text):
        if token < end:
            return (first, last) if start not in {multiword.start for multiword in sentence.multiwords} else None
    return None


def is_punctuation(word: str) -> bool:
    return bool(word) and all(unicodedata.category(character)[0] == "P" for character in word)


def units(word: str) -> int:
    """Its length in UTF-16."""
    return len(word.encode("utf-16-le", "surrogatepass")) // 2


def marks_spacing(sentence: Sentence) -> bool:
    """Whether SpaceAfter or `join` says anywhere that there is no space."""
    others = (dict(multiword.attributes) for multiword in sentence.multiwords)
    return (
        sentence.has("join")
        or any("SpaceAfter=No" in misc for misc in sentence.columns.get("misc", ()))
        or any(_is_joined(own.get("misc", ""), own.get("join", "")) for own in others)
    )


def disagreement(sentence: Sentence) -> int | None:
    """The first token at which the sentence's text is not its words, or the last if the text goes on after them."""
    text, token, at = sentence.metadata("text"), 0, 0
    for _, end, _, last in _places(sentence, text):
        token, at = end, last
    return min(token, len(sentence) - 1) if text and (token < len(sentence) or text[at:].strip()) else None


def gaps(sentence: Sentence) -> list[str]:
    """The white space after each token: as the text has it, for as long as that agrees. Multiwords have none inside."""
    text, found = sentence.metadata("text"), [" " * space for space in spaces_after(sentence)]
    if found and "misc" not in sentence.columns and is_unspaced(sentence.words) and not marks_spacing(sentence):
        found[-1] = ""
    for (_, end, _, after), (_, _, following, _) in pairwise(_places(sentence, text)):
        found[end - 1] = text[after:following]
    for start, end, _, _ in sentence.multiwords:
        found[start : end - 1] = [""] * (end - 1 - start)
    return found


def cut(sentence: Sentence, token: int) -> tuple[str, str] | None:
    """The text before a token and from it on, if the text agrees that far."""
    text = sentence.metadata("text")
    at = next((first for start, _, first, _ in _places(sentence, text) if start == token), None)
    return None if at is None else (text[:at].rstrip(), text[at:])


def _places(sentence: Sentence, text: str) -> Iterator[tuple[int, int, int, int]]:
    """Each written word's range of tokens and of characters, for as long as the text agrees."""
    at = 0
    for start, end, word in written_words(sentence):
        found = text.find(word, at)
        if found < 0 or text[at:found].strip():
            return
        at = found + len(word)
        yield start, end, found, at
