"""The presets: what they read, and that edits save back."""

import json
import random
import re
from contextlib import suppress

import pytest
from lxml import etree

import corpusgui
from corpusgui import edits
from corpusgui.base.errors import CorpusError, Malformed, NotStorable, Refused
from corpusgui.formats import mapping, registry
from corpusgui.formats.settings import Reading
from corpusgui.model.layers import ROOT
from tests.formats import shapes
from tests.formats.mapped_samples import SAMPLES

every_preset = pytest.mark.parametrize("name", SAMPLES)


@pytest.fixture
def opened(tmp_path):
    corpora = []

    def open_text(text, **settings):
        path = tmp_path / f"{len(corpora)}.xml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        corpora.append(corpusgui.open(path, **settings))
        return corpora[-1]

    yield open_text
    for corpus in corpora:
        corpus.close()


def sentences(corpus):
    return [corpus.sentence(number) for number in range(len(corpus))]


def saved(corpus):
    corpus.save()
    return corpus.path.read_text("utf-8")


def pieces(data, format):
    entries = list(format.outline(data, lambda at, cause: None))
    return [data[start:end] for start, end, *_ in entries], [entry[2] for entry in entries]


def test_there_is_a_sample_of_every_preset():
    assert {name: registry.by_content(text.encode()).name for name, text in SAMPLES.items()} == {
        name: name for name in mapping.presets()
    }


@pytest.mark.parametrize(
    ("name", "number", "column", "values"),
    [
        ("perseus", 0, "lemma", "feles mus capio _"),
        ("perseus", 1, "deps", "3.1:SBJ _ 3.1:PNOM"),
        ("proiel", 0, "head", "3 3 0"),
        ("proiel", 0, "deps", "_ 1:xsub _"),
        ("tiger", 0, "word", "Fisch will sie fressen --"),
        ("tiger", 0, "edge", "OA HD SB HD _"),
        ("alpino", 0, "lemma", "kat wil slaap ."),
        ("corenlp", 0, "deprel", "nsubj root advmod"),
        ("folia", 0, "pos", "LID N WW _"),
        ("folia", 0, "head", "2 3 0 _"),
        ("bnc", 0, "pos", "PREP SUBST PUN SUBST PUN"),
        ("bccwj", 0, "word", "黒 猫 が 眠る"),
        ("cabocha-xml", 0, "reading", "コネコ ガ ネムル"),
        ("cabocha-xml", 1, "pos", "名詞-一般 助動詞"),
    ],
)
def test_columns(opened, name, number, column, values):
    assert " ".join(opened(SAMPLES[name]).sentence(number).column(column)) == values


def test_layers_and_metadata(opened):
    tiger, bnc, bccwj = (opened(SAMPLES[name]).sentence(0) for name in ("tiger", "bnc", "bccwj"))
    assert [phrase[:3] for phrase in tiger.phrases] == [("S", None, (1, 2)), ("VP", 0, (0, 3))]
    assert (bnc.metadata("speaker"), bnc.spans[0][1:4]) == ("PS1", ("AV0", 0, 2))
    assert [[chunk[:2] for chunk in layer.chunks] for layer in bccwj.chunks] == [
        [(0, 3), (3, 4)],
        [(0, 2), (2, 3), (3, 4)],
    ]
    assert len(opened(SAMPLES["bnc"]).search("Of course, cats.", text=True)) == 1
    assert len(opened(SAMPLES["perseus"]).search('[postag="v.*"]')) == 1


@every_preset
@pytest.mark.parametrize("column", ["pos", "lemma"])
def test_a_label_changes_one_line(opened, name, column):
    old = "\ufeff" + SAMPLES[name].replace("\n", "\r\n").rstrip()
    corpus = opened(old)
    corpus.edit(0, edits.set_attribute, 1, column, "<'&\">")
    corpus.save()
    new = corpus.path.read_bytes()
    assert sum(a != b for a, b in zip(old.encode().split(b"\n"), new.split(b"\n"), strict=True)) == 1
    assert opened(new).sentence(0).column(column)[1] == "<'&\">"


def random_edit(corpus, rng):
    number = rng.randrange(len(corpus))
    s = corpus.sentence(number)
    token, other = rng.randrange(len(s) or 1), rng.randrange(len(s) or 1)
    choices = [
        (edits.set_attribute, token, rng.choice(["word", "pos", "lemma", "gloss"]), "x&y"),
        (edits.split_token, token, 1),
        (edits.join_tokens, token, token + 2),
        (edits.insert_token, token, "new"),
        (edits.delete_token, token),
        (edits.set_metadata, "status", f"v{token}"),
    ]
    if s.has("head"):
        choices += [
            (edits.attach, token, other),
            (edits.attach, token, ROOT),
            (edits.set_attribute, token, "deprel", "r"),
        ]
    if s.empty_nodes:
        choices += [(edits.remove_empty_node, 0), (edits.add_empty_node, token, "e")]
    for layer in s.chunks:
        chunk = rng.randrange(len(layer.chunks))
        choices += [(edits.split_chunk, layer.name, token), (edits.join_chunks, layer.name, chunk)]
    if s.spans:
        choices += [(edits.add_span, token, token + 1, "S"), (edits.remove_span, 0)]
    if s.phrases:
        phrase = rng.randrange(len(s.phrases))
        choices += [
            (edits.group_phrase, [token], [], "G"),
            (edits.ungroup_phrase, phrase),
            (edits.move_token, token, phrase),
        ]
    runs = [
        (corpus.split_sentence, number, token),
        (corpus.join_sentences, number),
        (corpus.insert_sentence, number, ["a", "b"]),
    ]
    function, *arguments = rng.choice([(corpus.edit, number, *choice) for choice in choices] + runs)
    function(*arguments)


