import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from corpusgui.index.runs import Runs


def spliced(data, runs, values, pool):
    gone = data.draw(st.sets(st.integers(0, len(values) - 1), max_size=len(values) - 1))
    kept = [value for place, value in enumerate(values) if place not in gone]
    new = [pool.pop() for _ in range(data.draw(st.integers(0, 3)))]
    room = st.integers(0, len(kept) + len(new) - 1)
    places = sorted(data.draw(st.sets(room, min_size=len(new), max_size=len(new))))
    for place, value in zip(places, new, strict=True):
        kept.insert(place, value)
    return runs.spliced(*(np.array(own, np.int64) for own in (sorted(gone), places, new))), kept


@given(st.data(), st.integers(1, 12))
def test_runs_behave_as_a_list(data, size):
    pool, probes = [40, 39, -5, 33, 32, 31], np.arange(-8, 45)
    old, before = spliced(data, Runs.counting(size), list(range(size)), pool)
    new, after = spliced(data, old, before, pool)
    assert new.at(np.arange(len(after))).tolist() == after
    assert new.find(probes).tolist() == [after.index(value) if value in after else -1 for value in probes]
    pairs = [(place, after.index(value)) for place, value in enumerate(before) if value in after]
    pairs.append((len(before), len(after)))
    then, now = old.shared(new)
    assert list(zip(*(own.at(np.arange(len(pairs))).tolist() for own in (then, now)), strict=True)) == pairs
    assert then.last_up_to(probes).tolist() == [max(sum(place <= at for place, _ in pairs) - 1, 0) for at in probes]
