"""Every annotated corpus among the outside ones, through counting, correcting, undoing and converting."""

import codecs
import re
from typing import NamedTuple

import pytest

import corpusgui
from corpusgui import edits
from corpusgui.base.errors import CorpusError
from corpusgui.formats import known, registry
from tests.formats.support import format_of, problems


class Case(NamedTuple):
    path: str
    format: str
    counts: tuple[int, int]
    """Sentences and tokens: as the corpora's README has them, or else as counted with grep."""
    sample: str = ""
    """A file of the corpus, if `path` is a folder."""
    settings: dict = {}  # noqa: RUF012


ANALYSED = "japanese/analyser-output"
CASES = [
    Case("xml/TEI-ParlaMint", "tei", (1245, 26_539), "ParlaMint-ES-CT_2016-01-07-0501.ana.xml"),
    Case("xml/PCC-TIGER", "tiger", (2193, 33_222), "*.xml"),
    Case("xml/Perseus-Latin", "perseus", (4936, 78_610), "*.xml"),
    Case("xml/PROIEL/pal-agr.xml", "proiel", (955, 11_979)),
    Case("xml/PROIEL/pal-agr.conll", "conllx", (955, 11_979)),
    Case("xml/CoreNLP-XML", "corenlp", (50, 1452), "*.xml"),
    Case("xml/FoLiA", "folia", (37, 496), "*.xml"),
    Case("xml/TIGER-samples", "tiger", (7, 159), "*.xml"),
    Case("xml/TEI-Brown", "tei", (308, 6794), "*.xml"),
    Case("xml/BNC-XML-sample", "bnc", (15, 151), "*.xml"),
    Case("xml/Alpino-samples", "alpino", (4, 165), "*.xml"),
    Case("xml/CaboCha-XML-excerpts", "cabocha-xml", (1, 7), "*"),
    Case("xml/VRT/multiple", "vertical", (4, 29), "*.vrt", {"columns": "word pos lemma"}),
    Case("xml/VRT/wacky/test.txt", "vertical", (818, 12_946), "", {"columns": "word pos lemma", "encoding": "latin-1"}),
    Case(
        "xml/GUM-vertical", "vertical", (1598, 34_697), "*.xml", {"columns": "word xpos lemma claws upos deprel parts"}
    ),
    Case("japanese/Wikipedia-KNP", "knp", (15_902, 228_738), "wiki00010002.knp"),
    Case("japanese/GSD-CaboCha", "cabocha", (507, 12_539), "*.cabocha"),
    Case(f"{ANALYSED}/ipadic.cabocha", "cabocha", (155, 9302)),
    Case(f"{ANALYSED}/unidic-ne.parsed", "cabocha", (217, 8676)),
    Case(f"{ANALYSED}/knp-utf16.parsed", "knp", (211, 8377)),
    Case(f"{ANALYSED}/neko.mecab", "mecab", (1320, 33_427)),
    Case("conllu/English-EWT", "conllu", (16_622, 254_818), "*.conllu"),
    Case("conllu/English-EWT-2018", "conllu", (4079, 50_244), "*.conllu"),
    Case("conllu/Japanese-GSD", "conllu", (1050, 25_321), "*.conllu"),
    Case("conllu/Korean-Kaist", "conllu", (4353, 53_644), "*.conllu"),
    Case("conllu/Hebrew-HTB", "conllu", (484, 11_412), "*.conllu"),
    Case("conllu/English-PUD", "conllu", (1000, 21_180), "*.conllu"),
    Case("conllu/Hindi-PUD", "conllu", (1000, 23_829), "*.conllu"),
    Case("conllu/Japanese-PUD", "conllu", (1000, 26_707), "*.conllu"),
    Case("conllu/Czech-gold-and-parsed", "conllu", (2006, 37_274), "*.conllu"),
    Case("brackets/CoNLL2000/train.txt", "iob", (8936, 211_727)),
    Case("brackets/CoNLL2000/test.txt", "iob", (2012, 47_377)),
    Case("brackets/GUM", "brackets", (14_597, 251_725), "*.ptb"),
    Case("brackets/Keyaki", "brackets", (9700, 143_463), "*.psd"),
]
TRAITS = {
    "as it came": lambda data: data,
    "BOM": lambda data: codecs.BOM_UTF8 + data.removeprefix(codecs.BOM_UTF8),
    "CRLF": lambda data: re.sub(rb"\r*\n", b"\r\n", data),
    "blank lines": lambda data: (
        (data if data.startswith(b"<?") else b"\n\n" + data).replace(b"\n\n", b"\n\n\n") + b"\n\n"
    ),
    "no final newline": lambda data: data.rstrip(b"\r\n"),
}
every_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case.path)


def sample_of(case, corpora):
    """A file of the corpus with just its first sentences, and the encoding that it must be written in."""
    path = corpora / case.path
    for file in sorted(path.rglob(case.sample)) if case.sample else [path]:
        data, encoding = file.read_bytes(), "utf-8"
        if data.startswith(codecs.BOM_UTF16_LE):
            data, encoding = data.decode("utf-16-le").encode(), "utf-16-le"
        try:
            entries = list(format_of(data).outline(data, lambda at, cause: None))
        except (AttributeError, CorpusError):
            continue
        first = (
            [format_of(data).read([data[start:end]], [context])[0] for start, end, context, _ in entries[:1]]
            if not case.settings
            else []
        )
        if any(set(sentence.column("pos")) == {"_"} for sentence in first):
            continue
        if len(entries) > 6:
            kept, rest = data[: entries[5][1]], data[entries[-1][1] :]
            if kept.lstrip(codecs.BOM_UTF8).startswith(b"<") and case.format != "vertical":
                return closed(kept), encoding
            return kept + rest, encoding
        if entries:
            return data, encoding
    raise AssertionError(case)


