"""The word lists and the scorers of the paradigm benchmark."""

import random
import re
import zlib
from collections import defaultdict
from itertools import accumulate, combinations

PARTS = ("development", "held out", "whole")
STEMS = {"first piece": lambda pieces: pieces[0], "longest piece": lambda pieces: max(pieces, key=len)}


def is_in(part, text):
    return part == "whole" or PARTS[zlib.crc32(text.encode()) % 2] == part


def lines(path):
    return path.read_text(encoding="utf-8").splitlines()


def english(folder):
    gold = {word: pieces.split() for word, pieces in (own.split("\t") for own in lines(folder / "gold-segments.tsv"))}
    listed = [word for word in lines(folder / "american-english") if re.fullmatch("[a-z]+", word)]
    return sorted({*gold, *listed}), gold


def hindi(folder):
    pairs = [tuple(own.split("\t")) for own in lines(folder / "form-lemma.tsv")]
    return sorted({form for form, _ in pairs}), pairs


def f1(found, gold):
    """With precision and recall, in percent."""
    right = 100 * len(found & gold)
    return 2 * right / (len(found) + len(gold)), right / max(len(found), 1), right / len(gold)


def boundary_f1(pieces, gold, part):
    def boundaries(split):
        return {(word, at) for word in gold if is_in(part, word) for at in accumulate(map(len, split[word][:-1]))}

    return f1(boundaries(pieces), boundaries(gold))


def pair_f1(pieces, lemmas, part, stem):
    """Parts go by a lemma's first two letters, so that lemmas which are easy to confuse stay together."""

    def pairs(keyed):
        groups = defaultdict(set)
        for form, key in keyed:
            groups[key].add(form)
        return {pair for group in groups.values() for pair in combinations(sorted(group), 2)}

    own = [(form, lemma) for form, lemma in lemmas if is_in(part, lemma[:2])]
    return f1(pairs((form, stem(pieces[form])) for form, _ in own), pairs(own))


def morfessor_pieces(words):
    """Morfessor Baseline as it comes, on word types."""
    import morfessor

    random.seed(1)
    morfessor.utils.show_progress_bar = False
    model = morfessor.BaselineModel()
    model.load_data([(1, word) for word in words])
    model.train_batch()
    return {word: model.segment(word) for word in words}
