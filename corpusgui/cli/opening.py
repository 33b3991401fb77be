"""The command that opens the window. The core is imported only once the language is set."""

from argparse import Namespace
from pathlib import Path

from corpusgui.base.errors import CorpusError
from corpusgui.cli.arguments import Commands


def declare(commands: Commands) -> None:
    commands.add("open", run_open, "open the window")


def run_open(options: Namespace) -> None:
    if options.path and not Path(options.path).exists():
        raise CorpusError(f"{options.path} is not a command, a file or a folder. See corpusgui --help.")
    try:
        from corpusgui.gui import application

        application.prepare()
    except ImportError as error:  # Qt needs system libraries that a server often lacks.
        raise CorpusError(f"Cannot start the window: {error}.") from None
    from corpusgui.cli.support import settings_of

    application.run(Path(options.path) if options.path else None, settings_of(options))
