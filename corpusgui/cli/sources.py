"""The commands on the XML of files."""

from argparse import Namespace

from corpusgui.base.errors import CorpusError
from corpusgui.base.files import resolved
from corpusgui.base.wording import quoted
from corpusgui.cli.arguments import Commands
from corpusgui.cli.printing import is_wanted_empty, print_rows
from corpusgui.cli.support import opened, say, sentences_named, settings_of, shown_progress


def declare(commands: Commands) -> None:
    propose = commands.add("map", run_map, "propose a mapping for XML that no preset fits")
    propose.add_argument("--store", action="store_true", help="write it into corpusgui.toml")
    propose.add_argument("--token", metavar="ELEMENT", default="", help="the element that is a token")
    propose.add_argument("--sentence", metavar="ELEMENT", default="", help="the element that is a sentence")
    show = commands.add("source", run_source, "print sentences as their files have them")
    show.add_argument("ids", metavar="ID", nargs="+", help="a sentence's id, or @N for the Nth of the corpus")
    validate = commands.add("validate", run_validate, "check XML files against a schema or a DTD", table=True)
    validate.add_argument("schema", metavar="SCHEMA", nargs="?", help="an XSD, RELAX NG or DTD file")
    transform = commands.add("transform", run_transform, "export through an XSLT stylesheet")
    transform.add_argument("stylesheet", metavar="XSLT", help="an XSLT 1.0 file")
    transform.add_argument("out", metavar="OUT", help="a file, or a folder for a result for each file")
    transform.add_argument("--native", action="store_true", help="transform the native XML, not the files' own")
    transform.add_argument(
        "--param", metavar="NAME=VALUE", action="append", default=[], help="for the stylesheet; repeatable"
    )


def run_map(options: Namespace) -> None:
    from corpusgui.corpus import mapping

    sample = mapping.Sample(options.path, settings_of(options))
    table = sample.propose(options.token, options.sentence)
    first = sample.examples(table)[0].sentence
    print(mapping.as_toml(table), end="")
    say(f"The first sentence of {sample.file.name} then reads: {quoted(' '.join(first.words), 100)}")
    say(f"Stored in {sample.store(table)}." if options.store else "Add --store to write this into corpusgui.toml.")


def run_source(options: Namespace) -> None:
    with opened(options) as corpus:
        for name in options.ids:
            for number in sentences_named(corpus, name):
                say("{}:{}".format(*corpus.location(number)))
                print(corpus.source(number).rstrip("\r\n").replace("\r\n", "\n"), flush=True)


def run_validate(options: Namespace) -> int:
    from corpusgui.corpus import validating

    if (
        options.output
        and (output := resolved(options.output)).suffix.lower() == ".xml"
        and output.is_relative_to(resolved(options.path))
    ):
        raise CorpusError(f"{options.output} would be one of the files to validate. Export to another name.")
    with shown_progress() as progress:
        found = validating.validate(options.path, options.schema, progress, settings_of(options))
    if found.faults or is_wanted_empty(options):
        print_rows(options, validating.Fault._fields, found.faults)
    say(found.summary)
    return int(bool(found.faults))


def run_transform(options: Namespace) -> None:
    from corpusgui.corpus import transforming

    if slips := [pair for pair in options.param if "=" not in pair[1:]]:
        raise CorpusError(f"Expected NAME=VALUE, found {quoted(slips[0])}.")
    parameters = dict(pair.split("=", 1) for pair in options.param)
    with opened(options) as corpus, shown_progress() as progress:
        messages = transforming.transform(
            corpus, options.stylesheet, options.out, native=options.native, parameters=parameters, progress=progress
        )
    for message in messages:
        say(message)
    say(f"Wrote {options.out}.")
