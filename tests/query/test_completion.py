from collections import Counter

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from corpusgui.corpus.corpus import change_of
from corpusgui.model import edits
from corpusgui.query import completion, labels
from corpusgui.query.completion import complete
from tests.query import oracle

words = st.text("aAb_é猫𠮷\U0010ffff", min_size=1, max_size=3)


def outline(tree):
    return [(tag.text, tag.frequency, *outline(tag.below)) for tag in tree]


@settings(max_examples=200)
@given(
    st.lists(st.lists(words, min_size=1, max_size=12), min_size=1, max_size=8),
    st.text("aAbÉ猫\U0010ffff", max_size=2),
    st.integers(1, 6),
    st.booleans(),
)
def test_agrees_with_counting(index_of, sentences, prefix, limit, split):
    index = index_of(oracle.conllu([[{"word": word} for word in sentence] for sentence in sentences]), split)
    counts = Counter(w for s in sentences for w in s if w.lower().startswith(prefix.lower()) and w != "_")
    found = complete(index, "word", prefix, limit)
    assert [value.frequency for value in found] == [frequency for _, frequency in counts.most_common(limit)]
    assert dict(found).items() <= counts.items()
    assert len(dict(found)) == len(found)


def test_the_most_frequent_value_may_lead_in_no_segment(index_of):
    halves = ["a a a b b b x x", "c c c d d d x x"]
    index = index_of(oracle.conllu([[{"word": word} for word in half.split()] for half in halves]), split=True)
    assert complete(index, "word", limit=1) == [("x", 4)]


def test_large_lexicons_are_sampled_without_loss(index_of):
    drawn = [f"w{number}" for number in np.random.default_rng(1).zipf(1.15, 12_000)]
    sentences = [[{"word": word} for word in drawn[start : start + 20]] for start in range(0, len(drawn), 20)]
    for split in False, True:
        index = index_of(oracle.conllu(sentences), split)
        assert complete(index, "word", "W", 5) == Counter(drawn).most_common(5)


def test_edits_count_at_once(corpus_of):
    corpus = corpus_of("cat/N cow/N", "cat/N cat/N", *["dog/N " * 50 + "dog/N"] * 50)
    before = corpus.sentence(0)
    corpus.apply(change_of(0, before, edits.set_attribute(before, 1, "word", "Cat")))
    assert complete(corpus.view.index, "word", "c") == [("cat", 3), ("Cat", 1)]
    corpus.undo()
    assert complete(corpus.view.index, "word", "c") == [("cat", 3), ("cow", 1)]


def test_features_and_missing_attributes(index_of):
    index = index_of(oracle.conllu([[{"word": "a", "feats": feats} for feats in oracle.FEATS]]))
    assert complete(index, "Number") == [("Plur", 1), ("Sing", 1)]
    assert complete(index, "reading") == []


def test_tags_form_a_tree_with_summed_frequencies(corpus_of):
    corpus = corpus_of("a/名詞-固有名詞-人名 b/名詞-固有名詞-地名 c/名詞-固有名詞-地名 d-e/名詞 f/動詞-一般 g/-LRB-")
    tree = completion.tags(corpus.view.index, "pos")
    proper = ("名詞-固有名詞", 3, ("名詞-固有名詞-地名", 2), ("名詞-固有名詞-人名", 1))
    assert outline(tree) == [("名詞", 4, proper), ("-LRB-", 1), ("動詞", 1, ("動詞-一般", 1))]
    assert outline(completion.pruned(tree, "人")) == [("名詞", 4, ("名詞-固有名詞", 3, ("名詞-固有名詞-人名", 1)))]
    assert outline(completion.pruned(tree, "名詞-固")) == [("名詞", 4, proper)]
    assert [completion.is_inner(tree, tag) for tag in ("名詞-固有名詞", "動詞-一般", "名")] == [True, False, False]
    assert completion.tags(corpus.view.index, "word") == ()


def test_relations_have_subtypes_and_flat_tags_no_tree(index_of):
    tokens = [{"word": "a", "upos": "N", "head": "0", "deprel": name} for name in ("nsubj", "nsubj:pass", "obj")]
    index = index_of(oracle.conllu([tokens]))
    assert outline(completion.tags(index, "deprel")) == [("nsubj", 2, ("nsubj:pass", 1)), ("obj", 1)]
    assert completion.tags(index, "upos") == ()


def test_labels_of_units_and_arcs_are_counted_exactly_after_an_edit(corpus):
    def chunks():
        return Counter(chunk.label for s in corpus.sentences() for chunk in s.chunks[0].chunks)

    corpus.edit(0, edits.set_chunk_label, "chunks", 0, "VP")
    index = corpus.view.index
    assert {value[0]: value[1] for value in labels.of_units(index, "chunk", "")} == chunks()
    assert [value[:2] for value in labels.of_arcs(index, "span", "CO")] == [("coreference", 1)]
