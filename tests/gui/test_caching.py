import corpusgui
from corpusgui.gui.caching import CacheDialog


def test_seeing_and_clearing_the_cache(annotator, sample):
    corpusgui.open(sample / "english.xml").close()
    annotator.do(">Indexes on the disk")
    dialog = annotator.dialog(CacheDialog)
    assert annotator.column(dialog.list, 0) == [str(sample), str(sample / "english.xml")]
    annotator.click_row(dialog.list, 1)
    annotator.click(dialog.clear_chosen)
    assert annotator.column(dialog.list, 0) == [str(sample)]
    annotator.click(dialog.clear_all)
    assert annotator.column(dialog.list, 0) == corpusgui.cache_usage() == []
    dialog.reject()
    annotator.come_back()
    annotator.search('[pos="DET"]')
    assert annotator.bench.concordance.model.size == 14
