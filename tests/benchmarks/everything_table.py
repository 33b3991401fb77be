"""Every feature, as the command line, the API and the window reach it. The rows of a group run in order.

A command has the fields of `Case`. A call gets the open corpus and the case. The window's steps are keys,
"text to type", >commands by their id, and calls that get a `User`. On the command line, a change includes saving it.
"""

from pathlib import Path
from typing import NamedTuple

import corpusgui as cg


class Case(NamedTuple):
    """A corpus in the working folder, and words that are frequent in it."""

    path: str
    verb: str
    noun: str
    other: str
    sentences: int


class Feature(NamedTuple):
    name: str
    command: str = ""
    call: object = None
    steps: tuple = ()


F = Feature
NOUNS, PAIRS, TREE = '[pos="NOUN"]', '[pos="NOUN"] [] [pos="VERB"]', "pattern { V [upos=VERB]; V -[obj]-> O }"


def search(query, mode="query"):
    return lambda u: u.search(query.format_map(u.case._asdict()), mode)


def export(command, name):
    return f">{command}", lambda u: u.export(name)


def panel(work):
    return lambda u: work(u.bench.results.currentWidget())


def counted_by(attributes):
    return panel(lambda own: (own.by.setCurrentText(attributes), own.recount()))


def middle(c):
    return next(number for number in range(len(c) // 2, len(c)) if len(c.sentence(number)) > 4)


OPENING = [
    F("index and open", "index {path}", lambda c, k: None, (lambda u: u.open(),)),
    F("reopen", "info {path}", lambda c, k: cg.open(k.path).close(), (">close", lambda u: u.open())),
]
EDITING = [
    F("go to a sentence", "", lambda c, k: c.sentence(middle(c)), (lambda u: u.go_to_middle(), "Alt+Right")),
    F("source of a sentence", "source {path} @2", lambda c, k: c.source(middle(c)), ("F12", "Ctrl+F4")),
    F("list a lemma's values", steps=(lambda u: u.go_to_middle(), "Alt+L", '"z"')),
    F(
        "correct a lemma",
        call=lambda c, k: c.edit(middle(c), cg.edits.set_attribute, 0, "lemma", "zq"),
        steps=('"q"', "Return"),
    ),
    F("attach a word", steps=(lambda u: u.go_to_middle(), "Alt+R")),
    F(
        "split a sentence",
        "",
        lambda c, k: c.split_sentence(middle(c), 1),
        (lambda u: u.go_to_middle(), "Ctrl+Shift+K"),
    ),
    F("undo that", "", lambda c, k: c.undo(), ("Ctrl+Z",)),
    F("mark as checked", "", lambda c, k: c.set_checked([middle(c)]), ("Alt+C",)),
    F("save", "", lambda c, k: c.save(), ("Ctrl+S",)),
    F(
        "batch: a noun's lemma",
        "replace {path} '[lemma=\"{noun}\"]' lemma=zz",
        lambda c, k: c.replace(f'[lemma="{k.noun}"]', {"lemma": "zz"}),
        (search('[lemma="{noun}"]'), lambda u: u.batch("lemma", "zz"), panel(lambda own: own.apply.click())),
    ),
    F("history: the first page", "history {path}", lambda c, k: c.versions(c.history()[0], 200), ("Ctrl+H",)),
    F(
        "history: every value",
        "history {path} --diff",
        lambda c, k: [v.differences for v in c.versions(c.history()[0])],
    ),
    F("unsaved: the first page", "", lambda c, k: c.unsaved_versions(200), (">unsaved",)),
    F("undo the batch", "undo {path}", lambda c, k: c.undo(), ("Ctrl+Z", "Ctrl+F4")),
    F("look for outside changes", "", lambda c, k: c.refresh(), ("F5",)),
    F("checks", "check {path}", lambda c, k: list(c.check()), ("F7",)),
]
SEARCHING = [
    F("search: every token", "search {path} [] --count", lambda c, k: c.search("[]")[0], (search("[]"),)),
    F("search: CQL", f"search {{path}} '{PAIRS}' --count", lambda c, k: len(c.search(PAIRS)), (search(PAIRS),)),
    F(
        "search: tree",
        "search {path} 'pattern {{ V [upos=VERB]; V -[obj]-> O }}' --count",
        lambda c, k: len(c.search(TREE)),
        (lambda u: u.search(TREE),),
    ),
    F(
        "search: text, the first",
        "search {path} {noun} --text --count",
        lambda c, k: len(c.search(k.noun, text=True)),
        (search("{noun}", "text"),),
    ),
    F(
        "search: text",
        "search {path} {other} --text --count",
        lambda c, k: len(c.search(k.other, text=True)),
        (search("{other}", "text"),),
    ),
    F(
        "search: documents, the first",
        "documents {path} {noun}",
        lambda c, k: c.search_documents(k.noun)[0],
        (search("{noun}", "documents"),),
    ),
    F(
        "search: documents",
        "documents {path} {other}",
        lambda c, k: c.search_documents(k.other)[0],
        (search("{other}", "documents"),),
    ),
    F("word boxes, tree builder", steps=("Ctrl+2", "Ctrl+3", "Ctrl+4")),
    F("complete a query", steps=("Ctrl+F", '"[lemma="', "Escape")),
    F("others like this", steps=(lambda u: u.go_to_middle(), "Ctrl+D")),
    F(
        "sort the nouns",
        "",
        lambda c, k: c.search(NOUNS).sort("R1", "R2"),
        (search(NOUNS), lambda u: u.sort()),
    ),
    F("scroll and step in them", steps=(lambda u: u.scroll(), "F3", "F3")),
    F(
        "group them",
        f"search {{path}} '{NOUNS}' --group R1.lemma",
        lambda c, k: c.search(NOUNS).groups("R1.lemma")[0],
        (lambda u: u.bench.concordance.group_asked.emit("R1.lemma"),),
    ),
    F(
        "export a concordance",
        f"search {{path}} '{PAIRS}' --sort R1,R2 --format csv",
        lambda c, k: c.search(PAIRS).sort("R1", "R2").export("hits.csv"),
        (search(PAIRS), *export("export_hits", "hits.csv")),
    ),
    F("the four layouts", steps=("Ctrl+7", "Ctrl+8", "Ctrl+9", "Ctrl+6")),
    F(
        "export a drawing",
        "draw {path} @2 tree.svg",
        lambda c, k: cg.draw(c, 1, "tree.svg"),
        export("export_drawing", "tree.svg"),
    ),
    F("palette", steps=("Ctrl+P", '"word"', "Escape")),
    F("manual", steps=(">manual", lambda u: u.close_others())),
    F("new subcorpus", steps=(">subcorpus", "Escape")),
    F("lexicon", "lexicon {path}", lambda c, k: len(c.lexicon.entries()), (">lexicon",)),
]
HITS = '[lemma="{verb}"]'
COUNTING = [
    F("word list", "frequencies {path} --limit 50", lambda c, k: cg.stats.frequencies(c)[0], (">word_list",)),
    F(
        "word list by lemma and tag",
        "frequencies {path} --by lemma,pos --limit 50",
        lambda c, k: cg.stats.frequencies(c, "lemma,pos")[0],
        (counted_by("lemma,pos"),),
    ),
    F(
        "trigrams",
        "frequencies {path} --ngrams 3 --limit 50",
        lambda c, k: cg.stats.frequencies(c, n=3)[0],
        (counted_by("word"), panel(lambda own: own.length.setValue(3)), panel(lambda own: own.length.setValue(1))),
    ),
    F("slots", f"slots {{path}} '{PAIRS}' --limit 50", lambda c, k: cg.stats.slots(c, PAIRS)[0], (">slots",)),
    F(
        "keywords",
        "keywords {path} {part} --limit 50",
        lambda c, k: cg.stats.keywords(c, "word", c.search(PAIRS))[0],
        (">keywords",),
    ),
    F(
        "collocations",
        f"collocations {{path}} '{HITS}' --limit 50",
        lambda c, k: cg.stats.collocations(c, HITS.format(verb=k.verb)),
        (search(HITS), ">collocations"),
    ),
    F(
        "word sketch",
        "sketch {path} {verb}",
        lambda c, k: cg.stats.sketch(c, k.verb),
        (lambda u: u.bench.concordance.step(1), ">sketch"),
    ),
    F("case frames", "frames {path} {verb}", lambda c, k: cg.stats.frames(c, k.verb), (">frames",)),
    F("similar words", "similar {path} {verb}", lambda c, k: cg.stats.similar(c, k.verb), (">similar_words",)),
    F(
        "charts",
        f"distribution {{path}} '{NOUNS}' --by file",
        lambda c, k: cg.stats.spread(c, NOUNS),
        (">spread", ">distribution"),
    ),
    F("overview", "overview {path}", lambda c, k: cg.stats.overview(c), (">overview",)),
    F(
        "frequent patterns",
        "patterns {path} --by pos --max-length 4 --max-gap 0 --min-support {support}",
        lambda c, k: cg.patterns(c, "pos", min_support=max(k.sentences // 50, 2), max_length=4, max_gap=0),
        (">patterns",),
    ),
    F(
        "grow a list",
        "grow {path} {noun} {other} --by lemma",
        lambda c, k: cg.grow(c, [k.noun, k.other], "lemma").candidates,
        (">grow", lambda u: u.grow()),
    ),
    F("suffix paradigms", "paradigms {path}", lambda c, k: cg.learn_paradigms(c), (">paradigms",)),
]
WHOLE_CORPUS = [
    *(
        F(
            f"export as {to}",
            f"export {{path}} out.{to}",
            lambda c, k, to=to: c.export(f"out.{to}"),
            export("export", f"out.{to}"),
        )
        for to in ("xml", "tei", "conllu")
    ),
    F("validate XML", "validate out.xml", lambda c, k: cg.validate("out.xml")),
    F("propose a mapping", "map out.xml", lambda c, k: cg.propose_mapping("out.xml")),
    F(
        "compare",
        "compare {path} out.conllu",
        lambda c, k: cg.compare(c, "out.conllu").scores,
        (lambda u: u.compare("out.conllu"),),
    ),
    F(
        "merge",
        "merge out.conllu ours.conllu theirs.conllu",
        lambda c, k: cg.merge("out.conllu", "ours.conllu", "theirs.conllu"),
    ),
    F("likely errors", "suspects {path} --top 100", lambda c, k: list(cg.suspects(c, top=100)), (">review",)),
]
LEARNING = [
    F(
        "learn a tagger",
        "learn {path} pos tags.model --held-out 10",
        lambda c, k: cg.train(c, "pos", held_out=10)[0].save("tags.model"),
        (">learn", lambda u: u.train("pos")),
    ),
    F(
        "pre-annotate",
        "predict {path} tags.model",
        lambda c, k: list(cg.suggest(c, cg.load_model("tags.model"))),
        (panel(lambda own: own.suggest.click()),),
    ),
    F(
        "learn parsing rules",
        "rules learn {path} own.rules --layer dependencies",
        lambda c, k: cg.rules.write_grammar(cg.rules.learn(c, "dependencies"), "own.rules"),
        (">rules", panel(lambda own: own.learn("dependencies", Path("own.rules").resolve()))),
    ),
    F("score them", "rules score own.rules {path}", lambda c, k: cg.rules.score(cg.rules.read_grammar("own.rules"), c)),
]


def translated(c, k):
    with cg.Parallel("train.ja", "train.en") as parallel:
        return cg.Translator(cg.Aligner(parallel)).translate("私 は 学生 で す 。")


TEXTS = [
    F(
        "analyse with MeCab",
        "analyse train.ja made.conllu --with mecab-ipadic",
        lambda c, k: cg.analyse("train.ja", "made.conllu", "mecab-ipadic"),
    ),
    F(
        "align and translate",
        "translate --examples train.ja train.en",
        translated,
        (lambda u: u.pair(), ">translate", '"彼"', "Return"),
    ),
]

# For each group: its rows, its kind of corpus, and by how much its sizes are divided so that a run stays short.
GROUPS = {
    "daily": ([*OPENING, *SEARCHING, *COUNTING, *EDITING], "conllu", 1),
    "whole": (WHOLE_CORPUS, "conllu", 10),
    "learning": (LEARNING, "conllu", 40),
    "tei": ([*OPENING, *EDITING], "tei", 10),
    "knp": ([*OPENING, *EDITING], "knp", 10),
    "texts": (TEXTS, "parallel", 20),
}
