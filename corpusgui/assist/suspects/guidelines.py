"""The parts of speech that Universal Dependencies rules out at a place in a tree, in any language."""

import numpy as np

from corpusgui.assist.suspects.tokens import Tokens
from corpusgui.base.language import tr
from corpusgui.index.arrays import Array
from corpusgui.model.universal import TAGS, is_forbidden, is_relation

_FIRST_PART, _LATER_PART, _EXEMPT = -3, -2, -1
"""Roles besides the relations, counted from the end."""
_UNIVERSAL = 0.97
"""The share of relations that must be those of UD version 2."""


def apply_to(tokens: Tokens, name: str) -> bool:
    if not (tokens.is_same(name, "pos") and tokens.nodes.any()):
        return False
    tags = tokens.column("pos")
    return bool(2 * tags.where(TAGS.__contains__).sum() > tags.stated().sum())


class Guidelines:
    def __init__(self, tokens: Tokens) -> None:
        self._tags, self._relations = tags, relations = tokens.column("pos"), tokens.column("deprel")
        # The tags of other schemes share the first row, so that the table does not grow with their number.
        rows = ["", *sorted(TAGS)]
        self._rows = np.array([rows.index(tag) if tag in TAGS else 0 for tag in tags.values], np.uint8)
        self._table = np.array(
            [[*(is_forbidden(tag, own) for own in relations.values), tag == "X", tag != "X", False] for tag in rows]
        )
        self._roles = relations.ids.astype(np.int32)
        # The first word of a fixed expression has the relation of the whole, and keeps its own tag.
        self._roles[tokens.heads[relations.where("fixed".__eq__)]] = _EXEMPT
        self._roles[tokens.read("ExtPos").stated()] = _EXEMPT
        # Older treebanks attach the parts of a split word in either direction.
        parts = np.flatnonzero(relations.where("goeswith".__eq__) & (tokens.heads >= 0))
        heads, firsts = np.unique(tokens.heads[parts], return_index=True)
        self._roles[parts] = _LATER_PART
        self._roles[np.minimum(heads, parts[firsts])] = _FIRST_PART
        self._roles[np.maximum(parts, tokens.heads[parts])] = _LATER_PART  # They may also form a chain.
        # Other schemes, such as that of spaCy's English models, use some of the same names in another sense.
        if relations.where(is_relation).sum() < _UNIVERSAL * relations.stated().sum():
            self._roles[:] = _EXEMPT

    def allow(self, positions: Array, tags: Array) -> Array:
        """For each token, which of the tags in its row it may have."""
        return ~self._table[self._rows[tags], self._roles[positions, None]]

    def are_broken(self, positions: Array) -> Array:
        return self._table[self._rows[self._tags.ids[positions]], self._roles[positions]]

    def objection(self, position: int) -> str:
        """To a token that breaks them."""
        if self._roles[position] in (_FIRST_PART, _LATER_PART):
            return tr("Universal Dependencies gives a split word's tag to its first part, and X to the others.")
        tag, relation = self._tags.at(position), self._relations.at(position)
        return tr("Universal Dependencies does not allow {} with the relation {}.", tag, relation)
