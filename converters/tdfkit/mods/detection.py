"""Which dialect a source is in: the option, then tdfkit.yaml, then markers, else TA is assumed."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ..storage.files import CHUNK_BYTES, Files
from ..storage.folder import Folder
from ..storage.limits import Limits
from ..storage.names import DOCUMENT_FORMS, TDF_SUFFIXES, common_folder, split_document_name
from ..syntax.dialects import DEFAULT_DIALECT, find_rules
from ..text.errors import InputError
from .config import Config, find_config
from .layouts import LAYOUTS, marked_name, marked_root
from .roots import Roots, find_roots
from .surroundings import look_around

_SAMPLES = 3  # of each kind of file that is looked into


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
        roots = find_roots(files.listing)
        marked = marked_name(path) or marked_mod(files, roots) or around.marker_for(roots)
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
    is_tdf, text = name.lower().endswith(TDF_SUFFIXES), data[:CHUNK_BYTES].lower()
    for layout in LAYOUTS.values():
        if layout.marker_text and (layout.data_suffixes or not is_tdf) and layout.marker_text(text):
            return layout.dialect
    return marked_name(name)


def marked_mod(files: Files, roots: Roots) -> str | None:
    """The dialect that a mod's names point to, or else some of its text, or else its archive's version."""
    root = common_folder(files.listing) if roots.root is None else roots.root
    if marked := next(filter(None, (_marked_names(files, root + part) for part in roots.parts)), None):
        return marked
    for path in _samples(files, root, is_loose=roots.root is None):
        with suppress(InputError):  # a damaged member says so when it is read
            text = files.head(path, CHUNK_BYTES).lower()
            if marked := marked_document(path, text):
                return marked
            if any(word in text for layout in LAYOUTS.values() for word in layout.foreign_words):
                return None
    by_version = (layout for layout in LAYOUTS.values() if layout.foreign_words)
    return next((layout.dialect for layout in by_version if layout.hpi_version == files.hpi_version), None)


def _samples(files: Files, root: str, is_loose: bool) -> Iterator[str]:
    """A few units, maps and menus and, outside any layout, every config.txt, since most are other programs'."""
    kinds = dict.fromkeys((".fbi", ".ota", ".gui"), _SAMPLES) | {"config.txt": None if is_loose else 0}
    for kind, most in kinds.items():
        endings = tuple(kind + form for form in ("", *DOCUMENT_FORMS))
        yield from islice(
            (p for p in files.paths if p.startswith(root) and p.lower().endswith(endings)), most
        )


def _marked_names(files: Files, root: str) -> str | None:
    names, maps = list(files.listing.get(root, ())), list(files.listing.get(root, ()))
    for folder, inside in files.listing.items():
        if folder.startswith(root):
            names.append(folder[len(root) :].partition("/")[0])
            if folder[len(root) :].lower() == "maps/":
                maps += inside
    if marked := marked_root(names, maps) or next(filter(None, map(marked_name, root.split("/"))), None):
        return marked
    for layout in LAYOUTS.values():
        scripts = files.ending_with(tuple(rule.suffix for rule in layout.scripts))
        if any(path.startswith(root) and layout.is_script(path[len(root) :]) for path in scripts):
            return layout.dialect
    return None
