"""A file that is either whole or absent."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from ..storage.names import DRAFT_PREFIX
from .drafts import clear_drafts, draft_in, put_in_place


@contextmanager
def atomic_file(path: str | os.PathLike[str]) -> Iterator[IO[bytes]]:
    """A stream that replaces `path` when the block ends, or leaves no trace if it fails.

    Missing folders are made. A file that is replaced keeps its permissions.
    """
    if os.path.exists(path) and not os.path.isfile(path):
        with open(path, "wb") as device:  # such as /dev/null, which must not be replaced
            yield device
        return
    target = os.path.realpath(path)
    folder = os.path.dirname(target)
    os.makedirs(folder, exist_ok=True)
    clear_drafts(folder)
    with blaming(os.fspath(path)), draft_in(folder) as draft:
        with open(draft, "x+b") as file:
            if os.name == "posix" and os.path.exists(target):  # Windows could not delete a read-only draft
                os.chmod(draft, os.stat(target).st_mode & 0o777)
            yield file
        put_in_place(draft, target)


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Replace `path` with `data`, or leave it as it was."""
    with atomic_file(path) as file:
        file.write(data)


@contextmanager
def blaming(output: str) -> Iterator[None]:
    """Name the output in a disk error that would name a draft of it, or nothing."""
    try:
        yield
    except OSError as error:
        if error.errno and DRAFT_PREFIX in str(error.filename or DRAFT_PREFIX):
            error.filename, error.filename2 = output, None
        raise
