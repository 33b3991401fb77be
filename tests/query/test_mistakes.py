from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpusgui import Progress, QueryError
from corpusgui.query import parser
from corpusgui.query.search import search
from tests.query import oracle


@pytest.mark.parametrize(
    ("query", "place", "cause"),
    [
        ('[lema="cat"]', "lema", "Did you mean “lemma”"),
        ("[pos=NOUN]", "NOUN", 'goes in quotes, as in "NOUN"'),
        ('"a" [pos="X"', "[", "never closed"),
        ('[word="cat]', '"cat]', "quotation mark is never closed"),
        ("[word=“cat”]", "“", "straight quotation marks"),
        ('[word="("]', '"("', "not a regular expression"),
        ('"?"', '"?"', r"write \?"),
        ('[word="a" pos="X"]', "pos", "Expected &, | or ]"),
        ("[]{3,1}", "{3,1}", "cannot be the larger"),
        ('"a" %x', "%x", "The flags are"),
        ('[] :: b.word = "x"', "b", "No token has the label"),
        ("<np> []", "np", "There is no layer “np”"),
        ('<doc/> containing "a"', "doc", "can only follow within"),
        ('"a" within s :: match.word = "a"', "::", "before within"),
        ('"a" [:pos="X":]', ":", "lookahead conditions are not supported"),
        ("[] cut 5", "cut", "not supported"),
        ("cat", "cat", 'as in "cat"'),
        ("[]*", "[]*", "without any token"),
        ("([]{100}){100}", "([]{100}){100}", "limit of 2,000 tokens"),
        ('"((a{999}){999}){999}"', '"((a{999}){999}){999}"', "over 1,000,000 parts"),
        ("(" * 60 + "[]" + ")" * 60, "(", "50 levels"),
    ],
)
def test_a_mistake_is_shown_at_its_place(corpus, query, place, cause):
    with pytest.raises(QueryError) as caught:
        corpus.search(query)
    assert cause in str(caught.value)
    assert query[caught.value.start : caught.value.end] == place


bits = st.sampled_from([*"[]()\"'|&!=@:.{},?*+% \\<>;", "word", "a", "::", "1", "<s>", '"a"', "%c", "within", "target"])


@settings(max_examples=1500)
@given(st.lists(bits, max_size=12))
def test_no_text_gives_a_traceback(index_of, parts):
    index = index_of(oracle.conllu([oracle.ANCHOR]))
    with suppress(QueryError):
        assert search("".join(parts), index, Progress()).size <= 1


@pytest.mark.parametrize(
    ("typed", "keys"),
    [("THE  old", ["the old"]), ("n't", ["n't"]), ("猫　が", ["猫が"] * 3), ("c.t", []), ("(", []), ('"', [])],
)
def test_bare_words_are_literal(corpus, typed, keys):
    assert [hit.key for hit in corpus.search(parser.from_words(typed))] == keys
