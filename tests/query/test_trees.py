import re
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import corpusgui
from corpusgui import Cancelled, Progress, QueryError, edits
from corpusgui.query import matches, tree_matcher, tree_parser
from corpusgui.query.search import search
from corpusgui.query.tree_syntax import (
    Agreement,
    Block,
    EdgeClause,
    Feature,
    NodeClause,
    Relation,
    TreePattern,
    Value,
    nodes_of,
    written,
)
from tests.query import oracle

# Heads are drawn freely, so there are cycles, loops, dangling heads and several roots.
arcs = st.fixed_dictionaries({"head": st.sampled_from([*"0112233457_"]), "deprel": st.sampled_from(["x", "y", "x:z"])})
words = st.builds(lambda token, arc: token | arc, oracle.tokens, arcs)
treebanks = st.lists(st.lists(words, min_size=1, max_size=5), min_size=1, max_size=5)

features = st.builds(
    lambda pair, negated: Feature(*pair, negated),
    st.sampled_from(
        [
            ("upos", (Value("N"),)),
            ("word", (Value("a"), Value("猫"))),
            ("lemma", (Value("a.*", regex=True),)),
            ("word", (Value("a", regex=True, ignore_case=True),)),
            ("Number", ()),
            ("Number", (Value("Sing"),)),
            ("Number", (Value(".*", regex=True),)),
        ]
    ),
    st.booleans(),
)
labels = st.sampled_from([(), (), (Value("x"),), (Value("x"), Value("y")), (Value("x.*", regex=True),)])


def clauses(names):
    node = st.sampled_from(names)
    ends = st.tuples(node, node) | st.tuples(node, node) | st.tuples(node, st.just("*")) | st.tuples(st.just("*"), node)
    edge = st.builds(
        lambda pair, own, negated: EdgeClause(*pair, own, negated and bool(own)), ends, labels, st.booleans()
    )
    alternatives = st.lists(st.lists(features, max_size=2).map(tuple), min_size=1, max_size=2).map(tuple)
    attribute = st.sampled_from(["upos", "Number", "lemma"])
    clause = st.one_of(
        edge,
        edge,
        st.builds(NodeClause, node, alternatives),
        st.builds(Relation, node, st.sampled_from(["<", "<<", "->>"]), node),
        st.builds(Agreement, node, attribute, st.booleans(), node, attribute),
    )
    return st.lists(clause, min_size=1, max_size=3).map(tuple)


patterns = st.builds(
    lambda main, others: TreePattern((Block("pattern", main), *others)),
    clauses("ABC"),
    st.lists(st.builds(Block, st.sampled_from(["without", "without", "with"]), clauses("ABD")), max_size=2),
)


def value_of(sentence, at, name):
    value = oracle.value_of(sentence, at, {}, ("", name))
    return None if value == "_" else value


def passes(value, feature):
    if not feature.values:
        return (value is not None) != feature.negated
    found = any(
        re.fullmatch(v.text, value or "", re.I if v.ignore_case else 0) if v.regex else v.text == value
        for v in feature.values
    )
    return value is not None and found != feature.negated


def holds(clause, sentence, bound):
    def head(at):
        return (
            None
            if at is None or not 0 <= at < len(sentence) or sentence[at]["head"] == "_"
            else int(sentence[at]["head"]) - 1
        )

    if isinstance(clause, NodeClause):
        return any(
            all(passes(value_of(sentence, bound[clause.node], f.name), f) for f in own) for own in clause.alternatives
        )
    if isinstance(clause, EdgeClause):
        return any(
            head(at) is not None
            and bound.get(clause.head, head(at)) == head(at)
            and (not clause.labels or passes(sentence[at]["deprel"], Feature("", clause.labels, clause.negated)))
            for at in ([bound[clause.dependent]] if clause.dependent in bound else range(len(sentence)))
        )
    left, right = bound[clause.left], bound[clause.right]
    if isinstance(clause, Agreement):
        values = value_of(sentence, left, clause.left_feature), value_of(sentence, right, clause.right_feature)
        return None not in values and (values[0] == values[1]) == clause.equal
    above = [right := head(right) for _ in sentence] if clause.sign == "->>" else []
    return left in above if clause.sign == "->>" else left + 1 == right if clause.sign == "<" else left < right


