"""What the line-based formats share."""

from corpusgui.base.errors import Malformed
from corpusgui.formats.source import decode


def text_of_block(block: bytes) -> str:
    """A sentence's text with plain line ends, and without the mark that a concatenated file may start with."""
    text = decode(block)
    if "\0" in text:
        raise Malformed("a NUL byte is not text", text.count("\n", 0, text.index("\0")) + 1)
    return (text.replace("\r\n", "\n").removesuffix("\r") if "\r" in text else text).removeprefix("\ufeff")


def unexpected(line: str, number: int, cause: str) -> Malformed:
    if line.startswith(("<<<<<<<", "=======", ">>>>>>>")):
        cause = "this is the marker of an unsettled git conflict"
    return Malformed(cause, number)


def with_content(line: str, content: str, trailing: str = "\r") -> str:
    """Replace a line's content, keeping its byte order mark and whatever of `trailing` it ends in."""
    return "\ufeff" * line.startswith("\ufeff") + content + line[len(line.rstrip(trailing)) :]
