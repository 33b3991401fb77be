"""The learners on CoNLL-2000, and active learning against random order in a simulation.

Without --test, the last fifth of the training file stands in for the test file. Settings are chosen on that.
"""

import argparse
import os
import resource
import tempfile
from pathlib import Path

import numpy as np

import corpusgui
from corpusgui.assist.learn_doubts import doubts
from corpusgui.assist.learning import evaluate, train, unchecked
from corpusgui.stats.stream import Part

GOAL = 92
SEED_TOKENS = 1000


def seconds():
    """Of CPU, with that of finished workers."""
    return sum(os.times()[:4])


def opened(options, work):
    folder = options.shared / "corpora/brackets/CoNLL2000"
    sentences = (folder / "train.txt").read_text().strip().split("\n\n")
    held = (folder / "test.txt").read_text().strip().split("\n\n") if options.test else sentences[-1800:]
    for name, own in ("train", sentences if options.test else sentences[:-1800]), ("held", held):
        (work / f"{name}.txt").write_text("\n\n".join(own) + "\n\n")
        yield corpusgui.open(work / f"{name}.txt")


def simulate(pool, held, seed, is_active, step):
    """The tokens checked when F1 first reaches the goal, on the line between two rounds. Checking a sentence
    reveals its chunks. Both orders start from the same random sentences."""
    pool.set_checked(range(len(pool)), False)
    lengths, shuffled = Part.of(pool).stream.lengths, np.random.RandomState(seed).permutation(len(pool))
    order, more, last = shuffled, SEED_TOKENS, (0, 0)
    while len(order):
        pool.set_checked(order[: np.searchsorted(np.cumsum(lengths[order]), more) + 1].tolist())
        model = train(pool, "chunk", checked=True).model
        f1, part = evaluate(held, model).f1, Part.of(pool)
        print(f"  {'active' if is_active else 'random'} {model.tokens:7,} tokens  F1 {f1:.2f}", flush=True)
        if f1 >= GOAL:
            return np.interp(GOAL, [last[1], f1], [last[0], model.tokens])
        if is_active:
            order = doubts(part, model, unchecked(part), corpusgui.Progress()).numbers
            more = min(model.tokens, step)
        else:  # Nothing depends on the early models here, so they are skipped.
            order, more = shuffled[~pool.checked()[shuffled]], max(2 * step, 20_000 - model.tokens)
        last = model.tokens, f1
    return np.inf


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds corpora/")
    parser.add_argument("--test", action="store_true", help="train on all of train.txt, and measure on test.txt")
    parser.add_argument("--learners", nargs="*", default=["crf", "maxent", "svm"])
    parser.add_argument("--seeds", nargs="*", type=int, default=[1], help="one simulation for each")
    parser.add_argument("--step", type=int, default=1500, help="tokens checked between two trainings")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        os.environ["CORPUSGUI_HOME"] = str(Path(work, "home"))
        pool, held = opened(options, Path(work))
        for learner in options.learners:
            start = seconds()
            model = train(pool, "chunk", learner).model
            model.save(path := Path(work, "model"))
            trained, result = seconds(), evaluate(held, model)
            peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1e6
            costs = f"training {trained - start:.0f} s, applying {result.tokens / (seconds() - trained):,.0f} tokens/s"
            print(f"{learner:7} {result}; {costs}, {path.stat().st_size / 1e6:.0f} MB, peak {peak:.1f} GB", flush=True)
        for seed in options.seeds:
            active, random = (simulate(pool, held, seed, is_active, options.step) for is_active in (True, False))
            print(
                f"seed {seed}: F1 {GOAL} at {active:,.0f} tokens, random order at {random:,.0f}: {active / random:.2f}"
            )
        pool.close()
        held.close()


if __name__ == "__main__":
    main()
