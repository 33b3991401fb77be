"""The sample corpus. Users get a copy of their own, so that they can edit it."""

from importlib import resources
from pathlib import Path

from corpusgui.base import files, workspace


def sample_folder() -> Path:
    """The user's copy. A file is copied only if it is missing, so deleting one starts it afresh."""
    folder = workspace.data_folder() / "sample"
    folder.mkdir(exist_ok=True)
    for original in resources.files("corpusgui.resources").joinpath("sample").iterdir():
        if original.is_file() and not (folder / original.name).exists():
            with files.replacing(folder / original.name) as copy:
                copy.write(original.read_bytes())
    return folder
