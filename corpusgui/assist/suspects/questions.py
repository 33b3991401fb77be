"""What is asked of the tokens and chunks: a tag or feature, a lemma, a relation, a boundary, a chunk's label."""

from itertools import takewhile
from operator import eq

import numpy as np

from corpusgui.assist.suspects import clues
from corpusgui.assist.suspects.chunk_edits import BEGINS, INSIDE, OUTSIDE
from corpusgui.assist.suspects.clues import Clue, Source
from corpusgui.assist.suspects.labels import Question
from corpusgui.assist.suspects.model import LABEL_BITS, Tally, keys_of
from corpusgui.assist.suspects.tokens import GAP, Coded, Tokens
from corpusgui.assist.suspects.verdicts import TRUST
from corpusgui.base.language import tr
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.model.features import ABSENT, BUNDLES
from corpusgui.model.table import relation_attribute

_CONTEXTUAL, _MIXED = 20.0, 4.0
"""The trust in the model for relations and features, which no one context decides, and for lemmas and chunks."""

_PLAIN_TAGS = 200
"""A tag set that is larger than this spells out features."""

_SAME_WORDS = "word+before word+after word+before+after word+before+after+before2+after2"  # untranslated
_TAGS = (
    "word layer1+relation layer1 relation+headtag end2+shape tag-+tag_",  # untranslated
    """word+relation lemma+relation word+headtag+side word+layer1 layer1+relation
    word+tag-+tag_ word+before+after""",  # untranslated
    f"""{_SAME_WORDS} any form end1 end3 start shape+shape-+shape_ before after tag-+tag-- tag_+tag__ label- label_
    word+tag- word+tag_ relation head+relation relation+frame frame word+head first last headlabel+relation
    relation+firstrelation relation+leftrelation relation+rightrelation relation+shape layer2 layer3 layer1+layer2
    word+layer2 layer1+frame layer1+relation+headtag word+layer1+relation layer2+relation
    lemma lemma+layer1 word+relation+headtag+side""",  # untranslated
)
_LEMMAS = (
    "form word+tag end3+layer1 end2+tag end1+shape",  # untranslated
    "form form+tag form+layer1 form+relation form+tag+layer1+layer2 form+before+after",  # untranslated
    """any word form+before form+after form+opening shape+tag+opening shape+layer1+opening end1+layer1 end2+layer1
    end3+tag end2+layer2 end2+layer1+layer2 start+tag layer1 layer2 form+layer2""",  # untranslated
)
_RELATIONS = (
    "word+headtag+side tag+headtag+side tag+frame word first+side last+side tag-+tag_",  # untranslated
    """word+headtag+side word+layer1+side tag+headtag+side+frame layer1+headtag+reach tag+headtag+side+first+last
    word+head+side word+before+after""",  # untranslated
    f"""{_SAME_WORDS} any before after end2 word+tag-+tag_ head+side frame+side frame+headtag+side first+headtag+side
    next+headtag+side last+headtag+side first+head next+head headtag+reach headrelation+side+tag word+headrelation
    tag+headtag+reach tag+head+side tag+headtag+side+before tag+headtag+side+after tag+tag-+tag_+side
    tag+headtag+side+siblings word+siblings+side layer1+side layer2+headtag+side layer3+headtag+side
    tag+elder+side tag+younger+side tag+inner+side tag+elder+younger+side tag+headlayer+side tag+headlayer+inner+side
    frame+headlayer+side layer1+headlayer+side word+headlayer+side tag+firstrelation+side tag+leftrelation+side
    tag+rightrelation+side""",  # untranslated
)
_BOUNDARIES = (
    "word tag+tag- before tag",  # untranslated
    "word+before word+tag- tag+before tag+tag- tag+tag-+tag_ word+before+after tag+tag-+relation+reach",  # untranslated
    f"""{_SAME_WORDS} any tag+tag-+tag-- tag+tag_+tag__ word+tag-+tag_ tag+before+before2 tag+tag-+after shape+shape-
    end2+tag- tag+open word+open tag+tag-+open tag+tag-+mark- tag+tag_+mark_ tag+tag-+mark-+mark_ relation+reach
    relation+relation-+reach relation+tag-+reach- layer1+layer1- layer2+layer2- layer1+tag-+word""",  # untranslated
)
_CHUNK_LABELS = (
    "word tags endword endtag",  # untranslated
    "words words+tag_ words+before+after tags word+tag endword+endtag tags+label-+label_",  # untranslated
    """any words+before words+after words+label_ words+label- words+tag- tags+tag_ tags+tag- tags+label_ tags+before
    tags+after tag endtag+relation words+label_+label__ endword+tag_""",  # untranslated
)


