"""What differs between two versions of some sentences, in words, and the one made to say what the other says."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial, reduce
from itertools import accumulate, repeat
from typing import NamedTuple

from corpusgui.assist import reanalysis
from corpusgui.base.errors import Refused
from corpusgui.base.language import tr
from corpusgui.base.wording import kind_name
from corpusgui.model import edits, enhanced, features, text, trees
from corpusgui.model.alignment import Alignment, Difference
from corpusgui.model.change import compare_values
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import ROOT, ChunkLayer, Multiword, with_pair
from corpusgui.model.sentence import LAYERS, Sentence
from corpusgui.model.sequences import part

Run = Sequence[Sentence]
MISC = "misc."  # untranslated
_BAR = " | "


class Detail(NamedTuple):
    name: str
    """An attribute, a layer, "tokens" or "sentences"."""
    subject: str
    first: str
    second: str
    tokens: tuple[range, range] = (range(0), range(0))
    """On each side, counted through the run."""
    edit: Callable[[Sentence], Sentence] | None = None
    """Takes just this from the second side, into a sentence that has the first side's tokens and chunks."""

    def __str__(self) -> str:
        return f"{self.subject}: " * bool(self.subject) + f"{kind_name(self.name)} {self.first} → {self.second}"


def parts_of(sentence: Sentence) -> set[str]:
    """The columns, layers and features of MISC in which it has anything."""
    parts = {name for name in sentence.columns if name != "misc" and sentence.has(name)}
    parts.update(MISC + name for name in features.pairs("|".join(sentence.columns.get("misc", ()))))
    return parts.union(name for name in LAYERS if getattr(sentence, name))


def without(sentence: Sentence, ignored: Collection[str]) -> Sentence:
    """Without the features of MISC that are ignored."""
    names = [name.removeprefix(MISC) for name in ignored if name.startswith(MISC)]
    return _with_misc(sentence, names, None) if names and "misc" in sentence.columns else sentence


def _with_misc(sentence: Sentence, names: Sequence[str], source: Sentence | None) -> Sentence:
    def value(own: str, given: str) -> str:
        for name in names:
            own = features.put(own, name, features.get(given, name)) if name in own or name in given else own
        return own

    def written(multiword: Multiword) -> Multiword:
        twin = next((own for own in (source.multiwords if source else ()) if own[:2] == multiword[:2]), None)
        own, given = (dict(one.attributes if one else ()).get("misc", ABSENT) for one in (multiword, twin))
        return multiword._replace(attributes=with_pair(multiword.attributes, "misc", value(own, given)))

    misc = tuple(map(value, sentence.stored("misc"), source.stored("misc") if source else repeat(ABSENT)))
    return replace(
        sentence, columns={**sentence.columns, "misc": misc}, multiwords=tuple(map(written, sentence.multiwords))
    )


def differ(first: Run, second: Run, ignored: Collection[str]) -> bool:
    return len(first) != len(second) or any(
        without(a, ignored).differences(without(b, ignored)).difference(ignored)
        for a, b in zip(first, second, strict=True)
    )


def details(first: Run, second: Run, ignored: Collection[str] = ()) -> list[Detail]:
    found = []
    if not (first and second) or len(first) + len(second) > 2:
        shown = (_BAR.join(text.text_of(own) for own in run) or tr("none") for run in (first, second))
        found.append(Detail("sentences", "", *shown))  # type: ignore[arg-type]
    if first and second:
        with suppress(Refused):  # Too long to be joined.
            found += _details(without(as_one(first), ignored), without(as_one(second), ignored), ignored)
    return found if len(first) == 1 else [own._replace(edit=None) for own in found]


