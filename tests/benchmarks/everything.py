"""Every feature through the command line, the API and the window: on the sample, and at two sizes ten times apart.

Each front starts in a new process with an empty workspace, so a time includes whatever is imported or built on first
use. Growth is the time at the large size over that at the small. For the window, a stall is the longest time in which
it handles no event, and a silence the longest in which it is busy and shows no progress. A ! marks growth over 13
times, and a stall or a silence over 100 ms.
"""

import json
import os
import re
import resource
import shlex
import shutil
import subprocess
import sys
import time
from functools import cache
from importlib import resources
from pathlib import Path

import corpusgui
from tests.benchmarks.common import Bench
from tests.benchmarks.everything_table import GROUPS, OPENING, Case

FRONTS = {"command": "command", "api": "call", "window": "steps"}


def processor_time():
    return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


CLOCKS = {"wall": time.perf_counter, "cpu": processor_time}


def declare(parser):
    parser.set_defaults(tokens=1_000_000, treebank="conllu/Japanese-GSD", seed=11)
    parser.add_argument("--groups", nargs="+", choices=GROUPS, default=list(GROUPS))
    parser.add_argument("--fronts", nargs="+", choices=FRONTS, default=list(FRONTS))
    parser.add_argument(
        "--sizes", nargs="+", choices=("sample", "small", "large"), default=("sample", "small", "large")
    )
    parser.add_argument("--only", default="", help="a regular expression for the names of the features")
    parser.add_argument("--clock", choices=CLOCKS, default="wall", help="cpu is for a machine that has other work")


@cache
def prepared(bench, kind, tokens):
    """A folder with a corpus of about so many tokens, or with the sample for none."""
    folder, corpora = bench.work / f"everything-{kind}-{tokens}", bench.options.shared / "corpora"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    path = folder / f"corpus.{kind}"
    if kind == "parallel":
        for name in "train.ja", "train.en":
            lines = (corpora / "parallel/Tanaka" / name).read_bytes().splitlines(keepends=True)
            (folder / name).write_bytes(b"".join(lines[: tokens // 11]))
        return folder, Case("", "", "", "", 0)
    if not tokens:
        shutil.copytree(resources.files("corpusgui.resources") / "sample", path := folder / "sample")
    elif kind == "knp":
        files = sorted((corpora / "japanese/Wikipedia-KNP/knp").rglob("*.knp"))
        path.write_bytes(b"".join(file.read_bytes() for file in files[: tokens // 57]))
    elif kind == "tei":
        with corpusgui.open(bench.corpus(tokens)) as corpus:
            corpus.export(path)
    else:
        shutil.copyfile(bench.corpus(tokens), path)
    with corpusgui.open(path) as corpus:
        tags = ("VERB|動詞", "NOUN|名詞-普通名詞")
        verbs, nouns = (corpus.search(f'[pos="{tag}" & lemma="\\w+"]').groups("lemma") for tag in tags)
        return folder, Case(path.name, verbs[0].value, nouns[0].value, nouns[1].value, len(corpus))


def measured(bench, group, front, tokens):
    source, case = prepared(bench, GROUPS[group][1], tokens)
    folder = bench.work / "everything"
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(source, folder)
    job = json.dumps([group, front, case, bench.options.only, bench.options.clock, str(folder)])
    environment = (
        {"QT_QPA_PLATFORM": "offscreen", "QT_LOGGING_RULES": "default.warning=false"}
        if "DISPLAY" not in os.environ
        else {}
    )
    environment |= {**os.environ, "CORPUSGUI_HOME": str(folder / "home"), "LANGUAGE": "en"}
    return json.loads(subprocess.check_output([sys.executable, "-m", __spec__.name, "--job", job], env=environment))


def work(group, front, case, only, clock, folder):
    """Runs in a process of its own."""
    os.chdir(folder)
    case, clock, rows = Case(*case), CLOCKS[clock], GROUPS[group][0]
    chosen = [row for row in rows if getattr(row, FRONTS[front]) and (re.search(only, row.name) or row is OPENING[0])]
    if case.path and rows[0] is not OPENING[0]:
        chosen.insert(0, OPENING[0]._replace(name=""))
    run = {"command": by_command, "api": by_call, "window": in_window}[front](case, clock)
    results = {}
    for row in chosen:
        if row.name == "merge":
            versions_to_merge()
        try:
            results[row.name] = run(row)
        except Exception as error:
            error.add_note(f"in {row.name}, through the {front}")
            raise
    results.pop("", None)
    print(json.dumps(results), flush=True)
    if front == "window":  # Closing it would ask about the unsaved edits.
        os._exit(0)


def versions_to_merge():
    """Each side changes a tag in many sentences, and so both in some."""
    text = Path("out.conllu").read_text(encoding="utf-8")
    for name, tag in ("ours", "ADJ"), ("theirs", "ADV"):
        Path(f"{name}.conllu").write_text(text.replace(f"\t{tag}\t", "\tX\t"), encoding="utf-8")


def by_command(case, clock):
    fields = case._asdict() | {"support": max(case.sentences // 50, 2)}
    fields["part"] = "english.xml" if case.path == "sample" else "genre=news"

    def run(row):
        start, command = clock(), [sys.executable, "-m", "corpusgui", *shlex.split(row.command.format_map(fields))]
        done = subprocess.run(command, input=b"", stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
        assert done.returncode in (0, 1) and b"Traceback" not in done.stderr, done.stderr.decode()
        return [clock() - start]

    return run


def by_call(case, clock):
    opened = cache(lambda: corpusgui.open(case.path) if case.path else None)

    def run(row):
        start = clock()
        row.call(opened(), case)
        return [clock() - start]

    return run


def in_window(case, clock):
    from tests.benchmarks.everything_window import User

    user = User(case, clock)
    return lambda row: user.run(row.steps)


def line(name, front, runs):
    sample, small, large = (run and run[0] for run in runs)
    cells = [f"{seconds * 1000:8,.0f}" if seconds else " " * 8 for seconds in (sample, small, large)]
    # Below a twentieth of a second, a ratio is mostly noise.
    cells.append(f"{large / small:6.1f}{' !'[large > max(13 * small, 0.05)]}" if small and large else " " * 7)
    if front == "window":
        for column in 1, 2:
            worst = max(run[column] for run in runs if run)
            cells.append(f"{worst * 1000:6.0f}{' !'[worst > 0.1]}")
    return f"{name:30}{front:8}{' '.join(cells)}"


def main():
    bench, start = Bench(__doc__, declare), time.perf_counter()
    options = bench.options
    for group in options.groups:
        rows, _, divisor = GROUPS[group]
        large = options.tokens // divisor
        sizes = {"sample": 0 if group in ("daily", "whole") else None, "small": large // 10, "large": large}
        sizes = [size if name in options.sizes else None for name, size in sizes.items()]
        results = {
            front: [{} if size is None else measured(bench, group, front, size) for size in sizes]
            for front in options.fronts
        }
        print(f"\n{group + ', in ms':38}  sample {large // 10:8,} {large:8,} growth   stall silence")
        for row in rows:
            for front, runs in results.items():
                if any(own := [run.get(row.name) for run in runs]):
                    print(line(row.name, front, own), flush=True)
    print(f"\nThe benchmark took {time.perf_counter() - start:.0f} s.")


if __name__ == "__main__":
    work(*json.loads(sys.argv[2])) if sys.argv[1:2] == ["--job"] else main()
