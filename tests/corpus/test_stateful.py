"""Any sequence of edits, undo, redo, save, discard and reopening, against a list of whole states."""

import shutil
from contextlib import suppress
from random import Random

import pytest

import corpusgui
from corpusgui.base.errors import Refused
from corpusgui.formats import registry
from corpusgui.model.table import searchable
from tests.corpus.support import contents, freshly_indexed, indexed, sentence
from tests.formats.samples import BUNSETSU, CABOCHA, CHAKI, CONLLU, DOCUMENT_WIDE, LONG_UNITS, NATIVE, TEI
from tests.formats.support import documents, written
from tests.formats.test_saving import VARIANTS
from tests.random_edits import WORDS, random_edit

CORPORA = {
    "conllu": {"a.conllu": CONLLU + sentence("twins look alike").encode() * 2, "b.conllu": BUNSETSU},
    "native": {
        "a.xml": NATIVE.replace(b"</sentence>", b"</sentence><!-- between -->"),
        "b.xml": written("xml", documents(CONLLU) + documents(DOCUMENT_WIDE))[0],
    },
    "tei": {"a.tei": TEI, "b.tei": written("tei", documents(CONLLU) + documents(NATIVE))[0]},
    "cabocha": {"a.cabocha": CABOCHA * 2, "b.cabocha": LONG_UNITS + LONG_UNITS.replace(b"n1", b"n2")},
    "chaki": {"a.cabocha": DOCUMENT_WIDE + CHAKI + CABOCHA},
}
EXPORTED = sorted(registry.WRITERS.keys() - {"xml", "tei", "cabocha", "conllu"})
REAL = [
    "xml/TIGER-samples/*sample*.xml",
    "xml/Alpino-samples/**/*.xml",
    "xml/BNC-XML-sample/**/*.xml",
    "xml/FoLiA/dependencies*.xml",
    "xml/PCC-TIGER/**/*.xml",
    "japanese/Wikipedia-KNP/**/*.knp",
    "brackets/GUM/**/*.ptb",
]


