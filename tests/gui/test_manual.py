"""The manual holds together, and opens in the window. Its examples run in tests/cli and in the tools' own tests."""

import argparse
import re
import shutil
from urllib.parse import unquote

import pytest
from lxml import html
from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextCursor, QTextDocument

import corpusgui
from corpusgui.cli.main import AREAS, parser_of
from corpusgui.gui import manual_pages
from corpusgui.gui.manual import Manual
from tests.corpus.support import REPOSITORY

DOCS = REPOSITORY / "docs"
PAGES = sorted(DOCS.rglob("*.md"))


def tree(page):
    return html.fromstring(manual_pages.page(page).html)


def test_the_contents_list_every_page_once():
    assert sorted([DOCS / "README.md", *(path for _, _, path in manual_pages.listed())]) == PAGES


def test_every_link_and_picture_leads_somewhere():
    broken, pictures = [], set()
    for page in [*PAGES, REPOSITORY / "README.md"]:
        for link in tree(page).xpath("//@href | //@src"):
            name, _, anchor = unquote(link).partition("#")
            pictures.add(target := (page.parent / name).resolve() if name else page)
            is_there = target.is_file() and (target.is_relative_to(DOCS) or page not in PAGES)
            if not is_there or (anchor and anchor not in tree(target).xpath("//@id")):
                broken.append((page.name, link))
    assert broken == []
    assert set(DOCS.rglob("*.png")) <= pictures


def test_the_commands_and_options_are_those_of_the_program():
    def options(parser):
        for action in parser._actions:
            yield from action.option_strings
            if isinstance(action, argparse._SubParsersAction):
                yield from (option for own in action.choices.values() for option in options(own))

    code = [
        text
        for page in PAGES
        if page.name not in ("speed.md", "install.md")
        for text in tree(page).xpath("//code/text()")
    ]
    ours = "\n".join(line for text in code for line in text.splitlines() if line.startswith(("corpusgui ", "--")))
    benchmarks = "".join(path.read_text("utf-8") for path in (REPOSITORY / "tests/benchmarks").glob("*.py"))
    known = {*options(parser_of(AREAS)), *re.findall(r'add_argument\(\s*"(--[a-z-]+)', benchmarks)}
    assert set(re.findall(r"--[a-z][a-z-]*", ours)) - known == set()
    named, commands = set(re.findall(r"(?m)^corpusgui ([a-z-]+)", ours)), set(" ".join(AREAS.values()).split())
    assert named - commands == set()
    assert commands - named - set(code) == set()


def test_every_example_has_a_test_that_names_its_page():
    tests = "".join(path.read_text("utf-8") for path in (REPOSITORY / "tests").rglob("test_*.py"))
    examples = "//code[@class='language-python' or @class='language-sh' and contains(., 'corpusgui ')]"
    assert [page.name for page in PAGES if tree(page).xpath(examples) and f'{page.name}"' not in tests] == []


@pytest.mark.parametrize("page", ["formats.md", "editing.md", "tools/lexicon.md", "tools/paradigms.md"])
def test_the_settings_are_accepted(page, sample, tmp_path):
    folder = shutil.copytree(sample, tmp_path / "corpus")
    (folder / "corpusgui.toml").write_text(*tree(DOCS / page).xpath("//code[@class='language-toml']/text()"), "utf-8")
    with corpusgui.open(folder) as corpus:
        assert len(corpus) == 16


def test_reading_and_searching_in_the_window(start):
    annotator = start()
    annotator.press("Shift+F1")
    manual = annotator.dialog(Manual)
    text = manual.text

    def follow(words):
        cursor = text.document().find(words, 0, QTextDocument.FindFlag.FindCaseSensitively)
        cursor.setPosition(cursor.selectionStart() + 2, QTextCursor.MoveMode.MoveAnchor)
        text.setTextCursor(cursor)
        annotator.click(text.viewport(), text.cursorRect().center())

    follow("Tools")
    assert manual.list.currentItem().text(0) == "Tools"
    [picture] = html.fromstring(text.toHtml().encode()).xpath("//@src")
    assert not text.document().resource(QTextDocument.ResourceType.ImageResource.value, QUrl(str(picture))).isNull()
    follow("Mining")
    follow("CQL")
    assert text.toPlainText().startswith("CQL\n")
    annotator.click(manual.back)
    assert text.toPlainText().startswith("Mining\n")

    annotator.click(manual.field)
    annotator.type("closed PATTERNS")
    assert manual.list.currentItem().text(0) == "Mining › Closed patterns"
    assert text.verticalScrollBar().value() > 0
    assert {mark.cursor.selectedText().lower() for mark in text.extraSelections()} == {"closed", "patterns"}
    annotator.type(" <zzz")
    assert annotator.column(manual.list, 0) == ["No page has all these words."]
    annotator.press("Escape")
    assert not manual.isVisible()
