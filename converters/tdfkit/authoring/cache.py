"""What one build keeps for the next: compiled documents by the digest of all that they come from, and findings."""

import marshal
import os
from collections.abc import Iterator, MutableMapping
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from .. import __version__
from ..output.cache import cache_file, store
from ..output.rule import DIGEST_LENGTH, digest
from ..syntax.parser import parse
from ..text.diagnostics import Diagnostic
from .compiled import CompiledDocument
from .places import PackedPlaces, StoredPlaces, pack_places


class Linted(NamedTuple):
    """The findings of a project, and what they were found in."""

    context: str  # a digest of all that lint reads besides `texts`
    texts: dict[str, bytes]  # of the compiled documents, by path
    findings: list[Diagnostic]


class BuildCache(MutableMapping[str, CompiledDocument]):
    """Holds what the last build used, in memory and in the user's cache folder."""

    def __init__(self) -> None:
        self.linted: Linted | None = None
        self._file = ""
        self._documents: dict[str, CompiledDocument] = {}  # those that this build has used
        self._earlier: dict[str, CompiledDocument] = {}
        self._stored: dict[str, Any] = {}

    def begin(self, folder: str) -> None:
        """Start a build of the project in this folder."""
        self._earlier, self._documents = self._documents or self._earlier, {}
        file = cache_file("builds", ascii(os.path.realpath(folder)))
        if file != self._file:
            self._file = file
            self._load()

    def _load(self) -> None:
        with suppress(OSError), open(self._file, "rb") as file:
            checksum, data = file.read(DIGEST_LENGTH), file.read()
            if checksum.decode("latin-1") == _checksum(data):
                self._stored, linted = marshal.loads(data)
                if linted:
                    context, texts, findings = linted
                    self.linted = Linted(context, texts, [Diagnostic(**fields) for fields in findings])

    def save(self) -> None:
        documents = {}
        for key, (tree, _, names, warnings, has_yaml_warnings) in self._documents.items():
            # What is stored would give neither warnings about the YAML nor places in JSON.
            places = pack_places(tree.made_from or ())
            if not (
                warnings or has_yaml_warnings or any(file.lower().endswith(".json") for file in places.files)
            ):
                documents[key] = (tree.data, tree.dialect, tree.encoding, tree.name, names, tuple(places))
        last = self.linted
        linted = (last.context, last.texts, [found.to_dict() for found in last.findings]) if last else None
        data = marshal.dumps((documents, linted))
        store(self._file, _checksum(data).encode() + data)

    def __getitem__(self, key: str) -> CompiledDocument:
        document = self._documents.get(key) or self._earlier.get(key)
        if document is None:
            data, dialect, encoding, name, names, places = self._stored[key]
            document = CompiledDocument(parse(data, dialect, encoding=encoding, name=name), {}, names, [])
            document.tree.made_from = StoredPlaces(PackedPlaces(*places))
        self._documents[key] = document
        return document

    def __setitem__(self, key: str, document: CompiledDocument) -> None:
        self._documents[key] = document

    def __delitem__(self, key: str) -> None:
        del self._documents[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._documents)

    def __len__(self) -> int:
        return len(self._documents)


def _checksum(data: bytes) -> str:
    """Fails for a damaged cache, and for one that another installation of tdfkit wrote."""
    return digest([_installation(), data])


@cache
def _installation() -> bytes:
    """The version alone would not tell two installs from git apart."""
    stamps = []
    for folder, subfolders, names in os.walk(os.path.dirname(os.path.dirname(__file__))):
        subfolders[:] = [name for name in subfolders if name not in ("__pycache__", "starter")]
        stamps += [os.stat(os.path.join(folder, name)).st_mtime_ns for name in names]
    return ascii((__version__, marshal.version, sorted(stamps))).encode()
