"""Saying in CoNLL-U's terms what a sentence of another format holds."""

import re
from collections.abc import Sequence
from dataclasses import replace

from corpusgui.base.language import tr
from corpusgui.formats.base import left_over
from corpusgui.model import chunk_marks, enhanced, features, text, trees
from corpusgui.model.features import ABSENT
from corpusgui.model.sentence import Sentence

_SPACE = "␣"
_UNFIT = {
    **dict.fromkeys(("word", "lemma"), re.compile(r"[^\S\t\n\r](?:(?<![^\0\s].)|(?![^\0\s]))")),
    **dict.fromkeys(("upos", "xpos", "feats", "deprel"), re.compile(r"[^\S\t\n\r]")),
}
"""A word or a lemma may have single spaces inside it. Tabs and line ends are for the writer to report."""


def converted(sentence: Sentence, names: Sequence[str], dropped: set[str]) -> Sentence:
    """The sentence with as much as possible said in the columns of these names."""
    foreign = left_over(sentence, (*names, "join", "meta", "multiwords", "empty_nodes", "chunks"))
    dropped |= foreign
    columns, was_conllu = dict(sentence.columns), sentence.columns.keys() >= set(names)
    arc_layer = sentence.arc_layer()
    if arc_layer:
        arcs = trees.token_arcs_from_chunks(sentence, arc_layer)
        columns["head"] = tuple(ABSENT if head is None else str(head + 1) for head, _ in arcs)
        columns["deprel"] = tuple(relation or ABSENT for _, relation in arcs)
    for layer in sentence.chunks:
        if layer.name not in chunk_marks.MARKS:
            dropped.add(tr("the chunk layer {}", layer.name))
            continue
        if layer.has_arcs and layer is not arc_layer:
            dropped.add(tr("dependencies between chunks"))
        if layer.name == chunk_marks.BUNSETSU and any(chunk.label for chunk in layer.chunks):
            dropped.add(tr("chunk labels"))
        if any(chunk.attributes for chunk in layer.chunks):
            dropped.add(tr("chunk attributes"))
    misc = sentence.stored("misc")
    if sentence.chunks:
        misc = tuple(chunk_marks.into_misc(misc, sentence.chunks))
    sentence = replace(sentence, columns={**columns, "misc": misc})
    joined = sentence.has("join") or any("join" in dict(multiword.attributes) for multiword in sentence.multiwords)
    # What may have come from CoNLL-U by way of the native XML goes back as it was, even if it lacks SpaceAfter.
    is_foreign = foreign or any(layer.has_arcs or layer.name not in chunk_marks.MARKS for layer in sentence.chunks)
    is_marked = any("SpaceAfter=No" in value for value in misc)
    if joined or not (is_marked or (sentence.metadata("text") and not is_foreign)):
        sentence = _with_spacing(sentence)
    if not was_conllu:
        sentence = _with_visible_spaces(sentence, dropped)
    for kind, nodes in (tr("multiwords"), sentence.multiwords), (tr("empty nodes"), sentence.empty_nodes):
        if any(name not in (*names, "join") for node in nodes for name, _ in node.attributes):
            dropped.add(tr("attributes of {}", kind))
    return sentence


def completed(sentence: Sentence, ids: set[str], dropped: set[str]) -> Sentence:
    """With what UD asks for and the sentence implies. `ids` collects those that are taken."""
    wanted = "_".join(sentence.id.split()) or str(len(ids) + 1)
    name = f"{wanted}-{len(ids) + 1}" if wanted in ids else wanted
    ids.add(name)
    if sentence.id not in ("", name):
        dropped.add(tr("sentence ids that repeat or hold a space (they are renamed)"))
    sentence = _with_spacing(_with_entry(sentence, "sent_id", name))
    sentence = _with_entry(sentence, "text", text.text_of(sentence))
    if sentence.has("feats"):
        sentence = replace(
            sentence, columns={**sentence.columns, "feats": tuple(map(_sorted, sentence.stored("feats")))}
        )
    return enhanced.connected(sentence) if sentence.has("deps") else sentence


def _sorted(feats: str) -> str:
    """Other notations than Name=Value may depend on their order."""
    items = feats.split("|")
    return "|".join(sorted(items, key=str.lower)) if all("=" in item for item in items) else feats


def _with_entry(sentence: Sentence, name: str, value: str) -> Sentence:
    meta = sentence.meta if name in dict(sentence.meta) else (*sentence.meta, (name, value))
    return replace(sentence, meta=tuple((key, value if key == name else old) for key, old in meta))


def _with_visible_spaces(sentence: Sentence, dropped: set[str]) -> Sentence:
    """A token that is just a space stays a token, so that the others keep their numbers and their heads."""
    changed = {
        name: column
        for name, unfit in _UNFIT.items()
        if unfit.search("\0".join(old := sentence.stored(name)))
        and (column := tuple(unfit.sub(_SPACE, value) for value in old)) != old
    }
    if not changed:
        return sentence
    dropped.add(tr("spaces in values (written {})", _SPACE))
    if "word" not in changed or not sentence.metadata("text"):
        return replace(sentence, columns={**sentence.columns, **changed})
    spaced = _with_spacing(sentence)
    spaced = replace(spaced, columns={**spaced.columns, **changed})
    return _with_entry(spaced, "text", text.spelled(_with_entry(spaced, "text", "")))


def _with_spacing(sentence: Sentence) -> Sentence:
    """Say with SpaceAfter and the text what TEI's `join` says, or the script implies."""
    spaces = text.spaces_after(sentence)
    if all(spaces):
        return sentence
    misc = list(sentence.stored("misc"))
    multiwords = {multiword.start: multiword for multiword in sentence.multiwords}
    for start, end, _ in text.written_words(sentence):
        if spaces[end - 1]:
            continue
        if multiword := multiwords.get(start):
            marks = dict(multiword.attributes)
            marks["misc"] = features.put(marks.get("misc", ABSENT), "SpaceAfter", "No")
            multiwords[start] = multiword._replace(attributes=tuple(marks.items()))
        else:
            misc[start] = features.put(misc[start], "SpaceAfter", "No")
    meta = sentence.meta if sentence.metadata("text") else (*sentence.meta, ("text", text.text_of(sentence)))
    columns = {**sentence.columns, "misc": tuple(misc)}
    return replace(sentence, columns=columns, meta=meta, multiwords=tuple(multiwords.values()))
