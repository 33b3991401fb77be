"""Progress and cancellation for long work."""

from collections.abc import Callable

from corpusgui.base.errors import Cancelled


class Progress:
    """Passed to a long call, which reports through it and stops soon after `cancel`.

    `listener` gets the name of the step and the share of it that is done, or None if that is unknown.
    """

    def __init__(self, listener: Callable[[str, float | None], None] | None = None) -> None:
        self._listener = listener
        self.cancelled = False

    def cancel(self) -> None:
        """Ask the work to stop. Any thread may call this."""
        self.cancelled = True

    def check(self) -> None:
        if self.cancelled:
            raise Cancelled

    def report(self, step: str, done: float = 0, total: float = 0) -> None:
        if self._listener:
            self._listener(step, min(done / total, 1.0) if total else None)
        self.check()
