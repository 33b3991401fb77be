import os
import random
import unicodedata
from itertools import product

import numpy as np
import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

import corpusgui
from corpusgui.base.errors import Cancelled, QueryError
from corpusgui.base.progress import Progress
from corpusgui.index import suffixes
from corpusgui.model import edits
from corpusgui.model.text import written_words
from corpusgui.query import matches, patterns, rawtext_scan
from corpusgui.query.hits import Hits
from corpusgui.query.rawtext import TextOptions, search

REGEX = TextOptions(regex=True)
FOLDS = [TextOptions(False, *folds) for folds in product([False, True], repeat=3)]


def conllu(*sentences):
    """Each sentence is its text and its words."""
    return "".join(
        f"# text = {text}\n" + "".join(f"{n}\t{word}" + "\t_" * 8 + "\n" for n, word in enumerate(words, 1)) + "\n"
        for text, words in sentences
    )


def spaced(*texts):
    return conllu(*((text, text.split()) for text in texts))


def rows(query, index, options=FOLDS[0]):
    """For each match: its sentence, its characters and its tokens."""
    spans = search(query, index, options, Progress())
    runs = [spans.run(start, min(start + 2, spans.size)) for start in range(0, min(spans.size, 8), 2)]
    found = spans.whole()
    assert spans.size == found.size
    assert [row for run in runs for row in described(run)] == described(found)[:8]
    return described(found)


def described(found):
    assert found.is_text and found.matches.marks.dtype == np.int32
    numbers, tokens = found.sentences()
    columns = numbers, *found.matches.marks.T, tokens, tokens + found.matches.sizes
    return list(zip(*(column.tolist() for column in columns), strict=True))


def keys(query, index, options=FOLDS[0]):
    texts = index.texts(np.arange(index.sentences))
    return [texts[number][start:end] for number, start, end, *_ in rows(query, index, options)]


def folded(text, options):
    """The text with width and kana folded, and where each of its characters was."""
    result, places = "", []
    for place, character in enumerate(text):
        if options.fold_width and unicodedata.east_asian_width(character) in "FH":
            character = unicodedata.normalize("NFKC", character)[0]
        if options.fold_kana and "HIRAGANA LETTER" in unicodedata.name(character, ""):
            character = unicodedata.lookup(unicodedata.name(character).replace("HIRAGANA", "KATAKANA"))
        whole = unicodedata.normalize("NFC", result[-1:] + character)
        if options.fold_width and result and character in "\u3099\u309a" and len(whole) == 1:
            result = result[:-1] + whole
        else:
            result += character
            places.append(place)
    return result, [*places, len(text)]


def expected(source, texts, options):
    """The sentence and characters of each match of an expression that is already folded."""
    pattern = regex.compile(source, regex.IGNORECASE | regex.FULLCASE if options.fold_case else 0)
    return [
        (number, places[match.start()], places[match.end()])
        for number, (text, places) in enumerate(folded(text, options) for text in texts)
        for match in pattern.finditer(text)
        if match[0]
    ]


LETTERS = st.sampled_from([*"aaabbAsSß1.ａＡかカｶがガﾞ😀𠮷", "ｶﾞ", "ss"])
WORDS = st.lists(LETTERS, min_size=1, max_size=3).map("".join)
SENTENCES = st.lists(
    st.lists(st.tuples(WORDS, st.sampled_from(["", " "])), min_size=1, max_size=6), min_size=1, max_size=4
)
ATOMS = st.sampled_from([*"aabbsß カ😀.", r"\w", r"\W", r"\s", r"\S", r"\d", "[ab]", "[^a]", r"[\s1]", r"\x61", r"\n"])
EDGES = st.sampled_from(["^", "$", r"\b", r"\B", r"\A", r"\Z", "(?=a)", r"(?<!\s)", r"(?<=\W)"])
REPEATS = st.sampled_from(["", "", "", "", "", "+", "+", "*", "?", "?", "{2}", "{1,2}", "{2,}", "+?", "*+", "??"])
EXPRESSIONS = st.recursive(
    st.lists(st.one_of(*[st.tuples(ATOMS, REPEATS).map("".join)] * 2, EDGES), min_size=1, max_size=3).map("".join),
    lambda inner: st.one_of(
        st.tuples(inner, inner).map("".join),
        st.tuples(inner, inner).map("|".join),
        st.tuples(inner, REPEATS).map(lambda parts: "({}){}".format(*parts)),
    ),
    max_leaves=4,
)


