"""Content that arrived without a path."""

from typing import IO, NamedTuple


class Upload(NamedTuple):
    """A seekable binary file, which stays open. The name may be empty, and is never opened."""

    name: str
    file: IO[bytes]
