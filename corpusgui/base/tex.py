"""A user's text as text in TeX."""

import re

# tikz-dependency takes \& for its column separator, and a bracket after that or \\ for an option.
_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "#$%_{}"}
    | {character: f"{{{character}}}" for character in "[]`*'"}
    | {
        "&": r"\char38{}",
        '"': r"\char34{}",
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)


def escape(value: str) -> str:
    return re.sub(r"-(?=-)", "-{}", re.sub(r"[\s\x00-\x1f\x7f]", " ", value).translate(_ESCAPES))
