"""What differs on Windows and macOS, as far as Linux can stand in for them."""

import errno
import io
import os
import sys
import threading
import unicodedata
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

import corpusgui
from corpusgui.assist.analysers import analysers
from corpusgui.base import files, processes, system
from corpusgui.cli.main import main
from corpusgui.formats import source
from tests.corpus.support import CATS, DOGS, NEW, OWLS, contents, python, tag, tagged, two_files, verbs, write
from tests.like_windows import windows_files  # noqa: F401


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(system, "WINDOWS", True)


@pytest.fixture
def folder(tmp_path):
    return two_files(tmp_path / "corpus")


def test_no_file_is_replaced_while_it_is_held(folder):
    """Without `windows` there is no second try, so this shows that nothing keeps a file."""
    with corpusgui.open(folder) as corpus:
        corpus.search("chase", text=True), corpus.search_documents("chase")
        tag(corpus, 0)
        corpus.save()
        corpus.undo()
        write(folder / "a.conllu", NEW, tagged(CATS, "chase"), DOGS, OWLS)
        corpus.refresh()
        corpus.save()
        assert corpus.search_documents("frogs")
    assert (folder / "a.conllu").read_text() == NEW + CATS + DOGS + OWLS
    assert set(contents(folder)) == {"a.conllu", "b.conllu"}


def test_a_save_waits_for_a_reader(folder, windows):
    with corpusgui.open(folder) as corpus:
        tag(corpus, 0)
        threading.Timer(0.2, source.contents(folder / "a.conllu", None).close).start()
        corpus.save()
    assert (folder / "a.conllu").read_text() == tagged(CATS, "chase") + DOGS + OWLS


def test_a_file_that_stays_held_loses_nothing(folder, windows, monkeypatch):
    monkeypatch.setattr(files, "_PAUSES", (0,))
    before = contents(folder)
    with corpusgui.open(folder) as corpus:
        tag(corpus, 0), tag(corpus, 3)
        with (folder / "a.conllu").open(), pytest.raises(corpusgui.CorpusError, match=r"Cannot save a\.conllu"):
            corpus.save()
        assert contents(folder) == before
        assert corpus.save() == ["a.conllu", "b.conllu"]
        assert verbs(corpus) == [(0, "chase"), (3, "make")]


def test_a_listing_without_inodes(folder, monkeypatch):
    def listing(path, scandir=os.scandir):
        def entry(own):
            status = os.stat_result((own.stat().st_mode, *[0] * 9))
            return SimpleNamespace(name=own.name, path=own.path, is_symlink=own.is_symlink, stat=lambda: status)

        return nullcontext(list(map(entry, scandir(path)))) if path == str(folder) else scandir(path)

    monkeypatch.setattr(os, "scandir", listing)
    with corpusgui.open(folder) as corpus:
        tag(corpus, 0)
        assert corpus.save() == ["a.conllu"]


def test_a_folder_marked_read_only_is_writable_on_windows(folder, windows):
    folder.chmod(0o555)
    assert not files.is_read_only(folder)
    folder.chmod(0o755)


def test_a_drive_that_cannot_flush_a_folder(folder, monkeypatch):
    def fsync(descriptor):
        if os.path.isdir(descriptor):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(os, "fsync", fsync)
    with corpusgui.open(folder) as corpus:
        tag(corpus, 0)
        assert corpus.save() == ["a.conllu"]


def test_macos_has_one_journal_for_every_spelling(tmp_path, monkeypatch):
    stored = two_files(tmp_path / unicodedata.normalize("NFD", "Data-データ"))
    typed, exists = tmp_path / "data-データ", Path.exists
    monkeypatch.setattr(system, "MACOS", True)
    monkeypatch.setattr(Path, "exists", lambda path: path in (typed, stored / "A.CONLLU") or exists(path))
    with corpusgui.open(stored) as corpus:
        tag(corpus, 0)
    with corpusgui.open(typed / "A.CONLLU") as corpus:
        assert verbs(corpus) == [(0, "chase")]
    assert files.resolved(stored / "B.conllu").name == "B.conllu", "a drive that tells cases apart"


def test_a_pattern_fits_a_decomposed_name(folder):
    write(folder / unicodedata.normalize("NFD", "ダメ.conllu"), NEW)
    with corpusgui.open(folder, exclude=["ダ*"]) as corpus:
        assert len(corpus) == 5


def test_output_is_utf_8_with_line_feeds(sample, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(written := io.BytesIO(), "cp1252", newline="\r\n"))
    assert main(["search", str(sample), '"猫"']) == 0
    assert "猫" in written.getvalue().decode() and b"\r" not in written.getvalue()


def test_a_program_without_streams(folder):
    program = "import sys; sys.stdin = sys.stdout = sys.stderr = None; import corpusgui.cli.main as m; exit(m.main())"
    process = python("-c", program, "replace", folder, '"dig"', "pos=VERB")
    process.communicate()
    assert process.returncode == 0
    assert tagged(DOGS, "dig") in (folder / "a.conllu").read_text()


def test_a_worker_on_windows_leaves_with_its_parent_and_takes_its_children():
    program = """
import subprocess, sys, time
from corpusgui.base import processes, system
system.WINDOWS = True
child = subprocess.Popen(["sleep", "60"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
processes.leave_with(int(sys.argv[1]))
print(child.pid, flush=True)
time.sleep(60)
"""
    with python("-c", "input()") as parent, python("-c", program, parent.pid) as worker:
        child = psutil.Process(int(worker.stdout.readline()))
        assert worker.poll() is None
        parent.communicate("\n")
        assert worker.wait(30) == 1
    assert not psutil.wait_procs([child], 1)[1] or child.status() == psutil.STATUS_ZOMBIE


def test_programs_on_windows(tmp_path, windows, monkeypatch):
    (tmp_path / "cabocha.exe").touch(0o755)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", ".")
    assert processes.program("cabocha") is None
    monkeypatch.setenv("PATH", str(tmp_path))
    assert processes.program("cabocha") == str(tmp_path / "cabocha.exe")


def test_the_app_sends_nobody_to_pip(monkeypatch):
    monkeypatch.setattr(system, "APP", True)
    monkeypatch.setattr(sys.modules[analysers.__module__], "find_spec", lambda name: None)
    said = [analyser.missing for analyser in analysers() if analyser.modules]
    assert len(said) > 4 and all("desktop app" in one and "pip" not in one for one in said)
