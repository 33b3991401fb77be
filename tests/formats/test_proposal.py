"""Mappings that are proposed from the data."""

import shutil

import pytest

import corpusgui
from corpusgui.base.errors import CorpusError
from corpusgui.cli.main import main
from corpusgui.formats import registry
from tests.formats import shapes
from tests.formats.mapped_samples import SAMPLES

NAMES = "word", "lemma", "pos", "head", "deprel"


def read(path, **settings):
    with corpusgui.open(path, **settings) as corpus:
        return [corpus.sentence(number) for number in range(len(corpus))]


def columns(sentences, names=NAMES):
    return [[tuple(sentence.column(name)) for name in names] for sentence in sentences]


@pytest.fixture
def odd(sample, tmp_path):
    def write(shape, source="english.xml", name="odd.xml"):
        (tmp_path / name).write_text(shapes.document(shape, read(sample / source)), "utf-8")
        return tmp_path / name

    return write


@pytest.mark.parametrize("shape", shapes.WITH_HEADS)
def test_shapes_whose_names_say_nothing(odd, sample, shape):
    path = odd(shape)
    table = corpusgui.propose_mapping(path)
    assert columns(read(path, mapping=table)) == columns(read(sample / "english.xml"))
    assert table["document"] == "teil"


def test_chunks_with_heads(odd, sample):
    path = odd(shapes.chunked, "japanese.xml")
    found, expected = read(path, mapping=corpusgui.propose_mapping(path)), read(sample / "japanese.xml")
    assert columns(found, NAMES[:3]) == columns(expected, NAMES[:3])
    for ours, theirs in zip(found, expected, strict=True):
        assert [(*c[:2], *c[5:7]) for c in ours.chunks[0].chunks] == [
            (*c[:2], *c[5:7]) for c in theirs.chunks[0].chunks
        ]


@pytest.mark.parametrize(
    ("preset", "name"),
    [("perseus", "Perseus-Latin/phi0448.phi001.perseus-lat1.tb.xml"), ("corenlp", "CoreNLP-XML/nlp.txt.xml")],
)
def test_real_files_with_their_presets_taken_away(corpora, tmp_path, monkeypatch, capsys, preset, name):
    expected, path = read(corpora / "xml" / name), shutil.copyfile(corpora / "xml" / name, tmp_path / "a.xml")
    others = [name for name in registry.FORMATS if name != preset]
    monkeypatch.setattr(registry, "_names", lambda writers: others)
    assert main(["info", str(path)]) == 2
    assert "corpusgui map" in capsys.readouterr().err
    assert main(["map", str(path), "--store"]) == 0
    assert columns(read(path)) == columns(expected)
    old = path.read_bytes()
    assert main(["replace", str(path), '[word="Caesar" | word="Wikipedia"]', "deprel=NEW"]) == 0
    changed = [new for was, new in zip(old.split(b"\n"), path.read_bytes().split(b"\n"), strict=True) if was != new]
    assert changed and all(b'"NEW"' in line for line in changed)


def test_map_stores_only_when_asked_and_keeps_the_mapping_of_other_files(odd, tmp_path, capsys):
    first, second = odd(shapes.attributes), odd(shapes.stand_off, name="other.xml")
    second.write_text(second.read_text("utf-8").replace("alles", "anderes"), "utf-8")
    assert main(["map", str(first)]) == 0
    assert capsys.readouterr().out.startswith("[mapping]\n") and not (tmp_path / "corpusgui.toml").exists()
    assert main(["map", str(first), "--store"]) == main(["map", str(second), "--store"]) == 0
    assert len(read(tmp_path)) == 2 * len(read(first))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("plain words", "is not XML"),
        ('<a><b x="1"/><b x="2"/></a>', "one word"),
        ("<a>\n<b>word</c></a>", r"a\.xml:2: .*not well-formed"),
        (SAMPLES["perseus"][:400], "not well-formed"),
    ],
)
def test_what_is_no_corpus(tmp_path, text, cause):
    (tmp_path / "a.xml").write_text(text)
    with pytest.raises(CorpusError, match=cause):
        corpusgui.propose_mapping(tmp_path / "a.xml")


TINY = (
    ("The the DT 2 det", "dog dog NN 3 nsubj", "barks bark VBZ 0 root"),
    ("The the DT 2 det", "cats cat NNS 3 nsubj", "slept sleep VBD 0 root"),
    ("Birds bird NNS 2 nsubj", "sang sing VBD 0 root", "loudly loudly RB 2 advmod"),
)
TINY_TOKENS = {
    '<wort i="{n}" grund="{1}" art="{2}" zu="{3}" wie="{4}">{0}</wort>': NAMES,
    '<tok id="{n}" form="{0}" lemma="{1}" pos="{2}" head="{3}" rel="{4}"/>': NAMES,
    '<x a="{n}" b="{0}" c="{1}" d="{2}" e="{3}" f="{4}"/>': NAMES,
    '<t n="{n}"><orth>{0}</orth><base>{1}</base><tag>{2}</tag><gov>{3}</gov><fun>{4}</fun></t>': NAMES,
    '<t><f name="form">{0}</f><f name="lemma">{1}</f><f name="pos">{2}</f></t>': NAMES[:3],
    '<w lemma="{1}" pos="{2}">{0}</w>': NAMES[:3],
    '<w lemma="{1}">{0}</w>': NAMES[:2],
    '<item surface="{0}" base="{1}"/>': NAMES[:2],
}


@pytest.mark.parametrize("size", [1, 2, 3])
@pytest.mark.parametrize("token", TINY_TOKENS)
def test_a_file_of_a_few_words(tmp_path, token, size):
    rows = [[row.split() for row in sentence] for sentence in TINY[:size]]
    lines = ("".join(token.format(*row, n=n) for n, row in enumerate(own, 1)) for own in rows)
    body = "".join(f'<satz nr="{n}">{line}</satz>' for n, line in enumerate(lines, 1))
    (path := tmp_path / "tiny.xml").write_text(f'<bank><story name="a">{body}</story></bank>')
    names, table = TINY_TOKENS[token], corpusgui.propose_mapping(path)
    assert columns(read(path, mapping=table), names) == [[*zip(*own, strict=True)][: len(names)] for own in rows], str(
        table
    )
