"""After random edits that leave a valid sentence, CoNLL-U passes the official validator at level 2."""

import itertools
import subprocess
import sys
from contextlib import suppress
from random import Random

import pytest

from corpusgui.base.errors import NotStorable
from tests.formats.samples import CONLLU
from tests.formats.test_random_edits import File, excerpt, random_run
from tests.random_edits import ARGUMENTS

pytest.importorskip("udtools")

KINDS = ARGUMENTS.keys() - {"remove_enhanced", "set_enhanced"}
"""Those two may rightly leave a word without an enhanced head, or give one to only some words."""


def randomly_edited(data, seed, steps):
    file, random, names = File(data), Random(seed), itertools.count()
    # An empty node is valid only in a treebank with enhanced dependencies.
    kinds = sorted(KINDS if file.sentences[0].has("deps") else KINDS - {"add_empty_node"})
    for _ in range(steps):
        with suppress(NotStorable):
            file.change(*random_run(random, file, names, kinds)[1:])
    assert file.data != data
    return file.data


def assert_valid(data, language, folder):
    (folder / "edited.conllu").write_bytes(data)
    command = [sys.executable, "-m", "udtools.cli", "--lang", language, "--level", "2", folder / "edited.conllu"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert (done.returncode, "PASSED" in done.stderr) == (0, True), done.stderr


def test_the_sample_stays_valid(tmp_path):
    copies = (CONLLU.replace(b"sent_id = k", b"sent_id = %d" % seed) for seed in range(8))
    assert_valid(b"".join(randomly_edited(data, seed, 30) for seed, data in enumerate(copies)), "en", tmp_path)


@pytest.mark.parametrize(("name", "language"), [("English-EWT", "en"), ("Japanese-GSD", "ja"), ("Hebrew-HTB", "he")])
def test_real_treebanks_stay_valid(name, language, corpora, tmp_path):
    path = max((corpora / "conllu" / name).rglob("*.conllu"), key=lambda path: path.stat().st_size)
    assert_valid(randomly_edited(excerpt(path, 12), name, 150), language, tmp_path)
