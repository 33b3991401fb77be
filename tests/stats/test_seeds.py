import json
import math

import pytest

import corpusgui
from corpusgui.cli.main import main
from corpusgui.corpus.labelling import label_spans
from corpusgui.stats.seeds import grow

TEXTS = [
    "we fly to Oslo today",
    "we fly to New York today",
    "we fly to San Jose today",
    "we fly to Lima",
    "Lima is cold",
    "San Jose is warm",
    "Quito is warm",
    "Oslo is far from New York",
    "the New York Times is late",
    "we talk to Ann",
    "we fly to work today",
    "Bob sleeps",
]


def places(folder, extension="xml"):
    """A capital makes a name, and the first word is the head of all."""
    line = "{}\t{}\t{}\t{}\t_\t_\t{}\tdep\t_\t_\n".format
    blocks = (
        "".join(line(n, w, w, "PROPN" if w.istitle() else "X", int(n > 1)) for n, w in enumerate(text.split(), 1))
        for text in TEXTS
    )
    (folder / "a.conllu").write_text("\n".join(blocks) + "\n")
    if extension != "conllu":
        with corpusgui.open(folder / "a.conllu") as corpus:
            corpus.export(folder / f"a.{extension}")
    return folder / f"a.{extension}"


@pytest.fixture
def corpus(tmp_path):
    with corpusgui.open(places(tmp_path)) as corpus:
        yield corpus


def keys(hits):
    return [hit.key for hit in hits]


def test_shared_contexts_find_whole_names(corpus):
    growth = grow(corpus, ["Oslo", " New  York ", "Atlantis"])
    assert list(growth.listed) == [("Oslo", 2), ("New York", 3), ("Atlantis", 0)]
    assert "Atlantis" in growth.candidates.note
    assert growth.candidates.strings("item")[:2] == ["San Jose", "Lima"]
    assert not {"work", "Bob", "York", "Oslo", "Quito"} & set(growth.candidates.strings("item"))
    contexts = {row["context"]: row for row in growth.contexts.records()}
    assert contexts["fly to ___"] == {
        "context": "fly to ___",
        "score": pytest.approx(2 / 4 * math.log2(3)),
        "items": 2,
        "candidates": 2,
        "count": 4,
        "listed": 2,
    }
    assert "we –dep→ ___" in contexts
    assert "___ is" not in contexts
    ann = growth.candidates.filtered("item=Ann")[0]
    assert ann["score"] == pytest.approx(contexts["to ___"]["score"] + contexts["we –dep→ ___"]["score"])


def test_every_row_opens_what_it_counted(corpus):
    growth = grow(corpus, ["Oslo", "New York", "Lima"])
    for table in growth:
        for row, record in enumerate(table.records()):
            for column in table.counted:
                hits = table.hits(row, column=column)
                assert len(hits) == record[column] > 0
                assert "item" not in record or set(keys(hits)) == {record["item"]}
    assert keys(growth.contexts.filtered("context=fly.to.___").hits(0)) == ["Oslo", "New York", "San Jose", "Lima"]


def test_rounds_edits_and_parts(corpus):
    offered = grow(corpus, ["Oslo", "New York", "Lima"], rejected=["Ann"]).candidates.strings("item")
    assert set(offered) == {"San Jose", "Quito", "New York Times"}
    corpus.replace('"Quito"', {"word": "Cusco"})
    assert "Cusco" in grow(corpus, ["Oslo", "Lima"]).candidates.strings("item")
    assert grow(corpus, "Oslo", within=corpus.search('"warm" | "far"')).candidates.strings("item") == [
        "Cusco",
        "San Jose",
    ]
    assert not grow(corpus, "Bob").candidates
    for seeds, cause in ([" "], "Give a few"), (["oslo"], "case counts"), (["x" * 201], "at most"):
        with pytest.raises(corpusgui.CorpusError, match=cause):
            grow(corpus, seeds)


def test_unspaced_text_without_tags(tmp_path):
    texts = ["東京 都 に 住む", "大阪 府 に 住む", "京都 府 に 住む", "東 京都 に 行く", "猫"]
    blocks = ("".join(f"{n}\t{w}" + "\t_" * 8 + "\n" for n, w in enumerate(text.split(), 1)) for text in texts)
    (tmp_path / "a.conllu").write_text("\n".join(blocks) + "\n", "utf-8")
    with corpusgui.open(tmp_path) as corpus:
        growth = grow(corpus, ["東京都", "大阪 府"])
        assert (growth.listed.column("count"), growth.candidates.strings("item")) == ([2, 1], ["京都府"])
        assert len(grow(corpus, "猫").contexts) == 0


def test_labelling_is_one_step_and_adds_nothing_twice(corpus):
    hits = grow(corpus, ["Oslo", "New York", "York"]).hits()
    assert label_spans(corpus, hits, "PLACE", dry_run=True).added == 5
    assert not corpus.unsaved
    assert label_spans(corpus, hits, "PLACE")[:3] == (5, 0, 0)
    assert keys(corpus.search('<span label="PLACE"/>')) == ["Oslo", "New York", "Oslo", "New York", "New York"]
    assert label_spans(corpus, grow(corpus, ["York", "Lima"]).hits(), "PLACE")[:3] == (2, 3, 0)
    corpus.undo()
    corpus.undo()
    assert not corpus.unsaved
    with pytest.raises(corpusgui.Refused, match="label"):
        label_spans(corpus, hits, " ")


def test_a_format_without_spans_says_so(tmp_path):
    places(tmp_path)
    with corpusgui.open(tmp_path) as corpus:
        hits = grow(corpus, "Oslo").hits()
        with pytest.raises(corpusgui.NotStorable, match=r"Nothing was labelled.*CoNLL-U has no place.*spans"):
            label_spans(corpus, hits, "PLACE")
        assert not corpus.unsaved
        assert "Added 2 spans. 2 skipped. CoNLL-U" in label_spans(corpus, hits, "P", skip_refused=True).describe()


@pytest.mark.parametrize("extension", ["xml", "vrt", "cabocha"])
def test_the_command(tmp_path, capsys, extension):
    path = places(tmp_path, extension)
    before, command = path.read_bytes(), ["grow", str(path), "Oslo", "New York", "--format", "json"]
    assert main([*command, "--reject", "San Jose"]) == 0
    assert json.loads(capsys.readouterr().out)[0]["item"] == "Lima"
    assert main([*command, "--label", "place", "--dry-run"]) == 0
    assert path.read_bytes() == before
    assert main([*command, "--label", "place"]) == 0
    assert "Added 5 spans." in capsys.readouterr().err
    with corpusgui.open(path) as corpus:
        assert len(corpus.search('<span label="place"/>')) == 5
    assert main(["undo", str(path)]) == 0
    assert path.read_bytes() == before
    assert main(["grow", str(tmp_path / "a.conllu"), "Oslo", "--label", "place"]) == 2
    assert "native XML" in capsys.readouterr().err
