"""The commands on the lexicon."""

from corpusgui.cli.arguments import Commands


def declare(commands: Commands) -> None:
    pass
