import math
import os
import random
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import corpusgui
from corpusgui import edits
from corpusgui.base.errors import Cancelled, Closed, CorpusError, QueryError
from corpusgui.base.progress import Progress
from corpusgui.corpus import ranking_keys, ranking_query, ranking_store
from corpusgui.corpus.ranking import Ranker
from corpusgui.index import fulltext, fulltext_fields
from tests.corpus.support import python, sentence, write

WORDS = ["the", "The", "cat", "cats", "act", "coat", "dog", "dig", "a", "news", "Straße"]
GENRES = ["news", "old news", "cat blog"]


def document(name, *sentences, **meta):
    """Sentences are words with spaces between them. + stands for a space inside a token, and / leads a lemma."""
    lines = [f"# newdoc id = {name}\n", *(f"# meta::{key} = {value}\n" for key, value in meta.items())]
    for words in sentences:
        for number, token in enumerate(words.split(), 1):
            word, _, lemma = token.replace("+", " ").partition("/")
            lines.append(f"{number}\t{word}\t{lemma or '_'}\tX\t_\t_\t_\t_\t_\t_\n")
        lines.append("\n")
    return "".join(lines)


PETS = (
    document("one", "The cat/cat sat/sit .", "Dogs/dog do n't", genre="Short news"),
    document("two", "A dog saw/see the", "cat and the cat and the Cat", genre="blog", word="rare"),
    document("three", "It cost 100+000 crowns : * AND _", 'say " hello "', genre="news"),
    document("猫の話", "𠮷田 の 猫 が 魚 を 食べ/食べる た 。"),
)


class Searcher:
    def __init__(self, folder):
        self.corpus = corpusgui.open(folder)
        self.ranker = Ranker(self.corpus.path)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.ranker.close()
        self.corpus.close()

    def __call__(self, query, progress=None, **options):
        return self.ranker.search(self.corpus.view, query, progress or Progress(), **options)

    def names(self, query, **options):
        return [row.document for row in self(query, **options)]


@pytest.fixture
def pets(tmp_path):
    write(tmp_path / "pets" / "a.conllu", *PETS[:2])
    write(tmp_path / "pets" / "more.conllu", *PETS[2:])
    return tmp_path / "pets"


@pytest.fixture
def search(pets):
    with Searcher(pets) as searcher:
        yield searcher


@pytest.fixture
def built(monkeypatch):
    """How many documents each new shard has."""
    sizes, original = [], fulltext.build

    def build(folder, keys, fields):
        sizes.append(len(keys))
        original(folder, keys, fields)

    monkeypatch.setattr(fulltext, "build", build)
    return sizes


def shards(home):
    return [path for path in home.glob("cache/*-documents/*") if path.is_dir()]


def marked(row):
    return [row.snippet[start:end] for start, end in row.highlights]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("THE", "one two"),
        ("n't", "one"),
        ("don't", "one"),
        (".", "one"),
        (":", "three"),
        ("_", "three"),
        ("lemma:_", ""),
        ('"100 000"', "three"),
        ('"cost 100 000 crowns"', "three"),
        ("100", ""),
        ('"*" "AND" "\\""', "three"),
        ("“the cat”", "one two"),
        ('"saw the cat"', ""),
        ('"the ca"*', "one two"),
        ("thecat", ""),
        ("sit", "one"),
        ('"sit"', ""),
        ("word:dog", "two"),
        ('lemma:"cat sit"', "one"),
        ("猫", "猫の話"),
        ("猫が魚", "猫の話"),
        ('"猫 が"', "猫の話"),
        ("魚を食*", "猫の話"),
        ("食べる", "猫の話"),
        ("猫を", ""),
        ("name:猫の", "猫の話"),
        ("news", "one three"),
        ('Genre:"short news"', "one"),
        ("genre:(blog OR short)", "one two"),
        ("meta.word:rare", "two"),
        ("file:more.conllu", "three 猫の話"),
        ("document:t*", "three two"),
        ("conllu", ""),
        ("cat -saw", "one"),
        ("NOT cat", "three 猫の話"),
        ("crowns OR cat sat", "one three"),
        ("crwons~", "three"),
        ("crwon~", ""),
        ("crwon~2", "three"),
    ],
)
def test_queries(search, query, expected):
    assert sorted(search.names(query)) == expected.split()


