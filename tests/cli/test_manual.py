"""The examples in the manual run."""

import re
import shlex
import shutil
import sys

import pytest

import corpusgui
from corpusgui.cli.main import main
from tests.corpus.support import REPOSITORY, contents


def examples(page, language):
    [path] = (REPOSITORY / "docs").rglob(page)
    found = re.findall(f"```{language}\n(.*?)```", path.read_text("utf-8"), re.DOTALL)
    assert found
    return found


@pytest.fixture
def copy(sample, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return shutil.copytree(sample, tmp_path / "sample")


def test_the_commands(copy):
    before = contents(copy)
    for line in "".join(examples("command-line.md", "sh")).splitlines():
        assert main(shlex.split(line)[1:]) == 0, line
    assert contents(copy) == before


def test_the_commands_for_installing(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    for line in "".join(examples("install.md", "sh")).splitlines():
        assert main(shlex.split(line)[1:]) == (0 if sys.platform == "linux" else 2), line


def test_the_examples_for_xml(copy, capsys):
    copy.with_name("schema.rng").write_text(
        '<grammar xmlns="http://relaxng.org/ns/structure/1.0"><start><ref name="any"/></start><define name="any">'
        '<element><anyName/><zeroOrMore><choice><attribute><anyName/></attribute><text/><ref name="any"/></choice>'
        "</zeroOrMore></element></define></grammar>"
    )
    copy.with_name("words.xsl").write_text(
        '<stylesheet version="1.0" xmlns="http://www.w3.org/1999/XSL/Transform"><output method="text"/>'
        '<param name="gap"/><template match="token"><value-of select="concat(@word, $gap)"/></template></stylesheet>'
    )
    for line in "".join(examples("xml.md", "sh")).splitlines():
        assert main(shlex.split(line)[1:]) == 0, line
    assert "small " in copy.with_name("words.txt").read_text()
    exec(*examples("xml.md", "python"), {})
    assert "token @word\n[]\n" in capsys.readouterr().out


def test_the_example_of_a_mapping(tmp_path):
    (tmp_path / "corpusgui.toml").write_text(*examples("xml.md", "toml"))
    (tmp_path / "a.xml").write_text(
        '<corpus><s id="s1"><w id="a" base="go"><analysis class="V"/>Go</w><punct id="b">!</punct>'
        '<arcs set="basic"><arc from="a" to="b" label="p"/></arcs></s></corpus>'
    )
    with corpusgui.open(tmp_path) as corpus:
        assert corpus.search('pattern { V [lemma=go, pos=V]; V -[p]-> P; P [word="!"] }')


def test_the_programs(copy, capsys):
    for program in examples("api.md", "python"):
        exec(program, {})
    assert "Mark first words\n['english.xml']\n" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("page", "heading"),
    [("cql.md", "Query"), ("trees.md", "Query"), ("chaki.md", "Query"), ("searching.md", "Documents query")],
)
def test_the_queries(sample, page, heading):
    tables = re.findall(
        rf"^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", (REPOSITORY / "docs" / page).read_text("utf-8"), re.MULTILINE
    )
    queries = [query.replace(r"\|", "|") for query in re.findall(r"^\| `(.*?)` \|", "".join(tables), re.MULTILINE)]
    assert len(queries) > 3
    with corpusgui.open(sample) as corpus:
        search = corpus.search if heading == "Query" else corpus.search_documents
        assert [query for query in queries if not search(query)] == []
