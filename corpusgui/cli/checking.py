"""The command that checks a corpus."""

from argparse import Namespace
from contextlib import suppress

from corpusgui.base.wording import some
from corpusgui.cli.arguments import Commands, add_scope
from corpusgui.cli.printing import is_wanted_empty, print_rows
from corpusgui.cli.support import check_output, say, scope_of, settings_of, shown_progress
from corpusgui.corpus.corpus import Corpus


def declare(commands: Commands) -> None:
    check = commands.add("check", run_check, "list what is broken, and exit with 1 if anything is", table=True)
    check.add_argument("--hints", action="store_true", help="list crossing arcs too; they never fail the check")
    add_scope(check)


def run_check(options: Namespace) -> int:
    from corpusgui.base import project
    from corpusgui.base.files import resolved
    from corpusgui.corpus import checks
    from corpusgui.corpus.check_settings import Demands
    from corpusgui.corpus.readable import NothingRead

    demands = Demands.of(project.of(resolved(options.path)))  # A slip in a rule should not wait for indexing.
    try:
        with shown_progress() as progress, Corpus(options.path, progress, settings_of(options)) as corpus:
            check_output(corpus, options)
            findings = corpus.check(progress, hints=options.hints, within=scope_of(corpus, options))
            for message in checks.idle_tagsets(corpus.view, demands):
                say(message)
            if corpus.skipped:
                say(f"In no known format, and not checked: {some(corpus.skipped, 5)}")
            if corpus.unsaved:
                say(f"This includes unsaved edits to {some(corpus.unsaved)}.")
    except NothingRead as error:
        if not error.problems:
            raise
        findings = list(map(checks.Finding.of_file, error.problems))
    if findings or is_wanted_empty(options):
        # A reader that leaves early, as `head` does, must not turn the failure into a success.
        with suppress(BrokenPipeError):
            print_rows(options, checks.FIELDS, checks.rows(findings))
    say(f"{checks.summary(findings)}.")
    return int(not all(finding.is_hint for finding in findings))
