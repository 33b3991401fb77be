"""What the benchmarks share: their arguments, generated corpora, timing and the report."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil


class Bench:
    def __init__(self, description, declare=lambda parser: None):
        parser = argparse.ArgumentParser(description=description)
        parser.add_argument("shared", type=Path, help="the folder that holds corpora/ and bench/")
        parser.add_argument("--work", type=Path, default=Path(tempfile.gettempdir(), "corpusgui-benchmarks"))
        parser.add_argument("--tokens", type=int, default=10_000_000)
        parser.add_argument("--seed", type=int, default=1)
        parser.add_argument("--treebank", default="conllu/English-EWT", help="what the corpus is grown from")
        declare(parser)
        self.options = parser.parse_args()
        self.work = self.options.work.resolve()
        self.work.mkdir(parents=True, exist_ok=True)
        os.environ["CORPUSGUI_HOME"] = str(self.work / "home")
        shutil.rmtree(self.work / "home" / "data", ignore_errors=True)

    def corpus(self, tokens=None):
        options = self.options
        tokens = tokens or options.tokens
        path = self.work / f"{Path(options.treebank).name}-{tokens}-{options.seed}.conllu"
        if not path.exists():
            command = [
                sys.executable,
                options.shared / "bench/scale_corpus.py",
                options.shared / "corpora" / options.treebank,
            ]
            with path.with_suffix(".part").open("wb") as out:
                subprocess.run([*command, "--tokens", str(tokens), "--seed", str(options.seed)], stdout=out, check=True)
            path.with_suffix(".part").rename(path)
        return path

    def queries(self, name):
        lines = (self.options.shared / "bench" / name).read_text(encoding="utf-8").splitlines()[1:]
        return [line.split("\t")[-1] for line in lines]

    def clear_cache(self):
        shutil.rmtree(self.work / "home" / "cache", ignore_errors=True)


def timed(work, *arguments, **keywords):
    start = time.perf_counter()
    result = work(*arguments, **keywords)
    return time.perf_counter() - start, result


def run(*command):
    """The wall time of a command, and the peak memory of all its processes together, in MB."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        try:
            peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))
            process.wait(0.1)
        except psutil.Error:
            continue
    assert not process.wait(), command
    return time.perf_counter() - start, peak / 1e6


def corpusgui_command(*arguments):
    return run(sys.executable, "-m", "corpusgui", *arguments)


def report(name, own, peer=None, note=""):
    """Times are in seconds. The ratio says how many times faster corpusgui is."""
    compared = f"{peer * 1000:10.1f} ms {peer / own:7.1f}x" if peer else " " * 22
    print(f"{own * 1000:10.1f} ms {compared}  {name}  {note}", flush=True)
