"""What each format asks of a sentence, and what a team adds to that in corpusgui.toml."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from corpusgui.base.errors import CorpusError, QueryError
from corpusgui.base.project import Project
from corpusgui.base.wording import quoted
from corpusgui.model.validity import KINDS, Standard
from corpusgui.query import search

_ONE_ROOT = {"conllu", "cabocha", "cabocha-xml", "knp", "corenlp"}
_ATTACHED_PUNCTUATION = {"conllu", "cabocha", "knp", "perseus"}


class Rule(NamedTuple):
    """Every hit of its query is a problem."""

    name: str
    query: str


class Demands(NamedTuple):
    project: Project
    tagsets: tuple[tuple[str, frozenset[str]], ...] = ()
    rules: tuple[Rule, ...] = ()
    ignored: frozenset[str] = frozenset()
    one_root: bool | None = None

    @staticmethod
    def of(project: Project) -> "Demands":
        sets, checks = project.table("tagsets"), project.table("checks")
        tagsets = tuple((name, _strings(project, "tagsets", sets, name)) for name in sets)
        if unknown := sorted(checks.keys() - {"ignore", "one_root"}):
            raise project.error(f"[checks] has no setting {quoted(unknown[0])}, only ignore and one_root")
        ignored = _strings(project, "checks", checks, "ignore")
        if unknown := sorted(ignored.difference(KINDS)):
            raise project.error(f"there is no check {quoted(unknown[0])} to ignore. They are {', '.join(KINDS)}")
        if not isinstance(checks.get("one_root", False), bool):
            raise project.error("one_root in [checks] must be true or false")
        rules = tuple(map(Rule._make, project.table("rules").items()))
        demands = Demands(project, tagsets, rules, ignored, checks.get("one_root"))
        for rule in rules:
            if not isinstance(rule.query, str):
                raise project.error(f"the rule {quoted(rule.name)} must be a query in quotes")
            try:
                search.parse(rule.query)
            except QueryError as error:
                raise demands.mistake(rule, error) from None
        return demands

    def standard(self, format: str) -> Standard:
        format = format.partition(" ")[0]
        one_root = format in _ONE_ROOT if self.one_root is None else self.one_root
        # FoLiA gives a unit of several words one head, so the other words have none.
        idle = {"roots": not one_root, "spacing": format != "conllu", "unattached": format == "folia"}
        ignored = self.ignored.union(kind for kind in idle if idle[kind])
        return Standard(self.tagsets, ignored, format not in _ATTACHED_PUNCTUATION, format in ("perseus", "proiel"))

    def mistake(self, rule: Rule, error: QueryError) -> CorpusError:
        place = f"in the rule {quoted(rule.name)}, at character {error.start + 1}"
        return self.project.error(f"{place}: {error.cause.removesuffix('.')}")


def _strings(project: Project, title: str, table: Mapping[str, Any], name: str) -> frozenset[str]:
    values = table.get(name, [])
    if not isinstance(values, list) or not all(type(value) in (str, int) for value in values):
        raise project.error(f'{name} in [{title}] must be a list, written {name} = ["one", "other"]')
    return frozenset(map(str, values))
