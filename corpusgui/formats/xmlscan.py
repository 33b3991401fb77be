"""Finding the sentences of an XML file by their bytes, and parsing them apart from the rest.

lxml gives no byte offsets, so the sentence tags are found by scanning. What lies between the
sentences, the skeleton, is parsed with a placeholder for each run of them. That checks it, and
shows what each sentence inherits. The sentences are parsed later, in batches, inside a wrapper that
carries the DOCTYPE and the namespaces in force.
"""

import codecs
import html
import os
import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from lxml import etree

from corpusgui.base.errors import Malformed
from corpusgui.base.language import tr
from corpusgui.formats.base import GIT_CONFLICT, Data, line_at, pieces

Element = etree._Element
XML = "{http://www.w3.org/XML/1998/namespace}"

ATTRIBUTES = rb"""(?>[^<>"'/]++|"[^<"]*+"|'[^<']*+')*+"""
NOT_ELEMENTS = rb"!--.*?(?:-->|\Z)|!\[CDATA\[.*?(?:\]\]>|\Z)|\?.*?(?:\?>|\Z)"
"""What may follow `<` and hide things that look like tags."""

WRAPPER = f"wrapper-{os.urandom(8).hex()}"
"""The root that a file without one is given."""

_ANY_TAG = re.compile(rb"<(?:" + NOT_ELEMENTS + rb"|(/?)([^\s/>]++)" + ATTRIBUTES + rb"(/?)>)", re.DOTALL)
_DECLARATION = re.compile(rb"(?:\xef\xbb\xbf)?\s*+(<\?xml\s[^>]*\?>)?")
_ENCODING = re.compile(rb"""encoding\s*=\s*["']([\w.:-]+)""")
_PROLOG = re.compile(
    rb"""(?>\s++|<!--.*?-->|<\?.*?\?>|(<!DOCTYPE(?>[^\[>"']|"[^"]*"|'[^']*'"""
    rb"""|\[(?><(?:""" + NOT_ELEMENTS + rb""")|"[^"]*"|'[^']*'|[^\]"'])*+\])*+>))*+"""
    rb"""(?=<(?:[\w.-]+:)?([\w.\x80-\xff-]+))""",
    re.DOTALL,
)
_ENTITY = re.compile(rb"""<!ENTITY\s+([^\s%]+)\s+("[^"]*"|'[^']*')""")
_REFERENCE = re.compile(rb"&([^\s&;]+);")
_CONFLICT = re.compile(rb"^<{7}", re.MULTILINE)
_PLACEHOLDER = f"sentences-{os.urandom(8).hex()}"
"""A name that no file uses."""
_PREMATURE = re.compile("Premature end|and wrapper")
_CUT_OFF = tr("the XML is not well-formed: the file is cut off")
_RUN = 500
_FEED = 1 << 20


class Run(NamedTuple):
    """Sentences with nothing but white space between them."""

    places: list[tuple[int, int]]
    parent: Element
    frame: str


class _NoFiles(etree.Resolver):
    """Answers every request for a DTD or an entity with nothing. With `collect_ids=False`, lxml makes some."""

    def resolve(self, system_url: str | None, public_id: str | None, context: Any, /) -> Any:
        return self.resolve_string("", context)


def root_name(head: bytes) -> str:
    """The local name of the root element, or "" if these bytes do not start an XML file."""
    prolog = _PROLOG.match(head)
    return prolog[2].decode(errors="replace") if prolog else ""


def _local_name(tag: object) -> str:
    return tag.rpartition("}")[2] if isinstance(tag, str) else ""


local_name: Callable[[object], str] = lru_cache(maxsize=1024)(_local_name)
"""An element's name without its namespace; "" for a comment or a processing instruction."""


def has_tag(head: bytes, names: Sequence[str]) -> bool:
    return bool(re.search(_tag(any_of(names)), head))


def tag_starts(block: bytes, names: Sequence[str]) -> list[int]:
    return [found.start() for found in re.finditer(_tag(any_of(names)), block)]


