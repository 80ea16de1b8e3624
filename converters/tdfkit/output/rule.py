"""The one rule on which existing files a write may replace or remove."""

import hashlib
import os
import stat
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from types import MappingProxyType
from typing import IO, NamedTuple

from ..storage.files import CHUNK_BYTES
from ..text.diagnostics import Diagnostic
from ..text.errors import UsageError

DIGEST_LENGTH = 32  # hexadecimal digits of SHA-256


class Permit(NamedTuple):
    """An input or a read-only file is never replaced. Another is if it is empty or `known`, or by `force`."""

    inputs: Iterable[object] = ()  # what the operation read; anything but a path on disk is passed over
    known: Mapping[str, Collection[str]] = MappingProxyType({})  # path -> digests; "" is a lone file's path
    force: bool = False
    hint: str = "Name another output. --force replaces it."


def check_replaceable(targets: Mapping[str, str], permit: Permit) -> None:
    """Raise UsageError, naming each file that must stay. `targets` maps paths in the output to paths on disk."""
    existing = {path: target for path, target in targets.items() if os.path.lexists(target)}
    inputs = set(map(_identity, permit.inputs)) - {None} if existing else set()
    # On Windows, a file that was renamed only in letter case is still the old one.
    folded = {path.lower(): digests for path, digests in permit.known.items()} if existing else {}
    faults = []
    for path, target in existing.items():
        known = permit.known.get(path) or folded.get(path.lower(), ())
        if _identity(target) in inputs:
            code, message, hint = "output-is-input", "this file is an input", "Name another output."
        elif is_read_only(target):
            code, message, hint = "read-only", "this file is read-only", "Make it writable first."
        elif permit.force or digest_of_file(target) in (known or [digest(b"")]):
            continue
        elif known:
            code, message, hint = "output-exists", "this file was edited in the meantime", permit.hint
        else:
            code, message, hint = "output-exists", "this file already exists", permit.hint
        faults.append(Diagnostic(code, "error", f"{message}, so nothing was written", target, hint=hint))
    if faults:
        raise UsageError(*faults)


def is_read_only(path: str) -> bool:
    """The mode counts too, since `os.access` lets root write anything."""
    return os.path.isfile(path) and not (os.stat(path).st_mode & stat.S_IWUSR and os.access(path, os.W_OK))


def _identity(source: object) -> tuple[int, int] | str | None:
    """The same for every name of a file."""
    if isinstance(source, str | os.PathLike):
        with suppress(OSError, ValueError):
            status = os.stat(source)
            return (status.st_dev, status.st_ino) if status.st_ino else os.path.realpath(source)
    return None


def digest(content: bytes | Iterable[bytes]) -> str:
    """What tells one content from another, as records store it."""
    if isinstance(content, bytes):
        return hashlib.sha256(content).hexdigest()[:DIGEST_LENGTH]
    state = hashlib.sha256()
    for chunk in content:
        state.update(chunk)
    return state.hexdigest()[:DIGEST_LENGTH]


def digest_of_stream(stream: IO[bytes]) -> str:
    stream.seek(0)
    return digest(iter(lambda: stream.read(CHUNK_BYTES), b""))


def digest_of_file(path: str) -> str | None:
    """None where there is no ordinary file."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    if not stat.S_ISREG(status.st_mode):
        return None
    with open(path, "rb", buffering=0) as file:
        return digest(file.readall()) if status.st_size < CHUNK_BYTES else digest_of_stream(file)