def as_one(run: Run) -> Sentence:
    """Sentences in a row, each still with its own root. It is for comparing and drawing, and not to be stored."""
    if len(run) == 1:
        return run[0]
    whole = reduce(edits.join_sentences, run)
    arcs = [arc for own in run for arc in zip(own.stored("head"), own.stored("deprel"), strict=True)]
    columns = dict(whole.columns)
    for place, name in enumerate(("head", "deprel") if whole.has("head") else ()):
        columns[name] = tuple(a[place] if a[0] == "0" else v for a, v in zip(arcs, whole.stored(name), strict=True))
    layers = []
    for name, chunks in whole.chunks:
        olds = [chunk for own in run for layer in own.chunks if layer.name == name for chunk in layer.chunks]
        pairs = zip(chunks, olds, strict=True)
        layers.append(
            ChunkLayer(name, tuple(new._replace(head=ROOT) if old.head == ROOT else new for new, old in pairs))
        )
    return replace(whole, columns=columns, chunks=tuple(layers))


def _details(left: Sentence, right: Sentence, ignored: Collection[str]) -> list[Detail]:
    right = replace(right, columns={name: right.stored(name) for name in (*left.columns, *right.columns)})
    alignment, found = Alignment(left, right), list[Detail]()
    for difference in alignment.differences():
        if difference.name not in ignored and not (difference.kind == "arc" and "head" in ignored):
            found += _worded(alignment, difference)
    found.sort(key=lambda own: own.tokens[0].start)
    names = {own.name for own in found}
    if "tokens" in names:
        return found
    rest = left.differences(right).difference(ignored)
    for name in sorted(rest & {"head", "deprel", "deps"}) if "arc" not in names else ():
        for token, values in enumerate(zip(left.stored(name), right.stored(name), strict=True)):
            if values[0] != values[1]:
                found.append(Detail(name, left.words[token], *values, (range(token, token + 1),) * 2))
    for name in LAYERS:
        if name in rest and not (name == "chunks" and found):
            sides = [_items(own, name) for own in (left, right)]
            only = (
                "; ".join(item for item in own if item not in other) or ABSENT for own, other in (sides, sides[::-1])
            )
            found.append(Detail("metadata" if name == "meta" else name.replace("_", " "), "", *only))  # type: ignore[arg-type]
    return found


def _worded(alignment: Alignment, difference: Difference) -> Iterator[Detail]:
    (kind, own, other, name), left, right = difference, alignment.left, alignment.right
    subject, sides = _words(left, own), ((left, own), (right, other))
    if kind == "value":
        for change in compare_values(0, name, left.stored(name)[own.start], right.stored(name)[other.start]):
            target = name if change.name == name else f"{name}.{change.name}"
            edit = partial(edits.set_attribute, token=own.start, name=target, value=change.new)
            yield Detail(change.name, subject, change.old, change.new, (own, other), edit)
    elif kind == "tokens":
        first, second = (_BAR.join(part(sentence.words, tokens)) or ABSENT for sentence, tokens in sides)
        yield Detail("tokens", "", first, second, (own, other))
    elif kind == "chunks":
        first, second = (
            _BAR.join(_words(s, run) for run in _nodes(s, name) if run.start in where) for s, where in sides
        )
        yield Detail(name, "", first, second, (own, other))
    else:
        first, second = (_arc(sentence, name, tokens) for sentence, tokens in sides)
        yield Detail("arc", subject, first, second, (own, other), reanalysis.head_taken(alignment, difference).edit)


def _words(sentence: Sentence, tokens: range) -> str:
    return text.join_words(part(sentence.words, tokens), text.is_unspaced(sentence.words))


def _nodes(sentence: Sentence, name: str) -> list[range]:
    return trees.nodes_of(sentence, sentence.layer(name))


def _arc(sentence: Sentence, name: str, tokens: range) -> str:
    nodes, layer = _nodes(sentence, name), sentence.layer(name)
    head, relation = trees.arcs_of(sentence, layer)[nodes.index(tokens)]
    if head is None or not 0 <= head < len(nodes):
        return (relation or "root") if head == ROOT else ABSENT
    return tr("{} of {} ({})", relation, _words(sentence, nodes[head]), head + 1).strip()


