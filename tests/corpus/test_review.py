from datetime import date, timedelta

import pytest

import corpusgui
from corpusgui import edits
from corpusgui.corpus import review
from tests.corpus.support import tag, write
from tests.corpus.test_batch import CHUNKS


def told(corpus):
    return [str(found) for own in corpus.unsaved_versions() for found in review.alterations(own)]


def test_what_only_moved_with_a_split_is_left_out(corpus):
    corpus.edit(0, edits.set_head, 2, 1)
    corpus.save()
    corpus.edit(0, edits.split_token, 0, 3)
    tag(corpus, 0, token=2)
    assert told(corpus) == ["tokens cats → cat + s", "chase: upos NOUN → VERB"]


def test_metadata_notes_and_whole_sentences(corpus):
    corpus.edit(0, edits.set_metadata, "genre", "tale")
    corpus.set_note(0, "odd")
    corpus.delete_sentence(1)
    assert sorted(told(corpus)) == ["genre _ → tale", "note _ → odd", "sentence dogs dig holes → _"]


@pytest.mark.parametrize(
    ("edit", "arguments", "expected"),
    [
        (edits.set_chunk_head, ("bunsetsu", 0, 2), "猫が: arc D to 魚を → D to 食べる"),
        (edits.join_chunks, ("bunsetsu", 0), "猫が: bunsetsu chunk score=0.0 → _"),
        (edits.add_span, (0, 1, "PET"), "猫: span _ → PET"),
        (edits.link_tokens, ((4, 5), (0, 1), "ガ"), "食べる: link _ → ガ to 猫"),
    ],
)
def test_the_other_layers(tmp_path, edit, arguments, expected):
    write(tmp_path / "a.cabocha", CHUNKS)
    with corpusgui.open(tmp_path) as corpus:
        corpus.edit(0, edit, *arguments)
        assert expected in told(corpus)


def test_choosing_changes(corpus):
    tag(corpus, 0), tag(corpus, 3, "ADJ")
    second, first = entries = corpus.history()
    today = first.time.astimezone().date()
    assert review.chosen(entries, "verb CHASE") == review.chosen(entries, file="A.conllu") == [first]
    assert review.chosen(entries, author=first.author.upper(), since=today, until=date.max) == [second, first]
    assert review.chosen(entries, until=today - timedelta(1)) == review.chosen(entries, author="\0") == []