def tag_end(markup: bytes, start: int) -> int:
    found = _ANY_TAG.match(markup, start)
    return found.end() if found else start


def any_of(names: Sequence[str]) -> str:
    return "|".join(map(re.escape, names))


def attribute_values(data: Data, start: int) -> list[bytes]:
    """Those of the tag that starts here, as they are spelled."""
    return [value[1:-1] for value in re.findall(rb"""("[^"]*"|'[^']*')""", data[start : data.find(b">", start)])]


def closings(markup: bytes) -> bytes:
    """The tags that would close the elements which are still open at the end."""
    unclosed: list[bytes] = []
    for closes, name, is_empty in _ANY_TAG.findall(markup):
        if closes:
            del unclosed[-1:]
        elif name and not is_empty:
            unclosed.append(b"</%b>" % name)
    return b"".join(reversed(unclosed))


def runs(
    data: Data, sentence: str, token: str, strays: list[int], tops: Sequence[str] = (), encoding: str = ""
) -> Iterator[Run]:
    """Find the `sentence` elements that hold a `token` element; both are patterns for local names.

    The offsets of tokens outside any sentence, and of sentences without tokens, go into `strays`. A file that
    starts with one of the `tops` may have several, and no root. `encoding` is for a file that declares none.
    """
    declaration = _DECLARATION.match(data)
    assert declaration
    prolog = _PROLOG.match(data, declaration.end())
    encoding = _encoding(declaration[1] or b"", encoding)
    doctype = (prolog and prolog[1]) or b""
    parser = _pull_parser(encoding)
    waiting: deque[list[tuple[int, int]]] = deque()
    holders: set[Element] = set()
    root = prolog.end() if prolog else declaration.end()
    rootless = root if prolog and prolog[2].decode(errors="replace") in tops else None
    tokens = re.compile(b"<(?:%b|(%b))%b" % (NOT_ELEMENTS, _tag(token)[1:], _references(doctype, token)), re.DOTALL)

    def first_token(start: int, end: int) -> re.Match[bytes] | None:
        found = tokens.search(data, start, end)
        while found and not found[1] and found[0].startswith(b"<"):
            found = tokens.search(data, found.end(), end)
        return found

    def feed(start: int, end: int, then: bytes) -> Iterator[Run]:
        if stray := first_token(max(start, root), end):
            strays.append(stray.start())
        for at in range(start, end, _FEED):
            parser.feed(data[at : min(at + _FEED, end)])
        parser.feed(then)
        if not then:  # The parser may hold back any number of events until it is closed.
            parser.close()
        for _, element in parser.read_events():
            if local_name(element.tag) == _PLACEHOLDER:
                parent = element.getparent()
                yield Run(waiting.popleft(), parent, _frame(encoding, doctype, tuple(parent.nsmap.items())))
                holders.add(parent)
            elif element in holders:  # Nothing more will be asked of it.
                holders.remove(element)
                element.clear()

    placeholder = f"<{_PLACEHOLDER}/>".encode()
    fed = declaration.end()
    run: list[tuple[int, int]] = []
    try:
        if rootless is not None:
            yield from feed(fed, root, f"<{WRAPPER}>".encode())
            fed = root
        for start, end in _places(data, root, sentence, doctype):
            if data[start] == ord("<") and not first_token(data.find(b">", start), end):
                strays.append(start)
                continue
            if run and (len(run) == _RUN or start - run[-1][1] > 256 or data[run[-1][1] : start].strip()):
                waiting.append(run)
                yield from feed(fed, run[0][0], placeholder)
                fed, run = run[-1][1], []
            run.append((start, end))
        if run:
            waiting.append(run)
            yield from feed(fed, run[0][0], placeholder)
            fed = run[-1][1]
        if rootless is not None:
            yield from feed(fed, len(data), f"</{WRAPPER}>".encode())
            fed = len(data)
        yield from feed(fed, len(data), b"")
    except etree.XMLSyntaxError as error:
        raise _first_error(data, declaration.end(), encoding, error, rootless) from None


