"""Learning, scoring, applying and suggesting, through the command line and the API."""

import json
import re
import shlex

import pytest

import corpusgui
from corpusgui import rules
from corpusgui.assist.reviewing import ReviewQueue
from corpusgui.assist.rules import treebank
from corpusgui.cli.main import main
from tests.assist import toy_treebank as toy
from tests.cli.test_manual import examples

FORMS = {"chunks": (toy.chunks, "txt"), "phrases": (toy.brackets, "ptb"), "dependencies": (toy.dependencies, "conllu")}


def written(folder, layer, size=300, seed=1):
    path = folder / f"{seed}.{FORMS[layer][1]}"
    path.write_text(FORMS[layer][0](toy.trees(size, seed)))
    return path


def run(*arguments):
    return main(["rules", *map(str, arguments)])


def learned(path, **options):
    with corpusgui.open(path) as corpus:
        return rules.learn(corpus, None, rules.Options(**options))


def scored(grammar, path):
    with corpusgui.open(path) as corpus:
        return rules.score(grammar, corpus)


@pytest.mark.parametrize("layer", FORMS)
def test_learn_score_and_apply(layer, tmp_path, capsys):
    grammar, test, out = tmp_path / "g.rules", written(tmp_path, layer, 60, 2), tmp_path / "out.xml"
    assert run("learn", written(tmp_path, layer), grammar, "--layer", layer) == 0
    assert run("score", grammar, test, "--json") == 0
    figures = json.loads(capsys.readouterr().out)
    assert figures["precision"] > 97 and figures["recall"] > 88 and figures["coverage"] > 85
    assert run("apply", grammar, test, out) == 0
    read = rules.read_grammar(grammar)
    with corpusgui.open(out) as corpus:
        built = [own for s in corpus.sentences() for own in (s.chunks[0].chunks if s.chunks else s.phrases)]
    assert len(built) == figures["built"]
    assert {dict(own.attributes)["rule"] for own in built} <= {rule.name for rule in read.rules}


@pytest.mark.parametrize(("layer", "spoil"), [("chunks", (r"[BI]-\w+", "B-X")), ("phrases", (r"\((NP|VP|PP) ", "(X "))])
def test_the_gold_layer_has_no_say_in_the_result(layer, spoil, tmp_path):
    grammar, test = tmp_path / "g.rules", written(tmp_path, layer, 40, 2)
    run("learn", written(tmp_path, layer), grammar)
    assert run("apply", grammar, test, tmp_path / "first") == 0
    test.write_text(re.sub(*spoil, test.read_text()))
    assert run("apply", grammar, test, tmp_path / "second") == 0
    assert (tmp_path / "first").read_text() == (tmp_path / "second").read_text()
    assert "NP" in (tmp_path / "second").read_text()


def test_what_the_parts_add(tmp_path):
    train, test = written(tmp_path, "phrases"), written(tmp_path, "phrases", 100, 2)
    grammar = learned(train)
    whole = scored(grammar, test)
    assert whole.precision > 98
    assert any(len(rule.structure) > 1 for rule in grammar.rules)
    assert scored(learned(train, underspecification=False), test).coverage < whole.coverage
    assert scored(learned(train, lexical=False), test).f1 < whole.f1
    assert scored(learned(train, negative=False), test).precision < 95


def test_the_score_counts_brackets(tmp_path):
    (path := tmp_path / "a.ptb").write_text(
        "(ROOT (S (NP-SBJ (D a) (N b)) (VP (V c) (D d) (N e))))\n(ROOT (D a) (N b))"
    )
    with corpusgui.open(path) as corpus:
        score = rules.score(rules.parse_grammar("corpusgui-rules 1\nlayer phrases\nn: [NP D N]\nv: [VP N V]"), corpus)
        assert list(score.figures().values())[:4] == [50, 33.33, 40, 80]
        assert [len(score.examples("n")), len(score.exceptions("n")), len(score.examples("v"))] == [1, 1, 0]


