"""Runs each tool in the current folder, and leaves its output in files. With an argument, every message is garbled."""

import shlex
import shutil
import sys
from contextlib import redirect_stdout
from pathlib import Path

from corpusgui.base import language

MARK = "⟦"
WRITERS = (
    "tei",
    "tiger",
    "knp",
    "cabocha",
    "juman",
    "conllx",
    "conllu",
    "brackets",
    "vertical",
    "mecab",
    "chasen",
    "iob",
)
COMMANDS = """
search sample '[pos="ADJ"] [pos="NOUN"]' --sort R1 --format json
search sample 'pattern { V -[obj]-> O }' --show O.lemma,doc_name
search sample 'を.*た' --text --regex
documents sample 'cat AND "cold water"'
replace sample '"small"' lemma=little feats.Degree=Pos misc.Seen=Yes
replace sample 'pattern { A [lemma=walk]; A -[obl]-> N; N -[case]-> B }' B.head=A B.deprel=compound:prt
replace sample '"garden" "wall"' --join
replace sample '"毎朝"' --split 1
undo sample
info sample --json
map sample/english.xml
lexicon sample --by lemma,pos
frequencies sample --by pos --ngrams 2 --across doc_file
slots sample '[pos="DET"] [pos="ADJ"]* [pos="NOUN"]' --by lemma
keywords sample english.xml --by pos
collocations sample '[lemma="cat"]' --by lemma --arcs
sketch sample cat
frames sample eat
similar sample cat
distribution sample '[pos="VERB"]' --by file
overview sample --of checked
patterns sample --by pos --min-support 4 --trees --relations --queries
grow sample cat dog --by lemma
learn sample chunks chunks.model --held-out 0 --in english.xml
uncertain sample chunks.model
features sample pos features.svm --to libsvm
rules learn toy.ptb toy.rules --layer phrases
rules apply toy.rules toy.ptb parsed.xml
paradigms words.txt
segment words.txt
compare sample/english.xml original/english.xml --format json
compare sample/english.xml original/english.xml --differences
align a.ja a.en --project
"""


def main():
    language.install(f"{MARK}{{}}⟧".format if sys.argv[1:] else None)
    import corpusgui
    from corpusgui import stats
    from corpusgui.cli.main import main as run
    from corpusgui.corpus import review
    from corpusgui.corpus.sample import sample_folder
    from tests.assist import toy_treebank

    for name in "sample", "original":
        shutil.copytree(sample_folder(), name)
    Path("toy.ptb").write_text(toy_treebank.brackets(toy_treebank.trees(60)))
    Path("words.txt").write_text(" ".join(a + b for a in ("walk", "talk", "jump") for b in ("", "s", "ed", "ing")))
    Path("a.ja").write_text("猫 が 3 匹 いる 。\n犬 が 5 月 に 来 た 。\n", "utf-8")
    Path("a.en").write_text("there are three cats .\nthe dog came in may .\n")
    lines = COMMANDS.strip().splitlines()
    for name in WRITERS:
        source = "japanese" if name in ("knp", "cabocha", "juman", "mecab", "chasen") else "english"
        lines += [
            f"export sample/{source}.xml out.{name} --to {name}",
            f"replace out.{name} '\"猫|cat\"' word=tiger",
            f"export out.{name} {name}.xml",
        ]
    for number, line in enumerate(lines):
        with open(f"{number}.out", "w", encoding="utf-8") as out, redirect_stdout(out):
            assert run(shlex.split(line)) == 0, line
    with corpusgui.open("out.conllu") as corpus:
        corpus.split_sentence(0, 3)
        corpus.delete_sentence(2)
        corpus.set_note(0, "Split here")
        corpus.set_checked(1)
        corpus.set_document_metadata(0, "id", "renamed")
        corpus.save()
        corpus.search('"the"').export("hits.html")
        stats.frequencies(corpus, "pos").hits(0, 1).export("rows.html")
    with corpusgui.open("sample") as corpus:
        changed = [list(review.differences(corpus.versions(entry))) for entry in corpus.history()]
        found = corpusgui.suspects(corpus, ["pos", "head"], top=5)
        corpusgui.ReviewQueue(corpus, found).dismiss(range(len(found)))
        Path("found.out").write_text(repr((changed, [own[:6] for own in found])), "utf-8")


if __name__ == "__main__":
    main()
