"""Any sequence of edits, undo, redo, save, discard and reopening, against a list of whole states."""

import shutil
import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

import corpusgui
from corpusgui import edits
from tests.corpus.support import contents, freshly_indexed, indexed, sentence, two_files, write

LATTICE = """* 0 1D 0/1 0.0
猫\t名詞,一般,*,*,*,*,猫,ネコ,ネコ
が\t助詞,格助詞,一般,*,*,*,が,ガ,ガ
* 1 -1D 0/0 0.0
寝る\t動詞,自立,*,*,一段,基本形,寝る,ネル,ネル
EOS
"""
NATIVE = """<corpusgui version="1">
  <document id="n"><!-- kept -->
    <sentence id='n1'><token n="1" word='cats'  upos='NOUN'/>
      <token n="2" word="chase" lemma="chase" upos="NOUN"/><token n="3" word="&#38;" upos="CCONJ"/></sentence>
  </document>
</corpusgui>
"""
VALUES = st.sampled_from(["NOUN", "VERB", "X", "名詞", "a&b"])


class Editing(RuleBasedStateMachine):
    def __init__(self, parent):
        super().__init__()
        self.folder = two_files(Path(tempfile.mkdtemp(dir=parent)))
        write(self.folder / "c.conllu", sentence("twins look alike").replace("\n", "\r\n") * 2)
        write(self.folder / "d.cabocha", LATTICE * 2)
        write(self.folder / "e.xml", NATIVE)
        self.original = contents(self.folder)
        self.corpus = corpusgui.open(self.folder)
        self.states, self.at = [list(self.corpus.sentences())], 0
        self.saved = self.states, self.at

    def changed(self):
        now = list(self.corpus.sentences())
        if now != self.states[self.at]:
            self.states, self.at = [*self.states[: self.at + 1], now], self.at + 1

    @rule(number=st.integers(0, 9), token=st.integers(0, 2), name=st.sampled_from(["pos", "lemma"]), value=VALUES)
    def edit(self, number, token, name, value):
        assert self.corpus.edit(number, edits.set_attribute, token, name, value).column(name)[token] == value
        self.changed()

    @rule(query=st.sampled_from(['"chase"', '[pos="X"]', '"猫|twins"']), value=VALUES)
    def replace(self, query, value):
        self.corpus.replace(query, {"pos": value})
        self.changed()

    @precondition(lambda self: self.at > 0)
    @rule()
    def undo(self):
        self.corpus.undo()
        self.at -= 1

    @precondition(lambda self: self.at < len(self.states) - 1)
    @rule()
    def redo(self):
        self.corpus.redo()
        self.at += 1

    @rule()
    def save(self):
        self.corpus.save()
        self.saved = self.states, self.at
        assert self.corpus.unsaved == []
        assert indexed(self.corpus) == freshly_indexed(self.folder)

    @rule()
    def discard(self):
        self.corpus.discard()
        self.states, self.at = self.saved

    @rule(without_cache=st.booleans())
    def reopen(self, without_cache):
        before = indexed(self.corpus)
        self.corpus.close()
        if without_cache:
            shutil.rmtree(self.corpus._session.cache.folder)
        self.corpus = corpusgui.open(self.folder)
        assert indexed(self.corpus) == before

    @invariant()
    def sentences_index_and_history_agree(self):
        state = self.states[self.at]
        assert list(self.corpus.sentences()) == state
        for name in "pos", "lemma":
            found = [excerpt.key[0] for excerpt in self.corpus.search("[]").excerpts(name)]
            assert found == [value for one in state for value in one.column(name)]
        undone = len(self.states) - 1 - self.at
        assert [entry.state for entry in self.corpus.history()] == ["undone"] * undone + ["done"] * self.at

    def teardown(self):
        with self.corpus:
            while self.corpus.next_undo:
                self.corpus.undo()
            self.corpus.save()
        assert contents(self.folder) == self.original


def test_the_index_equals_a_fresh_one_and_undo_restores_every_byte(tmp_path):
    run_state_machine_as_test(lambda: Editing(tmp_path), settings=settings(max_examples=25, stateful_step_count=25))
