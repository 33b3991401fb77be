"""Every tool against a slow count over the parsed sentences, with and without edits and a subcorpus."""

from collections import Counter, defaultdict
from math import log, log2, sqrt
from typing import NamedTuple

import pytest

import corpusgui
from corpusgui import CorpusError, edits, stats
from tests.stats.counting import (
    WORDS,
    assert_rows_open_their_counts,
    by_key,
    edit_at_random,
    places,
    sentences_of,
    write_corpus,
)


class Case(NamedTuple):
    corpus: object
    within: object
    sentences: list
    tokens: list


@pytest.fixture(params=["plain", "edited", "edited subcorpus"])
def case(request, tmp_path):
    with corpusgui.open(write_corpus(tmp_path, len(request.param))) as corpus:
        if "edited" in request.param:
            edit_at_random(corpus, len(request.param))
        speaker = "Ann" if "subcorpus" in request.param else None
        sentences = sentences_of(corpus, speaker)
        yield Case(corpus, f"speaker={speaker}" if speaker else (), sentences, [t for s in sentences for t in s])


def grouped(items, key):
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def spots(tokens):
    return Counter((token["number"], token["at"]) for token in tokens)


def test_word_lists(case):
    sizes = Counter(token["document"] for token in case.tokens)
    for by in ["word"], ["lemma", "pos"], ["Number", "s_speaker"]:
        table = stats.frequencies(case.corpus, by, within=case.within)
        groups = grouped(case.tokens, lambda token, by=by: tuple(token[name] for name in by))
        rows = by_key(table, *by)
        assert rows.keys() == groups.keys()
        assert table.column("count") == sorted(map(len, groups.values()), reverse=True)
        for number, (key, row) in enumerate(rows.items()):
            own, size = Counter(token["document"] for token in groups[key]), len(groups[key])
            dp = sum(abs(own[document] / size - sizes[document] / len(case.tokens)) for document in sizes) / 2
            assert list(row.values())[len(by) :] == pytest.approx([size, size * 1e6 / len(case.tokens), len(own), dp])
            assert places(table.hits(number)) == spots(groups[key])


def test_ngrams_stay_within_the_sentence(case):
    table = stats.frequencies(case.corpus, "lemma", n=3, within=case.within)
    grams = [own[at : at + 3] for own in case.sentences for at in range(len(own) - 2)]
    expected = Counter(tuple(token["lemma"] for token in gram) for gram in grams)
    assert {key: row["count"] for key, row in by_key(table, "lemma1", "lemma2", "lemma3").items()} == expected
    assert set(table.hits(0).values("lemma")) == {" ".join(list(table[0].values())[:3])}
    assert_rows_open_their_counts(table)


def test_hits_by_any_key(case):
    hits = case.corpus.search('[pos="ADJ"] [pos="NOUN"] [pos="NOUN"]?').sort("-R1")
    inside = [hit for hit in hits if hit.number in {own[0]["number"] for own in case.sentences}]
    of = {own[0]["number"]: [*own, {"pos": "_"}] for own in case.sentences}
    table = stats.frequencies(case.corpus, "lemma,R1.pos", hits, within=case.within)
    keys = [(" ".join(t["lemma"] for t in of[h.number][h.start : h.end]), of[h.number][h.end]["pos"]) for h in inside]
    assert {key: row["count"] for key, row in by_key(table, "lemma", "R1.pos").items()} == Counter(keys)
    assert_rows_open_their_counts(table)
    marked = stats.frequencies(case.corpus, "pos", case.corpus.search('[pos="ADJ"] @[pos="NOUN"]'))
    assert marked.column("pos") == ["NOUN"]


def test_phrases_of_hits_sort_and_filter_as_text(tmp_path):
    with corpusgui.open(write_corpus(tmp_path, 1, [word for word in WORDS if " " not in word])) as corpus:
        hits = corpus.search('[pos="ADJ"] [pos="NOUN"]*')
        table, expected = stats.frequencies(corpus, "word", hits), Counter(" ".join(e.key) for e in hits.excerpts())
        assert [row[:2] for row in table.sorted("word")] == sorted(expected.items())
        assert set(table.filtered("CATS").column("word")) == {key for key in expected if "cats" in key}


