"""The suffixes and paradigms that the user has accepted or rejected, kept under [paradigms] in corpusgui.toml."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from pathlib import Path

from corpusgui.assist.paradigm_words import normalised
from corpusgui.base import project
from corpusgui.base.language import tr

_TABLE = "paradigms"
_NULL = "NULL"
VERDICTS = ("accepted", "rejected")
Suffixes = tuple[str, ...]


def shown(suffix: str) -> str:
    """Suffixes are in lower case, so none is spelt like the empty one."""
    return suffix or _NULL


def name_of(suffixes: Iterable[str]) -> str:
    return " ".join(map(shown, suffixes))


def parsed(name: str) -> Suffixes:
    return tuple(sorted({"" if own in (_NULL, "∅") else normalised(own) for own in name.split()}))


@dataclass(frozen=True)
class Decisions:
    """Each is one suffix, such as "er", or a paradigm's suffixes with spaces between, such as "NULL ed ing"."""

    accepted: tuple[str, ...] = ()
    rejected: tuple[str, ...] = ()

    @classmethod
    def of(cls, path: Path) -> "Decisions":
        """Those that are kept for a file or a folder."""
        settings = project.of(path.resolve())
        for name, names in (table := settings.table(_TABLE)).items():
            if name not in VERDICTS or not isinstance(names, list) or not all(isinstance(own, str) for own in names):
                raise settings.error(
                    tr('[{}] holds the lists accepted and rejected, such as rejected = ["er"]', _TABLE)
                )
        return cls(**{name: tuple(names) for name, names in table.items()})

    def keep(self, path: Path) -> None:
        import tomlkit

        for field in fields(self):
            lines = tomlkit.array().multiline(True)  # One a line, so that git merges them.
            lines.extend(sorted(getattr(self, field.name)))
            project.of(path.resolve()).store([_TABLE, field.name], lines or None)

    def with_verdict(self, names: Iterable[str], verdict: str) -> "Decisions":
        """The verdict is "accepted" or "rejected", or "" to take one back."""
        chosen = {parsed(name) for name in names}
        lists = [set(self.sets(own)) - chosen | (chosen if own == verdict else set()) for own in VERDICTS]
        return Decisions(*(tuple(sorted(map(name_of, own))) for own in lists))

    def sets(self, verdict: str) -> list[Suffixes]:
        return [own for own in map(parsed, getattr(self, verdict)) if any(own)]

    def suffixes(self, verdict: str) -> list[str]:
        return [own[0] for own in self.sets(verdict) if len(own) == 1]

    def paradigms(self, verdict: str) -> list[Suffixes]:
        return [own for own in self.sets(verdict) if len(own) > 1]
