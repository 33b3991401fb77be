"""The three-way merge of sentences, by token and attribute."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from corpusgui.base.language import tr
from corpusgui.base.wording import kind_name, quoted, some
from corpusgui.model import features, pairing, sequences, text
from corpusgui.model.alignment import Pair
from corpusgui.model.facts import ARC, BASIC, BEGINNING, SPELLED, Facts, Fields, Key, Namer, pointed_at
from corpusgui.model.features import ABSENT, BUNDLES
from corpusgui.model.layers import ROOT
from corpusgui.model.rebuilding import Builder, Misfit
from corpusgui.model.sentence import Sentence
from corpusgui.model.sequences import collide, interleaved, newer, part

Run = Sequence[Sentence]
OURS, THEIRS = 0, 1
_INCIDENTAL = frozenset({".id", ".home", ".shared"})
"""Fields that follow from other edits, so that they are in conflict with nothing."""
_RENUMBERED = ("head", "deprel", "deps")

_SIDES = tr("ours"), tr("theirs")


class Merged(NamedTuple):
    sentences: Run
    conflicts: Sequence[tuple[int, str]] = ()
    """Each with the number of its sentence among these. Where there is one, the preferred side's value was taken."""


def merge(base: Run, ours: Run, theirs: Run, prefer: int = OURS, assigned: Collection[str] = ()) -> Merged:
    """Merge two versions of some sentences. `assigned` are attributes that the format fills in as tokens are added."""
    base, ours, theirs = runs = list(base), list(ours), list(theirs)
    if not collide(*runs):
        return Merged(newer(*runs))
    try:
        if not (ours and theirs) and len(base) == 1:
            raise Misfit(tr("{} removes the sentence, and the other side changes it", _SIDES[bool(ours)]))
        if not all(len(sentence) for run in runs for sentence in run):
            raise Misfit(tr("both sides change a sentence that has no tokens"))
        return _Merger(runs, prefer, assigned).merged()
    except Misfit as misfit:
        return Merged(runs[1 + prefer], [(0, misfit.cause)])


