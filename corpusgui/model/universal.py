"""The parts of speech of Universal Dependencies, and the relations that its guidelines allow them."""

TAGS = frozenset("ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split())  # noqa: SIM905
_ALLOWED = {
    "advmod": {"ADV", "ADJ", "CCONJ", "DET", "PART", "SYM"},
    "aux": {"AUX"},
    "case": TAGS - {"ADJ", "AUX", "DET", "NUM", "PRON", "PROPN"},
    "cc": {"ADP", "ADV", "CCONJ", "PART", "SCONJ", "SYM", "X"},
    "cop": {"AUX", "DET", "PRON", "SYM"},
    "det": {"DET", "PRON"},
    "expl": {"DET", "PART", "PRON"},
    "mark": {"ADP", "ADV", "CCONJ", "PART", "SCONJ", "SYM", "VERB", "X"},
    "nummod": {"NOUN", "NUM", "SYM"},
    "punct": {"PUNCT"},
}


def is_forbidden(tag: str, relation: str) -> bool:
    """Never for a tag of another tag set. A subtype counts as its relation."""
    main = relation.partition(":")[0]
    if tag == "PUNCT":
        return main not in ("punct", "root", "_")
    return tag in TAGS and tag not in _ALLOWED.get(main, TAGS)
