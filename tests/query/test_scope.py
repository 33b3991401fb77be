import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import corpusgui
from corpusgui import CorpusError, QueryError, edits
from corpusgui.formats.native import Native
from corpusgui.model.layers import Document, Span
from corpusgui.model.sentence import Sentence


@pytest.mark.parametrize(
    ("query", "keys"),
    [
        ('[] "に" </bunsetsu>', ["弟に", "家に", "猫に"]),
        ('<chunk label="NP"> []* [pos="VERB"] </chunk>', ["the map", "A long walk"]),
        ('"ate" <chunk> []+ </chunk>', ["ate the fish"]),
        ('<span label="PLACE"/>', ["Kyoto", "京都"]),
        ('<phrase/> containing "fish"', ["The small cat ate the fish .", "ate the fish", "the fish"]),
        ('<chunk label="NP"/> containing "cat" !containing "[Tt]he" "cat"', ["The small cat"]),
        ('[pos="PROPN"] !within <span label="PERSON"/>', ["Kyoto", "京都"]),
        ('[pos="NOUN"] [pos="NOUN"] within chunk', ["garden wall"]),
        ('[pos="ADJ"] within ("tires" []* "dog")', ["old"]),
        ('[pos="PROPN"] within <doc language="ja"/>', ["花子", "京都"]),
        ('[pos="ADJ"] within <s id="en-[12]" & text=".*Kyoto.*"/>', ["old"]),
        ('[pos="PROPN"] :: match.text_language = "en"', ["Hanako", "Kyoto"]),
        ('[doc_file="japanese.xml" & s_id="ja-1" & pos="NOUN"]', ["猫", "魚"]),
        ('"cat" within (<s/> containing "dog")', ["cat"]),
        ('"the" []* "leaf" within 4', ["the cat a leaf"]),
        ('"the" []* "leaf" within 3', []),
        ('[pos="PROPN"] []{0,2} !within <span/>', []),
        ('<phrase> []* "fish" </phrase>', ["ate the fish", "the fish"]),
        ('<span label="PLACE"> []* </span> :: match.s_id = "en.*"', ["Kyoto"]),
        ('<s/> containing "leaf"', ["The dog chased a ball and the cat a leaf ."]),
    ],
)
def test_edges_restrictions_and_metadata(corpus, query, keys):
    assert sorted(hit.key for hit in corpus.search(query)) == sorted(keys)


stretches = st.tuples(st.integers(0, 5), st.integers(1, 3)).map(lambda pair: (pair[0], min(sum(pair), 6)))


@settings(max_examples=40)
@given(
    st.lists(st.tuples(st.text("ab", min_size=6, max_size=6), st.sets(stretches, max_size=4)), min_size=1, max_size=3)
)
def test_overlapping_spans_agree_with_looking_at_each(tmp_path_factory, corpus):
    sentences = [
        Sentence({"word": tuple(words)}, spans=tuple(Span(f"s{n}", "X", *span) for n, span in enumerate(spans)))
        for words, spans in corpus
    ]
    path = tmp_path_factory.mktemp("spans") / "spans.xml"
    path.write_text("".join(Native().write([(Document(), sentences)], set())))
    pairs = [
        (n, i, i + 2, spans) for n, (words, spans) in enumerate(corpus) for i in range(5) if words[i : i + 2] == "ab"
    ]
    whole = [(n, a, b, words[a:b]) for n, (words, spans) in enumerate(corpus) for a, b in spans]
    expected = {
        '"a" "b" within span': [p for p in pairs if any(a <= p[1] and p[2] <= b for a, b in p[3])],
        '"a" "b" !within span': [p for p in pairs if not any(a <= p[1] and p[2] <= b for a, b in p[3])],
        '"a" "b" containing span': [p for p in pairs if any(p[1] <= a and b <= p[2] for a, b in p[3])],
        '"a" </span> "b"': [p for p in pairs if any(b == p[1] + 1 for _, b in p[3])],
        '<span> "a" "b" </span>': [p for p in pairs if p[1:3] in p[3]],
        '(?all) <span> []* "b" </span>': [w for w in whole if w[3].endswith("b")],
        '<span/> containing "a" []* "b"': [w for w in whole if "ab" in w[3]],
        'pattern { span S; S ends { "a" "b"+ } }': [w for w in whole if w[3].endswith("b") and "a" in w[3]],
        'pattern { span S; S starts { "b" []? "a" } }': [w for w in whole if w[3].startswith(("ba", "bba"))],
    }
    with corpusgui.open(path) as opened:
        for query, rows in expected.items():
            found = [(hit.number, hit.start, hit.end) for hit in opened.search(query)]
            assert sorted(found) == sorted(row[:3] for row in rows), query


def test_speakers_of_parlamint(corpora):
    with corpusgui.open(corpora / "xml/TEI-ParlaMint") as corpus:
        own = [s for s in corpus.sentences() if s.metadata("speaker") == "TorrentRoger"]
        assert len(corpus.search('[] within <s speaker="TorrentRoger"/>')) == sum(map(len, own)) > 0
        assert dict(corpus.search("<s> []").groups("s_speaker").counts())["TorrentRoger"] == len(own)
        with pytest.raises(QueryError, match="Did you mean “s_speaker”"):
            corpus.search('[speaker="x"]')


def test_metadata_follows_an_edit(corpus):
    corpus.edit(9, edits.set_attribute, 1, "word", "虎")
    assert [hit.key for hit in corpus.search('[pos="VERB" & s_text=".*虎.*" & doc_id="japanese"]')] == ["眠る"]


def test_groups_open_exactly_what_they_counted(corpus):
    hits = corpus.search('[pos="DET"] [pos="ADJ"]? [pos="NOUN"]')
    for key in "pos", "K1.lemma", "R1.pos", "doc_name":
        groups, values = hits.groups(key), hits.values(key)
        assert groups.counts() == sorted(groups.counts(), key=lambda pair: -pair[1])
        assert {g.value: list(g.hits) for g in groups} == {
            value: [hit for hit, own in zip(hits, values, strict=True) if own == value] for value in values
        }
    with pytest.raises(CorpusError, match="Did you mean"):
        hits.groups("lemmma")


def test_samples_are_seeded_and_keep_the_order(corpus):
    hits = corpus.search("[]")
    drawn = [(hit.number, hit.start) for hit in hits.sample(10, seed=7)]
    assert drawn == sorted(set(drawn)) == [(hit.number, hit.start) for hit in hits.sample(10, seed=7)]
    assert len(drawn) == 10
    assert list(hits.sample(10, seed=8)) != list(hits.sample(10, seed=7))
    assert list(hits[:3].without([1])) == [hits[0], hits[2]]
