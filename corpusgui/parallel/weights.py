"""How much each feature counts. tests/benchmarks/translation.py measures the result."""

WEIGHTS = {
    # Of an example's wording, among those that its source has.
    **{"forward": 0.3, "backward": 0.15, "weighted": 0.2, "single": -0.1, "seen": 0.0},
    # Of its words and their links.
    **{"source_words": 0.17, "target_words": 0.16, "source_lost": -2.0, "target_lost": -0.3},
    # Few and large examples are preferred, from sentences that are like the input.
    **{"example": -0.5, "size": 0.25, "similar": 0.2, "similar_words": 0.6},
    **{"one_slot": -0.1, "two_slots": 0.4, "empty": -0.5, "borrowed": -1.15, "bare": -0.3, "siblings": -2.0},
    **{"model": 0.7, "near1": 0.9, "near2": 0.6, "near3": 0.4, "near4": 0.35, "length": 2.0},
    **{"straight": -1.5, "inverted": -2.5, "pronoun": 1.0, "article": -1.5},
    **{"spelling": -1.9, "synonym": -3.0, "hypernym": -6.0, "dictionary": -6.0, "untranslated": -30.0, "greedy": 1},
}
