"""The files of a git revision, read without a checkout."""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from ..text.diagnostics import Diagnostic, excerpt
from ..text.errors import InputError, UsageError
from .files import CHUNK_BYTES, Files
from .limits import Limits
from .names import is_definition, is_housekeeping

if TYPE_CHECKING:
    import subprocess  # slow to import, so only once git is run

LINK_MODE, SUBMODULE_MODE = "120000", "160000"
# Requests sent before any answer is read. They fit the smallest pipe, so neither side blocks the other.
_REQUESTS_AT_ONCE = 60
_REVISIONS_KEPT = 4
_DIVIDER = "no..object"


class Repository:
    """The repository around a folder. All its revisions share a few `git cat-file` processes."""

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self._command = ["git", "-C", os.fspath(folder or ".")]
        self._idle: dict[str, list[subprocess.Popen[bytes]]] = {"--batch": [], "--batch-check": []}
        self._started: list[subprocess.Popen[bytes]] = []
        self._revisions: dict[tuple[str, Limits], Revision] = {}
        self._missing: set[str] = set()  # blobs that a partial clone has not fetched
        self._expected: set[str] = set()  # those of them that will probably be read

    def run(self, *arguments: str, lines: Iterable[str] = ()) -> str:
        """The output of a git command that is given `lines`. Names are decoded as a folder's are."""
        import subprocess

        given = "".join(f"{line}\n" for line in lines).encode(errors="surrogateescape")
        try:
            done = subprocess.run([*self._command, *arguments], capture_output=True, input=given)
        except FileNotFoundError:
            raise UsageError(Diagnostic("bad-revision", "error", "git is not installed")) from None
        if done.returncode:
            said = (
                done.stderr.decode(errors="replace").strip() or f"it ended with the status {done.returncode}"
            )
            reason = said.partition("\n")[0].removeprefix("fatal: ")
            raise UsageError(Diagnostic("bad-revision", "error", f"git says: {reason}"))
        return done.stdout.decode(errors="surrogateescape")

    def revision(self, name: str, limits: Limits) -> Revision:
        """The last few are kept, since a walk through history meets each commit as a parent and as a child."""
        found = self._revisions.pop((name, limits), None) or Revision(self, name, limits)
        if re.fullmatch("[0-9a-f]{40,64}", name):  # any other name may move
            self._revisions = dict([*self._revisions.items(), ((name, limits), found)][-_REVISIONS_KEPT:])
        return found

    def has(self, revision: str) -> bool:
        with suppress(UsageError, ValueError):
            return bool(self.run("rev-parse", "--verify", "--end-of-options", f"{revision}^{{tree}}"))
        return False

    @cached_property
    def _locations(self) -> list[str]:
        return self.run("rev-parse", "--git-common-dir", "--show-prefix").split("\n")

    @property
    def prefix(self) -> str:
        """The folder's path from the top of the working tree: "" or ending with "/"."""
        return self._locations[1]

    @cached_property
    def _is_partial(self) -> bool:
        packs = os.path.join(self._command[-1], self._locations[0], "objects", "pack")
        return os.path.isdir(packs) and any(name.endswith(".promisor") for name in os.listdir(packs))

    def expect(self, revision: str, blobs: Iterable[str]) -> None:
        """Note what a partial clone lacks of a revision, and which blobs to bring along with the next fetch."""
        if self._is_partial:
            objects = self.run(
                "rev-list", "--objects", "--no-object-names", "--missing=print", "--no-walk", revision, "--"
            )
            self._missing.update(line[1:] for line in objects.split() if line[0] == "?")
            self._expected.update(self._missing.intersection(blobs))

    def fetch(self, blobs: Iterable[str]) -> None:
        """Get a partial clone's missing blobs in one go; git itself would fetch them one at a time."""
        if not self._missing or not (wanted := self._missing.intersection(blobs)):
            return
        wanted |= self._expected
        settings = self.run("config", "--get-regexp", r"^remote\..*\.promisor$|^extensions\.partialclone$")
        key, _, value = settings.splitlines()[0].partition(" ")
        remote = key[len("remote.") : -len(".promisor")] if key.startswith("remote.") else value
        quietly = ("--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--no-auto-gc")
        fetch = ("fetch", *quietly, "--filter=blob:none", "--stdin", "--", remote)
        try:
            self.run("-c", "fetch.negotiationAlgorithm=noop", *fetch, lines=sorted(wanted))
        except UsageError as error:
            message = (
                f"this partial clone lacks files that could not be fetched; {error.diagnostics[0].message}"
            )
            raise UsageError(Diagnostic("bad-revision", "error", message)) from None
        self._missing -= wanted
        self._expected.clear()

    def ask(self, mode: str, blobs: list[str]) -> subprocess.Popen[bytes]:
        """Send requests to a `git cat-file` that nobody else is reading from."""
        self.fetch(blobs)
        if self._idle[mode]:
            process = self._idle[mode].pop()
        else:
            import subprocess

            command, pipe = [*self._command, "cat-file", mode], subprocess.PIPE
            process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
            self._started.append(process)
        assert process.stdin
        process.stdin.write("".join(f"{blob}\n" for blob in blobs).encode())
        process.stdin.flush()
        return process

    def release(self, mode: str, process: subprocess.Popen[bytes]) -> None:
        """Hand back a process whose answers have all been read."""
        self._idle[mode].append(process)

    def close(self) -> None:
        for process in self._started:
            _stop(process)


