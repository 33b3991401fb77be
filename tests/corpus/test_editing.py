import sqlite3
import threading
from contextlib import closing

import pytest

import corpusgui
from corpusgui import Change, Closed, CorpusError, NotStorable, Progress, Refused, Step, edits
from corpusgui.corpus import saving
from corpusgui.corpus.corpus import Event
from tests.corpus.support import ANTS, BEES, CATS, DOGS, NEW, OWLS, contents, sentence, tag, tagged, verbs, write


def states(corpus):
    return [(entry.state, entry.saved) for entry in corpus.history()]


def test_an_edit_is_searchable_at_once_and_reaches_its_file_only_on_save(corpus, folder):
    before = contents(folder)
    assert tag(corpus, 1).column("pos")[1] == "VERB"
    assert (verbs(corpus), corpus.unsaved, contents(folder)) == ([(1, "dig")], ["a.conllu"], before)
    assert corpus.save() == ["a.conllu"]
    assert contents(folder) == before | {"a.conllu": (CATS + tagged(DOGS, "dig") + OWLS).encode()}
    assert (verbs(corpus), corpus.unsaved, corpus.save()) == ([(1, "dig")], [], [])


def test_the_history_survives_saving_and_reopening(folder, monkeypatch):
    monkeypatch.setenv("CORPUSGUI_AUTHOR", "Hanako")
    before = contents(folder)
    with corpusgui.open(folder) as corpus:
        tag(corpus, 0)
        corpus.save()
        tag(corpus, 4)
    with corpusgui.open(folder) as corpus:
        assert states(corpus) == [("done", False), ("done", True)]
        assert corpus.history(1) == [corpus.next_undo]
        assert (corpus.next_undo.name, corpus.next_undo.author) == ("chase: upos NOUN → VERB", "Hanako")
        assert [corpus.first_sentence(corpus.undo()) for _ in range(2)] == [4, 0]
        with pytest.raises(Refused, match="nothing to undo"):
            corpus.undo()
        corpus.save()
        assert contents(folder) == before
        assert corpus.first_sentence(corpus.redo()) == 0


def test_a_new_change_ends_redo(corpus):
    tag(corpus, 0)
    corpus.undo()
    tag(corpus, 1)
    assert (corpus.next_redo, len(corpus.history())) == (None, 1)


def test_discard_returns_the_history_to_the_last_save(corpus):
    tag(corpus, 0)
    tag(corpus, 1)
    corpus.undo()
    corpus.save()
    saved = corpus.history()
    corpus.undo()
    tag(corpus, 3)
    corpus.discard()
    assert (corpus.history(), corpus.unsaved, verbs(corpus)) == (saved, [], [(0, "chase")])
    corpus.redo()
    assert verbs(corpus) == [(0, "chase"), (1, "dig")]


def test_a_change_with_one_bad_step_is_refused_whole(corpus):
    first, second = corpus.sentences([0, 1])
    good = Step(0, first, edits.set_attribute(first, 1, "pos", "VERB"))
    with pytest.raises(NotStorable, match="sentence a2"):
        corpus.apply(Change("two", [good, Step(1, second, edits.set_attribute(second, 0, "colour", "red"))]))
    with pytest.raises(Refused, match="changed since it was read"):
        corpus.apply(Change("two", [good, good._replace(number=1)]))
    with pytest.raises(ValueError, match="one step"):
        corpus.apply(Change("two", [good, good]))
    assert (verbs(corpus), corpus.history(), corpus.unsaved) == ([], [], [])
    assert corpus.why_not(*good) == ""
    assert "colour" in corpus.why_not(0, first, edits.set_attribute(first, 0, "colour", "red"))


def test_a_cancelled_replace_changes_nothing(corpus):
    progress = Progress(lambda step, share: progress.cancel() if step == "Replacing" else None)
    with pytest.raises(corpusgui.Cancelled):
        corpus.replace('"chase"', {"pos": "VERB"}, progress=progress)
    assert (verbs(corpus), corpus.history()) == ([], [])


def test_a_file_and_a_folder_above_it_show_the_same_edits(folder):
    with corpusgui.open(folder / "b.conllu") as alone:
        tag(alone, 1)
    with corpusgui.open(folder.parent) as above:
        assert (verbs(above), above.unsaved) == ([(4, "chase")], ["corpus/b.conllu"])
        above.undo()
    with corpusgui.open(folder / "b.conllu") as alone:
        assert (verbs(alone), states(alone)) == ([], [("undone", False)])


@pytest.mark.parametrize(("alone_does", "folder_does"), [("save", "discard"), ("discard", "save")])
def test_one_file_of_a_change_can_be_saved_or_discarded_alone(folder, alone_does, folder_does):
    before = contents(folder)
    with corpusgui.open(folder) as corpus:
        corpus.replace('"chase"', {"pos": "VERB"})
    with corpusgui.open(folder / "a.conllu") as alone:
        with pytest.raises(Refused, match="outside this corpus"):
            alone.undo()
        getattr(alone, alone_does)()
    with corpusgui.open(folder) as corpus:
        assert corpus.unsaved == ["b.conllu"]
        getattr(corpus, folder_does)()
        assert verbs(corpus) == [(0 if alone_does == "save" else 4, "chase")]
        assert corpus.undo().sentences == 1
        corpus.save()
    assert contents(folder) == before


