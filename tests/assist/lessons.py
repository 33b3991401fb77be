"""A corpus whose chunks follow from its tags, and training without the cost of starting a process."""

import random
from types import SimpleNamespace

import pytest

from corpusgui.assist import learn_fitting
from corpusgui.corpus import workers


@pytest.fixture
def trained_in_this_process(monkeypatch):
    monkeypatch.setattr(learn_fitting, "workers", SimpleNamespace(executor=lambda *_: workers.executor(False)))


def chunked(path, sentences, seed=1):
    draw = random.Random(seed)

    def thing():
        adjectives = [f"{draw.choice(['red', 'old', 'big'])} JJ I-NP"] * draw.randrange(2)
        return ["the DT B-NP", *adjectives, f"{draw.choice(['cat', 'dog', 'fish', 'bird'])} NN I-NP"]

    rows = ([*thing(), f"{draw.choice(['sees', 'eats'])} VBZ B-VP", *thing(), ". . O"] for _ in range(sentences))
    path.write_text("".join("\n".join(own) + "\n\n" for own in rows))
    return path
