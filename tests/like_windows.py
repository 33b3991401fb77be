"""Windows's rules for files, on Linux. `pytest -p tests.like_windows` runs any test under them.

Tests that delete a cache while it is in use, or that count what is left in one, are bound to fail then.
"""

import os
from contextlib import suppress
from pathlib import Path

import pytest

from corpusgui.formats import source


def _held():
    """The files that this process has open or mapped."""
    paths = {line.split(maxsplit=5)[-1] for line in Path("/proc/self/maps").read_text().splitlines()}
    for descriptor in os.listdir("/proc/self/fd"):
        with suppress(OSError):
            paths.add(os.readlink(f"/proc/self/fd/{descriptor}"))
    return paths


def _refusing(call):
    def guarded(*paths, **options):
        folder = f"/proc/self/fd/{options['dir_fd']}" if options.get("dir_fd") else ""
        if {os.path.realpath(os.path.join(folder, path)) for path in paths} & _held():
            raise PermissionError(13, "The process cannot access the file", str(paths[-1]))
        return call(*paths, **options)

    return guarded


@pytest.fixture(autouse=True)
def windows_files(monkeypatch):
    """A file that is open or mapped can be neither replaced nor deleted. Small files are mapped too."""
    if not Path("/proc/self/maps").exists():
        pytest.skip("needs /proc")
    monkeypatch.setattr(source, "_MAPPED_FROM", 1)
    for name in "replace", "rename", "unlink", "remove":
        monkeypatch.setattr(os, name, _refusing(getattr(os, name)))
