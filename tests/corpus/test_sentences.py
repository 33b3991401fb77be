"""Adding, removing, splitting and joining sentences, and a document's metadata."""

import re
import shutil
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from random import Random

import pytest

import corpusgui
from corpusgui import Change, Refused, Step, edits
from corpusgui.query import scattered
from tests.corpus.support import (
    ANTS,
    BEES,
    CATS,
    DOGS,
    NEW,
    OWLS,
    freshly_indexed,
    indexed,
    sentence,
    tag,
    tagged,
    verbs,
    write,
)

NATIVE = """<corpusgui version="1">
  <document id="one">
    <sentence id="x1"><token n="1" word="Frogs"/><token n="2" word="sing"/></sentence>
    <!-- between -->
    <sentence id="x2"><token n="1" word="They"/><token n="2" word="jump"/></sentence>
  </document>
  <document id="two">
    <sentence id="x3"><token n="1" word="Alone"/></sentence>
  </document>
  <document id="three">
    <sentence id="x4"><token n="1" word="Last"/></sentence>
  </document>
</corpusgui>
"""
DOCUMENTS = f"# newdoc id = one\n{CATS}{DOGS}# newdoc id = two\n{OWLS}# newdoc id = three\n{BEES}"


def texts(corpus):
    return [" ".join(own.words) for own in corpus.sentences()]


def outline(corpus):
    return corpus.documents, corpus.view.catalog.document_starts.tolist(), list(corpus.sentences()), indexed(corpus)[0]


def saved_outline(path, monkeypatch, tmp_path_factory):
    with monkeypatch.context() as patch:
        patch.setenv("CORPUSGUI_HOME", str(tmp_path_factory.mktemp("fresh")))
        with corpusgui.open(path) as corpus:
            return outline(corpus)


def test_a_split_is_searchable_at_once_and_saved_with_a_new_id(corpus, folder):
    corpus.split_sentence(1, 1)
    assert texts(corpus)[1:4] == ["dogs", "dig holes", "owls hunt late"]
    assert [(hit.number, hit.sentence) for hit in corpus.search('"dig|bees"')] == [(2, "a2b"), (4, "b1")]
    assert corpus.save() == ["a.conllu"]
    assert indexed(corpus) == freshly_indexed(folder)
    assert (folder / "a.conllu").read_text().startswith(CATS) and (folder / "a.conllu").read_text().endswith(OWLS)


CHANGES = {
    "split": lambda c: c.split_sentence(0, 1),
    "join": lambda c: c.join_sentences(0),
    "insert first": lambda c: c.insert_sentence(0, "new words", before=True),
    "insert last": lambda c: c.insert_sentence(len(c) - 1, "more words"),
    "delete first": lambda c: c.delete_sentence(0),
    "delete second": lambda c: c.delete_sentence(1),
    "delete a document": lambda c: c.delete_sentence(c.view.catalog.document_starts[1]),
    "describe": lambda c: c.set_document_metadata(1, "genre", "news & <views>"),
}


@pytest.mark.parametrize("saving", [False, True])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("text", [NATIVE, DOCUMENTS, DOCUMENTS.replace("\n", "\r\n"), DOCUMENTS.rstrip()], ids=range(4))
def test_every_state_reads_the_same_from_the_file_and_undo_restores_every_byte(
    tmp_path, monkeypatch, tmp_path_factory, text, order, saving
):
    write(path := tmp_path / "corpus.txt", text)
    with corpusgui.open(path) as corpus:
        states = [outline(corpus)]
        for change in list(CHANGES.values())[::order]:
            change(corpus)
            states.append(outline(corpus))
            assert states[-1] != states[-2]
            if saving:
                corpus.save()
                assert saved_outline(path, monkeypatch, tmp_path_factory) == states[-1]
    with corpusgui.open(path) as corpus:
        assert outline(corpus) == states.pop()
        corpus.save()
        while states:
            corpus.undo()
            assert outline(corpus) == states[-1]
            if saving:
                corpus.save()
                assert saved_outline(path, monkeypatch, tmp_path_factory) == states[-1]
            states.pop()
        corpus.save()
    assert path.read_bytes() == text.encode()


def test_hits_follow_their_words(corpus):
    hits = corpus.search('"holes|late|honey"')
    corpus.split_sentence(1, 1)
    corpus.insert_sentence(0, "one two three", before=True)
    corpus.edit(3, edits.split_token, 0, 1)
    corpus.delete_sentence(4)
    assert hits.gone().tolist() == [False, True, False]
    assert [(hit.number, hit.start, hit.key) for hit in hits[::2]] == [(3, 2, "holes"), (4, 2, "honey")]
    corpus.save()
    corpus.undo()
    corpus.join_sentences(3)
    assert [(hit.number, hit.start, hit.key) for hit in hits] == [(3, 2, "holes"), (3, 5, "late"), (4, 2, "honey")]
    assert not hits.gone().any()


def test_the_nodes_of_a_tree_hit_follow_a_split_word(corpus):
    hits = corpus.search('pattern { A [word="cats"]; A -> B; B [word="mice"] }')
    corpus.edit(0, edits.split_token, 1, 2)
    assert hits[0].nodes == {"A": range(1), "B": range(3, 4)}