@pytest.mark.parametrize(
    ("query", "place", "cause"),
    [
        (" ", " ", "empty"),
        ("cat AND", "AND", "missing after"),
        ("OR cat", "OR", "missing before"),
        ("cat (dog", "(", "never closed"),
        ("cat) dog", ")", "never opened"),
        ('a "cat', '"', "never closed"),
        ('a ""', '""', "nothing between"),
        ("c*t", "*", "only end"),
        ("cat~3", "~3", "1 or 2"),
        ("cat^2", "^2", "weight"),
        ('"a b"~2', "~2", "Only *"),
        ('[pos="X"]', '"', "inside a word"),
        ("cat genre:", "genre:", "missing after"),
        ("cat gnere:news", "gnere", "Did you mean “genre”"),
        ("name:a:b", "a:", "colon"),
        ("(" * 500, "(", "50 levels deep"),
    ],
    ids=lambda value: value[:16],
)
def test_a_mistake_is_named_and_placed(search, query, place, cause):
    with pytest.raises(QueryError) as caught:
        search(query)
    assert cause in str(caught.value)
    assert query[caught.value.start : caught.value.end] == place


def test_no_query_gives_a_traceback(search):
    pieces = [*'"()*~:-\\ “”\0\ud800猫が2', "cat", "AND", "OR", "NOT", "genre:", "name:", " ", " "]

    @settings(max_examples=300)
    @given(st.lists(st.sampled_from(pieces), max_size=7).map("".join))
    def check(query):
        try:
            assert len(list(search(query))) <= len(PETS)
        except QueryError as error:
            assert 0 <= error.start < error.end <= max(len(query), 1)

    check()


def test_scores_are_bm25(search):
    rarity, average = math.log(4 / 3) + 1, (7 + 11 + 12 + 9) / 4
    expected = [rarity * n * 2.2 / (n + 1.2 * (0.25 + 0.75 * length / average)) for n, length in ((3, 11), (1, 7))]
    ranking = search("word:cat")
    assert ranking.numbers.tolist() == [1, 0]
    assert [row.score for row in ranking] == pytest.approx(expected)
    assert search.names("saw~") == ["two", "one", "three"]


def test_a_snippet_is_the_sentence_with_most_of_the_query(search):
    row = search("the cat and")[0]
    assert (row.snippet, row.sentence, row.number, row.file) == ("cat and the cat and the Cat", 3, 1, "a.conllu")
    assert marked(search("cat NOT (dog crowns) name:one")[0]) == ["cat"]
    row = search("猫が 食べる")[0]
    assert (row.snippet, marked(row), row.tokens) == ("𠮷田の猫が魚を食べた。", ["猫が", "食べ"], (2, 3, 6))
    assert search("genre:blog")[0][3:5] == ("A dog saw the", ())


def test_a_long_sentence_is_cut_around_its_match(tmp_path, monkeypatch):
    monkeypatch.setattr(fulltext_fields, "_SCANNED", 10)
    write(tmp_path / "a.conllu", PETS[0], document("long", "x " * 70 + "the cat " + "y " * 70), PETS[1])
    with Searcher(tmp_path) as search:
        [row] = search('"the cat" x NOT dog name:long', limit=1)
        assert row.snippet.endswith("x…")
        [row] = search('"the cat" name:long')
    assert (row.snippet[0], row.snippet[-1], marked(row), row.tokens) == ("…", "…", ["the cat"], (70, 71))


def test_a_ranking_is_a_sequence_and_a_table(search, tmp_path):
    ranking = search("NOT zebra")
    assert [row.number for row in ranking] == ranking.numbers.tolist() == [0, 1, 2, 3]
    assert list(ranking[1:3]) == [ranking[1], ranking[-2]]
    assert (len(cut := search("NOT zebra", limit=2)), cut.total) == (2, 4)
    header, rows = ranking.table()
    assert dict(zip(header, next(rows), strict=True)) == {
        "document": "one",
        "file": "a.conllu",
        "score": 0,
        "snippet": "The cat sat .",
    }
    ranking.export(tmp_path / "out.tsv")
    assert len((tmp_path / "out.tsv").read_text(encoding="utf-8").splitlines()) == 5
    with pytest.raises(CorpusError, match="own files"):
        ranking.export(search.corpus.path / "a.conllu", "tsv")


