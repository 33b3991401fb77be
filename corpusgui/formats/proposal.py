"""Proposing a mapping for XML that no preset fits, from what its elements and values are like."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from statistics import median
from typing import Any

from corpusgui.base.errors import CorpusError
from corpusgui.base.language import tr
from corpusgui.formats import survey as measures
from corpusgui.formats.mapping import RESERVED
from corpusgui.formats.proposal_layers import Layers, best
from corpusgui.formats.survey import Fields, Survey, hint, name_of, present, share
from corpusgui.formats.xmlpaths import Values
from corpusgui.formats.xmlscan import Element, local_name

Table = dict[str, Any]
_FINAL = re.compile("[.!?。！？؟।]+")
_USUAL_LENGTH = 15
_ORDER = (
    "root",
    "rootless",
    "document",
    "document_id",
    "sentence",
    "sentence_id",
    "text",
    "token",
    "id",
    "first_id",
    "word",
)


def propose(survey: Survey, token: str = "", sentence: str = "") -> Table:
    """The table for [mapping]. `token` and `sentence` fix those choices."""
    token, word = _token(survey, token)
    tokens = survey.select(token)
    sentence = sentence or _sentence(survey, tokens, survey.fields(tokens)[word])
    groups: dict[Element, list[Element]] = {}
    for element in tokens:
        if above := [e for e in element.iterancestors() if local_name(e.tag) in sentence.split("|")]:
            groups.setdefault(above[-1], []).append(element)
    if not groups:
        raise CorpusError(tr("No <{}> lies inside a <{}>.", token, sentence))
    table: Table = {"sentence": sentence, "token": token, "word": word}
    layers = Layers(survey, table, groups)
    free = {path: values for path, values in layers.fields.items() if path != word}
    words = layers.fields[word]
    table |= _surroundings(survey, layers.groups, layers.split(words))
    layers.propose(free)
    _columns(table, words, free, layers)
    return {
        name: table[name]
        for name in (*_ORDER, *sorted(table, key=lambda name: isinstance(table[name], dict | list)))
        if name in table
    }


def _token(survey: Survey, given: str) -> tuple[str, str]:
    """The element that repeats and holds one word, and where that is."""
    found: dict[str, tuple[float, str, set[str]]] = {}
    single: set[str] = set()
    groups = {given: survey.select(given)} if given else survey.elements
    for name, elements in sorted(groups.items(), key=lambda item: -len(item[1]))[:40]:
        fields = survey.fields(elements[:1000]) if elements else {}
        scores = {path: measures.wordiness(values) * _word_weight(path) for path, values in fields.items()}
        if scores and (given or max(scores.values()) > 0.05):
            likeliest = max(scores, key=scores.__getitem__)
            twins = [
                p
                for p in scores
                if scores[p] > scores[likeliest] / 2 and measures.likeness(fields[likeliest], fields[p]) > 0.4
            ]
            word = max(twins or [likeliest], key=lambda path: _word_weight(path) * _forms(fields[path]))
            if len({e.getparent() for e in elements}) > 0.93 * len(elements) or _are_fields(elements[:1000]):
                single.add(name)
            weight = len(elements) ** 0.4 * (1 + hint("token", name)) * (0.1 if name in single else 1)
            found[name] = scores[word] * weight, word, set(present(fields[word]))
    if not found:
        raise CorpusError(
            tr("No <{}> holds a value.", given) if given else tr("No element in this XML looks as if it held one word.")
        )

    def score(name: str) -> float:
        own, _, words = found[name]
        first = groups[name][0]
        above = {local_name(element.tag) for element in first.iterancestors()}
        for other, (weight, path, known) in found.items():
            if (
                other not in {name, *single}
                and weight > own / 4
                and survey.order[groups[other][0]] < survey.order[first]
            ):
                # Arcs and spans repeat words that came earlier, and morphemes are parts of a word that is spelled out.
                is_spelled = "@" not in path.rpartition("/")[2] or hint("word", path)
                if is_spelled if other in above else share(word in known for word in words) > 0.8:
                    return own / 5
        return own

    name = max(found, key=score)
    word = found[name][1]
    return given or _with_kin(survey, name, word), word


def _word_weight(path: str) -> float:
    return (
        1.6
        if path == "." or hint("word", path)
        else 0.6
        if any(hint(role, path) for role in ("lemma", "tag", "relation", "label"))
        else 1
    )


def _forms(values: Values) -> int:
    """A word has more forms than its lemma, which may also list morphemes."""
    return len({value for value in present(values) if "+" not in value})


def _are_fields(elements: Sequence[Element]) -> bool:
    key = measures.naming_attribute(elements)
    return bool(key) and not any(element.get(key, "").isupper() for element in elements)


def _with_kin(survey: Survey, name: str, word: str) -> str:
    """Punctuation often has an element of its own, and the nodes of a tree often share one with its leaves."""
    elements = survey.elements[name]
    wordless = [e for e, value in zip(elements, survey.fields(elements).get(word, ()), strict=False) if value is None]
    if word.startswith("@") and any(e.find(".//{*}" + name) is not None for e in wordless):
        return f"{name}[{word}]"
    parents = {local_name(parent.tag) for element in elements if (parent := element.getparent()) is not None}
    names = [name]
    for other, own in survey.elements.items():
        beside = share((parent := e.getparent()) is not None and local_name(parent.tag) in parents for e in own)
        if other != name and beside > 0.9 and all(e.find(".//{*}" + name) is None for e in own):
            values = survey.fields(own).get(word, [None])
            is_between = any(e.getprevious() is not None and local_name(e.getprevious().tag) == name for e in own)  # type: ignore[union-attr]
            is_text = word == "." or share(v and not any(map(str.isalnum, v)) for v in values) > 0.5
            if is_between and is_text and share(v and len(v) < 25 and " " not in v for v in values) > 0.9:
                names.append(other)
    return "|".join(names)


def _sentence(survey: Survey, tokens: Sequence[Element], words: Values) -> str:
    """The element around the tokens that has a sentence's length, and ends where the final punctuation is."""
    inside: dict[str, dict[Element, list[str]]] = {}
    own_names = {local_name(token.tag) for token in tokens}
    for token, word in zip(tokens, words, strict=True):
        for name, element in {local_name(e.tag): e for e in token.iterancestors() if e is not survey.top}.items():
            if name not in own_names:
                inside.setdefault(name, {}).setdefault(element, []).append(word or "")
    if not inside:
        raise CorpusError(tr("The words of this XML are in no element that could be a sentence."))
    finals = sum(bool(_FINAL.fullmatch(word or "")) for word in words)

    def score(name: str) -> tuple[float, float]:
        runs = list(inside[name].values())
        ended = sum(any(map(_FINAL.fullmatch, run[-2:])) for run in runs)
        length = abs(math.log(median(map(len, runs)) / _USUAL_LENGTH))
        fit = 6 * sum(map(len, runs)) / len(tokens) - length + 4 * ended**2 / (len(runs) * max(finals, ended, 1))
        first = next(iter(inside[name]))
        depth = len(list(first.iterancestors()))
        # Of several that hold the same tokens, the outermost also holds what is said about them.
        has_more = len(runs) > 1 or len({child.tag for child in first}) > 1
        return round(fit + 2 * hint("sentence", name) - 1.5 * (len(runs) == 1), 1), -depth if has_more else depth - 1000

    return max(inside, key=score)


