"""Merging files: what both sides did survives, and a conflict loses nothing."""

import itertools
import re
from contextlib import suppress
from random import Random

import pytest

import corpusgui
from corpusgui import edits, merge
from corpusgui.assist.merge_marks import unmarked
from corpusgui.base.errors import CorpusError, Refused
from corpusgui.model import merging
from corpusgui.model.validity import problems
from tests.formats import mapped_samples, text_samples
from tests.formats.samples import ALL
from tests.formats.test_random_edits import File, random_run
from tests.formats.test_saving import VARIANTS
from tests.random_edits import ARGUMENTS, Draw

SAMPLES = {
    **ALL,
    **{name: text.encode() for name, (_, text) in text_samples.SAMPLES.items()},
    **{name: text.encode() for name, text in mapped_samples.SAMPLES.items()},
}


@pytest.fixture
def merged(tmp_path):
    def run(*versions):
        paths = [tmp_path / name for name in ("base", "ours", "theirs")]
        for path, data in zip(paths, versions, strict=True):
            path.write_bytes(data.encode() if isinstance(data, str) else data)
        conflicts = merge(*paths)
        return paths[1].read_bytes(), conflicts

    return run


def edited(data, *steps):
    """Each step is a sentence's number, an edit and its arguments."""
    for number, function, *arguments in steps:
        file = File(data)
        file.change(number, number + 1, [function(file.sentences[number], *arguments)])
        data = file.data
    return data


def conllu(*sentences):
    """Each is an id, and then its words as word/tag/head."""
    lines = []
    for id, *words in map(str.split, sentences):
        rows = [word.split("/") for word in words]
        lines += [f"# sent_id = {id}", f"# text = {' '.join(row[0] for row in rows)}"]
        for n, (word, tag, head) in enumerate(rows, 1):
            relation = "root" if head == "0" else "dep"
            lines.append(f"{n}\t{word}\t_\t{tag}\t_\t_\t{head}\t{relation}\t{head}:{relation}\t_")
        lines.append("")
    return "".join(f"{line}\n" for line in lines).encode()


A, B, C = "a the/DET/2 cat/NOUN/3 sat/VERB/0 down/ADV/3", "b dogs/NOUN/2 bark/VERB/0", "c birds/NOUN/2 sing/VERB/0"
BASE = conllu(A, B, C)
SET = edits.set_attribute


def flaws(data):
    return {flaw.kind for own in File(data).sentences for flaw in problems(own) if not flaw.is_hint}


def drawn(random, data, number, kind):
    """Some kinds fit no token of a sample, which `random_edit` would go on trying."""
    own = ARGUMENTS[kind](Draw(random, File(data).sentences[number]))
    return (number, *own) if callable(own[0]) else (number, getattr(edits, kind), *own)


@pytest.mark.parametrize("name", SAMPLES)
def test_disjoint_edits_of_one_sentence_both_survive(merged, name):
    """The oracle is one person making both edits, in either order."""
    base, random, tried = SAMPLES[name], Random(name), 0
    number = max(range(len(sentences := File(base).sentences)), key=lambda n: len(sentences[n]))
    for kind in "pos", "lemma", "word", "attach", "insert_token", "split_token", "delete_token", "add_span":
        with suppress(Refused, IndexError):
            first = drawn(random, base, number, kind)
            token, column = random.randrange(len(sentences[number])), sentences[number].resolve("pos")
            column = column if sentences[number].has(column) else list(sentences[number].columns)[1]
            if name == "knp" and kind == "insert_token":  # KNP widens a span for it, which `File` does not expect.
                continue
            if first[2] == token and kind not in ("lemma", "word", "attach"):
                continue
            growth = {"insert_token": 1, "split_token": 1, "delete_token": -1}.get(kind, 0)
            second, later = ((number, SET, at, column, "X") for at in (token, token + growth * (token > first[2])))
            ours, theirs = edited(base, first), edited(base, second)
            either = [(edited(theirs, first), []), (edited(ours, later), [])]
            tried += 1
            assert merged(base, ours, theirs) in either, (first, second)
            assert merged(base, theirs, ours) in either, (first, second)
    assert tried