def bindings(clauses, sentence, outer):
    names = [name for name in nodes_of(clauses) if name not in outer]
    for places in permutations(set(range(len(sentence))) - set(outer.values()), len(names)):
        bound = outer | dict(zip(names, places, strict=True))
        if all(holds(clause, sentence, bound) for clause in clauses):
            yield bound


@settings(max_examples=900)
@given(patterns, treebanks, st.booleans(), st.sampled_from([3, 1000]))
def test_agrees_with_brute_force(index_of, pattern, corpus, split, batch):
    corpus, text = [[oracle.ANCHOR[0] | {"head": "0", "deprel": "x"}], *corpus], written(pattern)
    assert tree_parser.parse(text) == pattern
    main, *others = pattern.blocks
    expected = [
        (number, *bound.values())
        for number, sentence in enumerate(corpus)
        for bound in bindings(main.clauses, sentence, {})
        if all(any(True for _ in bindings(b.clauses, sentence, bound)) == (b.keyword == "with") for b in others)
    ]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tree_matcher, "_BATCH", batch)
        found = search(text, index_of(oracle.conllu(corpus), split), Progress())
    columns = found.sentences()[0], *(found.node(name).sentences()[1] for name in found.nodes)
    assert [tuple(map(int, row)) for row in zip(*columns, strict=True)] == sorted(expected), text


def nodes(corpus, query):
    hits = corpus.search(query)
    return [" / ".join(row) for row in zip(*map(hits.values, hits.nodes), strict=True)]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ('chunk A; chunk B; A ends { "を" }; B contains { [lemma="食べる"] }; B -> A', ["魚を / 食べた。"]),
        ('bunsetsu A [label=NP]; bunsetsu B; A -[P]-> B; B starts { "犬" }', ["猫が / 犬と"]),
        ('chunk C; C is { [pos="DET"] [pos="ADJ"]+ [pos="VERB"] }; W [upos=ADJ]; W in C', ["A long walk / long"]),
        ("chunk V; chunk N; V -[iobj]-> N; chunk M; N < M", ["gives / the cat / fresh water"]),
        ('chunk A; chunk B; A ->> B; B contains { "母" }', ["焼いた / 母が", "魚を / 母が", "見つけた。 / 母が"]),
        ("span S [label=PERSON|PLACE, doc_language=ja]", ["花子", "京都"]),
        ("span S; S -[coreference]-> *", ["She"]),
        ("phrase V [label=VP]; phrase N [label=NP]; V -> N", ["ate the fish / the fish"]),
        ("phrase P [label=VP]; P -> W; W [upos=VERB]", ["ate the fish / ate", "魚を食べた / 食べ"]),
        ("phrase P [label=S]; P ->> W; W [lemma=fish]", ["The small cat ate the fish . / fish"]),
        ('e: N -[1=nmod, 2=poss]-> P % possessors\n P.word = "Her"', ["brother / Her"]),
        ("rule -[1=nmod, 2=*]-> P; P.__id__ < rule.__id__", ["brother / her", "brother / Her"]),
        ("phrase P [label=NP]; P -> *", ["The small cat", "the fish"]),
        ("N -[1=nmod, !2]-> P; P.lemma <> 犬", ["そば / 窓"]),
        ('N [s_id="en-7"]; * -[root]-> N; M > N', ["walk / along"]),
    ],
)
def test_what_goes_beyond_words_and_arcs(corpus, query, expected):
    assert nodes(corpus, f"pattern {{ {query} }}") == expected


def test_a_cabocha_corpus_has_arcs_between_chunks_and_between_their_content_words(corpora):
    with corpusgui.open(corpora / "japanese/GSD-CaboCha") as corpus:
        expected = sum(
            0 <= chunk.head < len(sentence.chunks[0].chunks) and chunk.head != number
            for sentence in corpus.sentences()
            for number, chunk in enumerate(sentence.chunks[0].chunks)
        )
        assert len(corpus.search("pattern { chunk A; chunk B; A -> B }")) == expected > 3000
        assert len(corpus.search("pattern { A -> B }")) == expected


