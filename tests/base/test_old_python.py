"""What Debian 12's Python 3.11.2 gets wrong, and a later one would not show."""

import re
from pathlib import Path

import corpusgui


def opening(source, end):
    depth = 0
    for bracket in reversed(list(re.finditer(r"\\.|[()]", source[: end + 1]))):
        depth += (bracket[0] == ")") - (bracket[0] == "(")
        if not depth:
            break
    return bracket.start()


def test_every_possessive_group_is_atomic():
    """Before 3.11.5, `(?:...)*+` keeps what its last, failed round consumed (gh-106052). `(?>...)*+` does not."""
    groups = [
        (path.name, source[opening(source, end.start()) : end.end()])
        for path in Path(corpusgui.__file__).parent.rglob("*.py")
        for source in [path.read_text("utf-8")]
        for end in re.finditer(r"(?<!\\)\)(?:[*+?]|\{[\d,]+\})\+", source)
    ]
    assert groups
    assert [(name, group) for name, group in groups if not group.startswith("(?>")] == []