@pytest.mark.parametrize("name", [*ALL, "penn", "perseus"])
def test_any_edits_merge_into_a_sound_file_and_a_clean_merge_is_the_same_both_ways(merged, name):
    base, names = SAMPLES[name], itertools.count()

    def side(random):
        while True:
            file = File(base)
            with suppress(Refused):
                file.change(*random_run(random, file, names)[1:])
                return file.data

    for seed in range(4):
        ours, theirs = side(Random(f"{name}{seed}")), side(Random(f"{seed}{name}"))
        result, conflicts = merged(base, ours, theirs)
        assert flaws(result) <= flaws(ours) | flaws(theirs)
        if not conflicts and ours != theirs:
            other, conflicts = merged(base, theirs, ours)
            assert not conflicts
            assert sorted(s.words for s in File(other).sentences) == sorted(s.words for s in File(result).sentences)
            assert result not in (ours, theirs)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_tag_and_a_head_on_one_line_and_a_sentence_from_each_side(merged, variant):
    ours = conllu(A.replace("down/ADV/3", "down/ADP/3"), B, C, "d new/X/0")
    theirs = conllu(A.replace("down/ADV/3", "down/ADV/2"), B, C, "e other/X/0")
    both = conllu(A.replace("down/ADV/3", "down/ADP/2"), B, C, "d new/X/0", "e other/X/0")
    assert merged(*map(VARIANTS[variant], (BASE, ours, theirs))) == (VARIANTS[variant](both), [])


@pytest.mark.parametrize(
    ("ours", "theirs", "both"),
    [
        ([B, C], [A, C], [C]),
        ([A], [A, B], [A]),
        ([A, C], [A, B, "d new/X/0", C], [A, "d new/X/0", C]),
        ([A, B, C, "d new/X/0"], [B, C, "d new/X/0", "e more/X/0"], [B, C, "d new/X/0", "e more/X/0"]),
        (
            ["a the/DET/2 cat/NOUN/0", "a2 sat/VERB/0 down/ADV/1", B, C],
            ["a a/DET/2 cat/NOUN/3 sat/VERB/0 up/ADP/3", B, C],
            ["a a/DET/2 cat/NOUN/0", "a2 sat/VERB/0 up/ADP/1", B, C],
        ),
        (
            [A, "b dogs/NOUN/2 bark/VERB/0 birds/NOUN/4 sing/VERB/2"],
            [A, B, "c birds/PROPN/2 sing/VERB/0 well/ADV/2"],
            [A, "b dogs/NOUN/2 bark/VERB/0 birds/PROPN/4 sing/VERB/2 well/ADV/4"],
        ),
    ],
)
def test_sentences_that_are_added_removed_split_or_joined(merged, ours, theirs, both):
    assert merged(BASE, conllu(*ours), conllu(*theirs)) == (conllu(*both), [])
    assert merged(BASE, conllu(*theirs), conllu(*ours)) == (conllu(*both), [])


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ((0, SET, 3, "head", "2"), (0, SET, 3, "deprel", "advmod")),
        ((0, SET, 1, "Number", "Sing"), (0, SET, 1, "Case", "Nom")),
        ((0, SET, 0, "word", "a"), (0, SET, 3, "word", "up")),
        ((0, edits.insert_token, 0, "so"), (0, edits.set_enhanced, "4", "2", "obj")),
    ],
)
def test_what_restates_both_edits_follows_both(merged, first, second):
    assert merged(BASE, edited(BASE, first), edited(BASE, second)) == (edited(BASE, second, first), [])


@pytest.mark.parametrize(
    ("ours", "theirs", "cause"),
    [
        ("cat/PROPN/3", "cat/ADJ/3", "“cat”: upos is “PROPN” in ours and “ADJ” in theirs"),
        ("cat/NOUN/4", "cat/NOUN/3 down/ADV/2", "would make a cycle"),
    ],
)
def test_a_conflict_is_marked_and_all_else_is_merged(merged, ours, theirs, cause):
    def version(changes, other=B):
        words = {word.split("/")[0]: word for word in (*A.split(), *changes.split())}
        return conllu(" ".join(words.values()), other, C)

    other = B.replace("NOUN", "X")
    result, [conflict] = merged(BASE, version(ours), version(f"{theirs} the/PRON/2", other))
    assert (conflict.line, conflict.sentence) == (1, "a")
    assert cause in conflict.cause
    assert conflict.cause in result.decode()
    assert list(map(unmarked, File(result).sentences)) == File(version(f"{ours} the/PRON/2", other)).sentences


@pytest.mark.parametrize(
    ("ours", "theirs", "cause"),
    [
        ([A, B.replace("NOUN", "X"), C], [A, C], "theirs removes the sentence"),
        ([A, B, C, "d new/X/0"], [A, B, C, "d new/Y/0"], "upos is “X” in ours and “Y” in theirs"),
        ([A, "b dogs/NOUN/2 bark/VERB/0 birds/NOUN/4 sing/VERB/2"], [A, B, "d new/X/0", C], "between them"),
    ],
)
def test_conflicts_between_whole_sentences(merged, ours, theirs, cause):
    result, [conflict] = merged(BASE, conllu(*ours), conllu(*theirs))
    assert cause in conflict.cause
    assert list(map(unmarked, File(result).sentences)) == File(conllu(*ours)).sentences