def check(index_of, sentences, query, source, options):
    texts = ["".join(map("".join, sentence)).strip() for sentence in sentences]
    index = index_of(conllu(*zip(texts, ([word for word, _ in own] for own in sentences), strict=True)), split=True)
    wanted = expected(source, texts, options)
    try:
        found = rows(query, index, options)
    except QueryError as error:
        assert "nothing to find" in str(error)
        found = []
    assert [row[:3] for row in found] == wanted
    for number, start, end, first, last in found:
        owners = [
            own for n, (word, space) in enumerate(sentences[number]) for own in [n] * len(word) + [None] * len(space)
        ]
        tokens = [own for own in owners[start:end] if own is not None] or [owners[start - 1]]
        assert (first, last) == (tokens[0], tokens[-1] + 1)


@settings(max_examples=120)
@given(SENTENCES, st.lists(st.one_of(LETTERS, st.just(" ")), min_size=1, max_size=3), st.sampled_from(FOLDS))
def test_literals_agree_with_the_oracle(index_of, sentences, letters, options):
    literal = "".join(letters)
    source = regex.escape(folded(literal, options)[0])
    sentences = [*sentences, [("a" + literal.replace(" ", "") * 3, "")]]
    check(index_of, sentences, literal, source, options)
    check(index_of, sentences, regex.escape(literal), source, options._replace(regex=True))


@settings(max_examples=250)
@given(SENTENCES, EXPRESSIONS, st.sampled_from(FOLDS))
def test_expressions_agree_with_the_oracle(index_of, sentences, source, options):
    check(index_of, sentences, source, source, options._replace(regex=True))


def test_back_references_agree_with_the_oracle(index_of):
    rng = random.Random(2)
    texts = ["".join(rng.choices(["a", "a", "b", "ab", "A", "a b"], k=rng.randint(1, 12))) for _ in range(60)]
    bodies = [".", "..", "a", r"\w+", ".{1,3}", "a?", "b*", "a|ab", r"\b\w", "(?:a|b)b", "(b)?a", ""]
    groups = ["({})"] * 4 + ["(?P<x>{})", "({})?", "({})+", "(?=({}))"]
    references = [r"\1"] * 3 + [r"\1+", r"\1{2,}", r"\1?", r"\1*", r"\1{1,2}", r"\2", r"\g<1>", "(?P=x)", r"(\1)"]
    for index, own in (index_of(spaced(*texts)), texts), (index_of(spaced("b" + "a" * 450)), ["b" + "a" * 450]):
        for _ in range(400 if own is texts else 25):
            parts = [rng.choice(groups).format(rng.choice(bodies)) for _ in range(rng.randint(1, 2))]
            ends = [rng.choice(["", "", " ", "b", "a+"]), rng.choice(references), rng.choice(["", "", r"\b", "$", "a"])]
            source, options = "".join([*parts, *ends]), REGEX._replace(fold_case=rng.random() < 0.1)
            if (own is texts or source.count("+") < 2) and is_valid(source):
                assert [row[:3] for row in rows(source, index, options)] == expected(source, own, options), source


def is_valid(source):
    try:
        return bool(regex.compile(source))
    except regex.error:
        return False


def test_repeats_that_give_characters_back_agree_with_the_oracle(index_of):
    rng = random.Random(1)
    texts = ["".join(rng.choices(["a", "a", "b", "c", "a b"], k=rng.randint(1, 12))) for _ in range(60)]
    index = index_of(spaced(*texts))
    atoms, repeats = ["a", "b", ".", "[ab]", r"\w"], ["", "", "?", "{1,3}", "{0,2}", "{2,4}", "+"]
    for _ in range(400):
        steps = [rng.choice(atoms) + rng.choice(repeats) for _ in range(rng.randint(2, 4))]
        source = "".join(steps) + rng.choice(["", "", "$", r"\b", r"\B", "|ab"])
        assert [row[:3] for row in rows(source, index, REGEX)] == expected(source, texts, REGEX), source


@pytest.mark.parametrize(
    ("query", "folds", "found"),
    [
        ("STRASSE", "case", ["Straße"]),
        ("stra.e", "case", ["Straße"]),
        ("ガス", "width", ["ｶﾞｽ", "ガス"]),
        ("ｶﾞｽ", "width kana", ["ｶﾞｽ", "がす", "ガス"]),
        ("がす", "kana", ["がす", "ガス"]),
        ("カ", "width", []),
        ("[ぁ-ん]+", "kana", ["がす", "ガス"]),
        (r"\p{Hiragana}{2}", "kana width", ["ｶﾞｽ", "がす", "ガス"]),
        ("[ｦ-ﾟ]{2}", "width", ["ｶﾞｽ", "ガス"]),
        (r"[^が\s]す", "kana", []),
        ("（ａ＋）", "width", ["(a+)"]),
        (r"(?P<ｘ>[Ａ])\W", "width case", ["a+"]),
        (r"\S\D$", "case", ["+)"]),
        ("(?x) が す", "kana", ["がす", "ガス"]),
        (r"(?V1)[\p{Hiragana}--[す]]", "kana", ["が", "ガ"]),
        ("(?i)STRA", "", ["Stra"]),
        ("(?:Strabe){s<=1}", "", ["Straße"]),
    ],
)
def test_folding_leaves_syntax_alone(index_of, query, folds, found):
    options = TextOptions(True, *(name in folds for name in ("case", "width", "kana")))
    assert keys(query, index_of(spaced("😀 Straße ｶﾞｽ がす ガス (a+)")), options) == found


