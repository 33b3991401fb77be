"""The parts of speech of Universal Dependencies, its relations, and which its guidelines allow together."""

TAGS = frozenset("ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split())  # noqa: SIM905
FUNCTION_RELATIONS = frozenset({"aux", "case", "cc", "clf", "cop", "det", "mark"})
CONTENT_RELATIONS = frozenset(
    "acl advcl advmod amod appos ccomp compound conj csubj dep discourse dislocated expl fixed flat"  # noqa: SIM905
    " goeswith iobj list nmod nsubj nummod obj obl orphan parataxis reparandum root vocative"
    " xcomp".split()  # untranslated
)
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


def is_relation(relation: str) -> bool:
    """A subtype counts as its relation, here and below."""
    main = relation.partition(":")[0]
    return main == "punct" or main in FUNCTION_RELATIONS or main in CONTENT_RELATIONS


def is_forbidden(tag: str, relation: str) -> bool:
    """Never for a tag or a relation of another scheme."""
    main = relation.partition(":")[0]
    if tag == "PUNCT":
        return is_relation(main) and main not in ("punct", "root")
    return tag in TAGS and tag not in _ALLOWED.get(main, TAGS)
