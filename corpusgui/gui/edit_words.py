"""What the commands on words, chunks and dependencies make of the selection."""

from collections.abc import Callable
from functools import partial

from corpusgui.base.errors import Refused
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.gui import values
from corpusgui.gui.cells import NEW_FEATURE, Cell, words_of
from corpusgui.gui.plans import Act, Choice, Plan, Question, Target, among, matching, one_of
from corpusgui.model import edits
from corpusgui.model.features import ABSENT
from corpusgui.model.sentence import Sentence


def change(at: Target, name: str) -> Plan:
    return values.question(at, Cell(at.token, at.sentence.resolve(name)))


def remove(at: Target, cell: Cell | None = None) -> Act:
    """The selected values; a word or an item goes as a whole."""
    cells = sorted([cell] if cell else [own for own in at.cells if own[1:] == at.cell[1:]] or [at.cell], reverse=True)
    what = f"{cells[0].title} {quoted(' '.join(own.subject(at.sentence) for own in reversed(cells)))}"
    return at.edit(
        values.in_turn(values.setting(at.sentence, own, "") for own in cells),
        tr("Remove the {}", what) * cells[0].is_item,
    )


def delete_words(at: Target) -> Act:
    tokens = sorted({token for run in at.runs for token in run}, reverse=True)
    name = tr("Delete {}", quoted(" ".join(at.sentence.words[token] for token in reversed(tokens))))
    return at.edit(values.in_turn(partial(edits.delete_token, token=token) for token in tokens), name)


def set_any(at: Target) -> Plan:
    """An attribute by its name, also one that the token or item does not have yet."""
    cell = at.cell if at.cell.kind and at.cell.kind != "deps" else Cell(at.token, "word")
    on_words = cell.kind in ("", "empty", "multiword")
    names = [Choice(name, name) for name in (at.desk.corpus.attributes if on_words else ()) if name != "chunk"]

    def then(choice: Choice) -> Plan:
        name, sentence = at.sentence.resolve(choice.value), at.sentence
        bundle = (
            cell.is_token and name not in sentence.columns and (sentence.bundle_of(name) or "feats" * name[0].isupper())
        )
        return values.question(at, cell._replace(name=f"{bundle}.{name}" if bundle else name))

    prompt = tr("Which attribute of {}?", quoted(cell.subject(at.sentence), 20))
    return Question(prompt, then, partial(matching, names), "last", samples=())


def add_feature(at: Target) -> Plan:
    return values.question(at, Cell(at.token, NEW_FEATURE))


def entry(at: Target) -> Plan:
    token = at.token
    word = at.sentence.words[token]
    return Question(
        tr("Entry for {}", quoted(word)),
        partial(values.take_entry, at, token),
        new="never",
        samples=(),
        slow_choices=lambda typed: matching(values.entries(at, word), typed),
        is_wide=True,
    )


def split_word(at: Target) -> Plan:
    token = at.token
    word = at.sentence.words[token]
    if len(word) < 2:
        raise Refused(tr("{} is a single character.", quoted(word)))
    cuts = [(word[:place], word[place:]) for place in range(1, min(len(word), 200))]
    choices = [Choice(pieces[0], " + ".join(pieces), pieces=pieces) for pieces in cuts]
    if len(choices) == 1:
        return values.split(at, token, choices[0].pieces)
    prompt = tr("Split {}: type its first part", quoted(word, 20))
    return among(prompt, choices, lambda choice: values.split(at, token, choice.pieces), repeats=True)


def join_words(at: Target) -> Plan:
    start, end = at.run.start, max(at.run.stop, at.run.start + 2)
    if end > len(at.sentence):
        raise Refused(tr("This is the last word. Select the first of the words to join."))
    name = tr("Join {}", " + ".join(at.sentence.words[start:end]))
    return at.edit(lambda s: edits.join_tokens(s, start, end), name, lambda _: Cell(start, "word"))


def insert_word(at: Target, before: bool = False) -> Plan:
    place = at.run.start if before else at.run.stop

    def then(choice: Choice) -> Plan:
        return at.edit(
            lambda s: edits.set_attributes(edits.insert_token(s, place, choice.value), place, choice.values or {}),
            tr("Insert {}", quoted(choice.value)),
            lambda after: Cell(place, after.resolve("pos")),
        )

    beside = quoted(at.sentence.words[place - (not before)], 20)
    prompt = tr("New word before {}", beside) if before else tr("New word after {}", beside)
    return Question(prompt, then, slow_choices=partial(values.entries, at), is_wide=True)


