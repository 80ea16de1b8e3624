"""A file that is either whole or absent."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from ..storage.names import DRAFT_PREFIX
from .drafts import clear_drafts, draft_in, put_in_place


@contextmanager
def atomic_file(path: str | os.PathLike[str], follow_link: bool = True) -> Iterator[IO[bytes]]:
    """A stream that replaces `path` when the block ends, or leaves no trace if it fails.

    Missing folders are made. A file that is replaced keeps its permissions.
    """
    target = os.path.realpath(path) if follow_link else os.path.abspath(path)
    folder = os.path.dirname(target)
    os.makedirs(folder, exist_ok=True)
    clear_drafts(folder)
    with naming_output(os.fspath(path)), draft_in(folder) as draft:
        with open(draft, "x+b") as file:
            copy_permissions(target, draft)
            yield file
        put_in_place(draft, target)


def write_atomically(path: str | os.PathLike[str], data: bytes, follow_link: bool = True) -> None:
    """Replace `path` with `data`, or leave it as it was. For tdfkit's own files: it asks no permit."""
    with atomic_file(path, follow_link) as file:
        file.write(data)


def copy_permissions(old: str, draft: str) -> None:
    if os.name == "posix" and os.path.exists(old):  # Windows could not delete a read-only draft
        os.chmod(draft, os.stat(old).st_mode & 0o777)


def is_device(path: str) -> bool:
    return os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))


@contextmanager
def naming_output(output: str) -> Iterator[None]:
    """Name the output in a disk error that would name a draft of it, or nothing."""
    try:
        yield
    except OSError as error:
        if error.errno and DRAFT_PREFIX in str(error.filename or DRAFT_PREFIX):
            error.filename, error.filename2 = output, None
        raise