def survives_edits(opened, text, seed, **settings):
    corpus, rng, made = opened(text, **settings), random.Random(seed), 0
    for _ in range(25):
        with suppress(Refused):
            random_edit(corpus, rng)
            made += 1
    new = saved(corpus)
    assert made >= 8
    assert sentences(opened(new, **settings)) == sentences(corpus)
    for _ in corpus.history():
        corpus.undo()
    assert saved(corpus) == text
    return new


@every_preset
@pytest.mark.parametrize("seed", range(2))
def test_edits_save_back_and_undo(opened, name, seed):
    new = survives_edits(opened, SAMPLES[name], seed)
    if name in ("tiger", "folia", "proiel", "alpino"):
        ids = re.findall(r'<(?!wref|sentence)[^>]*? (?:xml:)?id="([^"]*)"', new)
        assert len(ids) == len(set(ids))
        assert set(re.findall(r'(?:idref|wref id|head-id|target-id|graph root)="([^"]*)"', new)) <= set(ids)


@pytest.mark.parametrize("shape", [*shapes.WITH_HEADS, shapes.chunked])
def test_edits_save_back_through_a_proposed_mapping(opened, sample, tmp_path, shape):
    with corpusgui.open(sample / ("japanese.xml" if shape is shapes.chunked else "english.xml")) as source:
        text = shapes.document(shape, sentences(source))
    (tmp_path / "odd.xml").write_text(text, "utf-8")
    survives_edits(opened, text, 1, mapping=corpusgui.propose_mapping(tmp_path / "odd.xml"))


def test_markup_that_is_not_read_follows(opened):
    corenlp = opened(SAMPLES["corenlp"])
    corenlp.edit(0, edits.insert_token, 0, "Old")
    corenlp.edit(0, edits.set_attribute, 3, "word", "badly")
    assert '"manner"><governor idx="3">sleep</governor><dependent idx="4">badly<' in saved(corenlp)
    assert "(RB badly)" in saved(corenlp)
    tiger = opened(SAMPLES["tiger"])
    tiger.split_sentence(0, 2)
    assert ["Eating" in tiger.source(number) for number in range(3)] == [False, True, False]
    alpino = opened(SAMPLES["alpino"])
    alpino.edit(0, edits.insert_token, 0, "De")
    assert '<node begin="1" end="2" id="6" index="1"' in saved(alpino)
    bnc = opened(SAMPLES["bnc"])
    bnc.split_sentence(0, 2)
    bnc.join_sentences(0)
    assert saved(bnc) == SAMPLES["bnc"]


def test_what_markup_elsewhere_could_not_follow_is_refused(opened):
    corenlp = opened(SAMPLES["corenlp"])
    with pytest.raises(NotStorable, match="coreference"):
        corenlp.edit(1, edits.delete_token, 0)
    with pytest.raises(NotStorable, match="coreference"):
        corenlp.delete_sentence(1)
    with pytest.raises(NotStorable, match="root element"):
        opened(SAMPLES["alpino"]).split_sentence(0, 2)
    folia = opened(SAMPLES["folia"].replace("<p>", "<p><t>De kat slaapt. Heel diep</t>"))
    with pytest.raises(NotStorable, match="paragraph"):
        folia.edit(0, edits.set_attribute, 0, "word", "Een")
    folia.edit(0, edits.split_token, 2, 3)
    assert folia.sentence(0).words[2:4] == ("sla", "apt")


def test_deleting_a_sentence_and_setting_document_metadata(opened):
    corpus = opened(SAMPLES["perseus"])
    corpus.set_document_metadata(0, "title", "Mures")
    corpus.set_document_metadata(0, "genre", "fable")
    corpus.delete_sentence(1)
    expected = re.sub(r'\s*<sentence id="2".*</sentence>', "", SAMPLES["perseus"], flags=re.DOTALL)
    assert saved(corpus) == expected.replace(">Feles<", ">Mures<").replace('test"', 'test" genre="fable"')


