import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpusgui.assist import analyser_text
from corpusgui.assist.analyser_text import LINES, Passage, fitted, passages, read
from corpusgui.base.errors import CorpusError, Malformed
from tests.assist.support import restored, words


@pytest.mark.parametrize(
    "divided",
    [
        "猫がいる。|犬は？！|いない",
        "彼は「来た。見た。」と言った。|次だ。",
        "「来た。」|「見た。」|",
        "「長い話だ。|まだ続く。\n|これで終わり。」|次だ。",
        "円周率は３．１４だ．|本当か?|この http://a.jp/?q=1を見よ。",
        "行くの？と聞いた。|とても寒い。|ところで（注。例。）これだ。",
        "見出し\n|iPhoneが出た。　|次だ。",
    ],
)
def test_japanese_is_cut_at_full_stops_outside_brackets(divided):
    found = passages(divided.replace("|", ""), "paragraphs", japanese=True)
    assert [own.text + own.after for own in found] == divided.strip("|").split("|")


@pytest.mark.parametrize(
    ("lines", "wanted"),
    [
        ("paragraphs", [(1, "Title"), (2, "One line and more"), (4, "Of it."), (6, "end")]),
        ("wrapped", [(1, "Title One line and more Of it."), (6, "end")]),
        ("sentences", [(1, "Title"), (2, "One line"), (3, "and more"), (4, "Of it."), (6, "end")]),
    ],
)
def test_lines_mean_what_was_said(lines, wanted):
    for empty in "", " \t":
        found = passages(f"Title\nOne\tline\nand more\nOf it.\n{empty}\nend\n", lines, japanese=False)
        assert [(own.line, own.plain) for own in found] == wanted


def test_wrapped_japanese_is_joined_without_a_space():
    [passage], dropped = passages("東\n京だ", "wrapped", japanese=True), set()
    [sentence] = fitted([words("東京 だ")], [passage], dropped)
    assert (passage.plain, sentence.words, dropped) == ("東京だ", ("東京", "だ"), {analyser_text.INNER_SPACE})


@given(
    st.text("a猫。「」A.?( \n\t\u3000\xa0\ufeff\x0c😀_|\\", max_size=40), st.sampled_from(list(LINES)), st.booleans()
)
def test_the_sentences_restore_the_text(text, lines, japanese):
    found = list(passages(text, lines, japanese))
    sentences = fitted([words(" ".join(own.plain)) for own in found], found, set())
    assert restored(sentences) == ("" if analyser_text.is_blank(text) else text.strip("\n"))


def test_an_endless_line_is_cut_at_pauses_unless_it_must_be_one_sentence():
    text = "猫が魚を食べて、" * 2000
    found = [own.text for own in passages(text, "paragraphs", japanese=True)]
    assert "".join(found) == text and all(len(own) <= 2000 and own.endswith("、") for own in found)
    with pytest.raises(Malformed, match="line 2: this sentence is longer than the limit of 2,000"):
        list(passages("猫\n" + text, "sentences", japanese=True))


@pytest.mark.parametrize(
    ("given", "cause"),
    [("a c", "gave “c” for “bc”"), ("a b", "left out “c”"), ("a b cd", "gave “cd”"), ("a b c|d", "added “d”")],
)
def test_an_analysis_that_does_not_spell_the_text_is_refused(given, cause):
    with pytest.raises(Malformed, match=cause):
        list(fitted(map(words, given.split("|")), [Passage(1, "a bc")], set()))


@pytest.mark.parametrize(
    ("saved", "named"), [("utf-8-sig", ""), ("utf-8-sig", "cp932"), ("utf-16", ""), ("cp932", "CP932")]
)
def test_a_text_reads_the_same_however_it_was_saved(tmp_path, saved, named):
    (tmp_path / "a.txt").write_bytes("猫\r\n犬\r鳥".encode(saved))
    assert read(tmp_path / "a.txt", named) == "猫\n犬\n鳥"


@pytest.mark.parametrize(
    ("data", "encoding", "cause"),
    [
        ("a\n猫".encode("cp932"), "", "a.txt, line 2: these bytes are not UTF-8"),
        (b"a\nb\n\0", "", "line 3: the control character U\\+0000"),
        (b"a", "hex", "no encoding"),
    ],
)
def test_what_is_no_text_is_named(tmp_path, data, encoding, cause):
    (tmp_path / "a.txt").write_bytes(data)
    with pytest.raises(CorpusError, match=cause):
        read(tmp_path / "a.txt", encoding)
