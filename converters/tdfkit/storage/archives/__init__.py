"""Readers and writers of archives. Each format is imported only when it is met."""

from typing import IO

from ...text.diagnostics import Diagnostic
from ...text.errors import InputError
from ..files import Files
from ..limits import Budget
from ..names import ARCHIVE_SUFFIXES

# Offset, signature and format.
_SIGNATURES = (
    (0, b"HAPI\0\0", "hpi"),
    (0, b"HAPIBANK", "hpi"),
    (0, b"PK\x03\x04", "zip"),
    (0, b"PK\x05\x06", "zip"),
    (0, b"7z\xbc\xaf\x27\x1c", "7z"),
    (0, b"\x1f\x8b\x08", "tar"),
    (4, b"1AY&SY", "tar"),  # bzip2
    (0, b"\xfd7zXZ\0", "tar"),
    (257, b"ustar\0", "tar"),
    (257, b"ustar  \0", "tar"),
    (0, bytes(512), "tar"),  # one without members
)
_RAR = b"Rar!\x1a\x07"


def is_archive(stream: IO[bytes], name: str) -> bool:
    """Whether the content or the name says that this is an archive."""
    head = _head(stream)
    return bool(_format(head)) or bool(unread_format(head, name)) or name.lower().endswith(ARCHIVE_SUFFIXES)


def open_archive(stream: IO[bytes], name: str, budget: Budget) -> Files:
    """List an archive, whose content decides its format. `stream` must stay open while it is read."""
    head = _head(stream)
    match _format(head):
        case "hpi":
            from . import hpi

            return hpi.Reader(stream, name, budget)
        case "zip":
            from . import zip

            return zip.Reader(stream, name, budget)
        case "7z":
            from . import sevenzip

            return sevenzip.Reader(stream, name, budget)
        case "tar":
            from . import tar

            return tar.Reader(stream, name, budget)
    message = "not an HPI, zip, 7z or tar archive" if head else "the file is empty"
    hint = "This is a Git LFS pointer to one." if head.startswith(b"version https://git-lfs") else ""
    raise InputError(
        unread_format(head, name) or Diagnostic("bad-archive", "error", message, name, hint=hint)
    )


def unread_format(head: bytes, name: str) -> Diagnostic | None:
    """The refusal of a known kind of archive that is not read."""
    if head.startswith(_RAR):
        message, hint = "RAR archives are not read", "Unpack it, or pack it again as a zip."
    elif name.lower().endswith(".cdp"):
        message, hint = (
            "Trainz's .cdp packs are not read",
            "Use the asset's config.txt, or the folder with it.",
        )
    else:
        return None
    return Diagnostic("bad-archive", "error", message, name, hint=hint)


def _head(stream: IO[bytes]) -> bytes:
    stream.seek(0)
    head = stream.read(512)
    stream.seek(0)
    return head


def _format(head: bytes) -> str | None:
    return next((module for offset, magic, module in _SIGNATURES if head.startswith(magic, offset)), None)