@pytest.mark.parametrize(
    ("layer", "slip"),
    [
        ("chunks", ("NN I-NP", "NN B-NP")),
        ("phrases", (r"\(PP ", "(ADVP ")),
        ("phrases", (r"\(PP (\(IN \w+\) \(NP \(DT \w+\) \(NN \w+\)\))\)", r"\1")),
        ("dependencies", (r"(?m)^(1\t\w+\t_\t_\tDT\t_\t)2", r"\g<1>3")),
    ],
)
def test_a_slip_is_an_exception_whose_suggestion_mends_it(layer, slip, tmp_path):
    grammar, path = learned(written(tmp_path, layer)), written(tmp_path, layer, 30, 2)
    with corpusgui.open(path) as corpus:
        right = [treebank.brackets(sentence, grammar.layer) for sentence in corpus.sentences()]
    path.write_text(re.sub(*slip, path.read_text(), count=1))
    with corpusgui.open(path) as corpus:
        [found] = rules.exceptions(grammar, corpus, 90)
        assert found.reason.startswith("Rule r")
        assert not ReviewQueue(corpus, [found]).accept([0]).refused
        assert [treebank.brackets(sentence, grammar.layer) for sentence in corpus.sentences()] == right


def test_suggestions_annotate_a_bare_sentence(tmp_path):
    grammar = learned(written(tmp_path, "phrases"))
    (path := tmp_path / "bare.ptb").write_text("(ROOT (DT a) (NN dog) (VB sees) (DT the) (NN cat) (. .))\n")
    with corpusgui.open(path) as corpus:
        assert rules.exceptions(grammar, corpus) == []
        queue = ReviewQueue(corpus, rules.suggestions(grammar, corpus))
        assert not queue.accept(range(len(queue))).refused
        expected = [(0, 6, "S"), (0, 2, "NP"), (2, 5, "VP"), (3, 5, "NP")]
        assert treebank.brackets(corpus.sentence(0), grammar.layer) == expected


def test_clear_refusals(tmp_path, capsys):
    def refusal(*arguments):
        assert run(*arguments) == 2
        return capsys.readouterr().err

    grammar, chunks, phrases = tmp_path / "g.rules", written(tmp_path, "chunks"), written(tmp_path, "phrases")
    assert "no phrases to learn from. It has chunks" in refusal("learn", chunks, grammar, "--layer", "phrases")
    assert "no chunks to learn from" in refusal("learn", phrases, grammar, "--layer", "chunks")
    assert "too small" in refusal("learn", written(tmp_path, "chunks", 5, 3), grammar)
    assert "own files" in refusal("learn", chunks, chunks, "--force")
    assert run("learn", chunks, grammar) == run("learn", phrases, grammar) == 0
    assert "no phrases to score against" in refusal("score", grammar, chunks)
    assert "no place for phrases" in refusal("apply", grammar, chunks, tmp_path / "out.conllu")
    assert "own files" in refusal("apply", grammar, phrases, phrases)
    grammar.write_text(grammar.read_text() + "mine: [X NN]\n")
    assert "has been edited" in refusal("learn", phrases, grammar)


def test_a_format_without_gaps_gets_a_chunk_for_each(tmp_path):
    grammar = rules.parse_grammar("corpusgui-rules 1\nlayer chunks bunsetsu\nb: [bunsetsu DT JJ* NN+]")
    with corpusgui.open(written(tmp_path, "chunks", 9)) as corpus:
        assert "gaps" in " ".join(rules.apply(grammar, corpus, tmp_path / "out.cabocha"))
        with pytest.raises(corpusgui.CorpusError, match="none of the tags"):
            rules.suggestions(rules.parse_grammar("corpusgui-rules 1\nlayer phrases\nb: [X Y]"), corpus)
    with corpusgui.open(tmp_path / "out.cabocha") as corpus:
        score = rules.score(grammar, corpus)
    assert score.precision == 100 and score.gold == 2 * score.built


def test_the_manual(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for seed, name in enumerate(("train.ptb", "test.ptb")):
        written(tmp_path, "phrases", 80, seed).rename(name)
    for line in examples("rules.md", "sh")[0].splitlines():
        assert main(shlex.split(line)[1:]) == 0, line
    for program in examples("rules.md", "python"):
        exec(program, {})
    assert len(rules.parse_grammar(examples("rules.md", "text")[0]).rules) > 3
