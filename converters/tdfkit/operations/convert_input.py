"""Reads the one file or stream that is to be converted, without loading what whole mods need."""

import os
from itertools import islice
from typing import IO

from ..mods.detection import Detected, detect_path
from ..storage.files import CHUNK_BYTES
from ..storage.names import ARCHIVE_SUFFIXES
from ..syntax.codes import FORM_GROWTH, MAX_DOCUMENT_BYTES

__all__ = ["names_many_files", "read_input"]

_MOST_BYTES = (
    MAX_DOCUMENT_BYTES * FORM_GROWTH + CHUNK_BYTES
)  # enough for any reader to see that its limit is passed


def names_many_files(source: str) -> bool:
    """Whether it names a folder, an archive or a git revision."""
    return os.path.isdir(source) or source.lower().endswith(ARCHIVE_SUFFIXES) or source.startswith("git:")


def read_input(source: str | IO[bytes]) -> tuple[bytes, Detected | None]:
    """The bytes, and what the folders around a file say of its dialect."""
    if not isinstance(source, str):
        return _read(source), None
    with open(source, "rb") as file:
        return _read(file), detect_path(source)


def _read(stream: IO[bytes]) -> bytes:
    """In chunks, since one read of _MOST_BYTES reserves that much memory however small the file is."""
    return b"".join(islice(iter(lambda: stream.read(CHUNK_BYTES), b""), _MOST_BYTES // CHUNK_BYTES))
