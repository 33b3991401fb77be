import argparse
import importlib
import json
import os
import subprocess
import sys

import pytest
from lxml import etree

import corpusgui
from corpusgui.cli.arguments import Commands
from corpusgui.cli.main import AREAS, main
from tests.corpus.support import ANTS, BEES, CATS, DOGS, OWLS, contents, python, tag, tagged, two_files, write

FIX = '"chase"', "pos=VERB"


@pytest.fixture
def folder(tmp_path):
    return two_files(tmp_path / "corpus")


@pytest.fixture
def run(folder, capsys):
    """Returns the exit status, stdout and stderr."""

    def command(name, *arguments, path=folder):
        try:
            status = main([name, str(path), *map(str, arguments)])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return command


def keep_for_later(folder, *numbers):
    with corpusgui.open(folder) as corpus:
        for number in numbers:
            tag(corpus, number)


def test_index_reports_on_stderr(run, folder):
    write(folder / "README", "Notes.\n")
    write(folder / "c.conllu", CATS, "1\tbroken\n")
    status, out, err = run("index")
    assert (status, out) == (0, "")
    problem, skipped, counts = err.splitlines()
    assert problem.startswith("c.conllu:6: ") and problem.endswith("(the file is left out)")
    assert (skipped.endswith("README"), counts) == (True, "2 files, 2 documents, 5 sentences, 15 tokens")


def test_info(run):
    status, out, err = run("info", "--json")
    assert (status, err) == (0, "")
    assert {"documents": 2, "sentences": 5, "tokens": 15, "chunks": 0}.items() <= json.loads(out).items()
    assert "tokens      15\n" in run("info")[1]


def test_search(run):
    assert run("search", '"chase"', "--count") == (0, "2\n", "")
    assert run("search", '"absent"', "--count") == (0, "0\n", "")
    assert json.loads(run("search", '"absent"', "--format", "json")[1]) == []
    assert run("search", '"dig"') == (
        0,
        "file\tdocument\tsentence\ttoken\tleft\tkey\tright\na.conllu\ta.conllu\ta2\t2\tdogs\tdig\tholes\n",
        "",
    )


@pytest.mark.parametrize(
    ("sort", "first"), [(["--sort", "R1,R2"], "crumbs"), (["--sort", "-L1"], "mice"), (["--sort=-R1,L1"], "mice")]
)
def test_sort(run, sort, first):
    assert json.loads(run("search", '"chase"', *sort, "--format", "json")[1])[0]["right"] == first


def test_a_mistake_in_a_query_is_shown_at_its_place(run):
    status, out, err = run("search", '"猫" [lema="x"]')
    assert (status, out) == (2, "")
    assert "Did you mean “lemma”" in err
    assert err.endswith('  "猫" [lema="x"]\n        ^^^^\n')


