"""How much each feature counts. They were set on pairs held out from the Tanaka training data."""

_WORDING = {"forward": 0.3, "backward": 0.15, "weighted": 0.2, "single": -0.1}
_WORDS = {"source_words": 0.17, "target_words": 0.16, "source_lost": -2.0, "target_lost": -0.3}
_LIKENESS = {"example": -0.5, "size": 0.25, "similar": 0.2, "similar_words": 0.6}
_SHAPE = {"one_slot": -0.1, "two_slots": 0.4, "empty": -0.5, "borrowed": -1.15, "bare": -0.3, "siblings": -2.0}
_FLUENCY = {"model": 0.7, "near1": 0.9, "near2": 0.6, "near3": 0.4, "near4": 0.35, "length": 2.2}
_JOINING = {"straight": -1.5, "inverted": -2.5, "pronoun": 1.0}
_SOURCES = {"spelling": -1.9, "synonym": -3.0, "hypernym": -6.0, "dictionary": -6.0, "untranslated": -30.0}
WEIGHTS = _WORDING | _WORDS | _LIKENESS | _SHAPE | _FLUENCY | _JOINING | _SOURCES
