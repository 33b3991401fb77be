"""Full disks, missing rights, and other processes."""

import errno
import itertools
import os
import signal
from contextlib import contextmanager

import pytest

import corpusgui
from corpusgui import Busy, Cancelled, CorpusError, Progress
from tests.corpus.support import DOGS, OWLS, contents, python, sentence, tag, tagged, two_files, verbs, write

BOTH = [(0, "chase"), (4, "chase")]


@contextmanager
def files_limited_to(size):
    resource = pytest.importorskip("resource")
    limits, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


@pytest.mark.parametrize("call", ["fsync", "replace"])
def test_no_space_at_any_step_of_a_save_loses_nothing(tmp_path, monkeypatch, call):
    original, errors = getattr(os, call), []
    for failing in itertools.count():
        calls = itertools.count()

        def full(*arguments, calls=calls, failing=failing):
            if next(calls) >= failing:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            return original(*arguments)

        folder = two_files(tmp_path / str(failing))
        before = contents(folder)
        with corpusgui.open(folder) as corpus:
            corpus.replace('"chase"', {"pos": "VERB"})
            with monkeypatch.context() as patch:
                patch.setattr(os, call, full)
                try:
                    corpus.save()
                except CorpusError as error:
                    errors.append(str(error))
            assert (verbs(corpus), contents(folder).keys()) == (BOTH, before.keys())
            assert [one.id for one in corpus.sentences()] == ["a1", "a2", "a3", "b1", "b2"]
            corpus.save()
        with corpusgui.open(folder) as corpus:
            assert (verbs(corpus), corpus.unsaved, corpus.next_undo.saved) == (BOTH, [], True)
            corpus.undo()
            corpus.save()
        assert contents(folder) == before
        if next(calls) <= failing:
            break
    assert len(errors) >= 2
    assert all("No space left" in error for error in errors)


def test_a_file_that_does_not_fit_stays_as_it_was(folder):
    write(folder / "b.conllu", *(sentence("chase " + "long" * 1000, f"b{n}") for n in range(200)))
    before = contents(folder)
    with corpusgui.open(folder) as corpus:
        tag(corpus, 0)
        tag(corpus, 3)
        with files_limited_to(1 << 20), pytest.raises(CorpusError, match=r"Cannot save b\.conllu"):
            corpus.save()
        assert contents(folder) == before
        assert corpus.save() == ["a.conllu", "b.conllu"]


def test_an_edit_that_the_journal_cannot_hold_is_not_shown(corpus, folder):
    tag(corpus, 0)
    with files_limited_to(1), pytest.raises(CorpusError, match="Cannot use the journal"):
        tag(corpus, 4)
    assert (verbs(corpus), len(corpus.history())) == (BOTH[:1], 1)
    tag(corpus, 4)
    with corpusgui.open(folder) as again:
        assert verbs(again) == BOTH


def test_an_index_that_does_not_fit_leaves_nothing_and_keeps_the_old_one(corpus, folder, home):
    cache = contents(home / "cache")
    write(folder / "c.conllu", *(sentence(f"word{n}" * 20) for n in range(500)))
    with files_limited_to(20_000), pytest.raises(CorpusError, match="Cannot write the index"):
        corpus.refresh()
    assert (len(corpus), contents(home / "cache")) == (5, cache)
    corpus.refresh()
    assert len(corpus) == 505


@pytest.mark.parametrize(("name", "mode", "words"), [("b.conllu", 0o444, "is read-only"), (".", 0o555, "folder")])
def test_a_read_only_file_or_folder_stops_the_whole_save(folder, name, mode, words):
    before = contents(folder)
    (folder / name).chmod(mode)
    with corpusgui.open(folder) as corpus:
        corpus.replace('"chase"', {"pos": "VERB"})
        with pytest.raises(CorpusError, match=words):
            corpus.save()
        assert (contents(folder), verbs(corpus)) == (before, BOTH)
        (folder / name).chmod(0o755)
        assert corpus.save() == ["a.conllu", "b.conllu"]


@pytest.mark.parametrize("interruption", [Cancelled, KeyboardInterrupt])
def test_an_interrupted_save_leaves_no_temporary(corpus, folder, interruption):
    def interrupt(step, share):
        if share:
            raise interruption

    before = contents(folder)
    corpus.replace('"chase"', {"pos": "VERB"})
    with pytest.raises(interruption):
        corpus.save(Progress(interrupt))
    assert (contents(folder), corpus.unsaved) == (before, ["a.conllu", "b.conllu"])


def test_an_unusable_workspace_is_explained(folder, monkeypatch):
    monkeypatch.setenv("CORPUSGUI_HOME", str(folder / "a.conllu"))
    with pytest.raises(CorpusError, match="Set CORPUSGUI_HOME"):
        corpusgui.open(folder)


@pytest.fixture
def other(folder):
    """Another process, with an unsaved edit to a.conllu. A line of input makes it save."""
    script = """
import sys, corpusgui
corpus = corpusgui.open(sys.argv[1])
corpus.replace('"dig"', {"pos": "VERB"})
print(flush=True)
for line in sys.stdin:
    print(corpus.save(), flush=True)
"""
    with python("-c", script, folder / "a.conllu") as process:
        assert process.stdout.readline() == "\n"
        yield process


def test_a_file_that_another_process_edits_can_only_be_read(other, corpus, folder):
    before = contents(folder)
    assert verbs(corpus) == [(1, "dig")]
    for attempt in lambda: tag(corpus, 0), corpus.undo, corpus.save:
        with pytest.raises(Busy, match=f"process {other.pid}"):
            attempt()
    corpus.discard()
    tag(corpus, 3)
    assert (corpus.save(), corpus.unsaved) == (["b.conllu"], ["a.conllu"])
    assert (verbs(corpus), contents(folder)["a.conllu"]) == ([(1, "dig"), (3, "make")], before["a.conllu"])


def test_the_lock_outlasts_a_save_and_ends_with_its_process(other, corpus, folder):
    print(file=other.stdin, flush=True)
    assert other.stdout.readline() == "['a.conllu']\n"
    corpus.refresh()
    with pytest.raises(Busy):
        tag(corpus, 2)
    other.kill()
    other.wait()
    tag(corpus, 2)
    corpus.save()
    assert (folder / "a.conllu").read_text().endswith(tagged(DOGS, "dig") + tagged(OWLS, "hunt"))


def test_an_edit_does_not_write_over_one_that_it_has_not_seen(corpus, folder):
    with corpusgui.open(folder) as second:
        tag(second, 0)
    with pytest.raises(corpusgui.Refused, match="changed since it was read"):
        tag(corpus, 0, "X", token=2)
    assert tag(corpus, 0, "X", token=2).column("pos") == ("NOUN", "VERB", "X")


def test_processes_that_start_together_share_a_new_workspace(folder):
    processes = [python("-m", "corpusgui", "search", folder, '"chase"', "--count") for _ in range(4)]
    assert [process.communicate() for process in processes] == [("2\n", "")] * 4


def test_an_edit_that_is_interrupted_just_after_its_commit_is_still_saved(corpus, monkeypatch):
    def interrupt(self):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("corpusgui.corpus.database._Connection.rollback", interrupt)
        tag(corpus, 0)
    assert (corpus.save(), verbs(corpus)) == (["a.conllu"], BOTH[:1])
