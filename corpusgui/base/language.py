"""The language of messages: English, unless the window installs a translation.

scripts/translations.py collects the literal first arguments of `tr` and `marked`, and the nouns given to `count`.
"""

from collections.abc import Callable

Lookup = Callable[[str], str]
"""From English to its translation, or to "" if there is none. Worker processes get it too, so it is picklable."""

_lookup: Lookup | None = None


def install(lookup: Lookup | None) -> None:
    """Some messages are made on import, so this comes before the modules that hold them."""
    global _lookup
    _lookup = lookup


def installed() -> Lookup | None:
    return _lookup


def sample() -> str:
    """Differs between languages, so that messages which were stored in another can be told."""
    return tr("These messages are in English.")


def tr(text: str, /, *values: object) -> str:
    """A literal message in the user's language. Any values fill its fields, as in `str.format`."""
    return shown(text).format(*values) if values else shown(text)


def marked(text: str) -> str:
    """A name that programs rely on, such as a column's. It stays English until `shown` puts it on the screen."""
    return text


def shown(text: str) -> str:
    """The translation of a text that was `marked`. Users' own text never goes through this."""
    return (_lookup and _lookup(text)) or text