def closed(start):
    """The start of an XML file, with end tags for the elements that are still open."""
    names = []
    for closes, name, empty in re.findall(
        rb"""(?s)<!--.*?-->|<(/?)(\w[^\s/>]*)(?:"[^"]*"|'[^']*'|[^>"'])*?(/?)>""", start
    ):
        names = names[:-1] if closes else names + [name] * bool(name and not empty)
    return start + b"".join(b"\n</%b>" % name for name in reversed(names)) + b"\n"


@every_case
def test_counts(case, corpora):
    with corpusgui.open(corpora / case.path, **case.settings) as corpus:
        info = corpus.info()
    assert (info["sentences"], info["tokens"]) == case.counts
    assert [name.partition(" ")[0] for name in info["formats"]] == [case.format]
    faults = [problem["cause"] for problem in info["problems"] if problem["left_out"]]
    assert ["cut off" in cause for cause in faults] == [True] * (case.format == "cabocha-xml")
    assert info["chunks"] == {"japanese/Wikipedia-KNP": 83_773, "japanese/GSD-CaboCha": 4185}.get(
        case.path, info["chunks"]
    )


@every_case
def test_one_label_is_one_line_and_undo_restores_every_byte_however_the_file_was_saved(case, corpora, tmp_path):
    """Each trait is a file of one corpus. That nothing but one line changes means that the trait is kept."""
    data, encoding = sample_of(case, corpora)
    traits = [change for name, change in TRAITS.items() if name != "BOM" or "encoding" not in case.settings]
    files = {tmp_path / f"{number}.txt": change(data) for number, change in enumerate(traits)}
    if encoding != "utf-8":
        files = {path: ("\ufeff" + own.decode().replace("\ufeff", "")).encode(encoding) for path, own in files.items()}
    for path, content in files.items():
        path.write_bytes(content)
    with corpusgui.open(tmp_path, **case.settings) as corpus:
        size, found = len(corpus) // len(files), list(corpus.sentences())
        assert found == found[:size] * len(files) and len(corpus.files) == len(files)
        token = max(n for n, tag in enumerate(found[size - 1].column("pos")) if tag != "_")
        for last in range(size - 1, len(corpus), size):
            corpus.edit(last, edits.set_attribute, token, "pos", "Zed")
        corpus.save()
        assert len(corpus.search('[pos="Zed"]')) == len(files)
        for path, content in files.items():
            lines = zip(content.split(b"\n"), path.read_bytes().split(b"\n"), strict=True)
            [(old, new)] = [pair for pair in lines if pair[0] != pair[1]]
            assert "Zed".encode(encoding) in new and old.endswith(b"\r") == new.endswith(b"\r")
        while corpus.next_undo:
            corpus.undo()
        corpus.save()
    assert {path: path.read_bytes() for path in files} == files


@every_case
def test_native_xml_and_back(case, corpora, tmp_path):
    data, encoding = sample_of(case, corpora)
    (tmp_path / "sample").write_bytes(data if encoding == "utf-8" else data.decode().encode(encoding))
    with corpusgui.open(tmp_path / "sample", **case.settings) as corpus:
        original = list(corpus.sentences())
        outside_the_model = corpus.export(tmp_path / "native.xml")
        assert not outside_the_model or case.format not in known.text_names()
    with corpusgui.open(tmp_path / "native.xml") as corpus:
        assert list(corpus.sentences()) == original
        if case.format not in registry.WRITERS:
            return
        dropped = corpus.export(tmp_path / "back", case.format)
    with corpusgui.open(tmp_path / "back") as corpus:
        assert [sentence.words for sentence in corpus.sentences()] == [sentence.words for sentence in original]
        assert list(corpus.sentences()) == original or (case.format == "tei" and dropped)


@every_case
def test_a_file_that_is_cut_off_is_reported(case, corpora, tmp_path):
    data, _ = sample_of(case, corpora)
    start, end, *_ = list(format_of(data).outline(data, lambda at, cause: None))[-1]
    last_line = max(start, data.rfind(b"\n", start, end - 2) + 1)
    found, opened = problems(tmp_path, "cut.txt", data[: last_line + 2])
    [problem] = [problem for problem in found if problem.left_out]
    assert (problem.file, opened) == ("cut.txt", 0)
    assert re.search("cut off|columns|or EOS", problem.cause), problem


@pytest.mark.parametrize("path", ["parallel", "morphology", f"{ANALYSED}/raw.txt", "japanese/Wikipedia-KNP/id"])
def test_what_is_no_corpus_is_said_to_be_none(path, corpora):
    with pytest.raises(CorpusError, match=r"^No sentences were found .* In no known format: "):
        corpusgui.open(corpora / path)


def test_the_lists_of_ids_select_their_documents(corpora, tmp_path):
    folder = corpora / "japanese/Wikipedia-KNP"
    with corpusgui.open(folder, include=["wiki0008"]) as corpus:
        ids = set((folder / "id/dev.id").read_text().split())
        wanted = sum(len(sentence) for sentence in corpus.sentences() if sentence.id.partition("-")[0] in ids)
        assert len(corpus.search("[]", within="id/dev.id")) == wanted > 0
