"""Ten times the usual size, 50,000 files, and one XML file of 2 GB. Use a real or virtual display.

PARTS may name some of "large interrupted files xml". For the queries at that size, run `sequences` with --tokens.
"""

import os
import subprocess
import sys
import time

import corpusgui
from tests.benchmarks.common import Bench, corpusgui_command, report, timed
from tests.benchmarks.window import edits, in_many_files, reopen


def indexed(bench, name, path):
    bench.clear_cache()
    seconds, memory = corpusgui_command("index", path)
    size = sum(usage.bytes for usage in corpusgui.cache_usage(path))
    report(f"indexing {name}", seconds, note=f"{memory:.0f} MB of memory, {size / 1e6:.0f} MB of cache")
    return seconds


def used(name, path):
    """The files end as they began."""
    reopen(name, path)
    report("search --count, the whole process", corpusgui_command("search", path, '"house"', "--count")[0])
    edits(path)
    with corpusgui.open(path) as corpus:
        number = len(corpus) // 2
        while len(corpus.sentence(number)) < 2:
            number += 1
        report("splitting a sentence", timed(corpus.split_sentence, number, 1)[0])
        report("an edit after that", timed(corpus.edit, number, corpusgui.edits.set_attribute, 0, "lemma", "zq-new")[0])
        report("saving", timed(corpus.save)[0])
        report("undo", timed(corpus.undo)[0])
        corpus.undo()
        corpus.save()


def interrupted(bench, path):
    whole = indexed(bench, "in one go", path)
    bench.clear_cache()
    process = subprocess.Popen([sys.executable, "-m", "corpusgui", "index", path])
    time.sleep(whole * 0.7)
    process.kill()
    process.wait()
    report("going on after a kill at 70% of that time", corpusgui_command("index", path)[0])


def one_xml_file(bench, size):
    """The documents of a native XML file again and again, with new ids."""
    small, path = bench.work / "small.xml", bench.work / "large.xml"
    if not path.exists():
        with corpusgui.open(bench.corpus(1_000_000)) as corpus:
            corpus.export(small)
        data = small.read_bytes()
        start, end = data.index(b"<document"), data.rindex(b"</corpusgui>")
        with path.open("wb") as file:
            file.write(data[:start])
            while file.tell() < size:
                file.write(data[start:end].replace(b'<sentence id="', b'<sentence id="%d-' % file.tell()))
            file.write(data[end:])
    return path


def main():
    bench = Bench(__doc__)
    parts = os.environ.get("PARTS", "large interrupted files xml").split()
    if "large" in parts:
        path, usual = bench.corpus(10 * bench.options.tokens), indexed(bench, "the usual size", bench.corpus())
        print(f"  {indexed(bench, 'ten times that', path) / usual:.1f} times as long")
        used("it", path)
    if "interrupted" in parts:
        interrupted(bench, bench.corpus())
    if "files" in parts:
        folder = in_many_files(bench.corpus(), bench.work / f"{bench.corpus().stem}-50000", 50_000)
        indexed(bench, "50,000 files", folder)
        used("them", folder)
    if "xml" in parts:
        path = one_xml_file(bench, 2**31)
        indexed(bench, f"{path.stat().st_size / 1e9:.1f} GB of XML", path)
        used("it", path)


if __name__ == "__main__":
    main()
