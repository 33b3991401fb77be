"""Bracketed trees, as in the Penn Treebank and Keyaki."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import chain, pairwise

import numpy as np

from corpusgui.base.errors import Malformed
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.formats import bracket_trees as trees
from corpusgui.formats import rows
from corpusgui.formats.alignment import Cells, origins
from corpusgui.formats.base import Context, Data, Documents, Entry, Format, Padding, Warn, line_at
from corpusgui.formats.bracket_trees import step
from corpusgui.formats.lines import line_end, text_of_block, unexpected
from corpusgui.model.edits.phrases import token_parents
from corpusgui.model.layers import EmptyNode, Phrase
from corpusgui.model.sentence import Sentence

_COMMENT = re.compile(rb"\n(?:\*x\*|;;|%%|# |//).*+")
_START = re.compile(
    rb"(?>\s++|(?:\*x\*|;;|%%|# |//).*+)*+(?>\(\s*+[^\s()]*+\s*+(?=\())++"
    rb"\([^\s()]++\s++[^\s()]++\s*+\)\s*+(?:[()]|\Z)"
)
_BLANK = re.compile(rb"(?>[ \t\r]*+\n)*+")
_NO_CONTEXT = Context()
_PIECE = 1 << 22
_ESCAPES = str.maketrans({"(": "-LRB-", ")": "-RRB-"})
_UNFIT = str.maketrans({**dict.fromkeys(" \t\n\r\f\v\0", "_"), "(": "-LRB-", ")": "-RRB-"})


class Brackets(Format):
    name = "brackets"
    title = tr("Penn brackets")
    extensions = (".ptb", ".mrg", ".psd", ".penn")
    unspaced = frozenset({"word", "xpos"})

    def recognises(self, head: bytes) -> bool:
        """Labels are in capitals, mostly, which Lisp's are not."""
        found = _START.match(head)
        return bool(found and re.search(rb"\(\s*+[A-Z][^\s()]*+\s*+\(|\(\s*+\([A-Z]|\(sentence\b", found[0]))

    def outline(self, data: Data, warn: Warn) -> Iterator[Entry]:
        done = rows.first_byte(data)
        first = _COMMENT.match(b"\n" + data[done : done + (1 << 16)])
        skipped = [(done, done + first.end() - 1)] if first else []
        skipped += (found.span() for found in _COMMENT.finditer(data))
        edges = _edges(data, skipped)
        for start, end in zip(edges[::2], edges[1::2], strict=False):
            if start - done > 4 or data[done:start].strip():
                _check_gap(data, done, start)
            yield start, end + 1, _NO_CONTEXT, None
            done = end + 1
        if len(edges) % 2:
            raise Malformed(
                tr("this tree is never closed; is a bracket missing, or the file cut off?"), line_at(data, edges[-1])
            )
        _check_gap(data, done, len(data))

    def parse(self, blocks: Sequence[bytes], frame: str) -> list[Sentence]:
        return [trees.read(text_of_block(block)) for block in blocks]

    def parts(self, block: bytes) -> int:
        return block.count(b"(")

    def settle(self, before: Sentence, after: Sentence) -> Sentence:
        """Words are escaped, null elements keep their parents, and phrases come in the order of their brackets."""
        if any(" " in phrase.label for phrase in after.phrases):
            raise Malformed(tr("the label of a phrase cannot hold a space"))
        columns = {
            **after.columns,
            **{n: tuple(v.translate(_ESCAPES) for v in after.stored(n)) for n in ("word", "xpos")},
        }
        after = replace(after, columns=columns, empty_nodes=_followed(before, after))
        result = trees.read(" ".join(trees.items(after, True, False)))
        if sorted(phrase.label for phrase in after.phrases) != sorted(phrase.label for phrase in result.phrases):
            if len(result.phrases) > len(after.phrases) and len(result) == len(after):
                raise Malformed(tr("the words of a phrase must stand together"))
        elif not any(phrase.attributes for phrase in after.phrases):
            after = replace(after, phrases=result.phrases)
        if len(after.empty_nodes) == len(result.empty_nodes) and all(
            map(_is_kept, after.empty_nodes, result.empty_nodes)
        ):
            after = replace(after, empty_nodes=result.empty_nodes)
        return after

    def patch_cells(self, block: bytes, frame: str, after: Sentence, cells: Cells) -> bytes | None:
        text = block.decode()
        leaves = [item for item in trees.LEAF.finditer(text) if not trees.is_null(item[1], item[2], bool(after.id))]
        for token, name, value in sorted(cells, reverse=True):
            is_plain = (
                value.isprintable() and value.translate(_UNFIT) == value and value not in ("", trees.ID, trees.NULL)
            )
            if name != "xpos" or not is_plain or after.words[token].startswith("*"):
                return None
            text = text[: leaves[token].start(1)] + value + text[leaves[token].end(1) :]
        return text.encode()

    def patch(self, block: bytes, frame: str, before: Sentence, after: Sentence) -> bytes:
        text = block.decode()
        found = list(trees.ITEM.finditer(text))
        old = [f"({item[1]} {item[2]})" if item[2] else item[5] or f"({item[4]}" for item in found]
        new = trees.items(after, old[0] == "(", bool(before.id))
        if abs(len(before) - len(after)) > 1 or (len(before) > 1 and set(before.words).isdisjoint(after.words)):
            return _laid_out(new, line_end(block).decode() if "\n" in text else "").encode()
        ends = [item.start() + len(item[0].rstrip()) for item in found]
        spelled = [text[start:end] for start, end in pairwise([0, *ends])]
        return "".join(_patched(spelled, old, new)).lstrip().encode()

    def merge(self, first: bytes, second: bytes, frame: str) -> bytes:
        return first

    def padding(self, before: bytes, after: bytes) -> Padding:
        return Padding(trail=_BLANK.match(after)[0])  # type: ignore[index]

    def padding_after(self, block: bytes, own: Padding) -> Padding:
        return Padding(trail=own.trail) if own.trail else Padding(lead=line_end(block))

    def write(self, documents: Documents, dropped: set[str]) -> Iterator[str]:
        rows.note_documents(documents, dropped)
        for sentence in rows.exportable(chain.from_iterable(own for _, own in documents), dropped):
            sentence = _converted(rows.with_main_tag(sentence), dropped)
            shown = replace(sentence, meta=(("sent_id", sentence.id.translate(_UNFIT)),) * _keeps_id(sentence))
            items = trees.items(shown, not any(p.label in ("ROOT", "TOP") for p in sentence.phrases), False)
            text = _laid_out(items, "\n")
            sentence, size = replace(sentence, phrases=trees.read(text).phrases), len(sentence.phrases)
            if len(sentence.phrases) != size:
                more = len(sentence.phrases) > size
                dropped.add(
                    tr("crossing branches (a phrase is repeated for each part)")
                    if more
                    else tr("phrases with no words")
                )
            text = rows.checked(self, text, "", sentence, dropped)
            yield text and text + "\n\n"


