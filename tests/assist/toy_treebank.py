"""A made-up language with a known grammar, as brackets, chunks and dependencies."""

import random

WORDS = {"DT": "the a", "JJ": "big old red", "NN": "dog cat mill box door", "VB": "sees likes", "IN": "of near"}


def trees(size, seed=1):
    """`of` hangs from the noun and `near` from the verb. Three nouns in a row are bracketed either way by chance."""
    chance = random.Random(seed)

    def word(tag):
        return tag, chance.choice(WORDS[tag].split())

    def noun():
        if chance.random() < 0.15:
            pair = ["NX", word("NN"), word("NN")]
            return ["NP", word("DT"), *chance.choice([[pair, word("NN")], [word("NN"), pair]])]
        return ["NP", word("DT"), *(word("JJ") for _ in range(chance.randrange(3))), word("NN")]

    def sentence():
        verb, preposition = ["VP", word("VB"), noun()], word("IN")
        if chance.random() < 0.6:
            phrase = ["PP", preposition, noun()]
            verb[2:] = [["NP", verb[2], phrase]] if preposition[1] == "of" else [verb[2], phrase]
        return ["S", noun(), verb, (".", ".")]

    return [sentence() for _ in range(size)]


def leaves(node):
    return [node] if isinstance(node, tuple) else [leaf for child in node[1:] for leaf in leaves(child)]


def brackets(forest):
    def text(node):
        return f"({node[0]} {node[1] if isinstance(node, tuple) else ' '.join(map(text, node[1:]))})"

    return "".join(f"(ROOT {text(tree)})\n" for tree in forest)


def chunks(forest):
    marks = {"DT": "B-NP", "JJ": "I-NP", "NN": "I-NP", "VB": "B-VP", "IN": "B-PP", ".": "O"}
    return "".join("".join(f"{word} {tag} {marks[tag]}\n" for tag, word in leaves(tree)) + "\n" for tree in forest)


def dependencies(forest):
    """Each word of a noun phrase depends on its last noun, and all else on the verb."""
    lines = []
    for tree in forest:
        tags, words = zip(*leaves(tree), strict=True)
        verb = tags.index("VB") + 1
        nouns = [n for n, tag in enumerate(tags, 1) if tag == "NN" and tags[n] != "NN"]
        for n, (tag, word) in enumerate(zip(tags, words, strict=True), 1):
            head = 0 if n == verb else verb if n in nouns or tag == "." else min(own for own in nouns if own > n)
            lines.append(f"{n}\t{word}\t_\t_\t{tag}\t_\t{head}\t{'dep' if head else 'root'}\t_\t_\n")
        lines.append("\n")
    return "".join(lines)
