"""Comparing against the official scorer, and merging under real git."""

import io
import json
import shlex
import sys
from random import Random

import pytest

import corpusgui
from corpusgui import edits
from corpusgui.base.errors import Refused
from corpusgui.cli.main import main
from corpusgui.model.text import text_of
from tests.assist.test_merging import BASE, SET, A, B, C, conllu, edited
from tests.cli.test_manual import examples
from tests.corpus.support import git
from tests.formats.samples import ALL
from tests.formats.test_random_edits import File, random_run

DRIVER = f"{shlex.quote(sys.executable)} -m corpusgui merge %O %A %B"


def diverged(folder, versions, driver=f"{DRIVER} %P"):
    """Commits the base, ours and theirs of each file, and merges."""
    git(folder, "init", "-q", "-b", "ours")
    git(folder, "config", "merge.corpusgui.driver", driver)
    (folder / ".gitattributes").write_text("* -text merge=corpusgui\n")
    for side, switch in (0, ["-b", "theirs"]), (2, ["ours"]), (1, ["ours"]):
        for name, own in versions.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(own[side])
        git(folder, "add", "-A")
        git(folder, "commit", "-qm", "Edit")
        git(folder, "checkout", "-q", *switch)
    return git(folder, "merge", "theirs", "-m", "Merge", check=False)


def two_edits(name):
    """Of the same line, as far as the format has heads on tokens."""
    sentence = File(ALL[name]).sentences[0]
    if layer := sentence.arc_layer():
        return (0, SET, 0, "pos", "X"), (0, edits.set_chunk_relation, layer.name, 0, "P")
    token = next(token for token, head in enumerate(sentence.heads) if head >= 0)
    return (0, SET, token, "pos", "X"), (0, SET, token, "deprel", "dep")


def test_git_merges_each_format_and_leaves_no_litter(tmp_path, home):
    names = ["a.conllu", "a.cabocha", "a.tei", "a.xml"]
    versions = {name: (ALL[name], *(edited(ALL[name], step) for step in two_edits(name))) for name in names}
    assert diverged(tmp_path, versions).returncode == 0
    for name in names:
        assert (tmp_path / name).read_bytes() == edited(ALL[name], *two_edits(name))
    assert git(tmp_path, "status", "--porcelain", "--ignored").stdout == ""
    assert list(home.iterdir()) == []


@pytest.mark.parametrize(("folder", "driver"), [("", DRIVER), ("old/", f"{DRIVER} %P")])
def test_the_settings_of_the_repository_apply(tmp_path, folder, driver):
    base, steps = ALL["a.cabocha"], two_edits("a.cabocha")
    *sides, both = (
        data.decode().encode("cp932") for data in (base, *(edited(base, s) for s in steps), edited(base, *steps))
    )
    versions = {f"{folder}a.cabocha": sides, f"{folder}corpusgui.toml": [b'[reading]\nencoding = "cp932"\n'] * 3}
    assert diverged(tmp_path, versions, driver).returncode == 0
    assert (tmp_path / folder / "a.cabocha").read_bytes() == both


def test_a_conflict_stops_git_and_either_side_can_be_taken(tmp_path, capsys):
    names, kept = ["a.cabocha", "a.conllu", "a.tei", "a.xml"], (1, SET, 0, "lemma", "kept")
    versions = {
        name: (
            ALL[name],
            edited(ALL[name], (0, SET, 0, "pos", "MINE")),
            edited(ALL[name], (0, SET, 0, "pos", "YOURS"), kept),
        )
        for name in names
    }
    done = diverged(tmp_path, versions)
    assert done.returncode == 1
    assert done.stderr.count("“MINE” in ours and “YOURS” in theirs") == len(names)
    assert all(b"YOURS" in (data := (tmp_path / name).read_bytes()) and b"MINE" in data for name in names)
    assert main(["compare", str(tmp_path), "--conflicts", "--format", "json"]) == 0
    rows = json.loads(capsys.readouterr().out)
    assert [(row["file"], row["first"], row["second"]) for row in rows] == [(name, "MINE", "YOURS") for name in names]
    with corpusgui.open(tmp_path) as corpus:
        conflicts = corpusgui.merge_conflicts(corpus)
        for side, value in enumerate(["MINE", "YOURS"]):
            for row in conflicts.rows:
                conflicts.take(row, side)
            corpus.save()
            for name in names:
                assert (tmp_path / name).read_bytes() == edited(ALL[name], (0, SET, 0, "pos", value), kept)


