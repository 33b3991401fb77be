"""The Japanese is complete, and in either language the window fits a small screen and works without a mouse."""

import json
import os
import re
import subprocess
import sys
from string import Formatter

import pytest
from PySide6.QtCore import QTranslator
from PySide6.QtWidgets import QDialog

from corpusgui.gui import language
from scripts import translations
from tests.gui import inspection

FILE = translations.FOLDER / "corpusgui_ja.ts"
JAPANESE = translations.read(FILE)
NAMES = "English Tab Return Vertical source"
"""Of a language, keys, a format and one of the tour's files."""
QUOTING = re.compile(r"^np1: |cat OR dog|^\S+ of$|_ → yes$|^gitのメッセージ")
"""Examples of syntax, values as files and exports have them, and what git says."""


def fields(text):
    found = [(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None]
    return sorted((name or str(number), spec) for number, (name, spec) in enumerate(found))


def words(text):
    """Without file names, extensions, and the attributes that stand for metadata."""
    return set(re.findall(r"[A-Za-z]{2,}", re.sub(r"\S*/\S+/\S*|\.\w+|\b(s|doc|en|bunsetsu|sent)_\w+", "", text)))


def test_every_message_has_japanese_with_the_same_fields():
    messages = [own for path in translations.sources() for own in translations.messages(path)]
    assert [str(own) for own in messages if not JAPANESE.get(own.text)] == []
    filled = {own.text for own in messages if len(own.node.args) > 1}
    assert [text for text in filled if fields(text) != fields(JAPANESE[text])] == []


def test_no_english_escapes_translation():
    assert [str(own) for path in translations.sources() for own in translations.unmarked(path)] == []


def test_the_compiled_file_is_current():
    translator = QTranslator()
    assert translator.load(str(FILE.with_suffix(".qm")))
    assert {text: translator.translate(language.CONTEXT, text) for text in JAPANESE} == JAPANESE


def test_a_choice_in_the_menu_holds_from_the_next_start(start):
    user = start()
    for steps, code in (">日本語", "ja"), (">English", "en"):
        user.do(steps)
        assert "next started" in user.answer("Close")
        assert language.chosen() == code
    user.do(">About corpusgui")
    assert "language model" in user.answer("Close")


@pytest.fixture(scope="module")
def tours(tmp_path_factory):
    """English gets the whole tour too if CORPUSGUI_TEST_CORPORA is set, as for the other slow tests."""
    seen = {}
    for code, is_whole in ("ja", True), ("en", "CORPUSGUI_TEST_CORPORA" in os.environ):
        folder = tmp_path_factory.mktemp(code)
        done = subprocess.run(
            [sys.executable, "-m", "tests.gui.tour", folder, *["--whole"] * is_whole],
            env=os.environ
            | {
                "LANGUAGE": code,
                "LC_ALL": "C.UTF-8",
                "QT_LOGGING_RULES": "default.warning=false",
                "CORPUSGUI_HOME": str(folder / "home"),
            },
            cwd=translations.ROOT,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        seen[code] = json.loads(done.stdout) | {"folder": folder}
        assert not seen[code]["failure"], done.stderr
    return seen


pytestmark = [pytest.mark.skipif(sys.platform != "linux", reason="LANGUAGE sets the locale on Linux only")]


def test_the_tour_opens_every_dialog(tours):
    source = "".join(path.read_text("utf-8") for path in (translations.ROOT / "corpusgui" / "gui").glob("*.py"))
    assert set(re.findall(rf"class (\w+)\({QDialog.__name__}\)", source)) - tours["ja"]["classes"].keys() == set()


def test_the_command_sets_the_language_before_it_loads_the_core():
    script = """
import sys
from corpusgui.cli.main import main
from corpusgui.gui import application
application.prepare = lambda: sys.exit(print("corpusgui.corpus.corpus" in sys.modules))
main([])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


def test_no_message_is_made_before_the_language_is_known(tours):
    assert tours["ja"]["early"] == []


def test_no_english_is_left_on_the_screen(tours):
    """English is any word of an English message that neither the corpus nor a Japanese message has."""
    tour = tours["ja"]
    own = words(" ".join([*JAPANESE.values(), NAMES, (tour["folder"] / "日本語" / "文.xml").read_text("utf-8")]))
    english = words(" ".join(JAPANESE).replace("&", "")) - own
    is_label = {text for text, japanese in JAPANESE.items() if text != japanese and not text.islower()}
    left = {text: stop for text, stop in tour["texts"].items() if words(text) & english or text in is_label}
    assert {
        text: stop for text, stop in left.items() if not (stop in ("manual", "queries") or QUOTING.search(text))
    } == {}
    assert "コンコーダンス" in tour["texts"]


def test_the_main_job_writes_the_same_bytes(tours, sample):
    english, japanese = (tours[code]["folder"] for code in ("en", "ja"))
    assert tours["ja"]["changes"] == tours["en"]["changes"] >= 7
    assert (english / "sample" / "english.xml").read_bytes() != (sample / "english.xml").read_bytes()
    saved = [path.relative_to(english) for path in (english / "sample").rglob("*") if path.is_file()]
    for name in *saved, "export.conllu", "hits.csv":
        assert (japanese / name).read_bytes() == (english / name).read_bytes()


@pytest.mark.parametrize("kind", inspection.KINDS)
def test_every_tab_and_dialog(tours, kind):
    assert tours["ja"][kind] | tours["en"][kind] == {}