def test_a_subcorpus_chooses_documents_and_snippets(search):
    [row] = search("cat OR dog", allowed=np.arange(len(search.corpus)) == 2)
    assert (row.document, row.sentence, marked(row)) == ("two", 2, ["dog"])


@cache
def distance(a, b):
    if not a or not b:
        return len(a + b)
    ways = [distance(a[1:], b) + 1, distance(a, b[1:]) + 1, distance(a[1:], b[1:]) + (a[0] != b[0])]
    if len(a) > 1 and a[:2] == b[1::-1]:
        ways.append(distance(a[2:], b[2:]) + 1)
    return min(ways)


def test_fuzzy_words_agree_with_the_edit_distance(tmp_path):
    rng = random.Random(3)
    words = sorted({"".join(rng.choices("abc猫𠮷", k=rng.randint(1, 5))) for _ in range(150)})
    write(tmp_path / "a.conllu", *(document(f"d{n}", word) for n, word in enumerate(words)))
    with Searcher(tmp_path) as search:
        for typed, most in zip(rng.sample(words, 30), [1, 2] * 15, strict=True):
            expected = [n for n, word in enumerate(words) if distance(word, typed) <= most]
            assert sorted(search(f"word:{typed}~{most}").numbers) == expected, typed


def fields_of(corpus):
    starts = corpus.view.catalog.document_starts.tolist()
    for header, start, end in zip(corpus.documents, starts, starts[1:], strict=False):
        own = list(corpus.sentences(range(start, end)))
        fields = {name: [[v.casefold() for v in one.column(name)] for one in own] for name in ("word", "lemma")}
        yield fields | {"genre": [dict(header.meta)["genre"].split()], "name": [[header.name]]}


def random_query(rng, depth=0):
    """A query, and a function that says whether a document's fields match it."""
    kind = rng.choice(["word", "phrase", "prefix", "fuzzy"] + ["AND", "OR", "NOT"] * (2 - depth))
    if kind.isupper():
        (a, first), (b, second) = random_query(rng, depth + 1), random_query(rng, depth + 1)
        if kind == "NOT":
            return f"NOT {a}", lambda fields: not first(fields)
        return f"({a} {kind} {b})", lambda fields: (all if kind == "AND" else any)([first(fields), second(fields)])
    field = rng.choice(["", "", "word", "lemma", "genre"])
    names = [field] if field else ["word", "genre", "name"] + ["lemma"] * (kind != "phrase")
    words, most = [word.casefold() for word in rng.choices([*WORDS, "zebra", "old"], k=2)], rng.choice([1, 2])
    text, holds = {
        "word": (words[0], lambda rest: rest[0] == words[0]),
        "phrase": (f'"{words[0]} {words[1]}"', lambda rest: rest[:2] == words),
        "prefix": (f"{words[0][:most]}*", lambda rest: rest[0].startswith(words[0][:most])),
        "fuzzy": (f"{words[0]}~{most}", lambda rest: rest[0] != "_" and distance(rest[0], words[0]) <= most),
    }[kind]
    return f"{field}:" * bool(field) + text, lambda fields: any(
        holds(row[at:]) for name in names for row in fields[name] for at in range(len(row))
    )


def random_document(rng, name):
    def token():
        return f"{rng.choice(WORDS)}/{rng.choice([*WORDS, ''])}"

    sentences = (" ".join(token() for _ in range(rng.randint(1, 5))) for _ in range(rng.randint(1, 3)))
    return document(name, *sentences, genre=rng.choice(GENRES))


