"""The window takes up the settings that earlier versions stored."""

import pytest

from corpusgui.gui.kwic import KEY
from tests.stored import moving


@pytest.mark.parametrize("name", ["journal-1", "journal-2", "journal-3"])
def test_the_recent_corpus_is_offered_and_opens_with_its_edits(start, tmp_path, home, name):
    moving.opened(name, tmp_path, home)
    user = start()
    user.click_row(user.window.welcome.recent, 0)
    assert "a.conllu" in user.bench.desk.corpus.unsaved


@pytest.mark.parametrize("name", ["journal-2", "journal-3"])
def test_the_search_the_place_the_zoom_and_the_keys_come_back(start, tmp_path, home, name):
    user = start(moving.opened(name, tmp_path, home))
    assert (user.hits(KEY), user.bench.desk.sentence.id, user.canvas.look.zoom) == (["crumbs"], "b2", 1.1)
    user.click_row(user.bench.concordance.table, 0, KEY)
    user.do('"P"')
    assert user.bench.desk.sentence.column("upos")[2] == "PROPN"