@pytest.mark.parametrize("other", [(SET, 2, "pos", "X"), (edits.join_tokens, 2, 4)])
def test_a_conflict_of_tokens_costs_no_other_edit(merged, other):
    split, tag = (0, edits.split_token, 2, 1), (0, SET, 0, "pos", "PRON")
    for mine, yours in (split, (0, *other)), ((0, *other), split):
        result, conflicts = merged(BASE, edited(BASE, mine), edited(BASE, tag, yours))
        assert conflicts
        assert list(map(unmarked, File(result).sentences)) == File(edited(BASE, tag, mine)).sentences


@pytest.mark.parametrize("name", ["tiger", "folia", "a.tei"])
def test_both_sides_add_a_token_where_ids_are_drawn_at_random(merged, name):
    base, steps = SAMPLES[name], [(0, edits.insert_token, 2, "two"), (0, edits.split_token, 0, 1)]
    sides = [edited(base, step) for step in steps]
    result, conflicts = merged(base, *sides)
    assert (File(result).sentences[0].words, conflicts) == (File(edited(base, *steps)).sentences[0].words, [])
    assert set(re.findall(rb'id="(.*?)"', result)) == set(re.findall(rb'id="(.*?)"', b"".join(sides)))


@pytest.mark.parametrize("name", ["a.conllu", "a.cabocha", "a.tei", "knp"])
def test_what_went_with_a_disputed_token_stays_with_it(name):
    (first, *rest), tried = File(SAMPLES[name]).sentences, 0
    for token in range(len(first)):
        for remove, *where in (edits.delete_token, token), (edits.join_tokens, token, token + 2):
            with suppress(Refused, IndexError):
                ours, theirs = SET(first, token, "lemma", "mine"), remove(first, *where)
                result, conflicts = merging.merge(*([own, *rest] for own in (first, ours, theirs)))
                tried += bool(conflicts)
                if conflicts:
                    assert result[0].differences(ours) <= {"spans"}
                    assert sorted(result[0].spans) == sorted(ours.spans)
    assert tried


def test_a_sentence_that_ours_removes_is_kept_with_their_change(merged):
    theirs = conllu(A, B.replace("NOUN", "X"), C)
    result, [conflict] = merged(BASE, conllu(A, C), theirs)
    assert "ours removes the sentence" in conflict.cause
    assert conflict.cause in result.decode()
    assert list(map(unmarked, File(result).sentences)) == File(theirs).sentences


def test_a_second_root_is_a_conflict(merged):
    result, [conflict] = merged(conllu("a x/X/_ y/X/_"), conllu("a x/X/0 y/X/_"), conllu("a x/X/_ y/X/0"))
    assert "several roots" in conflict.cause
    assert File(result).sentences[0].heads == [-1, None]


def test_an_id_that_both_sides_have_taken(merged):
    result, conflicts = merged(BASE, conllu(A, "d new/X/0", B, C), conllu(A, B, C, "d other/X/0"))
    assert [own.sentence for own in conflicts] == ["d", "d"]
    assert len(File(result).sentences) == 5


def test_a_file_that_both_sides_have_added(merged):
    assert merged(b"", conllu(A, B), conllu(A, C)) == (BASE, [])


XML = """<?xml version="1.0"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
<teiHeader><fileDesc><titleStmt><title>Cats</title><author>A</author></titleStmt></fileDesc></teiHeader>
<text><body><u who="#a" n="1">
<s xml:id="s1"><w lemma='cat' pos="N">Cats</w> <w lemma="sit" pos="V">sit</w></s>
<s xml:id="s2"><w lemma="dog" pos="N">Dogs</w></s>
</u></body></text></TEI>
"""


def swapped(text, *pairs):
    for old, new in pairs:
        text = text.replace(old, new)
    return text.encode()


def test_markup_that_the_model_does_not_hold_is_merged_too(merged):
    ours = [("Cats</title", "Pets</title"), ("#a", "#b"), ("'cat'", "'Cat'"), ("sit</w>", "sit</w><!-- mine -->")]
    theirs = [(">A<", ">B<"), ('n="1"', 'n="2"'), ('"N">Cats', '"P">Cats'), ('"s1">', '"s1"><!-- yours -->')]
    assert merged(XML, swapped(XML, *ours), swapped(XML, *theirs)) == (swapped(XML, *ours, *theirs), [])


def test_a_conflict_in_a_header_keeps_ours_and_names_theirs(merged):
    ours, tag = (">A<", ">B<"), ('"V"', '"X"')
    result, [conflict] = merged(XML, swapped(XML, ours), swapped(XML, (">A<", ">C<"), tag))
    assert result == swapped(XML, ours, tag)
    assert str(conflict) == "line 3: outside the annotation, ours has “B” where theirs has “C”"


