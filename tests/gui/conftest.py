import threading

import pytest

from corpusgui.gui.window import Window
from tests.gui.annotator import Annotator


@pytest.fixture
def start(qtbot):
    """Opens a window, on a corpus if one is given. No test may leave a thread behind."""
    windows, threads = [], threading.active_count()

    def open_window(path=None):
        window = Window()
        windows.append(window)
        window.resize(1360, 860)
        window.show()
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        annotator = Annotator(qtbot, window)
        if path:
            window.open(path)
            annotator.settle()
        return annotator

    yield open_window
    for window in windows:
        annotator = Annotator(qtbot, window)
        while window.isVisible() and not window.close():
            annotator.settle()
            if window.isVisible():
                annotator.answer("Keep for later")
        window.deleteLater()
    qtbot.wait(1)
    qtbot.waitUntil(lambda: threading.active_count() <= threads)


@pytest.fixture
def annotator(start, sample):
    return start(sample)
