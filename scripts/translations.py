"""Brings resources/translations/*.ts up to date with the source, compiles them, and lists what is left to do.

Translate the new messages with `pyside6-linguist` or a text editor, and run this again.
"""

import ast
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lxml import etree

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / "resources" / "translations"
EXEMPTION = "# untranslated"
"""A comment on the line of a string that looks like a message, but is data."""

_PROSE = re.compile(r"(?<![\w\\$/=.-])[A-Za-z&]{2,}[,:;]? [a-z]{2,}|[a-z]{2}[.?…]$|^[A-Z][a-z]+ ")
_WORD_AND_VALUE = re.compile(r"^&?[A-Z]&?[a-z][a-z&]*:?$|^[a-z]{3,} \{\}|\{\} [a-z]{2,}")
_NOT_PROSE = re.compile(r"^\s*[A-Z]{4,} |<[^>]*>|^[#%]\s|\b[a-z-]+: [^;]*;")
_NOT_FOR_USERS = re.compile(
    r"tr|marked|count|compile|get|getattr|setProperty|setStyleSheet|execute\w*|startswith|endswith|TypeVar|cast"
    r"|(Value|Type|Key|Index|Attribute|Runtime|Assertion|NotImplemented)Error"
)


class Found(NamedTuple):
    text: str
    path: Path
    node: ast.expr

    def __str__(self) -> str:
        return f"{self.path.relative_to(ROOT)}:{self.node.lineno}: {self.text}"


def sources() -> list[Path]:
    """The command line speaks English alone."""
    return sorted(path for path in (ROOT / "corpusgui").glob("*/**/*.py") if path.parent.name != "cli")


def messages(path: Path) -> Iterator[Found]:
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Call):
            name, texts = _callee(node), [_text(argument) for argument in node.args]
            if name in ("tr", "marked") and texts[0]:
                yield Found(texts[0], path, node)
            elif name == "count" and isinstance(node.func, ast.Name) and texts[1:] and texts[1]:
                yield Found(f"{{:,}} {texts[1]}s", path, node)


def unmarked(path: Path) -> Iterator[Found]:
    """Strings that read as English, and are not given to `tr`. In the window, one capitalised word is enough."""
    lines = path.read_text(encoding="utf-8").splitlines()
    waiting: list[ast.AST] = [ast.parse("\n".join(lines))]
    while waiting:
        node = waiting.pop()
        children = list(ast.iter_child_nodes(node))
        if isinstance(node, ast.expr) and (text := _text(node)):
            is_english = _PROSE.search(text) or (path.parent.name == "gui" and _WORD_AND_VALUE.search(text))
            if is_english and not _NOT_PROSE.search(text) and EXEMPTION not in lines[(node.end_lineno or 0) - 1]:
                yield Found(text, path, node)
        elif isinstance(node, ast.Call) and _callee(node) == "tr" and not isinstance(node.args[0], ast.Constant):
            yield Found(ast.unparse(node), path, node)
        waiting += [child for child in children if not _is_data(child, node)]


def _is_data(node: ast.AST, parent: ast.AST) -> bool:
    if not _text(node):
        return False
    if isinstance(parent, ast.Call):
        return bool(_NOT_FOR_USERS.fullmatch(_callee(parent))) and (
            node is parent.args[0] if parent.args and _callee(parent) in ("tr", "get") else True
        )
    if isinstance(parent, ast.List) and [_text(own) for own in parent.elts] == ["Window"]:  # Callable[["Window"], ...]
        return True
    if isinstance(parent, ast.arg | ast.AnnAssign | ast.FunctionDef):
        return node is not getattr(parent, "value", None)
    return isinstance(parent, ast.Expr | ast.JoinedStr | ast.Subscript | ast.Compare | ast.Assert)


def _text(node: ast.AST) -> str:
    if isinstance(node, ast.JoinedStr):
        return "".join(_text(part) or "{}" for part in node.values)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def _callee(call: ast.Call) -> str:
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")


def read(path: Path) -> dict[str, str]:
    found = etree.parse(path).iter("message")
    return {message.findtext("source", ""): message.findtext("translation", "") for message in found}


def write(path: Path, translations: dict[str, str]) -> None:
    root = etree.Element("TS", version="2.1", language=path.stem.partition("_")[2], sourcelanguage="en")
    context = etree.SubElement(root, "context")
    etree.SubElement(context, "name").text = "corpusgui"
    context.text = "\n"
    for source, translation in translations.items():
        message = etree.SubElement(context, "message")
        message.tail = "\n"
        etree.SubElement(message, "source").text = source
        etree.SubElement(message, "translation", {} if translation else {"type": "unfinished"}).text = translation
    path.write_bytes(etree.tostring(root, encoding="utf-8", xml_declaration=True, doctype="<!DOCTYPE TS>") + b"\n")
    compiler = Path(sys.executable).with_name("pyside6-lrelease")
    subprocess.run([compiler, "-silent", path, "-qm", path.with_suffix(".qm")], check=True)


def main() -> None:
    found = {message.text: message for path in sources() for message in messages(path)}
    for path in FOLDER.glob("*.ts"):
        known = read(path)
        write(path, {text: known.get(text, "") for text in found})
        for text in found.keys() - {text for text, translation in known.items() if translation}:
            print(f"not in {path.name}: {found[text]}")
    for path in sources():
        for message in unmarked(path):
            print(f"not given to tr: {message}")


if __name__ == "__main__":
    main()
