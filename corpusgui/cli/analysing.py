"""The command that analyses raw text."""

from corpusgui.cli.arguments import Commands


def declare(commands: Commands) -> None:
    pass
