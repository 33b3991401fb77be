import pytest

import corpusgui
from corpusgui import Cancelled, CorpusError, Refused
from tests.corpus.support import ANTS, BEES, CATS, DOGS, OWLS, contents, python, tag, tagged, verbs


def test_importing_the_package_loads_nothing_heavy():
    script = "import sys, corpusgui.cli.main; print({'numpy', 'lxml', 'PySide6'} & set(sys.modules))"
    assert python("-c", script).communicate() == ("set()\n", "")


def test_the_public_names_resolve():
    names = [name for names in corpusgui._HOMES.values() for name in names.split()]
    assert all(hasattr(corpusgui, name) for name in names)
    assert not hasattr(corpusgui, "nothing")


def test_search_and_sort(corpus):
    hits = corpus.search('"chase"')
    assert (len(hits), hits[0][:7]) == (2, ("a.conllu", "a.conllu", "a1", 2, "cats", "chase", "mice"))
    assert [hit.right for hit in hits.sort("R1", "R2")] == ["crumbs", "mice"]
    assert corpus.sentence(hits[0].number).words == ("ants", "chase", "crumbs")


@pytest.mark.parametrize("number", [-1, 5])
def test_a_sentence_number_must_be_in_range(corpus, number):
    with pytest.raises(IndexError):
        corpus.sentence(number)


def test_replace_changes_the_target_of_the_chosen_hits(corpus):
    hits = corpus.search('"cats|ants" @[]')
    assert len(corpus.replace(hits, {"pos": "VERB"}, dry_run=True)) == 2
    assert corpus.history() == []
    assert corpus.replace(hits[1:], {"pos": "VERB", "Tense": "Pres"}) == [
        ("b.conllu", "b2", 2, "chase", "pos", "NOUN", "VERB"),
        ("b.conllu", "b2", 2, "chase", "Tense", "_", "Pres"),
    ]
    assert (verbs(corpus), len(corpus.search('[Tense="Pres"]')), len(corpus.history())) == ([(4, "chase")], 1, 1)
    with pytest.raises(Refused, match="Did you mean “lemma”"):
        corpus.replace(hits, {"lema": "x"})


def test_export_takes_the_corpus_documents_or_hits_with_unsaved_edits(corpus, tmp_path):
    def exported(**options):
        corpus.export(tmp_path / "out.conllu", **options)
        return (tmp_path / "out.conllu").read_text()

    tag(corpus, 0)
    assert exported() == tagged(CATS, "chase") + DOGS + OWLS + BEES + ANTS
    assert exported(documents=["b.conllu"]) == exported(documents=[1]) == BEES + ANTS
    assert exported(hits=corpus.search('"chase|mice"').sort("R1")) == tagged(CATS, "chase") + ANTS
    assert exported(hits=corpus.search('"absent"')) == ""
    with pytest.raises(CorpusError, match="no document c"):
        exported(documents=["c"])


def test_an_export_that_would_drop_a_layer_asks_first(sample, tmp_path):
    asked = []
    with corpusgui.open(sample) as corpus, pytest.raises(Cancelled):
        corpus.export(tmp_path / "out.conllu", confirm=lambda dropped: bool(asked.extend(dropped)))
    assert "phrases" in asked
    assert contents(tmp_path) == {}
