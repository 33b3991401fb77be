"""Constituents that a corpus lacks, for the review queue."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial

from corpusgui.assist.rules import treebank
from corpusgui.assist.rules.grammar import CHUNKS, PHRASES, Bracket, Grammar, Layer
from corpusgui.assist.rules.notation import structure_text
from corpusgui.assist.rules.parser import Constituent
from corpusgui.assist.rules.scoring import numbers_of, parsed, verdicts
from corpusgui.assist.suggestions import Suggestion
from corpusgui.base.errors import Refused
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.corpus.readable import Readable, Scope
from corpusgui.model import edits, trees
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import WRAPPERS
from corpusgui.model.sentence import Sentence

PRECISE = 95.0
_EXAMPLES, _WORDS_SHOWN = 3, 6
Edit = Callable[[Sentence], Sentence]


def suggestions(
    grammar: Grammar, corpus: Readable, *, within: Scope = (), progress: Progress | None = None
) -> list[Suggestion]:
    """Every constituent that the rules build and the corpus lacks, in corpus order."""
    return _found(grammar, corpus, within, progress or Progress(), None)


def exceptions(
    grammar: Grammar,
    corpus: Readable,
    precision: float = PRECISE,
    *,
    within: Scope = (),
    progress: Progress | None = None,
) -> list[Suggestion]:
    """Where annotated sentences break rules of at least this precision, the most precise first."""
    return sorted(_found(grammar, corpus, within, progress or Progress(), precision), key=lambda own: -own.score)


def _found(
    grammar: Grammar, corpus: Readable, within: Scope, progress: Progress, least: float | None
) -> list[Suggestion]:
    layer, pending = grammar.layer, []
    examples, tallies = defaultdict[str, list[tuple[int, int]]](list), defaultdict[str, list[int]](lambda: [0, 0])
    for number, sentence, constituents in parsed(grammar, corpus.view, numbers_of(corpus, within), progress):
        gold, is_annotated = treebank.brackets(sentence, layer), treebank.has(sentence, layer)
        for place, (own, right) in enumerate(zip(constituents, verdicts(constituents, gold), strict=True)):
            tallies[own.rule.name][right] += is_annotated
            if right and len(examples[own.rule.name]) < _EXAMPLES:
                examples[own.rule.name].append((number, own.start))
            is_wanted = not right and (is_annotated or least is None)
            if is_wanted and (edit := _edit(sentence, layer, constituents, place)):
                pending.append((number, own, edit, *_described(sentence, layer, own, gold)))
    found = []
    for number, own, edit, current, proposed in pending:
        rule, (wrong, borne) = own.rule, tallies[own.rule.name]
        # A rule that was written or changed by hand has no figure of its own.
        precision = 100 * (borne + 1) / (borne + wrong + 2) if rule.precision is None else rule.precision
        if precision >= (least or 0):
            reason = tr("Rule {}: {}, precision {:.1f}%", rule.name, structure_text(rule), precision)
            what = layer.name or "phrase", current, proposed, precision / 100, reason, tuple(examples[rule.name])
            found.append(Suggestion(number, own.start, *what, edit))
    return found


def _described(sentence: Sentence, layer: Layer, own: Constituent, gold: Sequence[Bracket]) -> tuple[str, str]:
    """The brackets that are in the way, and the new one."""

    def shown(start: int, end: int, label: str) -> str:
        words = sentence.words[start:end]
        words = words if len(words) <= _WORDS_SHOWN else (*words[:3], "…", *words[-2:])
        return f"[{' '.join(filter(None, (layer.stored(label), *words)))}]"

    touched = [(s, e, label) for s, e, label in gold if s < own.end and own.start < e]
    if layer.kind != CHUNKS:
        touched = [
            b
            for b in touched
            if b[:2] == own[:2] or b[0] < own.start < b[1] < own.end or own.start < b[0] < own.end < b[1]
        ]
    return " ".join(shown(*bracket) for bracket in touched[:3]) or ABSENT, shown(*own[:3])


def _edit(sentence: Sentence, layer: Layer, constituents: Sequence[Constituent], place: int) -> Edit | None:
    start, end, label = constituents[place][:3]
    if layer.kind == CHUNKS:
        return partial(edits.add_chunk, layer=layer.name, start=start, end=end, label=layer.stored(label))
    if layer.kind == PHRASES:
        same = [(n, own.label) for n, own in enumerate(constituents) if own[:2] == (start, end)]
        above, below = [own for n, own in same if n < place], [own for n, own in same if n > place]
        return partial(_with_phrase, start, end, label, above, below)
    inside = [own for own in constituents[place + 1 :] if own.start < end]
    daughters = [t for t in range(start, end) if not any(own.start <= t < own.end for own in inside)]
    tags, heads = sentence.column("pos"), treebank.heads_of(sentence)
    fitting = [t for t in daughters if treebank.head_label(tags[t]) == label]
    leaving = [t for t in fitting if (head := heads[t]) is None or not start <= head < end]
    # The label names the head only by its tag. Where that fits several words, there is nothing definite to propose.
    chosen = fitting if len(fitting) == 1 else leaving
    if len(chosen) != 1 or sentence.arc_layer():
        return None
    return partial(_with_subtree, start, end, chosen[0], [own[:2] for own in inside])


def _with_phrase(
    start: int, end: int, label: str, above: Sequence[str], below: Sequence[str], sentence: Sentence
) -> Sentence:
    """`above` and `below` are the labels that the rules put over the same tokens. Any other there is replaced."""
    same = {
        treebank.category(sentence.phrases[node].label): node
        for first, last, node in treebank.phrase_extents(sentence)
        if (first, last) == (start, end) and sentence.phrases[node].label not in WRAPPERS
    }
    if label in same:
        raise Refused(tr("That phrase is there already."))
    for old, node in same.items():
        if old not in (*above, *below):
            return edits.set_phrase_label(sentence, node, label + sentence.phrases[node].label.removeprefix(old))
    if lower := [same[own] for own in below if own in same]:
        return edits.group_phrase(sentence, (), lower[:1], label)
    return edits.group_phrase(sentence, range(start, end), (), label)


def _with_subtree(start: int, end: int, head: int, inner: Sequence[tuple[int, int]], sentence: Sentence) -> Sentence:
    """Make these tokens all that hangs from `head`, changing as few arcs as that allows."""
    heads = sentence.heads
    tops = [t for t in range(start, end) if (own := heads[t]) is None or not start <= own < end]
    outer = heads[head] if head in tops else next((heads[t] for t in tops if heads[t] is not None), None)
    if outer is not None and not (outer >= 0 and any(trees.dominates(heads, t, outer) for t in range(start, end))):
        sentence = sentence if outer == heads[head] else edits.set_head(sentence, head, outer)
    elif head not in tops or outer is not None:
        raise Refused(tr("The words around this phrase depend on it. Correct the arcs by hand."))
    for token in tops:
        if token != head and (heads[token] is not None or not any(s <= token < e for s, e in inner)):
            sentence = edits.set_head(sentence, token, head)
    for token, own in enumerate(heads):
        if own is not None and start <= own < end and not start <= token < end:
            if outer is None or outer < 0:
                raise Refused(tr("The words around this phrase depend on it. Correct the arcs by hand."))
            sentence = edits.set_head(sentence, token, outer)
    return sentence