@pytest.mark.parametrize("twin", [DOGS, sentence("dogs dig holes")])
def test_an_edit_reaches_only_its_own_twin(tmp_path, twin):
    write(tmp_path / "twins.conllu", twin, twin, twin)
    with corpusgui.open(tmp_path) as corpus:
        tag(corpus, 1)
        corpus.save()
        assert ["a2" in problem.cause and not problem.left_out for problem in corpus.problems] == [True] * (
            twin == DOGS
        )
    assert (tmp_path / "twins.conllu").read_text() == twin + tagged(twin, "dig") + twin


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_encoding_and_line_ends_stay(tmp_path, encoding):
    def stored(text):
        return text.replace("\n", "\r\n").replace("mice", "𠮷").rstrip().encode(encoding)

    (tmp_path / "a.conllu").write_bytes(stored(CATS + DOGS + OWLS))
    with corpusgui.open(tmp_path) as corpus:
        tag(corpus, 1, "X")
        corpus.save()
        tag(corpus, 2)
        corpus.save()
    assert (tmp_path / "a.conllu").read_bytes() == stored(CATS + tagged(DOGS, "dig", "X") + tagged(OWLS, "hunt"))


def test_links_and_modes_stay(folder, tmp_path):
    target = tmp_path / "elsewhere" / "b.conllu"
    write(target, BEES, ANTS)
    target.chmod(0o640)
    (folder / "b.conllu").unlink()
    for name in "b.conllu", "c.conllu":
        (folder / name).symlink_to(target)
    with corpusgui.open(folder) as corpus:
        assert len(corpus) == 5
        tag(corpus, 3)
    with corpusgui.open(target) as alone:
        assert verbs(alone) == [(0, "make")]
    with corpusgui.open(folder) as corpus:
        corpus.save()
    assert (folder / "b.conllu").is_symlink()
    assert (target.stat().st_mode & 0o777, target.read_text()) == (0o640, tagged(BEES, "make") + ANTS)


def test_listeners_hear_whether_numbers_still_hold(corpus, folder):
    events = []
    corpus.subscribe(events.append)
    hits = corpus.search('"dig"')
    tag(corpus, 1)
    corpus.save()
    corpus.refresh()
    write(folder / "0.conllu", NEW)
    corpus.refresh()
    assert events == [Event(False), Event(False), Event(True)]
    with pytest.raises(Refused, match="Search again"):
        corpus.replace(hits, {"pos": "X"})


def test_reading_does_not_wait_for_a_save(corpus, monkeypatch):
    """The reader runs when the files are renamed, the journal is not committed, and the view is the old one."""
    tag(corpus, 0, "A_MUCH_LONGER_TAG")
    seen = []
    conclude = saving._conclude

    def read():
        seen.append((corpus.sentence(2).id, len(corpus.history()), corpus.next_undo.saved, corpus.unsaved))

    def paused(*arguments):
        reader = threading.Thread(target=read)
        reader.start()
        reader.join(20)
        assert seen == [("a3", 1, False, ["a.conllu"])]
        conclude(*arguments)

    monkeypatch.setattr(saving, "_conclude", paused)
    earlier = corpus.sentences()
    assert corpus.save() == ["a.conllu"]
    assert [one.id for one in earlier] == ["a1", "a2", "a3", "b1", "b2"]


@pytest.mark.parametrize("call", ["undo", "redo", "save", "discard", "refresh", "history"])
def test_a_closed_corpus_says_so(corpus, call):
    hits = corpus.search('"dig"')
    corpus.close()
    with pytest.raises(Closed):
        getattr(corpus, call)()
    with pytest.raises(Closed):
        tag(corpus, 0)
    assert hits[0].left == "dogs"


def test_a_journal_that_cannot_be_used_is_named_and_left_alone(folder, home):
    corpusgui.open(folder).close()
    journal = home / "data" / "journal.sqlite"
    with closing(sqlite3.connect(journal)) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(CorpusError, match="version 99"):
        corpusgui.open(folder)
    journal.write_bytes(b"garbage" * 1000)
    with pytest.raises(CorpusError, match=r"journal\.sqlite"):
        corpusgui.open(folder)
    assert journal.read_bytes() == b"garbage" * 1000


@pytest.mark.parametrize("name", ["xml/TEI-ParlaMint", "japanese/GSD-CaboCha", "conllu/English-PUD"])
def test_one_label_is_one_line_and_undo_restores_every_byte(copy_of, name):
    folder = copy_of(name)
    before = contents(folder)
    with corpusgui.open(folder) as corpus:
        tag(corpus, len(corpus) // 2, "SYM", token=0)
        [saved] = corpus.save()
        lines = zip(before[saved].split(b"\n"), (folder / saved).read_bytes().split(b"\n"), strict=True)
        assert sum(old != new for old, new in lines) == 1
    with corpusgui.open(folder) as corpus:
        corpus.undo()
        corpus.save()
    assert contents(folder) == before
