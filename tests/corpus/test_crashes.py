"""A real process is killed before each write to the disk or the journal, one after another."""

import itertools
import json
import os
from pathlib import Path

import pytest

import corpusgui
from tests.corpus.support import NEW, contents, freshly_indexed, indexed, python, tag, two_files, verbs, write

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
BOTH = [(0, "chase"), (4, "chase")]


@pytest.fixture(scope="module")
def killed():
    """Runs an action in another process, and tells whether that was killed before it had finished."""
    with python("-m", "tests.corpus.killer", stderr=None) as server:

        def run(action, folder, step):
            print(json.dumps([action, str(folder), os.environ["CORPUSGUI_HOME"], step]), file=server.stdin, flush=True)
            status = int(server.stdout.readline())
            assert status in (0, -9)
            return bool(status)

        yield run


@pytest.fixture
def rounds(tmp_path, monkeypatch):
    """Each step's number, with a new corpus and a new workspace."""

    def each():
        for step in itertools.count(1):
            monkeypatch.setenv("CORPUSGUI_HOME", str(tmp_path / f"home{step}"))
            yield step, two_files(tmp_path / f"corpus{step}")

    return each()


def edited(folder):
    """Leaves an unsaved change to both files. Returns their bytes before and after it."""
    before = contents(folder)
    with corpusgui.open(folder) as corpus:
        corpus.replace('"chase"', {"pos": "VERB"})
    return before, {name: data.replace(b"chase\tNOUN", b"chase\tVERB") for name, data in before.items()}


def half_saved(killed, rounds):
    """A corpus whose save was killed between its two renames."""
    for step, folder in rounds:
        before, after = edited(folder)
        assert killed("save", folder, step)
        if (folder / "a.conllu").read_bytes() == after["a.conllu"]:
            assert (folder / "b.conllu").read_bytes() == before["b.conllu"]
            return step, folder, after
    raise AssertionError


@pytest.mark.parametrize("action", ["replace", "undo", "discard"])
def test_a_change_is_whole_or_absent(killed, rounds, action):
    outcomes = []
    for step, folder in rounds:
        before = contents(folder) if action == "replace" else edited(folder)[0]
        died = killed(action, folder, step)
        with corpusgui.open(folder) as corpus:
            outcomes.append(verbs(corpus))
            assert (verbs(corpus), corpus.next_undo is not None) in ((BOTH, True), ([], False))
            assert contents(folder) == before
            tag(corpus, 1)
        if not died:
            break
    expected = [[], BOTH] if action == "replace" else [BOTH, []]
    assert [outcome for outcome, _ in itertools.groupby(outcomes)] == expected


def test_a_save_is_completed_or_left_undone(killed, rounds):
    outcomes = []
    for step, folder in rounds:
        before, after = edited(folder)
        died = killed("save", folder, step)
        assert all((folder / name).read_bytes() in (before[name], after[name]) for name in before)
        with corpusgui.open(folder) as corpus:
            outcomes.append(not corpus.unsaved)
            assert contents(folder) == (before if corpus.unsaved else after)
            assert (verbs(corpus), corpus.conflicts, corpus.next_undo.saved) == (BOTH, [], not corpus.unsaved)
            corpus.save()
            assert contents(folder) == after
            corpus.undo()
            corpus.save()
            assert contents(folder) == before
        if not died:
            break
    assert [outcome for outcome, _ in itertools.groupby(outcomes)] == [False, True]


def test_a_save_that_moves_sentences_and_notes_is_whole_wherever_it_is_killed(killed, rounds):
    for step, folder in rounds:
        before = contents(folder)
        with corpusgui.open(folder) as corpus:
            corpus.split_sentence(0, 1)
            corpus.set_note(1, "new half")
            corpus.delete_sentence(2)
            tag(corpus, 2)
            wanted = list(corpus.sentences())
        died = killed("save", folder, step)
        with corpusgui.open(folder) as corpus:
            assert (list(corpus.sentences()), corpus.note(1), corpus.conflicts) == (wanted, "new half", [])
            corpus.save()
            while corpus.next_undo:
                corpus.undo()
            corpus.save()
        assert {name: data for name, data in contents(folder).items() if not name.startswith(".corpusgui/")} == before
        if not died:
            break


def test_completing_a_save_can_itself_be_killed(killed, rounds):
    between_renames = half_saved(killed, rounds)[0]
    for step, (_, folder) in enumerate(rounds, 1):
        _, after = edited(folder)
        killed("save", folder, between_renames)
        died = killed("open", folder, step)
        with corpusgui.open(folder) as corpus:
            assert (contents(folder), corpus.unsaved, verbs(corpus)) == (after, [], BOTH)
        if not died:
            break


def test_an_interrupted_save_is_not_completed_over_an_outside_change(killed, rounds):
    _, folder, after = half_saved(killed, rounds)
    write(folder / "b.conllu", NEW, (folder / "b.conllu").read_text())
    with corpusgui.open(folder) as corpus:
        assert corpus.save() == ["b.conllu"]
    assert contents(folder) == after | {"b.conllu": NEW.encode() + after["b.conllu"]}


def test_an_open_corpus_completes_a_dead_process_save_before_it_edits(killed, rounds):
    between_renames = half_saved(killed, rounds)[0]
    _, folder = next(rounds)
    edited(folder)
    with corpusgui.open(folder) as corpus:
        killed("save", folder, between_renames)
        corpus.replace('"make"', {"pos": "VERB"})
    with corpusgui.open(folder) as corpus:
        assert (verbs(corpus), corpus.unsaved) == ([(0, "chase"), (3, "make"), (4, "chase")], ["b.conllu"])


def test_first_indexing_can_be_killed(killed, rounds, folder):
    expected = freshly_indexed(folder)
    for step, own in rounds:
        died = killed("open", own, step)
        with corpusgui.open(own) as corpus:
            assert indexed(corpus) == expected
        kept = Path(os.environ["CORPUSGUI_HOME"], "cache").glob("*/*")
        assert sorted(path.suffix for path in kept if path.name not in ("lock", "root")) == [
            ".catalog",
            ".json",
            ".segment",
        ]
        if not died:
            break