def test_cabocha_xml_in_euc_jp(opened):
    corpus = opened(SAMPLES["cabocha-xml"].encode("euc-jp"), encoding="euc-jp")
    corpus.edit(1, edits.set_attribute, 0, "lemma", "旭")
    corpus.save()
    assert corpus.path.read_bytes() == SAMPLES["cabocha-xml"].replace('base="朝日"', 'base="旭"').encode("euc-jp")


@every_preset
def test_a_file_that_is_cut_off_says_so(opened, name):
    with pytest.raises(CorpusError, match=r"0\.xml:\d+: .*cut off"):
        opened(SAMPLES[name][:-25])


def same_table(format, blocks, contexts):
    def stated(table):
        columns = {name: list(own) for name, own in table.columns.items() if set(own) - {"_"}}
        return list(table.sizes), list(table.names), list(table.notes), columns

    assert stated(format.table(blocks, contexts)) == stated(format.tabulate(format.read(blocks, contexts)))


@every_preset
def test_damaged_files_are_read_or_refused(name):
    """Also: the index gets from the bytes what it would get from the sentences."""
    format, rng = registry.by_name(name), random.Random(name)
    original = re.findall(r'"[^"<]*"|<[^<>"]*>|[^"<]+|.', SAMPLES[name], re.DOTALL)
    values = [part for part in original if part[0] == '"'] + ['""', '"-1"', '"99"', '"²"', '"1.5"', '"a b"']
    for attempt in range(120):
        parts = list(original)
        for _ in range(attempt and rng.randint(1, 3)):
            at = rng.randrange(len(parts))
            parts[at] = rng.choice(values if parts[at][:1] == '"' else [parts[at], "", parts[at] * 2, "x"])
        data = "".join(parts).encode()
        with suppress(Malformed):
            blocks, contexts = pieces(data, format)
            if blocks:
                same_table(format, blocks, contexts)
                etree.fromstring(b"<all>%b</all>" % data, etree.XMLParser(collect_ids=False))
                [sentence] = format.read(blocks[:1], contexts[:1])
                for edit, *arguments in (edits.delete_token, 0), (edits.insert_token, 1, "x"):
                    with suppress(Refused):
                        format.rewrite(blocks[0], contexts[0], sentence, edit(sentence, *arguments))


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"sentence": "s", "token": "w"}, "word must be set"),
        ({"preset": "perseus", "lema": "@x"}, "no setting “lema”"),
        ({"preset": "perseus", "lemma": "count(//*)"}, "lemma: .* is not a path"),
        ({"preset": "perseus", "chunks": {"element": 3}}, "chunks: element: it must be text"),
        ({"preset": "penn"}, "choose one of"),
    ],
)
def test_a_wrong_mapping_names_its_fault(opened, table, cause):
    with pytest.raises(CorpusError, match=cause):
        opened(SAMPLES["perseus"], mapping=table)


def test_a_mapping_can_adjust_a_preset():
    format = registry.by_content(
        data := SAMPLES["bnc"].encode(), Reading(mapping=json.dumps({"preset": "bnc", "tag": "@c5"}))
    )
    assert format.read(*pieces(data, format))[1].column("pos") == ("PNP", "VVB")


@pytest.mark.parametrize(
    "pattern",
    [
        "Perseus-Latin/tlg*",
        "PROIEL/*.xml",
        "PCC-TIGER/*/maz-14*",
        "TIGER-samples/*.xml",
        "Alpino-samples/*.xml",
        "FoLiA/*.xml",
        "Core*/*.xml",
        "BNC*/*.xml",
    ],
)
def test_the_index_of_real_files_is_that_of_their_sentences(corpora, pattern):
    for path in (corpora / "xml").glob(pattern):
        format = registry.by_content(data := path.read_bytes())
        same_table(format, *pieces(data, format))


def test_proiel_agrees_with_its_publishers_conll(corpora):
    with (
        corpusgui.open(corpora / "xml/PROIEL/pal-agr.xml") as xml,
        corpusgui.open(corpora / "xml/PROIEL/pal-agr.conll") as conll,
    ):
        pairs = list(zip(sentences(xml), sentences(conll), strict=True))
    compared = 0
    for ours, theirs in pairs:
        for name in "word", "lemma":
            assert [value.replace(" ", ".") for value in ours.column(name)] == list(theirs.column(name))
        for head, deps, other in zip(ours.stored("head"), ours.stored("deps"), theirs.stored("head"), strict=True):
            is_on_empty = head == "_" and re.search(r"\d\.\d+:", deps)
            assert is_on_empty or head == other
            compared += not is_on_empty
    assert len(pairs) == 955 and compared > 11_500


def test_document_metadata_under_a_mapping_of_ones_own(opened):
    corpus = opened(SAMPLES["proiel"].replace("source", "work"), mapping={"preset": "proiel", "document": "work"})
    corpus.set_document_metadata(0, "title", "Mures")
    assert saved(corpus) == SAMPLES["proiel"].replace("source", "work").replace(">Feles<", ">Mures<")