class _Merger:
    def __init__(self, runs: Sequence[Run], prefer: int, assigned: Collection[str]) -> None:
        tokens, self._retokenised = _token_names(runs)
        self._namer = Namer(set(tokens[0]).intersection(*tokens[1:]))
        self._base, *self._sides = map(self._namer.facts, runs, tokens)
        self._prefer, self._preferred = prefer, self._sides[prefer]
        self._columns = list(dict.fromkeys(name for run in runs[1:] for own in run for name in own.columns))
        self._incidental = _INCIDENTAL.union(() if tokens[0] == tokens[1] == tokens[2] else assigned)
        self._conflicts: list[tuple[Key | None, str]] = []

    def merged(self) -> Merged:
        """Facts that do not fit together are taken from the preferred side, until the rest do."""
        self._check_boundaries()
        facts = {key: own for key in interleaved(*self._sides) if (own := self._thing(key)) is not None}
        disputed = {key for key, _ in self._conflicts}
        for tokens, cause in self._retokenised:
            keys = [("token", token) for token in tokens]
            if cause or disputed.intersection(keys):
                self._conflicts += [(next((key for key in keys if key in self._preferred), None), cause)] * bool(cause)
                for key in keys:
                    self._pin(facts, key, None)
                self._restore(facts, keys)
        while True:
            try:
                builder = Builder(facts, self._sides, self._columns, self._namer.empty_nodes)
                sentences = builder.sentences()
                break
            except Misfit as misfit:
                names = some([self._name(key) for key in misfit.things]) if len(misfit.things) < 9 else ""
                misfit.cause += f" ({names})" * bool(names)
                self._conflicts.append((next(iter(misfit.things), None), misfit.cause))
                if not sum(self._pin(facts, *pin) for pin in misfit.pins):
                    raise Misfit("; ".join(dict.fromkeys(cause for _, cause in self._conflicts))) from None
        if not (tokens_left := list(builder.places)) and (self._conflicts or all(self._sides)):
            raise Misfit(tr("the two sides together would leave no token"))
        near = (tokens_left[max(bisect_right(tokens_left, self._token(key)) - 1, 0)] for key, _ in self._conflicts)
        found = ((builder.places[token][0], cause) for token, (_, cause) in zip(near, self._conflicts, strict=True))
        return Merged(sentences, list(dict.fromkeys(found)))

    def _restore(self, facts: Facts, tokens: Sequence[Key]) -> None:
        """Tokens that stay although the other side removed them keep what went with them, and what pointed at them."""
        other, first = self._sides[1 - self._prefer], next((key for key in self._preferred if key[0] == "token"), ())
        back = {key for key in tokens if key in self._preferred and key not in other}
        for before, key in pairwise(key for key in self._preferred if key[0] == "token"):
            if key in back and before in facts:
                self._pin_spacing(facts, before)
        while back:
            found = [
                (key, field)
                for key, fields in self._preferred.items()
                for field, value in fields.items()
                if back.intersection([first] if value == BEGINNING else pointed_at(field, value))
            ]
            back = {key for key, _ in found if key not in facts}
            for key, field in found:
                is_moved = self._pin(facts, key, None if key in back else field)
                if field in ARC or (is_moved and field in (".start", ".end") and key[0] != "sentence"):
                    # What a chunk or span says of itself goes with its extent, and a relation with its head.
                    for own in facts.get(key, {}) | self._preferred[key]:
                        if (own in ARC) == (field in ARC):
                            self._pin(facts, key, own)
            for key in self._preferred if any(key[0] == "sentence" for key in back) else ():
                if key[0] == "sentence" and facts.get(key, {}).get(".start") == BEGINNING:
                    self._pin(facts, key, ".start")

    def _pin_spacing(self, facts: Facts, token: Key) -> None:
        """After a token, and after the multiword token that ends with it."""
        for key, wanted in self._preferred.items():
            if key in facts and (key == token or (key[0] == "multiword" and wanted[".end"][0] == token[1])):
                for field in ".spacing", "join":
                    self._pin(facts, key, field)
                misc, space = facts[key].get("misc", ABSENT), features.get(wanted.get("misc", ABSENT), "SpaceAfter")
                if space != features.get(misc, "SpaceAfter"):
                    facts[key] = facts[key] | {"misc": features.put(misc, "SpaceAfter", space)}

    def _check_boundaries(self) -> None:
        for side, other in self._sides, self._sides[::-1]:
            for first, second in pairwise(key for key in side if key[0] == "sentence"):
                is_joined = second in self._base and second not in other and ("token", self._token(second)) in other
                if is_joined and first not in self._base and first not in other:
                    raise Misfit(tr("one side joins two sentences, and the other has made a new one between them"))

    def _thing(self, key: Key) -> Fields | None:
        base, (ours, theirs) = self._base.get(key), (side.get(key) for side in self._sides)
        if ours is not None and theirs is not None:
            values = (
                (f, self._field(key, f, (base or {}).get(f), ours.get(f), theirs.get(f)))
                for f in interleaved(ours, theirs)
            )
            return {
                f: value
                for f, value in values
                if value is not None or ours.get(f, 0) is None or theirs.get(f, 0) is None
            }
        kept = ours or theirs or {}
        if base is None:
            return dict(kept)
        if changed := [
            f for f in base | kept if base.get(f) != kept.get(f) and f not in {".spacing", *self._incidental}
        ]:
            sides = _SIDES if ours is None else _SIDES[::-1]
            what = _title(changed[0]), self._shown(changed[0], kept.get(changed[0]))
            cause = tr("{}: {} removes or replaces it, and {} changes its {} to {}", self._name(key), *sides, *what)
            if key[0] == "sentence":
                raise Misfit(cause)
            self._conflicts.append((key, cause))
            return dict(kept) if key in self._preferred else None
        return None

    def _field(self, key: Key, field: Any, *values: Any) -> Any:
        if not collide(*values) or field in self._incidental:
            return newer(*values)
        if field in BUNDLES:
            return self._bundle(key, field, values)
        ours, theirs = (self._shown(field, value) for value in values[1:])
        self._conflicts.append(
            (key, tr("{}: {} is {} in ours and {} in theirs", self._name(key), _title(field), ours, theirs))
        )
        return values[1 + self._prefer]

    def _bundle(self, key: Key, field: str, bundles: Sequence[str | None]) -> str | None:
        sides: list[dict[str, str]] = [{}, {}, {}]
        for side, bundle in zip(sides, bundles, strict=True):
            for item in bundle.split("|") if bundle else ():
                name = item.partition("=")[0]
                side[name] = f"{side[name]}|{item}" if name in side else item
        names = interleaved(*sides[1:])
        if all(list(side) == sorted(side, key=str.lower) for side in sides[1:]):
            names.sort(key=str.lower)
        items = (self._field(key, ("feature", field), *(side.get(name) for side in sides)) for name in names)
        return "|".join(filter(None, items)) or None

    def _pin(self, facts: Facts, key: Key, field: Any) -> bool:
        """Returns whether that changed anything."""
        old, wanted = facts.get(key), self._preferred.get(key)
        if field is not None:
            if old is None or wanted is None:
                return False
            wanted = {f: v for f, v in old.items() if f != field} | {f: v for f, v in wanted.items() if f == field}
        if wanted is None:
            facts.pop(key, None)
        else:
            facts[key] = wanted
        return old != wanted

    def _known(self, key: Key) -> Fields:
        return next((facts[key] for facts in (self._preferred, *self._sides, self._base) if key in facts), {})

    def _token(self, key: Key | None) -> int:
        fields = self._known(key) if key else {}
        return int(key[1] if key and key[0] == "token" else (fields.get(".start") or fields.get(".home", BEGINNING))[0])

    def _name(self, key: Key) -> str:
        fields = self._known(key)
        if key[0] == "token":
            return quoted(fields.get("word", ABSENT))
        if ".end" not in fields:
            return tr("the {}", kind_name(key[0])) + f" {quoted(fields.get('.label', ''))}" * bool(fields.get(".label"))
        facts = next(own for own in (self._preferred, *self._sides, self._base) if key in own)
        tokens = (("token", token) for token in range(fields[".start"][0], fields[".end"][0] + 1))
        words = [facts[token]["word"] for token in tokens if token in facts]
        return tr("the {} {}", kind_name(key[0]), quoted(text.join_words(words, text.is_unspaced(words))))

    def _shown(self, field: Any, value: Any) -> str:
        if value is None:
            return tr("absent")
        if field in ("head", ".head") and value in ("0", ROOT):
            return tr("the root")
        if field == "head" and value.isdecimal():
            return self._name(("token", int(value) - 1))
        if field in (".start", ".end", ".content", ".function") and isinstance(value, tuple):
            return self._name(("token", value[0]))
        if field in (".head", ".parent") and isinstance(value, tuple):
            return self._name(value)
        if field == ".ends":
            return " → ".join(self._name(end) if isinstance(end, tuple) else quoted(end) for end in value)
        shown = ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)
        return tr("its words") if shown == SPELLED else quoted(shown, 200)