def make_multiword(at: Target) -> Plan:
    """Several words get one written form; one written word gets several parts."""
    start, end, words = at.run.start, at.run.stop, at.sentence.words

    def written(choice: Choice) -> Plan:
        name = tr("Make the multiword {}", quoted(choice.value))
        return at.edit(lambda s: edits.make_multiword(s, start, end, choice.value), name)

    def parts(choice: Choice) -> Plan:
        pieces = choice.value.split()
        if len(pieces) < 2:
            raise Refused(tr("A multiword has two words or more, with spaces between them."))
        return at.edit(
            lambda s: _expanded(s, start, pieces), tr("Read {} as {}", quoted(words[start]), " + ".join(pieces))
        )

    if end - start > 1:
        prompt = tr("How is {} written?", " + ".join(words[start:end]))
        return Question(prompt, written, current="".join(words[start:end]), samples=[Choice("X", "")])
    prompt = tr("The words in {}, with spaces", quoted(words[start], 20))
    return Question(prompt, parts, current=words[start], samples=[Choice("X Y", "")])


def _expanded(sentence: Sentence, token: int, pieces: list[str]) -> Sentence:
    word = sentence.words[token]
    # Splitting keeps the spacing around the word, so the pieces are first made its text.
    sentence = edits.set_attribute(sentence, token, "word", "".join(pieces))
    for step, piece in enumerate(pieces[:-1]):
        sentence = edits.split_token(sentence, token + step, len(piece))
    return edits.make_multiword(sentence, token, token + len(pieces), word)


def add_empty_node(at: Target) -> Plan:
    after = at.run.stop

    def added(sentence: Sentence) -> Cell:
        return Cell.of_item("empty", max(n for n, node in enumerate(sentence.empty_nodes) if node.after == after))

    def then(choice: Choice) -> Plan:
        name = tr("Add the empty node {}", quoted(choice.value))
        return at.edit(lambda s: edits.add_empty_node(s, after, choice.value), name, added)

    words = [Choice(word, word) for word in dict.fromkeys(at.sentence.words)]
    return Question(tr("Empty node after {}", quoted(at.sentence.words[after - 1], 20)), then, partial(matching, words))


def remove_item(at: Target, kind: str) -> Plan:
    return at.with_item(kind, partial(remove, at))


def relabel_item(at: Target, kind: str) -> Plan:
    return at.with_item(kind, partial(values.question, at))


# Chunks


def split_chunk(at: Target) -> Plan:
    def before(chunk: Cell, token: int) -> Plan:
        name = tr("Split the chunk {}", quoted(chunk.subject(at.sentence)))
        return at.edit(lambda s: edits.split_chunk(s, chunk.layer, token), name)

    return at.with_chunk(
        lambda chunk: _word_of(at, chunk, tr("Which word starts the new chunk?"), partial(before, chunk), skip=1)
    )


def join_chunks(at: Target) -> Plan:
    """All that the selection reaches into, or else one with the next."""

    def then(chunk: Cell) -> Plan:
        layer, run = at.sentence.layer(chunk.layer), at.run
        assert layer
        reached = [n for n, own in enumerate(layer.chunks) if own.start < run.stop and run.start < own.end]
        first = min(reached, default=chunk.node)
        join = partial(edits.join_chunks, layer=chunk.layer, chunk=first)
        name = tr("Join chunks at {}", quoted(chunk.subject(at.sentence)))
        select = (lambda _: chunk._replace(node=first)) if at.cell.layer else None
        return at.edit(values.in_turn([join] * max(len(reached) - 1, 1)), name, select)

    return at.with_chunk(then)


def give_away(at: Target, forwards: bool) -> Plan:
    """Move a boundary past the selected word, or past the outer word of the selected chunk."""

    def then(chunk: Cell) -> Plan:
        tokens = chunk.tokens(at.sentence)
        token = (tokens.stop - 1 if forwards else tokens.start) if at.cell.layer else at.token
        if not chunk._replace(node=chunk.node + 1).exists(at.sentence) if forwards else not chunk.node:
            raise Refused(
                tr("There is no chunk after this one.") if forwards else tr("There is no chunk before this one.")
            )
        number, start = (chunk.node + 1, token) if forwards else (chunk.node, token + 1)
        word = quoted(at.sentence.words[token])
        name = tr("Move {} to the chunk after", word) if forwards else tr("Move {} to the chunk before", word)
        return at.edit(lambda s: edits.move_chunk_boundary(s, chunk.layer, number, start), name)

    return at.with_chunk(then)


def change_chunk(at: Target, name: str) -> Plan:
    return at.with_chunk(lambda chunk: values.question(at, chunk._replace(name=name)))


def set_main(at: Target, function: bool = False) -> Plan:
    what = tr("function word") if function else tr("content word")

    def to(chunk: Cell, token: int) -> Plan:
        name = tr("Make {} the {} of its chunk", quoted(at.sentence.words[token]), what)
        return at.edit(lambda s: edits.set_chunk_main(s, chunk.layer, chunk.node, token, function), name)

    return at.with_chunk(lambda chunk: _word_of(at, chunk, tr("Which is the {}?", what), partial(to, chunk)))


