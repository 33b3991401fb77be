"""Looking through the history: choosing changes, and saying what each did to a sentence."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from difflib import SequenceMatcher
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, NamedTuple

from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import kind_name
from corpusgui.corpus.records import Entry
from corpusgui.corpus.versions import Versions
from corpusgui.formats.phrase_order import in_preorder, yields
from corpusgui.index.lexicon import fold
from corpusgui.model import text
from corpusgui.model.change import compare_values
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import ROOT, Pairs
from corpusgui.model.sentence import Sentence

if TYPE_CHECKING:
    from corpusgui.corpus.corpus import Corpus

LOG = ("time", "author", "change", "sentences", "state", "saved", "id", "files")
DIFFERENCES = ("file", "sentence", "token", "word", "attribute", "old", "new")
_ALIGNED_UP_TO = 500
"""Tokens, beyond which the common ones are not aligned on, since that takes quadratic time."""
_OF_A_CHUNK = ("arc", "content head", "function head")  # untranslated
"""Not worth listing for a chunk that was added or removed."""

_Item = tuple[str, str, str, range]
"""What kind of thing it is, the words that it is about, its value and its tokens."""


class Alteration(NamedTuple):
    word: str
    attribute: str
    old: str
    new: str
    before: range
    """The tokens concerned, in the sentence as it was."""
    after: range

    @property
    def subject(self) -> str:
        return f"{self.word}: " * bool(self.word and self.attribute != "tokens") + kind_name(self.attribute)

    def __str__(self) -> str:
        return f"{self.subject} {self.old} → {self.new}"


def chosen(
    entries: Iterable[Entry],
    text: str = "",
    author: str = "",
    since: date | None = None,
    until: date | None = None,
    file: str = "",
) -> list[Entry]:
    """Texts are parts of a name, in any letter case. Dates are local, and both ends count."""
    words, author, file = fold(text).split(), fold(author), fold(file)
    return [
        entry
        for entry in entries
        if all(word in fold(entry.name) for word in words)
        and author in fold(entry.author)
        and (since or date.min) <= entry.time.astimezone().date() <= (until or date.max)
        and (not file or any(file in fold(name) for name in entry.files))
    ]


def log(entries: Iterable[Entry]) -> Iterator[Sequence[str | int]]:
    for e in entries:
        saved = "yes" if e.saved else "no"
        yield e.time.isoformat(), e.author, e.name, e.sentences, e.state, saved, e.id, ", ".join(e.files)


def detailed_log(
    corpus: "Corpus", entries: Sequence[Entry], progress: Progress | None = None
) -> tuple[Sequence[str], Iterator[Sequence[str | int]]]:
    """The column names, and a row for each value that a change altered."""

    def rows() -> Iterator[Sequence[str | int]]:
        for done, e in enumerate(entries):
            for row in differences(corpus.versions(e, progress=progress)):
                (progress or Progress()).report(tr("Comparing"), done, len(entries))
                yield e.id, e.time.isoformat(), e.author, e.name, e.state, *row

    return ("id", "time", "author", "change", "state", *DIFFERENCES), rows()


def differences(versions: Iterable[Versions]) -> Iterator[Sequence[str | int]]:
    for own in versions:
        for found in alterations(own):
            tokens = found.before or found.after
            yield own.file, own.name, tokens.start + 1 if tokens else "", *found[:4]


def alterations(versions: Versions) -> list[Alteration]:
    """All that differs, on any layer. Numbers that only moved with a split or a join are left out."""
    before, after = versions.before, versions.after
    if before is None or after is None:
        tokens = range(len(before or ())), range(len(after or ()))
        return [Alteration("", *own[1:], *tokens) for own in versions.differences]
    found: list[Alteration] = []
    places: dict[int, int] = {}
    for was, now in aligned(before.words, after.words):
        if len(was) == len(now):
            places.update(zip(was, now, strict=True))
        else:
            old, new = " + ".join(before.words[at] for at in was), " + ".join(after.words[at] for at in now)
            found.append(Alteration(old or new, "tokens", old or ABSENT, new or ABSENT, was, now))
    return found + _of_tokens(before, after, places) + _of_layers(before, after)


def aligned(old: Sequence[str], new: Sequence[str]) -> list[tuple[range, range]]:
    """The runs of tokens that stand for each other. Where the letters are the same, they lie between shared cuts."""
    if "".join(old) != "".join(new):
        runs = SequenceMatcher(None, old, new, autojunk=len(old) > _ALIGNED_UP_TO).get_opcodes()
        return [(range(a, b), range(c, d)) for _, a, b, c, d in runs]
    then, now = ({cut: at for at, cut in enumerate(accumulate(map(len, own), initial=0))} for own in (old, new))
    return [(range(then[a], then[b]), range(now[a], now[b])) for a, b in pairwise(sorted(then.keys() & now.keys()))]


def _of_tokens(before: Sentence, after: Sentence, places: dict[int, int]) -> list[Alteration]:
    found = []
    moved = {str(old + 1): str(new + 1) for old, new in places.items()}
    is_shifted = len(places) != len(before) or len(places) != len(after)
    names = [name for name in {**before.columns, **after.columns} if before.stored(name) != after.stored(name)]
    for name in sorted(
        set(names) - ({"id", "deps"} if is_shifted else set()), key=lambda n: (n == "deps", names.index(n))
    ):
        olds, news = before.stored(name), after.stored(name)
        for was, now in places.items():
            old, new = olds[was], news[now]
            has_followed = is_shifted and name == "head" and old not in ("0", ABSENT) and moved.get(old, new) == new
            if old != new and not has_followed:
                tokens = range(was, was + 1), range(now, now + 1)
                found += [Alteration(before.words[was], *own[1:], *tokens) for own in compare_values(0, name, old, new)]
    return found


def _of_layers(before: Sentence, after: Sentence) -> list[Alteration]:
    """Items are told apart by their words, which stay the same when tokens are renumbered."""
    names = before.differences(after)
    old, new = (_keyed(_items(own, names)) for own in (before, after))
    kept = {key[1] for key in old}.intersection(key[1] for key in new)
    found = []
    for key in old | new:
        (kind, words, _, _), nothing = old.get(key) or new[key], (ABSENT, range(0))
        (was, then), (value, now) = (own[key][2:] if key in own else nothing for own in (old, new))
        if was != value and (key[1] in kept or kind not in _OF_A_CHUNK):
            found.append(Alteration(words, kind, was, value, then, now))
    return found


def _keyed(items: Iterable[_Item]) -> dict[tuple[str, str, int], _Item]:
    seen: Counter[tuple[str, str]] = Counter()
    keyed = {}
    for item in items:
        key = item[0], item[1].replace(" ", "")
        seen[key] += 1
        keyed[*key, seen[key]] = item
    return keyed


def _items(sentence: Sentence, layers: set[str]) -> Iterator[_Item]:
    unspaced = text.is_unspaced(sentence.words)
    spans = {span.id: range(span.start, span.end) for span in sentence.spans}

    def words(tokens: Iterable[int]) -> str:
        return text.join_words([sentence.words[token] for token in tokens], unspaced)

    def item(kind: str, tokens: range, value: str, attributes: Pairs = ()) -> _Item:
        return kind, words(tokens), " ".join([value, *map("=".join, attributes)]).strip() or kind, tokens

    def named(span: str) -> str:
        return words(spans[span]) if span in spans else span or "(omitted)"

    for layer in sentence.chunks if "chunks" in layers else ():
        extents = [range(chunk.start, chunk.end) for chunk in layer.chunks]
        for chunk, tokens in zip(layer.chunks, extents, strict=True):
            yield item(layer.name, tokens, chunk.label or "chunk", chunk.attributes)
            if chunk.head is not None:
                head = words(extents[chunk.head]) if 0 <= chunk.head < len(extents) else str(chunk.head + 1)
                head = "the root" if chunk.head == ROOT else head  # untranslated
                yield item("arc", tokens, f"{chunk.relation} to {head}")
            for name, main in ("content head", chunk.content), ("function head", chunk.function):  # untranslated
                if main is not None:
                    yield item(name, tokens, words(tokens[main : main + 1]))
    for multiword in sentence.multiwords:
        yield item("multiword", range(multiword.start, multiword.end), multiword.word, multiword.attributes)
    for node in sentence.empty_nodes:
        yield item("empty node", range(max(node.after - 1, 0), node.after), "", node.attributes)  # untranslated
    for span in sentence.spans:
        yield item("span", range(span.start, span.end), span.label, span.attributes)
    for link in sentence.links:
        yield item("link", spans.get(link.source, range(0)), f"{link.label} to {named(link.target)}", link.attributes)
    for group in sentence.groups:
        first = spans.get(group.members[0], range(0)) if group.members else range(0)
        yield item("group", first, f"{group.label} of {', '.join(map(named, group.members))}", group.attributes)
    phrases = in_preorder(sentence.phrases)
    for phrase, covered in zip(phrases, yields(phrases), strict=True):
        parent = "" if phrase.parent is None else f" in {phrases[phrase.parent].label}"
        yield item(
            "phrase",
            range(min(covered, default=0), max(covered, default=-1) + 1),
            phrase.label + parent,
            phrase.attributes,
        )
    for name, value in sentence.meta:
        yield ("comment", "", name, range(0)) if value is None else (name, "", value, range(0))