def _surroundings(survey: Survey, groups: dict[Element, list[Element]], words: Sequence[Values]) -> Table:
    sentences, tops = list(groups), list(survey.top.iterchildren("*"))
    table: Table = {"rootless": True} if len(tops) > 1 else {"root": local_name(tops[0].tag)}
    fields = survey.fields(sentences)
    spelled = ["".join(filter(None, own)) for own in words]
    table["text"] = best(
        {p: v for p, v in fields.items() if p != "." and "/" not in p and len(spelled[0]) > len(words[0][0] or "")},
        lambda _, values: (
            share("".join((v or "").split()) == text for v, text in zip(values, spelled, strict=True)) - 0.5
        ),
    )
    table["sentence_id"] = _identifier(fields, table["text"])
    above = Counter(local_name(e.tag) for e in {e for s in sentences for e in s.iterancestors()} if e is not survey.top)
    levels = [name for name in (local_name(e.tag) for e in sentences[0].iterancestors()) if name in above]
    own = {name: survey.fields(survey.elements[name]) for name in levels if name in survey.elements}
    speakers = {name: path for name, fields in own.items() for path in fields if hint("speaker", path)}
    ids = {name: _identifier(fields) for name, fields in own.items() if name not in speakers and name != "p"}
    candidates = [
        name for name in ids if name != local_name(sentences[0].tag) and (ids[name] or hint("document", name))
    ]
    if candidates:
        name = max(
            candidates,
            key=lambda n: (
                hint("document", n) and above[n] > 1,
                hint("document", n),
                above[n] > 1 and above[n] * 8 < len(sentences),
                bool(ids[n]),
                above[n] > 1,
                levels.index(n),
            ),
        )
        table["document"], table["document_id"] = name, ids[name]
        table["metadata"] = {
            name_of(p).lower(): p for p in own[name] if re.fullmatch("title|author|date|genre", p, re.IGNORECASE)
        }
    if speakers:
        table["inherited"] = {"speaker": "/".join(next(iter(speakers.items())))}
    return {name: value for name, value in table.items() if value}


