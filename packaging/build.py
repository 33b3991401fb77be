"""Build the desktop app for this system, into dist/. docs/install.md says what that needs."""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WORK, DIST = ROOT / "build" / "app", ROOT / "dist"
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]


def run(*command: object) -> None:
    if subprocess.run([str(part) for part in command], cwd=WORK).returncode:
        sys.exit("The build failed.")


def environment() -> Path:
    """A Python of its own, so that nothing that is installed for other work can get into the app."""
    python = WORK / "venv" / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    if not python.exists():
        venv.create(WORK / "venv", with_pip=True)
    pip = python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"
    run(*pip, "build")
    run(python, "-m", "build", "--outdir", DIST, ROOT)
    wheel = DIST / f"corpusgui-{VERSION}-py3-none-any.whl"
    run(*pip, "--force-reinstall", "--no-deps", wheel)
    run(*pip, f"{wheel}[app]")
    return python


def pack() -> None:
    name = f"corpusgui-{VERSION}-{platform.system().lower()}-{platform.machine().lower()}"
    if sys.platform == "darwin":
        run("hdiutil", "create", "-ov", "-srcfolder", DIST / "corpusgui.app", DIST / f"{name}.dmg")
    elif sys.platform == "win32" and shutil.which("iscc"):
        run("iscc", f"/DVersion={VERSION}", f"/O{DIST}", f"/F{name}", ROOT / "packaging" / "corpusgui.iss")
    else:
        shutil.make_archive(str(DIST / name), "zip" if sys.platform == "win32" else "gztar", DIST, "corpusgui")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--licences", type=Path, help="a folder with the licence texts that this system lacks")
    parser.add_argument("--no-archive", action="store_true", help="stop at the folder dist/corpusgui")
    options = parser.parse_args()
    os.environ.pop("PYTHONPATH", None)
    WORK.mkdir(parents=True, exist_ok=True)
    given = [options.licences.resolve()] if options.licences else []
    places = "--workpath", WORK, "--distpath", DIST
    run(environment(), "-m", "PyInstaller", "--noconfirm", *places, ROOT / "packaging" / "corpusgui.spec", "--", *given)
    if not options.no_archive:
        pack()
    print(f"The app is in {DIST}.")


if __name__ == "__main__":
    main()
