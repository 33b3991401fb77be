"""Make the manual's pictures from the sample corpus. It needs what packaging/drive.py does, and ImageMagick."""

import shutil
import subprocess
import sys
import time
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SCENES = {
    "sample": ("key ctrl+f", 'type [lemma="猫"]', "key Return"),
    "searching": ("key ctrl+f", 'type [pos="ADJ"] @[pos="NOUN"]', "key Return", "key ctrl+2"),
    "editing": ("key ctrl+f", 'type [pos="DET"] [pos="ADJ"]* @[pos="VERB"]', "key Return", "key alt+p"),
    "tools": ("key ctrl+f", 'type [lemma="cat"]', "key Return", "key ctrl+p", "type Collocations", "key Return"),
}
"""What xdotool does before each."""


def main() -> None:
    sys.path.insert(0, str(ROOT / "packaging"))
    for name, steps in SCENES.items():
        with import_module("drive").driving(sys.executable) as driver:
            shutil.copytree(ROOT / "resources" / "sample", driver.folder / "sample")
            with driver.window("-m", "corpusgui", "sample", PYTHONPATH=str(ROOT)):
                driver.wait(name, lambda: "sample" in driver.title())
                window = driver.x("getactivewindow").strip()
                for step in f"windowsize {window} 1280 730", "mousemove 1365 767", *steps:
                    verb, _, rest = step.partition(" ")
                    driver.x(verb, *(("--delay", "150", rest) if verb == "type" else rest.split()))
                    time.sleep(2)
                small = "+dither", "-colors", "255", "-strip", f"PNG8:{ROOT / 'docs' / 'images' / name}.png"
                subprocess.run(["import", "-screen", "-window", window, *small], env=driver.screen, check=True)
                driver.x("key", "Escape")


if __name__ == "__main__":
    main()
