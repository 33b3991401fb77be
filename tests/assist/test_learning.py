import hashlib
import itertools
import json
import pickle
import random
import shutil

import numpy as np
import psutil
import pytest
from sklearn.datasets import load_svmlight_file

import corpusgui
from corpusgui import Cancelled, CorpusError, Progress, edits
from corpusgui.assist import learn_fitting, learning
from corpusgui.assist.learn_active import next_round
from corpusgui.assist.learn_applying import suggest
from corpusgui.assist.learn_decoding import decode
from corpusgui.assist.learn_doubts import uncertain
from corpusgui.assist.learn_export import export_features
from corpusgui.assist.learn_model import load_model
from corpusgui.assist.learn_targets import rewritten, script
from corpusgui.assist.learning import evaluate, train
from corpusgui.assist.reviewing import ReviewQueue
from corpusgui.cli.main import main
from corpusgui.stats.stream import Part
from tests.assist.lessons import chunked, trained_in_this_process  # noqa: F401
from tests.cli.test_manual import examples

pytestmark = pytest.mark.usefixtures("trained_in_this_process")


@pytest.fixture
def corpus(tmp_path):
    with corpusgui.open(chunked(tmp_path / "chunks.txt", 60)) as opened:
        yield opened


def accept_all(corpus, suggestions):
    queue = ReviewQueue(corpus, suggestions)
    assert not queue.accept(range(len(queue))).refused


def test_decoding_agrees_with_trying_every_path():
    generator = np.random.default_rng(1)
    lengths, scores, moves = np.array([3, 1, 4, 2, 4]), generator.normal(size=(14, 3)), generator.normal(size=(3, 3))
    opening, closing = generator.normal(size=(2, 3))
    decoded, first = decode(scores, lengths, moves, opening, closing), 0
    for size in lengths:
        paths = np.array(list(itertools.product(range(3), repeat=size)))
        totals = scores[first + np.arange(size), paths].sum(1) + moves[paths[:, :-1], paths[:, 1:]].sum(1)
        shares = np.exp(totals + opening[paths[:, 0]] + closing[paths[:, -1]])
        shares /= shares.sum()
        best = paths[shares.argmax()]
        assert decoded.best[first : first + size].tolist() == best.tolist()
        for start, end in itertools.combinations(range(size + 1), 2):
            expected = shares[(paths[:, start:end] == best[start:end]).all(1)].sum()
            assert decoded.probability(first + start, first + end) == pytest.approx(expected)
        first += size


@pytest.mark.parametrize("learner", ["crf", "maxent", "svm"])
def test_a_saved_model_fills_in_a_blank_file(corpus, tmp_path, learner):
    train(corpus, "chunk", learner).model.save(tmp_path / "m")
    gold = chunked(tmp_path / "gold.txt", 12, seed=5).read_text()
    lines = [line and line.rpartition(" ")[0] + " O" for line in gold.split("\n")]
    (tmp_path / "blank.txt").write_text("\n".join(lines))
    assert main(["predict", str(tmp_path / "blank.txt"), str(tmp_path / "m"), "--accept"]) == 0
    assert (tmp_path / "blank.txt").read_text() == gold


def test_damaged_chunks_are_put_right_but_never_in_checked_sentences(corpus):
    model, before = train(corpus, "chunk").model, list(corpus.sentences())
    corpus.edit(0, edits.join_chunks, "chunk", 0)
    corpus.edit(1, edits.split_chunk, "chunk", 1)
    corpus.edit(2, edits.set_chunk_label, "chunk", 0, "VP")
    corpus.edit(3, edits.add_chunk, "chunk", len(before[3]) - 1, len(before[3]), "NP")
    corpus.edit(4, edits.remove_chunk, "chunk", 0)
    corpus.set_checked([4])
    found = suggest(corpus, model)
    assert sorted(own.number for own in found) == [0, 1, 2, 3]
    assert [own.score for own in found] == sorted((own.score for own in found), reverse=True)
    accept_all(corpus, found)
    assert [n for n, own in enumerate(corpus.sentences()) if own != before[n]] == [4]


def test_scores_are_those_of_whole_chunks_and_every_count_opens_its_hits(corpus):
    model = train(corpus, "chunk").model
    right = {(n, *own[:3]) for n, s in enumerate(corpus.sentences()) for own in s.chunks[0].chunks}
    corpus.edit(1, edits.split_chunk, "chunk", 1)
    corpus.edit(2, edits.set_chunk_label, "chunk", 0, "VP")
    given = {(n, *own[:3]) for n, s in enumerate(corpus.sentences()) for own in s.chunks[0].chunks}
    result = evaluate(corpus, model)
    assert result.precision == pytest.approx(100 * len(right & given) / len(right))
    assert result.recall == pytest.approx(100 * len(right & given) / len(given))
    for table in result.scores, result.confusions, result.matrix:
        for row, column in itertools.product(range(len(table)), table.counted):
            assert len(table.hits(row, column=column)) == table[row][column]
    [hit] = result.confusions.filtered("annotated=VP").hits(0)
    assert (hit.number, hit.start) == (2, 0)


