"""Light and dark, and colours as people with each kind of colour blindness see them."""

from functools import partial

import numpy as np
import pytest
from PySide6.QtCore import QAbstractAnimation
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from corpusgui.gui import theme
from corpusgui.gui.cells import Cell

SIGHTS = {
    "usual": np.eye(3),
    "protan": [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]],
    "deutan": [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.011820, 0.042940, 0.968881]],
    "tritan": [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602], [0.004733, 0.691367, 0.303900]],
}
"""Machado, Oliveira and Fernandes's matrices for full severity, on linear RGB."""


def palette(is_dark):
    result = QPalette(QColor("#323232" if is_dark else "#efefef"))
    result.setColor(QPalette.ColorRole.Base, QColor("#242424" if is_dark else "white"))
    result.setColor(QPalette.ColorRole.Text, QColor("#f0f0f0" if is_dark else "black"))
    return result


def seen(colour, sight):
    rgb = np.array(colour.getRgbF()[:3])
    linear = np.clip(np.dot(SIGHTS[sight], np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)), 0, 1)
    return QColor.fromRgbF(
        *np.where(linear > 0.0031308, 1.055 * linear ** (1 / 2.4) - 0.055, 12.92 * linear).clip(0, 1)
    )


def distance(first, second):
    return np.linalg.norm(np.subtract(first.getRgb(), second.getRgb()))


@pytest.mark.parametrize("sight", SIGHTS)
@pytest.mark.parametrize("is_dark", [False, True])
def test_text_can_be_read_and_marks_told_apart(qapp, is_dark, sight):
    colours = theme.Colours(own := palette(is_dark))
    inks = [colours.ink, colours.quiet, colours.accent, colours.error, *map(colours.of_hue, range(0, 360, 5))]
    grounds = colours.paper, colours.band, colours.selected, own.window().color()
    least = min(theme.contrast(seen(ink, sight), seen(ground, sight)) for ink in inks for ground in grounds)
    assert least >= (theme.READABLE if sight == "usual" else 4)
    assert theme.contrast(seen(colours.ink, sight), seen(colours.hit, sight)) >= theme.READABLE
    for pair in (colours.accent, colours.error), (colours.hit, colours.paper), (colours.hit, colours.selected):
        assert distance(*(seen(colour, sight) for colour in pair)) > 30


def test_the_window_follows_a_change_to_dark(start, sample, qapp):
    def busy_window():
        user = start(sample)
        user.search('[pos="NOUN"]')
        user.go_to(0, 2)
        user.do("Ctrl+D|Ctrl+R|Ctrl+L")
        user.window.notice.say("A notice")
        return user

    def picture(user):
        user.settle()
        user.qtbot.waitUntil(user.window.progress.isHidden)
        fades = partial(user.window.findChildren, QAbstractAnimation)  # Some delete themselves when they end.
        user.qtbot.waitUntil(lambda: all(fade.state() == QAbstractAnimation.State.Stopped for fade in fades()))
        image = user.window.grab().toImage()
        user.press("Ctrl+Q")
        return image

    try:
        picture(busy_window())  # So that both windows list the same searches.
        user = busy_window()
        QApplication.setPalette(palette(True))
        changed = picture(user)
        assert changed.pixelColor(100, 400).lightness() < 60
        assert changed == picture(busy_window())
    finally:
        QApplication.setPalette(QPalette())


def test_the_layers_tell_a_screen_reader_what_is_selected(annotator):
    assert annotator.canvas.accessibleDescription().startswith(annotator.bench.desk.sentence.words[0])
    annotator.click_cell(Cell(2, "word"))
    annotator.press("Down", "Down")
    assert annotator.canvas.accessibleDescription() == "cat, lemma: cat"
