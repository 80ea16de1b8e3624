"""Which dialect a source is in: the option, then tdfkit.yaml, then markers, else TA is assumed."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ..syntax.dialects import DEFAULT_DIALECT, find_rules
from .config import Config, find_config, read_config
from .files import CHUNK_BYTES, Files
from .folder import Folder
from .layouts import LAYOUTS
from .limits import Limits
from .names import CONFIG_NAME, TDF_SUFFIXES, common_folder, split_document_name
from .roots import Listing, by_folder, find_roots, suffixes_loaded_from


class Detected(NamedTuple):
    """How to read a source. `encoding` is None where the dialect's own applies."""

    dialect: str
    assumed: bool
    encoding: str | None


class Surroundings(NamedTuple):
    """What the folders above a source say about it."""

    config: Config = Config()
    dialect: str | None = None
    folder: str = ""  # the source's path within the mod or repository, for the roles of loose files

    def marker_for(self, roots: list[str]) -> str | None:
        """A folder that holds a whole mod is not marked by whatever lies above it."""
        return None if roots else self.dialect


def detect_bytes(
    name: str, data: bytes, *, dialect: str | None = None, encoding: str | None = None
) -> Detected:
    """The dialect of one document, by its name and content alone."""
    return decide(dialect, encoding, Config(), marked_document(name, data))


def detect_path(
    path: str | os.PathLike[str], *, dialect: str | None = None, encoding: str | None = None
) -> Detected:
    """The dialect of a folder or of one document. For a document only the folders above it are listed."""
    path = os.path.abspath(path)
    around = look_around(path)
    if os.path.isdir(path):
        files = Folder(path, Limits())
        config = find_config(files)
        listing = by_folder(files.paths)
        roots = find_roots(listing)
        marked = marked_name(path) or marked_mod(files, listing, roots) or around.marker_for(roots)
        return decide(dialect, encoding, config if config.file else around.config, marked)
    marked = None
    if os.path.isfile(path):  # reading a pipe would use it up
        with open(path, "rb") as file:
            marked = marked_document(os.path.basename(path), file.read(CHUNK_BYTES))
    return decide(dialect, encoding, around.config, marked or around.dialect)


def decide(dialect: str | None, encoding: str | None, config: Config, marked: str | None) -> Detected:
    """Weigh the options, the settings and the dialect that markers point to."""
    if dialect is not None:
        find_rules(dialect)  # refuses an unknown name
    chosen = dialect or config.dialect or marked
    return Detected(chosen or DEFAULT_DIALECT, chosen is None, encoding or config.encoding)


def marked_name(name: str) -> str | None:
    """The dialect that the name of a file, an archive or a folder gives away."""
    name = os.path.basename(name).lower()
    for layout in LAYOUTS.values():
        if name.endswith(layout.marker_suffixes) or name in layout.marker_names:
            return layout.dialect
    return None


def marked_document(name: str, data: bytes) -> str | None:
    """The dialect that one document's name or text gives away."""
    name = split_document_name(name)[0]
    if name.lower().endswith(TDF_SUFFIXES) or data[:CHUNK_BYTES].lstrip(b"\xef\xbb\xbf \t\r\n")[:1] == b"[":
        return marked_name(name)
    for layout in LAYOUTS.values():
        if layout.marker_text and re.search(layout.marker_text.encode(), data[:CHUNK_BYTES]):
            return layout.dialect
    return marked_name(name)


def marked_mod(files: Files, listing: Listing, roots: list[str]) -> str | None:
    """The dialect that the markers of the mod at the first of `roots` point to."""
    root = roots[0] if roots else common_folder(listing)
    names, maps = list(listing.get(root, ())), list(listing.get(root, ()))
    for folder, inside in listing.items():
        if folder.startswith(root):
            names.append(folder[len(root) :].partition("/")[0])
            if folder[len(root) :].lower() == "maps/":
                maps += inside
    marked = _marked_root(names, maps) or next(filter(None, map(marked_name, root.split("/"))), None)
    if marked or roots:
        return marked
    for layout in LAYOUTS.values():
        if layout.marker_text:
            for path in files.paths:
                name = split_document_name(path)[0]
                if layout.is_data(name) and marked_document(name, files.head(path, CHUNK_BYTES)):
                    return layout.dialect
    return None


def _marked_root(names: Iterable[str], maps: Iterable[str]) -> str | None:
    folded = set(map(str.lower, names))
    maps = list(map(str.lower, maps))
    for layout in LAYOUTS.values():
        if not folded.isdisjoint(layout.marker_names) or any(m.endswith(layout.map_suffixes) for m in maps):
            return layout.dialect
    return None


def look_around(path: str) -> Surroundings:
    """Search the folders above an absolute path on disk."""

    def read(file: str) -> bytes:
        with open(file, "rb") as stream:
            return stream.read(Limits().file_bytes)

    return survey(os.path.basename(path), _folders_above(path), read)


def survey(name: str, above: Iterable[tuple[str, list[str]]], read: Callable[[str], bytes]) -> Surroundings:
    """Search the folders above the source `name`, each given as its path and the names in it, nearest first.

    Markers count up to the mod's root. A tdfkit.yaml may stand higher, since it can name that root.
    """
    marked, past_root = None, False
    within, below = [name], f"{name}/"
    data_name = split_document_name(name)[0].lower()
    for folder, names in above:
        own_name = os.path.basename(folder.rstrip("/"))
        if not past_root:
            loaded = suffixes_loaded_from(within[0])
            past_root = bool(loaded) and (len(within) == 1 or data_name.endswith(loaded))
            marked = marked or _marked_root(names, names if past_root else ()) or marked_name(own_name)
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
    """Up to the repository's root, and never a folder where anything may lie about, such as home."""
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
