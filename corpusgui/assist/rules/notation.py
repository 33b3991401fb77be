"""The grammar as a text file."""

import json
import re
import zlib
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path

from corpusgui.assist.rules.grammar import (
    ANY,
    ATTRIBUTES,
    CHUNKS,
    COUNT,
    GAP,
    INSIDE,
    KINDS,
    LENGTH,
    LINKS,
    MAX_LENGTH,
    RUN,
    SLOTS,
    Bracket,
    Condition,
    Element,
    Grammar,
    Layer,
    Level,
    Pattern,
    Rule,
)
from corpusgui.base.errors import CorpusError, Malformed, unreadable
from corpusgui.base.files import check_place, writing_text
from corpusgui.base.language import tr
from corpusgui.base.wording import either, quoted

VERSION = 1
MAGIC = "corpusgui-rules"
GUIDE = """\
# NAME: [LABEL TAG TAG ...] if CONDITION and CONDITION ; support N precision PER-CENT
# Levels run in order. The longest match wins, and then the earliest rule. "off" before a name switches a rule off.
# L1 and R1 are the neighbours of a match. [LABEL~ ...] is underspecified: it may have more structure inside.
# A rule with -> marks how surely two neighbours belong together, and <run> TAG is a whole run of joined items."""
_SEAL = "# Checksum as learned, so that learning again never overwrites an edit: "
_QUOTED = r'"(?:[^"\\]|\\.)*"'
_TOKEN = re.compile(rf'(?:{_QUOTED}|[^\s\[\]{{}}";#])+|#.*|\S')
_PLAIN = re.compile(r'[^\s\[\]{}";#]*[^\s\[\]{}";#+*?~]')
_KEYWORDS = ("if", "->", ANY, GAP, RUN)
_FEATURES = {INSIDE, LENGTH, *(f"{slot}.{attribute}" for slot in SLOTS for attribute in ATTRIBUTES)}
_CHOICES = {"link": LINKS, LENGTH: tuple("123456789"), COUNT: tuple("012")}


def read_grammar(path: str | PathLike[str]) -> Grammar:
    return parse_grammar(read_text(path), str(path))


def read_text(path: str | PathLike[str]) -> str:
    """With the file's own line ends and byte order mark."""
    try:
        return Path(path).read_bytes().decode()
    except OSError as error:
        raise unreadable(path, error) from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise CorpusError(tr("{}, line {}: This is not UTF-8. Save the grammar as UTF-8.", path, line)) from None


def write_grammar(grammar: Grammar, path: str | PathLike[str], *, overwrite: bool = False) -> None:
    if not overwrite:
        check_replaceable(Path(path))
    with writing_text(Path(path)) as out:
        out.write(_sealed(grammar_text(grammar)))


def check_replaceable(path: Path) -> None:
    """Only a grammar that nobody has edited can be made again."""
    check_place(path)
    text = path.read_bytes().decode(errors="replace").replace("\r\n", "\n") if path.is_file() else ""
    if text and text != _sealed(text[: text.rfind(_SEAL)]):
        raise CorpusError(tr("{} has been edited, or is not a grammar. Choose another name, or use --force.", path))


def _sealed(text: str) -> str:
    return f"{text}{_SEAL}{zlib.crc32(text.encode()):08x}\n"


def lines_of(text: str) -> list[str]:
    return re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text)


def grammar_text(grammar: Grammar) -> str:
    layer = grammar.layer
    lines = [f"{MAGIC} {VERSION}", *[f"# {grammar.source}"] * bool(grammar.source), GUIDE]
    lines.append(f"layer {layer.kind} {_written(layer.name)}" if layer.name else f"layer {layer.kind}")
    lines.append(f"tags {_written(layer.tags)}{' morphemes' * layer.morphemes}")
    if layer.detail:
        lines.append(f"detail {_written(layer.detail)}")
    for level in grammar.levels:
        lines += ["", "level repeat" if level.repeat else "level", *map(rule_text, level.rules)]  # untranslated
    return "\n".join(lines) + "\n"


def rule_text(rule: Rule) -> str:
    text = f"{'' if rule.on else 'off '}{rule.name}: {structure_text(rule)}"
    if rule.conditions:
        text += f" if {context_text(rule)}"
    figures = [f"{name} {value}" for name in ("support", "precision") if (value := getattr(rule, name)) is not None]
    return f"{text} ; {' '.join(figures)}" if figures else text


def structure_text(rule: Rule) -> str:
    words = [(_written(symbol) if symbol else "") + repeat for symbol, repeat in rule.pattern]
    for place, (start, end, label) in reversed(list(enumerate(rule.structure))):
        words[start] = f"[{_written(label)}{'~' * (rule.underspecified and not place)} {words[start]}"
        words[end - 1] += "]"
    return " ".join([*words, "->", rule.link] if rule.link else words)


