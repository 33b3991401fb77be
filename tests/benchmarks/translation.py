"""Translation and alignment on Tanaka and KFTT, and what each technique adds. Times are processor time.

EDICT names the dictionary, and PARTS chooses among: dev, projected, links, ablations. The ablations translate the
last HELD training pairs by the first EXAMPLES.
"""

import os
import resource
import subprocess
import sys
import time

import sacrebleu

import corpusgui
from tests.benchmarks.common import Bench, report

bench = Bench(__doc__)
DATA = bench.options.shared / "corpora/parallel"
EDICT = os.environ.get("EDICT", "/usr/share/edict/edict")


def lines(path):
    return path.read_text(encoding="utf-8").split("\n")[:-1]


def written(name, own):
    (bench.work / name).write_text("".join(f"{line}\n" for line in own), encoding="utf-8")
    return bench.work / name


def command(*arguments, given=()):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    arguments = [sys.executable, "-m", "corpusgui", *arguments]
    output = subprocess.check_output(arguments, input="".join(f"{line}\n" for line in given), encoding="utf-8")
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, output.split("\n")[:-1]


def bleu(output, references):
    return f"BLEU {sacrebleu.corpus_bleu(output, [references], tokenize='none', force=True).score:.1f}"


def dev(*options):
    arguments = "translate", "--examples", DATA / "Tanaka/train.ja", DATA / "Tanaka/train.en", *options
    first = command(*arguments)[0]
    report("first build", first, note=f"{resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> 10} MB")
    report("reopen", again := command(*arguments)[0])
    seconds, output = command(*arguments, given=lines(DATA / "Tanaka/dev.ja"))
    report("a sentence", (seconds - again) / len(output), note=bleu(output, lines(DATA / "Tanaka/dev.en")))


def links():
    rows = [line.split(" ||| ") for line in lines(DATA / "KFTT/jaen.src-tgt")]
    sides = [written(f"kftt.{name}", [row[side] for row in rows]) for side, name in enumerate(("ja", "en"))]
    gold = {(n, link) for n, line in enumerate(lines(DATA / "KFTT/jaen.gold")) for link in line.split()}
    dictionary = ["--dictionary", EDICT]
    for options in [], dictionary, [*dictionary, "--without", "disambiguation"], [*dictionary, "--project"]:
        seconds, output = command("align", *sides, "--first", "1", *options)
        found = {(n, link) for n, line in enumerate(output) for link in line.split()}
        rate = 1 - 2 * len(found & gold) / (len(found) + len(gold))
        report(" ".join(["align", *options]), seconds, note=f"AER {rate * 100:.1f}")


def ablations():
    size, held = int(os.environ.get("EXAMPLES", "49000")), int(os.environ.get("HELD", "500"))
    ja, en = (lines(DATA / f"Tanaka/train.{name}") for name in ("ja", "en"))
    runs = [({}, [])] + [({}, [name]) for name in ("language-model", "pronouns", "flexible-matching")]
    runs += [({"dictionary": EDICT}, []), ({"disambiguate": False}, []), ({"project": True}, [])]
    with corpusgui.Parallel(written("part.ja", ja[:size]), written("part.en", en[:size])) as parallel:
        for options, without in runs:
            translator = corpusgui.Translator(corpusgui.Aligner(parallel, **options), without=without)
            translator.prepare()
            start, output = time.process_time(), list(map(translator.translate, ja[-held:]))
            note = f"{bleu(output, en[-held:])}, {' '.join(output).count('⟦')} words untranslated"
            report(f"{options}, without {without}", (time.process_time() - start) / held, note=note)


for part in os.environ.get("PARTS", "dev projected links ablations").split():
    {"dev": dev, "projected": lambda: dev("--project"), "links": links, "ablations": ablations}[part]()
