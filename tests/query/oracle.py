"""Generated queries, and a slow and obvious matcher for them that shares no code with the product."""

import re
import unicodedata

from hypothesis import strategies as st

VALUES = {"word": ["a", "b", "ab", "A", "é", "e", "猫"], "lemma": ["a", "b", "ab"], "upos": ["N", "V"]}
FEATS = ["_", "Number=Sing", "Case=Nom|Number=Plur"]
PATTERNS = {
    "word": ["a", "b", "a|b", "a.*", ".*b", "[ab]+", "e", ".", "猫", "zz", "(a|e)b?", "É"],
    "lemma": ["a", "ab|b"],
    "upos": ["N", "V", "N|V"],
    "Number": ["Sing", "Plur|_"],
}

tokens = st.fixed_dictionaries({n: st.sampled_from(v) for n, v in (VALUES | {"feats": FEATS}).items()})
sentences = st.lists(st.lists(tokens, min_size=1, max_size=7), min_size=1, max_size=8)


def conllu(corpus):
    blocks = []
    for number, sentence in enumerate(corpus):
        names = ["word", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc"]
        rows = ["\t".join([str(i), *(t.get(name, "_") for name in names)]) + "\n" for i, t in enumerate(sentence, 1)]
        blocks.append(f"# sent_id = s{number}\n{''.join(rows)}\n")
    return "".join(blocks)


ANCHOR = [{"word": "a", "lemma": "a", "upos": "N", "feats": "Number=Sing"}]
"""A sentence that gives the corpus every attribute."""


def conditions(labels):
    owners = st.sampled_from(labels)
    pattern = st.sampled_from(sorted(PATTERNS)).flatmap(
        lambda name: st.tuples(
            st.just("match"),
            st.tuples(owners, st.just(name)),
            st.sampled_from(["=", "!="]),
            st.sampled_from(PATTERNS[name]),
            st.sampled_from(["", "", "%c", "%d", "%cd"]),
        )
    )
    attribute = st.tuples(owners, st.sampled_from(["word", "lemma"]))
    same = st.tuples(st.just("same"), attribute, st.sampled_from(["=", "!="]), attribute)
    return st.recursive(
        st.one_of(pattern, pattern, pattern, same),
        lambda inner: st.tuples(st.just("!"), inner) | st.tuples(st.sampled_from("&|"), inner, inner),
        max_leaves=3,
    )


def nodes(labels, marks):
    token = st.tuples(st.just("token"), st.sampled_from(marks), st.none() | conditions(labels))
    bounds = st.sampled_from([(0, 1), (0, None), (1, None), (2, 2), (0, 2), (1, 3), (2, None)])
    return st.recursive(
        st.one_of(token, token, token, token, st.sampled_from([("<s>",), ("</s>",)])),
        lambda inner: st.one_of(
            st.tuples(st.just("chain"), st.lists(inner, min_size=2, max_size=4)),
            st.tuples(st.just("chain"), st.lists(inner, min_size=2, max_size=3)),
            st.tuples(st.just("choice"), st.lists(inner, min_size=2, max_size=2)),
            st.tuples(st.just("repeat"), inner, bounds),
        ),
        max_leaves=6,
    )


def written(node):
    kind = node[0]
    if kind == "token":
        return f"{node[1]}[{written(node[2]) if node[2] else ''}]"
    if kind in ("chain", "choice"):
        return "(" + (" " if kind == "chain" else " | ").join(map(written, node[1])) + ")"
    if kind == "repeat":
        least, most = node[2]
        sign = {(0, 1): "?", (0, None): "*", (1, None): "+"}.get(node[2], f"{{{least},{most or ''}}}")
        return f"({written(node[1])}){sign}"
    if kind == "match":
        return f'{_name(node[1])}{node[2]}"{node[3]}"{node[4]}'
    if kind == "same":
        return f"{_name(node[1])}{node[2]}{_name(node[3])}"
    if kind == "!":
        return f"!({written(node[1])})"
    return f"({written(node[1])} {kind} {written(node[2])})" if kind in "&|" else kind


def _name(attribute):
    return ".".join(filter(None, attribute))


def value_of(sentence, at, labels, attribute):
    label, name = attribute
    place = labels.get(label) if label else at
    if place is None:
        return None
    token = sentence[place]
    return token.get(name) or dict(p.split("=") for p in token["feats"].split("|") if p != "_").get(name, "_")


def _bare(text):
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def holds(condition, sentence, at, labels):
    kind = condition[0]
    if kind == "!":
        return not holds(condition[1], sentence, at, labels)
    if kind in "&|":
        return (all if kind == "&" else any)(holds(part, sentence, at, labels) for part in condition[1:])
    value = value_of(sentence, at, labels, condition[1])
    if kind == "same":
        other = value_of(sentence, at, labels, condition[3])
        return None not in (value, other) and (value == other) == (condition[2] == "=")
    if value is None:
        return False
    _, _, sign, pattern, flags = condition
    if "d" in flags:
        value, pattern = _bare(value), _bare(pattern)
    return bool(re.fullmatch(pattern, value, re.IGNORECASE if "c" in flags else 0)) == (sign == "=")


def ends(node, sentence, states):
    """From a set of (position, labels), every such state that the node can lead to."""
    kind = node[0]
    if kind in ("<s>", "</s>"):
        return {state for state in states if state[0] == (0 if kind == "<s>" else len(sentence))}
    if kind == "token":
        label = {"@": "target"}.get(node[1], node[1].rstrip(":"))
        return {
            (at + 1, frozenset((dict(labels) | ({label: at} if label else {})).items()))
            for at, labels in states
            if at < len(sentence) and (node[2] is None or holds(node[2], sentence, at, dict(labels)))
        }
    if kind == "chain":
        for part in node[1]:
            states = ends(part, sentence, states)
        return states
    if kind == "choice":
        return set().union(*(ends(option, sentence, states) for option in node[1]))
    least, most = node[2]
    found = set()
    for times in range((most or least + len(sentence) + 1) + 1):
        if times >= least:
            found |= states
        states = ends(node[1], sentence, states)
    return found


def can_be_empty(node):
    return any(at == 0 for at, _ in ends(node, [], {(0, frozenset())}))


def search(node, constraint, strategy, corpus):
    """Each hit as (sentence, start, end, target)."""
    hits = []
    for number, sentence in enumerate(corpus):
        found = []
        for start in range(len(sentence)):
            ways = [(end, dict(labels)) for end, labels in ends(node, sentence, {(start, frozenset())})]
            ways = [w for w in ways if not constraint or holds(constraint, sentence, None, w[1] | {"match": start})]
            if ways:
                end = (max if strategy == "longest" else min)(end for end, _ in ways)
                found.append((start, end, max(labels.get("target", start) for e, labels in ways if e == end)))
        beats = {
            "standard": lambda other, own: other[1] == own[1] and other[0] < own[0],
            "longest": lambda other, own: other[0] <= own[0] and own[1] <= other[1],
            "shortest": lambda other, own: own[0] <= other[0] and other[1] <= own[1],
            "traditional": lambda other, own: False,
        }[strategy]
        hits += [(number, *own) for own in found if not any(beats(other, own) for other in found if other != own)]
    return hits