class Editing:
    def __init__(self, folder, files, seed):
        folder.mkdir()
        for name, data in files.items():
            (folder / name).write_bytes(data)
        self.folder, self.random, self.original = folder, Random(seed), contents(folder)
        self.corpus = corpusgui.open(folder)
        assert not self.corpus.problems
        self.states, self.at = [self.state()], 0
        self.saved = self.states, self.at
        self.changes = 0

    def state(self):
        return list(self.corpus.sentences()), [document.meta for document in self.corpus.documents]

    def run(self, steps):
        edits = [self.edit] * 5 + [self.replace, self.split, self.join, self.insert, self.delete]
        edits += self.describe, self.link
        others = [self.undo, self.undo, self.redo, self.save, self.save, self.discard, self.reopen]
        try:
            for _ in range(steps):
                step = self.random.choice(edits + others)
                self.change(step) if step in edits else step()
                self.check()
            self.save()
            while self.corpus.next_undo:
                self.corpus.undo()
            self.corpus.save()
        finally:
            self.corpus.close()
        assert contents(self.folder) == self.original
        return self.changes

    def change(self, step):
        """A step returns the words that the corpus should then have. One that is refused changes nothing."""
        if not len(self.corpus):
            return
        number, last = self.random.randrange(len(self.corpus)), self.corpus.next_undo
        with suppress(Refused):
            words = step(number, [list(one.words) for one in self.states[self.at][0]])
            assert [list(one.words) for one in self.corpus.sentences()] == words
            if self.corpus.next_undo != last:
                self.states, self.at = [*self.states[: self.at + 1], self.state()], self.at + 1
                self.changes += 1

    def edit(self, number, words):
        _, function, arguments, after = random_edit(self.random, self.corpus.sentence(number))
        self.corpus.edit(number, function, *arguments)
        return [*words[:number], list(after.words), *words[number + 1 :]]

    def replace(self, number, words):
        self.corpus.replace(self.random.choice(['[pos="N.*"]', '[word=".."]']), {"pos": self.random.choice("XY")})
        return words

    def split(self, number, words):
        token = self.random.randrange(len(words[number]))
        self.corpus.split_sentence(number, token)
        return [*words[:number], words[number][:token], words[number][token:], *words[number + 1 :]]

    def join(self, number, words):
        self.corpus.join_sentences(number)
        return [*words[:number], words[number] + words[number + 1], *words[number + 2 :]]

    def insert(self, number, words):
        new, place = self.random.sample(WORDS, 2), number + self.random.randrange(2)
        self.corpus.insert_sentence(number, new, before=place == number)
        return [*words[:place], new, *words[place:]]

    def delete(self, number, words):
        self.corpus.delete_sentence(number)
        return words[:number] + words[number + 1 :]

    def describe(self, number, words):
        document = self.random.randrange(len(self.corpus.documents))
        name, value = self.random.choice(["genre", "title", "author"]), self.random.choice([None, "猫", "a<&b"])
        self.corpus.set_document_metadata(document, name, value)
        assert dict(self.corpus.documents[document].meta).get(name) == value
        return words

    def link(self, number, words):
        self.corpus.link((number, range(1)), (max(number - 1, 0), range(1)), "same")
        return words

    def undo(self):
        if self.at:
            self.corpus.undo()
            self.at -= 1

    def redo(self):
        if self.at < len(self.states) - 1:
            self.corpus.redo()
            self.at += 1

    def save(self):
        self.corpus.save()
        self.saved = self.states, self.at
        assert self.corpus.unsaved == []
        assert indexed(self.corpus) == freshly_indexed(self.folder)

    def discard(self):
        self.corpus.discard()
        self.states, self.at = self.saved

    def reopen(self):
        before = indexed(self.corpus)
        self.corpus.close()
        if self.random.randrange(2):
            shutil.rmtree(self.corpus._session.cache.folder)
        self.corpus = corpusgui.open(self.folder)
        assert indexed(self.corpus) == before

    def check(self):
        assert self.state() == self.states[self.at]
        sentences = self.states[self.at][0]
        for number, one in enumerate(sentences):
            found = self.corpus.view.index.columns_of(number)
            for name, column in searchable(one).items():
                assert list(found.get(name) or ["_"] * len(one)) == list(column)
        ids = {span.id for one in sentences for span in one.spans}
        assert ids >= {link.target for one in sentences for link in one.links} - {""}
        undone = len(self.states) - 1 - self.at
        assert [entry.state for entry in self.corpus.history()] == ["undone"] * undone + ["done"] * self.at


@pytest.mark.parametrize("name", CORPORA)
def test_the_index_equals_a_fresh_one_and_undo_restores_every_byte(name, tmp_path):
    """The first file has a byte order mark, CRLF and no final line end."""
    files = {file: VARIANTS["all" if file[0] == "a" else "plain"](data) for file, data in CORPORA[name].items()}
    assert Editing(tmp_path / "corpus", files, name).run(50) > 5


@pytest.mark.parametrize("name", CORPORA)
def test_a_header_changes_while_the_sentences_before_it_come_back(name, tmp_path):
    editing = Editing(tmp_path / "corpus", CORPORA[name], name)
    with editing.corpus as corpus:
        sentences = list(corpus.sentences())
        corpus.delete_sentence(0)
        corpus.save()
        corpus.undo()
        for document in range(len(corpus.documents)):
            corpus.set_document_metadata(document, "genre", "verse")
        editing.save()
        assert {dict(document.meta)["genre"] for document in corpus.documents} == {"verse"}
        assert [one.words for one in corpus.sentences()] == [one.words for one in sentences]


@pytest.mark.parametrize("name", EXPORTED)
def test_so_it_is_in_every_other_format_that_can_be_written(name, tmp_path):
    data, _ = written(name, documents(CABOCHA) + documents(NATIVE))
    files = {
        "a" + registry.WRITERS[name].extensions[0]: data,
        "corpusgui.toml": f'[reading]\nformat = "{name}"'.encode(),
    }
    assert Editing(tmp_path / "corpus", files, name).run(24) > 2


@pytest.mark.parametrize("pattern", REAL)
def test_so_it_is_in_real_files(pattern, corpora, tmp_path):
    path = min(corpora.glob(pattern), key=lambda path: (abs(path.stat().st_size - 4000), path))
    assert Editing(tmp_path / "corpus", {path.name: path.read_bytes()}, pattern).run(20) > 1
