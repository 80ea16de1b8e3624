"""Writes many files into a folder, none of which takes its place until all have been written."""

import errno
import os
import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress

from ..syntax.diagnostics import Diagnostic
from ..syntax.errors import UsageError
from .atomic import atomic_file
from .names import folder_of, output_path


def check_places(folder: str, paths: Collection[str], leaving: Collection[str] = ()) -> None:
    """Refuse paths that a link leads out of `folder`, or that a file or folder blocks, unless it is `leaving`."""
    blocked = set()
    for path in {folder_of(path): path for path in paths}.values():
        output_path(folder, path)
        while (path := path.rpartition("/")[0]) and not os.path.lexists(os.path.join(folder, path)):
            pass
        above = os.path.join(folder, path) if path else folder
        if os.path.lexists(above) and not os.path.isdir(above) and path not in leaving:
            blocked.add(above)
    if os.path.isdir(folder):
        blocked.update(filter(os.path.isdir, (os.path.join(folder, path) for path in paths)))
    if blocked:
        message = "a file and a folder would have the same name"
        raise UsageError(*(Diagnostic("output-exists", "error", message, path) for path in sorted(blocked)))


@contextmanager
def staged(folder: str, members: Iterable[tuple[str, Iterable[bytes]]]) -> Iterator[None]:
    """Write each path's chunks aside, run the block, then move them all in. A new folder appears in one step."""
    target = os.path.realpath(folder)
    is_new = not os.path.exists(target)
    staging = _make_staging(target, is_new)
    try:
        paths = _write(staging, members)
        yield
        if is_new:
            os.rename(staging, target)
            return
        for subfolder in set(map(folder_of, paths)):
            os.makedirs(os.path.join(target, subfolder), exist_ok=True)
        for path in paths:
            _move(os.path.join(staging, path), os.path.join(target, path))
    except OSError as error:
        if error.errno and str(error.filename or staging).startswith(staging):
            error.filename = folder
        raise
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def write_together(folder: str, members: Iterable[tuple[str, Iterable[bytes]]]) -> None:
    """As `staged`, with nothing to do in between."""
    with staged(folder, members):
        pass


def _make_staging(target: str, is_new: bool) -> str:
    name = f".tdfkit-{os.urandom(6).hex()}.tmp"
    beside, inside = os.path.join(os.path.dirname(target), name), os.path.join(target, name)
    # Beside the folder, a killed run leaves nothing in it.
    if is_new:
        os.makedirs(beside)
        return beside
    if not os.path.ismount(target):
        with suppress(OSError):
            os.mkdir(beside)
            return beside
    os.mkdir(inside)
    return inside


def _move(draft: str, target: str) -> None:
    try:
        os.replace(draft, target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        with open(draft, "rb") as source, atomic_file(target) as file:  # into a bind mount
            shutil.copyfileobj(source, file)


def _write(staging: str, members: Iterable[tuple[str, Iterable[bytes]]]) -> list[str]:
    paths, made = [], {""}
    for path, chunks in members:
        if (subfolder := folder_of(path)) not in made:
            made.add(subfolder)
            os.makedirs(os.path.join(staging, subfolder), exist_ok=True)
        with open(f"{staging}/{path}", "xb") as file:
            file.writelines(chunks)
        paths.append(path)
    return paths


def write_new_files(folder: str, paths: list[str], members: Iterable[tuple[str, Iterable[bytes]]]) -> None:
    """Write all the members, whose paths are given, or none if one of them exists."""
    check_places(folder, paths)
    targets = [os.path.join(folder, path) for path in paths] if os.path.exists(folder) else []
    if taken := list(filter(os.path.lexists, targets)):
        raise UsageError(
            *(Diagnostic("output-exists", "error", "this file already exists", path) for path in taken)
        )
    write_together(folder, members)
