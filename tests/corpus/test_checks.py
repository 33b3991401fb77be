import json
import random
import shutil
from collections import defaultdict
from dataclasses import replace

import pytest
from lxml import etree

import corpusgui
from corpusgui.base import project
from corpusgui.base.errors import Cancelled, CorpusError
from corpusgui.base.progress import Progress
from corpusgui.cli.main import main
from corpusgui.corpus import check_rules, checks
from corpusgui.corpus.check_settings import Demands
from corpusgui.formats.registry import FORMATS
from corpusgui.model import edits
from corpusgui.model.layers import Document
from tests.cli.test_manual import examples
from tests.random_edits import random_edit


def conllu(heads, name="s", text=None, deps=None, more=""):
    deps = deps or ["_"] * len(heads)
    rows = (f"{n}\tw{n}\t_\tX\t_\t_\t{head}\tdep\t{deps[n - 1]}\t_\n" for n, head in enumerate(heads, 1))
    return f"# sent_id = {name}\n" + f"# text = {text}\n" * bool(text) + "".join(rows) + more + "\n"


def knp(outer, inner):
    word = "猫 ねこ 猫 名詞 6 普通名詞 1 * 0 * 0 NIL\n"
    return "# S-ID:a-1\n" + "".join(f"* {a}D\n+ {b}D\n{word}" for a, b in zip(outer, inner, strict=True)) + "EOS\n"


def folder_of(tmp_path, settings="", **files):
    for name, text in files.items():
        (tmp_path / name.replace("_", ".")).write_text(text, "utf-8")
    (tmp_path / "corpusgui.toml").write_text(settings, "utf-8")
    return tmp_path


def found(path, **options):
    with corpusgui.open(path) as corpus:
        return corpus.check(**options)


def one_by_one(corpus):
    demands, view = Demands.of(project.of(corpus.path)), corpus.view
    return sorted(
        (number, flaw.kind, flaw.cause)
        for number, sentence in enumerate(corpus.sentences())
        for flaw in checks.of_sentence(view, number, sentence, demands)
        + check_rules.of_sentence(view, number, demands, Progress())
    )


def screened(corpus):
    return sorted((own.number, own.kind, own.cause) for own in corpus.check(hints=True))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (conllu([2, 0, 2], text="w1  w2\u00a0w3"), []),
        (conllu(["_", "_"]), []),
        (conllu([3, 4, 0, 3]), []),
        (conllu([0, 1], deps=["0:root|2:x", "1:x"]), []),
        (conllu([0, 3, 2]), [("cycle", 2)]),
        (conllu([0, 2]), [("cycle", 2)]),
        (conllu([0, 3]), [("dangling", 2)]),
        (conllu([0, 1, 0]), [("roots", 1)]),
        (conllu([0, "_"]), [("unattached", 2)]),
        (conllu([0, 1], deps=["0:root", "2:x"]), [("cycle", 2)]),
        (conllu([0, 1], deps=["0:root", "1:x|3:x"]), [("dangling", 2)]),
        (conllu([0, 1], deps=["0:root", "1.1:x"]), [("dangling", 2)]),
        (conllu([0], text="w1", more="1.1\te\t_\t_\t_\t_\t_\t_\t7:x\t_\n"), [("dangling", 1)]),
        (conllu([0], text="w1", deps=["0:root"], more="1.1\te\t_\t_\t_\t_\t_\t_\t_\t_\n"), [("unattached", 1)]),
        (conllu([0, 1], text="w1 w9"), [("text", 2)]),
        (conllu([0, 1], text="w1"), [("text", 2)]),
        (conllu([0, 1], text="w1 w2 w3"), [("text", 2)]),
        (conllu([0, 1], text="w1w2"), [("spacing", 1)]),
        (conllu([0, 1], text="w1 w 2"), [("spacing", 2)]),
        ("# sent_id = t\n" + conllu([0]), [("id", 0)]),
        (conllu([0]) * 2, [("id", 0)]),
        (knp([1, -1], [1, -1]), []),
        (knp([1, -1], [1, 5]), [("dangling", 2)]),
        (knp([1, 0], [1, -1]), [("cycle", 1)]),
        (knp([1, -1], [-1, -1]), [("roots", 1)]),
    ],
)
def test_each_flaw_is_found_at_its_token(tmp_path, text, expected):
    assert [(own.kind, own.token) for own in found(folder_of(tmp_path, a_txt=text))] == expected


def test_the_screens_miss_nothing_in_random_trees(tmp_path):
    draw, sentences = random.Random(1), []
    for number in range(600):
        order = draw.sample(range(1, (size := draw.randint(1, 12)) + 1), size)
        heads = {node: draw.choice(order[:place] or [0]) for place, node in enumerate(order)}
        if number % 2:
            heads[draw.choice(order)] = draw.choice([*range(size + 2), "_"])
        sentences.append(conllu([heads[node] for node in sorted(heads)], draw.randrange(9000)))
    with corpusgui.open(folder_of(tmp_path, a_conllu="".join(sentences))) as corpus:
        assert screened(corpus) == one_by_one(corpus)
        assert {kind for _, kind, _ in screened(corpus)} == {
            "cycle",
            "dangling",
            "roots",
            "unattached",
            "id",
            "crossing",
        }


