"""Saying in CoNLL-U's terms what a sentence of another format holds."""

from collections.abc import Sequence
from dataclasses import replace

from corpusgui.base.language import tr
from corpusgui.formats.base import left_over
from corpusgui.model import chunk_marks, features, text, trees
from corpusgui.model.features import ABSENT
from corpusgui.model.sentence import Sentence


def converted(sentence: Sentence, names: Sequence[str], dropped: set[str]) -> Sentence:
    """The sentence with as much as possible said in the columns of these names."""
    dropped |= left_over(sentence, (*names, "join", "meta", tr("multiwords"), "empty_nodes", "chunks"))
    columns = dict(sentence.columns)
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
    if joined or not (sentence.metadata("text") or any("SpaceAfter=No" in value for value in misc)):
        sentence = _with_spacing(sentence)
    for kind, nodes in (tr("multiwords"), sentence.multiwords), (tr("empty nodes"), sentence.empty_nodes):
        if any(name not in (*names, "join") for node in nodes for name, _ in node.attributes):
            dropped.add(tr("attributes of {}", kind))
    return sentence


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
