"""Choosing the window's language, and loading Qt's translation files."""

from functools import cache
from importlib import resources

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from corpusgui.base import language
from corpusgui.gui import settings

NAMES = {"en": "English", "ja": "日本語"}  # untranslated: each language names itself
CONTEXT = "corpusgui"
_originals: dict[str, str] = {}


def chosen() -> str:
    """The language in the settings, or else the first of the system's that there is a translation for."""
    wanted = [settings.load("language", ""), *(name.partition("-")[0] for name in QLocale.system().uiLanguages())]
    return next((code for code in wanted if code in NAMES), "en")


def use(code: str) -> None:
    language.install(None if code == "en" else _Lookup(code))


def english(text: str) -> str:
    """What a message was translated from."""
    return _originals.get(text, text)


def translate_qt(application: QCoreApplication, code: str) -> None:
    """Qt's own texts: standard buttons, file dialogs and the menus of text fields."""
    translator = QTranslator(application)
    if translator.load(f"qtbase_{code}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        application.installTranslator(translator)


class _Lookup:
    def __init__(self, code: str) -> None:
        self._code = code

    def __call__(self, text: str) -> str:
        return _translated(self._code, text)


@cache
def _translated(code: str, text: str) -> str:
    if translation := _translator(code).translate(CONTEXT, text):
        _originals.setdefault(translation, text)
    return translation or ""


@cache
def _translator(code: str) -> QTranslator:
    translator = QTranslator()
    translator.load(str(resources.files("corpusgui.resources") / "translations" / f"corpusgui_{code}.qm"))
    return translator
