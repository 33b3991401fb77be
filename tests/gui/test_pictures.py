import re
import shlex
import subprocess
import sys

import pytest
from lxml import etree
from PySide6.QtGui import QImage

import corpusgui
from corpusgui.cli.main import main
from corpusgui.gui import tikz
from corpusgui.gui.pictures import draw
from corpusgui.model.sentence import Sentence
from tests.cli.test_manual import examples
from tests.gui.test_gestures import GAPPED
from tests.gui.test_reading import conllu


def texts(path):
    return [text.text for text in etree.parse(path).iter("{*}text")]


def test_every_format(qapp, sample, tmp_path):
    for name in "a.svg", "a.PNG", "a.pdf":
        assert main(["draw", str(sample), "en-3", str(tmp_path / name)]) == 0
    assert {"nsubj", "coreference", "Hanako (-1)"} <= {text.strip("→ ") for text in texts(tmp_path / "a.svg")}
    _, _, width, height = map(float, etree.parse(tmp_path / "a.svg").getroot().get("viewBox").split())
    image = QImage(str(tmp_path / "a.PNG"))
    assert (image.width(), image.height()) == (2 * width, 2 * height)
    assert image.pixelColor(image.width() - 1, 0).name() == "#ffffff"
    pages = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", (tmp_path / "a.pdf").read_bytes())
    assert [tuple(map(float, page)) for page in pages] == [pytest.approx((width * 0.75, height * 0.75), abs=1)]


def test_markup_in_a_word_stays_text_and_the_options_apply(qapp, tmp_path):
    with corpusgui.open(conllu(tmp_path / "a.conllu", ["<b>&amp;", "]]>", "\x01"])) as corpus:
        draw(corpus, 0, tmp_path / "a.svg", rows=[], hide=["dependencies"])
    assert sorted(filter(None, texts(tmp_path / "a.svg"))) == ["<b>&amp;", "Morpheme", "]]>", "word", "\ufffd"]


def test_tikz_has_the_empty_node_and_the_enhanced_arcs_and_needs_no_qt(tmp_path):
    (tmp_path / "gap.conllu").write_text(GAPPED)
    program = "import sys; sys.modules['PySide6'] = None; from corpusgui.cli.main import main; sys.exit(main())"
    command = ["draw", tmp_path / "gap.conllu", "gap", tmp_path / "gap.tex", "--rows", "pos"]
    subprocess.run([sys.executable, "-c", program, *command], check=True)
    lines = [line.strip() for line in (tmp_path / "gap.tex").read_text().splitlines()]
    assert lines[3] == r"Sue \& likes \& tea \& and \& Bob \& likes \& coffee \\"
    assert r"\depedge[edge height=3ex]{5}{7}{orphan}" in lines
    assert r"\depedge[edge below, edge height=3ex]{6}{7}{obj}" in lines
    assert sum("edge below" in line for line in lines) == 4


def test_tikz_escapes_what_tex_would_read():
    sentence = Sentence(
        {"word": (r"\input{x}", "[50%]&", "a--b_$"), "head": ("0", "1", "9"), "deprel": ("#", "}", "x")}
    )
    lines = [line.strip() for line in tikz.lines(sentence, "", [], True, False)]
    assert lines[3] == r"\textbackslash{}input\{x\} \& {[}50\%{]}\char38{} \& a-{}-b\_\$ \\"
    assert lines[5:8] == [
        "% The head of 3 is missing.",
        r"\deproot[edge height=6ex]{1}{\#}",
        r"\depedge[edge height=3ex]{1}{2}{\}}",
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("nothing a.svg", "No sentence has the id"),
        ("@0 a.svg", "No sentence has the id"),
        ("en-1 a.gif", "no extension “gif”"),
        ("en-1 a.svg --rows colour", "no attribute “colour”"),
        ("en-1 a.svg --arcs phrases", "no chunk layer"),
        ("en-1 missing/a.tex", "Cannot write"),
    ],
)
def test_mistakes_are_named_and_nothing_is_written(sample, tmp_path, monkeypatch, capsys, arguments, message):
    (tmp_path / "out").mkdir()
    monkeypatch.chdir(tmp_path / "out")
    assert main(["draw", str(sample), *arguments.split()]) == 2
    assert message in capsys.readouterr().err
    assert not list((tmp_path / "out").iterdir())


def test_the_examples_in_the_manual(qapp, sample, tmp_path, monkeypatch):
    (tmp_path / "out").mkdir()
    monkeypatch.chdir(tmp_path / "out")
    (tmp_path / "out" / "sample").symlink_to(sample)
    for line in "".join(examples("reading.md", "sh")).splitlines():
        assert main(shlex.split(line)[1:]) == 0, line
    for program in examples("reading.md", "python"):
        exec(program, {})
    assert {path.suffix for path in (tmp_path / "out").iterdir()} == {"", ".svg", ".png", ".pdf", ".tex"}
