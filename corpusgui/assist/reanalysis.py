"""What an analyser would change in a sentence, as edits that can be accepted one by one."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby, pairwise
from typing import NamedTuple

from corpusgui.base.errors import Refused
from corpusgui.base.language import marked
from corpusgui.model import edits, text, trees
from corpusgui.model.alignment import Alignment, Difference, align
from corpusgui.model.change import compare_values
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import ROOT
from corpusgui.model.sentence import Sentence
from corpusgui.model.trees import Arc

_NOT_TAGS = ("word", "head", "deprel", "deps", "misc")
_CONJUGATION = ("ctype", "cform")
_ALWAYS = ("lemma", "upos", "xpos", "feats", *_CONJUGATION)
_MOST_ROUNDS = 8
_BAR = " | "


class Suggestion(NamedTuple):
    kind: str
    """Tokens, Tags, Chunks or Head."""
    tokens: range
    subject: str
    now: str
    proposed: str
    edit: Callable[[Sentence], Sentence]
    """For the very sentence that this was made for."""

    @property
    def key(self) -> tuple[str, str, str, str]:
        return self.kind, self.subject, self.now, self.proposed


def suggestions(sentence: Sentence, analysis: Sentence) -> list[Suggestion]:
    """Tokens first: tags, chunks and heads that rest on other tokens appear once those are accepted."""
    alignment, names = Alignment(sentence, analysis), tag_names(sentence, analysis)
    found: list[Suggestion] = []
    for (kind, tokens), group in groupby(alignment.differences(), lambda own: (own.kind, own.left)):
        differences = list(group)
        subject = _words(sentence, tokens)
        if kind == "value":
            changed = [own.name for own in differences if own.name in names]
            found += _tags(sentence, tokens.start, analysis, differences[0].right.start, changed)
        elif kind == "tokens":
            for _, _, right, _ in differences:
                if right or subject.strip():  # Analysers make no tokens of white space, but corpora may.
                    now, proposed = _listed(sentence, tokens), _listed(analysis, right)
                    edit = partial(retokenised, tokens=tokens, analysis=analysis, others=right)
                    found.append(Suggestion(marked("Tokens"), tokens, subject, now, proposed, edit))
        elif kind == "chunks":
            found += (_chunks(alignment, own) for own in differences)
        elif kind == "chunk arc" or "head" in sentence.columns:
            found += (head_taken(alignment, own) for own in differences)
    return found


def accepted(sentence: Sentence, analysis: Sentence, is_storable: Callable[[Sentence], bool] = bool) -> Sentence:
    """With all the suggestions, and those that they uncover, but for any that is refused or cannot be stored."""
    for _ in range(_MOST_ROUNDS):
        found, before = suggestions(sentence, analysis), sentence
        # Tokens and chunks are renumbered by their edits, so those go alone, and from the end.
        first = next((kind for kind in ("Tokens", "Chunks") if any(own.kind == kind for own in found)), None)
        for batch in [own for own in found if own.kind == first], [own for own in found if own.kind != "Tokens"]:
            for suggestion in reversed(batch):
                with suppress(Refused):
                    edited = suggestion.edit(sentence)
                    sentence = edited if is_storable(edited) else sentence
            if sentence != before:
                break
        else:
            break
    return sentence


def tag_names(sentence: Sentence, analysis: Sentence) -> list[str]:
    """The analyser's attributes that the sentence uses; all of them, if it has no tags yet."""
    is_bare = not any(sentence.has(name) for name in sentence.columns if name not in _NOT_TAGS)
    given = [n for n in analysis.columns if n not in _NOT_TAGS and (analysis.has(n) or n in _CONJUGATION)]
    # A sentence may have no verb, but one that has a column for readings and no reading does not want them.
    return [n for n in given if sentence.has(n) or (n in sentence.columns and n in _ALWAYS)] or given * is_bare


def retokenised(sentence: Sentence, tokens: range, analysis: Sentence, others: range | None = None) -> Sentence:
    """With some tokens of an analysis, and their tags, in the place of these. What stays a token keeps its arcs."""
    others = range(len(analysis)) if others is None else others
    words, start, names = analysis.words[others.start : others.stop], tokens.start, tag_names(sentence, analysis)
    if sentence.words[start : tokens.stop] != words:
        sentence = _with_words(sentence, tokens, analysis, others)
    for token, other in enumerate(others, start):
        sentence = edits.set_attributes(sentence, token, {name: analysis.columns[name][other] for name in names})
    return sentence


def _with_words(sentence: Sentence, tokens: range, analysis: Sentence, others: range) -> Sentence:
    start, end = tokens.start, tokens.stop
    for multiword in reversed(sentence.multiwords):
        if start <= multiword.start and multiword.end <= end:
            sentence = edits.join_tokens(sentence, multiword.start, multiword.end)
            end -= multiword.end - multiword.start - 1
    written = [own for own in text.written_words(analysis) if own[0] in others]
    wanted = [word for _, _, word in written]
    for own, other in reversed(align(sentence.words[start:end], wanted)):
        sentence = _respelled(sentence, start + own.start, start + own.stop, wanted[other.start : other.stop])
    for token, (first, last, word) in reversed(list(enumerate(written, start))):
        if last - first > 1:
            sentence = _respelled(sentence, token, token + 1, analysis.words[first:last])
            sentence = edits.make_multiword(sentence, token, token + last - first, word)
    return sentence


