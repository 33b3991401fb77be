from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from corpusgui import Progress
from corpusgui.query import likeness, tree_draft
from corpusgui.query.boxes import Match
from corpusgui.query.likeness import Likeness, Pick
from corpusgui.query.search import search
from corpusgui.query.tree_draft import Arc, Condition, Draft, Node, NotDrawn, read, write
from corpusgui.query.tree_syntax import Block, EdgeClause, NodeClause, Relation, TreePattern, Value, written
from tests.query import oracle, test_trees

TESTS = [
    ("pos", "NOUN", Match.IS),
    ("pos", "VERB|名詞.*", Match.REGEX),
    ("word", "THE", Match.IS),
    ("word", "を", Match.IS),
    ("word", ".", Match.IS),
    ("word", '"/\\', Match.IS),
    ("word", '.*|"/\\', Match.REGEX),
    ("lemma", "e", Match.CONTAINS),
    ("Number", "_", Match.IS),
    ("Number", "_", Match.REGEX),
    ("Number", "", Match.IS),
]
rarely = st.sampled_from([False, False, False, True])


def conditions(places):
    return st.builds(
        lambda test, **more: Condition(*test, **more),
        st.sampled_from(TESTS),
        negated=st.booleans(),
        ignore_case=rarely,
        presence=rarely,
        place=st.sampled_from(places),
    )


@st.composite
def drafts(draw):
    kind, names = draw(st.sampled_from(["", "", "chunk"])), "ABCD"[: draw(st.integers(1, 4))]
    own = st.lists(conditions(["contains", "starts", "ends", "is", "then", "and"] if kind else [""]), max_size=2)
    orders = st.sampled_from(["", "", "<<", "<"])
    nodes = [
        Node(name, kind, tuple(draw(own)), draw(orders) if name != "A" else "", draw(rarely), draw(rarely))
        for name in names
    ]
    labels = st.sampled_from([(), (), (Value("obj"), Value(""), Value("D")), (Value(".*o.*", regex=True),)])
    arc = st.builds(
        lambda ends, *more: Arc(*ends[:2], *more), st.permutations(names + "*"), labels, rarely, rarely, rarely
    )
    draft = Draft(tuple(nodes), tuple(draw(st.lists(arc, max_size=3))))
    assume(not draft.is_empty and not tree_draft.objection(draft))
    return draft


def hits(corpus, text):
    """The key's name, and the tokens of every node in each hit."""
    found = corpus.search(text)
    places = (found[number] for number in range(len(found)))
    return found.nodes[0], sorted((h.number, sorted((n, r.start, r.stop) for n, r in h.nodes.items())) for h in places)


def matches(found):
    places = [[[int(n) for n in column] for column in found.node(name).sentences()[:2]] for name in sorted(found.nodes)]
    return found.nodes[0], sorted(zip(*(column for node in places for column in node), strict=True))


def test_a_draft_read_back_from_its_text_finds_the_same(corpus):
    index, sizes = corpus.numbering.index, []

    @settings(max_examples=200)
    @given(drafts())
    def check(draft):
        text = write(draft)
        expected = matches(search(text, index, Progress()))
        assert expected[0] == draft.key.name
        sizes.append(len(expected[1]))
        assert matches(search(write(read(text)), index, Progress())) == expected, text

    check()
    assert sum(map(bool, sizes)) > 50


def clauses(names):
    pairs = st.permutations([*names, "*"]).map(lambda own: own[:2])
    edge = st.builds(
        lambda pair, own, no: EdgeClause(*pair, own, no and bool(own)), pairs, test_trees.labels, st.booleans()
    )
    order = st.builds(
        lambda own, sign: Relation(own[0], sign, own[1]), st.permutations(names), st.sampled_from(["<", "<<", "->>"])
    )
    features = st.lists(test_trees.features, max_size=2).map(lambda own: (tuple(own),))
    return st.lists(edge | order | st.builds(NodeClause, st.sampled_from(names), features), min_size=1, max_size=3)


drawable = st.builds(
    lambda main, others: TreePattern((Block("pattern", tuple(main)), *(Block("without", tuple(o)) for o in others))),
    clauses("ABC"),
    st.lists(clauses("ADE"), max_size=2),
)


@settings(max_examples=400)
@given(drawable | test_trees.patterns, test_trees.treebanks)
def test_a_pattern_that_opens_keeps_its_hits_and_its_key(index_of, pattern, sentences):
    text = written(pattern)
    try:
        draft = read(text)
    except NotDrawn:
        assume(False)
    index = index_of(oracle.conllu([[oracle.ANCHOR[0] | {"head": "0", "deprel": "x"}], *sentences]))
    assert matches(search(write(draft), index, Progress())) == matches(search(text, index, Progress())), text


