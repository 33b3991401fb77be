"""Use an installed corpusgui as a user would: in the window, and then with one command of every tool.

    python packaging/drive.py dist/corpusgui/corpusgui

It needs Linux with Xvfb, openbox and xdotool. The program gets an empty PATH, and a home of its own.
"""

import argparse
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

COMMANDS = """
search sample '[lemma="cat"]' --sort R1 => small
search sample 'pattern { V -[obj]-> O }' => fish
search sample を食べ --text => ja-1
documents sample gardn~ => english.xml
replace sample '"small"' lemma=little => little
history sample => little
undo sample
export sample english.conllu --document english.xml
export sample english.tei --document english.xml
compare english.conllu english.tei => LAS
merge english.conllu english.conllu english.conllu
check sample
validate sample
map sample/english.xml => token
transform sample/english.xml words.xsl words.txt
lexicon sample => cat
draw sample ja-1 tree.pdf
frequencies sample -o words.xlsx
collocations sample '"cat"' => log_dice
similar sample cat => similarity
distribution sample '[pos="VERB"]' --chart verbs.png
patterns sample --by pos --min-support 3 => NOUN
grow sample cat dog --by lemma => score
suspects english.conllu => sentence
learn sample pos crf.model
learn sample pos svm.model --learner svm
predict sample svm.model => sentence
rules learn large.conllu large.rules --layer dependencies
segment sample => cat
translate --examples english.conllu english.conllu => cat
desktop
desktop --remove
"""
"""Each with something that it must print."""
JAPANESE = "analyse neko.txt neko.conllu --with mecab\nsearch neko.conllu '[lemma=\"食べる\"]' => 食べ"
SENTENCE = "1\tThe\tthe\tDET\t_\t_\t2\tdet\t_\t_\n2\t{0}\t{0}\t{1}\t_\t_\t0\troot\t_\t_\n\n"
STYLESHEET = """<stylesheet version="1.0" xmlns="http://www.w3.org/1999/XSL/Transform"><output method="text"/>
<template match="token"><value-of select="@word"/></template></stylesheet>"""


class Driver:
    def __init__(self, program: str, folder: Path, display: str, shots: Path | None) -> None:
        self.program, self.folder, self.shots = program, folder, shots
        self.screen = {**os.environ, "DISPLAY": display}
        self.own = {"PATH": str(folder / "nothing"), "HOME": str(folder), "LANG": "C.UTF-8", "DISPLAY": display}

    def command(self, line: str) -> str:
        line, _, wanted = line.partition(" => ")
        words = [self.program, *shlex.split(line)]
        done = subprocess.run(words, cwd=self.folder, env=self.own, input="The cat\n", capture_output=True, text=True)
        if done.returncode or wanted not in done.stdout or "Traceback" in done.stderr or "Warning" in done.stderr:
            sys.exit(f"corpusgui {line} ended with {done.returncode}:\n{done.stdout}{done.stderr}")
        return done.stdout

    def x(self, *words: str) -> str:
        return subprocess.run(["xdotool", *words], env=self.screen, capture_output=True, text=True).stdout

    def title(self) -> str:
        return self.x("getactivewindow", "getwindowname")

    def enter(self, key: str, text: str) -> None:
        for words in ("key", key), ("type", text), ("key", "Return"):
            self.x(*words)
            time.sleep(2)

    def wait(self, what: str, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + 90
        while not (is_met := condition()) and time.monotonic() < deadline:
            time.sleep(0.05)
        time.sleep(1)
        if self.shots:
            subprocess.run(["import", "-window", "root", self.shots / f"{what}.png"], env=self.screen)
        if not is_met:
            sys.exit(f"Waited in vain for: {what}")
        print("ok:", what, flush=True)

    @contextmanager
    def window(self, *arguments: str, **environment: str) -> Iterator[int]:
        with tempfile.TemporaryFile("w+") as log:
            words = [self.program, *arguments]
            process = subprocess.Popen(words, cwd=self.folder, env=self.own | environment, stderr=log)
            try:
                yield process.pid
                self.x("key", "ctrl+q")
                self.wait("quit", lambda: process.poll() == 0)
            finally:
                process.kill()
                log.seek(0)
                print(said := log.read(), end="", file=sys.stderr)
            if "Traceback" in said or "Warning" in said:
                sys.exit("The window complained.")


def has_worker(parent: int) -> bool:
    for status in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError):
            if f"PPid:\t{parent}\n" in status.read_text() and "popen_loky" in status.with_name("cmdline").read_text():
                return True
    return False


def use_the_window(driver: Driver) -> None:
    large = driver.folder / "large.conllu"
    before = "".join(SENTENCE.format(f"cat{number % 997}", "NOUN") for number in range(80_000))
    large.write_text(before + SENTENCE.format("map", "VERB"))
    with driver.window(large.name) as process:
        driver.wait("index in parallel", lambda: has_worker(process))
        driver.wait("open", lambda: large.name in driver.title())
        driver.enter("ctrl+f", '[pos="DET"] @[pos="VERB"]')
        driver.enter("alt+p", "NOUN")
        driver.wait("search and edit", lambda: "NOUN" in driver.command("diff large.conllu"))
        driver.x("key", "ctrl+s")
        driver.wait("save", lambda: large.read_text() == before + SENTENCE.format("map", "NOUN"))
        driver.enter("ctrl+p", "Open the sample")
        driver.wait("open the sample", lambda: "sample" in driver.title())
    shutil.copytree(driver.folder / ".local/share/corpusgui/sample", driver.folder / "sample")
    with driver.window("sample", LANGUAGE="ja"):
        driver.wait("open in Japanese", lambda: "sample" in driver.title())
        driver.x("key", "shift+F1")
        driver.wait("manual in Japanese", lambda: "マニュアル" in driver.title())
        driver.x("key", "Escape")
        driver.wait("close the manual", lambda: "sample" in driver.title())


def use_the_tools(driver: Driver) -> None:
    (driver.folder / "words.xsl").write_text(STYLESHEET)
    (driver.folder / "neko.txt").write_text("猫が魚を食べた。\n", "utf-8")
    has_mecab = driver.command("analysers").splitlines()[1].endswith("\tinstalled")
    for line in filter(None, (COMMANDS + JAPANESE * has_mecab).splitlines()):
        driver.command(line)
        print("ok:", line, flush=True)


@contextmanager
def driving(program: str, shots: Path | None = None) -> Iterator[Driver]:
    """On a screen and in a folder of its own."""
    quiet = {"stderr": subprocess.DEVNULL, "text": True}
    command = ["Xvfb", "-noreset", "-displayfd", "1", "-screen", "0", "1366x768x24"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, **quiet)
    try:
        display = f":{server.stdout.readline().strip()}"
        subprocess.Popen(["openbox"], env={**os.environ, "DISPLAY": display}, stdout=subprocess.DEVNULL, **quiet)
        with tempfile.TemporaryDirectory() as folder:
            yield Driver(program, Path(folder), display, shots)
    finally:
        server.terminate()  # The window manager ends with it.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", type=os.path.abspath)
    parser.add_argument("--shots", type=Path, help="a folder for a screenshot of each step, taken with ImageMagick")
    options = parser.parse_args()
    with driving(options.program, options.shots) as driver:
        use_the_window(driver)
        use_the_tools(driver)


if __name__ == "__main__":
    main()
