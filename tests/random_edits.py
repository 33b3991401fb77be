"""Every kind of edit, with arguments drawn to fit a sentence. The values are ones that UD allows."""

from corpusgui import edits
from corpusgui.base.errors import Refused

WORDS = ["cat", "猫", "a&b", "<i>", ",", "*", "𠮷田", "#", "EOS", "it's", '"']
LABELS = ["PER", "LOC", "名", "a&b"]
TAGS = ["NOUN", "VERB", "ADJ", "X"]
RELATIONS = ["obj", "nmod", "obl:arg", "dep"]


class Draw:
    def __init__(self, random, sentence):
        self.random, self.sentence, self.pick = random, sentence, random.choice

    def token(self, extra=0):
        return self.random.randrange(len(self.sentence) + extra)

    def range(self, least=1):
        start = self.token()
        return start, min(start + least + self.pick([0, 0, 1, 2]), len(self.sentence))

    def index(self, kind):
        return self.pick(range(len(getattr(self.sentence, kind))))

    def layer(self):
        return self.pick(self.sentence.chunks).name

    def chunk(self):
        layer = self.pick(self.sentence.chunks)
        return layer.name, self.pick(range(len(layer.chunks)))

    def in_chunk(self):
        name, number = self.chunk()
        return name, number, self.pick(range(*self.sentence.layer(name).chunks[number][:2]))

    def two_chunks(self):
        name, number = self.chunk()
        return name, number, self.pick(range(-1, len(self.sentence.layer(name).chunks)))

    def in_word(self):
        token = self.pick([token for token, word in enumerate(self.sentence.words) if len(word) > 1])
        return token, self.random.randrange(1, len(self.sentence.words[token]))

    def dependent(self):
        return self.pick([token for token, head in enumerate(self.sentence.heads) if head not in (None, -1)])


ARGUMENTS = {
    "word": lambda d: (edits.set_attribute, d.token(), "word", d.pick(WORDS)),
    "lemma": lambda d: (edits.set_attribute, d.token(), "lemma", d.pick(WORDS[:5])),
    "pos": lambda d: (edits.set_attribute, d.token(), "pos", d.pick(TAGS)),
    "space": lambda d: (_spaced, d.token(), d.pick(["No", ""])),
    "deprel": lambda d: (edits.set_attribute, d.dependent(), "deprel", d.pick(RELATIONS)),
    "split_token": lambda d: d.in_word(),
    "join_tokens": lambda d: d.range(2),
    "insert_token": lambda d: (d.token(1), d.pick(WORDS)),
    "delete_token": lambda d: (d.token(),),
    "make_multiword": lambda d: (*d.range(2), d.pick(["", "del"])),
    "dissolve_multiword": lambda d: (d.index("multiwords"),),
    "set_multiword": lambda d: (d.index("multiwords"), "word", d.pick(WORDS)),
    "add_empty_node": lambda d: (d.token(1), d.pick(WORDS)),
    "set_empty_node": lambda d: (d.index("empty_nodes"), "upos", d.pick(TAGS)),
    "remove_empty_node": lambda d: (d.index("empty_nodes"),),
    "attach": lambda d: (d.token(), d.token(1) - 1),
    "set_enhanced": lambda d: (str(d.token() + 1), str(d.token() + 1), d.pick(RELATIONS)),
    "remove_enhanced": lambda d: d.pick(edits.enhanced_arcs(d.sentence)),
    "add_chunk_layer": lambda d: (d.pick(["bunsetsu", "luw", "base"]),),
    "add_chunk": lambda d: (d.layer(), *d.range()),
    "split_chunk": lambda d: (d.layer(), d.token()),
    "join_chunks": lambda d: d.chunk(),
    "move_chunk_boundary": lambda d: (*d.chunk(), d.token()),
    "remove_chunk": lambda d: d.chunk(),
    "set_chunk_label": lambda d: (*d.chunk(), d.pick(LABELS)),
    "set_chunk_relation": lambda d: (*d.chunk(), d.pick(RELATIONS)),
    "set_chunk_main": lambda d: (*d.in_chunk(), d.pick([False, True])),
    "attach_chunk": lambda d: d.two_chunks(),
    "add_span": lambda d: (*d.range(), d.pick([*LABELS, ""])),
    "move_span": lambda d: (_moved_span, d.index("spans"), *d.range()),
    "label_span": lambda d: (_labelled_span, d.index("spans"), d.pick(LABELS)),
    "span_attribute": lambda d: (edits.set_item_attribute, "span", d.index("spans"), "ref", d.pick([*WORDS, ""])),
    "remove_span": lambda d: (d.index("spans"),),
    "link_tokens": lambda d: (d.range(), d.pick([d.range(), d.range(), None]), d.pick(LABELS)),
    "remove_link": lambda d: (d.index("links"),),
    "group_tokens": lambda d: ([d.range(), d.range()], d.pick(LABELS)),
    "remove_group": lambda d: (d.index("groups"),),
    "group_phrase": lambda d: ([d.token()], [], d.pick(LABELS)),
    "ungroup_phrase": lambda d: (d.index("phrases"),),
    "set_phrase_label": lambda d: (d.index("phrases"), d.pick(LABELS)),
    "move_phrase": lambda d: (d.index("phrases"), d.index("phrases")),
    "move_token": lambda d: (d.token(), d.index("phrases")),
    "set_metadata": lambda d: (d.pick(["type", "ana"]), d.pick([*WORDS, None])),
}
"""The arguments of the edit of this name, or else another function and its arguments."""


def _spaced(sentence, token, value):
    if "misc" not in sentence.columns:
        raise Refused("It has no MISC.")
    return edits.set_attribute(sentence, token, "SpaceAfter", value)


def _moved_span(sentence, index, start, end):
    return edits.set_span(sentence, index, start=start, end=end)


def _labelled_span(sentence, index, label):
    return edits.set_span(sentence, index, label=label)


def random_edit(random, sentence, kinds=tuple(ARGUMENTS)):
    """The kind, the function and the arguments of an edit that changes this sentence, and what it makes of it."""
    while True:
        kind = random.choice(kinds)
        try:
            drawn = ARGUMENTS[kind](Draw(random, sentence))
        except IndexError:  # It has nothing of that kind.
            continue
        function, *arguments = drawn if callable(drawn[0]) else (getattr(edits, kind), *drawn)
        try:
            if (after := function(sentence, *arguments)) != sentence:
                return kind, function, arguments, after
        except Refused:
            continue
