"""The comma-separated feature field of MeCab's dictionaries: IPADIC, UniDic and JUMAN."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from itertools import chain, zip_longest

from corpusgui.model.features import ABSENT

Layout = tuple[str, ...]

_TAG = ("xpos",) * 4
_SHORT = (*_TAG, "ctype", "cform")
_UNIDIC = (*_SHORT, "reading", "lemma", "orth", "pron", "orthbase", "pronbase", "goshu")
_UNIDIC_17 = (*_UNIDIC, "itype", "iform", "ftype", "fform")
_KANA_FIRST = (*_SHORT, "reading", "lemma", "orth", "pron", "kana", "goshu", "orthbase", "pronbase", "kanabase")
_FORMS = ("kana", "kanabase", "form_kana", "formbase")
_ACCENT = ("atype", "acontype", "amodtype")
IPADIC = (*_SHORT, "lemma", "reading", "pron")
JUMAN = ("xpos", "xpos", "ctype", "cform", "lemma", "reading", "info")
LONG_UNIT = (*_SHORT, "reading", "lemma")
_UNIDIC_LAYOUTS = (
    _UNIDIC_17,
    (*_KANA_FIRST, "formbase", "itype", "iform", "icontype", "ftype", "fform", "fcontype", *_ACCENT),
    (*_UNIDIC_17, *_FORMS, "icontype", "fcontype", *_ACCENT),
    (*_UNIDIC_17, "icontype", "fcontype", "type", *_FORMS, *_ACCENT, "lid", "lemma_id"),
)
_BY_SIZE = {len(layout): layout for layout in (IPADIC, *_UNIDIC_LAYOUTS)}
_CELL = re.compile(r'("(?:[^"]|"")+"(?=,|\Z)|[^,]*)(?:,|\Z)')
_WRITTEN = ("orth", "orthbase")
_NOTHING = ("*", "")
_ABSENCES = dict.fromkeys(_NOTHING, ABSENT)


@lru_cache(maxsize=1 << 16)
def read(field: str, word: str, layout: Layout | None = None) -> Mapping[str, str]:
    """The values by name. The levels of the tag are joined by hyphens."""
    cells, names = _split(field, word, layout)
    found = dict(zip(names, map(_ABSENCES.get, cells, cells), strict=False))
    if '"' in field or word == "*":
        pairs = zip(names, cells, strict=False)
        found |= {name: _unquote(cell) for name, cell in pairs if cell[:1] == '"' or _is_bare(name, cell, word)}
    found["xpos"] = _tag(*cells[: names.count("xpos")])
    return found


def read_all(fields: Sequence[str], words: Sequence[str]) -> dict[str, list[str]]:
    """`read` as columns. The fields that have just the usual cells, and nothing quoted, are cut in one go."""
    sizes = [0 if '"' in own or word == "*" else own.count(",") + 1 for own, word in zip(fields, words, strict=True)]
    names = _BY_SIZE[max(_BY_SIZE, key=sizes.count)]
    width, found = len(names), dict[str, list[str]]()
    if width in sizes:
        blank = "," * (width - 1)
        cells = ",".join([own if size == width else blank for own, size in zip(fields, sizes, strict=True)]).split(",")
        depth = names.count("xpos")
        found["xpos"] = list(map(_tag, *(cells[at::width] for at in range(depth))))
        for at in range(depth, width):
            own = cells[at::width]
            found[names[at]] = list(map(_ABSENCES.get, own, own)) if any(own) else [ABSENT] * len(own)
    for at in [at for at, size in enumerate(sizes) if size != width]:
        for name, value in read(fields[at], words[at]).items():
            (found.get(name) or found.setdefault(name, [ABSENT] * len(fields)))[at] = value
    return found


def long_unit_tag(field: str, word: str) -> str:
    return read(field, word, LONG_UNIT)["xpos"] if '"' in field else _tag(*field.split(",", len(_TAG))[: len(_TAG)])


@lru_cache(maxsize=1 << 12)
def _tag(*levels: str) -> str:
    while levels and levels[-1] in _NOTHING:
        levels = levels[:-1]
    return "-".join(map(_unquote, levels)) or ABSENT


def columns(lines: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """From lines of a word, its features and perhaps a named-entity tag. Any other line is a ValueError."""
    rows = list(map(_row, lines))
    layouts = dict.fromkeys([names for names, _ in rows])
    names = tuple(dict.fromkeys(chain(["word"], *layouts)))
    values = [own if layout == names else _padded(layout, own, names) for layout, own in rows]
    return dict(zip(names, zip(*values, strict=True) if values else [()], strict=True))


@lru_cache(maxsize=1 << 16)
def _row(line: str) -> tuple[Layout, tuple[str, ...]]:
    word, field, *rest = line.split("\t")
    if len(rest) > 1:
        raise ValueError(line)
    values = {"word": word or ABSENT, **read(field, word), **({"ne": rest[0] or ABSENT} if rest else {})}
    return _shared(tuple(values)), tuple(values.values())


@lru_cache(maxsize=256)
def _shared(layout: Layout) -> Layout:
    """One object for equal layouts, so that they compare at once."""
    return layout


def _padded(layout: Layout, values: Sequence[str], names: Layout) -> tuple[str, ...]:
    own = dict(zip(layout, values, strict=True))
    return tuple(own.get(name, ABSENT) for name in names)


def update(field: str, word: str, values: Mapping[str, str], layout: Layout | None = None, absent: str = "*") -> str:
    """Set some values. The other cells keep their spelling, and a name with no cell is left out.

    `word` among the values is the new word that the field will stand beside.
    """
    cells, names = _split(field, word, layout)
    wanted = values.keys() - {"word"}
    if len(cells) == len(_SHORT) and wanted - set(_SHORT):  # UniDic's unknown word, now given more.
        names = _UNIDIC_17
    if not wanted <= set(names[: len(cells)]) or (names is IPADIC and wanted & {"ctype", "cform"}):
        cells += [absent] * (len(names) - len(cells))
    for name, value in values.items():
        if name == "xpos":
            depth = names.count(name)
            cells[:depth] = _levels(value, depth)
        elif name in names:
            cells[names.index(name)] = absent if value == ABSENT else _quote(value)
    quoted = ",".join(
        _quote(c) if _is_bare(name, c, word) else c for name, c in zip_longest(names[: len(cells)], cells)
    )
    return _first_if_same(",".join(cells), quoted, values.get("word", word), layout)


def write(values: Mapping[str, str], layout: Layout, absent: str = "*") -> str:
    blank = ",".join("*" if name == "xpos" else absent for name in layout)
    return update(blank, "", {n: v for n, v in values.items() if n in layout and v != ABSENT}, layout, absent)


def unquoted(field: str, word: str, layout: Layout | None = None) -> str:
    """NINJAL does not quote the cells that restate the word, even if it is an asterisk or has a comma."""
    return _first_if_same(field.replace(f'"{word}"', word), field, word, layout)


def _is_bare(name: str, cell: str, word: str) -> bool:
    """Whether a cell holds without quotes what would need them."""
    return (cell == word == "*" and name in _WRITTEN) or ("," in cell and cell[0] != '"')


def _first_if_same(bare: str, quoted: str, word: str, layout: Layout | None) -> str:
    """A bare comma or asterisk can be told apart only while it restates the word."""
    return bare if bare == quoted or read(bare, word, layout) == read(quoted, word, layout) else quoted


def _levels(tag: str, depth: int) -> list[str]:
    levels = [] if tag == ABSENT else tag.split("-", depth - 1)
    if "" in levels:  # The hyphens of a tag such as -LRB- join nothing.
        levels = [tag]
    cells = [level if level == "*" and i < len(levels) - 1 else _quote(level) for i, level in enumerate(levels)]
    return cells + ["*"] * (depth - len(cells))


def layout_for(names: Collection[str]) -> Layout:
    """The smallest dictionary layout that holds the most of these attributes."""
    last = max((number for number in range(10, 50) if f"feature{number}" in names), default=0)
    extras = tuple(f"feature{number}" for number in range(10, last + 1))
    layouts = ((*IPADIC, *extras), JUMAN, *_UNIDIC_LAYOUTS)
    return max(layouts, key=lambda layout: len(set(layout).intersection(names)))


def _split(field: str, word: str, layout: Layout | None) -> tuple[list[str], Layout]:
    cells = _CELL.findall(field + ",")[:-1] if '"' in field else field.split(",")
    if layout:
        return _rejoin(cells, word, layout) or cells, layout
    if len(cells) in _BY_SIZE:
        return cells, _BY_SIZE[len(cells)]
    if len(cells) == len(JUMAN) and cells[4:6] != ["*", "*"]:
        return cells, JUMAN
    for known in _BY_SIZE.values():
        if rejoined := _rejoin(cells, word, known):
            return rejoined, known
    # Unknown words have fewer cells, and user dictionaries add their own.
    return cells, (*IPADIC, *(f"feature{n + 1}" for n in range(9, len(cells)))) if len(cells) > 9 else IPADIC


def _rejoin(cells: Sequence[str], word: str, layout: Layout) -> list[str] | None:
    """Undo the splitting of unquoted commas in the cells that restate the word, if that gives this layout."""
    if len(cells) <= len(layout):
        return None
    pieces = word.split(",") if "," in word else ["", ""]
    result = list(cells)
    for name in _WRITTEN if "orth" in layout else ("lemma",):
        at = layout.index(name)
        if result[at : at + len(pieces)] == pieces:
            result[at : at + len(pieces)] = [",".join(pieces)]
    return result if len(result) == len(layout) else None


def _quote(value: str) -> str:
    return '"' + value.replace('"', '""') + '"' if "," in value or '"' in value or value == "*" else value


def _unquote(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if len(cell) > 2 and cell[0] == cell[-1] == '"' else cell
