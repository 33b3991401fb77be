"""The built-in checks (target: 10 s at 10M tokens), against reading and checking every sentence."""

import time

import corpusgui
from corpusgui.base import project
from corpusgui.corpus import checks
from corpusgui.corpus.check_settings import Demands
from corpusgui.model import edits, validity
from tests.benchmarks.common import Bench, corpusgui_command, report, timed

SAMPLE = 5000


def main():
    bench = Bench(__doc__)
    path = bench.corpus()
    corpusgui_command("index", path)
    with corpusgui.open(path) as corpus:
        demands = Demands.of(project.of(path))
        standard, sample = demands.standard("conllu"), range(min(SAMPLE, len(corpus)))
        plain, _ = timed(lambda: [validity.problems(sentence, standard) for sentence in corpus.sentences(sample)])
        plain *= len(corpus) / len(sample)
        start = time.process_time()
        seconds, findings = timed(corpus.check)
        note = f"{checks.summary(findings)}; {time.process_time() - start:.1f} s of CPU"
        report(
            "the first check", seconds, plain, f"{note}; the peer's time is scaled up from {len(sample):,} sentences"
        )
        number = len(corpus) // 2
        corpus.edit(number, edits.set_attribute, 0, "lemma", "edited")
        report("again after an edit", timed(corpus.check)[0], plain)
        report(
            "one sentence, live", timed(checks.of_sentence, corpus.view, number, corpus.sentence(number), demands)[0]
        )
        seconds, findings = timed(corpus.check, hints=True)
        report("with crossing arcs", seconds, plain, checks.summary(findings))
        corpus.discard()


if __name__ == "__main__":
    main()
