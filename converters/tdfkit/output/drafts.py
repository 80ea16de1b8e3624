"""Places to write output aside. A lock beside each tells a running job's from one that a killed job left."""

import errno
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from ..storage.names import DRAFT_PREFIX

UNDO = f"{DRAFT_PREFIX}undo"  # a folder within a draft, under a name that no mod's file can have
JOURNAL = f"{UNDO}/journal"  # a draft that holds one is needed to undo its moves

_DRAFT, _LOCK = ".tmp", ".lock"

if sys.platform == "win32":
    import msvcrt

    _LOCK_FLAGS = os.O_RDWR | os.O_CREAT

    def _lock(descriptor: int, wait: bool) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_LOCK if wait else msvcrt.LK_NBLCK, 1)

    def put_in_place(draft: str, target: str) -> None:
        """As `os.replace`, but patient: a virus scanner or the search index holds each new file for a moment."""
        for delay in (0.01, 0.05, 0.2, 0.5, 1.0, 0):
            with suppress(PermissionError):
                return os.replace(draft, target)
            time.sleep(delay)
        reason = "it is read-only, or open in another program, such as the game"
        raise PermissionError(errno.EACCES, reason, draft)

else:
    import fcntl

    _LOCK_FLAGS = os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW

    def _lock(descriptor: int, wait: bool) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))

    put_in_place = os.replace


@contextmanager
def draft_in(folder: str) -> Iterator[str]:
    """An unused path in `folder`, for a file or a folder. What is there when the block ends is deleted."""
    while True:
        stem = os.path.join(folder, DRAFT_PREFIX + os.urandom(6).hex())
        descriptor = os.open(stem + _LOCK, _LOCK_FLAGS, 0o600)
        with suppress(OSError):  # where there are no locks, nobody else gets one either
            _lock(descriptor, wait=True)
        if os.path.exists(stem + _LOCK):
            break
        os.close(descriptor)  # another job cleared it before it was locked
    try:
        yield stem + _DRAFT
    finally:
        _discard(stem, descriptor)


def clear_drafts(folder: str, undo: Callable[[str], None] | None = None) -> None:
    """Delete the drafts that killed jobs left in `folder`. Those with a journal go to `undo` first."""
    try:
        names = [name for name in os.listdir(folder) if name.startswith(DRAFT_PREFIX)]
    except OSError:
        return
    for name in {os.path.splitext(name)[0] for name in names if _is_ours(name)}:
        stem = os.path.join(folder, name)
        descriptor = _take_over(stem)
        if descriptor is not None:
            try:
                if undo and _has_journal(stem + _DRAFT):
                    undo(stem + _DRAFT)
            finally:
                _discard(stem, descriptor)


def _is_ours(name: str) -> bool:
    digits, suffix = os.path.splitext(name.removeprefix(DRAFT_PREFIX))
    return suffix in (_DRAFT, _LOCK) and len(digits) == 12 and not digits.strip("0123456789abcdef")


def _take_over(stem: str) -> int | None:
    """The lock of a draft that is this user's, and whose job is gone."""
    with suppress(OSError):
        if sys.platform != "win32" and any(
            os.lstat(path).st_uid != os.geteuid()
            for path in filter(os.path.lexists, (stem + _DRAFT, stem + _LOCK))
        ):
            return None
        descriptor = os.open(stem + _LOCK, _LOCK_FLAGS, 0o600)
        try:
            _lock(descriptor, wait=False)
        except OSError:
            os.close(descriptor)
        else:
            return descriptor
    return None


def _has_journal(draft: str) -> bool:
    is_linked = os.path.islink(draft) or os.path.islink(f"{draft}/{UNDO}")
    return not is_linked and os.path.isfile(f"{draft}/{JOURNAL}")


def _discard(stem: str, descriptor: int) -> None:
    draft = stem + _DRAFT
    if os.path.islink(draft) or not os.path.isdir(draft):
        _unlink(draft)
    elif not _has_journal(draft):
        shutil.rmtree(draft, ignore_errors=True)
    _unlink(stem + _LOCK)
    os.close(descriptor)
    if sys.platform == "win32":  # which deletes no open file
        _unlink(stem + _LOCK)


def _unlink(path: str) -> None:
    with suppress(OSError):
        os.unlink(path)