def parse(blocks: Sequence[bytes], frame: str, name: str = "") -> list[Element]:
    """One element for each block, with this local name, if given. `line_of` works for a single block."""
    encoding, _, opening = frame.partition(" ")
    parser = etree.XMLParser(**_options(encoding))
    parser.resolvers.add(_NoFiles())
    try:
        wrapper = etree.fromstring(b"".join([opening.encode("latin-1"), *blocks, b"</wrapper>"]), parser)
    except etree.XMLSyntaxError as error:
        raise _malformed(error, -opening.count("\n"), blocks[0]) from None
    elements = list(wrapper.iterchildren(etree.Element))
    if len(elements) != len(blocks) or (name and any(local_name(element.tag) != name for element in elements)):
        raise Malformed(tr("an entity may stand for one whole sentence, but not for more"))
    return elements


def shortened(data: Data, size: int) -> bytes:
    """About so many of a file's first bytes, with the elements closed that are open there."""
    start = data[: len(data) if len(data) <= size else data.rfind(b"<", 0, size)]
    return (
        start if len(data) <= size else start + closings(start[max(start.find(b"]>"), 0) * (b"<!DOCTYPE" in start) :])
    )


def whole(data: Data, otherwise: str = "", wrapped: bool = False) -> "etree._ElementTree":
    """All of a file as one tree; if `wrapped`, inside a further root. Its lines are those of the file."""
    declaration = _DECLARATION.match(data)
    assert declaration
    parser = etree.XMLParser(**_options(_encoding(declaration[1] or b"", otherwise)))
    parser.resolvers.add(_NoFiles())
    markup = [b"\n" * declaration[0].count(b"\n"), data[declaration.end() :]]
    if wrapped and (prolog := _PROLOG.match(data, declaration.end())):
        markup[1:] = prolog[0], b"<wrapper>", data[prolog.end() :], b"</wrapper>"
    try:
        return etree.fromstring(b"".join(markup), parser).getroottree()
    except etree.XMLSyntaxError as error:
        if _PREMATURE.search(error.msg):
            raise Malformed(_CUT_OFF, line_at(data, len(data) - 1)) from None
        raise _malformed(error, 0, data) from None


def line_of(element: Element) -> int:
    return (element.sourceline or 1) - (element.getroottree().getroot().sourceline or 1) + 1


def encoding_of(frame: str) -> str:
    return frame.partition(" ")[0]


def _places(data: Data, start: int, name: str, doctype: bytes) -> Iterator[tuple[int, int]]:
    """The outermost elements of this name, and the references to entities that hold one."""
    # Every tag of the file is tried, so it pays to rule most out by a letter. A prefix in use has been declared.
    prefixes, last = set[bytes](), b""
    for piece in pieces(data):
        prefixes.update(re.findall(rb"xmlns:([\w.-])", last[-6:] + piece))
        last = piece
    letters = re.escape(bytes({word[0] for word in (*prefixes, *name.encode().split(b"|"))}))
    pattern = rb"<(?=/?+[!?%b])(?:%b|(/?)%b%b(/?)>)" % (letters, NOT_ELEMENTS, _tag(name)[1:], ATTRIBUTES)
    pattern += _references(doctype, name)
    depth = opened = 0
    for found in re.compile(pattern, re.DOTALL).finditer(data, start):
        closing, empty = found.groups()
        if closing is None:
            if not depth and found[0].startswith(b"&"):
                yield found.span()
        elif closing:
            if depth == 1:
                yield opened, found.end()
            depth = max(depth - 1, 0)
        elif not empty:
            opened = opened if depth else found.start()
            depth += 1


