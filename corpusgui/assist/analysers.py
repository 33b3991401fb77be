"""The analysers by name: what each needs, and whether it is there."""

import os
import re
from collections.abc import Sequence
from importlib.metadata import entry_points
from importlib.util import find_spec
from typing import NamedTuple

from corpusgui.base import system
from corpusgui.base.errors import CorpusError
from corpusgui.base.language import tr
from corpusgui.base.processes import program
from corpusgui.base.wording import quoted
from corpusgui.model.text import is_unspaced

JAPANESE, KOREAN = "ja", "ko"
_SPACY = "spacy:"
_HANGUL = re.compile("[\uac00-\ud7a3]")


class Analyser(NamedTuple):
    name: str
    title: str
    gives: str
    language: str
    extension: str
    """Of a format that holds all that it gives."""
    engine: str
    """What runs it. For a program, the format of its output."""
    extra: str = ""
    modules: tuple[str, ...] = ()
    commands: tuple[tuple[str, ...], ...] = ()
    """Each reads the output of the one before it."""
    model: str = ""

    @property
    def missing(self) -> str:
        """What to install, or nothing."""
        if not all(map(find_spec, self.modules)):
            if system.APP:
                return tr("{} is not part of the desktop app. See Installing in the manual.", self.title)
            return tr(
                '{} is not installed. Install it with: {} -m pip install "corpusgui[{}]"',
                self.title,
                system.PYTHON,
                self.extra,
            )
        if self.engine == "spacy" and not _is_spacy_model(self.model):
            return tr(
                "The spaCy model {} is not installed. Install it with: {} -m spacy download {}",
                quoted(self.model),
                system.PYTHON,
                self.model,
            )
        for name in (command[0] for command in self.commands if not program(command[0])):
            package = tr(" Debian and Ubuntu have it: apt install {}", _PACKAGES[name]) if name in _PACKAGES else ""
            return tr(
                "The program {} was not found. Install it for UTF-8, and put its folder on PATH.{}", name, package
            )
        return ""


def _mecab(name: str, title: str, module: str) -> Analyser:
    title = f"MeCab ({title})"
    return Analyser(f"mecab-{name}", title, _WORDS, JAPANESE, ".xml", "mecab", name, ("fugashi", module), model=module)


def _program(title: str, gives: str, format: str, *commands: tuple[str, ...]) -> Analyser:
    name = "+".join(command[0] for command in commands)
    return Analyser(name, title, gives, JAPANESE, ".xml", format, commands=commands)


def _spacy(model: str) -> Analyser:
    gives, language = tr("words, tags and dependencies, as far as the model has them"), model.partition("_")[0]
    return Analyser(
        _SPACY + model, f"spaCy {model}", gives, language, ".conllu", "spacy", "spacy", ("spacy",), (), model
    )


_PACKAGES = {"chasen": "chasen naist-jdic-utf8"}  # untranslated
_WORDS = tr("Japanese words, tags and readings")
_BUNSETSU = tr("Japanese words, tags, bunsetsu and dependencies")
_PHRASES = tr("Japanese words, tags, bunsetsu, basic phrases and dependencies")
_KNP = ("knp", "-tab")
_FIXED = (
    _mecab("ipadic", "IPADIC", "ipadic"),
    _mecab("unidic", "UniDic", "unidic_lite"),
    Analyser("ginza", "GiNZA", _BUNSETSU, JAPANESE, ".conllu", "ginza", "ginza", ("ginza", "ja_ginza"), (), "ja_ginza"),
    Analyser("kiwi", "Kiwi", tr("Korean morphemes and tags"), KOREAN, ".conllu", "kiwi", "kiwi", ("kiwipiepy",)),
    _program("CaboCha", _BUNSETSU, "cabocha", ("cabocha", "-f1")),
    _program("ChaSen", _WORDS, "chasen", ("chasen", "-i", "w")),
    _program("Juman++", _WORDS, "juman", ("jumanpp",)),
    _program("JUMAN", _WORDS, "juman", ("juman",)),
    _program(tr("Juman++ and KNP"), _PHRASES, "knp", ("jumanpp",), _KNP),
    _program("JUMAN and KNP", _PHRASES, "knp", ("juman",), _KNP),
)
_OTHER_NAMES = {"fugashi": "mecab", "ipadic": "mecab-ipadic", "unidic": "mecab-unidic", "unidic-lite": "mecab-unidic"}


def analysers() -> list[Analyser]:
    """Installed or not. spaCy is there once for each installed model."""
    models = sorted(_spacy_models() - {"ja_ginza"}) or ["en_core_web_sm"]
    return [*_FIXED[:4], *map(_spacy, models), *_FIXED[4:]]


def named(name: str) -> Analyser:
    """An analyser that can run. `mecab`, `knp` and `spacy` stand for the first of their kind that is installed."""
    wanted, known = _OTHER_NAMES.get(name.lower(), name.lower()), analysers()
    found = [own for own in known if own.name == wanted] or [own for own in known if own.engine == wanted]
    if wanted.startswith(_SPACY) or name in _spacy_models():
        model = name[len(_SPACY) :] if wanted.startswith(_SPACY) else name
        found = [_spacy(os.path.abspath(model) if os.path.dirname(model) else model)]
    if not found:
        names = ", ".join(own.name for own in _FIXED)
        raise CorpusError(tr("There is no analyser {}. Choose one of {} or spacy:MODEL.", quoted(name), names))
    if usable := [own for own in found if not own.missing]:
        return usable[0]
    raise CorpusError(found[0].missing)


def suited(offered: Sequence[Analyser], words: Sequence[str]) -> list[str]:
    """The names of those that are for the script of these words."""
    language = KOREAN if _HANGUL.search("".join(words)) else JAPANESE if is_unspaced(words) else ""
    return [own.name for own in offered if (own.language if own.language in (JAPANESE, KOREAN) else "") == language]


def _spacy_models() -> set[str]:
    return entry_points(group="spacy_models").names


def _is_spacy_model(model: str) -> bool:
    """A folder counts only if its path was given, so a bare name never loads one that came with a corpus."""
    return model in _spacy_models() or model.startswith("blank:") or os.path.isabs(model)
