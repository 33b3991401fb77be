import json
import random
import shlex
import shutil
from collections import Counter
from unittest import mock

import numpy as np
import pytest

import corpusgui
from corpusgui import Cancelled, CorpusError, Progress, ReviewQueue, Suggestion, edits, suspects
from corpusgui.assist.suspects import guidelines
from corpusgui.assist.suspects.model import Tally, keys_of
from corpusgui.cli.main import main
from tests.assist import regular
from tests.cli.test_manual import examples
from tests.corpus.support import git

COLUMNS = {"lemma": 1, "upos": 2, "xpos": 3, "feats": 4, "Count": 4, "head": 5, "deprel": 6}
RELATIONS = {"sign": "case", "doer": "nsubj", "done": "obj", "trait": "amod", "top": "root"}


@pytest.fixture
def corpus(tmp_path):
    with corpusgui.open(regular.mistagged(tmp_path / "corpus")) as opened:
        yield opened


def places(found):
    return sorted(own.number for own in found if own.score > 0.5)


def test_tallies_agree_with_counting_by_hand():
    chance = random.Random(1)
    rows = [(chance.randrange(9), chance.randrange(9), chance.randrange(1, 5)) for _ in range(400)]
    one, other, labels = np.array(rows, np.uint8).T
    keys, counted = keys_of([one, other]), Counter(rows)
    counts, totals = Tally(keys, labels).counts(keys, np.tile(np.arange(1, 5, dtype=np.uint8), (400, 1)))
    assert counts.tolist() == [[counted[a, b, label] for label in range(1, 5)] for a, b, _ in rows]
    assert totals.tolist() == counts.sum(axis=1).tolist()
    for (a, b, own), [best] in zip(rows, Tally(keys, labels).commonest(keys, labels, 1).tolist(), strict=True):
        assert counted[a, b, best] == max(counted[a, b, label] for label in range(1, 5) if label != own)


@pytest.mark.parametrize(
    ("attribute", "word", "wrong"),
    [
        ("upos", "mako", "ACT"),
        ("xpos", "mako", "a"),
        ("lemma", "makos", "makos"),
        ("feats", "makos", "Count=One"),
        ("Count", "makos", "Count=One"),
        ("deprel", "ga", "trait"),
        ("head", "ga", None),
    ],
)
def test_an_error_comes_first_and_accepting_puts_it_right(tmp_path, attribute, word, wrong):
    rows = regular.sentences()
    clean = (regular.write(tmp_path / "clean", rows) / "text.conllu").read_bytes()
    number = next(n for n, own in enumerate(rows) if n > 5 and any(row[0].startswith(word) for row in own))
    token = regular.token_of(rows[number], word)
    rows[number][token][COLUMNS[attribute]] = wrong or str(len(rows[number]))
    with corpusgui.open(regular.write(tmp_path / "corpus", rows)) as corpus:
        first = suspects(corpus, attribute)[0]
        assert first[:3] == (number, token, attribute)
        assert word in first.reason
        assert not corpus.unsaved
        shown = [corpus.sentence(n).column("word" if attribute == "head" else attribute)[t] for n, t in first.examples]
        assert shown[0] == (word if attribute == "head" else first.proposed)
        assert ReviewQueue(corpus, [first]).accept([0]) == ([0], {})
        corpus.save()
    assert (tmp_path / "corpus/text.conllu").read_bytes() == clean


def test_a_regular_corpus_has_no_likely_errors(tmp_path):
    with corpusgui.open(regular.write(tmp_path, regular.sentences())) as corpus:
        assert places(suspects(corpus)) == []


@pytest.mark.parametrize(("place", "wrong"), [(0, "B-VP"), (1, "B-NP"), (1, "O"), (-1, "I-NP"), (-1, "O")])
def test_chunk_boundaries_and_labels(tmp_path, place, wrong):
    def text(rows):
        return "".join("".join(" ".join(row) + "\n" for row in own) + "\n" for own in rows)

    rows = [
        [
            [row[0], row[3], "B-VP" if row[3] == "a" else "I-NP" if n and own[n - 1][3] != "l" else "B-NP"]
            for n, row in enumerate(own)
        ]
        for own in regular.sentences()
    ]
    clean, own = text(rows), next(own for own in rows if own[0][1] == "t")
    own[place][2] = wrong
    own[1][2] = "I-VP" if place == 0 else own[1][2]
    (tmp_path / "chunks.iob").write_text(text(rows))
    with corpusgui.open(tmp_path) as corpus:
        ReviewQueue(corpus, suspects(corpus, "chunk", 1)).accept([0])
        corpus.save()
    assert (tmp_path / "chunks.iob").read_text() == clean


