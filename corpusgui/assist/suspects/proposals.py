"""From the verdicts on one attribute to suggestions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from corpusgui.assist.suggestions import Suggestion, differing
from corpusgui.assist.suspects import chunk_edits, guidelines, heads, labels, priorities, questions, reasons
from corpusgui.assist.suspects.chunk_edits import BEGINS, INSIDE, OUTSIDE
from corpusgui.assist.suspects.clues import legible
from corpusgui.assist.suspects.labels import Question
from corpusgui.assist.suspects.reasons import Contrast, Explained
from corpusgui.assist.suspects.tokens import Tokens
from corpusgui.assist.suspects.verdicts import Finding, Report, Verdicts
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.index.arrays import Array
from corpusgui.model.features import ABSENT, BUNDLES
from corpusgui.model.table import relation_attribute

_DOES = {BEGINS: tr("begins a chunk"), INSIDE: tr("continues a chunk"), OUTSIDE: tr("is in no chunk")}
_Value = Callable[[int, int, Sequence[int]], str]
"""The value to propose, from a position, the winning candidate and the examples."""


class Inquiry(NamedTuple):
    tokens: Tokens
    name: str
    allowed: Array
    most: int
    report: Report

    def suggestions(self) -> Iterator[Suggestion]:
        tokens, name = self.tokens, self.name
        layer = next((layer for layer in tokens.layers if name == relation_attribute(layer)), "")
        if name == "head":
            return self._heads()
        if name == "lemma":
            return self._lemmas()
        if name in tokens.layers:
            return self._chunks()
        if layer:
            found = self._values(questions.of_relations(tokens, name))
            return (own._replace(edit=partial(chunk_edits.relate, layer, own.token, own.proposed)) for own in found)
        is_relation = tokens.is_same(name, "deprel")
        return self._values((questions.of_relations if is_relation else questions.of_attribute)(tokens, name))

    def _values(self, question: Question, noun: str = "word", prefix: str = "") -> Iterator[Suggestion]:
        name, column = self.name, question.labels

        def said(value: str) -> str:
            if value == ABSENT:
                return tr("has no {}", name)
            return tr("has {}", f"{name}={value}") if name[0].isupper() else tr("is {}", legible(value))

        def contrast(position: int, label: int) -> tuple[str, str]:
            values = column.values[label], column.at(position)
            if name in BUNDLES and (own := differing(*values)) != (ABSENT, ABSENT):
                new, old = (
                    tr("lacks {}", other) if value == ABSENT else tr("has {}", value)
                    for value, other in (own, own[::-1])
                )
                return new, old
            if ABSENT not in values and not name[0].isupper():
                return tr("is {}", legible(values[0])), legible(values[1])
            return said(values[0]), said(values[1])

        return self._labels(question, contrast, lambda _, label, __: prefix + column.values[label], noun)

    def _lemmas(self) -> Iterator[Suggestion]:
        question, forms = questions.of_lemmas(self.tokens), self.tokens.forms

        def lemma(position: int, label: int, _: object = None) -> str:
            return questions.lemma_of(forms.at(position), question.labels.values[label])

        def contrast(position: int, label: int) -> tuple[str, str]:
            old = self.tokens.column("lemma").at(position)
            return tr("has a lemma like {}", quoted(lemma(position, label))), tr("one like {}", quoted(old))

        return self._labels(question, contrast, lemma)

    def _chunks(self) -> Iterator[Suggestion]:
        tokens, name = self.tokens, self.name
        tags, question = tokens.column(name), questions.of_boundaries(tokens, name)
        marks = question.labels

        def tag(position: int, label: int, examples: Sequence[int]) -> str:
            """A new chunk gets the label of those in the examples."""
            if marks.values[label] == INSIDE:
                return INSIDE + tags.at(position - 1)[1:]
            like = next((own for own in examples if marks.ids[own] == label), None)
            return tags.at(int((marks.ids == label).argmax()) if like is None else like)

        found = [*self._labels(question, lambda at, label: (_DOES[marks.values[label]], _DOES[marks.at(at)]), tag)]
        found += self._values(questions.of_chunk_labels(tokens, name), "chunk", f"{BEGINS}-")
        return (own._replace(edit=partial(chunk_edits.retag, name, own.token, own.proposed)) for own in found)

    def _heads(self) -> Iterator[Suggestion]:
        if not (self.tokens.nodes & (self.tokens.heads >= 0)).any():
            return iter(())
        verdicts, pairs = heads.judge(self.tokens, self.allowed, self.report)
        findings = verdicts.findings(self.most)
        explained = reasons.of_heads(self.tokens, pairs, verdicts, findings)
        found = self._made(verdicts, findings, explained, lambda _, head, __: str(self.tokens.place(head)[1] + 1))
        return (own._replace(edit=partial(chunk_edits.attach, own.token, int(own.proposed) - 1)) for own in found)

    def _labels(
        self, question: Question, contrast: Contrast, value: _Value, noun: str = "word"
    ) -> Iterator[Suggestion]:
        if not question.labels.ids.any():
            return iter(())
        rules = guidelines.Guidelines(self.tokens) if guidelines.apply_to(self.tokens, self.name) else None
        if rules:
            question = question._replace(fits=rules.allow, is_wrong=rules.are_broken)
        verdicts = labels.judge(question, self.allowed, self.report)
        findings = verdicts.findings(self.most, partial(priorities.revised, rules) if rules else None)
        explained = reasons.of_labels(question, verdicts, findings, contrast, noun)
        if rules:
            explained = reasons.with_objections(rules, verdicts.positions[[own.row for own in findings]], explained)
        return self._made(verdicts, findings, explained, value)

    def _made(
        self, verdicts: Verdicts, findings: Sequence[Finding], explained: Iterable[Explained], value: _Value
    ) -> Iterator[Suggestion]:
        tokens = self.tokens
        for (row, choice, score), (reason, examples) in zip(findings, explained, strict=True):
            position = int(verdicts.positions[row])
            values = tokens.column(self.name).at(position), value(position, verdicts.candidates[row, choice], examples)
            yield Suggestion(*tokens.place(position), self.name, *values, score, reason, [*map(tokens.place, examples)])