def add_chunk(at: Target) -> Plan:
    start, end = at.run.start, at.run.stop

    def labelled(layer: str, choice: Choice) -> Plan:
        name = tr("Make the chunk {}", quoted(words_of(at.sentence, at.run)))
        return at.edit(lambda s: edits.add_chunk(s, layer, start, end, choice.value), name)

    def within(layer: str) -> Plan:
        labelled(layer, Choice("", ""))
        question = values.attribute(at, tr("Label of the new chunk"), partial(labelled, layer), layer)
        return question._replace(removal=tr("(no label)"), samples=[Choice("X", ""), Choice("", "")])

    options = (
        (Choice(layer.name, layer.name, is_layer=True), partial(within, layer.name)) for layer in at.sentence.chunks
    )
    return one_of(tr("In which layer?"), options, tr("This sentence has no chunk layer. Add one first."), repeats=True)


def remove_chunk(at: Target) -> Plan:
    def then(chunk: Cell) -> Plan:
        name, token = tr("Remove the chunk {}", quoted(chunk.subject(at.sentence))), at.token
        return at.edit(lambda s: edits.remove_chunk(s, chunk.layer, chunk.node), name, lambda _: Cell(token, "word"))

    return at.with_chunk(then)


def add_layer(at: Target) -> Plan:
    if not at.sentence:
        raise Refused(tr("This sentence has no words."))

    def then(choice: Choice) -> Plan:
        return at.edit(lambda s: edits.add_chunk_layer(s, choice.value), tr("Add the chunk layer {}", choice.value))

    usual = [Choice(name, name) for name in ("chunks", "bunsetsu") if not at.sentence.layer(name)]
    return Question(
        tr("Name of the new layer"), then, partial(matching, usual), "last", samples=[*usual, Choice("X", "")]
    )


def _word_of(at: Target, chunk: Cell, prompt: str, then: Callable[[int], Plan], skip: int = 0) -> Plan:
    """The selected word or, if a chunk is selected, one of its words."""
    if not at.cell.layer:
        return then(at.token)
    tokens = chunk.tokens(at.sentence)[skip:]
    options = ((Choice(str(t + 1), at.sentence.words[t], str(t + 1)), partial(then, t)) for t in tokens)
    return one_of(prompt, options, tr("This chunk has too few words."))


# Dependencies


def change_arc(at: Target, name: str) -> Plan:
    return values.question(at, at.node._replace(name=name))


def make_root(at: Target) -> Plan:
    return at.edit(at.node.edit("0"), tr("Make {} the root", quoted(at.node.subject(at.sentence))))


def reverse_arc(at: Target) -> Plan:
    node = at.node
    head = node._replace(node=int(node.value(at.sentence) or 0) - 1)
    if head.node < 0 or not head.exists(at.sentence):
        raise Refused(tr("{} has no head to change places with.", quoted(node.subject(at.sentence))))
    name = tr("Make {} the head of {}", quoted(node.subject(at.sentence)), quoted(head.subject(at.sentence)))
    return at.edit(head.edit(str(node.node + 1)), name)


def add_enhanced(at: Target) -> Plan:
    cell, nodes = at.cell, enhanced_nodes(at.sentence)
    dependent = nodes[len(at.sentence) + cell.node] if cell.kind == "empty" else nodes[at.token]

    def labelled(head: Choice, relation: Choice) -> Plan:
        name = tr("Add the enhanced arc {} → {}", head.text, dependent.text)
        return at.edit(lambda s: edits.set_enhanced(s, dependent.value, head.value, relation.value), name)

    def then(head: Choice) -> Plan:
        return values.attribute(
            at, tr("Relation of {} → {}", head.text, dependent.text), partial(labelled, head), "deprel"
        )

    return among(
        tr("Enhanced head of {}", quoted(dependent.text, 20)), [own for own in nodes if own != dependent], then
    )


def move_enhanced(at: Target) -> Plan:
    def of(cell: Cell) -> Plan:
        dependent, old, relation = edits.enhanced_arcs(at.sentence)[cell.node]

        def moved(sentence: Sentence, head: str) -> Sentence:
            return edits.set_enhanced(sentence, dependent, head, relation, (old, relation))

        nodes = [own for own in enhanced_nodes(at.sentence) if own.value not in (dependent, old)]
        name = tr("Move the enhanced arc {}", relation)
        return among(tr("New head for {}", relation), nodes, lambda own: at.edit(partial(moved, head=own.value), name))

    return at.with_item("deps", of)


def enhanced_nodes(sentence: Sentence) -> list[Choice]:
    """The words, the empty nodes and the root, by their CoNLL-U ids."""
    names = {str(number): word for number, word in enumerate(sentence.words, 1)}
    names |= {f"{n.after}.{n.number}": dict(n.attributes).get("word", ABSENT) for n in sentence.empty_nodes}
    return [Choice(identifier, word, identifier) for identifier, word in (names | {"0": tr("root")}).items()]