def of_attribute(tokens: Tokens, name: str) -> Question:
    bundles = sorted({own for segment in tokens.index.segments for own in segment.features.get(name, ())})
    labels = tokens.column(name).only(tokens.annotated(bundles[0] if bundles else name))
    known = clues.of_token(tokens) | clues.of_layers(tokens, labels, [name, *bundles])
    if not tokens.is_same(name, "pos"):
        known |= {"label-": clues.beside(Source.TEXT, labels, -1), "label_": clues.beside(Source.TEXT, labels, 1)}
        if "head" in known:
            known["headlabel"] = clues.related(Source.TREE, labels, tokens.heads)
    if tokens.column("lemma").stated().any():
        known["lemma"] = clues.own(Source.LAYERS, tokens.column("lemma"), tr("with the lemma {1}"))
    is_feature = bundles or len(labels.values) > _PLAIN_TAGS or name in (*BUNDLES, "morph", "morphology", "cform")
    return Question(labels, known, *_TAGS, trust=_CONTEXTUAL if is_feature else TRUST)


def of_relations(tokens: Tokens, name: str) -> Question:
    relations = tokens.column(name)
    labels = relations.only(relations.stated())
    known = clues.of_token(tokens) | clues.of_layers(
        tokens, labels, [name, "pos", *map(relation_attribute, tokens.layers)]
    )
    if "head" in known:
        known |= _of_siblings(tokens, relations)
        if layer := known.get("layer1"):
            known["headlayer"] = Clue(Source.TREE, lambda: layer.ids().take(tokens.heads))
    known.pop("relation", None)
    is_root, seen = (tokens.heads == GAP).view(np.uint8), np.zeros((2, len(labels.values)), bool)
    seen[is_root, labels.ids] = True
    return Question(labels, known, *_RELATIONS, lambda at, offers: seen[is_root[at, None], offers], _CONTEXTUAL)


def _of_siblings(tokens: Tokens, relations: Coded) -> dict[str, Clue]:
    """The relations of the head's other dependents: all of them, and those on either side of the token."""
    own = np.flatnonzero(tokens.heads >= 0).astype(np.int32)
    own = own[arrays.stable_order(tokens.heads[own])]
    heads, kinds = tokens.heads[own], relations.ids[own]
    keys = heads.astype(np.uint64) << np.uint64(LABEL_BITS)
    alone = own[Tally(keys, kinds).counts(keys, kinds[:, None])[0][:, 0] == 1]
    frames = tokens.frames.take(tokens.heads)
    frames[alone] &= ~tokens.bits(alone)
    elder, younger = np.zeros((2, tokens.size), kinds.dtype)
    elder[own[1:]], younger[own[:-1]] = kinds[:-1] * (heads[1:] == heads[:-1]), kinds[1:] * (heads[1:] == heads[:-1])
    nearest = tokens.dependents[1].take(tokens.heads)
    inner = relations.ids.take(nearest) * (nearest != np.arange(tokens.size, dtype=np.int32))
    named = {"siblings": frames, "elder": elder, "younger": younger, "inner": inner}
    return {name: Clue(Source.TREE, column.view) for name, column in named.items()}


def of_lemmas(tokens: Tokens) -> Question:
    """The label is the way from the word to its lemma, so that like words speak for each other."""
    forms, lemmas = tokens.forms, tokens.column("lemma")
    asked = np.flatnonzero(lemmas.stated())
    pairs, kinds = np.unique(forms.ids[asked].astype(np.int64) << 32 | lemmas.ids[asked], return_inverse=True)
    ways: dict[str, int] = {"": 0}
    table = [
        ways.setdefault(_way(forms.values[p >> 32], lemmas.values[p & 0xFFFFFFFF]), len(ways)) for p in pairs.tolist()
    ]
    labels = Coded(np.zeros(tokens.size, np.min_scalar_type(len(ways))), list(ways))
    labels.ids[asked] = np.array(table)[kinds]
    known = clues.of_token(tokens) | clues.of_layers(tokens, labels, ["pos"])
    known["opening"] = Clue(Source.TEXT, lambda: forms.moved(-1).ids == 0)
    # A lemma follows the tags as they are, so there is no use for a model that does not see them.
    known = {name: clue._replace(source=Source.LAYERS) for name, clue in known.items()}
    attested = set(lemmas.values)

    def fits(positions: Array, offers: Array) -> Array:
        """A lemma that the corpus has nowhere is too wild a guess."""
        tried, places = np.unique(forms.ids[positions, None].astype(np.int64) << 32 | offers, return_inverse=True)
        results = [_fits(forms.values[p >> 32], labels.values[p & 0xFFFFFFFF], attested) for p in tried.tolist()]
        return np.array(results)[places].reshape(offers.shape)

    return Question(labels, known, *_LEMMAS, fits, _MIXED)