def test_held_out_sentences_are_not_learned_from(tmp_path):
    draw = random.Random(1)
    rows = (f"{draw.random()} X B-{draw.choice('ABCD')}\n\n" for _ in range(200))
    (tmp_path / "noise.txt").write_text("".join(rows))
    with corpusgui.open(tmp_path / "noise.txt") as noise:
        model, held_out = train(noise, "chunk", held_out=20)
        assert (model.sentences, held_out.sentences) == (200, 39)
        assert held_out.f1 < 50 < 90 < evaluate(noise, model).f1


def test_spans_keep_their_links_and_what_is_nested_in_them(corpus, tmp_path):
    corpus.export(tmp_path / "spans.xml")
    with corpusgui.open(tmp_path / "spans.xml") as own:
        jobs = dict.fromkeys(range(len(own)), _with_spans)
        own.revise("Spans", jobs)
        model = train(own, "span").model
        own.edit(0, edits.add_span, 1, 2, "INNER")
        expected = list(own.sentences(range(3)))
        own.edit(1, lambda s: edits.set_span(s, 0, start=1, label="OTHER"))
        own.edit(2, edits.add_span, len(expected[2]) - 1, len(expected[2]), "THING")
        accept_all(own, suggest(own, model))
        assert list(own.sentences(range(3))) == expected
        assert expected[1].links


def _with_spans(sentence):
    for chunk in sentence.chunks[0].chunks:
        if chunk.label == "NP":
            sentence = edits.add_span(sentence, chunk.start, chunk.end, "THING")
    return edits.add_link(sentence, sentence.spans[0].id, sentence.spans[1].id, "to"), None


def test_lemmas_of_new_words_and_values_past_the_limit(tmp_path, monkeypatch):
    def write(name, pairs):
        (tmp_path / name).write_text("".join(f"1\t{w}\t{lemma}\tX\t_\t_\t0\troot\t_\t_\n\n" for w, lemma in pairs))
        return corpusgui.open(tmp_path / name)

    monkeypatch.setattr(learn_fitting, "MOST_TAGS", 3)
    stems = ["walk", "talk", "jump", "play", "look", "call"]
    pairs = [(stem + end, stem) for stem in stems for end in ("ed", "ing")] + [("went", "go"), ("was", "be")] * 3
    with write("a.conllu", [*pairs, ("unseen", "_")]) as a, write("b.conllu", [("Kicked", "_"), ("went", "_")]) as b:
        model = train(a, "lemma").model
        assert model.sentences == len(pairs)
        assert {own.proposed for own in suggest(b, model)} == {"kick", "go"}
    assert all(rewritten(w, script(w, v)) == v for w, v in [("İs", "i"), ("USA", "U.S."), ("見た", "見る"), ("a", "_")])


def test_active_learning_turns_to_what_is_new_and_retrains_only_when_it_must(corpus):
    corpus.insert_sentence(40, ["Zounds", "quoth", "he", "?"])
    corpus.set_checked(range(20))
    first = next_round(corpus, None, "chunk")
    assert first.doubts.numbers[0] == 41 == uncertain(corpus, first.model).hits(0)[0].number
    assert sorted(first.doubts.numbers) == list(range(20, 61))
    corpus.edit(30, edits.remove_chunk, "chunk", 0)
    assert next_round(corpus, first, "chunk") is first
    corpus.set_checked([41])
    corpus.delete_sentence(25)
    assert sorted(first.left(Part.of(corpus)).numbers) == [n for n in range(20, 60) if n != 40]
    assert next_round(corpus, first, "chunk").model.sentences == 21


@pytest.mark.parametrize("learner", ["crf", "maxent", "svm"])
@pytest.mark.parametrize("text", ["a X B-NP\n", "a X B-NP\nb Y O\n"])
def test_the_smallest_corpora(tmp_path, learner, text):
    (tmp_path / "a.iob").write_text(text)
    with corpusgui.open(tmp_path / "a.iob") as own:
        assert evaluate(own, train(own, "chunk", learner, held_out=10).model).f1 == 100


