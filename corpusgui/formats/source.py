"""A file's bytes as the formats see them: as they are, except that UTF-16 is seen as UTF-8."""

import codecs
import mmap
import os
from pathlib import Path

from corpusgui.base.errors import Malformed
from corpusgui.base.language import tr
from corpusgui.formats.base import Data
from corpusgui.formats.settings import WIDE, advice

_HEAD_BYTES = 1 << 16
_MAPPED_FROM = 1 << 20
_WIDE = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


def head(path: str | Path, encoding: str = "") -> tuple[bytes, str | None, str]:
    """The first bytes as the formats see them, the kind of UTF-16 if it is that, and any other encoding.

    A byte order mark goes before the `encoding` that was set, and is left out.
    """
    with open(path, "rb") as file:
        start = file.read(_HEAD_BYTES)
    if start.startswith(codecs.BOM_UTF8):
        return start.removeprefix(codecs.BOM_UTF8), None, ""
    if wide := _WIDE.get(start[:2], encoding if encoding in WIDE else None):
        return start.decode(wide, "replace").encode().removeprefix(codecs.BOM_UTF8), wide, ""
    return start, None, encoding


def contents(path: str | Path, wide: str | None) -> Data:
    with open(path, "rb") as file:
        if wide:
            return decode(file.read(), wide).encode()
        if os.fstat(file.fileno()).st_size < _MAPPED_FROM:
            return file.read()
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


def as_stored(data: bytes, wide: str | None) -> bytes:
    """The inverse of `contents`, for a piece that ends between characters."""
    return data.decode().encode(wide) if wide else data


def decode(data: bytes, encoding: str = "utf-8") -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding).count("\n") + 1
        hint = tr(" (Windows writes cp932)") * (encoding == "shift_jis")
        cause = tr(
            "these bytes are not {}{}. If the file has another encoding, {}", encoding.upper(), hint, advice("encoding")
        )
        raise Malformed(cause, line) from None