def test_slots(case):
    table = stats.slots(case.corpus, '"the" [pos="ADJ"]* [pos="NOUN"]', "lemma", within=case.within)
    hits, expected = case.corpus.search('"the" [pos="ADJ"]* [pos="NOUN"]', within=case.within), Counter()
    for _, (first, *middle, last), _ in hits.excerpts("lemma"):
        expected.update([("1", first), ("2", " ".join(middle) or "_"), ("3", last)])
    assert {key: row["count"] for key, row in by_key(table, "slot", "lemma").items()} == expected
    assert_rows_open_their_counts(table)
    table = stats.slots(case.corpus, "pattern { V -[obj]-> O }", "pos", within=case.within).filtered("slot=O")
    assert {row[1]: row[2] for row in table} == Counter(t["pos"] for t in case.tokens if t["deprel"] == "obj")


def test_side_by_side(case):
    table = stats.side_by_side(case.corpus, "lemma", "speaker", within=case.within)
    for speaker, tokens in grouped(case.tokens, lambda token: token["s_speaker"]).items():
        counts = Counter(token["lemma"] for token in tokens)
        assert table.column(f"count {speaker}") == [counts[lemma] for lemma in table.column("lemma")]
        assert sum(table.column(f"per_million {speaker}")) == pytest.approx(1e6)
    assert_rows_open_their_counts(table, 10)


def test_keywords(case):
    table = stats.keywords(case.corpus, "lemma", "a.conllu", within=case.within)
    in_focus = case.corpus.sentence_mask("a.conllu")
    one, other = (Counter(t["lemma"] for t in case.tokens if in_focus[t["number"]] == side) for side in (True, False))
    c, d = one.total(), other.total()
    assert set(table.column("lemma")) == {*one, *other}
    for row in table.records():
        a, b = one[row["lemma"]], other[row["lemma"]]
        g2 = 2 * sum(o * log(o / (n * (a + b) / (c + d))) for o, n in ((a, c), (b, d)) if o)
        assert (row["count"], row["reference"]) == (a, b)
        assert row["log_likelihood"] == pytest.approx(g2 if a / c >= b / d else -g2, abs=1e-9)
        assert row["log_ratio"] == pytest.approx(log2((a or 0.5) / c) - log2((b or 0.5) / d))
    assert table.column("log_likelihood") == sorted(table.column("log_likelihood"), reverse=True)
    assert_rows_open_their_counts(table, 10)


def expected_measures(o, f, w, h, n):
    e, cells = w * f / n, [[o, w - o], [max(f - o, 0), max(n - w - max(f - o, 0), 0)]]
    total = sum(map(sum, cells))

    def entropy(*counts):
        return sum(k * log(k / total) for k in counts if k)

    g2 = 2 * (entropy(*cells[0], *cells[1]) - entropy(*map(sum, cells)) - entropy(*map(sum, zip(*cells, strict=True))))
    return [o, f, log2(o / e), (o - e) / sqrt(o), g2 if o >= e else -g2, 14 + log2(2 * o / (h + f))]


@pytest.mark.parametrize("by", [["lemma"], ["pos", "s_speaker"]])
def test_collocations(case, by):
    def key(token):
        return tuple(token[name] for name in by)

    for settings, reach in ({"window": (2, 3)}, range(-2, 4)), ({"window": (0, 40)}, range(41)), ({"arcs": True}, ()):
        pairs = [
            (hit, token)
            for own in case.sentences
            for hit in own
            for token in own
            if hit["word"] == "the" and token is not hit
            if (token["at"] - hit["at"] in reach if reach else hit["at"] == token["head"] or token["at"] == hit["head"])
        ]
        table = stats.collocations(case.corpus, '"the"', by, within=case.within, **settings)
        groups, rows = grouped(pairs, lambda pair: key(pair[1])), by_key(table, *by)
        assert rows.keys() == groups.keys()
        for number, (own, row) in enumerate(rows.items()):
            tokens = [token for token in case.tokens if key(token)[1:] == own[1:]]
            sizes = sum(key(t) == own for t in tokens), sum(key(t)[1:] == own[1:] for _, t in pairs)
            expected = expected_measures(len(groups[own]), *sizes, sum(t["word"] == "the" for t in tokens), len(tokens))
            assert list(row.values())[len(by) :][:6] == pytest.approx(expected, abs=1e-8)
            assert row.get("R2", 0) == sum(t["at"] - h["at"] == 2 for h, t in groups[own] if reach)
            found = places(table.hits(number), "collocate")
            assert found == Counter((h["number"], h["at"], t["at"]) for h, t in groups[own])
        assert_rows_open_their_counts(table, 4)


