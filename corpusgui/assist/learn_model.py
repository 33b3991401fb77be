"""A trained model: weights for features and for pairs of tags, whichever learner found them. Its file is only data."""

import hashlib
import json
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from corpusgui.assist import learn_features as features
from corpusgui.assist.learn_decoding import FORBIDDEN, Decoded, decode
from corpusgui.assist.learn_features import Slot, Template, Text
from corpusgui.assist.learn_targets import Target, Unit, rewritten, units_of
from corpusgui.base.errors import CorpusError, unreadable, unwritable
from corpusgui.base.files import replacing
from corpusgui.base.language import tr
from corpusgui.base.wording import count
from corpusgui.index import arrays
from corpusgui.index.arrays import Array

LEARNERS = {"crf": "CRF", "maxent": tr("maximum-entropy"), "svm": "SVM"}
MOST_TAGS = 256
RARE = "\n"
"""Stands for all the labels that there was no room for. No file can have it as a value."""
MOST_INPUTS = 16
STRONGEST = 30.0
"""No transition weighs more, either way."""
_MAGIC = b"corpusgui model 1\n"
_TYPES = ("<u8", "<i4", "<i4", "<f4", "<f4")
_DIGEST = hashlib.sha256().digest_size


class Weights(NamedTuple):
    """A sparse matrix with a row for each feature, and a dense one for each tag before another."""

    rows: Array
    columns: Array
    values: Array
    transitions: Array


class Prediction(NamedTuple):
    text: Text
    tags: Sequence[str]
    """For an attribute these are its values, with RARE where the model has none to give."""
    decoded: Decoded

    @property
    def units(self) -> list[Unit]:
        return [unit for unit in units_of(self.tags) if unit.label != RARE]


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    target: Target
    learner: str
    sentences: int
    tokens: int
    templates: Sequence[Template]
    tags: Sequence[str]
    rewrites: bool
    """Whether a tag says how to turn the word into the value."""
    rare: Mapping[str, str]
    """For a word that had a value which RARE stands for, that value."""
    known: Sequence[Array]
    weights: Weights

    def __repr__(self) -> str:
        seen, learner = ", ".join(self.inputs), LEARNERS[self.learner]
        return tr("{} model of {}, from {} in {}", learner, self.target.name, seen, count(self.sentences, "sentence"))

    @property
    def inputs(self) -> list[str]:
        return list(dict.fromkeys(["word", *(name for name, _ in features.sources(self.templates))]))

    def predict(self, text: Text) -> Prediction:
        numbers = features.looked_up(text, self.templates, self.known)
        scores = (features.matrix(numbers, self._matrix.shape[0]) @ self._matrix).toarray()
        decoded = decode(scores, text.lengths, *self._chain)
        tags = [self.tags[code] for code in decoded.best.tolist()]
        if self.target.kind == "attribute":
            tags = [
                self.rare.get(word, RARE) if tag == RARE else rewritten(word, tag) if self.rewrites else tag
                for word, tag in zip(text.columns["word"], tags, strict=True)
            ]
        return Prediction(text, tags, decoded)

    @cached_property
    def _matrix(self) -> Any:
        from scipy.sparse import csr_array

        rows, columns, values, _ = self.weights
        return csr_array((values, (rows, columns)), shape=(sum(map(len, self.known)) + 1, len(self.tags)))

    @cached_property
    def _chain(self) -> tuple[Array, Array, Array]:
        """The scores of a tag after another, first and last. A chunk or span that begins must end, as the same."""
        is_unit = self.target.kind != "attribute"
        goes_on, continues = (np.array([is_unit and tag[0] in own for tag in self.tags]) for own in ("BI", "IE"))
        labels = features.coded([tag[2:] for tag in self.tags])[1]
        fits = np.where(goes_on[:, None], continues & (labels[:, None] == labels), ~continues)
        transitions = self.weights.transitions.astype(np.float64).reshape(fits.shape)
        return np.where(fits, transitions, FORBIDDEN), FORBIDDEN * continues, FORBIDDEN * goes_on

    def save(self, path: str | os.PathLike[str]) -> None:
        """A first line, a line of JSON, five arrays, and the SHA-256 of all that."""
        plain = ("learner", "sentences", "tokens", "templates", "tags", "rewrites", "rare")
        header = {**self.target._asdict(), **{name: getattr(self, name) for name in plain}}
        header |= {"features": list(map(len, self.known)), "weights": len(self.weights.values)}
        blocks = zip((np.concatenate(self.known), *self.weights), _TYPES, strict=True)
        data = b"".join([_MAGIC, json.dumps(header).encode(), b"\n", *(own.astype(t).tobytes() for own, t in blocks)])
        try:
            with replacing(Path(path)) as file:
                file.write(data + hashlib.sha256(data).digest())
        except OSError as error:
            raise unwritable(path, error) from None