def _title(field: Any) -> str:
    if isinstance(field, str):
        return field.removeprefix(".")
    return "deps" if field[0] == BASIC[0] else str(field[1])


def _token_names(runs: Sequence[Run]) -> tuple[list[list[int]], list[tuple[range, str]]]:
    """A number for each token of each version, rising, and the same wherever it is the same token.

    Also the numbers of each place where tokens have changed, with the conflict if the sides disagree there.
    """
    words = [[word for sentence in run for word in sentence.words] for run in runs]
    names: list[list[int]] = [[], [], []]
    places, at = [], 0
    for stretch in sequences.stretches(len(words[0]), *(_retokenised(runs[0], run) for run in runs[1:])):
        base, ours, theirs = (part(own, where) for own, where in zip(words, stretch[:3], strict=True))
        kept = range(at, at + len(base))
        first = range(kept.stop, kept.stop + len(ours)) if stretch.changes[OURS] else kept
        second = range(first.stop, first.stop + len(theirs)) if stretch.changes[THEIRS] else kept
        second, cause = first if all(stretch.changes) and ours == theirs else second, ""
        if all(stretch.changes) and ours != theirs:
            shown = [quoted(" | ".join(own), 200) if own else "nothing" for own in (ours, theirs)]
            cause = tr("ours has the tokens {} where theirs has {}", shown[0], shown[1])
        for own, numbers in zip(names, (kept, first, second), strict=True):
            own += numbers
        at = max(first.stop, second.stop)
        places += [(range(kept.start, at), cause)] * any(stretch.changes)
    return names, places


def _retokenised(base: Run, side: Run) -> Iterator[Pair]:
    """Where tokens were added, removed, split or joined. A token that is only spelled anew is the same token."""
    a = b = 0
    for own, other in pairing.paired(*([pairing.Wording.of(s) for s in run] for run in (base, side))):
        old, new = ([row for s in run for row in _rows(s)] for run in (part(base, own), part(side, other)))
        words = [[row["word"] for row in rows] for rows in (old, new)]
        if words[0] != words[1]:
            # Whole rows tell a word from its twin next to it.
            for x, y in sequences.changes(*([tuple(row.items()) for row in rows] for rows in (old, new))):
                left, right = part(words[0], x), part(words[1], y)
                for pair in sequences.changes(left, right):
                    was, now = part(left, pair.left), part(right, pair.right)
                    if len(was) != len(now) or "".join(was) == "".join(now):
                        yield sequences.shifted(pair, a + x.start, b + y.start)
        a, b = a + len(old), b + len(new)


def _rows(sentence: Sentence) -> list[Mapping[str, str]]:
    names = [name for name in sentence.columns if name not in _RENUMBERED]
    return [dict(zip(names, row, strict=True)) for row in zip(*map(sentence.stored, names), strict=True)]