def test_the_command_lists_rows(corpus, capsys):
    assert not main(["suspects", str(corpus.path), "--attribute", "upos", "--top", "4", "--format", "json"])
    rows = json.loads(capsys.readouterr().out)
    assert sorted(row["sentence"] for row in rows) == ["s10", "s20", "s30", "s40"]
    assert [row["score"] for row in rows] == sorted((row["score"] for row in rows), reverse=True)
    for row in rows:
        assert corpus.sentence(int(row["sentence"][1:])).words[row["token"] - 1] in ("ga", "wo")
        assert (row["current"], row["proposed"]) == ("QUAL", "LINK")
        assert "A word (with the xpos l) is LINK 296 times, and QUAL 3 times." in row["reason"]


@pytest.mark.parametrize(
    ("arguments", "message"), [(["upso"], "upos"), (["word"], "text itself"), (["upos", 0], "at least 1")]
)
def test_bad_requests_are_explained(corpus, arguments, message):
    with pytest.raises(CorpusError, match=message):
        suspects(corpus, *arguments)


def test_it_can_be_cancelled(corpus):
    progress = Progress(lambda step, share: share and progress.cancel())
    with pytest.raises(Cancelled):
        suspects(corpus, progress=progress)


def test_edits_checked_sentences_and_scope_are_respected(corpus):
    queue = ReviewQueue(corpus, sorted(suspects(corpus, "upos", 4)))
    corpus.set_checked(10)
    corpus.edit(20, edits.set_attribute, queue[1].token, "upos", "LINK")
    assert places(suspects(corpus, "upos")) == [30, 40]
    assert places(suspects(corpus, "upos", within=corpus.search('[word="wo" & upos="QUAL"]'))) == [40]
    assert queue.accept([0]).refused == {0: "Its sentence is marked as checked."}
    assert queue.states == ["checked", "accepted", "open", "open"]


def test_stale_suggestions_change_nothing_and_the_others_follow_their_sentences(corpus):
    queue = ReviewQueue(corpus, sorted(suspects(corpus, "upos", 4)))
    corpus.edit(10, edits.set_attribute, queue[0].token, "upos", "ACT")
    corpus.edit(20, edits.insert_token, 0, "ga")
    corpus.delete_sentence(30)
    before = list(corpus.sentences())
    assert queue.accept(range(4)).rows == [3]
    assert queue.states == ["stale", "stale", "stale", "accepted"]
    assert [n for n, own in enumerate(corpus.sentences()) if own != before[n]] == [39]
    corpus.undo()
    queue.refresh()
    assert (list(corpus.sentences()), queue.states[3]) == (before, "open")


def test_the_queue_follows_an_outside_change(corpus):
    queue, path = ReviewQueue(corpus, sorted(suspects(corpus, "upos", 4))), corpus.path / "text.conllu"
    path.write_text(path.read_text().partition("\n\n")[2])
    corpus.refresh()
    assert queue.accept(queue.like(0)).rows == [0, 1, 2]
    assert [hit.number for hit in corpus.search('[upos="QUAL" & xpos="l"]')] == [39]
    assert len(corpus.history()) == 1


def test_a_wrong_current_value_or_a_cycle_is_refused(corpus):
    last = len(corpus.sentence(0)) - 1
    queue = ReviewQueue(
        corpus, [Suggestion(0, last, "upos", "THING", "QUAL", 1, ""), Suggestion(0, last, "head", "0", "1", 1, "")]
    )
    assert queue.accept([0, 1]).refused.keys() == {0, 1}
    assert not corpus.history()


