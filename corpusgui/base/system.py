"""Where this is running. Read these as `system.WINDOWS`, so that a test can stand in for another system."""

import sys

WINDOWS = sys.platform == "win32"
MACOS = sys.platform == "darwin"
APP = bool(getattr(sys, "frozen", False))
"""The desktop app, to which no Python package can be added."""
