import random

import pytest

import corpusgui
from corpusgui.query.likeness import Likeness, Node, Pick


def usual(corpus, number, *picks):
    likeness = Likeness(corpus.sentence(number), picks)
    return likeness.pattern(own for own in likeness.properties if own.usual)


def test_what_matters_unless_the_user_says_otherwise(corpus):
    assert usual(corpus, 0, Pick(Node(2))) == "pattern { A [lemma=cat, upos=NOUN] }"
    assert usual(corpus, 0, Pick(Node(5), "deprel")) == "pattern { A [upos=NOUN]; B [upos=VERB]; B -[obj]-> A }"
    assert usual(corpus, 0, Pick(Node(0)), Pick(Node(1))).endswith("; A < B }")
    assert usual(corpus, 8, Pick(Node(1, "bunsetsu"), "deprel")) == (
        'pattern { bunsetsu A [label=NP]; bunsetsu B [label=VP]; A ends { "を" }; B contains { [upos="VERB"] };'
        " B -[D]-> A }"
    )


@pytest.mark.parametrize("name", ["japanese/GSD-CaboCha", "xml/TEI-ParlaMint", "conllu/Japanese-GSD"])
def test_the_example_is_always_among_its_likes(corpora, name):
    rng = random.Random(1)
    with corpusgui.open(corpora / name) as corpus:
        for number in rng.sample(range(len(corpus)), 60):
            sentence = corpus.sentence(number)
            sizes = {"": len(sentence)} | {layer.name: len(layer.chunks) for layer in sentence.chunks[:1]}
            layers = rng.choices(list(sizes), k=rng.randint(1, 2))
            picks = [Pick(Node(rng.randrange(sizes[own]), own), rng.choice(["word", "deprel"])) for own in layers]
            likeness = Likeness(sentence, picks)
            pattern = likeness.pattern(own for own in likeness.properties if own.usual or rng.random() < 0.5)
            assert number in corpus.search(pattern).targets()[0], pattern
