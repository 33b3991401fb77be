"""The metadata of a TEI document: its title, date and language, and the typed notes in its header."""

import re

from corpusgui.formats.alignment import Entry, changed_entries
from corpusgui.formats.tei_parts import ID, own_text
from corpusgui.formats.xmlpatch import Handle, Patcher, escape, last_opening, prefix_of, tag
from corpusgui.formats.xmlscan import XML, Element, local_name
from corpusgui.model.layers import Document, Meta

_HEADER_END = re.compile(rb"<!--.*?(?:-->|\Z)|(</(?:[\w.-]++:)?teiHeader\s*>)", re.DOTALL)


def document(text: Element) -> Document:
    identifier = text.get(ID, "")
    return Document(identifier, text.get("n") or identifier, tuple(entry for entry, _ in _entries(text)))


def place(gap: bytes) -> tuple[int, int]:
    """From the document's opening tag to the end of its header."""
    start = last_opening(gap, r"TEI|TEI\.2")
    if start is None:
        return 0, 0
    ends = (found.end() for found in _HEADER_END.finditer(gap, start) if found[1])
    return start, next(ends, gap.index(b">", start) + 1)


def patch(patcher: Patcher, meta: Meta) -> None:
    """The patcher's root is the document's element, as far as the end of its header."""
    entries = _entries(patcher.root)
    changed, added = changed_entries(tuple(entry for entry, _ in entries), meta)
    for place, new in changed.items():
        _set(patcher, entries[place][1], (new[1] or "") if new else None)
    notes = []
    for name, value in added:
        free = _homes(patcher.root).get(name)
        if free is not None and all(free is not element for _, element in entries):
            _set(patcher, free, value or "")
        else:
            element = prefix_of(patcher.root) + "note"
            notes.append(f"{tag(element, [('type', name)], '>')}{escape(value or '')}</{element}>")
    if notes and (holder := _notes_holder(patcher)) is not None:
        patcher.append(holder, "\n".join(notes))
    for statement in patcher.root.iterfind(".//{*}notesStmt"):
        if len(statement) and not patcher.node(statement).children:
            patcher.remove(statement)


def _homes(text: Element) -> dict[str, Element | None]:
    return {
        "title": text.find("{*}teiHeader//{*}titleStmt/{*}title"),
        "date": text.find("{*}teiHeader//{*}setting/{*}date"),
        "lang": text,
    }


def _entries(text: Element) -> list[tuple[Entry, Element]]:
    title, date, _ = _homes(text).values()
    found: list[tuple[Entry, Element]] = []
    if title is not None and (value := " ".join(own_text(title).split())):
        found.append((("title", value), title))
    if date is not None and (value := date.get("when") or own_text(date)):
        found.append((("date", value), date))
    notes = text.iterfind("{*}teiHeader//{*}notesStmt/{*}note")
    found += [((note.get("type", "note"), own_text(note)), note) for note in notes]
    if language := text.get(XML + "lang"):
        found.append((("lang", language), text))
    return found


def _set(patcher: Patcher, element: Element, value: str | None) -> None:
    if element is patcher.root:
        patcher.set(element, "xml:lang", value)
    elif value is None and local_name(element.tag) == "note":
        patcher.remove(element)
    elif when := local_name(element.tag) == "date" and element.get("when"):
        patcher.set(element, "when", value)
        if value is None or own_text(element) == when:
            patcher.set_text(element, value or "")
    else:
        patcher.set_text(element, value or "")


def _notes_holder(patcher: Patcher) -> Handle | None:
    description = patcher.root.find("{*}teiHeader/{*}fileDesc")
    if description is None:
        return None
    if (statement := description.find("{*}notesStmt")) is not None:
        return statement
    markup = "<{0}notesStmt>\n</{0}notesStmt>".format(prefix_of(description))
    source = description.find("{*}sourceDesc")  # The schema wants the notes before it.
    return patcher.append(description, markup) if source is None else patcher.insert(source, markup, before=True)
