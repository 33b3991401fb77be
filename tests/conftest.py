import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from corpusgui.corpus.sample import sample_folder

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Every test has a workspace of its own."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("CORPUSGUI_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def corpora():
    """The folder of outside corpora."""
    folder = os.environ.get("CORPUSGUI_TEST_CORPORA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("set CORPUSGUI_TEST_CORPORA to run the tests on outside corpora")
    return Path(folder).resolve()


@pytest.fixture
def copy_of(corpora, tmp_path):
    """Makes a writable copy of an outside corpus."""

    def copy(name):
        target = tmp_path / Path(name).name
        shutil.copytree(corpora / name, target, copy_function=shutil.copyfile)
        for folder, _, _ in os.walk(target):
            os.chmod(folder, 0o755)
        return target

    return copy


@pytest.fixture
def sample():
    return sample_folder()
