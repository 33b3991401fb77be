"""Tables in files and on the command line."""

import csv
import json
import shlex
import shutil
import subprocess
import sys
from collections import Counter

import numpy as np
import openpyxl
import pytest
from lxml import etree

import corpusgui
from corpusgui import CorpusError, stats
from corpusgui.cli.main import main
from corpusgui.query import tables
from tests.cli.test_manual import examples
from tests.stats.counting import sentences_of, write_corpus

AWKWARD = ["=SUM(A1)", "007", "1-2", "+1+1", "@A1", "-2+3", "<r>&</r>", "{=A1}", "http://example.org", "TRUE", "1e5"]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "corpus").mkdir()
    return write_corpus(tmp_path / "corpus", 3, AWKWARD)


def test_words_stay_text(folder, tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "_SHEET_ROWS", 4)
    with corpusgui.open(folder) as corpus:
        table = stats.frequencies(corpus, "word")
        for format in tables.WRITERS:
            table.export(tmp_path / f"words.{format}")
        with pytest.raises(CorpusError, match="corpus's own files"):
            table.export(folder / "a.conllu", "tsv")
    sheets = openpyxl.load_workbook(tmp_path / "words.xlsx")
    cells = [(row[0].value, row[0].data_type, row[1].value) for sheet in sheets for row in list(sheet)[1:]]
    assert (len(sheets.sheetnames), cells) == (3, [(row[0], "s", row[1]) for row in table])
    assert (
        json.loads((tmp_path / "words.json").read_text("utf-8")) == table.records() == table.frame().to_dict("records")
    )
    for format, delimiter in ("csv", ","), ("tsv", "\t"):
        rows = csv.reader((tmp_path / f"words.{format}").read_text("utf-8-sig").splitlines(), delimiter=delimiter)
        assert {row[0] for row in rows} == {"word", *("'" * (word[0] in "=+-@") + word for word in AWKWARD)}


def test_sorting_and_filtering_keep_each_row_with_its_hits(folder):
    with corpusgui.open(folder) as corpus:
        table = stats.frequencies(corpus, "word,pos").filtered("pos=NOUN count>=20 count<100").sorted("-word")
        assert 1 < len(table) < len(AWKWARD)
        assert all(20 <= size < 100 for size in table.column("count"))
        for row in 0, -1:
            assert Counter(table.hits(row).values("word")) == {table[row]["word"]: table[row]["count"]}
        assert len(table.hits(0, 1)) == sum(table.column("count")[:2])
        assert np.all(np.diff(table.hits(0, 1).targets()[0]) >= 0)
        with pytest.raises(CorpusError, match="with a number"):
            table.filtered("count>many")


def printed(capsys, *arguments):
    assert main([*map(str, arguments), "--format", "json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_commands(folder, capsys):
    with corpusgui.open(folder) as corpus:
        sentences = sentences_of(corpus)
        expected = stats.collocations(corpus, '"007"', "lemma", (0, 2), within="speaker=Bo").records()
    rows = printed(capsys, "frequencies", folder, "--by", "lemma,pos")
    counts = Counter((token["lemma"], token["pos"]) for own in sentences for token in own)
    assert {(row["lemma"], row["pos"]): row["count"] for row in rows} == counts
    rows = printed(capsys, "frequencies", folder, "--by", "pos", "--query", '"007"', "--sort", "pos")
    assert [(row["pos"], row["count"]) for row in rows] == sorted((p, n) for (w, p), n in counts.items() if w == "007")
    arguments = "collocations", folder, '"007"', "--by", "lemma", "--window", "0,2", "--in", "speaker=Bo"
    assert printed(capsys, *arguments) == expected
    assert len(printed(capsys, *arguments, "--hits", 2)) == expected[1]["count"]
    assert printed(capsys, "collocations", folder, '"nowhere"') == []


@pytest.mark.parametrize(
    "arguments",
    ["frequencies --by lema", "frequencies --limit=-1", "frequencies --hits 0", "frequencies -o out.doc", "sketch"],
)
def test_bad_input_prints_no_table(sample, capsys, arguments):
    command, *rest = arguments.split()
    assert main([command, str(sample), *rest]) == 2
    out, error = capsys.readouterr()
    assert (out, bool(error)) == ("", True)


def test_the_manual(sample, tmp_path, monkeypatch, capsys, qapp):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(sample, "sample")
    for line in "".join(examples("statistics.md", "sh")).splitlines():
        assert main(shlex.split(line)[1:]) == 0, line
        assert "-o" in line.split() or len(capsys.readouterr().out.splitlines()) > 1, line
    for program in examples("statistics.md", "python"):
        exec(program, {})
    assert {path.name for path in tmp_path.glob("verbs.*")} == {"verbs.svg", "verbs.png"}


def test_a_chart_and_a_spreadsheet_without_a_screen(folder, tmp_path):
    command = [sys.executable, "-m", "corpusgui", "distribution", folder, '"007"', "--by", "speaker"]
    done = subprocess.run(
        [*command, "--chart", tmp_path / "a.svg", "--format", "xlsx"], capture_output=True, check=True
    )
    (tmp_path / "a.xlsx").write_bytes(done.stdout)
    assert [row[0].value for row in openpyxl.load_workbook(tmp_path / "a.xlsx").active] == [
        "s_speaker",
        "=Cy",
        "Ann",
        "Bo",
    ]
    assert {"=Cy", "Ann", "Bo"} <= {text.strip() for text in etree.parse(tmp_path / "a.svg").getroot().itertext()}
