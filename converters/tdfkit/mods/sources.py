"""Opens whatever a user names as a MOD, short of deciding what it means."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import IO, NamedTuple

from ..storage.archives import is_archive, open_archive
from ..storage.files import Document, Files, View
from ..storage.folder import Folder
from ..storage.git import Repository
from ..storage.limits import Budget
from ..storage.streams import OpenFiles
from ..storage.upload import Upload
from ..text.diagnostics import Diagnostic
from ..text.errors import UsageError
from .surroundings import Surroundings, look_around, survey

GIT_PREFIX = "git:"


class OpenedSource(NamedTuple):
    """The files of a source, and where they came from."""

    files: Files
    label: str  # as the user named it
    budget: Budget  # what opening it has used of the limits
    name: str = ""  # the file's or folder's own name
    around: Surroundings = Surroundings()
    lone: bool = False
    depth: int = 0  # how many archives have been opened to get here
    location: str | None = None  # the folder on disk that `files` lists
    file: str | None = None  # the lone file on disk
    revision: tuple[Files, str] | None = None  # a whole git revision, and the folder in it that `files` lists


@contextmanager
def open_source(
    source: str | os.PathLike[str] | Upload, budget: Budget, repository: Repository | None = None
) -> Iterator[OpenedSource]:
    """Open a path, a git revision or an upload."""
    with ExitStack() as stack:
        repository = repository or stack.enter_context(closing(Repository()))
        if isinstance(source, Upload):
            name = source.name.replace("\\", "/").rpartition("/")[2]
            opened = _from_stream(source.file, name, name or "upload", budget)
        elif isinstance(source, str) and source.startswith(GIT_PREFIX):
            revision, _, subfolder = source.removeprefix(GIT_PREFIX).partition(":")
            try:
                whole = repository.revision(revision, budget.limits)
            except UsageError as error:
                raise UsageError(*(fault._replace(file=source) for fault in error.diagnostics)) from None
            path = whole.resolve(subfolder)
            opened = stack.enter_context(open_within(whole, path, source, budget))
        else:
            opened = _from_disk(os.fspath(source), budget, repository, stack)
        stack.callback(opened.files.close)
        yield opened


@contextmanager
def open_within(whole: Files, path: str, label: str, budget: Budget) -> Iterator[OpenedSource]:
    """Open a file or folder of a git revision; `path` is "" for all of it."""
    name = path.rpartition("/")[2]
    around = survey(name, _folders_above(whole, path), whole.read)
    if path in whole.paths:
        with whole.open(path) as stream:
            opened = _from_stream(stream, name, label, budget)
            with opened.files.resources:
                yield opened._replace(around=around, revision=(whole, path)) if opened.lone else opened
        return
    folder = path and f"{path}/"
    files = View.of_folder(whole, folder)
    if path and not files.paths:
        raise UsageError(
            Diagnostic("not-found", "error", f"the revision has no file or folder '{path}'", label)
        )
    yield OpenedSource(files, label, budget, name, around, revision=(whole, folder))


def _folders_above(whole: Files, path: str) -> Iterator[tuple[str, list[str]]]:
    while path:
        path = path.rpartition("/")[0]
        folder = path and f"{path}/"
        names = {
            inside[len(folder) :].partition("/")[0] for inside in whole.paths if inside.startswith(folder)
        }
        yield folder, sorted(names)


def _from_disk(label: str, budget: Budget, repository: Repository, stack: ExitStack) -> OpenedSource:
    path = os.path.abspath(label)
    name = os.path.basename(path)
    if not os.path.exists(label):
        is_revision = repository.has(label.partition(":")[0])
        hint = f"For the git revision, write {GIT_PREFIX}{label}" if is_revision else ""
        raise UsageError(Diagnostic("not-found", "error", "no such file or folder", label, hint=hint))
    if os.path.isdir(path):
        return OpenedSource(
            Folder(label, budget.limits), label, budget, name, look_around(path), location=path
        )
    held = stack.enter_context(ExitStack())
    if os.path.isfile(path):
        stream = held.enter_context(closing(OpenFiles())).stream(path)
    else:  # a pipe
        stream = held.enter_context(open(path, "rb"))  # noqa: SIM115
    opened = _from_stream(stream, name, label, budget)
    if not opened.lone:
        return opened
    held.close()  # it is in memory now, and Windows cannot replace a file that is open
    return opened._replace(around=look_around(path), file=path)


def _from_stream(stream: IO[bytes], name: str, label: str, budget: Budget) -> OpenedSource:
    if stream.seekable():
        if is_archive(stream, name):
            return OpenedSource(open_archive(stream, name or label, budget), label, budget, name, depth=1)
        stream.seek(0)
    data = stream.read(budget.limits.bytes_for(name) + 1)
    budget.limits.check_file(len(data), label)
    return OpenedSource(Document(name or label, data, budget.limits), label, budget, name, lone=True)
