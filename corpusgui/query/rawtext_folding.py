"""Making width and kana equal, in a text and in the characters that a pattern names."""

import unicodedata
from functools import cache, lru_cache

import regex

MARKS = "\u3099\u309a"
"""What the half-width voicing marks fold to. Each joins the kana before it."""

COMPOSED = {
    base + mark: whole
    for base in map(chr, range(0x3041, 0x30FF))
    for mark in MARKS
    if len(whole := unicodedata.normalize("NFC", base + mark)) == 1
}
PAIRS = regex.compile(f"[{''.join(sorted({pair[0] for pair in COMPOSED}))}][{MARKS}]")


@cache
def table(width: bool, kana: bool) -> dict[int, int]:
    """One character for one. Hiragana fold to katakana, which has a letter for each of them."""
    widths, kanas = {}, {}
    if width:
        for point in 0x3000, *range(0xFF01, 0xFFEF):
            if parts := unicodedata.decomposition(chr(point)).split():
                widths[point] = int(parts[1], 16)
    if kana:
        kanas = {point: point + 0x60 for point in (*range(0x3041, 0x3097), 0x309D, 0x309E)}
    return widths | kanas


def composed(text: str) -> tuple[str, list[int]]:
    """With voicing marks joined to their kana, and the places in the result where that happened."""
    parts: list[str] = []
    places: list[int] = []
    at = 0
    for pair in PAIRS.finditer(text, concurrent=False):
        if whole := COMPOSED.get(pair[0]):
            parts += text[at : pair.start()], whole
            places.append(pair.start() - len(places))
            at = pair.end()
    return "".join([*parts, text[at:]]), places


@lru_cache(maxsize=256)
def folded_class(source: str, flags: int, width: bool, kana: bool) -> str:
    """A character class for folded text. What it names, or excludes, stands for all that is equal to that."""
    own, match = table(width, kana), regex.compile(source, flags).fullmatch
    negated = source.startswith(("[^", r"\P", r"\p{^", r"\W", r"\D", r"\S"))
    named = {chr(folded) for point, folded in own.items() if bool(match(chr(point))) != negated}
    if width:
        named |= {whole for pair, whole in COMPOSED.items() if named.issuperset(pair)}
    wrong = regex.escape("".join(sorted(character for character in named if bool(match(character)) == negated)))
    if not wrong:
        return source
    return f"(?:(?![{wrong}]){source})" if negated else f"(?:{source}|[{wrong}])"
