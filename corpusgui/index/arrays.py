"""Named arrays in one memory-mapped file, and a few operations on whole arrays."""

import json
import mmap
from collections.abc import Mapping
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_ALIGNMENT = 64
_IN_CACHE = 1 << 15

# Once glibc has seen a block this large freed, it reuses smaller ones. Until then it returns each
# temporary array to the system, and a search spends a quarter of its time on page faults.
np.empty(8 << 20, np.uint8)


def write(file: BinaryIO, meta: Any, arrays: Mapping[str, Array]) -> None:
    """The arrays, then a table of them, then the table's length. An array under two names is stored once."""
    stored: dict[int, tuple[str, int, int]] = {}
    for array in arrays.values():
        if id(array) not in stored:
            file.write(bytes(-file.tell() % _ALIGNMENT))
            stored[id(array)] = array.dtype.str, len(array), file.tell()
            file.write(np.ascontiguousarray(array).data)
    table = json.dumps([meta, {name: stored[id(array)] for name, array in arrays.items()}]).encode()
    file.write(table + len(table).to_bytes(8, "little"))


def read(path: Path) -> tuple[Any, dict[str, Array]]:
    """Raises ValueError if the file is not what `write` wrote."""
    with open(path, "rb") as file:
        data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    meta, table = json.loads(data[-8 - int.from_bytes(data[-8:], "little") : -8])
    views = {place: np.frombuffer(data, *place) for place in set(map(tuple, table.values()))}
    return meta, {name: views[tuple(place)] for name, place in table.items()}


def offsets(sizes: Array) -> Array:
    """Where each of consecutive runs starts, and then where the last ends."""
    result = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=result[1:])
    return result


def ranges(starts: Array, sizes: Array) -> Array:
    """All the numbers of the given ranges, one range after another."""
    firsts = offsets(sizes)
    return np.arange(firsts[-1]) + np.repeat(starts - firsts[:-1], sizes)


def looked_up(table: Array, keys: Array) -> Array:
    """`table[keys]`, about twice as fast for many narrow keys."""
    result = np.empty(len(keys), table.dtype)
    for at in range(0, len(keys), _IN_CACHE):
        table.take(keys[at : at + _IN_CACHE], out=result[at : at + _IN_CACHE], mode="clip")
    return result


def stable_order(keys: Array) -> Array:
    """A stable argsort for keys that fit in 32 bits. Sorting keys and places packed together is faster."""
    if keys.itemsize <= 2:  # NumPy sorts these by radix.
        return np.argsort(keys, kind="stable").astype(np.int32)
    packed = keys.astype(np.uint64)
    packed <<= np.uint64(32)
    packed |= np.arange(len(keys), dtype=np.uint32)
    packed.sort()
    return packed.astype(np.uint32).view(np.int32)


def changes(values: Array) -> Array:
    """Where a run of equal values starts."""
    is_new = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=is_new[1:])
    return is_new


def distinct(values: Array) -> Array:
    """The sorted distinct values. This sorts `values` in place."""
    values.sort()
    return values[changes(values)]


def places(keys: Array, wanted: Array) -> Array:
    """Where each is among sorted keys, or -1."""
    if not len(keys):
        return np.full(wanted.shape, -1)
    at = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
    return np.where(keys[at] == wanted, at, -1)
