"""A program that, for each line `action folder home N` as JSON, forks a child that is killed at its Nth step."""

import json
import os
import signal
import sys
import traceback

import corpusgui
from corpusgui.corpus import corpus as _preloaded  # noqa: F401
from corpusgui.corpus.database import _Connection


def arm(steps):
    def step():
        nonlocal steps
        steps -= 1
        if not steps:
            os.kill(os.getpid(), signal.SIGKILL)

    def fatal(function):
        def call(*arguments, **options):
            if function.__name__ == "run" and arguments[1].startswith(("SELECT", "PRAGMA")):
                return function(*arguments)
            step()
            return function(*arguments, **options)

        return call

    for name in "fsync", "replace", "unlink", "chmod":
        setattr(os, name, fatal(getattr(os, name)))
    for name in "run", "run_each", "insert", "rollback":
        setattr(_Connection, name, fatal(getattr(_Connection, name)))


def act(action, folder, steps):
    if action == "open":
        arm(steps)
    corpus = corpusgui.open(folder)
    if action != "open":
        arm(steps)
        corpus.replace('"chase"', {"pos": "VERB"}) if action == "replace" else getattr(corpus, action)()
    corpus.close()


if __name__ == "__main__":
    for line in sys.stdin:
        action, folder, os.environ["CORPUSGUI_HOME"], steps = json.loads(line)
        if not (child := os.fork()):
            try:
                act(action, folder, steps)
                os._exit(0)
            finally:
                traceback.print_exc()
                os._exit(1)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
