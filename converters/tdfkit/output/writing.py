"""Writes a file, a folder of files or an archive: all or nothing, and only as the rule permits."""

import hashlib
import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import IO, NamedTuple

from ..storage.files import Members
from ..storage.names import check_portable
from ..text.diagnostics import Diagnostic
from ..text.errors import UsageError
from .atomic import atomic_file, is_device
from .rule import DIGEST_LENGTH, Permit, check_replaceable, digest, digest_of_file, digest_of_stream
from .staging import check_places, recover, staged

Content = bytes | Callable[[], Iterable[bytes]]  # a callable gives the chunks, as often as it is asked
BeforeMoving = Callable[[Mapping[str, str]], object]  # takes the digest of each file that is about to change


class Written(NamedTuple):
    """Paths in a folder, or the name of an output that is one file."""

    written: list[str]  # not those that had the right content already
    removed: list[str]
    diagnostics: list[Diagnostic]
    digests: dict[str, str]  # of all that was asked for, by path; "" is a lone file's


class _Unchanged(Exception):
    """Drops the draft of a file that is there already, and that a running game may hold open."""


def chunks_of(content: Content) -> Iterable[bytes]:
    return [content] if isinstance(content, bytes) else content()


def digest_of(content: Content) -> str:
    return digest(content if isinstance(content, bytes) else content())


def write_file(
    path: str,
    content: bytes | Callable[[IO[bytes]], object],
    permit: Permit,
    *,
    before_moving: BeforeMoving | None = None,
) -> Written:
    """`content` is the bytes, or writes them to an empty, seekable stream."""
    result = Written([], [], [], {})
    if is_device(path) and isinstance(content, bytes):  # such as /dev/stdout, which must not be replaced
        with open(path, "wb") as device:
            device.write(content)
        return result
    if os.path.isdir(path) or is_device(path):
        raise UsageError(Diagnostic("output-exists", "error", "this is a folder or a device", path))
    with suppress(_Unchanged), atomic_file(path) as draft:
        draft.write(content) if isinstance(content, bytes) else content(draft)
        result.digests[""] = digest_of_stream(draft)
        if result.digests[""] == digest_of_file(path):
            raise _Unchanged
        check_replaceable({"": path}, permit)
        if before_moving:
            before_moving(result.digests)
        result.written.append(os.path.basename(path))
    return result


def write_files(
    folder: str,
    members: Iterable[tuple[str, Content]],
    permit: Permit,
    remove: Collection[str] = (),
    *,
    before_moving: BeforeMoving | None = None,
) -> Written:
    """Write the members into `folder`, and delete the paths `remove` from it. Other files stay."""
    check_places(folder, ())
    recover(folder)
    result = Written([], list(remove), [], {})
    with staged(folder, _differing(folder, members, result), remove):
        # Last of all, so that a file that was edited while the others were prepared is still noticed.
        check_places(folder, result.written, remove)
        if os.path.exists(folder):
            check_replaceable({p: os.path.join(folder, p) for p in (*result.written, *remove)}, permit)
        if before_moving and result.written:
            before_moving({path: result.digests[path] for path in result.written})
    return result


def _differing(folder: str, members: Iterable[tuple[str, Content]], result: Written) -> Members:
    """The members that the folder lacks. Fills in `result` as they are taken."""
    # Where letter case is ignored, a renamed file is leaving and coming at once.
    leaving = {path.lower() for path in result.removed}
    exists = os.path.isdir(folder)
    for path, content in members:
        present = digest_of_file(f"{folder}/{path}") if exists else None
        if present and path.lower() not in leaving and present == digest_of(content):
            result.digests[path] = present
            continue
        check_portable(path)
        result.written.append(path)
        if isinstance(content, bytes):
            result.digests[path] = digest(content)
            yield path, [content]
        else:
            yield path, _digesting(content(), path, result.digests)


def _digesting(chunks: Iterable[bytes], path: str, digests: dict[str, str]) -> Iterator[bytes]:
    """Saves unpacking a member of an archive a second time for its digest."""
    state = hashlib.sha256()
    for chunk in chunks:
        state.update(chunk)
        yield chunk
    digests[path] = state.hexdigest()[:DIGEST_LENGTH]
