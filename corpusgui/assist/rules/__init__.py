"""Partial-parsing rules: learned from a treebank, kept as text, and applied by longest match."""

from corpusgui.assist.rules.applying import apply
from corpusgui.assist.rules.grammar import Grammar, Rule
from corpusgui.assist.rules.learning import Options, learn
from corpusgui.assist.rules.notation import parse_grammar, read_grammar, rule_text, write_grammar
from corpusgui.assist.rules.parser import Constituent, Parser
from corpusgui.assist.rules.scoring import Score, score
from corpusgui.assist.rules.suggesting import exceptions, suggestions

__all__ = [
    "Constituent",
    "Grammar",
    "Options",
    "Parser",
    "Rule",
    "Score",
    "apply",
    "exceptions",
    "learn",
    "parse_grammar",
    "read_grammar",
    "rule_text",
    "score",
    "suggestions",
    "write_grammar",
]
