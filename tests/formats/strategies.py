"""Generated sentences with every layer, and text chosen to break writers."""

import itertools

from hypothesis import strategies as st

from corpusgui.model.layers import Chunk, ChunkLayer, Document, EmptyNode, Group, Link, Multiword, Phrase, Span
from corpusgui.model.sentence import Sentence

PIECES = [*"ab_ \t\n\r\0\x0b\x85\u2028\u3000\ufeff\uffff<>&\"'\\,*#=|:-1猫𠮷é", "_x0041_", "]]>", "EOS", "#! ", "* 0"]
NAMES = ["n", "id", "from", "label", "xmlns", "xml:lang", "a:b", "lemma", "comment", "score", "join", "misc"]
COLUMNS = ["lemma", "upos", "xpos", "feats", "deprel", "misc", "reading", "ne", "join", "id", "norm", "n"]

hostile = st.lists(st.sampled_from(PIECES), max_size=3).map("".join)
filled = st.lists(st.sampled_from(PIECES), min_size=1, max_size=3).map("".join)
names = st.sampled_from(NAMES) | hostile.map(lambda name: name.replace("\0", ""))


def some(elements, most=2):
    return st.lists(elements, max_size=most).map(tuple)


pairs = some(st.tuples(names, hostile))
meta = some(st.tuples(st.sampled_from(["sent_id", "text", "speaker"]) | hostile, st.none() | hostile), 3)


@st.composite
def sentences(draw):
    size = draw(st.integers(1, 4))
    edge = st.integers(0, size)
    maybe = st.none() | st.integers(-1, size + 1)

    def column(values):
        return tuple(draw(values) for _ in range(size))

    def ranges():
        edges = sorted(draw(st.lists(edge, min_size=2, max_size=4)))
        return list(itertools.pairwise(edges))

    def chunk(start, end):
        return draw(st.builds(Chunk, st.just(start), st.just(end), hostile, maybe, maybe, maybe, hostile, pairs))

    def span(start, end):
        trim = st.tuples(st.integers(0, 1), st.integers(-1, 1))
        return draw(st.builds(Span, ids, hostile, st.just(start), st.just(end), trim, st.booleans(), pairs))

    ids = st.sampled_from(["p", "q"]) | filled
    columns = {"word": column(hostile)}
    columns |= {name: column(hostile) for name in draw(some(st.sampled_from(COLUMNS) | names, 3))}
    if draw(st.booleans()):
        columns["head"] = column(st.sampled_from(["_", *map(str, range(size + 2))]))
    layers = dict.fromkeys(draw(some(st.sampled_from(["bunsetsu", "luw"]) | filled)))
    empty = st.builds(EmptyNode, edge, st.integers(1, 3), pairs)
    return Sentence(
        columns,
        draw(meta),
        tuple(ChunkLayer(name, tuple(chunk(*place) for place in ranges())) for name in layers),
        tuple(Multiword(start, end, draw(hostile), draw(pairs)) for start, end in ranges() if start < end),
        draw(some(empty)),
        draw(some(st.builds(Phrase, hostile, maybe, some(st.integers(0, size - 1)), pairs))),
        tuple(span(*place) for place in ranges()),
        draw(some(st.builds(Link, hostile, ids, ids | st.just(""), pairs))),
        draw(some(st.builds(Group, hostile, some(ids), pairs))),
    )


documents = st.lists(
    st.tuples(st.builds(Document, hostile, filled, meta), st.lists(sentences(), min_size=1, max_size=2)),
    min_size=1,
    max_size=2,
)
