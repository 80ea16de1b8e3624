"""Named bytes: what every kind of source provides, knowing nothing of mods."""

from __future__ import annotations

import bisect
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import ExitStack
from functools import cached_property
from typing import IO

from ..syntax.tree import Tree
from ..text.diagnostics import Diagnostic
from .limits import Limits
from .names import Listing, by_folder, ending_with
from .unreadable import Unreadable

CHUNK_BYTES = 1 << 16

Members = Iterable[tuple[str, Iterable[bytes]]]  # files to be written: each path with its chunks


class Files(ABC):
    """A subclass sets `paths` and writes `size` and `chunks`, and the rest where it can do better."""

    awaits_compiling = False  # a YAML project, until its base is known

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.paths: list[str] = []  # "/"-separated, as spelt, in listing order
        self.diagnostics: list[Diagnostic] = []
        self.unopened: dict[str, Unreadable] = {}  # archives among the files that could not be mounted
        self.submodules: dict[str, str] = {}  # path -> commit
        self.hpi_version: int | None = None
        self.resources = ExitStack()  # closed with these files

    @cached_property
    def listing(self) -> Listing:
        return by_folder(self.paths)

    @cached_property
    def _tails(self) -> set[str]:
        return {path[-3:] for path in self.paths}

    def ending_with(self, endings: tuple[str, ...]) -> list[str]:
        """The paths with one of these lower-case endings. Quick when there are none, as is usual."""
        wanted = {ending[-3:] for ending in endings}
        tails = {tail for tail in self._tails if tail.lower() in wanted}
        return ending_with((path for path in self.paths if path[-3:] in tails), endings) if tails else []

    @abstractmethod
    def size(self, path: str) -> int:
        """The file's length."""

    @abstractmethod
    def chunks(self, path: str) -> Iterator[bytes]:
        """The file in pieces, in little memory whatever its size."""

    def read(self, path: str) -> bytes:
        self.limits.check_file(self.size(path), path)
        return b"".join(self.chunks(path))

    def prefetch(self, paths: Iterable[str]) -> None:  # noqa: B027
        """Say what is about to be read, so that a solid archive unpacks it in one pass."""

    def read_many(self, paths: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        """Each path with its bytes, in the order asked."""
        paths = list(paths)
        self.prefetch(paths)
        return zip(paths, map(self.read, paths), strict=True)

    def head(self, path: str, length: int) -> bytes:
        """The first `length` bytes."""
        data = b""
        for chunk in self.chunks(path):
            data += chunk
            if len(data) >= length:
                break
        return data[:length]

    def open(self, path: str) -> IO[bytes]:
        """The file as a seekable stream, which the caller closes."""
        import tempfile

        with ExitStack() as on_failure:
            copy = on_failure.enter_context(tempfile.TemporaryFile())
            copy.writelines(self.chunks(path))
            on_failure.pop_all()
        return copy

    def on_disk(self, path: str) -> str | None:
        """Where the file lies, if it is an ordinary one."""
        return None

    def blob_id(self, path: str) -> str | None:
        """The file's git object id, where that is known without reading it."""
        return None

    def identity(self, path: str) -> Hashable:
        """Equal for two files that are known, without reading them, to hold the same bytes."""
        return self, path

    def date(self, path: str) -> int:
        """The entry date that an HPI v2 archive stores, else 0."""
        return 0

    def archive(self, path: str) -> str | None:
        """The name of the HPI archive that holds the file; None when the game would find it loose."""
        return None

    def tree(self, path: str) -> Tree | None:
        """A ready tree, for a file that was compiled from JSON or YAML."""
        return None

    def unreadable(self, path: str) -> Unreadable | None:
        """Why reading a file fails, for one that could not be compiled."""
        return None

    def close(self) -> None:
        self.resources.close()

    def skip(self, path: str, reason: str) -> None:
        """Record that an entry is not among `paths`."""
        hint = "If the game needs it, put a plain copy in its place."
        self.diagnostics.append(Diagnostic("skipped-file", "warning", f"left out: {reason}", path, hint=hint))

    def add_submodule(self, path: str, commit: str) -> None:
        self.submodules[path] = commit
        self.skip(path, "a submodule, whose files are not in this revision")


class Document(Files):
    """One file held in memory."""

    def __init__(self, name: str, data: bytes, limits: Limits, tree: Tree | None = None) -> None:
        super().__init__(limits)
        self.paths = [name]
        self._data = data
        self._tree = tree

    def size(self, path: str) -> int:
        return len(self._data)

    def chunks(self, path: str) -> Iterator[bytes]:
        yield self._data

    def tree(self, path: str) -> Tree | None:
        return self._tree


class View(Files):
    """Files of other providers under new names. Subclass it to add files of your own."""

    def __init__(
        self, providers: dict[str, tuple[Files, str]], limits: Limits, like: Files | None = None
    ) -> None:
        """What is known of `like` as a whole, such as its diagnostics, holds for the view too."""
        super().__init__(limits)
        self.providers = providers
        self.paths = list(providers)
        if like is not None:
            self.diagnostics, self.unopened = list(like.diagnostics), dict(like.unopened)
            self.submodules, self.hpi_version = like.submodules, like.hpi_version

    @classmethod
    def of_folder(cls, files: Files, folder: str) -> View:
        """What lies under `folder`, which ends with "/". Closing the view leaves `files` open."""
        inside = {path[len(folder) :]: (files, path) for path in files.paths if path.startswith(folder)}
        view = cls(inside, files.limits)
        view.diagnostics = [
            found._replace(file=found.file[len(folder) :])
            for found in files.diagnostics
            if found.file.startswith(folder)
        ]
        submodules = files.submodules.items()
        view.submodules = {
            path[len(folder) :]: commit for path, commit in submodules if path.startswith(folder)
        }
        return view

    def size(self, path: str) -> int:
        files, name = self.providers[path]
        return files.size(name)

    def chunks(self, path: str) -> Iterator[bytes]:
        files, name = self.providers[path]
        return files.chunks(name)

    def read(self, path: str) -> bytes:
        files, name = self.providers[path]
        return files.read(name)

    def prefetch(self, paths: Iterable[str]) -> None:
        for files, names in self._by_provider(paths).items():
            files.prefetch(names)

    def read_many(self, paths: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        paths = list(paths)
        batches = {files: files.read_many(names) for files, names in self._by_provider(paths).items()}
        for path in paths:
            yield path, next(batches[self.providers[path][0]])[1]

    def head(self, path: str, length: int) -> bytes:
        files, name = self.providers[path]
        return files.head(name, length)

    def open(self, path: str) -> IO[bytes]:
        files, name = self.providers[path]
        return files.open(name)

    def on_disk(self, path: str) -> str | None:
        files, name = self.providers[path]
        return files.on_disk(name)

    def blob_id(self, path: str) -> str | None:
        files, name = self.providers[path]
        return files.blob_id(name)

    def date(self, path: str) -> int:
        files, name = self.providers[path]
        return files.date(name)

    def archive(self, path: str) -> str | None:
        files, name = self.providers[path]
        return files.archive(name)

    def tree(self, path: str) -> Tree | None:
        files, name = self.providers[path]
        return files.tree(name)

    def identity(self, path: str) -> Hashable:
        files, name = self.providers[path]
        return files.identity(name)

    def unreadable(self, path: str) -> Unreadable | None:
        files, name = self.providers[path]
        return files.unreadable(name)

    def _by_provider(self, paths: Iterable[str]) -> dict[Files, list[str]]:
        names: dict[Files, list[str]] = {}
        for path in paths:
            files, name = self.providers[path]
            names.setdefault(files, []).append(name)
        return names


def overlay(files: Files, changes: Mapping[str, bytes | None]) -> View:
    """`files` with some replaced, added or, with None, removed. New ones are listed as a folder would."""
    providers = {path: (files, path) for path in files.paths}
    paths = [path for path in files.paths if changes.get(path, b"") is not None]
    loose = next((index for index, path in enumerate(paths) if files.archive(path)), len(paths))
    for path, data in changes.items():
        if data is not None:
            if path not in providers:
                bisect.insort(paths, path, hi=loose, key=str.upper)
                loose += 1
            providers[path] = (Document(path, data, files.limits), path)
    return View({path: providers[path] for path in paths}, files.limits, like=files)


def differ(files: Files, path: str, other: Files, other_path: str) -> bool:
    """Whether two files hold different bytes, reading as little as their sources allow."""
    blob, other_blob = files.blob_id(path), other.blob_id(other_path)
    if blob and other_blob and len(blob) == len(other_blob):
        return blob != other_blob
    size = files.size(path)
    if size != other.size(other_path):
        return True
    if blob or other_blob:
        # Hashing the other side saves reading a model or a texture out of git.
        unhashed = other.chunks(other_path) if blob else files.chunks(path)
        known = blob or other_blob or ""
        return _digest("sha1" if len(known) == 40 else "sha256", size, unhashed) != known
    if size <= 16 * CHUNK_BYTES:
        return b"".join(files.chunks(path)) != b"".join(other.chunks(other_path))
    return fingerprint(files, path) != fingerprint(other, other_path)


def fingerprint(files: Files, path: str) -> bytes:
    """A hash of the file's bytes."""
    return _digest("sha256", files.size(path), files.chunks(path)).encode()


def _digest(algorithm: str, size: int, chunks: Iterable[bytes]) -> str:
    import hashlib

    digest = hashlib.new(algorithm, b"blob %d\0" % size)
    for chunk in chunks:
        digest.update(chunk)
    return digest.hexdigest()