def test_dismissals_travel_and_merge_through_git(tmp_path):
    def dismiss(number):
        with corpusgui.open(folder) as corpus:
            assert ReviewQueue(corpus, [own for own in suspects(corpus, "upos") if own.number == number]).dismiss([0])
        git(folder, "add", "-A")
        git(folder, "commit", "-m", "Dismiss")

    folder = regular.mistagged(tmp_path / "corpus")
    git(folder, "init", "-b", "one")
    dismiss(10)
    git(folder, "branch", "other")
    dismiss(20)
    git(folder, "checkout", "other")
    dismiss(30)
    git(folder, "merge", "one")
    git(folder, "clone", ".", "../clone")
    sheet = tmp_path / "clone/.corpusgui/text.conllu.dismissed.tsv"
    sheet.write_bytes(b"\xef\xbb\xbf" + sheet.read_bytes().replace(b"\n", b"\r\n\r\n").rstrip())
    with corpusgui.open(tmp_path / "clone") as corpus:
        corpus.edit(10, edits.insert_token, 0, "bani")
        assert [own.number for own in suspects(corpus, "pos", 1)] == [40]
        queue = ReviewQueue(corpus, sorted(suspects(corpus, "upos", 4, dismissed=True)), dismissed=True)
        assert queue.dismiss(range(4), dismiss=False) == [0, 1, 2]
    assert not sheet.exists()


@pytest.mark.parametrize("attribute", ["head", "deprel", "bunsetsu", "luw"])
def test_suggestions_on_real_chunks_can_be_accepted(copy_of, attribute):
    with corpusgui.open(copy_of("japanese/GSD-CaboCha")) as corpus:
        queue = ReviewQueue(corpus, suspects(corpus, attribute, 15))
        assert not queue.accept(range(15)).refused


def test_one_attribute_does_not_crowd_out_the_others(tmp_path):
    rows = regular.sentences()
    for own in rows[:6]:
        own[regular.token_of(own, "ga")][2] = "QUAL"
    rows[9][-1][1] = "mako"
    with corpusgui.open(regular.write(tmp_path, rows)) as corpus:
        assert [own.attribute for own in suspects(corpus, top=4)].count("upos") < 4


def test_punctuation_comes_later_among_all_layers_and_its_tags_are_quoted(tmp_path):
    rows = [[*own, [".", ".", "MARK", ".", "_", str(len(own)), "stop"]] for own in regular.sentences()]
    rows[3][-1][3], rows[8][-2][3] = "l", "t"
    with corpusgui.open(regular.write(tmp_path, rows)) as corpus:
        alone, among = ({own.number: own for own in suspects(corpus, names)} for names in ("xpos", ()))
    assert "is “.” 149 times, and never l." in alone[3].reason
    assert among[3].score < min(alone[3].score, among[8].score)


def test_a_tag_that_universal_dependencies_rules_out_ranks_higher(tmp_path):
    rows = universal()
    for own in rows:
        own[regular.token_of(own, "wo")][6] = "clf"
    for number, word in (7, "ga"), (8, "wo"):
        rows[number][regular.token_of(rows[number], word)][2] = "ADJ"
    with corpusgui.open(regular.write(tmp_path, rows)) as corpus:
        forbidden, allowed = [own for own in suspects(corpus, "upos") if own.score > 0.5]
    assert [(own.number, own.proposed) for own in (forbidden, allowed)] == [(7, "ADP"), (8, "ADP")]
    assert forbidden.reason.startswith("Universal Dependencies does not allow ADJ with the relation case. Elsewhere")
    assert allowed.reason.startswith("Elsewhere")


def universal(size=1000):
    rows, tags = regular.sentences(size), {"LINK": "ADP", "THING": "NOUN", "QUAL": "ADJ", "ACT": "VERB"}
    for row in (row for own in rows for row in own):
        row[2], row[6] = tags[row[2]], RELATIONS[row[6]]
    return rows


def test_a_habit_that_breaks_the_guidelines_is_found_however_consistent(tmp_path):
    rows = universal(4000)
    for own in rows[::200]:
        own[regular.token_of(own, "ga")][:4] = "zu", "zu", "PRON", "z"
    with corpusgui.open(regular.write(tmp_path, rows)) as corpus:
        found = suspects(corpus, "upos", 20)
    assert {(own.number, own.current, own.proposed) for own in found} == {
        (n, "PRON", "ADP") for n in range(0, 4000, 200)
    }


