"""A file of many parts, whose outline is written in the background after its first edit."""

import sqlite3
from contextlib import closing
from unittest import mock

import numpy as np
import pytest

import corpusgui
from corpusgui.corpus import outlines
from tests.corpus.support import NEW, sentence, tag, tagged, verbs, write


@pytest.fixture(autouse=True)
def small_parts(monkeypatch):
    monkeypatch.setattr(outlines, "_PART", 4)


@pytest.fixture
def cut_short(monkeypatch):
    """As if the process had died just after its first edit."""
    monkeypatch.setattr(outlines.Outlines, "finish", lambda self, begun: None)


def texts(named=True):
    return [sentence(f"we word{n} it", f"s{n}" if named else None) for n in range(22)]


def stored(home):
    with closing(sqlite3.connect(home / "data/journal.sqlite")) as journal:
        parts = journal.execute("SELECT checksums FROM outlines ORDER BY first").fetchall()
    return np.frombuffer(b"".join(part for (part,) in parts), "<u4").tolist()


def checksums(corpus):
    return corpus.view.catalog.places["checksum"].tolist()


def test_it_is_whole_once_the_corpus_is_closed(tmp_path, home):
    write(path := tmp_path / "a.conllu", *texts())
    with corpusgui.open(path) as corpus:
        expected = checksums(corpus)
        tag(corpus, 5)
    assert stored(home) == expected


def test_a_save_that_overtakes_the_thread_is_not_written_over(tmp_path, home, monkeypatch):
    finish, held = outlines.Outlines.finish, []
    monkeypatch.setattr(outlines.Outlines, "finish", lambda *arguments: held.append(arguments))
    write(path := tmp_path / "a.conllu", *texts())
    with corpusgui.open(path) as corpus:
        tag(corpus, 1)
        for _ in range(12):
            corpus.delete_sentence(2)
        corpus.save()
        finish(*held[0])
        expected = checksums(corpus)
    assert (len(expected), stored(home)) == (10, expected)


def test_the_next_opening_completes_it(tmp_path, home, cut_short):
    write(path := tmp_path / "a.conllu", *[sentence("we say it")] * 22)
    with corpusgui.open(path) as corpus:
        expected = checksums(corpus)
        tag(corpus, 5)
    assert len(stored(home)) == 2
    with corpusgui.open(path) as corpus:
        assert (verbs(corpus), corpus.conflicts, stored(home)) == ([(5, "say")], [], expected)


@pytest.mark.parametrize("number", [0, 5, 21])
def test_an_edit_follows_its_id_without_it(tmp_path, cut_short, number):
    write(path := tmp_path / "a.conllu", *(old := texts()))
    with corpusgui.open(path) as corpus:
        tag(corpus, number)
    write(path, NEW, *old)
    with corpusgui.open(path) as corpus:
        assert verbs(corpus) == [(number + 1, f"word{number}")]
        corpus.save()
    assert path.read_text() == tagged(NEW + "".join(old), f"word{number}")


def test_without_it_or_ids_an_edit_stays_in_its_place(tmp_path, cut_short):
    write(path := tmp_path / "a.conllu", *(old := texts(named=False)))
    with corpusgui.open(path) as corpus:
        tag(corpus, 5)
    write(path, NEW, *old[1:])
    with corpusgui.open(path) as corpus:
        assert (verbs(corpus), corpus.conflicts) == ([(5, "word5")], [])


def test_without_it_an_edit_to_one_of_two_twins_is_kept_as_a_conflict(tmp_path, cut_short):
    old = texts(named=False)
    write(path := tmp_path / "a.conllu", old[5], *old)
    with corpusgui.open(path) as corpus:
        tag(corpus, 6)
    write(path, NEW, old[5], *old)
    with corpusgui.open(path) as corpus:
        assert (verbs(corpus), [own.mine.column("pos")[1] for own in corpus.conflicts]) == ([], ["VERB"])


@pytest.mark.parametrize("edited", [6, 22])
@pytest.mark.parametrize("theirs", ["", sentence("they wrote this instead")])
def test_without_it_an_edit_does_not_pass_to_the_twin_that_is_left(tmp_path, cut_short, edited, theirs):
    old = texts(named=False)
    write(path := tmp_path / "a.conllu", *(old := [old[edited - 1], *old]))
    with corpusgui.open(path) as corpus:
        tag(corpus, edited)
    write(path, *old[:edited], theirs, *old[edited + 1 :])
    with corpusgui.open(path) as corpus:
        assert (verbs(corpus), [own.mine.column("pos")[1] for own in corpus.conflicts]) == ([], ["VERB"])


def test_a_committed_edit_is_shown_even_if_starting_the_thread_is_interrupted(tmp_path, monkeypatch):
    monkeypatch.setattr(outlines.Outlines, "finish", mock.Mock(side_effect=KeyboardInterrupt))
    write(path := tmp_path / "a.conllu", *texts())
    with corpusgui.open(path) as corpus:
        with pytest.raises(KeyboardInterrupt):
            tag(corpus, 5)
        assert verbs(corpus) == [(5, "word5")]
