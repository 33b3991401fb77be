import os

import pytest

import corpusgui
from corpusgui import ChangedOutside, Progress, Refused
from corpusgui.base import files
from tests.corpus.support import CATS, DOGS, NEW, OWLS, contents, sentence, tag, tagged, verbs, write

MINE, THEIRS = tagged(DOGS, "dig"), tagged(DOGS, "holes", "X")
TWIN = sentence("dogs dig holes")


@pytest.fixture
def file(folder):
    return folder / "a.conllu"


@pytest.fixture
def pull(corpus, file):
    def change(*sentences):
        write(file, *sentences)
        corpus.refresh()

    return change


@pytest.fixture
def conflict(corpus, pull):
    tag(corpus, 2)
    tag(corpus, 1)
    pull(NEW, CATS, THEIRS, OWLS)
    [found] = corpus.conflicts
    return found


@pytest.mark.parametrize(
    "after", [(NEW, CATS, DOGS, OWLS), (DOGS,), (OWLS, CATS, DOGS), (tagged(CATS, "mice", "X"), DOGS, NEW)]
)
def test_an_edit_to_an_untouched_sentence_carries_on(corpus, file, after):
    tag(corpus, 1)
    write(file, *after)
    corpus.save()
    assert file.read_text() == "".join(after).replace(DOGS, MINE)
    corpus.undo()
    corpus.save()
    assert file.read_text() == "".join(after)


def test_a_conflict_has_both_versions_and_the_corpus_shows_theirs(corpus, conflict, file):
    assert (conflict.file, conflict.sentence, conflict.number) == ("a.conllu", "a2", 2)
    assert [version.column("pos")[1:] for version in (conflict.base, conflict.mine, conflict.theirs)] == [
        ("NOUN", "NOUN"),
        ("VERB", "NOUN"),
        ("NOUN", "X"),
    ]
    assert corpus.sentence(2) == conflict.theirs
    with pytest.raises(Refused, match="Settle"):
        tag(corpus, 2)
    with pytest.raises(Refused, match="a2 has changed since"):
        corpus.undo()
    with pytest.raises(Refused, match="The other edits were saved"):
        corpus.save()
    assert file.read_text() == NEW + CATS + THEIRS + tagged(OWLS, "hunt")
    assert ([entry.saved for entry in corpus.history()], corpus.conflicts) == ([False, True], [conflict])


def test_keeping_mine_is_a_change_that_can_be_undone(corpus, conflict, file):
    corpus.settle(conflict, keep_mine=True)
    corpus.save()
    assert file.read_text() == NEW + CATS + MINE + tagged(OWLS, "hunt")
    with pytest.raises(Refused, match="settled already"):
        corpus.settle(conflict, keep_mine=True)
    corpus.undo()
    corpus.undo()
    corpus.save()
    assert file.read_text() == NEW + CATS + THEIRS + OWLS


def test_keeping_theirs_frees_the_history_below(corpus, conflict):
    corpus.settle(conflict, keep_mine=False)
    assert corpus.undo().name.startswith("hunt")
    assert (corpus.conflicts, corpus.unsaved, corpus.next_undo) == ([], [], None)


@pytest.mark.usefixtures("conflict")
def test_a_sentence_can_be_edited_again_after_its_conflict_is_discarded(corpus, file):
    corpus.discard()
    tag(corpus, 2)
    corpus.save()
    assert file.read_text() == NEW + CATS + tagged(THEIRS, "dig") + OWLS


@pytest.mark.parametrize(
    "away",
    [(CATS, THEIRS, OWLS), (CATS, OWLS), (NEW, MINE), (DOGS, DOGS), ("1\tbroken\n",), ()],
    ids=["changed", "removed", "same edit", "twins", "malformed", "empty"],
)
def test_a_checkout_away_and_back_keeps_the_edit(corpus, pull, file, away):
    tag(corpus, 1)
    pull(*away)
    pull(CATS, DOGS, OWLS)
    assert (corpus.conflicts, verbs(corpus)) == ([], [(1, "dig")])
    corpus.save()
    assert file.read_text() == CATS + MINE + OWLS


def test_a_twin_is_found_again_after_a_checkout_away_and_back(corpus, pull):
    pull(TWIN, TWIN, TWIN)
    tag(corpus, 1)
    pull(NEW)
    pull(TWIN, TWIN, TWIN)
    assert (corpus.conflicts, verbs(corpus)) == ([], [(1, "dig")])


def test_a_saved_edit_does_not_come_back_when_its_file_is_reverted(corpus, pull):
    tag(corpus, 1)
    pull(NEW, CATS, DOGS, OWLS)
    corpus.save()
    pull(CATS, DOGS, OWLS)
    assert (corpus.unsaved, verbs(corpus)) == ([], [])
    with pytest.raises(Refused, match="has changed since"):
        corpus.undo()


def test_twins_keep_their_rank(corpus, pull):
    pull(CATS, TWIN, TWIN, OWLS)
    tag(corpus, 2)
    pull(TWIN, CATS, NEW, TWIN, TWIN, OWLS)
    assert verbs(corpus) == [(4, "dig")]


@pytest.mark.parametrize("twin", [TWIN, DOGS])
def test_losing_one_of_two_twins_is_a_conflict_and_stays_one(corpus, pull, twin):
    pull(CATS, twin, twin, OWLS)
    tag(corpus, 1)
    for after in (CATS, twin, OWLS), (NEW, CATS, twin, OWLS):
        pull(*after)
        assert (len(corpus.conflicts), verbs(corpus)) == (1, [])