def test_a_file_keeps_a_sentence_and_a_join_stays_in_its_document(corpus):
    corpus.delete_sentence(3)
    with pytest.raises(Refused, match="must keep one sentence"):
        corpus.delete_sentence(3)
    with pytest.raises(Refused, match="last sentence of its document"):
        corpus.join_sentences(2)
    assert len(corpus.history()) == 1 and texts(corpus)[3] == "ants chase crumbs"


def test_an_unsaved_split_carries_on_through_changes_to_other_sentences(corpus, folder):
    corpus.split_sentence(1, 1)
    write(folder / "a.conllu", NEW, CATS, DOGS, tagged(OWLS, "hunt"))
    corpus.save()
    assert texts(corpus)[:5] == ["frogs sing loudly", "cats chase mice", "dogs", "dig holes", "owls hunt late"]
    corpus.undo()
    corpus.save()
    assert (folder / "a.conllu").read_text() == NEW + CATS + DOGS + tagged(OWLS, "hunt")


@pytest.mark.parametrize("keep_mine", [True, False])
@pytest.mark.parametrize("change", ["split", "join"])
def test_the_parts_of_an_edit_are_in_conflict_together(corpus, folder, change, keep_mine):
    corpus.split_sentence(1, 1) if change == "split" else corpus.join_sentences(0)
    mine = texts(corpus)
    write(folder / "a.conllu", CATS, tagged(DOGS, "dig"), OWLS)
    corpus.refresh()
    theirs = texts(corpus)
    assert len(corpus.conflicts) == 2 and theirs[:2] == ["cats chase mice", "dogs dig holes"]
    corpus.settle(corpus.conflicts[0], keep_mine)
    corpus.save()
    assert texts(corpus) == (mine if keep_mine else theirs) and indexed(corpus) == freshly_indexed(folder)
    tag(corpus, 0)


def test_a_sentence_that_they_added_too_is_not_doubled(corpus, folder):
    corpus.insert_sentence(0, "frogs sing")
    write(folder / "a.conllu", CATS, sentence("frogs sing", "a1b"), DOGS, OWLS)
    corpus.refresh()
    assert texts(corpus).count("frogs sing") == 1 and len(corpus.conflicts) == 1


def test_an_old_change_is_reverted_unless_a_later_one_touched_it(corpus):
    tag(corpus, 0)
    corpus.split_sentence(3, 1)
    tag(corpus, 1)
    tag(corpus, 1, "ADJ", 2)
    _, third, split, first = corpus.history()
    with pytest.raises(Refused, match="has changed since"):
        corpus.revert(third)
    corpus.revert(first)
    corpus.revert(split.id)
    assert verbs(corpus) == [(1, "dig")] and texts(corpus)[3] == "bees make honey"
    assert [str(d) for own in corpus.versions(first) for d in own.differences] == ["upos NOUN → VERB"]
    assert [(own.name, own.number) for own in corpus.unsaved_versions()] == [("a2", 1)]
    corpus.undo()
    assert texts(corpus)[3] == "bees"


def test_links_in_other_sentences_follow_a_span_that_goes(tmp_path):
    write(path := tmp_path / "a.xml", NATIVE)
    with corpusgui.open(path) as corpus:
        corpus.link((1, range(1)), (0, range(1)), "coreference")
        [link], [span] = corpus.sentence(1).links, corpus.sentence(0).spans
        assert span.shared and link.target == span.id
        corpus.edit(0, edits.remove_span, 0)
        assert not corpus.sentence(1).links and corpus.history()[0].sentences == 2
        corpus.undo()
        corpus.delete_sentence(0)
        assert not corpus.sentence(0).links


def test_a_batch_in_worker_processes_gives_what_one_in_this_process_does(corpus, folder, monkeypatch):
    monkeypatch.setattr("corpusgui.corpus.rewriting.PARALLEL_FROM", 1)
    monkeypatch.setattr("corpusgui.corpus.rewriting._PORTION", 2)
    corpus.replace('"chase|dig|make"', {"pos": "VERB"})
    corpus.save()
    assert (folder / "b.conllu").read_text() == tagged(BEES, "make") + tagged(ANTS, "chase")
    assert indexed(corpus) == freshly_indexed(folder)


def test_a_run_is_refused_whole_if_one_of_its_sentences_has_changed(corpus):
    first, second = corpus.sentences([0, 1])
    tag(corpus, 1)
    with pytest.raises(Refused, match="changed since"):
        corpus.apply(Change("Join", [Step(0, [first, second], edits.join_sentences(first, second))]))
    assert len(corpus) == 5


