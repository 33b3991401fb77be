"""Input at each limit of docs/limits.md works, and input past it is refused, within caps on memory and time."""

import json
import os
import subprocess
import sys

import pytest

from tests.formats.samples import CABOCHA, CHAKI, CONLLU, NATIVE
from tests.formats.samples import TEI as SPEECH

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on address space")

CAPPED = """
import contextlib, io, json, resource, sys
resource.setrlimit(resource.RLIMIT_AS, (800 << 20, 800 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (15, 15))
from corpusgui.cli.main import main
for arguments in json.load(sys.stdin):
    with contextlib.redirect_stdout(said := io.StringIO()), contextlib.redirect_stderr(said):
        status = main(arguments)
    print(json.dumps([status, said.getvalue()[:500]]))
"""
TEI = '<TEI xmlns="http://www.tei-c.org/ns/1.0"><text>{}</text></TEI>'
MORPHEME, JUMAN = "猫\t名詞,一般,*,*,*,*,猫,ネコ,ネコ\n", "猫 ねこ 猫 名詞 6 普通名詞 1 * 0 * 0 NIL\n"
SENTENCES = {
    "conllu": ("{}\n", "#\tw\tw\tX\t_\t_\t0\troot\t_\t_\n"),
    "cabocha": ("* 0 -1D 0/0 0.0\n{}EOS\n", MORPHEME),
    "mecab": ("{}EOS\n", MORPHEME),
    "knp": ("# S-ID:1\n* -1D\n+ -1D\n{}EOS\n", JUMAN),
    "vrt": ("<s>\n{}</s>\n", "w\tX\tw\n"),
    "iob": ("{}\n", "w NN B-NP\n"),
    "ptb": ("(S {})\n", "(NN w)"),
    "tei": (TEI.format("<s>{}</s>"), "<w>w</w>"),
    "xml": (
        '<corpusgui version="1"><document><sentence>{}</sentence></document></corpusgui>',
        '<token n="#" word="w"/>',
    ),
    "tiger": (
        '<corpus><body><s id="s"><graph><terminals>{}</terminals></graph></s></body></corpus>',
        '<t id="t#" word="w" pos="X"/>',
    ),
}


def expect(*cases):
    """Each case is a command, and its count, None for any success, or a part of the message that refuses it."""
    done = subprocess.run(
        [sys.executable, "-c", CAPPED],
        input=json.dumps([command for command, _ in cases]),
        capture_output=True,
        text=True,
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},  # Each of its threads reserves address space.
        check=False,
    )
    assert done.returncode == 0, done.stderr
    for (_, wanted), line in zip(cases, done.stdout.splitlines(), strict=True):
        status, said = json.loads(line)
        if isinstance(wanted, str):
            assert (status, wanted in said) == (2, True), (wanted, said)
        else:
            assert status == 0 and (wanted is None or int(said) == wanted), said


@pytest.fixture
def counting(tmp_path):
    def command(name, text, *options):
        (tmp_path / name).write_text(text, "utf-8")
        return ["search", str(tmp_path / name), "[]", "--count", *options]

    yield command
    for path in tmp_path.iterdir():
        path.unlink()


@pytest.fixture
def search(sample):
    return lambda query, *options: ["search", str(sample), query, "--count", *options]


def nested(opening, middle, closing, depth):
    return opening * depth + middle + closing * depth


@pytest.mark.parametrize("kind", SENTENCES)
def test_the_length_of_a_sentence(counting, kind):
    frame, token = SENTENCES[kind]

    def of(size):
        numbered = "".join(token.replace("#", str(number + 1)) for number in range(min(size, 20_001)))
        return counting(f"{size}.{kind}", frame.format(numbered + token * (size - 20_001)))

    fill = (16 << 20) // len(token.encode())
    flood = [(of(fill + 1), "limit of 16 MB")] if kind in ("conllu", "knp", "tei") else []
    expect(
        (of(20_000), 20_000),
        (of(20_001), f"20001.{kind}:1: this sentence is longer than the limit of 20,000 tokens"),
        (of(fill - 10_000), "limit of 200,000 lines, elements or brackets"),
        *flood,
    )


def test_the_length_of_a_line_of_text(counting):
    sizes = {20_000: 20_000, 20_001: "limit of 20,000 tokens", 500_000: "20,000 tokens", 8_000_000: "limit of 1 MB"}
    expect(*((counting(f"{size}.txt", "w " * size, "--from", "lines"), wanted) for size, wanted in sizes.items()))


def test_nesting_in_files(counting):
    cases = []
    for depth, wanted in (250, 1), (257, "limit of 256 levels"), (100_000, "limit of 256 levels"):
        within, around = nested("<hi>", "<w>w</w>", "</hi>", depth), nested("<div>", "<s><w>w</w></s>", "</div>", depth)
        cases += [(counting(f"in{depth}.xml", TEI.format(f"<s>{within}</s>")), wanted)]
        cases += [(counting(f"out{depth}.xml", TEI.format(around)), wanted)]
    for depth, wanted in (2_000, 2_000), (2_001, "limit of 2,000 levels"), (1_000_000, "limit of 200,000"):
        cases += [(counting(f"{depth}.ptb", nested("(S (NN w)", "", ")", depth)), wanted)]
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    bomb = f'<!DOCTYPE TEI [<!ENTITY e0 "ha">{entities}]>' + TEI.format("<s><w>&e10;</w></s>")
    expect(*cases, (counting("bomb.xml", bomb), "entities expand without bound"))


