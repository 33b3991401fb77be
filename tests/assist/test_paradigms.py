import json
import unicodedata
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import corpusgui
from corpusgui.assist import paradigm_matrix, paradigm_words
from corpusgui.assist.paradigm_applying import Application, disagreeing_lemmas
from corpusgui.assist.paradigm_cuts import Cuts
from corpusgui.assist.paradigm_decisions import Decisions
from corpusgui.assist.paradigms import METHODS, learn_paradigms
from corpusgui.base.errors import Cancelled, CorpusError
from corpusgui.base.progress import Progress
from corpusgui.cli.main import main
from tests.benchmarks import paradigm_scores as scores
from tests.cli.test_manual import examples
from tests.corpus.support import contents


def forms(stems, suffixes):
    return [stem + suffix.replace("NULL", "") for stem in stems.split() for suffix in suffixes.split()]


WALK = ["walk", "walks", "walking", "talk", "talks", "tall", "talking", "take"]
ADDICT = forms("addict contradict", "NULL ion ive") + forms("affirmat apprehens", "ion ive")
VERBS = forms("walk talk jump paint farm kick read hunt climb print build help", "NULL s ed ing er")
either_method = pytest.mark.parametrize("method", METHODS)


def beginning(cuts, head):
    cut = cuts.head.tolist().index(head)
    return cuts.words[cuts.word[cut]][: cuts.at[cut]]


def pairs_of(words, *steps):
    cuts = Cuts(sorted(words), Progress())
    own = paradigm_matrix.candidates(cuts)
    for step in steps:
        own = step(cuts, own)
    return {(beginning(cuts, cuts.head[cut]), cuts.ending(cuts.tail[cut])) for cut in own}


def stems_and_suffixes(pairs):
    return tuple(" ".join(sorted({text or "NULL" for text in own})) for own in zip(*pairs, strict=True))


def verb_corpus(folder, lemmas=False):
    """A sentence for each verb. The lemma of jumped is wrong."""
    text = ""
    for at in range(0, len(VERBS), 5):
        words = VERBS[at : at + 5]
        text += f"# sent_id = {words[0]}\n# text = {' '.join(words)}\n"
        for number, word in enumerate(words):
            lemma = "_" if not lemmas else word if word == "jumped" or word.endswith("er") else words[0]
            arc = "1\tconj" if number else "0\troot"
            text += f"{number + 1}\t{word}\t{lemma}\tVERB\t_\t_\t{arc}\t_\t_\n"
        text += "\n"
    (folder / "verbs.conllu").write_text(text, "utf-8")
    return folder


def test_step_1_of_the_paper():
    assert stems_and_suffixes(pairs_of(WALK)) == ("talk walk", "NULL ing s")


def test_step_2_of_the_paper():
    assert stems_and_suffixes(pairs_of(ADDICT)) == ("addict affirmati apprehensi contradict", "NULL ion ive on ve")
    pruned = pairs_of(ADDICT, paradigm_matrix.pruned)
    assert stems_and_suffixes(pruned) == ("addict affirmat apprehens contradict", "NULL ion ive")


@either_method
def test_step_3_of_the_paper(method):
    assert learn_paradigms(WALK, method=method).paradigms == [(("", "ing", "s"), ("talk", "walk"))]
    assert learn_paradigms(ADDICT, method=method).paradigms == [
        (("", "ion", "ive"), ("addict", "contradict")),
        (("ion", "ive"), ("affirmat", "apprehens")),
    ]


@either_method
def test_step_4_of_the_paper(method):
    words = ADDICT + forms("extort extract insert intercept", "NULL ion ive")
    suffixes, _, counts = learn_paradigms(words, method=method).association
    cells = {tuple(sorted([suffixes[a], suffixes[b]])): counts[a, b] for a, b in combinations(range(3), 2)}
    assert cells == {("", "ion"): 6, ("", "ive"): 6, ("ion", "ive"): 8}
    assert (counts == counts.T).all()


@either_method
def test_step_5_of_the_paper_rejects_both_kinds_of_chance(method):
    words = [*VERBS, "cannot", "cannon", "both", "bother", *forms("grow know blow", "NULL n"), "burn", "burnt"]
    learned = learn_paradigms([*words, "learn", "learnt"], method=method)
    assert [learned.segment(word) for word in ("cannon", "cannot", "bother")] == [["cannon"], ["cannot"], ["bother"]]
    assert (learned.segment("walker"), learned.segment("grown")) == (["walk", "er"], ["grow", "n"])
    assert "Not canno + n: low association. Words with this stem: cannot (0)." in learned.explain("cannon")
    assert "Not both + er: related forms are missing" in learned.explain("bother")
    assert "bothing" in learned.explain("bother").partition("Missing:")[2]
    related = learn_paradigms([*words, "bothing", "bothed", "boths"], method=method)
    assert related.segment("bother") == ["both", "er"]


