"""Series of random edits, judged by the official UD validator and by slow, obvious invariants."""

import io
from dataclasses import replace
from random import Random

import pytest

from corpusgui import edits
from corpusgui.formats.base import Context
from corpusgui.formats.cabocha import Cabocha
from corpusgui.formats.conllu import Conllu
from corpusgui.formats.native import Native
from corpusgui.model import text
from corpusgui.model.layers import ROOT
from tests.model.support import parsed, sentences_in, walk, written

Validator = pytest.importorskip("udtools.validator").Validator

TOKEN_EDITS = ["split_token", "join_tokens", "insert_token", "delete_token"]
UD_EDITS = [*TOKEN_EDITS, "word", "space", "make_multiword", "dissolve_multiword", "set_multiword", "attach", "deprel"]
UD_EDITS += ["add_empty_node", "set_empty_node", "remove_empty_node", "set_enhanced", "remove_enhanced"]
CHUNK_EDITS = ["split_chunk", "join_chunks", "move_chunk_boundary", "attach_chunk"]

GAPPED = parsed(
    """
    1 Ann Ann PROPN _ _ 4 nsubj 4:nsubj _
    2-3 doesn't _ _ _ _ _ _ _ _
    2 does do AUX _ _ 4 aux 4:aux _
    3 n't not PART _ _ 4 advmod 4:advmod _
    4 sell sell VERB _ _ 0 root 0:root Cxn=Gap|CxnElt=4:Gap.Verb
    5 figs fig NOUN _ _ 4 obj 4:obj SpaceAfter=No
    6 , , PUNCT _ _ 8 punct 8.1:punct _
    7 nor nor CCONJ _ _ 8 cc 8.1:cc _
    8 Bob Bob PROPN _ _ 4 conj 8.1:nsubj CxnElt=4:Gap.Rest
    8.1 sell sell VERB _ _ _ _ 4:conj:nor CopyOf=4
    9 plums plum NOUN _ _ 8 orphan 8.1:obj SpaceAfter=No
    10 . . PUNCT _ _ 4 punct 4:punct _
    """,
    sent_id="gapped",
    text="Ann doesn't sell figs, nor Bob plums.",
)


@pytest.fixture(scope="module")
def validate():
    output = io.StringIO()
    validator = Validator(lang="ud", level=2, output=output)

    def run(sentence):
        start = output.tell()
        state = validator.validate_sentence(written(sentence).split("\n")[:-1])
        return "" if state.passed() else output.getvalue()[start:] or "failed"

    return run


def stays_valid_ud(validate, random, sentence, steps, kinds):
    assert not validate(sentence)
    for edit, before, after in walk(random, sentence, steps, kinds):
        story = f"{edit}\n{written(before)}{written(after)}"
        assert not validate(after), story
        assert not after.differences(Conllu().read([written(after).encode()], [Context()])[0]), story
        assert text.spelled(after).split() == after.metadata("text").split(), story


def test_the_validator_sees_a_second_root(validate):
    assert "multiple-roots" in validate(edits.set_head(GAPPED, 0, ROOT))


@pytest.mark.parametrize("seed", range(4))
def test_valid_ud_stays_valid(validate, seed):
    random = Random(seed)
    for _ in range(20):
        stays_valid_ud(validate, random, GAPPED, 10, UD_EDITS)


@pytest.mark.parametrize("name", ["English-PUD", "Hebrew-HTB", "Japanese-GSD"])
def test_real_treebanks_stay_valid(validate, corpora, name):
    random = Random(name)
    sentences = sentences_in(Conllu(), min((corpora / "conllu" / name).glob("*.conllu")))
    for sentence in random.sample(sentences, 25):
        stays_valid_ud(validate, random, sentence, 8, [*UD_EDITS, *CHUNK_EDITS, "add_chunk", "remove_chunk"])


def tree_faults(heads):
    """How many nodes have a head that is not there, or never reach the top, and how many roots there are."""
    lost = 0
    for node in range(len(heads)):
        for _ in range(len(heads) + 1):
            node = heads[node] if node is not None and 0 <= node < len(heads) else node
        lost += node not in (ROOT, None)
    return lost, heads.count(ROOT)


def check_ranges(sentence):
    size = len(sentence)
    assert {len(column) for column in sentence.columns.values()} == {size}
    for units in sentence.multiwords, *(layer.chunks for layer in sentence.chunks):
        edges = [0, *(edge for unit in units for edge in unit[:2]), size]
        assert edges == sorted(edges)
    assert all(own.end - own.start > 1 for own in sentence.multiwords)
    assert all(0 <= span.start < span.end <= size for span in sentence.spans)
    assert len({span.id for span in sentence.spans}) == len(sentence.spans)
    assert {link.source for link in sentence.links} <= {span.id for span in sentence.spans}
    leaves = [token for phrase in sentence.phrases for token in phrase.tokens]
    assert len(set(leaves)) == len(leaves)
    assert set(leaves) <= set(range(size))
    assert not tree_faults([ROOT if p.parent is None else p.parent for p in sentence.phrases])[0]


def check_whole(sentence):
    check_ranges(sentence)
    assert not sentence.has("head") or tree_faults(sentence.heads) == (0, 1)
    assert not sentence.metadata("text") or text.disagreement(sentence) is None
    for layer in sentence.chunks:
        assert not layer.has_arcs or tree_faults([chunk.head for chunk in layer.chunks]) == (0, 1)
        assert all(0 <= (own or 0) < chunk.end - chunk.start for chunk in layer.chunks for own in chunk[3:5])


@pytest.mark.parametrize("name", ["english.xml", "japanese.xml"])
def test_every_layer_stays_whole(sample, name):
    random = Random(name)
    for sentence in sentences_in(Native(), sample / name) * 4:
        for edit, before, after in walk(random, sentence, 20):
            try:
                check_whole(after)
            except AssertionError:
                pytest.fail(f"{edit}\n{before}\n{after}")


def is_nested(sentence):
    outer, inner = ({chunk.start for chunk in sentence.layer(name).chunks} for name in ("bunsetsu", "luw"))
    return outer <= inner


def test_bunsetsu_stay_a_tree_over_every_token(corpora):
    random = Random(1)
    sentences = sentences_in(Cabocha(), min((corpora / "japanese/GSD-CaboCha").glob("*.cabocha")))
    for sentence in random.sample(sentences[:120], 40):
        for edit, before, after in walk(random, sentence, 8, TOKEN_EDITS + CHUNK_EDITS[:3]):
            if edit[:1] == ["move_chunk_boundary"] and edit[2][1] == 0:  # It leaves the first tokens outside.
                break
            assert is_nested(after) or not is_nested(before), edit
            heads = [chunk.head for chunk in after.chunks[0].chunks]
            assert tree_faults(heads) == (0, 1), edit
            assert sum(chunk.end - chunk.start for chunk in after.chunks[0].chunks) == len(after), edit


def test_broken_trees_are_edited_and_get_no_more_roots():
    random = Random(2)
    for _ in range(250):
        heads = tuple(random.choice(["_", *map(str, range(13))]) for _ in GAPPED.words)
        broken = replace(GAPPED, columns={**GAPPED.columns, "head": heads})
        for edit, before, after in walk(random, broken, 3, TOKEN_EDITS):
            check_ranges(after)
            assert after.heads.count(ROOT) <= max(before.heads.count(ROOT), 1), (edit, before.heads, after.heads)
