"""The files below a folder on disk."""

import os
from collections.abc import Iterable, Iterator
from typing import IO

from .files import CHUNK_BYTES, Files
from .limits import Limits
from .names import HOUSEKEEPING, HOUSEKEEPING_PREFIXES, is_inside

_READ_ONLY = os.O_RDONLY | getattr(os, "O_BINARY", 0)
_JUNCTION = 0xA0000003  # the reparse tag of a Windows link that passes for a folder


class Folder(Files):
    """Listed as Windows lists them, by upper-cased name. Nothing outside the folder is ever read."""

    def __init__(self, location: str, limits: Limits) -> None:
        super().__init__(limits)
        self.location = os.path.join(location, "")
        pending = [""]
        while pending:
            pending += self._list(pending.pop())
        self.paths.sort()  # settles names that differ only in case
        self.paths.sort(key=str.upper)
        self.diagnostics.sort()

    def _list(self, folder: str) -> list[str]:
        """Add one folder's files, and return its subfolders."""
        subfolders = []
        add = self.paths.append
        with os.scandir(self.location + folder) as entries:
            for entry in entries:
                name = entry.name
                if name in HOUSEKEEPING or (name[0] == "." and name.startswith(HOUSEKEEPING_PREFIXES)):
                    continue
                if entry.is_file(follow_symlinks=False):
                    add(folder + name)
                elif _is_real_folder(entry):
                    subfolders.append(f"{folder}{name}/")
                elif not is_inside(entry.path, self.location):
                    self.skip(folder + name, "a link that leads outside the mod")
                elif os.path.isfile(entry.path) and not self._is_housekeeping(entry.path):
                    add(folder + name)
                else:
                    self.skip(folder + name, "neither a file of the mod nor a link to one")
        return subfolders

    def _is_housekeeping(self, link: str) -> bool:
        target = os.path.relpath(os.path.realpath(link), os.path.realpath(self.location))
        return not HOUSEKEEPING.isdisjoint(target.split(os.sep))

    def size(self, path: str) -> int:
        return os.stat(self.location + path).st_size

    def chunks(self, path: str) -> Iterator[bytes]:
        with self.open(path) as file:
            while chunk := file.read(CHUNK_BYTES):
                yield chunk

    def read(self, path: str) -> bytes:
        return self._read(path, self.location + path, None)

    def read_many(self, paths: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        if os.open not in os.supports_dir_fd:
            yield from super().read_many(paths)
            return
        top = os.open(self.location, os.O_RDONLY)  # so that the way here is walked once, not for each file
        try:
            for path in paths:
                yield path, self._read(path, path, top)
        finally:
            os.close(top)

    def _read(self, path: str, place: str, folder: int | None) -> bytes:
        # Three system calls for the usual small file; open() would make six.
        try:
            descriptor = os.open(place, _READ_ONLY, dir_fd=folder)
        except OSError as error:
            error.filename = self.location + path
            raise
        try:
            data = os.read(descriptor, CHUNK_BYTES)
        finally:
            os.close(descriptor)
        if len(data) < CHUNK_BYTES and len(data) <= self.limits.file_bytes:
            return data
        self.limits.check_file(self.size(path), path)
        with self.open(path) as file:
            return file.read()

    def open(self, path: str) -> IO[bytes]:
        return open(self.location + path, "rb")

    def on_disk(self, path: str) -> str:
        return self.location + path


def _is_real_folder(entry: os.DirEntry[str]) -> bool:
    tag = getattr(entry.stat(follow_symlinks=False), "st_reparse_tag", 0)
    return entry.is_dir(follow_symlinks=False) and tag != _JUNCTION
