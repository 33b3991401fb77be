"""The command that checks a corpus."""

from corpusgui.cli.arguments import Commands


def declare(commands: Commands) -> None:
    pass