def test_a_window_leaves_out_the_whole_hit(case):
    table = stats.collocations(case.corpus, '[pos="ADJ"] [pos="NOUN"]', "lemma", (1, 1), within=case.within)
    excerpts = case.corpus.search('[pos="ADJ"] [pos="NOUN"]', within=case.within).excerpts("lemma", 1)
    assert {row[0]: row[1] for row in table} == Counter(word for own in excerpts for word in own.left + own.right)


def contexts_of(case):
    """Each end of each arc: the token, the relation and the partner."""
    arcs = [(own[t["head"]], t) for own in case.sentences for t in own if t["head"] not in (None, -1)]
    arcs = [(head, token) for head, token in arcs if token["deprel"] != "punct"]
    return [
        end for head, token in arcs for end in ((head, token["deprel"], token), (token, token["deprel"] + " of", head))
    ]


def test_sketches(case):
    ends = [end for end in contexts_of(case) if end[0]["lemma"] == "cat"]
    table, groups = stats.sketch(case.corpus, "cat", within=case.within), grouped(ends, lambda e: (e[1], e[2]["lemma"]))
    rows = by_key(table, "relation", "lemma")
    assert rows.keys() == groups.keys()
    for number, ((relation, lemma), row) in enumerate(rows.items()):
        own = groups[relation, lemma]
        sizes = sum(end[1] == relation for end in ends) + sum(token["lemma"] == lemma for token in case.tokens)
        assert (row["count"], row["log_dice"]) == pytest.approx((len(own), 14 + log2(2 * len(own) / sizes)))
        assert places(table.hits(number), "partner") == Counter((w["number"], w["at"], p["at"]) for w, _, p in own)
    assert list(stats.sketch(case.corpus, case.corpus.search('[lemma="cat"]'), within=case.within)) == list(table)
    assert set(Counter(stats.sketch(case.corpus, "cat", best=2).column("relation")).values()) <= {1, 2}


def test_similar_words(case):
    pairs = Counter(((w["lemma"], w["pos"]), (relation, p["lemma"])) for w, relation, p in contexts_of(case))
    words, contexts, profiles = Counter(), Counter(), defaultdict(dict)
    for (word, context), size in pairs.items():
        words[word] += size
        contexts[context] += size
    for (word, context), size in pairs.items():
        if size * pairs.total() > words[word] * contexts[context]:
            profiles[word][context] = log2(size * pairs.total() / (words[word] * contexts[context]))
    own, expected = profiles.pop(("cat", "NOUN")), {}
    for word, other in profiles.items():
        if shared := own.keys() & other.keys():
            score = sum(own[c] + other[c] for c in shared) / (sum(own.values()) + sum(other.values()))
            expected[word] = pytest.approx([score, len(shared), sum(pairs[word, c] for c in shared)])
    table = stats.similar(case.corpus, "cat", pos="NOUN", best=1000, within=case.within)
    assert {row[:2]: list(row[2:5]) for row in table} == expected
    assert list(stats.similar(case.corpus, "cat", pos="NOUN", best=3, within=case.within)) == list(table)[:3]
    assert_rows_open_their_counts(table)
    best = table[0]
    shared = stats.shared_contexts(
        case.corpus, "cat", best["lemma"], pos="NOUN", other_pos=best["pos"], within=case.within
    )
    assert (len(shared), sum(shared.column("other"))) == (best["shared"], best["count"])
    assert set(best["contexts"]) <= {f"{row[0]} {row[1]}" for row in shared}
    assert_rows_open_their_counts(shared)


def test_frames(case):
    expected, fillers = Counter(), Counter()
    for own in case.sentences:
        for token in own:
            if token["lemma"] == "cat" and token["deprel"] != "punct":
                below = [t for t in own if t["head"] == token["at"] and t["deprel"] in ("nsubj", "obj", "obl")]
                frame = " ".join(sorted({t["deprel"] for t in below})) or "_"
                expected[frame] += 1
                fillers.update((frame, t["deprel"], t["lemma"]) for t in below)
    table, filled = (tool(case.corpus, "cat", within=case.within) for tool in (stats.frames, stats.frame_fillers))
    assert {row[1]: row[2] for row in table} == expected
    assert {row[:3]: row[3] for row in filled} == fillers
    for own in table, filled, stats.frames(case.corpus, within=case.within):
        assert_rows_open_their_counts(own)


