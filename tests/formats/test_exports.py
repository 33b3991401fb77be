import pytest
from hypothesis import given, settings

from corpusgui.base.errors import CorpusError
from corpusgui.formats import registry
from corpusgui.model import text
from corpusgui.model.layers import Document
from corpusgui.model.sentence import Sentence
from tests.formats import strategies
from tests.formats.samples import ALL, CABOCHA, CHAKI, CONLLU, NATIVE, TEI
from tests.formats.support import documents, format_of, sentences, written

LOSSY = ["tei", "cabocha", "conllu"]


@pytest.mark.parametrize("to", LOSSY)
@settings(max_examples=30)
@given(strategies.documents)
def test_any_export_reopens(to, original):
    data, _ = written(to, original)
    assert format_of(data).name == to
    assert list(map(len, sentences(data))) == [len(sentence) for _, own in original for sentence in own]


@pytest.mark.parametrize("to", LOSSY)
@settings(max_examples=60)
@given(strategies.filled, strategies.filled, strategies.filled)
def test_values_survive_or_the_loss_is_named(to, word, lemma, tag):
    original = Sentence({"word": (word,), "lemma": (lemma,), "xpos": (tag,)})
    data, dropped = written(to, [(Document(), [original])])
    changed = sentences(data)[0].differences(original) & original.columns.keys()
    assert bool(changed) == bool(dropped)


@pytest.mark.parametrize("to", LOSSY)
@pytest.mark.parametrize("name", ALL)
def test_words_and_lemmas_survive_any_conversion(name, to):
    def values(data):
        return [(sentence.words, sentence.column("lemma")) for sentence in sentences(data)]

    assert values(written(to, documents(ALL[name]))[0]) == values(ALL[name])


@pytest.mark.parametrize(
    ("original", "to", "attributes", "others"),
    [
        (CONLLU, "tei", "deps", ["empty nodes", "sentence metadata"]),
        (CONLLU, "cabocha", "upos feats deps misc", ["empty nodes", "multiwords", "sentence ids", "sentence metadata"]),
        (TEI, "conllu", "id", ["attributes of multiwords", "spans"]),
        (CABOCHA, "conllu", "ctype cform reading pron", ["chunk attributes"]),
        (CHAKI, "tei", "ctype cform reading pron", ["attributes of spans", "chunks", "groups", "links"]),
        (NATIVE, "conllu", "", ["phrases", "spans", "the chunk layer base"]),
    ],
    ids=lambda value: value if value in LOSSY else "",
)
def test_exactly_the_losses_are_named(original, to, attributes, others):
    assert written(to, documents(original))[1] == {*others, *(f"the attribute {n}" for n in attributes.split())}


def test_tei_keeps_the_spacing_that_only_the_text_shows():
    original = Sentence({"word": ("鳥", "が", "鳴く")}, (("text", "鳥が 鳴く"),))
    data, dropped = written("tei", [(Document(), [original])])
    assert (text.text_of(sentences(data)[0]), dropped) == ("鳥が 鳴く", set())


@pytest.mark.parametrize(
    ("name", "format"), [("a.xml", "xml"), ("A.TEI.XML", "tei"), ("a.cabocha", "cabocha"), ("a.conllu", "conllu")]
)
def test_formats_by_extension(name, format):
    assert registry.by_extension(name) is registry.by_name(format)


def test_an_unknown_format_lists_the_known():
    with pytest.raises(CorpusError, match=r"xml, .*tei, .*cabocha, .*conllu"):
        registry.by_name("pdf")
