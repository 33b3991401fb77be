"""Seeing and clearing the cache."""

from argparse import Namespace

from corpusgui.base import workspace
from corpusgui.base.wording import megabytes
from corpusgui.cli.arguments import Commands
from corpusgui.cli.printing import print_rows
from corpusgui.cli.support import say
from corpusgui.corpus.cache_usage import cache_usage, clear_cache


def declare(commands: Commands) -> None:
    cache = commands.add("cache", run_cache, "show the size of the indexes, or clear them", table=True, corpus=False)
    cache.add_argument("path", metavar="PATH", nargs="?", help="only the corpora at or below this path")
    cache.add_argument("--clear", action="store_true", help="they are built again when needed; no edit is lost")


def run_cache(options: Namespace) -> None:
    if options.clear:
        say(f"Freed {megabytes(clear_cache(options.path))}.")
        if left := sum(usage.bytes for usage in cache_usage(options.path)):
            say(f"{megabytes(left)} is in use by a running corpusgui.")
        return
    found = cache_usage(options.path)
    rows = [(usage.corpus or "(shared)", usage.bytes, usage.written.isoformat(" ")) for usage in found]
    print_rows(options, ("corpus", "bytes", "written"), rows)
    say(f"{megabytes(sum(usage.bytes for usage in found))} in {workspace.cache_folder()}")
