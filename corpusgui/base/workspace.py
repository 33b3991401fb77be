"""Where the user's own state lives. Nothing of it is ever put in a corpus folder."""

import os
from pathlib import Path

import platformdirs

from corpusgui.base.errors import CorpusError, reason
from corpusgui.base.language import tr


def data_folder() -> Path:
    """The journal, the settings and the copy of the sample: things that cannot be rebuilt."""
    return _folder("data", platformdirs.user_data_path("corpusgui", appauthor=False))


def cache_folder() -> Path:
    """Indexes. Deleting this folder loses nothing."""
    return _folder("cache", platformdirs.user_cache_path("corpusgui", appauthor=False))


def _folder(name: str, default: Path) -> Path:
    home = os.environ.get("CORPUSGUI_HOME")
    folder = Path(home, name).absolute() if home else default
    # Both folders hold the text of corpora, which other users of the machine may not be allowed to read.
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise CorpusError(
            tr("Cannot make the workspace {}: {}. Set CORPUSGUI_HOME to a writable folder.", folder, reason(error))
        ) from None
    return folder
