import conllu
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpusgui.base.errors import Malformed, NotStorable
from corpusgui.formats.base import Context, Format
from corpusgui.formats.conllu import Conllu
from corpusgui.model import edits, trees
from corpusgui.model.layers import Chunk, Document
from corpusgui.model.sentence import Sentence
from tests.formats.samples import ALL, BUNSETSU, CABOCHA, CONLLU, TEI
from tests.formats.support import changed_lines, documents, edited, pieces, sentences, written


def test_reads_ranges_empty_nodes_and_comments():
    [(document, [first, second])] = documents(CONLLU)
    assert document == Document("kitchen", "kitchen", (("genre", "note"),))
    assert first.words == ("Bees", "ca", "n't", "sleep", "in", "jars", ".")
    assert first.multiwords[0][:3] == (1, 3, "can't")
    assert (len(second), second.empty_nodes[0][:2]) == (2, (1, 1))
    assert ("a free remark", None) in second.meta


def test_bunsetsu_in_misc_are_chunks_with_derived_arcs():
    [sentence] = sentences(BUNSETSU)
    layer = sentence.layer("bunsetsu")
    assert layer.chunks == (Chunk(0, 2, "", 0, 1), Chunk(2, 3, "", 0))
    assert trees.chunk_arcs(sentence, layer) == [(1, "nsubj"), (-1, "root")]


@pytest.mark.parametrize("original", [CONLLU, BUNSETSU])
def test_native_and_back_gives_the_same_bytes(original):
    assert written("conllu", documents(written("xml", documents(original))[0])) == (original, set())


@pytest.mark.parametrize(
    ("name", "value", "ending"),
    [("deprel", "nmod", "4\tnmod\t4:nmod:in"), ("deprel", "obj", "4\tobj\t4:obj"), ("head", "1", "1\tobl\t1:obl:in")],
)
def test_deps_follow_the_arc(name, value, ending):
    [line] = changed_lines(CONLLU, edited(CONLLU, edits.set_attribute, 5, name, value)[0])
    assert line.endswith(f"\t{ending}\tSpaceAfter=No")


def test_the_text_follows_a_word():
    assert edited(CONLLU, edits.set_attribute, 0, "word", "Wasps")[0] == CONLLU.replace(b"Bees", b"Wasps")


def test_the_text_stays_when_a_word_inside_a_range_changes():
    assert edited(CONLLU, edits.set_attribute, 1, "word", "can")[0] == CONLLU.replace(b"\tca\t", b"\tcan\t")


@pytest.mark.parametrize(
    "edit", [(edits.set_attribute, 0, "reading", "トリ"), (edits.set_chunk_label, "bunsetsu", 0, "NP")]
)
def test_what_has_no_column_is_refused(edit):
    with pytest.raises(NotStorable, match="CoNLL-U has no place"):
        edited(BUNSETSU, *edit)


def test_comments_set_apart_belong_to_the_next_sentence():
    warnings = []
    data = b"# licence\n\n" + CONLLU + b"# sent_id = k3\n"
    assert len(pieces(data, warnings)[1]) == 2
    assert sentences(data)[0].meta[0] == ("licence", None)
    assert warnings == ["comments that no sentence follows are left out; is the file cut off?"]


@pytest.mark.parametrize("name", ALL)
def test_the_conllu_package_reads_exports(name):
    original = sentences(ALL[name])
    parsed = conllu.parse(written("conllu", documents(ALL[name]))[0].decode())
    words = [tuple(token["form"] for token in tokens if isinstance(token["id"], int)) for tokens in parsed]
    assert words == [sentence.words for sentence in original]


def test_chunk_arcs_become_token_arcs():
    tree = conllu.parse(written("conllu", documents(CABOCHA))[0].decode())[0].to_tree()
    assert (tree.token["form"], [child.token["form"] for child in tree.children]) == ("鳴く", ["鳥", "庭"])


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (TEI, "Rita va al port."),
        (TEI.replace(b'norm="el"', b'norm="el" join="right"'), "Rita va alport."),
        (TEI.replace(b'<s xml:id="a"', b'<s text="Rita va al port." xml:id="a"'), "Rita va al port."),
    ],
)
def test_joins_become_space_after(data, text):
    tokens = conllu.parse(written("conllu", documents(data))[0].decode())[0]
    shown = [token for token in tokens if token["id"] not in (3, 4)]
    assert "".join(token["form"] + " " * (not token["misc"]) for token in shown).strip() == text
    assert tokens.metadata["text"] == text


def test_a_blank_misc_is_exported_as_absent():
    data, dropped = written("conllu", [(Document(), [Sentence({"word": ("a",), "misc": (" ",)})])])
    assert (sentences(data), dropped) == ([Sentence({"word": ("a",)})], {"spaces at the end of MISC"})


comments = st.sampled_from(
    ["# sent_id = a", "#sent_id=b ", "# sent_id", "# sent_id x = c", "# sent_id\u3000=\u3000d", "# newdoc", "#", ""]
)
rows = st.tuples(
    st.sampled_from(["{n}"] * 12 + ["{n}-{n}", "0.1", "x"]),
    st.sampled_from(["NOUN"] * 4 + ["_"]),
    st.sampled_from(["0", "1", "_", "1000", "01", "0", "0", "0", "x"]),
    st.sampled_from(["_"] * 6 + ["A=b c", "A=b ", "BunsetuBILabel=B", "_\t", ""]),
)


@st.composite
def blocks(draw):
    lines = draw(st.lists(comments, max_size=3))
    for n, (name, tag, head, misc) in enumerate(draw(st.lists(rows, min_size=1, max_size=3)), 1):
        lines.append(f"{name.format(n=n)}\tw{n}\t_\t{tag}\tX\t_\t{head}\tdep\t_\t{misc}")
    ending = draw(st.sampled_from(["\n", "\r\n"]))
    return (draw(st.sampled_from(["", "\ufeff"])) + ending.join(lines) + draw(st.sampled_from(["", ending]))).encode()


@given(st.lists(blocks(), min_size=1, max_size=2))
def test_the_fast_table_is_the_general_one(batch):
    def outcome(table):
        try:
            return table(Conllu(), batch, [Context()] * len(batch))
        except Malformed as error:
            return error.args

    assert outcome(Conllu.table) == outcome(Format.table)
