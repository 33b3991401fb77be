from collections import Counter
from itertools import count
from pathlib import Path

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from corpusgui.index.index import Index, Splice
from corpusgui.index.layout import Layout
from corpusgui.index.lexicon import Strings
from corpusgui.index.part import Part, PartBuilder
from corpusgui.index.segment import Segment, merge
from corpusgui.model.table import tabulate

sentence = st.lists(st.sampled_from(["a", "b", "猫", "𠮷", "_"]), min_size=1, max_size=4)


def part_of(sentences):
    builder = PartBuilder()
    for words in sentences:  # Only some sentences have `long`, so that columns come and go.
        builder.add(tabulate(["".join(words)], [""], [{"word": words} | ({"long": words} if len(words) > 2 else {})]))
    return builder.finish()


def changed(index, new, removed=(), added=(), ids=()):
    nothing, splice = np.empty(0, int), Splice(*(np.array(own, int) for own in (removed, added, ids)))
    return index.changed(np.array(list(new), int), [part_of(new.values())], nothing, index, nothing, splice)


@given(st.lists(sentence, min_size=1, max_size=9), st.data())
def test_any_edits_leave_the_index_equal_to_the_sentences(sentences, data):
    first = merge([part_of(sentences)])
    first.path = Path("on disk")
    index = Index([first], Layout.of([len(sentences)], [0], [0]))
    ids, fresh = list(range(len(sentences))), count(100)
    for _ in range(data.draw(st.integers(0, 5))):
        removed = data.draw(st.sets(st.integers(0, len(sentences) - 1), max_size=len(sentences) - 1))
        rows = [row for number, row in enumerate(zip(ids, sentences, strict=True)) if number not in removed]
        added = sorted(data.draw(st.sets(st.integers(0, len(rows)), max_size=3)))
        for number in added:
            rows.insert(number, (next(fresh), data.draw(sentence)))
        new = data.draw(st.dictionaries(st.integers(0, len(rows) - 1), sentence, min_size=1))
        ids, sentences = [id for id, _ in rows], [new.get(number, old) for number, (_, old) in enumerate(rows)]
        index = changed(index, {n: sentences[n] for n in {*new, *added}}, list(removed), added, [ids[n] for n in added])
        assert [index.number_of(id) for id in (*ids, 99)] == [*range(len(ids)), None]
        if data.draw(st.booleans()):
            index = index.folded(lambda segment: True)
    numbers = np.arange(len(sentences))
    assert [index.columns_of(number)["word"] for number in numbers] == sentences
    assert index.names(numbers) == list(map("".join, sentences))
    assert index.tokens == sum(map(len, sentences))
    counts = Counter()
    for number, segment in enumerate(index.segments):
        counts += Counter(
            dict(zip(segment.column("long").lexicon.values.all()[1:], index.counts(number, "long")[1:], strict=True))
        )
    assert counts == Counter(word if len(words) > 2 else "_" for words in sentences for word in words)


def test_many_edits_make_few_segments():
    index = Index([merge([part_of([["a"]] * 300)])], Layout.of([300], [0], [0]))
    for number in range(300):
        index = changed(index, {number: ["b"] * 100})
        assert len(index.segments) <= 6
    assert index.tokens == 30_000


def test_parts_and_segments_come_back_from_their_files(tmp_path):
    part_of([["b", "a", "b"], ["猫"]]).write(tmp_path / "part")
    with (tmp_path / "segment").open("wb") as file:
        merge([Part.read(tmp_path / "part"), part_of([["b"]])]).write(file)
    column = Segment.read(tmp_path / "segment").column("word")
    assert column.positions(np.array([column.lexicon.find("b")])).tolist() == [1, 3, 7]
    assert column.lexicon.values.take(column.at(np.arange(9))) == ["", "b", "a", "b", "", "猫", "", "b", ""]


@given(st.lists(st.text("ab猫", max_size=3)), st.text("ab猫", min_size=1, max_size=2), st.booleans(), st.booleans())
def test_containing(values, text, at_start, at_end):
    needle = "\0" * at_start + text + "\0" * at_end
    expected = [number for number, value in enumerate(values) if needle in f"\0{value}\0"]
    assert Strings.of(values).containing(needle).tolist() == expected
