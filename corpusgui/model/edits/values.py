"""The attributes of a token."""

from collections.abc import Mapping

from corpusgui.base.errors import Refused
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.model import features, text
from corpusgui.model.edits import arcs, chunks, spacing
from corpusgui.model.edits.chunk_layers import chunk_at
from corpusgui.model.edits.guards import check_name, check_node, check_value, check_word, put, with_meta
from corpusgui.model.features import ABSENT, BUNDLES
from corpusgui.model.sentence import Sentence
from corpusgui.model.trees import Arc
from corpusgui.model.validity import is_joined


def set_attribute(sentence: Sentence, token: int, name: str, value: str) -> Sentence:
    """Set a token's attribute, or remove it with "" or "_".

    A name with a capital first letter is a single feature, in FEATS unless the sentence has it in
    MISC. `misc.Name` and `feats.Name` say which.
    """
    check_node(token, len(sentence), "token")
    check_value(value)
    check_name(name)
    name = sentence.resolve(name)
    if name == "word":
        return _set_word(sentence, token, value)
    value = value or ABSENT
    if name == "head":
        if value != ABSENT and not (value.isdecimal() and len(value) < 10):
            raise Refused(tr("A head is the number of a token, or 0 for the root, not {}.", quoted(value)))
        return arcs.set_head(sentence, token, None if value == ABSENT else int(value) - 1)
    if name == "deprel":
        return _set_relation(sentence, token, value)
    if name not in sentence.columns and (found := feature_named(sentence, name)):
        name, value = found[0], with_feature(sentence.stored(found[0])[token], found[1], value)
    after = put(sentence, token, {name: value})
    if name == "join" or (name == "misc" and is_joined(value) != is_joined(sentence.stored(name)[token])):
        if is_joined(value) and any(own.start <= token < own.end for own in sentence.multiwords):
            raise Refused(tr("SpaceAfter belongs on the multiword token, not on a word inside it."))
        return spacing.text_follows_marks(sentence, after)
    return after


def set_attributes(sentence: Sentence, token: int, values: Mapping[str, str]) -> Sentence:
    """Set several attributes of a token, as picking a lexicon entry does."""
    for name, value in values.items():
        sentence = set_attribute(sentence, token, name, value)
    return sentence


def feature_named(sentence: Sentence, name: str) -> tuple[str, str] | None:
    """The bundle and the feature that a name stands for, unless it is that of a column."""
    bundle, dot, feature = name.partition(".")
    if dot and bundle in BUNDLES:
        return bundle, feature
    home = "misc" if name == "SpaceAfter" else sentence.bundle_of(name)
    return (home or "feats", name) if home or name[:1].isupper() else None


def with_feature(bundle: str, feature: str, value: str) -> str:
    if not feature or "=" in feature or "|" in feature + value:
        raise Refused(tr("A feature is one name and one value, without a bar."))
    return features.put(bundle, feature, value)


def _set_word(sentence: Sentence, token: int, word: str) -> Sentence:
    check_word(word)
    old = sentence.metadata("text")
    after = put(sentence, token, {"word": word})
    # A word that is corrected to what the text already says leaves the text alone.
    if old and (place := text.locate(sentence, old, token)) and text.disagreement(after) is not None:
        after = with_meta(after, "text", old[: place[0]] + word + old[place[1] :])
    cuts = any(
        (span.start == token and span.trim[0] > 0) or (span.end - 1 == token and span.trim[1] > 0)
        for span in sentence.spans
    )
    if cuts and text.units(word) != text.units(sentence.words[token]):
        raise Refused(tr("A span begins or ends inside {}, so its length must stay.", quoted(sentence.words[token])))
    return after


def _set_relation(sentence: Sentence, token: int, relation: str) -> Sentence:
    if layer := sentence.arc_layer():
        number = chunk_at(layer, token)
        if number is None:
            raise Refused(tr("The dependencies of this sentence are between chunks, and this token is in none."))
        return chunks.set_chunk_relation(sentence, layer.name, number, relation)
    head = sentence.stored("head")[token]
    return arcs.with_arcs(sentence, {token: Arc(None if head == ABSENT else int(head) - 1, relation)})