def _respelled(sentence: Sentence, start: int, end: int, words: Sequence[str]) -> Sentence:
    if sentence.words[start:end] == tuple(words):
        return sentence
    if not words:
        for token in reversed(range(start, end)):
            sentence = edits.delete_token(sentence, token)
        return sentence
    spaces = text.spaces_after(sentence)[start : end - 1]
    old = "".join(word + " " * space for word, space in zip(sentence.words[start:end], [*spaces, False], strict=False))
    if start == end:
        sentence = edits.insert_token(sentence, start, words[0])
    elif end - start > 1:
        sentence = edits.join_tokens(sentence, start, end)
    # Joining closes up the spaces, which the text must get back.
    whole = old if old.split() and "".join(old.split()) == "".join("".join(words).split()) else "".join(words)
    if sentence.words[start] != whole:
        sentence = edits.set_attribute(sentence, start, "word", whole)
    for token, word in enumerate(words[:-1], start):
        solid = [place + 1 for place, character in enumerate(sentence.words[token]) if not character.isspace()]
        sentence = edits.split_token(sentence, token, solid[len("".join(word.split())) - 1])
    return sentence


def _tags(sentence: Sentence, token: int, analysis: Sentence, other: int, names: list[str]) -> Iterator[Suggestion]:
    """A dictionary's entry is one suggestion. A tagger's attributes are predicted apart, so each is one."""
    # A word that is not in the dictionary has no lemma or reading there, which says nothing against the sentence's.
    names = [n for n in names if analysis.columns[n][other] != ABSENT or n in ("feats", *_CONJUGATION)]
    for group in [[name] for name in names] if analysis.has("upos") else filter(None, [names]):
        values = {name: analysis.columns[name][other] for name in group}
        changes = [
            change
            for name in sorted(group, key=lambda name: name != "xpos")
            for change in compare_values(token, name, sentence.stored(name)[token], values[name])
        ]
        now, proposed = (", ".join(f"{own.name} {own[side]}" for own in changes) for side in (2, 3))
        edit = partial(edits.set_attributes, token=token, values=values)
        yield Suggestion(marked("Tags"), range(token, token + 1), sentence.words[token], now, proposed, edit)


def _chunks(alignment: Alignment, difference: Difference) -> Suggestion:
    sentence, (_, tokens, others, name) = alignment.left, difference
    own = _edges(sentence, name, tokens)
    wanted = [alignment.edges[edge] for edge in _edges(alignment.right, name, others)]

    def edit(sentence: Sentence) -> Sentence:
        for edge in sorted(set(wanted) - set(own)):
            sentence = edits.split_chunk(sentence, name, edge)
        for edge in sorted(set(own) - set(wanted)):
            layer = sentence.layer(name)
            ending = [n for n, chunk in enumerate(layer.chunks if layer else ()) if chunk.end == edge]
            sentence = edits.join_chunks(sentence, name, ending[0]) if ending else sentence
        return sentence

    now, proposed = (_BAR.join(_words(sentence, range(*run)) for run in pairwise(edges)) for edges in (own, wanted))
    return Suggestion(marked("Chunks"), tokens, _words(sentence, tokens), now, proposed, edit)


def _edges(sentence: Sentence, name: str, tokens: range) -> list[int]:
    layer = sentence.layer(name)
    edges = {edge for chunk in (layer.chunks if layer else ()) for edge in chunk[:2]}
    return sorted({tokens.start, tokens.stop, *edges.intersection(tokens)})


def head_taken(alignment: Alignment, difference: Difference) -> Suggestion:
    sentence, tokens, arc = alignment.left, difference.left, alignment.arc(difference)
    assert arc and arc.head is not None
    layer, theirs, head = sentence.layer(difference.name), alignment.right.layer(difference.name), arc.head
    nodes = trees.nodes_of(sentence, layer)
    node = nodes.index(tokens)
    old = trees.arcs_of(sentence, layer)[node]
    relation = old.relation if theirs and not theirs.has_arcs else arc.relation

    def edit(sentence: Sentence) -> Sentence:
        if layer:
            attached = edits.attach_chunk(sentence, layer.name, node, head)
            return edits.set_chunk_relation(attached, layer.name, node, relation)
        return edits.set_attribute(edits.attach(sentence, node, head), node, "deprel", relation)

    def shown(own: Arc) -> str:
        if own.head is None or not ROOT <= own.head < len(nodes):
            return ABSENT
        return "root" if own.head == ROOT else f"{own.relation} → {_words(sentence, nodes[own.head])} ({own.head + 1})"

    return Suggestion(marked("Head"), tokens, _words(sentence, tokens), shown(old), shown(Arc(head, relation)), edit)


def _words(sentence: Sentence, tokens: range) -> str:
    return text.words_in(sentence, tokens.start, tokens.stop)


def _listed(sentence: Sentence, tokens: range) -> str:
    return _BAR.join(sentence.words[tokens.start : tokens.stop])