def test_the_screens_miss_nothing_in_any_layer(sample, tmp_path):
    draw, sentences = random.Random(2), []
    with corpusgui.open(sample) as corpus:
        originals = list(corpus.sentences())
    for number in range(150):
        sentence = edits.with_id(draw.choice(originals), f"s{number}")
        for _ in range(3):
            sentence = random_edit(draw, sentence)[3]
        if sentence.chunks and sentence.chunks[0].chunks:
            first, *rest = (layer := sentence.chunks[0]).chunks
            broken = first._replace(head=draw.choice([None, -1, 0, 1, 99]))
            sentence = replace(sentence, chunks=(layer._replace(chunks=(broken, *rest)), *sentence.chunks[1:]))
        sentences.append(replace(sentence, spans=tuple(span._replace(shared=False) for span in sentence.spans)))
    text = "".join(FORMATS["xml"].write([(Document(), sentences)], set()))
    for name in "span", "link", "group", "phrase", "chunk", "bunsetsu_rel", "deprel", "Number":
        settings = f'[checks]\none_root = true\n[tagsets]\n{name} = ["D", "Sing", "NP"]'
        with corpusgui.open(folder_of(tmp_path, settings, a_xml=text)) as corpus:
            assert screened(corpus) == one_by_one(corpus), name


def test_the_list_follows_edits(tmp_path):
    text = conllu([0], "a") + conllu([2, 1], "b") + conllu([0, 0], "c")
    with corpusgui.open(folder_of(tmp_path, a_conllu=text)) as corpus:

        def listed():
            return [(own.number, own.sentence, own.kind) for own in corpus.check()]

        assert listed() == [(1, "b", "cycle"), (2, "c", "roots")]
        corpus.edit(1, edits.attach, 0, -1)
        corpus.delete_sentence(0)
        assert listed() == [(1, "c", "roots")]
        corpus.edit(1, edits.with_id, "b")
        assert listed() == [(1, "b", "roots"), (1, "b", "id")]
        corpus.save()
        assert [own.line for own in corpus.check()] == [5, 5]
        for _ in range(3):
            corpus.undo()
        assert listed() == [(1, "b", "cycle"), (2, "c", "roots")]


def test_tag_sets(tmp_path):
    text = "1\ta\t_\tNOUN\t_\tCase=Nom|Number=Du\t0\troot\t_\t_\n2\tb\t_\tnoun\t_\t_\t1\t_\t_\t_\n\n"
    settings = '[tagsets]\nPOS = ["NOUN"]\ndeprel = ["root"]\nfeats = ["Case=Nom"]\nCase = ["Acc"]\ntag = ["NN"]\n'
    vertical = "<s>\ncat\tNN\nsat\tVB\n</s>\n"
    settings += '[reading]\ncolumns = ["word", "xpos"]'
    causes = [(own.token, own.cause) for own in found(folder_of(tmp_path, settings, a_conllu=text, b_vrt=vertical))]
    assert causes[:3] == [
        (2, "“noun” is not in the tag set of pos"),
        (1, "“Number=Du” is not in the tag set of feats"),
        (1, "“Nom” is not in the tag set of Case"),
    ]
    assert causes[3:][-1] == (2, "“VB” is not in the tag set of tag")


def test_rules_give_the_same_live_and_for_the_corpus(sample, tmp_path):
    shutil.copytree(sample, tmp_path, dirs_exist_ok=True)
    rules = {
        "sequence": '[pos="DET"] @[Number="Sing"]',
        "tree": "pattern { V -[nsubj]-> S }",
        "file": '<s> [doc_file="japanese.xml"]',
        "mark": '<s> [s_checked="yes"]',
    }
    settings = "[rules]\n" + "".join(f"{name} = '{query}'\n" for name, query in rules.items())
    with corpusgui.open(folder_of(tmp_path, settings)) as corpus:
        corpus.set_checked([1])
        corpus.edit(1, edits.set_attribute, 0, "lemma", "edited")
        assert screened(corpus) == one_by_one(corpus)
        for name, query in rules.items():
            own = [(finding.number, finding.token) for finding in corpus.check() if finding.cause.startswith(name)]
            assert [number for number, _ in own] == [hit.number for hit in corpus.search(query)] != []
            assert name == "tree" or [token for _, token in own] == [hit.target + 1 for hit in corpus.search(query)]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("[rules]\nmine = '[pos='", "in the rule “mine”, at character"),
        ("[rules]\nmine = '[lema=\"x\"]'", "in the rule “mine”.*Did you mean “lemma”"),
        ("[rules]\nmine = 3", "must be a query"),
        ("[tagsets]\npos = 'NOUN'", "must be a list"),
        ("[checks]\nignore = ['cycles']", "no check “cycles”"),
        ("[checks]\none_root = 'no'", "true or false"),
        ("[checks]\nroots = false", "no setting “roots”"),
    ],
)
def test_mistakes_in_the_settings_are_named(tmp_path, settings, message):
    with pytest.raises(CorpusError, match=f"corpusgui.toml: .*{message}"):
        found(folder_of(tmp_path, settings, a_conllu=conllu([0])))
    assert main(["check", str(tmp_path)]) == 2