def _edges(data: Data, skipped: Sequence[tuple[int, int]]) -> list[int]:
    """Where each tree starts, and where its last bracket is."""
    edges: list[int] = []
    depth, limits = 0, np.array(skipped, int).ravel()
    for offset in range(0, len(data), _PIECE):
        piece = np.frombuffer(data[offset : offset + _PIECE], np.uint8)
        places = np.flatnonzero(piece | 1 == ord(")"))
        places = places[np.searchsorted(limits, places + offset, "right") % 2 == 0]
        opens = piece[places] == ord("(")
        depths = depth + np.cumsum(np.where(opens, 1, -1))
        if (depths < 0).any():
            raise Malformed(
                tr("this bracket closes nothing"), line_at(data, offset + int(places[np.argmax(depths < 0)]))
            )
        edges += (places[depths == opens] + offset).tolist()
        depth = int(depths[-1]) if len(depths) else depth
    return edges


def _check_gap(data: Data, start: int, end: int) -> None:
    gap = b"\n" + data[start:end]
    if stray := re.search(rb"\S+", _COMMENT.sub(lambda found: b" " * len(found[0]), gap)):
        word = stray[0].decode(errors="replace")
        raise unexpected(word, line_at(data, start + stray.start() - 1), tr("{} stands outside any tree", quoted(word)))


