"""What all commands share: their help, and the options of their tables."""

import json
import sys

import pytest

from corpusgui.cli.main import AREAS, main, parser_of
from corpusgui.cli.printing import width_of
from corpusgui.query import tables
from tests.corpus.support import contents

TABLES = [["search", '[pos="NOUN"]'], ["documents", "cat OR 猫"], ["lexicon"], ["frequencies"], ["sketch", "cat"]]


def test_every_command_is_listed_and_every_option_explained():
    parser = parser_of(AREAS)
    commands = parser._subparsers._group_actions[0].choices
    assert [name for name in commands if f"\n  {name} " not in parser.format_help()] == []
    assert [(name, own.dest) for name in commands for own in commands[name]._actions if not own.help] == [
        ("rules", "action")
    ]


@pytest.mark.parametrize("command", TABLES, ids=lambda command: command[0])
def test_every_table_is_cut_narrowed_and_written_alike(sample, tmp_path, capsys, command):
    arguments = [command[0], str(sample), *command[1:]]
    assert main([*arguments, "--format", "json"]) == 0
    first = json.loads(capsys.readouterr().out)[0]
    fields = list(first)[1::-1]
    assert main([*arguments, "--limit", "1", "--fields", ",".join(fields), "-o", str(tmp_path / "a.json")]) == 0
    assert [list(row.items()) for row in json.loads((tmp_path / "a.json").read_bytes())] == [
        [(name, first[name]) for name in fields]
    ]
    assert main([*arguments, "--fields", "nothing"]) == 2
    assert "There is no column “nothing”" in capsys.readouterr().err


@pytest.mark.parametrize(
    "command", [["check"], ["validate"], ["lexicon"], ["replace", '"cat"', "lemma=dog"]], ids=lambda own: own[0]
)
def test_a_bad_destination_is_refused_before_anything_changes(sample, command):
    before = contents(sample)
    for output in "english.xml", "none/a.tsv", "a.doc":
        assert main([command[0], str(sample), *command[1:], "-o", str(sample / output)]) == 2
    assert contents(sample) == before


def test_a_terminal_gets_the_keys_in_one_column(sample, capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert main(["search", str(sample), '[word="猫|cat"]']) == 0
    header, *lines = capsys.readouterr().out.splitlines()
    assert header.split() == ["sentence", "left", "key", "right"]
    assert {width_of(line.replace("  猫 ", "  cat ").partition("  cat ")[0]) + 2 for line in lines} == {
        header.index("key")
    }


def test_latex_takes_text_as_text(tmp_path):
    tables.save(tmp_path / "a.tex", None, ["a_b", "n"], [("[x] & 5% \\input", -1.234), ("*", 2.0)])
    lines = (tmp_path / "a.tex").read_text("utf-8").splitlines()
    assert lines[1] == r"\begin{tabular}{lr}" and lines[3] == r"a\_b & n \\"
    assert lines[5:7] == [r"{[}x{]} \char38{} 5\% \textbackslash{}input & $-$1.23 \\", r"{*} & 2.00 \\"]