def context_text(rule: Rule) -> str:
    signs = {True: "in", False: "not in"}  # untranslated
    return " and ".join(
        f"{COUNT + _written(feature.removeprefix(COUNT)) if feature.startswith(COUNT) else feature}"
        f" {signs[wanted]} {{{' '.join(v if v in LINKS else _written(v) for v in values)}}}"
        for feature, values, wanted in rule.conditions
    )


def _written(value: str) -> str:
    return value if _PLAIN.fullmatch(value) and value not in _KEYWORDS else json.dumps(value, ensure_ascii=False)


def parse_grammar(text: str, name: str = tr("The grammar"), known: dict[str, Rule] | None = None) -> Grammar:
    """Raises a CorpusError that names the lines with mistakes. `known` remembers rules from one call to the next."""
    stripped = map(str.strip, lines_of(text.removeprefix("\ufeff")))
    lines = [(n, line) for n, line in enumerate(stripped, 1) if line and line[0] != "#"]
    first, head = (lines[0][0], _tokens(lines[0][1])) if lines else (1, [])
    if len(head) != 2 or head[0].lower() != MAGIC:
        raise CorpusError(
            tr("{}, line {}: This is not a grammar, which starts with “{} {}”.", name, first, MAGIC, VERSION)
        )
    if head[1] != str(VERSION):
        raise CorpusError(
            tr("{}, line {}: This corpusgui reads format {}, not {}.", name, first, VERSION, quoted(head[1]))
        )
    layer, known = Layer(""), {} if known is None else known
    levels, names, mistakes = list[tuple[list[Rule], bool]](), dict[str, int](), []
    for number, line in lines[1:]:
        try:
            words = [] if line in known else _tokens(line)
            keyword = words[0].lower() if words else ""
            if keyword == "level":
                if [word.lower() for word in words[1:]] not in ([], ["repeat"]):
                    raise Malformed(tr("Write “level” or “level repeat”."))
                levels.append(([], len(words) > 1))
            elif keyword in ("layer", "tags", "detail"):
                layer = _setting(layer, keyword, words[1:])
            else:
                rule = known[line] = known.get(line) or parse_rule(line)
                if names.setdefault(rule.name, number) != number:
                    raise Malformed(tr("Line {} already has a rule {}.", names[rule.name], quoted(rule.name)))
                if layer.kind == CHUNKS and len(rule.structure) > 1:
                    raise Malformed(tr("A chunk cannot hold another. Use one pair of brackets."))
                levels = levels or [([], False)]
                levels[-1][0].append(rule._replace(line=number))
        except Malformed as mistake:
            mistakes.append(tr("{}, line {}: {}", name, number, mistake.cause))
            if len(mistakes) == 10:
                break
    if not layer.kind and not mistakes:
        mistakes.append(tr("{}, line {}: A line such as “layer phrases” is missing.", name, first + 1))
    if mistakes:
        raise CorpusError("\n".join(mistakes))
    return Grammar(layer, tuple(Level(tuple(rules), repeat) for rules, repeat in levels))


def _setting(layer: Layer, keyword: str, words: list[str]) -> Layer:
    lower = [word.lower() for word in words]
    if keyword == "layer":
        if not words or lower[0] not in KINDS or len(words) != 1 + (lower[0] == CHUNKS):
            raise Malformed(tr("Write “layer chunks NAME”, “layer phrases” or “layer dependencies”."))
        return layer._replace(kind=lower[0], name=_value(words[1]) if words[1:] else "")
    if keyword == "tags" and words and lower[1:] in ([], ["morphemes"]):
        return layer._replace(tags=_value(words[0]), morphemes=len(words) > 1)
    if len(words) != 1:
        raise Malformed(tr("Write “{}” and one attribute, such as xpos.", keyword))
    return layer._replace(detail=_value(words[0]))


