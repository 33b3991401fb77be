"""The sentences and their links are model-labelled."""

import pytest

from corpusgui.parallel.aligner import Aligner
from corpusgui.parallel.pairing import Parallel
from corpusgui.parallel.translator import Translator


@pytest.fixture
def paired(tmp_path):
    """Opens rows of `source | target`, which may end in `| links`."""
    opened = []

    def open_rows(*rows):
        cells = [[cell.strip() for cell in f"{row} |".split("|")] for row in rows]
        for side, name in enumerate(("a.ja", "a.en", "links")):
            (tmp_path / name).write_text("".join(f"{row[side]}\n" for row in cells), encoding="utf-8")
        opened.append(Parallel(tmp_path / "a.ja", tmp_path / "a.en"))
        opened[-1].read_links(tmp_path / "links")
        return opened[-1]

    pytest.importorskip("fugashi")
    yield open_rows
    for parallel in opened:
        parallel.close()


@pytest.fixture
def table(tmp_path):
    def write(name, *rows):
        (tmp_path / name).write_text("".join(row.replace(" = ", "\t") + "\n" for row in rows), encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def translator(paired):
    def make(*rows, dictionary=None, **options):
        return Translator(Aligner(paired(*rows), dictionary, project=True), **options)

    return make