class Revision(Files):
    """A commit or a tree. Listing it reads no blob."""

    def __init__(self, repository: Repository, revision: str, limits: Limits) -> None:
        super().__init__(limits)
        self._repository = repository
        self._blobs: dict[str, str] = {}
        if not revision or revision.startswith("-") or not revision.isprintable():
            message = f"{excerpt(revision)} is not a revision; write git:REV or git:REV:FOLDER"
            raise UsageError(Diagnostic("bad-revision", "error", message))
        links = []
        for entry in repository.run("ls-tree", "-r", "-z", "--full-tree", revision).split("\0")[:-1]:
            details, _, path = entry.partition("\t")
            mode, _, blob = details.split(" ")
            if is_housekeeping(path):
                continue
            if mode == SUBMODULE_MODE:
                self.add_submodule(path, blob)
            elif mode == LINK_MODE:
                links.append(path)
            else:
                self._blobs[path] = blob
        repository.expect(revision, (blob for path, blob in self._blobs.items() if is_definition(path)))
        if links:
            self._follow(revision, links)
        self.paths = sorted(sorted(self._blobs), key=str.upper)

    def _follow(self, revision: str, links: list[str]) -> None:
        """A link that leads to a file of the revision reads as that file, as it does in a checkout."""
        asked = [path for path in links if "\n" not in path]
        form = "--batch-check=%(objecttype) %(objectname)"
        # git answers a link that leads nowhere with two lines, so each request is followed by a divider.
        requests = (line for path in asked for line in (f"{revision}:{path}", _DIVIDER))
        answers = self._repository.run("cat-file", form, "--follow-symlinks", lines=requests)
        for path, answer in zip(asked, answers.split(f"{_DIVIDER} missing\n"), strict=False):
            if match := re.fullmatch(r"blob (\w+)\n", answer):
                self._blobs[path] = match[1]
        for path in links:
            if path not in self._blobs:
                self.skip(path, "neither a file of the mod nor a link to one")

    def resolve(self, path: str) -> str:
        """A path from the repository's root or, as in git, from the current folder if it begins with "./"."""
        path = path.replace("\\", "/")
        if path.partition("/")[0] in (".", ".."):
            path = self._repository.prefix + path
        path = posixpath.normpath(path).strip("/")
        if path == ".":
            return ""
        if path in self._blobs:
            return path
        folder = f"{path}/"
        if any(name.startswith(folder) for name in self.paths):
            return path
        matches = (name for name in self.paths if f"{name.lower()}/".startswith(folder.lower()))
        return next(matches, path)[: len(path)]

    def blob_id(self, path: str) -> str:
        return self._blobs[path]

    identity = blob_id

    def prefetch(self, paths: Iterable[str]) -> None:
        self._repository.fetch(self._blobs[path] for path in paths)

    def size(self, path: str) -> int:
        process = self._repository.ask("--batch-check", [self._blobs[path]])
        size = _size(process, path)
        self._repository.release("--batch-check", process)
        return size

    def chunks(self, path: str) -> Iterator[bytes]:
        process = self._repository.ask("--batch", [self._blobs[path]])
        try:
            size = _size(process, path)
            while size > CHUNK_BYTES:
                yield _take(process, CHUNK_BYTES, path)
                size -= CHUNK_BYTES
            last = _take(process, size + 1, path)[:-1]
        except BaseException:
            _stop(process)  # the rest of its answer is unwanted
            raise
        self._repository.release("--batch", process)
        yield last

    def read(self, path: str) -> bytes:
        return next(self.read_many([path]))[1]

    def read_many(self, paths: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        paths = list(paths)
        self.prefetch(paths)
        for start in range(0, len(paths), _REQUESTS_AT_ONCE):
            batch = paths[start : start + _REQUESTS_AT_ONCE]
            process = self._repository.ask("--batch", [self._blobs[path] for path in batch])
            for count, path in enumerate(batch, 1):
                size = _size(process, path)
                self.limits.check_file(size, path)
                data = _take(process, size + 1, path)[:-1]
                if count == len(batch):
                    self._repository.release("--batch", process)
                yield path, data


def _size(process: subprocess.Popen[bytes], path: str) -> int:
    assert process.stdout
    answer = process.stdout.readline().split()
    if len(answer) != 3:
        raise _unreadable(path)
    return int(answer[2])


def _take(process: subprocess.Popen[bytes], length: int, path: str) -> bytes:
    assert process.stdout
    data = process.stdout.read(length)
    if len(data) < length:
        raise _unreadable(path)
    return data


def _unreadable(path: str) -> InputError:
    return InputError(Diagnostic("bad-revision", "error", "git could not read this file", path))


def _stop(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:  # closes its pipes and waits
        process.kill()