def _references(doctype: bytes, name: str) -> bytes:
    """Alternatives for a pattern: the references to entities that hold such an element, however indirectly."""
    users: dict[bytes, list[bytes]] = {}
    found = []
    for entity, value in _ENTITY.findall(doctype):
        found += [entity] * bool(re.search(_tag(name), value))
        for used in _REFERENCE.findall(value):
            users.setdefault(used, []).append(entity)
    for entity in found:  # It grows while it is walked.
        found += users.pop(entity, ())
    return b"".join(b"|&" + re.escape(entity) + b";" for entity in dict.fromkeys(found))


def _tag(name: str) -> bytes:
    return rb"<(?:[\w.-]++:)?(?:" + name.encode() + rb")(?=[\s/>])"


def _encoding(declaration: bytes, otherwise: str) -> str:
    found = _ENCODING.search(declaration)
    name = found[1].decode() if found else {"euc_jp": "euc-jp", "euc_kr": "euc-kr"}.get(otherwise, otherwise or "utf-8")
    if name.lower().startswith("utf-16"):  # By now it has been transcoded.
        return "utf-8"
    try:
        codecs.lookup(name)
        etree.XMLParser(encoding=name)
    except LookupError:
        raise Malformed(tr("the encoding {} is not known", name)) from None
    return name


@lru_cache(maxsize=64)
def _frame(encoding: str, doctype: bytes, namespaces: tuple[tuple[str | None, str], ...]) -> str:
    declared = "".join(f' xmlns{f":{p}" if p else ""}="{html.escape(uri)}"' for p, uri in namespaces)
    opening = doctype + f"<wrapper{declared}>".encode(encoding, "xmlcharrefreplace")
    return f"{encoding} {opening.decode('latin-1')}"


def _options(encoding: str) -> dict[str, Any]:
    """libxml2's own limits stay on: they refuse entity bombs and nesting past 256 levels."""
    return {"encoding": encoding, "resolve_entities": "internal", "no_network": True, "collect_ids": False}


def _pull_parser(encoding: str) -> Any:
    parser = etree.XMLPullParser(("end",), **_options(encoding))
    parser.resolvers.add(_NoFiles())
    return parser


def _first_error(
    data: Data, start: int, encoding: str, fallback: etree.XMLSyntaxError, rootless: int | None
) -> Malformed:
    """The skeleton lacks the sentences' lines, so the true line comes from parsing the file as it is."""
    parser = _pull_parser(encoding)
    try:
        if rootless is not None:
            parser.feed(data[start:rootless] + b"<wrapper>")
        for at in range(start if rootless is None else rootless, len(data), _FEED):
            parser.feed(data[at : at + _FEED])
            for _, element in parser.read_events():
                element.clear()
    except etree.XMLSyntaxError as error:
        return _malformed(error, line_at(data, start) - 1, data)
    try:
        parser.feed(b"" if rootless is None else b"</wrapper>")
        parser.close()
    except etree.XMLSyntaxError as error:
        if _PREMATURE.search(error.msg) or not data[-200:].rstrip().endswith(b">"):
            return Malformed(_CUT_OFF, line_at(data, len(data) - 1))
        return _malformed(error, line_at(data, start) - 1, data)
    return _malformed(fallback, 0, data)


def _malformed(error: etree.XMLSyntaxError, shift: int, data: Data) -> Malformed:
    line = max((error.lineno or 1) + shift, 1)
    if (marker := _CONFLICT.search(data)) and line_at(data, marker.start()) == line:
        return Malformed(GIT_CONFLICT, line)
    cause = re.sub(r",? line \d+(, column \d+)?", "", error.msg).strip()
    if re.search("amplification|entity reference loop|entity nesting", cause, re.IGNORECASE):  # untranslated
        cause = tr("its entities expand without bound, and are refused")
    elif re.match("Entity .* not defined", cause):  # untranslated
        cause += tr(" (external entities and DTDs are never loaded)")
    elif "Excessive depth" in cause:
        cause = tr("elements are nested deeper than the limit of 256 levels")
    return Malformed(tr("the XML is not well-formed: {}", cause), line)