@pytest.mark.parametrize("query", [r"b\sc", "b[^x]c", "(?s)b.c", r"b\nc", r"b\Rc", r"b\012c", r"b(?=\W+c)", "b\nc"])
def test_no_match_crosses_sentences(index_of, query):
    assert rows(query, index_of(spaced("a b", "c d")), REGEX) == []


def test_long_runs_and_overlaps(index_of):
    index = index_of(spaced("x" + "a" * 701))
    assert len(rows("aa", index)) == 350
    assert list(map(len, keys("a{1,300}", index, REGEX))) == [300, 300, 101]
    assert list(map(len, keys("xa+", index, REGEX))) == [702]


def test_blocks_batches_and_a_wide_alphabet(index_of, monkeypatch):
    monkeypatch.setattr(suffixes, "BLOCK_POSITIONS", 500)
    monkeypatch.setattr(suffixes, "_BATCH_POSITIONS", 70)
    monkeypatch.setattr(rawtext_scan, "_BATCH", 100)
    points = np.random.RandomState(1).randint(0x4E00, 0x5100, (300, 6))
    texts = ["".join(chr(point) + " ab"[: point % 4] for point in own).strip() for own in points]
    index = index_of(spaced(*texts))
    for source in "ab", texts[7][:4], r"\p{Han}{2}", r"\w+b\b", r"(\w) a.*\1", r"[一-丏].*?a":
        assert [row[:3] for row in rows(source, index, REGEX)] == expected(source, texts, REGEX) != []


@pytest.mark.parametrize(
    ("text", "words", "query", "tokens"),
    [
        ("Vengo del mar.", "Vengo de el mar .", "del", (1, 3)),
        ("Vengo del mar.", "Vengo de el mar .", "l m", (1, 4)),
        ("Vengo del mar.", "Vengo de el mar .", "ar", (3, 4)),
        ("Dámelo al alba", "Da me lo a el alba", "al ", (3, 5)),
        ("Sie geht zum", "Sie geht zu dem", "zu", (2, 4)),
        ("one two", "one lost two", "two", (2, 3)),
        ("one extra two", "one two", "two", (1, 2)),
        ("one teh two", "one the two", "eh", (1, 2)),
        ("猫がいる", "猫 は いる", "いる", (2, 3)),
        ("猫\u3000犬", "猫 \u3000 犬", "\u3000", (1, 2)),
        ("a\u00a0b", "a b", "b", (1, 2)),
    ],
)
def test_tokens_of_a_text_that_disagrees(index_of, text, words, query, tokens):
    index = index_of(conllu(("x", ["x"]), (text, words.split(" ")), ("x", ["x"])))
    assert [row[3:] for row in rows(query, index)] == [tokens]


def test_white_space_takes_the_nearest_token(index_of):
    index = index_of(conllu(("\u3000a  b\u3000", ["a", "b"])))
    assert [row[3:] for row in rows(r"\s", index, REGEX)] == [(0, 1), (0, 1), (1, 2), (1, 2)]


@settings(max_examples=50)
@given(st.lists(st.tuples(st.text("ab .\u3000", min_size=1), st.lists(st.text("ab.\u3000", min_size=1), min_size=1))))
def test_tokens_never_leave_the_sentence(index_of, sentences):
    sentences = [("a", ["b"]), *sentences]
    index = index_of(conllu(*sentences))
    found = rows(".", index, REGEX)
    assert len(found) == sum(map(len, index.texts(np.arange(len(sentences)))))
    assert all(0 <= first < last <= len(sentences[number][1]) for number, _, _, first, last in found)


@pytest.mark.parametrize(
    ("query", "words", "place"),
    [("", "Type some text", 0), (r"^\b(?=a)", "nothing to find", 0), ("ab)c", "not a regular expression", 2)],
)
def test_mistakes(index_of, query, words, place):
    with pytest.raises(QueryError, match=words) as caught:
        rows(query, index_of(spaced("a")), REGEX)
    assert caught.value.start == place


