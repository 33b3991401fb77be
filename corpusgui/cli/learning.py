"""Models learned from the corpus on the command line."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from corpusgui.base.errors import CorpusError
from corpusgui.base.files import check_place
from corpusgui.base.wording import count, some
from corpusgui.cli.arguments import Commands, add_scope
from corpusgui.cli.printing import print_rows
from corpusgui.cli.support import opened, say, scope_of, shown_progress, then_saved
from corpusgui.cli.tabling import add_table_command, print_table

if TYPE_CHECKING:
    from corpusgui.assist.learning import Evaluation
    from corpusgui.corpus.corpus import Corpus

_MODEL = "a file that corpusgui learn wrote"


def declare(commands: Commands) -> None:
    command = add_table_command(commands, "learn", run_learn, "train a model, and score it on held-out sentences")
    _add_lesson(command)
    add = command.add_argument
    add("model", metavar="MODEL", help="the file to write")
    add("--learner", choices=("crf", "maxent", "svm"), type=str.lower, default="crf", help="default: crf")
    help = "of the sentences, for a first model that is only scored; default: 10"
    add("--held-out", type=float, default=10, metavar="PERCENT", help=help)
    _add_show(command)

    command = add_table_command(commands, "evaluate", run_evaluate, "score a model against the annotation")
    command.add_argument("model", metavar="MODEL", help=_MODEL)
    _add_sentences(command)
    _add_show(command)

    command = commands.add("predict", run_predict, "list what a model would change in unchecked sentences", table=True)
    add = command.add_argument
    add("model", metavar="MODEL", help=_MODEL)
    help = "the least score, from 0 to 1; default: 0.5 for chunks and spans, else 0"
    add("--confidence", type=float, metavar="P", help=help)
    add("--accept", action="store_true", help="make these changes, and save; corpusgui undo takes them back")
    add_scope(command)

    command = add_table_command(
        commands, "uncertain", run_uncertain, "order the unchecked sentences by a model's doubt"
    )
    command.add_argument("model", metavar="MODEL", help=_MODEL)
    add_scope(command)

    command = commands.add("features", run_features, "write the learners' features for CRF++, YamCha or libsvm")
    _add_lesson(command)
    add = command.add_argument
    add("out", metavar="OUT", help="the data file; what explains it is written beside it")
    add("--to", choices=("crf++", "yamcha", "libsvm"), type=str.lower, default="crf++", help="default: crf++")
    add("--like", metavar="FILE", help="for libsvm: keep the numbers of this earlier export")


def _add_sentences(command: ArgumentParser) -> None:
    command.add_argument("--checked", action="store_true", help="only the sentences that are marked as checked")
    add_scope(command)


def _add_lesson(command: ArgumentParser) -> None:
    add = command.add_argument
    add("target", metavar="TARGET", help="a token attribute, a chunk layer, or span")
    add("--using", metavar="NAMES", help="attributes to see beside the words, or word for none; default: the tags")
    add("--labels", metavar="NAMES", default="", help="only chunks or spans with these labels, such as PER,ORG")
    _add_sentences(command)


def _add_show(command: ArgumentParser) -> None:
    help = "the table to print; default: scores"
    choices = ("scores", "confusions", "matrix")
    command.add_argument("--table", "--show", dest="show", choices=choices, type=str.lower, default="scores", help=help)


def _lesson(corpus: "Corpus", options: Namespace, **more: Any) -> dict[str, Any]:
    given = {name: vars(options)[name] for name in ("checked", "using", "labels")}
    return {"within": scope_of(corpus, options), **given, **more}


def _print(evaluation: "Evaluation", options: Namespace) -> None:
    print_table(getattr(evaluation, options.show), options)
    say(f"{evaluation}.")


def run_learn(options: Namespace) -> None:
    from corpusgui.assist.learning import train

    check_place(path := Path(options.model))
    with opened(options) as corpus, shown_progress() as progress:
        corpus.numbering.check_output(path)
        given = _lesson(corpus, options, held_out=options.held_out, progress=progress)
        model, held_out = train(corpus, options.target, options.learner, **given)
        model.save(path)
        say(f"Wrote {path}: {model}.")
        if held_out:
            _print(held_out, options)


def run_evaluate(options: Namespace) -> None:
    from corpusgui.assist.learn_model import load_model
    from corpusgui.assist.learning import evaluate

    model = load_model(options.model)
    with opened(options) as corpus, shown_progress() as progress:
        within = scope_of(corpus, options)
        _print(evaluate(corpus, model, within=within, checked=options.checked, progress=progress), options)


def run_predict(options: Namespace) -> None:
    import numpy as np

    from corpusgui.assist.learn_applying import suggest
    from corpusgui.assist.learn_model import load_model
    from corpusgui.assist.reviewing import ReviewQueue

    model = load_model(options.model)
    with opened(options) as corpus, shown_progress() as progress:
        within = scope_of(corpus, options)
        queue = ReviewQueue(
            corpus, suggest(corpus, model, within=within, confidence=options.confidence, progress=progress)
        )
        files, _, names = corpus.numbering.sources(np.array([own.number for own in queue.suggestions], int))
        rows = [
            (file, name, own.token + 1, own.current, own.proposed, round(own.score, 4), own.reason)
            for file, name, own in zip(files, names, queue.suggestions, strict=True)
        ]
        if options.accept:
            with then_saved(corpus):
                accepted, refused = queue.accept(range(len(queue)), progress)
                if refused and not accepted:
                    raise CorpusError(f"Nothing was changed. {next(iter(refused.values()))}")
            rows = [rows[row] for row in accepted]
            say(f"Accepted {count(len(accepted), 'suggestion')}.")
            if refused:
                say(f"Left out {len(refused):,}: {some(list(dict.fromkeys(refused.values())), 1)}")
        header = ("file", "sentence", "token", "current", "proposed", "score", "reason")
        print_rows(options, header, rows, "Suggestions")


def run_uncertain(options: Namespace) -> None:
    from corpusgui.assist.learn_doubts import uncertain
    from corpusgui.assist.learn_model import load_model

    model = load_model(options.model)
    with opened(options) as corpus, shown_progress() as progress:
        print_table(uncertain(corpus, model, within=scope_of(corpus, options), progress=progress), options)


def run_features(options: Namespace) -> None:
    from corpusgui.assist.learn_export import export_features

    with opened(options) as corpus, shown_progress() as progress:
        given = _lesson(corpus, options, like=options.like, progress=progress)
        written = export_features(corpus, options.target, options.out, options.to, **given)
    say(f"Wrote {some(list(map(str, written)))}.")
