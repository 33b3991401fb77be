"""The part of a proposal that is about structure: ids, dependencies, chunks, spans and phrases."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import islice, permutations
from typing import Any, TypeVar

from lxml import etree

from corpusgui.formats import survey as measures
from corpusgui.formats import xmlpaths
from corpusgui.formats.mapping import NESTED
from corpusgui.formats.survey import Fields, Survey, bare, hint, present, share
from corpusgui.formats.xmlpaths import Values
from corpusgui.formats.xmlscan import Element, local_name

Table = dict[str, Any]
Groups = dict[Element, list[Element]]
"""Elements by their sentence."""
T = TypeVar("T")
_FITS = 0.7
_SENTENCES = 150


def best(fields: Fields, score: Callable[[str, Values], float]) -> str:
    """The path with the highest score above 0, or "". Of equals, the first."""
    scores = {path: score(path, values) for path, values in fields.items()}
    return max((path for path in scores if scores[path] > 0), key=scores.__getitem__, default="")


def _split(groups: Groups, values: Iterable[T]) -> list[list[T]]:
    each = iter(values)
    return [list(islice(each, len(own))) for own in groups.values()]


def _flat(groups: Groups) -> list[Element]:
    return [element for own in groups.values() for element in own]


class Layers:
    """Fills in `table`."""

    def __init__(self, survey: Survey, table: Table, groups: Groups) -> None:
        self._survey, self._table = survey, table
        self.groups = dict(islice(groups.items(), _SENTENCES))
        self.tokens = _flat(self.groups)
        self.fields = survey.fields(self.tokens)
        self.fields.setdefault(table["word"], [None] * len(self.tokens))
        self._names: Values = []
        self._ids: Sequence[Values] = []

    def split(self, values: Values) -> list[list[str | None]]:
        return _split(self.groups, values)

    def propose(self, free: Fields) -> None:
        """The fields that get a role are taken out of `free`."""
        table, survey = self._table, self._survey
        self._names = xmlpaths.column(xmlpaths.place(table.get("sentence_id", "")), list(self.groups), survey.top)
        found, self._ids = self._arcs(self.groups, free, "0")
        table |= found
        tokens = set(self.tokens)
        if share(not tokens.isdisjoint(token.iterancestors()) for token in tokens) > 0.3 and "head" not in table:
            table["head"] = NESTED
        if order := self._order(free):
            table["order"] = order
            following = [str(int(place or 0) + 1) for place in self.fields[order]]
            table |= _filled(end=best(free, lambda _, values: values == following))
        for role in "id", "head", "order", "end":
            free.pop(table.get(role, ""), None)
        holders = {above for token in tokens for above in token.iterancestors()} - tokens
        inside: dict[str, Groups] = {}
        apart: dict[str, Groups] = {}
        for sentence in self.groups:
            for element in sentence.iterdescendants(etree.Element):
                if element not in tokens and xmlpaths.is_name(name := local_name(element.tag)):
                    own = inside if element in holders else apart
                    own.setdefault(name, {key: [] for key in self.groups})[sentence].append(element)
        if table.get("head") != NESTED:
            self._inline(inside)
        self._stand_off(dict(islice(apart.items(), 40)))

    def directions(self) -> list[int]:
        """For each token, the side that its head is on, or 0."""
        if self._table["head"] == NESTED:
            tokens = set(self.tokens)
            return [int(not tokens.isdisjoint(token.iterancestors())) for token in self.tokens]
        found = []
        for ids, heads in zip(self._ids, self.split(self.fields[self._table["head"]]), strict=True):
            numbers = {name: number for number, name in enumerate(ids)}
            steps = (numbers.get(bare(head), number) - number for number, head in enumerate(heads))
            found += [(step > 0) - (step < 0) for step in steps]
        return found

    def _arcs(self, groups: Groups, fields: Fields, usual_root: str) -> tuple[Table, Sequence[Values]]:
        """The id and the head of some elements, and their ids."""
        numberings: list[tuple[Table, Sequence[Values], float]] = []
        for path, values in fields.items():
            own = _split(groups, values)
            has_digits = share(any(map(str.isdigit, v or "")) for v in values) > 0.9
            if (
                all(values)
                and (has_digits or hint("id", path))
                and share(len(set(ids)) == len(ids) for ids in own) > 0.9
            ):
                firsts = (
                    n
                    for n in (1, 0)
                    if share(ids == list(map(str, range(n, n + len(ids)))) for ids in own if ids) > 0.7
                )
                table: Table = _filled(id=path, first_id=next(firsts, ""))
                if (
                    len(table) == 1
                    and all(map(str.isdecimal, present(values)))
                    and (len(set(values)) < len(values) or len(own) == 1)
                    and groups is self.groups
                ):
                    table["local_ids"] = True
                is_id = hint("id", path) or "first_id" in table or not any(map(measures.is_number, present(values)))
                numberings.append(
                    (table, own, 0.1 * is_id + 0.1 * hint("id", path) + 0.05 * path.endswith("id") - 0.05)
                )
        for first in 1, 0:
            counted = [list(map(str, range(first, first + len(own)))) for own in groups.values()]
            numberings.append(({"first_id": first}, counted, 0.01 * first))
        choices = [(weight, table, ids) for table, ids, weight in numberings]
        for table, ids, weight in numberings:
            for path, values in fields.items():
                arcs = [list(zip(*pair, strict=True)) for pair in zip(ids, _split(groups, values), strict=True)]
                fit, root = measures.forest(ids, arcs, self._names)
                if fit > _FITS - 0.3 * hint("head", path) and path != table.get("id"):
                    found = {"head": path, **self._spelling(values, root, usual_root)}
                    choices.append((fit + weight + 0.2 * hint("head", path), table | found, ids))
        return max(choices, key=lambda choice: choice[0])[1:]

    @staticmethod
    def _spelling(values: Values, root: str, usual_root: str) -> Table:
        pointer = {"pointer": "#"} if share(value.startswith("#") for value in present(values)) > 0.5 else {}
        return pointer | ({} if root == usual_root else {"root_head": root})

    def _order(self, free: Fields) -> str:
        """A tree may hold its words out of order, and number them."""

        def score(_: str, values: Values) -> float:
            if not all(value and value.isdecimal() for value in values):
                return 0
            own = [list(map(int, present(numbers))) for numbers in self.split(values)]
            is_whole = all(sorted(n) in (list(range(len(n))), list(range(1, len(n) + 1))) for n in own)
            return is_whole and any(numbers != sorted(numbers) for numbers in own)

        is_flat = all(len({token.getparent() for token in own}) == 1 for own in self.groups.values())
        return (
            ""
            if is_flat
            else best({path: values for path, values in free.items() if path != self._table.get("head")}, score)
        )

    def _inline(self, inside: dict[str, Groups]) -> None:
        table, tokens = self._table, set(self.tokens)
        units = {name: groups for name, groups in inside.items() if any(len(own) != 1 for own in groups.values())}
        above = {
            name: {local_name(a.tag) for e in _flat(groups) for a in e.iterancestors()} & set(units)
            for name, groups in units.items()
        }
        if len(units) > 3 or any(name in above[other] for name in units for other in above[name]):
            label = _label(self._survey.fields([e for groups in units.values() for e in _flat(groups)]))
            shared = f"[{label}]" if "[" in table["token"] and label.startswith("@") else ""
            table["phrases"] = _filled(element="|".join(name + shared for name in units), label=label)
            return
        for name, groups in units.items():
            elements = _flat(groups)
            fields = {path: values for path, values in self._survey.fields(elements).items() if path[0] == "@"}
            covered = len({e for element in elements for e in element.iter()} & tokens) / len(tokens)
            if covered < 0.5:
                table.setdefault("spans", _filled(element=name, label=_label(fields)))
                continue
            spec: Table = {"layer": name if "chunks" in table else "chunks", "element": name}
            found = self._arcs(groups, fields, "-1")[0]
            if "pointer" in found:
                table["pointer"] = found.pop("pointer")
            spec |= found if "head" in found or "id" in found else {}
            rest = {path: values for path, values in fields.items() if path not in spec.values()}
            if "head" in spec:
                spec["relation"] = best(
                    rest, lambda p, v: measures.is_label(v) * (2 + hint("relation", p) - 2 * hint("label", p))
                )
                rest.pop(spec["relation"], None)
            table.setdefault("chunks", []).append(_filled(**spec, label=_label(rest)))

    def _stand_off(self, apart: dict[str, Groups]) -> None:
        table = self._table
        fields = {name: _with_parts(self._survey.fields(_flat(groups))) for name, groups in apart.items()}
        links = [found for name, groups in apart.items() for found in self._links(name, groups, fields[name])]
        taken = ""
        if links and "head" not in table:
            _, taken, spec, spelling = max(links, key=lambda found: found[0])
            table |= spelling | {"dependencies": spec}
            if "[" in spec["element"]:
                table["references"] = [f"{taken}/{spec[end]}" for end in ("head", "dependent")]
            self._find_echo(apart[taken], fields[taken], spec["dependent"])
        known = {name for ids in self._ids for name in ids if name}
        if (
            share(name.isdecimal() and len(name) < 4 for name in known) > 0.5
        ):  # Any number would seem to be a reference.
            return
        own_ids = {
            name: best(
                own,
                lambda p, v: (
                    p[0] == "@"
                    and all(v)
                    and len(set(v)) == len(v)
                    and known.isdisjoint(map(bare, v))
                    and hint("id", p)
                ),
            )
            for name, own in fields.items()
        }
        linked = {local_name(e.tag) for link in _flat(apart.get(taken, {})) for e in link.iter()}
        for name, groups in apart.items():
            for path, values in fields[name].items():
                words = [bare(word) for value in present(values) for word in value.split()]
                if (
                    path[0] == "@"
                    and "[" not in path
                    and share(word in known for word in words) > 0.3
                    and name != taken
                ):
                    elements = [e for e in _flat(groups) if taken not in (local_name(a.tag) for a in e.iterancestors())]
                    if name not in linked or elements:
                        self._members(name, path, elements, len(words) > len(present(values)), own_ids)

    def _members(
        self, name: str, path: str, elements: Sequence[Element], is_list: bool, own_ids: dict[str, str]
    ) -> None:
        """Elements that point at tokens: the members of phrases, chunks or spans, or else mere references."""
        table, where = self._table, xmlpaths.place(path)
        table.setdefault("references", []).append(f"{name}/{path}")
        by_unit: dict[str, dict[Element, list[str]]] = {}
        for element in elements:
            unit = element if is_list else element.getparent()
            if unit is not None and local_name(unit.tag) in own_ids and (value := xmlpaths.get(where, element)):
                by_unit.setdefault(local_name(unit.tag), {}).setdefault(unit, []).extend(map(bare, value.split()))
                table |= self._spelling([value], "", "")
        for kind, units in by_unit.items():
            fields = {
                p: v
                for p, v in self._survey.fields(list(units)).items()
                if p[0] == "@" and p != own_ids[kind] and (p != path or not is_list)
            }
            named = Counter(member for members in units.values() for member in members)
            parent = next(iter(units)).getparent()
            assert parent is not None
            container = "" if parent in self.groups or local_name(parent.tag) == kind else f"{local_name(parent.tag)}/"
            spec = _filled(
                element=container + kind,
                id=own_ids[kind],
                label=_label(fields),
                members=path if is_list else f"{name}/{path}",
            )
            ids = {xmlpaths.get(xmlpaths.place(own_ids[kind]), unit) for unit in units}
            is_nested = any(e.find("{*}" + kind) is not None for e in self._survey.elements[kind])
            if is_nested or not ids.isdisjoint(named):
                edge = _label({p: v for p, v in self._survey.fields(elements).items() if p != path})
                table.setdefault(
                    "phrases", spec | ({"element": kind, "nested": True} if is_nested else _filled(edge=edge))
                )
            elif len(named) > len(self.tokens) / 2 and max(named.values()) == 1:
                table.setdefault("chunks", [spec])
            else:
                table.setdefault("spans", spec)

    def _links(self, name: str, groups: Groups, fields: Fields) -> Iterable[tuple[float, str, Table, Table]]:
        """Each way to read these elements as arcs, with its score. Several sets of them are tried one by one."""
        known = {identifier for ids in self._ids for identifier in ids}
        ends = [p for p, values in fields.items() if share(bare(v) in known for v in values) > 0.5]
        elements = _flat(groups)
        sets = _sets(elements, self.groups) if len(ends) > 1 else []
        for chosen in dict.fromkeys(sets):
            inside = _split(groups, [own == chosen for own in sets])
            size = sum(map(sum, inside))
            for head, dependent in permutations(ends[:6], 2):
                pairs = _split(groups, zip(fields[dependent], fields[head], strict=True))
                arcs = [
                    [arc for arc, is_in in zip(*both, strict=True) if is_in] for both in zip(pairs, inside, strict=True)
                ]
                fit, root = measures.forest(self._ids, arcs, self._names)
                if fit > _FITS and size > len(self.tokens) / 3:
                    rest = {
                        p: v
                        for p, v in fields.items()
                        if p not in ends and "/" not in p and "[" not in p and f"{p}[1]" not in ends
                    }
                    identifier = best(rest, lambda p, v: hint("id", p) and len(set(v)) == len(v))
                    relation = best(
                        rest,
                        lambda p, v: (
                            measures.is_label(v)
                            * (1 + hint("relation", p) + hint("label", p) + share(v) - 9 * hint("id", p))
                        ),
                    )
                    spec = _filled(
                        element=chosen + name, id=identifier, head=head, dependent=dependent, relation=relation
                    )
                    score = round(fit, 2) + 0.05 * hint("head", head) + 0.05 * min(size / len(self.tokens), 1)
                    yield round(score, 2), name, spec, self._spelling(fields[head], root, "0")

    def _find_echo(self, groups: Groups, fields: Fields, end: str) -> None:
        """An arc may repeat the words that it joins."""
        holder = end.rpartition("/")[0]
        words = [
            dict(zip(*pair, strict=True))
            for pair in zip(self._ids, self.split(self.fields[self._table["word"]]), strict=True)
        ]
        meant = [
            own.get(bare(name)) for own, names in zip(words, _split(groups, fields[end]), strict=True) for name in names
        ]
        near = {path: values for path, values in fields.items() if holder and path.startswith(holder)}
        if path := best(near, lambda _, values: share(a == b for a, b in zip(values, meant, strict=True)) - 0.8):
            self._table["echo"] = path.removeprefix(holder).removeprefix("/") or "."


def _sets(links: Sequence[Element], sentences: Groups) -> list[str]:
    """For each link, the start of a path that picks the set which it is in."""
    parents = [parent for link in links if (parent := link.getparent()) is not None]
    paths = ["" if parent in sentences else f"{local_name(parent.tag)}/" for parent in parents]
    distinct = set(parents)
    if len({(parent.getparent(), parent.tag) for parent in distinct}) < len(distinct) and all(paths):
        for key in filter(xmlpaths.is_name, parents[0].attrib):
            values = {parent.get(key, "'") for parent in distinct}
            if 1 < len(values) < 10 and "'" not in "".join(values):
                return [f"{local_name(parent.tag)}[@{key}='{parent.get(key)}']/" for parent in parents]
    return paths


def _with_parts(fields: Fields) -> Fields:
    """An attribute may hold both ends of an arc."""
    pairs = {path: [(v or "").split() for v in values] for path, values in fields.items() if "@" in path}
    return fields | {
        f"{path}[{part + 1}]": [words[part] for words in own]
        for path, own in pairs.items()
        if all(len(words) == 2 for words in own)
        for part in (0, 1)
    }


def _label(fields: Fields) -> str:
    own = {path: values for path, values in fields.items() if path[0] == "@" and not hint("id", path)}
    return best(own, lambda path, values: measures.is_label(values) * (share(values) + hint("label", path) - 0.5))


def _filled(**values: Any) -> Table:
    return {name: value for name, value in values.items() if value != "" or name == "root_head"}
