"""The grammar file, and what its rules mean."""

import random
import re

import pytest

from corpusgui import CorpusError, Sentence, rules
from corpusgui.assist.rules.editing import GrammarFile
from corpusgui.assist.rules.notation import grammar_text

HEAD = "corpusgui-rules 1\nlayer phrases\ntags xpos\n"


def parse(text, *sentences):
    given = [[token.partition("/") for token in sentence.split()] for sentence in sentences]
    made = [Sentence({"xpos": tuple(t[0] for t in own), "word": tuple(t[2] or "w" for t in own)}) for own in given]
    found = rules.Parser(rules.parse_grammar(HEAD + text)).parse(made)
    return [[(*own[:3], own.rule.name) for own in sentence] for sentence in found]


def test_the_longest_match_wins_and_then_the_earliest_rule():
    text = "a: [X A B]\nb: [Y A B C]\nc: [Z A B C]\noff d: [W A B C D]"
    assert parse(text, "A B C D A B") == [[(0, 3, "Y", "b"), (4, 6, "X", "a")]]


def test_rules_apply_to_what_they_built_and_build_depth():
    text = "level repeat\nn: [NP N] if R1.tag not in {P}\np: [NP [NP N] [PP P NP]] if second.word in {Of}"
    assert parse(text, "N P/of N P/OF N")[0] == [
        *[(0, 5, "NP", "p"), (0, 1, "NP", "p"), (1, 5, "PP", "p")],
        *[(2, 5, "NP", "p"), (2, 3, "NP", "p"), (3, 5, "PP", "p"), (4, 5, "NP", "n")],
    ]


def test_only_an_underspecified_constituent_is_parsed_inside():
    text = "s: [S{} A ... D]\nx: [X B C]\ny: [Y D E]"
    assert parse(text.format("~"), "A B C D E") == [[(0, 4, "S", "s"), (1, 3, "X", "x")]]
    assert parse(text.format(""), "A B C D E") == [[(0, 4, "S", "s")]]


def test_links_make_runs():
    text = "k: A A -> break if last.word in {new}\nj: <any> A -> join\nr: [X <run> A]"
    assert parse(text, "B A A A/new A B") == [[(0, 3, "X", "r"), (3, 5, "X", "r")]]


def test_rules_that_feed_each_other_stop():
    assert len(parse("level repeat\na: [B A]\nb: [A B]", "A")[0]) < 5


@pytest.mark.parametrize("seed", range(20))
def test_matching_agrees_with_regular_expressions(seed):
    chance, made = random.Random(seed), []
    for _ in range(chance.choice([5, 150])):
        pattern = [chance.choice("AB"), *chance.choices(["A", "B+", "C?", "A*", "<any>"], k=chance.randrange(2))]
        made.append((pattern, chance.sample("ABC", 1)[0], chance.sample(["A", "B", "C", "<edge>"], 2)))
    text = "\n".join(
        f"r{n}: [X {' '.join(pattern)}] if L1.tag in {{{left}}} and R1.tag not in {{{' '.join(right)}}}"
        for n, (pattern, left, right) in enumerate(made)
    )
    strings = ["".join(chance.choices("ABC", k=chance.randrange(1, 12))) for _ in range(15)]
    for string, found in zip(strings, parse(text, *map(" ".join, strings)), strict=True):
        expected, start = [], 1
        while start < len(string):
            fitting = (
                (start, end, "X", f"r{n}")
                for end in range(len(string), start, -1)
                for n, (pattern, left, right) in enumerate(made)
                if string[start - 1] == left and (string[end : end + 1] or "<edge>") not in right
                if re.fullmatch("".join(pattern).replace("<any>", "."), string[start:end])
            )
            match = next(fitting, None)
            expected += [match] * bool(match)
            start = match[1] if match else start + 1
        assert found == expected


def test_any_tag_or_word_survives_the_file():
    grammar = rules.parse_grammar(HEAD + "a: [X A] if R1.word in {w} and count.A in {1}")
    [rule] = grammar.rules
    for odd in [
        "#",
        ";",
        '"',
        "\\",
        "a b",
        "[",
        "}",
        "if",
        "->",
        "...",
        "+",
        "NP*",
        "x~",
        "\u3000",
        "\u2028",
        "猫",
        "?",
    ]:
        conditions = (
            rule.conditions[0]._replace(values=(odd.lower(),)),
            rule.conditions[1]._replace(feature=f"count.{odd}"),
        )
        new = rule._replace(
            pattern=(rule.pattern[0]._replace(symbol=odd),), structure=((0, 1, odd),), conditions=conditions
        )
        text = grammar_text(grammar._replace(levels=(grammar.levels[0]._replace(rules=(new,)),)))
        assert rules.parse_grammar(text).rules[0]._replace(line=rule.line) == new


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("[NP DT NN]", "starts with its name"),
        ("a: [NP DT]", "Line 4 already has"),
        ("b: [NP DT NN", "] is missing"),
        ("b: DT [NP NN]", "hold the whole pattern"),
        ("b: [NP]", "no tags"),
        ("b: [NP DT*]", "not optional"),
        ("b: [NP JJ+ [X NN]]", "varying length"),
        ("b: [NP <run>]", "<run> goes before"),
        ("b: [NP NN] if R9.tag in {A}", "no feature “R9.tag”"),
        ("b: [NP NN] if R1.tag in {A", "} is missing"),
        ("b: [NP NN] if R1.link in {yes}", "needs break or"),
        ("b: [NP NN] if R1.tag in {A} or L1.tag in {B}", "joined by “and”"),
        ("b: [NP NN] ; precision 101", "figures"),
        ('b: [NP "NN]', "double quotes"),
        ("b: A -> join", "two tags"),
        ("level twice", "level repeat"),
    ],
)
def test_a_mistake_is_reported_by_line(line, cause):
    with pytest.raises(CorpusError, match=f"^g, line 6: .*{re.escape(cause)}"):
        rules.parse_grammar(f"{HEAD}a: [NP NN]\n\n{line}\n", "g")


def test_other_versions_and_other_files_are_refused():
    for text, cause in ("corpusgui-rules 2\n", "reads format 1"), ("", "not a grammar"), (HEAD[:18], "layer"):
        with pytest.raises(CorpusError, match=cause):
            rules.parse_grammar(text)


def test_an_edit_keeps_every_other_byte_and_never_overwrites_an_outside_one(tmp_path):
    path = tmp_path / "g.rules"
    text = "\ufeff" + f"{HEAD}# mine\n  a:  [X A]  # why\nb: [Y B] ; support 3 precision 90".replace("\n", "\r\n")
    path.write_bytes(text.encode())
    old = GrammarFile.read(path)
    new = old.switched(["a"], False).replaced("b", "b: [Y C] ; support 3 precision 90").added("c: [Z C]", "b")
    new.save(over=old)
    expected = text.replace("a: ", "off a: ").replace("b: [Y B] ; support 3 precision 90", "c: [Z C]\r\nb: [Y C]")
    assert path.read_bytes() == expected.encode()
    assert old.switched(["a"], False).switched(["a"], True).text == text
    with pytest.raises(CorpusError, match="another program"):
        old.save(over=old)
