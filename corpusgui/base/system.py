"""Where this is running. Read these as `system.WINDOWS`, so that a test can stand in for another system."""

import sys

WINDOWS = sys.platform == "win32"
MACOS = sys.platform == "darwin"
APP = bool(getattr(sys, "frozen", False))
"""The desktop app, to which no Python package can be added."""
PYTHON = f'"{sys.executable}"' if " " in sys.executable else sys.executable
"""For a command that the user is to type. The `python` and `pip` on their PATH are seldom the ones that run this."""