def test_a_removed_sentence_and_a_header_are_settled_too(tmp_path):
    edit, base = B.replace("NOUN", "X"), ALL["b.cabocha"]
    ours, theirs = (base.replace(b"A &amp; B", name) for name in (b"Mine", b"Yours"))
    versions = {"a.conllu": (BASE, conllu(A, C), conllu(A, edit, C)), "b.cabocha": (base, ours, theirs)}
    assert diverged(tmp_path, versions).returncode == 1
    with corpusgui.open(tmp_path) as corpus:
        conflicts = corpusgui.merge_conflicts(corpus)
        assert len(conflicts.rows) == 2
        for row in conflicts.rows:
            conflicts.take(row, 1)
        corpus.save()
    assert [(tmp_path / name).read_bytes() for name in versions] == [own[2] for own in versions.values()]


def test_the_scores_are_the_official_ones(corpora, capsys):
    folder = corpora / "conllu/Czech-gold-and-parsed"
    assert main(["compare", *(str(next(folder.glob(f"*{name}*.conllu"))) for name in ("gold", "udpipe"))]) == 0
    official = (folder / "eval.txt").read_text().splitlines()
    printed = capsys.readouterr().out.splitlines()
    assert [line[: len(own)] for line, own in zip(printed, official, strict=False)] == official


@pytest.mark.parametrize("seed", range(4))
def test_random_differences_score_as_the_official_scorer_has_them(corpora, tmp_path, seed):
    udeval = pytest.importorskip("udtools.udeval")
    source = min((corpora / "conllu" / ["Hebrew-HTB", "English-PUD"][seed % 2]).glob("*.conllu"))
    gold = b"".join(own + b"\n\n" for own in source.read_bytes().split(b"\n\n")[seed * 9 :][:8])
    file, random = File(gold), Random(seed)
    kinds = ("pos", "lemma", "deprel", "attach", "split_token", "join_tokens", "make_multiword", "dissolve_multiword")
    for _ in range(60):
        _, start, end, after = random_run(random, file, iter(range(seed, 99)), kinds)
        old, new = ("".join("".join(map(text_of, run)).split()) for run in (file.sentences[start:end], after))
        if old == new:
            file.change(start, end, after)
    for name, data in ("a", gold), ("b", file.data):
        (tmp_path / f"{name}.conllu").write_bytes(data)
    official = udeval.evaluate(*(udeval.load_conllu(io.StringIO(data.decode()), "", {}) for data in (gold, file.data)))
    with corpusgui.open(tmp_path / "a.conllu") as corpus:
        scores = corpusgui.compare(corpus, tmp_path / "b.conllu").scores
    assert {name: scores[name][:3] for name in official} == {
        name: (own.correct, own.gold_total, own.system_total) for name, own in official.items()
    }


@pytest.fixture
def pair(tmp_path):
    def write(first, second):
        (tmp_path / "first").write_bytes(first)
        (tmp_path / "second").write_bytes(second)
        return corpusgui.open(tmp_path / "first"), tmp_path / "second"

    return write


def test_kappa_and_the_confusion_table(pair):
    corpus, other = pair(conllu("a w/N/0 x/N/1 y/V/1 z/V/1"), conllu("a w/N/0 x/V/1 y/V/1 z/V/1"))
    with corpus:
        comparison = corpusgui.compare(corpus, other)
        assert (comparison.scores["UPOS"].accuracy, comparison.scores["UPOS"].kappa) == (75, 0.5)
        table = comparison.confusion("pos").pairs()
        assert table.records() == [{"first": "N", "second": "V", "count": 1}]
        assert comparison.rows_of(table.hits(0)) == comparison.rows


def test_chunks_and_their_arcs(pair):
    def lattice(*chunks):
        lines = (
            f"* {n} {head}D 0/0 0\n" + "".join(f"{w}\t名詞,一般\n" for w in words)
            for n, (words, head) in enumerate(chunks)
        )
        return f"{''.join(lines)}EOS\n".encode()

    corpus, other = pair(
        lattice(("あ", 1), ("い", 3), ("う", 3), ("え", -1)), lattice(("あい", 2), ("う", 2), ("え", -1))
    )
    with corpus:
        scores = corpusgui.compare(corpus, other).scores
    assert (scores["bunsetsu chunks"][:3], scores["UAS"][:3], "UPOS" in scores) == ((2, 4, 3), (2, 4, 3), False)