@either_method
def test_the_papers_paradigms_and_a_stem_of_one_letter(method):
    words = forms("anarch entomolog metallurg misogyn optometr ornitholog", "ist y")
    words += forms("confirm disorient ferment fix infest", "NULL ation ed")
    learned = learn_paradigms(words, method=method)
    assert [own.suffixes for own in learned.paradigms] == [("ist", "y"), ("", "ation", "ed")]
    assert learned.segment("anarchist") == ["anarch", "ist"]
    assert learn_paradigms(VERBS + forms("x", "NULL s ed ing"), method=method).segment("xing") == ["x", "ing"]


@given(st.sets(st.text("abc", min_size=1, max_size=4), min_size=1, max_size=30))
@settings(max_examples=40)
def test_candidates_are_common_beginnings_that_recur(words):
    beginnings = {
        max((a[:size] for size in range(5) if b.startswith(a[:size])), key=len) for a, b in combinations(words, 2)
    }
    pairs = pairs_of(words)
    assert all(stem in beginnings and stem + suffix in words for stem, suffix in pairs)
    assert all(min(Counter(own).values()) > 1 for own in zip(*pairs, strict=True))


@either_method
@given(
    st.lists(st.text("abİßE\u0301-कि\u093c\u200d'", min_size=1, max_size=6).map("a".__add__), min_size=1, max_size=40)
)
@settings(max_examples=40)
def test_pieces_join_up_and_the_matrix_counts_the_stems(method, words):
    learned = learn_paradigms(words, method=method)
    assert all("".join(pieces) == word and all(pieces) and learned.explain(word) for word, pieces in learned.segments())
    suffixes, _, counts = learned.association
    for a, b in combinations(range(len(suffixes)), 2):
        assert counts[a, b] == len(learned.stems(suffixes[a], suffixes[b]))
    assert dict(learn_paradigms(words[::-1], method=method).segments()) == dict(learned.segments())


def test_chains_prefixes_compounds_and_hyphens():
    words = VERBS + forms("walk talk jump paint farm", "ers") + forms("re", "paint print build read")
    learned = learn_paradigms([*words, "Farm-Helper", "yard", "house", "farmyard", "farmhouse", "printhouse"])
    shown = ["+".join(learned.segment(word)) for word in ("painters", "rebuild", "farmyard", "Farm-Helper")]
    assert shown == ["paint+er+s", "re+build", "farm+yard", "Farm+-+Help+er"]
    assert [learned.lemma(word) for word in ("Painters", "rebuild")] == ["paint", "rebuild"]


@either_method
def test_words_are_compared_in_normalised_form(method):
    decomposed = unicodedata.normalize("NFD", "Caféing")
    learned = learn_paradigms([*VERBS, *forms("café", "NULL s ed"), decomposed], method=method)
    assert learned.segment(decomposed) == [decomposed[:5], "ing"]
    learned = learn_paradigms([*forms("चल उठ लिख प\u0922\u093c", "NULL ा ी ता"), "प\u095dे", "चले", "उठे"], method=method)
    assert (learned.segment("चली"), learned.segment("प\u095dे")) == (["चल", "ी"], ["प\u095d", "े"])


@either_method
def test_decisions(method):
    def learned(**decisions):
        return learn_paradigms([*VERBS, "both", "bother", *ADDICT], method=method, decisions=Decisions(**decisions))

    without = learned(rejected=["er"])
    assert "er" not in without.association.suffixes
    assert "you rejected this suffix" in without.explain("walker")
    assert learned(accepted=["er"]).segment("bother") == ["both", "er"]
    assert learned(accepted=["NULL er"]).segment("bother") == ["both", "er"]
    without = learned(rejected=["ive ion"])
    assert ("ion", "ive") not in [own.suffixes for own in without.paradigms]
    assert without.segment("walked") == ["walk", "ed"]
    assert "you rejected the paradigm" in without.explain("affirmation")


def test_decisions_are_kept_and_checked(tmp_path):
    Decisions().with_verdict(["ER", "s NULL"], "rejected").with_verdict(["er"], "accepted").keep(tmp_path)
    assert Decisions.of(tmp_path / "words.txt") == Decisions(("er",), ("NULL s",))
    (tmp_path / "corpusgui.toml").write_text('[paradigms]\nrejected = "er"\n')
    with pytest.raises(CorpusError, match="holds the lists"):
        Decisions.of(tmp_path)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (" U.S.A. ", {"U.S.A.": 1}),
        ("and/or,", {"and/or,": 1}),
        ("R2", {"R2": 1}),
        ("walks\t12", {"walks": 12}),
        ("   12 walks", {"walks": 12}),
        ('"walks";1.200', {"walks": 1200}),
        ("walks,7", {"walks": 7}),
        ("walks\t1.20E+03", {"walks": 1200}),
        ("It's a well-known fact, a (small) one.", Counter(["It's", "a", "well-known", "fact", "a", "small", "one"])),
        ("तो घरा गेलो ।", {"तो": 1, "घरा": 1, "गेलो": 1}),
    ],
)
def test_lines(line, expected):
    assert paradigm_words.counted([line, ""]) == expected


