"""What the line-based formats share."""

import re

from corpusgui.base.errors import Malformed
from corpusgui.formats.base import CONTROL_CHARACTERS, GIT_CONFLICT
from corpusgui.formats.source import decode

_RETURNS = re.compile(r"(?<!\r)\r++(?=\n|\Z)")
_LONE_RETURN = re.compile(rb"\r[^\r\n]")
_NOT_IN_CELL = re.compile("[\0\t\n\r]")
_NOT_IN_LINE = re.compile("[\0\n\r]")


def text_of_block(block: bytes) -> str:
    """A sentence's text with plain line ends, and without the mark that a concatenated file may start with."""
    text = decode(block)
    if "\0" in text:
        raise Malformed("a NUL byte is not text", text.count("\n", 0, text.index("\0")) + 1)
    if "\r" in text:
        text = text.replace("\r\n", "\n")
        text = _RETURNS.sub("", text) if "\r" in text else text
    return text.removeprefix("\ufeff")


def check_line_ends(head: bytes) -> None:
    if b"\n" not in head.rstrip() and _LONE_RETURN.search(head):
        raise Malformed("its lines end in CR alone; convert them to LF or CRLF")


def unexpected(line: str, number: int, cause: str) -> Malformed:
    return Malformed(GIT_CONFLICT if line.startswith(("<<<<<<<", "=======", ">>>>>>>")) else cause, number)


def flattened(text: str, dropped: set[str], tabs: bool = False) -> str:
    """Text that is fit for one cell or, with `tabs`, for one line."""
    text, replaced = (_NOT_IN_LINE if tabs else _NOT_IN_CELL).subn(" ", text)
    if replaced:
        dropped.add(CONTROL_CHARACTERS)
    return text


def with_content(line: str, content: str, trailing: str = "\r") -> str:
    """Replace a line's content, keeping its byte order mark and whatever of `trailing` it ends in."""
    return "\ufeff" * line.startswith("\ufeff") + content + line[len(line.rstrip(trailing)) :]
