from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from corpusgui import Progress, QueryError
from corpusgui.query import boxes
from corpusgui.query.boxes import ADJACENT, ONCE, Box, Match, NotBoxes, Range, Row, Rule
from corpusgui.query.search import search
from tests.query import oracle

ranges = st.sampled_from([Range(0, 1), Range(0, None), Range(1, None), Range(2, None), Range(1, 3), ONCE, ADJACENT])
rules = st.builds(
    Rule,
    st.sampled_from(["word", "lemma"]),
    st.sampled_from(["", "a", "b", "A", "e", "猫", ".", "a|b", "a.*"]),
    st.sampled_from(Match),
    *[st.booleans()] * 3,
)
one_box = st.builds(Box, st.lists(rules, max_size=2).map(tuple), st.just(ONCE) | ranges, st.just(ADJACENT) | ranges)
marks = st.sampled_from([""] * 6 + ["@"])
comparison = st.builds(
    lambda name, sign, pattern, flags: ("match", ("", name), sign, pattern, flags),
    st.sampled_from(["word", "word", "lemma"]),
    st.sampled_from(["=", "=", "!="]),
    st.sampled_from(oracle.PATTERNS["word"]),
    st.sampled_from(["", "", "", "%c", "%d", "%l"]),
)
junction = st.tuples(st.sampled_from("&&&|"), comparison, comparison)
token = st.tuples(st.just("token"), marks, st.none() | comparison | junction | st.tuples(st.just("!"), comparison))
token |= st.tuples(st.just("token"), marks, comparison | st.tuples(st.just("!"), junction))
sequences = st.tuples(
    st.sampled_from([[], [], [("<s>",)]]),
    st.lists(token | st.tuples(st.just("repeat"), token, st.sampled_from([(0, 1), (1, None), (0, 2)])), max_size=3),
    token,
    st.sampled_from([[], [], [("</s>",)]]),
).map(lambda parts: ("chain", [*parts[0], *parts[1], parts[2], *parts[3]]))


def hits(text, index):
    try:
        found = search(text, index, Progress())
    except QueryError as error:
        return str(error)
    return [array.tolist() for array in (*found.sentences(), found.matches.sizes, found.matches.targets)]


def single(*rules):
    return Row((Box(rules),))


@settings(max_examples=200)
@given(st.lists(one_box, min_size=1, max_size=4), st.integers(0, 4), st.booleans(), st.booleans(), oracle.sentences)
def test_boxes_come_back_from_their_cql(index_of, drawn, key, at_start, at_end, corpus):
    row = Row(tuple(replace(box, key=number == key) for number, box in enumerate(drawn)), at_start, at_end)
    assume(not row.is_empty)
    index, text = index_of(oracle.conllu([oracle.ANCHOR, *corpus])), boxes.write(row)
    again = boxes.read(text)
    assert hits(boxes.write(again), index) == hits(text, index)
    assert boxes.read(boxes.write(again)) == again


@settings(max_examples=150)
@given(sequences, oracle.sentences)
def test_cql_comes_back_from_its_boxes(index_of, node, corpus):
    text, index = oracle.written(node), index_of(oracle.conllu([oracle.ANCHOR, *corpus]))
    try:
        row = boxes.read(text)
    except NotBoxes:
        assume(False)
    assert hits(boxes.write(row), index) == hits(text, index)


awkward = st.text("a\"'\\.*|[](){}%-$猫", min_size=1, max_size=3)


@settings(max_examples=200)
@given(st.lists(awkward, min_size=1, max_size=8), awkward, st.booleans(), st.data())
def test_text_stays_literal(index_of, words, value, negated, data):
    meanings = {
        Match.IS: str.__eq__,
        Match.KIND: lambda word, value: f"{word}-".startswith(f"{value}-"),
        Match.STARTS: str.startswith,
        Match.ENDS: str.endswith,
        Match.CONTAINS: str.__contains__,
    }
    match = data.draw(st.sampled_from(list(meanings)))
    words = [*words, value, f"{value}-a", f"a{value}"]
    row = single(Rule("word", value, match, negated))
    index = index_of(oracle.conllu([[{"word": word} for word in words]]))
    expected = [place for place, word in enumerate(words) if meanings[match](word, value) != negated]
    assert hits(boxes.write(row), index)[1] == expected
    assert boxes.read(boxes.write(row)) == row


@given(awkward)
def test_a_regular_expression_never_leaves_its_quotes(value):
    rule = Rule("word", value, Match.REGEX)
    if mistake := boxes.mistake(rule):
        assert "regular expression" in mistake
    else:
        assert [len(box.rules) for box in boxes.read(boxes.write(single(rule, rule))).boxes] == [2]


def test_the_cql_is_what_a_person_would_write():
    row = Row(
        (
            Box((Rule("word"), Rule("pos", "名詞", Match.KIND)), Range(0, 1), gap=Range(1, 2)),
            Box((Rule("word", "a.m.", ignore_case=True), Rule("deprel", "obl", Match.KIND, True)), key=True),
            Box(gap=Range(0, 3)),
        ),
        at_end=True,
    )
    assert boxes.write(row) == r'[pos="名詞(-.*)?"]? @[word="a\.m\."%c & deprel!="obl(:.*)?"] []{0,3} [] </s>'
    assert boxes.write(Row((Box((Rule("word"),)), Box()), at_start=True)) == ""


def test_reading_finds_the_plainest_boxes():
    assert boxes.read('"un.*" []{1,2} [!(pos="A" | pos="B")] [lemma="a" | lemma="b"]').boxes == (
        Box((Rule("word", "un", Match.STARTS),)),
        Box((Rule("pos", "A", negated=True), Rule("pos", "B", negated=True)), gap=Range(1, 2)),
        Box((Rule("lemma", "a|b", Match.REGEX),)),
    )


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('"a" | "b" "c"', "choice"),
        ('("a" "b")+', "group"),
        ('[word="a" | pos="b"]', "“or”"),
        ("[word=lemma]", "another attribute"),
        ('a:"a"', "labels"),
        ('"a" :: match.pos="N"', "after ::"),
        ('(?longest) "a"+', "strategy"),
        ('@"a" @"b"', "Only one"),
        ('"a" <s> "b"', "edges"),
        ('<chunk> "a"', "edges"),
        ('"a" </chunk>', "edges"),
        ("<chunk/>", "edges"),
        ('"a" within chunk', "within"),
        ('[word=""]', "empty value"),
        ("<s> []", "at least one word"),
    ],
)
def test_what_boxes_cannot_express_has_a_reason(text, reason):
    with pytest.raises(NotBoxes, match=reason):
        boxes.read(text)