def test_a_runaway_expression_is_stopped(index_of, monkeypatch):
    monkeypatch.setattr(patterns, "SECONDS_A_VALUE", 0.02)
    with pytest.raises(QueryError, match="takes too long"):
        rows(r"(a|aa|a\w)+\1$", index_of(spaced("a" * 3000 + "!")), REGEX)


def test_too_many_matches_are_refused(index_of, monkeypatch):
    monkeypatch.setattr(matches, "MAX_NUMBERS", 8)
    with pytest.raises(QueryError, match="too many"):
        rows("a", index_of(spaced("a a a")))


def test_building_reports_and_can_be_cancelled(index_of, monkeypatch):
    monkeypatch.setattr(suffixes, "_BATCH_POSITIONS", 2)
    index, steps = index_of(spaced("a b", "b c")), []
    progress = Progress(lambda step, share: (steps.append(step), progress.cancel()))
    with pytest.raises(Cancelled):
        search("b", index, TextOptions(), progress)
    assert steps == ["Indexing the text"]
    assert keys("b", index) == ["b", "b"]


@pytest.fixture
def path(tmp_path):
    (tmp_path / "corpus.conllu").write_text(spaced(*["the cat sat", "a dog ran"] * 1000))
    return tmp_path / "corpus.conllu"


def test_edits_are_seen_and_saving_keeps_the_suffixes(path, home, monkeypatch):
    with corpusgui.open(path) as corpus:
        assert len(rows("e cat", corpus.view.index)) == 1000
        [built] = home.rglob("*.suffixes")
        corpus.edit(0, edits.set_attribute, 1, "word", "cow")
        corpus.edit(1, edits.set_attribute, 0, "word", "one cat")
        hits = Hits("e cat", corpus.numbering, search("e cat", corpus.view.index, TextOptions(), Progress()))
        assert len(hits) == 1000
        assert [(hit.number, hit.left, hit.right) for hit in hits[:2]] == [(1, "on", " dog ran"), (2, "th", " sat")]
        corpus.save()
        assert built.exists()
        assert keys("c.w", corpus.view.index, REGEX) == ["cow"]
    with monkeypatch.context() as patched, corpusgui.open(path) as corpus:
        patched.setattr(suffixes, "_block", None)
        assert keys("cow", corpus.view.index) == ["cow"]
    path.write_text(spaced("all new"))
    with corpusgui.open(path):
        assert not built.exists()


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:999], lambda data: bytes(9999) + data[9999:]])
def test_damaged_suffixes_are_built_again(path, home, damage):
    with corpusgui.open(path) as corpus:
        found = rows("cat", corpus.view.index)
        [built] = home.rglob("*.suffixes")
        whole, later = built.read_bytes(), built.stat().st_mtime + 5
        built.write_bytes(damage(whole))
        os.utime(built, (later, later))
        assert rows("cat", corpus.view.index) == found
    assert built.read_bytes() == whole
    built.write_bytes(damage(whole))
    os.utime(built, (later, later))
    with corpusgui.open(path) as corpus:
        assert rows("cat", corpus.view.index) == found


def test_searching_goes_on_when_nothing_can_be_written(path, monkeypatch):
    def full(*arguments):
        raise OSError("No space left on device")

    with corpusgui.open(path) as corpus:
        monkeypatch.setattr(suffixes.arrays, "write", full)
        assert len(rows("cat", corpus.view.index)) == 1000


@pytest.mark.parametrize(
    ("name", "sources"),
    [
        ("japanese/GSD-CaboCha", ["ている", "[ァ-ヶー]+", "を.{1,5}スル"]),
        ("xml/TEI-ParlaMint", ["de", r"\w+en\b", "a, "]),
    ],
)
def test_outside_corpora(corpora, name, sources):
    with corpusgui.open(corpora / name) as corpus:
        sentences = list(corpus.sentences())
        texts = corpus.view.index.texts(np.arange(len(sentences)))
        for source, options in zip(sources, [REGEX, REGEX, TextOptions(True, True, True, True)], strict=True):
            found = rows(source, corpus.view.index, options)
            assert [row[:3] for row in found] == expected(folded(source, options)[0], texts, options) != []
            for number, start, end, first, last in found:
                words = "".join(w for a, b, w in written_words(sentences[number]) if a < last and b > first)
                assert "".join(texts[number][start:end].split()) in "".join(words.split())


def test_every_written_word_of_hebrew_selects_exactly_its_tokens(corpora):
    with corpusgui.open(corpora / "conllu/Hebrew-HTB") as corpus:
        hits = corpus.search(r"(?<=^| )[א-ת]+(?= )", text=True, regex=True)
        written = [{own[:2]: own[2] for own in written_words(sentence)} for sentence in corpus.sentences()]
        assert len(hits) > 5000
        assert [hit for hit in hits if written[hit.number].get((hit.start, hit.end)) != hit.key] == []