def load_model(path: str | os.PathLike[str]) -> Model:
    """Nothing in the file is executed, and nothing is made that is out of proportion to its size."""
    try:
        with open(path, "rb") as file:
            first = file.readline(len(_MAGIC))
            data = file.read() if first == _MAGIC else b""
    except OSError as error:
        raise unreadable(path, error) from None
    if first != _MAGIC:
        if first.startswith(_MAGIC[:-1] + b"\r"):
            raise CorpusError(tr("{} is damaged: its line ends were converted. A model is a binary file.", path))
        is_newer = first.startswith(_MAGIC[:-2])
        message = tr("{} is from another version of corpusgui.") if is_newer else tr("{} is not a corpusgui model.")
        raise CorpusError(message.format(path))
    if hashlib.sha256(_MAGIC + data[:-_DIGEST]).digest() != data[-_DIGEST:]:
        raise CorpusError(tr("{} is damaged: it was cut short or changed. Train the model again.", path))
    header, _, body = data[:-_DIGEST].partition(b"\n")
    try:
        return _checked(json.loads(header), body)
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError) as error:
        cause = error if isinstance(error, _Invalid) else tr("its description cannot be read")
        raise CorpusError(tr("{} is not a valid model: {}.", path, cause)) from None


class _Invalid(ValueError):
    pass


def _demand(holds: object, what: str) -> None:
    if not holds:
        raise _Invalid(tr("its {} are not as a model has them", what))


def _are(kind: type, values: Any) -> bool:
    return isinstance(values, list) and all(type(value) is kind for value in values)


def _are_text(values: Any) -> bool:
    return _are(str, values) and not re.search("[\ud800-\udfff]", "".join(values))


def _checked(header: Any, body: bytes) -> Model:
    kind, name, labels, tags, rare = (header[key] for key in ("kind", "name", "labels", "tags", "rare"))
    learner, sizes, rewrites = header["learner"], header["features"], header["rewrites"] is True
    _demand(kind in ("attribute", "chunk", "span") and learner in LEARNERS, tr("kind and learner"))
    _demand(_are_text([name]) and name not in ("", "word", "head") and _are_text(labels), tr("target and labels"))
    _demand(isinstance(rare, dict) and _are_text(list(rare.values())), tr("rare values"))
    counts = [header["sentences"], header["tokens"], header["weights"], *sizes]
    _demand(_are(int, counts) and 0 <= min(counts) <= max(counts) < 2**63, "counts")
    pattern = "O|[BIES](-.+)?" if kind != "attribute" else r"\n|[lk][0-9]{1,9}\+.*" if rewrites else ".*"
    _demand(_are_text(tags) and 0 < len(tags) <= MOST_TAGS, "tags")
    _demand(all(re.fullmatch(pattern, tag, re.DOTALL) for tag in tags), "tags")
    most = len(features.templates([""] * MOST_INPUTS))
    _demand(0 < len(header["templates"]) == len(sizes) <= most, "templates")
    templates = [tuple(Slot(*slot) for slot in own) for own in header["templates"]]
    slots = [slot for own in templates for slot in own]
    _demand(max(map(len, templates)) <= 5 and _are_text([slot.attribute for slot in slots]), "templates")
    _demand(all(s.form in features.FORMS and type(s.offset) is int for s in slots), "templates")
    _demand(all(abs(slot.offset) <= features.REACH for slot in slots), "templates")
    lengths = [sum(sizes), *[header["weights"]] * 3, len(tags) ** 2]
    widths = [length * np.dtype(own).itemsize for length, own in zip(lengths, _TYPES, strict=True)]
    _demand(sum(widths) == len(body), "sizes")
    places = zip(_TYPES, lengths, arrays.offsets(np.array(widths)).tolist(), strict=False)
    keys, rows, columns, values, transitions = (np.frombuffer(body, *place).copy() for place in places)
    _demand(((rows >= 0) & (rows < len(keys)) & (columns >= 0) & (columns < len(tags))).all(), "weights")
    _demand((np.abs(values) < 1e6).all() and (np.abs(transitions) <= STRONGEST).all(), "weights")
    known = np.split(keys, np.cumsum(sizes)[:-1])
    target, weights = Target(kind, name, tuple(labels)), Weights(rows, columns, values, transitions)
    return Model(target, learner, counts[0], counts[1], templates, tags, rewrites, rare, known, weights)
