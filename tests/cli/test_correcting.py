import json
import re
import shlex
import shutil

import pytest

from corpusgui.cli.main import main
from tests.cli.test_commands import folder, keep_for_later, run  # noqa: F401
from tests.cli.test_manual import examples
from tests.corpus.support import contents, write
from tests.corpus.test_lexicon import ROWS

# ruff: noqa: F811


def rows(result):
    assert result[0] == 0, result
    return [line.split("\t") for line in result[1].splitlines()[1:]]


def test_every_refused_hit_is_listed_and_nothing_changes_unless_they_are_skipped(run, folder):
    before, arguments = contents(folder), ('"cats|dogs|chase"', "head=R1")
    status, out, error = run("replace", *arguments)
    assert (status, out, contents(folder)) == (2, "", before)
    assert re.findall(r"sentence (\w+): That would make a cycle", error) == ["a1", "a2"]
    assert [row[3:] for row in rows(run("replace", *arguments, "--skip-refused"))] == [["chase", "head", "1", "3"]] * 2


@pytest.mark.parametrize(
    ("arguments", "query"),
    [
        (["pattern { A [word=dig]; A < B }", "B.head=A", "B.deprel=obj"], "pattern { A -[obj]-> B }"),
        (['"dig"', "--format", "tsv", "pos=VERB"], '[pos="VERB"]'),
        (['"dogs"', "--rewrite", "lemma", "s$", ""], '[lemma="dog"]'),
        (['"dogs"', "--split", "-1"], '"dog" "s"'),
        (["pattern { A [word=dogs]; A < B }", "--split", "d|", "--node", "B"], '"d" "ig"'),
        (['"dig" "holes"', "--join", "pos=X"], '[word="digholes" & pos="X"]'),
        (['"dig"', "--join", "previous"], '"dogsdig"'),
        (["pattern { A [word=dig] }", "--reverse", "A"], '[word="dig" & deprel="root"]'),
    ],
)
def test_each_operation_is_saved_and_undone(run, folder, arguments, query):
    before = contents(folder)
    assert rows(run("replace", *arguments, "--dry-run")) and contents(folder) == before
    assert rows(run("replace", *arguments)) and contents(folder) != before
    assert run("search", query, "--count")[1] == "1\n"
    assert run("undo")[0] == 0 and contents(folder) == before


@pytest.mark.parametrize(
    "arguments",
    [
        ["replace", '"dig"'],
        ["replace", '"dig"', "--rewrite", "lemma", "(", ""],
        ["lexicon", "--filter", "word=("],
        ["lexicon", "--by", "lema"],
        ["lexicon", "--missing"],
        ["dictionary", "nowhere.csv"],
        ["history", "--since", "yesterday"],
        ["revert", "99"],
    ],
)
def test_bad_input(run, arguments):
    status, out, error = run(*arguments)
    assert (status, out) == (2, "") and error


def test_an_old_change_is_found_and_reverted(run, folder):
    before = contents(folder)
    for query, value in ('"dig"', "pos=VERB"), ('"make"', "pos=VERB"), ('"make"', "lemma=do"):
        run("replace", query, value)
    [first] = json.loads(run("history", "--file", "a.conllu", "--format", "json")[1])
    assert [row[5:] for row in rows(run("history", "--id", first["id"], "--diff"))] == [
        ["a.conllu", "a2", "2", "dig", "upos", "NOUN", "VERB"]
    ]
    assert not rows(run("history", "--until", "2001-01-01"))
    assert run("revert", rows(run("history", "--text", "pos make"))[0][6])[0] == 2
    assert run("revert", first["id"])[0] == 0
    assert [name for name, data in contents(folder).items() if data != before[name]] == ["b.conllu"]


def test_diff_lists_what_is_unsaved(run, folder):
    assert rows(run("diff")) == []
    keep_for_later(folder, 3)
    assert rows(run("diff")) == [["b.conllu", "b1", "2", "make", "upos", "NOUN", "VERB"]]


def test_entries_are_listed_opened_and_merged(run):
    assert rows(run("lexicon"))[0] == ["chase", "chase", "NOUN", "2"]
    assert len(rows(run("entry", "word=chase", "pos=NOUN"))) == 2
    assert len(rows(run("entry", "word=cats", "--or", "word=dogs", "--set", "lemma=pet"))) == 2
    assert rows(run("lexicon", "--by", "lemma", "--sort", "count,-lemma"))[-2:] == [["pet", "2"], ["chase", "2"]]


@pytest.mark.parametrize("page", ["lexicon.md", "batch.md", "saving.md"])
def test_the_manual(page, sample, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(sample, "sample")
    write(tmp_path / "ipadic" / "words.csv")
    (tmp_path / "ipadic" / "words.csv").write_text(ROWS, "euc-jp")
    for line in "".join(examples(page, "sh")).splitlines():
        assert main(shlex.split(line)[1:]) == 0, line
    for program in examples(page, "python"):
        exec(program, {})
