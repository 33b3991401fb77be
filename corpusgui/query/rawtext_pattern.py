"""A text query taken apart: rewritten for folded, joined sentences, and spelled out as chains of steps."""

import codecs
from collections.abc import Iterator
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

import regex

from corpusgui.base.errors import QueryError
from corpusgui.base.language import tr
from corpusgui.query import patterns
from corpusgui.query import rawtext_folding as folding
from corpusgui.query.syntax import Pattern

UNBOUNDED = 1 << 30
_MOST_CHAINS = 32

_FLAT_SET = r"\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]"
_NESTED_SET = r"(?P<nested>\[\^?\]?(?:(?&nested)|\\.|[^\]\\])*\])"
_PIECES = r"""(?xs)
    (?P<literal> [^\\.^$*+?()\[{|] | \\[^0-9A-Za-z] )
  | (?P<coded> \\(?:x[0-9A-Fa-f]{2}|u[0-9A-Fa-f]{4}|U[0-9A-Fa-f]{8}|[afnrtv]) )
  | (?P<set> \. | \\[dDwWsSh] | \\[pPN]\{[^}]*\} | \\[pP]\w | SET )
  | (?P<edge> [$^] | \\[bBAZz] )
  | (?P<repeat> (?:[?*+]|\{\d*,\d*\}|\{\d+\}) [?+]? )
  | (?P<group> \((?![?*]) | \(\?(?::|P?<\w+>) )
  | (?P<look> \(\?<?[=!] )
  | (?P<atomic> \(\?> )
  | (?P<sign> [|)] )
  | (?P<reference> \\[1-9](?!\d) | \\g<\w+> | \(\?P=\w+\) )
  | (?P<unusual> \(\?\(\w+\) | \(\?[&P>]*\w*\) | \(\?\#[^)]*\) | \\. | . )
"""
_EDGES = {r"\A": "^", r"\Z": "$", r"\z": "$"}


class TextOptions(NamedTuple):
    regex: bool = False
    fold_case: bool = False
    fold_width: bool = False
    fold_kana: bool = False


class Kind(Enum):
    LITERAL = auto()
    SET = auto()
    EDGE = auto()
    LOOK = auto()
    """Some other condition that takes no characters."""
    SAME = auto()
    """A back-reference."""
    BRACKET = auto()
    """An end of a group that is referred to. No finished chain has one."""
    OPAQUE = auto()
    """Anything else. Only the regex library can match it."""


class Step(NamedTuple):
    kind: Kind
    source: str = ""
    """For a literal, the character itself."""
    least: int = 1
    most: int = 1
    group: tuple[int, ...] = ()
    """For a back-reference, the first step of its group and the first after it."""


Chain = tuple[Step, ...]


class _Piece(NamedTuple):
    kind: str
    source: str
    character: str = ""
    group: str = ""
    """The number of the group that it refers to, or that it opens if anything refers to that."""


class TextPattern:
    chains: list[Chain]
    """The ways to match, in the order that a regular expression tries them."""

    def __init__(self, text: str, options: TextOptions) -> None:
        if not text:
            raise QueryError(tr("Type some text to find."))
        self.text = text
        self.options = options
        self.table = folding.table(options.fold_width, options.fold_kana)
        self.flags = int(regex.MULTILINE | (regex.IGNORECASE | regex.FULLCASE if options.fold_case else 0))
        if options.regex:
            _check(text)
            if text.startswith("(?i)"):
                text, self.flags = text[4:], self.flags | regex.IGNORECASE
        pieces = list(_pieces(text)) if options.regex else [_Piece("literal", "", character) for character in text]
        self.is_unusual = any(piece.kind == "unusual" for piece in pieces)
        """Whether it uses syntax that might reach from one sentence into the next."""
        try:
            self._pieces = self._rewritten(pieces)
            # Folded characters are the same without being equal.
            stack = (self._pieces if self.table or self.flags & regex.IGNORECASE else _numbered(self._pieces))[::-1]
            self.chains = [(Step(Kind.OPAQUE),)] if self.is_unusual else list(map(_resolved, _choice(stack)))
        except (regex.error, RecursionError):
            raise self._too_complex() from None
        if all(step.kind in (Kind.EDGE, Kind.LOOK) for chain in self.chains for step in chain):
            raise self.error(tr("This regular expression matches no characters, so there is nothing to find."))

    @cached_property
    def compiled(self) -> regex.Pattern[str]:
        source = "".join(piece.source or regex.escape(piece.character) for piece in self._pieces)
        try:
            return regex.compile(source, self.flags)
        except (regex.error, RecursionError):
            raise self._too_complex() from None

    def error(self, cause: str) -> QueryError:
        return QueryError(cause, 0, len(self.text))

    def _too_complex(self) -> QueryError:
        return self.error(tr("This regular expression is too complex to search the text with."))

    def _rewritten(self, pieces: list[_Piece]) -> list[_Piece]:
        result: list[_Piece] = []
        for piece in pieces:
            if piece.kind == "literal":
                character = piece.character.translate(self.table)
                if self.options.fold_width and result and result[-1].character + character in folding.COMPOSED:
                    character = folding.COMPOSED[result.pop().character + character]
                if character == "\n" and not self.is_unusual:
                    piece = _Piece("set", "(?:(?!))")
                elif character != piece.character:
                    piece = _Piece("literal", "", character)
            elif piece.kind == "set":
                piece = _Piece("set", self._set(piece.source))
            elif piece.kind == "edge":
                piece = _Piece("edge", _EDGES.get(piece.source, piece.source))
            result.append(piece)
        return result

    def _set(self, source: str) -> str:
        flags = self.flags | (regex.V1 if self.is_unusual and "V1" in self.text else 0)
        folded = source
        if self.table:
            folded = folding.folded_class(source, flags, self.options.fold_width, self.options.fold_kana)
        if self.is_unusual or not regex.match(folded, "\n", flags):
            return folded
        if folded in (r"\s", r"\W", r"\D"):
            return rf"[^{folded.swapcase()}\n]"
        if folded.startswith("[^") and folded[2] not in "]-":
            return rf"[^\n{folded[2:]}"
        return rf"(?:(?!\n){folded})"


