"""Errors whose message is meant for the user. Anything else that is raised is a bug."""

from corpusgui.base.language import tr


class CorpusError(Exception):
    """The request cannot be carried out, and nothing was lost."""


class Cancelled(CorpusError):
    def __init__(self, message: str = "") -> None:
        super().__init__(message or tr("Cancelled."))


class Closed(CorpusError):
    def __init__(self) -> None:
        super().__init__(tr("This corpus is closed."))


class Malformed(CorpusError):
    """Bytes that break their format. `line` counts from 1 in the file, or in the `block`th sentence read."""

    def __init__(self, cause: str, line: int = 1, block: int = 0) -> None:
        super().__init__(cause, line, block)
        self.cause = cause
        self.line = line
        self.block = block

    def __str__(self) -> str:
        return tr("line {}: {}", self.line, self.cause)


class QueryError(CorpusError):
    """A mistake in a query, at the characters `start` to `end` (exclusive)."""

    def __init__(self, cause: str, start: int = 0, end: int = 0) -> None:
        super().__init__(cause, start, end)
        self.cause = cause
        self.start = start
        self.end = max(end, start + 1)

    def __str__(self) -> str:
        return self.cause


class Refused(CorpusError):
    """An edit, undo or redo that was not made."""


class NotStorable(Refused):
    """An edit that the file's format has no place for. The native XML has."""


class Busy(Refused):
    """Another process is editing the file."""


class ChangedOutside(CorpusError):
    """A file is no longer as it was read. `Corpus.refresh` catches up with it."""

    def __init__(self, name: str) -> None:
        super().__init__(tr("{} was changed by another program.", name))


def reason(error: OSError) -> str:
    """The system's words for an error, without its number."""
    return error.strerror or str(error)


def unreadable(path: object, error: OSError) -> CorpusError:
    return CorpusError(tr("Cannot read {}: {}.", path, reason(error)))


def unwritable(path: object, error: OSError) -> CorpusError:
    return CorpusError(tr("Cannot write {}: {}.", path, reason(error)))
