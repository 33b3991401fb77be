"""Small corpora, and ways to look at them."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest import mock

import corpusgui
from corpusgui import edits

REPOSITORY = Path(__file__).parents[2]


def sentence(words, name=None):
    """A CoNLL-U sentence in which every word is a noun that depends on the first."""
    lines = [f"# sent_id = {name}\n"] if name else []
    for number, word in enumerate(words.split(), 1):
        arc = "0\troot" if number == 1 else "1\tdep"
        lines.append(f"{number}\t{word}\t{word}\tNOUN\t_\t_\t{arc}\t_\t_\n")
    return "".join(lines) + "\n"


CATS, DOGS, OWLS = sentence("cats chase mice", "a1"), sentence("dogs dig holes", "a2"), sentence("owls hunt late", "a3")
BEES, ANTS = sentence("bees make honey", "b1"), sentence("ants chase crumbs", "b2")
NEW = sentence("frogs sing loudly", "new")


def git(folder, *arguments, check=True):
    settings = "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"
    return subprocess.run(
        ["git", *settings, *arguments], cwd=folder, capture_output=True, encoding="utf-8", check=check
    )


def write(path, *sentences):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes("".join(sentences).encode())


def two_files(folder):
    write(folder / "a.conllu", CATS, DOGS, OWLS)
    write(folder / "b.conllu", BEES, ANTS)
    return folder


def tagged(text, word, tag="VERB"):
    assert f"\t{word}\tNOUN" in text
    return text.replace(f"\t{word}\tNOUN", f"\t{word}\t{tag}")


def tag(corpus, number, value="VERB", token=1):
    return corpus.edit(number, edits.set_attribute, token, "pos", value)


def verbs(corpus):
    return [(hit.number, hit.key) for hit in corpus.search('[pos="VERB"]')]


def contents(folder):
    """Hidden files too, so that a temporary shows."""
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def indexed(corpus):
    """All that a search can see."""
    index = corpus.view.index
    return [
        {name: values for name, values in index.columns_of(number).items() if set(values) != {"_"}}
        for number in range(len(corpus))
    ], list(corpus.search("[]"))


def freshly_indexed(folder):
    """What a user with an empty workspace sees."""
    with (
        tempfile.TemporaryDirectory() as home,
        mock.patch.dict(os.environ, CORPUSGUI_HOME=home),
        corpusgui.open(folder) as corpus,
    ):
        return indexed(corpus)


def python(*arguments, **options):
    """Start another Python, which talks through pipes."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    environment = {**os.environ, "PYTHONPATH": str(REPOSITORY), "OPENBLAS_NUM_THREADS": "1"}
    return subprocess.Popen(
        [sys.executable, *map(str, arguments)], encoding="utf-8", env=environment, **pipes | options
    )
