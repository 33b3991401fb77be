"""Merging files: what both sides did survives, and a conflict loses nothing."""

import pytest

from corpusgui.assist.merging import merge
from corpusgui.base.errors import Refused
from tests.formats import mapped_samples, text_samples
from tests.formats.samples import ALL
from tests.formats.test_random_edits import File
from tests.random_edits import random_edit

SAMPLES = {
    **ALL,
    **{name: text.encode() for name, (_, text) in text_samples.SAMPLES.items()},
    **{name: text.encode() for name, text in mapped_samples.SAMPLES.items()},
}


@pytest.fixture
def merged(tmp_path):
    def run(*versions):
        paths = [tmp_path / name for name in ("base", "ours", "theirs")]
        for path, data in zip(paths, versions, strict=True):
            path.write_bytes(data.encode() if isinstance(data, str) else data)
        conflicts = merge(*paths)
        return paths[1].read_bytes(), conflicts

    return run


def edited(data, *steps):
    """Each step is a sentence's number, an edit and its arguments."""
    for number, function, *arguments in steps:
        file = File(data)
        file.change(number, number + 1, [function(file.sentences[number], *arguments)])
        data = file.data
    return data


def random_step(random, data, kinds, number=None):
    for _ in range(30):
        sentences = File(data).sentences
        at = random.randrange(len(sentences)) if number is None else number
        _, function, arguments, _ = random_edit(random, sentences[at], kinds)
        try:
            return (at, function, *arguments), edited(data, (at, function, *arguments))
        except Refused:
            continue
    return None, data
