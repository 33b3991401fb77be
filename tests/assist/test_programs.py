"""The user's own programs, as fakes that work, hang, crash or lie."""

import subprocess
import sys
import threading

import pytest

import corpusgui
from corpusgui.assist.analysing import analyse
from corpusgui.base.errors import Cancelled, CorpusError
from corpusgui.base.progress import Progress
from tests.assist.support import Programs, soon

WORKS = "for line in lines: lattice(line)"
JUMAN = """
assert not set("".join(lines)) & set(" #*")
for line in lines:
    for c in line:
        print(c, c, c, "名詞 6 普通名詞 1 * 0 * 0 NIL")
    print("EOS")
"""
KNP = """
assert sys.argv[1:] == ["-tab"]
for block in "\\n".join([*lines, ""]).split("EOS\\n")[:-1]:
    first, rest = block.split("\\n", 1)
    print(f"# S-ID:1 KNP:5.0\\n* 1D <体言>\\n+ 1D <体言>\\n{first}\\n* -1D <用言>\\n+ -1D <用言>\\n{rest}EOS")
"""


@pytest.fixture
def programs(tmp_path, monkeypatch):
    return Programs(tmp_path, monkeypatch)


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "texts"
    folder.mkdir()
    (folder / "a.txt").write_text("猫だ。\n犬 だ。\n", "utf-8")
    (folder / "old.xml").write_text("corrected")
    return folder


def is_untouched(folder):
    return {path.name: path.read_text("utf-8") for path in folder.iterdir()} == {
        "a.txt": "猫だ。\n犬 だ。\n",
        "old.xml": "corrected",
    }


def test_a_folder_becomes_documents(programs, folder, tmp_path):
    programs.install("cabocha", f"assert sys.argv[1:] == ['-f1']\n{WORKS}")
    (folder / "more").mkdir()
    (folder / "more" / "B.TXT").write_text("鳥だ。" * 1500, "utf-8")
    (folder / "empty.txt").write_text("\n")
    shares = []
    made = analyse(folder, tmp_path / "out.xml", "cabocha", progress=Progress(lambda _, share: shares.append(share)))
    assert made == (2, 1502, 4506, []) and 0 < shares[-1] < 1
    with corpusgui.open(tmp_path / "out.xml") as corpus:
        assert [(hit.document, hit.sentence) for hit in corpus.search('"犬|鳥"')[:2]] == [
            ("a", "a-2"),
            ("more-B", "more-B-1"),
        ]
        assert corpus.sentence(0).layer("bunsetsu").has_arcs
    assert programs.are_gone()


def test_knp_reads_juman_and_the_words_keep_their_width(programs, folder):
    programs.install("jumanpp", JUMAN)
    programs.install("knp", KNP)
    (folder / "a.txt").write_text("#猫 *😀\n", "utf-8")
    assert not analyse(folder / "a.txt", folder / "out.xml", "knp").dropped
    with corpusgui.open(folder / "out.xml") as corpus:
        sentence = corpus.sentence(0)
    assert (sentence.words, sentence.metadata("text")) == (("#", "猫", "*", "😀"), "#猫 *😀")
    assert [[(chunk.end, chunk.head) for chunk in layer.chunks] for layer in sentence.chunks] == [[(1, 1), (4, -1)]] * 2


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("lattice(lines[0]); sys.exit('no model')", "cabocha ended with status 1, saying “no model”"),
        ("os.kill(os.getpid(), 9)", "cabocha crashed with signal 9"),
        ("os.kill(os.getppid(), 9); time.sleep(100)", "it crashed"),
        ("lattice(lines[0])", "line 2: CaboCha failed: it left out “犬だ。”"),
        ("lattice(lines[0]); lattice('猿だ。')", "line 2: CaboCha failed: it gave “猿” for “犬だ。”"),
        ("print('EOS')", "it gave no words"),
        (f"sys.stdout.reconfigure(encoding='euc-jp')\n{WORKS}", "its output is not UTF-8"),
        ("while True: print('x' * 100_000)", "its output has no end"),
        ("hang()", "it gave no answer in 3 seconds"),
    ],
)
def test_a_failure_loses_nothing_and_leaves_no_process(programs, folder, body, cause):
    programs.install("cabocha", body)
    with pytest.raises(CorpusError, match=f"a.txt, from.* {cause}.*Nothing was written"):
        analyse(folder / "a.txt", folder / "old.xml", "cabocha", overwrite=True, timeout=3 if "hang" in body else 300)
    assert is_untouched(folder)
    assert not programs.started or programs.are_gone()


def test_cancelling_stops_a_program_that_hangs(programs, folder):
    programs.install("cabocha", "hang()")
    progress = Progress()
    canceller = threading.Thread(target=lambda: (soon(lambda: len(programs.started) == 3), progress.cancel()))
    canceller.start()
    with pytest.raises(Cancelled):
        analyse(folder / "a.txt", folder / "new.xml", "cabocha", progress=progress)
    canceller.join()
    assert is_untouched(folder) and programs.are_gone()


def test_a_program_does_not_outlive_a_killed_corpusgui(programs, folder):
    programs.install("cabocha", "hang()")
    command = [sys.executable, "-m", "corpusgui", "analyse", folder / "a.txt", folder / "new.xml", "--with", "cabocha"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        soon(lambda: len(programs.started) == 3)
        process.kill()
    assert programs.are_gone() and not (folder / "new.xml").exists()


def test_nothing_beside_the_text_is_run(programs, folder, monkeypatch):
    programs.install("cabocha", f"assert not Path('a.txt').exists()\n{WORKS}")
    (folder / "cabocha").write_text("#!/bin/sh\ntouch ran\n")
    (folder / "cabocha").chmod(0o755)
    for module in "numpy", "pickle", "loky", "multiprocessing":
        (folder / f"{module}.py").write_text(f"open({str(folder / 'ran')!r}, 'w')")
    (folder / "a.txt").write_text("$(touch ran); `touch ran`\n")
    monkeypatch.setenv("PATH", f".::{programs.folder}")
    command = [sys.executable, "-P", "-m", "corpusgui", "analyse", "a.txt", "new.xml", "--with", "cabocha"]
    assert subprocess.run(command, cwd=folder, capture_output=True).returncode == 0
    assert not (folder / "ran").exists()


@pytest.mark.parametrize(
    ("text", "out", "cause"),
    [
        ("a.txt", "old.xml", "old.xml exists"),
        ("old.xml", "old.xml", "is the text itself"),
        ("a.txt", "new.doc", "Cannot tell the format"),
        ("b.txt", "new.xml", "Cannot read"),
        ("a.txt", "nowhere/new.xml", "Cannot write"),
    ],
)
def test_slips_are_found_before_the_program_starts(programs, folder, text, out, cause):
    programs.install("cabocha", WORKS)
    with pytest.raises(CorpusError, match=cause):
        analyse(folder / text, folder / out, "cabocha")
    assert is_untouched(folder) and not programs.started
