import shutil
from contextlib import nullcontext

import psutil
import pytest

import corpusgui
from corpusgui import Cancelled, CorpusError, Progress
from corpusgui.corpus import indexing, reading
from tests.corpus.support import (
    CATS,
    DOGS,
    NEW,
    contents,
    freshly_indexed,
    indexed,
    python,
    sentence,
    tag,
    verbs,
    write,
)

DAMAGE = {
    "empty": lambda data: b"",
    "truncated": lambda data: data[: len(data) // 2],
    "garbage": lambda data: b"[" * 5000,
    "flipped": lambda data: data[:70] + bytes([data[70] ^ 1]) + data[71:],
}


def test_only_changed_files_are_read_again(folder, parsed):
    def read_by_opening():
        parsed.clear()
        with corpusgui.open(folder) as corpus:
            names = list(parsed)
            assert indexed(corpus) == freshly_indexed(folder)
        return names

    assert read_by_opening() == ["a.conllu", "b.conllu"]
    assert read_by_opening() == []
    write(folder / "b.conllu", NEW)
    assert read_by_opening() == ["b.conllu"]
    write(folder / "a" / "c.conllu", DOGS)
    write(folder / "b.conllu", NEW)
    assert read_by_opening() == ["a/c.conllu"]
    with corpusgui.open(folder) as corpus:
        tag(corpus, 1, "X")
        corpus.save()
    (folder / "b.conllu").unlink()
    assert read_by_opening() == []


@pytest.mark.parametrize("pattern", ["*.json", "*.catalog", "*.segment"])
@pytest.mark.parametrize("damage", [*DAMAGE, "deleted"])
def test_a_damaged_index_is_rebuilt(folder, home, parsed, pattern, damage):
    with corpusgui.open(folder) as corpus:
        tag(corpus, 1)
        expected = indexed(corpus)
    [path] = home.glob(f"cache/*/{pattern}")
    path.unlink() if damage == "deleted" else path.write_bytes(DAMAGE[damage](path.read_bytes()))
    with corpusgui.open(folder) as corpus:
        assert indexed(corpus) == expected
    assert parsed == ["a.conllu", "b.conllu"] * 2


@pytest.mark.parametrize("pattern", ["*.catalog", "*.segment"])
@pytest.mark.parametrize("damage", ["flipped", "empty"])
def test_an_index_that_is_damaged_while_open_is_rebuilt_before_a_search(corpus, home, pattern, damage):
    tag(corpus, 1)
    expected = indexed(corpus)
    [path] = home.glob(f"cache/*/{pattern}")
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    assert verbs(corpus) == [(1, "dig")]
    assert indexed(corpus) == expected


def test_deleting_the_cache_loses_nothing_even_while_it_is_open(folder, home):
    with corpusgui.open(folder) as corpus:
        tag(corpus, 0)
        shutil.rmtree(home / "cache")
        corpus.save()
        tag(corpus, 1)
        shutil.rmtree(home / "cache")
        write(folder / "c.conllu", NEW)
        corpus.refresh()
        expected = corpus.history(), indexed(corpus)
    shutil.rmtree(home / "cache")
    with corpusgui.open(folder) as corpus:
        assert (corpus.history(), indexed(corpus)) == expected
        assert (len(corpus), verbs(corpus)) == (6, [(0, "chase"), (1, "dig")])


def test_malformed_files_are_named_left_out_and_never_written(folder):
    write(folder / "aa.conllu", CATS.replace("a1", "c1"), "1\tchase\tonly three\n")
    write(folder / "c.xml", '<corpusgui version="1">\n<document>\n<sentence>\n<token word="chase"\n')
    write(folder / "README", "No corpus.\n")
    write(folder / ".hidden.conllu", CATS)
    write(folder / "a.conllu~", CATS)
    (folder / "loop.conllu").symlink_to("loop.conllu")
    before = contents(folder)
    for _ in range(2):
        with corpusgui.open(folder) as corpus:
            assert [(p.file, p.left_out) for p in corpus.problems] == [
                ("aa.conllu", True),
                ("c.xml", True),
                ("loop.conllu", True),
            ]
            assert (corpus.problems[0].line, corpus.skipped, len(corpus)) == (6, ["README"], 5)
            corpus.replace('"chase"', {"pos": "VERB"})
            corpus.save()
            with pytest.raises(CorpusError, match="own files"):
                corpus.export(folder / "aa.conllu")
    assert {name for name, data in contents(folder).items() if data != before[name]} == {"a.conllu", "b.conllu"}


def test_a_repeated_id_is_reported_at_its_second_use(folder):
    write(folder / "c.conllu", NEW, DOGS)
    with corpusgui.open(folder) as corpus:
        assert list(map(str, corpus.problems)) == ["c.conllu:6: the sentence id “a2” was already used in a.conllu"]
        assert len(corpus.search('"dig"')) == 2


@pytest.mark.parametrize(
    ("name", "words"), [("missing", "Cannot open"), ("loop", "Cannot open"), (".", "No sentences")]
)
def test_a_path_without_a_corpus_is_refused(tmp_path, name, words):
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(CorpusError, match=words):
        corpusgui.open(tmp_path / name)


def many(prefix):
    return [sentence(f"{prefix} word{n} follows", f"{prefix}{n}") for n in range(300)]


def workers():
    """loky keeps its trackers of resources for as long as Python runs."""
    running = [child for child in psutil.Process().children(recursive=True) if child.status() != psutil.STATUS_ZOMBIE]
    return [child for child in running if "LokyProcess" in " ".join(child.cmdline())]


@pytest.fixture
def in_parallel(monkeypatch):
    def switch():
        monkeypatch.setattr(indexing, "PARALLEL_FROM", 0)
        monkeypatch.setattr(indexing, "_JOB_BYTES", (2000, 2000))
        monkeypatch.setattr(indexing, "SEGMENT_TOKENS", 500)

    return switch


def test_workers_build_the_same_index_and_find_a_late_fault(folder, sample, in_parallel):
    shutil.copytree(sample, folder / "sample")
    write(folder / "large.conllu", *many("large"))
    write(folder / "faulty.conllu", *many("faulty"), "1\tbroken\n\n", NEW)
    (folder / "cut.xml").write_bytes((sample / "english.xml").read_bytes()[:-200])
    expected = freshly_indexed(folder)
    in_parallel()
    with corpusgui.open(folder) as corpus:
        assert indexed(corpus) == expected
        assert [problem.file for problem in corpus.problems] == ["cut.xml", "faulty.conllu"]
        assert corpus.problems[1].line == 1501
        assert corpus.sentence(304).id == "large299"
    assert workers() == []


@pytest.mark.parametrize("killing", [False, True])
def test_indexing_that_is_cancelled_or_loses_a_worker_leaves_no_index(folder, home, in_parallel, killing):
    write(folder / "large.conllu", *many("large"))
    in_parallel()
    seen = []

    def interrupt(step, share):
        if not seen and (running := workers()):
            seen.extend(running)
            running[0].kill() if killing else progress.cancel()

    progress = Progress(interrupt)
    with pytest.raises(CorpusError, match="stopped unexpectedly") if killing else pytest.raises(Cancelled):
        corpusgui.open(folder, progress)
    assert workers() == []
    assert {path.name for path in home.glob("cache/*/*")} <= {"lock", "root", "unfinished"}


@pytest.mark.parametrize("then", ["nothing", "a file changes", "a part is damaged"])
def test_an_interrupted_index_goes_on_from_where_it_stopped(folder, home, in_parallel, monkeypatch, then):
    write(folder / "large.conllu", *many("large"))
    in_parallel()
    monkeypatch.setattr(indexing.workers, "executor", lambda parallel: nullcontext(indexing.workers._Inline()))
    ran, finish, limit = [], reading._finish, 9

    def counted(builder, output, maps):
        if len(ran) == limit:
            raise KeyboardInterrupt
        ran.append(output)
        return finish(builder, output, maps)

    monkeypatch.setattr(reading, "_finish", counted)
    with pytest.raises(KeyboardInterrupt):
        corpusgui.open(folder)
    before, limit = set(ran), None
    ran.clear()
    if then == "a file changes":
        write(folder / "large.conllu", *many("other"))
    elif then == "a part is damaged":
        min(before).write_bytes(DAMAGE["flipped"](min(before).read_bytes()))
    with corpusgui.open(folder) as corpus:
        assert ran
        assert before & set(ran) == ({min(before)} if then == "a part is damaged" else set())
        assert not list(home.glob("cache/*/unfinished"))
        assert indexed(corpus) == freshly_indexed(folder)


def test_a_script_needs_no_main_guard(folder, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import sys, corpusgui\n"
        "from corpusgui.corpus import indexing\n"
        "indexing.PARALLEL_FROM = 0\n"
        "print('started')\n"
        "print(len(corpusgui.open(sys.argv[1])))\n"
    )
    assert python(script, folder).communicate() == ("started\n5\n", "")
