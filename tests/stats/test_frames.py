"""Case frames from case markers, from bunsetsu and from annotated links."""

import shutil
from collections import Counter

import pytest

import corpusgui
from corpusgui import edits, stats
from tests.stats.counting import assert_rows_open_their_counts

KNP = """# S-ID:d-1
* 2D
+ 2D
猫 ねこ 猫 名詞 6 普通名詞 1 * 0 * 0 NIL
は は は 助詞 9 副助詞 2 * 0 * 0 NIL
* 2D
+ 2D
庭 にわ 庭 名詞 6 普通名詞 1 * 0 * 0 NIL
で で で 助詞 9 格助詞 1 * 0 * 0 NIL
も も も 助詞 9 副助詞 2 * 0 * 0 NIL
、 、 、 特殊 1 読点 2 * 0 * 0 NIL
* -1D
+ -1D <rel type="ガ" target="猫" sid="d-1" id="0"/><rel type="デ" target="庭" sid="d-1" id="1"/>
運動 うんどう 運動 名詞 6 サ変名詞 2 * 0 * 0 NIL
する する する 動詞 2 * 0 サ変動詞 16 基本形 2 NIL
。 。 。 特殊 1 句点 1 * 0 * 0 NIL
EOS
# S-ID:d-2
* -1D
+ -1D <rel type="ガ" target="猫" sid="d-1" id="0"/><rel type="ト" target="著者"/>\
<rel type="=" target="運動" sid="d-1" id="2"/>
運動 うんどう 運動 名詞 6 サ変名詞 2 * 0 * 0 NIL
した した する 動詞 2 * 0 サ変動詞 16 タ形 10 NIL
EOS
"""


def test_links_and_bunsetsu(tmp_path):
    (tmp_path / "d.knp").write_text(KNP, encoding="utf-8")
    with corpusgui.open(tmp_path) as corpus:
        assert [(row["frame"], row["fillers"]) for row in stats.frames(corpus, "運動").records()] == [
            ("ガ デ", "ガ: 猫 1;  デ: 庭 1"),
            ("ガ ト", "ガ: 猫 1;  ト: 著者 1"),
        ]
        assert set(stats.frames(corpus, "運動", source="arcs").column("fillers")) == {"", "は: 猫 1;  で: 庭 1"}
        assert not stats.frames(corpus, "する")
        assert [row[:3] for row in stats.sketch(corpus, "庭")] == [("で of", "運動", 1)]
        corpus.edit(0, edits.set_attributes, 0, {"lemma": "ネコ"})
        table = stats.frame_fillers(corpus, "運動", by_frame=False)
        assert table[0] == {"slot": "ガ", "lemma": "ネコ", "count": 2}
        assert [(hit.key, hit.nodes["filler"]) for hit in table.hits(0)] == [("運動", range(1)), ("運動", range(1))]


def test_a_case_marker_refines_the_relation(tmp_path):
    words = "left 0 root|Because 4 case|of 2 fixed|rain 1 obl|out 7 case|of 7 case|town 1 obl|then 1 advmod"
    cells = enumerate(map(str.split, words.split("|")), 1)
    lines = [f"{n}\t{word}\t_\tX\t_\t_\t{head}\t{relation}\t_\t_\n" for n, (word, head, relation) in cells]
    (tmp_path / "a.conllu").write_text("".join(lines) + "\n")
    with corpusgui.open(tmp_path) as corpus:
        assert stats.frames(corpus, "left").column("frame") == ["obl:because_of obl:out_of"]
        assert stats.frames(corpus, "left", relations=["advmod"]).column("fillers") == ["advmod: then 1"]
        assert "does not occur" in stats.frames(corpus, "right").note


@pytest.mark.parametrize(
    ("name", "lemma", "frame"),
    [("japanese/GSD-CaboCha", "行う", "を"), ("conllu/Japanese-GSD", "行う", "obj:を")],
)
def test_real_corpora(copy_of, name, lemma, frame):
    with corpusgui.open(copy_of(name)) as corpus:
        before = stats.frames(corpus, lemma)
        assert before[0]["frame"] == frame
        hit = before.hits(0)[0]
        corpus.edit(hit.number, edits.set_attributes, hit.start, {"lemma": "別"})
        assert stats.frames(corpus, lemma)[0]["count"] == before[0]["count"] - 1
        for tool in stats.frames, stats.frame_fillers, stats.sketch, stats.similar:
            assert_rows_open_their_counts(tool(corpus, lemma), 8)


def test_every_annotated_link_is_in_a_slot(corpora, tmp_path):
    for path in sorted((corpora / "japanese/Wikipedia-KNP").rglob("*.knp"))[::100]:
        shutil.copy(path, tmp_path)
    with corpusgui.open(tmp_path) as corpus:
        labels = Counter(link.label for sentence in corpus.sentences() for link in sentence.links)
        table = stats.frame_fillers(corpus, corpus.search("[]"), by_frame=False)
        for slot in "ガ", "ヲ", "ニ":
            assert table.filtered(f"slot={slot}").total == labels[slot] > 0
        assert "_" not in table.column("lemma")
        assert_rows_open_their_counts(table)
