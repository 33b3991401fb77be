"""The language changes messages, and nothing else."""

import os
import subprocess
import sys

import pytest

import corpusgui
from corpusgui.base import language
from corpusgui.corpus import reading
from tests.base.every_tool import MARK
from tests.corpus.support import CATS, DOGS, REPOSITORY


def test_no_file_result_or_model_depends_on_the_language(tmp_path):
    runs, outputs = [], []
    for name, arguments in ("plain", []), ("garbled", ["garbled"]):
        (folder := tmp_path / name / "work").mkdir(parents=True)
        path = os.pathsep.join([str(REPOSITORY), os.environ.get("PYTHONPATH", "")])
        env = {**os.environ, "PYTHONPATH": path, "CORPUSGUI_HOME": str(folder.parent)}
        command = [sys.executable, "-m", "tests.base.every_tool", *arguments]
        runs.append((folder, subprocess.run(command, cwd=folder, env=env, capture_output=True, encoding="utf-8")))
    for folder, run in runs:
        assert run.returncode == 0, run.stderr[-3000:]
        outputs.append({str(own.relative_to(folder)): own.read_bytes() for own in folder.rglob("*") if own.is_file()})
    assert [MARK in run.stderr for _, run in runs] == [False, True]
    plain, garbled = outputs
    assert len(plain) > 90
    assert [name for name in plain | garbled if plain.get(name) != garbled.get(name)] == []


@pytest.fixture
def read_again(monkeypatch):
    """The names of the files that get parsed."""
    names, read = [], reading.read_files

    def noting(listed, **rest):
        names.extend(one.name for one in listed)
        return read(listed, **rest)

    monkeypatch.setattr(reading, "read_files", noting)
    return names


def test_cached_problems_follow_the_language_and_sound_files_are_not_read_again(tmp_path, monkeypatch, read_again):
    (tmp_path / "a.conllu").write_text(CATS + DOGS)
    (tmp_path / "b.conllu").write_text(CATS)
    (tmp_path / "broken.conllu").write_text(DOGS.replace("\t_\t", "\t", 1))
    corpusgui.open(tmp_path).close()
    for lookup in str.upper, None:
        read_again.clear()
        monkeypatch.setattr(language, "_lookup", lookup)
        with corpusgui.open(tmp_path) as corpus:
            causes = sorted(problem.cause[:11] for problem in corpus.problems)
        assert causes == [(lookup or str)(cause) for cause in ("expected 10", "the sentenc")]
        assert read_again == ["broken.conllu"]
    corpusgui.open(tmp_path).close()
    assert read_again == ["broken.conllu"]
