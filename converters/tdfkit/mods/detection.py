"""Which dialect a source is in: the option, then tdfkit.yaml, then markers, else TA is assumed."""

import os
import re
from contextlib import suppress
from typing import NamedTuple

from ..storage.files import CHUNK_BYTES, Files
from ..storage.folder import Folder
from ..storage.limits import Limits
from ..storage.names import TDF_SUFFIXES, common_folder, split_document_name
from ..syntax.dialects import DEFAULT_DIALECT, find_rules
from ..text.errors import InputError
from .config import Config, find_config
from .layouts import LAYOUTS, marked_name, marked_root
from .roots import Listing, by_folder, find_roots
from .surroundings import look_around


class Detected(NamedTuple):
    """How to read a source. `encoding` is None where the dialect's own applies."""

    dialect: str
    assumed: bool
    encoding: str | None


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
    marked = marked_root(names, maps) or next(filter(None, map(marked_name, root.split("/"))), None)
    if marked or roots:
        return marked
    for layout in LAYOUTS.values():
        if layout.marker_text:
            for path in files.paths:
                name = split_document_name(path)[0]
                with suppress(InputError):  # a damaged member says so when it is read
                    if layout.is_data(name) and marked_document(name, files.head(path, CHUNK_BYTES)):
                        return layout.dialect
    return None
