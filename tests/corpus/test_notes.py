"""Notes and checked marks."""

import shutil

import pytest

import corpusgui
from corpusgui import edits
from tests.corpus.support import CATS, DOGS, NEW, OWLS, contents, git, sentence, write

TEXT = "a\ttab, a \\n and\na second line"


def found(corpus, condition):
    return [hit.number for hit in corpus.search(f"<s> [{condition}]")]


def sheet(folder, name="a.conllu"):
    return folder / ".corpusgui" / f"{name}.notes.tsv"


def test_marks_are_searchable_travel_with_the_files_and_leave_nothing_when_undone(corpus, folder, tmp_path):
    before = contents(folder)
    assert found(corpus, 's_checked="yes"') == []
    corpus.set_note(1, TEXT)
    corpus.set_checked([1, 4])
    assert (found(corpus, 's_note="a.tab(.|\\n)*"'), found(corpus, 's_checked="yes"')) == ([1], [1, 4])
    assert corpus.unsaved == ["a.conllu", "b.conllu"] and contents(folder) == before
    corpus.save()
    assert corpus.unsaved == [] and all(entry.saved for entry in corpus.history())
    assert {name: contents(folder)[name] for name in before} == before
    with corpusgui.open(shutil.copytree(folder, tmp_path / "copy") / "a.conllu") as copy:
        assert (copy.note(1), copy.checked().tolist()) == (TEXT, [False, True, False])
    corpus.undo()
    corpus.undo()
    corpus.save()
    assert contents(folder) == before and not sheet(folder).parent.exists()


def test_unsaved_marks_survive_closing_and_can_be_discarded(folder):
    with corpusgui.open(folder) as corpus:
        corpus.insert_sentence(0, "new words")
        corpus.set_note(1, "on a new sentence")
    with corpusgui.open(folder) as corpus:
        assert corpus.note(1) == "on a new sentence"
        corpus.discard()
        assert found(corpus, 's_note!="_"') == [] and len(corpus) == 5


def test_notes_go_with_their_words(corpus):
    for number in range(3):
        corpus.set_note(number, f"note {number}")
    corpus.set_checked(range(3))
    corpus.insert_sentence(0, "new words", before=True)
    corpus.join_sentences(2)
    corpus.save()
    assert [corpus.note(n) for n in range(3)] == ["", "note 0", "note 1\nnote 2"]
    assert corpus.checked().tolist() == [False, True, False, False, False]
    corpus.delete_sentence(1)
    corpus.save()
    corpus.undo()
    assert corpus.note(1) == "note 0"


def test_a_sentence_without_an_id_is_found_again_by_its_text(tmp_path):
    write(path := tmp_path / "a.conllu", sentence("cats chase mice"), sentence("dogs dig holes"))
    with corpusgui.open(path) as corpus:
        corpus.set_note(1, "here")
        corpus.save()
        corpus.edit(1, edits.set_attribute, 0, "word", "badgers and moles")
        corpus.save()
        path.write_text(NEW + path.read_text())
        corpus.refresh()
        assert [corpus.note(n) for n in range(3)] == ["", "", "here"]


@pytest.mark.parametrize("line", ["gone\tnote\tkeep me", "<<<<<<< HEAD", "a1\tnote\t\udcff"])
def test_a_line_that_fits_no_sentence_is_reported_and_kept(corpus, folder, line):
    sheet(folder).parent.mkdir()
    raw = line.encode(errors="surrogateescape")
    sheet(folder).write_bytes(b"\xef\xbb\xbfa2\tChecked\tYes\r\n\r\n" + raw + b"\r\n")
    corpus.set_note(0, "mine")
    corpus.save()
    assert sheet(folder).read_bytes() == b"a1\tnote\tmine\na2\tchecked\tyes\n" + raw + b"\n"
    assert [(problem.file, problem.line) for problem in corpus.problems] == [(".corpusgui/a.conllu.notes.tsv", 3)]


def test_a_note_written_on_both_sides_keeps_the_words_of_both(corpus, folder):
    corpus.set_note(0, "mine")
    sheet(folder).parent.mkdir()
    sheet(folder).write_text("a1\tnote\ttheirs\n")
    corpus.save()
    assert corpus.note(0) == "theirs\nmine"


def test_a_note_on_a_sentence_that_they_removed_is_not_lost(corpus, folder):
    corpus.set_note(1, "mine")
    write(folder / "a.conllu", CATS, OWLS)
    corpus.save()
    write(folder / "a.conllu", CATS, OWLS, DOGS)
    corpus.refresh()
    assert corpus.note(2) == "mine"


def test_an_export_takes_the_marks_along(corpus, tmp_path):
    corpus.set_note(3, "bees")
    corpus.export(tmp_path / "out.cabocha", documents=["b.conllu"])
    with corpusgui.open(tmp_path / "out.cabocha") as copy:
        assert copy.note(0) == "bees"


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_git_merges_the_marks_of_two_people(corpus, folder):
    git(folder, "init", "-b", "base")
    git(folder, "add", ".")
    git(folder, "commit", "-m", "base")
    for branch, number in ("one", 0), ("two", 1):
        git(folder, "checkout", "-b", branch, "base")
        corpus.refresh()
        corpus.set_checked(number)
        corpus.set_note(2, branch)
        corpus.save()
        git(folder, "add", ".")
        git(folder, "commit", "-m", branch)
    git(folder, "merge", "one")
    corpus.refresh()
    assert (found(corpus, 's_checked="yes"'), sorted(corpus.note(2).split())) == ([0, 1], ["one", "two"])