@pytest.mark.parametrize(
    "arguments",
    [
        ("search", "["),
        ("search", ""),
        ("search", '"chase"', "--sort", "R0"),
        ("search", '"chase"', "--sort"),
        ("search", '"chase"', "--format", "pdf"),
        ("replace", '"chase"', "VERB"),
        ("replace", '"chase"', "colour=red"),
        ("replace", '"chase"', "pos=a\tb"),
        ("replace", '"chase"', "pos=\udcff"),
        ("replace", '"chase"', "head=2"),
        ("replace", '"chase"', "head=²"),
        ("replace", '"chase"', "reading=x"),
        ("undo",),
        ("redo",),
        ("export", "out.unknown"),
        ("export", "missing/out.xml"),
        ("export", "corpus/a.conllu"),
        ("export", "out.xml", "--to", "pdf"),
        ("export", "out.xml", "--query", ""),
        ("export", "out.xml", "--document", "absent"),
    ],
)
def test_bad_input_exits_2_and_changes_nothing(run, tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    before = contents(tmp_path)
    status, out, err = run(*arguments)
    assert (status, out, bool(err), contents(tmp_path)) == (2, "", True, before)
    assert json.loads(run("history", "--format", "json")[1]) == []


def test_a_missing_path_exits_2(run, tmp_path):
    assert [run(name, path=tmp_path / "missing")[:2] for name in ("open", "info")] == [(2, "")] * 2


def test_an_empty_path_is_not_the_current_folder(run, folder, monkeypatch):
    monkeypatch.chdir(folder)
    assert run("replace", *FIX, path="") == (2, "", "corpusgui: The path is empty.\n")


def test_a_bare_path_opens_the_window(folder, monkeypatch):
    opened = []
    monkeypatch.setattr("corpusgui.gui.application.prepare", lambda: None)
    monkeypatch.setattr("corpusgui.gui.application.run", lambda path, settings: opened.append(path))
    assert (main([str(folder)]), main([]), opened) == (0, 0, [folder, None])
    monkeypatch.delattr("corpusgui.gui.application")
    monkeypatch.setitem(sys.modules, "corpusgui.gui.application", None)
    assert main([]) == 2


def test_replace_undo_and_redo_save(run, folder):
    before = contents(folder)
    status, planned, err = run("replace", *FIX, "--dry-run")
    assert (status, err, contents(folder)) == (0, "Would change 2 values in 2 files.\n", before)
    assert run("replace", *FIX) == (0, planned, "Changed 2 values in 2 files.\n")
    after = contents(folder)
    assert after["b.conllu"] == (BEES + tagged(ANTS, "chase")).encode()
    assert run("replace", *FIX)[::2] == (0, "Changed 0 values in 0 files.\n")
    assert (run("undo"), contents(folder)) == ((0, "", 'Undid: Set pos=VERB on "chase" (2 sentences)\n'), before)
    [entry] = json.loads(run("history", "--format", "json")[1])
    assert (entry["state"], entry["saved"], entry["sentences"]) == ("undone", "yes", 2)
    assert (run("redo")[:2], contents(folder)) == ((0, ""), after)


def test_a_query_that_is_not_text_can_be_journalled(run):
    assert run("replace", '"chase|\udcff"', "pos=VERB")[0] == 0


@pytest.mark.parametrize("command", [("replace", '"chase"', "pos=X"), ("undo",), ("redo",)])
def test_a_command_that_cannot_save_leaves_nothing_behind(run, folder, command):
    run("replace", *FIX)
    run("replace", '"make"', "pos=VERB")
    run("undo")
    (folder / "b.conllu").chmod(0o444)
    before = contents(folder), run("history"), run("info")
    assert run(*command) == (2, "", "corpusgui: b.conllu is read-only, so nothing was saved.\n")
    assert (contents(folder), run("history"), run("info")) == before


def test_a_change_that_was_saved_in_part_is_kept_whole(run, folder, monkeypatch):
    rename = os.replace

    def refuse_one(source, target):
        if str(target).endswith("b.conllu"):
            raise PermissionError(1, "Operation not permitted")
        rename(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", refuse_one)
        status, _, err = run("replace", *FIX)
    assert (status, err.endswith("The edits to b.conllu are kept for corpusgui save.\n")) == (2, True)
    assert run("save") == (0, "", "Saved 1 file.\n")


@pytest.mark.parametrize("command", [("replace", *FIX), ("undo",)])
def test_edits_kept_for_later_are_not_saved_unasked(run, folder, command):
    before = contents(folder)
    keep_for_later(folder, 1)
    status, out, err = run(*command)
    assert (status, out, "unsaved edits to a.conllu" in err, contents(folder)) == (2, "", True, before)
    assert run("search", '[pos="VERB"]', "--count") == (0, "1\n", "This includes unsaved edits to a.conllu.\n")
    assert run("discard") == (0, "", "Discarded the edits to 1 file.\n")
    assert run("search", '[pos="VERB"]', "--count") == (0, "0\n", "")


def test_a_file_that_another_process_edits_is_refused(run, folder):
    with corpusgui.open(folder) as window:
        tag(window, 1)
        assert [run(name)[0] for name in ("save", "discard")] == [2, 2]
        window.save()
        before = contents(folder)
        for command in ("replace", *FIX), ("undo",):
            with python("-m", "corpusgui", command[0], folder, *command[1:]) as process:
                out, err = process.communicate()
            assert (process.returncode, out, "another corpusgui" in err) == (2, "", True)
        assert contents(folder) == before


@pytest.mark.parametrize("keep", ["mine", "theirs"])
def test_save_shows_conflicts_and_settles_them_as_told(run, folder, keep):
    keep_for_later(folder, 0, 1)
    write(folder / "a.conllu", tagged(CATS, "chase", "X"), tagged(DOGS, "dig", "X"))
    status, out, err = run("save")
    assert (status, out) == (2, "")
    assert "sentence a2:\n  mine: dig: upos NOUN → VERB\n  theirs: dig: upos NOUN → X\n" in err
    assert run("save", "--keep", keep)[0] == 0
    kept = "VERB" if keep == "mine" else "X"
    assert (folder / "a.conllu").read_text() == tagged(CATS, "chase", kept) + tagged(DOGS, "dig", kept)


def test_export(run, tmp_path, sample):
    assert run("export", tmp_path / "all.xml") == (0, "", "")
    assert run("export", tmp_path / "back.txt", "--to", "conllu", path=tmp_path / "all.xml")[:2] == (0, "")
    assert (tmp_path / "back.txt").read_text() == CATS + DOGS + OWLS + BEES + ANTS
    run("export", tmp_path / "some.conllu", "--query", '"chase"', "--document", "b.conllu")
    assert (tmp_path / "some.conllu").read_text() == ANTS
    status, _, err = run("export", tmp_path / "sample.conllu", path=sample)
    assert (status, "no place for" in err) == (0, True)


def test_a_reader_that_stops_early_is_no_error(folder):
    reading, writing = os.pipe()
    os.close(reading)
    with python("-m", "corpusgui", "search", folder, "[]", stdout=writing) as process:
        os.close(writing)
        assert (process.communicate()[1], process.returncode) == ("", 0)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_output_to_a_full_disk_exits_2(folder):
    with open("/dev/full", "w") as full, python("-m", "corpusgui", "search", folder, "[]", stdout=full) as process:
        assert (process.communicate()[1].count("No space left"), process.returncode) == (1, 2)


@pytest.mark.parametrize(
    ("command", "tags"), [(["search", '"chase"'], ("concordance", "hit")), (["lexicon"], ("table", "row"))]
)
def test_only_a_concordance_is_called_one_in_xml(run, command, tags):
    root = etree.fromstring(run(*command, "--format", "xml")[1].encode())
    assert (root.tag, root[0].tag) == tags


def test_files_are_included_and_excluded_by_pattern(run):
    def files(*options):
        return {row["file"] for row in json.loads(run("search", "[]", "--format", "json", *options)[1])}

    assert files("--include", "a.*") == files("--exclude", "b.*") == {"a.conllu"}
    assert files("--include", "a.*", "--include", "b.*") == files() == {"a.conllu", "b.conllu"}


@pytest.mark.parametrize("area", AREAS)
def test_each_area_declares_the_commands_that_are_listed_for_it(area):
    commands = Commands(argparse.ArgumentParser())
    importlib.import_module(f"corpusgui.cli.{area}").declare(commands)
    assert list(commands.parsers.choices) == AREAS[area].split()


def test_a_warm_search_imports_no_format_and_no_heavy_library(tmp_path):
    path = tmp_path / "a.conllu"
    path.write_text("1\tcat\tcat\tNOUN\t_\t_\t0\troot\t_\t_\n\n")
    assert main(["index", str(path)]) == 0
    code = "import sys; from corpusgui.cli.main import main; main(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", code, "search", path, '"cat"', "--count"]
    count, *modules = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert count == "1"
    assert not {"corpusgui.formats.conllu", "lxml", "loky", "scipy", "PySide6", "whoosh"} & set(modules)