def test_where_hits_fall(case):
    hits, found = case.corpus.search('"the"'), [token for token in case.tokens if token["word"] == "the"]
    table = stats.distribution(case.corpus, hits, "speaker", within=case.within)
    sizes, counts = (Counter(token["s_speaker"] for token in own) for own in (case.tokens, found))
    assert [row[:3] for row in table] == [(name, counts[name], size) for name, size in sorted(sizes.items())]
    spread = stats.spread(case.corpus, hits, within=case.within)
    documents = grouped(case.tokens, lambda token: token["document"]).values()
    shares = [[at / len(own) for at, token in enumerate(own) if token["word"] == "the"] for own in documents]
    assert [spread.places(row).tolist() for row in range(len(spread))] == list(filter(None, shares))
    assert len(spread.sorted("-count").places(0)) == max(spread.column("count"))
    along = stats.along(case.corpus, hits, within=case.within)
    hundredths = Counter(100 * at // len(case.tokens) + 1 for at, t in enumerate(case.tokens) if t["word"] == "the")
    assert {row[0]: row[1] for row in along if row[1]} == hundredths
    for own in table, spread, along:
        assert_rows_open_their_counts(own)


def test_the_overview(case):
    case.corpus.set_checked([own[0]["number"] for own in case.sentences[:7]])
    tables = {of: stats.overview(case.corpus, of, within=case.within) for of in stats.distributions.ASPECTS}
    assert {row[0]: row[1] for row in tables["lengths"]} == Counter(map(len, case.sentences))
    assert {hit.end - hit.start for hit in tables["lengths"].hits(3)} == {4}
    assert [row[:2] for row in tables["checked"]] == [("yes", 7), ("no", len(case.sentences) - 7)]
    assert sum(tables["documents"].column("tokens")) == tables["tags"].total == len(case.tokens)
    for table in tables.values():
        assert_rows_open_their_counts(table)


def every_tool(corpus, hits):
    yield from (tool(corpus, hits) for tool in (stats.collocations, stats.slots, stats.sketch, stats.frames))
    yield from (tool(corpus, hits) for tool in (stats.frame_fillers, stats.similar, stats.spread))
    yield from (stats.frequencies(corpus, "lemma,pos", hits, n=n) for n in (1, 2))
    yield stats.collocations(corpus, hits, "lemma,s_speaker", arcs=True)
    yield stats.side_by_side(corpus, "lemma", "speaker", hits)
    yield stats.shared_contexts(corpus, hits, "cat")


def test_no_hits_give_empty_tables(case):
    for table in every_tool(case.corpus, case.corpus.search('"nowhere"')):
        assert table.sorted(table.header[0]).filtered("x").records() == table.records() == []


def test_a_table_keeps_its_rows_through_later_edits(case):
    corpus = case.corpus
    hits = corpus.search('"cats"')
    table, size = stats.frequencies(corpus, "word").filtered("word=cats"), len(hits)
    last = hits[-1]
    corpus.edit(last.number, edits.set_attributes, last.start, {"word": "dogs"})
    corpus.insert_sentence(0, ["first"], before=True)
    assert Counter(table.hits(0).values("word")) == {"cats": size - 1, "dogs": 1}
    corpus.delete_sentence(hits[size // 2].number)
    assert stats.frequencies(corpus, "word", hits).total == len(corpus.search('"cats|dogs"'))


def test_a_few_new_words_join_a_large_lexicon(tmp_path):
    with corpusgui.open(write_corpus(tmp_path, 1, [f"w{number}" for number in range(3000)])) as corpus:
        for word in "Ärger", "a", "w5x":
            corpus.edit(min(range(len(corpus)), key=lambda n: len(corpus.sentence(n))), edits.insert_token, 0, word)
        table = stats.frequencies(corpus, "word").sorted("word")
        expected = Counter(word for sentence in corpus.sentences() for word in sentence.words)
        assert [row[:2] for row in table] == sorted(expected.items())
        assert table.filtered("arger").hits(0)[0].key == "Ärger"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda corpus: stats.frequencies(corpus, "lema"), "Did you mean “lemma”"),
        (lambda corpus: stats.frequencies(corpus, ","), "Name an attribute"),
        (lambda corpus: stats.frequencies(corpus, n=0), "from 1 to 12"),
        (lambda corpus: stats.collocations(corpus, '"the"', window=(-1, 2)), "two numbers"),
        (lambda corpus: stats.sketch(corpus, "cat", relations=["object"]), "no relation “object”"),
        (lambda corpus: stats.distribution(corpus, '"the"', "lemma"), "no metadata “lemma”"),
        (lambda corpus: stats.keywords(corpus, "word", ()), "two parts"),
    ],
)
def test_mistakes_are_named(sample, call, message):
    with corpusgui.open(sample) as corpus, pytest.raises(CorpusError, match=message):
        call(corpus)