def parse_rule(line: str) -> Rule:
    words = _tokens(line)
    on = not words or words[0].lower() != "off"
    name, *words = words[not on :] or [""]
    if not re.fullmatch(r"[\w.-]+:", name):
        raise Malformed(tr("A rule starts with its name and a colon, as in “np1: [NP DT NN]”."))
    words, figures = _cut(words, ";")
    words, context = _cut(words, "if")
    words, link = _cut(words, "->")
    pattern, structure, underspecified = _structure(words)
    fixed = [element.repeat in ("", ANY) for element in pattern]
    if link is not None:
        if structure or fixed != [True, True] or len(link) != 1 or link[0] not in LINKS:
            raise Malformed(tr("A link rule has two tags, -> and one of {}.", ", ".join(LINKS)))
    elif not structure or structure[0][:2] != (0, len(pattern)):
        raise Malformed(tr("One pair of brackets must hold the whole pattern, as in [NP DT NN]."))
    elif len(pattern) > MAX_LENGTH:
        raise Malformed(tr("A pattern has at most {} tags.", MAX_LENGTH))
    elif any(element.repeat == RUN for element in (pattern[1:] if fixed == [False, True] else pattern)) or (
        pattern[0].repeat == RUN and not pattern[1].symbol
    ):
        raise Malformed(tr("{} goes before the one tag that ends the run, as in [NP {} NN].", RUN, RUN))
    elif not all(all(fixed[:start]) and all(fixed[end:]) for start, end, _ in structure) or any(
        all(e.repeat in ("*", "?", GAP) for e in pattern[start:end]) for start, end, _ in structure
    ):
        raise Malformed(tr("Every bracket must hold all the parts of varying length, and one that is not optional."))
    conditions = () if context is None else tuple(_conditions(iter(context)))
    marked = link[0] if link else ""
    return Rule(name[:-1], pattern, structure, marked, conditions, underspecified, *_figures(figures or []), on)


def _tokens(line: str) -> list[str]:
    return [word for word in _TOKEN.findall(line) if word[0] != "#"]


def _cut(words: list[str], mark: str) -> tuple[list[str], list[str] | None]:
    return (words[: words.index(mark)], words[words.index(mark) + 1 :]) if mark in words else (words, None)


def _value(word: str) -> str:
    if word and '"' not in word and word not in "[]{};":
        return word
    try:
        if word.startswith('"') and (value := str(json.loads(word))):
            return value
    except ValueError:
        pass
    raise Malformed(tr("A tag, label or word is expected, not {}. Put one with marks in double quotes.", quoted(word)))


def _structure(words: Iterable[str]) -> tuple[Pattern, tuple[Bracket, ...], bool]:
    pattern, brackets, opened, underspecified, rest = list[Element](), list[Bracket](), [], False, iter(words)
    for word in rest:
        if word == "[":
            label = next(rest, "")
            if label.endswith("~") and brackets:
                raise Malformed(tr("Only the outermost label can have ~."))
            underspecified |= label.endswith("~")
            opened.append(len(brackets))
            brackets.append((len(pattern), 0, _value(label.removesuffix("~"))))
        elif word == "]":
            if not opened:
                raise Malformed(tr("This ] closes nothing."))
            start, _, label = brackets[opened[-1]]
            if start == len(pattern):
                raise Malformed(tr("The bracket {} has a label but no tags.", quoted(label)))
            brackets[opened.pop()] = start, len(pattern), label
        elif word in (ANY, GAP, RUN):
            pattern.append(Element("", word))
        elif len(word) > 1 and word[-1] in "+*?":
            pattern.append(Element(_value(word[:-1]), word[-1]))
        else:
            pattern.append(Element(_value(word)))
    if opened:
        raise Malformed(tr("A ] is missing."))
    return tuple(pattern), tuple(brackets), underspecified


def _conditions(words: Iterator[str]) -> Iterator[Condition]:
    joint = "and"
    while joint == "and":
        feature = next(words, "")
        if feature.startswith(COUNT):
            feature = COUNT + _value(feature.removeprefix(COUNT))
        elif feature not in _FEATURES:
            raise Malformed(
                tr(
                    "There is no feature {}. Join one of {} to one of {}, as in R1.tag.",
                    quoted(feature),
                    ", ".join(SLOTS),
                    ", ".join(ATTRIBUTES),
                )
            )
        wanted = (word := next(words, "")) != "not"
        if (word if wanted else next(words, ""), next(words, "")) != ("in", "{"):
            raise Malformed(tr("Write “{} in {{…}}” or “{} not in {{…}}”.", feature, feature))
        values = []
        while (word := next(words, "")) != "}":
            if not word:
                raise Malformed(tr("A } is missing."))
            values.append(_value(word))
        kind = COUNT if feature.startswith(COUNT) else feature.rpartition(".")[2]
        if not values or not set(values) <= set(_CHOICES.get(kind, values)):
            raise Malformed(tr("{} needs {} in its braces.", feature, either(_CHOICES.get(kind, [tr("a value")]))))
        lowered = kind in ("word", "firstword", "ending")
        yield Condition(feature, tuple(value.lower() if lowered else value for value in values), wanted)
        joint = next(words, "")
    if joint:
        raise Malformed(tr("Conditions are joined by “and”, not {}.", quoted(joint)))


def _figures(words: list[str]) -> tuple[int | None, float | None]:
    match = re.fullmatch(r"(?:support (\d{1,12}))? ?(?:precision (\d+(?:\.\d+)?))?", " ".join(words))
    if not match or float(match[2] or 0) > 100:
        raise Malformed(tr("After ; come the figures, as in “support 120 precision 97.5”."))
    return int(match[1]) if match[1] else None, float(match[2]) if match[2] else None
