"""One label is one line, and undo gives back every byte, however the file was saved."""

import codecs
import itertools
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import corpusgui
from corpusgui.base.errors import Refused
from corpusgui.model import edits
from tests.formats import strategies
from tests.formats.samples import ALL, FILES
from tests.formats.support import changed_lines, edited, format_of, sentences

VARIANTS = {
    "plain": lambda data: data,
    "bom": lambda data: codecs.BOM_UTF8 + data,
    "crlf": lambda data: data.replace(b"\n", b"\r\n"),
    "doubled-cr": lambda data: data.replace(b"\n", b"\r\r\n"),
    "blank-lines": lambda data: b"\n\n" + re.sub(rb"(\n|EOS|</s>|</sentence>)\n", rb"\1\n \n\n", data),
    "no-final-newline": lambda data: data.rstrip(),
    "all": lambda data: codecs.BOM_UTF8 + data.rstrip().replace(b"\n", b"\r\n"),
}


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("name", FILES)
def test_one_label_is_one_line_and_undo_restores_every_byte(name, variant, tmp_path):
    original = VARIANTS[variant](FILES[name])
    path = tmp_path / name
    path.write_bytes(original)
    with corpusgui.open(path) as corpus:
        assert list(corpus.sentences()) == sentences(FILES[name])
        last = len(corpus.sentence(1)) - 1
        for number, token, attribute in (0, 0, "pos"), (0, 0, "deprel"), (1, last, "lemma"):
            before = path.read_bytes()
            corpus.edit(number, edits.set_attribute, token, attribute, "Zed")
            corpus.save()
            [line] = changed_lines(before, path.read_bytes())
            assert "Zed" in line
            assert path.read_bytes().count(b"\r") == original.count(b"\r")
        for _ in range(3):
            corpus.undo()
        corpus.save()
    assert path.read_bytes() == original


@pytest.mark.parametrize("name", ALL)
@settings(max_examples=50)
@given(
    st.integers(0, 6),
    st.sampled_from(["word", "lemma", "pos", "xpos", "deprel", "head", "feats", "misc", "Case", "reading", "ne", "n"]),
    strategies.hostile | st.sampled_from(["0", "2", "x"]),
)
def test_an_edit_is_stored_as_meant_or_refused(name, token, attribute, value):
    first, *others = sentences(ALL[name])
    try:
        data, after = edited(ALL[name], edits.set_attribute, token % len(first), attribute, value)
    except Refused as error:
        assert str(error).endswith(".")
    else:
        assert sentences(data) == [after, *others]
        assert after.column(attribute) == edits.set_attribute(first, token % len(first), attribute, value).column(
            attribute
        )


@pytest.mark.parametrize("variant", ["plain", "all"])
@pytest.mark.parametrize("name", ALL)
def test_the_quick_way_for_plain_values_writes_what_the_general_way_does(name, variant, monkeypatch):
    data = VARIANTS[variant](ALL[name].replace(b"<!-- checked twice -->", b""))
    values = ["x", "", "2", "a,b", "*", "a&'\"<b", "a_b", "a:b|c", "x ", "_x0041_", "猫-犬"]
    cases = list(itertools.product((0, len(sentences(data)[0]) - 1), ["lemma", "pos", "deprel", "feats"], values))

    def outcome(case):
        try:
            return edited(data, edits.set_attribute, *case)
        except Refused as refusal:
            return str(refusal)

    quick = list(map(outcome, cases))
    monkeypatch.setattr(type(format_of(data)), "patch_cells", lambda *arguments: None)
    assert quick == list(map(outcome, cases))