def test_the_commands(tmp_path, capsys):
    def run(*arguments):
        return main([arguments[0], str(path), *arguments[1:]]), *capsys.readouterr()

    path = tmp_path / "words.txt"
    path.write_bytes("\r\n".join(["\ufeffWalks", *WALK, "", "walk", "=1+1"]).encode())
    lines = "Walks:Walk s,walk:walk,walks:walk s,walking:walk ing,talk:talk,talks:talk s,tall:tall,talking:talk ing"
    assert run("segment") == (0, f"{lines},take:take,=1+1:=1+1,".replace(":", "\t").replace(",", "\n"), "")
    assert run("paradigms")[1] == "suffixes\tcount\tstems\nNULL ing s\t2\ttalk walk\n"
    paradigm = {"suffixes": ["NULL", "s"], "count": 2, "stems": ["talk", "walk"]}
    assert json.loads(run("paradigms", "--format", "json", "--reject", "ing", "--method", "paper")[1]) == [paradigm]
    assert run("paradigms", "--matrix", "--limit", "2")[1] == "suffix\tNULL\ts\nNULL\t0\t2\ns\t2\t0\n"
    assert json.loads(run("paradigms", "--matrix", "--format", "json")[1])[0]["with"] == {"s": 2, "ing": 2}
    path.write_text("cat\ndog\n")
    status, out, message = run("segment")
    assert (status, out, message[:29]) == (0, "cat\tcat\ndog\tdog\n", "Found no paradigm in 2 words.")
    for data, cause in (b" \n", "no words"), (b"a\ncaf\xe9\n", "line 2"), (b"a\0b\0", "not text"):
        path.write_bytes(data)
        status, out, message = run("paradigms")
        assert (status, out, cause in message) == (2, "", True)


@pytest.mark.parametrize(
    ("target", "name", "expected"),
    [
        ("lemmas", "lemma", "walk walk walk walk walk"),
        ("segments", "MSeg", "walk walk-s walk-ed walk-ing walk-er"),
        ("tokens", "word", "walk walk s walk ed walk ing walk er"),
    ],
)
def test_applying_is_one_change(tmp_path, target, name, expected):
    with corpusgui.open(verb_corpus(tmp_path)) as corpus:
        before, application = contents(tmp_path), Application(corpus, learn_paradigms(corpus), target)
        assert sum(row.tokens for row in application.preview()) == (48 if target == "tokens" else 60)
        assert application.run() == (12, {})
        assert (" ".join(corpus.sentence(0).column(name)), application.preview()) == (expected, [])
        corpus.undo()
        corpus.save()
    assert contents(tmp_path) == before


def test_lemmas_that_are_there_stay_and_odd_ones_are_suggested(tmp_path):
    with corpusgui.open(verb_corpus(tmp_path, lemmas=True)) as corpus:
        learned = learn_paradigms(corpus)
        assert Application(corpus, learned, "lemmas").preview() == []
        assert len(Application(corpus, learned, "lemmas", overwrite=True).preview()) == 13
        assert [own[:5] for own in disagreeing_lemmas(corpus, learned)] == [(2, 2, "lemma", "jumped", "jump")]


def test_cancelling():
    progress = Progress(lambda step, _: step == "Learning affixes" and progress.cancel())
    with pytest.raises(Cancelled):
        learn_paradigms(VERBS, progress=progress)


def test_the_manual(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words.txt").write_text("\n".join(VERBS))
    (tmp_path / "corpus").mkdir()
    verb_corpus(tmp_path / "corpus", lemmas=True)
    exec(examples("paradigms.md", "python")[0], {})
    for line in examples("paradigms.md", "sh")[0].splitlines():
        assert main(line.split()[1:]) == 0, line
    assert "walking\twalk ing\n" in capsys.readouterr().out
    assert "MSeg=walk-ing" in (tmp_path / "corpus/verbs.conllu").read_text("utf-8")


def test_the_gold_sets(corpora):
    words, gold = scores.english(corpora / "morphology/English")
    pieces = dict(learn_paradigms(words).segments())
    assert scores.boundary_f1(pieces, gold, "whole")[0] > 76
    assert [pieces[word] for word in ("bother", "cannon", "anarchist")] == [["bother"], ["cannon"], ["anarch", "ist"]]
    words, lemmas = scores.hindi(corpora / "morphology/Hindi")
    pieces = dict(learn_paradigms([*words, *scores.lines(corpora / "morphology/Hindi/aspell-hi.txt")]).segments())
    assert scores.pair_f1(pieces, lemmas, "whole", scores.STEMS["first piece"])[0] > 95