@pytest.mark.parametrize("setting", ["one_root = false", "ignore = ['roots']"])
def test_a_team_may_allow_several_roots(tmp_path, setting):
    assert found(folder_of(tmp_path, f"[checks]\n{setting}", a_conllu=conllu([0, 0]))) == []


def test_cancelling(sample):
    progress = Progress(lambda step, share: progress.cancel())
    with pytest.raises(Cancelled):
        found(sample, progress=progress)


def test_the_command(tmp_path, capsys):
    def run(path, *options):
        status = main(["check", str(path), "--format", "json", *options])
        return status, [tuple(row.values())[:5] for row in json.loads(capsys.readouterr().out)]

    files = {"a_conllu": conllu([3, 4, 0, 3], "a"), "b_conllu": conllu([0], "b") + conllu([1], "c")}
    folder_of(tmp_path, c_conllu="# sent_id = d\n1\tcut off\n", **files)
    malformed, cycle = ("c.conllu", 2, "", 0, "file"), ("b.conllu", 4, "c", 1, "cycle")
    assert run(tmp_path) == (1, [malformed, cycle])
    assert run(tmp_path / "c.conllu") == (1, [malformed])
    assert run(tmp_path, "--in", "a.conllu") == run(tmp_path / "a.conllu") == (0, [])
    assert run(tmp_path / "a.conllu", "--hints") == (0, [("a.conllu", 1, "a", 2, "crossing")])
    folder_of(tmp_path, "[tagsets]\nupoz = []")
    assert main(["check", str(tmp_path / "a.conllu")]) == 0
    out, err = capsys.readouterr()
    assert (out, "Did you mean “upos”" in err) == ("", True)
    assert main(["check", str(tmp_path / "missing")]) == 2


def test_the_manual(sample, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(sample, "sample")
    for line in "".join(examples("checks.md", "sh")).splitlines():
        assert main(line.split()[1:]) == 0
    folder_of(tmp_path / "sample", "\n".join(examples("checks.md", "toml")))
    exec("".join(examples("checks.md", "python")), {})
    assert {own.kind for own in found("sample")} <= {"tag", "rule"}


def by_kind(path):
    kinds = defaultdict(set)
    for own in found(path):
        kinds[own.kind].add((own.file, own.sentence))
    return kinds


@pytest.mark.parametrize("name", ["English-PUD", "Japanese-PUD", "Hebrew-HTB"])
def test_valid_treebanks(corpora, name):
    assert found(corpora / "conllu" / name) == []


def test_the_japanese_corpora(corpora):
    cabocha, kyoto = by_kind(corpora / "japanese/GSD-CaboCha"), by_kind(corpora / "japanese/Wikipedia-KNP")
    assert list(cabocha) == ["dangling"]
    assert ("ud_gsd_dev.cabocha", "dev-s127") in cabocha["dangling"]
    assert {kind: len(own) for kind, own in kyoto.items()} == {"cycle": 15, "roots": 12, "dangling": 2}


def test_perseus_against_its_xml(corpora):
    expected = defaultdict(set)
    for path in (corpora / "xml/Perseus-Latin").glob("*.xml"):
        for sentence in etree.parse(path).iter("sentence"):
            heads = {word.get("id"): word.get("head") for word in sentence.iter("word")}
            for word, head in heads.items():
                for _ in heads:
                    word = heads.get(word)
                dangles = head not in {"", "0", *heads}
                for kind in ["cycle"] * (word in heads) + ["unattached"] * (not head) + ["dangling"] * dangles:
                    expected[kind].add((path.name, sentence.get("id")))
    assert by_kind(corpora / "xml/Perseus-Latin") == expected


def test_the_cases_of_the_ud_validator(corpora):
    cases = {
        "cycle": ["cyclic-deps", "self-cycle-head", "self-cycle-deps"],
        "dangling": ["invalid-head", "invalid-deps", "invalid-deps-id"],
        "roots": ["multiple-roots"],
        "spacing": ["missing-space-after"],
        "id": ["multiple-sent-id", "multiple-sent_id"],
    }
    folder = corpora / "conllu/validator-cases"
    for kind, names in cases.items():
        assert [name for name in names if kind not in by_kind(folder / f"invalid-level2/{name}.conllu")] == []
    assert [path.name for path in (folder / "valid").iterdir() if path.stat().st_size and found(path)] == []