def test_an_edit_in_conflict_does_not_move_to_its_twin(corpus, pull):
    pull(TWIN, TWIN)
    tag(corpus, 0)
    pull(tagged(TWIN, "holes", "X"), TWIN)
    pull(NEW, tagged(TWIN, "holes", "X"), TWIN)
    assert ([conflict.number for conflict in corpus.conflicts], verbs(corpus)) == ([1], [])


def test_an_edit_is_refused_if_its_number_has_passed_to_a_twin(corpus, pull, file):
    pull(TWIN, TWIN)
    write(file, TWIN, TWIN, TWIN)
    with pytest.raises(ChangedOutside):
        tag(corpus, 1)
    assert (len(corpus), corpus.history()) == (5, [])


def test_keeping_mine_never_writes_over_another_sentence_that_took_the_id(corpus, pull):
    tag(corpus, 1)
    pull(CATS, sentence("frogs sing loudly", "a2"), OWLS)
    [conflict] = corpus.conflicts
    assert (conflict.number, conflict.theirs) == (None, None)
    with pytest.raises(Refused, match="nowhere"):
        corpus.settle(conflict, keep_mine=True)
    assert corpus.conflicts == [conflict]


def test_converted_line_ends_keep_edits_and_their_undo(corpus, pull, file):
    tag(corpus, 1)
    converted = (CATS + DOGS + OWLS).replace("\n", "\r\n")
    pull(converted)
    corpus.save()
    assert file.read_bytes() == tagged(converted, "dig").encode()
    corpus.undo()
    corpus.save()
    assert file.read_bytes() == converted.encode()


def test_edits_wait_for_a_deleted_file_to_return(folder, file):
    with corpusgui.open(folder) as corpus:
        tag(corpus, 1)
    file.unlink()
    with corpusgui.open(folder) as corpus:
        assert [(c.file, c.mine.column("pos")[1], c.theirs) for c in corpus.conflicts] == [("a.conllu", "VERB", None)]
        with pytest.raises(Refused):
            corpus.save()
        assert not file.exists()
        write(file, NEW, DOGS)
        corpus.refresh()
        assert (corpus.conflicts, verbs(corpus), corpus.next_undo.saved) == ([], [(1, "dig")], False)


def test_a_file_that_is_malformed_for_a_while_is_never_written(corpus, pull, folder):
    tag(corpus, 1)
    tag(corpus, 3)
    pull(CATS, "<<<<<<< HEAD\n", DOGS)
    broken = contents(folder)["a.conllu"]
    with pytest.raises(Refused, match="The other edits were saved"):
        corpus.save()
    assert contents(folder)["a.conllu"] == broken
    pull(CATS, DOGS)
    assert corpus.save() == ["a.conllu"]


def test_a_corpus_whose_files_have_all_gone_stays_usable(corpus, folder):
    tag(corpus, 1)
    for path in folder.iterdir():
        path.unlink()
    corpus.refresh()
    assert (len(corpus), corpus.info()["tokens"], len(corpus.conflicts)) == (0, 0, 1)
    with pytest.raises(corpusgui.CorpusError, match="no sentences"):
        corpus.search('"dig"')


def test_a_touched_file_can_be_edited_without_a_refresh(corpus, file, parsed):
    hits = corpus.search('"dig"')
    write(file, CATS, DOGS, OWLS)
    tag(corpus, 0)
    corpus.replace(hits, {"pos": "VERB"})
    assert (verbs(corpus), parsed) == ([(0, "chase"), (1, "dig")], [])


def test_a_write_that_keeps_size_and_time_is_seen(folder, file):
    corpusgui.open(folder).close()
    status = file.stat()
    write(file, CATS, MINE, OWLS)
    os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))
    with corpusgui.open(folder) as corpus:
        assert verbs(corpus) == [(1, "dig")]


def test_a_write_that_no_signature_shows_is_not_saved_over(folder, file, monkeypatch):
    def blind(status):
        return status.st_size, 1, 1, status.st_ino

    monkeypatch.setattr(files, "signature_of", blind)
    monkeypatch.setattr("corpusgui.corpus.discovery.signature_of", blind)
    with corpusgui.open(folder) as corpus:
        tag(corpus, 0)
        write(file, CATS, MINE, OWLS)
        corpus.save()
        assert verbs(corpus) == [(0, "chase"), (1, "dig")]
    assert file.read_text() == tagged(CATS, "chase") + MINE + OWLS


def test_a_change_in_the_middle_of_a_save_is_kept(corpus, folder, file):
    corpus.replace('"chase"', {"pos": "VERB"})
    waiting = [(NEW, CATS)]

    def interfere(step, share):
        if step == "Saving" and share and waiting:
            write(file, *waiting.pop())

    assert corpus.save(Progress(interfere)) == ["a.conllu", "b.conllu"]
    assert (file.read_text(), sorted(contents(folder))) == (NEW + tagged(CATS, "chase"), ["a.conllu", "b.conllu"])


@pytest.mark.parametrize(
    "settings", [{"columns": ["word", "lemma", "chunk"]}, {"encoding": "cp932"}, {"format": "vertical"}]
)
def test_a_look_with_other_settings_leaves_unsaved_edits_as_they_were(tmp_path, settings):
    text = "The\tDT\tB-NP\ncat\tNN\tI-NP\n\nA\tDT\tB-NP\ndog\tNN\tI-NP\n"
    write(path := tmp_path / "a.txt", text)
    with corpusgui.open(path, format="iob") as corpus:
        tag(corpus, 1, "NNS")
    with corpusgui.open(path, **{"format": "iob"} | settings) as corpus:
        assert corpus.unsaved == ["a.txt"]
    with corpusgui.open(path, format="iob") as corpus:
        corpus.save()
        assert path.read_text() == text.replace("dog\tNN", "dog\tNNS")
        corpus.undo()
        corpus.save()
    assert path.read_text() == text