def _check(text: str) -> None:
    try:
        patterns.compiled(Pattern(text, False, False, 0, len(text)))
    except QueryError as error:
        place = getattr(error.__context__, "pos", None)
        if place is None:
            raise
        raise QueryError(error.cause, min(place, len(text) - 1)) from None


def _pieces(text: str) -> Iterator[_Piece]:
    sets = _NESTED_SET if regex.search(r"\(\?\w*V1", text) else _FLAT_SET
    for match in regex.finditer(_PIECES.replace("SET", sets), text):
        if match["literal"] or match["coded"]:
            yield _Piece(
                "literal", match[0], codecs.decode(match[0], "unicode_escape") if match["coded"] else match[0][-1]
            )
        else:
            yield _Piece("set" if match["set"] else match.lastgroup or "", match[0])


def _numbered(pieces: list[_Piece]) -> list[_Piece]:
    names = [piece.source.strip("(?<>").removeprefix("P<") for piece in pieces]
    numbers: dict[str | int, str] = {}
    opened = {
        place: numbers.setdefault(names[place] or place, str(len(numbers) + 1))
        for place, piece in enumerate(pieces)
        if piece.kind == "group" and piece.source != "(?:"
    }
    written = {n: regex.findall(r"\w+", p.source)[-1] for n, p in enumerate(pieces) if p.kind == "reference"}
    referring = {place: numbers.get(name, name) for place, name in written.items()}
    groups = referring | {place: number for place, number in opened.items() if number in referring.values()}
    return [piece._replace(group=groups.get(place, "")) for place, piece in enumerate(pieces)]


def _resolved(chain: Chain) -> Chain:
    """Without brackets, and with each back-reference pointing at the steps of its group."""
    steps: list[Step] = []
    brackets: dict[str, tuple[int, ...]] = {}
    for step in chain:
        own = brackets.get(step.source, ())
        if step.kind is Kind.BRACKET:
            brackets[step.source] = (*own, len(steps))
        elif step.kind is Kind.SAME:
            steps.append(step._replace(group=own) if len(own) == 2 else Step(Kind.OPAQUE))
        else:
            steps.append(step)
    return tuple(steps)


def _choice(stack: list[_Piece]) -> list[Chain]:
    """Read alternatives off the end of the stack, up to and with their closing bracket."""
    finished: list[Chain] = []
    chains: list[list[Step]] = [[]]
    while stack and (piece := stack.pop())[:2] != ("sign", ")"):
        if piece.kind == "sign":
            finished += map(tuple, chains)
            chains = [[]]
            continue
        options = _item(piece, stack)
        if stack and stack[-1].kind == "repeat":
            options = _repeated(options, stack.pop().source)
        if len(options) > 1 and len(options) * len(chains) > _MOST_CHAINS:
            options = [(Step(Kind.OPAQUE),)]
        if len(options) > 1:
            chains = [[*chain, *option] for chain in chains for option in options]
        else:
            for chain in chains:
                chain += options[0]
    return [*finished, *map(tuple, chains)]


def _item(piece: _Piece, stack: list[_Piece]) -> list[Chain]:
    if piece.kind == "literal":
        return [(Step(Kind.LITERAL, piece.character),)]
    if piece.kind in ("set", "edge"):
        return [(Step(Kind.SET if piece.kind == "set" else Kind.EDGE, piece.source),)]
    if piece.kind == "reference" and piece.group:
        return [(Step(Kind.SAME, piece.group),)]
    if piece.kind in ("group", "look", "atomic"):
        inner, bracket = _choice(stack), Step(Kind.BRACKET, piece.group)
        if piece.kind == "group":
            return [(bracket, *chain, bracket) for chain in inner] if piece.group else inner
    return [(Step(Kind.LOOK if piece.kind == "look" else Kind.OPAQUE),)]


def _repeated(options: list[Chain], repeat: str) -> list[Chain]:
    plain = len(repeat) == 1 or repeat.endswith("}")
    counts = {"?": "0,1", "*": "0,", "+": "1,"}.get(repeat[0], repeat.strip("{}?+")).split(",")
    least, most = int(counts[0] or 0), min(int(counts[-1] or UNBOUNDED), UNBOUNDED)
    if not most:
        return [()]
    if len(options) == 1 and len(options[0]) == 1:
        step = options[0][0]
        if step.kind in (Kind.LITERAL, Kind.SET, Kind.SAME) and step.least == step.most == 1:
            if plain:
                return [(step._replace(least=least, most=most),)]
            return [(step, Step(Kind.OPAQUE)) if least else (Step(Kind.OPAQUE),)]
    if plain and (least, most) == (0, 1):
        return [*options, ()]
    return [(*option, Step(Kind.OPAQUE)) for option in options] if least else [(Step(Kind.OPAQUE),)]