def test_markup_that_would_not_be_well_formed_is_a_conflict(merged):
    ours = swapped(XML, ('<s xml:id="s1">', '<a><s xml:id="s1">'), ("Dogs</w></s>", "Dogs</w></s></a>"))
    theirs = swapped(XML, ('<s xml:id="s2">', '<b><s xml:id="s2">'), ("</u>", "</u></b>"), ("<b><s", "</u><b><u><s"))
    result, conflicts = merged(XML, ours, theirs)
    assert conflicts
    assert [own.words for own in File(result).sentences] == [("Cats", "sit"), ("Dogs",)]


def test_a_new_link_follows_the_other_sides_renumbering(merged):
    base = ALL["c.cabocha"]
    first = (0, edits.insert_token, 0, "あの")
    theirs = base.replace(b"#! LINK same 1 0", b'#! LINK other 0 1 ""\n#! LINK same 1 0')
    result, conflicts = merged(base, edited(base, first), theirs)
    assert (File(result).sentences, conflicts) == (File(edited(theirs, first)).sentences, [])


def test_notes_are_merged_line_by_line(merged):
    base = "a\tnote\told\nb\tchecked\tyes\n"
    result = merged(base, "a\tnote\tnew\nb\tchecked\tyes\n", "a\tnote\told\nc\tchecked\tyes\n")
    assert (sorted(result[0].decode().splitlines()), result[1]) == (["a\tnote\tnew", "c\tchecked\tyes"], [])


@pytest.mark.parametrize(
    ("theirs", "message"), [(BASE.replace(b"\tbark\t_", b"\tbark"), "theirs, line 11"), (XML, "not versions of one")]
)
def test_bad_input_leaves_ours_alone(merged, tmp_path, theirs, message):
    with pytest.raises(CorpusError, match=message):
        merged(BASE, conllu(A, B), theirs)
    assert (tmp_path / "ours").read_bytes() == conllu(A, B)


@pytest.mark.parametrize("remover", [0, 1])
@pytest.mark.parametrize("heir", [B, B.replace("VERB", "X")])
@pytest.mark.parametrize("gone", [[], ["z too/X/0"]])
def test_a_first_sentence_that_is_kept_keeps_its_header_to_itself(merged, remover, heir, gone):
    header, changed = b"# newdoc id = d\n", A.replace("NOUN", "X")
    sides = [header + conllu(heir, C), header + conllu(changed, *gone, B, C)]
    result, [conflict] = merged(header + conllu(A, *gone, B, C), sides[remover], sides[1 - remover])
    assert "removes the sentence" in conflict.cause
    assert result.startswith(header) and result.count(header) == 1
    assert list(map(unmarked, File(result).sentences)) == File(header + conllu(changed, heir, C)).sentences


def test_both_sides_split_a_sentence_where_ids_are_numbers(merged, tmp_path):
    base, sides = conllu(*(f"{n}{own[1:]}" for n, own in enumerate((A, B, C), 1))), []
    for number in 0, 2:
        (path := tmp_path / f"{number}.conllu").write_bytes(base)
        with corpusgui.open(path) as corpus:
            corpus.split_sentence(number, 1)
            corpus.save()
        sides.append(path.read_bytes())
    result, conflicts = merged(base, *sides)
    assert (conflicts, [own.id for own in File(result).sentences]) == ([], ["1", "1b", "2", "3", "3b"])


HEADERS = [b"# newdoc id = d\n", b"# global.columns = ID\n# newdoc id = d\n# global.Entity = e\n# meta::genre = news\n"]
X, Y = "x new/X/0", "y other/X/0"


@pytest.mark.parametrize("header", HEADERS)
@pytest.mark.parametrize(
    ("ours", "theirs", "both"),
    [
        ([X, A, B, C], [Y, A, B, C], [X, Y, A, B, C]),
        ([X, A, B, C], [B, C], [X, B, C]),
        ([B, C], [A, X, B, C], [X, B, C]),
        ([B, C], [A, C], [C]),
        ([C], [B, C], [C]),
    ],
)
def test_a_header_stays_first_whichever_sentences_come_and_go(merged, header, ours, theirs, both):
    assert merged(header + BASE, header + conllu(*ours), header + conllu(*theirs)) == (header + conllu(*both), [])


def test_a_header_below_the_sentence_id_is_merged_with_its_sentence(merged):
    def late(data, name=b"d"):
        return data.replace(b"# text", b"# newdoc id = %s\n# text" % name, 1)

    changed = conllu(A.replace("NOUN", "X"), B, C)
    assert merged(late(BASE), late(changed), late(BASE, b"e")) == (late(changed, b"e"), [])