@pytest.mark.parametrize(
    "text",
    [
        'pattern { chunk A; chunk B; A ends { "を" }; B contains { [lemma="食べる"] }; B -> A }',
        'pattern { bunsetsu N [label=NP]; N is { "魚" "を" }; bunsetsu V; V -> N; N < V }',
        'pattern { chunk C; C is { [pos="DET" & word!="a"%c] [] [pos="NOUN"] } }',
        'pattern { V [upos=VERB|AUX, Tense, !Polarity]; * -[root]-> V; V -[obj|re"i.*"]-> O; V << O }',
        "pattern { O [upos=NOUN]; V -> O; V -> S; S << V; V << O; S << O }",
        "pattern { span S [label=PERSON|PLACE, doc_language=ja] }",
        "pattern { span S; S -[coreference]-> * }",
        "pattern { phrase P [label=VP]; P ->> W; W [upos=VERB] }",
        "pattern { N [upos=NOUN] } without { N -[det]-> X } without { N -[amod]-> X; X < N } without { * -[obj]-> N }",
    ],
)
def test_units_chains_and_absent_parts_open(corpus, text):
    expected = hits(corpus, text)
    assert expected[1]
    assert hits(corpus, write(read(text))) == expected


def test_whatever_is_said_of_a_selection_opens(corpus):
    for sentence in corpus.sentences():
        picks = [Pick(likeness.Node(number), "deprel") for number in (2, 0) if number < len(sentence)]
        picks += [Pick(likeness.Node(0, layer.name), "deprel") for layer in sentence.chunks if layer.chunks]
        like = Likeness(sentence, picks)
        for chosen in like.properties, [own for own in like.properties if own.usual]:
            text = like.pattern(chosen)
            assert hits(corpus, write(read(text))) == hits(corpus, text), text


def test_each_connected_absent_part_is_a_block():
    nodes = Node("A", key=True, absent=True), Node("B"), Node("C", absent=True), Node("D", absent=True), Node("E")
    arcs = Arc("B", "A"), Arc("B", "C"), Arc("C", "D", deep=True), Arc("B", "E", (Value("obj"),), absent=True)
    assert write(Draft(nodes, arcs)) == (
        "pattern { B []; E [] } without { A []; B -> A } without { C []; D []; B -> C; C ->> D }"
        " without { B -[obj]-> E }"
    )


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('[word="a"]', "not a tree pattern"),
        ("pattern { A [] }", "at least one condition"),
        ("pattern { A -> B } with { B -> C }", "“with”"),
        ("pattern { A -> B; A.Number = B.Number }", "compare"),
        ("pattern { chunk C; W in C }", "inside another"),
        ("pattern { A [upos=X] | [lemma=x] }", "must hold"),
        ('pattern { A [lemma=""] }', "empty value"),
        ('pattern { A -[""]-> B }', "empty label"),
        ("pattern { A [lemma=a|/b/i] }", "alternatives"),
        ('pattern { A [Case=Nom|"_"] }', "alternatives"),
        ("pattern { A -> A }", "itself"),
        ("pattern { A << B; A << C }", "one row"),
        ("pattern { A << B; B << A }", "one row"),
        ("pattern { A -> B } without { A << B }", "Only nodes and arcs"),
        ("pattern { A -> B } without { A -> C; A -> D }", "several together"),
        ('pattern { chunk A; A is { "a"+ } }', "fixed sequence"),
    ],
)
def test_what_cannot_be_drawn_is_refused_with_a_reason(text, reason):
    with pytest.raises(NotDrawn, match=reason):
        read(text)


@pytest.mark.parametrize(
    ("draft", "reason"),
    [
        (Draft((Node("A", absent=True),)), "Not every node"),
        (Draft((Node("A", "chunk"), Node("B")), (Arc("A", "B"),)), "A word cannot depend on a chunk"),
        (Draft((Node("A", "phrase"), Node("B")), (Arc("B", "A"),)), "A phrase cannot depend on a word"),
        (Draft(arcs=(Arc("*", "A", deep=True),)), "both ends"),
    ],
)
def test_an_impossible_draft_is_never_written(draft, reason):
    with pytest.raises(NotDrawn, match=reason):
        write(draft)


def test_order_survives_removing_and_moving_nodes():
    draft = read("pattern { A < B; B < C }")
    assert write(draft.without_node("B")) == "pattern { A []; C []; A << C }"
    assert write(draft.without_node("A")) == "pattern { B []; C []; B < C }"
    assert write(draft.swapped(0)) == "pattern { A []; B []; C []; B < A; A < C }"


def test_conditions_follow_a_change_of_kind():
    word = read("pattern { A [lemma=eat, upos<>NOUN] }").nodes[0]
    chunk = tree_draft.as_kind(word, "chunk")
    assert write(Draft((chunk,))) == 'pattern { chunk A; A contains { [lemma="eat" & upos!="NOUN"] } }'
    labelled = replace(chunk, conditions=(Condition("label", "VP"), *chunk.conditions))
    assert tree_draft.as_kind(labelled, "") == word
