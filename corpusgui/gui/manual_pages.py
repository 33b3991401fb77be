"""The manual's pages: as HTML, and in sections to search."""

import re
from collections.abc import Iterator
from functools import cache
from importlib import resources
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


class Section(NamedTuple):
    page: Path
    anchor: str
    titles: tuple[str, ...]
    """Of the page, and then of the section if that is not the first."""
    text: str


class Page(NamedTuple):
    html: str
    sections: list[Section]


def contents() -> Path:
    """The first page. A wheel has the pages among its resources, and a checkout beside them."""
    folder = Path(str(resources.files("corpusgui.resources")))
    return (folder / "manual" if (folder / "manual").is_dir() else folder.parent / "docs") / "README.md"


@cache
def page(path: Path) -> Page:
    tokens = _MARKDOWN.parse(path.read_text("utf-8"))
    starts = [at for at, token in enumerate(tokens) if token.type == "heading_open"]
    sections: list[Section] = []
    for start, end in zip(starts, [*starts[1:], len(tokens)], strict=True):
        title = _text(tokens[start + 1])
        anchor = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")  # As code hosts make them.
        tokens[start].attrSet("id", anchor)
        titles = (sections[0].titles[0], title) if sections else (title,)
        sections.append(Section(path, anchor, titles, " ".join(map(_text, tokens[start:end]))))
    return Page(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}), sections)


def listed() -> Iterator[tuple[int, str, Path]]:
    """The depth, title and path of each page, in the order of the list on the first page."""
    first = contents()
    for indent, title, name in re.findall(r"(?m)^( *)- \[(.+?)\]\((.+?)\)", first.read_text("utf-8")):
        yield len(indent) // 2, title, first.parent / name


def search(words: list[str]) -> list[Section]:
    """The sections that have all the words: first those that have them in a title, and then those with the most."""
    words = [word.lower() for word in words]
    sections = (section for _, _, path in listed() for section in page(path).sections)
    found = [own for own in sections if all(word in f"{own.titles[0]} {own.text}".lower() for word in words)]

    def fit(own: Section) -> tuple[int, int]:
        return sum(word in own.titles[-1].lower() for word in words), sum(map(own.text.lower().count, words))

    return sorted(found, key=fit, reverse=True)


def _text(token: Token) -> str:
    return "".join(child.content or " " * (child.type == "softbreak") for child in token.children or [token])