@pytest.mark.parametrize(("relation", "is_broken"), [("P", False), ("D", False), ("dep:mark", True)])
def test_punctuation_breaks_the_guidelines_only_with_one_of_their_relations(tmp_path, relation, is_broken):
    rows = universal()
    for own in rows:
        own.append([".", ".", "PUNCT", "p", "_", str(len(own)), relation])
    rows[7][-1][2] = "SYM"
    with corpusgui.open(regular.write(tmp_path, rows)) as corpus:
        found = [(own.number, own.proposed) for own in suspects(corpus, "upos")]
    assert len(found) > 100 if is_broken else found == [(7, "PUNCT")]


def test_the_guidelines_are_not_consulted_for_each_tag_of_another_scheme(tmp_path, monkeypatch):
    rows = universal(300)
    for number, own in enumerate(rows):
        own[0][2], own[0][6] = f"T{number}", f"r{number}"
    monkeypatch.setattr(guidelines, "is_forbidden", consulted := mock.Mock(wraps=guidelines.is_forbidden))
    with corpusgui.open(regular.write(tmp_path, rows)) as corpus:
        suspects(corpus, "upos")
    assert 0 < consulted.call_count < 20 * len(rows)


def test_relations_of_another_scheme_are_not_held_to_the_guidelines(tmp_path):
    rows = universal()
    for row in (row for own in rows for row in own):
        row[6] = {"obj": "dobj"}.get(row[6], row[6])
    for own in rows[::10]:
        own[regular.token_of(own, "ga")][:4] = "zu", "zu", "PRON", "z"
    with corpusgui.open(regular.write(tmp_path, rows)) as corpus:
        assert not [own for own in suspects(corpus, "upos") if own.score > 0.5 or "Universal" in own.reason]


@pytest.mark.parametrize("exemption", ["fixed", "ExtPos"])
def test_a_word_that_stands_for_an_expression_keeps_its_own_tag(tmp_path, exemption):
    rows = universal()
    for own in rows[::50]:
        at = regular.token_of(own, "ga")
        own[at][:5] = "zu", "zu", "PRON", "z", "ExtPos=ADP" if exemption == "ExtPos" else "_"
        if exemption == "fixed":
            own.append(["na", "na", "PART", "n", "_", str(at + 1), "fixed"])
    with corpusgui.open(regular.write(tmp_path, rows)) as corpus:
        assert not [own for own in suspects(corpus, "upos") if own.score > 0.5 or "Universal" in own.reason]


@pytest.mark.parametrize("heads", [(None, 0, 0), (None, 0, 1), (2, 2, None), (1, 2, None)])
def test_a_split_word_has_its_tag_on_the_first_part_whichever_way_the_parts_are_attached(tmp_path, heads):
    rows = universal()
    for number, own in enumerate(rows[:40]):
        verb = len(own)
        for part, tag, head in zip(("to", "mo", "ri"), ("X" if number == 7 else "ADV", "X", "X"), heads, strict=True):
            own.append(
                [
                    part,
                    part,
                    tag,
                    "w",
                    "_",
                    *([str(verb), "dep"] if head is None else [str(verb + 1 + head), "goeswith"]),
                ]
            )
    rows[9][-1][2] = "ADV"
    with corpusgui.open(regular.write(tmp_path, rows)) as corpus:
        found = [
            own for own in suspects(corpus, "upos") if own.reason.startswith("Universal Dependencies gives a split")
        ]
    assert sorted((own.number, len(rows[own.number]) - own.token, own.proposed) for own in found) == [
        (7, 3, "ADV"),
        (9, 1, "X"),
    ]


def test_the_manual(sample, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(sample, tmp_path / "sample")
    for line in examples("review.md", "sh")[0].splitlines():
        assert not main(shlex.split(line)[1:]), line
    exec(examples("review.md", "python")[0], {})


@pytest.mark.parametrize("heads", ["0", "_", "219", "11"])
def test_tiny_corpora_and_broken_trees_give_nothing(tmp_path, heads):
    rows = [[["a", "a", "X", "_", "_", head, "r"] for head in heads]]
    with corpusgui.open(regular.write(tmp_path, rows)) as corpus:
        assert places(suspects(corpus)) == []
