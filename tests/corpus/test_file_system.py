"""Saving and opening files that were renamed, or that have hard links, extended attributes or access control lists."""

import os
import struct

import pytest

import corpusgui
from corpusgui.cli.main import main
from tests.corpus.support import CATS, DOGS, OWLS, tag, tagged, verbs

ACCESS, DEFAULT = "system.posix_acl_access", "system.posix_acl_default"
NOBODY = 0xFFFFFFFF
ENTRIES = (1, 6, NOBODY), (2, 6, 4321), (4, 0, NOBODY), (16, 6, NOBODY), (32, 0, NOBODY)
ACL = struct.pack("<I", 2) + b"".join(struct.pack("<HHI", *entry) for entry in ENTRIES)
"""The owner and one colleague may write, and the file's group may not even read."""


def set_or_skip(path, name, value):
    try:
        os.setxattr(path, name, value)
    except (AttributeError, OSError):
        pytest.skip(f"this file system has no {name}")


def edit_and_save(path):
    with corpusgui.open(path) as corpus:
        tag(corpus, 0)
        corpus.save()


@pytest.mark.parametrize("moved", ["file", "folder"])
def test_edits_that_a_rename_left_behind_are_reported_and_come_back(folder, moved, capsys):
    with corpusgui.open(folder) as corpus:
        tag(corpus, 0)
    old = folder / "a.conllu" if moved == "file" else folder
    new = old.rename(old.with_stem("renamed"))
    with corpusgui.open(new) as corpus:
        [problem] = corpus.problems
        assert f"{folder.resolve() / 'a.conllu'}, which has unsaved edits" in problem.cause
        assert verbs(corpus) == []
    assert main(["search", str(new), '"cats"']) == 0
    assert "unsaved edits" in capsys.readouterr().err
    new.rename(old)
    with corpusgui.open(folder) as corpus:
        assert (verbs(corpus), corpus.problems, corpus.save()) == ([(0, "chase")], [], ["a.conllu"])


def test_a_file_that_was_saved_is_renamed_in_silence(folder):
    edit_and_save(folder)
    with corpusgui.open((folder / "a.conllu").rename(folder / "c.conllu")) as corpus:
        assert (verbs(corpus), corpus.problems) == ([(0, "chase")], [])


def test_hard_links_in_one_corpus_are_saved_as_files_of_their_own(folder):
    (folder / "b.conllu").unlink()
    os.link(folder / "a.conllu", folder / "b.conllu")
    with corpusgui.open(folder) as corpus:
        tag(corpus, 0)
        assert corpus.save() == ["a.conllu"]
        assert (folder / "b.conllu").read_text() == CATS + DOGS + OWLS
        tag(corpus, 4)
        assert corpus.save() == ["b.conllu"]
    assert (folder / "a.conllu").read_text() == tagged(CATS, "chase") + DOGS + OWLS
    assert (folder / "b.conllu").read_text() == CATS + tagged(DOGS, "dig") + OWLS


@pytest.mark.parametrize(("name", "value"), [("user.origin", b"field notes"), (ACCESS, ACL)], ids=["user", "acl"])
def test_attributes_and_access_control_lists_stay(folder, name, value):
    set_or_skip(path := folder / "a.conllu", name, value)
    mode = path.stat().st_mode
    edit_and_save(folder)
    assert (os.getxattr(path, name), path.stat().st_mode) == (value, mode)


def test_a_saved_file_does_not_gain_the_rights_that_its_folder_gives_new_files(folder):
    set_or_skip(folder, DEFAULT, ACL)
    edit_and_save(folder)
    assert ACCESS not in os.listxattr(folder / "a.conllu")
