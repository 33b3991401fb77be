"""Likely errors, found from the corpus alone."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count

from corpusgui.assist import dismissals
from corpusgui.assist.suggestions import Suggestion
from corpusgui.assist.suspects.model import LABEL_BITS
from corpusgui.assist.suspects.proposals import Inquiry
from corpusgui.assist.suspects.tokens import Tokens, layers_of
from corpusgui.base.errors import CorpusError
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import quoted, unknown_attribute
from corpusgui.corpus.corpus import Corpus, Scope
from corpusgui.index.index import Index
from corpusgui.model.features import ABSENT
from corpusgui.model.text import is_punctuation
from corpusgui.model.units import CHUNK

_USUAL = ("upos", "xpos", "lemma", "feats", "morph", "morphology", "ctype", "cform", "deprel", "head")
_PUNCTUATION = 0.7
_NO_LABELS = {"word": tr("It is the text itself"), "deps": tr("It is a graph"), "misc": tr("Name one of its features")}


def suspects(
    corpus: Corpus,
    attributes: str | Sequence[str] = (),
    top: int = 200,
    *,
    within: Scope = (),
    dismissed: bool = False,
    progress: Progress | None = None,
) -> list[Suggestion]:
    """The likeliest errors, best first, in these attributes or chunk layers or else in all the usual ones.

    The whole corpus is evidence, but only unchecked sentences `within` the scope are reported.
    """
    *_, last = rankings(corpus, attributes, top, within, dismissed, progress or Progress())
    return last


def rankings(
    corpus: Corpus, attributes: str | Sequence[str], top: int, within: Scope, dismissed: bool, progress: Progress
) -> Iterator[list[Suggestion]]:
    """The suspects so far, at the start and after each layer, all in the corpus as it was at the start."""
    if top < 1:
        raise CorpusError(tr("The number of suspects to list must be at least 1."))
    view = corpus.view
    given = [attributes] if isinstance(attributes, str) else attributes
    names = list(dict.fromkeys(_resolved(view.index, name) for name in given)) or usual_attributes(view.index)
    scope, unchecked = corpus.sentence_mask(within), ~corpus.checked()
    tokens = Tokens(view.index)
    allowed = tokens.spread(unchecked if scope is None else scope & unchecked)
    most, share = top + (0 if dismissed else dismissals.total(view)), 2 * top // max(len(names), 1) + 1
    found: list[Suggestion] = []
    yield []
    for number, name in enumerate(names):
        report = partial(_report, progress, tr("Looking for errors in {}", name), number, len(names))
        report(0)
        if len(tokens.column(name).values) >> LABEL_BITS:
            raise CorpusError(tr("{} has over a million different values, which is too many to compare.", quoted(name)))
        new = list(Inquiry(tokens, name, allowed, most, report).suggestions())
        if not dismissed:
            new = [own for own, is_gone in zip(new, dismissals.dismissed(view, new), strict=True) if not is_gone]
        found += [_discounted(tokens, own) for own in new] if len(names) > 1 else new
        # Two layers that disagree accuse each other, and only one of them should give way.
        best: dict[tuple[int, int], Suggestion] = {}
        for own in sorted(found, key=lambda own: (-own.score, own.number, own.token)):
            best.setdefault((own.number, own.token), own)
        yield _varied(list(best.values()), min(top, share * (number + 1)), share)


def _discounted(tokens: Tokens, own: Suggestion) -> Suggestion:
    """Errors in punctuation are the easiest to be sure of, and matter least."""
    is_mark = is_punctuation(tokens.forms.at(tokens.firsts[own.number] + own.token))
    return own._replace(score=own.score * _PUNCTUATION) if is_mark else own


def _varied(ranked: Sequence[Suggestion], top: int, share: int) -> list[Suggestion]:
    """No attribute gets more than its share of the rows while another has some to give."""
    places = defaultdict[str, Iterator[int]](count)
    is_extra = [next(places[own.attribute]) >= share for own in ranked]
    return [ranked[row] for row in sorted(sorted(range(len(ranked)), key=is_extra.__getitem__)[:top])]


def usual_attributes(index: Index) -> list[str]:
    """The tags, lemmas, features, relations, heads and chunk layers that the corpus has."""
    return [name for name in _USUAL if _has_values(index, name)] + layers_of(index)


def _has_values(index: Index, name: str) -> bool:
    lexicons = (segment.column(name).lexicon for segment in index.segments)
    return any(len(lexicon) > 1 + (lexicon.find(ABSENT) is not None) for lexicon in lexicons)


def _resolved(index: Index, given: str) -> str:
    name = index.attribute(given)
    if name is None:
        raise CorpusError(unknown_attribute(given, index.attributes))
    if name in _NO_LABELS:
        raise CorpusError(tr("Cannot look for errors in {}. {}.", quoted(name), _NO_LABELS[name]))
    if not _has_values(index, name):
        raise CorpusError(tr("No token of this corpus has a value for {}.", quoted(name)))
    return next(iter(layers_of(index)), name) if name == CHUNK else name


def _report(progress: Progress, step: str, done: int, total: int, share: float) -> None:
    progress.report(step, done + share, total)