def test_odd_files_take_no_quadratic_time(tmp_path):
    """Those that are slow to recognise come many times, since only the first 64 kB of each are looked at."""
    spaces = b" " * 1_000_000
    unknown = b"EOS\n\n" * 12_000 + b"x", b"* 0 1D\n" * 9000, b"<!DOCTYPE x [" + b"<!--" * 16_000
    files = [
        *((data, "no known") for data in unknown * 10),
        (b"# sent_id = 1\n\n" * 60_000 + CONLLU, None),
        (CONLLU.replace(b"\tjar", b"\t" + b"\r" * 1_000_000 + b"jar"), None),
        (CONLLU + spaces + b"x", "expected 10 columns"),
        (CABOCHA.replace(b"0.25", b"0" + spaces + b"x"), None),
        (CHAKI.replace(b"garden", b"a" + spaces + b"b"), None),
        (CHAKI.replace(b'"who"', spaces + b"x"), "expected SEGMENT_S"),
        (NATIVE.replace(b'deprel="amod"', b'deprel="amod"' + spaces), None),
        (SPEECH + b"<!--" * 500_000, "cut off"),
        (SPEECH.replace(b"laughter", b"include " * 300_000), None),
    ]
    cases = []
    for number, (data, wanted) in enumerate(files):
        (path := tmp_path / f"{number}.data").write_bytes(data)
        cases.append((["replace", str(path), "<s> []", "xpos=X"], wanted))
    expect(*cases)


def test_a_chunk_head_in_the_longest_sentence(counting):
    chunks = "".join(f"* {n} -1D 0/0 0.0\n{MORPHEME.replace('猫', f'猫{n}')}" for n in range(20_000))
    _, path, *_ = counting("a.cabocha", chunks + "EOS\n")
    first_two = 'pattern { chunk A; chunk B; A is { "猫0" }; B is { "猫1" } }'
    expect(
        (["replace", path, first_two, "A.head=B"], None),
        (["search", path, "pattern { chunk A; chunk B; B -> A }", "--count"], 1),
    )


def test_cql(search):
    expect(
        (search('"zq"'.ljust(100_000)), 0),
        (search('"zq"'.ljust(100_001)), "at most 100,000 characters"),
        (search(nested("(", '"zq"', ")", 50)), 0),
        (search(nested("(", '"zq"', ")", 51)), "at most 50 levels"),
        (search(nested("(", '"zq"', ")", 40_000)), "at most 50 levels"),
        (search("[" + nested("(", 'word="zq"', ")", 49) + "]"), 0),
        (search("[" + nested("(", 'word="zq"', ")", 50) + "]"), "at most 50 levels"),
        (search("[" + "!" * 40_000 + 'word="zq"]'), "at most 50 levels"),
        (search("[]{2000}"), 0),
        (search("[]{2001}"), "limit of 2,000 tokens"),
        (search("(([]{1000}){1000}){1000}"), "limit of 2,000 tokens"),
    )


def test_tree_patterns(search):
    def pattern(clauses):
        return search(f"pattern {{ {'; '.join(clauses)} }}")

    expect(
        (pattern(f"N{n} -> N{n + 1}" for n in range(29)), 0),
        (pattern(f"N{n} -> N{n + 1}" for n in range(30)), "at most 30 nodes"),
        (pattern(["A -[zq]-> B"] * 500), 0),
        (pattern(["A -[zq]-> B"] * 501), "at most 500 clauses"),
        (pattern(["A -> B"] * 20_000), "at most 100,000 characters"),
    )


def test_text_and_document_queries(search, sample):
    def documents(query):
        return ["documents", str(sample), query]

    expect(
        (search("z" * 100_000, "--text"), 0),
        (search("z" * 100_001, "--text"), "at most 100,000 characters"),
        (documents("z" * 5_000_000), "at most 100,000 characters"),
        (documents(nested("(", "cat", ")", 50)), None),
        (documents(nested("(", "cat", ")", 51)), "at most 50 levels"),
        (documents("cat " * 1_000), None),
        (documents("cat " * 1_001), "at most 1,000 words"),
        (documents("z" * 300), None),
        (documents("z" * 301), "at most 300 characters"),
    )


@pytest.mark.parametrize(
    ("query", "options"), [('"{}"', ()), ("pattern {{ N [form=/{}/] }}", ()), ("{}", ("--text", "--regex"))]
)
def test_regular_expressions(search, query, options):
    expressions = {
        "(z{1000}){1000}": 0,
        "(z{1000}){1001}": "over 1,000,000 parts",
        f"({'z.' * 1000}){{100000}}": "over 1,000,000 parts",
        f"(?x)({'z.' * 1000}) {{100000}}": "over 1,000,000 parts",
        nested("(", "zq", ")", 100): 0,
        nested("(", "zq", ")", 40_000): "too complex",
    }
    expect(*((search(query.format(source), *options), wanted) for source, wanted in expressions.items()))


def test_a_regular_expression_that_runs_away(counting):
    _, path, *_ = counting("a.vrt", f"<s>\n{'a' * 60}!\tX\tw\n</s>\n")
    expect(
        (["search", path, '"(a|aa)+"'], "takes too long"),
        (["search", path, "(a|aa)+$", "--text", "--regex"], "takes too long"),
    )
