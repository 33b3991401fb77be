"""What each format asks of a sentence, and what a team adds to that in corpusgui.toml."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from corpusgui.base.errors import CorpusError, QueryError
from corpusgui.base.language import tr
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
            raise project.error(tr("[checks] has no setting {}, only ignore and one_root", quoted(unknown[0])))
        ignored = _strings(project, "checks", checks, "ignore")
        if unknown := sorted(ignored.difference(KINDS)):
            raise project.error(tr("there is no check {} to ignore. They are {}", quoted(unknown[0]), ", ".join(KINDS)))
        if not isinstance(checks.get("one_root", False), bool):
            raise project.error(tr("one_root in [checks] must be true or false"))
        rules = tuple(map(Rule._make, project.table("rules").items()))
        demands = Demands(project, tagsets, rules, ignored, checks.get("one_root"))
        for rule in rules:
            if not isinstance(rule.query, str):
                raise project.error(tr("the rule {} must be a query in quotes", quoted(rule.name)))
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
        place = tr("in the rule {}, at character {}", quoted(rule.name), error.start + 1)
        return self.project.error(f"{place}: {error.cause}")


def _strings(project: Project, title: str, table: Mapping[str, Any], name: str) -> frozenset[str]:
    values = table.get(name, [])
    if not isinstance(values, list) or not all(type(value) in (str, int) for value in values):
        raise project.error(tr('{} in [{}] must be a list, written {} = ["one", "other"]', name, title, name))
    return frozenset(map(str, values))
