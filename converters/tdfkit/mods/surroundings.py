"""What the folders above a file, or above a part of a mod, say about it."""

import os
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ..storage.limits import Limits
from ..storage.names import CONFIG_NAME, split_document_name
from .config import Config, read_config
from .layouts import marked_name, marked_root
from .roots import Roots, suffixes_loaded_from


class Surroundings(NamedTuple):
    """What the folders above a source say about it."""

    config: Config = Config()
    dialect: str | None = None
    folder: str = ""  # the source's path within the mod or repository, for the roles of loose files

    def marker_for(self, roots: Roots) -> str | None:
        """The dialect for a source with these roots. A whole mod takes none from the folders above it."""
        return self.dialect if roots.root is None else None


def look_around(path: str) -> Surroundings:
    """Search the folders above an absolute path on disk."""

    def read(file: str) -> bytes:
        with open(file, "rb") as stream:
            return stream.read(Limits().file_bytes)

    return survey(os.path.basename(path), _folders_above(path), read)


def survey(name: str, above: Iterable[tuple[str, list[str]]], read: Callable[[str], bytes]) -> Surroundings:
    """Search the folders above the source `name`, each given as its path and the names in it, nearest first.

    Dialect markers count only up to the mod's root. A tdfkit.yaml may stand higher, since it can name that root.
    """
    marked, past_root = None, False
    within, below = [name], f"{name}/"
    data_name = split_document_name(name)[0].lower()
    for folder, names in above:
        own_name = os.path.basename(folder.rstrip("/"))
        if not past_root:
            loaded = suffixes_loaded_from(within[0])
            past_root = bool(loaded) and (len(within) == 1 or data_name.endswith(loaded))
            marked = marked or marked_root(names, names if past_root else ()) or marked_name(own_name)
            if not past_root:
                within.insert(0, own_name)
        for entry in names:
            if entry.lower() == CONFIG_NAME:
                file = os.path.join(folder, entry)
                config = read_config(read(file), file)
                applies = below.lower().startswith((config.root or "").lower())
                return Surroundings(config if applies else Config(), marked, "/".join(within))
        below = f"{own_name}/{below}"
    return Surroundings(Config(), marked, "/".join(within))


def _folders_above(path: str) -> Iterator[tuple[str, list[str]]]:
    """Up to the repository's root, but never home or the temporary folder, which hold unrelated files."""
    temporary = (os.environ.get(name) for name in ("TMPDIR", "TEMP", "TMP"))
    shared = {os.path.realpath(f) for f in (os.path.expanduser("~"), "/tmp", "/var/tmp", *temporary) if f}
    if os.path.lexists(os.path.join(path, ".git")):
        return
    folder = os.path.dirname(path)
    while folder != os.path.dirname(folder) and os.path.realpath(folder) not in shared:
        try:
            names = os.listdir(folder)
        except OSError:
            return
        yield folder, names
        if ".git" in names:
            return
        folder = os.path.dirname(folder)