def _patched(spelled: Sequence[str], old: Sequence[str], new: Sequence[str]) -> Iterator[str]:
    """Items keep the white space before them. A line begins with what now stands first in it."""
    stretches = [("replace", 0, len(old), 0, len(new))]
    if len(old) != len(new) or list(map(step, old)) != list(map(step, new)):
        stretches = SequenceMatcher(None, old, new, len(old) > 2000).get_opcodes()  # type: ignore[assignment]
    spaces = [own[: len(own) - len(own.lstrip())] for own in spelled]
    inherited = ""
    for _, start, end, first, last in stretches:
        for at, item in enumerate(new[first:last], start):
            space = spaces[at] if at < end and (item == ")") == (old[at] == ")") else " " * (item != ")")
            if at >= end and step(item) > 0 and end < len(old) and old[end] != ")":
                space, spaces[end] = spaces[end], " "
            if inherited and item != ")" and "\n" not in space:
                space = inherited
            yield space + (spelled[at].lstrip() if at < end and old[at] == item else item)
            inherited = ""
        inherited = inherited or next((space for space in spaces[start + last - first : end] if "\n" in space), "")


def _laid_out(items: Sequence[str], newline: str) -> str:
    """With `newline`, each phrase but a first child starts a line."""
    parts, depth, previous = [], 0, ""
    for item in items:
        starts_line = newline and previous.endswith(")") and (previous == ")" or step(item) > 0)
        space = "" if item == ")" or not previous else newline + "  " * min(depth, 40) if starts_line else " "
        parts.append(space + item)
        depth, previous = depth + step(item), item
    return "".join(parts)


def _followed(before: Sentence, after: Sentence) -> tuple[EmptyNode, ...]:
    """Each null element stays after the bracket that it was after."""
    if len(before.empty_nodes) != len(after.empty_nodes) or not after.empty_nodes or before.phrases == after.phrases:
        return after.empty_nodes
    old, new, nodes = trees.gaps(before), trees.gaps(after), []
    for was, node in zip(before.empty_nodes, after.empty_nodes, strict=True):
        values = dict(node.attributes)
        if values.get("place", "").isdecimal():
            found = origins(old[was.after], new[node.after])
            place = max((n for n, at in enumerate(found, 1) if at is not None and at < int(values["place"])), default=0)
            values["place"] = str(place)
        nodes.append(node._replace(attributes=tuple(values.items())))
    return tuple(nodes)


def _is_kept(node: EmptyNode, result: EmptyNode) -> bool:
    given = {pair for pair in node.attributes if pair[0] not in ("place", "opens", "closes")}
    return node.after == result.after and given <= set(result.attributes)


def _keeps_id(sentence: Sentence) -> bool:
    """Other programs would take an ID for a word, so only trees in the style of Keyaki are exported with one."""
    return ";" in sentence.id or any(dict(node.attributes).get("place") for node in sentence.empty_nodes)


def _converted(sentence: Sentence, dropped: set[str]) -> Sentence:
    """With one phrase at the top, and each loose word in the lowest phrase that is open on both sides of it."""
    columns = {name: tuple(value.translate(_UNFIT) for value in sentence.stored(name)) for name in ("word", "xpos")}
    pairs, has_id = zip(columns["word"], columns["xpos"], strict=True), _keeps_id(sentence)
    columns["word"] = tuple("\\" * trees.is_null(tag, word, has_id) + word for word, tag in pairs)
    if any(own != sentence.stored(name) for name, own in columns.items()):
        dropped.add(tr("brackets and spaces in words and tags (written -LRB-, -RRB- and _)"))
    if any(phrase.attributes for phrase in sentence.phrases):
        dropped.add(tr("the attributes of phrases"))
    phrases = [
        Phrase(phrase.label.translate(_UNFIT) or "_", phrase.parent, phrase.tokens) for phrase in sentence.phrases
    ]
    parents = token_parents(phrases)
    if len(parents) < len(sentence):
        top = len(phrases)
        phrases = [*(p._replace(parent=top) if p.parent is None else p for p in phrases), Phrase("ROOT", None)]
        held = sorted(parents)
        for token in set(range(len(sentence))).difference(parents):
            at = bisect(held, token)
            left, right = (_ancestors(phrases, parents[held[n]]) if 0 <= n < len(held) else [top] for n in (at - 1, at))
            home = next((number for number in left if number in right), top)
            phrases[home] = phrases[home]._replace(tokens=(*phrases[home].tokens, token))
    nulls = tuple(node for node in sentence.empty_nodes if "place" in dict(node.attributes))
    if nulls != sentence.empty_nodes:
        dropped.add(tr("empty nodes"))
    return replace(sentence, columns={**sentence.columns, **columns}, phrases=tuple(phrases), empty_nodes=nulls)


def _ancestors(phrases: Sequence[Phrase], number: int | None) -> list[int]:
    found: dict[int, None] = {}
    while number is not None and number not in found and 0 <= number < len(phrases):
        found[number], number = None, phrases[number].parent
    return list(found)
