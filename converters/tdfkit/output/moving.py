"""Moves finished files into a folder that exists, all or none.

No file system does that in one step. So what is replaced is kept in the draft, and a journal says how to
put it back: at once after an error, or in the next run after a kill.
"""

import errno
import os
import shutil
import signal
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

import orjson

from ..storage.names import folder_of, is_inside, output_path
from .atomic import atomic_file, copy_permissions, naming_output
from .drafts import JOURNAL, UNDO, put_in_place


class _Journal(NamedTuple):
    """A file's earlier version is kept under its position in `coming` and then `leaving`."""

    folder: str  # from the folder that holds the draft
    coming: dict[str, list[int]]  # each path with its stamp
    leaving: list[str]


def move_in(draft: str, paths: list[str], folder: str, leaving: Collection[str]) -> None:
    """Move `paths` from the draft to `folder`, and delete those `leaving` it."""
    stamps = {path: _stamp(f"{draft}/{path}") for path in paths}
    journal = _Journal(_way_to(folder, draft), stamps, list(leaving))
    os.mkdir(f"{draft}/{UNDO}")
    for number, path in enumerate([*paths, *leaving]):
        _keep(f"{folder}/{path}", f"{draft}/{UNDO}/{number}")
    for path in paths:
        copy_permissions(f"{folder}/{path}", f"{draft}/{path}")
    with _signals_held():
        try:
            with open(f"{draft}/{JOURNAL}", "xb") as file:
                file.write(orjson.dumps(journal._asdict()))
            for path in leaving:
                _remove(folder, path)
            for subfolder in set(map(folder_of, paths)):
                os.makedirs(f"{folder}/{subfolder}", exist_ok=True)
            for path in paths:
                _move(f"{draft}/{path}", os.path.join(folder, *path.split("/")))
        except BaseException:
            _restore(draft, journal, folder)
            raise
        os.remove(f"{draft}/{JOURNAL}")


def undo(draft: str, folder: str) -> None:
    """Take back the moves of a killed run, if they were into this folder."""
    try:
        with open(f"{draft}/{JOURNAL}", "rb") as file:
            journal = _Journal(**orjson.loads(file.read()))
        if journal.folder == _way_to(folder, draft):
            _restore(draft, journal, folder)
    except (ValueError, TypeError, AttributeError):
        # It was cut short before the first move, or is none of ours.
        os.remove(f"{draft}/{JOURNAL}")


def _way_to(folder: str, draft: str) -> str:
    return os.path.relpath(folder, os.path.dirname(draft)).encode(errors="backslashreplace").decode()


def _restore(draft: str, journal: _Journal, folder: str) -> None:
    """A file that anyone has changed since stays as it is. No journal can name one outside the folder."""
    for number, (path, stamp) in enumerate(journal.coming.items()):
        if not stamp or _stamp(f"{folder}/{path}") != stamp:
            continue
        target = output_path(folder, path)
        if os.path.lexists(f"{draft}/{UNDO}/{number}"):
            _move(f"{draft}/{UNDO}/{number}", target)
        else:
            _remove(folder, path)
    for path in {folder_of(path): path for path in journal.coming}.values():
        _remove_empty_folders(folder, path)
    for number, path in enumerate(journal.leaving if os.path.isdir(folder) else (), len(journal.coming)):
        if os.path.lexists(f"{draft}/{UNDO}/{number}") and not os.path.lexists(f"{folder}/{path}"):
            target = output_path(folder, path)
            os.makedirs(os.path.dirname(target), exist_ok=True)
            _move(f"{draft}/{UNDO}/{number}", target)
    with suppress(FileNotFoundError):
        os.remove(f"{draft}/{JOURNAL}")


def _stamp(path: str) -> list[int]:
    """What tells one version of a file from another, and survives a move."""
    try:
        status = os.lstat(path)
    except OSError:
        return []
    return [status.st_size, status.st_mtime_ns]


def _keep(path: str, copy: str) -> None:
    if os.path.lexists(path):
        try:
            os.link(path, copy)
        except OSError:  # as on a FAT drive
            shutil.copy2(path, copy, follow_symlinks=False)


def _move(source: str, target: str) -> None:
    with naming_output(target):
        try:
            put_in_place(source, target)
        except OSError as error:
            if error.errno != errno.EXDEV:
                raise
            with open(source, "rb") as content, atomic_file(target) as file:  # into a bind mount
                shutil.copyfileobj(content, file)
            shutil.copystat(source, target)


def _remove(folder: str, path: str) -> None:
    os.remove(f"{folder}/{path}")
    _remove_empty_folders(folder, path)


def _remove_empty_folders(folder: str, path: str) -> None:
    with suppress(OSError):
        while (path := path.rpartition("/")[0]) and is_inside(f"{folder}/{path}", folder):
            os.rmdir(f"{folder}/{path}")


@contextmanager
def _signals_held() -> Iterator[None]:
    """A request to end takes effect after the block. On Windows, Ctrl+C is an exception like any other."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, (signal.SIGINT, signal.SIGTERM, signal.SIGHUP))
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
