import ctypes
import sys

import pytest
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from corpusgui.base import system
from corpusgui.cli.main import main
from corpusgui.gui.file_opener import FileOpener

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere Qt's wheel holds all that it needs")


def without(monkeypatch, *missing):
    def load(name):
        if name in missing:
            raise OSError(f"{name}: cannot open shared object file: No such file or directory")

    monkeypatch.setattr(ctypes, "CDLL", load)


@on_linux
def test_the_libraries_for_x11_are_named_before_qt_aborts(monkeypatch, capsys):
    without(monkeypatch, "libxcb-cursor.so.0", "libxkbcommon-x11.so.0")
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setenv("DISPLAY", "unused")
    assert main([]) == 2
    assert "apt install libxcb-cursor0 libxkbcommon-x11-0\n" in capsys.readouterr().err


@on_linux
def test_a_library_that_importing_needs_is_named(monkeypatch, capsys):
    without(monkeypatch, "libEGL.so.1")
    monkeypatch.setitem(sys.modules, "PySide6.QtWidgets", None)
    assert main([]) == 2
    assert "without libEGL.so.1. On Debian and Ubuntu, run: sudo apt install libegl1\n" in capsys.readouterr().err


def test_macos_opens_a_file_by_an_event(start, sample, monkeypatch):
    monkeypatch.setattr(system, "MACOS", True)
    annotator = start()
    opener = FileOpener(annotator.window)
    QApplication.sendEvent(QApplication.instance(), QFileOpenEvent(str(sample / "english.xml")))
    QApplication.instance().removeEventFilter(opener)
    annotator.settle()
    assert annotator.bench.desk.corpus.path.name == "english.xml"
