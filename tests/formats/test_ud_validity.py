"""After random edits that leave a valid sentence, CoNLL-U passes the official validator. Exports do as they can."""

import io
import itertools
import re
import subprocess
import sys
from contextlib import suppress
from importlib import resources
from random import Random

import pytest

import corpusgui
from corpusgui.base.errors import NotStorable, Refused
from corpusgui.cli.main import main
from tests.formats.samples import CONLLU
from tests.formats.support import sentences
from tests.formats.test_random_edits import File, excerpt, random_run
from tests.formats.test_real_corpora import PARLAMINT
from tests.random_edits import ARGUMENTS

udtools = pytest.importorskip("udtools")

KINDS = ARGUMENTS.keys() - {"remove_enhanced", "set_enhanced"}
"""Those two may rightly leave a word without an enhanced head, or give one to only some words."""


def randomly_edited(data, seed, steps):
    file, random, names = File(data), Random(seed), itertools.count()
    # An empty node is valid only in a treebank with enhanced dependencies.
    kinds = sorted(KINDS if file.sentences[0].has("deps") else KINDS - {"add_empty_node"})
    for _ in range(steps):
        with suppress(NotStorable):
            file.change(*random_run(random, file, names, kinds)[1:])
    assert file.data != data
    return file.data


def assert_valid(data, language, folder):
    (folder / "edited.conllu").write_bytes(data)
    command = [sys.executable, "-m", "udtools.cli", "--lang", language, "--level", "2", folder / "edited.conllu"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert (done.returncode, "PASSED" in done.stderr) == (0, True), done.stderr


def test_the_sample_stays_valid(tmp_path):
    copies = (CONLLU.replace(b"sent_id = k", b"sent_id = %d" % seed) for seed in range(8))
    assert_valid(b"".join(randomly_edited(data, seed, 30) for seed, data in enumerate(copies)), "en", tmp_path)


@pytest.mark.parametrize(("name", "language"), [("English-EWT", "en"), ("Japanese-GSD", "ja"), ("Hebrew-HTB", "he")])
def test_real_treebanks_stay_valid(name, language, corpora, tmp_path):
    path = max((corpora / "conllu" / name).rglob("*.conllu"), key=lambda path: path.stat().st_size)
    assert_valid(randomly_edited(excerpt(path, 12), name, 150), language, tmp_path)


def errors(path):
    output = io.StringIO()
    udtools.Validator(lang="ud", level=2, output=output).validate_files([str(path)])
    return set(re.findall(r"\[L\d (?!WARNING)\w+ ([\w-]+)\]", output.getvalue()))


def exported(source, folder):
    with corpusgui.open(source) as corpus:
        return corpus.export(folder / "out.conllu"), folder / "out.conllu"


SPACED = """# S-ID:a-1
* -1D
+ -1D
鳥 とり 鳥 名詞 6 普通名詞 1 * 0 * 0 NIL
\u3000 \u3000 \u3000 特殊 1 空白 6 * 0 * 0 NIL
籠 かご 籠 名詞 6 普通名詞 1 * 0 * 0 NIL
EOS
"""


def test_only_its_tags_keep_knp_from_being_ud(tmp_path):
    (tmp_path / "a.knp").write_text(SPACED * 2 + SPACED.partition("\n")[2], encoding="utf-8")
    dropped, path = exported(tmp_path / "a.knp", tmp_path)
    assert errors(path) == {"unknown-upos", "invalid-deprel"}
    assert sum("␣" in own or "renamed" in own for own in dropped) == 2
    found = sentences(path.read_bytes())
    assert [sentence.id for sentence in found] == ["a-1", "a-1-2", "3"]
    assert {(sentence.words, sentence.metadata("text")) for sentence in found} == {(("鳥", "␣", "籠"), "鳥␣籠")}


def test_parlamint_is_exported_as_valid_ud(corpora, tmp_path):
    assert not errors(exported(corpora / PARLAMINT, tmp_path)[1])


def test_the_sample_gets_its_spacing_from_its_text(tmp_path):
    _, path = exported(resources.files("corpusgui.resources") / "sample", tmp_path)
    assert errors(path) == {"edeps-only-sometimes", "unconnected-egraph"}  # One sentence alone has enhanced arcs.
    assert main(["check", str(path)]) == 0


def test_the_native_xml_adds_no_spacing_to_conllu(tmp_path):
    original = b"# text = Go.\n1\tGo\t_\t_\t_\t_\t_\t_\t_\t_\n2\t.\t_\t_\t_\t_\t_\t_\t_\t_\n\n"
    (tmp_path / "a.conllu").write_bytes(original)
    assert main(["export", str(tmp_path / "a.conllu"), str(tmp_path / "a.xml")]) == 0
    assert exported(tmp_path / "a.xml", tmp_path)[1].read_bytes() == original


def test_conllu_comes_back_as_it_was_however_invalid(tmp_path):
    original = "1\t\u3000\t_\tX\t_\tb=1|A=2\t0\troot\t_\tSpaceAfter=No\n\n".encode()
    (tmp_path / "a.conllu").write_bytes(original)
    assert exported(tmp_path / "a.conllu", tmp_path)[1].read_bytes() == original


def test_the_first_empty_node_and_then_filling_in_leave_a_valid_treebank(tmp_path):
    tree = "# text = Go on\n1\tGo\tgo\tVERB\t_\t_\t0\troot\t_\t_\n2\ton\ton\tADV\t_\t_\t1\tadvmod\t_\t_\n\n"
    (path := tmp_path / "a.conllu").write_text("".join(f"# sent_id = {n}\n{tree}" for n in range(3)))
    with corpusgui.open(path) as corpus:
        corpus.edit(1, corpusgui.edits.add_empty_node, 2, "go")
        corpus.save()
    before = path.read_bytes()
    assert errors(path) == {"edeps-only-sometimes"}
    assert main(["enhance", str(path)]) == 0
    assert not errors(path)
    assert sentences(path.read_bytes())[2].column("deps") == ("0:root", "1:advmod")
    assert main(["undo", str(path)]) == 0
    assert path.read_bytes() == before


def test_other_formats_refuse_to_be_filled_in(tmp_path):
    (tmp_path / "a.knp").write_text(SPACED, encoding="utf-8")
    with corpusgui.open(tmp_path / "a.knp") as corpus, pytest.raises(Refused, match="Only CoNLL-U"):
        corpus.fill_enhanced()
