import json
import random
import shlex
import shutil
from itertools import pairwise

import pytest
from scipy.stats import chi2_contingency

import corpusgui
from corpusgui import edits
from corpusgui.cli.main import main
from corpusgui.stats import mining_harvest
from corpusgui.stats.mining import patterns
from tests.cli.test_manual import examples
from tests.stats import mining_oracles as oracles

WORDS = ["a", "a", "a", "b", "b", "c", "_", '"', ".*", "(", "=1+1", "猫", "x\\y"]


def write(path, sentences):
    """From lists of (word, head, relation)."""
    path.parent.mkdir(exist_ok=True)
    blocks = (
        f"# sent_id = {path.stem}{number}\n"
        + "".join(f"{n}\t{w}\t{w}\t{'XY'[n % 2]}\t_\t_\t{h}\t{r}\t_\t_\n" for n, (w, h, r) in enumerate(own, 1))
        for number, own in enumerate(sentences)
    )
    path.write_text("\n".join(blocks) + "\n", "utf-8")
    return path


def flat(path, *texts):
    return write(path, [[(word, n, "dep") for n, word in enumerate(text.split())] for text in texts])


@pytest.fixture(params=[1, 2])
def corpus(request, tmp_path, monkeypatch):
    """With repeated sentences, cycles, several roots, dangling heads, unsaved edits, and batches of every size."""
    rng = random.Random(request.param)
    monkeypatch.setattr(mining_harvest, "BATCH", [16, 1 << 16][request.param % 2])
    for name in "one", "two":
        sizes = [rng.randint(1, 7) for _ in range(18)]
        own = [[(rng.choice(WORDS), rng.randint(0, n + 1), rng.choice("rrs_")) for _ in range(n)] for n in sizes]
        write(tmp_path / "c" / f"{name}.conllu", own + own[:4])
    with corpusgui.open(tmp_path / "c") as corpus:
        for number in 3, 20, 30:
            corpus.edit(number, edits.set_attributes, 0, {"word": "new", "lemma": "new"})
        corpus.delete_sentence(7)
        yield corpus


