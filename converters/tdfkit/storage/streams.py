"""Seekable streams for any number of archives, on a few file descriptors. A game folder can hold thousands."""

import io
import os
from collections.abc import Callable, Iterable
from functools import partial
from typing import IO, Self, cast

_MOST_OPEN = 32


class Spool:
    """A nameless temporary file that only grows. It is deleted when the last `with` on it ends.

    A forked process reads what its parent wrote, and appends to a file of its own.
    """

    def __init__(self) -> None:
        self._parts: list[tuple[int, IO[bytes]]] = []  # the offset at which each file begins
        self._users = self._end = self._writer = 0

    def __enter__(self) -> Self:
        self._users += 1
        return self

    def __exit__(self, *_: object) -> None:
        self._users -= 1
        if not self._users:
            while self._parts:
                self._parts.pop()[1].close()
            self._end = self._writer = 0

    def append(self, chunks: Iterable[bytes]) -> tuple[int, int]:
        """Where the chunks begin, and their length."""
        import tempfile  # slow to import, and seldom needed

        if self._writer != os.getpid():
            self._writer = os.getpid()
            self._parts.append((self._end, tempfile.TemporaryFile()))  # noqa: SIM115
        first, file = self._parts[-1]
        start = self._end
        file.seek(start - first)
        try:
            file.writelines(chunks)
        finally:
            file.flush()
        self._end = first + file.tell()
        return start, self._end - start

    def read(self, offset: int, length: int) -> bytes:
        first, file = next(part for part in reversed(self._parts) if part[0] <= offset)
        return _read_at(file, offset - first, length)

    def stream(self, chunks: Iterable[bytes]) -> IO[bytes]:
        """A copy of the chunks, readable while the spool lasts."""
        return cast("IO[bytes]", _Window(self.read, *self.append(chunks)))


class OpenFiles:
    """Keeps the last few files open, and opens the others again when they are read."""

    def __init__(self) -> None:
        self._open: dict[str, IO[bytes]] = {}

    def stream(self, location: str) -> IO[bytes]:
        """The file at this place on disk, readable until `close`."""
        length = self._file(location).seek(0, io.SEEK_END)
        return cast("IO[bytes]", _Window(partial(self._read, location), 0, length))

    def close(self) -> None:
        while self._open:
            self._open.popitem()[1].close()

    def _read(self, location: str, offset: int, length: int) -> bytes:
        return _read_at(self._file(location), offset, length)

    def _file(self, location: str) -> IO[bytes]:
        if location not in self._open:
            if len(self._open) == _MOST_OPEN:
                self._open.pop(next(iter(self._open))).close()
            self._open[location] = open(location, "rb")  # noqa: SIM115
        return self._open[location]


def _read_at(file: IO[bytes], offset: int, length: int) -> bytes:
    """Leaves the file's position alone where processes can fork, since they would share it."""
    if hasattr(os, "pread"):
        return os.pread(file.fileno(), length, offset)
    file.seek(offset)
    return file.read(length)


class _Window(io.RawIOBase):
    """A stretch of something that is read by offset."""

    def __init__(self, read: Callable[[int, int], bytes], start: int, length: int) -> None:
        self._read, self._start, self._length = read, start, length
        self._position = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET, /) -> int:
        offset += (0, self._position, self._length)[whence]
        if offset < 0:
            raise OSError("it points before its own start")
        self._position = offset
        return offset

    def read(self, size: int = -1, /) -> bytes:
        left = self._length - self._position
        if left <= 0:
            return b""
        data = self._read(self._start + self._position, left if size < 0 else min(size, left))
        self._position += len(data)
        return data
