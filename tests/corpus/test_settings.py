"""Reading settings: from corpusgui.toml, the command line and the API."""

import pytest

import corpusgui
from corpusgui import edits
from corpusgui.base.errors import CorpusError, NotStorable
from corpusgui.cli.main import main
from corpusgui.corpus.settings import remember
from corpusgui.formats import base
from tests.corpus.support import sentence
from tests.formats import samples
from tests.formats.text_samples import SAMPLES, VERTICAL

LINE_FORMATS = {
    **{key: SAMPLES[key][1] for key in ("knp", "juman", "mecab", "chasen", "keyaki")},
    **{key: SAMPLES[key][1].replace("frog", "蛙") for key in ("conllx", "iob", "vertical")},
    "conllu": sentence("蛙 が 鳴く") + sentence("表示 する"),
    "cabocha": "* 0 -1D 0/0 0.0\n蛙\t名詞,一般,*,*,*,*,蛙,カエル,カエル\nEOS\n" * 2,
}
SECOND_SPELLINGS = {"cp932": ("≒", b"\x87\x90"), "euc-jp": ("~", b"\x8f\xa2\xb7")}


def files(folder, **contents):
    for name, content in contents.items():
        path = folder / name.replace("__", "/").replace("_", ".")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())


@pytest.mark.parametrize("encoding", SECOND_SPELLINGS)
@pytest.mark.parametrize("key", LINE_FORMATS)
def test_a_file_saves_back_in_its_own_bytes(key, encoding, tmp_path):
    """The codecs would write these characters with other bytes, and 表 ends in a backslash in cp932."""
    character, spelling = SECOND_SPELLINGS[encoding]
    original = LINE_FORMATS[key].replace("\\␣", "\\ ").encode(encoding).replace("蛙".encode(encoding), spelling)
    path = tmp_path / "a.txt"
    path.write_bytes(original)
    columns = "word pos" * (key == "vertical")
    with corpusgui.open(path, encoding=encoding, columns=columns) as corpus:
        token = next(n for n, word in enumerate(corpus.sentence(0).words) if character in word)
        with pytest.raises(NotStorable, match="no character “𠮷”"):
            corpus.edit(0, edits.set_attribute, token, "pos", "𠮷")
        corpus.edit(0, edits.set_attribute, token, "pos", "表")
        corpus.edit(1, edits.insert_token, 0, "ソ")
        corpus.insert_sentence(0, ["能"])
        assert character in corpus.source(0)
        shown = list(corpus.sentences())
        corpus.save()
        assert path.read_bytes().count(spelling) == original.count(spelling)
        with corpusgui.open(tmp_path, encoding=encoding, columns=columns) as fresh:
            assert list(fresh.sentences()) == shown
        while corpus.next_undo:
            corpus.undo()
        corpus.save()
    assert path.read_bytes() == original


@pytest.mark.parametrize("key", LINE_FORMATS)
@pytest.mark.parametrize("given", ["", "euc-jp"])
def test_bytes_that_do_not_decode_name_the_file_the_line_and_the_setting(key, given, tmp_path):
    content = LINE_FORMATS[key].replace("\\␣", "\\ ")
    files(tmp_path, a_txt=content.encode("cp932"))
    line = next(number for number, own in enumerate(content.split("\n"), 1) if not own.isascii())
    with pytest.raises(CorpusError, match=rf"a\.txt:{line}: these bytes are not .*--encoding.*corpusgui\.toml"):
        corpusgui.open(tmp_path, encoding=given)


@pytest.mark.parametrize("encoding", SECOND_SPELLINGS)
def test_a_large_file_is_decoded_across_its_pieces(encoding, tmp_path, monkeypatch):
    monkeypatch.setattr(base, "_PIECE_BYTES", 3)
    whole = LINE_FORMATS["cabocha"].encode(encoding)
    files(tmp_path, a_cabocha=whole, cut_cabocha=whole + "蛙".encode(encoding)[:1])
    with corpusgui.open(tmp_path, encoding=encoding) as corpus:
        assert [list(own.words) for own in corpus.sentences()] == [["蛙"], ["蛙"]]
        assert [(problem.file, problem.line) for problem in corpus.problems] == [("cut.cabocha", 7)]