def test_sentences_in_another_order_are_found(pair):
    corpus, other = pair(BASE, conllu(C, A, B.replace("NOUN", "X")))
    with corpus:
        assert [(row.first, row.second) for row in corpusgui.compare(corpus, other).rows] == [(range(1, 2), (2,))]


@pytest.mark.parametrize(
    "second",
    [
        ["a the/DET/2 c/NOUN/0 at/X/2", "a2 sat/VERB/0 down/ADP/1", B, C],
        [A, "b dogs/NOUN/2 bark/VERB/0 birds/NOUN/4 sing/VERB/2"],
        ["z new/X/0", A, C, "d more/X/0", "e yet/X/0"],
    ],
)
def test_taking_every_row_gives_the_other_version_and_can_be_taken_back(pair, second):
    corpus, other = pair(BASE, conllu(*second))
    with corpus:
        comparison = corpusgui.compare(corpus, other)
        for side in 1, 0:
            for row in comparison.rows:
                comparison.take(row, side)
            assert {comparison.side(row) for row in comparison.rows} == {side}
            wanted = File([BASE, conllu(*second)][side]).sentences
            assert [own.columns for own in corpus.sentences()] == [own.columns for own in wanted]
        for _ in comparison.rows:
            corpus.undo()
        assert {comparison.side(row) for row in comparison.rows} == {1}


def test_what_the_other_version_does_not_annotate_is_kept(pair):
    def bare(data):
        rows = (line.split(b"\t") for line in data.split(b"\n"))
        return b"\n".join(b"\t".join([*row[:8], b"_", b"Offset=1"] if row[1:] else row) for row in rows)

    wanted = conllu(A.replace("down/ADV/3", "down/ADV/2"), B, C)
    corpus, other = pair(BASE, bare(wanted))
    with corpus:
        comparison = corpusgui.compare(corpus, other)
        [row] = comparison.rows
        comparison.take(row)
        assert list(corpus.sentences()) == File(wanted).sentences


def test_one_difference_is_taken_by_itself(pair):
    corpus, other = pair(BASE, conllu(A.replace("down/ADV/3", "down/ADP/2"), B, C))
    with corpus:
        comparison = corpusgui.compare(corpus, other)
        [row] = comparison.rows
        arc = next(own for own in comparison.details(row) if own.name == "arc")
        comparison.take_one(row, arc)
        assert corpus.sentence(0) == File(conllu(A.replace("down/ADV/3", "down/ADV/2"))).sentences[0]
        corpus.edit(0, edits.delete_token, 0)
        with pytest.raises(Refused):
            comparison.take_one(row, arc)


def test_the_manual(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, data in {
        "gold": BASE,
        "base": BASE,
        "ours": BASE,
        "parsed": conllu(A, B.replace("NOUN", "X"), C),
    }.items():
        (tmp_path / f"{name}.conllu").write_bytes(data)
    (tmp_path / "theirs.conllu").write_bytes(conllu(A, B))
    for line in examples("comparing.md", "sh")[0].splitlines():
        assert main(shlex.split(line)[1:]) == 0, line
    for program in examples("comparing.md", "python"):
        exec(program, {})
    assert "dogs: upos NOUN → X" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["a.conllu", "a.cabocha"])
def test_a_header_within_a_first_sentence_is_settled_by_itself(tmp_path, name):
    def described(data, value):
        (path := tmp_path / value / name).parent.mkdir()
        path.write_bytes(data)
        with corpusgui.open(path) as corpus:
            corpus.set_document_metadata(0, "genre", value)
            corpus.save()
        return path.read_bytes()

    base, (step, _) = described(ALL[name], "base"), two_edits(name)
    theirs = described(base, "theirs")
    (folder := tmp_path / "repository").mkdir()
    assert diverged(folder, {name: (base, described(edited(base, step), "ours"), theirs)}).returncode == 1
    with corpusgui.open(folder) as corpus:
        conflicts = corpusgui.merge_conflicts(corpus)
        [row] = conflicts.rows
        conflicts.take(row, 1)
        corpus.save()
    assert (folder / name).read_bytes() == edited(theirs, step)