def check(corpus, table, expected, within=(), step=7):
    """The supports; and for some rows, that the hits and the query have just the sentences that were counted."""
    assert oracles.listed(table) == {pattern: len(numbers) for pattern, numbers in expected.items()}
    for row in range(0, len(table), max(step, len(table) // 6)):
        numbers, hits = expected[oracles.key(table[row])], table.hits(row)
        assert [hit.number for hit in hits] == numbers
        found = corpus.search(table.query(row), within=within)
        assert sorted({hit.number for hit in found}) == numbers
        if "heads" in table.header:
            assert all((hit.number, hit.nodes) in [(own.number, own.nodes) for own in found] for hit in hits)


@pytest.mark.parametrize("gap", [None, 0, 1, 2])
@pytest.mark.parametrize("closed", [False, True])
def test_sequences_equal_brute_force(corpus, gap, closed):
    words = {n: corpus.sentence(n).column("lemma") for n in range(len(corpus))}
    for support, length in (1, None), (2, None), (2, 3), (1, 4), (3, 1), (99, None):
        every = {n: oracles.subsequences(own, length or 9, gap) for n, own in words.items()}
        table = patterns(corpus, "lemma", support, length, max_gap=gap, closed=closed)
        check(corpus, table, oracles.frequent(every, support, closed))
        assert table.complete
        assert table.column("support") == sorted(table.column("support"), reverse=True)


@pytest.mark.parametrize("gap", [None, 1])
def test_a_hit_marks_the_items(corpus, gap):
    table = patterns(corpus, "lemma", 3, max_gap=gap, min_length=3)
    assert set(table.column("length")) >= {3}
    for row in range(len(table)):
        for hit in table.hits(row):
            tokens = [own.start for own in hit.nodes.values()]
            assert [corpus.sentence(hit.number).column("lemma")[n] for n in tokens] == table[row]["pattern"]
            assert all(0 <= b - a - 1 <= (gap or 9) for a, b in pairwise(tokens))
    assert len(table.hits(0, 1)) == table[0]["support"] + table[1]["support"]
    hits = table.hits(0)
    corpus.replace(hits, {"N2.lemma": "marked"})
    assert len(corpus.search('[lemma="marked"]')) == len(hits)


@pytest.mark.parametrize("relations", [False, True])
@pytest.mark.parametrize("closed", [False, True])
def test_dependency_subtrees_equal_brute_force(corpus, relations, closed):
    trees = {n: oracles.dependency_tree(corpus.sentence(n), "lemma", relations) for n in range(len(corpus))}
    for support, size in (1, None), (2, None), (2, 3), (99, 2):
        every = {n: oracles.subtrees(own, size or 9) for n, own in trees.items()}
        table = patterns(corpus, "lemma", support, size, trees=True, relations=relations, closed=closed)
        check(corpus, table, oracles.frequent(every, support, closed))


@pytest.mark.parametrize("closed", [False, True])
def test_phrase_subtrees_equal_brute_force(tmp_path, closed):
    rng = random.Random(3)

    def tree(depth):
        if not depth or rng.random() < 0.3:
            return f"({rng.choice('AB')} w)"
        return f"({rng.choice('ASS')} {' '.join(tree(depth - 1) for _ in range(rng.randint(1, 3)))})"

    for name in "one", "two":
        (tmp_path / f"{name}.mrg").write_text("".join(f"(S {tree(2)} {tree(1)})\n" for _ in range(15)))
    with corpusgui.open(tmp_path) as corpus:
        corpus.edit(4, edits.set_phrase_label, 0, "NEW")
        for within, numbers in ((), range(30)), ("one.mrg", range(15)):
            # The tag A and the phrase A are different nodes, so the words stand for the tokens here.
            every = {n: oracles.subtrees(oracles.phrase_tree(corpus.sentence(n), "word"), 5) for n in numbers}
            table = patterns(corpus, "word", 1, 5, trees=True, closed=closed, within=within)
            check(corpus, table, oracles.frequent(every, 1, closed), within)
        table = patterns(corpus, "pos", 2, 1, trees=True).filtered("pattern=A")
        assert {table.query(0), table.query(1)} == {"pattern { N1 [pos=A] }", "pattern { phrase N1 [label=A] }"}


@pytest.mark.parametrize(("name", "trees"), [("xml/PCC-TIGER", "phrase"), ("japanese/GSD-CaboCha", "dependency")])
def test_real_trees(corpora, name, trees):
    """TIGER has discontinuous phrases, and in CaboCha only chunks have heads."""
    with corpusgui.open(corpora / name) as corpus:
        sample = corpus.search("<s> []")[:80]
        table = patterns(corpus, "pos", 3, 4, trees=trees, within=sample)
        assert 4 in table.column("length")
        for row in range(0, len(table), len(table) // 40):
            found = {hit.number for hit in corpus.search(table.query(row), within=sample)}
            assert sorted(found) == [hit.number for hit in table.hits(row)]
            assert len(found) == table[row]["support"]


def test_several_attributes_within_hits(corpus):
    hits = corpus.search('"b"')
    sentences = {hit.number: corpus.sentence(hit.number) for hit in hits}
    items = {n: list(map("/".join, zip(s.column("word"), s.column("pos"), strict=True))) for n, s in sentences.items()}
    expected = oracles.frequent({n: oracles.subsequences(own, 3) for n, own in items.items()}, 2)
    check(corpus, patterns(corpus, "word,pos", 2, 3, within=hits), expected, hits)


@pytest.mark.parametrize("settings", [{}, {"max_gap": 1, "closed": True}, {"trees": True}])
def test_telling_two_parts_apart(corpus, settings):
    table = patterns(corpus, "lemma", 3, 3, within="one.conllu", against="two.conllu", **settings)
    assert table.records() == patterns(corpus, "lemma", 3, 3, within="one.conllu", against=(), **settings).records()
    assert oracles.listed(table) == oracles.listed(patterns(corpus, "lemma", 3, 3, **settings))
    assert table.column("log_likelihood") == sorted(table.column("log_likelihood"), reverse=True)
    for row, record in enumerate(table.records()[:15]):
        counts = []
        for name, column, size in ("one.conllu", "support_in", 21), ("two.conllu", "support_against", 22):
            numbers = sorted({hit.number for hit in corpus.search(table.query(row), within=name)})
            assert [hit.number for hit in table.hits(row, column=column)] == numbers
            assert record[column] == len(numbers)
            counts.append([len(numbers), size - len(numbers)])
        expected = chi2_contingency(counts, correction=False, lambda_="log-likelihood").statistic
        assert record["log_likelihood"] == pytest.approx(expected)
        assert (record["log_ratio"] > 0) == (record["percent_in"] > record["percent_against"])


@pytest.mark.parametrize("settings", [{}, {"closed": True}, {"max_gap": 1}, {"trees": True}])
def test_past_the_limit_the_most_frequent_are_listed(corpus, settings):
    whole = oracles.listed(patterns(corpus, "lemma", 1, **settings))
    table = patterns(corpus, "lemma", 1, max_patterns=40, **settings)
    found, least = oracles.listed(table), int(table.note.split("support of ")[1].split()[0])
    assert not table.complete
    assert "incomplete" in table.note
    assert 10 < len(table) <= 40
    assert {p: n for p, n in whole.items() if n >= least}.items() <= found.items() <= whole.items()
    assert settings.get("closed") or patterns(corpus, "lemma", 1, max_patterns=len(whole), **settings).complete


def test_a_long_repeated_sentence(tmp_path):
    text = " ".join(f"w{n}" for n in range(60))
    with corpusgui.open(flat(tmp_path / "a.conllu", text, text, "w3 w5")) as corpus:
        table = patterns(corpus, "word", 2, closed=True)
        assert (oracles.listed(table), table.complete) == ({("w3", "w5"): 3, tuple(text.split()): 2}, True)
        assert len(table.hits(1)) == 2
        table = patterns(corpus, "word", 2, max_patterns=2000)
        assert (len(table), max(table.column("length")), table.complete) == (2000, 3, False)
        table = patterns(corpus, "word", 2, trees=True).sorted("-length")
        assert (table[0]["length"], table.complete, len(corpus.search(table.query(0)))) == (30, False, 2)


def test_the_command(tmp_path, capsys):
    path = str(flat(tmp_path / "a.conllu", "a b a", "a c b", "b"))

    def run(*options):
        status = main(["patterns", path, "--by", "lemma", "--format", "json", "--min-support", *options])
        out, err = capsys.readouterr()
        return json.loads(out) if status == 0 else status, err

    assert [(r["pattern"], r["support"]) for r in run("2")[0]] == [(["b"], 3), (["a"], 2), (["a", "b"], 2)]
    assert [r["pattern"] for r in run("2", "--closed")[0]] == [["b"], ["a", "b"]]
    assert run("1", "--trees", "--min-length", "3")[0][0] == {
        "pattern": ["a", "b", "a"],
        "support": 1,
        "length": 3,
        "heads": [0, 1, 2],
    }
    assert run("2", "--queries")[0][2]["query"] == '[lemma="a"] []* [lemma="b"]'
    assert run("4") == ([], "")
    assert "incomplete" in run("1", "--max-patterns", "2")[1]
    for options, cause in [
        (["0"], "least support"),
        (["1", "--max-length", "0"], "greatest length"),
        (["1", "--by", "lema"], "lemma"),
        (["1", "--phrases"], "no phrase trees"),
        (["1", "--trees", "--max-gap", "1"], "Only sequences"),
        (["1", "--against"], "subcorpus"),
    ]:
        status, err = run(*options)
        assert status == 2
        assert cause in err


def test_the_manual(sample, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(sample, "sample")
    for line in "".join(examples("mining.md", "sh")).splitlines():
        assert main(shlex.split(line)[1:]) == 0, line
        assert capsys.readouterr().out.count("\n") > 2, line
    for program in examples("mining.md", "python"):
        exec(program, {})
    assert "Added" in capsys.readouterr().out
