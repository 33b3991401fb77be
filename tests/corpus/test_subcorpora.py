import json

import pytest

import corpusgui
from corpusgui import CorpusError, Subcorpus, edits
from corpusgui.cli.main import main
from corpusgui.corpus.bookmarks import Search


@pytest.fixture
def folder(tmp_path):
    root = tmp_path / "corpus"
    for name, genre in ("news/a", "news"), ("news/b", "news"), ("newsy/c", "blog"):
        path = root / f"{name}.conllu"
        path.parent.mkdir(parents=True, exist_ok=True)
        sentences = (
            f"# sent_id = {path.stem}{n}\n# speaker = {speaker}\n1\tword\tword\tX" + "\t_" * 6 + "\n\n"
            for n, speaker in enumerate(["Ann", "Bo=b"], 1)
        )
        path.write_text(f"# newdoc id = doc-{path.stem}\n# meta::genre = {genre}\n" + "".join(sentences))
    (root / "id").mkdir()
    (root / "id/train.id").write_bytes(b"\xef\xbb\xbfa\r\n\r\ndoc-b\r\nc2\r\nlost\r\n")
    return root


@pytest.mark.parametrize(
    ("within", "ids"),
    [
        ("genre=blog", "c1 c2"),
        ("s_speaker=Bo=b", "a2 b2 c2"),
        ("sent_id=b2", "b2"),
        ("id=c1", "c1"),
        ("news", "a1 a2 b1 b2"),
        ("news/", "a1 a2 b1 b2"),
        ("news/b.conllu", "b1 b2"),
        ("id/train.id", "a1 a2 b1 b2 c2"),
        (["news", "speaker=Ann"], "a1 b1"),
        (Subcorpus("where", ("id=doc-a", "id=doc-c", "speaker=Ann")), "a1 c1"),
    ],
)
def test_every_search_can_be_limited(folder, within, ids):
    with corpusgui.open(folder) as corpus:
        corpus.edit(0, edits.set_attribute, 0, "lemma", "edited")
        for query, text in ("[]", False), ("pattern { W [] }", False), ("or", True):
            assert [hit.sentence for hit in corpus.search(query, within=within, text=text)] == ids.split()
        assert {row.document[-1] for row in corpus.search_documents("word", within=within)} == set(ids[::3])


@pytest.mark.parametrize(
    ("within", "cause"),
    [
        ("genre=" + "猫" * 200, "No sentence is in"),
        ("genra=news", "no metadata “genra”"),
        ("nowhere", "is not a subcorpus"),
    ],
)
def test_a_slip_is_refused(folder, within, cause):
    with corpusgui.open(folder) as corpus, pytest.raises(CorpusError, match=cause):
        corpus.search("[]", within=within)


def test_searching_within_hits_and_within_ranked_documents(folder):
    with corpusgui.open(folder) as corpus:
        assert [hit.sentence for hit in corpus.search("[]", within=corpus.search('[s_id="b.|c1"]'))] == [
            "b1",
            "b2",
            "c1",
        ]
        ranked = Subcorpus.of_documents(corpus.view.catalog, corpus.search_documents("genre:blog").numbers)
        corpus.bookmarks.set_subcorpus("blogs", ranked)
        (folder / "news/a.conllu").unlink()
        corpus.refresh()
        assert [hit.sentence for hit in corpus.search("[]", within="blogs")] == ["c1", "c2"]


def test_bookmarks_last_and_a_damaged_file_is_never_overwritten(folder):
    search = Search("猫", "text", ("fold_kana",), "news")
    with corpusgui.open(folder) as corpus:
        corpus.bookmarks.set_search("cats", search)
        for own in search, Search("[]"), search:
            corpus.bookmarks.remember(own)
    with corpusgui.open(folder) as corpus:
        assert (corpus.bookmarks.searches, corpus.bookmarks.recent) == ({"cats": search}, [search, Search("[]")])
        corpus.bookmarks.path.write_text("{")
        with pytest.raises(CorpusError, match="Cannot read"):
            corpus.bookmarks.remember(search)
        assert corpus.bookmarks.path.read_text() == "{"


def test_on_the_command_line(folder, capsys, tmp_path):
    def run(command, *arguments):
        assert main([command, str(folder), *map(str, arguments)]) == 0
        return capsys.readouterr()

    made = run("subcorpus", "train", folder / "id/train.id", "--format", "json")
    assert (json.loads(made.out)[0]["sentences"], made.err) == (5, "Not in the corpus: lost\n")
    assert run("search", "[]", "--in", "train", "--in", "genre=blog", "--count").out == "1\n"
    assert run("search", "[]", "--group", "doc_genre").out == "value\tcount\nnews\t4\nblog\t2\n"
    rows = json.loads(run("search", "pattern { W [] }", "--show", "s_speaker", "--sample", 2, "--format", "json").out)
    assert [(row["W.word"], row["s_speaker"] in ("Ann", "Bo=b")) for row in rows] == [("word", True)] * 2
    assert run("search", "O.D", "--text", "--regex", "--fold-case", "--count").out == "6\n"
    assert json.loads(run("documents", "word", "--in", "newsy", "--format", "json").out)[0]["document"] == "doc-c"
    run("replace", "[]", "upos=Y", "--in", "newsy")
    assert run("search", '[upos="Y"]', "--count").out == "2\n"
    run("export", tmp_path / "train.conllu", "--in", "train")
    assert (tmp_path / "train.conllu").read_text().count("sent_id") == 5
    run("subcorpus", "train", "--remove")
    assert main(["search", str(folder), "[]", "--in", "train"]) == 2
