"""What earlier versions stored opens whole. If one of these fails, upgrade the format: the files stay as they are."""

from collections import Counter

import pytest
from lxml import etree

import corpusgui
from corpusgui import Subcorpus, Suggestion, rules
from corpusgui.assist import dismissals
from corpusgui.assist.paradigm_decisions import Decisions
from corpusgui.corpus.bookmarks import Search
from corpusgui.corpus.journal_schema import UPGRADES
from corpusgui.model.sentence import LAYERS
from tests.corpus.support import CATS, DOGS, OWLS, contents, tagged
from tests.stored import moving

SETS = ["journal-1", "journal-2", "journal-3"]


@pytest.fixture
def name():
    return "journal-2"


@pytest.fixture
def folder(name, tmp_path, home):
    return moving.opened(name, tmp_path, home)


@pytest.fixture
def corpus(folder):
    with corpusgui.open(folder) as corpus:
        yield corpus


def keys(corpus, query, **options):
    return [hit.key for hit in corpus.search(query, **options)]


def test_each_version_of_the_journal_has_a_set():
    assert {f"journal-{version + 1}" for version in range(len(UPGRADES) + 1)} <= set(SETS)


@pytest.mark.parametrize(
    ("name", "unsaved", "history"),
    [
        ("journal-1", ["a.conllu", "japanese.xml"], "undone, done, done, done saved, done saved"),
        ("journal-2", ["a.conllu", "b.conllu"], "undone, done, done, done" + ", done saved" * 5),
        ("journal-3", ["a.conllu", "b.conllu"], "undone, done, done, done" + ", done saved" * 5),
    ],
    ids=SETS,
)
def test_the_edits_and_the_history(corpus, folder, unsaved, history):
    assert (corpus.unsaved, corpus.conflicts, corpus.problems, corpus.skipped) == (unsaved, [], [], [])
    entries = corpus.history()
    assert ", ".join(entry.state + " saved" * entry.saved for entry in entries) == history
    assert {entry.author for entry in entries} == {"tester"}
    assert all(own.differences for entry in entries for own in corpus.versions(entry))
    assert entries[-1].name == "chase: upos NOUN → VERB"
    assert keys(corpus, '[pos="VERB"]', within="a.conllu") == ["chase", "hunt", "late"]

    corpus.redo()
    assert corpus.save() == unsaved
    edited = tagged(CATS, "chase") + tagged(DOGS, "dig", "ADJ") + tagged(tagged(OWLS, "hunt"), "late")
    assert (folder / "a.conllu").read_text() == edited

    assert keys(corpus, '[lemma="little"]')
    while corpus.next_undo:
        corpus.undo()
    corpus.save()
    assert (folder / "a.conllu").read_text() == CATS + DOGS + OWLS
    assert (keys(corpus, '[lemma="little|ねこ"]'), corpus.checked().any(), corpus.note(0)) == ([], False, "")


@pytest.mark.parametrize("name", SETS)
def test_discarding_leaves_the_files_as_they_were(folder, corpus):
    before = contents(folder)
    corpus.discard()
    assert (corpus.save(), keys(corpus, '[pos="VERB"]', within="a.conllu")) == ([], ["chase"])
    assert contents(folder) == before


def test_a_saved_and_an_unsaved_split(corpus):
    def texts():
        return [" ".join(own.words) for own in corpus.sentences() if own.id.startswith("b")]

    assert texts() == ["bees", "make honey", "ants chase crumbs", "rain falls", "grass grows"]
    while corpus.next_undo:
        corpus.undo()
    assert texts() == ["bees make honey", "ants chase crumbs", "rain falls grass grows"]


@pytest.mark.parametrize("name", SETS)
def test_the_native_xml_has_every_layer(folder):
    found = Counter()
    for file in "english.xml", "japanese.xml":
        with corpusgui.open(folder / file) as corpus:
            corpus.discard()
            for sentence, element in zip(corpus.sentences(), etree.parse(folder / file).iter("sentence"), strict=True):
                for number, token in enumerate(element.iter("token")):
                    assert all(sentence.column(name)[number] == value for name, value in token.items() if name != "n")
                found.update({"tokens": len(sentence)} | {name: len(getattr(sentence, name)) for name in LAYERS})
    assert found == Counter(
        tokens=139, chunks=16, multiwords=1, empty_nodes=1, phrases=8, spans=8, links=2, groups=1, meta=32
    )


@pytest.mark.parametrize("name", SETS)
def test_subcorpora_and_searches(corpus):
    assert corpus.bookmarks.subcorpora == {"insects": Subcorpus("paths", ("b.conllu",))}
    assert corpus.bookmarks.searches == {"chasing": Search("CHASE", "text", ("fold_case",), "insects")}
    assert corpus.bookmarks.recent == [Search('"crumbs"')]
    assert [hit.sentence for hit in corpus.search("CHASE", text=True, fold_case=True, within="insects")] == ["b2"]


def test_notes_marks_and_dismissals(corpus):
    assert [corpus.note(number) for number in range(3)] == ["Is it a pun?\nAsk 田中.", "", "Not saved yet"]
    assert corpus.checked().nonzero()[0].tolist() == [1]
    offered = [Suggestion(0, 2, "pos", "NOUN", value, 0.9, "") for value in ("PRON", "ADJ")]
    assert dismissals.dismissed(corpus.view, offered) == [True, False]


def test_the_project_file(corpus, folder):
    assert keys(corpus, '[lemma="goose"]', within="mapped.xml") == ["Geese"]
    assert keys(corpus, '[reading="アメ"]', within="rain.mecab") == ["雨"]
    found = corpus.check()
    assert [(own.sentence, own.cause) for own in found if own.kind == "rule"] == [
        ("a3", "Two verbs in a row: “hunt late”")
    ]
    assert {own.kind for own in found} == {"rule", "tag"}
    assert Decisions.of(folder) == Decisions(("NULL ed ing",), ("er",))


def test_alignments(folder):
    with corpusgui.Parallel(folder / "pairs.ja", folder / "pairs.en") as parallel:
        assert [parallel.pairing().set_links(number) for number in (0, 1)] == [[(0, 0), (2, 1)], [(2, 1)]]
        assert parallel.source.unsaved == ["pairs.ja"]


def test_rules_and_models(folder):
    with corpusgui.open(folder.parent / "toy.ptb") as corpus:
        score = rules.score(rules.read_grammar(folder.parent / "toy.rules"), corpus)
        assert (score.built, score.right) == (165, 165)
        for learner in "crf", "maxent", "svm":
            model = corpusgui.load_model(folder.parent / f"{learner}.model")
            assert (model.learner, corpusgui.evaluate(corpus, model).f1) == (learner, 100)
