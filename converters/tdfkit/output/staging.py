"""Writes many files into a folder, none of which takes its place until all have been written."""

import os
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager

from ..storage.files import Members
from ..storage.names import folder_of, output_path
from ..text.diagnostics import Diagnostic
from ..text.errors import UsageError
from .atomic import naming_output
from .drafts import clear_drafts, draft_in, put_in_place
from .moving import move_in, undo


def recover(output: str) -> None:
    """Put back what a killed run had changed in an output, and clear its drafts. Call it before looking there."""
    target = os.path.realpath(output)
    for folder in (os.path.dirname(target), target):
        clear_drafts(folder, lambda draft: undo(draft, target))


def check_places(folder: str, paths: Collection[str], leaving: Collection[str] = ()) -> None:
    """Refuse paths that a link leads out of `folder`, or that a file or folder blocks, unless it is `leaving`."""
    if folder in ("", "-"):  # an unset variable, or a wish for standard output
        raise UsageError(Diagnostic("bad-output", "error", f"name a folder for the output, not '{folder}'"))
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
def staged(folder: str, members: Members, leaving: Collection[str] = ()) -> Iterator[None]:
    """Write the members aside, run the block, then move them all in and delete the files that are `leaving`.

    After an error the folder is as it was. A new folder appears in one step. Call `recover` first.
    """
    target = os.path.realpath(folder)
    with naming_output(folder), _draft_for(target) as draft:
        paths = _write(draft, members)
        yield
        if not os.path.exists(target):
            put_in_place(draft, target)
        elif paths or leaving:
            move_in(draft, paths, target, leaving)


@contextmanager
def _draft_for(target: str) -> Iterator[str]:
    """Beside the folder where that can be, so that a killed run leaves nothing in it."""
    above = os.path.dirname(target)
    os.makedirs(above, exist_ok=True)
    with ExitStack() as stack:
        try:
            draft = stack.enter_context(draft_in(target if os.path.ismount(target) else above))
            os.mkdir(draft)
        except OSError:
            if not os.path.isdir(target):
                raise
            draft = stack.enter_context(draft_in(target))
            os.mkdir(draft)
        yield draft


def _write(folder: str, members: Members) -> list[str]:
    paths, made = [], {""}
    for path, chunks in members:
        if (subfolder := folder_of(path)) not in made:
            made.add(subfolder)
            os.makedirs(f"{folder}/{subfolder}", exist_ok=True)
        with open(f"{folder}/{path}", "xb") as file:
            file.writelines(chunks)
        paths.append(path)
    return paths