def test_a_journal_of_version_1_opens_whole(tmp_path, home):
    write(path := tmp_path / "a.conllu", tagged(CATS, "chase"), DOGS)
    (home / "data").mkdir()
    with closing(sqlite3.connect(home / "data" / "journal.sqlite")) as journal:
        journal.executescript(Path(__file__).with_name("journal-1.sql").read_text())
        journal.execute("UPDATE files SET path = ?", [bytes(path.resolve())])
        journal.commit()
    with corpusgui.open(path) as corpus:
        assert (verbs(corpus), corpus.unsaved) == ([(0, "chase"), (1, "dig")], ["a.conllu"])
        corpus.redo()
        assert corpus.sentence(1).column("pos")[1] == "ADJ"
        while corpus.next_undo:
            corpus.undo()
        corpus.save()
    assert path.read_text() == CATS + DOGS


@pytest.mark.parametrize(
    "query", ["[]", '"w0"', '[pos="VERB"]', '"w7" []', '"rare"', 'pattern { A -> B; B [word="w1"] }']
)
def test_an_index_in_many_pieces_gives_the_same_pages_as_a_fresh_one(tmp_path, query):
    write(
        path := tmp_path / "a.conllu",
        *(sentence(f"w{n % 3} w{n % 11} {'x' if n % 500 else 'rare'}") for n in range(2400)),
    )
    with corpusgui.open(path) as corpus:
        corpus.replace('<s> "w0"', {"pos": "VERB"})
        assert len(corpus.view.index.layout.rows) > scattered.MANY_PIECES
        pages = [list(corpus.search(query)[start : start + 7]) for start in (0, 30, 700)]
        size, hits = len(corpus.search(query)), list(corpus.search(query))
        corpus.save()
    shutil.copy(path, path := tmp_path / "b.conllu")
    with corpusgui.open(path) as corpus:
        fresh = [hit._replace(file="a.conllu", document="a.conllu") for hit in corpus.search(query)]
    assert (size, hits, pages) == (len(fresh), fresh, [fresh[start : start + 7] for start in (0, 30, 700)])


@pytest.mark.parametrize(
    ("changes", "keys"),
    [
        ([(edits.split_token, 0, 3), (edits.delete_token, 2)], ["cat s", None, "mice"]),
        ([(edits.split_token, 0, 3), (edits.join_tokens, 2, 4)], ["cat s", "chasemice", "chasemice"]),
        ([(edits.set_attribute, 0, "word", "XY"), (edits.set_attribute, 1, "word", "Z")], ["XY", "Z", "mice"]),
        ([(edits.insert_token, 0, "old"), (edits.delete_token, 3)], ["cats", "chase", None]),
    ],
)
def test_hits_follow_edits_that_leave_as_many_words(corpus, changes, keys):
    hits = corpus.search("[]")[:3]
    for change in changes:
        corpus.edit(0, *change)
    assert [None if gone else hit.key for hit, gone in zip(hits, hits.gone(), strict=True)] == keys


@pytest.mark.parametrize("seed", range(12))
def test_no_word_is_lost_or_doubled_when_both_sides_add_and_remove_sentences(tmp_path, seed):
    """Every word is unique. They add and retag sentences; I split, join, add and retag, and keep mine."""
    random, fresh = Random(seed), (f"w{n}" for n in count())
    named = random.random() < 0.5

    def new():
        words = [next(fresh) for _ in range(4)]
        return sentence(" ".join(words), words[0] if named else None)

    write(path := tmp_path / "a.conllu", *(new() for _ in range(5)))
    with corpusgui.open(path) as corpus:
        wanted = {word for own in corpus.sentences() for word in own.words}
        for _ in range(14):
            number, action = random.randrange(len(corpus)), random.randrange(7)
            with suppress(Refused):
                if action == 0:
                    corpus.split_sentence(number, 1)
                elif action == 1:
                    corpus.join_sentences(number)
                elif action == 2:
                    corpus.insert_sentence(number, words := [next(fresh), next(fresh)], before=random.random() < 0.5)
                    wanted.update(words)
                elif action == 3:
                    tag(corpus, number, token=0)
                elif action == 4:
                    corpus.save()
            if action > 4:
                blocks = [block + "\n\n" for block in path.read_text().split("\n\n")[:-1]]
                at = random.randrange(len(blocks))
                blocks[at : at + 1] = [new(), blocks[at]] if action == 5 else [blocks[at].replace("NOUN", "X", 1)]
                wanted.update(re.findall(r"\t(w\d+)\t", blocks[at]))
                write(path, *blocks)
                corpus.refresh()
                while corpus.conflicts:
                    if not (conflict := corpus.conflicts[0]).can_keep_mine:
                        wanted -= {word for own in corpus.conflicts if own.mine for word in own.mine.words}
                    corpus.settle(conflict, conflict.can_keep_mine)
            words = [word for own in corpus.sentences() for word in own.words]
            assert len(words) == len(set(words)) and wanted <= set(words)
        corpus.save()
        assert indexed(corpus) == freshly_indexed(path)


@pytest.mark.parametrize("number", [0, 1])
def test_a_hit_does_not_pass_to_a_sentence_that_took_the_place_of_its_own(corpus, number):
    hits = corpus.search('"chase|dig"')[number : number + 1]
    corpus.insert_sentence(number, "these cases differ", before=True)
    corpus.delete_sentence(number + 1)
    assert hits.gone().tolist() == [True]
