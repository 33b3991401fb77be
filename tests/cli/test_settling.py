"""Taking whole sentences that only one version has."""

import itertools
import re

import pytest

import corpusgui
from tests.assist.test_merging import SAMPLES, SET, A, B, C, conllu, edited
from tests.cli.test_comparing import diverged


@pytest.mark.parametrize("remover", [1, 2])
@pytest.mark.parametrize("name", ["c.cabocha", "knp", "tiger"])
def test_removing_against_changing_a_sentence_is_settled_either_way(tmp_path, name, remover):
    base, path = SAMPLES[name], tmp_path / name
    path.write_bytes(base)
    with corpusgui.open(path) as corpus:
        corpus.delete_sentence(0)
        corpus.save()
    versions = [base, *[edited(base, (0, SET, 0, "lemma", "kept"))] * 2]
    versions[remover] = path.read_bytes()
    assert diverged(tmp_path, {name: versions}).returncode == 1
    with corpusgui.open(path) as corpus:
        conflicts = corpusgui.merge_conflicts(corpus)
        for side in 0, 1, 0:
            for row in conflicts.rows:
                conflicts.take(row, side)
                assert conflicts.side(row) == side
            corpus.save()
            # KNP's tags may come back in another order.
            found, wanted = (re.findall(rb"<[^>]*>|[^<\n]+", own) for own in (path.read_bytes(), versions[1 + side]))
            assert sorted(found) == sorted(wanted) if name == "knp" else found == wanted


@pytest.mark.parametrize("order", [1, -1])
def test_a_sentence_at_the_edge_of_a_file_goes_into_that_file(tmp_path, order):
    changed = [own.replace("NOUN", "X") for own in (A, B)]
    versions = [[A], [B, C]], [["w one/X/0", changed[0], "x two/X/0"], ["y three/X/0", changed[1], C]]
    for side, files in enumerate(versions):
        (tmp_path / str(side)).mkdir()
        for number, sentences in enumerate(files):
            (tmp_path / f"{side}/{number}.conllu").write_bytes(conllu(*sentences))
    with corpusgui.open(tmp_path / "0") as corpus:
        comparison = corpusgui.compare(corpus, tmp_path / "1")
        for side in 1, 0, 1:
            for row in comparison.rows[::order]:
                comparison.take(row, side)
                corpus.undo()
                assert comparison.side(row) == 1 - side
                comparison.take(row, side)
            corpus.save()
            assert [(tmp_path / f"0/{n}.conllu").read_bytes() for n in "01"] == [conllu(*own) for own in versions[side]]


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))))
def test_neighbours_come_back_in_their_order_however_they_are_taken(tmp_path, order):
    whole = conllu(A, B, C, "d x/X/0")
    (tmp_path / "a.conllu").write_bytes(whole)
    (tmp_path / "b.conllu").write_bytes(conllu(A))
    with corpusgui.open(tmp_path / "a.conllu") as corpus:
        comparison = corpusgui.compare(corpus, tmp_path / "b.conllu")
        for side in 1, 0:
            for row in order:
                comparison.take(comparison.rows[row], side)
        corpus.save()
    assert (tmp_path / "a.conllu").read_bytes() == whole
