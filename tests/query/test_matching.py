from unittest.mock import patch

import pytest
import regex
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import corpusgui
from corpusgui import Cancelled, Progress, QueryError
from corpusgui.index.lexicon import Lexicon, without_marks
from corpusgui.query import matcher, patterns
from corpusgui.query.search import search
from corpusgui.query.syntax import Pattern
from tests.query import oracle

strategies = st.sampled_from(["standard", "standard", "longest", "shortest", "traditional"])


def check(index_of, node, constraint, strategy, corpus, split):
    corpus = [oracle.ANCHOR, *corpus]
    text = f"(?{strategy}) {oracle.written(node)}" + (f" :: {oracle.written(constraint)}" if constraint else "")
    index = index_of(oracle.conllu(corpus), split)
    if oracle.can_be_empty(node):
        with pytest.raises(QueryError, match="without any token"):
            search(text, index, Progress())
        return
    found = search(text, index, Progress())
    numbers, starts = found.sentences()
    _, sizes, targets, _ = found.matches
    hits = zip(numbers, starts, starts + sizes, starts + targets.clip(0), strict=True)
    assert [tuple(map(int, hit)) for hit in hits] == oracle.search(node, constraint, strategy, corpus), text


@settings(max_examples=700)
@given(oracle.nodes([""], ["", "", "", "@"]), strategies, oracle.sentences, st.booleans())
def test_agrees_with_the_obvious_matcher(index_of, node, strategy, corpus, split):
    check(index_of, node, None, strategy, corpus, split)


@settings(max_examples=400)
@given(
    st.tuples(*[oracle.nodes(["", "", "a"], ["", "", "@", "b:"])] * 2),
    st.sampled_from([(1, 1), (0, 1), (1, None)]),
    oracle.conditions(["a", "b", "match"]),
    strategies,
    oracle.sentences,
)
def test_labels_agree_with_the_obvious_matcher(index_of, parts, repeat, constraint, strategy, corpus):
    node = ("chain", [("repeat", ("token", "a:", None), repeat), parts[0], ("repeat", ("token", "b:", None), (0, 1))])
    check(index_of, ("choice", [node, parts[1]]), constraint, strategy, corpus, False)


@settings(max_examples=100)
@given(oracle.nodes([""], ["", "", "", "@"]), oracle.sentences)
def test_large_segments_side_by_side_agree_with_the_obvious_matcher(index_of, node, corpus):
    with patch("corpusgui.query.search._LARGE", 0), patch("corpusgui.query.matches._LONG_PIECE", 0):
        check(index_of, node, None, "standard", corpus, True)


def test_batches_do_not_change_the_answer(corpus, monkeypatch):
    query = '[pos="DET"]? [pos="ADJ"]* @[pos="NOUN"]+ []{0,3} [pos="VERB|PUNCT"]'
    whole = list(corpus.search(query))
    monkeypatch.setattr(matcher, "_BATCH", 2)
    assert len(whole) > 10
    assert list(corpus.search(query)) == whole


def test_every_answer_of_cqp(corpora):
    rows = [line.split("\t") for line in (corpora.parent / "bench/cqp-answers.tsv").read_text().splitlines()[1:]]
    with corpusgui.open(corpora / "conllu/English-EWT") as corpus:
        for hits, tokens, query in rows:
            found = corpus.search(query)
            sizes = sum(len(excerpt.key) for excerpt in found.excerpts(context=0))
            assert (len(found), sizes) == (int(hits), int(tokens)), query


pieces = st.sampled_from(
    [*"abAéÉßsİıi.|()?*+猫が", r"\.", "[ab]", "[^a]", r"\w", "{2}", "{,2}", "(?:", "(?i)", "^", "$"]
)


@settings(max_examples=1500)
@given(
    st.lists(pieces, min_size=1, max_size=6),
    st.sets(st.text("abABéÉeßsSİıiI.猫がか", max_size=3)),
    st.booleans(),
    st.booleans(),
)
def test_narrowing_the_lexicon_loses_no_value(parts, values, ignore_case, ignore_marks):
    source, values = "".join(parts), sorted(values)
    bare = without_marks if ignore_marks else str
    try:
        compiled = regex.compile(bare(source), regex.IGNORECASE if ignore_case else 0)
    except regex.error:
        assume(False)
    found = patterns.matching(Pattern(source, ignore_case, ignore_marks, 0, 0), Lexicon.of(values), Progress())
    assert [values[number - 1] for number in found] == [value for value in values if compiled.fullmatch(bare(value))]


def test_a_runaway_expression_stops_with_a_message(corpus_of, monkeypatch):
    monkeypatch.setattr(patterns, "SECONDS_A_VALUE", 0.05)
    with pytest.raises(QueryError, match="takes too long") as caught:
        corpus_of("a" * 60 + "!/X").search('[word="(a|aa)+(?<!x)"]')
    assert caught.value.start == 6


def test_a_search_can_be_cancelled(corpus):
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        corpus.search('[]+ "cat"', progress)


def test_labels_that_explode_are_refused(corpus_of, monkeypatch):
    monkeypatch.setattr(matcher, "MAX_PARTIAL_MATCHES", 500)
    with pytest.raises(QueryError, match="too many ways"):
        corpus_of(" ".join(["x/X"] * 40)).search("[]* a:[] []* b:[] []* c:[] :: a.word != b.word & b.word != c.word")


@pytest.mark.parametrize(
    ("query", "keys"),
    [
        ('[feats contains "Poss=Yes"]', ["her", "Her"]),
        ('[feats matches "Polarity=.*"]', ["n't"]),
        ('[feats contains "Poss.*Sing|^Polarity=Neg$"]', ["n't"]),
        ('"old" [_.word="dog"]', ["old dog"]),
        ("'n''t'", ["n't"]),
        ('[xpos="PRP$" %l]', ["her", "Her"]),
        ('[form="Cats" & UPOS="NOUN"] within s;', ["Cats"]),
        ('[chunk="B-VP" & reading="ネムル"]', ["眠る"]),
        ('[bunsetsu_rel="P"] []', ["犬と"]),
        ('a:[pos="ADJ"]? "water" :: a', ["cold water", "fresh water"]),
        ('[lemma="leaf" -> pos="X"] "." :: match.lemma = "leaf|wall"', ["wall ."]),
    ],
)
def test_the_rest_of_the_syntax(corpus, query, keys):
    assert [hit.key for hit in corpus.search(query)] == keys


def test_ignoring_diacritics_keeps_korean_syllables_whole(corpus_of):
    assert [hit.key for hit in corpus_of("한국/N 한/N é/N").search('"한[가-힣]"%d')] == ["한국"]


def test_a_feature_is_found_in_whichever_bundle_a_token_has_it(index_of):
    tokens = [{"word": "a", "misc": "Case=Acc"}], [{"word": "b", "feats": "Case=Nom", "misc": "Case=Acc"}]
    for split in False, True:
        index = index_of(oracle.conllu(tokens), split)
        assert [search(f'[Case="{case}"]', index, Progress()).sentences()[0].tolist() for case in ("Acc", "Nom")] == [
            [0],
            [1],
        ]
