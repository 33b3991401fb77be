"""Literals against `grep -oF`, and regular expressions against one `regex.finditer`, on the same text."""

import subprocess
from statistics import geometric_mean, median

import regex

import corpusgui
from corpusgui.base.progress import Progress
from corpusgui.query.hits import Hits
from corpusgui.query.rawtext import TextOptions, search
from tests.benchmarks.common import Bench, report, timed

ENGLISH = (
    ["the", "ing ", "of the", "people", "n't know", "government", "garage", "talk to him"],
    [
        r"colou?r",
        r"the \w+",
        r"\d+",
        r"[A-Z][a-z]+",
        r"\b[A-Z]{3,}\b",
        r"\b(a|an|the) \w+ of\b",
        r"\w+ing\b",
        r"\bnot\b.*\bbut\b",
        r"^Wh.*\?$",
        r"\b(\w+) \1\b",
    ],
)
# A generated corpus has a space between all its tokens.
JAPANESE = (
    ["の", "て いる", "日本", "に つい て", "こと が でき", "大学", "幹線", "か も しれ"],
    [r"[ァ-ヶー]+", r"\d+ 年", r"\p{Han}{4,}", r"(こと|もの) [がはを]", r"を.{1,5}する", r"(..)\1"],
)
PAGE = 50


def typical(work, *arguments, runs=5):
    """The median time. Neither side keeps a result from one run to the next."""
    times, results = zip(*(timed(work, *arguments) for _ in range(runs)), strict=True)
    return median(times), results[0]


def grep(literal, path):
    with subprocess.Popen(["grep", "-oF", "-e", literal, path], stdout=subprocess.PIPE) as found:
        return int(subprocess.run(["wc", "-l"], stdin=found.stdout, stdout=subprocess.PIPE, check=True).stdout)


def scan(source, text):
    return sum(1 for _ in regex.finditer(source, text, regex.MULTILINE))


def main():
    bench = Bench(__doc__)
    path = bench.corpus()
    literals, expressions = JAPANESE if "Japanese" in bench.options.treebank else ENGLISH
    with corpusgui.open(path) as corpus:

        def first_page(query, options):
            hits = Hits(query, corpus.numbering, search(query, corpus.view.index, options, Progress()))
            list(hits[:PAGE])
            return len(hits)

        segments = corpus.view.index.segments
        text = "".join(f"{own}\n" for segment in segments for own in segment.notes.values("text"))
        plain = path.with_suffix(".txt")
        plain.write_text(text, encoding="utf-8")
        folder = segments[0].path.parent
        for built in folder.glob("*.suffixes"):
            built.unlink()
        seconds = timed(first_page, "?!", TextOptions())[0]
        size = sum(built.stat().st_size for built in folder.glob("*.suffixes"))
        report("the first search, which builds the suffix arrays", seconds, None, f"{size / 1e6:.0f} MB on disk")

        times = []
        for literal in literals:
            own, count = typical(first_page, literal, TextOptions())
            peer, expected = typical(grep, literal, plain)
            assert count == expected, literal
            times.append((own, peer))
            report(literal, own, peer, f"{count:,} hits")
        report("geometric mean", *map(geometric_mean, zip(*times, strict=True)))
        for literal in literals[0], literals[-1]:
            own, count = typical(first_page, literal, TextOptions(False, True, True, True))
            report(f"{literal}, folding case, width and kana", own, None, f"{count:,} hits")
        for source in expressions:
            own, count = timed(first_page, source, TextOptions(regex=True))
            peer, expected = timed(scan, source, text)
            assert count == expected, source
            report(source, own, peer, f"{count:,} hits")


if __name__ == "__main__":
    main()