@pytest.mark.parametrize(
    ("target", "given", "message"),
    [
        ("chunks", {}, "Did you mean “chunk”"),
        ("word", {}, "Choose another"),
        ("chunk", {"checked": True}, "no checked sentences"),
        ("chunk", {"using": ["chunk"]}, "itself"),
        ("chunk", {"labels": ["XP"]}, "with these labels"),
        ("chunk", {"held_out": float("nan")}, "per cent"),
        ("lemma", {}, "None of the chosen"),
    ],
)
def test_mistakes(corpus, target, given, message):
    with pytest.raises(CorpusError, match=message):
        train(corpus, target, **given)


def test_a_damaged_or_hostile_model_is_refused_or_harmless(corpus, tmp_path):
    path = tmp_path / "m"
    train(corpus, "chunk").model.save(path)
    data = path.read_bytes()
    for bad in b"", data[:-1], data[:40], data[:-50] + b"x" + data[-49:], pickle.dumps(1), data.replace(b"\n", b"\r\n"):
        path.write_bytes(bad)
        with pytest.raises(CorpusError, match=r"damaged|not a corpusgui model"):
            load_model(path)
    magic, line, body = data[:-32].split(b"\n", 2)
    header = json.loads(line)
    odd = [None, -1, 10**30, 1.5, "", "\ud800", [], [[]], ["x"], {}, {"a": 1}, [[["word", "lower", 10**9]]]]
    forged = [(json.dumps(header | {key: value}).encode(), body) for key in header for value in odd]
    forged += [(b"[" * 100_000, body), (b"[]", body), (line, body[:-4] + b"\xff" * 4), (line, b"\x7f" * len(body))]
    for parts in forged:
        signed = b"\n".join([magic, *parts])
        path.write_bytes(signed + hashlib.sha256(signed).digest())
        if _loads(path):
            assert main(["evaluate", str(corpus.path), str(path)]) in (0, 2)
    assert not _loads(path)


def _loads(path):
    try:
        return load_model(path)
    except CorpusError as error:
        assert "is not a valid model" in str(error)
        return None


def test_cancelling_ends_the_worker(corpus, monkeypatch):
    def workers():
        return {own for own in psutil.Process().children() if "popen_loky" in " ".join(own.cmdline())} - before

    def listen(step, share):
        seen.update(workers())
        if seen:
            progress.cancel()

    monkeypatch.undo()
    before, seen = set(psutil.Process().children()), set()
    progress = Progress(listen)
    with pytest.raises(Cancelled):
        learning.train(corpus, "chunk", progress=progress)
    assert seen and not any(own.is_running() for own in seen)


def test_the_exports_hold_the_same_features(corpus, tmp_path):
    data, template = export_features(corpus, "chunk", tmp_path / "a", "crf++")
    sentences = [[row.split(" ") for row in own.split("\n")] for own in data.read_text().strip().split("\n\n")]
    seen = {}
    expected = [
        [
            seen.setdefault(_expanded(line, rows, token), len(seen))
            for line in template.read_text().split("\n")
            if line.startswith("U")
        ]
        for rows in sentences
        for token in range(len(rows))
    ]
    data, labels, names = export_features(corpus, "chunk", tmp_path / "b", "libsvm")
    matrix, classes = load_svmlight_file(str(data))
    tags = dict(line.split("\t") for line in labels.read_text().splitlines())
    assert [tags[str(int(own))] for own in classes] == [row[-1] for rows in sentences for row in rows]
    assert matrix.shape[1] == len(seen) == len(names.read_text().splitlines())
    assert (matrix @ matrix[0].T).toarray().ravel().tolist() == [len({*own} & {*expected[0]}) for own in expected]
    later = corpus.search('"sees"')
    first = corpus.sentence_mask(later).argmax()
    again = export_features(corpus, "chunk", tmp_path / "c", "libsvm", within=later, like=data)[0]
    assert again.read_text().split("\n")[0] == data.read_text().split("\n")[sum(map(len, sentences[:first]))]
    assert "F:-3:" in export_features(corpus, "chunk", tmp_path / "d", "yamcha")[1].read_text()
    with pytest.raises(CorpusError, match="own files"):
        export_features(corpus, "chunk", corpus.path)


def _expanded(line, rows, token):
    name, _, macros = line.partition(":")
    cells = [map(int, macro[3:-1].split(",")) for macro in macros.split("/") if macro]
    return name, *(rows[token + row][column] if 0 <= token + row < len(rows) else "" for row, column in cells)


def test_the_manual(sample, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(sample, "sample")
    for line in examples("learning.md", "sh")[0].splitlines():
        assert main(line.split()[1:]) == 0, line
    exec(examples("learning.md", "python")[0], {})
