"""A random corpus, random edits to it, and its tokens as plain dictionaries for slow and obvious counting."""

import random
from collections import Counter

from corpusgui import edits

WORDS = ["the", "a", "cat", "Cat", "cats", "=SUM(A1)", "007", "1-2", "猫", "_", "New York", "in", *"bdefghijklmnopq"]
TAGS = ["NOUN", "VERB", "ADJ", "_"]
RELATIONS = ["nsubj", "obj", "obl", "amod", "punct"]


def write_corpus(folder, seed, words=WORDS):
    """Large enough that an edit makes a segment of its own."""
    chance = random.Random(seed)
    for file in "ab":
        lines = []
        for number in range(220):
            lines += [f"# newdoc id = {file}{number}"] * (number == 0 or chance.random() < 0.04)
            lines += [f"# sent_id = {file}-{number}", f"# speaker = {chance.choice(['Ann', 'Bo', '=Cy'])}"]
            size = chance.randint(1, 10)
            for token in range(1, size + 1):
                word = chance.choices(words, [1 / rank for rank in range(1, len(words) + 1)])[0]
                head, relation = (chance.randrange(1, token), chance.choice(RELATIONS)) if token > 1 else (0, "root")
                feats = chance.choice(["_", "Number=Sing", "Number=Plur"])
                cells = token, word, word.lower(), chance.choice(TAGS), "_", feats, head, relation, "_", "_"
                lines.append("\t".join(map(str, cells)))
            lines.append("")
        (folder / f"{file}.conllu").write_text("\n".join(lines) + "\n", encoding="utf-8")
    return folder


def edit_at_random(corpus, seed):
    chance = random.Random(seed)
    for step in range(5):
        values = {"word": f"new{step}", "lemma": chance.choice(["cat", "zebra", "aardvark"]), "upos": "X"}
        corpus.edit(chance.randrange(len(corpus)), edits.set_attributes, 0, values)
    corpus.insert_sentence(chance.randrange(len(corpus)), ["the", "cat", "sat"])
    corpus.delete_sentence(chance.randrange(len(corpus)))
    corpus.edit(0, edits.insert_token, 1, "the")
    assert len(corpus.view.index.segments) > 1


def sentences_of(corpus, speaker=None):
    result = []
    for number, sentence in enumerate(corpus.sentences()):
        own = {"number": number, "s_speaker": sentence.metadata("speaker") or "_"}
        own["document"] = int(corpus.view.catalog.documents_of([number])[0])
        columns = {name: sentence.column(name) for name in ("word", "lemma", "pos", "deprel", "Number")}
        tokens = [
            {**own, "at": at, "head": head, **{name: column[at] for name, column in columns.items()}}
            for at, head in enumerate(sentence.heads)
        ]
        if speaker in (None, own["s_speaker"]):
            result.append(tokens)
    return result


def by_key(table, *names):
    rows = {tuple(row[name] for name in names): row for row in table.records()}
    assert len(rows) == len(table)
    return rows


def places(hits, node=None):
    return Counter((hit.number, hit.start, *([hit.nodes[node].start] if node else [])) for hit in hits)


def assert_rows_open_their_counts(table, most=40):
    assert len(table)
    for row in range(0, len(table), len(table) // most + 1):
        for column in table.counted:
            assert len(table.hits(row, column=column)) == table[row][column], (table[row], column)