def _items(sentence: Sentence, layer: str) -> list[str]:
    def said(*parts: object, attributes: Sequence[tuple[str, str]]) -> str:
        return " ".join(filter(None, [*map(str, parts), *(f"{name}={value}" for name, value in attributes)]))

    def words(start: int, end: int) -> str:
        return f"[{_words(sentence, range(start, end))}]"

    spans = {span.id: words(span.start, span.end) for span in sentence.spans}
    chunks = (chunk for own in sentence.chunks for chunk in own.chunks)
    items = {
        "meta": (name if value is None else f"{name} = {value}" for name, value in sentence.meta),
        "chunks": (
            said(words(*c[:2]), c.label, c.relation, f"{c.content}/{c.function}", attributes=c.attributes)
            for c in chunks
        ),
        "multiwords": (said(own.word, words(*own[:2]), attributes=own.attributes) for own in sentence.multiwords),
        "empty_nodes": (said(own.id, attributes=own.attributes) for own in sentence.empty_nodes),
        "phrases": (
            said(p.label, *(sentence.words[t] for t in p.tokens), attributes=p.attributes) for p in sentence.phrases
        ),
        "spans": (said(own.label, spans[own.id], attributes=own.attributes) for own in sentence.spans),
        "links": (
            said(k.label, *(spans.get(id, id) for id in k[1:3]), attributes=k.attributes) for k in sentence.links
        ),
        "groups": (
            said(g.label, *(spans.get(id, id) for id in g.members), attributes=g.attributes) for g in sentence.groups
        ),
    }
    return list(items[layer])


def adopted(own: Run, other: Run, kept: Collection[str]) -> list[Sentence]:
    """The other version, but with the columns and layers named in `kept`, and the ids, as `own` has them."""
    if not (own and other):
        return list(other)
    if [sentence.words for sentence in own] != [sentence.words for sentence in other]:
        try:
            own = _reshaped(own, other)
        except Refused:
            if any(parts_of(sentence).intersection(kept) - {"meta"} for sentence in own):
                raise
            return [edits.with_id(other[0], own[0].id) if own[0].id else other[0], *other[1:]]
    return [_overlaid(sentence, given, kept) for sentence, given in zip(own, other, strict=True)]


def _reshaped(own: Run, other: Run) -> list[Sentence]:
    """With the other's tokens and sentences, by edits that everything else follows."""
    whole, wanted = (reduce(edits.join_sentences, run) for run in (own, other))
    rest = reanalysis.retokenised(whole, range(len(whole)), wanted)
    if rest.words != wanted.words:
        raise Refused(tr("The tokens of this sentence cannot be made those of the other version."))
    parts: list[Sentence] = []
    for start in reversed([*accumulate(map(len, other[:-1]))]):
        rest, last = edits.split_sentence(rest, start)
        parts.insert(0, last)
    return [rest, *parts]


def _overlaid(own: Sentence, other: Sentence, kept: Collection[str]) -> Sentence:
    names = [*own.columns, *filter(other.has, other.columns)]
    columns = {name: (own if name in kept else other).stored(name) for name in names}
    if "deps" in kept and own.has("deps") and "head" in columns and "deprel" in columns:
        old, new = (zip(c["head"], c["deprel"], strict=True) for c in ({n: own.stored(n) for n in names}, columns))
        columns["deps"] = tuple(map(enhanced.follow, own.columns["deps"], old, new))
    layers = {name: getattr(own if name in kept else other, name) for name in LAYERS}
    result = Sentence(columns, **layers)
    if "misc" in columns:
        result = _with_misc(result, [name.removeprefix(MISC) for name in kept if name.startswith(MISC)], own)
    if "meta" in kept and own.metadata("text") and (given := other.metadata("text")):
        return replace(result, meta=tuple((name, given if name == "text" else value) for name, value in own.meta))
    return result