@pytest.mark.parametrize(("seed", "shard_tokens", "lookups"), [(1, 10_000, 48), (2, 200, 1)])
def test_matches_agree_with_an_oracle_through_changes(tmp_path, home, monkeypatch, seed, shard_tokens, lookups):
    monkeypatch.setattr(ranking_store, "SHARD_TOKENS", shard_tokens)
    monkeypatch.setattr("corpusgui.corpus.ranking._MOST_LOOKUPS", lookups)
    rng = random.Random(seed)
    write(tmp_path / "m.conllu", *(random_document(rng, f"m{n}") for n in range(20)))
    with Searcher(tmp_path) as search:
        corpus = search.corpus
        for turn in range(18):
            if turn % 6 == 3:
                corpus.undo()
            elif turn % 6 == 4:
                corpus.save()
            elif turn % 6 == 5:
                write(tmp_path / "a.conllu", *(random_document(rng, f"x{n}") for n in range(rng.randint(1, 4))))
                corpus.refresh()
            else:
                name, value = rng.choice(["word", "lemma"]), rng.choice(["zebra", "old"]) + "s" * turn
                corpus.edit(rng.randrange(len(corpus)), edits.set_attribute, 0, name, value)
            documents = list(fields_of(corpus))
            for _ in range(20):
                query, matches = random_query(rng)
                ranking = search(query)
                assert sorted(ranking.numbers) == [n for n, fields in enumerate(documents) if matches(fields)], query
                assert all(np.diff(ranking.scores) <= 0)
        assert len(shards(home)) <= 10
        kept = list(search('cat OR "the dog" OR ne*'))
    shutil.rmtree(home / "cache")
    with Searcher(tmp_path) as search:
        assert list(search('cat OR "the dog" OR ne*')) == kept


def test_only_documents_that_differ_are_indexed_again(search, pets, built):
    corpus = search.corpus
    assert (search.names("lynx"), built) == ([], [4])
    corpus.edit(0, edits.set_attribute, 1, "pos", "NOUN")
    assert (search.names("lynx"), built) == ([], [4])
    corpus.edit(0, edits.set_attribute, 1, "lemma", "lynx")
    assert (search.names("lynx"), built) == (["one"], [4, 1])
    corpus.undo()
    assert search.names("lynx") == []
    corpus.redo()
    corpus.save()
    with Searcher(pets) as other:
        assert (other.names("lynx"), built) == (["one"], [4, 1])
    write(pets / "more.conllu", PETS[3], PETS[2].replace("genre = news", "topic = prices"))
    corpus.refresh()
    assert (search("topic:prices").numbers.tolist(), built) == ([3], [4, 1, 1])
    assert search.names("news") == ["one"]


def test_warming_builds_nothing_and_spares_the_first_search_its_reading(pets, home, built, monkeypatch):
    with Searcher(pets) as first:
        first.ranker.warm(first.corpus.view, Progress())
        assert not built
        wanted = list(first("cat"))
    for kept in home.rglob("*.hashes"):
        kept.write_bytes(kept.read_bytes()[::-1])
    with Searcher(pets) as second:
        second.ranker.warm(second.corpus.view, Progress())
        monkeypatch.setattr(ranking_keys, "_sentence_hashes", None)
        assert list(second("cat")) == wanted
    monkeypatch.setattr(ranking_keys, "_hashes", None)
    with Searcher(pets) as third:
        assert list(third("cat")) == wanted
    assert len(built) == 1


def test_identical_documents_are_all_found(tmp_path):
    write(tmp_path / "a.conllu", *["# newdoc\n" + sentence("cats nap")] * 3)
    with Searcher(tmp_path) as search:
        assert [(row.number, row.sentence) for row in search("cats")] == [(0, 0), (1, 1), (2, 2)]


def test_an_edit_in_another_process_is_followed(search, pets, built):
    assert not search("lynx")
    script = """import sys, corpusgui
from corpusgui.base.progress import Progress
from corpusgui.corpus.ranking import Ranker
with corpusgui.open(sys.argv[1]) as corpus:
    corpus.edit(2, corpusgui.edits.set_attribute, 1, "lemma", "lynx")
    corpus.save()
    assert "whoosh" not in sys.modules
    sys.pycache_prefix, sys.dont_write_bytecode = sys.argv[2], True  # So Whoosh is compiled, with its warnings.
    print(Ranker(corpus.path).search(corpus.view, "lynx", Progress())[0].document)"""
    assert python("-W", "error", "-c", script, pets, pets.parent / "none").communicate() == ("two\n", "")
    assert not search("lynx")
    search.corpus.refresh()
    assert (search.names("lynx"), built) == (["two"], [4])