def test_a_byte_order_mark_goes_before_the_setting(tmp_path):
    text = LINE_FORMATS["mecab"]
    files(tmp_path, a=text.encode("utf-8-sig"), b=text.encode("utf-16"), c=text.encode("cp932"), d=samples.NATIVE)
    with corpusgui.open(tmp_path, encoding="cp932") as corpus:
        assert (len(corpus.search('"蛙"')), corpus.problems) == (3, [])


def test_settings_by_pattern_and_by_folder(tmp_path):
    files(
        tmp_path,
        a_vrt=VERTICAL,
        old__b_vrt=VERTICAL,
        ja__c_txt=LINE_FORMATS["mecab"].encode("euc-jp"),
        own__d_txt=LINE_FORMATS["mecab"].encode("cp932"),
        own__corpusgui_toml='[reading]\nencoding = "cp932"',
        corpusgui_toml='[reading]\nexclude = ["old"]\ncolumns = "word pos lemma"\n'
        '[reading.files."ja/*.txt"]\nencoding = "EUC-JP"',
    )
    with corpusgui.open(tmp_path) as corpus:
        assert ([file.name for file in corpus.files], corpus.skipped) == (["a.vrt", "ja/c.txt", "own/d.txt"], [])
        assert len(corpus.search('[lemma="frog|蛙"]')) == 3
    with corpusgui.open(tmp_path, include=["*.vrt"], columns=["word", "claws"]) as corpus:
        assert corpus.attributes[:3] == ["word", "claws", "col3"] and len(corpus.files) == 1
    with corpusgui.open(tmp_path / "ja/c.txt") as corpus:
        assert corpus.sentence(0).words[0] == "蛙"


def test_the_index_follows_a_change_of_settings(tmp_path):
    files(tmp_path, a_vrt=VERTICAL)
    with corpusgui.open(tmp_path) as corpus:
        corpus.edit(0, edits.set_attribute, 0, "col2", "ADJ")
        corpus.save()
        remember(tmp_path, "a.vrt", None, {"columns": ["word", "pos", "lemma"]})
        corpus.refresh()
        assert len(corpus.search('[lemma="frog" | pos="ADJ"]')) == 2
    (tmp_path / "corpusgui.toml").unlink()
    with corpusgui.open(tmp_path) as corpus:
        assert len(corpus.search('[col2="ADJ"]')) == 1


def test_the_command_line_names_the_format_of_what_could_be_a_word_list(tmp_path, capsys):
    files(tmp_path, a_txt="Frösche\tNN\nsingen\tVV\n".encode("latin-1"), README="About frogs\n")
    assert main(["info", str(tmp_path)]) == 2
    assert "--from" in capsys.readouterr().err
    options = ["--from", "vertical", "--encoding", "latin1", "--columns", "word,pos"]
    assert main(["replace", str(tmp_path), '"Frösche"', "pos=NE", *options]) == 0
    assert (tmp_path / "a.txt").read_bytes() == b"Fr\xf6sche\tNE\nsingen\tVV\n"


@pytest.mark.parametrize(
    ("toml", "words"),
    [
        ('encoding = "klingon"', "no encoding “klingon”"),
        ('encoding = "iso-2022-jp"', "not supported"),
        ('encoding = "rot13"', "no encoding"),
        ("encoding = 8", "must be a name"),
        ('encodnig = "cp932"', "no setting “encodnig”"),
        ('columns = ["pos"]', "must be called word"),
        ('columns = ["word", "word"]', "Two columns"),
        ('format = "pdf"', "no format “pdf”"),
        ('files = ["a"]', "PATTERN"),
        ('columns = "word a b c"', "a.vrt:1: it has 3 columns, but there are 4 names"),
    ],
)
def test_a_wrong_setting_is_named(toml, words, tmp_path):
    files(tmp_path, a_vrt=VERTICAL, corpusgui_toml=f"[reading]\n{toml}")
    with pytest.raises(CorpusError, match=r"corpusgui\.toml") as error:
        corpusgui.open(tmp_path)
    assert words in str(error.value)
