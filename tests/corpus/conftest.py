import pytest

import corpusgui
from corpusgui.corpus import reading
from tests.corpus.support import two_files


@pytest.fixture
def folder(tmp_path):
    return two_files(tmp_path / "corpus")


@pytest.fixture
def corpus(folder):
    with corpusgui.open(folder) as opened:
        yield opened


@pytest.fixture
def parsed(monkeypatch):
    """The names of the files that indexing reads."""
    names = []
    original = reading.read_files

    def read_files(listed, output):
        names.extend(one.name for one in listed)
        return original(listed, output)

    monkeypatch.setattr(reading, "read_files", read_files)
    return names
