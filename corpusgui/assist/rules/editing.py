"""Changing single rules of a grammar file. Every other line keeps its bytes."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from corpusgui.assist.rules import notation
from corpusgui.assist.rules.grammar import Grammar, Rule
from corpusgui.base.errors import ChangedOutside
from corpusgui.base.files import writing_text


class GrammarFile(NamedTuple):
    """One version of a file. An edit gives another, which `save` writes."""

    path: Path
    text: str
    grammar: Grammar
    known: dict[str, Rule]

    @classmethod
    def read(cls, path: Path) -> "GrammarFile":
        text, known = notation.read_text(path), dict[str, Rule]()
        return cls(path, text, notation.parse_grammar(text, path.name, known), known)

    def line(self, name: str) -> str:
        return notation.lines_of(self.text)[self.grammar.rule(name).line - 1].strip()

    def switched(self, names: Iterable[str], on: bool) -> "GrammarFile":
        lines, wanted = notation.lines_of(self.text), set(names)
        for rule in self.grammar.rules:
            if rule.name in wanted and rule.on != on:
                lines[rule.line - 1] = re.sub(r"(?i)^(\s*)(off\s+)?", r"\1" if on else r"\1off ", lines[rule.line - 1])
        return self._with(lines)

    def replaced(self, name: str, line: str) -> "GrammarFile":
        """Figures that were measured for another pattern or context are dropped."""
        old, new, lines = self.grammar.rule(name), notation.parse_rule(line), notation.lines_of(self.text)
        figures = new.support, new.precision
        if new[1:6] != old[1:6] and figures == (old.support, old.precision) != (None, None):
            line = notation.rule_text(new._replace(support=None, precision=None))
        lines[old.line - 1] = lines[old.line - 1].replace(self.line(name), line.strip(), 1)
        return self._with(lines)

    def added(self, line: str, before: str | None = None) -> "GrammarFile":
        """Before a rule, or else before the first of its kind, so that it wins over others of the same length."""
        new, lines = notation.parse_rule(line), notation.lines_of(self.text)
        ending = "\r\n" if lines[0].endswith("\r\n") else "\n"
        alike = (rule for rule in self.grammar.rules if bool(rule.link) == bool(new.link))
        if following := self.grammar.rule(before) if before else next(alike, None):
            lines.insert(following.line - 1, line.strip() + ending)
        else:
            lines.append(ending * (not self.text.endswith(("\n", "\r"))) + line.strip() + ending)
        return self._with(lines)

    def save(self, over: "GrammarFile") -> None:
        """Refused unless the file still is as `over` has it."""
        if notation.read_text(self.path) != over.text:
            raise ChangedOutside(self.path.name)
        with writing_text(self.path) as out:
            out.write(self.text)

    def _with(self, lines: list[str]) -> "GrammarFile":
        text = "".join(lines)
        return self._replace(text=text, grammar=notation.parse_grammar(text, self.path.name, self.known))
