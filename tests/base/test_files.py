import os

import pytest

from corpusgui.base import files, workspace
from corpusgui.base.errors import Cancelled, CorpusError
from corpusgui.base.progress import Progress


def test_a_failed_write_leaves_the_old_file_alone(tmp_path):
    (tmp_path / "out").write_text("old")
    with pytest.raises(Cancelled), files.writing_text(tmp_path / "out") as out:
        out.write("new")
        raise Cancelled
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out": "old"}


def test_a_write_goes_through_a_link_and_keeps_the_mode(tmp_path):
    (tmp_path / "real").touch(0o600)
    (tmp_path / "link").symlink_to("real")
    with files.writing_text(tmp_path / "link") as out:
        out.write("猫\n")
    assert (tmp_path / "link").is_symlink()
    assert ((tmp_path / "real").read_bytes(), os.stat(tmp_path / "real").st_mode & 0o777) == ("猫\n".encode(), 0o600)


@pytest.mark.parametrize("name", ["read-only", "missing/out", "."])
def test_a_path_that_cannot_be_written_is_named(tmp_path, name):
    (tmp_path / "read-only").touch(0o444)
    with pytest.raises(CorpusError, match="Cannot write"), files.writing_text(tmp_path / name):
        pass


def test_the_workspace_is_private(home):
    folders = workspace.data_folder(), workspace.cache_folder()
    assert [(f.parent, f.stat().st_mode & 0o077) for f in folders] == [(home, 0), (home, 0)]


def test_progress_reports_shares_and_stops_when_cancelled():
    heard = []
    progress = Progress(lambda *report: heard.append(report))
    progress.report("Reading")
    progress.report("Reading", 1, 4)
    assert heard == [("Reading", None), ("Reading", 0.25)]
    progress.cancel()
    with pytest.raises(Cancelled):
        progress.report("Reading", 2, 4)
