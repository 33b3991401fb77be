"""Series of random edits, and the sentences to make them on."""

from corpusgui import Refused, edits
from corpusgui.formats.base import Context
from corpusgui.formats.conllu import Conllu
from corpusgui.model.layers import Document
from tests.random_edits import ARGUMENTS, WORDS, random_edit


def parsed(rows, **meta):
    """A sentence from CoNLL-U with spaces for tabs."""
    lines = [f"# {name} = {value}" for name, value in meta.items()]
    lines += ["\t".join(row.split()) for row in rows.strip().splitlines()]
    return Conllu().read(["\n".join([*lines, ""]).encode()], [Context()])[0]


def written(sentence):
    return "".join(Conllu().write([(Document(), [sentence])], set()))


def sentences_in(format, path):
    data = path.read_bytes()
    entries = list(format.outline(data, lambda *_: None))
    return format.read([data[start:end] for start, end, _, _ in entries], [entry[2] for entry in entries])


def walk(random, sentence, steps, kinds=tuple(ARGUMENTS)):
    """Each sentence that a series of random edits makes, with the edit and the sentence before."""
    for _ in range(steps):
        edit = random.choice(["split_sentence", "new_sentence", *[""] * 10])
        try:
            if edit == "split_sentence":
                first, second = edits.split_sentence(sentence, random.randrange(len(sentence)))
                second = edits.with_id(second, "second")
                results = [first, second, edits.join_sentences(*random.sample([first, second], 2))]
            elif edit == "new_sentence":
                new = edits.with_id(edits.new_sentence(random.sample(WORDS, 3), sentence), "new")
                results = [new, edits.join_sentences(sentence, new)]
            else:
                *edit, after = random_edit(random, sentence, kinds)
                results = [after]
        except Refused:
            continue
        for result in results:
            yield edit, sentence, result
        sentence = results[-1]
