"""The commands on the XML of files."""

from corpusgui.cli.arguments import Commands


def declare(commands: Commands) -> None:
    pass