def test_threads_and_rankers_share_one_build(search, pets, built):
    with Searcher(pets) as other, ThreadPoolExecutor(4) as threads:
        results = list(threads.map(lambda searcher: searcher.names("word:cat"), [search, other] * 6))
    assert (results, built) == ([["two", "one"]] * 12, [4])


@pytest.mark.parametrize("name", ["seal", "columns", "*.toc", "*.trm", "*.pst"])
def test_a_damaged_index_is_built_again(search, pets, home, name):
    expected = list(search("cat"))
    for reopened in False, True:
        [path] = shards(home)[0].glob(name)
        with path.open("r+b") as file:
            file.write(b"\xff" * (path.stat().st_size + 1))
        with Searcher(pets) as other:
            assert list((other if reopened else search)("cat")) == expected
    assert len(shards(home)) == 1


def test_damage_that_no_signature_shows_is_repaired(search, pets, home, built, monkeypatch):
    monkeypatch.setattr(fulltext, "files", SimpleNamespace(**vars(fulltext.files) | {"signature": lambda path: ()}))
    expected = list(search("cat"))
    [path] = shards(home)[0].glob("*.pst")
    path.write_bytes(bytes(path.stat().st_size))
    with Searcher(pets) as other:
        assert (list(other("cat")), built) == (expected, [4, 4])


def test_a_half_built_or_copied_index_is_never_opened(search, pets, home, built):
    assert search("cat")
    [shard] = shards(home)
    shutil.copytree(shard, shard.with_name(f"copied{shard.name}"))
    (shard / "seal").unlink()
    with Searcher(pets) as other:
        assert (other.names("sat"), built, len(shards(home))) == (["one"], [4, 4], 1)
    assert sorted(os.listdir(pets)) == ["a.conllu", "more.conllu"]


@pytest.mark.skipif(os.name != "posix", reason="Windows keeps files that are open")
def test_the_cache_may_be_deleted_at_any_time(search, home):
    assert search("cat")
    shutil.rmtree(home / "cache")
    search.corpus.edit(0, edits.set_attribute, 1, "lemma", "lynx")
    assert sorted(search.names("lynx OR crowns")) == ["one", "three"]


def test_another_release_builds_its_own_index(search, pets, built, monkeypatch):
    assert search("cat")
    monkeypatch.setattr(ranking_store, "_VERSION", "next")
    with Searcher(pets) as other:
        assert (other.names("sat"), built) == (["one"], [4, 4])


def test_a_cancelled_build_is_taken_up_again(search, built, monkeypatch):
    monkeypatch.setattr(ranking_store, "SHARD_TOKENS", 40)
    progress = Progress(lambda step, share: built and progress.cancel())
    with pytest.raises(Cancelled):
        search("cat", progress)
    assert 0 < sum(built) < 4
    assert (len(search("cat")), sum(built)) == (2, 4)


def test_a_full_disk_leaves_no_half_index(search, home, monkeypatch):
    def full(*arguments):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(fulltext, "_postings", full)
    with pytest.raises(CorpusError, match=r"Cannot write the index.*No space"):
        search("cat")
    assert not shards(home)


def test_closing_stops_a_build_without_waiting_for_it(search):
    def close(step, share):
        closer = threading.Thread(target=search.ranker.close)
        closer.start()
        closer.join()

    with pytest.raises(Closed):
        search("cat", Progress(close))
    with pytest.raises(Closed):
        search("cat")


def test_a_large_build_runs_in_other_processes(search, monkeypatch):
    monkeypatch.setattr(ranking_store, "PARALLEL_FROM", 0)
    monkeypatch.setattr(fulltext, "_postings", None)
    assert search.names("word:cat") == ["two", "one"]


def test_a_hyphen_means_not_only_before_a_word():
    assert [term.text for term in ranking_query.parse("- -LRB- -5 e-mail").parts] == ["-", "-lrb-", "-5", "e-mail"]
