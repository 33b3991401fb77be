"""Writing the native XML."""

from collections.abc import Iterable, Iterator

from corpusgui.formats.base import Documents
from corpusgui.formats.native_names import NEEDS_ESCAPE, VERSION, attribute_name, list_item, safe
from corpusgui.formats.xmlpatch import tag
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import Chunk, Group, Meta, Pairs, Span
from corpusgui.model.sentence import Sentence


def write(documents: Documents) -> Iterator[str]:
    yield f'<?xml version="1.0" encoding="UTF-8"?>\n<corpusgui version="{VERSION}">\n'
    for document, sentences in documents:
        name = "" if document.name == document.id else document.name
        yield f"  {tag('document', _given(id=document.id, name=name), '>')}\n"
        yield "".join(f"    {tag('meta', row)}\n" for row in meta_rows(document.meta))
        for sentence in sentences:
            lines = [f"      {tag(kind, row)}\n" for kind, rows in rows_of(sentence).items() for row in rows]
            yield f"    {tag('sentence', _given(id=sentence.id), '>')}\n{''.join(lines)}    </sentence>\n"
        yield "  </document>\n"
    yield "</corpusgui>\n"


def _given(**values: object) -> Pairs:
    return tuple((n.rstrip("_"), safe(str(value))) for n, value in values.items() if value not in (None, ""))


def _row(kind: str, others: Pairs, **own: object) -> Pairs:
    row = list(_given(**own))
    repeats: dict[str, int] = {}
    for name, value in others:
        repeats[name] = repeats.get(name, -1) + 1
        row.append((attribute_name(kind, name, repeats[name]), safe(value)))
    return tuple(row)


def meta_rows(meta: Meta) -> list[Pairs]:
    return [(("name", safe(n)),) + (() if value is None else (("value", safe(value)),)) for n, value in meta]


def _plus(number: int | None, first: int = 1) -> int | None:
    return None if number is None else number + first


def _spaced(values: Iterable[object]) -> str:
    return " ".join(map(str, values))


def _token_rows(sentence: Sentence) -> list[Pairs]:
    columns = {"word": sentence.words} | {n: c for n, c in sentence.columns.items() if sentence.has(n)}
    names = [attribute_name("token", name) for name in columns]
    values = [tuple(map(safe, c)) if NEEDS_ESCAPE.search("".join(c)) else c for c in columns.values()]
    return [
        (
            ("n", str(n)),
            ("word", row[0]),
            *[pair for pair in zip(names[1:], row[1:], strict=True) if pair[1] != ABSENT],
        )
        for n, row in enumerate(zip(*values, strict=True), 1)
    ]


def _chunk_row(layer: str, number: int, chunk: Chunk) -> Pairs:
    first = chunk.start + 1
    heads = {"content": _plus(chunk.content, first), "function": _plus(chunk.function, first)}
    place = {"layer": layer, "n": number, "from_": first, "to": chunk.end, "label": chunk.label}
    return _row("chunk", chunk.attributes, **place, **heads, head=_plus(chunk.head), deprel=chunk.relation)


def _span_row(span: Span) -> Pairs:
    place = {"from_": span.start + 1, "to": span.end, "trim": _spaced(span.trim) if any(span.trim) else ""}
    return _row("span", span.attributes, id=span.id, label=span.label, **place, scope="document" * span.shared)


def _group_row(group: Group) -> Pairs:
    return (*_row("group", group.attributes, label=group.label), ("members", _spaced(map(list_item, group.members))))


def rows_of(sentence: Sentence) -> dict[str, list[Pairs]]:
    """The attributes of each element that the sentence is written with, by element name."""
    meta = sentence.meta
    if sentence.id:  # It is an attribute of the sentence; an empty entry keeps its place if that is not first.
        at = meta.index(("sent_id", sentence.id))
        meta = (*meta[:at], *[("sent_id", None)] * bool(at or ("sent_id", None) in meta), *meta[at + 1 :])
    return {
        "meta": meta_rows(meta),
        "token": _token_rows(sentence),
        "multiword": [
            _row("multiword", m.attributes, from_=m.start + 1, to=m.end, word=m.word) for m in sentence.multiwords
        ],
        "empty": [_row("empty", e.attributes, n=f"{e.after}.{e.number}") for e in sentence.empty_nodes],
        "chunk": [_chunk_row(name, *numbered) for name, cs in sentence.chunks for numbered in enumerate(cs, 1)],
        "phrase": [
            _row(
                "phrase",
                p.attributes,
                n=n,
                label=p.label,
                parent=_plus(p.parent),
                tokens=_spaced(map(_plus, p.tokens)),
            )
            for n, p in enumerate(sentence.phrases, 1)
        ],
        "span": list(map(_span_row, sentence.spans)),
        "link": [_row("link", k.attributes, label=k.label, from_=k.source, to=k.target) for k in sentence.links],
        "group": list(map(_group_row, sentence.groups)),
    }