def test_a_search_sees_a_new_head_and_replace_changes_the_first_node(corpus):
    query = 'pattern { A [upos=ADJ]; N -> A; N [lemma="fish"] }'
    assert not corpus.search(query)
    corpus.edit(0, edits.set_head, 1, 5)
    [hit] = corpus.search(query)
    assert (hit.key, hit.nodes, hit.marked) == ("small", {"A": range(1, 2), "N": range(5, 6)}, {1, 5})
    assert [row.word for row in corpus.replace(query, {"lemma": "tiny"})] == ["small"]


def test_an_exploding_pattern_is_refused_or_cancelled_and_never_cut(corpus_of, monkeypatch):
    corpus, query = corpus_of(" ".join(["x/X"] * 60)), "pattern { A[]; B[]; C[]; D[]; E[]; F[] }"
    progress = Progress(lambda step, share: progress.cancel())
    with pytest.raises(Cancelled):
        corpus.search(query, progress)
    monkeypatch.setattr(matches, "MAX_NUMBERS", 900_000)
    with pytest.raises(QueryError, match="more than 100,000 matches"):
        corpus.search(query)


@pytest.mark.parametrize(
    ("query", "place", "cause"),
    [
        ("pattern { V [upos=VERB] } global { is_tree }", "global {", "global and meta are not supported"),
        ("pattern { A -> B; delta(A,B) = 2 }", "delta(", "delta() and length()"),
        ("pattern { A -> B$ }", "$", "non-injective"),
        ("pattern { A$ -> B }", "$", "non-injective"),
        ("pattern { e: A -> B; N << e }", "N << e", "comparisons with edges"),
        ("pattern { A -[E:nsubj]-> B }", "E:nsubj", "Enhanced edges"),
        (r'pattern { A [lemma=re"be\|have"] }', r're"be\|have"', "are operators here"),
        ("global { is_projective }", "global {", "not supported"),
        ("pattern { A -> B } commands { del_node B }", "commands {", "rewriting commands"),
        ("pattern { e: A -> B; e.label = obj }", "e", "features of edges"),
        ("pattern { A -[deep=x]-> B }", "=", "only 1=, 2= and !2"),
        ("pattern { V [lema=eat] }", "lema", "Did you mean “lemma”"),
        ('pattern { V [lemma=re"("] }', 're"("', "not a regular expression"),
        ('pattern { chunk C; C ends { [wrd="x"] } }', "wrd", "Did you mean “word”"),
        ("pattern { chunk C [upos=X] }", "upos", "only a label"),
        ("pattern { chunk C; C -> W }", "C -> W", "W in C"),
        ('pattern { C contains { "x" } }', 'C contains { "x" }', "Declare it first"),
        ("pattern { clause C }", "clause", "no layer"),
        ("pattern { A -> B", "{", "never closed"),
        ("pattern { }", "pattern { }", "empty"),
    ],
)
def test_a_mistake_is_named_at_its_place(corpus, query, place, cause):
    with pytest.raises(QueryError) as caught:
        corpus.search(query)
    assert cause in str(caught.value)
    assert query[caught.value.start : caught.value.end].strip() == place


def test_dominance_in_a_deep_tree_that_ends_in_a_cycle(index_of):
    sentence = [oracle.ANCHOR[0] | {"head": str(number or 50)} for number in range(150)]
    found = search("pattern { A ->> B }", index_of(oracle.conllu([sentence])), Progress())
    assert found.size == 50 * 49 + sum(range(50, 150))


@pytest.mark.parametrize("keyword", ["with", "without"])
def test_one_match_settles_a_block_wherever_it_is_in_a_long_sentence(corpus_of, keyword):
    places = [0, 3, 4, 19, 20, 83, 84, 199, None]
    corpus = corpus_of(*(" ".join(["v/V", *("n/N" if n == at else "x/X" for n in range(200))]) for at in places))
    for block, found in ("A[]; B[]; C[]; D[]; E[]", range(9)), ("A[]; B[]; A.upos <> B.upos", range(8)):
        hits = corpus.search(f"pattern {{ V [upos=V] }} {keyword} {{ {block} }}")
        assert [hit.number for hit in hits] == [n for n in range(9) if (n in found) == (keyword == "with")]
