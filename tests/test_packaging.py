"""What gets installed: the wheel, the desktop entry, and the rules for what the app may hold."""

import configparser
import os
import re
import shutil
import subprocess
import sys
import zipfile
from importlib import import_module, metadata

import pytest
from lxml import etree

from corpusgui.cli.desktop import FILE_TYPES
from corpusgui.cli.main import main
from corpusgui.formats import registry
from tests.corpus.support import REPOSITORY

EXTENSIONS = {extension for own in FILE_TYPES.values() for extension in own}
HOMES = {"corpusgui": "corpusgui", "resources": "corpusgui/resources", "docs": "corpusgui/resources/manual"}


def test_a_wheel_made_from_the_sdist_holds_everything_and_runs(tmp_path):
    source, wanted = tmp_path / "source", set()
    for folder, home in HOMES.items():
        copy = shutil.copytree(REPOSITORY / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__", ".*"))
        wanted |= {f"{home}/{path.relative_to(copy).as_posix()}" for path in copy.rglob("*") if path.is_file()}
    for name in "pyproject.toml", "README.md", "LICENSE", "MANIFEST.in":
        shutil.copy(REPOSITORY / name, source)
    built = subprocess.run([sys.executable, "-m", "build", source], cwd=tmp_path, capture_output=True, text=True)
    assert built.returncode == 0, built.stderr
    with zipfile.ZipFile(*source.glob("dist/*.whl")) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == wanted
        assert any(name.endswith("licenses/LICENSE") for name in wheel.namelist())
        wheel.extractall(site := tmp_path / "site")
    program = """
import corpusgui
from corpusgui.corpus.sample import sample_folder
from corpusgui.gui.manual_pages import search
print(corpusgui.open(sample_folder()).search('"cat"')[0].key, search(["ChaKi"])[0].page)
"""
    environment = os.environ | {"PYTHONPATH": str(site)}
    said = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, env=environment, text=True)
    assert said.startswith(f"cat {site}")


@pytest.mark.skipif(sys.platform != "linux", reason="The desktop entry is for Linux")
def test_the_desktop_entry_comes_and_goes(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "executable", "/my apps/100%/python")
    assert main(["desktop"]) == 0
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(tmp_path / "applications/corpusgui.desktop", "utf-8")
    assert entry["Desktop Entry"]["Exec"] == '"/my apps/100%%/python" -P -m corpusgui open %f'
    types = etree.parse(tmp_path / "mime/packages/corpusgui.xml")
    assert types.xpath("//@type[../*]") == entry["Desktop Entry"]["MimeType"].split(";")[:-1]
    assert set(types.xpath("//@pattern")) == {f"*.{extension}" for extension in EXTENSIONS}
    assert (tmp_path / "icons/hicolor/scalable/apps/corpusgui.svg").read_text().startswith("<svg")
    assert main(["desktop", "--remove"]) == 0
    assert not list(tmp_path.rglob("corpusgui.*"))


def test_every_system_gets_the_same_file_types():
    assert all(registry.by_extension(f"a.{extension}") for extension in EXTENSIONS)
    assert set(re.findall(r"\\\.(\w+)\\OpenWith", (REPOSITORY / "packaging/corpusgui.iss").read_text())) == EXTENSIONS


@pytest.fixture
def licences(monkeypatch):
    monkeypatch.syspath_prepend(REPOSITORY / "packaging")
    return import_module("licences")


def a_file_of(package):
    return str(next(file for file in metadata.files(package) if file.suffix == ".py").locate())


def test_licence_texts_are_gathered(licences, tmp_path):
    folder = licences.gather([a_file_of("tomlkit"), os.__file__], tmp_path, [])
    assert "Permission is hereby granted" in (folder / "tomlkit/LICENSE").read_text("utf-8")
    assert "Python Software Foundation" in (folder / "Python/LICENSE.txt").read_text("utf-8")


def test_the_build_stops_at_the_gpl_at_a_stranger_and_at_a_missing_text(licences, tmp_path, monkeypatch):
    with pytest.raises(SystemExit, match="udtools is under the GPL"):
        licences.gather([a_file_of("udtools")], tmp_path, [])
    (stranger := tmp_path / "stranger.py").touch()
    with pytest.raises(SystemExit, match="its licence is not known"):
        licences.gather([str(stranger)], tmp_path / "work", [])
    monkeypatch.setitem(licences._KNOWN, "LGPL-3", str(tmp_path / "absent"))
    with pytest.raises(SystemExit, match="LGPL-3 is missing"):
        licences.gather([a_file_of("shiboken6")], tmp_path, [])
