from dataclasses import replace
from itertools import accumulate, pairwise

from hypothesis import given
from hypothesis import strategies as st

from corpusgui.assist import reanalysis
from corpusgui.model import text, trees
from corpusgui.model.alignment import Alignment, align
from corpusgui.model.layers import ROOT, Chunk, ChunkLayer, Multiword
from corpusgui.model.sentence import Sentence
from tests.assist.support import words

WORDS = st.lists(st.text("ab", min_size=1, max_size=3), max_size=7)


def groups(left, right):
    left, right = left.split(), right.split()
    return [(" ".join(left[a.start : a.stop]), " ".join(right[b.start : b.stop])) for a, b in align(left, right)]


def test_words_are_grouped_by_their_characters():
    assert groups("東京 都 に 行った", "東 京都 に 行っ た") == [
        ("東京 都", "東 京都"),
        ("に", "に"),
        ("行った", "行っ た"),
    ]
    assert groups("the colour of x it", "the color of it") == [
        ("the", "the"),
        ("colour", "color"),
        ("of", "of"),
        ("x", ""),
        ("it", "it"),
    ]
    assert [tuple(map(len, pair)) for pair in align(["New York", "　", "x"], ["New", "York", "x"])] == [
        (1, 2),
        (1, 0),
        (1, 1),
    ]


@given(WORDS, WORDS)
def test_the_pairs_cover_both_sides_in_order(left, right):
    pairs = align(left, right)
    assert [token for own, _ in pairs for token in own] == list(range(len(left)))
    assert [token for _, other in pairs for token in other] == list(range(len(right)))


@st.composite
def analyses(draw, raw, chunk_arcs):
    def runs(size, forced=()):
        return list(pairwise(sorted({0, size, *forced, *draw(st.sets(st.integers(0, size)))})))

    def tree(size):
        order = draw(st.permutations(range(size)))
        heads = {node: draw(st.sampled_from(order[:n])) if n else ROOT for n, node in enumerate(order)}
        return [heads[node] for node in range(size)]

    tokens = [raw[a:b].strip() for a, b in runs(len(raw)) if raw[a:b].strip()]
    columns = {"word": tokens, "xpos": [draw(st.sampled_from("NV")) for _ in tokens]}
    chunks = [Chunk(a, b) for a, b in runs(len(tokens))]
    if chunk_arcs:
        chunks = [own._replace(head=head, relation="D") for own, head in zip(chunks, tree(len(chunks)), strict=True)]
    else:
        heads = tree(len(tokens))
        columns["head"] = [str(head + 1) for head in heads]
        columns["deprel"] = ["root" if head == ROOT else draw(st.sampled_from(["obj", "det"])) for head in heads]
    layer = ChunkLayer("bunsetsu", tuple(chunks))
    return Sentence({name: tuple(values) for name, values in columns.items()}, (("text", raw),), (layer,))


@given(st.data(), st.sampled_from(["猫が魚を食べた", "猫猫猫猫", "ab cd e"]), st.booleans())
def test_accepting_everything_gives_the_analysis_and_keeps_the_text(data, raw, chunk_arcs):
    own, other = (data.draw(analyses(raw, chunk_arcs)) for _ in range(2))
    edges = [set(accumulate(len(word.replace(" ", "")) for word in side.words)) for side in (own, other)]
    assert len(Alignment(own, other).pairs) == len(edges[0] & edges[1])
    for suggestion in reanalysis.suggestions(own, other):
        assert suggestion.edit(own) != own
    result = reanalysis.accepted(own, other)
    assert not result.differences(other) - {"chunks", "misc"}
    [mine], [theirs] = result.chunks, other.chunks
    assert [chunk[:2] for chunk in mine.chunks] == [chunk[:2] for chunk in theirs.chunks]
    assert trees.chunk_arcs(result, mine) == trees.chunk_arcs(other, theirs)


def test_one_suggestion_changes_only_its_own_part():
    own = words("Dogs can not bark", upos="VERB AUX PART VERB", head="4 4 4 0", deprel="obj aux advmod root")
    other = words("Dogs cannot bark", upos="NOUN AUX VERB", head="3 3 0", deprel="nsubj aux root", ne="O O O")
    tokens, tag, head = reanalysis.suggestions(own, other)
    assert tokens.key == ("Tokens", "can not", "can | not", "cannot")
    assert tag.key == ("Tags", "Dogs", "upos VERB", "upos NOUN") and tag.edit(own).differences(own) == {"upos"}
    assert head.key[2:] == ("obj → bark (4)", "nsubj → bark (4)") and head.edit(own).differences(own) == {"deprel"}


def test_a_dictionary_neither_fills_unused_columns_nor_erases_what_it_does_not_know():
    own = words("50 行き", xpos="数 動詞", lemma="五十 行く", cform="_ 連用形", reading="_ _")
    other = words("50 行き", xpos="数 名詞", lemma="_ 行き", cform="_ _", reading="_ イキ")
    [only] = reanalysis.suggestions(own, other)
    assert only.edit(own) == words("50 行き", xpos="数 名詞", lemma="五十 行き")


def test_what_cannot_be_stored_is_passed_over():
    own, other = words("ab c", xpos="N N"), words("a b c", xpos="V V V")
    assert reanalysis.accepted(own, other, lambda after: len(after) == 2) == words("ab c", xpos="N V")


def test_multiwords_are_made_and_unmade():
    plain = replace(words("학교에 갔어요", xpos="N V"), meta=(("text", "학교에 갔어요"),))
    parts = replace(words("학교 에 가 었 어요", xpos="N J V E E"), meta=plain.meta, multiwords=(Multiword(2, 4, "갔"),))
    assert text.spelled(parts) == "학교에 갔어요"
    assert reanalysis.accepted(plain, parts) == parts
    assert reanalysis.accepted(parts, plain) == plain