def _identifier(fields: Fields, but: str = "") -> str:
    def score(path: str, values: Values) -> float:
        is_name = all(v and " " not in v for v in values) and path != but and path != "." and "/" not in path
        distinct = len(set(values)) / len(values)
        named = hint("id", path) or name_of(path).lower().endswith(("id", "name"))
        return (
            is_name * (named + distinct * (path[0] == "@") - 0.99 - 0.5 * (len(values) == 1 and not named))
            if distinct > 0.3
            else 0
        )

    return best(fields, score)


def _columns(table: Table, words: Values, free: Fields, layers: Layers) -> None:
    """The lemma is like the word, the relation goes with the head, and the tag goes with the word."""

    def take(role: str, score: Callable[[str, Values], float]) -> None:
        if path := best(free, score):
            table[role] = path
            del free[path]

    def usual(values: Values) -> bool:
        return len(present(values)) > len(values) / 2 and measures.is_label(values)

    take(
        "features", lambda _, values: share((v or "").count(",") >= 5 and not (v or "").isascii() for v in values) - 0.9
    )
    take(
        "lemma", lambda p, values: measures.likeness(words, values) + hint("lemma", p) - 0.35 if present(values) else 0
    )
    if table.get("head") and (directions := layers.directions()):
        # A few sentences cannot tell a relation from a tag, but the relation mostly stands straight after the head.
        nearness = {path: 0.01 + 0.05 * (earlier == table["head"]) for earlier, path in pairwise(layers.fields)}
        take(
            "relation",
            lambda p, v: (
                usual(v)
                * (2 * hint("relation", p) - 2 * hint("tag", p) + _telling(directions, v) + nearness.get(p, 0.01))
            ),
        )
    if "features" not in table:
        take(
            "tag",
            lambda p, v: (
                (usual(v) or (hint("tag", p) and not all(map(measures.is_number, present(v)))))
                * (
                    2 * hint("tag", p)
                    + ("pos" in p.lower())
                    + measures.predictability(words, v) * min(len(set(v)), 12) / 12
                )
            ),
        )
    take(
        "empty",
        lambda p, v: (
            p[0] == "@"
            and 0 < share(v) < 0.5
            and (hint("empty", p) or all((w is None) == bool(x) for w, x in zip(words, v, strict=True)))
        ),
    )
    if "empty" in table:
        table["empty_mark"] = present(layers.fields[table["empty"]])[0]
    blanks = Counter(
        v
        for role in ("lemma", "tag", "head", "relation")
        for v, word in zip(layers.fields.get(table.get(role, ""), ()), words, strict=False)
        if v in ("", "--") and v != word
    )
    if blanks:
        table["absent"] = blanks.most_common(1)[0][0]
    if table["word"] == "." and 0.3 < share((token.text or "").endswith(" ") for token in layers.tokens) < 1:
        table["inner_spaces"] = True
    attributes = {
        _attribute_name(path): path
        for path in reversed(list(free))
        if path[0] not in "@."
        and ("/" not in path or share(free[path]) > 0.5)
        and not any(name_of(path) == name_of(table.get(r, "")) for r in ("word", "lemma", "tag"))
    }
    if attributes := {
        name: path for name, path in reversed(attributes.items()) if name not in {*RESERVED, "lemma", "xpos"}
    }:
        table["attributes"] = attributes


def _telling(directions: Iterable[int], values: Values) -> float:
    """How well a label tells the roots, and the side that the head is on."""
    own = list(directions)
    roots = {value for value, direction in zip(values, own, strict=True) if not direction}
    marked = share(not direction for value, direction in zip(values, own, strict=True) if value in roots)
    return marked + measures.predictability(values, list(map(str, own))) / 2


def _attribute_name(path: str) -> str:
    return re.sub(r"\W", "_", name_of(path).lower())
