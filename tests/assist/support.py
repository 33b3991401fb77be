import os
import sys
import time

import psutil
import pytest

from corpusgui.assist import analysers
from corpusgui.base.errors import CorpusError
from corpusgui.model import features
from corpusgui.model.sentence import Sentence
from corpusgui.model.text import written_words

FAKE = """#!{python}
import os, subprocess, sys, time
from pathlib import Path
lines = sys.stdin.read().splitlines()
def note(pid):
    with open({pids!r}, "a") as out:
        print(pid, file=out)
def lattice(line):
    print("* 0 -1D 0/0 0.0")
    for word in line.replace(" ", ""):
        print(word + "\\t名詞,一般,*,*,*,*,*")
    print("EOS")
def hang():
    note(subprocess.Popen([sys.executable, "-c", "import time; time.sleep(100)"]).pid)
    time.sleep(100)
note(os.getppid())
note(os.getpid())
{body}
"""


def need(name):
    try:
        return analysers.named(name).name
    except CorpusError as error:
        pytest.skip(str(error))


class Programs:
    """Fake programs on PATH. Each notes its process, and the one that started it."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.pids = folder / "bin", folder / "bin" / "pids"
        self.folder.mkdir()
        monkeypatch.setenv("PATH", f"{self.folder}{os.pathsep}{os.environ['PATH']}")

    def install(self, name, body):
        (self.folder / name).write_text(FAKE.format(python=sys.executable, pids=str(self.pids), body=body))
        (self.folder / name).chmod(0o755)

    @property
    def started(self):
        return list(map(int, self.pids.read_text().split())) if self.pids.exists() else []

    def are_gone(self):
        assert self.started
        return soon(lambda: not any(map(_is_alive, self.started)))


def soon(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def _is_alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def restored(sentences):
    """The text from the written words and the white space in MISC."""
    parts = []
    for sentence in sentences:
        multiwords = {own.start: dict(own.attributes).get("misc", "_") for own in sentence.multiwords}
        for start, _, word in written_words(sentence):
            misc = features.pairs(multiwords.get(start, sentence.stored("misc")[start]))
            spaces = misc.get("SpacesBefore", ""), misc.get("SpacesAfter", "" if "SpaceAfter" in misc else " ")
            before, after = (own.replace(r"\s", " ").encode().decode("unicode_escape") for own in spaces)
            parts += before, word, after
    return "".join(parts)


def words(text, **columns):
    """A sentence from values with spaces between them."""
    return Sentence({name: tuple(values.split(" ")) for name, values in {"word": text, **columns}.items()})
