import json

import pytest
from filelock import FileLock

import corpusgui
from corpusgui.base.wording import megabytes
from corpusgui.cli.main import main
from tests.corpus.support import indexed, tag, two_files


@pytest.fixture
def both(folder, tmp_path):
    other = two_files(tmp_path / "other")
    for path in folder, other:
        with corpusgui.open(path) as corpus:
            corpus.search_documents("dig")
    return folder, other


def test_the_usage_is_all_that_is_on_the_disk(both, home):
    usages = corpusgui.cache_usage()
    assert {usage.corpus for usage in usages} == set(map(str, both))
    stored = [path for path in home.glob("cache/**/*") if path.is_file() and path.name != "root"]
    assert sum(usage.bytes for usage in usages) == sum(path.stat().st_size for path in stored) > 0


def test_clearing_one_corpus_leaves_the_other_and_every_edit(both, parsed):
    folder, other = both
    with corpusgui.open(folder) as corpus:
        tag(corpus, 1)
        expected = corpus.history(), indexed(corpus)
        [usage] = corpusgui.cache_usage(folder)
        assert corpusgui.clear_cache(folder) == usage.bytes
        assert [usage.corpus for usage in corpusgui.cache_usage()] == [str(other)]
        assert len(corpus.search_documents("dig")) == len(corpus.search("dig", text=True)) == 1
    parsed.clear()
    with corpusgui.open(folder) as corpus:
        assert (corpus.history(), indexed(corpus)) == expected
    assert parsed == ["a.conllu", "b.conllu"]


def test_clearing_leaves_what_is_not_ours_and_an_index_that_is_being_written(both, home):
    stranger = home / "cache" / "thesis.txt"
    stranger.write_text("mine")
    busy = next(path for path in corpusgui.cache_usage(both[0])[0].paths if "-" not in path.name)
    with FileLock(busy / "lock"):
        corpusgui.clear_cache()
    assert [usage.corpus for usage in corpusgui.cache_usage()] == [str(both[0])]
    assert stranger.read_text() == "mine"


def test_the_command(both, capsys):
    [usage] = corpusgui.cache_usage(both[0])
    assert main(["cache", str(both[0]), "--clear"]) == 0
    assert capsys.readouterr().err == f"Freed {megabytes(usage.bytes)}.\n"
    assert main(["cache", "--format", "json"]) == 0
    assert [row["corpus"] for row in json.loads(capsys.readouterr().out)] == [str(both[1])]
