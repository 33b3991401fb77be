"""Alignment and translation on the command line."""

from corpusgui.cli.arguments import Commands


def declare(commands: Commands) -> None:
    pass