def _way(word: str, lemma: str) -> str:
    """Whether to lower the case, the ending to take off, and the one to put on."""
    kept, lowered = (sum(takewhile(bool, map(eq, own, lemma))) for own in (word, word.lower()))
    stem, size = (word.lower(), lowered) if lowered >= kept else (word, kept)
    return f"{'a' if lowered >= kept else 'A'}{stem[size:]}\0{lemma[size:]}"


def lemma_of(word: str, way: str) -> str:
    old, _, new = way[1:].partition("\0")
    return (word.lower() if way[0] == "a" else word).removesuffix(old) + new


def _fits(word: str, way: str, attested: set[str]) -> bool:
    return bool(way) and (lemma := lemma_of(word, way)) in attested and lemma != ABSENT and _way(word, lemma) == way


def of_boundaries(tokens: Tokens, layer: str) -> Question:
    """Whether a token begins a chunk, goes on with one, or is in none."""
    tags, text = tokens.column(layer), Source.TEXT
    marks = tags.mapped(lambda tag: tag[0] if tag[0] in (BEGINS, INSIDE) else OUTSIDE).only(tokens.annotated(layer))
    known = clues.of_token(tokens) | {
        "open": clues.beside(text, tags.mapped(lambda tag: tag[2:] if tag[0] in (BEGINS, INSIDE) else tag), -1),
        "mark-": clues.beside(text, marks, -1),
        "mark_": clues.beside(text, marks, 1),
    }
    known["tag"] = known["tag"]._replace(source=text)
    if (tokens.nodes != (tokens.forms.ids > 0)).mean() > 0.1:  # The arcs are the chunks' own, and follow any mistake.
        known = {name: clue for name, clue in known.items() if clue.source != Source.TREE}
    elif "relation" in known:
        for name in "relation", "reach":
            known[f"{name}-"] = Clue(Source.TREE, lambda clue=known[name]: np.roll(clue.ids(), 1))  # type: ignore[misc]
    if tokens.index.attribute("xpos") and not tokens.is_same("xpos", "pos"):
        fine = tokens.column("xpos")
        known |= {"layer1": clues.own(Source.LAYERS, fine), "layer1-": clues.beside(Source.LAYERS, fine, -1)}
    is_inside, in_chunk = np.array([v == INSIDE for v in marks.values]), marks.where((BEGINS, INSIDE).__contains__)
    return Question(marks, known, *_BOUNDARIES, lambda at, offers: ~is_inside[offers] | in_chunk[at - 1, None], _MIXED)


def of_chunk_labels(tokens: Tokens, layer: str) -> Question:
    """A chunk's label is asked at its first token."""
    tags, text, pos = tokens.column(layer), Source.TEXT, tokens.column("pos")
    edges = np.flatnonzero(~tags.where(lambda tag: tag[0] == INSIDE)).astype(np.int32)
    labels = tags.mapped(lambda tag: tag[2:]).only(tags.where(lambda tag: tag.startswith(f"{BEGINS}-")))
    after, before = np.full((2, tokens.size), GAP, np.int32)
    after[edges[:-1]], before[edges[1:]] = edges[1:], edges[:-1]
    last = np.where(after == GAP, GAP, after - 1)

    def sequence(column: Coded) -> Array:
        places = np.arange(tokens.size, dtype=np.int32) - np.repeat(edges, np.diff(edges, append=tokens.size))
        sums = np.zeros(tokens.size, np.uint64)
        sums[edges] = np.add.reduceat(keys_of([column.ids, places, column.ids]), edges)
        return sums

    words, kinds = sequence(tokens.words), sequence(pos)
    known = clues.of_token(tokens) | {
        "words": Clue(text, lambda: words, lambda at: clues.words_of(tokens, range(at, after[at])), is_name=True),
        "tags": Clue(
            Source.LAYERS,
            lambda: kinds,
            lambda at: tr("tagged {0}", clues.legible(" ".join(map(pos.at, range(at, after[at]))))),
        ),
        "endword": clues.related(text, tokens.words, last, tr("ending with {1}")),
        "endtag": clues.related(Source.LAYERS, pos, last, tr("with {0} as its last tag")),
        "after": clues.related(text, tokens.words, after, tr("before {1}"), clues.AT_THE_END),
        "tag_": clues.related(text, pos, after, tr("before {0}"), clues.AT_THE_END),
        "label-": clues.related(text, labels, before),
        "label_": clues.related(text, labels, after),
        "label__": clues.related(text, labels, after.take(after)),
    }
    known["word"] = clues.own(text, tokens.words, tr("beginning with {1}"))
    known["tag"] = clues.own(Source.LAYERS, pos, tr("with {0} as its first tag"))
    return Question(labels, known, *_CHUNK_LABELS, trust=_MIXED)
