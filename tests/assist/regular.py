"""A small corpus in a made-up language and tag set, which is regular but for the errors that a test plants."""

import random

NOUNS, VERBS, QUALITIES = ["mako", "tilo", "runo", "pelo"], ["sava", "dika", "lema"], ["bani", "kuri"]


def sentences(size=150):
    """Each is a list of rows: word, lemma, upos, xpos, feats, head, deprel."""
    chance, result = random.Random(1), []
    for _ in range(size):
        rows = []
        for marker, relation in ("ga", "doer"), ("wo", "done"):
            noun, many = chance.choice(NOUNS), chance.random() < 0.4
            if chance.random() < 0.5:
                quality = chance.choice(QUALITIES)
                rows.append([quality, quality, "QUAL", "q", "_", len(rows) + 2, "trait"])
            rows.append([noun + "s" * many, noun, "THING", "t", f"Count={'Many' if many else 'One'}", None, relation])
            rows.append([marker, marker, "LINK", "l", "_", len(rows), "sign"])
        verb = chance.choice(VERBS)
        rows.append([verb, verb, "ACT", "a", "_", 0, "top"])
        result.append([[*row[:5], str(len(rows) if row[5] is None else row[5]), row[6]] for row in rows])
    return result


def token_of(rows, word):
    return next(token for token, row in enumerate(rows) if row[0].startswith(word))


def write(folder, rows):
    folder.mkdir(exist_ok=True)
    blocks = (
        f"# sent_id = s{number}\n" + "".join("\t".join([str(n), *row, "_", "_\n"]) for n, row in enumerate(own, 1))
        for number, own in enumerate(rows)
    )
    (folder / "text.conllu").write_text("\n".join(blocks) + "\n")
    return folder


def mistagged(folder):
    """`ga` is wrong in sentences 10, 20 and 30, and `wo` in 40."""
    rows = sentences()
    for number, word in (10, "ga"), (20, "ga"), (30, "ga"), (40, "wo"):
        rows[number][token_of(rows[number], word)][2] = "QUAL"
    return write(folder, rows)
